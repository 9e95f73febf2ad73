"""Thin walls, against plain references."""

import math
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import networkx as nx
import numba
import numpy as np
import pytest

import witting as w
from witting.space.sightlines import WINDOW, pack, shade, shadows

NUDGE = Fraction(1, 10**6)
FENCE = [((3, y), (4, y)) for y in range(5)]


def scattered(seed, width=11, height=9, share=0.15, **options):
    rng = np.random.default_rng(seed)
    pairs = [((x, y), (x + 1, y)) for x, y in product(range(width - 1), range(height))]
    pairs += [((x, y), (x, y + 1)) for x, y in product(range(width), range(height - 1))]
    walls = [pair for pair in pairs if rng.random() < share]
    return w.Grid(rng.random((height, width)) > share / 2, thin_walls=walls, **options), set(walls)


@cache
def passed(dx, dy, side):
    """The cells, in order, through which the line from the origin passes when nudged to one side."""
    shift = -dy * side * NUDGE, dx * side * NUDGE
    cuts = {Fraction(0), Fraction(1)}
    for span, start in zip((dx, dy), shift, strict=True):
        cuts |= {(edge + Fraction(1, 2) - start) / span for edge in range(min(span, 0), max(span, 0))}
    middles = [(a + b) / 2 for a, b in pairwise(sorted(cuts))]
    return [(round(shift[0] + dx * t), round(shift[1] + dy * t)) for t in middles]


def in_sight(grid, walls, a, b):
    for side in (1, -1):
        cells = [(a[0] + x, a[1] + y) for x, y in passed(b[0] - a[0], b[1] - a[1], side)]
        if all(grid.transparent[y, x] for x, y in cells[1:-1]) and not crosses(walls, cells):
            return True
    return False


def crosses(walls, cells):
    return any(tuple(sorted(step)) in walls for step in pairwise(cells))


