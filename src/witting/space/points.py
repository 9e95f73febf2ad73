"""Positions and lengths, alike on every kind of space."""

from typing import Any

import numpy as np

from witting.core.errors import WittingError, brief

#: A spot, and the engine's coordinates: ``x`` and ``y`` are horizontal, and ``z`` is a height in a level.
Pinpoint = tuple[int, float, float, float]
NOWHERE: Pinpoint = (-1, 0.0, 0.0, 0.0)
#: The fields of a record that hold one.
WHERE = ["spot", "x", "y", "z"]


def is_one(positions: Any) -> bool:
    """Whether these are the coordinates of a single position, rather than rows of them."""
    if isinstance(positions, np.ndarray):
        return positions.ndim == 1 and positions.size > 0
    return isinstance(positions, tuple | list) and len(positions) > 0 and np.isscalar(positions[0])


def components(position: Any, count: int, what: str, form: str) -> list[Any]:
    """The items of any sequence of that many, such as a list, an array's row or a game library's vector."""
    if isinstance(position, np.ndarray):
        position = position.tolist()
    if not isinstance(position, str | bytes | dict):
        try:
            if len(position) == count:
                return [position[axis] for axis in range(count)]
        except (TypeError, KeyError):
            pass
    raise WittingError(f"{what} must be {form}, not {brief(position)}")


def pinpoint(space: Any, position: Any, what: str) -> Pinpoint:
    """Where a user's position is. ``what`` names it in an error."""
    spot, x, y, *height = space.locate(position, what)
    return spot, x, y, height[0] if height else 0.0


def position_at(space: Any, spot: int, x: float, y: float, z: float = 0.0) -> Any:
    """A stored spot and its coordinates, as users write a position."""
    if spot < 0:
        return None
    return (x, y) if space.dims == 2 else (x, z, y) if space.dims else space.position_at(spot, x, y)


def axes_of(space: Any) -> str:
    """The fields of a record that make up a user's position, in order; none among places."""
    return "xzy" if space.dims == 3 else "xy"[: space.dims]


def pace_of(space: Any) -> float:
    """The length that reaches and other small distances are counted in: a grid's cell, or else a metre."""
    return float(space.cell_size) if space.dims == 2 else 1.0
