"""The scratch and the priority queue of every best-first search.

A search undoes only what the last one touched, so its cost does not depend on the size of the map.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, inline, unsigned

#: Where ``Frontier.sizes`` keeps the lengths of ``queue`` and ``reached``.
QUEUED, REACHED = 0, 1
_SETTLED = -1

#: Widens an array's item to the type of a Python int, so that the function it goes to compiles only once.
wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]


class Frontier(NamedTuple):
    """One search's state. ``cost`` is infinite where it did not reach, and negative where it was barred."""

    cost: Array
    parent: Array
    slot: Array
    keys: Array
    queue: Array
    reached: Array
    sizes: Array


def new_frontier(nodes: int) -> Frontier:
    """Scratch for searches over ``nodes`` cells or places."""
    parent, slot, queue, reached = (np.zeros(nodes, np.int32) for _ in range(4))
    sizes = np.zeros(2, np.int64)
    return Frontier(np.full(nodes, math.inf), parent, slot, np.zeros(nodes), queue, reached, sizes)


@inline
def restart(frontier: Frontier) -> None:
    """Forget the last search."""
    for i in range(frontier.sizes[REACHED]):
        frontier.cost[unsigned(frontier.reached[i])] = math.inf
    frontier.sizes[QUEUED] = frontier.sizes[REACHED] = 0


@inline
def bar(frontier: Frontier, node: int) -> None:
    """Keep the coming search out of a node."""
    if frontier.cost[node] == math.inf:
        frontier.reached[frontier.sizes[REACHED]] = node
        frontier.sizes[REACHED] += 1
        frontier.cost[node], frontier.slot[node] = -1.0, _SETTLED


@inline
def offer(frontier: Frontier, node: int, parent: int, cost: float, key: float) -> None:
    """Queue a node by ``key``, unless it is settled. ``cost`` must be below what the node has so far."""
    keys, queue, slot, sizes = frontier.keys, frontier.queue, frontier.slot, frontier.sizes
    at = unsigned(node)
    if frontier.cost[at] == math.inf:
        frontier.reached[unsigned(sizes[REACHED])] = node
        hole = sizes[QUEUED]
        sizes[REACHED] += 1
        sizes[QUEUED] += 1
    else:
        hole = slot[at]
        if hole == _SETTLED:
            return
    frontier.cost[at], frontier.parent[at] = cost, parent
    while hole > 0:
        above = (hole - 1) >> 1
        if keys[unsigned(above)] <= key:
            break
        moved = queue[unsigned(above)]
        keys[unsigned(hole)], queue[unsigned(hole)] = keys[unsigned(above)], moved
        slot[unsigned(moved)] = hole
        hole = above
    keys[unsigned(hole)], queue[unsigned(hole)], slot[at] = key, node, hole


@inline
def settle(frontier: Frontier) -> int:
    """Take the queued node with the least key. The queue must not be empty."""
    keys, queue, slot = frontier.keys, frontier.queue, frontier.slot
    size = frontier.sizes[QUEUED] - 1
    frontier.sizes[QUEUED] = size
    least = wide(queue[0])
    key, last = keys[unsigned(size)], queue[unsigned(size)]
    hole, below = 0, 1
    while below < size:
        below += keys[unsigned(below + 1)] < keys[unsigned(below)]
        if key <= keys[unsigned(below)]:
            break
        moved = queue[unsigned(below)]
        keys[unsigned(hole)], queue[unsigned(hole)] = keys[unsigned(below)], moved
        slot[unsigned(moved)] = hole
        hole, below = below, 2 * below + 1
    keys[unsigned(hole)], queue[unsigned(hole)], slot[unsigned(last)] = key, last, hole
    slot[unsigned(least)] = _SETTLED
    return least
