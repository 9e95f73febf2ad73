"""Where Tiled's objects lie. They are worked out in screen pixels, in which they are offset and turned."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.checks import number, numbers
from witting.core.compile import Array
from witting.space.editors.gids import FLIP_DIAGONAL, FLIP_X, FLIP_Y

_FARTHEST = 1e9
SQUARE = np.array([(0.0, 0.0), (1, 0), (1, 1), (0, 1)])
#: The corners of a circle of radius 1, a quarter at a time, with the side of its centre that each is on.
_ARC = [(math.cos(step * math.pi / 16), math.sin(step * math.pi / 16)) for step in range(9)]
_QUARTERS = [np.round(_ARC, 12) @ np.linalg.matrix_power([[0, 1], [-1, 0]], turn) for turn in range(4)]
_ROUND = np.vstack(_QUARTERS)
_SIDES = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], len(_ARC), axis=0)


class Projection(NamedTuple):
    """How cells of ``width`` by ``height`` pixels lie on the screen, from the first one's top corner."""

    width: float
    height: float
    isometric: bool = False

    def to_screen(self, points: Array) -> Array:
        """From an object's coordinates, in which an isometric cell is ``height`` along both axes."""
        slant = self.width / self.height / 2
        return _times(points, (slant, 0.5), (-slant, 0.5)) if self.isometric else points

    def to_cells(self, screen: Array) -> Array:
        scaled: Array = screen / (self.width, self.height)
        return _times(scaled, (1, -1), (1, 1)) if self.isometric else scaled

    @property
    def foot(self) -> Array:
        """Where the bottom left of a tile's picture lies, for the first cell."""
        return np.array([-self.width / 2 * self.isometric, self.height])


def pair(data: dict[str, Any], first: str, second: str, default: Any = (0, 0)) -> Array:
    """Two of an element's numbers."""
    keys = zip((first, second), default, strict=True)
    return np.array([number(float(data.get(key, usual)), key, -_FARTHEST, _FARTHEST) for key, usual in keys])


def outline(data: dict[str, Any]) -> tuple[Any, Array]:
    """The form of an object that is not a tile, and its points about its own origin."""
    for key, form in (("polyline", "line"), ("polygon", "polygon")):
        if data.get(key):
            corners = [(float(point["x"]), float(point["y"])) for point in data[key]]
            return form if len(corners) > 2 else "line", numbers(corners, key, -_FARTHEST, _FARTHEST)
    size = pair(data, "width", "height")
    if data.get("point") or not size.any():
        return "point", np.zeros((1, 2))
    if not size.all():
        return "line", np.array([(0, 0), size])
    if data.get("ellipse") or data.get("capsule"):
        radii = size / 2 if data.get("ellipse") else size.min() / 2
        return "area", size / 2 + _SIDES * (size / 2 - radii) + _ROUND * radii
    return "area", SQUARE * size


def placed(data: dict[str, Any], screen: Array, projection: Projection) -> Array:
    """Screen points about an object's origin, turned clockwise as it is and moved to where it is."""
    angle = math.radians(number(float(data.get("rotation", 0)), "rotation"))
    # Rounding makes quarter turns exact, and hides the last digit, in which platforms differ.
    cosine, sine = round(math.cos(angle), 12), round(math.sin(angle), 12)
    moved: Array = _times(screen, (cosine, sine), (-sine, cosine)) + projection.to_screen(
        pair(data, "x", "y")
    )
    return moved


def flipped(shares: Array, gid: int) -> Array:
    """Points in a tile's picture, as shares of its size, once it is flipped as its number says."""
    shares = shares[:, ::-1] if gid & FLIP_DIAGONAL else shares
    return np.where([gid & FLIP_X, gid & FLIP_Y], 1 - shares, shares)


def _times(points: Array, across: tuple[float, float], down: tuple[float, float]) -> Array:
    """Points with their x axis sent to ``across``, and their y axis to ``down``."""
    sent: Array = points[..., :1] * across + points[..., 1:] * down
    return sent
