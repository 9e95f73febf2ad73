"""The audit's other checks: runs that repeat, saves that resume, and walkers that get somewhere."""

import itertools

import pytest

import witting as w
from tests.study.test_audit import AsAnObject, manor, pace
from witting.study.audit import audit


def found(build, **options):
    report = audit(build, **{"seconds": 10, "trials": 4} | options)
    assert all(str(each.character) in str(each) for each in report.findings if each.character)
    return [(each.kind, each.character) for each in report.findings]


def test_a_mind_with_outside_randomness_does_not_repeat():
    draws = itertools.count()

    def restless(me):
        return w.Intent("face", facing=next(draws)) if me.time > 8 else None

    assert found(lambda: manor(restless)) == [("unrepeatable", "guard")]


def test_a_cheat_is_still_told_from_a_mind_that_does_not_repeat():
    draws = itertools.count()

    def build():
        world = manor()
        world.set("guard", mind=AsAnObject(world))
        world.set("scout", mind=lambda me: w.Intent("face", facing=next(draws)))
        return world

    assert found(build) == [("leak", "guard"), ("unrepeatable", "scout")]


def test_a_build_that_differs_names_the_thing_and_who_it_affects():
    builds = itertools.count()

    def build():
        world = manor()
        world.set("monk", gold=next(builds))
        return world

    [finding] = [each for each in audit(build, seconds=2, trials=4).findings if each.kind != "untested"]
    assert (finding.kind, finding.character, finding.things) == ("unrepeatable", "guard", ("monk",))


def test_a_mind_that_keeps_notes_outside_its_state_does_not_resume():
    def build():
        calls = itertools.count()

        def counter(me):
            return w.Intent("face", facing=next(calls))

        return manor(counter)

    assert found(build) == [("unresumable", "guard")]


@pytest.mark.parametrize("mind", [lambda me: None, lambda me: me.state.update(seen={1})])
def test_saving_is_skipped_saying_so_for_a_mind_that_cannot_be_saved(mind):
    report = audit(lambda: manor(mind), seconds=2, trials=4)
    assert report.ok and any("Saving was skipped" in note and "'guard'" in note for note in report.notes)


def test_callbacks_that_a_save_leaves_out_do_not_count_against_it():
    def build():
        world = manor(pace)
        world.on("outcome", lambda event: world.sound((2, 2)))
        return world

    report = audit(build, seconds=10, trials=4)
    assert report.ok and not report.notes


@pytest.mark.parametrize(
    "mind",
    [
        lambda me: w.Intent("go", to=(10, 1)),
        lambda me: w.Intent("go", to=(5, 1), speed=0),
        lambda me: w.Intent("go", to=(1, 5) if me.position[1] < 1.2 else (1, 0)),
    ],
    ids=["walled off", "no speed", "dithering"],
)
def test_a_walker_who_never_gets_nearer_is_stuck(mind):
    assert found(lambda: manor(mind), seconds=15) == [("stuck", "guard")]


@pytest.mark.parametrize(
    "mind",
    [
        lambda me: w.Intent("go", to=(1, 1)),
        lambda me: w.Intent("go", to=(5, 5), speed=0.01),
        lambda me: w.Intent("go", target="gem"),
        lambda me: w.Intent("go", to=(10, 1)) if me.time < 6 else None,
    ],
    ids=["there already", "slow", "knows of no goal", "gives up"],
)
def test_others_are_not(mind):
    assert found(lambda: manor(mind)) == []


def test_one_who_is_stopped_part_way_is_noted():
    def build():
        world = w.World(w.Grid.from_text("....+..#."))
        world.add("ann", at=(0, 0), mind=lambda me: w.Intent("go", to=(6, 0)))
        world.add("gem", at=(8, 0))
        world.set_door((4, 0), locked=True)
        return world

    report = audit(build, seconds=10, trials=4)
    assert report.ok and "no nearer: 'ann'" in str(report)


@pytest.mark.parametrize("speed", [0, 0.1])
def test_a_long_link_is_progress(speed):
    def build():
        places = w.Places()
        for name in ("here", "there", "isle"):
            places.add(name)
        places.connect("here", "there", length=500)
        world = w.World(places)
        world.add("ann", at="here", speed=speed, mind=lambda me: w.Intent("go", to="there"))
        world.add("gem", at="isle")
        return world

    assert found(build) == ([] if speed else [("stuck", "ann")])
