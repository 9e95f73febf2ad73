"""Routes, flow fields and plans on grids, against Dijkstra's algorithm in networkx."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest

from witting.core.errors import WittingError
from witting.space.files import load_space
from witting.space.grid import Grid

KINDS = pytest.mark.parametrize(("ways", "rough"), [(8, False), (8, True), (4, False), (4, True)])
MAPS = ["8room_000", "AR0011SR", "Berlin_1_256", "arena", "brc202d", "den312d", "den520d"]


def generated(seed, ways=8, rough=False):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 20, 2)
    floor = rng.random(shape) > rng.choice([0, 0.05, 0.2, 0.35])
    return Grid(floor, ways=ways, cost=rng.choice([0.5, 1, 4], shape) if rough else None), rng


def cells(grid, rng, count):
    return [(int(rng.integers(grid.width)), int(rng.integers(grid.height))) for _ in range(count)]


def steps(grid, avoid=()):
    """Every allowed step, those out of walls included."""
    everywhere = list(product(range(grid.width), range(grid.height)))
    floor = {(x, y) for x, y in everywhere if grid.walkable[y, x]} - set(avoid)
    graph = nx.DiGraph()
    graph.add_nodes_from(everywhere)
    for (x, y), dx, dy in product(everywhere, (-1, 0, 1), (-1, 0, 1)):
        slants = dx and dy
        if (dx or dy) and (x + dx, y + dy) in floor:
            if slants and (grid.ways == 4 or not {(x + dx, y), (x, y + dy)} <= floor):
                continue
            rate = 1 if grid.cost is None else grid.cost[y + dy, x + dx]
            graph.add_edge((x, y), (x + dx, y + dy), weight=math.hypot(dx, dy) * rate)
    return graph


def cheapest(graph, start, goal):
    return nx.single_source_dijkstra_path_length(graph, start).get(goal)


def check_route(grid, graph, route, start, goal):
    best = cheapest(graph, start, goal) if grid.walkable[start[1], start[0]] else None
    if best is None:
        assert route is None
        return
    assert (route.points[0], route.points[-1]) == (start, goal)
    assert nx.path_weight(graph, route.points, "weight") == pytest.approx(best)
    assert route.cost == pytest.approx(best)
    assert route.length == pytest.approx(sum(math.dist(a, b) for a, b in pairwise(route.points)))


def plan(grid, starts, goals, avoids=None, room=400, shared=False):
    avoids = avoids or [[] for _ in starts]
    first = np.cumsum([0, *map(len, avoids)], dtype=np.int32)
    avoid = grid.locate_many([cell for each in avoids for cell in each])[0]
    out, counts = np.zeros((len(starts), room), np.int32), np.zeros(len(starts), np.int32)
    grid.plan(
        grid.locate_many(starts)[0], grid.locate_many(goals)[0], first, avoid, out, counts, shared=shared
    )
    return [
        None if n < 0 else [grid.centre(spot) for spot in row[:n]] for row, n in zip(out, counts, strict=True)
    ]


def walked(start, turns):
    points, heading = [start], None
    for x, y in turns:
        dx, dy = x - points[-1][0], y - points[-1][1]
        run = int(max(abs(dx), abs(dy)))
        assert dx == 0 or dy == 0 or abs(dx) == abs(dy)
        assert (dx / run, dy / run) != heading
        heading = dx / run, dy / run
        points += [(x - heading[0] * left, y - heading[1] * left) for left in reversed(range(run))]
    return points


@pytest.mark.parametrize("name", MAPS)
def test_every_moving_ai_scenario_gets_its_published_length(shared_data, name):
    path = shared_data / "movingai" / f"{name}.map"
    grid = load_space(path)
    rows = [
        line.split() for line in path.with_suffix(".map.scen").read_text().splitlines()[1:] if line.strip()
    ]
    assert len(rows) > 100
    for row in rows:
        x0, y0, x1, y1 = map(int, row[4:8])
        assert grid.route((x0, y0), (x1, y1)).length == pytest.approx(float(row[8]), abs=0.006)


@KINDS
def test_routes_are_legal_and_cheapest(ways, rough):
    for seed in range(40):
        grid, rng = generated(seed, ways, rough)
        graph = steps(grid)
        for start, goal in zip(cells(grid, rng, 12), cells(grid, rng, 12), strict=True):
            check_route(grid, graph, grid.route(start, goal), start, goal)


def test_jump_point_search_agrees_with_the_flow_field_from_every_cell():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        grid = Grid(rng.random((30, 41)) > seed / 80)
        goal = cells(grid, rng, 1)[0]
        routes = [[grid.route((x, y), goal) for x in range(41)] for y in range(30)]
        lengths = [[math.inf if route is None else route.length for route in row] for row in routes]
        np.testing.assert_allclose(lengths, grid.flow(goal).distance)


@KINDS
def test_a_flow_field_gives_cheapest_routes_and_their_next_steps(ways, rough):
    for seed in range(20):
        grid, rng = generated(seed, ways, rough)
        graph, (goal, *starts) = steps(grid), cells(grid, rng, 9)
        flow = grid.flow(goal)
        assert [tuple(row) for row in flow.next(np.array(starts))] == [flow.next(start) for start in starts]
        for start in starts:
            route = flow.route(start)
            check_route(grid, graph, route, start, goal)
            assert flow.distance[start[1], start[0]] == pytest.approx(route.cost if route else math.inf)
            if route:
                assert flow.next(start) == route.points[:2][-1]
            elif cheapest(graph, start, goal) is None:
                assert flow.next(start) == start


@KINDS
@pytest.mark.parametrize("shared", [False, True])
def test_plans_are_cheapest_with_avoided_cells_as_walls(ways, rough, shared):
    for seed in range(15):
        grid, rng = generated(seed, ways, rough)
        starts, goals = cells(grid, rng, 12), cells(grid, rng, 3) * 4
        avoids = [[*cells(grid, rng, 6), start] if row % 4 == 0 else [] for row, start in enumerate(starts)]
        plans, plain = plan(grid, starts, goals, avoids, shared=shared), steps(grid)
        for start, goal, avoid, turns in zip(starts, goals, avoids, plans, strict=True):
            graph = steps(grid, set(avoid) - {start}) if avoid else plain
            best = cheapest(graph, start, goal)
            assert (turns is None) == (best is None)
            if turns is not None:
                points = walked(start, turns)
                assert points[-1] == goal
                assert nx.path_weight(graph, points, "weight") == pytest.approx(best)
        assert plan(grid, starts, goals, avoids, 2, shared) == [turns and turns[:2] for turns in plans]
        alone = [
            plan(grid, [a], [b], [c], shared=shared)[0] for a, b, c in zip(starts, goals, avoids, strict=True)
        ]
        assert alone == plans


def test_a_walker_steps_out_of_a_wall_but_a_route_does_not_start_in_one():
    grid = Grid.from_text("##..")
    assert plan(grid, [(1, 0), (0, 0), (3, 0)], [(3, 0), (3, 0), (1, 0)]) == [[(3, 0)], None, None]
    assert grid.flow((3, 0)).next((1, 0)) == (2, 0)
    assert grid.route((1, 0), (3, 0)) is None


def test_a_route_to_the_same_cell_has_one_point():
    route = Grid([[1]]).route((0, 0), (0.2, 0))
    assert (route.points, route.length) == ([(0, 0)], 0)


def test_routes_pass_doors_unless_told_to_avoid_them():
    grid = Grid.from_text(".+.\n.#.\n...")
    assert grid.route((0, 0), (2, 0)).length == 2
    assert grid.route((0, 0), (2, 0), avoid=grid.doors).length == 6


def test_routes_and_flows_are_in_pixels_when_cells_have_a_size():
    grid = Grid.from_text("...", cell_size=16)
    for route in (grid.route((0, 0), (47, 15)), grid.flow((47, 15)).route((0, 0))):
        assert (route.points, route.length, route.cost) == ([(8, 8), (24, 8), (40, 8)], 32, 32)
    assert grid.flow((47, 15)).next((0, 0)) == (24, 8)


def test_an_edit_changes_routes_on_the_copy_alone():
    grid = Grid.from_text(".#.")
    assert grid.route((0, 0), (2, 0)) is None
    assert grid.edited((1, 0), walkable=True).route((0, 0), (2, 0)).length == 2
    assert grid.edited((1, 0), walkable=True, cost=5).route((0, 0), (2, 0)).cost == 6
    assert grid.edited((1, 0), transparent=True).route((0, 0), (2, 0)) is None
    assert grid.route((0, 0), (2, 0)) is None


def test_a_route_outlives_later_searches_and_can_be_pickled():
    grid = Grid.from_text("...\n.#.\n.#.")
    route = grid.route((0, 2), (2, 1))
    grid.route((2, 2), (0, 0))
    assert pickle.loads(pickle.dumps(route)).points == [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1)]


def test_more_goals_than_the_flow_cache_holds_are_all_answered():
    grid, goals = Grid(np.ones((1, 200), bool)), [(x, 0) for x in range(1, 200)]
    assert plan(grid, [(0, 0)] * 199, goals, shared=True) == [[goal] for goal in goals]


def test_threads_can_share_a_grid():
    rng = np.random.default_rng(0)
    floor = rng.random((80, 80)) > 0.2
    grid, alone = Grid(floor), Grid(floor)
    jobs = [(cells(grid, rng, 60), cells(grid, rng, 60), None, 50, job % 2 == 0) for job in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: plan(grid, *job), jobs)) == [plan(alone, *job) for job in jobs]


def test_plan_refuses_wrong_arrays_and_finds_no_route_off_the_map():
    grid, none = Grid.from_text("..."), np.zeros(3, np.int32)
    ends, out, counts = np.array([3, -1], np.int32), np.zeros((2, 4), np.int32), np.zeros(2, np.int32)
    grid.prepare()
    grid.plan(ends, none[:2], none, none, out, counts)
    assert counts.tolist() == [-1, -1]
    with pytest.raises(WittingError, match="starts must be an int32"):
        grid.plan(ends * 1.0, ends, none, none, out, counts)
    with pytest.raises(WittingError, match="a row for each walker"):
        grid.plan(ends, ends, none[:2], none, out, counts)


def test_an_edited_grid_routes_as_one_built_afresh_and_leaves_the_first_alone():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        grid = first = Grid(rng.random((60, 70)) > rng.choice([0.01, 0.1, 0.3]))
        ends = list(zip(cells(grid, rng, 30), cells(grid, rng, 30), strict=True))

        def routes(grid, ends=ends):
            return [route and route.points for route in (grid.route(*each) for each in ends)]

        before = routes(first)
        for _ in range(10):
            for cell in cells(grid, rng, rng.integers(1, 3)):
                grid = grid.edited(cell, walkable=not grid.walkable[cell[::-1]])
            afresh = Grid(grid.walkable)
            assert routes(grid) == routes(afresh)
            assert (grid._router._jumps == afresh._router._jumps).all()
        assert routes(first) == before


@pytest.mark.parametrize("height", [3, 9000])
def test_points_are_centres_on_small_and_large_maps_of_any_cell_size(height):
    floor = np.ones((height, 2), bool)
    assert Grid(floor).route((1, 2), (1, 0)).points == [(1, 2), (1, 1), (1, 0)]
    assert Grid(floor, cell_size=10).route((11, 1), (1, 11)).points == [(15, 5), (5, 15)]
