"""Cells of a grid: their spots, their centres and the eight ways between them.

A spot is a cell packed in an int32, ``y << 16 | x``. Searches number cells by rows, ``y * width + x``.
"""

import math

import numpy as np

from witting.core.compile import Array, inline, kernel

#: The eight ways, turning from +x towards +y. Odd ones are diagonal, and ``way ^ 4`` is the way back.
STEP_X = np.array([1, 1, 0, -1, -1, -1, 0, 1])
STEP_Y = np.array([0, 1, 1, 1, 0, -1, -1, -1])
DIAGONAL = math.sqrt(2.0)


def centres(cells: Array, cell_size: float) -> list[tuple[float, float]]:
    """The centres of a row of columns and a row of rows; ints where they can index the grid's arrays."""
    xs, ys = (cells if cell_size == 1 else (cells + 0.5) * cell_size).tolist()
    return list(zip(xs, ys, strict=True))


@inline
def spot_of(x: float, y: float, cell_size: float, offset: float) -> int:
    """The spot that holds a position on the map."""
    return math.floor(y / cell_size + offset) << 16 | math.floor(x / cell_size + offset)


@inline
def centre_of(spot: int, cell_size: float, offset: float) -> tuple[float, float]:
    """The position of a spot's centre."""
    return ((spot & 0xFFFF) + 0.5 - offset) * cell_size, ((spot >> 16) + 0.5 - offset) * cell_size


@inline
def cell_of(spot: int, width: int, height: int) -> int:
    """A spot's number by rows, or -1 if it is off the map."""
    x, y = spot & 0xFFFF, spot >> 16
    return y * width + x if x < width and 0 <= y < height else -1


@kernel
def find_spots(coords: Array, cell_size: float, offset: float, width: int, height: int, spots: Array) -> int:
    """Fill ``spots``. Return the first row that is not on the map, or -1."""
    for row in range(len(coords)):
        x, y = coords[row, 0], coords[row, 1]
        if not (0.0 <= x / cell_size + offset < width and 0.0 <= y / cell_size + offset < height):
            return row
        spots[row] = spot_of(x, y, cell_size, offset)
    return -1
