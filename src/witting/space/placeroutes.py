"""Routes and flow fields over places. Of equally short ways, the next place is the one added first."""

import math
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.compile import Array, inline, kernel, wide
from witting.core.spelling import suggesting
from witting.space.frontier import QUEUED, Frontier, bar, offer, restart, settle
from witting.space.links import Links
from witting.space.routes import NO_ROUTE, NOTHING, Batch, Route, Router, sort_out

if TYPE_CHECKING:
    from witting.space.places import Name, Places


class PlaceRouter(Router):
    """Routes over one set of links."""

    def __init__(self, links: Links, names: list["Name"]) -> None:
        super().__init__(len(names))
        self._links = links
        self._expand = partial(_named, names)

    def route(self, start: int, goal: int, avoid: Array) -> Route | None:
        """The shortest route between two spots, if there is one."""
        if self._regions[start] != self._regions[goal]:
            return None
        work = self._borrow()
        found = _search(self._links, start, goal, avoid, work.frontier)
        route = self.follow(work.frontier.parent, start, work.frontier.cost.item(start)) if found else None
        self._idle.append(work)
        return route

    def follow(self, ahead: Array, start: int, length: float) -> Route:
        """The route from a spot that a search reached."""
        spots = [start]
        while (onward := ahead.item(spots[-1])) != spots[-1]:
            spots.append(onward)
        return Route(spots, length, length, self._expand)

    def _sort_out(self, batch: Batch) -> tuple[int, int]:
        return sort_out(self._regions, batch)

    def _search_all(self, batch: Batch, free: int, hindered: int, frontier: Frontier) -> None:
        _search_all(self._links, batch, frontier)

    def _sweep(self, goal: int, frontier: Frontier) -> None:
        _search(self._links, -1, goal, NOTHING, frontier)

    def _follow(self, ahead: Array, rows: Array, batch: Batch) -> None:
        _follow_all(ahead, rows, batch)

    @cached_property
    def _regions(self) -> Array:
        regions = np.zeros(self._nodes, np.int32)
        _label_regions(self._links, regions, np.empty(self._nodes, np.int32))
        return regions


@suggesting
class PlaceFlow:
    """The way to one goal from every place.

    ``distance[i]`` is the length of the route from the place ``names[i]``, and infinite where there is none.
    """

    def __init__(self, places: "Places", router: PlaceRouter, goal: int) -> None:
        self._places, self._router = places, router
        self.distance, self._ahead = router.sweep(goal)
        self.distance.flags.writeable = False
        self.goal = places.centre(goal)

    def next(self, names: Any) -> Any:
        """The next place from a place, or a list of them from many.

        At the goal, and where there is no route, it is the same place.
        """
        one = np.isscalar(names)
        spots = self._places.locate_many([names] if one else names, "the start")[0]
        onward = np.where(self._ahead[spots] < 0, spots, self._ahead[spots])
        found = list(map(self._places.centre, onward.tolist()))
        return found[0] if one else found

    def route(self, start: "Name") -> Route | None:
        """The route from a place to the goal, if there is one."""
        spot = self._places.locate(start, "the start")[0]
        length = self.distance.item(spot)
        return self._router.follow(self._ahead, spot, length) if length < math.inf else None


def _named(names: list["Name"], spots: list[int]) -> list["Name"]:
    return [names[spot] for spot in spots]


@kernel
def _label_regions(links: Links, regions: Array, stack: Array) -> None:
    for seed in range(len(regions)):
        if regions[seed]:
            continue
        regions[seed], stack[0], size = seed + 1, seed, 1
        while size:
            size -= 1
            place = stack[size]
            for link in range(links.first[place], links.first[place + 1]):
                near = links.to[link]
                if links.length[link] < math.inf and not regions[near]:
                    regions[near], stack[size] = seed + 1, near
                    size += 1


@kernel
def _search(links: Links, start: int, goal: int, avoid: Array, frontier: Frontier) -> bool:
    """Search from ``goal`` until ``start`` is found; everywhere if that is -1."""
    cost, parent = frontier.cost, frontier.parent
    restart(frontier)
    for i in range(len(avoid)):
        if 0 <= avoid[i] < len(cost) and avoid[i] != start:
            bar(frontier, wide(avoid[i]))
    offer(frontier, goal, goal, 0.0, 0.0)
    while frontier.sizes[QUEUED] > 0:
        place = settle(frontier)
        if place == start:
            return True
        for link in range(links.first[place], links.first[place + 1]):
            near, total = wide(links.to[link]), cost[place] + links.length[link]
            if total < cost[near]:
                offer(frontier, near, place, total, total)
            elif total == cost[near] and cost[place] < total < math.inf and place < parent[near]:
                parent[near] = place
    return False


@inline
def _trace(ahead: Array, start: int, out: Array) -> int:
    place, count = start, 0
    while count < len(out) and ahead[place] != place:
        place = out[count] = ahead[place]
        count += 1
    return count


@kernel
def _search_all(links: Links, batch: Batch, frontier: Frontier) -> None:
    for row in range(len(batch.starts)):
        if batch.counts[row] < NO_ROUTE:
            start, goal = wide(batch.starts[row]), wide(batch.goals[row])
            avoid = batch.avoid[batch.avoid_first[row] : batch.avoid_first[row + 1]]
            found = _search(links, start, goal, avoid, frontier)
            batch.counts[row] = _trace(frontier.parent, start, batch.out[row]) if found else NO_ROUTE


@kernel
def _follow_all(ahead: Array, rows: Array, batch: Batch) -> None:
    for row in rows:
        batch.counts[row] = _trace(ahead, wide(batch.starts[row]), batch.out[row])
