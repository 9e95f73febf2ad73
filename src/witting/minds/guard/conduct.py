"""What a guard does with its best evidence: patrol, react, pursue, approach, travel and inspect."""

import math
from typing import Any

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array, inline, kernel, wide
from witting.core.intents import BLOCKED, DONE, FACE, FAILED, GO, UNDER_WAY, WAIT
from witting.core.maths import bearing
from witting.minds.guard import records as r
from witting.minds.guard.evidence import best_lead, deadline_of
from witting.minds.guard.records import Guards, Search, apart, put, search_of, turn_between

#: How often a guard that has its target in sight tells its squad.
REPORT_EVERY = SECOND // 2
_LOOK_ROUND = 100.0
_SLACK = 1e-6
#: What ``catch_range`` is multiplied by after a bump, since a solid target can keep a guard beyond it.
_LUNGE = 1.5
#: How many times it seeks another way round, on a walk that is no attempt of a search.
_MOST_BUMPS = 3
#: The ``timer`` of an idle guard whose last intent was to walk.
_ON_THE_WAY = NEVER + 1


@kernel
def review(guards: Guards, ids: Array, outcome: Array, now: int, planners: Array) -> int:
    """Follow the best lead, and move each search on. Lists those with planning to do; returns how many."""
    count = 0
    for who in ids:
        rule, note, leads = guards.rules[who], guards.notes[who], guards.leads[who]
        note.news, note.decided_at = 0, now
        best = best_lead(rule, note, leads, now)
        if best < 0 and note.lead < 0:
            continue
        search = search_of(guards, wide(who))
        _follow(search, leads, best, outcome[who] == BLOCKED, now)
        if note.activity >= r.PREDICTING:
            _advance(search, leads[note.lead], outcome[who], now)
        note.baffled = note.activity == r.PURSUING and (note.baffled or outcome[who] == FAILED)
        if note.baffled:
            note.anchor.spot, planners[count] = -1, who
            count += 1
        elif note.activity >= r.APPROACHING:
            surveying = note.surveyed < note.viewpoints or rule.policy == r.THOROUGH
            unplaced = note.anchor.spot < 0 or note.activity in (r.PREDICTING, r.CHOOSING)
            planners[count] = who
            count += unplaced or (surveying and note.activity >= r.PREDICTING)
    return count


@inline
def _follow(search: Search, leads: Array, best: int, bumped: bool, now: int) -> None:
    rule, note, lead = search.rule, search.note, leads[max(best, 0)]
    if note.phase == r.SEARCHING and (best != note.lead or lead.time != note.observed):
        reason = r.EXPIRED if now >= note.deadline or best < 0 else r.SUPERSEDED
        if best >= 0 and lead.kind == r.SIGHT and (lead.subject == note.subject or note.evidence == r.NOISE):
            reason = r.REACQUIRED
        old = leads[note.lead]
        if old.time == note.observed:
            old.attempts, old.inspections, old.travel = note.attempts, note.inspections, note.travel
        end_search(search, reason, now)
    elif best < 0:
        end_search(search, r.EXPIRED, now)
    if best < 0:
        return
    if note.activity == r.STANDING:
        put(note.post, note)
        note.post_facing = search.own.facing
    other = lead.subject != note.subject
    if other:
        note.held_since = now
    note.lead, note.subject, note.evidence, note.observed = best, lead.subject, lead.kind, lead.time
    note.deadline = deadline_of(rule, lead)
    if lead.kind == r.SIGHT:
        put(note.anchor, lead)
        if lead.ready:
            _pursue(rule, note, other or note.phase != r.ENGAGED, bumped, now)
        else:
            note.phase, note.activity = r.IDLE, r.REACTING
    elif note.phase != r.SEARCHING:
        personal = lead.kind == r.MEMORY
        note.posted |= r.SIGHTING * personal
        note.news |= r.BEGAN * (personal or other or note.reason != r.SUPERSEDED)
        note.phase, note.activity, note.reason = r.SEARCHING, r.PREDICTING if personal else r.APPROACHING, 0
        note.attempts, note.inspections, note.travel = lead.attempts, lead.inspections, lead.travel
        note.points = note.targets = note.viewpoints = note.surveyed = 0
        put(note.anchor, lead)
        note.anchor.spot, note.timer, note.bumps = -1, NEVER, 0
    elif note.activity < r.PREDICTING and rule.policy == r.THOROUGH and now > lead.time + 2 * REPORT_EVERY:
        note.activity = r.PREDICTING


