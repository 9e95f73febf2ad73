"""Matching a character's subjects with its faction's, in time that grows with their sum."""

from typing import NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.memory.ledger import FACT, Slots

#: ``Twins`` take at most seven numbers for each fact, and so fit in one record for each this many facts.
FACTS_A_RECORD = FACT.itemsize // 4 // 7


class Twins(NamedTuple):
    """``theirs[slot]`` is the faction's slot for the subject of an own slot, or -1; ``mine`` is the reverse.

    Of the character's own facts that have been recalled, ``latest[slot]`` is the last about a subject, and
    ``before[index]`` the one before another; -1 ends that chain. ``table`` finds own slots by subject.
    """

    theirs: Array
    mine: Array
    latest: Array
    before: Array
    table: Array


@inline
def lay_out(spare: Array, own: int, shared: int, facts: int) -> Twins:
    """Carve ``Twins`` out of spare ``FACT`` records, since a kernel cannot allocate."""
    numbers, slots = spare.view(np.int32), own + shared
    chains = numbers[slots:]
    return Twins(numbers[:own], numbers[own:slots], chains[:own], chains[own:], chains[own + facts :])


@kernel
def pair_up(slots: Slots, who: int, faction: int, twins: Twins) -> None:
    own, shared = slots.subject[slots.heads[who].start :], slots.subject[slots.heads[faction].start :]
    size = 2
    while size < 2 * len(twins.theirs):
        size *= 2
    table = twins.table[:size]
    for place in range(size):
        table[place] = -1
    for slot in range(len(twins.theirs)):
        table[_place_of(table, own, own[slot])] = slot
        twins.theirs[slot] = twins.latest[slot] = -1
    for slot in range(len(twins.mine)):
        twins.mine[slot] = twin = table[_place_of(table, own, shared[slot])]
        if twin >= 0:
            twins.theirs[twin] = slot


@inline
def _place_of(table: Array, own: Array, subject: int) -> int:
    """Where in the hash table a subject's slot is, or would go."""
    last = len(table) - 1
    place = wide(subject) * 0x9E3779B1 >> 16 & last
    while table[unsigned(place)] >= 0 and own[unsigned(table[unsigned(place)])] != subject:
        place = place + 1 & last
    return int(place)