def steps(grid, walls):
    graph = nx.Graph()
    graph.add_nodes_from((x, y) for y, x in np.argwhere(grid.walkable).tolist())
    for (x, y), (dx, dy) in product(list(graph), [(1, 0), (0, 1), (1, 1), (1, -1)][: grid.ways // 2]):
        ring = [(x, y), (x + dx, y), (x + dx, y + dy), (x, y + dy), (x, y)]
        if all(cell in graph for cell in ring) and not crosses(walls, ring):
            graph.add_edge((x, y), (x + dx, y + dy), weight=math.hypot(dx, dy))
    return graph


@numba.njit
def shaded(bits, table, x, y, reach, sides, rows):
    shade(bits, table, x, y, reach, sides, rows)


@pytest.mark.parametrize("seed", range(4))
def test_sight_follows_the_nudged_lines_and_is_symmetric(seed):
    grid, walls = scattered(seed, 8, 7)
    for a, b in product(product(range(8), range(7)), repeat=2):
        assert grid.sees(a, b) == in_sight(grid, walls, a, b) == grid.sees(b, a)


@pytest.mark.parametrize("reach", [1, 8, WINDOW])
def test_shade_answers_as_each_line_would(reach):
    sides, rows = np.zeros(128, np.uint64), np.zeros(2 * WINDOW + 1, np.uint64)
    for seed in range(6):
        grid, _ = scattered(seed, 70, 36, [0.01, 0.05, 0.3][seed % 3])
        x, y = np.random.default_rng(seed).integers((70, 36)).tolist()
        shaded(pack(grid.opaque), shadows(3), x, y, reach, sides, rows)
        for dx, dy in product(range(-reach, reach + 1), repeat=2):
            if 0 <= x + dx < 70 and 0 <= y + dy < 36:
                assert int(rows[reach + dy]) >> (WINDOW + dx) & 1 == grid.sees((x, y), (x + dx, y + dy))


def test_a_stair_of_thin_walls_and_a_block_is_tight_at_every_joint():
    floor = np.ones((8, 8), bool)
    floor[3, 3] = False
    stair = [((x, 6 - x), other) for x in range(7) if x != 3 for other in ((x + 1, 6 - x), (x, 7 - x))]
    grid = w.Grid(floor, thin_walls=stair)
    cells = [cell for cell in product(range(8), repeat=2) if cell != (3, 3)]
    for a, b in product(cells, cells):
        if sum(a) < 7 <= sum(b):
            assert not grid.sees(a, b) and grid.route(a, b) is None


@pytest.mark.parametrize("ways", [4, 8])
def test_routes_and_flows_are_the_shortest_that_touch_no_wall(ways):
    for seed in range(6):
        grid, walls = scattered(seed, ways=ways)
        graph = steps(grid, walls)
        goal = list(graph)[len(graph) // 2]
        lengths, flow = nx.single_source_dijkstra_path_length(graph, goal), grid.flow(goal)
        for x, y in graph:
            route = grid.route((x, y), goal)
            assert flow.distance[y, x] == pytest.approx(lengths.get((x, y), math.inf))
            assert (route.length if route else math.inf) == pytest.approx(flow.distance[y, x])
            assert not route or all(graph.has_edge(*step) for step in pairwise(route.points))


def test_spread_goes_round():
    for seed in range(6):
        grid, walls = scattered(seed)
        graph, expected = steps(grid, walls), np.zeros((9, 11))
        source = list(graph)[len(graph) // 2]
        for (x, y), length in nx.single_source_dijkstra_path_length(graph, source).items():
            expected[y, x] = 0.9**length
        assert np.allclose(grid.spread(source, decay=0.9, min_signal=0), expected)


def test_diffusion_does_not_cross():
    grid, walls = scattered(0, ways=4)
    values = np.random.default_rng(0).random((9, 11))
    expected = values.copy()
    for (x, y), (across, down) in steps(grid, walls).to_directed().edges:
        expected[y, x] += 0.2 * (values[down, across] - values[y, x])
    assert np.allclose(grid.diffuse(values, 0.2), expected)
    assert np.allclose(grid.diffuse(values, 0.2, permeability=grid.walkable), expected)


def test_walkers_never_cross_even_from_off_centre():
    arrivals = 0
    for seed in range(4):
        grid, walls = scattered(seed)
        graph, rng, world = steps(grid, walls), np.random.default_rng(seed), w.World(grid)
        starts, goals = rng.choice(list(graph), (2, 20)) + rng.uniform(-0.45, 0.45, (2, 20, 2))
        crowd = world.add_many("v", at=starts)
        for index, goal in enumerate(goals):
            world.order(f"v{index}", w.Intent("go", to=tuple(goal)))
        trail = [starts]
        for _ in range(150):
            world.step()
            trail.append(np.array(crowd.positions))
        for cells in np.floor(np.array(trail) + 0.5).astype(int).transpose(1, 0, 2).tolist():
            assert all(a == b or graph.has_edge(tuple(a), tuple(b)) for a, b in pairwise(cells))
        arrivals += np.isclose(trail[-1], goals).all(axis=1).sum()
    assert arrivals > 60


def test_a_wall_put_up_and_taken_down_while_running_stops_sight_sound_and_reach():
    @w.act(reach=2)
    def poke(character, intent, world):
        poked.append(character.name)
        return "done"

    world = w.World(w.Grid(np.ones((5, 8), bool)), plugins=[poke])
    ann = world.add("ann", at=(3, 2), senses=[w.Sight(), w.Hearing()])
    world.add_many("coin", at=list(product(range(4, 8), range(5))))
    for walled in (False, True, False):
        poked = []
        world.edit(FENCE, thin_wall=walled)
        world.sound(at=(4, 2))
        world.order("ann", w.Intent("poke", target="coin2"))
        world.step()
        assert (len(ann.perceived), len(ann.heard), len(poked)) == ((0, 0, 0) if walled else (20, 1, 1))


def test_opening_a_door_leaves_the_thin_wall_beside_it():
    world = w.World(w.Grid.from_text("..+..", thin_walls=[((2, 0), (3, 0))]))
    ann = world.add("ann", at=(0, 0), senses=[w.Sight(), w.Hearing()])
    world.add("coin", at=(4, 0))
    for _ in range(2):
        world.sound(at=(4, 0))
        world.step()
        assert not ann.perceived and not ann.heard
        world.set_door((2, 0), open=True)


def test_thin_walls_are_listed_edited_and_saved(tmp_path):
    grid = w.Grid(np.ones((5, 8), bool), thin_walls=[pair[::-1] for pair in FENCE])
    gapped = grid.edited(FENCE[2], thin_wall=False).edited((0, 0), walkable=False)
    assert grid.thin_walls == FENCE and gapped.thin_walls == FENCE[:2] + FENCE[3:]
    w.World(gapped).save(tmp_path / "a.witting")
    assert w.World.load(tmp_path / "a.witting").space.thin_walls == gapped.thin_walls
    assert w.World(grid).digest() != w.World(grid.edited(FENCE, thin_wall=False)).digest()
    assert w.Grid(np.ones((2, 2)), cell_size=16, thin_walls=[((1, 1), (20, 3))]).thin_walls == [
        ((8, 8), (24, 8))
    ]


@pytest.mark.parametrize(
    ("walls", "cause"),
    [
        ([((0, 0), (1, 1))], r"\(0, 0\) and \(1, 1\) do not"),
        ([((0, 0), (0, 0))], "share a side"),
        ([((2, 0), (3, 0))], "off the map"),
        ([(0, 0)], "pairs of cells"),
        ([((0, 0), (1,))], "pairs of cells"),
        ("fence", "pairs of cells"),
    ],
)
def test_a_bad_thin_wall_is_refused(walls, cause):
    with pytest.raises(w.WittingError, match=cause):
        w.Grid(np.ones((3, 3)), thin_walls=walls)
