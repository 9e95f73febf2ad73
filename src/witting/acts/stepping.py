"""Walking on a grid: from centre to centre, opening doors and bumping into what blocks the way."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.acts.walking import SLACK, Walk, Walkers
from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.intents import DONE, UNDER_WAY
from witting.core.maths import bearing
from witting.core.predicates import BLOCKS, LOCKED
from witting.space.cells import centre_of, spot_of

_NO_BLOCKERS = np.zeros((0, 0), np.int32)


class _Floor(NamedTuple):
    """``shut`` doors and the count of blockers in each cell are ``[y, x]``; ``blockers`` is a mask by id."""

    shut: Array
    crowding: Array
    blockers: Array
    cell_size: float
    offset: float


class GridWalk(Walk):
    _crowding: Array = _NO_BLOCKERS

    def perform(self, ids: Array) -> None:
        grid, plans = self.truth.common.space, self._plans
        if grid.cost is None and grid.sides is None:
            self.truth.things.settle()
            _take_steps(
                ids, self.agenda.intent, self.truth.things.look, grid.walkable, plans.walk, plans.route
            )
        super().perform(ids)

    def _follow(self, walkers: Walkers, ids: Array) -> None:
        truth, grid, blockers = self.truth, self.truth.common.space, self._blockers()
        crowding = self._crowding if blockers.any() else _NO_BLOCKERS
        if crowding.size:
            np.add.at(crowding, _cells(walkers.look["spot"][blockers]), 1)
        while len(ids):
            held_up = np.empty_like(ids)
            floor = _Floor(truth.doors.shut, crowding, blockers, grid.cell_size, grid.offset)
            ids = held_up[: _follow_cells(walkers, ids, floor, self._move, held_up)]
            if len(ids):
                met = walkers.walk["contact"][ids] >= 0
                going = self._meet(ids[met], blockers) if met.any() else ids[:0]
                ids = np.sort(np.concatenate([going, self._plans.make(ids[~met], walkers.look)]))
        if crowding.size:
            crowding[_cells(walkers.look["spot"][blockers])] = 0

    def _blockers(self) -> Array:
        """A mask, by id, of what blocks its cell; empty if nothing ever has."""
        things, shape = self.truth.things, self.truth.common.space.walkable.shape
        if not things.used >> BLOCKS & 1:
            return np.zeros(0, np.bool_)
        if self._crowding.shape != shape:
            self._crowding = np.zeros(shape, np.int32)
        blocking: Array = (things.value[:, BLOCKS] != 0) & (things.look["holder"] < 0)
        return blocking

    def _meet(self, ids: Array, blockers: Array) -> Array:
        """Open the doors that these walkers have come to, stop the others, and return those who go on."""
        truth, walk, going = self.truth, self._plans.walk, []
        blocking = np.flatnonzero(blockers)[::-1]
        blocker_at = dict(zip(truth.things.look["spot"][blocking].tolist(), blocking.tolist(), strict=True))
        for who, spot in zip(ids.tolist(), walk["contact"][ids].tolist(), strict=True):
            door = truth.doors.ids.get(spot, -1)
            if door >= 0 and truth.doors.shut[_cells(spot)]:
                truth.touches.append((who, door, LOCKED))
                obstacle = door if truth.doors.is_locked(door) else -1
                if obstacle < 0:
                    truth.doors.set(door, closed=False, locked=False, by=who)
            elif (obstacle := blocker_at.get(spot, -1)) >= 0:
                truth.touches.append((who, obstacle, BLOCKS))
            if obstacle < 0:
                going.append(who)
            else:
                self._stop(who, obstacle)
        return np.array(going, ids.dtype)


def _cells(spots: Any) -> tuple[Any, Any]:
    return spots >> 16, spots & 0xFFFF


@kernel
def _take_steps(
    ids: Array, intents: Array, look: Array, walkable: Array, walks: Array, routes: Array
) -> None:
    """Give its route to each who sets out for the next cell north, south, east or west, with no search."""
    for who in ids:
        walk, goal, here = walks[who], intents[who].to, look[who].spot
        if walk.goal != goal and abs(goal - here) in (1, 1 << 16) and walkable[goal >> 16, goal & 0xFFFF]:
            walk.goal, walk.here, walk.step, walk.leg, walk.legs = goal, here, here, 0, 1
            routes[who, 0] = goal


@inline
def _between(spot: int, one: int, other: int) -> bool:
    """Whether a spot is in the box that two neighbouring spots span."""
    column, row = spot & 0xFFFF, spot >> 16
    return (column == one & 0xFFFF or column == other & 0xFFFF) and (row == one >> 16 or row == other >> 16)


@inline
def _towards(spot: int, waypoint: int) -> int:
    """The next spot on a straight or diagonal run."""
    dx, dy = (waypoint & 0xFFFF) - (spot & 0xFFFF), (waypoint >> 16) - (spot >> 16)
    return spot + min(max(dx, -1), 1) + (min(max(dy, -1), 1) << 16)


@inline
def _contact(floor: _Floor, own: int, here: int, step: int) -> int:
    """The cell that stops a step, or -1. A diagonal step needs the two cells beside it as well."""
    if own != step:
        for spot in (step, here >> 16 << 16 | step & 0xFFFF, step >> 16 << 16 | here & 0xFFFF):
            row, column = spot >> 16, spot & 0xFFFF
            taken = floor.shut[row, column] or (floor.crowding.size > 0 and floor.crowding[row, column] > 0)
            if taken and spot != own and spot != here:
                return spot
    return -1


@steady
@kernel
def _follow_cells(walkers: Walkers, ids: Array, floor: _Floor, move: bool, held_up: Array) -> int:
    """Walk from centre to centre. Lists those who need a route or have met something; returns how many."""
    count, cell_size, offset = 0, floor.cell_size, floor.offset
    for who in ids:
        thing, intent = walkers.look[who], walkers.intent[who]
        walk, route = walkers.walk[who], walkers.route[who]
        walk.contact = -1
        stuck = walk.goal != intent.to or not _between(thing.spot, walk.here, walk.step)
        while not stuck and walkers.outcome[who] == UNDER_WAY:
            x, y = centre_of(walk.step, cell_size, offset)
            passed = (
                walk.step == walk.here
                or (thing.x == x and thing.y == y)
                or (not move and thing.spot == walk.step)
            )
            if passed and walk.step != walk.goal:
                walk.leg += walk.step == route[walk.leg]
                if walk.leg >= walk.legs:
                    walk.goal, stuck = -1, True
                    break
                walk.here, walk.step = walk.step, _towards(walk.step, route[walk.leg])
                x, y = centre_of(walk.step, cell_size, offset)
            if walk.step == walk.goal:
                x, y = intent.x, intent.y
            intent.next, intent.next_x, intent.next_y = walk.step, x, y
            dx, dy = x - thing.x, y - thing.y
            distance = math.sqrt(dx * dx + dy * dy)
            if distance == 0 or (not move and thing.spot == walk.goal):
                walkers.outcome[who] = DONE
                break
            if move and walk.left <= 0:
                break
            walkers.heading[who] = bearing(dx, dy)
            if not move and math.isnan(intent.facing):
                intent.facing = walkers.heading[who]
            walk.contact = _contact(floor, wide(thing.spot), wide(walk.here), wide(walk.step))
            stuck = walk.contact >= 0
            if stuck or not move:
                break
            if distance > walk.left + SLACK * cell_size:
                x, y = thing.x + dx * walk.left / distance, thing.y + dy * walk.left / distance
                distance = walk.left
            landing = spot_of(x, y, cell_size, offset)
            if floor.crowding.size > 0 and floor.blockers[who]:
                floor.crowding[thing.spot >> 16, thing.spot & 0xFFFF] -= 1
                floor.crowding[landing >> 16, landing & 0xFFFF] += 1
            thing.x, thing.y, thing.spot = x, y, landing
            walkers.version[who] += 1
            walk.left, walk.walked = walk.left - distance, walk.walked + distance
        if stuck and walkers.outcome[who] == UNDER_WAY:
            held_up[count] = who
            count += 1
    return count
