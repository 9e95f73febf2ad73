"""Jump point search with a table of jumps, for eight ways over uniform floor.

Of equally short routes it follows only the one that goes diagonally first. That route turns only beside
the corner of a wall, so the search leaps over all the cells between.
"""

from typing import NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, steady, trailing_zeros, unsigned, wide
from witting.space.astar import EAGER, estimate, follow, trace
from witting.space.cells import DIAGONAL, STEP_X, STEP_Y
from witting.space.frontier import QUEUED, Frontier, inline_frontier_in, offer, restart, settle
from witting.space.routes import FREE, NO_ROUTE, Batch

#: The way of a step, at ``3 * (dy + 1) + dx + 1``.
_WAY_OF = np.array([5, 6, 7, 4, 0, 0, 3, 2, 1])
#: A diagonal jump ends where a straight one can begin, so the straight ways are filled first.
_WAYS = (0, 2, 4, 6, 1, 3, 5, 7)


class Table(NamedTuple):
    """``jumps[y, x, way]``: the steps to the next cell where a route may turn, or minus those to a wall."""

    walkable: Array
    jumps: Array


def jump_table(walkable: Array, earlier: Table | None) -> Table:
    """The table for a layout. From that of an ``earlier`` one, only what the changes reach is worked out."""
    floor, rows, columns = np.pad(walkable, 1), *map(np.arange, walkable.shape)
    if earlier is not None:
        changed = earlier.walkable != walkable
        near_rows, near_columns = _near(changed.any(axis=1)), _near(changed.any(axis=0))
        if len(near_rows) / len(rows) + len(near_columns) / len(columns) < 0.5:
            jumps = earlier.jumps.copy()
            for way in _WAYS:
                _mend_jumps(floor, way, near_rows, columns, jumps)
                _mend_jumps(floor, way, rows, near_columns, jumps)
            return Table(walkable, jumps)
    jumps = np.zeros((*walkable.shape, 8), np.int16)
    for way in _WAYS:
        _fill_jumps(floor, way, jumps)
    return Table(walkable, jumps)


def _near(changed: Array) -> Array:
    """A change bears on straight jumps in the lines beside its own, and they on diagonal ones a step back."""
    return np.flatnonzero(np.convolve(changed, np.ones(5))[2:-2])


@inline
def _is_floor(floor: Array, x: int, y: int) -> bool:
    """``floor`` has a border."""
    return bool(floor[unsigned(y + 1), unsigned(x + 1)])


@inline
def _jump(floor: Array, jumps: Array, x: int, y: int, way: int) -> int:
    """One entry of the table, from those of the next cell."""
    dx, dy = STEP_X[unsigned(way)], STEP_Y[unsigned(way)]
    if not (_is_floor(floor, x, y) and _is_floor(floor, x + dx, y + dy)):
        return 0
    onward = jumps[unsigned(y + dy), unsigned(x + dx)]
    if way & 1:
        if not (_is_floor(floor, x + dx, y) and _is_floor(floor, x, y + dy)):
            return 0
        turns = onward[unsigned(way - 1)] > 0 or onward[unsigned((way + 1) & 7)] > 0
    else:
        turns = _is_floor(floor, x + dx + dy, y + dy + dx) > _is_floor(floor, x + dy, y + dx)
        turns |= _is_floor(floor, x + dx - dy, y + dy - dx) > _is_floor(floor, x - dy, y - dx)
    further: int = onward[unsigned(way)]
    return 1 if turns else further + 1 if further > 0 else further - 1


@kernel
def _fill_jumps(floor: Array, way: int, jumps: Array) -> None:
    """Work out one way for every cell, beginning at the far end."""
    height, width, _ = jumps.shape
    for row in range(height):
        y = height - 1 - row if STEP_Y[way] > 0 else row
        for column in range(width):
            x = width - 1 - column if STEP_X[way] > 0 else column
            jumps[unsigned(y), unsigned(x), unsigned(way)] = _jump(floor, jumps, x, y, way)


