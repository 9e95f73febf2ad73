"""Checks on the positions that users give in a level."""

from typing import Any

import numpy as np

from witting.core.checks import number, numbers
from witting.core.compile import Array, kernel
from witting.core.errors import WittingError, brief

Point = tuple[float, float, float]
#: Turns columns ``(x, y, z)`` with y up into the engine's, and back.
SWAP = [0, 2, 1]


def triple(position: Any, what: str) -> Point:
    """Accept any sequence of three numbers, such as a list, an array's row or a game library's vector."""
    if isinstance(position, np.ndarray):
        position = position.tolist()
    if not isinstance(position, str | bytes | dict):
        try:
            if len(position) == 3:
                x, y, z = (number(position[i], f"the {axis} of {what}") for i, axis in enumerate("xyz"))
                return x, y, z
        except (TypeError, KeyError):
            pass
    raise WittingError(f"{what} must be (x, y, z) in a level, with y up, not {brief(position)}")


def rows_of_three(rows: Any, what: str) -> Array:
    """Finite numbers of shape ``(n, 3)``."""
    given = numbers(list(rows) if isinstance(rows, set | frozenset) else rows, what)
    if given.shape != (0,) and (given.ndim != 2 or given.shape[1] != 3):
        raise WittingError(f"{what} must be rows of (x, y, z), of shape (n, 3), not shape {given.shape}")
    return given.reshape(-1, 3)


@kernel
def first_outside(coords: Array, bounds: tuple[Point, Point], margin: float) -> int:
    """The first row of the engine's coordinates that is more than ``margin`` outside a user's box, or -1."""
    for row in range(len(coords)):
        position = coords[row, 0], coords[row, 2], coords[row, 1]
        for axis in range(3):
            if not bounds[0][axis] - margin <= position[axis] <= bounds[1][axis] + margin:
                return row
    return -1


def is_one(positions: Any) -> bool:
    """Whether this is a single position rather than rows of them."""
    if isinstance(positions, np.ndarray):
        return positions.ndim == 1 and positions.size > 0
    return isinstance(positions, tuple | list) and len(positions) > 0 and np.isscalar(positions[0])
