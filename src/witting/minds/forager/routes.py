"""Where a forager steps: to a goal or from a threat, round the dangers and obstacles that it knows."""

import math
from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.guide import DANGER_SMELL, FOOD_SMELL, HOME_SMELL, WATER_SMELL
from witting.core.machine import fetch
from witting.core.streams import draw
from witting.minds.advice import COMFORT
from witting.minds.forager.motives import RISKY, lacks
from witting.minds.forager.records import (
    DRINK,
    EAT,
    REACH,
    SHELTER,
    SQUARE,
    WINDOW,
    Desk,
    Land,
    Lore,
    Self,
    beside,
    cell_at,
    steps_between,
)
from witting.space.cells import STEP_X, STEP_Y
from witting.space.frontier import QUEUED, offer, restart, settle

_MIDDLE = REACH * WINDOW + REACH
#: A threat makes it shun the cells within this many steps.
_BERTH = 2
_AROUND = range(-_BERTH, _BERTH + 1)
_NEARBY = [(x, y) for y in _AROUND for x in _AROUND if abs(x) + abs(y) <= _BERTH]
#: The cells round a threat of 1, and the steps that it would walk to spare itself one in each.
_ROUND = np.array([y * WINDOW + x for x, y in _NEARBY])
_DETOURS = np.array([(60.0, 8.0, 1.0)[abs(x) + abs(y)] for x, y in _NEARBY])
#: It settles for a way up to this many times as long as the best, which keeps a search narrow.
_HASTE = 1.4
#: What a cell that it believes to be blocked adds: enough to try any other way first.
_BLOCKED = 1e4
#: A search gives up after this many cells, and a path holds this many steps.
_HORIZON, _LONGEST = 4096, 31
#: It picks where to explore from so many draws, within so many cells along each axis.
_DRAWS, _ROAM = 10, 9


@inline
def can_step(land: Land, spot: int, side: int) -> bool:
    return bool(land.exits[unsigned(cell_at(land, spot))] >> 2 * side & 1)


@inline
def fetch_ways(land: Land, spot: int) -> None:
    """Start to bring into the cache the rows that a step or a short search will read."""
    for down in range(-2, 3):
        fetch(land.exits, cell_at(land, spot) + down * land.width)


@inline
def _is_snag(thing: Any) -> bool:
    return bool((thing.peak >= RISKY) | thing.blocks | (thing.hurt > 0))


@inline
def list_snags(me: Self, desk: Desk) -> int:
    """Fill ``desk.snags``, if that has not been done for this decision, and return how many there are."""
    if me.mood.snags < 0:
        count = 0
        for thing in desk.known[: me.mood.known]:
            thing.snag = _is_snag(thing)
        for entry in desk.entries[: me.mood.listed]:
            own, nearest = wide(entry.heeded), desk.groups[unsigned(entry.group)].heeded
            snag, like = desk.snags[unsigned(count)], nearest if own < 0 else own
            snag.spot, snag.like = entry.spot, like
            count += (like >= 0) & desk.known[unsigned(max(like, 0))].snag
        me.mood.snags = count
    return wide(me.mood.snags)  # type: ignore[no-any-return]


@inline
def _fingerprint(me: Self, desk: Desk) -> int:
    """A number that changes when it comes upon another danger or obstacle."""
    total = wide(me.notes.barred) * (me.now < me.notes.barred_until)
    for thing in desk.known[: me.mood.known]:
        mark = (wide(thing.spot) + 1) * (int(4 * thing.peak) + 1) * 0x9E3779B1 >> 7
        total += mark * (_is_snag(thing) & (thing.distance <= 2))
    return total  # type: ignore[no-any-return]


@kernel
def _mark_risks(desk: Desk, pages: Array, snags: int, here: int, goal: int, on: int) -> None:
    """Add to each cell the tenths of a step that keeping out is worth; with ``on`` -1, take them off."""
    for snag in desk.snags[:snags]:
        thing = desk.known[unsigned(snag.like)]
        x, y = (snag.spot & 0xFFFF) - (here & 0xFFFF), (snag.spot >> 16) - (here >> 16)
        if snag.spot == goal or max(abs(x), abs(y)) > REACH - 2:
            continue
        middle, peak = _MIDDLE + y * WINDOW + x, thing.peak
        desk.risk[middle] += on * int(10 * (4.0 if pages[thing.page].movable else _BLOCKED)) * thing.blocks
        for n in range(len(_ROUND)):
            desk.risk[unsigned(middle + _ROUND[n])] += on * int(10 * peak * _DETOURS[n])


