"""The three gates on velocity, where predictions lie, and what they weigh."""

import math
from itertools import combinations

import pytest

import witting as w
from tests.minds.guard.scenes import FIELD, flat, glimpse, lost, scene, second_choice
from tests.space.level.shapes import box, ground, level, sheet, storeys

#: Seen in two steps of 0.1 s, that is 4 m/s along x.
RUN = (14.6, 15), (15, 15)


def in_field(*path, **settings):
    return lost(*path, drawing=FIELD, post=(15, 8), seen=(15, 15), **settings)[1].mind.status


def of_origin(status, origin):
    return [flat(each.position) for each in status.predictions if each.origin == origin]


@pytest.mark.parametrize(
    ("settings", "passes"),
    [
        ({"max_sample_gap": 0.1}, True),
        ({"max_sample_gap": 0.09}, False),
        ({"min_displacement": 0.4}, True),
        ({"min_displacement": 0.41}, False),
        ({"max_inferred_speed": 4}, True),
        ({"max_inferred_speed": 3.9}, False),
    ],
)
def test_a_velocity_has_to_pass_three_gates(settings, passes):
    assert in_field(*RUN, **settings).velocity == (pytest.approx((4, 0)) if passes else None)


def test_a_teleport_gives_no_velocity():
    assert in_field((12, 15), (15, 15)).velocity is None


def test_losing_sight_breaks_the_pair_however_long_a_gap_is_allowed():
    assert in_field(RUN[0], (15, 0), RUN[1], max_sample_gap=60).velocity is None


def test_unseen_movement_leaves_the_estimate_frozen():
    world, guard = scene(FIELD, post=(15, 8), seen=(15, 15), speed=0)
    for point in (*RUN, (15, 1), (14, 1), (13, 1)):
        world.place("thief", point)
        world.step()
    assert (guard.mind.status.anchor, guard.mind.status.velocity) == ((15, 15), pytest.approx((4, 0)))


@pytest.mark.parametrize(("start", "ahead"), [(14.6, 18), (14.2, 20)], ids=["4 m/s", "8 m/s is clipped"])
def test_prediction_time_extrapolates_within_the_radius(kind, start, ahead):
    status = in_field((start, 15), (15, 15), kind=kind)
    assert of_origin(status, "extrapolation") == [pytest.approx((ahead, 15))]


def test_prediction_time_and_direction_weight_switch_off_separately():
    no_point, no_bonus = in_field(*RUN, prediction_time=0), in_field(*RUN, direction_weight=0)
    assert not of_origin(no_point, "extrapolation")
    assert max(each.weight for each in no_point.predictions) == pytest.approx(2)
    assert of_origin(no_bonus, "extrapolation")
    assert {each.weight for each in no_bonus.predictions} == {1}


@pytest.mark.parametrize(("cover", "direction"), [(1, 1), (0, 3), (2.5, 0)])
def test_weights_are_one_plus_the_bonuses_and_change_no_count(kind, cover, direction):
    path = (11.6, 9), (12, 9)
    world, guard = lost(*path, kind=kind, cover_weight=cover, direction_weight=direction)
    predictions, hidden = guard.mind.status.predictions, 0
    for each in predictions[1:]:
        (x, y), away = flat(each.position), math.dist(flat(each.position), (12, 9))
        line = ((12, 3), (x, y)) if kind == "grid" else ((12, 1.6, 3), (x, 0.1, y))
        covered = not world.space.sees(*line)
        bonus = cover * covered * (1 - away / 5) + direction * max((x - 12) / away, 0)
        assert each.weight == pytest.approx(1 + bonus)
        hidden += covered
    assert hidden > 3
    assert len(predictions) == len(lost(*path, kind=kind)[1].mind.status.predictions)


def test_a_covered_prediction_two_metres_out_and_sixty_degrees_off_weighs_2_1():
    world = w.World(level(ground(0, 20, 0, 20), sheet(11.5, 0, 19)))
    mind = w.Guard(perception_interval=0, prediction_time=0)
    guard = world.add("guard", at=(4, 0, 10), mind=mind)
    world.add("thief", at=(10, 0, 10), tags=["intruder"])
    glimpse(world, (10 - 0.1, 10 - 0.1 * math.sqrt(3)), (10, 10))
    world.step()
    [behind] = [each for each in guard.mind.status.predictions if each.position == pytest.approx((12, 0, 10))]
    assert (behind.origin, behind.weight) == ("wall", pytest.approx(2.1))


def test_wall_predictions_lie_half_a_metre_past_the_far_face(kind):
    status = lost(kind=kind)[1].mind.status
    assert [each.origin for each in status.predictions][:2] == ["anchor", "wall"]
    assert pytest.approx((12, 12)) in of_origin(status, "wall")
    assert all(y > 11.5 for _, y in of_origin(status, "wall"))


def test_wall_predictions_need_a_wall_and_floor_within_the_radius(kind):
    assert not of_origin(in_field(kind=kind), "wall")
    assert not of_origin(lost(kind=kind, search_radius=2.9)[1].mind.status, "wall")


def test_no_prediction_lies_inside_a_solid():
    world = w.World(level(ground(0, 20, 0, 20), box(11, 14, -1, 4, 7, 13)))
    guard = world.add("guard", at=(4, 0, 10), mind=w.Guard(perception_interval=0))
    world.add("thief", at=(10, 0, 10), tags=["intruder"])
    glimpse(world)
    world.step()
    assert pytest.approx((14.5, 10), abs=0.01) in of_origin(guard.mind.status, "wall")
    assert not [
        p for p in guard.mind.status.predictions if 11 < p.position[0] < 14 and 7 < p.position[2] < 13
    ]


@pytest.mark.parametrize(("radius", "stand_off"), [(5, 1.5), (5, 0), (3, 4)])
def test_stand_off_extends_viewpoints_and_not_predictions(kind, radius, stand_off):
    status = in_field(kind=kind, search_radius=radius, stand_off=stand_off, max_candidates=32)

    def reach(marks):
        return max(math.dist(flat(each.position), (15, 15)) for each in marks)

    assert reach(status.predictions) == pytest.approx(radius)
    assert radius + stand_off - 1 < reach(status.viewpoints[2:]) <= radius + stand_off + 1e-9


def test_merge_distance_spaces_each_set(kind):
    counts = []
    for merge in (0.75, 2.5):
        status = in_field(*RUN, kind=kind, merge_distance=merge, max_candidates=64)
        for marks in (status.predictions, status.viewpoints[:1] + status.viewpoints[2:]):
            assert min(math.dist(a.position, b.position) for a, b in combinations(marks, 2)) >= merge
        counts.append((len(status.predictions), len(status.viewpoints)))
    assert all(dense > sparse for dense, sparse in zip(*counts, strict=True))


@pytest.mark.parametrize(("offset", "lowest"), [(2, 1), (3.5, 0)])
def test_max_vertical_offset_is_counted_from_the_last_seen_feet(offset, lowest):
    world = w.World(storeys())
    mind = w.Guard("persistent", max_vertical_offset=offset, perception_interval=0, max_candidates=64)
    guard = world.add("guard", at=(17, 0, 4), facing=180, speed=4, mind=mind)
    world.add("thief", at=(9.5, 3, 3), tags=["intruder"])
    world.step()
    world.remove("thief")
    status = second_choice(world)
    heights = [each.position[1] for each in status.predictions + status.viewpoints[2:]]
    assert lowest - 1e-6 <= min(heights) < lowest + 1
    assert guard.position[1] == pytest.approx(3)
