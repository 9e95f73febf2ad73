"""Searching a grid cell by cell: for terrain cost, four ways, cells to avoid, and flow fields."""

from typing import NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, trailing_zeros, unsigned, wide
from witting.space.cells import DIAGONAL, STEP_X, STEP_Y, cell_of
from witting.space.frontier import QUEUED, Frontier, bar, offer, restart, settle
from witting.space.routes import FREE, HINDERED, NO_ROUTE, Batch
from witting.space.thin import barred_ways

#: Scales an estimate just enough that, of equally good cells, the one nearest the end is tried first.
EAGER = 1.0 + 1e-10


class Terrain(NamedTuple):
    """A grid as searches read it.

    Bit ``way`` of ``entries[y, x]`` is set if the cell can be entered from its neighbour in that way, even
    a wall. ``cost`` is by rows, and empty where all are 1. ``diagonal`` is the length of the shortest way
    to a diagonal neighbour.
    """

    entries: Array
    cost: Array
    least_cost: float
    diagonal: float


def entry_masks(walkable: Array, sides: Array | None, ways: int) -> Array:
    """``Terrain.entries`` for a layout. No diagonal step cuts a corner."""
    height, width = walkable.shape
    floor, inside = np.pad(walkable, 1), np.pad(np.ones_like(walkable), 1)
    near = [
        np.s_[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
        for dx, dy in zip(STEP_X, STEP_Y, strict=True)
    ]
    entries = np.zeros(walkable.shape, np.uint8)
    for way in range(0, 8, 8 // ways):
        allowed = floor[near[way - 1]] & floor[near[(way + 1) % 8]] if way % 2 else inside[near[way]]
        entries |= (allowed & walkable) * np.uint8(1 << way)
    return entries if sides is None else entries & ~barred_ways(sides)


@kernel
def label_regions(floor: Array, entries: Array, width: int, regions: Array, stack: Array) -> None:
    """Number the sets of cells that can be walked between, from 1. Arrays are by rows; walls keep 0."""
    label = 0
    for seed in range(len(entries)):
        if regions[seed] or not floor[seed]:
            continue
        label += 1
        regions[seed], stack[0], size = label, seed, 1
        while size:
            size -= 1
            cell = stack[size]
            for way in range(0, 8, 2):
                near = cell + STEP_Y[way] * width + STEP_X[way]
                if entries[cell] >> way & 1 and floor[near] and not regions[near]:
                    regions[near], stack[size] = label, near
                    size += 1


@kernel
def sort_out(entries: Array, regions: Array, batch: Batch) -> tuple[int, int]:
    """Answer the walkers that have arrived or are cut off; mark and count the free and the hindered."""
    height, width = entries.shape
    free = hindered = 0
    for row in range(len(batch.starts)):
        start, goal = cell_of(batch.starts[row], width, height), cell_of(batch.goals[row], width, height)
        mark = NO_ROUTE
        if start >= 0 and start == goal:
            mark = 0
        elif start >= 0 and goal >= 0 and regions[goal]:
            if regions[start] == regions[goal]:
                mark = FREE if batch.avoid_first[row] >= batch.avoid_first[row + 1] else HINDERED
            elif not regions[start]:
                for way in range(0, 8, 2):
                    x, y = start % width + STEP_X[way], start // width + STEP_Y[way]
                    inside = 0 <= x < width and 0 <= y < height
                    if inside and regions[y * width + x] == regions[goal] and entries[y, x] >> (way ^ 4) & 1:
                        mark = HINDERED
        batch.counts[row] = mark
        free += mark == FREE
        hindered += mark == HINDERED
    return free, hindered


@inline
def estimate(dx: int, dy: int, diagonal: float) -> float:
    """The length of the shortest way over open floor."""
    return max(abs(dx), abs(dy)) + (diagonal - 1.0) * min(abs(dx), abs(dy))


@kernel
def search(terrain: Terrain, start: int, goal: int, avoid: Array, frontier: Frontier) -> bool:
    """Search from the spot ``goal`` until the spot ``start`` is found; everywhere if that is -1."""
    height, width = terrain.entries.shape
    first, last, cost = cell_of(goal, width, height), cell_of(start, width, height), frontier.cost
    pull = terrain.least_cost * EAGER if last >= 0 else 0.0
    restart(frontier)
    for i in range(len(avoid)):
        barred = cell_of(avoid[i], width, height)
        if barred >= 0 and barred != last:
            bar(frontier, barred)
    offer(frontier, first, first, 0.0, 0.0)
    while frontier.sizes[QUEUED] > 0:
        cell = settle(frontier)
        if cell == last:
            return True
        y = cell // width
        x, so_far = cell - y * width, cost[unsigned(cell)]
        rate = terrain.cost[unsigned(cell)] if len(terrain.cost) else 1.0
        ways = wide(terrain.entries[unsigned(y), unsigned(x)])
        while ways:
            way = trailing_zeros(ways)
            ways &= ways - 1
            dx, dy = STEP_X[unsigned(way)], STEP_Y[unsigned(way)]
            near, total = cell + dy * width + dx, so_far + (rate * DIAGONAL if way & 1 else rate)
            if total < cost[unsigned(near)] and cost[cell + dx] >= 0.0 and cost[near - dx] >= 0.0:
                rest = estimate(x + dx - (start & 0xFFFF), y + dy - (start >> 16), terrain.diagonal)
                offer(frontier, near, cell, total, total + pull * rest)
    return False


@inline
def trace(ahead: Array, width: int, start: int, out: Array) -> int:
    """Write the turning points after the spot ``start``, while they fit, and count them."""
    x, y = start & 0xFFFF, start >> 16
    cell = y * width + x
    count = heading_x = heading_y = 0
    while ahead[cell] != cell:
        cell = ahead[cell]
        dx, dy = cell % width - x, cell // width - y
        steps = max(abs(dx), abs(dy))
        if dx != heading_x * steps or dy != heading_y * steps:
            if count == len(out):
                break
            count, heading_x, heading_y = count + 1, (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
        x, y = x + dx, y + dy
        out[count - 1] = y << 16 | x
    return count


@kernel
def search_all(terrain: Terrain, batch: Batch, frontier: Frontier) -> None:
    """Plan for every walker that is still marked."""
    for row in range(len(batch.starts)):
        if batch.counts[row] < NO_ROUTE:
            start, goal = wide(batch.starts[row]), wide(batch.goals[row])
            avoid = batch.avoid[batch.avoid_first[row] : batch.avoid_first[row + 1]]
            batch.counts[row] = NO_ROUTE
            if search(terrain, start, goal, avoid, frontier):
                batch.counts[row] = trace(frontier.parent, terrain.entries.shape[1], start, batch.out[row])


@kernel
def follow_all(ahead: Array, width: int, rows: Array, batch: Batch) -> None:
    """Plan for some walkers from their goal's flow field."""
    for row in rows:
        batch.counts[row] = trace(ahead, width, wide(batch.starts[row]), batch.out[row])


@kernel
def follow(ahead: Array, width: int, start: int, cells: Array) -> tuple[int, float]:
    """Write each cell, by rows, of the route from the spot ``start``. Return their count and length."""
    x, y = start & 0xFFFF, start >> 16
    cell = cells[0] = y * width + x
    count, slanted = 1, 0
    while ahead[cell] != cell:
        turn = ahead[cell]
        dx, dy = turn % width - x, turn // width - y
        step = ((dy > 0) - (dy < 0)) * width + (dx > 0) - (dx < 0)
        for _ in range(max(abs(dx), abs(dy))):
            cell = cells[count] = cell + step
            count += 1
        x, y, slanted = x + dx, y + dy, slanted + (abs(dx) if dy else 0)
    return count, count - 1 - slanted + DIAGONAL * slanted
