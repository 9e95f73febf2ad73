"""Patrol routes, posts, settings, warnings, and ``why``."""

import math

import pytest

import witting as w
from tests.minds.guard.scenes import FIELD, SCREEN, at, built, ended, flat, lost, second_choice, until
from witting.scenario.doubts import doubts


def patroller(kind, stops, **settings):
    world = w.World(built(SCREEN, kind))
    mind = w.Guard(route=[at(world, *stop) for stop in stops], **settings)
    return world, world.add("guard", at=at(world, 2, 2), speed=4, mind=mind)


def rests(world, guard, steps):
    """Each place where it stood still, and for how many steps."""
    found = []
    for _ in range(steps):
        if world.step()["guard"].kind == "wait":
            if not found or found[-1][0] != flat(guard.position):
                found.append([flat(guard.position), 0])
            found[-1][1] += 1
    return found


@pytest.mark.parametrize("pause", [0.3, 1])
def test_it_walks_its_route_in_a_loop_and_pauses_at_each_stop(kind, pause):
    stops = [(6, 2), (6, 6), (2, 2)]
    found = rests(*patroller(kind, stops, pause=pause), 100)
    assert found[:4] == [[stop, round(pause * 10)] for stop in (*stops, stops[0])]


@pytest.mark.parametrize(("patrol_speed", "walked"), [(None, 4), (1, 1)])
def test_patrol_speed(patrol_speed, walked):
    world, guard = patroller("grid", [(20, 2)], patrol_speed=patrol_speed)
    world.run(seconds=1)
    assert guard.position == pytest.approx((2 + walked, 2))


def test_it_passes_over_a_stop_that_cannot_be_reached():
    found = rests(*patroller("grid", [(6, 2), (12, 11), (6, 6)], pause=0.1), 40)
    assert [stop for stop, _ in found][:3] == [(6, 2), (6, 6), (6, 2)]


def test_it_goes_round_what_it_bumps_into_on_its_route(kind):
    world, guard = patroller(kind, [(8, 2), (2, 2)])
    world.add("crate", at=at(world, 5, 2), blocks_movement=True, concealment=1)
    assert rests(world, guard, 30)[0][0] == (8, 2)


def test_with_no_route_it_comes_back_to_its_post(kind, search):
    world, guard = lost(kind=kind, search=search, max_search=4)
    ended(world)
    assert math.dist(flat(guard.position), (12, 3)) > 3
    until(world, lambda status: status.activity == "standing")
    assert (flat(guard.position), guard.facing) == (pytest.approx((12, 3)), pytest.approx(90))


def test_on_a_grid_of_pixels_a_cell_is_a_metre():
    def run(size):
        world = w.World(w.Grid.from_text(SCREEN, cell_size=size))
        x, y = world.space.centre(3 << 16 | 12)
        world.add("guard", at=(x, y), facing=90, speed=3 * size, mind=w.Guard(fov=60))
        world.add("thief", at=(x, y + 6 * size), tags=["intruder"])
        world.step()
        world.remove("thief")
        status = ended(world)
        return status.reason, status.attempts, round(status.travel / size, 6)

    assert run(32) == run(1)


def test_presets_give_way_to_keywords():
    weak = w.Guard("Weak", retention="9s")
    assert (weak.retention, weak.max_search, weak.sight_range, weak.max_attempts) == (9, 5, 12, 2)
    assert weak.but(preset="persistent") == w.Guard("persistent", retention=9)
    assert w.Guard() == w.Guard("ordinary") == w.Guard(preset="ordinary")


