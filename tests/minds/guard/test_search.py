"""The search by viewpoints: its clocks, its choices, its inspections, its limits and its retries."""

import math

import pytest

import witting as w
from tests.minds.guard.scenes import (
    FIELD,
    NOOKS,
    at,
    ended,
    events,
    flat,
    glimpse,
    lost,
    scene,
    second_choice,
    until,
)

ROOMY = {"retention": 50, "max_search": 50, "max_travel": 200, "max_attempts": 20, "max_inspections": 20}
#: A narrow cone leaves much to choose from.
CHOOSY = ROOMY | {"fov": 60, "min_gain": 0.02}


@pytest.mark.parametrize(("retention", "max_search"), [(9, 20), (20, 9)])
def test_the_deadline_is_the_last_sighting_plus_the_shorter_clock(kind, retention, max_search):
    world, guard = scene(
        kind=kind, **CHOOSY | {"retention": retention, "max_search": max_search, "speed": 0.5}
    )
    world.set("thief", concealment=1)
    world.step(99.9)
    world.set("thief", concealment=0)
    glimpse(world)
    log, deadlines = events(world, "gave_up"), set()
    status = until(world, lambda status: deadlines.add(status.deadline) or status.reason)
    assert (deadlines, status.reason, world.time) == ({109}, "Expired", 109)
    world.run(seconds=2)
    assert (len(log), guard.mind.status.phase) == (1, "idle")


def test_the_first_attempt_is_the_anchor_and_the_rest_go_by_score(kind):
    world, guard = lost(kind=kind, **CHOOSY)
    assert flat(guard.mind.status.goal.position) == (12, 9)
    status = second_choice(world)
    admitted = [each for each in status.viewpoints if each.verdict in ("chosen", "outscored")]
    assert len(admitted) > 5
    for each in admitted:
        assert each.score == pytest.approx(each.gain - 0.5 * each.length / 200)
    assert status.goal.score == max(each.score for each in admitted)


def test_gain_is_the_weight_that_an_inspection_then_checks_over_the_original_total(kind):
    world, _ = lost(kind=kind, **CHOOSY)
    before = second_choice(world)
    after = until(world, lambda status: status.inspections == 2)

    def share(status):
        return sum(p.weight * p.checked for p in status.predictions) / sum(
            p.weight for p in status.predictions
        )

    assert share(before) > 0
    assert share(after) - share(before) == pytest.approx(before.goal.gain)


def test_travel_weight_favours_short_walks_and_a_negative_score_is_no_stop():
    free, costly = (second_choice(lost(**CHOOSY | {"travel_weight": weight})[0]) for weight in (0, 500))
    assert free.goal.gain == max(each.gain for each in free.viewpoints) > costly.goal.gain
    assert free.goal.length > costly.goal.length
    settings = CHOOSY | {"travel_weight": 500, "fov": 360}
    assert second_choice(lost(**settings)[0]).goal.score < 0


def test_min_gain_admits_a_viewpoint_at_the_threshold_and_none_below():
    best = second_choice(lost(**CHOOSY | {"travel_weight": 0})[0]).goal.gain
    assert second_choice(lost(**CHOOSY | {"min_gain": best})[0]).goal.gain == best
    status = second_choice(lost(**CHOOSY | {"min_gain": best + 0.001})[0])
    assert status.reason == "NoUsefulViewpoint"
    assert not all(each.checked for each in status.predictions)


@pytest.mark.parametrize("count", [1, 4, 32])
def test_max_candidates_caps_the_viewpoints_besides_the_anchor(count):
    assert len(lost(max_candidates=count)[1].mind.status.viewpoints) == count + 1


@pytest.mark.parametrize(("dwell", "interval"), [(0, 0), (1, 0), (0, 0.7), (1, 0.7)])
def test_an_inspection_ends_on_the_first_pass_after_the_dwell(dwell, interval):
    world, _ = lost(inspection_time=dwell, perception_interval=interval, facing_tolerance=180)
    status = until(world, lambda status: status.activity == "inspecting")
    earliest = world.time + max(dwell, 0.1)
    assert not any(each.checked for each in status.predictions)
    until(world, lambda status: status.inspections)
    assert earliest - 1e-9 <= world.time < earliest + max(interval, 0.1) - 1e-9
    assert not interval or round(world.time * 10 - 1) % 7 == 0


def test_no_inspection_completes_without_a_real_pass():
    world, _ = lost(inspection_time=0)
    world.disable("sight")
    status = ended(world)
    assert (status.reason, status.inspections) == ("Expired", 0)


@pytest.mark.parametrize(("tolerance", "delay"), [(15, 0.6), (25, 0)])
def test_facing_outside_the_tolerance_resets_the_dwell(kind, tolerance, delay):
    world, _ = lost(kind=kind, inspection_time=1, facing_tolerance=tolerance, world={"move": False})
    goal = world["guard"].mind.status.goal
    world.place("guard", goal.position, facing=goal.facing)
    began = world.time + 0.1
    world.run(seconds=0.5)
    world.set("guard", facing=goal.facing + 20)
    world.step()
    world.set("guard", facing=goal.facing)
    until(world, lambda status: status.inspections)
    assert world.time == pytest.approx(began + 1 + delay)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"max_inspections": 2}, "InspectionLimit"),
        ({"max_inspections": 2, "max_attempts": 2}, "InspectionLimit"),
        ({"max_attempts": 2}, "AttemptLimit"),
        ({"max_travel": 7}, "TravelLimit"),
        ({"min_gain": 0.1}, "NoUsefulViewpoint"),
        ({"max_search": 1}, "Expired"),
    ],
)
def test_each_limit_ends_a_search_with_its_reason(kind, settings, reason):
    world, guard = lost(kind=kind, **CHOOSY | settings)
    status = ended(world)
    assert (status.phase, status.reason) == ("idle", reason)
    assert status.travel <= guard.mind.max_travel
    if "max_attempts" in settings or "max_inspections" in settings:
        assert (status.attempts, status.inspections) == (2, 2)


