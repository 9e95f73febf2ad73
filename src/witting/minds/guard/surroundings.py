"""What each planner believes of doors and blockers, and the signature that sums that up."""

from typing import NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, wide
from witting.core.intents import INTENT
from witting.core.predicates import CLOSED
from witting.memory.ledger import Ledger
from witting.memory.obstacles import believed_blockers, believed_obstacles, hindered, summary
from witting.memory.recall import ANY, recall
from witting.minds.knowledge import Knowledge
from witting.space.ground import Ground
from witting.space.level.blockers import signature


class Believed(NamedTuple):
    """Planner ``i`` takes ``barred[first_barred[i]:first_barred[i + 1]]`` to be in its way, and so on."""

    first_barred: Array
    barred: Array
    first_open: Array
    open: Array
    first_blocker: Array
    blockers: Array


def believed(knowledge: Knowledge, notes: Array, ids: Array, doors: Array) -> Believed:
    """``doors`` are the spots of the space's doors, in order."""
    common, facts = knowledge.common, knowledge.facts
    first, spots = np.zeros(len(ids) + 1, np.int32), np.zeros(0, np.int32)
    barred = first.copy(), spots
    if hindered(common, facts):
        # A walk to the anchor is not barred by what was last seen there, which is the target itself.
        walks = np.empty(len(notes), INTENT)
        walks["to"][ids] = notes["anchor"]["spot"][ids]
        barred = believed_obstacles(common, facts, ids, walks, notes["spot"][ids])
    if len(doors):
        found, spots = facts.room_to_recall(ids), np.zeros(4 * len(ids), np.int32)
        while _list_open(facts.ledger, ids, doors, common.clock.now, found, first, spots) > len(spots):
            spots = np.zeros(first[-1], np.int32)
    return Believed(*barred, first, spots, *believed_blockers(common, facts, ids))


@kernel
def _list_open(
    ledger: Ledger, ids: Array, doors: Array, now: int, found: Array, first: Array, spots: Array
) -> int:
    """Returns how many there are in all, which may be more than fitted."""
    total = 0
    for i in range(len(ids)):
        for fact in found[: recall(ledger, wide(ids[i]), ANY, 1 << CLOSED, now, found)]:
            low, high = 0, len(doors) - 1
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if doors[middle] < fact.spot else (low, middle)
            if not fact.value and doors[low] == fact.spot:
                if total < len(spots):
                    spots[total] = fact.spot
                total += 1
        first[i + 1] = total
    return total


@inline
def believed_by(beliefs: Believed, i: int, ground: Ground) -> tuple[Array, Array, Array, int]:
    """One planner's barred spots, open doors and blockers, and a number that changes with any of them."""
    barred = beliefs.barred[beliefs.first_barred[i] : beliefs.first_barred[i + 1]]
    opened = beliefs.open[beliefs.first_open[i] : beliefs.first_open[i + 1]]
    blockers = beliefs.blockers[beliefs.first_blocker[i] : beliefs.first_blocker[i + 1]]
    # The cells that a level's blockers bar depend on where the guard stands, and so say nothing of change.
    solids = signature(blockers) if len(blockers) else summary(barred)
    return barred, opened, blockers, ground.layout + solids + 3 * summary(opened)
