"""A level cut into upright columns, and the stretches of each that its triangles fill."""

import math
from typing import NamedTuple

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, wide
from witting.core.errors import WittingError

#: A filled stretch of a column. ``floor`` is the triangle that makes its top gentle ground, or -1.
#: ``ceiling`` is the bottom of the next stretch up.
SOLID = record(low="f8", high="f8", ceiling="f8", floor="i4", column="i4")
_MOST_PIECES = 40_000_000
#: Surfaces closer than this are one.
_TOUCHING = 0.02
#: Shifts the columns off the round numbers that walls are built on, so that rounding decides nothing.
SHIFT = 1e-4


class Solids(NamedTuple):
    """Column ``row * across + column`` holds ``spans[first[that]:first[that + 1]]``, lowest first."""

    first: Array
    spans: Array
    across: int
    down: int


def cut_into_columns(corners: Array, gentle: Array, cell_size: float, climb: float) -> Solids:
    """``corners`` are measured from the level's corner, and ``gentle`` marks the triangles to walk on."""
    scaled = corners / (cell_size, cell_size, 1)
    across, down = (int(most) + 1 for most in scaled.max(axis=(0, 1))[:2])
    pieces, polygons = np.zeros(0, SOLID), np.zeros((4, 8, 3))
    while (count := _cut(scaled, gentle, across, polygons, pieces)) > len(pieces):
        if count > _MOST_PIECES:
            raise WittingError(
                f"the mesh has too much surface for cells of {cell_size:g} m; raise cell_size, or check scale"
            )
        pieces = np.zeros(count, SOLID)
    pieces = pieces.take(np.lexsort((pieces["low"], pieces["column"])))
    spans = pieces[: _merge(pieces, climb)].copy()
    return Solids(first_of_columns(spans["column"], across * down), spans, across, down)


def first_of_columns(columns: Array, count: int) -> Array:
    """Where each column's rows begin, given the sorted column of each row."""
    first = np.zeros(count + 1, np.int32)
    np.cumsum(np.bincount(columns, minlength=count), out=first[1:])
    return first


@kernel
def _clip(source: Array, count: int, axis: int, edge: float, sign: float, target: Array) -> int:
    """Keep the part of a convex polygon that is on one side of an edge, and count its corners."""
    kept = 0
    for i in range(count):
        j = i - 1 if i else count - 1
        before, here = (source[j, axis] - edge) * sign, (source[i, axis] - edge) * sign
        if before * here < 0:
            for k in range(3):
                target[kept, k] = source[j, k] + (source[i, k] - source[j, k]) * before / (before - here)
            kept += 1
        if here >= 0:
            for k in range(3):
                target[kept, k] = source[i, k]
            kept += 1
    return kept


@inline
def _strip(source: Array, count: int, axis: int, at: int, spare: Array, target: Array) -> int:
    return _clip(spare, _clip(source, count, axis, float(at), 1.0, spare), axis, at + 1.0, -1.0, target)


@inline
def _extent(polygon: Array, count: int, axis: int) -> tuple[float, float]:
    low, high = math.inf, -math.inf
    for i in range(count):
        low, high = min(low, polygon[i, axis]), max(high, polygon[i, axis])
    return low, high


@kernel
def _cut(corners: Array, gentle: Array, across: int, polygons: Array, pieces: Array) -> int:
    """Write a piece for each column that each triangle touches. Those that do not fit still count."""
    total, spare, band, patch = 0, polygons[0], polygons[1], polygons[2]
    x, y, z, three = wide(0), wide(1), wide(2), wide(3)
    for triangle in range(len(corners)):
        north, south = _extent(corners[triangle], three, y)
        for row in range(int(north), int(south) + 1):
            count = _strip(corners[triangle], three, y, row, spare, band)
            west, east = _extent(band, count, x)
            for column in range(max(int(west), 0), min(int(east) + 1, across) if count else 0):
                if total < len(pieces):
                    piece = pieces[total]
                    piece.low, piece.high = _extent(patch, _strip(band, count, x, column, spare, patch), z)
                    piece.floor, piece.column = triangle if gentle[triangle] else -1, row * across + column
                total += 1
        if total > _MOST_PIECES:
            break
    return total


@kernel
def _merge(pieces: Array, climb: float) -> int:
    """Join the sorted pieces that touch, in place. A top that is within a step of some floor is floor."""
    count, column, floor, triangle = 0, -1, -math.inf, -1
    for i in range(len(pieces)):
        low, high, own = pieces[i].low, pieces[i].high, pieces[i].floor
        if low > high:
            continue
        fresh = pieces[i].column != column
        if fresh:
            column, floor = pieces[i].column, -math.inf
        if own >= 0 and high > floor:
            floor, triangle = high, own
        if fresh or low > pieces[count - 1].high + _TOUCHING:
            if not fresh:
                pieces[count - 1].ceiling = low
            span = pieces[count]
            span.low, span.high, span.ceiling, span.column = low, high, math.inf, column
            count += 1
        span = pieces[count - 1]
        span.high = max(span.high, high)
        span.floor = triangle if span.high - floor <= climb + 1e-6 else -1
    return count
