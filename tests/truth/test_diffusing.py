"""Channels that diffuse."""

import numpy as np
import pytest
from pytest import approx

import witting as w


def two_rooms(**keywords):
    rooms = w.Rooms()
    rooms.add("a"), rooms.add("b"), rooms.connect("a", "b")
    world = w.World(rooms, **keywords)
    world.channel("scent", by="diffusion", rate=0.1, loss=0.1)
    return world


def test_smells_sum_and_are_squashed_and_are_read_in_the_room_of_the_foot():
    world = two_rooms()
    noses = [
        world.add(f"nose {room}", at=(room, x), senses=[w.Smell()]) for room, x in (("a", 9.9), ("b", 0.1))
    ]
    for number, levels in enumerate([(0.4, 0.25), (0.5714, 0.4)]):
        world.add(f"rose{number}", at="a", emissions={"scent": 0.1})
        world.step(60)
        assert [nose.smells["scent"].level for nose in noses] == approx(levels, abs=1e-4)
    assert [nose.smells["scent"].towards for nose in noses] == [None, "a"]


def test_any_step_gives_the_same_smells():
    worlds = [two_rooms(dt=dt) for dt in (0.03, 0.2, 3)]
    for world in worlds:
        world.add("rose", at="a", emissions={"scent": 0.1})
        world.run(3)
    assert len({world.fields["scent"].tobytes() for world in worlds}) == 1


def test_a_grid_follows_the_plain_formula_and_a_shut_door_muffles():
    grid = w.Grid.from_text("....#..\n.##.+..\n....#..")
    world, plain, emission = w.World(grid, dt=0.3), np.zeros((3, 7)), np.zeros((3, 7))
    world.channel("other", by="diffusion", interval=1)
    world.channel("scent", by="diffusion", rate=0.2, loss=0.05, interval=0.1)
    world.add_many("rose", [(0, 0), (0, 0)], emissions={"scent": 0.5})
    emission[0, 0] = 1
    for door in (0.25, 1):
        world.run(ticks=9)
        permeability = grid.walkable * 1.0
        permeability[1, 4] = door
        plain = grid.diffuse(plain, 0.2, 0.05, emission, permeability=permeability, steps=27)
        assert world.fields["scent"] == approx(plain / (1 + plain), abs=1e-6)
        world.set_door((4, 1), open=True)
        twin = world.fork()
    assert not world.fields["other"].any()
    world.step(), twin.step()
    assert twin.digest() == world.digest()


def test_an_unstable_setting_is_refused_and_nothing_changes():
    world = two_rooms()
    before = world.digest()
    for name in ("scent", "new"):
        with pytest.raises(w.WittingError, match=r"unstable: loss 0.3 \+ rate 0.8 x 1,"):
            world.channel(name, by="diffusion", rate=0.8, loss=0.3)
    assert world.digest() == before


def test_an_edit_cannot_make_it_unstable():
    world = two_rooms()
    world.channel("scent", rate=0.99, loss=0.01)
    world.add("rose", at="b", emissions={"scent": 0.01})
    world.edit(add="c"), world.edit(connect=("b", "c"))
    world = world.fork()
    world.step(600)
    levels = world.fields["scent"]
    assert (levels / (1 - levels)).sum() == approx(1, abs=1e-3)
