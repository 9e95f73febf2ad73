"""Writing facts: a whole pass of percepts for many characters, or single facts from elsewhere."""

from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, steady, trailing_zeros, unsigned, wide
from witting.core.fetching import fetch_block
from witting.core.machine import fetch
from witting.core.percepts import (
    DETAILED,
    DOOR,
    FELT,
    GONE,
    IN_VIEW,
    PLACE,
    VAGUE,
    Looks,
    Percepts,
    position_of,
)
from witting.core.predicates import LOCATION, NUMBER
from witting.memory.eviction import choose_faintest, contest
from witting.memory.ledger import COARSE, Details, Ledger, Scratch, Slots
from witting.memory.sparing import IDLE, PERCEIVED, Cares, is_bump, is_urgent, rank_slots

#: What becomes of a slot's details in this pass. A slot that changes hands can be both.
_REVISED, _EVICTED = 1, 2
_LATEST = 2**32 - 1


@steady
@kernel
def remember(
    ledger: Ledger,
    cares: Cares,
    percepts: Percepts,
    looks: Looks,
    tolerances: Array,
    channel: int,
    reads: int,
    now: int,
    scratch: Scratch,
    first: int,
    stop: int,
) -> int:
    """Take in one sense's percepts, and return how many characters need more room to finish.

    ``channel`` numbers the sense, and ``reads`` is its mask of predicates. A second run does only what
    the first left undone.
    """
    slots, short = ledger.slots, 0
    for i in range(first, stop):
        who = wide(percepts.due[i])
        keeper, head, view = ledger.keepers[who], slots.heads[who], percepts.heads[percepts.owner[who]]
        if keeper.capacity == 0:
            continue
        if head.room == 0:
            head.need = min(view.count, keeper.capacity)
            short += head.need > 0
            continue
        _fetch_blocks(ledger, wide(percepts.due[min(i + 1, stop - 1)]))
        seen = percepts.subject[view.start : view.start + view.count]
        used, end = head.count, head.start + head.room
        subject, flags = slots.subject[head.start : end], slots.flags[head.start : end]
        check = slots.check[head.start : end if keeper.refresh else head.start]
        dirty, fresh = _sort_out(subject, flags, check, used, seen, looks.version, who, channel, now, scratch)
        head.need = min(used + fresh, keeper.capacity)
        if head.need > head.room:
            short += 1
            continue

        for n in range(dirty):
            fetch(looks.look, subject[scratch.changed[n]])
            fetch(slots.coords, head.start + scratch.changed[n])
            fetch(slots.observed, head.start + scratch.changed[n])
            fetch(slots.spot, head.start + scratch.changed[n])
            fetch(slots.guise, head.start + scratch.changed[n])
        for n in range(fresh):
            fetch(looks.look, seen[scratch.arrivals[n]])

        # Arrivals take free slots, then those out of view, and then contest those in view.
        free, evicted = head.need - used, 0
        if fresh > free:
            idle = rank_slots(ledger, cares, who, now, scratch)
            evicted = min(fresh - free, idle)
            if evicted:
                choose_faintest(ledger, who, evicted, IDLE, now, scratch)
            if fresh > free + idle:
                signal = percepts.signal[view.start : view.start + view.count]
                evicted += contest(
                    cares, who, subject[:used], seen, signal, looks.look, fresh, free + idle, idle, scratch
                )
                if evicted > idle:
                    dirty = _without(scratch.changed, dirty, scratch.victims[idle:evicted], flags)
            keeper.evictions += evicted
        pending = 0
        for n in range(free + evicted):
            slot = used + n if n < free else wide(scratch.victims[n - free])
            if n >= free and flags[slot] & DETAILED:
                scratch.fate[slot] = _EVICTED
            _occupy(slots, head.start + slot, seen[scratch.arrivals[n]], 1 << channel)
            if len(slots.holder):
                scratch.where[subject[slot]] = slot
            scratch.changed[dirty] = slot
            dirty += 1
        head.count = head.need

        # Write the locations, and list the slots whose details are to be revised.
        writes, refresh = 0, keeper.refresh
        for n in range(dirty):
            slot = scratch.changed[n]
            at, look = unsigned(head.start + slot), looks.look[subject[slot]]
            due = _LATEST
            if look.shows & (DOOR | PLACE):
                _locate(slots, at, look, -1, slots.observed[at], 0)
            else:
                holder = look.holder
                if holder >= 0 and holder != who:
                    # What holds it is known only if that is perceived too.
                    place = min(scratch.where[holder], head.count - 1)
                    kept = subject[place] == holder and flags[place] & IN_VIEW != 0
                    holder = holder if kept or position_of(seen, np.uint32(holder)) >= 0 else -1
                if now - slots.observed[at] > refresh or _has_moved(slots, at, look, holder):
                    _locate(slots, at, look, holder, now, 0)
                    flags[slot] &= ~(GONE | VAGUE)
                    writes += 1
                due = _coarse(slots.observed[at] + refresh) if holder == look.holder else 0
            if refresh:
                check[slot].version, check[slot].due = _stamp(looks.version[subject[slot]], channel), due
            if look.has & reads or flags[slot] & DETAILED or scratch.fate[slot]:
                fetch(looks.value, subject[slot])
                fetch(looks.form, subject[slot])
                scratch.todo[slot] = look.has & reads
                scratch.fate[slot] |= _REVISED
                scratch.changed[pending] = slot
                pending += 1
        keeper.writes += writes
        if pending:
            short += _revise(ledger, who, looks, tolerances, reads, now, pending, scratch)
    return short


