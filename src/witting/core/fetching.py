"""Fetching a character's block of rows ahead of need."""

from typing import Any

from witting.core.compile import Array, inline
from witting.core.machine import fetch

_CACHE_LINE = 64


@inline
def fetch_block(column: Array, head: Any) -> None:
    """Start to bring the rows under a ``HEAD`` into the cache."""
    for row in range(head.start, head.start + head.count, max(_CACHE_LINE // column.strides[0], 1)):
        fetch(column, row)
