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
from witting.minds.guard.conduct import end_search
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
from witting.space.frontier import QUEUED, Frontier
from witting.space.ground import Ground, assume, node_at, revert

_BETWEEN_ROUNDS, _BETWEEN_UPDATES = SECOND // 2, SECOND // 10
#: Below this chance that the target is anywhere on a map that has all been seen, the search is over.
_HOPELESS = 1e-5
#: With nowhere to go, it stays while this share of what is left on the map is in line from where it stands.
_WORTH_WATCHING = 0.02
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
        note, view = search.note, search.sight
        if note.activity < r.PREDICTING or search.rule.policy != r.THOROUGH:
            continue
        barred, opened, blockers, signature = believed_by(beliefs, i, ground)
        lead = guards.leads[who, note.lead]
        if note.activity == r.PREDICTING:
            _open(search, lead, barred, ground, desk)
            _set_off(search, who, barred, signature, ground, desk, now)
            continue
        assume(ground, opened, blockers)
        if note.failed >= 0:
            search.viewpoints[note.failed].failed_in, note.failed = signature, -1
        looked = view.looked > note.mapped_at and now >= note.mapped_at + _BETWEEN_UPDATES
        if looked:
            _update(search, lead, ground, now)
        starting = not note.reviewed and now >= note.round_at and note.mapped_at > lead.time
        if starting:
            _draw_targets(search, now)
            _draw_viewpoints(search, ground)
        if looked or starting:
            _glance(search, ground, desk)
        if note.reviewed and survey_some(search, dt, ground):
            _weigh(search, barred, signature, ground, desk, now)
            reason = _choose(search, who, desk.spare, now)
            if reason != r.NO_REASON:
                lead.spent = True
                end_search(search, reason, now)
        revert(ground, opened)


@inline
def _open(search: Search, lead: Any, barred: Array, ground: Ground, desk: Desk) -> None:
    """Draw the map, and have sight watch all of it."""
    note, viewpoints = search.note, search.viewpoints
    note.points = chart(note.anchor, search.points, search.beliefs, barred, ground, desk.frontier, desk.marks)
    guess(search.rule, lead, search.points, search.beliefs[: note.points])
    note.activity, note.mapped_at, note.round_at, note.glance = r.CHOOSING, lead.time, NEVER, math.nan
    note.viewpoints, note.reviewed, search.sight.watched = 2, False, note.points
    put(viewpoints[r.FIRST], note.anchor)
    put(viewpoints[r.HERE], note)
    for viewpoint in viewpoints[:2]:
        blank_viewpoint(viewpoint)


@inline
def _set_off(
    search: Search, who: int, barred: Array, signature: int, ground: Ground, desk: Desk, now: int
) -> None:
    """Make for the anchor while the first round is under way."""
    first, travel = search.viewpoints[r.FIRST], search.rule.max_travel - search.note.travel
    first.verdict = bars(search, first, signature, now)
    measure(search.note, search.viewpoints[:1], travel, barred, ground, desk.frontier)
    if first.verdict == r.UNWEIGHED:
        commit(search, who, r.FIRST, now)


@inline
def _update(search: Search, lead: Any, ground: Ground, now: int) -> None:
    """Move the map on, and clear what sight has shown since the last time."""
    note, beliefs = search.note, search.beliefs[: search.note.points]
    spread(lead, beliefs, ground.metre, now - note.mapped_at)
    for n in range(len(beliefs)):
        if search.points[n].seen > note.mapped_at:
            clear(beliefs[n])
            beliefs[n].untold = True
    for target in search.targets[: note.targets]:
        target.weight *= search.points[target.point].seen <= note.mapped_at
    note.mapped_at = now


