"""The best course for each of a forager's motives, with what advice adds to it."""

import math
from typing import Any

from witting.core.clock import SECOND
from witting.core.compile import inline, trailing_zeros, unsigned, wide
from witting.minds.advice import (
    APPROACH,
    AVOID,
    COMPANY,
    CURIOSITY,
    HUNGER,
    IMPOSSIBLE,
    INSPECT,
    LETHAL,
    NEEDY,
    NO_VETO,
    PARTAKE,
    REPOSE,
    REST,
    ROAM,
    SEEK_SHELTER,
    THIRST,
    VOCALIZE,
    pull,
)
from witting.minds.forager.appraising import DIRE
from witting.minds.forager.attending import heeded
from witting.minds.forager.learning import GLANCE, held
from witting.minds.forager.records import (
    ANSWER,
    BASK,
    CONSUMES,
    DOZE,
    DRINK,
    EAT,
    EXPLORE,
    FLEE,
    INSPECTS,
    NEAR,
    RESTS,
    SHELTER,
    SOCIALIZE,
    STUDY,
    TRUST,
    VOCALIZES,
    VOICE,
    WAITS,
    Desk,
    Lore,
    Self,
    steps_between,
)

#: What it adds to the course that it is on, so that it does not dither.
_RESOLVE = 0.08
#: The steps that halve an object's appeal.
_FAR = 30.0
#: Within this many steps, something that it is advised to avoid is backed away from, for so
#: long. After that it is only walked round, as is all whose threat comes to ``RISKY``.
CLOSE, _RECOIL, RISKY = 3, 3 * SECOND, 0.25
#: A threat has to come to this before it runs; and what running is worth once it has been hurt.
_NERVE, _PAIN = 0.25, 0.9
#: What staying in a shelter is worth, however comfortable it is.
_COSY = 0.22


@inline
def resolve_directive(me: Self, lore: Lore, desk: Desk) -> int:
    """Set how much its advice pulls. Returns the reason if that is overruled before anything is weighed."""
    mood, directive, reason = me.mood, me.advice.directive, NO_VETO
    mood.pull = pull(me.advice)
    if not mood.pull:
        return NO_VETO
    index = heeded(desk, wide(mood.listed), wide(me.advice.target))
    placed = index >= 0
    thing, feeds = desk.known[max(index, 0)], directive == ROAM
    if placed and directive in (APPROACH, PARTAKE):
        feeds = (mood.hunger >= DIRE and thing.edible) or (mood.thirst >= DIRE and thing.drinkable)
    relieves = feeds if max(mood.hunger, mood.thirst) >= DIRE else False
    relieves |= mood.energy <= 1 - DIRE + 1e-9 and directive in (REPOSE, SEEK_SHELTER)
    if (
        (directive in (APPROACH, INSPECT, PARTAKE) and not placed)
        or (directive == PARTAKE and not (thing.edible or thing.drinkable))
        or (directive == INSPECT and not lore.pages[thing.page].inspectable)
    ):
        reason = IMPOSSIBLE
    elif me.settings.arbiter and directive == PARTAKE and thing.poison >= mood.health:
        reason = LETHAL
    elif (
        me.settings.arbiter and max(mood.hunger, mood.thirst, 1 - mood.energy + 1e-9) >= DIRE and not relieves
    ):
        reason = NEEDY
    if reason != NO_VETO:
        mood.pull = 0.0
    return reason


@inline
def weigh(me: Self, lore: Lore, desk: Desk) -> None:
    """Fill in every option."""
    me.mood.instinct, me.mood.misgiving = -math.inf, 0.0
    for option in me.options:
        option.score, option.pull, option.desire, option.fear, option.memory = -math.inf, 0.0, 0.0, 0.0, 0.0
        option.subject = option.spot = option.action = -1
        option.reach, option.deed, option.veto = 0, WAITS, NO_VETO
    peckish = me.settings.peckish_at
    sated = (me.mood.hunger < peckish) << EAT | (me.mood.thirst < peckish) << DRINK
    for thing in desk.known[: me.mood.known]:
        _weigh_thing(me, lore, desk, thing, sated)
    _weigh_flight(me, desk)
    _weigh_call(me, desk)
    _weigh_own(me)


