"""Reading facts in kernels: a character's own, over those of its faction."""

from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.maths import exp
from witting.core.percepts import GONE, IN_VIEW, position_of
from witting.core.predicates import LOCATION
from witting.memory.ledger import Ledger, Slots
from witting.memory.twins import FACTS_A_RECORD, Twins, lay_out, pair_up

ANY = -1


@kernel
def recall(ledger: Ledger, who: int, subject: int, predicates: int, now: int, out: Array) -> int:
    """Fill ``out`` with the ``FACT`` records that a character knows, and return how many.

    ``subject`` is an id or ``ANY``, for which ``out`` has to be as long as ``room_needed``. ``predicates`` is
    a mask. Of a character's own fact and its faction's, the later observation stands, unless it is watching
    the subject; and on a tie its own. The order means nothing, and can depend on things that were never
    sensed: break ties by id.
    """
    slots, details, faction = ledger.slots, ledger.details, wide(ledger.keepers[who].faction)
    mine, theirs = _slot_of(slots, who, subject), _slot_of(slots, faction, subject)
    merging = subject == ANY and faction >= 0 and min(slots.heads[who].count, slots.heads[faction].count) > 0
    twins, paired, count, own = _twins_in(out, ledger, who, merging), False, 0, 0
    for keeper, only, twin in ((wide(who), mine, theirs), (faction, theirs, mine)):
        if keeper < 0 or (subject != ANY and only < 0):
            continue
        head, rows = slots.heads[keeper], details.heads[keeper]
        first, stop = (0, wide(head.count)) if subject == ANY else (only, only + 1)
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
            if merging:
                if not paired:
                    pair_up(slots, who, faction, twins)
                    paired = True
                twin = wide(twins.theirs[slot] if keeper == who else twins.mine[slot])
            index = _own_fact(out, own, twins, twin, predicate) if keeper != who and twin >= 0 else -1
            if index < 0:
                index, count = count, count + 1
            elif out[index].observed >= observed or _is_watched(ledger, who, twin, out[index].observed, now):
                continue
            if keeper == who and merging:
                twins.before[index], twins.latest[slot] = twins.latest[slot], index
            fact = out[index]
            fact.keeper, fact.subject = keeper, slots.subject[head.start + slot]
            fact.predicate, fact.observed = predicate, observed
            _fill_in(ledger, who, head.start + slot, row, now, fact)
            _whereabouts(ledger, who, wide(slot), twin, now, fact)
        own = count
    return count


@inline
def _slot_of(slots: Slots, keeper: int, subject: int) -> int:
    if keeper < 0 or subject == ANY:
        return -1
    head = slots.heads[keeper]
    return int(wide(position_of(slots.subject[head.start : head.start + head.count], np.uint32(subject))))


@inline
def _rows_of(slots: Array, details: Array, keeper: int) -> int:
    return int(wide(slots[keeper].count) + details[keeper].count) if keeper >= 0 else 0


@inline
def _twins_in(out: Array, ledger: Ledger, who: int, merging: bool) -> Twins:
    """They lie past the end of what can be recalled, and are empty unless ``merging``."""
    slots, details, faction = ledger.slots.heads, ledger.details.heads, wide(ledger.keepers[who].faction)
    if not merging:
        return lay_out(out[:0], 0, 0, 0)
    own = _rows_of(slots, details, who)
    spare = out[own + _rows_of(slots, details, faction) :]
    return lay_out(spare, wide(slots[who].count), wide(slots[faction].count), own)


@inline
def _own_fact(out: Array, own: int, twins: Twins, slot: int, predicate: int) -> int:
    """The index of one of the character's own facts, or -1. With no twins, all are about one subject."""
    index = wide(twins.latest[slot]) if len(twins.latest) else own - 1
    while index >= 0 and out[index].predicate != predicate:
        index = wide(twins.before[index]) if len(twins.latest) else index - 1
    return int(index)


@inline
def _is_watched(ledger: Ledger, who: int, slot: int, observed: int, now: int) -> bool:
    """Whether a fact is old only because what is perceived unchanged is not written again."""
    in_view = ledger.slots.flags[ledger.slots.heads[who].start + slot] & IN_VIEW != 0
    return bool(in_view and now - observed <= ledger.keepers[who].refresh)


@inline
def _fill_in(ledger: Ledger, who: int, at: int, row: int, now: int, fact: Any) -> None:
    """Add the value, story and confidence: of the detail in ``row``, or with -1 of the slot ``at``."""
    slots, details = ledger.slots, ledger.details
    fact.value, fact.form, fact.story = 0.0, 0, 0
    if row >= 0:
        fact.value, fact.form = details.value[row], details.form[row]
    if len(slots.story):
        fact.story = details.story[row] if row >= 0 else slots.story[at]
    rate = ledger.rates[ledger.keepers[who].profile, fact.predicate]
    fact.confidence = ledger.stories[fact.story].strength * exp((fact.observed - now) * rate)


@inline
def room_needed(slots: Array, details: Array, keepers: Array, who: int) -> int:
    """The records that it takes to recall all that a character knows, given the heads of both blocks."""
    own, shared = _rows_of(slots, details, who), _rows_of(slots, details, wide(keepers[who].faction))
    return own + shared + ((own + shared) // FACTS_A_RECORD + 1 if shared else 0)


@kernel
def most_room(slots: Array, details: Array, keepers: Array, ids: Array) -> int:
    most = 0
    for who in ids:
        most = max(most, room_needed(slots, details, keepers, who))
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
def _whereabouts(ledger: Ledger, who: int, slot: int, twin: int, now: int, fact: Any) -> None:
    """Add where a fact's subject was last known. ``twin`` is its slot with the other keeper, or -1."""
    slots, own, emptied = ledger.slots, fact.keeper == who, NEVER
    mine, theirs, at = slot if own else twin, twin if own else slot, slots.heads[fact.keeper].start + slot
    fact.in_view = slots.flags[at] & IN_VIEW != 0
    if twin >= 0:
        at, older = slots.heads[who].start + mine, slots.heads[ledger.keepers[who].faction].start + theirs
        seen = slots.observed[at]
        fact.in_view = slots.flags[at] & IN_VIEW != 0
        own = slots.observed[older] <= seen or _is_watched(ledger, who, mine, seen, now)
        if not own:
            at, older = older, at
        # The older sighting still counts if that same spot has since been found empty.
        if slots.flags[older] & GONE and slots.spot[older] == slots.spot[at] and not fact.in_view:
            emptied = slots.gone[older] if slots.gone[older] > slots.observed[at] else NEVER
    fact.spot, fact.guise = slots.spot[at], slots.guise[at]
    fact.x, fact.y = (slots.coords[at, 0], slots.coords[at, 1]) if slots.coords.shape[1] else (0.0, 0.0)
    fact.z = slots.coords[at, 2] if slots.coords.shape[1] > 2 else 0.0
    fact.holder = slots.holder[at] - 1 if len(slots.holder) else -1
    fact.gone = slots.gone[at] if slots.flags[at] & GONE else emptied
    missed = 0 if own else ledger.missed[ledger.seats[who], theirs]
    if missed:
        fact.gone = missed - 1