@inline
def _fetch_blocks(ledger: Ledger, who: int) -> None:
    """Start to bring into the cache what a pass is sure to read of one character's."""
    fetch_block(ledger.slots.subject, ledger.slots.heads[who])
    fetch_block(ledger.slots.flags, ledger.slots.heads[who])
    fetch_block(ledger.details.slot, ledger.details.heads[who])
    fetch_block(ledger.details.observed, ledger.details.heads[who])


@inline
def _coarse(time: int) -> int:
    return min(max(time, 0) >> COARSE, _LATEST)


@inline
def _stamp(version: int, channel: int) -> Any:
    """Senses read different predicates, so what one has checked is not checked for another."""
    return np.uint32(version << 4 | channel)


@inline
def _sort_out(
    subject: Array,
    flags: Array,
    check: Array,
    used: int,
    seen: Array,
    version: Array,
    who: int,
    channel: int,
    now: int,
    scratch: Scratch,
) -> tuple[int, int]:
    """Flag the slots in view. List those that may need writing, and the percepts that have no slot.

    With no refresh time, ``check`` is empty, since all that is in view needs writing.
    """
    where, changed, arrivals = scratch.where, scratch.changed, scratch.arrivals
    bit, coarse, last = np.uint16(1 << channel), _coarse(now), np.uint32(max(used - 1, 0))
    for slot in range(used):
        where[subject[slot]] = slot
    for slot in range(used):
        flags[slot] &= ~bit
    dirty = fresh = 0
    for i in range(len(seen)):
        entity = seen[i]
        # ``where`` still holds other characters' slots, so the slot has to confirm the match.
        slot = min(where[entity], last)  # type: ignore[assignment]
        held = (subject[slot] == entity) & (used > 0)
        state = flags[slot]
        flags[slot] = state | bit * held
        stale = True
        if len(check):
            stale = (check[slot].version != _stamp(version[entity], channel)) | (check[slot].due <= coarse)
        changed[unsigned(dirty)] = slot
        dirty += held & (entity != who) & (stale | (state & GONE != 0))
        arrivals[unsigned(fresh)] = i
        fresh += (not held) & (entity != who)
    return dirty, fresh


@inline
def _without(changed: Array, dirty: int, displaced: Array, flags: Array) -> int:
    """Take displaced slots off the list of those to write, and return its new length."""
    for slot in displaced:
        flags[slot] &= ~IN_VIEW
    kept = 0
    for n in range(dirty):
        changed[kept] = changed[n]
        kept += flags[changed[n]] & IN_VIEW != 0
    return kept


