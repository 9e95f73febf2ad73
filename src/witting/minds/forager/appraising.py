"""From a forager's body and facts to how much it wants and fears each thing that it knows of."""

import math
from typing import Any

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.guide import COLD, DANGER_SMELL, FOOD_SMELL, GLOW, HEAT, HOME_SMELL, NOISE, WATER_SMELL
from witting.core.percepts import GONE, IN_VIEW
from witting.core.predicates import SYMBOL
from witting.memory.ledger import Ledger
from witting.minds.advice import COMFORT, COMPANY, CURIOSITY, HUNGER, REST, SAFETY, THIRST
from witting.minds.forager.records import (
    BASK,
    BLOCKS,
    DRINK,
    EAT,
    FAMILIARITY,
    FOOD,
    HURT,
    LOCKED,
    LOOKS,
    POISON,
    SHELTER,
    SOCIALIZE,
    STUDY,
    TRUST,
    VALENCE,
    WATER,
    Desk,
    Lore,
    Self,
    find,
    steps_between,
)

#: A need is dire from this level, and energy from one less this.
DIRE = 0.9
#: Above this, hunger and thirst grow three times as pressing.
_GNAWING = 0.8
#: What was seen bare or locked this long ago is worth another look.
_STALE = 60 * SECOND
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


@inline
def enlist(desk: Desk, index: int, subject: int) -> Any:
    """Begin the entry for a subject of which nothing is known yet."""
    thing, desk.where[subject] = desk.known[index], index
    thing.subject, thing.spot, thing.page, thing.in_view, thing.stale = subject, -1, 0, False, False
    for role in range(TRUST + 1):
        thing.value[role] = math.nan
    return thing


@kernel
def gather(ledger: Ledger, lore: Lore, who: int, now: int, desk: Desk) -> int:
    """List the subjects of a forager's facts, and return how many. Its own come before its faction's."""
    slots, details, count = ledger.slots, ledger.details, 0
    for keeper in (who, wide(ledger.keepers[who].faction)):
        if keeper < 0:
            break
        head, rows, own = slots.heads[keeper], details.heads[keeper], count
        for slot in range(head.count):
            at = unsigned(head.start + slot)
            subject, flags = wide(slots.subject[at]), slots.flags[at]
            if own == 0 or find(desk, own, subject) < 0:
                thing, count = enlist(desk, count, subject), count + 1
                missed = keeper != who and ledger.missed[who, slot] != 0
                if not (flags & GONE or missed or slots.observed[at] == NEVER or subject == who):
                    thing.spot, thing.in_view = slots.spot[at], flags & IN_VIEW != 0
        for row in range(rows.start, rows.start + rows.count):
            at = unsigned(row)
            role, value = lore.role[details.predicate[at]], details.value[at]
            thing = desk.known[desk.where[slots.subject[unsigned(head.start + details.slot[at])]]]
            if (
                role < 0
                or (role == LOOKS) != (details.form[at] == SYMBOL)
                or not math.isnan(thing.value[role])
            ):
                continue
            thing.value[role] = value
            if role == LOOKS:
                thing.page = lore.page_of[int(value)] if value < len(lore.page_of) else 0
            elif role in (FOOD, WATER, LOCKED):
                thing.stale = not thing.in_view and now - details.observed[at] > _STALE
                if role == LOCKED:
                    thing.spot = slots.spot[unsigned(head.start + details.slot[at])]
    return count


@inline
def opinion(desk: Desk, count: int, subject: int, role: int, usual: float) -> float:
    index = find(desk, count, subject)
    value = desk.known[index].value[role] if index >= 0 else math.nan
    return usual if math.isnan(value) else value


@kernel
def appraise(mood: Any, lore: Lore, desk: Desk, count: int) -> None:
    """Appraise all that has a place, and find the menace."""
    worst = 0.0
    mood.known, mood.menace = count, -1
    for index in range(count):
        thing = desk.known[index]
        if thing.spot < 0:
            continue
        page = lore.pages[thing.page]
        thing.distance = steps_between(wide(thing.spot), wide(mood.spot))
        _recollect(thing, page, desk, count)
        _dread(thing, page, mood, lore)
        _desire(thing, page, mood)
        tied = thing.felt == worst and mood.menace >= 0 and thing.subject < desk.known[mood.menace].subject
        if thing.felt > worst or tied:
            worst, mood.menace = thing.felt, index


@inline
def _recollect(thing: Any, page: Any, desk: Desk, count: int) -> None:
    kind, familiarity = find(desk, count, wide(page.kind)), 0.0
    thing.valence, thing.poison, thing.hurt = 0.0, math.nan, 0.0
    if kind >= 0:
        value = desk.known[kind].value
        thing.valence = 0.0 if math.isnan(value[VALENCE]) else min(max(value[VALENCE], -1.0), 1.0)
        thing.poison, thing.hurt = value[POISON], value[HURT] if value[HURT] > 0 else 0.0
        familiarity = min(value[FAMILIARITY], 1.0) if value[FAMILIARITY] > 0 else 0.0
    thing.novelty = 1 - familiarity if thing.page else 0.0
    thing.uncertainty = max(thing.novelty / 2, page.mystery if math.isnan(thing.poison) else 0.0)
    thing.recalled = min(
        max(-thing.valence, 0.0) + (min(2 * thing.poison, 0.7) if thing.poison > 0 else 0.0), 1.0
    )
    food, water = thing.value[FOOD], thing.value[WATER]
    stocked = thing.stale or food > 0 or water > 0 or (math.isnan(food) and math.isnan(water))
    thing.edible = stocked and (page.edible or food > 0 or (food == 0 and thing.stale))
    thing.drinkable = stocked and (page.drinkable or water > 0 or (water == 0 and thing.stale))
    thing.blocks = thing.value[BLOCKS] > 0 or (thing.value[LOCKED] > 0 and not thing.stale)


@inline
def _dread(thing: Any, page: Any, mood: Any, lore: Lore) -> None:
    """Heat is no threat to one who is cold, nor cold to one who is hot."""
    distance = min(thing.distance, lore.falloff.shape[1] - 1)
    distrust = 1.5 * (_WARY - thing.value[TRUST]) if thing.value[TRUST] < _WARY else 0.0
    thing.peak = max(page.cue[DANGER_SMELL], min(6 * thing.hurt, 1.0), min(distrust, 1.0))
    thing.felt, thing.source = thing.peak * lore.falloff[DANGER_SMELL, distance], DANGER_SMELL
    for cue, margin in ((HEAT, mood.temperature - 0.2), (COLD, 0.8 - mood.temperature)):
        if page.cue[cue]:
            peak = page.cue[cue] * min(max(margin / 0.3, 0.0), 1.0)
            thing.peak = max(thing.peak, peak)
            if peak * lore.falloff[cue, distance] > thing.felt:
                thing.felt, thing.source = peak * lore.falloff[cue, distance], cue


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
    fondness = thing.value[TRUST] - _WARY if thing.value[TRUST] >= 0 else 0.0
    desire[SOCIALIZE - EAT] = want[COMPANY] * max(0.7 + liking + fondness, 0.0) * page.social_like
    lure = 0.45 + 0.5 * thing.uncertainty + 0.3 * max(cue[NOISE], cue[GLOW])
    desire[STUDY - EAT] = want[CURIOSITY] * thing.novelty * lure * page.inspectable
