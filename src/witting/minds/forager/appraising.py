"""How much a forager wants and fears each thing that it heeds."""

import math
from typing import Any

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.guide import COLD, DANGER_SMELL, FOOD_SMELL, GLOW, HEAT, HOME_SMELL, NOISE, WATER_SMELL
from witting.memory.ledger import Ledger
from witting.minds.advice import COMFORT, COMPANY, CURIOSITY, HUNGER, REST, SAFETY, THIRST
from witting.minds.forager.attending import (
    BARE,
    BLOCKING,
    HOLDS_FOOD,
    HOLDS_WATER,
    attend,
    find,
    gather,
    opinion,
)
from witting.minds.forager.records import (
    BASK,
    DRINK,
    EAT,
    FAMILIARITY,
    HURT,
    POISON,
    SHELTER,
    SOCIALIZE,
    STUDY,
    VALENCE,
    Desk,
    Lore,
    Self,
    steps_between,
)

#: A need is dire from this level, and energy from one less this.
DIRE = 0.9
#: Above this, hunger and thirst grow three times as pressing.
_GNAWING = 0.8
#: Someone trusted less than this is a threat.
_WARY = 0.4


@inline
def _level(levels: Array, column: int, usual: float) -> float:
    return levels[column] if column >= 0 and not math.isnan(levels[column]) else usual


@inline
def _pressing(level: float, priority: float, guarded: bool) -> float:
    """No advice makes a dire need count for less."""
    return (level + 2 * max(level - _GNAWING, 0.0)) * (
        max(priority, 1.0) if guarded and level >= DIRE else priority
    )


@inline
def feel(me: Self, lore: Lore, levels: Array, spot: int) -> None:
    """Fill in its mood."""
    mood, own, priority, column = me.mood, me.settings, me.advice.priority, lore.level
    mood.hunger, mood.thirst = _level(levels, column[0], 0.0), _level(levels, column[1], 0.0)
    mood.energy, mood.fear = _level(levels, column[2], 1.0), _level(levels, column[3], 0.0)
    mood.comfort, mood.health = _level(levels, column[4], 0.5), _level(levels, column[5], 1.0)
    mood.temperature, mood.boredom = _level(levels, column[6], 0.5), _level(levels, column[7], 0.0)
    tired, uneasy, want = 1 - mood.energy, 1 - mood.comfort, mood.want
    want[HUNGER] = _pressing(mood.hunger, priority[HUNGER], own.arbiter)
    want[THIRST] = _pressing(mood.thirst, priority[THIRST], own.arbiter)
    want[REST] = _pressing(tired, priority[REST], own.arbiter) * tired
    want[SAFETY] = mood.fear * mood.fear * priority[SAFETY]
    want[COMFORT] = 0.7 * uneasy * uneasy * priority[COMFORT]
    want[CURIOSITY] = own.curiosity * (0.75 + 0.5 * mood.boredom) * priority[CURIOSITY]
    want[COMPANY] = 0.55 * uneasy * uneasy * priority[COMPANY]
    mood.wariness, mood.spot = (own.caution + mood.fear) * priority[SAFETY], spot
    mood.danger = me.whiffs[lore.channel[DANGER_SMELL]].here if lore.channel[DANGER_SMELL] >= 0 else 0.0


@kernel
def appraise_all(
    ledger: Ledger, lore: Lore, who: int, now: int, mood: Any, desk: Desk, subjects: Array
) -> None:
    """Appraise everything that it knows the place of, for people to read. ``subjects`` is scratch."""
    mood.listed = listed = gather(ledger, lore, who, now, desk)
    for index in range(listed):
        subjects[index] = desk.entries[index].subject
    mood.known = attend(lore, desk, listed, wide(mood.spot), subjects[:listed], 0) if mood.spot >= 0 else 0
    appraise(mood, lore, desk)


