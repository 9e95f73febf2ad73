"""The search by viewpoints: go to the anchor, and then wherever shows the most for the least walking."""

import math
from typing import Any

from witting.core.clock import SECOND
from witting.core.compile import Array, inline, kernel, wide
from witting.core.maths import bearing, direction
from witting.core.streams import draw
from witting.minds.guard import records as r
from witting.minds.guard.conduct import end_search
from witting.minds.guard.predictions import predict
from witting.minds.guard.records import Guards, Search, apart, put, search_of, turn_between
from witting.minds.guard.surroundings import Believed, believed_by
from witting.minds.guard.viewpoints import (
    Desk,
    add_viewpoint,
    aim,
    bars,
    blank_viewpoint,
    commit,
    measure,
    stand_here,
    survey_some,
)
from witting.space.ground import Ground, assume, centre, floor_near, joined, joined_near, revert

#: The rings of viewpoints, as shares of their reach, in the order in which they take turns.
_RINGS = (0.6, 1.0, 0.3, 0.8)
_GOLDEN_ANGLE = 137.50776405003785
#: Where little is floor, later laps round the rings are each this much smaller.
_LAPS, _SHRINKING = 8, 0.03
#: In metres: how far from a region's centre, or from a target's feet, the floor that stands for it may be.
_REGION, _FOOTING = 2.0, 1.0
#: In metres: how far from a spot that it has no way to a guard will stand instead.
_BESIDE = 4.0
_EDGE = 1e-9


@kernel
def anchor_all(guards: Guards, ids: Array, ground: Ground) -> None:
    """Put new anchors on floor. A noise's centre may be in a wall, and a target in the air or on a crate.

    Only a search by viewpoints can work from an anchor that the guard has no way to.
    """
    for who in ids:
        note, anchor = guards.notes[who], guards.notes[who].anchor
        if anchor.spot >= 0:
            continue
        reach = ground.metre * (_REGION if note.evidence == r.NOISE else _FOOTING)
        spot = floor_near(ground, anchor.x, anchor.y, anchor.z, reach, reach + ground.metre)
        walking = note.evidence != r.MEMORY or guards.rules[who].policy == r.THOROUGH
        if walking and (spot < 0 or not joined(ground, spot, wide(note.spot))):
            beside = joined_near(ground, wide(note.spot), anchor, _BESIDE * ground.metre)
            spot = beside if beside >= 0 else spot
        anchor.spot = guards.leads[who, note.lead].spot
        if spot >= 0 and (spot != anchor.spot or note.evidence == r.NOISE):
            anchor.x, anchor.y, anchor.z = centre(ground, spot)
            anchor.spot = spot


@kernel
def plan(
    guards: Guards,
    ids: Array,
    beliefs: Believed,
    streams: Array,
    ground: Ground,
    desk: Desk,
    now: int,
    dt: int,
) -> None:
    """One step's share of planning for each: predict, survey a few viewpoints, or choose among them."""
    for i in range(len(ids)):
        who = wide(ids[i])
        search = search_of(guards, who)
        note = search.note
        if note.activity < r.PREDICTING or search.rule.policy == r.THOROUGH:
            continue
        barred, opened, blockers, signature = believed_by(beliefs, i, ground)
        assume(ground, opened, blockers)
        lead, opening = guards.leads[who, note.lead], note.activity == r.PREDICTING
        if note.failed >= 0:
            search.viewpoints[note.failed].failed_in, note.failed = signature, -1
        if opening:
            predict(search, lead, ground)
            _lay_out(search, ground)
            note.activity, note.signature, note.surveyed, note.reviewed = r.CHOOSING, signature, 0, False
        elif note.activity == r.CHOOSING and not note.reviewed:
            note.surveyed *= signature == note.signature
            note.signature, note.reviewed = signature, True
        surveyed = survey_some(search, dt, ground)
        if note.activity == r.CHOOSING and (surveyed or opening):
            to_anchor = opening and not note.attempts
            count = 1 if to_anchor else note.viewpoints if surveyed else 0
            _weigh(search, count, to_anchor, barred, signature, ground, desk, now)
            best, reason = _pick(search, count, streams, who)
            if best >= 0:
                if search.rule.policy == r.RANDOM:
                    search.viewpoints[best].facing = 360.0 * draw(streams, who)
                commit(search, who, best, now)
                note.reviewed = False
            elif not opening:
                lead.spent = True
                end_search(search, reason, now)
        revert(ground, opened)


