"""The bundled patrol tells its story."""

import runpy
import sys
from pathlib import Path

import witting as w
from witting.scenario.extending import BUNDLED


def test_the_thief_is_seen_from_upstairs_is_searched_for_and_gets_away():
    world, events = w.load_scenario("patrol"), []
    for kind in ("engaged", "searching", "gave_up", "caught"):
        world.on(kind, events.append)
    world.run(seconds=10)
    assert [(each.character, each.time > 9) for each in events if each.kind == "engaged"] == [
        ("sergeant", True)
    ]
    assert world["sergeant"].position[1] == 3.2 and world["osric"].knows("thief").chain[0] == "sergeant"
    world.run(seconds=15)
    assert world["thief"].position[1] == 3.2 and world["sergeant"].position[1] == 0
    world.run(seconds=45)
    happened = {(each.kind, each.character, each.subject) for each in events}
    assert {("gave_up", name, "thief") for name in ("sergeant", "mara", "osric")} <= happened
    assert ("searching", "porter", "sound:clink") in happened and world["porter"].knows("thief") is None
    assert not any(each.kind == "caught" for each in events)


def test_a_thief_who_is_steered_into_the_yard_is_caught():
    world, caught = w.load_scenario("patrol"), []
    world.on("caught", caught.append)
    world.order("thief", w.Intent("go", to=(18, 0, 13), speed=1.5))
    world.run(seconds=20)
    assert caught


def test_the_mesh_is_what_its_script_builds(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["build_level.py", str(tmp_path / "villa.obj")])
    runpy.run_path(str(Path(__file__).parents[3] / "examples" / "build_level.py"), run_name="__main__")
    assert (tmp_path / "villa.obj").read_text() == (BUNDLED / "patrol.obj").read_text()


def test_the_squad_is_fair_while_it_chases_and_radios():
    def build():
        world = w.load_scenario("patrol")
        world.run(seconds=8.5)
        return world

    report = w.audit(build, seconds=2)
    assert report.ok, report.findings