@kernel
def _mend_jumps(floor: Array, way: int, rows: Array, columns: Array, jumps: Array) -> None:
    """Work out one way again where some rows and columns cross, and follow each change backwards."""
    height, width, _ = jumps.shape
    for row in rows:
        for column in columns:
            x, y = column, row
            while 0 <= x < width and 0 <= y < height:
                jump = _jump(floor, jumps, x, y, way)
                if jump == jumps[y, x, way]:
                    break
                jumps[y, x, way], x, y = jump, x - STEP_X[way], y - STEP_Y[way]


@inline
def _onward(jumps: Array, x: int, y: int, dx: int, dy: int) -> int:
    """A bit for each way worth trying from a cell that was reached heading ``(dx, dy)``."""
    way = _WAY_OF[unsigned(3 * dy + dx + 4)]
    ways = 1 << way
    for turn in (1, 7):
        slant, side = (way + turn) & 7, (way + 2 * turn) & 7
        if way & 1:
            ways |= 1 << slant
        elif jumps[y, x, side] != 0 and jumps[y - dy, x - dx, side] == 0:
            ways |= 1 << slant | 1 << side
    return wide(ways)  # type: ignore[no-any-return]


@inline
def _leap(jumps: Array, regions: Array, start: int, goal: int, frontier: Frontier) -> bool:
    """Search from the spot ``goal`` until the spot ``start`` is found."""
    width, end_x, end_y = jumps.shape[1], start & 0xFFFF, start >> 16
    first, last = (goal >> 16) * width + (goal & 0xFFFF), end_y * width + end_x
    if regions[first] != regions[last] or not regions[first]:
        return False
    restart(frontier)
    offer(frontier, first, first, 0.0, 0.0)
    while frontier.sizes[QUEUED] > 0:
        cell = settle(frontier)
        if cell == last:
            return True
        y, behind, so_far = cell // width, frontier.parent[unsigned(cell)], frontier.cost[unsigned(cell)]
        x, ways = cell - y * width, 0xFF
        if cell != first:
            dx, dy = x - behind % width, y - behind // width
            ways = _onward(jumps, x, y, (dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
        while ways:
            way = trailing_zeros(ways)
            ways &= ways - 1
            dx, dy = STEP_X[unsigned(way)], STEP_Y[unsigned(way)]
            steps = jumps[unsigned(y), unsigned(x), unsigned(way)]
            # Stop short where the run meets the end, or a diagonal run comes in line with it.
            across, down = (end_x - x) * dx, (end_y - y) * dy
            in_line = end_y == y if dx else end_x == x
            early = min(across, down) if way & 1 else (across + down) * in_line
            if 0 < early <= abs(steps):
                steps = early
            if steps > 0:
                near, total = (
                    cell + steps * (dy * width + dx),
                    so_far + steps * (DIAGONAL if way & 1 else 1.0),
                )
                if total < frontier.cost[unsigned(near)]:
                    rest = estimate(x + steps * dx - end_x, y + steps * dy - end_y, DIAGONAL)
                    offer(frontier, near, cell, total, total + EAGER * rest)
    return False


@steady
@kernel
def route(
    jumps: Array, regions: Array, start: int, goal: int, reals: Array, ints: Array
) -> tuple[int, float]:
    """Leave one route's cells in a ``Workspace``. Return their number, or -1, and its length."""
    frontier = inline_frontier_in(reals, ints)
    if not _leap(jumps, regions, start, goal, frontier):
        return NO_ROUTE, 0.0
    return follow(frontier.parent, jumps.shape[1], start, frontier.keys.view(np.int64))


@kernel
def leap_all(jumps: Array, regions: Array, batch: Batch, frontier: Frontier) -> None:
    """Plan for every walker that is marked free."""
    for row in range(len(batch.starts)):
        if batch.counts[row] == FREE:
            start, goal = wide(batch.starts[row]), wide(batch.goals[row])
            batch.counts[row] = NO_ROUTE
            if _leap(jumps, regions, start, goal, frontier):
                batch.counts[row] = trace(frontier.parent, jumps.shape[1], start, batch.out[row])
