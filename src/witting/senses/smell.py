"""Smell. It tells how strong each channel is and which way that grows, but not what gives it off."""

from typing import Any, NamedTuple

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import Ids, State, record
from witting.core.compile import Array, inline, kernel, steady, unsigned, wide
from witting.core.machine import fetch
from witting.core.scents import Scents
from witting.core.senses import Smell
from witting.senses.system import SenseSystem
from witting.space.cells import STEP_X, STEP_Y
from witting.space.ways import Ways, node_of
from witting.truth.truth import Truth

#: The air is fetched for the one who is this many places ahead.
_AHEAD = 8
#: Where a nose is, and the nodes to its east, south, west and north; its own for a way that is barred.
_STAND = record(threshold="f8", sides=("i4", 4), node="i4", spot="i4", nose="i4")


class _Noses(NamedTuple):
    """``attuned[list_of[id], channel]`` is whether one of these ``ids`` reads a channel."""

    ids: Array
    look: Array
    settings: Array
    list_of: Array
    attuned: Array


class SmellSense(SenseSystem):
    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Smell)
        self.scents = Scents()
        self._attuned = np.zeros((0, 0), np.bool_)

    def survey(self, awake: Array) -> None:
        self._lists, self._list_of = np.unique(self.roster.settings["channels"], return_inverse=True)
        self._stands = np.empty(len(awake), _STAND)
        self._attuned = np.zeros((0, 0), np.bool_)

    def blank(self, ids: Ids) -> None:
        self.scents.fit(len(self.truth.common.names))
        self.scents.clear(ids)

    def sniff(self) -> None:
        """Make one pass for all who are awake."""
        truth, scents, awake = self.truth, self.scents, self.awake
        if not (truth.fields and len(awake)):
            return
        fields, space = truth.fields, truth.common.space
        if self._attuned.shape != (len(self._lists), len(fields.names)):
            lists = [truth.common.symbols[symbol] for symbol in self._lists.tolist()]
            self._attuned = np.array(
                [[each is None or name in each for name in fields.names] for each in lists], bool
            )
            scents.names = list(fields.names)
            scents.fit(len(truth.common.names))
            scents.widen("whiff", len(fields.names))
        noses = _Noses(awake, truth.things.look, self.roster.settings, self._list_of, self._attuned)
        air = fields.current(), fields.squashed, fields.ways
        if space.dims == 2:
            _sniff_cells(noses, self._strides(), *air, self._stands, scents.whiff)
        else:
            _sniff_nodes(noses, self._strides(), *air, scents.whiff)

    def _strides(self) -> Array:
        """For how many spots each who is awake follows a smell: as far as it can walk in this step."""
        space, seconds = self.truth.common.space, self.truth.common.clock.dt / SECOND
        if not space.dims:
            return np.ones(len(self.awake))
        cells: Array = self.truth.things.traits["speed"][self.awake] * (seconds / space.cell_size)
        # A level's cells are too small to walk by, so there it is at least about a metre.
        return cells if space.dims == 2 else np.maximum(cells, max(round(1 / space.cell_size), 1))

    def state(self, count: int) -> State:
        return super().state(count) | {"scents": self.scents.state(count), "names": list(self.scents.names)}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self.scents.restore(state["scents"], count)
        self.scents.names = list(state["names"])


@inline
def _felt(value: float, squashed: bool) -> float:
    return value / (1.0 + value) if squashed else min(value, 1.0)


@steady
@kernel
def _sniff_cells(
    noses: _Noses, strides: Array, values: Array, squashed: Array, ways: Ways, stands: Array, whiffs: Array
) -> None:
    """Gradients come from the raw values, so they lead on where a level is cut off at 1.

    It takes a channel at a time, since one cell's values in several would evict each other from the cache.
    """
    ids, look, settings, list_of, attuned = noses
    width, last = ways.toll.shape[1], len(ids) - 1
    for n in range(len(ids)):
        _fetch_round(ways.toll[0], node_of(ways, wide(look[ids[min(n + _AHEAD, last)]].spot)), width)
        who, stand = ids[n], stands[n]
        spot, stand.threshold, stand.nose = wide(look[who].spot), settings[who].threshold, list_of[who]
        node, exits = node_of(ways, spot), _exits(ways, spot)
        stand.spot, stand.node = spot, node
        for side in range(4):
            stand.sides[side] = node + (STEP_Y[2 * side] * width + STEP_X[2 * side]) * (exits >> side & 1)
    for channel in range(len(values)):
        field, squash = values[channel], squashed[channel]
        for n in range(len(ids)):
            _fetch_round(field, wide(stands[min(n + _AHEAD, last)].node), width)
            stand = stands[n]
            _read_cells(whiffs[ids[n], channel], field, squash, stand, attuned[unsigned(stand.nose), channel])
    for n in range(len(ids)):
        for channel in range(len(values) if strides[n] > 1 else 0):
            whiff, spot = whiffs[ids[n], channel], wide(stands[n].spot)
            if whiff.here > 0:
                whiff.towards = _climb_cells(ways, values[channel], spot, strides[n], 1.0)
                whiff.away = _climb_cells(ways, values[channel], spot, strides[n], -1.0)


