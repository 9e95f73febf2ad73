"""The few things that a planner asks of a grid or a level, in three dimensions. On a grid, ``z`` is zero.

A *node* is a cell of floor, numbered from zero. Each operation hands both parts of a ``Ground`` to a
function that tests them for ``None``, so that only the code for the space in hand is compiled.
"""

import math
import zlib
from typing import Any, NamedTuple

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.space.astar import entry_masks
from witting.space.cells import DIAGONAL, STEP_X, STEP_Y, centre_of
from witting.space.frontier import QUEUED, Frontier, offer, settle
from witting.space.sightlines import blocker
from witting.space.thin import EAST, NORTH, SOLID, SOUTH, WEST


class Cells(NamedTuple):
    """A grid. ``opaque`` is a copy, in which a planner opens the doors that it believes to be open."""

    opaque: Array
    floor: Array
    entries: Array
    offset: float


class Ground(NamedTuple):
    """``metre`` and ``step``, the side of a node, are in the space's units. ``layout`` sums the space up."""

    cells: Any
    metre: float
    step: float
    nodes: int
    layout: int


def metre_in(space: Any) -> float:
    """On a grid, a cell is a metre."""
    return float(space.cell_size)


def ground_of(space: Any) -> Ground:
    entries = entry_masks(space.walkable, space.sides, space.ways).ravel()
    cells = Cells(space.opaque.copy(), space.walkable.flatten(), entries, space.offset)
    layout = zlib.crc32(entries, zlib.crc32(cells.opaque))
    return Ground(cells, metre_in(space), space.cell_size, len(entries), layout)


@inline
def node_at(ground: Ground, spot: int) -> int:
    return wide((spot >> 16) * ground.cells.opaque.shape[1] + (spot & 0xFFFF))  # type: ignore[no-any-return]


@inline
def spot_at(ground: Ground, node: int) -> int:
    row, column = divmod(node, ground.cells.opaque.shape[1])
    return row << 16 | column  # type: ignore[no-any-return]


@inline
def centre(ground: Ground, spot: int) -> tuple[float, float, float]:
    x, y = centre_of(spot, ground.step, ground.cells.offset)
    return x, y, 0.0


@inline
def patch_of(ground: Ground, node: int) -> tuple[int, int]:
    """Which square metre of the plan a node is in, and how far it is from the middle of that."""
    return node, 0


@inline
def neighbour(ground: Ground, node: int, way: int) -> int:
    """The node that one step in one of the eight ways leads to, or -1."""
    cells = ground.cells
    near = node + STEP_Y[way] * cells.opaque.shape[1] + STEP_X[way]
    return near if cells.entries[unsigned(node)] >> way & 1 and cells.floor[unsigned(near)] else -1


@kernel
def floor_near(ground: Ground, x: float, y: float, z: float, reach: float, rise: float) -> int:
    """The nearest spot to stand, within ``reach`` sideways and ``rise`` up or down, or -1."""
    cells, size = ground.cells, ground.step
    height, width = cells.opaque.shape
    across, down, span = x / size + cells.offset, y / size + cells.offset, reach / size
    best, least = -1, math.inf
    for row in range(max(math.floor(down - span), 0), min(math.floor(down + span) + 1, height)):
        for column in range(max(math.floor(across - span), 0), min(math.floor(across + span) + 1, width)):
            away = (column + 0.5 - across) ** 2 + (row + 0.5 - down) ** 2
            if cells.floor[row * width + column] and away < least:
                best, least = row << 16 | column, away
    return best


@inline
def in_line(ground: Ground, eye: Any, eye_height: float, point: Any) -> bool:
    """Whether sight's line is clear from someone at one point to the floor at another."""
    one, other = wide(eye.spot), wide(point.spot)
    return blocker(ground.cells.opaque, one & 0xFFFF, one >> 16, other & 0xFFFF, other >> 16)[0] < 0


@inline
def rise_to(ground: Ground, eye: Any, eye_height: float, point: Any) -> float:
    """The difference in height that sight counts in its range and cone."""
    return 0.0


@kernel
def wall_ahead(ground: Ground, x: float, y: float, z: float, dx: float, dy: float, limit: float) -> float:
    """How far it is from a point on the floor to a wall, along a level unit vector; infinite past limit."""
    opaque, size = ground.cells.opaque, ground.step
    across, down = x / size + ground.cells.offset, y / size + ground.cells.offset
    column, row = math.floor(across), math.floor(down)
    while True:
        to_side = (column + (dx > 0) - across) / dx if dx else math.inf
        to_end = (row + (dy > 0) - down) / dy if dy else math.inf
        here, distance = opaque[row, column], min(to_side, to_end) * size
        if to_side <= to_end:
            column, side = column + (1 if dx > 0 else -1), EAST if dx > 0 else WEST
        else:
            row, side = row + (1 if dy > 0 else -1), SOUTH if dy > 0 else NORTH
        if distance > limit or not (0 <= column < opaque.shape[1] and 0 <= row < opaque.shape[0]):
            return math.inf
        if here & side or opaque[row, column] & SOLID:
            return distance


@inline
def swing_doors(ground: Ground, spots: Array, shut: bool) -> None:
    for spot in spots:
        opaque, row, column = ground.cells.opaque, spot >> 16, spot & 0xFFFF
        opaque[row, column] = opaque[row, column] & ~SOLID | shut


@kernel
def flood(ground: Ground, frontier: Frontier, limit: float) -> int:
    """Settle the nearest node that is left within ``limit`` of walking, and return it, or -1."""
    if not frontier.sizes[QUEUED]:
        return -1
    node = settle(frontier)
    so_far = frontier.cost[node]
    for way in range(8):
        near, cost = neighbour(ground, node, way), so_far + ground.step * (DIAGONAL if way & 1 else 1.0)
        if near >= 0 and cost < frontier.cost[unsigned(near)] and cost <= limit:
            offer(frontier, near, node, cost, cost)
    return node
