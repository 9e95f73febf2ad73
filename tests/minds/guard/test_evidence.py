"""The seven perception settings, and which evidence a guard acts on."""

import math

import numpy as np
import pytest

import witting as w
from tests.minds.guard.scenes import (
    FIELD,
    SCREEN,
    at,
    built,
    ended,
    events,
    flat,
    glimpse,
    lost,
    scene,
    until,
)
from tests.space.level.shapes import box, ground, level, storeys


def field(**settings):
    return scene(FIELD, **{"post": (5, 15), "seen": (10, 15), "speed": 0} | settings)


def test_perception_interval_sets_how_often_it_looks():
    world, guard = field(perception_interval=0.15, dt=0.05)
    looks = set()
    for _ in range(60):
        world.step()
        looks.add(guard.knows("thief").observed_at)
    assert len(looks) == 20


def test_reaction_delay_is_judged_on_passes():
    world, _ = field(perception_interval=0.4, reaction_delay=0.5)
    until(world, lambda status: status.phase == "engaged")
    assert world.time == pytest.approx(0.1 + 0.8)


def test_a_missed_pass_restarts_the_reaction_but_not_once_it_is_ready():
    world, guard = field(reaction_delay=0.5)

    def peek(steps):
        world.set("thief", concealment=1)
        world.step()
        world.set("thief", concealment=0)
        world.run(ticks=steps)
        return guard.mind.status.activity

    assert [peek(5), peek(5), peek(6), peek(1)] == ["reacting", "reacting", "pursuing", "pursuing"]
    world.set("thief", concealment=1)
    world.run(seconds=13)
    assert peek(1) == "reacting"


@pytest.mark.parametrize(("reach", "phase"), [(4.9, "idle"), (5, "engaged")])
def test_sight_range(kind, reach, phase):
    world, guard = field(kind=kind, sight_range=reach)
    world.step()
    assert guard.mind.status.phase == phase


@pytest.mark.parametrize(
    ("fov", "facing", "phase"), [(180, 89, "engaged"), (180, 91, "idle"), (360, 180, "engaged")]
)
def test_fov_is_the_whole_opening(kind, fov, facing, phase):
    world, guard = field(kind=kind, fov=fov)
    world.set("guard", facing=facing)
    world.step()
    assert guard.mind.status.phase == phase


@pytest.mark.parametrize(("fov", "phase"), [(30, "idle"), (100, "engaged")])
def test_fov_is_an_angle_in_three_dimensions(fov, phase):
    world = w.World(storeys())
    guard = world.add("guard", at=(13, 0, 6), facing=180, mind=w.Guard(fov=fov, reaction_delay=0))
    world.add("thief", at=(9.6, 3, 6), tags=["intruder"])
    world.step()
    assert guard.mind.status.phase == phase


@pytest.mark.parametrize(
    ("sound", "reach", "evidence"),
    [("shot", 6, "noise"), ("shot", 2, None), ("step", 6, None), ("step", 16, "noise")],
)
def test_a_shot_is_heard_through_walls_within_hearing_range(kind, sound, reach, evidence):
    world = w.World(built(SCREEN, kind))
    guard = world.add("guard", at=at(world, 12, 10), mind=w.Guard(hearing_range=reach))
    world.sound(at=at(world, 12, 14), kind=sound)
    world.step()
    assert guard.mind.status.evidence == evidence


@pytest.mark.parametrize(("shot", "heard"), [((12, 15), True), ((11, 12), False)])
def test_through_a_wall_the_range_is_to_the_centre_of_the_region(kind, shot, heard):
    """The first shot is itself out of range, and the second within it."""
    world = w.World(built(SCREEN, kind))
    guard = world.add("guard", at=at(world, 14, 10), mind=w.Guard(hearing_range=4.1))
    world.sound(at=at(world, *shot), kind="shot")
    world.step()
    assert bool(guard.heard) == heard


