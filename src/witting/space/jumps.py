"""Jump point search with a table of jumps, for eight ways over uniform floor.

Of equally short routes it follows only the one that goes diagonally first. That route turns only beside
the corner of a wall, so the search leaps over all the cells between.
"""

import numpy as np

from witting.core.compile import Array, inline, kernel, trailing_zeros, unsigned
from witting.space.astar import EAGER, estimate, trace
from witting.space.cells import DIAGONAL, STEP_X, STEP_Y
from witting.space.frontier import QUEUED, Frontier, inline_frontier_in, offer, restart, settle, wide
from witting.space.routes import FREE, NO_ROUTE, Batch

#: The way of a step, at ``3 * (dy + 1) + dx + 1``.
_WAY_OF = np.array([5, 6, 7, 4, 0, 0, 3, 2, 1])


def jump_table(walkable: Array) -> Array:
    """``[y, x, way]``: the steps to the next cell at which a route may turn, or minus the steps to a wall."""
    floor, jumps = np.pad(walkable, 1), np.zeros((*walkable.shape, 8), np.int16)
    # A diagonal jump ends where a straight one can begin.
    for way in (0, 2, 4, 6, 1, 3, 5, 7):
        _fill_jumps(floor, way, jumps)
    return jumps


@kernel
def _fill_jumps(floor: Array, way: int, jumps: Array) -> None:
    height, width, _ = jumps.shape
    dx, dy = STEP_X[way], STEP_Y[way]
    for row in range(height):
        y = height - 1 - row if dy > 0 else row
        for column in range(width):
            x = width - 1 - column if dx > 0 else column
            here_x, here_y = x + 1, y + 1
            next_x, next_y = here_x + dx, here_y + dy
            if not (floor[here_y, here_x] and floor[next_y, next_x]):
                continue
            if way & 1:
                if not (floor[here_y, next_x] and floor[next_y, here_x]):
                    continue
                turns = jumps[y + dy, x + dx, way - 1] > 0 or jumps[y + dy, x + dx, (way + 1) & 7] > 0
            else:
                turns = floor[next_y + dx, next_x + dy] > floor[here_y + dx, here_x + dy]
                turns |= floor[next_y - dx, next_x - dy] > floor[here_y - dx, here_x - dy]
            further = jumps[y + dy, x + dx, way]
            jumps[y, x, way] = 1 if turns else further + 1 if further > 0 else further - 1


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
    return wide(ways)


@inline
def _leap(
    jumps: Array, regions: Array, start: int, goal: int, frontier: Frontier, out: Array
) -> tuple[int, float]:
    """Write the turning points between two spots. Return their number, or -1, and length."""
    width, end_x, end_y = jumps.shape[1], start & 0xFFFF, start >> 16
    first, last = (goal >> 16) * width + (goal & 0xFFFF), end_y * width + end_x
    if regions[first] != regions[last] or not regions[first]:
        return NO_ROUTE, 0.0
    restart(frontier)
    offer(frontier, first, first, 0.0, 0.0)
    while frontier.sizes[QUEUED] > 0:
        cell = settle(frontier)
        if cell == last:
            return trace(frontier.parent, width, start, out)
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
    return NO_ROUTE, 0.0


@kernel
def route(
    jumps: Array, regions: Array, start: int, goal: int, reals: Array, ints: Array
) -> tuple[int, float]:
    """Leave one route's turning points in the frontier's queue. Return their number, or -1, and length."""
    frontier = inline_frontier_in(reals, ints)
    return _leap(jumps, regions, start, goal, frontier, frontier.queue)


@kernel
def leap_all(jumps: Array, regions: Array, batch: Batch, frontier: Frontier) -> None:
    """Plan for every walker that is marked free."""
    for row in range(len(batch.starts)):
        if batch.counts[row] == FREE:
            start, goal = wide(batch.starts[row]), wide(batch.goals[row])
            batch.counts[row] = _leap(jumps, regions, start, goal, frontier, batch.out[row])[0]
