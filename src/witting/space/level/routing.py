"""Routes and flow fields in a level: which search answers, and what it hands back."""

import math
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.compile import Array, inline, kernel, wide
from witting.core.spelling import suggesting
from witting.space.frontier import Frontier
from witting.space.level import paths
from witting.space.level.geometry import Geometry
from witting.space.level.positions import SWAP, Point
from witting.space.level.surface import (
    NOTHING_BARRED,
    centre_of,
    floor_height,
    next_stop,
    stride,
    within_cell,
)
from witting.space.points import is_one
from witting.space.routes import NO_ROUTE, NOTHING, Batch, Route, Router, sort_out
from witting.space.spread import field

if TYPE_CHECKING:
    from witting.space.level.level import Level

#: A cell, and a point in it or near it, seen from above.
End = tuple[int, float, float]
#: A route gets another point where the floor strays this many metres from the line between two.
_STRAY = 0.25


class LevelRouter(Router):
    """Routes over one surface."""

    def __init__(self, geo: Geometry) -> None:
        super().__init__(len(geo.cells))
        self._geo = geo

    def route(self, start: End, goal: End, avoid: Array) -> Route | None:
        """A short route between two ends, if there is one."""
        regions = self._geo.cells["region"]
        if regions[start[0]] != regions[goal[0]]:
            return None
        work = self._borrow()
        # Once a search is over, its queue is free to hold the turning points.
        turns = work.frontier.queue
        count = paths.find(self._geo, start[0], goal[0], avoid, work.frontier, turns)
        route = None if count == NO_ROUTE else self._laid(start, turns[:count], goal)
        self._idle.append(work)
        return route

    def follow(self, ahead: Array, start: End, goal: End) -> Route:
        """The route from a cell that a flow field reaches."""
        work = self._borrow()
        turns = work.frontier.queue
        count = paths.taut(self._geo, ahead, NOTHING_BARRED, start[0], turns)
        route = self._laid(start, turns[:count], goal)
        self._idle.append(work)
        return route

    def field(self, spots: Array, strength: Any, decay: Any, min_signal: Any) -> Array:
        """The sum of some sources, each fading by ``decay`` with every metre walked."""
        work = self._borrow()

        def flood(spot: int, limit: float) -> None:
            paths.flood(self._geo, spot, limit, NOTHING, work.frontier)

        total = field(flood, work.frontier, spots, strength, decay, min_signal, self._geo.cell_size)
        self._idle.append(work)
        return total

    def _laid(self, start: End, turns: Array, goal: End) -> Route:
        """Lay a route on the floor."""
        spots, samples = np.array([start[0], *turns[:-1], goal[0]], np.int32), np.zeros((0, 4))
        while (count := _sample(self._geo, spots, start[1:] + goal[1:], NOTHING_BARRED, samples)) > len(
            samples
        ):
            samples = np.zeros((count, 4))
        points, kept = samples[:, :3], samples[:, 3] > 0
        corners = np.flatnonzero(kept).tolist()
        legs = list(pairwise(corners))
        while legs:
            first, last = legs.pop()
            heights = points[first : last + 1, 2]
            strays = np.abs(heights - np.linspace(heights[0], heights[-1], len(heights)))
            if strays.max() > _STRAY:
                kept[worst := first + int(strays.argmax())] = True
                legs += [(first, worst), (worst, last)]
        outline: list[Point] = list(map(tuple, points[kept][:, SWAP].tolist()))
        length = math.fsum(map(math.dist, outline, outline[1:]))
        return Route(outline, length, length, list)

    def _sort_out(self, batch: Batch) -> tuple[int, int]:
        return sort_out(self._geo.cells["region"], batch)

    def _search_all(self, batch: Batch, free: int, hindered: int, frontier: Frontier) -> None:
        paths.search_all(self._geo, batch, frontier)

    def _sweep(self, goal: int, frontier: Frontier) -> None:
        paths.flood(self._geo, goal, math.inf, NOTHING, frontier)

    def _follow(self, ahead: Array, rows: Array, batch: Batch) -> None:
        paths.follow_all(self._geo, ahead, NOTHING_BARRED, rows, batch)


@suggesting
class LevelFlow:
    """The way to one goal from every cell.

    ``distance[i]`` is the walk from ``level.floor[i]``, in eight ways, and infinite where there is none.
    """

    def __init__(self, level: "Level", router: LevelRouter, goal: End) -> None:
        self._level, self._router, self._goal = level, router, goal
        cost, self._ahead = router.sweep(goal[0])
        self.goal = level.centre(goal[0])
        self.distance = cost * level.cell_size
        self.distance.flags.writeable = False

    def next(self, positions: Any) -> Any:
        """The centre of the next cell from a position, or an array of them from many.

        At the goal, and where there is no route, it is the centre of the same cell.
        """
        one = is_one(positions)
        spots = self._level.locate_many([positions] if one else positions, "the start")[0]
        onward = self._level.floor[np.where(self._ahead[spots] < 0, spots, self._ahead[spots])]
        return tuple(onward[0].tolist()) if one else onward

    def route(self, start: Any) -> Route | None:
        """The route from a position to the goal, if there is one."""
        end = self._level.stand(start, "the start")
        if end is None or self.distance[end[0]] == math.inf:
            return None
        return self._router.follow(self._ahead, end, self._goal)


@inline
def _write(geo: Geometry, spot: int, x: float, y: float, turn: bool, samples: Array, count: int) -> int:
    if count < len(samples):
        row = samples[count]
        row[0], row[1], row[2], row[3] = x, y, floor_height(geo, spot, x, y), turn
    return count + 1


@kernel
def _sample(geo: Geometry, spots: Array, ends: tuple[float, ...], nothing: Array, samples: Array) -> int:
    """Write a point for each cell's length of a route, and whether it turns there. All of them count."""
    spot, leg = wide(spots[0]), 1
    (x, y), goal = (
        within_cell(geo, spot, ends[0], ends[1]),
        within_cell(geo, wide(spots[-1]), ends[2], ends[3]),
    )
    count = _write(geo, spot, x, y, True, samples, 0)
    while leg < len(spots):
        waypoint = wide(spots[leg])
        wanted = goal if leg == len(spots) - 1 else centre_of(geo, waypoint)[:2]
        end, to_x, to_y = next_stop(geo, spot, x, y, waypoint, wanted[0], wanted[1], nothing)
        leg += end < 0 or (to_x, to_y) == wanted
        steps = math.ceil(math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2) / geo.cell_size)
        for left in range(steps, 0, -1):
            ax, ay = x, y
            x, y = (x + (to_x - x) / left, y + (to_y - y) / left) if left > 1 else (to_x, to_y)
            spot = stride(geo, spot, ax, ay, x, y, nothing) if left > 1 else end
            spot = end if spot < 0 else spot
            count = _write(geo, spot, x, y, left == 1, samples, count)
    return count
