"""Sight, hearing, light and talk in a level."""

import math
from itertools import pairwise

import numpy as np
import pytest

import witting as w
from tests.space.level.shapes import MESHES, box, ground, level, rooms, sheet, storeys

FAR = (4e6, 2e3, -7e6)


def test_a_slab_hides_one_above_it_and_the_stairwell_shows_it():
    world = w.World(storeys())
    ann = world.add("ann", at=(5, 0, 5), senses=[w.Sight(range=30)])
    world.add("thief", at=(4, 3, 5))
    world.step()
    assert ann.perceived == []
    reason = world.why_not("ann", senses="thief")
    assert "blocked by the level at (4.6, 2.8, 5)" in str(reason)
    world.place("ann", (18, 0, 5))
    world.step()
    assert ann.knows("thief").value == (4, 3, 5)


def test_the_cone_and_the_range_are_in_three_dimensions():
    world = w.World(level(ground(0, 20, 0, 20)))
    ann = world.add("ann", at=(10, 0, 10), facing=90, senses=[w.Sight(range=5, fov=90)])
    spots = {"edge": (10, 0, 15), "far": (10, 0, 15.01), "aside": (14, 0, 13), "close": (10, 0, 10.2)}
    spots |= {"high": (10, 4.7, 13), "low": (10, 4.5, 13), "high_and_far": (10, 4.7, 14)}
    for name, at in spots.items():
        world.add(name, at=at)
    world.step()
    assert ann.perceived == ["edge", "close", "low"]


def test_one_who_crouches_behind_a_low_wall_is_hidden_but_not_known_to_be_gone():
    world = w.World(level(ground(0, 20, 0, 10), box(9.8, 10, 0, 1.2, 0, 10)))
    ann = world.add("ann", at=(2, 0, 5), senses=[w.Sight()])
    world.add("thief", at=(10.5, 0, 5))
    world.step()
    assert ann.perceived == ["thief"]
    world.set("thief", height=0.9)
    world.step()
    assert ann.perceived == [] and ann.knows("thief").gone_at is None
    world.remove("thief")
    world.place("ann", (15, 0, 5))
    world.step()
    assert ann.knows("thief").gone_at == world.time


def test_what_only_partly_shows_takes_longer_to_notice():
    def noticing_time(*wall):
        world = w.World(level(ground(0, 20, 0, 10), *wall), dt=0.05)
        ann = world.add("ann", at=(2, 0, 5), senses=[w.Sight(range=1000, notice_time=0.5)])
        world.add("thief", at=(10.5, 0, 5))
        while not ann.perceived and world.time < 9:
            world.step()
        return world.time

    assert noticing_time() == pytest.approx(0.5, abs=0.11)
    assert noticing_time(sheet(10, 0, 10, y1=1.2)) == pytest.approx(1.5, abs=0.11)


def test_a_movable_blocker_hides_what_is_behind_it_but_not_itself():
    world = w.World(rooms())
    ann = world.add("ann", at=(1, 0, 5), senses=[w.Sight()])
    world.add("crate", at=(5, 0, 5), blocks_sight=True, width=1, depth=2, height=2)
    world.add("thief", at=(8, 0, 5))
    world.step()
    assert ann.perceived == ["crate"]
    assert "blocked by crate at (4.5, 1.6, 5)" in str(world.why_not("ann", senses="thief"))
    world.place("crate", (5, 0, 8))
    world.step()
    assert ann.perceived == ["crate", "thief"]


def check_sight(space, points, count=24):
    """Move, crouch and replace some of a crowd before each pass, and compare with the level's own answers."""
    rng, world = np.random.default_rng(1), w.World(space, threads=2)
    senses, heights = [w.Sight(range=math.inf)], np.full(count, 1.6)
    crowd = world.add_many("v", at=rng.choice(points, count), senses=senses)
    world.add("crate", at=points[0], blocks_sight=True, width=2, height=2)
    for turn in range(6):
        crowd.place(np.where(rng.random((count, 1)) < 0.3, rng.choice(points, count), crowd.positions))
        heights[rng.integers(count)] = 0.5
        crowd.set(height=heights)
        world.set(f"v{turn}", senses=[w.Hearing()])
        if turn == 3:
            world.place("crate", rng.choice(points))
        world.step()
        crate, feet = [w.Blocker(world["crate"].position, 2, 2)], crowd.positions.tolist()
        for i in range(turn + 1, count):
            eye = np.add(feet[i], (0, 1.6, 0))
            shown = [j for j in range(count) if space.exposure(eye, feet[j], heights[j], blockers=crate)]
            assert set(crowd[i].perceived) - {"crate"} == {f"v{j}" for j in shown if j != i}


@pytest.mark.parametrize("shift", [(0, 0, 0), FAR])
def test_sight_gives_what_the_level_says_shows(shift):
    space = storeys(shift=shift)
    beyond = np.add([(-9, 0, 5), (25, 1, 5), (5, 30, 5), (5, -4, 5)], shift)
    check_sight(space, np.concatenate([space.floor[space.main_spots[::300]], beyond]))


