"""Lines through a level: the one visibility test, for senses and planners alike.

Triangles block from both sides. An end that only touches a surface, and a line that lies in one, are clear.
"""

import math
from typing import Any

from witting.core.compile import Array, inline, kernel, unsigned
from witting.space.cones import nearest_rise
from witting.space.level.blockers import first_blocker
from witting.space.level.geometry import Geometry
from witting.space.level.tree import SEAM

#: The height of the lowest point of any body that sight tries. Where it shows, nothing could be hiding.
ANKLE = 0.1
#: Sight tries this many points of a body.
BODY_POINTS = 3
_CLEARANCE = 0.01
#: A line's start, from the level's corner, and its step.
Line = tuple[float, float, float, float, float, float]


@inline
def crossing(plane: Array, line: Line) -> float:
    """The share of a line at which it goes through a triangle; else 2."""
    x, y, z, dx, dy, dz = line
    before = plane[0] * x + plane[1] * y + plane[2] * z + plane[3]
    after = before + (plane[0] * dx + plane[1] * dy + plane[2] * dz)
    if min(before, after) > -SEAM or max(before, after) < SEAM:
        return 2.0
    share: float = before / (before - after)
    x, y, z = x + dx * share, y + dy * share, z + dz * share
    u = plane[4] * x + plane[5] * y + plane[6] * z + plane[7]
    v = plane[8] * x + plane[9] * y + plane[10] * z + plane[11]
    return share if (u >= 0) & (v >= 0) & (u + v <= 1) else 2.0


@inline
def _inverse(step: float) -> float:
    return 1 / step if abs(step) > 1e-30 else 1e30


@inline
def _enters(node: Any, x: float, y: float, z: float, per: tuple[float, float, float], limit: float) -> bool:
    x0, x1 = (node.low_x - x) * per[0], (node.high_x - x) * per[0]
    y0, y1 = (node.low_y - y) * per[1], (node.high_y - y) * per[1]
    z0, z1 = (node.low_z - z) * per[2], (node.high_z - z) * per[2]
    near = max(max(min(x0, x1), min(y0, y1)), max(min(z0, z1), 0.0))
    return bool(near <= min(min(max(x0, x1), max(y0, y1)), min(max(z0, z1), limit)))


@kernel
def _trace(
    nodes: Array, planes: Array, x: float, y: float, z: float, dx: float, dy: float, dz: float, enough: float
) -> tuple[int, float]:
    """The nearest triangle on a line, or -1, and its share. Any at a share below ``enough`` will do."""
    per, found, least, at = (_inverse(dx), _inverse(dy), _inverse(dz)), -1, 1.0, unsigned(0)
    while at < unsigned(len(nodes)):
        node = nodes[at]
        if not _enters(node, x, y, z, per, least):
            at = unsigned(node.skip)
            continue
        for triangle in range(node.first, node.first + node.count):
            share = crossing(planes[unsigned(triangle)], (x, y, z, dx, dy, dz))
            if share < least:
                found, least = int(triangle), share
                if share < enough:
                    return found, least
        at += unsigned(1)
    return found, least


@inline
def line_between(geo: Geometry, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> Line:
    """Both directions give the same line, so that they round alike."""
    if (bx, by, bz) < (ax, ay, az):
        ax, ay, az, bx, by, bz = bx, by, bz, ax, ay, az
    return ax - geo.x, ay - geo.y, az - geo.z, bx - ax, by - ay, bz - az


@inline
def obstruction(geo: Geometry, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> int:
    """A triangle between two points, or -1."""
    x, y, z, dx, dy, dz = line_between(geo, ax, ay, az, bx, by, bz)
    return _trace(geo.nodes, geo.planes, x, y, z, dx, dy, dz, 1.0)[0]


@kernel
def clear(
    geo: Geometry, blockers: Array, ax: float, ay: float, az: float, bx: float, by: float, bz: float
) -> bool:
    """Whether neither the level nor a blocker lies between two points."""
    if obstruction(geo, ax, ay, az, bx, by, bz) >= 0:
        return False
    return not len(blockers) or first_blocker(blockers, ax, ay, az, bx, by, bz)[0] < 0


@kernel
def cast(
    geo: Geometry, blockers: Array, ax: float, ay: float, az: float, bx: float, by: float, bz: float
) -> float:
    """The distance from one point to the first thing on the way to another; infinite if there is none."""
    dx, dy, dz = bx - ax, by - ay, bz - az
    share = _trace(geo.nodes, geo.planes, ax - geo.x, ay - geo.y, az - geo.z, dx, dy, dz, 0.0)[1]
    share = min(share, first_blocker(blockers, ax, ay, az, bx, by, bz)[1])
    return share * math.sqrt(dx * dx + dy * dy + dz * dz) if share < 1 else math.inf


@inline
def drop(geo: Geometry, x: float, y: float, top: float, bottom: float) -> float:
    """The height of the highest surface between two heights, or NaN."""
    found, share = _trace(
        geo.nodes, geo.planes, x - geo.x, y - geo.y, top - geo.z, 0.0, 0.0, bottom - top, 0.0
    )
    return top + (bottom - top) * share if found >= 0 else math.nan


@kernel
def stature_under(geo: Geometry, x: float, y: float, z: float, stature: float) -> float:
    """A stature, cut down to the room above the feet, so that no head shows through a ceiling."""
    if stature <= ANKLE:
        return stature
    dz = stature - ANKLE + _CLEARANCE
    found, share = _trace(geo.nodes, geo.planes, x - geo.x, y - geo.y, z + ANKLE - geo.z, 0.0, 0.0, dz, 0.0)
    return ANKLE + dz * share - _CLEARANCE if found >= 0 else stature


@inline
def body_point(stature: float, point: int) -> float:
    """How far above the feet each point of a body is: the top, the middle, and the ankle."""
    return ANKLE + max(stature - ANKLE, 0.0) * (1 - point / (BODY_POINTS - 1))


@kernel
def exposure(
    geo: Geometry,
    blockers: Array,
    ex: float,
    ey: float,
    ez: float,
    x: float,
    y: float,
    z: float,
    stature: float,
) -> float:
    """The share of a body's points that an eye has a clear line to, given where its feet are."""
    shown, stature = 0, stature_under(geo, x, y, z, stature)
    for point in range(BODY_POINTS):
        shown += clear(geo, blockers, ex, ey, ez, x, y, z + body_point(stature, point))
    return shown / BODY_POINTS


@inline
def rise(geo: Geometry, eye_z: float, feet_z: float) -> float:
    """How far above an eye is the nearest point of an agent with its feet at some height.

    Range and cone go by this point, so neither depends on how a target stands.
    """
    return nearest_rise(eye_z, feet_z, geo.height)