@inline
def _beeline(desk: Desk, land: Land, start: int, goal: int, reach: int, barred: int) -> tuple[int, int]:
    """What ``_search`` would find if each step can be nearer and safe, as is usual; else no steps."""
    spot, node, path = start, wide(_MIDDLE), 0
    for steps in range(0 if len(land.cost) else _LONGEST + 1):
        dx, dy = (goal & 0xFFFF) - (spot & 0xFFFF), (goal >> 16) - (spot >> 16)
        if abs(dx) + abs(dy) <= reach:
            return path, steps
        across, down = 2 * (dx < 0), 1 + 2 * (dy < 0)
        level = (dx != 0) & _is_safe(desk, land, spot, node, across, barred)
        upright = (dy != 0) & _is_safe(desk, land, spot, node, down, barred)
        if not (level | upright):
            break
        side = across if level & ((not upright) | (2 * abs(dx) + (across < down) > 2 * abs(dy))) else down
        spot, node, path = beside(spot, side), _next_node(node, side), path | side << 2 * steps
    return 0, 0


@inline
def _next_node(node: int, side: int) -> int:
    return node + STEP_Y[unsigned(2 * side)] * WINDOW + STEP_X[unsigned(2 * side)]  # type: ignore[no-any-return]


@inline
def _is_safe(desk: Desk, land: Land, spot: int, node: int, side: int, barred: int) -> bool:
    calm = desk.risk[unsigned(_next_node(node, side))] == 0
    return bool(can_step(land, spot, side) & calm & (beside(spot, side) != barred))


