"""What characters believe to be in their way: blockers, and locked doors."""

import math

import numpy as np

from witting.core.clock import NEVER
from witting.core.common import Common
from witting.core.compile import Array, kernel, wide
from witting.core.predicates import BLOCKS, CLOSED, LOCKED
from witting.memory.facts import Facts
from witting.memory.ledger import Ledger
from witting.memory.recall import ANY, recall

_HINDRANCES = 1 << BLOCKS | 1 << LOCKED | 1 << CLOSED
_DOUBTED = 1 / math.e


def hindered(common: Common, facts: Facts) -> bool:
    """Whether anyone could believe in an obstacle."""
    return bool(common.space.dims and facts.written & (1 << BLOCKS | 1 << LOCKED))


def believed_obstacles(common: Common, facts: Facts, ids: Array, intents: Array) -> tuple[Array, Array]:
    """The spots that each believes it cannot enter, its goal aside, as ``space.plan`` takes them."""
    first, spots = np.zeros(len(ids) + 1, np.int32), np.zeros(len(ids), np.int32)
    if hindered(common, facts):
        found, now = facts.room_to_recall(ids), common.clock.now
        while _list_obstacles(facts.ledger, ids, intents, now, found, first, spots) > len(spots):
            spots = np.zeros(first[-1], np.int32)
    return first, spots[: first[-1]]


@kernel
def _list_obstacles(
    ledger: Ledger, ids: Array, intents: Array, now: int, found: Array, first: Array, spots: Array
) -> int:
    """Returns how many there are in all, which may be more than fitted."""
    total = 0
    for i in range(len(ids)):
        count = recall(ledger, wide(ids[i]), wide(ANY), wide(_HINDRANCES), now, found)
        for fact in found[:count]:
            if fact.predicate == CLOSED or not fact.value or fact.subject == ids[i]:
                continue
            if fact.spot < 0 or fact.spot == intents[ids[i]].to:
                continue
            believed = fact.confidence > _DOUBTED
            if fact.predicate == BLOCKS:
                believed = (believed or fact.in_view) and fact.gone == NEVER and fact.holder < 0
            else:
                for later in found[:count]:
                    if later.subject == fact.subject and later.predicate == CLOSED and not later.value:
                        believed &= later.observed < fact.observed
            if believed:
                if total < len(spots):
                    spots[total] = fact.spot
                total += 1
        first[i + 1] = total
    return total
