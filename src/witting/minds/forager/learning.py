"""What a forager makes of what has just happened to it: opinions of kinds, and trust in callers."""

import math
from typing import Any

from witting.core.compile import Array, inline, wide
from witting.core.encounters import (
    CALL,
    COMFORT,
    CONSUMING,
    ENERGY,
    FEAR,
    HEALTH,
    HUNGER,
    INSPECTING,
    NEARING,
    PRAISE,
    RESOURCES,
    SCOLD,
    THIRST,
)
from witting.core.intents import BLOCKED, DONE, FAILED
from witting.minds.advice import CONSUMED, HARMED, NOTICED, stir
from witting.minds.forager.attending import enlist, find, opinion
from witting.minds.forager.records import (
    CONSUMES,
    DRINK,
    EAT,
    FAMILIARITY,
    HURT,
    POISON,
    TRUST,
    VALENCE,
    Desk,
    Lore,
    Self,
    after,
    shun,
)
from witting.minds.forager.tidings import ATE, DRANK, INSPECTED, TRUSTED, WAS_HURT, announce, opine, recount

#: The familiarity that a first sight gives, and that consuming something adds.
GLANCE, _TASTE = 0.1, 0.25
#: The seconds for which a call draws it, and for which what follows an answer is put down to the caller.
CALL_TIME, ANSWER_TIME = 15.0, 10.0
#: An outcome above this is a good one.
_GOOD = 0.05
#: The most subjects that one decision can add to those that it knows of.
MOST_NEW = 8


@inline
def outcome_of(change: Array) -> float:
    """How good some changes to its body are, from -1 to 1."""
    total = (
        change[ENERGY] + change[COMFORT] + 3 * change[HEALTH] - change[HUNGER] - change[THIRST] - change[FEAR]
    )
    return min(max(total, -1.0), 1.0)


@inline
def held(me: Self, desk: Desk, subject: int, role: int, usual: float) -> float:
    return opinion(desk, find(desk, wide(me.mood.listed), subject), role, usual)


@inline
def hold(me: Self, desk: Desk, subject: int, role: int, value: float) -> None:
    """Take up an opinion, for this decision and as a fact."""
    if subject < 0 or not (me.settings.learns or role == TRUST):
        return
    index = find(desk, wide(me.mood.listed), subject)
    if index < 0:
        index = wide(me.mood.listed)
        enlist(desk, index, subject)
        desk.entries[index].group = 0
        me.mood.listed += 1
    if opinion(desk, index, role, math.nan) != value:
        desk.entries[index].value[role] = value
        desk.entries[index].has |= 1 << role
        opine(me, role, subject, value)
        if role == TRUST:
            announce(me, TRUSTED, subject, value)


@inline
def learn(me: Self, lore: Lore, desk: Desk, impacts: Array, address: Any, outcome: int) -> None:
    _take_outcome(me, outcome)
    me.mood.stung = impacts[NEARING].subject
    good, harm = outcome == DONE and me.notes.action == CONSUMES and me.notes.plain, False
    for how in range(len(impacts)):
        impact = impacts[how]
        if impact.subject >= 0:
            good |= _take_impact(me, lore, desk, impact, how) > _GOOD
            harm |= impact.change[HEALTH] < 0
            impact.subject = -1
            for resource in range(len(RESOURCES)):
                impact.change[resource] = 0.0
    speaker, tone = wide(address.speaker), -1
    if address.time > me.notes.addressed_at:
        tone = _listen(me, desk, address)
    answering = wide(me.notes.answered if me.now <= me.notes.answer_until else -1)
    whose, aim, rate = answering, 0.0, me.settings.trust_rate
    if answering >= 0 and (harm or (tone == SCOLD and speaker == answering)):
        me.notes.answer_until = 0
    elif answering >= 0 and not me.notes.rewarded and (good or (tone == PRAISE and speaker == answering)):
        aim, me.notes.rewarded = 1.0, True
    else:
        whose, rate = speaker if tone == SCOLD else -1, rate / 4
    if whose >= 0:
        trust = held(me, desk, whose, TRUST, me.settings.trust)
        hold(me, desk, whose, TRUST, trust + rate * (aim - trust))


@inline
def _take_outcome(me: Self, outcome: int) -> None:
    """A cell that stops it twice running is walked round: once may be something that it has pushed aside."""
    notes = me.notes
    if outcome == FAILED and notes.subject >= 0:
        shun(me, wide(notes.subject))
    if outcome == BLOCKED and notes.bumped == notes.to:
        notes.barred, notes.barred_until = notes.to, after(me.now, me.settings.patience)
    notes.bumped = notes.to if outcome == BLOCKED else -1
    if outcome == DONE and notes.action == CONSUMES:
        stir(me.advice, CONSUMED, wide(notes.subject))
        if notes.plain:
            recount(me, ATE if notes.motive == EAT else DRANK, wide(notes.subject), 0.1)


@inline
def _take_impact(me: Self, lore: Lore, desk: Desk, impact: Any, how: int) -> float:
    """Returns the outcome."""
    kind, outcome = wide(lore.pages[lore.page_of[impact.looks]].kind), outcome_of(impact.change)
    if outcome or how != INSPECTING:
        valence = held(me, desk, kind, VALENCE, 0.0)
        hold(me, desk, kind, VALENCE, valence + me.settings.learning_rate * (outcome - valence))
    episode = WAS_HURT
    if how == NEARING:
        hold(me, desk, kind, HURT, impact.rate)
    else:
        gain = _TASTE if how == CONSUMING else impact.familiarity
        familiarity = held(me, desk, kind, FAMILIARITY, 0.0) + gain
        hold(me, desk, kind, FAMILIARITY, min(max(familiarity, 0.0), 1.0))
        if not math.isnan(impact.poison):
            hold(me, desk, kind, POISON, impact.poison)
        episode = INSPECTED if how == INSPECTING else DRANK if me.notes.motive == DRINK else ATE
    recount(me, episode, wide(impact.subject), outcome)
    if impact.change[HEALTH] < 0:
        stir(me.advice, HARMED, wide(impact.subject))
    return outcome


@inline
def _listen(me: Self, desk: Desk, address: Any) -> int:
    """A call draws it for a while, and a scolding puts it off what it was making for. Returns the tone."""
    notes = me.notes
    notes.addressed_at, notes.paused_until = address.time, after(me.now, me.settings.hesitation / 2)
    if address.tone == CALL:
        notes.caller, notes.call_spot, notes.call = address.speaker, address.spot, address.loudness
        notes.call_until = after(me.now, CALL_TIME)
    elif address.tone == SCOLD:
        notes.warned, notes.warned_until = notes.subject, after(me.now, ANSWER_TIME)
        notes.warning = address.loudness * held(me, desk, wide(address.speaker), TRUST, me.settings.trust)
        notes.call_until *= address.speaker != notes.caller
    return wide(address.tone)  # type: ignore[no-any-return]


@inline
def notice(me: Self, lore: Lore, desk: Desk) -> None:
    """Of the things in view whose kind it has never met, take note of the first."""
    first, kind = -1, -1
    for thing in desk.known[: me.mood.known * me.settings.learns]:
        if thing.novelty == 1 and thing.in_view and (first < 0 or thing.subject < first):
            first, kind = thing.subject, wide(lore.pages[thing.page].kind)
    if first >= 0:
        hold(me, desk, kind, FAMILIARITY, GLANCE)
        stir(me.advice, NOTICED, wide(first))
