import json
import os
import pty
import re
import signal
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import witting as w
from witting.cli import main
from witting.cli.summary import span

HALL = "#########\n#...#...#\n#...+...#\n#...#...#\n#########\n"
SCENARIO = """\
description: A coin goes missing.
space: {file: hall.txt}
ticks: 30
cast:
  ann: {at: [1, 1], senses: [sight, hearing]}
  coin: {at: [3, 3]}
  cat: {at: [6, 2], mind: wander}
script:
  - {time: 1s, remove: {name: coin}}
  - {time: 2s, sound: {at: [2, 2], kind: clink}}
"""


@pytest.fixture
def witting(tmp_path, monkeypatch, capsys):
    """Run the command in a folder that holds hall.txt and hall.yaml."""
    monkeypatch.chdir(tmp_path)
    Path("hall.txt").write_text(HALL)
    Path("hall.yaml").write_text(SCENARIO)

    def witting(line, *more):
        status = main([*line.split(), *more])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return witting


def test_json_holds_the_result_of_the_same_run_in_python(witting):
    result = json.loads(witting("run hall.yaml --seed 5 --set dt=0.5s --json").out)
    world = w.load_scenario("hall.yaml", 5, overrides={"dt": 0.5})
    world.run(ticks=30)
    assert result == {"ticks": 30, "time": 15, "digest": world.digest(), "metrics": world.metrics()}


def test_the_summary_tells_what_happened_in_order(witting):
    result = witting("run hall.yaml")
    told = ["A coin goes missing.", "ann noticed coin", "ann found that coin was gone", "ann heard a clink"]
    places = [result.out.index(words) for words in told]
    assert places == sorted(places)
    assert json.loads(witting("run hall.yaml --json").out)["digest"] in result.out


def test_a_crowd_is_summed_up_by_what_one_of_it_believes(witting):
    Path("one_cell.txt").write_text(".")
    assert "walker0 perceives 149 others now" in witting("run one_cell.txt --characters 150 --ticks 1").out


def test_a_long_run_has_a_short_summary(witting):
    assert len(witting("run hall.txt --characters 20 --ticks 500").out.splitlines()) < 50


@pytest.mark.parametrize("name", ["half.witting", "half", "half.yaml"])
def test_a_save_under_any_name_goes_on_as_the_unbroken_run_does(witting, name):
    assert witting(f"run hall.yaml --ticks 5 --save {name}").status == 0
    assert witting(f"run {name} --ticks 25 --threads 1 --json").out == witting("run hall.yaml --json").out


def test_a_save_goes_another_way_with_another_seed_and_as_it_was_with_its_own(witting):
    witting("run hall.txt --characters 5 --seed 3 --ticks 5 --save s")
    plain, own, other = (
        witting(f"run s --ticks 90 --json {more}").out for more in ("", "--seed 3", "--seed 4")
    )
    assert plain == own and json.loads(other)["metrics"] != json.loads(own)["metrics"]


def test_a_bare_map_gets_the_crowd_asked_for(witting):
    witting("run hall.txt --characters 7 --ticks 1 --set cast.walker.senses.sight.range=2 --save s.witting")
    world = w.World.load("s.witting")
    assert len(world.characters) == 7
    assert world["walker6"].sight.range == 2


def test_a_digest_ignores_file_names_and_line_endings(witting):
    Path("other.txt").write_bytes(HALL.replace("\n", "\r\n").encode())
    assert witting("run other.txt --ticks 9 --json").out == witting("run hall.txt --ticks 9 --json").out


def test_a_real_map_runs(witting, shared_data):
    result = witting("run --characters 300 --ticks 20", str(shared_data / "movingai" / "den520d.map"))
    assert "300 characters on a grid 256 wide and 257 high" in result.out


