"""The scratch and the priority queue of every best-first search.

A search undoes only what the last one touched, so its cost does not depend on the size of the map.
"""

import math
from typing import NamedTuple

import numpy as np

from witting.core.compile import Array, inline, unsigned, wide

#: Where ``Frontier.sizes`` keeps the lengths of ``queue`` and ``reached``.
QUEUED, REACHED = 0, 1
_SETTLED = -1


class Frontier(NamedTuple):
    """One search's state. ``cost`` is infinite where it did not reach, and negative where it was barred."""

    cost: Array
    parent: Array
    slot: Array
    keys: Array
    queue: Array
    reached: Array
    sizes: Array


def new_blocks(nodes: int) -> tuple[Array, Array]:
    """The memory of a ``Frontier`` over ``nodes`` cells or places.

    Python hands a kernel these two arrays in a quarter of the time that it takes over the tuple.
    """
    reals = np.zeros((2, nodes))
    reals[0] = math.inf
    return reals, np.zeros((5, nodes + 2), np.int32)


def frontier_in(reals: Array, ints: Array) -> Frontier:
    """The frontier that lives in two blocks."""
    return Frontier(reals[0], ints[0], ints[1], reals[1], ints[2], ints[3], ints[4])


#: The same, for kernels.
inline_frontier_in = inline(frontier_in)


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
    return least  # type: ignore[no-any-return]
