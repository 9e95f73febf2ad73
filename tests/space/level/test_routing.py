"""The walkable surface of a level, and routes over it."""

import math
import pickle
from itertools import pairwise

import numpy as np
import pytest

from tests.space.level.shapes import MESHES, box, ground, level, quad, rooms, sheet, storeys
from witting.core.errors import SaveError, WittingError
from witting.space.frontier import frontier_in, new_blocks
from witting.space.level.blockers import Blocker
from witting.space.level.level import Level
from witting.space.level.meshes import read_level
from witting.space.level.paths import distances
from witting.space.routes import NOTHING

WEST, EAST = (2, 0, 2), (18, 0, 2)


def test_a_route_over_open_floor_is_straight():
    route = rooms().route((1, 0, 1), (7, 0, 9))
    assert route.points == [(1, 0, 1), (7, 0, 9)]
    assert route.length == pytest.approx(10)


def test_a_route_takes_the_stairs_and_stays_on_the_floor():
    house = storeys()
    route = house.route((2, 0, 5), (2, 3, 5))
    assert (route.points[0], route.points[-1]) == ((2, 0, 5), (2, 3, 5))
    assert max(x for x, _, _ in route.points) > 13.5
    for a, b in pairwise(np.array(route.points)):
        assert house.sees(np.add(a, (0, 0.5, 0)), np.add(b, (0, 0.5, 0)))
        assert house.cast((a + b) / 2 + (0, 0.5, 0), (a + b) / 2 - (0, 0.5, 0)) < 1


def ramp(degrees):
    top = 3 * math.tan(math.radians(degrees))
    slope = quad((8, 0, 0), (8, 0, 4), (11, top, 4), (11, top, 0))
    return [ground(0, 8, 0, 4), slope, ground(11, 20, 0, 4, y=top)], (18, top, 2)


STEP = [ground(0, 20, 0, 4), box(10, 20, 0, 0.5, 0, 4)], (18, 0.5, 2)
LINTEL = [ground(0, 20, 0, 4), sheet(10, 0, 4, y0=1.5)], EAST
DOORWAY = [ground(0, 20, 0, 4), sheet(10, 0, 1.5), sheet(10, 2.5, 4)], EAST
PLANK = [ground(0, 8, 0, 4), ground(8, 12, 1.5, 2.5), ground(12, 20, 0, 4)], EAST


@pytest.mark.parametrize(
    ("way", "able", "unable"),
    [
        (ramp(40), {"slope": 45, "climb": 0}, {"slope": 35}),
        (ramp(60), {"slope": 65, "climb": 0.1}, {}),
        (STEP, {"climb": 0.5}, {"climb": 0.45}),
        (LINTEL, {"agent_height": 1.4}, {"agent_height": 1.6}),
        (DOORWAY, {}, {"agent_radius": 0.55}),
        (PLANK, {}, {"agent_radius": 0.7}),
    ],
)
def test_the_agent_decides_what_can_be_passed(way, able, unable):
    parts, goal = way
    assert level(*parts, **able).route(WEST, goal) is not None
    assert level(*parts, **unable).route(WEST, goal) is None


def test_the_winding_of_triangles_does_not_matter():
    house = storeys()
    mirrored = Level(house.vertices, house.triangles[:, ::-1])
    assert mirrored.route(WEST, (2, 3, 5)).points == house.route(WEST, (2, 3, 5)).points


@pytest.mark.parametrize("wall", np.linspace(10, 10.15, 6))
def test_an_end_beside_a_thin_wall_is_snapped_to_its_own_side(wall):
    halves = level(ground(0, 20, 0, 10), sheet(wall, 0, 10))
    assert halves.route(WEST, (wall - 0.01, 0, 5)).points[-1][0] < wall
    assert halves.route(WEST, (wall + 0.01, 0, 5)) is None


def test_an_end_with_no_floor_has_no_route_and_one_far_off_is_refused():
    assert rooms().route(WEST, (2, 9, 2)) is None
    assert rooms().route(WEST, (25, 0, 2)) is None
    with pytest.raises(WittingError, match=r"the goal is .* far off the map"):
        rooms().route(WEST, (900, 0, 2))
    with pytest.raises(WittingError, match=r"the start must be \(x, y, z\)"):
        rooms().route((1, 2), EAST)