@inline
def reach_of(catch_range: Any, bumped: Any) -> Any:
    return catch_range * (1.0 + (_LUNGE - 1.0) * bumped) + _SLACK


@inline
def _pursue(rule: Any, note: Any, afresh: bool, bumped: bool, now: int) -> None:
    if afresh or now >= note.reported_at + REPORT_EVERY:
        note.posted, note.reported_at = note.posted | r.SIGHTING, now
    near = apart(note.anchor, note) <= reach_of(rule.catch_range, bumped)
    note.news |= r.WENT_AFTER * afresh | r.CAUGHT * (near and (afresh or not note.caught))
    note.phase, note.activity, note.caught = r.ENGAGED, r.PURSUING, near


@inline
def end_search(search: Search, reason: int, now: int) -> None:
    note = search.note
    if reason != r.REACQUIRED and reason != r.SUPERSEDED:
        note.news, note.sought, note.subject = note.news | r.GAVE_UP, note.subject, -1
    note.phase, note.activity, note.reason, note.timer, note.bumps = r.IDLE, r.RETURNING, reason, NEVER, 0
    note.lead, note.evidence, note.goal, note.failed, search.sight.watched = -1, r.NO_EVIDENCE, -1, -1, 0
    if note.claim.until > now:
        note.claim.until, note.posted = now, note.posted | r.CLAIMING


@inline
def _advance(search: Search, lead: Any, outcome: int, now: int) -> None:
    """Arrive, fail, dwell or complete an inspection; and between attempts, test the limits."""
    rule, note = search.rule, search.note
    thorough, spent = rule.policy == r.THOROUGH, note.travel >= rule.max_travel - _SLACK
    if note.activity == r.TRAVELLING:
        goal = search.viewpoints[note.goal]
        if _overruled(search):
            note.attempts, note.activity, note.goal, note.round_at = note.attempts - 1, r.CHOOSING, -1, now
        elif outcome == DONE or apart(goal, note) <= _SLACK:
            note.activity, note.timer = r.INSPECTING, NEVER
        elif outcome != UNDER_WAY or spent:
            goal.failed_at, note.failed, note.activity, note.goal = now, note.goal, r.CHOOSING, -1
            note.round_at = now
    if note.activity == r.INSPECTING:
        if thorough:
            note.inspections, note.activity, note.goal = note.inspections + 1, r.CHOOSING, -1
            note.round_at = now
        else:
            _inspect(search, now)
    if note.activity <= r.CHOOSING:
        reason = r.TRAVEL_LIMIT if spent else r.NO_REASON
        if not thorough and note.attempts >= rule.max_attempts:
            reason = r.ATTEMPT_LIMIT
        if not thorough and note.inspections >= rule.max_inspections:
            reason = r.INSPECTION_LIMIT
        if reason != r.NO_REASON:
            lead.spent = True
            end_search(search, reason, now)


@inline
def _overruled(search: Search) -> bool:
    """Whether a squadmate turns out to have claimed the same spot first, or at once and with a lower id."""
    own = search.note.claim
    for claim in search.claims:
        first = claim.made < own.made or (claim.made == own.made and claim.owner < own.owner)
        if first and claim.until > search.note.decided_at and apart(claim, own) < search.rule.claim_radius:
            return True
    return False


@inline
def _inspect(search: Search, now: int) -> None:
    rule, note, view, goal = search.rule, search.note, search.sight, search.viewpoints[search.note.goal]
    view.watched = note.points
    if turn_between(search.own.facing, goal.facing) > rule.facing_tolerance:
        note.timer = NEVER
    elif note.timer == NEVER:
        note.timer = now
    elif view.looked >= note.timer + max(rule.inspection_time, 1):
        for n in range(note.points):
            if search.points[n].seen == view.looked:
                search.beliefs[n].checked, search.targets[n].weight = True, 0.0
        goal.missed |= goal.aimed
        note.inspections, note.activity, note.goal, view.watched = note.inspections + 1, r.CHOOSING, -1, 0


