import heapq
import math

import numpy as np
import pytest

import witting as w


def path_lengths(floor, source):
    best, queue = {source: 0.0}, [(0.0, source)]
    while queue:
        so_far, (x, y) = heapq.heappop(queue)
        for dx, dy in ((a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)):
            to, length = (x + dx, y + dy), so_far + math.hypot(dx, dy)
            if {to, (x + dx, y), (x, y + dy)} <= floor and length < best.get(to, math.inf):
                best[to] = length
                heapq.heappush(queue, (length, to))
    return best


@pytest.mark.parametrize("seed", range(5))
def test_a_sound_carries_by_the_straight_line_or_else_the_shortest_way_round(seed):
    rng = np.random.default_rng(seed)
    grid = w.Grid(rng.random((25, 25)) > 0.25)
    cells = [tuple(cell) for cell in np.argwhere(grid.walkable)[:, ::-1].tolist()]
    source, world = cells[len(cells) // 2], w.World(grid)
    crowd = world.add_many("c", at=cells, senses=[w.Hearing(range=8)])
    world.sound(source, loudness=1.5)
    world.step()
    around = path_lengths(set(cells), source)
    paths = [
        math.dist(source, cell) if grid.sees(source, cell) else around.get(cell, math.inf) for cell in cells
    ]
    assert [bool(one.heard) for one in crowd] == [path <= 12 + 1e-9 for path in paths]


def test_a_sealed_wall_stops_any_sound_and_a_shut_door_muffles_it():
    def farthest(middle, opened=False):
        world = w.World(w.Grid.from_text(f"..{middle}" + "." * 20))
        crowd = world.add_many("c", at=[(x, 0) for x in range(3, 23)], senses=[w.Hearing(range=16)])
        if opened:
            world.set_door((2, 0), open=True)
        world.sound((0, 0), loudness=1000 if middle == "#" else 1)
        world.step()
        return max((one.position[0] for one in crowd if one.heard), default=None)

    assert [farthest("."), farthest("+", opened=True), farthest("+"), farthest("#")] == [16, 16, 10, None]


def test_a_sound_gives_a_region_and_no_identity():
    centres = set()
    for at in [(4, 0), (7, 3), (5.2, 1.9)]:
        world = w.World(w.Grid(np.ones((10, 10), bool)))
        ann = world.add("ann", at=(0, 0), senses=[w.Hearing()])
        world.add("thief", at=at, senses=[w.Hearing()])
        world.order("thief", w.Intent("sound", what="clink"))
        world.step()
        assert not ann.heard
        world.step()
        (heard,), (fact,) = ann.heard, ann.facts()
        assert (heard.kind, heard.time, at in heard.region) == ("clink", 0.2, True)
        assert (fact.subject, fact.provenance, fact.radius) == ("sound:clink", "heard", heard.region.radius)
        assert not (ann.perceived or ann.knows("thief") or world["thief"].heard)
        centres.add(fact.value)
        world.step()
        assert not ann.heard
    assert centres == {(5.5, 1.5)}


def test_among_places_a_sound_fades_at_each_link():
    places = w.Places()
    for name in "abcd":
        places.add(name)
    places.connect("a", "b", sound=0.25)
    places.connect("b", "c", sound=0.25)
    places.connect("c", "d", sound=0.9, light=1)
    world = w.World(places)
    crowd = world.add_many("c", at=list("abcd"), senses=[w.Hearing(range=16)])
    world.sound("a")
    world.step()
    assert [[each.region.centre for each in one.heard] for one in crowd] == [["a"], ["a"], ["a"], []]
