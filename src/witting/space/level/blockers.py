"""Movable blockers: upright boxes and cylinders that stop sight, walkers or both."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from witting.core.checks import flag, is_many, number
from witting.core.columns import record
from witting.core.compile import Array, inline, kernel
from witting.core.errors import WittingError, brief
from witting.core.spelling import suggesting
from witting.space.level.geometry import Geometry
from witting.space.level.positions import triple

#: ``x``, ``y`` and ``z`` are the middle of the base. A ``round`` one has the radius ``half_x``. It stops
#: sight if ``opaque``, and walkers if ``solid``. ``who`` is its id in a world.
BLOCKER = record(
    **dict.fromkeys(("x", "y", "z", "half_x", "half_y", "height"), "f8"),
    who="i4",
    round="?",
    opaque="?",
    solid="?",
)
NO_BLOCKERS = np.zeros(0, BLOCKER)
_LARGEST = 1000.0


@suggesting
@dataclass(frozen=True)
class Blocker:
    """Something movable that stands at a position in a level.

    With a ``depth`` it is a box, ``width`` along x and ``depth`` along z. Without, it is a cylinder.
    """

    at: Any
    width: float
    height: float
    depth: float | None = None
    blocks_sight: bool = True
    blocks_movement: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "at", triple(self.at, "a blocker's position"))
        for name in ("width", "height") if self.depth is None else ("width", "height", "depth"):
            number(getattr(self, name), f"a blocker's {name}", 0, _LARGEST)
        for name in ("blocks_sight", "blocks_movement"):
            flag(getattr(self, name), name)


def blocker_records(blockers: Any) -> Array:
    """``BLOCKER`` records for a user's list."""
    given = list(blockers) if is_many(blockers) else [blockers]
    records = np.zeros(len(given), BLOCKER)
    for row, each in enumerate(given):
        if not isinstance(each, Blocker):
            raise WittingError(f"blockers must be a list of Blocker, but it holds {brief(each)}")
        (x, z, y), is_round = each.at, each.depth is None
        halves = each.width / 2, (each.width if each.depth is None else each.depth) / 2
        records[row] = x, y, z, *halves, each.height, row, is_round, each.blocks_sight, each.blocks_movement
    return records


@inline
def gap(blocker: Any, x: float, y: float) -> float:
    """How far a point is from a blocker's side, seen from above; negative inside."""
    dx, dy = abs(x - blocker.x), abs(y - blocker.y)
    if blocker.round:
        return float(math.sqrt(dx * dx + dy * dy) - blocker.half_x)
    dx, dy = dx - blocker.half_x, dy - blocker.half_y
    return float(math.sqrt(dx * dx + dy * dy) if dx > 0 and dy > 0 else max(dx, dy))


@inline
def in_the_way(geo: Geometry, blocker: Any, z: float) -> bool:
    """Whether a walker with its feet at a height can neither step over a blocker nor pass under it."""
    return bool(blocker.solid and z + geo.climb < blocker.z + blocker.height and blocker.z < z + geo.height)


@inline
def _within(start: float, step: float, half: float, near: float, far: float) -> tuple[float, float]:
    """Narrow a stretch of a line to where one coordinate is at most ``half`` from zero."""
    if step == 0:
        return near, far if abs(start) <= half else -math.inf
    one, other = (-half - start) / step, (half - start) / step
    return max(near, min(one, other)), min(far, max(one, other))


@kernel
def first_blocker(
    blockers: Array, ax: float, ay: float, az: float, bx: float, by: float, bz: float
) -> tuple[int, float]:
    """The first opaque blocker on a line, or -1, and the share of the line that lies before it.

    One that holds either end does not count: a thing hides neither itself nor what it carries.
    """
    found, least, dx, dy = -1, math.inf, bx - ax, by - ay
    for row in range(len(blockers)):
        blocker = blockers[row]
        x, y, half = ax - blocker.x, ay - blocker.y, blocker.height / 2
        near, far = _within(x, dx, blocker.half_x, -math.inf, math.inf)
        near, far = _within(y, dy, blocker.half_y, near, far)
        if near > far or not blocker.opaque:
            continue
        near, far = _within(az - blocker.z - half, bz - az, half, near, far)
        if blocker.round:
            square, along = dx * dx + dy * dy, x * dx + y * dy
            outside = x * x + y * y - blocker.half_x * blocker.half_x
            root = along * along - square * outside
            if root < 0 or (square == 0 and outside > 0):
                continue
            if square > 0:
                near, far = _within(along, square, math.sqrt(root), near, far)
        if 1e-9 < near < far < 1 - 1e-9 and near < least:
            found, least = row, near
    return found, least


@kernel
def signature(blockers: Array) -> int:
    """A number that tells one arrangement of blockers from another, to the centimetre, in any order."""
    total = 0
    for b in blockers:
        mixed = 1 + b.round + 2 * b.opaque + 4 * b.solid
        for length in (b.x, b.y, b.z, b.half_x, b.half_y, b.height):
            mixed = (mixed + math.floor(length * 100 + 0.5)) * 0x2545F4914F6CDD1D
            mixed ^= mixed >> 29
        total += mixed
    return total
