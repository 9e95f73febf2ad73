"""The kernel that writes each agent's observation and action mask, in the order of ``Design.features``."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.bridges.learning.design import AT_KIND, AT_SMELL, MOVE
from witting.bridges.learning.kinds import NO_THING
from witting.bridges.learning.moves import Moves, point_of, spot_ahead
from witting.core.clock import NEVER
from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, steady, trailing_zeros, unsigned, wide
from witting.core.maths import direction, exp
from witting.core.percepts import GONE, IN_VIEW
from witting.core.predicates import LOCATION, SYMBOL
from witting.memory.ledger import Ledger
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
    """Choose each kind's subjects. With no faction's facts to merge in, the slots are read as they are."""
    for kind in range(len(picks)):
        for rank in range(shape.each):
            picks[kind, rank].rank, picks[kind, rank].subject = math.inf, -1
    slots, faction = ledger.slots, ledger.keepers[who].faction
    head = slots.heads[who]
    if faction >= 0 and slots.heads[faction].count:
        if len(found) < room_needed(slots.heads, ledger.details.heads, ledger.keepers, who):
            return False
        for index in range(recall(ledger, who, wide(ANY), wide(1 << LOCATION), now, found)):
            fact = found[index]
            far = (fact.x - own.x) ** 2 + (fact.y - own.y) ** 2 + (fact.z - own.z) ** 2
            far = far if shape.axes else _links_away(moves, own.spot, fact.spot)
            far += _MISSING if fact.gone != NEVER else 0.0 if fact.in_view else _REMEMBERED
            kinds = _kinds_of(shape, who, wide(fact.subject), wide(fact.guise))
            _offer(picks, kinds, wide(fact.subject), wide(-1), far)
        return True
    for slot in range(head.start, head.start + head.count):
        at = unsigned(slot)
        kinds = _kinds_of(shape, who, wide(slots.subject[at]), wide(slots.guise[at]))
        if not kinds or slots.spot[at] < 0:
            continue
        if shape.axes:
            far = (slots.coords[at, 0] - own.x) ** 2 + (slots.coords[at, 1] - own.y) ** 2
            far += (slots.coords[at, 2] - own.z) ** 2 if shape.axes > 2 else 0.0
        else:
            far = _links_away(moves, own.spot, slots.spot[at])
        far += _MISSING if slots.flags[at] & GONE else 0.0 if slots.flags[at] & IN_VIEW else _REMEMBERED
        _offer(picks, kinds, wide(slots.subject[at]), wide(slot), far)
    return True


@inline
def _kinds_of(shape: Shape, who: int, subject: int, guise: int) -> int:
    kinds: int = (shape.named[unsigned(subject)] | shape.tagged[unsigned(guise)]) or shape.other
    return kinds & ~NO_THING if subject != who else 0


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
    if pick.slot < 0 or (shape.predicates != 1 << LOCATION and ledger.details.heads[who].count):
        return recall(ledger, who, wide(pick.subject), shape.predicates, now, found)
    slots, at, fact = ledger.slots, unsigned(pick.slot), found[0]
    fact.predicate, fact.observed, fact.spot = LOCATION, slots.observed[at], slots.spot[at]
    fact.in_view, fact.gone = slots.flags[at] & IN_VIEW != 0, 0 if slots.flags[at] & GONE else NEVER
    if shape.axes:
        fact.x, fact.y = slots.coords[at, 0], slots.coords[at, 1]
        fact.z = slots.coords[at, 2] if shape.axes > 2 else 0.0
    fact.confidence = ledger.stories[slots.story[at] if len(slots.story) else 0].strength
    if fact.observed != now:
        fact.confidence *= exp((fact.observed - now) * ledger.rates[ledger.keepers[who].profile, LOCATION])
    return 1


@inline
def _write_subject(
    moves: Moves, shape: Shape, own: Any, now: int, found: Array, count: int, aim: Any, row: Array, at: int
) -> None:
    for index in range(count):
        fact = found[index]
        if fact.predicate != LOCATION:
            if fact.form != SYMBOL:
                row[at + shape.column[fact.predicate]] = fact.value / (1 + abs(fact.value))
            continue
        row[at], row[at + 1] = fact.confidence, shape.half_old / (shape.half_old + now - fact.observed)
        row[at + 2], row[at + 3] = fact.in_view, fact.gone != NEVER
        aim.gone = fact.gone != NEVER
        if shape.axes:
            in_rooms = shape.axes == 2 and not moves.entries.size
            if in_rooms and not fact.y:  # Only its room is known.
                fact.x, fact.y, fact.z = point_of(moves, wide(fact.spot))
            dx, dy, dz = fact.x - own.x, fact.y - own.y, fact.z - own.z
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