def test_every_setting_has_help():
    assert all(field.get("description") for field in w.Guard.model_json_schema()["properties"].values())


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"preset": "keen"}, "preset.*'weak', 'ordinary' or 'persistent'"),
        ({"retension": 3}, "retention"),
        ({"min_gain": 0}, "min_gain"),
        ({"min_gain": 1.1}, "min_gain"),
        ({"merge_distance": 0}, "merge_distance"),
        ({"merge_distance": 5}, "below its search_radius"),
        ({"max_search": -1}, "max_search"),
        ({"travel_weight": math.nan}, "travel_weight"),
        ({"max_attempts": 1.5}, "max_attempts"),
        ({"search": "all"}, "search"),
        ({"route": [(99, 99)]}, "position 1 of the guard's route"),
        ({"route": [(1, 0, 1)]}, "position 1 of the guard's route"),
    ],
)
def test_bad_settings_are_named(settings, words):
    with pytest.raises(w.WittingError, match=words):
        w.World(built(FIELD)).add("guard", at=(0, 0), mind=w.Guard(**settings))


def test_a_guard_cannot_live_among_places():
    places = w.Places()
    places.add("inn")
    with pytest.raises(w.WittingError, match="grid"):
        w.World(places).add("guard", at="inn", mind=w.Guard())


def test_settings_are_captured_at_spawn():
    route = [[1, 1], [5, 1]]
    mind, world = w.Guard("weak", route=route), w.World(built(FIELD))
    guard = world.add("guard", at=(0, 0), mind=mind)
    route.append([9, 9])
    with pytest.raises(w.WittingError, match="frozen"):
        mind.retention = 60
    assert (guard.mind.route, guard.mind.retention, guard.sight.range) == (((1, 1), (5, 1)), 5, 12)


def warnings(senses=None, **settings):
    world = w.World(built(SCREEN))
    world.add("guard", at=(0, 0), senses=senses, mind=w.Guard(**settings))
    return doubts(world)


@pytest.mark.parametrize("preset", ["weak", "ordinary", "persistent"])
def test_no_preset_raises_a_warning(preset, search):
    assert warnings(preset=preset, search=search) == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"retention": 9, "max_search": 20}, "its retention ends a search after 9s"),
        ({"retention": 30}, "max_search still ends a search after 12s"),
        ({"perception_interval": 0.6}, "never learns which way"),
        ({"min_displacement": 2}, "min_displacement"),
        ({"inspection_time": 12}, "too little for inspection_time"),
        ({"max_inspections": 6}, "each takes an attempt"),
        ({"max_inspections": 0}, "never searches"),
        ({"max_travel": 0}, "never searches"),
        ({"max_travel": math.inf}, "travel_weight"),
        ({"min_gain": 0.6}, "no second viewpoint"),
        ({"max_candidates": 1, "stand_off": 3}, "stand_off"),
        ({"map_cells": 100}, "only search: thorough"),
        ({"search": "thorough", "cover_weight": 3}, "cover_weight has no effect"),
        ({"senses": [w.Sight()], "sight_range": 30}, "sight_range has no effect"),
        ({"senses": [w.Hearing()]}, "without sight"),
        ({"link": "voice"}, "no squad"),
        ({"patrol_speed": 9}, "slows down to pursue"),
        ({"pause": 3}, "no route"),
        ({"route": [(12, 11)]}, "no way from"),
    ],
)
def test_check_warns_where_one_setting_cancels_another(settings, words):
    [warning] = warnings(**settings)
    assert words in warning


def test_why_tells_why_this_viewpoint_and_not_that_one(kind):
    world, _ = lost(kind=kind, fov=60)
    assert "a search starts at the anchor" in str(world.why("guard"))
    status, digest = second_choice(world), world.digest()
    why = world.why("guard")
    runner_up = max((v for v in status.viewpoints if v.verdict == "outscored"), key=lambda each: each.score)
    assert f"to show {status.goal.gain:.0%} of the weight" in str(why)
    assert f"it would show {runner_up.gain:.0%}, but scores {runner_up.score:.2f} after a walk" in str(why)
    assert max(why.options, key=lambda option: option.score).name == why.chosen
    assert world.digest() == digest


def test_why_tells_why_it_gave_up():
    world, _ = lost(min_gain=0.5, max_inspections=2, fov=60)
    ended(world)
    assert "NoUsefulViewpoint" in (text := str(world.why("guard")))
    assert "but min_gain is 50%" in text
