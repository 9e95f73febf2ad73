"""From a forager's facts to the few things that it heeds: the nearest of each sort, and any in mind.

These loops visit every fact of every forager, so they are written without branches.
"""

import math
from typing import Any

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array, inline, unsigned, wide
from witting.core.fetching import fetch_block
from witting.core.percepts import GONE, IN_VIEW
from witting.core.predicates import SYMBOL
from witting.memory.ledger import Ledger
from witting.minds.forager.records import (
    BLOCKS,
    FOOD,
    LOCKED,
    LOOKS,
    NO_RANK,
    TRUST,
    WATER,
    Desk,
    Lore,
    steps_between,
)

#: What was seen bare this long ago is worth another look.
_STALE = 60 * SECOND
#: An entry's ``sort`` is its page in the guide, times ``SORTS``, with these bits.
HOLDS_FOOD, HOLDS_WATER, BARE, BLOCKING, SORTS = 1, 2, 4, 8, 16
#: An entry's ``has`` has a bit for each value, and this far above that a bit for its being positive.
_POSITIVE = 12
#: Its other bits.
_SEEN, _OLD, _PLACED, _SHUNNED = range(2 * _POSITIVE, 2 * _POSITIVE + 4)
_STOCKS, _BARS = 1 << FOOD | 1 << WATER, 1 << BLOCKS | 1 << LOCKED


@inline
def find(desk: Desk, count: int, subject: int) -> int:
    """A subject's index among the first ``count`` entries, or -1."""
    index = desk.where[subject] if subject >= 0 else count
    return index if index < count and desk.entries[unsigned(index)].subject == subject else -1


@inline
def heeded(desk: Desk, count: int, subject: int) -> int:
    """A subject's index in ``desk.known``, or -1."""
    index = find(desk, count, subject)
    return desk.entries[index].heeded if index >= 0 else -1


@inline
def opinion(desk: Desk, index: int, role: int, usual: float) -> float:
    """What an entry, which may be -1, has for one predicate."""
    entry = desk.entries[unsigned(max(index, 0))]
    value = entry.value[role]
    return value if (index >= 0) & (entry.has >> role & 1) else usual


@inline
def enlist(desk: Desk, index: int, subject: int) -> None:
    """Begin the entry for a subject of which nothing is known yet."""
    entry, desk.where[unsigned(subject)] = desk.entries[unsigned(index)], index
    entry.subject, entry.spot, entry.has, entry.heeded = subject, -1, 0, -1


@inline
def fetch_facts(ledger: Ledger, who: int) -> None:
    """Start to bring into the cache what ``gather`` will read."""
    slots, details = ledger.slots, ledger.details
    head, rows = slots.heads[who], details.heads[who]
    fetch_block(slots.subject, head)
    fetch_block(slots.spot, head)
    fetch_block(slots.flags, head)
    fetch_block(slots.observed, head)
    fetch_block(details.slot, rows)
    fetch_block(details.predicate, rows)
    fetch_block(details.form, rows)
    fetch_block(details.value, rows)


@inline
def gather(ledger: Ledger, lore: Lore, who: int, now: int, desk: Desk) -> int:
    """Make an entry for each subject of its facts, and return how many. Its own beat its faction's."""
    slots, details, count = ledger.slots, ledger.details, wide(0)
    for keeper in (who, wide(ledger.keepers[who].faction)):
        if keeper < 0:
            break
        start, used, own = slots.heads[keeper].start, slots.heads[keeper].count, count
        for slot in range(used):
            at = unsigned(start + slot)
            subject, flags, observed = wide(slots.subject[at]), slots.flags[at], slots.observed[at]
            spot, seen = wide(slots.spot[at]), flags & IN_VIEW != 0
            gone = (flags & GONE != 0) | (subject == who)
            if keeper != who:
                if find(desk, own, subject) >= 0:
                    continue
                gone |= ledger.missed[ledger.seats[who], slot] != 0
            enlist(desk, count, subject)
            entry, count = desk.entries[unsigned(count)], count + 1
            old = (not seen) & (observed < now - _STALE)
            entry.spot, entry.has = (
                spot | -wide(gone),
                seen << _SEEN | old << _OLD | (observed != NEVER) << _PLACED,
            )
        rows = details.heads[keeper]
        for row in range(rows.start, rows.start + rows.count):
            at = unsigned(row)
            index, role, value = (
                wide(details.slot[at]),
                wide(lore.role[details.predicate[at]]),
                details.value[at],
            )
            if keeper != who:
                index = wide(desk.where[slots.subject[start + index]])
                if desk.entries[index].has >> role & 1:
                    continue
            entry, usable = desk.entries[unsigned(index)], (role == LOOKS) == (details.form[at] == SYMBOL)
            entry.has |= (usable | (usable & (value > 0)) << _POSITIVE) << role
            entry.value[unsigned(role)] = value
    return count  # type: ignore[no-any-return]


