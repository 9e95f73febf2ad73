"""Evidence: what a guard's memory and ears say of its targets, and which piece it acts on."""

import math
from typing import Any, NamedTuple

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.percepts import IN_VIEW
from witting.memory.ledger import Slots
from witting.memory.stories import OBSERVED
from witting.minds.guard.records import (
    MEMORY,
    NO_EVIDENCE,
    NOISE,
    REPORT,
    SIGHT,
    SIGHTING,
    Guards,
    apart,
    put,
)

_Merit = tuple[int, int, float, int]
_NO_MERIT = (0, 0, 0.0, 0)


class Sources(NamedTuple):
    """``hunted[quarry, guise]`` marks targets, and ``noises`` has the subject of each of ``heard``."""

    slots: Slots
    stories: Array
    keepers: Array
    hunted: Array
    heard: Array
    noises: Array
    is_guard: Array


@kernel
def gather(guards: Guards, ids: Array, sources: Sources, now: int, dt: int) -> None:
    """Bring each guard's pose, travel and leads up to date."""
    slots, heard, sound = sources.slots, sources.heard, 0
    for each in ids:
        who = wide(each)
        rule, own, note, leads = guards.rules[who], guards.selves[who], guards.notes[who], guards.leads[who]
        note.travel += apart(own, note) if note.goal >= 0 and note.decided_at == now - dt else 0.0
        put(note, own)
        hunted = sources.hunted[rule.quarry]
        for keeper in (who, wide(sources.keepers[who].faction)):
            if keeper < 0:
                break
            head = slots.heads[keeper]
            for at in range(head.start, head.start + head.count):
                if hunted[unsigned(slots.guise[unsigned(at)])] and slots.subject[at] != who:
                    story = slots.story[at] if len(slots.story) else 0
                    first_hand = keeper == who and sources.stories[story].provenance == OBSERVED
                    _read(rule, note, leads, slots, wide(at), first_hand, guards.views[who].looked, now)
        for lead in leads:
            if lead.kind == SIGHT and lead.last != now:
                lead.kind = MEMORY
            if REPORT <= lead.kind <= MEMORY and not lead.spent and now < lead.time + rule.retention:
                lead.spent = not _remembers(sources, who, wide(lead.subject))
        while sound < len(heard) and heard[sound].listener <= who:
            noise = heard[sound]
            fresh = noise.listener == who and noise.speaker < 0 and noise.time == now
            if fresh and not _by_ally(sources, guards.selves, hunted, who, noise):
                _hear(rule, note, leads, noise, wide(sources.noises[sound]), now)
            sound += 1


@inline
def _remembers(sources: Sources, who: int, subject: int) -> bool:
    """Whether it, or its faction, still has any idea where a subject was."""
    slots = sources.slots
    for keeper in (who, wide(sources.keepers[who].faction)):
        head = slots.heads[max(keeper, 0)]
        for at in range(head.start, head.start + head.count * (keeper >= 0)):
            if slots.subject[unsigned(at)] == subject and slots.spot[unsigned(at)] >= 0:
                return True
    return False


@inline
def _read(
    rule: Any, note: Any, leads: Array, slots: Slots, at: int, own: bool, looked: int, now: int
) -> None:
    """Take in the remembered location of a target."""
    in_view = own and slots.flags[at] & IN_VIEW != 0
    time, subject = max(slots.observed[at], looked if in_view else NEVER), wide(slots.subject[at])
    if slots.spot[at] < 0 or (now >= time + rule.retention and time != now):
        return
    row = -1
    for n in range(len(leads)):
        if leads[n].kind >= REPORT and leads[n].subject == subject:
            if (leads[n].kind >= MEMORY) == own:
                row = n
            elif own:
                leads[n].spent |= leads[n].time <= time
            elif leads[n].time >= time:
                return
    x, y, z = _coords(slots, at)
    if row < 0:
        kind = (SIGHT if in_view else MEMORY) if own else REPORT
        row = _vacate(rule, note, leads, _merit(note, kind, time, (x, y, z), subject), now)
        if row < 0:
            return
    lead = leads[row]
    if in_view:
        lead.last = now
    if time <= lead.time:
        return
    if own:
        _sample(rule, lead, x, y, z, time)
        put(lead.stood, note)
    elif not rule.radio:
        note.posted |= SIGHTING
    lead.x, lead.y, lead.z, lead.spot, lead.time, lead.subject = x, y, z, slots.spot[at], time, subject
    lead.kind, lead.spent = SIGHT if own else REPORT, False
    lead.attempts, lead.inspections, lead.travel = 0, 0, 0.0


@inline
def _coords(slots: Slots, at: int) -> tuple[float, float, float]:
    return slots.coords[at, 0], slots.coords[at, 1], slots.coords[at, 2] if slots.coords.shape[1] > 2 else 0.0


