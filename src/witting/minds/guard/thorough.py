"""The thorough search: keep a map of where the target may be, and go wherever clears it fastest.

Every pass of sight clears the map, so the guard never stops to inspect. It plans in rounds as it walks: it
draws targets from the map, surveys viewpoints over a few steps, and then keeps its goal or takes a better.
"""

import math
from typing import Any

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array, inline, kernel, wide
from witting.minds.guard import records as r
from witting.minds.guard.chances import chart, clear, foresee, guess, spread
from witting.minds.guard.conduct import REPORT_EVERY, end_search
from witting.minds.guard.records import Guards, Search, apart, put, search_of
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
from witting.space.ground import Ground, assume, revert

#: Below this chance that the target is anywhere on the map, the search is over.
_HOPELESS = 1e-6
#: What a patch is worth to a guard when a squadmate is heading nearer to it.
_THEIRS = 0.15
#: How much better than its present goal another has to be.
_LOYALTY = 1.3
#: Seconds added to every walk, so that a near viewpoint with little to show does not always win.
_OVERHEAD = 2.0
_GOLDEN = 0.6180339887498949


@kernel
def sweep(
    guards: Guards, ids: Array, beliefs: Believed, ground: Ground, desk: Desk, now: int, dt: int
) -> None:
    """One step's share of a thorough search for each."""
    for i in range(len(ids)):
        who = wide(ids[i])
        search = search_of(guards, who)
        rule, note, view = search.rule, search.note, search.sight
        if note.activity < r.PREDICTING or rule.policy != r.THOROUGH:
            continue
        lead, (barred, opened, blockers, signature) = (
            guards.leads[who, note.lead],
            believed_by(beliefs, i, ground),
        )
        if note.activity == r.PREDICTING:
            note.points = chart(
                note.anchor, search.points, search.beliefs, barred, ground, desk.frontier, desk.marks
            )
            guess(rule, lead, search.points, search.beliefs[: note.points])
            note.activity, note.mapped_at, note.chose_at, note.glance = r.CHOOSING, lead.time, NEVER, math.nan
            note.viewpoints, note.reviewed, view.watched = 0, False, note.points
            continue
        assume(ground, opened, blockers)
        if note.failed >= 0:
            search.viewpoints[note.failed].failed_in, note.failed = signature, -1
        looked = view.looked == now
        if looked or note.chose_at == NEVER:
            _update(search, lead, ground, now)
        if not note.reviewed and (note.goal < 0 or now >= note.chose_at + REPORT_EVERY):
            _draw(search, ground, now)
        if looked or note.goal < 0:
            stand_here(search, ground)
            here = search.viewpoints[r.HERE]
            worth = aim(
                here, view.fov, search.own.eye_height, search.points, search.targets, ground, desk.offsets
            )
            note.glance = here.facing if worth else math.nan
        surveyed = note.reviewed and survey_some(search, dt, ground)
        if surveyed and not _choose(search, who, barred, signature, ground, desk, now):
            lead.spent = True
            end_search(search, wide(r.NO_USEFUL_VIEWPOINT), now)
        revert(ground, opened)


@inline
def _update(search: Search, lead: Any, ground: Ground, now: int) -> None:
    """Move the map on, and clear what this step's pass showed."""
    note, beliefs = search.note, search.beliefs[: search.note.points]
    spread(lead, beliefs, ground.metre, now - note.mapped_at)
    note.mapped_at = now
    for n in range(len(beliefs)):
        if search.points[n].seen == now:
            clear(beliefs[n])
            beliefs[n].untold = True
    for target in search.targets[: note.targets]:
        target.weight *= search.points[target.point].seen != now


@inline
def _draw(search: Search, ground: Ground, now: int) -> None:
    """Begin a round: draw targets in proportion to their chances, and viewpoints from among them."""
    note, beliefs, viewpoints = search.note, search.beliefs[: search.note.points], search.viewpoints
    note.total, note.targets, note.surveyed, note.reviewed = foresee(beliefs), 0, 0, True
    each, owed = note.total / r.MOST_TARGETS, 0.5
    for n in range(len(beliefs) if note.total > _HOPELESS else 0):
        owed += beliefs[n].weight / each
        if owed >= 1 and note.targets < r.MOST_TARGETS:
            target = search.targets[note.targets]
            target.point, target.weight = n, math.floor(owed) * each
            owed, note.targets = owed - math.floor(owed), note.targets + 1
            for claim in search.claims:
                if claim.until > now and apart(claim, search.points[n]) < apart(note, search.points[n]):
                    target.weight *= _THEIRS
                    break
    if not note.viewpoints:
        put(viewpoints[r.FIRST], note.anchor)
        put(viewpoints[r.HERE], note)
        for viewpoint in viewpoints[:2]:
            blank_viewpoint(viewpoint)
    note.viewpoints = 2
    for n in range(min(2 * len(viewpoints), note.targets)):
        if note.viewpoints < len(viewpoints):
            target = search.targets[int((n + note.attempts) * _GOLDEN % 1.0 * note.targets)]
            add_viewpoint(search, wide(search.points[target.point].spot), math.inf, ground)


@inline
def _choose(
    search: Search, who: int, barred: Array, signature: int, ground: Ground, desk: Desk, now: int
) -> bool:
    """End a round with the goal that shows the most in a second of walking. Returns whether there is one."""
    own, note, viewpoints = search.own, search.note, search.viewpoints[: search.note.viewpoints]
    in_view, farthest = viewpoints[r.HERE].sees, 0.0
    for viewpoint in viewpoints:
        weight = 0.0
        for n in range(note.targets):
            weight += search.targets[n].weight * ((viewpoint.sees & ~in_view) >> n & 1)
        viewpoint.gain, viewpoint.length, viewpoint.score = (
            weight / max(note.total, _HOPELESS),
            math.nan,
            math.nan,
        )
        viewpoint.verdict = bars(search, viewpoint, signature, now) if weight else r.LOW_GAIN
        farthest = max(farthest, apart(viewpoint, note))
    measure(note, viewpoints, 3 * farthest + 20 * ground.metre, barred, ground, desk.frontier)
    best, top, seconds = -1, 0.0, (note.deadline - now) / SECOND
    for n in range(len(viewpoints)):
        viewpoint = viewpoints[n]
        if viewpoint.verdict == r.UNWEIGHED:
            walk = viewpoint.length / max(own.speed, 1e-9)
            viewpoint.score, viewpoint.verdict = viewpoint.gain / (walk + _OVERHEAD), r.OUTSCORED
            if walk > seconds:
                viewpoint.score *= seconds / walk
            if n == note.goal:
                viewpoint.score *= _LOYALTY
            if viewpoint.score > top:
                best, top = n, viewpoint.score
    note.reviewed, note.chose_at, note.posted = False, now, note.posted | r.CLAIMING
    if best < 0:
        note.goal, note.activity = -1, r.CHOOSING
        return bool(in_view)
    if best == note.goal:
        viewpoints[best].verdict = r.CHOSEN
        return True
    spare = desk.spare
    spare[0] = viewpoints[best]
    viewpoints[best] = viewpoints[r.FIRST]
    viewpoints[r.FIRST] = spare[0]
    commit(search, who, wide(r.FIRST), now)
    return True