@inline
def appraise(mood: Any, lore: Lore, desk: Desk) -> None:
    """Appraise all that it heeds, and find the menace."""
    worst = 0.0
    mood.menace = mood.snags = -1
    # Heat is no threat to one who is cold, nor cold to one who is hot.
    warmth = mood.temperature
    tender = min(max((warmth - 0.2) / 0.3, 0.0), 1.0), min(max((0.8 - warmth) / 0.3, 0.0), 1.0)
    for index in range(mood.known):
        thing = desk.known[unsigned(index)]
        page = lore.pages[unsigned(thing.page)]
        thing.distance = steps_between(wide(thing.spot), wide(mood.spot))
        _recollect(thing, page, desk, find(desk, wide(mood.listed), wide(page.kind)))
        _dread(thing, page, tender, lore)
        _desire(thing, page, mood)
        tied = thing.felt == worst and mood.menace >= 0 and thing.subject < desk.known[mood.menace].subject
        if thing.felt > worst or tied:
            worst, mood.menace = thing.felt, index


@inline
def _recollect(thing: Any, page: Any, desk: Desk, kind: int) -> None:
    thing.valence = min(max(opinion(desk, kind, VALENCE, 0.0), -1.0), 1.0)
    thing.poison, thing.hurt = (
        opinion(desk, kind, POISON, math.nan),
        opinion(desk, kind, HURT, 0.0),
    )
    thing.novelty = 1 - min(max(opinion(desk, kind, FAMILIARITY, 0.0), 0.0), 1.0)
    thing.novelty *= thing.page != 0
    thing.uncertainty = max(thing.novelty / 2, page.mystery if math.isnan(thing.poison) else 0.0)
    harm = (thing.poison if thing.poison > 0 else 0.0) + 3 * max(thing.hurt, 0.0)
    thing.recalled = min(max(-thing.valence, 0.0) + min(2 * harm, 0.7), 1.0)
    stocked, thing.blocks = thing.sort & BARE == 0, thing.sort & BLOCKING != 0
    thing.edible = stocked & page.edible | (thing.sort & HOLDS_FOOD != 0)
    thing.drinkable = stocked & page.drinkable | (thing.sort & HOLDS_WATER != 0)


@inline
def _dread(thing: Any, page: Any, tender: tuple[float, float], lore: Lore) -> None:
    """``tender`` is how far heat, and cold, count as threats."""
    distance = unsigned(min(thing.distance, lore.falloff.shape[1] - 1))
    distrust = 1.5 * (_WARY - thing.trust) if thing.trust < _WARY else 0.0
    peak = max(page.cue[DANGER_SMELL], min(6 * thing.hurt, 1.0), min(distrust, 1.0))
    heat, cold = page.cue[HEAT] * tender[0], page.cue[COLD] * tender[1]
    smelt = peak * lore.falloff[DANGER_SMELL, distance]
    warmed, chilled = heat * lore.falloff[HEAT, distance], cold * lore.falloff[COLD, distance]
    thing.peak, thing.felt = max(peak, heat, cold), max(smelt, warmed, chilled)
    thing.source = COLD if chilled > max(smelt, warmed) else HEAT if warmed > smelt else DANGER_SMELL


@inline
def _desire(thing: Any, page: Any, mood: Any) -> None:
    """Each desire is a need times its cue, to which a good memory adds."""
    want, desire, cue, liking = mood.want, thing.desire, page.cue, max(thing.valence, 0.0)
    desire[EAT - EAT] = want[HUNGER] * (max(cue[FOOD_SMELL], 0.7) + liking) * thing.edible
    desire[DRINK - EAT] = want[THIRST] * (max(cue[WATER_SMELL], 0.8) + liking) * thing.drinkable
    refuge = max(want[COMFORT], want[REST], want[SAFETY])
    desire[SHELTER - EAT] = refuge * (max(cue[HOME_SMELL], 0.7) + liking) * page.shelter
    desire[BASK - EAT] = 3 * max(
        (0.4 - mood.temperature) * cue[HEAT], (mood.temperature - 0.6) * cue[COLD], 0.0
    )
    fondness = thing.trust - _WARY if thing.trust >= 0 else 0.0
    desire[SOCIALIZE - EAT] = want[COMPANY] * max(0.7 + liking + fondness, 0.0) * page.social_like
    lure = 0.45 + 0.5 * thing.uncertainty + 0.3 * max(cue[NOISE], cue[GLOW])
    desire[STUDY - EAT] = want[CURIOSITY] * thing.novelty * lure * page.inspectable