@kernel
def intend(
    guards: Guards, ids: Array, heads: Array, stops: Array, outcome: Array, now: int, dt: int, intents: Array
) -> tuple[int, int]:
    """Write the intents. ``stops``, under ``heads``, are the routes. Returns the news and posts, as bits."""
    news = posts = 0
    for who in ids:
        rule, own, note, intent = guards.rules[who], guards.selves[who], guards.notes[who], intents[who]
        activity = note.activity
        if activity <= r.RETURNING:
            route = stops[heads[who].start : heads[who].start + heads[who].count]
            _keep_watch(rule, own, note, route, outcome[who], now, intent)
        elif activity <= r.PURSUING:
            lead = guards.leads[who, note.lead]
            intent.kind, intent.facing = FACE, own.facing
            if lead.x != note.x or lead.y != note.y:
                intent.facing = bearing(lead.x - note.x, lead.y - note.y)
            if activity == r.PURSUING and apart(note.anchor, note) > 0.75 * rule.catch_range:
                _go(intent, note.anchor)
        elif activity <= r.LOOKING:
            _look_into(rule, own, note, outcome[who], now, intent)
        elif note.goal < 0:
            intent.kind = WAIT
        else:
            goal = guards.viewpoints[guards.viewpoint_heads[who].start + note.goal]
            if activity == r.INSPECTING:
                intent.kind, intent.facing = FACE, goal.facing
            else:
                _go(intent, goal)
                left = max(rule.max_travel - note.travel, 0.0) * SECOND / max(dt, 1)
                intent.speed = left if left < own.speed else math.nan
        if activity >= r.CHOOSING and rule.policy == r.THOROUGH and not math.isnan(note.glance):
            intent.kind, intent.facing = GO if intent.kind == GO else FACE, note.glance
        note.posted *= own.squad != 0
        news, posts = news | note.news, posts | note.posted
    return news, posts


@inline
def _go(intent: Any, place: Any) -> None:
    intent.kind, intent.to, intent.x, intent.y, intent.z = GO, place.spot, place.x, place.y, place.z


@inline
def _is_over(note: Any, outcome: int) -> bool:
    """Whether a walk has ended. After a bump the walker knows better, and is worth letting try again."""
    note.bumps += outcome == BLOCKED
    over = outcome != UNDER_WAY and (outcome != BLOCKED or note.bumps > _MOST_BUMPS)
    note.bumps *= not over
    return bool(over)


@inline
def _keep_watch(rule: Any, own: Any, note: Any, route: Array, outcome: int, now: int, intent: Any) -> None:
    """Walk the route, passing over a stop that cannot be reached; with none, go back to the post."""
    walking = note.activity != r.STANDING and note.timer == _ON_THE_WAY
    ended = walking and _is_over(note, outcome)
    if len(route):
        note.activity = r.PATROLLING
        if ended:
            note.leg, note.timer = (note.leg + 1) % len(route), now
        if now < note.timer + rule.pause:
            intent.kind = WAIT
            return
        _go(intent, route[note.leg % len(route)])
    elif note.activity == r.STANDING:
        return
    elif ended or note.timer > _ON_THE_WAY:
        intent.kind, intent.facing, note.timer = FACE, note.post_facing, now
        if turn_between(own.facing, note.post_facing) <= 1:
            note.activity = r.STANDING
        return
    else:
        _go(intent, note.post)
    intent.speed, note.timer = rule.patrol_speed, _ON_THE_WAY


@inline
def _look_into(rule: Any, own: Any, note: Any, outcome: int, now: int, intent: Any) -> None:
    """Go to where a report or a noise came from, as far as that is possible, and look round."""
    if note.activity == r.APPROACHING:
        if note.timer == NEVER or not _is_over(note, outcome):
            note.timer = now
            _go(intent, note.anchor)
            return
        note.activity, note.glance, note.timer = r.LOOKING, own.facing, now
        if apart(note.anchor, note) > rule.catch_range:
            note.glance = bearing(note.anchor.x - note.x, note.anchor.y - note.y)
    if turn_between(own.facing, note.glance) > rule.facing_tolerance:
        note.timer = now
    elif now > note.timer + rule.inspection_time:
        note.glance = (note.glance + _LOOK_ROUND) % 360.0
    intent.kind, intent.facing = FACE, note.glance
