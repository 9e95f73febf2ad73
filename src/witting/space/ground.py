"""The few things that a planner asks of a grid or a level, in three dimensions. On a grid, ``z`` is zero.

A *node* is a cell of floor, numbered from zero. Each operation hands the two halves of a ``Ground`` to a
function that tests them for ``None``, so that only the code for the space in hand is compiled.
"""

import math
import zlib
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.space.astar import entry_masks, label_regions
from witting.space.cells import DIAGONAL, STEP_X, STEP_Y, centre_of
from witting.space.frontier import QUEUED, Frontier, offer, settle
from witting.space.gridground import Cells, first_wall, nearest_floor, region_of
from witting.space.level.blockers import BLOCKER
from witting.space.level.rays import ANKLE, cast, clear, rise
from witting.space.level.surface import centre_of as middle_of
from witting.space.level.surface import columns_near, headroom
from witting.space.level.surface import floor_near as surface_near
from witting.space.points import pace_of
from witting.space.sightlines import blocker
from witting.space.thin import SOLID

#: The most blockers of sight that a planner takes into account.
_MOST_BLOCKERS = 256


class Ground(NamedTuple):
    """A grid's ``cells`` or a level's ``geo``. ``layout`` is a number that sums the space up.

    ``metre`` and ``step``, the side of a node, are in the space's units. ``assume`` fills the first
    ``blocking[0]`` of ``blockers``.
    """

    cells: Any
    geo: Any
    blockers: Array
    blocking: Array
    metre: float
    step: float
    nodes: int
    layout: int


def ground_of(space: Any) -> Ground:
    shared = np.zeros(_MOST_BLOCKERS, BLOCKER), np.zeros(1, np.int64), pace_of(space), float(space.cell_size)
    if space.dims == 3:
        return Ground(None, space.geometry, *shared, len(space.geometry.cells), 0)
    entries = entry_masks(space.walkable, space.sides, space.ways).flatten()
    floor, regions = space.walkable.flatten(), np.zeros(len(entries), np.int32)
    label_regions(space.walkable.ravel(), entries, space.width, regions, np.empty_like(regions))
    cells = Cells(space.opaque.copy(), floor, entries, regions, space.cell_size, space.offset)
    return Ground(cells, None, *shared, len(entries), zlib.crc32(entries.tobytes() + cells.opaque.tobytes()))


@inline
def node_at(ground: Ground, spot: int) -> int:
    return _renumber(ground.cells, spot, True)


@inline
def spot_at(ground: Ground, node: int) -> int:
    return _renumber(ground.cells, node, False)


@inline
def _renumber(cells: Any, number: int, to_node: bool) -> int:
    if cells is not None:
        width: int = cells.opaque.shape[1]
        return (
            (number >> 16) * width + (number & 0xFFFF) if to_node else number // width << 16 | number % width
        )
    return number


@inline
def centre(ground: Ground, spot: int) -> tuple[float, float, float]:
    return _centre(ground.cells, ground.geo, spot)


@inline
def _centre(cells: Any, geo: Any, spot: int) -> tuple[float, float, float]:
    x = y = z = 0.0
    if cells is not None:
        x, y = centre_of(spot, cells.size, cells.offset)
    if geo is not None:
        x, y, z = middle_of(geo, spot)
    return x, y, z


@inline
def patch_of(ground: Ground, node: int) -> tuple[int, int]:
    """Which square metre of the plan a node is in, and how far it is from the middle of that."""
    return _patch_of(ground.geo, node)


