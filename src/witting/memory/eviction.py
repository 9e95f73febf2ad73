"""Which subjects give way when a memory is full."""

import math
from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.machine import list_marked
from witting.core.predicates import LOCATION
from witting.core.select import narrow
from witting.memory.ledger import Ledger, Scratch
from witting.memory.sparing import IDLE, PERCEIVED, Cares, hunts, rank_slots


@inline
def _fade(age: int, rate: float) -> float:
    """Rounded, so that equal confidences tie although their decay times differ."""
    return float(np.float64(np.float32(age * rate)))


@kernel
def choose_faintest(ledger: Ledger, who: int, want: int, up_to: int, now: int, scratch: Scratch) -> None:
    """Put in ``scratch.victims[:want]`` the slots that are least worth keeping.

    That is by the confidence of each subject's best fact, then by its latest observation, then by id. Only
    slots that ``rank_slots`` gave a standing of at most ``up_to`` count, and there must be enough of them.
    """
    slots, details, rates = ledger.slots, ledger.details, ledger.rates[ledger.keepers[who].profile]
    victims, keys, fade = scratch.victims, scratch.keys, scratch.fade
    start, used, rows = slots.heads[who].start, slots.heads[who].count, details.heads[who]
    observed, standing = slots.observed[start:], scratch.standing
    owner, dated = details.slot[rows.start :], details.observed[rows.start :]
    predicate = details.predicate[rows.start :]

    # A fade is minus the logarithm of a confidence. A slot that is to stay has -1.
    rate = rates[LOCATION]
    for slot in range(used):
        faded = math.inf if observed[slot] == NEVER else _fade(now - observed[slot], rate)
        fade[slot] = -1.0 if standing[slot] > up_to else faded
    told = len(slots.story) > 0
    for slot in range(used if told else 0):
        if fade[slot] >= 0:
            fade[slot] += ledger.stories[slots.story[unsigned(start + slot)]].doubt
    for row in range(rows.count):
        faded = _fade(now - dated[row], rates[predicate[row]])
        if told:
            faded += ledger.stories[details.story[unsigned(rows.start + row)]].doubt
        fade[owner[row]] = min(fade[owner[row]], faded)

    # Each level settles the ties of the one before: by fade, by age, and by id.
    first, stop = 0, _shortlist(fade, used, want, scratch)
    for level in range(3):
        if stop <= want:
            return
        if level == 1:
            for i in range(first, stop):
                fade[victims[unsigned(i)]] = now - observed[victims[unsigned(i)]]
            for row in range(rows.count):
                fade[owner[row]] = min(fade[owner[row]], now - dated[row])
        for i in range(first, stop):
            slot = victims[unsigned(i)]
            keys[unsigned(i)] = fade[slot] if level < 2 else -1.0 * slots.subject[unsigned(start + slot)]
        first, stop = narrow(victims, keys, first, stop, want, scratch.spare)


@kernel
def choose_surplus(ledger: Ledger, cares: Cares, who: int, now: int, scratch: Scratch) -> None:
    """As ``choose_faintest``, for all the slots beyond a capacity that has shrunk. None may be in view."""
    rank_slots(ledger, cares, who, now, scratch)
    surplus = wide(ledger.slots.heads[who].count) - ledger.keepers[who].capacity
    choose_faintest(ledger, who, surplus, IDLE, now, scratch)


@inline
def _shortlist(fade: Array, used: int, want: int, scratch: Scratch) -> int:
    """List as victims a few slots among which the ``want`` most faded must be, and return how many.

    Split into ``want`` groups, each group's most faded is at least as faded as the least of those.
    """
    bits, least, size = fade.view(np.int64), 2**63 - 1, used // want
    for group in range(want):
        most = 0
        for slot in range(size):
            most = max(most, bits[unsigned(group * size + slot)])
        least = min(least, most)
    for slot in range(used):
        scratch.marks.flags[slot] = bits[slot] >= least
    count = list_marked(scratch.marks, used)
    for i in range(count):
        scratch.victims[i] = scratch.marks.slots[i]
    return count


@inline
def _salience(cares: Cares, who: int, look: Any, highest: int) -> int:
    """To a hunter, its quarry is more salient than anything else."""
    return highest if hunts(cares, who, look.guise) else int(wide(look.salience))


@inline
def contest(
    cares: Cares,
    who: int,
    subject: Array,
    seen: Array,
    signal: Array,
    look: Array,
    fresh: int,
    room: int,
    idle: int,
    scratch: Scratch,
) -> int:
    """Settle who is remembered when ``fresh`` arrivals meet only ``room`` free or idle slots.

    Arrivals are admitted by salience, then signal, then id. Past ``room``, one gets in only by displacing
    a less salient subject that is in view. Returns the number displaced, whose slots follow the ``idle``
    ones in ``scratch.victims``; those admitted come to the front of ``scratch.arrivals``.
    """
    arrivals, held, keys, tally = scratch.arrivals, scratch.victims[idle:], scratch.keys, scratch.tally
    levels = tally.shape[1]
    top = levels - 1
    for level in range(levels):
        tally[0, level] = tally[1, level] = 0
    for i in range(fresh):
        tally[0, _salience(cares, who, look[seen[arrivals[i]]], top)] += 1
    holding = 0
    for slot in range(len(subject)):
        if scratch.standing[slot] == PERCEIVED:
            held[holding] = slot
            holding += 1
            tally[1, _salience(cares, who, look[subject[slot]], top)] += 1
    displaced, above, below = 0, fresh, 0
    for level in range(levels):
        above, below = above - tally[0, level], below + tally[1, level]
        displaced = max(displaced, min(above - room, below))
    # First pick those admitted, and then those displaced, each by one key after another.
    for contenders in range(2):
        items, stop, want = (held, holding, displaced) if contenders else (arrivals, fresh, room + displaced)
        first = 0
        for level in range(3):
            if not 0 < want < stop:
                break
            for i in range(first, stop):
                entity = subject[items[i]] if contenders else seen[items[i]]
                if level == 0:
                    keys[i] = _salience(cares, who, look[entity], top) * (-1.0 if contenders else 1.0)
                elif contenders:
                    keys[i] = entity
                else:
                    keys[i] = signal[items[i]] if level == 1 else -1.0 * entity
            first, stop = narrow(items, keys, first, stop, want, scratch.spare)
    return displaced
