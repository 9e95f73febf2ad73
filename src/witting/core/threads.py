"""Running one kernel over many characters on several cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Generic, TypeVar

import numba

_T = TypeVar("_T")

#: Work that takes less than this many nanoseconds is not worth waking a thread for.
_WORTH_SHARING = 400_000
_PIECES_PER_THREAD = 8


def default_threads() -> int:
    """The cores that this process may use, or ``NUMBA_NUM_THREADS``."""
    return int(numba.config.NUMBA_NUM_THREADS)


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(os.cpu_count() or 1, default_threads()), "witting")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)


class Scratch(Generic[_T]):
    """Working space for each lane, made when first needed, and again when it has to be larger."""

    def __init__(self, make: Callable[[int], _T]) -> None:
        self._make = make
        self._made: dict[int, tuple[int, _T]] = {}

    def of(self, lane: int, size: int) -> _T:
        """Space made for more than ``size`` items."""
        made = self._made.get(lane)
        if made is None or made[0] <= size:
            size += size // 4 + 1
            made = self._made[lane] = size, self._make(size)
        return made[1]


def share(job: Callable[[int, int, int], int], count: int, cost: int, threads: int) -> int:
    """Call ``job(lane, first, stop)`` over ``range(count)`` in pieces, and sum what it returns.

    ``cost`` is a guess at the nanoseconds for one item. ``lane`` is below ``threads`` and is never in use
    twice at once, so it can pick scratch space. Pieces are taken as threads come free: a busy core
    leaves its share to the others.
    """
    lanes = min(threads, count * cost // _WORTH_SHARING)
    if lanes <= 1:
        return job(0, 0, count)
    size = -(-count // min(lanes * _PIECES_PER_THREAD, 2 * count * cost // _WORTH_SHARING))
    firsts = iter(range(0, count, size))

    def drain(lane: int) -> int:
        return sum(job(lane, first, min(first + size, count)) for first in firsts)

    helpers = [_pool().submit(drain, lane) for lane in range(1, lanes)]
    try:
        total = drain(0)
    finally:
        shared = sum(helper.result() for helper in helpers if not helper.cancel())
    return total + shared