def test_sight_is_the_same_when_it_has_little_room_to_keep_lines(monkeypatch):
    monkeypatch.setattr("witting.senses.levellines._MOST_TRIALS", 64)
    space = storeys()
    check_sight(space, space.floor[space.main_spots])


@pytest.mark.parametrize("name", MESHES)
def test_sight_gives_what_a_real_level_says_shows(shared_data, name):
    space = w.load_space(shared_data / "levels3d" / MESHES[name], agent_radius=0.6, agent_height=2, climb=0.9)
    check_sight(space, space.floor[space.main_spots])


@pytest.mark.parametrize("shift", [(0, 0, 0), FAR])
def test_no_one_is_seen_through_the_seams_of_a_wall(shift):
    heights = np.linspace(-0.9, 3.1, 9)
    panels = [sheet(10, z, z + 0.5, *pair) for z in np.arange(0, 10, 0.5) for pair in pairwise(heights)]
    world = w.World(level(ground(0, 20, 0, 10), *panels, shift=shift))
    spots = np.array([(x, 0, z) for x in (1, 5, 9.5) for z in np.arange(0.5, 10, 0.5)])
    west = world.add_many("west", at=spots + shift, senses=[w.Sight(range=50)])
    world.add_many("east", at=spots * (-1, 1, 1) + (20, 0, 0) + shift)
    world.step()
    assert all(set(each.perceived) == set(west.names) - {each.name} for each in west)


def test_the_mask_is_the_floor_where_anyone_would_show():
    world = w.World(space := storeys())
    ann = world.add("ann", at=(18, 0, 5), facing=180, senses=[w.Sight(fov=90)])
    assert not ann.sight.mask.any()
    world.add("crate", at=(14, 0, 6), blocks_sight=True)
    world.step()
    spots = [space.locate(at)[0] for at in [(9, 0, 5), (9, 3, 5), (7, 0, 5), (17, 0, 8), (12, 0, 6.5)]]
    assert ann.sight.mask[spots].tolist() == [True, False, False, False, False]
    assert np.array_equal(world.fork()["ann"].sight.mask, ann.sight.mask)


def test_a_lamp_lights_its_own_storey():
    world = w.World(storeys(), lighting={"ambient": 0})
    ann = world.add("ann", at=(19, 0, 6), senses=[w.Sight(range=30)])
    world.add("lamp", at=(8, 2, 6), light_radius=6)
    world.add("below", at=(9, 0, 6))
    world.add("above", at=(9, 3, 6))
    world.step()
    assert ann.perceived == ["lamp", "below"]
    assert world.light[world.space.locate((9, 3, 6))[0]] == 0
    world.place("lamp", (8, 5, 6))
    world.step()
    assert ann.perceived == ["lamp", "above"]


def test_cover_shortens_the_range_at_which_one_is_seen():
    world = w.World(rooms())
    ann = world.add("ann", at=(1, 0, 5), senses=[w.Sight()])
    world.add("bush", at=(8, 0, 5), cover=0.5, width=2)
    world.add("thief", at=(8, 0, 5.8))
    world.step()
    assert ann.perceived == ["bush"]
    world.place("thief", (8, 0, 6.5))
    world.step()
    assert ann.perceived == ["bush", "thief"]


def hears(space, source, ear, hearing):
    world = w.World(space)
    ann = world.add("ann", at=ear, senses=[hearing])
    world.sound(at=source, kind="shot")
    world.step()
    return ann.heard


def test_sound_follows_openings():
    west, east = (9, 0, 9), (11, 0, 9)
    assert not hears(rooms(door=None), west, east, w.Hearing(range=100))
    assert hears(rooms(door=None), west, east, w.Hearing(range=2, through_walls=["shot"]))
    assert hears(rooms(), west, east, w.Hearing(range=9.5))
    assert not hears(rooms(), west, east, w.Hearing(range=7.5))
    assert not hears(storeys(), (2, 3, 5), (2, 0, 5), w.Hearing(range=14))
    assert hears(storeys(), (2, 3, 5), (2, 0, 5), w.Hearing(range=18))


def test_a_sound_is_placed_to_a_region_on_its_own_storey():
    one, other = (hears(storeys(), at, (18, 0, 5), w.Hearing(range=30))[0] for at in [(5, 3, 5), (7, 3, 6)])
    assert one.region == other.region and one.region.centre == (6, 3, 6)
    assert (5, 3, 5) in one.region and (6, 0, 6) not in one.region


def test_what_is_told_keeps_its_height_and_does_not_pass_a_sealed_wall():
    world = w.World(rooms(door=None))
    ann, bob, cy = (
        world.add(name, at=(x, 0, 5), senses=[w.Hearing()])
        for name, x in (("ann", 9), ("bob", 2), ("cy", 11))
    )
    world.add("key", at=(1, 0, 1))
    ann.learn("key", "location", (3, 1.25, 4))
    ann.tell("bob", "key")
    world.step()
    assert bob.knows("key").value == (3, 1.25, 4) and bob.knows("key").chain == ["ann", "bob"]
    assert cy.knows("key") is None
