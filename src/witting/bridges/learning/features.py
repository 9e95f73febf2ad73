"""The kernel that writes each agent's observation and action mask, in the order of ``Design.features``."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.bridges.learning.design import AT_KIND, AT_SMELL, MOVE
from witting.bridges.learning.kinds import FIXED, MARKS
from witting.bridges.learning.moves import Moves, point_of, spot_ahead
from witting.core.clock import NEVER
from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, steady, trailing_zeros, unsigned, wide
from witting.core.maths import direction, exp
from witting.core.percepts import GONE, IN_VIEW, position_of
from witting.core.predicates import LOCATION, SYMBOL
from witting.memory.ledger import Ledger, Slots
from witting.memory.recall import ANY, recall, room_needed

#: A subject that an observation shows. A lower ``rank`` comes first, and ``subject`` is -1 for none.
PICK = record(rank="f8", subject="i4", slot="i4")
#: What an agent's actions at a kind are aimed at, and how far off it believes that to be.
AIM = record(distance="f8", subject="i4", gone="?")
#: An offset of this many paces is observed as a half.
_HALF_FAR = 4.0
#: Ranks are squared distances, but what is only remembered comes after all that is perceived, and so on.
_REMEMBERED, _MISSING = 1e9, 2e9
NOTHING = np.zeros(0)


class Shape(NamedTuple):
    """``column[predicate]`` places an attribute among a subject's features. ``box`` is centre and scale."""

    places: int
    axes: int
    each: int
    feels: bool
    predicates: int
    other: int
    pace: float
    half_old: float
    column: Array
    box: Array
    #: These follow the world as it gains names, tags, levels and channels.
    named: Array = NOTHING
    tagged: Array = NOTHING
    levels: Array = NOTHING
    channels: Array = NOTHING


class Selves(NamedTuple):
    """Only an agent's own rows are read."""

    look: Array
    traits: Array
    level: Array
    danger: Array
    warmth: Array
    whiff: Array


@steady
@kernel
def observe_all(
    ids: Array,
    outcomes: Array,
    selves: Selves,
    ledger: Ledger,
    moves: Moves,
    shape: Shape,
    actions: Array,
    now: int,
    time: float,
    picks: Array,
    found: Array,
    aims: Array,
    trails: Array,
    seen: Array,
    masks: Array,
) -> bool:
    """Returns false if ``found`` is too short for someone's facts."""
    for agent in range(len(ids)):
        who, row = wide(ids[agent]), seen[agent]
        if not selves.traits[who].kind:
            masks[agent] = 0
            masks[agent, 0] = 1
            continue
        own = selves.look[who]
        row[0] = time
        if outcomes[agent]:
            row[outcomes[agent]] = 1
        at = _write_self(selves, moves, shape, who, row)
        if not _pick(ledger, moves, shape, who, own, now, picks, found):
            return False
        width = (len(row) - at) // max(picks.size, 1)
        for kind in range(len(picks)):
            aims[agent, kind].subject = picks[kind, 0].subject
            for rank in range(shape.each - 1, -1, -1):
                if picks[kind, rank].subject >= 0:
                    count = _look_up(ledger, shape, who, picks[kind, rank], now, found)
                    first = at + (kind * shape.each + rank) * width
                    _write_subject(moves, shape, own, now, found, count, aims[agent, kind], row, first)
        _write_mask(selves, moves, shape, actions, who, aims[agent], trails[agent], masks[agent])
    return True


@inline
def _write_self(selves: Selves, moves: Moves, shape: Shape, who: int, row: Array) -> int:
    """Returns the index of the first feature that it has not written."""
    own, at = selves.look[who], 4
    if shape.axes:
        for axis in range(shape.axes):
            place = own.x if axis == 0 else own.y if axis == 1 else own.z
            row[at + axis] = min(max((place - shape.box[0, axis]) * shape.box[1, axis], -1.0), 1.0)
        row[at + shape.axes], row[at + shape.axes + 1] = direction(selves.traits[who].facing)
        at += shape.axes + 2
    if own.spot < shape.places:
        row[at + own.spot] = 1
    at += shape.places
    if shape.feels:
        if who < len(selves.danger):
            row[at], row[at + 1] = selves.danger[who], selves.warmth[who]
        at += 2
    for level in shape.levels:
        row[at] = min(selves.level[who, level], 1.0) if level >= 0 and who < len(selves.level) else 0.0
        at += 1
    for channel in shape.channels:
        if channel >= 0 and who < len(selves.whiff):
            row[at] = selves.whiff[who, channel].here
        towards = _towards(selves, who, channel)
        if shape.axes and towards >= 0:
            x, y, _ = point_of(moves, towards)
            away = max(math.sqrt((x - own.x) ** 2 + (y - own.y) ** 2), 1e-9)
            row[at + 1], row[at + 2] = (x - own.x) / away, (y - own.y) / away
        at += 3 if shape.axes else 1
    return at


