"""Which agents are near to any of some things, in time that grows with their number and not their pairs."""

import math

import numpy as np

from witting.core.compile import Array, inline, kernel, steady, unsigned, wide

#: A reach of this stands for the same place.
SAME_PLACE = -1.0
_FURTHEST, _LEAST_SIDE = 1e9, 0.5


class Nearness:
    """With ``once``, an agent and a thing count only the first time that they are near."""

    def __init__(self, reach: float, once: bool) -> None:
        self._reach, self._once = min(reach, _FURTHEST), once
        #: The things in each bucket are a chain: its first is in ``heads``, and each one's next in ``links``.
        self._heads = self._links = np.zeros(0, np.int32)
        #: A hash set of the pairs that have been near, kept at most half full.
        self._met, self._count = np.zeros(16, np.int64), np.zeros(1, np.int64)

    def count(self, ids: Array, others: Array, look: Array) -> Array:
        """For each agent, 1 if it is near any; or with ``once``, how many it is newly near."""
        if len(self._links) <= len(others):
            self._heads, self._links = np.zeros((2, 2 << len(others).bit_length()), np.int32)
        times, chains = np.zeros(len(ids)), (self._heads, self._links)
        while not _count(ids, others, look, self._reach, self._once, *chains, self._met, self._count, times):
            old, self._met = self._met, np.zeros(4 * len(self._met), np.int64)
            _enter_all(self._met, old)
        return times


@inline
def _bucket(key: int, size: int) -> int:
    return wide(unsigned(key) * unsigned(0x9E3779B97F4A7C15) >> unsigned(32)) & (size - 1)  # type: ignore[no-any-return]


@inline
def _square(x: float, y: float, side: float) -> int:
    return (math.floor(y / side) << 20) + math.floor(x / side)


@inline
def _enter(met: Array, pair: int) -> bool:
    """Returns whether the pair is new. None is zero, for nothing is paired with itself."""
    at = _bucket(pair, len(met))
    while met[at] and met[at] != pair:
        at = (at + 1) & (len(met) - 1)
    new: bool = met[at] == 0
    met[at] = pair
    return new


@kernel
def _enter_all(met: Array, pairs: Array) -> None:
    for pair in pairs:
        if pair:
            _enter(met, pair)


@steady
@kernel
def _count(
    ids: Array,
    others: Array,
    look: Array,
    reach: float,
    once: bool,
    heads: Array,
    links: Array,
    met: Array,
    count: Array,
    times: Array,
) -> bool:
    """Things go in buckets by place, or by squares so large that a reach touches four at most.

    Returns false if ``met`` is too full. It can then be run again, and counts no pair twice.
    """
    side, by_place = max(2 * reach, _LEAST_SIDE), reach == SAME_PLACE
    heads[:] = -1
    for index in range(len(others)):
        other = look[others[index]]
        at = _bucket(wide(other.spot) if by_place else _square(other.x, other.y, side), len(heads))
        links[index], heads[at] = heads[at], index
    for agent in range(len(ids)):
        own = look[ids[agent]]
        corner = wide(own.spot) if by_place else _square(own.x - reach, own.y - reach, side)
        for which in range(1 if by_place else 4):
            index = heads[_bucket(corner + (which & 1) + (which >> 1 << 20), len(heads))]
            while index >= 0 and (once or not times[agent]):
                who, index = others[index], links[index]
                other = look[who]
                far = (own.x - other.x) ** 2 + (own.y - other.y) ** 2 + (own.z - other.z) ** 2
                if who == ids[agent] or (own.spot != other.spot if by_place else far > reach * reach):
                    continue
                if once and 2 * count[0] >= len(met):
                    return False
                if not once or _enter(met, wide(ids[agent]) << 32 | who):
                    times[agent] += 1
                    count[0] += once
    return True
