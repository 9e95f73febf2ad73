"""Which subjects give way when a memory is full."""

import math

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, unsigned
from witting.core.percepts import IN_VIEW
from witting.core.predicates import LOCATION
from witting.core.select import narrow
from witting.memory.ledger import Ledger, Scratch


@inline
def list_idle(flags: Array, victims: Array) -> int:
    """List the slots that no sense perceives now, and return how many there are."""
    idle = 0
    for slot in range(len(flags)):
        victims[unsigned(idle)] = slot
        idle += flags[slot] & IN_VIEW == 0
    return idle


@kernel
def choose_faintest(ledger: Ledger, who: int, count: int, want: int, now: int, scratch: Scratch) -> None:
    """Bring to the front of ``scratch.victims[:count]`` the ``want`` slots that are least worth keeping.

    That is by the confidence of each subject's best fact, then by its latest observation, then by id.
    """
    slots, details, victims, keys, worst = (
        ledger.slots,
        ledger.details,
        scratch.victims,
        scratch.keys,
        scratch.fade,
    )
    start, used = slots.heads[who].start, slots.heads[who].count
    rows = range(details.heads[who].start, details.heads[who].start + details.heads[who].count)
    observed, rates = slots.observed[start : start + used], ledger.rates[ledger.keepers[who].profile]
    first, stop = 0, count
    for level in range(3):
        if stop <= want:
            return
        if level == 0:
            rate = rates[LOCATION]
            for slot in range(used):
                worst[slot] = math.inf if observed[slot] == NEVER else (now - observed[slot]) * rate
            if len(slots.story):
                for slot in range(used):
                    worst[slot] += ledger.stories[slots.story[unsigned(start + slot)]].doubt
        else:
            for i in range(first, stop):
                slot = victims[unsigned(i)]
                worst[slot] = now - observed[slot] if level == 1 else -1.0 * slots.subject[start + slot]
        if level < 2:
            for row in rows:
                at = unsigned(row)
                fade = float(now - details.observed[at])
                if level == 0:
                    fade *= rates[details.predicate[at]]
                    if len(details.story):
                        fade += ledger.stories[details.story[at]].doubt
                worst[details.slot[at]] = min(worst[details.slot[at]], fade)
        for i in range(first, stop):
            keys[unsigned(i)] = worst[victims[unsigned(i)]]
        first, stop = narrow(victims, keys, first, stop, want, scratch.spare)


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
