"""Routes and flow fields on a grid: which search answers, and what it hands back."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.compile import Array
from witting.core.spelling import suggesting
from witting.space import astar, jumps
from witting.space.cells import DIAGONAL, centres
from witting.space.features import Position
from witting.space.frontier import Frontier
from witting.space.routes import NO_ROUTE, NOTHING, Batch, Route, Router

if TYPE_CHECKING:
    from witting.space.grid import Grid

#: On a map of at most this many cells, making points takes longer than a search, so all are made once.
_MOST_LISTED = 1 << 14


class GridRouter(Router):
    """Routes over one layout of floor, thin walls and cost. Each table is made when first needed."""

    def __init__(
        self, walkable: Array, sides: Array | None, cost: Array | None, ways: int, cell_size: float
    ) -> None:
        super().__init__(walkable.size)
        self._walkable, self._cost, self._ways, self._cell_size = walkable, cost, ways, cell_size
        self._width: int = walkable.shape[1]
        self._sides = sides
        self._leaps = cost is None and sides is None and ways == 8
        self._expand = _expander(self._width, len(walkable), cell_size)
        #: The table of jumps of this layout, or of one that it was edited from.
        self._table: jumps.Table | None = None

    def edited(self, walkable: Array, cost: Array | None) -> "GridRouter":
        """The router for other floor or costs, which shares this one's scratch and builds on its table."""
        if walkable is self._walkable and cost is self._cost:
            return self
        router = GridRouter(walkable, self._sides, cost, self._ways, self._cell_size)
        router._idle, router._table = self._idle, self._table
        return router

    def prepare(self, empty: Batch) -> None:
        super().prepare(empty)
        if self._leaps:  # An edit will need the code that mends a table.
            cell = np.ones((1, 1), bool)
            jumps.jump_table(cell, jumps.jump_table(cell, None))

    def route(self, start: int, goal: int, avoid: Array) -> Route | None:
        """The cheapest route between two spots, if both are floor and there is one."""
        work, route = self._borrow(), None
        if self._leaps and avoid is NOTHING:
            count, length = jumps.route(self._jumps, self._regions, start, goal, work.reals, work.ints)
            if count != NO_ROUTE:
                length *= self._cell_size
                route = Route(work.cells[:count].copy(), length, length, self._expand)
        elif self._joined(start, goal) and astar.search(self._terrain, start, goal, avoid, work.frontier):
            cost = work.frontier.cost.item(self._cell(start)) * self._cell_size
            route = self._traced(work.frontier.parent, start, cost, work.cells)
        self._idle.append(work)
        return route

    def follow(self, ahead: Array, start: int, cost: float) -> Route:
        """The route from a spot that a flow field reaches."""
        work = self._borrow()
        route = self._traced(ahead, start, cost, work.cells)
        self._idle.append(work)
        return route

    def _traced(self, ahead: Array, start: int, cost: float, cells: Array) -> Route:
        count, length = astar.follow(ahead, self._width, start, cells)
        length *= self._cell_size
        return Route(cells[:count].copy(), length, length if self._cost is None else cost, self._expand)

    def _cell(self, spot: int) -> int:
        return (spot >> 16) * self._width + (spot & 0xFFFF)

    def _joined(self, start: int, goal: int) -> bool:
        return bool(0 != self._regions[self._cell(start)] == self._regions[self._cell(goal)])

    def _sort_out(self, batch: Batch) -> tuple[int, int]:
        return astar.sort_out(self._terrain.entries, self._regions, batch)

    def _search_all(self, batch: Batch, free: int, hindered: int, frontier: Frontier) -> None:
        if free and self._leaps:
            jumps.leap_all(self._jumps, self._regions, batch, frontier)
        if hindered or not self._leaps:
            astar.search_all(self._terrain, batch, frontier)

    def _sweep(self, goal: int, frontier: Frontier) -> None:
        astar.search(self._terrain, -1, goal, NOTHING, frontier)

    def _follow(self, ahead: Array, rows: Array, batch: Batch) -> None:
        astar.follow_all(ahead, self._width, rows, batch)

    @cached_property
    def _terrain(self) -> astar.Terrain:
        entries = astar.entry_masks(self._walkable, self._sides, self._ways)
        cost = np.empty(0) if self._cost is None else self._cost.flatten()
        least = 1.0 if self._cost is None else self._cost.min(where=self._walkable, initial=self._cost.max())
        return astar.Terrain(entries, cost, float(least), DIAGONAL if self._ways == 8 else 2.0)

    @cached_property
    def _regions(self) -> Array:
        regions, stack = np.zeros(self._nodes, np.int32), np.empty(self._nodes, np.int32)
        astar.label_regions(
            self._walkable.ravel(), self._terrain.entries.ravel(), self._width, regions, stack
        )
        return regions

    @cached_property
    def _jumps(self) -> Array:
        table = self._table = jumps.jump_table(self._walkable, self._table)
        return table.jumps


@suggesting
class GridFlow:
    """The way to one goal from every cell.

    ``distance[y, x]`` is the cost of the route from a cell, and infinite where there is none.
    """

    def __init__(self, grid: "Grid", router: GridRouter, goal: int) -> None:
        self._grid, self._router = grid, router
        cost, self._ahead = router.sweep(goal)
        self.goal = grid.centre(goal)
        self.distance = np.where(grid.walkable, cost.reshape(grid.walkable.shape) * grid.cell_size, math.inf)
        self.distance.flags.writeable = False

    def next(self, positions: Any) -> Any:
        """The centre of the next cell from a position, or an array of them from many.

        At the goal, and where there is no route, it is the centre of the same cell.
        """
        grid = self._grid
        spots, one = grid.locate_any(positions, "the start")
        cells = (spots >> 16) * grid.width + (spots & 0xFFFF)
        rows, columns = np.divmod(np.where(self._ahead[cells] < 0, cells, self._ahead[cells]), grid.width)
        onward = (np.stack([columns, rows], axis=1) + (0.5 - grid.offset)) * grid.cell_size
        return tuple(onward[0].tolist()) if one else onward

    def route(self, start: Any) -> Route | None:
        """The route from a position to the goal, if there is one."""
        spot = self._grid.locate(start, "the start")[0]
        cost = self.distance.item(spot >> 16, spot & 0xFFFF)
        return self._router.follow(self._ahead, spot, cost) if cost < math.inf else None


def _centres(width: int, cell_size: float, cells: Array) -> list[Position]:
    return centres(np.array(np.divmod(cells, width)[::-1]), cell_size)


def _listed(every: Array, cells: Array) -> list[Position]:
    points: list[Position] = every[cells].tolist()
    return points


@lru_cache(8)
def _expander(width: int, height: int, cell_size: float) -> Callable[[Array], list[Position]]:
    """A function from cells, numbered by rows, to their centres."""
    expand = partial(_centres, width, cell_size)
    if width * height > _MOST_LISTED:
        return expand
    return partial(_listed, np.fromiter(expand(np.arange(width * height)), object))