@inline
def _towards(selves: Selves, who: int, channel: int) -> int:
    if channel < 0 or who >= len(selves.whiff) or not selves.whiff[who, channel].here:
        return -1
    return wide(selves.whiff[who, channel].towards)  # type: ignore[no-any-return]


@inline
def _links_away(moves: Moves, here: int, there: int) -> float:
    """Among places: 0 for the same one, 1 for a neighbour, and 2 for any other."""
    beside = False
    for way in range(moves.ahead.shape[1]):
        beside |= moves.ahead[here, way] == there
    return 0.0 if here == there else 2.0 - beside


@inline
def _pick(
    ledger: Ledger, moves: Moves, shape: Shape, who: int, own: Any, now: int, picks: Array, found: Array
) -> bool:
    """Choose each kind's subjects. Slots are read as they are, unless a faction's facts have to merge in."""
    for kind in range(len(picks)):
        for rank in range(shape.each):
            picks[kind, rank].rank, picks[kind, rank].subject = math.inf, -1
    slots, faction = ledger.slots, wide(ledger.keepers[who].faction)
    head, merging = slots.heads[who], faction >= 0 and slots.heads[faction].count > 0
    if merging:
        if len(found) < room_needed(slots.heads, ledger.details.heads, ledger.keepers, who):
            return False
        for index in range(recall(ledger, who, wide(ANY), wide(1 << LOCATION), now, found)):
            fact = found[index]
            kinds = _kinds_of(shape, who, wide(fact.subject), wide(fact.guise))
            if not kinds & FIXED:
                far = _far(moves, shape, own, wide(fact.spot), fact.x, fact.y, fact.z)
                far += _MISSING if fact.gone != NEVER else 0.0 if fact.in_view else _REMEMBERED
                _offer(picks, kinds & ~MARKS, wide(fact.subject), wide(-1), far)
    mine = slots.subject[head.start : head.start + head.count]
    for turn in range(1 + merging):
        head = slots.heads[faction if turn else who]
        for slot in range(head.start, head.start + head.count):
            at = unsigned(slot)
            kinds = _kinds_of(shape, who, wide(slots.subject[at]), wide(slots.guise[at]))
            if not kinds & ~MARKS or slots.spot[at] < 0:
                continue
            if not kinds & FIXED and (merging or slots.observed[at] == NEVER):
                continue
            if turn and position_of(mine, slots.subject[at]) >= 0:
                continue
            x, y, z = _coords(slots, shape, at)
            far = _far(moves, shape, own, wide(slots.spot[at]), x, y, z)
            far += _MISSING if slots.flags[at] & GONE else 0.0 if slots.flags[at] & IN_VIEW else _REMEMBERED
            _offer(picks, kinds & ~MARKS, wide(slots.subject[at]), wide(slot), far)
    return True


@inline
def _kinds_of(shape: Shape, who: int, subject: int, guise: int) -> int:
    kinds: int = (shape.named[unsigned(subject)] | shape.tagged[unsigned(guise)]) or shape.other
    return kinds if subject != who else 0


@inline
def _coords(slots: Slots, shape: Shape, at: int) -> tuple[float, float, float]:
    if not shape.axes:
        return 0.0, 0.0, 0.0
    return slots.coords[at, 0], slots.coords[at, 1], slots.coords[at, 2] if shape.axes > 2 else 0.0


@inline
def _offset(
    moves: Moves, shape: Shape, own: Any, spot: int, x: float, y: float, z: float
) -> tuple[float, float, float]:
    """From an agent to a believed point. What is known only by its room is in the middle of that."""
    if not moves.entries.size and shape.axes == 2 and not y:
        x, y, z = point_of(moves, spot)
    return x - own.x, y - own.y, z - own.z


@inline
def _far(moves: Moves, shape: Shape, own: Any, spot: int, x: float, y: float, z: float) -> float:
    if not shape.axes:
        return _links_away(moves, own.spot, spot)
    dx, dy, dz = _offset(moves, shape, own, spot, x, y, z)
    return dx * dx + dy * dy + dz * dz