def test_it_searches_beyond_the_last_known_spot_and_reacquires(kind, search):
    world, guard = scene(NOOKS, kind, (1, 5), (9, 5), preset="persistent", search=search)
    world.step()
    world.place("thief", at(world, 11, 9))
    world.step()
    assert guard.mind.status.phase == "searching"
    status = ended(world)
    assert (status.reason, status.phase) == ("Reacquired", "engaged")


def test_only_viewpoints_that_fit_the_time_left_are_admitted():
    world, _ = lost(**CHOOSY | {"max_search": 5})
    status = second_choice(world)
    late = [each for each in status.viewpoints if each.verdict == "too late"]
    assert late
    assert status.goal.length / 3 + 0.5 < status.deadline - world.time < max(v.length for v in late) / 3 + 1


def test_travel_is_the_distance_walked(kind):
    world, guard = scene(kind=kind, **CHOOSY)
    glimpse(world)
    path = []
    status = until(world, lambda status: path.append(guard.position) or status.reason)
    assert status.travel == pytest.approx(sum(map(math.dist, path[:-1], path[1:-1])))


def test_an_anchor_that_cannot_be_reached_is_passed_over():
    grid = w.Grid(transparent=[[True] * 12] * 5, walkable=[[x != 6 for x in range(12)]] * 5)
    world = w.World(grid)
    world.add("guard", at=(0, 2), mind=w.Guard())
    world.add("thief", at=(8, 2), tags=["intruder"])
    glimpse(world)
    status = until(world, lambda status: status.goal)
    assert status.viewpoints[0].verdict == "out of reach"
    assert status.goal.position[0] < 6


def test_a_target_that_blocks_the_way_does_not_bar_its_own_anchor(kind):
    world, guard = scene(kind=kind)
    world.set("thief", blocks_movement=True)
    world.step()
    world.set("guard", facing=270)
    world.step()
    assert flat(guard.mind.status.goal.position) == (12, 9)


def test_nothing_too_dark_to_see_into_is_checked(kind):
    world, guard = lost(kind=kind, drawing=FIELD, **ROOMY | {"min_gain": 0.01, "fov": 360})
    world.set_light(0)
    status = until(world, lambda status: status.inspections)
    checked = [each for each in status.predictions if each.checked]
    assert checked
    assert all(math.dist(each.position, guard.position) <= 1.5 for each in checked)


def test_a_searcher_does_not_stall_on_what_it_cannot_make_out():
    world, _ = lost(drawing=FIELD, **ROOMY | {"fov": 360})
    world.add_many("hedge", at=[(x, y) for x in range(7, 18) for y in range(10, 15)], cover=1)
    visits = {}
    status = until(world, lambda s: (s.goal and visits.update({s.attempts: s.goal.position})) or s.reason)
    assert len(set(visits.values())) == len(visits) > 2
    assert not any(each.checked for each in status.predictions if each.position[1] >= 9.5)


def blocked_anchor(kind, retry_after):
    """The host refuses the walk to the anchor, and the guard then has a long inspection to make."""
    world, guard = scene(kind=kind, **CHOOSY | {"inspection_time": 1, "retry_after": retry_after})
    glimpse(world)
    world.report(world.step()["guard"], "blocked")
    assert second_choice(world).viewpoints[0].verdict == "failed before"
    return world, guard


@pytest.mark.parametrize(
    ("retry_after", "news", "retried"),
    [(0.5, "seen", True), (0.5, None, False), (0.5, "unseen", False), (40, "seen", False)],
)
def test_a_retry_needs_both_the_delay_and_a_change_that_the_guard_knows_of(kind, retry_after, news, retried):
    world, guard = blocked_anchor(kind, retry_after)
    if news:
        world.add("crate", at=at(world, 1, 1), blocks_movement=True, concealment=1)
    if news == "seen":
        guard.learn("crate", "location", at(world, 1, 1))
        guard.learn("crate", "blocks_movement", True)
    status = until(world, lambda status: status.attempts == 3)
    assert (status.viewpoints[0].verdict != "failed before") == retried


def test_a_change_does_not_restart_a_finished_search():
    world, guard = blocked_anchor("grid", 0.5)
    ended(world)
    world.edit((1, 1), walkable=False)
    world.run(seconds=3)
    assert guard.mind.status.phase == "idle"


def test_it_plans_with_doors_as_it_believes_them():
    hall = "\n".join("#####+#####" if y == 5 else "." * 11 for y in range(11))

    def gain(door_open):
        world, _ = scene(hall, post=(5, 0), seen=(5, 4), fov=360)
        world.set_door((5, 5), open=door_open)
        glimpse(world)
        return until(world, lambda status: status.goal).goal.gain

    assert gain(True) > gain(False)