@inline
def _offer(me: Self, motive: int, score: float, pulled: float, subject: int, spot: int, deed: int) -> bool:
    """Make this a motive's option if it is the best so far, and return whether it is."""
    option = me.options[motive]
    if motive == me.notes.motive and subject == me.notes.subject and motive != EXPLORE:
        score += _RESOLVE * (score + pulled > 0)
    me.mood.instinct = max(me.mood.instinct, score)
    best = option.score + option.pull
    if score + pulled < best or (score + pulled == best and subject > option.subject):
        return False
    option.score, option.pull, option.subject, option.spot, option.deed = score, pulled, subject, spot, deed
    return True


@inline
def _pull_on(me: Self, thing: Any, motive: int) -> float:
    directive, target = me.advice.directive, me.advice.target
    if directive == SEEK_SHELTER:
        return me.mood.pull * (motive == SHELTER and (target < 0 or target == thing.subject))  # type: ignore[no-any-return]
    if target != thing.subject:
        return 0.0
    meant = directive == (PARTAKE if motive <= DRINK else INSPECT if motive == STUDY else APPROACH)
    return -me.mood.pull if directive == AVOID else me.mood.pull * (meant and not SHELTER <= motive < STUDY)  # type: ignore[no-any-return]


@inline
def _weigh_thing(me: Self, lore: Lore, desk: Desk, thing: Any, sated: int) -> None:
    """Offer a thing to each motive that desires it. Only advice offers it to one in the mask ``sated``."""
    mood, page, desires = me.mood, lore.pages[unsigned(thing.page)], thing.desire
    strongest, offered = 0.0, wide(page.shelter) << SHELTER
    for motive in range(EAT, NEAR):
        strongest = max(strongest, desires[motive - EAT])
        offered |= (desires[motive - EAT] > 0) << motive
    offered &= ~sated
    if mood.pull:
        serves = thing.edible, thing.drinkable, page.shelter, False, False, page.inspectable, True
        for motive in range(EAT, NEAR + 1):
            offered |= (serves[motive - EAT] and _pull_on(me, thing, motive) > 0) << motive
    while offered:
        motive, offered = wide(trailing_zeros(offered)), offered & offered - 1
        desire = desires[unsigned(motive - EAT)] if motive < NEAR else strongest
        pulled = _pull_on(me, thing, motive) if mood.pull else 0.0
        _weigh_course(me, thing, page, motive, desire, pulled, _fear_of(me, lore, desk, thing))


@inline
def _fear_of(me: Self, lore: Lore, desk: Desk, thing: Any) -> float:
    """The menace counts against what stands near it, and not against what lies beyond."""
    mood, notes, threat = me.mood, me.notes, thing.felt
    if mood.menace >= 0:
        menace = desk.known[mood.menace]
        apart = min(steps_between(wide(menace.spot), wide(thing.spot)), lore.falloff.shape[1] - 1)
        threat = max(threat, min(menace.felt, menace.peak * lore.falloff[menace.source, apart]))
    warned = (thing.subject == notes.warned) & (me.now < notes.warned_until)
    return mood.wariness * threat + notes.warning * warned  # type: ignore[no-any-return]


@inline
def _weigh_course(
    me: Self, thing: Any, page: Any, motive: int, desire: float, pulled: float, fear: float
) -> None:
    mood, option, subject = me.mood, me.options[unsigned(motive)], wide(thing.subject)
    reach = 0 if motive == SHELTER and page.enterable else 2 if motive == BASK else 1
    if motive == SHELTER and thing.distance <= reach:
        desire = max(desire, _COSY)
    memory = mood.wariness * thing.recalled
    score = desire / (1 + thing.distance / _FAR) - fear - memory
    if (motive == me.notes.motive) & (subject == me.notes.subject):
        mood.misgiving = fear
    elif (score + pulled < option.score + option.pull) & (score <= mood.instinct):
        return
    if pulled <= 0 and thing.shunned:
        return
    if _offer(me, motive, score, pulled, subject, wide(thing.spot), _deed(me, thing, page, motive)):
        option.reach, option.desire, option.fear, option.memory = reach, desire, fear, memory


