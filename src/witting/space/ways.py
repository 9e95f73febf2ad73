"""The floor of any space as numbered *nodes*, and the steps between them.

A grid's nodes are its cells by rows. A level's and those of places are their spots.
"""

from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.space.cells import DIAGONAL
from witting.space.frontier import QUEUED, offer, restart, settle
from witting.space.spread import TOLL, CellScratch, spread_cells, tolls

_DIAGONALS = 0b10101010


class Ways(NamedTuple):
    """A grid has a ``toll`` for each cell. Elsewhere, node ``i``'s steps are rows ``first[i]:first[i + 1]``.

    A ``length`` is in metres in a level, and 1 for a link between places.
    """

    toll: Array
    first: Array
    to: Array
    length: Array


def node_shape(space: Any) -> tuple[int, ...]:
    """The shape of an array with a value for each node."""
    if space.dims == 2:
        return space.height, space.width
    return (len(space.geometry.cells) if space.dims else len(space.names),)


def ways_of(space: Any) -> Ways:
    """Where a walker can go, with every door open and by any lift."""
    if space.dims == 2:
        toll, none = tolls(space.walkable, space.sides), np.zeros(0, np.int32)
        toll["barred"] |= _DIAGONALS * (space.ways == 4)
        return Ways(toll, none, none, np.zeros(0))
    if space.dims:
        near = space.geometry.links
        origin, way = np.nonzero(near >= 0)
        to, length = near[origin, way], np.where(way & 1, DIAGONAL, 1.0) * space.cell_size
    else:
        links = space.links
        walkable = space.smell > 0
        origin = np.repeat(np.arange(len(links.first) - 1), np.diff(links.first))[walkable]
        to, length = links.to[walkable], np.ones(len(origin))
    first = np.searchsorted(origin, np.arange(node_shape(space)[0] + 1))
    return Ways(np.zeros((0, 0), TOLL), first.astype(np.int32), to.astype(np.int32), length)


@inline
def node_of(ways: Ways, spot: int) -> int:
    width = ways.toll.shape[1]
    return wide((spot >> 16) * width + (spot & 0xFFFF) if width else spot)  # type: ignore[no-any-return]


@kernel
def flood(ways: Ways, spot: int, limit: float, scratch: CellScratch) -> None:
    """Find the walking distance from a spot to every node within ``limit``, in the scratch's frontier."""
    if ways.toll.size:
        spread_cells(ways.toll, spot & 0xFFFF, spot >> 16, limit, scratch)
        return
    frontier = scratch.frontier
    restart(frontier)
    offer(frontier, spot, spot, 0.0, 0.0)
    while frontier.sizes[QUEUED] > 0:
        node = settle(frontier)
        for step in range(ways.first[node], ways.first[node + 1]):
            near, distance = wide(ways.to[step]), frontier.cost[node] + ways.length[step]
            if distance < frontier.cost[unsigned(near)] and distance <= limit:
                offer(frontier, near, node, distance, distance)
