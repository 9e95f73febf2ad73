"""Searching a level's surface cell by cell, and pulling what is found taut."""

import math

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.space.astar import EAGER, estimate
from witting.space.cells import DIAGONAL
from witting.space.frontier import QUEUED, Frontier, bar, offer, restart, settle
from witting.space.level.geometry import Geometry
from witting.space.level.surface import centre_of, stride
from witting.space.routes import NO_ROUTE, Batch

#: A taut line is sought this many cells beyond the last that could be walked to straight.
_PATIENCE = 12


@inline
def _begin(frontier: Frontier, source: int, spared: int, avoid: Array) -> None:
    restart(frontier)
    for spot in avoid:
        if 0 <= spot < len(frontier.cost) and spot != spared:
            bar(frontier, wide(spot))
    offer(frontier, source, source, 0.0, 0.0)


@kernel
def _advance(geo: Geometry, sought: int, pull: float, limit: float, frontier: Frontier) -> bool:
    """Go on with a search until a cell is settled, or none is left within ``limit``. Costs are in cells."""
    cost, cells, end = frontier.cost, geo.cells, geo.cells[max(sought, 0)]
    while frontier.sizes[QUEUED] > 0:
        spot = settle(frontier)
        links, so_far = geo.links[unsigned(spot)], cost[unsigned(spot)]
        for way in range(8):
            near, total = wide(links[way]), so_far + (DIAGONAL if way & 1 else 1.0)
            if near < 0 or total >= cost[unsigned(near)] or total > limit:
                continue
            if way & 1 and min(cost[unsigned(links[way - 1])], cost[unsigned(links[(way + 1) & 7])]) < 0:
                continue
            cell = cells[unsigned(near)]
            rest = estimate(wide(cell.column) - wide(end.column), wide(cell.row) - wide(end.row), DIAGONAL)
            offer(frontier, near, spot, total, total + pull * rest)
        if spot == sought:
            return True
    return False


@kernel
def flood(geo: Geometry, source: int, limit: float, avoid: Array, frontier: Frontier) -> None:
    """Search from a cell to all within ``limit`` cells of walking."""
    _begin(frontier, source, source, avoid)
    _advance(geo, wide(-1), 0.0, limit, frontier)


@kernel
def distances(
    geo: Geometry,
    start: int,
    goals: Array,
    count: int,
    limit: float,
    avoid: Array,
    frontier: Frontier,
    out: Array,
) -> None:
    """The metres from a cell to each of ``goals[:count]``, in eight ways; infinite beyond ``limit``."""
    _begin(frontier, start, start, avoid)
    for i in range(count):
        goal, out[i] = wide(goals[i]), math.inf
        if goal < 0 or geo.cells[goal].region != geo.cells[start].region or frontier.cost[goal] < 0:
            continue
        settled = frontier.cost[goal] < math.inf and frontier.slot[goal] < 0
        if settled or _advance(geo, goal, 0.0, limit / geo.cell_size, frontier):
            out[i] = frontier.cost[goal] * geo.cell_size


@inline
def _straight(geo: Geometry, start: int, end: int, cost: Array) -> bool:
    (ax, ay, _), (bx, by, _) = centre_of(geo, start), centre_of(geo, end)
    return stride(geo, start, ax, ay, bx, by, cost) == end


@kernel
def taut(geo: Geometry, ahead: Array, cost: Array, start: int, out: Array) -> int:
    """Write the cells at which a route turns, and its goal, while they fit. Returns their number."""
    count = 0
    while ahead[start] != start and count < len(out):
        turn = spot = wide(ahead[start])
        misses = 0
        while ahead[spot] != spot and misses < _PATIENCE:
            spot, misses = wide(ahead[spot]), misses + 1
            if _straight(geo, start, spot, cost):
                turn, misses = spot, 0
        start = out[count] = turn
        count += 1
    return count


@kernel
def find(geo: Geometry, start: int, goal: int, avoid: Array, frontier: Frontier, out: Array) -> int:
    """The waypoints from one cell to another in its region, as ``taut`` gives them, or ``NO_ROUTE``."""
    _begin(frontier, goal, start, avoid)
    if frontier.cost[goal] < 0:
        return NO_ROUTE
    if _straight(geo, start, goal, frontier.cost):
        out[0] = goal
        return 1
    if not _advance(geo, start, EAGER, math.inf, frontier):
        return NO_ROUTE
    return taut(geo, frontier.parent, frontier.cost, start, out)


@kernel
def search_all(geo: Geometry, batch: Batch, frontier: Frontier) -> None:
    """Plan for every walker that is still marked."""
    for row in range(len(batch.starts)):
        if batch.counts[row] < NO_ROUTE:
            start, goal = wide(batch.starts[row]), wide(batch.goals[row])
            avoid = batch.avoid[batch.avoid_first[row] : batch.avoid_first[row + 1]]
            batch.counts[row] = find(geo, start, goal, avoid, frontier, batch.out[row])


@kernel
def follow_all(geo: Geometry, ahead: Array, nothing: Array, rows: Array, batch: Batch) -> None:
    """Plan for some walkers from their goal's flow field. ``nothing`` is ``NOTHING_BARRED``."""
    for row in rows:
        batch.counts[row] = taut(geo, ahead, nothing, wide(batch.starts[row]), batch.out[row])