@inline
def _patch_of(geo: Any, node: int) -> tuple[int, int]:
    if geo is not None:
        side, cell = max(int(1 / geo.cell_size + 0.5), 1), geo.cells[node]
        column, row = wide(cell.column), wide(cell.row)
        off_centre = (column % side - side // 2) ** 2 + (row % side - side // 2) ** 2
        return row // side << 16 | column // side, off_centre
    return node, 0


@inline
def neighbour(ground: Ground, node: int, way: int) -> int:
    """The node that one step in one of the eight ways leads to, or -1."""
    return _neighbour(ground.cells, ground.geo, node, way)


@inline
def _neighbour(cells: Any, geo: Any, node: int, way: int) -> int:
    near = -1
    if cells is not None:
        near = node + STEP_Y[way] * cells.opaque.shape[1] + STEP_X[way]
        if not (cells.entries[unsigned(node)] >> way & 1 and cells.floor[unsigned(near)]):
            near = -1
    if geo is not None:
        near = wide(geo.links[unsigned(node), unsigned(way)])
    return near


@inline
def joined(ground: Ground, one: int, other: int) -> bool:
    """Whether the layout has a way between two spots."""
    return _joined(ground.cells, ground.geo, one, other)


@inline
def _joined(cells: Any, geo: Any, one: int, other: int) -> bool:
    same = False
    if cells is not None:
        same = region_of(cells, one) == region_of(cells, other)
    if geo is not None:
        same = geo.cells[one].region == geo.cells[other].region
    return same


@inline
def joined_near(ground: Ground, spot: int, place: Any, reach: float) -> int:
    """The nearest spot to a place, within ``reach``, that is joined to a given one; or -1."""
    return _joined_near(ground.cells, ground.geo, spot, place, reach)


@inline
def _joined_near(cells: Any, geo: Any, spot: int, place: Any, reach: float) -> int:
    found, least = -1, reach * reach
    if cells is not None:
        found = nearest_floor(cells, place.x, place.y, reach, region_of(cells, spot))
    if geo is not None:
        left, right, top, bottom = columns_near(geo, place.x, place.y, reach)
        for row in range(top, bottom):
            for other in range(geo.first[row * geo.across + left], geo.first[row * geo.across + right]):
                x, y, z = middle_of(geo, other)
                away = (x - place.x) ** 2 + (y - place.y) ** 2 + (z - place.z) ** 2
                if away < least and geo.cells[other].region == geo.cells[spot].region:
                    found, least = other, away
    return found


@inline
def floor_near(ground: Ground, x: float, y: float, z: float, reach: float, climb: float) -> int:
    """The nearest spot to stand, within ``reach`` sideways and ``climb`` up or down, or -1."""
    return _floor_near(ground.cells, ground.geo, x, y, z, reach, climb)


@kernel
def _floor_near(cells: Any, geo: Any, x: float, y: float, z: float, reach: float, climb: float) -> int:
    spot = -1
    if cells is not None:
        spot = nearest_floor(cells, x, y, reach, 0)
    if geo is not None:
        spot = surface_near(geo, x, y, z, reach, climb + 1e-6, climb + 1e-6)
    return spot


@inline
def eye_above(ground: Ground, place: Any, eye_height: float) -> float:
    """How high above a place the eye is, for one who stoops under a low ceiling."""
    return _eye_above(ground.geo, place, eye_height)


@inline
def _eye_above(geo: Any, place: Any, eye_height: float) -> float:
    if geo is not None:
        return headroom(geo, wide(place.spot), place.x, place.y, place.z, eye_height)
    return eye_height


@inline
def in_line(ground: Ground, eye: Any, eye_height: float, point: Any) -> bool:
    """Whether sight's line is clear from someone at one point to the floor at another."""
    return _in_line(ground.cells, ground.geo, ground.blockers[: ground.blocking[0]], eye, eye_height, point)


@inline
def _in_line(cells: Any, geo: Any, blockers: Array, eye: Any, eye_height: float, point: Any) -> bool:
    free = False
    if cells is not None:
        one, other = wide(eye.spot), wide(point.spot)
        free = blocker(cells.opaque, one & 0xFFFF, one >> 16, other & 0xFFFF, other >> 16)[0] < 0
    if geo is not None:
        free = clear(geo, blockers, eye.x, eye.y, eye.z + eye_height, point.x, point.y, point.z + ANKLE)
    return free


@inline
def rise_to(ground: Ground, eye: Any, eye_height: float, point: Any) -> float:
    """The difference in height that sight counts in its range and cone."""
    return _rise_to(ground.geo, eye.z + eye_height, point.z)


@inline
def _rise_to(geo: Any, eye: float, feet: float) -> float:
    if geo is not None:
        return rise(geo, eye, feet)
    return 0.0


@inline
def wall_ahead(ground: Ground, x: float, y: float, z: float, dx: float, dy: float, limit: float) -> float:
    """How far it is from a point on the floor to a wall, along a level unit vector; infinite past limit."""
    return _wall_ahead(
        ground.cells, ground.geo, ground.blockers[: ground.blocking[0]], x, y, z, dx, dy, limit
    )


@kernel
def _wall_ahead(
    cells: Any, geo: Any, blockers: Array, x: float, y: float, z: float, dx: float, dy: float, limit: float
) -> float:
    distance = math.inf
    if cells is not None:
        distance = first_wall(cells, x, y, dx, dy, limit)
    if geo is not None:
        waist = z + geo.height / 2
        distance = cast(geo, blockers, x, y, waist, x + dx * limit, y + dy * limit, waist)
    return distance


@inline
def assume(ground: Ground, open_doors: Array, blockers: Array) -> None:
    """Take these doors to be open and these blockers to be there, until ``revert``."""
    _swing(ground.cells, open_doors, False)
    ground.blocking[0] = 0
    for n in range(len(blockers)):
        if blockers[n].opaque and ground.blocking[0] < len(ground.blockers):
            ground.blockers[ground.blocking[0]] = blockers[n]
            ground.blocking[0] += 1


@inline
def revert(ground: Ground, open_doors: Array) -> None:
    _swing(ground.cells, open_doors, True)


@inline
def _swing(cells: Any, spots: Array, shut: bool) -> None:
    if cells is not None:
        for spot in spots:
            row, column = spot >> 16, spot & 0xFFFF
            cells.opaque[row, column] = cells.opaque[row, column] & ~SOLID | shut


@kernel
def flood(ground: Ground, frontier: Frontier, limit: float) -> int:
    """Settle the nearest node that is left within ``limit`` of walking, and return it, or -1."""
    if not frontier.sizes[QUEUED]:
        return -1
    node = settle(frontier)
    so_far = frontier.cost[node]
    for way in range(8):
        near, run = neighbour(ground, node, way), ground.step * (DIAGONAL if way & 1 else 1.0)
        if near >= 0 and so_far + run < frontier.cost[unsigned(near)]:
            cost = so_far + _with_rise(ground.geo, node, near, run)
            if cost < frontier.cost[unsigned(near)] and cost <= limit:
                offer(frontier, near, node, cost, cost)
    return node


@inline
def _with_rise(geo: Any, node: int, near: int, run: float) -> float:
    if geo is not None:
        return math.sqrt(run * run + (geo.cells[unsigned(near)].z - geo.cells[unsigned(node)].z) ** 2)
    return run
