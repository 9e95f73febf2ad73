"""The thorough search and its map."""

import math

import numpy as np
import pytest

import witting as w
from tests.minds.guard.scenes import FIELD, NOOKS, at, ended, glimpse, lost, scene, until
from tests.space.level.shapes import storeys

THOROUGH = {"search": "thorough"}


def flat_map(status):
    return status.map.positions[:, [0, -1]]


def test_no_preset_searches_thoroughly_by_default():
    assert {w.Guard(preset).search for preset in ("weak", "ordinary", "persistent")} == {"viewpoints"}


def test_the_map_covers_only_where_the_target_could_have_walked(kind):
    walled = "\n".join("." * 8 + "#" + "." * 4 for _ in range(9))
    status = lost(drawing=walled, kind=kind, post=(1, 4), seen=(6, 4), **THOROUGH)[1].mind.status
    assert flat_map(status)[:, 0].max() < 7.5
    assert 72 <= len(status.map.chances) <= 90
    assert status.map.chances.sum() == pytest.approx(1)


def test_map_cells_keeps_the_nearest_floor():
    status = lost(drawing=FIELD, map_cells=70, **THOROUGH)[1].mind.status
    assert len(status.map.chances) == 70
    assert np.linalg.norm(status.map.positions - (12, 9), axis=1).max() < 5.5


def test_what_is_in_view_is_cleared_and_the_rest_is_not(kind):
    world, guard = lost(kind=kind, speed=0, turn_rate=0.001, **THOROUGH)
    world.run(seconds=2)
    status = guard.mind.status
    x, y = flat_map(status).T
    ahead, behind_wall = (abs(x - 12) < 2) & (y > 5) & (y < 10), (abs(x - 12) < 2) & (y > 11.5) & (y < 14)
    assert status.map.seen[ahead].all()
    assert not status.map.chances[ahead].any()
    assert not status.map.seen[behind_wall].any()
    assert status.map.chances[behind_wall].all()


def test_the_map_leans_the_way_that_the_target_ran():
    def lean(**settings):
        path = (14.6, 15), (15, 15)
        world, guard = lost(
            *path,
            drawing=FIELD,
            post=(15, 13),
            seen=(15, 15),
            sight_range=2.2,
            speed=0,
            **THOROUGH | settings,
        )
        world.set("guard", facing=270, turn_rate=0.001)
        world.run(seconds=2)
        chances = guard.mind.status.map
        return np.average(chances.positions[:, 0], weights=chances.chances) - 15

    assert lean(direction_weight=4) > lean() > lean(direction_weight=0) + 0.3


def test_darkness_is_not_cleared(kind):
    world, guard = scene(kind=kind, speed=0, **THOROUGH)
    glimpse(world)
    world.set_light(0)
    world.run(seconds=1)
    chances = guard.mind.status.map
    assert np.linalg.norm(chances.positions[chances.seen] - guard.position, axis=1).max() <= 1.5


@pytest.mark.parametrize(("squad", "cleared"), [("watch", True), (None, False)])
def test_it_clears_what_a_squadmate_has_seen_and_reported(kind, squad, cleared):
    world, guard = scene(kind=kind, speed=0, squad="watch", **THOROUGH)
    mind = guard.mind.but()
    world.add("mate", at=at(world, 12, 19), facing=270, speed=0, squad=squad, mind=mind)
    glimpse(world)
    world.run(seconds=3)
    x, y = flat_map(guard.mind.status).T
    assert guard.mind.status.map.seen[(abs(x - 12) < 2) & (y > 11.5) & (y < 14)].all() == cleared


def test_a_squad_divides_the_rest(kind):
    def sides(squad):
        world, guard = scene(NOOKS, kind, (1, 5), (9, 5), squad=squad, preset="persistent", **THOROUGH)
        mate = world.add("mate", at=guard.position, speed=3, squad=squad, mind=guard.mind.but())
        glimpse(world)
        world.run(seconds=4)
        return {each.position[-1] > 5 for each in (guard, mate)}

    assert (len(sides("watch")), len(sides(None))) == (2, 1)


@pytest.mark.parametrize("hideout", [(7, 2), (11, 2), (7, 8), (11, 8)])
def test_it_finds_a_hider_in_any_nook(kind, hideout):
    world, _ = scene(NOOKS, kind, (1, 5), (9, 5), preset="persistent", **THOROUGH)
    world.step()
    world.place("thief", at(world, *hideout))
    assert ended(world).reason == "Reacquired"


def test_it_follows_the_floor_upstairs():
    world = w.World(storeys())
    guard = world.add("guard", at=(19, 0, 3), facing=180, speed=3, mind=w.Guard("persistent", **THOROUGH))
    world.add("thief", at=(14.5, 0, 1), tags=["intruder"])
    world.step()
    world.set("thief", at=(1, 3, 9), height=0.5)
    assert ended(world).reason == "Reacquired"
    assert guard.position[1] > 1


def test_it_keeps_to_the_time_and_travel_allowed_but_not_to_the_counts(kind):
    world, guard = scene(kind=kind, max_travel=9, max_attempts=1, max_inspections=1, fov=40, **THOROUGH)
    glimpse(world)
    path = []
    status = until(world, lambda status: path.append(guard.position) or status.reason)
    assert 6 < sum(map(math.dist, path[:-1], path[1:-1])) <= 9 + 1e-6
    assert status.attempts > 1
    assert world.time <= status.deadline


def test_it_gives_up_once_there_is_nowhere_left(kind):
    world, _ = lost(drawing="......\n" * 6, kind=kind, post=(0, 0), seen=(3, 3), fov=360, **THOROUGH)
    assert ended(world).reason == "NoUsefulViewpoint"
    assert world.time < 2


def test_a_locked_door_does_not_hold_it_up():
    cells = "#########\n#...#...#\n#...+...#\n#...#...#\n#.#######\n#.......#\n#######.#\n#########"
    world, _ = scene(cells, post=(1, 1), seen=(3, 2), preset="persistent", **THOROUGH)
    world.set_door((4, 2), locked=True)
    world.step()
    world.place("thief", (7, 6))
    assert ended(world).reason == "Reacquired"
