"""Walking in a level: in straight runs over the floor, and bumping into blockers."""

import math
from typing import Any

import numpy as np

from witting.acts.walking import SLACK, Walk, Walkers
from witting.core.compile import Array, inline, kernel, wide
from witting.core.intents import DONE, FAILED, UNDER_WAY
from witting.core.maths import bearing
from witting.core.predicates import BLOCKS, DEPTH, HEIGHT, WIDTH
from witting.space.level.berths import graze
from witting.space.level.blockers import gap, in_the_way
from witting.space.level.geometry import Geometry
from witting.space.level.rays import exposure, rise
from witting.space.level.surface import (
    NOTHING_BARRED,
    centre_of,
    floor_height,
    next_stop,
    snap_reach,
    stride,
    within_cell,
)
from witting.truth.shapes import blockers


class LevelWalk(Walk):
    """``contact`` is the id of what a walker has met."""

    def _follow(self, walkers: Walkers, ids: Array) -> None:
        geo = self.truth.common.space.geometry
        solid = blockers(self.truth.things, BLOCKS, geo)
        while len(ids):
            held_up = np.empty_like(ids)
            ids = held_up[: _follow_floor(walkers, ids, geo, solid, NOTHING_BARRED, self._move, held_up)]
            met = walkers.walk["contact"][ids] >= 0
            for who, obstacle in zip(
                ids[met].tolist(), walkers.walk["contact"][ids[met]].tolist(), strict=True
            ):
                self.truth.touches += [(who, obstacle, felt) for felt in (BLOCKS, WIDTH, DEPTH, HEIGHT)]
                self._stop(who, obstacle)
            ids = self._plans.make(ids[~met], walkers.look) if not met.all() else ids[:0]


@inline
def _bump(
    geo: Geometry, solid: Array, who: int, thing: Any, step: tuple[float, ...], stop: tuple[float, ...]
) -> int:
    """What a step on the way to a stop runs into, or -1.

    One who would only brush past goes on, and one on whom a blocker was put walks out of it.
    """
    for blocker in solid:
        before, after = gap(blocker, thing.x, thing.y), gap(blocker, step[0], step[1])
        if after >= min(geo.radius, before) or before < 0 or blocker.who == who:
            continue
        if in_the_way(geo, blocker, thing.z):
            dx, dy = stop[0] - thing.x, stop[1] - thing.y
            tries = math.ceil(2 * math.sqrt(dx * dx + dy * dy) / geo.cell_size)
            for n in range(1, tries + 1):
                nearest = gap(blocker, thing.x + dx * n / tries, thing.y + dy * n / tries)
                if nearest < graze(geo):
                    return wide(blocker.who)  # type: ignore[no-any-return]
    return -1


@inline
def _heading_for(
    geo: Geometry, thing: Any, intent: Any, waypoint: int, nothing: Array
) -> tuple[int, float, float]:
    x, y = (
        within_cell(geo, waypoint, intent.x, intent.y)
        if waypoint == intent.to
        else centre_of(geo, waypoint)[:2]
    )
    return next_stop(geo, wide(thing.spot), thing.x, thing.y, waypoint, x, y, nothing)


@kernel
def _follow_floor(
    walkers: Walkers, ids: Array, geo: Geometry, solid: Array, nothing: Array, move: bool, held_up: Array
) -> int:
    """Lists those who need a route or have met something; returns how many."""
    count = 0
    for who in ids:
        thing, intent = walkers.look[who], walkers.intent[who]
        walk, route = walkers.walk[who], walkers.route[who]
        goal_x, goal_y, _ = centre_of(geo, wide(intent.to))
        if (
            not intent.aimed
            and (goal_x - intent.x) ** 2 + (goal_y - intent.y) ** 2 > (3 * snap_reach(geo)) ** 2
        ):
            walkers.outcome[who] = FAILED
        walk.contact, stuck = -1, walk.goal != intent.to
        while not stuck and walkers.outcome[who] == UNDER_WAY:
            waypoint = wide(route[walk.leg] if walk.leg < walk.legs else walk.goal)
            end, x, y = _heading_for(geo, thing, intent, waypoint, nothing)
            if end != waypoint and (end < 0 or thing.spot != walk.here):
                stuck, walkers.outcome[who] = True, FAILED if thing.spot == walk.here else UNDER_WAY
                break
            dx, dy = x - thing.x, y - thing.y
            distance = math.sqrt(dx * dx + dy * dy)
            near = not move and end == waypoint and distance <= max(geo.radius, geo.cell_size)
            there = end == waypoint and (distance == 0 or (not move and thing.spot == waypoint))
            if waypoint != walk.goal:
                # A host need not pass through a waypoint: near it, a clear way to the next is enough.
                onward = wide(route[walk.leg + 1] if walk.leg + 1 < walk.legs else walk.goal)
                if there or (near and _heading_for(geo, thing, intent, onward, nothing)[0] == onward):
                    walk.leg, walk.here = walk.leg + 1, thing.spot
                    stuck = walk.leg >= walk.legs
                    continue
            intent.next, intent.next_x, intent.next_y, intent.next_z = end, x, y, floor_height(geo, end, x, y)
            if waypoint == walk.goal and (there or near):
                walkers.outcome[who] = DONE
                break
            if move and walk.left <= 0:
                break
            walkers.heading[who] = bearing(dx, dy)
            if not move:
                intent.facing = walkers.heading[who] if math.isnan(intent.facing) else intent.facing
                break
            length, step = min(walk.left, 2 * geo.cell_size), (x, y)
            if distance > length + SLACK:
                step, distance = (thing.x + dx * length / distance, thing.y + dy * length / distance), length
                if end == waypoint:
                    end = stride(geo, wide(thing.spot), thing.x, thing.y, step[0], step[1], nothing)
            walk.contact = _bump(geo, solid, wide(who), thing, step, (x, y))
            stuck = walk.contact >= 0
            if not stuck:
                thing.spot = end if end >= 0 else thing.spot
                thing.x, thing.y, thing.z = (
                    step[0],
                    step[1],
                    floor_height(geo, wide(thing.spot), step[0], step[1]),
                )
                walkers.version[who] += 1
                walk.left, walk.walked = walk.left - distance, walk.walked + distance
        for blocker in solid:
            if blocker.who == who:
                blocker.x, blocker.y, blocker.z = thing.x, thing.y, thing.z
        if stuck and walkers.outcome[who] == UNDER_WAY:
            held_up[count] = who
            count += 1
    return count


@kernel
def check_reach(
    ids: Array, intents: Array, look: Array, geo: Geometry, opaque: Array, reach: float, outcome: Array
) -> None:
    """Fail the intents whose target, or else ``to``, is farther than ``reach`` or behind something."""
    for who in ids:
        intent, own = intents[who], look[who]
        present, x, y, z = intent.to >= 0, intent.x, intent.y, intent.z
        if intent.target >= 0:
            present = intent.target < len(look) and look[intent.target].shows != 0
            if present:
                x, y, z = look[intent.target].x, look[intent.target].y, look[intent.target].z
        near = present and (x - own.x) ** 2 + (y - own.y) ** 2 + rise(geo, z, own.z) ** 2 <= reach * reach
        if not (near and exposure(geo, opaque, own.x, own.y, own.z + geo.height / 2, x, y, z, 0.0) > 0):
            outcome[who] = FAILED
