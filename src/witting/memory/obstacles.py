"""What characters believe to be in their way: blockers, and locked doors."""

import math
from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.common import Common
from witting.core.compile import Array, inline, kernel, wide
from witting.core.predicates import BLOCKS, CLOSED, DEPTH, HEIGHT, LOCKED, NUMBER, OPAQUE, WIDTH
from witting.memory.facts import Facts
from witting.memory.ledger import Ledger
from witting.memory.recall import ANY, recall
from witting.space.level.berths import berth, cover
from witting.space.level.blockers import BLOCKER, NO_BLOCKERS
from witting.space.level.geometry import Geometry

_HINDRANCES = 1 << BLOCKS | 1 << LOCKED | 1 << CLOSED
_SHAPE = 1 << BLOCKS | 1 << OPAQUE | 1 << WIDTH | 1 << DEPTH | 1 << HEIGHT
_DOUBTED = 1 / math.e


def hindered(common: Common, facts: Facts) -> bool:
    """Whether anyone could believe in an obstacle."""
    return bool(common.space.dims and facts.written & (1 << BLOCKS | 1 << LOCKED))


def believed_obstacles(
    common: Common, facts: Facts, ids: Array, intents: Array, starts: Array | None = None
) -> tuple[Array, Array]:
    """The spots that each believes it cannot enter, its goal aside, as ``space.plan`` takes them.

    In a level, one that ``starts`` close to a blocker may stay that close.
    """
    first, spots = np.zeros(len(ids) + 1, np.int32), np.zeros(len(ids), np.int32)
    if hindered(common, facts) and common.space.dims == 3:
        ends = np.full(len(ids), -1, np.int32) if starts is None else starts, intents["to"][ids]
        inputs = common.space.geometry, *believed_blockers(common, facts, ids), *ends, first
        while _list_covered(*inputs, spots) > len(spots):
            spots = np.zeros(first[-1], np.int32)
    elif hindered(common, facts):
        found, now = facts.room_to_recall(ids), common.clock.now
        while _list_obstacles(facts.ledger, ids, intents, now, found, first, spots) > len(spots):
            spots = np.zeros(first[-1], np.int32)
    return first, spots[: first[-1]]


def believed_blockers(common: Common, facts: Facts, ids: Array) -> tuple[Array, Array]:
    """In a level, what each believes in: ``BLOCKER`` records ``first[i]:first[i + 1]``, in no order.

    A thing that stops both sight and walkers has a record for each.
    """
    first, blockers = np.zeros(len(ids) + 1, np.int32), NO_BLOCKERS
    if common.space.dims == 3 and facts.written & (1 << BLOCKS | 1 << OPAQUE):
        found, blockers = facts.room_to_recall(ids), np.zeros(4 * len(ids), BLOCKER)
        inputs = facts.ledger, ids, common.space.geometry, common.clock.now, found, first
        while _list_blockers(*inputs, blockers) > len(blockers):
            blockers = np.zeros(first[-1], BLOCKER)
    return first, blockers[: first[-1]]


@inline
def summary(spots: Array) -> int:
    """A number that tells one set of spots from another, in any order."""
    total = 0
    for spot in spots:
        mixed = (wide(spot) + 1) * 0x2545F4914F6CDD1D
        total += mixed ^ mixed >> 29
    return total


@inline
def _stands(fact: Any) -> bool:
    """Whether a blocker is still taken to be where it was."""
    return bool((fact.confidence > _DOUBTED or fact.in_view) and fact.gone == NEVER and fact.holder < 0)


@kernel
def _list_obstacles(
    ledger: Ledger, ids: Array, intents: Array, now: int, found: Array, first: Array, spots: Array
) -> int:
    """Returns how many there are in all, which may be more than fitted."""
    total = 0
    for i in range(len(ids)):
        count = recall(ledger, wide(ids[i]), ANY, _HINDRANCES, now, found)
        for fact in found[:count]:
            if fact.predicate == CLOSED or not fact.value or fact.subject == ids[i]:
                continue
            if fact.spot < 0 or fact.spot == intents[ids[i]].to:
                continue
            believed = fact.confidence > _DOUBTED
            if fact.predicate == BLOCKS:
                believed = _stands(fact)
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


@kernel
def _list_blockers(
    ledger: Ledger, ids: Array, geo: Geometry, now: int, found: Array, first: Array, blockers: Array
) -> int:
    """Returns how many there are in all, which may be more than fitted."""
    total = 0
    for i in range(len(ids)):
        facts = found[: recall(ledger, wide(ids[i]), ANY, _SHAPE, now, found)]
        for fact in facts:
            if (
                fact.predicate not in (BLOCKS, OPAQUE)
                or not fact.value
                or fact.subject == ids[i]
                or fact.spot < 0
            ):
                continue
            if not _stands(fact):
                continue
            if total < len(blockers):
                blocker, width, depth = blockers[total], 2 * geo.radius, -1.0
                blocker.x, blocker.y, blocker.z, blocker.height = fact.x, fact.y, fact.z, geo.height
                for size in facts:
                    if size.subject == fact.subject and size.form == NUMBER:
                        width = size.value if size.predicate == WIDTH else width
                        depth = size.value if size.predicate == DEPTH else depth
                        blocker.height = size.value if size.predicate == HEIGHT else blocker.height
                blocker.who, blocker.round = fact.subject, depth < 0
                blocker.half_x, blocker.half_y = width / 2, (width if depth < 0 else depth) / 2
                blocker.opaque, blocker.solid = fact.predicate == OPAQUE, fact.predicate == BLOCKS
            total += 1
        first[i + 1] = total
    return total


@kernel
def _list_covered(
    geo: Geometry, bounds: Array, blockers: Array, starts: Array, goals: Array, first: Array, spots: Array
) -> int:
    """A blocker that stands on a walker's goal is left out, so that it walks up to it."""
    total = 0
    for i in range(len(goals)):
        for blocker in blockers[bounds[i] : bounds[i + 1]]:
            if blocker.solid and berth(geo, blocker, wide(goals[i])) >= 0:
                total = cover(geo, blocker, wide(starts[i]), wide(goals[i]), spots, total)
        first[i + 1] = total
    return total
