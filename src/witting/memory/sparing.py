"""What a full memory spares from passers-by: beliefs, what has stopped a walk, and what a hunter hunts.

These take at most half of a memory, so that they never leave it blind. Past that, the faintest of them
take their chance with the rest.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.percepts import FELT, IN_VIEW
from witting.core.predicates import BLOCKS, FLAG, HELD, LOCATION, LOCKED
from witting.core.select import narrow
from witting.memory.ledger import Ledger, Scratch

#: The standing of a slot. The higher it is, the later the slot gives way.
IDLE, PERCEIVED, SPARED = range(3)
_FAINTEST_HELD = -math.log(HELD)


class Cares(NamedTuple):
    """``predicates`` is a mask of those whose facts are spared, while they are held and not false.
    A blocker that was bumped into counts as a lock.

    ``hunted[quarry[who], guise]`` marks what a character hunts; its ``quarry`` is -1 if it hunts nothing.
    """

    predicates: int
    quarry: Array
    hunted: Array


@inline
def hunts(cares: Cares, who: int, guise: int) -> bool:
    return bool(cares.quarry[who] >= 0 and cares.hunted[cares.quarry[who], guise])


@inline
def _is_dear(cares: Cares, predicate: int, form: int, value: float, faded: float) -> bool:
    return bool(cares.predicates >> predicate & 1 and (form != FLAG or value) and faded <= _FAINTEST_HELD)


@inline
def _faded(ledger: Ledger, who: int, predicate: int, age: int, story: int) -> float:
    """Minus the logarithm of a fact's confidence."""
    return float(age * ledger.rates[ledger.keepers[who].profile, predicate] + ledger.stories[story].doubt)


@inline
def is_bump(fact: Any) -> bool:
    """Whether a ``FACT`` that is being written tells of a blocker at first hand, and so not from sight."""
    return bool(fact.predicate == BLOCKS and fact.story == 0)


@inline
def is_urgent(ledger: Ledger, cares: Cares, fact: Any, now: int) -> bool:
    """Whether a ``FACT`` is of a kind that is spared, and so may displace a subject in view."""
    who, predicate = wide(fact.keeper), LOCKED if is_bump(fact) else wide(fact.predicate)
    faded = _faded(ledger, who, predicate, now - fact.observed, fact.story)
    return hunts(cares, who, fact.guise) or _is_dear(cares, predicate, fact.form, fact.value, faded)


@inline
def rank_slots(ledger: Ledger, cares: Cares, who: int, now: int, scratch: Scratch) -> int:
    """Put the standing of each of a character's slots in ``scratch.standing``. Returns how many are idle."""
    head, standing = ledger.slots.heads[who], scratch.standing
    flags = ledger.slots.flags[head.start : head.start + head.count]
    idle: Any = np.int32(0)
    for slot in range(len(flags)):
        standing[slot] = flags[slot] & IN_VIEW != 0
        idle = np.int32(idle + (flags[slot] & IN_VIEW == 0))
    if cares.predicates or cares.quarry[who] >= 0:
        for slot in scratch.victims[: _list_spared(ledger, cares, who, now, scratch)]:
            idle = np.int32(idle - (standing[slot] == IDLE))
            standing[slot] = SPARED
    return int(wide(idle))


@kernel
def _list_spared(ledger: Ledger, cares: Cares, who: int, now: int, scratch: Scratch) -> int:
    """List the slots to spare at the front of ``scratch.victims``, and return how many there are."""
    slots, details, fade, spared = ledger.slots, ledger.details, scratch.fade, scratch.victims
    head, rows, told = slots.heads[who], details.heads[who], len(slots.story) > 0
    for slot in range(head.count):
        at, fade[slot] = unsigned(head.start + slot), math.inf
        if hunts(cares, who, slots.guise[at]) and slots.observed[at] != NEVER:
            age, story = now - slots.observed[at], slots.story[at] if told else 0
            fade[slot] = _faded(ledger, who, LOCATION, age, story)
    for row in range(rows.start, rows.start + rows.count):
        at, predicate = unsigned(row), wide(details.predicate[unsigned(row)])
        if predicate == BLOCKS and slots.flags[head.start + details.slot[at]] & FELT:
            predicate = LOCKED
        if cares.predicates >> predicate & 1:
            age, story = now - details.observed[at], details.story[at] if told else 0
            faded = _faded(ledger, who, predicate, age, story)
            if _is_dear(cares, predicate, details.form[at], details.value[at], faded):
                fade[details.slot[at]] = min(fade[details.slot[at]], faded)
    count = 0
    for slot in range(head.count):
        spared[unsigned(count)] = slot
        count += fade[slot] < math.inf
    # If there are too many, the most confident are spared, and then those with the highest ids.
    first, stop, most = 0, count, ledger.keepers[who].capacity // 2
    for level in range(2):
        if 0 < most < stop:
            for i in range(first, stop):
                scratch.keys[i] = slots.subject[head.start + spared[i]] if level else -fade[spared[i]]
            first, stop = narrow(spared, scratch.keys, first, stop, most, scratch.spare)
    return int(min(count, most))