def test_a_plugin_file_supplies_a_mind_and_its_prints_stay_out_of_the_json(witting):
    Path("mine.py").write_text(
        "import witting as w\n\ndef east(me):\n    print(1)\n    return w.Intent('go', (7, 2))"
    )
    result = witting("run hall.yaml --plugin mine.py --set cast.cat.mind=east --save s.witting --json")
    assert json.loads(result.out)["ticks"] == 30
    assert "east" in witting("run s.witting").err
    assert "Valid" in witting("check s.witting --plugin mine.py").out


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def mine(me):\n    return 1 / 0", ["cat", "ZeroDivisionError", "mine.py, line 2: return 1 / 0"]),
        ("\nimport no_such_module", ["no_such_module", "mine.py, line 2"]),
        ("\nraise SystemExit('enough')", ["enough", "mine.py, line 2"]),
        ("def mine(me):\n    raise SystemExit('enough')", ["enough", "mine.py, line 2"]),
        ("def mine(:", ["SyntaxError", "line 1"]),
    ],
)
def test_a_fault_in_a_plugin_is_traced_to_its_line(witting, code, words):
    Path("mine.py").write_text(code)
    result = witting("run hall.yaml --plugin mine.py --set cast.cat.mind=mine")
    assert result.status == 2
    assert [word for word in words if word not in result.err] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run vilage", "did you mean 'village'"),
        ("run absent.map", "absent.map"),
        ("run absent.witting", "absent.witting"),
        ("check .", "folder"),
        ("run hall.yaml --ticks -1", "--ticks"),
        ("run hall.yaml --tick 1", "--ticks"),
        ("run hall.yaml --set dt", "KEY=VALUE"),
        ("run hall.yaml --set dt=[", "--set dt"),
        ("run hall.yaml --set cast.ann.sped=2", "did you mean 'speed'"),
        ("check hall.yaml --set script.0.remove.name=con", "did you mean 'coin'"),
        ("run hall.yaml --characters 5", "bare map"),
        ("run hall.txt --characters 99999999", "1,000,000"),
        ("run hall.yaml --plugin absent.py", "no such file"),
        ("run hall.yaml --ticks 999999999 --save absent/s.witting", "cannot write in absent"),
        ("run hall.yaml --ticks 999999999 --save .", "folder"),
        ("run hall.yaml --save hall.yaml", "overwrite"),
        ("run hall.yaml --save hall.txt", "overwrite"),
        ("run s.witting --set dt=1", "--set does not apply"),
        ("sweep s.witting --walls a", "--walls does not apply"),
        ("serve --level 1", "--level needs a WHAT"),
        ("sweep hall.yaml --model-url nowhere", "--model-url must be an address"),
        ("walk", "No such command"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(witting, line, cause):
    result = witting(line)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_damaged_save_is_refused(witting):
    witting("run hall.yaml --ticks 1 --save s")
    Path("s").write_bytes(Path("s").read_bytes()[:200])
    result = witting("run s")
    assert result.status == 2 and "save" in result.err


@pytest.mark.parametrize(
    "line", ["run hall.yaml --save", "run hall.yaml --record", "play shrine --new --save"]
)
@pytest.mark.parametrize(
    "members", [[], ["xl/workbook.xml"], ["0.npy"], ["witting.json", "a.txt"], ["recording.json", "a.wav"]]
)
def test_no_one_else_s_file_is_overwritten_whatever_its_name(witting, line, members):
    Path("mine.witting").write_text("notes")
    if members:
        with zipfile.ZipFile("mine.witting", "w") as archive:
            for name in members:
                archive.writestr(name, "{}")
    before = Path("mine.witting").read_bytes()
    result = witting(line, "mine.witting")
    assert result.status == 2 and "would overwrite a file that is not a" in result.err
    assert Path("mine.witting").read_bytes() == before


@pytest.mark.parametrize(
    ("option", "kind", "other"), [("--save", "save", "--record"), ("--record", "recording", "--save")]
)
def test_a_file_of_the_same_kind_is_overwritten_and_a_damaged_one_is_called_so(witting, option, kind, other):
    Path("s").touch()
    assert [witting(f"run hall.yaml --ticks 1 {each} s").status for each in (option, option, other)] == [
        0,
        0,
        2,
    ]
    Path("s").write_bytes(cut := Path("s").read_bytes()[:200])
    assert f"this is a damaged {kind}" in witting(f"run hall.yaml {option} s").err
    assert f"damaged, or is not a Witting {kind}" in witting("run s").err
    assert Path("s").read_bytes() == cut


def test_users_text_is_shown_as_text(witting):
    result = witting("check hall.yaml --set", r'description="[/bold] \e[2J"')
    assert r"[/bold] \x1b[2J" in result.out


def test_check_draws_the_map_that_it_read(witting):
    result = witting("check hall.yaml")
    assert HALL in result.out
    assert result.out.endswith("Valid.\n")


def test_check_shrinks_a_large_map(witting):
    Path("wide.txt").write_text(("#" * 101 + "." * 139 + "\n") * 8)
    assert ("#" * 50 + ":" + "." * 69 + "\n") * 2 in witting("check wide.txt").out


def test_check_warns_and_still_succeeds(witting):
    result = witting("check hall.yaml --set ticks=15")
    assert result.status == 0
    assert "warning: hall.yaml, line 10" in result.out


def test_check_gives_json_with_nothing_that_a_plugin_prints(witting):
    Path("loud.py").write_text("print('hello')")
    Path("test.yaml").write_text("extends: hall.yaml\nexpect:\n  - {time: 0.5s, who: ann, perceives: cat}\n")
    result = witting("check test.yaml --set ticks=15 --plugin loud.py --json")
    found = json.loads(result.out)
    assert result.status == 1 and not found["ok"] and "#...+...#" in found["reading"]
    assert len(found["warnings"]) == 1 and [each["held"] for each in found["expectations"]] == [False]


def test_what_a_plugin_s_own_program_prints_stays_out_of_the_json(witting):
    Path("loud.py").write_text("import os\nos.system('echo hello')")
    command = [sys.executable, "-m", "witting", "check", "hall.yaml", "--plugin", "loud.py", "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert json.loads(done.stdout)["ok"] and "hello" in done.stderr


def test_the_help_lists_the_commands(witting):
    result = witting("--help")
    assert result.status == 0
    assert "workbench" in result.out


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_keeps_the_run_so_far(witting):
    screen, terminal = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "witting",
        *["run", "hall.txt", "--ticks", "99999999", "--json", "--save", "s.witting"],
    ]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"/99999999" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            out, _ = process.communicate(timeout=60)
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130
    assert json.loads(out)["digest"] == w.World.load("s.witting").digest()


def test_serving_imports_nothing_that_a_packaged_bridge_lacks():
    program = "import sys, witting.cli.serving, witting.bridges.serving.server; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    lacking = {"witting.workbench", "witting.study.sweeps", "witting.bridges.learning"}
    assert "witting.cli.commands" in imported and not lacking & {*imported}


def test_spans_read_as_a_scenario_writes_them():
    assert [span(seconds) for seconds in (0, 0.1 * 3, 60, 3725.5)] == ["0s", "0.3s", "1min", "1h 2min 5.5s"]


def test_the_timeline_tells_of_things_before_the_comings_and_goings_of_characters(witting):
    told = witting("run village").out
    gone = re.findall(r"found that (\w+) was gone", told)
    assert "bramble_bush" in gone and not set(gone) & set(w.load_scenario("village").characters)


def test_check_runs_the_expectations_and_fails_with_one(witting):
    Path("test.yaml").write_text("extends: hall.yaml\nexpect:\n  - {time: 0.5s, who: ann, perceives: coin}\n")
    result = witting("check test.yaml")
    assert result.status == 0 and "1 of 1 expectation held" in result.out
    result = witting("check test.yaml --set cast.ann.senses.sight.range=1")
    assert result.status == 1
    assert "failed: test.yaml, line 3: expect.0: at 0.5s, ann does not perceive coin" in result.out


def test_check_shows_how_an_editors_map_was_read(witting):
    fence = {"x": 16, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 16}]}
    things = [{"name": "well", "x": 8, "y": 8}, {"class": "torch", "x": 56, "y": 8}]
    layers = [
        {"type": "objectgroup", "name": name, "objects": objects}
        for name, objects in (("a, b: c", [fence]), ("things", things))
    ]
    drawn = {"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": layers}
    Path("yard.tmj").write_text(json.dumps(drawn))
    refused = witting("check yard.tmj")
    assert refused.status == 2 and "'things' (objects)" in refused.err and "--walls" in refused.err
    out = witting("check yard.tmj --walls", "a, b: c").out
    assert "\n|..*\n" in out and "Thin walls: 1 line in the layer 'a, b: c'" in out
    assert "well: (0, 0)" in out and "map_light0: (3, 0), radius 5" in out


def test_why_prints_what_python_gives(witting):
    witting("run hall.yaml --save s.witting")
    world = w.World.load("s.witting")
    assert witting("why s.witting ann").out == f"{world.why('ann')}\n"
    assert witting("why s.witting ann --not cat").out == f"{world.why_not('ann', senses='cat')}\n"
    assert json.loads(witting("why s.witting ann --json").out) == json.loads(
        json.dumps(world.why("ann").data())
    )
    assert "did you mean 'ann'" in witting("why s.witting anne").err
    assert "is not a save" in witting("why hall.yaml ann").err


def test_schema_prints_json(witting):
    assert "cast" in json.loads(witting("schema").out)["properties"]