@inline
def _offer(picks: Array, kinds: int, subject: int, slot: int, rank: float) -> None:
    """Put a subject among the picks of each of its kinds, if it is good enough. Ties go by id."""
    while kinds:
        kind, place = unsigned(trailing_zeros(kinds)), picks.shape[1]
        kinds &= kinds - 1
        while place:
            rival = picks[kind, unsigned(place - 1)]
            if rival.rank < rank or (rival.rank == rank and rival.subject < subject):
                break
            if place < picks.shape[1]:
                picks[kind, unsigned(place)] = rival
            place -= 1
            rival.rank, rival.subject, rival.slot = rank, subject, slot


@inline
def _look_up(ledger: Ledger, shape: Shape, who: int, pick: Any, now: int, found: Array) -> int:
    """As ``recall``, which is not needed for a location alone in a slot that is known."""
    fixed = shape.named[unsigned(pick.subject)] & FIXED
    if fixed or pick.slot < 0 or (shape.predicates != 1 << LOCATION and ledger.details.heads[who].count):
        wanted = ~(1 << LOCATION) if fixed else shape.predicates
        count = recall(ledger, who, wide(pick.subject), wanted, now, found)
        return _locate_fixed(ledger.slots, shape, pick, now, found, count) if fixed else count
    slots, at, fact = ledger.slots, unsigned(pick.slot), found[0]
    _locate(slots, shape, at, fact)
    fact.observed = slots.observed[at]
    fact.confidence = ledger.stories[slots.story[at] if len(slots.story) else 0].strength
    if fact.observed != now:
        fact.confidence *= exp((fact.observed - now) * ledger.rates[ledger.keepers[who].profile, LOCATION])
    return 1


@inline
def _locate(slots: Slots, shape: Shape, at: int, fact: Any) -> None:
    fact.predicate, fact.spot = LOCATION, slots.spot[at]
    fact.in_view, fact.gone = slots.flags[at] & IN_VIEW != 0, 0 if slots.flags[at] & GONE else NEVER
    fact.x, fact.y, fact.z = _coords(slots, shape, at)


@inline
def _locate_fixed(slots: Slots, shape: Shape, pick: Any, now: int, found: Array, count: int) -> int:
    """Add a location to a door's or a place's facts, as new and as sure as the best of them.

    With no facts there is only the map, which is certain. Returns how many there then are.
    """
    fact = found[count]
    _locate(slots, shape, unsigned(pick.slot), fact)
    fact.observed, fact.confidence = now if fact.in_view and not count else NEVER, 0.0 if count else 1.0
    for index in range(count):
        fact.observed = max(fact.observed, found[index].observed)
        fact.confidence = max(fact.confidence, found[index].confidence)
    return count + 1


@inline
def _write_subject(
    moves: Moves, shape: Shape, own: Any, now: int, found: Array, count: int, aim: Any, row: Array, at: int
) -> None:
    for index in range(count):
        fact = found[index]
        if fact.predicate != LOCATION:
            if fact.form != SYMBOL and shape.predicates >> fact.predicate & 1:
                row[at + shape.column[fact.predicate]] = fact.value / (1 + abs(fact.value))
            continue
        row[at], row[at + 1] = fact.confidence, shape.half_old / (shape.half_old + now - fact.observed)
        row[at + 2], row[at + 3] = fact.in_view, fact.gone != NEVER
        aim.gone = fact.gone != NEVER
        if shape.axes:
            dx, dy, dz = _offset(moves, shape, own, wide(fact.spot), fact.x, fact.y, fact.z)
            aim.distance = math.sqrt(dx * dx + dy * dy + dz * dz) / shape.pace
            scale = 1 / ((aim.distance + _HALF_FAR) * shape.pace)
            row[at + 4], row[at + 5] = dx * scale, dy * scale
            if shape.axes > 2:
                row[at + 6] = dz * scale
        else:
            links = _links_away(moves, own.spot, fact.spot)
            row[at + 4], row[at + 5], aim.distance = links == 0, links == 1, math.inf if links else 0.0


@inline
def _write_mask(
    selves: Selves,
    moves: Moves,
    shape: Shape,
    actions: Array,
    who: int,
    aims: Array,
    trails: Array,
    mask: Array,
) -> None:
    for number in range(len(actions)):
        action, allowed = actions[number], True
        if action.aim == MOVE:
            allowed = spot_ahead(moves, wide(selves.look[who].spot), wide(action.which)) >= 0
        elif action.aim == AT_KIND:
            aim = aims[action.which]
            allowed = (
                aim.subject >= 0
                and (action.reach == math.inf or not aim.gone)
                and aim.distance <= action.reach
            )
        elif action.aim == AT_SMELL:
            trails[action.which] = _towards(selves, who, shape.channels[action.which])
            allowed = trails[action.which] >= 0
        mask[number] = allowed
