"""Fetching a character's block of rows ahead of need."""

from typing import Any

from witting.core.compile import Array, inline, wide
from witting.core.machine import fetch

_CACHE_LINE = 64


@inline
def fetch_block(column: Array, head: Any) -> None:
    """Start to bring the rows under a ``HEAD`` into the cache. Each is one number, or a small record."""
    row, stop, step = wide(head.start), head.start + head.count, _CACHE_LINE // column.itemsize
    while row < stop:
        fetch(column, row)
        row += step
