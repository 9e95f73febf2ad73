"""Spread: what arrives by the best path, weakened along the way."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from witting.core.checks import number, numbers
from witting.core.columns import record
from witting.core.compile import Array, kernel, unsigned
from witting.core.errors import WittingError
from witting.core.maths import exp, log
from witting.space.cells import DIAGONAL, STEP_X, STEP_Y
from witting.space.frontier import QUEUED, REACHED, Frontier, frontier_in, new_blocks, offer, restart, settle
from witting.space.thin import barred_ways

#: What entering a cell adds to a path, and a bit for each way out of it that a thin wall bars.
TOLL = record(extra="f4", barred="u1")
#: Keeps a result that is on its threshold but for rounding.
_TOLERANCE = 1e-12


class LinkScratch(NamedTuple):
    """``reached[:count]`` and ``signal`` hold the last ``spread_links``; the rest is its working space."""

    reached: Array
    signal: Array
    senders: Array
    sent: Array
    risen: Array
    waiting: Array
    used: Array


class CellScratch(NamedTuple):
    """``distance[y, x]`` holds the last ``spread_cells``. It is a view of the frontier's costs."""

    distance: Array
    frontier: Frontier


def link_scratch(places: int) -> LinkScratch:
    """Scratch for ``spread_links``, for one thread."""
    reached, senders, risen = (np.zeros(places, np.int32) for _ in range(3))
    signal, sent = np.zeros(places), np.zeros(places)
    return LinkScratch(reached, signal, senders, sent, risen, np.zeros(places, bool), np.zeros(1, np.int64))


def cell_scratch(height: int, width: int) -> CellScratch:
    """Scratch for ``spread_cells``, for one thread."""
    frontier = frontier_in(*new_blocks(height * width))
    return CellScratch(frontier.cost.reshape(height, width), frontier)


def tolls(passable: Array, sides: Array | None) -> Array:
    """``[y, x]``: the ``TOLL`` of each cell, which is nothing where it is passable, and else infinite."""
    toll = np.zeros(passable.shape, TOLL)
    toll["extra"][~passable] = np.inf
    if sides is not None:
        toll["barred"] = barred_ways(sides)
    return toll


@kernel
def spread_links(
    first: Array,
    to: Array,
    permeability: Array,
    source: int,
    hops: int,
    min_signal: float,
    scratch: LinkScratch,
) -> int:
    """Find the best product of permeabilities within ``hops`` links. Return how many places it reaches."""
    reached, signal, senders, sent, risen, waiting, used = scratch
    for i in range(used[0]):
        signal[reached[i]] = 0.0
    reached[0], risen[0], signal[source] = source, source, 1.0
    count = rises = 1
    hop = 0
    while rises > 0:
        # Each round sends the signals as they stood at its start, so none travels two links in one hop.
        sending, rises = rises, 0
        for i in range(sending):
            senders[i], sent[i], waiting[risen[i]] = risen[i], signal[risen[i]], False
        hop += 1
        if hop > hops:
            break
        for i in range(sending):
            for link in range(first[senders[i]], first[senders[i] + 1]):
                place, arriving = to[link], sent[i] * permeability[link]
                if arriving > signal[place] and arriving >= min_signal - _TOLERANCE:
                    if signal[place] == 0.0:
                        reached[count] = place
                        count += 1
                    signal[place] = arriving
                    if not waiting[place]:
                        risen[rises], waiting[place] = place, True
                        rises += 1
    used[0] = count
    return count


@kernel
def spread_cells(toll: Array, x: int, y: int, limit: float, scratch: CellScratch) -> None:
    """Find the distance, in cells, from ``(x, y)`` to every cell within ``limit``.

    ``toll`` is what ``tolls`` makes. Entering a cell adds its toll, and
    a diagonal step needs both cells beside it free of toll.
    """
    search_cells(toll, x, y, limit, -1, scratch)


@kernel
def search_cells(toll: Array, x: int, y: int, limit: float, goal: int, scratch: CellScratch) -> None:
    """``spread_cells``; but if ``goal`` is a spot and not -1, only the distance to that one is sure."""
    height, width = toll.shape
    frontier = scratch.frontier
    restart(frontier)
    offer(frontier, y * width + x, y * width + x, 0.0, 0.0)
    while frontier.sizes[QUEUED] > 0:
        cell = settle(frontier)
        row = cell // width
        column, so_far = cell - row * width, frontier.cost[cell]
        if row << 16 | column == goal:
            return
        barred = toll[unsigned(row), unsigned(column)].barred
        for way in range(8):
            across, down = column + STEP_X[way], row + STEP_Y[way]
            if not (0 <= across < width and 0 <= down < height) or barred >> way & 1:
                continue
            step = DIAGONAL if way & 1 else 1.0
            distance = so_far + step + toll[unsigned(down), unsigned(across)].extra
            ahead = down * width + across
            if distance >= frontier.cost[unsigned(ahead)] or distance > limit + _TOLERANCE:
                continue
            if way & 1 and (toll[row, across].extra != 0.0 or toll[down, column].extra != 0.0):
                continue
            least = distance
            if goal >= 0:
                dx, dy = abs(across - (goal & 0xFFFF)), abs(down - (goal >> 16))
                least += max(dx, dy) + (DIAGONAL - 1) * min(dx, dy)
            if least <= limit + 1e-9:
                offer(frontier, ahead, cell, distance, least)


def field(
    flood: Callable[[int, float], None],
    frontier: Frontier,
    spots: Array,
    strength: Any,
    decay: Any,
    min_signal: Any,
    unit: float = 1.0,
) -> Array:
    """By node, the sum of a user's ``strength * decay ** distance`` from each spot, down to ``min_signal``.

    ``flood(spot, limit)`` leaves distances in the frontier, counted in steps that are ``unit`` long.
    """
    strengths = numbers(strength, "strength")
    if strengths.shape not in ((), spots.shape):
        raise WittingError(f"strength must be a number, or one for each of {len(spots)} sources")
    log_decay, least = log(number(decay, "decay", 1e-9, 1)) * unit, number(min_signal, "min_signal", 0)
    total = np.zeros(len(frontier.cost))
    for spot, each in zip(spots.tolist(), np.broadcast_to(strengths, spots.shape).tolist(), strict=True):
        if each and abs(each) >= least:
            flood(spot, log(least / abs(each)) / log_decay if log_decay else math.inf)
            _add_field(frontier, each, log_decay, total)
    return total


def cell_field(toll: Array, spots: Array, strength: Any, decay: Any, min_signal: Any) -> Array:
    """A ``field``, ``[y, x]``, over a grid's tolls."""
    scratch = cell_scratch(*toll.shape)

    def flood(spot: int, limit: float) -> None:
        spread_cells(toll, spot & 0xFFFF, spot >> 16, limit, scratch)

    return field(flood, scratch.frontier, spots, strength, decay, min_signal).reshape(toll.shape)


@kernel
def _add_field(frontier: Frontier, strength: float, log_decay: float, total: Array) -> None:
    """Add ``strength * decay ** distance`` to each node that a search reached."""
    for i in range(frontier.sizes[REACHED]):
        cell = frontier.reached[i]
        total[cell] += strength * exp(log_decay * frontier.cost[cell])