def test_a_noise_brings_an_approach_and_a_look_round_until_retention_is_up(kind):
    world, guard = field(kind=kind, speed=3, retention=8, max_search=2)
    world.remove("thief")
    log = events(world, "searching", "gave_up")
    world.sound(at=at(world, 12, 12), kind="shot")
    status = until(world, lambda status: status.activity == "looking round")
    assert 0 < math.dist(flat(status.anchor), (12, 12)) <= 4
    assert math.dist(guard.position, status.anchor) < 0.2
    assert (status.deadline, status.predictions) == (pytest.approx(8.1), ())
    quarters = set()
    until(world, lambda status: quarters.add(guard.facing // 90) or status.reason)
    assert (len(quarters), world.time) == (4, pytest.approx(8.1))
    assert [each[0] for each in log] == ["searching", "gave_up"]


@pytest.mark.parametrize("height", [1.3, 3])
def test_it_goes_to_a_noise_whose_region_is_centred_on_a_solid(height):
    world = w.World(level(ground(0, 30, 0, 10), box(4.8, 7.2, 0, height, 4.8, 7.2)))
    guard = world.add("guard", at=(20, 0, 5), speed=4, mind=w.Guard())
    world.sound(at=(7.8, 0, 7.8), kind="shot")
    world.run(seconds=4)
    assert math.dist(guard.position, (6, 0, 6)) < 3


def test_it_comes_up_to_a_target_on_a_crate_and_searches_the_floor_round_it(search):
    world = w.World(level(ground(0, 30, 0, 10), box(4.8, 7.2, 0, 1.3, 4.8, 7.2)))
    guard = world.add("guard", at=(20, 0, 5), facing=180, speed=4, mind=w.Guard(search=search))
    world.add("thief", at=(6, 1.3, 6), tags=["intruder"])
    world.run(seconds=4)
    assert guard.mind.status.phase == "engaged"
    assert math.dist(guard.position, (6, 0, 6)) < 3
    world.set("thief", at=(4.4, 0, 6), height=0.5)
    assert ended(world).reason == "Reacquired"


def test_evidence_goes_by_sight_then_memory_then_report_then_noise():
    world, guard = field()
    world.add("accomplice", at=(0, 0), tags=["intruder"])
    world.set("thief", concealment=1)
    seen = []

    def note():
        world.step()
        seen.append((guard.mind.status.evidence, guard.mind.status.target))

    world.sound(at=(5, 20), kind="shot")
    note()
    guard.learn("accomplice", "location", (20, 20), tags=["intruder"])
    note()
    world.set("thief", concealment=0)
    note()
    world.set("thief", concealment=1)
    note()
    world.sound(at=(5, 10), kind="coin")
    guard.learn("accomplice", "location", (21, 20), tags=["intruder"])
    note()
    assert seen == [
        *[("noise", "sound:shot"), ("report", "accomplice"), ("sight", "thief")],
        *[("memory", "thief")] * 2,
    ]
    assert guard.mind.status.anchor == (10, 15)


@pytest.mark.parametrize("hold", [0.5, 2])
def test_target_hold_keeps_a_target_against_its_equal(hold):
    world, _ = field(target_hold=hold)
    world.step()
    world.add("nearer", at=(7, 15), tags=["intruder"])
    until(world, lambda status: status.target == "nearer")
    assert world.time == pytest.approx(0.1 + hold)


def test_better_evidence_overrides_the_hold_at_once():
    world, guard = field(target_hold=60)
    world.step()
    world.add("farther", at=(15, 15), tags=["intruder"])
    world.set("thief", concealment=1)
    world.step()
    assert guard.mind.status.target == "farther"


def test_each_target_has_its_own_evidence():
    world, guard = lost(drawing=FIELD, post=(5, 15), seen=(10, 15), speed=0)
    world.add("second", at=(8, 15), tags=["intruder"])
    world.step()
    assert (guard.mind.status.target, guard.mind.status.reason) == ("second", "Superseded")
    world.remove("second")
    guard.forget("second")
    world.step()
    status = guard.mind.status
    assert (status.target, status.anchor, status.deadline) == ("thief", (10, 15), pytest.approx(12.1))


def test_the_nearest_of_a_crowd_of_targets_is_pursued():
    world, guard = field(target_hold=0)
    world.add_many("far", at=[(20, y) for y in range(9, 21)], tags=["intruder"])
    world.place("thief", (0, 0))
    world.step()
    world.place("thief", (8, 15))
    world.step()
    assert guard.mind.status.target == "thief"


def test_it_hunts_what_it_sees_and_not_what_is_so():
    world, guard = field()
    world.set("thief", appears=["servant"])
    world.run(seconds=1)
    assert guard.mind.status.phase == "idle"
    world.set("guard", mind=guard.mind.but(hunts="servant"))
    world.step()
    assert guard.mind.status.phase == "engaged"


def test_forgetting_a_target_ends_its_search():
    world, guard = lost()
    guard.forget("thief")
    world.step()
    assert (guard.mind.status.phase, guard.mind.status.reason) == ("idle", "Expired")


def test_a_standing_alarm_is_one_piece_of_evidence():
    world, _ = field(retention=3)
    world.remove("thief")
    log = events(world, "searching", "gave_up")
    for _ in range(20):
        world.sound(at=(9, 9), kind="alarm")
        world.run(seconds=0.5)
    assert [each[0] for each in log] == ["searching", "gave_up"]
    world.run(seconds=3)
    world.sound(at=(9, 9), kind="alarm")
    world.step()
    assert log[-1][0] == "searching"


@pytest.mark.parametrize(
    ("maker", "spot", "phase"),
    [("guard", None, "idle"), ("mate", (9, 15), "idle"), ("mate", (0, 15), "searching")],
    ids=["its own", "an ally's in view", "an ally's out of view"],
)
def test_sounds_that_it_can_account_for_start_no_search(kind, maker, spot, phase):
    world, guard = field(kind=kind)
    world.remove("thief")
    world.set("guard", faction="watch")
    world.add("mate", at=at(world, *spot or (0, 0)), faction="watch")
    world.order(maker, w.Intent("sound", what="step"))
    world.run(ticks=3)
    assert guard.mind.status.phase == phase


def test_it_pursues_and_catches_once_within_catch_range(kind):
    world, guard = field(kind=kind, speed=2, catch_range=2)
    log = events(world, "engaged", "caught")
    until(world, lambda _: len(log) == 2)
    assert 1.5 < math.dist(guard.position, world["thief"].position) <= 2
    world.run(seconds=2)
    assert log == [("engaged", "guard", "thief"), ("caught", "guard", "thief")]


@pytest.mark.parametrize("escape", ["place", "remove", None])
def test_a_sighting_that_is_out_of_date_catches_only_one_who_is_still_there(escape):
    world = w.World(w.Grid.from_text("." * 60))
    guard = world.add("guard", at=(0, 0), speed=3, mind=w.Guard("weak"))
    world.add("thief", at=(6, 0), tags=["intruder"])
    log = events(world, "caught")
    until(world, lambda _: guard.position[0] >= 5)
    assert not log
    if escape:
        getattr(world, escape)("thief", *[(59, 0)] * (escape == "place"))
    world.run(seconds=1)
    assert len(log) == (escape is None)


@pytest.mark.parametrize("post", [(3, 10), (4, 4)])
def test_it_catches_a_solid_target_from_any_side(kind, post):
    world, _ = scene(FIELD, kind, post, (10, 10))
    world.set("thief", blocks_movement=True)
    log = events(world, "caught")
    world.run(seconds=6)
    assert log == [("caught", "guard", "thief")]


def test_it_comes_as_near_as_it_can_to_what_is_across_a_moat():
    floor = np.ones((7, 15), bool)
    world = w.World(w.Grid(transparent=floor, walkable=floor & (np.arange(15) != 10)))
    guard = world.add("guard", at=(1, 3), speed=3, mind=w.Guard())
    world.add("thief", at=(12, 3), tags=["intruder"])
    world.run(seconds=5)
    assert math.dist(guard.position, (9, 3)) < 1
    world.remove("thief")
    world.run(seconds=20)
    assert guard.position == (1, 3)
    world.sound(at=(13, 3))
    world.run(seconds=5)
    assert (guard.position[0], guard.mind.status.activity) == (9, "looking round")


def test_giving_up_says_why_although_another_search_begins():
    world = w.World(built(FIELD))
    guard, reasons = world.add("guard", at=(0, 0), mind=w.Guard(retention=2, target_hold=9)), []
    world.on("gave_up", lambda event: reasons.append((event.data["reason"], guard.mind.status.reason)))
    for where in ((9, 0), (0, 9)):
        world.sound(at=where)
        world.run(seconds=1)
    world.run(seconds=2)
    assert reasons == [("Expired", None), ("Expired", "Expired")]


def test_a_sleeping_guard_gathers_nothing_and_its_evidence_runs_out():
    world, guard = scene()
    glimpse(world)
    world.step()
    world.set("guard", awake=False)
    world.sound(at=(12, 5), kind="shot")
    world.run(seconds=13)
    world.set("guard", awake=True)
    assert (ended(world).reason, guard.mind.status.leads) == ("Expired", ())
