"""The tests that sight applies besides the line: range, cone, periphery, darkness and concealment.

Sensing, finding absences, the mask and ``why_not`` all call these.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.clock import NEVER
from witting.core.columns import HEAD, record
from witting.core.compile import Array, inline, unsigned
from witting.core.maths import direction
from witting.core.meters import METER
from witting.senses.light import FULL
from witting.space.cones import EDGE, in_cone, in_range, nearest_rise, spread_of

#: An eye as it was in its last pass. ``limit`` is the range squared.
#: ``spread`` and ``focus`` are for the outer and the central cone: the cosine of half of it, times its own
#: size. ``reach`` is the range in cells, or -1 before the first pass. In a level, ``z`` is its height
#: and ``tall`` the agent's; on a grid both are zero.
EYE = record(
    **dict.fromkeys(("x", "y", "z", "tall", "ahead_x", "ahead_y", "limit", "spread", "focus"), "f8"),
    spot="i4",
    reach="i4",
)
#: What noticing needs of a character's settings; times are in microseconds.
KEEN = record(**dict.fromkeys(("min_light", "close", "peripheral", "delay", "notice", "fade"), "f8"))
NO_EYES = np.zeros(0, EYE)
#: What ``clarity`` gives for a thing that cannot be made out.
PERIPHERAL, DARK, CONCEALED = -1.0, -2.0, -3.0


class Murk(NamedTuple):
    """All that can hide a thing in plain line of sight. With nothing of the kind, ``keen`` is empty.

    ``lit`` and ``cover`` are by rows of ``width`` cells, and each is empty if it is zero everywhere.
    """

    keen: Array
    ambient: float
    lit: Array
    cover: Array
    width: int
    heads: Array
    meters: Array


CLEAR_AIR = Murk(
    np.zeros(0, KEEN), 1.0, np.zeros(0, np.int64), np.zeros(0), 0, np.zeros(0, HEAD), np.zeros(0, METER)
)


@inline
def open_eye(eye: Any, own: Any, facing: float, sight: Any, cell_size: float, farthest: int) -> None:
    """Fill an ``EYE`` from a character's ``LOOK`` and its settings."""
    eye.x, eye.y, eye.spot = own.x, own.y, own.spot
    eye.limit = sight.range * sight.range * (1 + EDGE)
    eye.reach = math.ceil(min(sight.range / cell_size, farthest))
    eye.focus = spread_of(sight.fov)
    eye.spread = eye.focus if math.isnan(sight.peripheral_fov) else spread_of(sight.peripheral_fov)
    eye.ahead_x, eye.ahead_y = direction(facing) if sight.fov < 360 else (0.0, 0.0)


@inline
def faces(eye: Any, x: float, y: float) -> bool:
    dx, dy = x - eye.x, y - eye.y
    return in_range(eye.limit, dx, dy) & in_cone(eye.ahead_x, eye.ahead_y, eye.spread, dx, dy)


@inline
def offset_to(eye: Any, x: float, y: float, z: float) -> tuple[float, float, float]:
    """From an eye to the nearest point of someone whose feet are at a point."""
    return x - eye.x, y - eye.y, nearest_rise(eye.z, z, eye.tall)


@inline
def faces_feet(eye: Any, x: float, y: float, z: float) -> bool:
    dx, dy, dz = offset_to(eye, x, y, z)
    return in_range(eye.limit, dx, dy, dz) & in_cone(eye.ahead_x, eye.ahead_y, eye.spread, dx, dy, dz)


@inline
def light_at(murk: Murk, spot: int) -> float:
    lamps = murk.lit[unsigned((spot >> 16) * murk.width + (spot & 0xFFFF))] / FULL if len(murk.lit) else 0.0
    return min(murk.ambient + lamps, 1.0)


@inline
def cover_at(murk: Murk, spot: int) -> float:
    return murk.cover[unsigned((spot >> 16) * murk.width + (spot & 0xFFFF))] if len(murk.cover) else 0.0


@inline
def _clarity(keen: Any, share: float, close: bool, central: bool, light: float, hiding: float) -> float:
    """How fast a thing is noticed, up to 1, or why it is not. ``share`` is its distance over the range."""
    edge = 1.0 if central else keen.peripheral
    if share > edge:
        return PERIPHERAL
    if close or keen.min_light == 0:
        light = 1.0
    if light < keen.min_light:
        return DARK
    if hiding >= 1 or share > edge * (1 - hiding) + EDGE:
        return CONCEALED
    return float(light * (1 - hiding) * edge * (1 - share / 2))


@inline
def clarity_of_point(
    murk: Murk, who: int, eye: Any, x: float, y: float, z: float, spot: int, hiding: float
) -> float:
    """The clarity of a point that is in range, in the outer cone and on a clear line."""
    (dx, dy, dz), keen = offset_to(eye, x, y, z), murk.keen[who]
    share = math.sqrt((dx * dx + dy * dy + dz * dz) / eye.limit) if eye.limit > 0 else 0.0
    central = in_cone(eye.ahead_x, eye.ahead_y, eye.focus, dx, dy, dz)
    close = in_range(keen.close * keen.close * (1 + EDGE), dx, dy, dz)
    return _clarity(keen, share, close, central, light_at(murk, spot), hiding)


@inline
def makes_out(murk: Murk, who: int, eye: Any, x: float, y: float, z: float, spot: int) -> bool:
    """Whether a thing that did not hide itself would be made out at a point in line of sight."""
    return not len(murk.keen) or clarity_of_point(murk, who, eye, x, y, z, spot, cover_at(murk, spot)) > 0


@inline
def clarity_of_place(murk: Murk, who: int, own: bool, signal: float, spot: int, hiding: float) -> float:
    """The clarity of a place that the light of a link shows; the dimmer the link, the farther it seems."""
    keen = murk.keen[who]
    return _clarity(
        keen, max(1 - signal - 1e-7, 0.0), own and keen.close > 0, True, light_at(murk, spot), hiding
    )


@inline
def is_dawning(murk: Murk, who: int, subject: int) -> bool:
    """Whether a subject is in sight, and only waits to be noticed."""
    if not len(murk.keen):
        return False
    head = murk.heads[who]
    for row in range(head.start, head.start + head.count):
        if murk.meters[row].subject == subject:
            return bool(murk.meters[row].since != NEVER)
    return False
