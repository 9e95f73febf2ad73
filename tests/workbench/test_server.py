"""The server's guards, and the command."""

import base64
import http.client
import json
import re
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import witting as w
from witting.cli import main

client = pytest.importorskip("websockets.sync.client")


def get(workbench, path="/", **headers):
    connection = http.client.HTTPConnection(urlsplit(workbench).netloc)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        connection.close()
        return response.status


def dial(url, **options):
    return client.connect(f"ws://{urlsplit(url).netloc}/socket", proxy=None, max_size=None, **options)


@pytest.fixture
def ask(serve, hall):
    """Send a command as the page does, and give its answer."""
    with dial(serve(hall).url) as line:

        def asking(command, **keywords):
            line.send(json.dumps({"id": 1, "do": command, **keywords}))
            return json.loads(line.recv(60))

        asking("attach")
        yield asking


def upload(name, text):
    return {"name": name, "contents": base64.b64encode(text.encode()).decode()}


def test_it_answers_only_its_own_page(serve, hall):
    url = serve(hall).url
    assert urlsplit(url).hostname == "127.0.0.1"
    assert [get(url), get(url, Host="localhost:8000"), get(url, Origin=url.rstrip("/"))] == [200] * 3
    assert [get(url, Host="example.test"), get(url, Origin="http://example.test")] == [403] * 2
    assert get(url, "/../server.py") == 404
    for origin in ("http://example.test", "http://127.0.0.1:1", "null"):
        with pytest.raises(Exception, match="403"), dial(url, origin=origin):
            pass


@pytest.mark.parametrize("text", ["space: {file: '%s/other.txt'}", "extends: '%s/hall.yaml'"])
def test_an_upload_reads_no_file_that_was_not_chosen(ask, tmp_path, text):
    (tmp_path / "other.txt").write_text("....")
    (tmp_path / "direct.yaml").write_text(text % tmp_path)
    w.load_scenario(tmp_path / "direct.yaml")
    assert "error" in ask("upload", files=[upload("sent.yaml", text % tmp_path)])


def test_an_upload_writes_nowhere_else_and_runs_no_code(ask, tmp_path):
    assert "result" in ask("upload", files=[upload(str(tmp_path / "map.txt"), "....")])
    code = upload("minds.py", f"open({str(tmp_path / 'ran')!r}, 'w')\ndef spy(me): pass")
    scenario = upload("a.yaml", "space: {text: ....}\ncast: {a: {at: [0, 0], mind: spy}}")
    assert "spy" in ask("upload", files=[code, scenario])["error"]
    assert [path.name for path in tmp_path.iterdir()] == ["hall.yaml"]


def test_the_page_cannot_name_a_file(ask, hall):
    assert "unknown scenario" in ask("open", name=str(hall))["error"]
    assert "unknown setting" in ask("replay", changes={"space.file": str(hall)})["error"]


def test_of_several_uploads_the_one_that_names_the_others_opens(ask):
    base, derived = upload("a.yaml", "space: {file: maps/m.txt}"), upload("b.yaml", "extends: a.yaml")
    assert "result" in ask("upload", files=[upload("m.txt", "...."), base, derived])
    assert ask("gallery")["result"]["open"][-1]["name"] == "b.yaml"
    assert (
        "one world at a time" in ask("upload", files=[upload("m.txt", ".."), upload("n.txt", ".")])["error"]
    )


@pytest.mark.parametrize(
    ("command", "keywords", "cause"),
    [
        ("paws", {}, "did you mean 'pause'"),
        ("seek", {}, "tick"),
        ("speed", {"speed": -1}, "speed"),
        ("steer", {"name": "ann", "way": [1]}, "steer cannot take way=[1]"),
        ("upload", {"files": [{"contents": ""}]}, "upload cannot take files="),
        ("place", {"name": "nobody", "at": [1.5, 1.5]}, "nobody"),
        ("place", {"name": "ann", "at": [0.5, 0.5]}, "wall"),
        ("door", {"at": [1.5, 1.5], "open": True}, "no door"),
        ("upload", {"files": [upload("cut.witting", "PK")]}, "cut.witting"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(ask, command, keywords, cause):
    assert cause in ask(command, **keywords)["error"]
    assert ask("pause") == {"id": 1, "result": None}


def test_a_run_does_not_wait_for_a_tab_that_never_draws(serve, hall):
    with dial(serve(hall).url) as line:
        for message in ({"do": "attach"}, {"do": "look", "view": {}}, {"do": "speed", "speed": 0}):
            line.send(json.dumps(message))
        first = json.loads(line.recv(60))["parts"]["status"]["tick"]
        for _ in range(10_000):
            line.send('{"id": 1, "do": "gallery"}')
            if json.loads(line.recv(60))["result"]["open"][0]["ticks"] > first + 200:
                return
    pytest.fail("the run stood still")


@pytest.mark.parametrize("arguments", [[], ["open", "own.yaml", "--plugin", "minds.py", "--no-browser"]])
def test_the_command_serves_the_page_until_it_is_interrupted(arguments, tmp_path, monkeypatch):
    (tmp_path / "minds.py").write_text("def idle(me): pass")
    (tmp_path / "own.yaml").write_text("space: {text: ....}\ncast: {pip: {at: [0, 0], mind: idle}}")
    program = "import sys, webbrowser, witting.cli; webbrowser.open = print; sys.exit(witting.cli.main())"
    monkeypatch.setenv("PYTHONPATH", w.__path__[0].removesuffix("witting"))
    command = [sys.executable, "-c", program, *arguments]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://[\d.:]+/", first := process.stdout.readline())[0]
            assert get(url) == 200
        finally:
            process.send_signal(signal.SIGINT)
        assert (first + process.stdout.read()).count(url) == (1 if arguments else 2)
    assert process.returncode == 0


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["open", "village", "--no-browser", f"--port={port}"]) == 2
    assert f"port {port}" in capsys.readouterr().err


def test_without_the_extra_there_is_a_one_line_hint(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main([]) == 2
    assert re.fullmatch(r'error: .*pip install ".\[workbench\]"\n', capsys.readouterr().err)


def test_the_library_and_other_commands_do_not_import_it():
    check = "import sys, witting.cli; sys.exit(any('workbench' in name for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
