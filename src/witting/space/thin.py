"""Thin walls, which lie between cells.

A layout's ``sides`` hold a bit for each side of each cell that has one, so a wall is marked in both its
cells. A layout with none has ``None``. The same bits go beside ``SOLID`` in what sight lines read.
"""

from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief

#: East is towards +x, and south towards +y.
SOLID, EAST, SOUTH, WEST, NORTH = 1, 2, 4, 8, 16


def sides_of(east: Array, south: Array) -> Array | None:
    """The sides of a layout with a wall east, and south, of the flagged cells. The map's rim has none."""
    sides = np.zeros(east.shape, np.uint8)
    sides[:, :-1] |= east[:, :-1] * np.uint8(EAST)
    sides[:, 1:] |= east[:, :-1] * np.uint8(WEST)
    sides[:-1] |= south[:-1] * np.uint8(SOUTH)
    sides[1:] |= south[:-1] * np.uint8(NORTH)
    return sides if sides.any() else None


def east_and_south(sides: Array) -> tuple[Array, Array]:
    """What ``sides_of`` takes."""
    return sides & EAST > 0, sides & SOUTH > 0


def ends_of(pairs: Any, what: str) -> Array:
    """The positions in one pair, or in a list of pairs, as rows."""
    try:
        given = np.asarray(list(pairs) if isinstance(pairs, set | frozenset) else pairs)
    except ValueError:
        given = np.zeros(1)
    if given.size and (given.shape[-2:] != (2, 2) or given.ndim > 3):
        raise WittingError(
            f"{what} must be pairs of cells that are side by side, as in [((3, 1), (4, 1))], "
            f"not {brief(pairs)}"
        )
    return given.reshape(-1, 2)


def with_walls(sides: Array | None, shape: tuple[int, ...], spots: Array, present: bool) -> Array | None:
    """New sides, with a wall put up or taken down between each even spot and the one after it."""
    if not len(spots):
        return sides
    first, second = np.sort(spots.reshape(-1, 2)).T
    beside, below = second - first == 1, second - first == 1 << 16
    for row in np.flatnonzero(~beside & ~below):
        one, other = ((int(spot) & 0xFFFF, int(spot) >> 16) for spot in (first[row], second[row]))
        raise WittingError(f"a thin wall lies between cells that share a side, and {one} and {other} do not")
    east, south = east_and_south(np.zeros(shape, np.uint8) if sides is None else sides)
    for layer, owners in ((east, first[beside]), (south, first[below])):
        layer[owners >> 16, owners & 0xFFFF] = present
    return sides_of(east, south)


def cell_pairs(sides: Array) -> Array:
    """``[wall, end]``: the (x, y) of the two cells at each wall, row by row."""
    rows, columns, southward = np.nonzero(np.stack(east_and_south(sides), axis=-1))
    return np.stack([columns, rows, columns + 1 - southward, rows + southward], axis=1).reshape(-1, 2, 2)


def barred_ways(sides: Array) -> Array:
    """``[y, x]``: bit ``way`` is set if a thin wall bars that step. A diagonal one may not touch a wall."""
    east, south = (np.pad(layer, 1) for layer in east_and_south(sides))
    joints = east[:-1, :-1] | east[1:, :-1] | south[:-1, :-1] | south[:-1, 1:]
    barred = np.zeros(sides.shape, np.uint8)
    corners = joints[1:, 1:], joints[1:, :-1], joints[:-1, :-1], joints[:-1, 1:]
    for turn, (side, corner) in enumerate(zip((EAST, SOUTH, WEST, NORTH), corners, strict=True)):
        barred |= (sides & side > 0) * np.uint8(1 << 2 * turn) | corner * np.uint8(2 << 2 * turn)
    return barred


def obstacles(solid: Array, sides: Array | None) -> Array:
    """A new array of what sight lines read: ``SOLID`` in the flagged cells, and the thin walls."""
    marks = solid.astype(np.uint8)
    return marks if sides is None else marks | sides