@inline
def _sort_of(entry: Any, page_of: Array) -> int:
    has, positive = wide(entry.has), wide(entry.has) >> _POSITIVE
    symbol = unsigned(int(entry.value[LOOKS]) & -(has >> LOOKS & 1))
    stocks = has & _STOCKS & (positive | -(has >> _OLD & 1))
    bare, blocking = (has & _STOCKS != 0) & (stocks == 0), positive & _BARS != 0
    page = page_of[min(symbol, unsigned(len(page_of) - 1))]
    return page * SORTS | stocks >> FOOD | BARE * bare | BLOCKING * blocking  # type: ignore[no-any-return]


@inline
def _heed(desk: Desk, index: int, count: int) -> int:
    """Add an entry, which may be -1, to the ``count`` that are heeded, and return the new count."""
    entry, thing = desk.entries[unsigned(max(index, 0))], desk.known[unsigned(count)]
    if index < 0 or entry.heeded >= 0 or entry.spot < 0:
        return count
    thing.subject, thing.spot, thing.in_view = entry.subject, entry.spot, entry.has >> _SEEN & 1
    thing.sort, thing.page, entry.heeded = entry.sort, entry.sort // SORTS, count
    thing.trust, thing.shunned = opinion(desk, index, TRUST, math.nan), entry.has >> _SHUNNED & 1
    return count + 1


@inline
def attend(lore: Lore, desk: Desk, listed: int, here: int, in_mind: Array, shunned: int) -> int:
    """Fill ``desk.known``, and return how many it heeds. The first ``shunned`` in mind rank last.

    Group 0 is for what has no place, or is known in person.
    """
    entries, groups, sorts, count = desk.entries, desk.groups, 0, wide(0)
    for subject in in_mind[:shunned]:
        index = find(desk, listed, wide(subject))
        if index >= 0:
            entries[index].has |= 1 << _SHUNNED
    for index in range(listed):
        entry = entries[unsigned(index)]
        has, subject = wide(entry.has), wide(entry.subject)
        spot = entry.spot | -wide(has & (1 << _PLACED | 1 << LOCKED) == 0)
        sort, personal = _sort_of(entry, lore.page_of), has >> TRUST & 1
        entry.spot, entry.sort, entry.group = spot, sort, sort * ((spot >= 0) & (personal == 0))
        entry.rank = has >> _SHUNNED << 56 | steps_between(spot, here) << 32 | subject
        if personal:
            count = _heed(desk, index, count)
    # In the same loop, each step would have to wait for the sort of the one before.
    for entry in entries[:listed]:
        group = groups[unsigned(entry.group)]
        least = group.rank
        group.rank, desk.sorts[unsigned(sorts)] = min(least, entry.rank), entry.group
        sorts += least == NO_RANK
    for sort in desk.sorts[:sorts]:
        group = groups[unsigned(sort)]
        nearest, group.rank = wide(desk.where[group.rank & 0xFFFFFFFF]), NO_RANK
        if sort:
            group.heeded, count = count, _heed(desk, nearest, count)
    for subject in in_mind:
        count = _heed(desk, find(desk, listed, wide(subject)), count)
    return count  # type: ignore[no-any-return]