@inline
def _sample(rule: Any, lead: Any, x: float, y: float, z: float, time: int) -> None:
    """Work out readiness and velocity from a new sighting, and the one before it that ``lead`` holds."""
    gap, lead.vx, lead.vy = time - lead.time, 0.0, 0.0
    if lead.kind == SIGHT:
        dx, dy, seconds = x - lead.x, y - lead.y, gap / SECOND
        speed = math.sqrt(dx * dx + dy * dy + (z - lead.z) ** 2) / seconds
        moved = math.sqrt(dx * dx + dy * dy) >= rule.min_displacement * (1 - 1e-9)
        if gap <= rule.max_sample_gap and moved and speed <= rule.max_inferred_speed * (1 + 1e-9):
            lead.vx, lead.vy = dx / seconds, dy / seconds
    else:
        lead.since = time
        lead.ready &= gap < rule.retention
    lead.ready |= time - lead.since >= rule.reaction_delay


@inline
def _merit(note: Any, kind: int, time: int, at: tuple[float, float, float], subject: int) -> _Merit:
    """What orders leads: the kind, then the latest unless in sight, then the nearest, then the lowest id."""
    away = (at[0] - note.x) ** 2 + (at[1] - note.y) ** 2 + (at[2] - note.z) ** 2
    return kind, 0 if kind == SIGHT else time, -away, -subject


@inline
def _merit_of(note: Any, lead: Any) -> _Merit:
    return _merit(note, wide(lead.kind), lead.time, (lead.x, lead.y, lead.z), wide(lead.subject))


@inline
def _vacate(rule: Any, note: Any, leads: Array, merit: _Merit, now: int) -> int:
    """A blank row for a new lead, or -1 if all that the guard has is fresh and has more merit."""
    row = -1
    for n in range(len(leads)):
        lead = leads[n]
        stale = lead.kind != SIGHT and now >= max(lead.time, lead.last) + rule.retention
        theirs = _NO_MERIT if stale else _merit_of(note, lead)
        if n != note.lead and theirs < merit:
            row, merit = n, theirs
    if row >= 0:
        lead = leads[row]
        lead.kind, lead.time, lead.last, lead.ready, lead.vx, lead.vy = NO_EVIDENCE, NEVER, NEVER, False, 0, 0
    return row


@inline
def _by_ally(sources: Sources, selves: Array, hunted: Array, who: int, noise: Any) -> bool:
    """Whether a fellow guard, or one of its faction, is in view in the region that a noise came from."""
    slots, faction = sources.slots, sources.keepers[who].faction
    head = slots.heads[who]
    for at in range(head.start, head.start + head.count):
        other = slots.subject[at]
        if slots.flags[at] & IN_VIEW and other != who and not hunted[slots.guise[at]]:
            fellow = other < len(sources.is_guard) and sources.is_guard[other]
            x, y, z = _coords(slots, wide(at))
            away = (x - noise.x) ** 2 + (y - noise.y) ** 2 + (z - noise.z) ** 2
            if away <= noise.radius**2 and (fellow or 0 <= faction == sources.keepers[other].faction):
                return True
    return False


@inline
def _hear(rule: Any, note: Any, leads: Array, noise: Any, subject: int, now: int) -> None:
    """A noise that goes on in one region, such as an alarm, is one piece of evidence."""
    for lead in leads:
        same = lead.kind == NOISE and lead.subject == subject and lead.spot == noise.spot
        if same and now < lead.last + rule.retention:
            lead.last = now
            return
    row = _vacate(rule, note, leads, _merit(note, NOISE, now, (noise.x, noise.y, noise.z), subject), now)
    if row >= 0:
        lead = leads[row]
        put(lead, noise)
        lead.kind, lead.subject, lead.time, lead.last, lead.spent = NOISE, subject, now, now, False
        lead.attempts, lead.inspections, lead.travel = 0, 0, 0.0


@inline
def deadline_of(rule: Any, lead: Any) -> int:
    span = min(rule.retention, rule.max_search) if lead.kind >= MEMORY else rule.retention
    return lead.time + span  # type: ignore[no-any-return]


@inline
def best_lead(rule: Any, note: Any, leads: Array, now: int) -> int:
    """The strongest kind; within it one that it is ready for, the one that is held, or the best; or -1."""
    best, top = -1, _NO_MERIT
    for n in range(len(leads)):
        lead = leads[n]
        fresh = lead.kind != NO_EVIDENCE and not lead.spent and now < deadline_of(rule, lead)
        if fresh or lead.kind == SIGHT:
            held = n == note.lead and now < note.held_since + rule.target_hold
            kind, time, nearness, tie = _merit_of(note, lead)
            merit = 4 * kind + 2 * (lead.kind == SIGHT and lead.ready) + held, time, nearness, tie
            if merit > top:
                best, top = n, merit
    return best
