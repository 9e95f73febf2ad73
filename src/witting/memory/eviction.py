"""Which subjects give way when a memory is full."""

import math
from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.machine import list_marked
from witting.core.percepts import IN_VIEW
from witting.core.predicates import LOCATION
from witting.core.select import narrow
from witting.memory.ledger import Ledger, Scratch


@inline
def count_idle(flags: Array) -> int:
    """How many of these slots no sense perceives now."""
    idle: Any = np.int32(0)
    for slot in range(len(flags)):
        idle = np.int32(idle + (flags[slot] & IN_VIEW == 0))
    return int(wide(idle))


@inline
def _fade(age: int, rate: float) -> float:
    """Rounded, so that equal confidences tie although their decay times differ."""
    return float(np.float64(np.float32(age * rate)))


@kernel
def choose_faintest(ledger: Ledger, who: int, want: int, now: int, scratch: Scratch) -> None:
    """Put in ``scratch.victims[:want]`` the idle slots that are least worth keeping; there must be that many.

    That is by the confidence of each subject's best fact, then by its latest observation, then by id.
    """
    slots, details, rates = ledger.slots, ledger.details, ledger.rates[ledger.keepers[who].profile]
    victims, keys, fade = scratch.victims, scratch.keys, scratch.fade
    start, used, rows = slots.heads[who].start, slots.heads[who].count, details.heads[who]
    observed, flags = slots.observed[start:], slots.flags[start:]
    owner, dated = details.slot[rows.start :], details.observed[rows.start :]
    predicate = details.predicate[rows.start :]

    # A fade is minus the logarithm of a confidence. A slot in view has -1.
    rate = rates[LOCATION]
    for slot in range(used):
        faded = math.inf if observed[slot] == NEVER else _fade(now - observed[slot], rate)
        fade[slot] = -1.0 if flags[slot] & IN_VIEW else faded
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
def contest(
    subject: Array,
    flags: Array,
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
    for level in range(levels):
        tally[0, level] = tally[1, level] = 0
    for i in range(fresh):
        tally[0, look[seen[arrivals[i]]].salience] += 1
    holding = 0
    for slot in range(len(subject)):
        if flags[slot] & IN_VIEW:
            held[holding] = slot
            holding += 1
            tally[1, look[subject[slot]].salience] += 1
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
                if contenders:
                    keys[i] = subject[items[i]] if level else -1.0 * look[subject[items[i]]].salience
                elif level == 0:
                    keys[i] = look[seen[items[i]]].salience
                else:
                    keys[i] = signal[items[i]] if level == 1 else -1.0 * seen[items[i]]
            first, stop = narrow(items, keys, first, stop, want, scratch.spare)
    return displaced
