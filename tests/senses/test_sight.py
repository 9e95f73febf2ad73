import math

import numpy as np
import pytest

import witting as w


def scatter(seed, size=40, walls=0.12, count=120):
    rng = np.random.default_rng(seed)
    grid = w.Grid(rng.random((size, size)) > walls)
    return grid, rng.uniform(-0.49, size - 0.51, (count, 2)), rng.uniform(-400, 400, count)


def plainly_sees(grid, eye, facing, sight, point):
    dx, dy = point[0] - eye[0], point[1] - eye[1]
    off = abs((math.degrees(math.atan2(dy, dx)) - facing + 180) % 360 - 180) if dx or dy else 0
    return math.hypot(dx, dy) <= sight.range and off <= sight.fov / 2 and grid.sees(eye, point)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("reach", [0, 2.5, 8, 31, 35, math.inf])
@pytest.mark.parametrize("fov", [360, 100, 250])
def test_a_crowd_sees_what_the_plain_rule_says(seed, reach, fov):
    grid, positions, facings = scatter(seed, walls=0.12 if reach < 30 else 0.03)
    world, sight = w.World(grid), w.Sight(range=reach, fov=fov)
    crowd = world.add_many("c", at=positions, facing=facings, senses=[sight])
    world.step()
    for i in range(0, len(crowd), 5):
        expected = [
            f"c{j}"
            for j, at in enumerate(positions)
            if j != i and plainly_sees(grid, positions[i], facings[i], sight, at)
        ]
        assert crowd[i].perceived == expected
    cells = [
        [plainly_sees(grid, positions[0], facings[0], sight, (x, y)) for x in range(40)] for y in range(40)
    ]
    assert crowd[0].sight.mask.tolist() == cells


def test_sight_is_symmetric_on_real_maps(shared_data):
    grid = w.load_space(shared_data / "movingai" / "den312d.map")
    world = w.World(grid)
    crowd = world.add_many("c", at=np.argwhere(grid.walkable)[::5, ::-1], senses=[w.Sight(range=12)])
    world.step()
    pairs = {(one.name, other) for one in crowd for other in one.perceived}
    assert len(pairs) > 5000
    assert pairs == {(other, one) for one, other in pairs}


def test_a_diagonal_wall_hides_all_behind_it():
    y, x = np.mgrid[:8, :8]
    world = w.World(w.Grid(x + y != 7))
    near = world.add_many("near", at=np.argwhere(x + y < 7), senses=[w.Sight(range=math.inf)])
    world.add_many("far", at=np.argwhere(x + y > 7))
    world.step()
    assert all(one.perceived and not any(name.startswith("far") for name in one.perceived) for one in near)


def test_range_is_round_and_includes_its_edge_as_does_the_cone():
    world = w.World(w.Grid(np.ones((30, 30), bool)))
    ann = world.add("ann", at=(10, 10), facing=0, senses=[w.Sight(range=10, fov=90)])
    for name, at in {"edge": (18, 16), "corner": (20, 20), "side": (15, 15), "past": (15, 15.01)}.items():
        world.add(name, at=at)
    world.step()
    assert ann.perceived == ["edge", "side"]


def test_remembered_lines_follow_doors_and_edits():
    world = w.World(w.Grid.from_text("....+...."))
    ann = world.add("ann", at=(0, 0), senses=[w.Sight()])
    world.add_many("far", at=[(8, 0)] * 10)
    counts = []
    for change in (
        lambda: None,
        lambda: world.set_door((4, 0), open=True),
        lambda: world.edit((6, 0), transparent=False),
        lambda: world.edit((6, 0), transparent=True),
        lambda: world.set_door((4, 0), open=False),
    ):
        change()
        world.step()
        counts.append(len(ann.perceived))
    assert counts == [0, 10, 0, 10, 0]


def test_the_mask_is_the_one_that_was_used():
    world = w.World(w.Grid.from_text("..+.."))
    ann = world.add("ann", at=(0, 0), senses=[w.Sight()])
    assert not ann.sight.mask.any()
    world.step()
    world.set_door((2, 0), open=True)
    world.place("ann", (4, 0))
    assert ann.sight.mask.tolist() == [[True, True, True, False, False]]


@pytest.mark.parametrize("dt", [0.01, 0.05, 0.1])
def test_an_interval_holds_on_average_at_any_step(dt):
    world = w.World(w.Grid.from_text("..."), dt=dt)
    ann = world.add("ann", at=(0, 0), senses=[w.Sight(interval=0.15)])
    world.add("bush", at=(2, 0))
    looks = set()
    while world.time < 3:
        world.step()
        assert ann.perceived == ["bush"]
        looks.add(ann.knows("bush").observed_at)
    assert len(looks) == 20


def test_sight_works_in_pixels():
    world = w.World(w.Grid.from_text("....#.", cell_size=32))
    ann = world.add("ann", at=(16, 16), senses=[w.Sight(range=200)])
    world.add("near", at=(127, 3))
    world.add("behind", at=(170, 16))
    world.step()
    assert (ann.perceived, ann.knows("near").value) == (["near"], (127, 3))


def test_doors_are_perceived_only_by_those_who_ask():
    world = w.World(w.Grid.from_text("..+.."))
    ann = world.add("ann", at=(0, 0), senses=[w.Sight(doors=True)])
    bob = world.add("bob", at=(4, 0), senses=[w.Sight()])
    world.step()
    assert (ann.perceived, bob.perceived) == (["door:2,0"], [])
    assert ann.knows("door:2,0", "closed").value is True


def test_among_places_sight_follows_one_lit_link():
    places = w.Places()
    for name in "abcd":
        places.add(name)
    places.connect("a", "b", light=0.3)
    places.connect("b", "c", light=1)
    places.connect("a", "d", sound=1)
    world = w.World(places)
    slow = world.add("slow", at="a", senses=[w.Sight(interval=10)])
    ann = world.add("ann", at="a", senses=[w.Sight()])
    for name in "bcd":
        world.add(f"in {name}", at=name)
    world.step()
    assert ann.perceived == ["slow", "in b"]
    world.remove("in b")
    world.step()
    assert (ann.perceived, slow.perceived) == (["slow"], ["ann", "in b"])