@inline
def _draw_targets(search: Search, now: int) -> None:
    """Begin a round. Patches are drawn by the root of their chance, so that faint ones are looked at too."""
    note, beliefs = search.note, search.beliefs[: search.note.points]
    note.total, note.targets, note.surveyed, note.reviewed = foresee(beliefs), 0, 0, True
    roots, owed = 0.0, (now // _BETWEEN_ROUNDS + 1) * _GOLDEN % 1.0
    hope = note.total > _HOPELESS
    for belief in beliefs:
        roots, hope = roots + math.sqrt(belief.weight), hope or not belief.checked
    for n in range(len(beliefs) if hope and roots else 0):
        share = math.sqrt(beliefs[n].weight) * r.MOST_TARGETS / roots
        owed += min(share, 1.0)
        if owed >= 1 and note.targets < r.MOST_TARGETS:
            target = search.targets[note.targets]
            target.point, target.weight = n, beliefs[n].weight / min(share, 1.0)
            target.weight *= _THEIRS if _is_theirs(search, search.points[n], now) else 1.0
            owed, note.targets = owed - 1, note.targets + 1


@inline
def _is_theirs(search: Search, point: Any, now: int) -> bool:
    """Whether a squadmate is heading nearer to a point than the guard is."""
    found = False
    for claim in search.claims:
        found |= claim.until > now and apart(claim, point) < apart(search.note, point)
    return found


@inline
def _draw_viewpoints(search: Search, ground: Ground) -> None:
    """The goal stays, as do the latest failures. The rest are drawn from the targets.

    Two in three are drawn by weight. The others are not, in case all the weight is out of reach.
    """
    note, viewpoints, targets = search.note, search.viewpoints, search.targets[: search.note.targets]
    before, note.viewpoints, total = note.viewpoints, 2, 0.0
    for n in range(2, before):
        if viewpoints[n].failed_at != NEVER and 2 * note.viewpoints <= len(viewpoints):
            viewpoints[note.viewpoints] = viewpoints[n]
            note.viewpoints += 1
    for target in targets:
        total += target.weight
    for n in range(2 * len(viewpoints) if total else 0):
        luck = (n + 1) * _GOLDEN % 1.0
        left, row = luck * total * (n % 3 < 2), int(luck * len(targets)) * (n % 3 == 2)
        while row < len(targets) - 1 and left >= targets[row].weight:
            left, row = left - targets[row].weight, row + 1
        if note.viewpoints < len(viewpoints):
            add_viewpoint(search, wide(search.points[targets[row].point].spot), math.inf, ground)


@inline
def _glance(search: Search, ground: Ground, desk: Desk) -> None:
    """Turn to where there is most to see from here, if there is anything."""
    stand_here(search, ground)
    here, eye_height = search.viewpoints[r.HERE], search.own.eye_height
    worth = aim(here, search.sight.fov, eye_height, search.points, search.targets, ground, desk.offsets)
    search.note.glance = here.facing if worth else math.nan


@inline
def _share_of(search: Search, bits: int) -> float:
    weight = 0.0
    for n in range(search.note.targets):
        weight += search.targets[n].weight * (bits >> n & 1)
    return min(weight / max(search.note.total, 1e-300), 1.0)


@inline
def _weigh(search: Search, barred: Array, signature: int, ground: Ground, desk: Desk, now: int) -> None:
    """Score each viewpoint by what it would newly show in a second of walking."""
    rule, note, viewpoints = search.rule, search.note, search.viewpoints[: search.note.viewpoints]
    travel, seconds = rule.max_travel - note.travel, (note.deadline - now) / SECOND
    in_view, farthest = viewpoints[r.HERE].sees, 0.0
    for viewpoint in viewpoints:
        viewpoint.gain = _share_of(search, viewpoint.sees & ~in_view)
        viewpoint.length = viewpoint.score = math.nan
        viewpoint.verdict = bars(search, viewpoint, signature, now) if viewpoint.gain else r.LOW_GAIN
        farthest = max(farthest, apart(viewpoint, note))
    measure(note, viewpoints, 3 * farthest + 20 * ground.metre, barred, ground, desk.frontier)
    if len(barred) and not desk.frontier.sizes[QUEUED]:
        _write_off(search, ground, desk.frontier)
    for n in range(len(viewpoints)):
        viewpoint = viewpoints[n]
        if viewpoint.verdict == r.UNWEIGHED:
            walk = viewpoint.length / max(search.own.speed, 1e-9)
            viewpoint.score = viewpoint.gain / (walk + _OVERHEAD) * (_LOYALTY if n == note.goal else 1.0)
            # One that is out of time still counts for something, since it shows more as the guard nears it.
            viewpoint.score *= min(seconds / max(walk, 1e-9), 1.0)
            viewpoint.verdict = r.TOO_FAR if viewpoint.length > travel and n != note.goal else r.OUTSCORED


@inline
def _write_off(search: Search, ground: Ground, frontier: Frontier) -> None:
    """Fade what a finished flood did not reach, or a locked room would keep the guard by its door."""
    for n in range(search.note.points):
        if not 0 <= frontier.cost[node_at(ground, wide(search.points[n].spot))] < math.inf:
            belief = search.beliefs[n]
            belief.still /= 2
            belief.running /= 2
            belief.prior /= 2


@inline
def _choose(search: Search, who: int, spare: Array, now: int) -> int:
    """End a round with the best goal, or with none. Returns the reason to give up, if there is one."""
    note, viewpoints = search.note, search.viewpoints[: search.note.viewpoints]
    note.reviewed, note.round_at, note.posted = False, now + _BETWEEN_ROUNDS, note.posted | r.CLAIMING
    best, top, reason = -1, 0.0, r.NO_USEFUL_VIEWPOINT
    waiting = _share_of(search, viewpoints[r.HERE].sees) >= _WORTH_WATCHING
    for n in range(len(viewpoints)):
        verdict = viewpoints[n].verdict
        reason, waiting = r.TRAVEL_LIMIT if verdict == r.TOO_FAR else reason, waiting or verdict == r.CLAIMED
        if verdict == r.OUTSCORED and viewpoints[n].score > top:
            best, top = n, viewpoints[n].score
    if best < 0:
        note.goal, note.activity = -1, r.CHOOSING
        return r.NO_REASON if waiting else reason
    if best == note.goal:
        viewpoints[best].verdict = r.CHOSEN
    else:
        spare[0] = viewpoints[best]
        viewpoints[best] = viewpoints[r.FIRST]
        viewpoints[r.FIRST] = spare[0]
        commit(search, who, r.FIRST, now)
    return r.NO_REASON
