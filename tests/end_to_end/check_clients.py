"""The C# client under Mono against the real server, and the GDScript example under its parser."""

import json
import re
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from websockets.sync.client import connect

CLIENTS = Path(__file__).resolve().parents[2] / "clients"
LIBRARY = sorted(CLIENTS.glob("csharp/Witting/*.cs"))
NEWTONSOFT = "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll"
MCS = ["mcs", "-langversion:7.2", "-warnaserror", f"-r:{NEWTONSOFT}"]


@pytest.fixture(scope="module")
def chase(tmp_path_factory):
    program = tmp_path_factory.mktemp("mono") / "Chase.exe"
    subprocess.run([*MCS, f"-out:{program}", *LIBRARY, CLIENTS / "csharp/Tests/Chase.cs"], check=True)

    def play(*arguments):
        result = subprocess.run(["mono", program, *arguments], capture_output=True, text=True, timeout=900)
        assert result.stdout, result.stderr
        return json.loads(result.stdout)

    return play


@pytest.fixture
def served():
    command = [sys.executable, "-m", "witting", "serve", "--port", "0", "--stop-with-input"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--workbench", "--no-browser"], **pipes) as process:
        yield re.search(r"ws://\S+", process.stdout.readline())[0]
        process.stdin.close()
        assert process.wait(30) == 0


def relay(listener, port):
    """Pass two connections on. In the first, the reply to a frame in mid-chase is held up and then lost."""

    def copy(source, sink, losing):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if losing and b'"frame":40,' in data:
                    time.sleep(2)
                    break
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    for first in (True, False):
        with listener.accept()[0] as game, socket.create_connection(("127.0.0.1", port)) as bridge:
            threading.Thread(target=copy, args=(game, bridge, False), daemon=True).start()
            copy(bridge, game, first)


def check_story(report):
    story = report["alerts"]
    assert story[0] == "engaged" and story[-2:] == ["searching", "gave_up"]
    assert report["furthest"] > 12 and report["framesInWall"] == 0
    assert "guard" in report["why"] and "unknown name 'nobody'" in report["refusal"]


def test_a_chase_in_a_mesh_goes_on_through_a_stall_and_a_dropped_line(chase, served):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = int(served.rstrip("/").rpartition(":")[2])
        threading.Thread(target=relay, args=(listener, port), daemon=True).start()
        report = chase("mesh", f"ws://127.0.0.1:{listener.getsockname()[1]}/")
    check_story(report)
    assert report["openings"] == 2 and len(report["errors"]) == 1 and report["longestWait"] > 100


def test_a_game_starts_its_own_bridge_for_a_chase_on_a_grid_and_leaves_none_behind(chase, tmp_path):
    seed = str(time.time_ns())
    report = chase("grid", sys.executable, f"-m witting serve --seed {seed} --saves {tmp_path}")
    check_story(report)
    assert report["errors"] == [] and report["digests"][0] == report["digests"][1]
    assert [path.name for path in tmp_path.iterdir()] == ["slot3.witting"]
    bridges = [each for each in psutil.process_iter(["cmdline"]) if seed in (each.info["cmdline"] or ())]
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(bridges, 10)[1])


def test_a_bridge_that_cannot_start_says_why_in_the_game(chase):
    [error] = chase("grid", sys.executable, "-m witting serve nowhere.yaml")["errors"]
    assert "nowhere.yaml: there is no such file" in error


def test_the_workbench_shows_the_game_s_world(served):
    with connect(served, proxy=None) as game:
        scenario = {"cast": {"sentry": {"at": [0, 0], "mind": "guard"}}}
        game.send(
            json.dumps({"type": "open", "protocol": 1, "level": {"text": "...."}, "scenario": scenario})
        )
        url = json.loads(game.recv())["workbench"]
        assert b"<html" in urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read()
        with connect(url.replace("http", "ws") + "socket", proxy=None) as page:
            page.send(json.dumps({"do": "attach", "id": 1}))
            page.send(json.dumps({"do": "drawn"}))
            assert any("sentry" in page.recv(60) for _ in range(5))


def test_the_unity_example_and_the_engines_conversions_compile_against_stand_ins(tmp_path):
    sources = [*LIBRARY, *CLIENTS.glob("csharp/Examples/*.cs"), CLIENTS / "csharp/Tests/EngineStandIns.cs"]
    options = ["-target:library", "-define:UNITY_5_3_OR_NEWER;GODOT", f"-out:{tmp_path / 'example.dll'}"]
    assert subprocess.run([*MCS, *options, *sources]).returncode == 0


@pytest.mark.parametrize("tool", ["parser", "linter"])
def test_the_gdscript_example_passes_gdtoolkit(tool):
    command = [sys.executable, "-m", f"gdtoolkit.{tool}", CLIENTS / "godot/witting_guards.gd"]
    assert subprocess.run(command).returncode == 0
