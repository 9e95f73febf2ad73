"""Range and field of view, as sight tests them and as a planner expects them."""

from witting.core.compile import inline
from witting.core.maths import direction

WHOLE_CIRCLE = -2.0
#: Keeps a point that is on the edge of a range or a cone but for rounding.
EDGE = 1e-12


@inline
def spread_of(fov: float) -> float:
    """A cone as ``in_cone`` takes it: the cosine of half of it, times its own size."""
    if fov >= 360:
        return WHOLE_CIRCLE
    cosine = direction(fov / 2)[0]
    return cosine * abs(cosine) - EDGE


@inline
def in_range(limit: float, dx: float, dy: float, dz: float = 0.0) -> bool:
    """``limit`` is the range squared."""
    return dx * dx + dy * dy + dz * dz <= limit


@inline
def in_cone(ahead_x: float, ahead_y: float, spread: float, dx: float, dy: float, dz: float = 0.0) -> bool:
    """The cone's axis is level, and its angle is measured in three dimensions."""
    along = dx * ahead_x + dy * ahead_y
    return along * abs(along) >= spread * (dx * dx + dy * dy + dz * dz)


@inline
def nearest_rise(eye_z: float, feet_z: float, tall: float) -> float:
    """How far above an eye is the nearest point of something upright."""
    return min(max(eye_z, feet_z), feet_z + tall) - eye_z