@inline
def _occupy(slots: Slots, at: int, subject: int, flags: int) -> None:
    """Hand a slot to a subject of which nothing is known yet."""
    slots.subject[unsigned(at)] = subject
    slots.flags[unsigned(at)] = flags | VAGUE
    slots.observed[unsigned(at)] = NEVER


@inline
def _has_moved(slots: Slots, at: int, look: Any, holder: int) -> bool:
    """Whether a location fact differs from how its subject looks now, or was not observed."""
    if slots.flags[at] & (GONE | VAGUE) or slots.spot[at] != look.spot or slots.guise[at] != look.guise:
        return True
    if slots.coords.shape[1] and (slots.coords[at, 0] != look.x or slots.coords[at, 1] != look.y):
        return True
    if slots.coords.shape[1] > 2 and slots.coords[at, 2] != look.z:
        return True
    if len(slots.holder) and slots.holder[at] != holder + 1:
        return True
    return len(slots.story) > 0 and slots.story[at] != 0


@inline
def _locate(slots: Slots, at: int, where: Any, holder: int, observed: int, story: int) -> None:
    """Write a subject's whereabouts from a ``LOOK`` or a ``FACT``."""
    slots.spot[at], slots.guise[at], slots.observed[at] = where.spot, where.guise, observed
    if slots.coords.shape[1]:
        slots.coords[at, 0], slots.coords[at, 1] = where.x, where.y
        if slots.coords.shape[1] > 2:
            slots.coords[at, 2] = where.z
    if len(slots.holder):
        slots.holder[at] = holder + 1
    if len(slots.story):
        slots.story[at] = story


@inline
def _detail(
    details: Details, at: int, slot: int, predicate: int, form: int, value: float, time: int, story: int
) -> None:
    details.slot[at], details.predicate[at], details.form[at] = slot, predicate, form
    details.value[at], details.observed[at] = value, time
    if len(details.story):
        details.story[at] = story


@inline
def _drop_detail(details: Details, head: Any, at: int) -> None:
    """Remove a detail by moving the block's last one over it."""
    head.count -= 1
    last = head.start + head.count
    story = details.story[last] if len(details.story) else 0
    slot, predicate, form = details.slot[last], details.predicate[last], details.form[last]
    _detail(details, at, slot, predicate, form, details.value[last], details.observed[last], story)


@inline
def _revise(
    ledger: Ledger,
    who: int,
    looks: Looks,
    tolerances: Array,
    reads: int,
    now: int,
    pending: int,
    scratch: Scratch,
) -> bool:
    """Bring the details of ``scratch.changed[:pending]`` up to date. True if their block is too small."""
    slots, details, keeper = ledger.slots, ledger.details, ledger.keepers[who]
    todo, fate = scratch.todo, scratch.fate
    start, head, writes = slots.heads[who].start, details.heads[who], 0
    for row in range(head.start + head.count - 1, head.start - 1, -1):
        at = unsigned(row)
        slot = details.slot[at]
        if not fate[slot]:
            continue
        predicate = details.predicate[at]
        bit = 1 << predicate
        if fate[slot] & _EVICTED or reads & bit & ~todo[slot]:
            _drop_detail(details, head, at)
        elif reads & bit:
            todo[slot] &= ~bit
            entity = slots.subject[unsigned(start + slot)]
            value, form = looks.value[entity, predicate], looks.form[entity, predicate]
            change = abs(value - details.value[at])
            if (
                now - details.observed[at] > keeper.refresh
                or form != details.form[at]
                or (change > 0 and (form != NUMBER or change >= tolerances[predicate] * (1 - 1e-9)))
                or (len(details.story) > 0 and details.story[at] != 0)
            ):
                _detail(details, at, slot, predicate, form, value, now, 0)
                writes += 1
            check = slots.check[unsigned(start + slot)]
            check.due = min(check.due, _coarse(details.observed[at] + keeper.refresh))

    count, need, due = head.count, head.count, _coarse(now + keeper.refresh)
    for n in range(pending):
        slot = scratch.changed[n]
        at, missing = unsigned(start + slot), todo[slot]
        todo[slot] = fate[slot] = 0
        while missing:
            predicate, entity, check = trailing_zeros(missing), slots.subject[at], slots.check[at]
            missing &= missing - 1
            need += 1
            if need > head.room:
                check.due = 0
                continue
            value, form = looks.value[entity, predicate], looks.form[entity, predicate]
            _detail(details, unsigned(head.start + count), slot, predicate, form, value, now, 0)
            count, writes = count + 1, writes + 1
            slots.flags[at] |= DETAILED
            check.due = min(check.due, due)
    head.count, head.need = count, need
    keeper.writes += writes
    return bool(need > head.room)


