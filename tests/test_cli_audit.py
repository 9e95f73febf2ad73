"""``witting audit``, and ``witting run --record``."""

import json
from pathlib import Path

import pytest

import witting as w
from witting.cli import main

SCENARIO = """\
space: {text: "...#..."}
ticks: 20
cast:
  ann: {at: [0, 0], senses: [sight, snoop], mind: honest}
  coin: {at: [5, 0]}
"""
PLUGIN = """\
import witting as w
print("loaded")
held = []
def snoop(character, world):
    held.append(world)
def honest(me):
    return w.Intent("go", to=(2, 0))
def cheat(me):
    return w.Intent("face", to=held[-1]["coin"].position)
"""


@pytest.fixture
def witting(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("hall.yaml").write_text(SCENARIO)
    Path("minds.py").write_text(PLUGIN)
    return lambda line: (main([*line.split(), "--plugin", "minds.py"]), *capsys.readouterr())


def test_an_honest_scenario_passes(witting):
    status, out, _ = witting("audit hall.yaml --trials 4")
    assert status == 0 and "The audit passed" in out and "not a proof" in out and "loaded" not in out


def test_a_cheat_exits_with_1_and_is_named_in_the_json(witting):
    status, out, _ = witting("audit hall.yaml --set cast.ann.mind=cheat --seconds 1 --json")
    report = json.loads(out)
    assert (status, report["ok"], report["ticks"]) == (1, False, 10)
    assert [(each["character"], each["things"]) for each in report["findings"]] == [("ann", ["coin"])]


def test_a_save_is_audited_from_where_it_stands(witting):
    witting("run hall.yaml --ticks 5 --save hall.witting")
    status, out, _ = witting("audit hall.witting --ticks 10 --trials 13 --json")
    assert (status, json.loads(out)["compared"]) == (0, {"ann": 10})


def test_a_recorded_run_winds_back_and_goes_on(witting):
    def digest(line):
        return json.loads(witting(f"{line} --json")[1])["digest"]

    end = digest("run hall.yaml --record hall.run")
    assert w.Recording.is_file("hall.run") and digest("run hall.run --ticks 0") == end
    assert digest("run hall.run --ticks 5") == digest("run hall.yaml --ticks 25")


@pytest.mark.parametrize("name", ["hall.run", "./hall.run", "link"])
def test_a_recording_is_not_replaced_by_what_follows_it(witting, name):
    witting("run hall.yaml --record hall.run")
    before = Path("hall.run").read_bytes()
    Path("link").symlink_to("hall.run")
    status, _, err = witting(f"run hall.run --ticks 5 --record {name}")
    assert status == 2 and "record in another file" in err
    assert "Recorded ticks 20 to 25" in witting("run hall.run --ticks 5 --record more.run")[2]
    assert Path("hall.run").read_bytes() == before


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("audit hall.yaml --seconds 1 --ticks 1", "not both"),
        ("audit hall.yaml --seconds nan", "--seconds"),
        ("run hall.yaml --record hall.yaml", "not a recording"),
        ("run hall.yaml --record out --save out", "both name out"),
    ],
)
def test_bad_options_exit_with_2(witting, line, words):
    status, _, err = witting(line)
    assert status == 2 and words in err and Path("hall.yaml").read_text() == SCENARIO
