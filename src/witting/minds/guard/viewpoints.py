"""Viewpoints: where a guard could stand, what each would show, and how far away it is."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, trailing_zeros, wide
from witting.core.maths import bearing
from witting.minds.guard import records as r
from witting.minds.guard.records import Search, apart, put
from witting.space.cones import EDGE, in_cone, in_range, spread_of
from witting.space.frontier import Frontier, bar, frontier_in, new_blocks, offer, restart
from witting.space.ground import Ground, centre, eye_above, flood, in_line, joined, node_at, rise_to

#: The sight lines that one guard may test in a second of planning, and in any one step.
_LINES_A_SECOND, _FEWEST_LINES = 4000, 128
_OFFSET = record(dx="f8", dy="f8", dz="f8", weight="f8", target="i8")


class Desk(NamedTuple):
    """Working space. ``marks`` is by node, and holds nothing that lasts."""

    frontier: Frontier
    marks: Array
    offsets: Array
    spare: Array


def new_desk(nodes: int) -> Desk:
    offsets, spare = np.zeros(r.MOST_TARGETS, _OFFSET), np.zeros(1, r.VIEWPOINT)
    return Desk(frontier_in(*new_blocks(nodes)), np.zeros(nodes, np.int32), offsets, spare)


@inline
def blank_viewpoint(viewpoint: Any) -> None:
    viewpoint.facing = viewpoint.gain = 0.0
    viewpoint.length = viewpoint.score = math.nan
    viewpoint.sees = viewpoint.missed = viewpoint.aimed = viewpoint.failed_in = 0
    viewpoint.failed_at, viewpoint.verdict = NEVER, r.UNWEIGHED


@inline
def add_viewpoint(search: Search, spot: int, reach: float, ground: Ground) -> None:
    """Add the centre of a spot, if the guard may get there, it is within ``reach`` and is no duplicate."""
    note, anchor, viewpoint = search.note, search.note.anchor, search.viewpoints[search.note.viewpoints]
    viewpoint.x, viewpoint.y, viewpoint.z = centre(ground, spot)
    viewpoint.spot = spot
    near = in_range(reach * reach * (1 + EDGE), viewpoint.x - anchor.x, viewpoint.y - anchor.y)
    if not (near and joined(ground, spot, wide(note.spot))):
        return
    for n in range(note.viewpoints):
        if n != r.HERE and apart(search.viewpoints[n], viewpoint) < search.rule.merge_distance:
            return
    blank_viewpoint(viewpoint)
    note.viewpoints += 1


@kernel
def survey(
    viewpoint: Any, view: Any, eye_height: float, points: Array, targets: Array, ground: Ground
) -> None:
    """Work out which targets are in range of a viewpoint and in line, as far as the guard knows."""
    viewpoint.sees, limit = 0, view.range * view.range * (1 + EDGE)
    eye_height = eye_above(ground, viewpoint, eye_height)
    for n in range(len(targets)):
        point = points[targets[n].point]
        rise = rise_to(ground, viewpoint, eye_height, point)
        if targets[n].weight and in_range(limit, point.x - viewpoint.x, point.y - viewpoint.y, rise):
            viewpoint.sees |= wide(in_line(ground, viewpoint, eye_height, point)) << n


@inline
def survey_some(search: Search, dt: int, ground: Ground) -> bool:
    """Survey this step's share of the viewpoints, and return whether all are done."""
    note, lines = search.note, max(_LINES_A_SECOND * dt // SECOND, _FEWEST_LINES)
    targets = search.targets[: note.targets]
    while note.surveyed < note.viewpoints and lines > 0:
        if note.surveyed != r.HERE:
            viewpoint = search.viewpoints[note.surveyed]
            survey(viewpoint, search.sight, search.own.eye_height, search.points, targets, ground)
            lines -= note.targets
        note.surveyed += 1
    return bool(note.surveyed >= note.viewpoints)


@kernel
def aim(
    viewpoint: Any,
    fov: float,
    eye_height: float,
    points: Array,
    targets: Array,
    ground: Ground,
    offsets: Array,
) -> float:
    """Face a viewpoint towards the target that brings the most weight into the cone, and return that."""
    count, left, spread = 0, viewpoint.sees & ~viewpoint.missed, spread_of(fov)
    while left:
        n, offset = trailing_zeros(left), offsets[count]
        point, left = points[targets[n].point], left & (left - 1)
        offset.dx, offset.dy, offset.target = point.x - viewpoint.x, point.y - viewpoint.y, n
        offset.dz, offset.weight = rise_to(ground, viewpoint, eye_height, point), targets[n].weight
        count += offset.weight > 0
    best, best_x, best_y, viewpoint.aimed = 0.0, 1.0, 0.0, 0
    for ahead in offsets[:count]:
        distance = math.sqrt(ahead.dx**2 + ahead.dy**2)
        x, y = (ahead.dx / distance, ahead.dy / distance) if distance else (1.0, 0.0)
        weight, aimed = 0.0, 0
        for offset in offsets[:count]:
            inside = in_cone(x, y, spread, offset.dx, offset.dy, offset.dz)
            weight, aimed = weight + offset.weight * inside, aimed | wide(inside) << offset.target
        if weight > best * (1 + EDGE):
            best, best_x, best_y, viewpoint.aimed = weight, x, y, aimed
    viewpoint.facing = bearing(best_x, best_y)
    return best


@inline
def stand_here(search: Search, ground: Ground) -> None:
    """Move the guard's own viewpoint to where it is, and survey it."""
    note, here = search.note, search.viewpoints[r.HERE]
    if apart(here, note) >= search.rule.merge_distance:
        blank_viewpoint(here)
    put(here, note)
    survey(here, search.sight, search.own.eye_height, search.points, search.targets[: note.targets], ground)


@inline
def bars(search: Search, viewpoint: Any, signature: int, now: int) -> int:
    """The verdict that rules a viewpoint out before its route is sought, or ``UNWEIGHED``."""
    rule = search.rule
    for claim in search.claims:
        if claim.until > now and apart(claim, viewpoint) < rule.claim_radius:
            return r.CLAIMED
    unchanged = viewpoint.failed_in == signature or now < viewpoint.failed_at + rule.retry_after
    return r.FAILED_BEFORE if viewpoint.failed_at != NEVER and unchanged else r.UNWEIGHED


@inline
def _off_centre(place: Any, ground: Ground) -> float:
    x, y, _ = centre(ground, wide(place.spot))
    return math.sqrt((x - place.x) ** 2 + (y - place.y) ** 2)


@kernel
def measure(
    note: Any, viewpoints: Array, limit: float, barred: Array, ground: Ground, frontier: Frontier
) -> None:
    """Find the walk to each viewpoint that is still unweighed, round what is believed to be in the way."""
    start = node_at(ground, wide(note.spot))
    restart(frontier)
    offer(frontier, start, start, 0.0, 0.0)
    for spot in barred:
        bar(frontier, node_at(ground, wide(spot)))
    reached = 0.0
    for viewpoint in viewpoints:
        if viewpoint.verdict != r.UNWEIGHED:
            continue
        goal = node_at(ground, wide(viewpoint.spot))
        hope = apart(viewpoint, note) <= limit + ground.step and joined(
            ground, wide(note.spot), wide(viewpoint.spot)
        )
        while hope and frontier.cost[goal] > reached:
            node = flood(ground, frontier, limit)
            if node < 0:
                break
            reached = frontier.cost[node]
        if goal == start:
            viewpoint.length = apart(viewpoint, note)
        elif 0 <= frontier.cost[goal] <= reached:
            viewpoint.length = (
                frontier.cost[goal] + _off_centre(note, ground) + _off_centre(viewpoint, ground)
            )
        else:
            viewpoint.verdict = r.NO_WAY


@inline
def commit(search: Search, who: int, index: int, now: int) -> None:
    """Spend an attempt on a viewpoint, and claim it."""
    note, viewpoint, claim = search.note, search.viewpoints[index], search.note.claim
    viewpoint.verdict, note.goal, note.attempts = r.CHOSEN, index, note.attempts + 1
    note.activity, note.timer = r.TRAVELLING if viewpoint.length else r.INSPECTING, NEVER
    claim.x, claim.y, claim.z = viewpoint.x, viewpoint.y, viewpoint.z
    claim.made, claim.until, claim.owner = now, note.deadline, who
    note.posted |= r.CLAIMING