@kernel
def _search(desk: Desk, land: Land, start: int, goal: int, reach: int, barred: int) -> tuple[int, int]:
    """The first steps of a good way to within ``reach`` of a goal, and how many; none with no way.

    For a goal beyond the window, any way out of the window that looks best will do.
    """
    frontier, across, down = desk.frontier, (goal & 0xFFFF) - (start & 0xFFFF), (goal >> 16) - (start >> 16)
    beyond = max(abs(across), abs(down)) >= REACH
    restart(frontier)
    offer(frontier, _MIDDLE, 0, 0.0, 0.0)
    for _ in range(_HORIZON):
        if not frontier.sizes[QUEUED]:
            break
        node = settle(frontier)
        row = wide(unsigned(node) // unsigned(WINDOW))
        x, y = node - row * WINDOW - REACH, row - REACH
        spot, edge = start + x + (y << 16), max(abs(x), abs(y)) == REACH
        if abs(x - across) + abs(y - down) <= reach or (edge and beyond):
            return _retrace(frontier.parent, node)
        exits = 0 if edge else land.exits[unsigned(cell_at(land, spot))]
        for side in range(4):
            if exits >> 2 * side & 1:
                near, ahead = _next_node(node, side), beside(spot, side)
                cost = (
                    frontier.cost[unsigned(node)]
                    + desk.risk[unsigned(near)] * 0.1
                    + _BLOCKED * (ahead == barred)
                )
                cost += land.cost[cell_at(land, ahead)] if len(land.cost) else 1.0
                if cost < frontier.cost[unsigned(near)]:
                    dx, dy = abs(x + STEP_X[2 * side] - across), abs(y + STEP_Y[2 * side] - down)
                    offer(frontier, near, side, cost, cost + (dx + dy) * _HASTE + max(dx, dy) * 0.001)
    return 0, 0


@inline
def _retrace(sides: Array, node: int) -> tuple[int, int]:
    path = steps = 0
    while node != _MIDDLE:
        side = sides[node]
        path, steps = (path << 2 | side) & (1 << 2 * _LONGEST) - 1, steps + 1
        node -= STEP_Y[2 * side] * WINDOW + STEP_X[2 * side]
    return path, min(steps, _LONGEST)


@inline
def step_towards(me: Self, lore: Lore, land: Land, desk: Desk, goal: int, reach: int) -> int:
    """The side by which to leave its cell, or -1. It keeps to its path while that still holds."""
    notes, here, dread = me.notes, wide(me.mood.spot), _fingerprint(me, desk)
    while notes.steps and notes.origin != here:
        notes.origin = beside(wide(notes.origin), notes.path & 3)
        notes.path, notes.steps = notes.path >> 2, notes.steps - 1
    holds = notes.bound_for == goal and dread in (0, notes.dread)
    if not (notes.steps and holds and can_step(land, here, notes.path & 3)):
        barred, snags = wide(notes.barred if me.now < notes.barred_until else -1), list_snags(me, desk)
        _mark_risks(desk, lore.pages, snags, here, goal, 1)
        notes.path, notes.steps = _beeline(desk, land, here, goal, reach, barred)
        if not notes.steps:
            notes.path, notes.steps = _search(desk, land, here, goal, reach, barred)
        _mark_risks(desk, lore.pages, snags, here, goal, -1)
        notes.origin, notes.bound_for, notes.dread = here, goal, dread
    return notes.path & 3 if notes.steps else -1


@inline
def _risk_at(me: Self, desk: Desk, spot: int) -> float:
    """The worst that it knows to be in a cell or near it; infinite if the cell is blocked."""
    worst = 0.0
    for snag in desk.snags[: list_snags(me, desk)]:
        thing, away = desk.known[snag.like], steps_between(wide(snag.spot), spot)
        worst = max(worst, math.inf if thing.blocks and not away else thing.peak / (1 + away * away))
    return worst


@inline
def step_away(me: Self, lore: Lore, land: Land, desk: Desk, threat: int) -> int:
    """The side that leads farthest from a threat's spot, if it has one, and from danger's smell; or -1."""
    here, channel, best, most = wide(me.mood.spot), lore.channel[DANGER_SMELL], -1, 0.0
    risk = min(_risk_at(me, desk, here), 1.0)
    for side in range(4):
        if can_step(land, here, side):
            ahead = beside(here, side)
            gain = risk - _risk_at(me, desk, ahead) + 0.001 * (side == me.notes.action)
            if threat >= 0:
                gain += 0.05 * (steps_between(ahead, threat) - steps_between(here, threat))
            if me.mood.danger:
                gain += me.mood.danger - me.whiffs[channel].around[side]
            if gain > most:
                best, most = side, gain
    return best


@inline
def walk_on(me: Self, land: Land, desk: Desk, cells: int) -> int:
    """The spot up to this many cells along its path.

    The walk there is by the shortest way, so it stops at a bend if that way might meet what it walks round.
    """
    notes, here, spot = me.notes, wide(me.mood.spot), wide(me.notes.to)
    clear = me.now >= notes.barred_until
    for snag in desk.snags[: list_snags(me, desk)]:
        clear &= steps_between(wide(snag.spot), here) > cells + _BERTH
    for step in range(1, min(cells, notes.steps)):
        side = notes.path >> 2 * step & 3
        if not ((clear or side == notes.action) and can_step(land, spot, side)):
            break
        spot = beside(spot, side)
    return spot  # type: ignore[no-any-return]


@inline
def run_on(me: Self, land: Land, desk: Desk, cells: int) -> int:
    """The spot up to this many cells straight on in its flight, short of a wall or of more danger."""
    spot, side = wide(me.notes.to), wide(me.notes.action)
    for _ in range(1, cells):
        ahead = beside(spot, side)
        if not can_step(land, spot, side) or _risk_at(me, desk, ahead) > _risk_at(me, desk, spot):
            break
        spot = ahead
    return spot  # type: ignore[no-any-return]


@inline
def _visit(spot: int) -> tuple[int, int]:
    across, down = (spot & 0xFFFF) // SQUARE, (spot >> 16) // SQUARE
    return (down & 7) * 8 + (across & 7), (down << 16 | across) + 1


@inline
def note_visit(me: Self, visits: Array) -> None:
    index, square = _visit(wide(me.mood.spot))
    visits[index].square, visits[index].time = square, me.now // SECOND & 0x7FFFFFFF


@inline
def pick_goal(me: Self, lore: Lore, land: Land, desk: Desk, visits: Array, streams: Array, who: int) -> int:
    """Somewhere safe that it has not been lately, best towards a noise or a smell that it needs; or -1."""
    here, height, best, most = wide(me.mood.spot), len(land.floor) // land.width, -1, 0.0
    x, y, (lean_x, lean_y) = here & 0xFFFF, here >> 16, _leaning(me, lore)
    left, top = max(x - _ROAM, 0), max(y - _ROAM, 0)
    across, down = min(x + _ROAM + 1, land.width) - left, min(y + _ROAM + 1, height) - top
    for _ in range(_DRAWS):
        drawn = int(draw(streams, who) * across * down)
        column, row = left + drawn % across, top + drawn // across
        spot = row << 16 | column
        if spot == here or not land.floor[row * land.width + column]:
            continue
        index, square = _visit(spot)
        since = (me.now // SECOND - visits[index].time) & 0x7FFFFFFF
        appeal = 0.02 + (min(since / 180, 0.8) if visits[index].square == square else 1.0)
        appeal *= 1 + max(lean_x * (column - x) + lean_y * (row - y), 0.0) / math.sqrt(
            (column - x) ** 2 + (row - y) ** 2
        )
        if appeal > most and _risk_at(me, desk, spot) < 0.05:
            best, most = spot, appeal
    me.notes.noise = -1
    return best


@inline
def _leaning(me: Self, lore: Lore) -> tuple[float, float]:
    lean_x = lean_y = 0.0
    homeless = me.mood.want[COMFORT] * (me.options[SHELTER].subject < 0)
    needs = (FOOD_SMELL, lacks(me, EAT)), (WATER_SMELL, lacks(me, DRINK)), (HOME_SMELL, homeless)
    for cue, need in needs:
        if lore.channel[cue] >= 0:
            around = me.whiffs[lore.channel[cue]].around
            dx, dy = float(around[0] - around[2]), float(around[1] - around[3])
            if dx or dy:
                weight = 6 * need / math.sqrt(dx * dx + dy * dy)
                lean_x, lean_y = lean_x + dx * weight, lean_y + dy * weight
    noise, here = wide(me.notes.noise), wide(me.mood.spot)
    if noise >= 0 and noise != here:
        lean_x += ((noise & 0xFFFF) - (here & 0xFFFF)) / steps_between(noise, here)
        lean_y += ((noise >> 16) - (here >> 16)) / steps_between(noise, here)
    return lean_x, lean_y
