"""What routing is on any space: routes, flow fields, and planning for many walkers at once.

Every search runs from the goal back to the start, so that a node's parent is the next step from it. A
flow field is the same search, left to run to its end.
"""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, kernel
from witting.core.errors import WittingError
from witting.space.frontier import Frontier, frontier_in, new_blocks

#: What ``counts`` holds for a walker with no route, and for one not yet planned: ``FREE`` if nothing but
#: the layout bears on its route, else ``HINDERED``.
NO_ROUTE, FREE, HINDERED = -1, -2, -3
#: No spots to avoid.
NOTHING = np.empty(0, np.int32)
_MOST_FLOWS = 64
_MOST_FLOW_BYTES = 2**26


class Route:
    """A way from a start to a goal. ``cost`` is ``length`` weighted by the terrain."""

    __slots__ = ("_expand", "_outline", "_points", "cost", "length")

    def __init__(self, outline: Any, length: float, cost: float, expand: Callable[[Any], list[Any]]) -> None:
        self.length = length
        self.cost = cost
        self._outline = outline
        self._expand = expand
        self._points: list[Any] | None = None

    @property
    def points(self) -> list[Any]:
        """Every cell centre, or every place, from the start to the goal."""
        if self._points is None:
            self._points = self._expand(self._outline)
        return self._points

    def __repr__(self) -> str:
        return f"<Route from {self.points[0]!r} to {self.points[-1]!r}, {self.length:g} long>"


class Workspace:
    """One thread's scratch: a frontier, and the blocks that it lives in.

    Once a search is over, its keys are free to hold a list of ``cells``.
    """

    __slots__ = ("cells", "frontier", "ints", "reals")

    def __init__(self, nodes: int) -> None:
        self.reals, self.ints = new_blocks(nodes)
        self.frontier = frontier_in(self.reals, self.ints)
        self.cells = self.frontier.keys.view(np.int64)


class Batch(NamedTuple):
    """The arguments of ``Router.plan``."""

    starts: Array
    goals: Array
    avoid_first: Array
    avoid: Array
    out: Array
    counts: Array


class Router(ABC):
    """The tables and scratch for routes over one layout. Threads may share it."""

    def __init__(self, nodes: int) -> None:
        self._nodes = nodes
        self._idle: list[Workspace] = []
        self._flows: dict[int, Array] = {}
        self._flows_lock = threading.Lock()

    def plan(self, batch: Batch, shared: bool) -> None:
        """Fill ``batch.out`` and ``batch.counts``."""
        _check(batch)
        free, hindered = self._sort_out(batch)
        if shared and free:
            rows = np.flatnonzero(batch.counts == FREE)
            rows = rows[np.argsort(batch.goals[rows], kind="stable")]
            for group in np.split(rows, np.flatnonzero(np.diff(batch.goals[rows])) + 1):
                self._follow(self._shared_flow(int(batch.goals[group[0]])), group, batch)
            free = 0
        if free or hindered:
            work = self._borrow()
            self._search_all(batch, free, hindered, work.frontier)
            self._idle.append(work)

    def prepare(self, empty: Batch) -> None:
        """Run every step of ``plan`` on a batch of no walkers."""
        self._sort_out(empty)
        work = self._borrow()
        self._search_all(empty, 1, 1, work.frontier)
        self._follow(work.frontier.parent, np.empty(0, np.intp), empty)
        if self._nodes:
            self._sweep(0, work.frontier)
        self._idle.append(work)

    def sweep(self, goal: int) -> tuple[Array, Array]:
        """Each node's cost to a goal spot, and the next node on the way, which is -1 where there is none."""
        work = self._borrow()
        self._sweep(goal, work.frontier)
        cost = work.frontier.cost.copy()
        ahead = np.where(cost < math.inf, work.frontier.parent[: len(cost)], -1)
        self._idle.append(work)
        return cost, ahead

    def _borrow(self) -> Workspace:
        """Scratch that no other thread holds, to be put back in ``_idle``."""
        try:
            return self._idle.pop()
        except IndexError:
            return Workspace(self._nodes)

    def _shared_flow(self, goal: int) -> Array:
        with self._flows_lock:
            ahead = self._flows.pop(goal) if goal in self._flows else self.sweep(goal)[1]
            if len(self._flows) >= min(_MOST_FLOWS, max(2, _MOST_FLOW_BYTES // ahead.nbytes)):
                del self._flows[next(iter(self._flows))]
            self._flows[goal] = ahead
        return ahead

    @abstractmethod
    def _sort_out(self, batch: Batch) -> tuple[int, int]:
        """Answer the walkers that need no search. Mark the rest, and count the free and the hindered."""

    @abstractmethod
    def _search_all(self, batch: Batch, free: int, hindered: int, frontier: Frontier) -> None:
        """Search for each marked walker."""

    @abstractmethod
    def _sweep(self, goal: int, frontier: Frontier) -> None:
        """Search from a goal spot to everywhere."""

    @abstractmethod
    def _follow(self, ahead: Array, rows: Array, batch: Batch) -> None:
        """Answer some walkers from their goal's flow field."""


@kernel
def sort_out(regions: Array, batch: Batch) -> tuple[int, int]:
    """``Router._sort_out``, for a space whose spots index ``regions``."""
    free = hindered = 0
    for row in range(len(batch.starts)):
        start, goal = batch.starts[row], batch.goals[row]
        if min(start, goal) < 0 or max(start, goal) >= len(regions) or regions[start] != regions[goal]:
            batch.counts[row] = NO_ROUTE
        elif start == goal:
            batch.counts[row] = 0
        elif batch.avoid_first[row] >= batch.avoid_first[row + 1]:
            batch.counts[row], free = FREE, free + 1
        else:
            batch.counts[row], hindered = HINDERED, hindered + 1
    return free, hindered


def _check(batch: Batch) -> None:
    for name, array in zip(Batch._fields, batch, strict=True):
        axes = 2 if name == "out" else 1
        if not isinstance(array, np.ndarray) or array.dtype != np.int32 or array.ndim != axes:
            raise WittingError(
                f"{name} must be an int32 array with {'two axes' if axes == 2 else 'one axis'}"
            )
    walkers = len(batch.starts)
    if not walkers == len(batch.goals) == len(batch.out) == len(batch.counts) == len(batch.avoid_first) - 1:
        raise WittingError(
            "starts, goals, out and counts need a row for each walker, and avoid_first one more"
        )
    if batch.out.shape[1] == 0:
        raise WittingError("out needs room for at least one waypoint")