@inline
def _lay_out(search: Search, ground: Ground) -> None:
    """The anchor, the guard's own position, and rings that fill evenly however few there may be."""
    rule, note, anchor, viewpoints = search.rule, search.note, search.note.anchor, search.viewpoints
    put(viewpoints[r.FIRST], anchor)
    put(viewpoints[r.HERE], note)
    for viewpoint in viewpoints[:2]:
        blank_viewpoint(viewpoint)
    note.viewpoints, reach = 2, rule.search_radius + rule.stand_off
    for n in range(_LAPS * len(viewpoints)):
        if note.viewpoints == len(viewpoints):
            break
        dx, dy = direction(n * _GOLDEN_ANGLE)
        share, slack = _RINGS[n % len(_RINGS)] - n // len(viewpoints) * _SHRINKING, ground.metre / 2
        x, y = anchor.x + dx * (reach * share - slack), anchor.y + dy * (reach * share - slack)
        spot = floor_near(ground, x, y, anchor.z, slack, rule.max_vertical_offset)
        if spot >= 0:
            add_viewpoint(search, spot, reach, ground)


@inline
def _weigh(
    search: Search,
    count: int,
    to_anchor: bool,
    barred: Array,
    signature: int,
    ground: Ground,
    desk: Desk,
    now: int,
) -> None:
    """Give the first ``count`` viewpoints a gain, and a score or a verdict. The anchor needs only a way."""
    rule, own, note, viewpoints = search.rule, search.own, search.note, search.viewpoints[:count]
    for viewpoint in viewpoints:
        viewpoint.verdict, viewpoint.length, viewpoint.score = r.UNWEIGHED, math.nan, math.nan
    if count > r.HERE:
        stand_here(search, ground)
        here = search.viewpoints[r.HERE]
        for n in range(count):
            if n != r.HERE and apart(viewpoints[n], here) < rule.merge_distance:
                here.verdict = r.MERGED
    for viewpoint in viewpoints:
        weight = aim(
            viewpoint, search.sight.fov, own.eye_height, search.points, search.targets, ground, desk.offsets
        )
        viewpoint.gain = weight / note.total
        if viewpoint.verdict == r.UNWEIGHED:
            useful = to_anchor or rule.policy == r.RANDOM or viewpoint.gain >= rule.min_gain - _EDGE
            viewpoint.verdict = bars(search, viewpoint, signature, now) if useful else r.LOW_GAIN
    travel, seconds = rule.max_travel - note.travel, (note.deadline - now) / SECOND
    # Seeking a little past the allowance tells a walk that is too long from one that there is no way to make.
    limit = (
        travel if to_anchor else min(travel, own.speed * seconds) + 2 * (rule.search_radius + rule.stand_off)
    )
    measure(note, viewpoints, limit, barred, ground, desk.frontier)
    for viewpoint in viewpoints:
        if viewpoint.verdict == r.UNWEIGHED:
            viewpoint.score = viewpoint.gain - rule.travel_weight * viewpoint.length / rule.max_travel
            late = not to_anchor and _seconds_for(search, viewpoint) >= seconds
            viewpoint.verdict = (
                r.TOO_FAR if viewpoint.length > travel else r.TOO_LATE if late else r.OUTSCORED
            )


@inline
def _seconds_for(search: Search, viewpoint: Any) -> float:
    """To walk to a viewpoint, turn and dwell."""
    own, note, seconds = search.own, search.note, search.rule.inspection_time / SECOND
    facing = own.facing
    if viewpoint.length:
        facing = bearing(viewpoint.x - note.x, viewpoint.y - note.y)
        seconds += viewpoint.length / own.speed
    turn = turn_between(facing, viewpoint.facing) - search.rule.facing_tolerance
    return seconds + (turn / own.turn_rate if turn > 0 else 0.0)  # type: ignore[no-any-return]


@inline
def _pick(search: Search, count: int, streams: Array, who: int) -> tuple[int, int]:
    """The viewpoint to go to, or -1; and the reason to give up if there is none."""
    best, top, reason = -1, -math.inf, r.NO_USEFUL_VIEWPOINT
    for n in range(count):
        viewpoint = search.viewpoints[n]
        if viewpoint.verdict == r.TOO_FAR:
            reason = r.TRAVEL_LIMIT
        elif viewpoint.verdict == r.OUTSCORED:
            score = draw(streams, who) if search.rule.policy == r.RANDOM else viewpoint.score
            if score > top:
                best, top = n, score
    return best, reason