@inline
def _deed(me: Self, thing: Any, page: Any, motive: int) -> int:
    """Unless it is famished, it looks closely at a new food before it eats."""
    if motive <= DRINK:
        strange = math.isnan(thing.poison) and thing.novelty > 1 - 1.01 * GLANCE and page.inspectable
        return (
            INSPECTS
            if strange and me.settings.learns and max(me.mood.hunger, me.mood.thirst) < DIRE
            else CONSUMES
        )
    if motive == STUDY:
        return INSPECTS
    return RESTS if motive in (SHELTER, SOCIALIZE) and me.mood.energy < 1 else WAITS


@inline
def _weigh_flight(me: Self, desk: Desk) -> None:
    mood, subject, spot, threat = me.mood, -1, -1, 0.7 * me.mood.danger
    if mood.menace >= 0 and desk.known[mood.menace].felt > threat / 4:
        menace = desk.known[mood.menace]
        subject, spot, threat = wide(menace.subject), wide(menace.spot), max(threat, menace.felt)
    if threat > 0:
        _offer(me, FLEE, mood.wariness * threat - _NERVE, 0.0, subject, spot, WAITS)
    index = heeded(desk, wide(mood.listed), wide(mood.stung))
    if index >= 0:
        _offer(me, FLEE, _PAIN, 0.0, wide(mood.stung), wide(desk.known[index].spot), WAITS)
    index = heeded(desk, wide(mood.listed), wide(me.advice.target))
    if mood.pull and me.advice.directive == AVOID and index >= 0:
        thing = desk.known[index]
        thing.peak = max(thing.peak, mood.pull + RISKY)
        if thing.distance <= CLOSE and me.now - me.advice.since <= _RECOIL:
            score = max(mood.wariness * thing.felt - _NERVE, 0.0)
            _offer(me, FLEE, score, mood.pull, wide(thing.subject), wide(thing.spot), WAITS)


@inline
def _weigh_call(me: Self, desk: Desk) -> None:
    """It makes for where it sees the caller, or else for where the voice came from."""
    notes, caller = me.notes, wide(me.notes.caller)
    if me.now < notes.call_until:
        index = heeded(desk, wide(me.mood.listed), caller)
        seen = index >= 0 and desk.known[index].in_view
        notes.call_spot = desk.known[index].spot if seen else notes.call_spot
        notes.call_trust = held(me, desk, caller, TRUST, me.settings.trust)
        score = notes.call_trust * notes.call * me.advice.priority[COMPANY]
        pulled = me.mood.pull * ((me.advice.directive == APPROACH) - wide(me.advice.directive == AVOID))
        _offer(
            me,
            ANSWER,
            score,
            pulled * (me.advice.target == caller),
            caller,
            wide(notes.call_spot),
            VOCALIZES,
        )
        me.options[ANSWER].reach = 1


@inline
def lacks(me: Self, motive: int) -> float:
    """How much it needs food or water, if it knows of none that it likes."""
    level, option = me.mood.hunger if motive == EAT else me.mood.thirst, me.options[motive]
    if level < me.settings.peckish_at or (option.score > 0 and option.memory < _NERVE):
        return 0.0
    return me.mood.want[HUNGER if motive == EAT else THIRST]  # type: ignore[no-any-return]


@inline
def _weigh_own(me: Self) -> None:
    """The motives that have no object."""
    mood, notes, directive, none = me.mood, me.notes, me.advice.directive, -1
    lack = max(lacks(me, EAT), lacks(me, DRINK))
    roving = (0.15 + 0.35 * mood.boredom) * mood.want[CURIOSITY] / (0.75 + 0.5 * mood.boredom)
    _offer(
        me,
        EXPLORE,
        max(roving, min(0.55 * lack, 0.45)),
        mood.pull * (directive == ROAM),
        none,
        none,
        WAITS,
    )
    tired = mood.want[REST] * (1.2 if mood.energy <= 0.15 else 0.6)
    if notes.motive == DOZE and mood.energy < 0.9:
        tired = max(tired, 0.35)
    _offer(me, DOZE, tired, mood.pull * (directive == REPOSE), none, none, RESTS)
    upset, quiet = max(lack - 0.3, mood.fear), me.now - notes.voiced_at
    urge = (
        upset if upset > 0.45 and quiet > 15 * SECOND else 0.33 * (mood.comfort > 0.9 and quiet > 40 * SECOND)
    )
    _offer(me, VOICE, min(urge, 0.6), mood.pull * (directive == VOCALIZE), none, none, VOCALIZES)
