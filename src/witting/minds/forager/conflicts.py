"""When a forager is torn, and when it shies from something that it was making for."""

from witting.core.clock import SECOND
from witting.core.compile import inline, wide
from witting.minds.advice import AVOID, AVOIDING, TORN, stir
from witting.minds.forager.attending import heeded
from witting.minds.forager.learning import GLANCE, held, hold
from witting.minds.forager.records import (
    CALL_DISTRUST,
    COMFORT_EXPLORATION,
    CONFLICTS,
    CURIOSITY_DANGER,
    DRINK,
    EAT,
    EXPLORE,
    FAMILIARITY,
    FLEE,
    HUNGER_FEAR,
    MEMORY_NEED,
    NO_MOTIVE,
    SHELTER,
    STUDY,
    THOUGHT_INSTINCT,
    VOICE,
    Desk,
    Lore,
    Self,
    after,
    shun,
    steps_between,
)
from witting.minds.forager.tidings import SHIED, SHIED_FROM, TORN_BY, announce, recount

#: A conflict counts once its weaker side comes to this, and is strong from the second.
NOTABLE, _STRONG = 0.15, 0.25
#: A conflict shows for so long after it was last felt, and is a new one after so long.
_LINGERS, _RESTS = 3 * SECOND, 12 * SECOND
#: It is torn only over what is within this many steps.
_AT_HAND = 5
_COUNT = len(CONFLICTS)


@inline
def _strain(me: Self, conflict: int, strength: float, subject: int) -> None:
    notes = me.notes
    if strength < NOTABLE or strength <= notes.strain[conflict]:
        return
    if me.now - notes.torn_at[conflict] > _RESTS:
        announce(me, TORN_BY + conflict, subject, strength)
        if strength >= _STRONG or conflict < COMFORT_EXPLORATION:
            stir(me.advice, TORN, wide(subject))
        if conflict < COMFORT_EXPLORATION:
            notes.paused_until = after(me.now, me.settings.hesitation)
    if notes.conflict < 0 or strength > notes.strain[notes.conflict]:
        notes.conflict, notes.about = conflict, subject
    notes.strain[conflict], notes.torn_at[conflict] = strength, me.now


@inline
def feel_conflicts(me: Self, desk: Desk, chosen: int, overruled: bool) -> None:
    """A desire is in conflict only if, left alone, it would have been about as strong as what was chosen."""
    notes, options, mood = me.notes, me.options, me.mood
    for conflict in range(_COUNT):
        notes.strain[conflict] = 0.0
    if notes.conflict >= 0 and me.now - notes.torn_at[notes.conflict] > _LINGERS:
        notes.conflict = notes.about = -1
    rival = 0.8 * options[chosen].score if chosen != NO_MOTIVE else 0.0
    for motive in (EAT, DRINK, STUDY):
        option = options[motive]
        if (
            option.subject >= 0
            and option.desire >= rival
            and steps_between(option.spot, mood.spot) <= _AT_HAND
        ):
            conflict = CURIOSITY_DANGER if motive == STUDY else HUNGER_FEAR
            _strain(me, conflict, min(option.desire, option.fear), wide(option.subject))
    _feel_temptation(me, desk, rival)
    if me.now < notes.call_until and notes.call_trust < 0.5:
        _strain(me, CALL_DISTRUST, notes.call * min(1 - notes.call_trust, 0.5), wide(notes.caller))
    home, away = options[SHELTER].score, options[EXPLORE].score
    if chosen in (SHELTER, EXPLORE) and abs(home - away) < 0.04:
        _strain(me, COMFORT_EXPLORATION, min(home, away), wide(options[SHELTER].subject))
    if chosen != NO_MOTIVE and chosen != VOICE:
        _strain(me, THOUGHT_INSTINCT, _dissent(me, chosen, overruled), wide(me.advice.target))


@inline
def _feel_temptation(me: Self, desk: Desk, rival: float) -> None:
    """Food or water that it remembers as bad tempts it, even on its way to something better."""
    most, subject, tempting = 0.0, wide(-1), max(rival, me.settings.peckish_at)
    for thing in desk.known[: me.mood.known]:
        desire = max(thing.desire[EAT - EAT], thing.desire[DRINK - EAT])
        if (thing.recalled > 0) & (thing.distance <= _AT_HAND) & (desire >= tempting):
            strength = min(desire, me.mood.wariness * thing.recalled)
            if strength > most or (strength == most and thing.subject < subject):
                most, subject = strength, wide(thing.subject)
    _strain(me, MEMORY_NEED, most, subject)


@inline
def _dissent(me: Self, chosen: int, overruled: bool) -> float:
    """How far its advice and what it would otherwise do are at odds."""
    mood, option = me.mood, me.options[chosen]
    if mood.pull and option.score < mood.instinct - 0.02:
        return min(option.score + option.pull, mood.instinct)  # type: ignore[no-any-return]
    if overruled or (mood.pull and option.pull <= 0 and me.advice.directive != AVOID):
        return min(0.3 * me.advice.strength, option.score)  # type: ignore[no-any-return]
    return 0.0


@inline
def lose_nerve(me: Self, lore: Lore, desk: Desk, chosen: int, subject: int) -> None:
    """If growing fear has turned it from what it was making for, it stops to look, and then keeps away."""
    notes, fear, target = me.notes, me.mood.misgiving, wide(me.notes.subject)
    turned = (
        notes.walking and EAT <= notes.motive < NO_MOTIVE and (chosen != notes.motive or subject != target)
    )
    if turned and (chosen == FLEE or fear > notes.misgiving):
        shun(me, target)
        notes.walking = False
        if fear >= NOTABLE:
            _shy(me, lore, desk, target, fear)
    if chosen == FLEE:
        notes.goal = -1
        _count_avoidance(me, subject, wide(subject >= 0))


@inline
def _shy(me: Self, lore: Lore, desk: Desk, subject: int, fear: float) -> None:
    """Even a look from afar takes some of the edge off its curiosity."""
    recount(me, SHIED_FROM, subject, -fear)
    announce(me, SHIED, subject, 0.0)
    me.notes.paused_until = after(me.now, me.settings.hesitation)
    _count_avoidance(me, subject, 2)
    if me.notes.motive == STUDY:
        kind = wide(lore.pages[desk.known[heeded(desk, wide(me.mood.listed), subject)].page].kind)
        familiarity = held(me, desk, kind, FAMILIARITY, 0.0) + 2 * GLANCE
        hold(me, desk, kind, FAMILIARITY, min(familiarity, 1.0))


@inline
def _count_avoidance(me: Self, subject: int, steps: int) -> None:
    """Three steps taken or held back on one thing's account, within ten seconds, are a major event."""
    notes = me.notes
    if subject != notes.avoided or me.now - notes.avoided_since > 10 * SECOND:
        notes.avoided, notes.avoided_since, notes.avoidances = subject, me.now, 0
    if notes.avoidances < 3 <= notes.avoidances + steps:
        stir(me.advice, AVOIDING, wide(subject))
    notes.avoidances += steps