@inline
def _fetch_round(column: Array, node: int, width: int) -> None:
    for row in (-width, 0, width):
        fetch(column, node + row)


@inline
def _read_cells(whiff: Any, field: Array, squashed: bool, stand: Any, attuned: bool) -> None:
    most = least = field[unsigned(stand.node)]
    here, towards, away, spot = _felt(most, squashed), -1, -1, wide(stand.spot)
    smelt = (here > 0.0) & (here >= stand.threshold) & attuned
    for side in range(4):
        value, near = field[unsigned(stand.sides[side])], spot + (STEP_Y[2 * side] << 16) + STEP_X[2 * side]
        whiff.around[side] = _felt(value, squashed) * smelt
        towards, away = _pick(value > most, near, towards), _pick(value < least, near, away)
        most, least = max(most, value), min(least, value)
    whiff.here, whiff.towards, whiff.away = here * smelt, towards * smelt, away * smelt


@steady
@kernel
def _sniff_nodes(
    noses: _Noses, strides: Array, values: Array, squashed: Array, ways: Ways, whiffs: Array
) -> None:
    ids, look, settings, list_of, attuned = noses
    for n in range(len(ids)):
        who, steps, node = ids[n], strides[n], wide(look[ids[n]].spot)
        for channel in range(len(values)):
            whiff, field = whiffs[who, channel], values[channel]
            here = _felt(field[node], squashed[channel])
            whiff.here, whiff.towards, whiff.away = 0.0, 0, 0
            if here > 0.0 and here >= settings[who].threshold and attuned[list_of[who], channel]:
                whiff.here, whiff.towards = here, _climb(ways, field, node, steps, 1.0)
                whiff.away = _climb(ways, field, node, steps, -1.0)


@inline
def _pick(first: bool, one: int, other: int) -> int:
    """A choice with no branch, for no processor could guess which way a smell grows."""
    return other ^ (one ^ other) & -int(first)


@inline
def _exits(ways: Ways, spot: int) -> int:
    """A bit for each of the four sides of a cell that can be walked through."""
    (height, width), x, y, exits = ways.toll.shape, spot & 0xFFFF, spot >> 16, 0
    for side in range(4):
        across, down = x + STEP_X[2 * side], y + STEP_Y[2 * side]
        if 0 <= across < width and 0 <= down < height and not ways.toll[y, x].barred >> 2 * side & 1:
            exits |= (ways.toll[down, across].extra < np.inf) << side
    return exits


@inline
def _climb(ways: Ways, field: Array, start: int, steps: float, sign: float) -> int:
    """Where some steps lead, each to the greatest value, or with a negative ``sign`` the least; else -1."""
    node, last = start, -1
    while steps > 0 and node != last:
        last, steps = node, steps - 1
        for step in range(ways.first[last], ways.first[last + 1]):
            if sign * field[ways.to[step]] > sign * field[node]:
                node = wide(ways.to[step])
    return -1 if node == start else node


@inline
def _climb_cells(ways: Ways, field: Array, start: int, steps: float, sign: float) -> int:
    """As ``_climb``, from a grid's spot through the sides of its cells."""
    spot, last = start, -1
    while steps > 0 and spot != last:
        last, steps, exits = spot, steps - 1, _exits(ways, spot)
        for side in range(4):
            near = last + (STEP_Y[2 * side] << 16) + STEP_X[2 * side]
            if exits >> side & 1 and sign * field[node_of(ways, near)] > sign * field[node_of(ways, spot)]:
                spot = near
    return -1 if spot == start else spot
