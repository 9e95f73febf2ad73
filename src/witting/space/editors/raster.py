"""From shapes to cells.

A shape covers the cells whose centres it holds. Where its outline passes between the centres of two cells,
it parts them. So a shape that is too slim to cover a cell still lets nothing through.
"""

from typing import NamedTuple

import numpy as np

from witting.core.compile import Array
from witting.space.editors.drawing import Budget, Shape

#: Moves every shape off the centres, which then lie clearly on one side of it or the other.
_NUDGE = np.array([-1e-6, -1.7e-6])
#: A tile's shapes fill a cell if they cover this share of it, judged at this many points along each side.
_ENOUGH, _SAMPLES = 0.2, 8
_NONE = np.zeros((2, 0), np.int64)


class Box(NamedTuple):
    """The cells from ``left`` and ``top`` up to ``right`` and ``bottom``."""

    left: int
    top: int
    right: int
    bottom: int


class Trace(NamedTuple):
    """Rows over columns: the cells that a shape fills, and those it parts from the next east, or south."""

    cells: Array = _NONE
    east: Array = _NONE
    south: Array = _NONE


def trace(shape: Shape, box: Box, budget: Budget) -> Trace:
    """What a shape does within a box. An area too small to do anything else fills the cell that it is in."""
    closed = shape.form != "line"
    points = (np.vstack([shape.points, shape.points[:1]]) if closed else shape.points) + _NUDGE
    across = _crossings(points, box, budget)
    down = _crossings(points[:, ::-1], Box(box.top, box.left, box.bottom, box.right), budget)[::-1]
    east, south = across - [[0], [1]], down - [[1], [0]]
    cells = _filled(across, budget) if closed else _NONE
    if closed and not across.size and not down.size:
        cells = np.floor(shape.middle[::-1, None]).astype(np.int64)
    return Trace(*(within(each, box) for each in (cells, east, south)))


def trace_tile(outlines: list[Shape], budget: Budget) -> list[Trace]:
    """What a tile's collision shapes do, round the cell at the origin."""
    corners = np.vstack([shape.points for shape in outlines])
    (left, top), (right, bottom) = np.floor(corners.min(axis=0)) - 1, np.ceil(corners.max(axis=0)) + 1
    box = Box(int(left), int(top), int(right), int(bottom))
    budget.spend((box.right - box.left) * (box.bottom - box.top) * _SAMPLES**2, "cells under shapes")
    fine = Box(*(edge * _SAMPLES for edge in box))
    covered = np.zeros((fine.bottom - fine.top, fine.right - fine.left), bool)
    for shape in outlines:
        if shape.form != "line":
            rows, columns = trace(Shape(form="area", points=shape.points * _SAMPLES), fine, budget).cells
            covered[rows - fine.top, columns - fine.left] = True
    shares = covered.reshape(box.bottom - box.top, _SAMPLES, -1, _SAMPLES).mean(axis=(1, 3))
    cells = np.array(np.nonzero(shares >= _ENOUGH)) + np.array([[box.top], [box.left]])
    slight = [shape for shape in outlines if shape.form == "line" or not cells.size]
    return [Trace(cells), *(trace(shape, box, budget) for shape in slight)]


def within(cells: Array, box: Box) -> Array:
    """Those of the cells that are in a box."""
    rows, columns = cells
    inside: Array = cells[
        :, (rows >= box.top) & (rows < box.bottom) & (columns >= box.left) & (columns < box.right)
    ]
    return inside


def _crossings(points: Array, box: Box, budget: Budget) -> Array:
    """Where a line crosses the middles of a box's rows: each row, over the first column beyond it."""
    (x0, y0), (x1, y1) = points[:-1].T, points[1:].T
    first, stop = (
        np.ceil(y - 0.5).clip(box.top, box.bottom).astype(np.int64) for y in np.sort([y0, y1], axis=0)
    )
    counts = stop - first
    budget.spend(int(counts.sum()), "cells along outlines")
    edge = np.repeat(np.arange(len(counts)), counts)
    rows = np.arange(len(edge)) - (np.cumsum(counts) - stop)[edge]
    x = x0[edge] + (rows + 0.5 - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    return np.stack([rows, np.ceil(x - 0.5).clip(box.left, box.right).astype(np.int64)])


def _filled(crossings: Array, budget: Budget) -> Array:
    """The cells between each odd crossing of a row and the next."""
    rows, columns = crossings[:, np.lexsort(crossings[::-1])]
    lengths = columns[1::2] - columns[::2]
    budget.spend(int(lengths.sum()), "cells under shapes")
    starts = np.repeat(columns[1::2] - np.cumsum(lengths), lengths)
    return np.stack([np.repeat(rows[::2], lengths), starts + np.arange(len(starts))])
