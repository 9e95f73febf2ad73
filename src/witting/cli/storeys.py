"""A level's floor as text: a plan of each storey."""

import math

import numpy as np

from witting.core.compile import Array
from witting.space.level.level import Level

_WIDEST, _TALLEST, _MOST_STOREYS = 100, 40, 4
#: A height with less than this share of the main part's floor gets no plan of its own.
_LEAST_SHARE = 0.05
_LEGEND = ". floor   / stairs or slope   : floor that cannot be reached from the main part"


def draw_level(level: Level) -> list[str]:
    """Plans of the main part, seen from above with x to the right and z downwards."""
    floor, main = level.floor, np.zeros(len(level.floor), np.bool_)
    main[level.main_spots] = True
    low, high = floor[main].min(axis=0), floor[main].max(axis=0)
    # A character is about twice as tall as it is wide.
    wide = max(level.cell_size, (high[0] - low[0]) / (_WIDEST - 1), (high[2] - low[2]) / (2 * _TALLEST))
    wide = math.ceil(wide * 10 - 1e-6) / 10
    cells = ((floor - low)[:, [2, 0]] // (2 * wide, wide)).astype(np.int64)
    shape = cells[main].max(axis=0) + 1
    inside = ((cells >= 0) & (cells < shape)).all(axis=1)
    heights = _storeys(floor[main, 1], level.agent_height)
    away = np.abs(floor[:, 1, None] - heights)
    flat, lines = away.min(axis=1) <= level.climb, []
    for storey, height in enumerate(heights):
        plan, here = np.full(shape, b" "), inside & (away.argmin(axis=1) == storey)
        for symbol, which in ((b":", ~main & flat), (b"/", main & ~flat), (b".", main & flat)):
            plan[tuple(cells[here & which].T)] = symbol
        first, last = cells[here & main, 0].min(), cells[here & main, 0].max()
        x, y, z = (f"{round(each, 1) + 0:.10g}" for each in (low[0], height, low[2] + 2 * wide * first))
        lines.append(f"The floor at y = {y}, from x = {x} on the left and z = {z} at the top")
        lines += [*(row.tobytes().decode().rstrip() for row in plan[first : last + 1]), ""]
    return [*lines, _LEGEND, f"A character stands for {wide:g} m of x by {2 * wide:g} m of z."]


def _storeys(heights: Array, apart: float) -> Array:
    """The commonest heights that are more than ``apart`` from each other, from the lowest."""
    found: list[float] = []
    left = heights
    while len(found) < _MOST_STOREYS and len(left) >= _LEAST_SHARE * len(heights):
        values, counts = np.unique(left.round(1), return_counts=True)
        found.append(values[counts.argmax()])
        left = left[np.abs(left - found[-1]) > max(apart, 0.1)]
    return np.sort(found)
