"""Reading facts in kernels: a character's own, over those of its faction."""

from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.maths import exp
from witting.core.percepts import GONE, IN_VIEW, position_of
from witting.core.predicates import LOCATION
from witting.memory.ledger import Ledger

ANY = -1


@kernel
def recall(ledger: Ledger, who: int, subject: int, predicates: int, now: int, out: Array) -> int:
    """Fill ``out`` with the ``FACT`` records that a character knows, and return how many.

    ``subject`` is an id or ``ANY``, and ``predicates`` a mask. ``Facts.room_to_recall`` is large enough. Of a
    character's own fact and its faction's, the later observation stands, and on a tie its own. The
    order means nothing, and can depend on things that were never sensed: break ties by id.
    """
    slots, details, count = ledger.slots, ledger.details, 0
    rates, own = ledger.rates[ledger.keepers[who].profile], 0
    for keeper in (who, wide(ledger.keepers[who].faction)):
        if keeper < 0:
            break
        head, rows, first, stop = slots.heads[keeper], details.heads[keeper], 0, slots.heads[keeper].count
        if subject != ANY:
            first = position_of(slots.subject[head.start : head.start + stop], np.uint32(subject))
            if first < 0:
                continue
            stop = first + 1
        located = stop - first if predicates & 1 << LOCATION else 0
        for n in range(located + (rows.count if predicates & ~(1 << LOCATION) else 0)):
            if n < located:
                slot, row, predicate = first + n, -1, LOCATION
                observed = slots.observed[unsigned(head.start + slot)]
            else:
                row = rows.start + n - located
                slot, predicate = details.slot[unsigned(row)], details.predicate[unsigned(row)]
                if not (predicates >> predicate & 1 and first <= slot < stop):
                    continue
                observed = details.observed[unsigned(row)]
            if observed == NEVER:
                continue
            entity, index = slots.subject[head.start + slot], count
            for i in range(own):
                if out[i].subject == entity and out[i].predicate == predicate:
                    index = i
                    break
            if index < count and out[index].observed >= observed:
                continue
            count += index == count
            fact = out[index]
            fact.keeper, fact.subject, fact.predicate, fact.observed = keeper, entity, predicate, observed
            fact.value, fact.form, fact.story = 0.0, 0, 0
            if row >= 0:
                fact.value, fact.form = details.value[row], details.form[row]
            if len(slots.story):
                fact.story = details.story[row] if row >= 0 else slots.story[head.start + slot]
            fact.confidence = ledger.stories[fact.story].strength * exp((observed - now) * rates[predicate])
            _whereabouts(ledger, who, keeper, slot, fact)
        own = count
    return count


@kernel
def most_known(slots: Array, details: Array, keepers: Array, ids: Array) -> int:
    """A bound on the facts of any one of these characters, given the heads of both kinds of block."""
    most = 0
    for who in ids:
        known, faction = slots[who].count + details[who].count, keepers[who].faction
        most = max(most, known + (slots[faction].count + details[faction].count if faction >= 0 else 0))
    return most


@kernel
def poll(ledger: Ledger, ids: Array, subject: int, predicates: int, now: int, out: Array) -> int:
    """Ask each for one fact, and return how many have it. Their ids move up, in step with ``out``."""
    count = 0
    for who in ids:
        ids[count] = who
        count += recall(ledger, who, subject, predicates, now, out[count:])
    return count


@inline
def _whereabouts(ledger: Ledger, who: int, keeper: int, slot: int, fact: Any) -> None:
    """Add where a fact's subject was last known, by the character or by its faction."""
    slots, faction, emptied = ledger.slots, wide(ledger.keepers[who].faction), NEVER
    at, rival = slots.heads[keeper].start + slot, faction if keeper == who else who
    fact.in_view = slots.flags[at] & IN_VIEW != 0
    if rival >= 0:
        head = slots.heads[rival]
        other = position_of(slots.subject[head.start : head.start + head.count], slots.subject[at])
        if other >= 0:
            fact.in_view |= slots.flags[head.start + other] & IN_VIEW != 0
            older = head.start + other
            if slots.observed[older] + (rival == who) > slots.observed[at]:
                keeper, slot, at, older = rival, other, older, at
            # The older sighting still counts if that same spot has since been found empty.
            if slots.flags[older] & GONE and slots.spot[older] == slots.spot[at] and not fact.in_view:
                emptied = slots.gone[older] if slots.gone[older] > slots.observed[at] else NEVER
    fact.spot, fact.guise = slots.spot[at], slots.guise[at]
    fact.x, fact.y = (slots.coords[at, 0], slots.coords[at, 1]) if slots.coords.shape[1] else (0.0, 0.0)
    fact.z = slots.coords[at, 2] if slots.coords.shape[1] > 2 else 0.0
    fact.holder = slots.holder[at] - 1 if len(slots.holder) else -1
    fact.gone = slots.gone[at] if slots.flags[at] & GONE else emptied
    if keeper != who and ledger.missed[who, slot]:
        fact.gone = ledger.missed[who, slot] - 1