@inline
def _find_detail(details: Details, who: int, slot: int, predicate: int) -> int:
    """The index of a slot's detail, or -1."""
    head = details.heads[who]
    for row in range(head.start, head.start + head.count):
        if details.slot[unsigned(row)] == slot and details.predicate[unsigned(row)] == predicate:
            return row
    return -1


@kernel
def ask_room(heads: Array, owners: Array) -> bool:
    """Set each block's need to a row more for each time that it is named. True if any is too small."""
    short = False
    for who in owners:
        heads[who].need = heads[who].count
    for who in owners:
        heads[who].need = min(heads[who].need + 1, heads[who].most)
        short |= heads[who].need > heads[who].room
    return short


@kernel
def note(ledger: Ledger, cares: Cares, facts: Array, now: int, scratch: Scratch) -> int:
    """Write ``FACT`` records over what their keepers knew, and return how many found a slot.

    The blocks must have room. In a full memory a fact takes the faintest idle slot. If there is none, only
    an urgent fact gets in, in the place of the faintest subject in view.
    """
    slots, details, kept = ledger.slots, ledger.details, 0
    for fact in facts:
        who = wide(fact.keeper)
        keeper, head, rows = ledger.keepers[who], slots.heads[who], details.heads[who]
        slot = position_of(slots.subject[head.start : head.start + head.count], np.uint32(fact.subject))
        placed = fact.predicate == LOCATION
        if slot < 0:
            if head.count < keeper.capacity:
                slot = head.count
                head.count += 1
            else:
                idle = rank_slots(ledger, cares, who, now, scratch)
                if not (idle or (head.count and is_urgent(ledger, cares, fact, now))):
                    continue
                choose_faintest(ledger, who, 1, IDLE if idle else PERCEIVED, now, scratch)
                slot = scratch.victims[0]
                keeper.evictions += 1
                for row in range(rows.start + rows.count - 1, rows.start - 1, -1):
                    if details.slot[row] == slot:
                        _drop_detail(details, rows, unsigned(row))
            _occupy(slots, head.start + slot, wide(fact.subject), 0)
            _locate(slots, unsigned(head.start + slot), fact, fact.holder, NEVER, 0)
            slots.check[head.start + slot].version = 0
        at = head.start + slot
        if placed:
            _locate(slots, unsigned(at), fact, fact.holder, fact.observed, fact.story)
            slots.flags[at] &= ~(GONE | VAGUE)
            slots.flags[at] |= VAGUE * (ledger.stories[fact.story].radius > 0) | GONE * (fact.gone != NEVER)
            slots.gone[at] = max(fact.gone, 0)
        else:
            if slots.spot[at] < 0 <= fact.spot:
                _locate(slots, unsigned(at), fact, fact.holder, NEVER, 0)
            row = _find_detail(details, who, slot, fact.predicate)
            if row < 0:
                row = rows.start + rows.count
                rows.count += 1
            _detail(
                details, unsigned(row), slot, fact.predicate, fact.form, fact.value, fact.observed, fact.story
            )
            slots.flags[at] |= DETAILED | FELT * is_bump(fact)
        slots.check[at].due = 0
        keeper.writes += 1
        kept += 1
    return kept
