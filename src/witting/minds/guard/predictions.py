"""Predictions: where a lost target might be hiding. They are made once for a search."""

import math
from typing import Any

from witting.core.clock import NEVER
from witting.core.compile import inline, wide
from witting.core.maths import direction
from witting.minds.guard.records import ANCHOR, EXTRAPOLATION, RING, WALL, Search, apart
from witting.space.ground import Ground, centre, eye_above, floor_near, in_line, joined, wall_ahead

_RAYS = 16
#: The samples on each ring, from the inside out. With the rest, they fit ``MOST_TARGETS``.
_RINGS = (8, 15, 22)
_SHIFTS = 4
_PROPOSALS = 2 + _RAYS + sum(_RINGS)
#: In metres: how far behind a wall someone would stand, and the steps in which that is sought.
_BEHIND, _STRIDE = 0.5, 0.25
#: Floor that cannot be walked to still counts if it shows from this many metres above the anchor.
_JUMP = 1.5
_EDGE = 1 + 1e-9


@inline
def predict(search: Search, lead: Any, ground: Ground) -> None:
    """The anchor, the extrapolation, spots behind walls and ring samples, in that order."""
    rule, note = search.rule, search.note
    speed, radius = math.sqrt(lead.vx**2 + lead.vy**2), rule.search_radius
    note.points, note.total, eye = 0, 0.0, eye_above(ground, lead.stood, search.own.eye_height)
    for proposal in range(_PROPOSALS):
        origin, dx, dy, distance = ANCHOR, 0.0, 0.0, 0.0
        if proposal == 1:
            if not speed * rule.prediction_time:
                continue
            origin, dx, dy = EXTRAPOLATION, lead.vx / speed, lead.vy / speed
            distance = min(speed * rule.prediction_time, radius)
        elif proposal >= 2 + _RAYS:
            origin, (dx, dy, distance) = RING, _on_ring(rule, note, proposal - 2 - _RAYS, ground)
        elif proposal:
            dx, dy = direction(360.0 * (proposal - 2) / _RAYS)
            origin, distance = WALL, _behind_wall(rule, note, dx, dy, ground)
        if distance <= radius * _EDGE and _admit(search, dx * distance, dy * distance, ground):
            point, belief = search.points[note.points], search.beliefs[note.points]
            weight = 1.0
            if not in_line(ground, lead.stood, eye, point):
                weight += rule.cover_weight * max(1 - distance / radius, 0.0)
            if speed:
                weight += rule.direction_weight * max((dx * lead.vx + dy * lead.vy) / speed, 0.0)
            belief.weight, belief.origin, belief.checked = weight, origin, False
            search.targets[note.points].point, search.targets[note.points].weight = note.points, weight
            note.points, note.total = note.points + 1, note.total + weight
    note.targets = note.points


@inline
def _on_ring(rule: Any, note: Any, sample: int, ground: Ground) -> tuple[float, float, float]:
    """A sample's direction and distance. One with no floor seeks some in its share of the ring."""
    ring, anchor = 0, note.anchor
    while sample >= _RINGS[ring]:
        sample, ring = sample - _RINGS[ring], ring + 1
    for attempt in range(_SHIFTS * _SHIFTS):
        aside, inward = ((attempt % _SHIFTS) / _SHIFTS + 0.5) % 1 - 0.5, attempt // _SHIFTS / _SHIFTS
        dx, dy = direction(360.0 * (sample + aside) / _RINGS[ring])
        distance = rule.search_radius * (ring + 1 - inward) / len(_RINGS)
        spot = floor_near(
            ground,
            anchor.x + dx * distance,
            anchor.y + dy * distance,
            anchor.z,
            0.0,
            rule.max_vertical_offset,
        )
        if not attempt:
            first = dx, dy, distance
        if spot >= 0 and _is_open(note, spot, ground):
            return dx, dy, distance
    return first


@inline
def _behind_wall(rule: Any, note: Any, dx: float, dy: float, ground: Ground) -> float:
    """How far along a ray the first floor lies that is half a metre past a wall's far face, or infinity."""
    anchor, behind, radius = note.anchor, _BEHIND * ground.metre, rule.search_radius * _EDGE
    distance = wall_ahead(ground, anchor.x, anchor.y, anchor.z, dx, dy, radius) + behind
    while distance <= radius:
        x, y = anchor.x + dx * distance, anchor.y + dy * distance
        spot = floor_near(ground, x, y, anchor.z, 0.0, rule.max_vertical_offset)
        standing = spot >= 0 and _is_open(note, spot, ground)
        if standing and wall_ahead(ground, x, y, anchor.z, -dx, -dy, behind / _EDGE) == math.inf:
            break
        distance += _STRIDE * ground.metre
    return distance


@inline
def _is_open(note: Any, spot: int, ground: Ground) -> bool:
    """Whether the target or the guard could walk there. The floor inside a solid is no hiding place."""
    return joined(ground, spot, wide(note.anchor.spot)) or joined(ground, spot, wide(note.spot))


@inline
def _admit(search: Search, dx: float, dy: float, ground: Ground) -> bool:
    """Write the next point, at an offset from the anchor, if it is on floor and is no duplicate."""
    rule, anchor, point = search.rule, search.note.anchor, search.points[search.note.points]
    point.x, point.y, point.z, point.seen = anchor.x + dx, anchor.y + dy, anchor.z, NEVER
    point.spot = anchor.spot
    if dx or dy:
        point.spot = floor_near(ground, point.x, point.y, anchor.z, 0.0, rule.max_vertical_offset)
        if point.spot < 0:
            return False
        point.z = centre(ground, wide(point.spot))[2]
        if not (_is_open(search.note, wide(point.spot), ground) or in_line(ground, anchor, _JUMP, point)):
            return False
    for other in search.points[: search.note.points]:  # noqa: SIM110
        if apart(other, point) < rule.merge_distance:
            return False
    return True
