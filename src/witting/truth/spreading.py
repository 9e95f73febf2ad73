"""Channels that spread: each source adds its strength times ``decay ** distance walked``, at once.

A source is laid on the floor when it appears, and lifted and laid again only if it moves, its strength
changes, or the floor changes within its reach.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from pydantic import Field

from witting.core.columns import Columns, State
from witting.core.compile import Array, inline, kernel, steady, unsigned, wide
from witting.core.maths import exp, log
from witting.core.settings import Number, Settings
from witting.space.frontier import REACHED
from witting.space.spread import CellScratch, cell_scratch
from witting.space.ways import Ways, flood
from witting.truth.fields import Carrier, Fields

#: A source's part ends where it is below this.
FAINTEST = 0.01
#: Parts are whole multiples of one over this, so that lifting one leaves exactly what was there before.
_GRAIN = 2.0**30


class Spread(Settings):
    """How a channel spreads."""

    decay: Number = Field(default=0.78, ge=0.001, le=0.999)
    """The share that is left after each cell, each metre of a level, or each link between places."""


class _Sources(NamedTuple):
    """By id, the spot (or -1) and the strengths that were laid, how far they reach, and their edition.

    The reach is -1 for one that is too faint to lay.
    """

    spot: Array
    edition: Array
    strength: Array
    reach: Array
    rows: Array
    log_decay: Array
    values: Array


class Spreading(Carrier):
    settings = Spread

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        self._ways: Ways | None = None
        self._emitters = self._watched = np.zeros(0, np.int64)
        #: How many times a source has been lifted or laid.
        self.floods = 0

    def adopt(self, row: int, settings: Any) -> None:
        super().adopt(row, settings)
        self._ways = None

    def refresh(self) -> None:
        fields, ways = self.fields, self.fields.ways
        if self._ways is None or (ways is not self._ways and not ways.toll.size):
            self._start_again(ways)
        laid = self._laid
        laid.fit(len(fields.common.names))
        if fields.emitters is not self._emitters:
            self._emitters = fields.emitters
            self._watched = np.union1d(self._emitters, np.flatnonzero(laid.spot >= 0))
        if self._ways is not None and ways is not self._ways:
            self._follow(self._within_reach(ways.toll != self._ways.toll), False)
            self._ways = ways
        self._follow(self._watched, True)

    def _follow(self, ids: Array, laying: bool) -> None:
        fields, laid = self.fields, self._laid
        sources = _Sources(
            laid.spot, laid.edition, laid.strength, laid.reach, self._rows, self._log_decay, fields.values
        )
        now = fields.things.look, fields.emission, fields.changes.edition
        self.floods += _follow(sources, ids, laying, *now, self._ways, self._scratch)

    def _start_again(self, ways: Ways) -> None:
        self._rows = np.array(list(self.channels), np.int64)
        self._log_decay = np.array([log(each.decay) for each in self.channels.values()])
        self._laid = Columns(
            spot=np.int32(-1), edition=np.int64(-1), strength=np.zeros(len(self._rows)), reach=0.0
        )
        self._ways, self._scratch = (
            ways,
            cell_scratch(*(ways.toll.shape if ways.toll.size else (1, len(ways.first)))),
        )
        self.fields.values[self._rows] = 0

    def _within_reach(self, changed: Array) -> Array:
        """The sources that have one of these cells in the square that they could reach."""
        ids = np.flatnonzero(self._laid.spot >= 0)
        counts = np.pad(changed.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        spots, reach = self._laid.spot[ids], np.ceil(self._laid.reach[ids]).astype(np.int64) + 1
        (top, bottom), (left, right) = (
            np.clip([middle - reach, middle + reach + 1], 0, size)
            for middle, size in zip((spots >> 16, spots & 0xFFFF), changed.shape, strict=True)
        )
        return ids.compress(
            counts[bottom, right] - counts[top, right] - counts[bottom, left] + counts[top, left]
        )

    def state(self) -> State:
        return {}

    def restore(self, state: State) -> None:
        """Its values follow from the emissions."""


@steady
@kernel
def _follow(
    sources: _Sources,
    ids: Array,
    laying: bool,
    look: Array,
    emission: Array,
    edition: Array,
    ways: Any,
    scratch: CellScratch,
) -> int:
    """Lift the sources that have changed, and lay them anew; without ``laying``, lift all. Counts both."""
    floods = 0
    for who in ids:
        at = unsigned(who)
        spot = look[at].spot if laying and look[at].shows else -1
        if spot == sources.spot[at] and edition[at] == sources.edition[at]:
            continue
        sources.edition[at], changed = edition[at], False
        for n in range(len(sources.rows)):
            changed |= emission[who, sources.rows[n]] != sources.strength[who, n]
        if spot == sources.spot[at] and not changed:
            continue
        for sign in (-1.0, 1.0):
            if sign > 0:
                _take_up(sources, who, wide(spot), emission)
            if sources.spot[who] >= 0 and sources.reach[who] >= 0:
                flood(ways, wide(sources.spot[who]), sources.reach[who], scratch)
                _add(sources, who, sign, scratch)
                floods += 1
    return floods


@inline
def _take_up(sources: _Sources, who: int, spot: int, emission: Array) -> None:
    sources.spot[who], sources.reach[who] = spot, -1.0
    for n in range(len(sources.rows)):
        strength = sources.strength[who, n] = emission[who, sources.rows[n]]
        if strength >= FAINTEST:
            sources.reach[who] = max(sources.reach[who], log(FAINTEST / strength) / sources.log_decay[n])


@inline
def _add(sources: _Sources, who: int, sign: float, scratch: CellScratch) -> None:
    """Nodes are reached in nearly the order of their distances, so a part is seldom worked out twice."""
    frontier = scratch.frontier
    for n in range(len(sources.rows)):
        strength, values, distance, part = (
            sources.strength[who, n],
            sources.values[sources.rows[n]],
            -1.0,
            0.0,
        )
        for i in range(frontier.sizes[REACHED] if strength >= FAINTEST else 0):
            node = unsigned(frontier.reached[i])
            if frontier.cost[node] != distance:
                distance = frontier.cost[node]
                part = strength * exp(sources.log_decay[n] * distance)
                part = sign * math.floor(part * _GRAIN + 0.5) / _GRAIN if part >= FAINTEST else 0.0
            values[node] += part
