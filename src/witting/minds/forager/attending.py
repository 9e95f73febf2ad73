"""From a forager's facts to the few things that it heeds: the nearest of each sort, and any in mind."""

import math
from typing import Any

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.percepts import GONE, IN_VIEW
from witting.core.predicates import SYMBOL
from witting.memory.ledger import Ledger
from witting.minds.forager.records import BLOCKS, FOOD, LOCKED, LOOKS, TRUST, WATER, Desk, Lore, steps_between

#: What was seen bare this long ago is worth another look.
_STALE = 60 * SECOND
#: An entry's ``sort`` is its page in the guide, times ``SORTS``, with these bits.
HOLDS_FOOD, HOLDS_WATER, BARE, BLOCKING, SORTS = 1, 2, 4, 8, 16
_LAST = 1 << 62


@inline
def find(desk: Desk, count: int, subject: int) -> int:
    """A subject's index among the first ``count`` entries, or -1."""
    index = desk.where[subject] if subject >= 0 else count
    return index if index < count and desk.entries[index].subject == subject else -1


@inline
def heeded(desk: Desk, count: int, subject: int) -> int:
    """A subject's index in ``desk.known``, or -1."""
    index = find(desk, count, subject)
    return desk.entries[index].heeded if index >= 0 else -1


@inline
def opinion(desk: Desk, index: int, role: int, usual: float) -> float:
    """What an entry, which may be -1, has for one predicate."""
    return desk.entries[index].value[role] if index >= 0 and desk.entries[index].has >> role & 1 else usual


@inline
def enlist(desk: Desk, index: int, subject: int) -> None:
    """Begin the entry for a subject of which nothing is known yet."""
    entry, desk.where[unsigned(subject)] = desk.entries[unsigned(index)], index
    entry.subject, entry.spot, entry.has, entry.heeded, entry.rank = subject, -1, 0, -1, 0
    entry.in_view = entry.stale = entry.placed = False


@kernel
def gather(ledger: Ledger, lore: Lore, who: int, now: int, desk: Desk) -> int:
    """Make an entry for each subject of its facts, and return how many. Its own beat its faction's."""
    slots, details, count = ledger.slots, ledger.details, wide(0)
    for keeper in (who, wide(ledger.keepers[who].faction)):
        if keeper < 0:
            break
        head, rows, own = slots.heads[keeper], details.heads[keeper], count
        for slot in range(head.count):
            at = unsigned(head.start + slot)
            subject, flags, observed = wide(slots.subject[at]), slots.flags[at], slots.observed[at]
            if own == 0 or find(desk, own, subject) < 0:
                enlist(desk, count, subject)
                entry, count = desk.entries[unsigned(count)], count + 1
                gone = (
                    (flags & GONE != 0) | (subject == who) | (keeper != who and ledger.missed[who, slot] != 0)
                )
                entry.spot, entry.placed = -1 if gone else slots.spot[at], observed != NEVER
                entry.in_view = flags & IN_VIEW != 0
                entry.stale = (flags & IN_VIEW == 0) & (observed < now - _STALE)
        for row in range(rows.start, rows.start + rows.count):
            at = unsigned(row)
            slot, role = details.slot[at], unsigned(lore.role[details.predicate[at]])
            index = desk.where[slots.subject[head.start + slot]] if own else slot
            entry = desk.entries[unsigned(index)]
            if own == 0 or not entry.has >> role & 1:
                entry.value[role] = details.value[at]
                entry.has |= wide((role == LOOKS) == (details.form[at] == SYMBOL)) << role
    return count  # type: ignore[no-any-return]


@inline
def _sort_of(entry: Any, page_of: Array) -> int:
    """It is written without branches, for no processor could guess them."""
    has, value = entry.has, entry.value
    symbol = min(int(value[LOOKS]) if has >> LOOKS & 1 else 0, len(page_of) - 1)
    food = has >> FOOD & ((value[FOOD] > 0) | entry.stale)
    water = has >> WATER & ((value[WATER] > 0) | entry.stale)
    bare = (has >> FOOD | has >> WATER) & ~(food | water) & 1
    blocking = has >> BLOCKS & (value[BLOCKS] > 0) | has >> LOCKED & (value[LOCKED] > 0)
    bits = HOLDS_FOOD * food + HOLDS_WATER * water + BARE * bare + BLOCKING * blocking
    return page_of[unsigned(symbol)] * SORTS + bits  # type: ignore[no-any-return]


@inline
def heed(desk: Desk, index: int, count: int) -> int:
    """Add an entry, which may be -1, to the ``count`` that are heeded, and return the new count."""
    if index < 0 or desk.entries[index].heeded >= 0 or desk.entries[index].spot < 0:
        return count
    entry, thing = desk.entries[index], desk.known[count]
    thing.subject, thing.spot, thing.in_view, thing.sort = (
        entry.subject,
        entry.spot,
        entry.in_view,
        entry.sort,
    )
    thing.page, thing.trust, entry.heeded = (
        entry.sort // SORTS,
        opinion(desk, index, wide(TRUST), math.nan),
        count,
    )
    return count + 1


@kernel
def attend(lore: Lore, desk: Desk, listed: int, here: int, in_mind: Array, shunned: int) -> int:
    """Fill ``desk.known``, and return how many it heeds. The first ``shunned`` in mind rank last."""
    entries, leaders, sorts, count = desk.entries, desk.leaders, 0, wide(0)
    for subject in in_mind[:shunned]:
        index = find(desk, listed, wide(subject))
        if index >= 0:
            entries[index].rank = _LAST
    for index in range(listed):
        entry = entries[unsigned(index)]
        entry.spot = entry.spot if entry.placed | (entry.has >> LOCKED & 1) else -1
        entry.sort = _sort_of(entry, lore.page_of)
        entry.rank += steps_between(wide(entry.spot), here) << 32 | entry.subject
        if entry.has >> TRUST & 1:
            count = heed(desk, index, count)
        # A leader left from another forager's turn does not hold the sort now, or is not before this entry.
        entry.group = group = entry.sort * ((entry.spot >= 0) & (entry.has >> TRUST & 1 == 0))
        before = min(leaders[unsigned(group)], index)
        led = (before < index) & (entries[unsigned(before)].group == group)
        leaders[unsigned(group)] = before if led & (entries[unsigned(before)].rank < entry.rank) else index
        desk.groups[unsigned(sorts)] = group
        sorts += (not led) & (group != 0)
    for group in desk.groups[:sorts]:
        count = heed(desk, wide(leaders[group]), count)
    for subject in in_mind:
        count = heed(desk, find(desk, listed, wide(subject)), count)
    return count  # type: ignore[no-any-return]
