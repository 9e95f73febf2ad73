import math

import numpy as np
import pytest

import witting as w

FLOOR = [(0, 0, 0), (0, 0, 30), (30, 0, 30), (30, 0, 0)], [(0, 1, 2), (0, 2, 3)]


def plainly_near(world, position, radius):
    away = {name: math.dist(world[name].position, position) for name in world.names}
    return sorted((name for name in away if away[name] <= radius), key=away.get)


@pytest.mark.parametrize("count", [0, 1, 7, 300])
@pytest.mark.parametrize("level", [False, True])
def test_near_agrees_with_measuring_everything_while_things_come_go_and_walk(count, level):
    rng = np.random.default_rng(count)

    def spot():
        x, y = rng.uniform(1, 28, 2).tolist()
        return (x, 0, y) if level else (x, y)

    world = w.World(w.Level(*FLOOR) if level else w.Grid(*[np.ones((30, 30), bool)] * 2), dt=0.5)
    for index in range(count):
        world.add(f"v{index}", at=spot(), mind=w.Wander() if index % 2 else None)
    changes = [
        lambda: world.add("guest", at=spot()),
        lambda: world.place("guest", spot()),
        lambda: world.crowd(world.names).place([spot() for _ in world.names]),
        lambda: world.add("coin", at="guest"),
        lambda: world.set("guest", at=spot()),
        lambda: world.remove("guest"),
        lambda: world.run(ticks=10),
    ]
    for change in [lambda: None, *changes]:
        change()
        for radius in (0, 1, 4.5, 100, math.inf):
            position = spot()
            assert world.near(position, radius) == plainly_near(world, position, radius)


def test_the_edge_of_the_radius_counts_and_ties_go_by_age():
    world = w.World(w.Grid(*[np.ones((12, 12), bool)] * 2))
    world.add_many("v", at=[(x, y) for y in range(12) for x in range(12)])
    assert world.near((5, 5), 1) == ["v65", "v53", "v64", "v66", "v77"]


def test_an_act_finds_others_where_this_step_has_taken_them():
    found = []

    @w.act
    def look(character, intent, world):
        found.append(world.near((1, 0), 0.1))

    world = w.World(w.Grid.from_text("...."), dt=1, plugins=[look])
    world.add("ann", at=(0, 0), speed=1, turn_rate=math.inf, mind=lambda me: w.Intent("go", to=(3, 0)))
    world.add("bob", at=(3, 0), mind=lambda me: w.Intent("look"))
    assert world.near((1, 0), 0.1) == []
    world.step()
    assert found == [["ann"]]


def test_a_thing_stands_for_its_position():
    places = w.Places()
    places.add("inn")
    for world, at in ((w.World(w.Grid.from_text("...")), (1, 0)), (w.World(places), "inn")):
        world.add("bell", at=at)
        ann = world.add("ann", at=at, senses=[w.Hearing()])
        world.sound(at="bell", kind="ring")
        world.step()
        assert world.near("bell") == ["bell", "ann"]
        assert ann.heard[0].kind == "ring" and at in ann.heard[0].region
        with pytest.raises(w.WittingError, match="belll"):
            world.near("belll")