def test_routes_keep_clear_of_blockers():
    house, barrel = rooms(), Blocker((5, 0, 5), 2, 1)
    points = np.array(house.route((1, 0, 5), (9, 0, 5), blockers=[barrel]).points)
    along = np.concatenate([np.linspace(a, b, 50) for a, b in pairwise(points)])
    assert 1.3 <= np.linalg.norm(along - (5, 0, 5), axis=1).min() < 1.6
    assert house.route(WEST, EAST, blockers=[Blocker((10, 0, 4.6), 1, 1, depth=1)]) is None
    assert house.route(WEST, EAST, avoid=(10, 0, 4.6)) is None
    for harmless in (Blocker((10, 0, 4.6), 1, 0.2), Blocker((10, 2, 4.6), 1, 1)):
        assert house.route(WEST, EAST, blockers=[harmless]).points == house.route(WEST, EAST).points


def test_a_level_far_from_the_origin_gives_the_same_route():
    shift = np.array([4e7, -2e6, 9e6])
    near, far = (
        storeys().route(WEST, (2, 3, 5)),
        storeys(shift=shift).route(shift + WEST, np.add(shift, (2, 3, 5))),
    )
    assert np.array(far.points) - shift == pytest.approx(np.array(near.points), abs=1e-5)


def test_flows_plans_and_distances_agree_with_routes():
    house, goal = storeys(), (2, 3, 5)
    flow, starts = house.flow(goal), [WEST, EAST, (8, 3, 8)]
    spots, end = house.locate_many(starts)[0], house.locate(goal)[0]
    lengths = np.array([house.route(start, goal).length for start in starts])
    assert [flow.route(start).length for start in starts] == pytest.approx(lengths, rel=0.03)
    assert flow.distance[spots] == pytest.approx(lengths, rel=0.09)
    assert (flow.distance[house.locate_many(flow.next(starts))[0]] < flow.distance[spots]).all()
    for shared in (False, True):
        out, counts = np.zeros((3, 12), np.int32), np.zeros(3, np.int32)
        house.plan(
            spots, np.full(3, end, np.int32), np.zeros(4, np.int32), NOTHING, out, counts, shared=shared
        )
        assert (out[range(3), counts - 1] == end).all()
    found, frontier = np.zeros(3), frontier_in(*new_blocks(len(house.floor)))
    distances(house.geometry, end, spots, 3, 20.0, NOTHING, frontier, found)
    assert found == pytest.approx([math.inf, *flow.distance[spots[1:]]])


def test_spread_and_diffusion_go_through_a_doorway_and_not_a_wall():
    for door, passes in (((4, 5.2), True), (None, False)):
        house = rooms(door=door)
        source, near, beyond = house.locate_many([(9, 0, 4.6), (6, 0, 4.6), (11, 0, 4.6)])[0]
        field, values = house.spread((9, 0, 4.6), 2, decay=0.5), np.zeros(len(house.floor))
        assert field[[source, near]] == pytest.approx([2, 0.25], rel=0.1)
        values[source] = 1
        mixed = house.diffuse(values, 0.2, steps=60)
        assert mixed.sum() == pytest.approx(1)
        assert (field[beyond] > 0) == (mixed[beyond] > 0) == passes


def test_a_level_is_rebuilt_from_its_state():
    house = storeys(agent_radius=0.4, climb=0.25)
    twin = pickle.loads(pickle.dumps(house))
    assert all(np.array_equal(a, b) for a, b in zip(house.geometry, twin.geometry, strict=True))
    with pytest.raises(SaveError, match="damaged"):
        Level.from_state(house.state() | {"triangles": house.triangles + 1})


@pytest.mark.parametrize("name", MESHES)
def test_routes_match_recast_on_real_levels(shared_data, name):
    folder, ratios = shared_data / "levels3d", []
    mesh = read_level(folder / MESHES[name], {"agent_radius": 0.6, "agent_height": 2, "climb": 0.9})
    for file in folder.glob(f"routes/{name}*_routes.csv"):
        for row in np.loadtxt(file, delimiter=",", skiprows=1):
            points = np.array(mesh.route(row[:3], row[3:6]).points)
            assert max(math.dist(points[0], row[:3]), math.dist(points[-1], row[3:6])) < 0.6
            ratios.append(np.hypot(*np.diff(points[:, ::2], axis=0).T).sum() / row[7])
    assert len(ratios) >= 40
    assert 0.9 < min(ratios) <= max(ratios) <= 1.05
    for row in np.loadtxt(folder / "routes" / f"{name}_unreachable.csv", delimiter=",", skiprows=1):
        assert mesh.route(row[:3], row[3:6]) is None
