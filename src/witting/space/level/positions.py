"""Checks on the positions that users give in a level."""

from typing import Any

from witting.core.checks import number, numbers
from witting.core.compile import Array, kernel
from witting.core.errors import WittingError
from witting.space.points import components

Point = tuple[float, float, float]
#: Turns columns ``(x, y, z)`` with y up into the engine's, and back.
SWAP = [0, 2, 1]


def triple(position: Any, what: str) -> Point:
    """A position's three numbers."""
    x, y, z = components(position, 3, what, "(x, y, z) in a level, with y up")
    return number(x, f"the x of {what}"), number(y, f"the y of {what}"), number(z, f"the z of {what}")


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
