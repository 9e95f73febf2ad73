"""Smell. It tells how strong each channel is and which way that grows, but not what gives it off."""

from typing import Any

import numpy as np

from witting.core.columns import Ids, State
from witting.core.compile import Array, inline, kernel, steady, unsigned, wide
from witting.core.machine import fetch
from witting.core.scents import Scents
from witting.core.senses import Smell
from witting.senses.system import SenseSystem
from witting.space.cells import STEP_X, STEP_Y
from witting.space.ways import Ways, node_of
from witting.truth.truth import Truth


class SmellSense(SenseSystem):
    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Smell)
        self.scents = Scents()
        self._noses = np.zeros((0, 0), np.bool_)

    def survey(self, awake: Array) -> None:
        self._lists, self._list_of = np.unique(self.roster.settings["channels"], return_inverse=True)
        self._noses = np.zeros((0, 0), np.bool_)

    def blank(self, ids: Ids) -> None:
        self.scents.fit(len(self.truth.common.names))
        self.scents.clear(ids)

    def sniff(self) -> None:
        """Make one pass for all who are awake."""
        truth, scents, awake = self.truth, self.scents, self.awake
        if not (truth.fields and len(awake)):
            return
        fields, space = truth.fields, truth.common.space
        if self._noses.shape != (len(self._lists), len(fields.names)):
            lists = [truth.common.symbols[symbol] for symbol in self._lists.tolist()]
            self._noses = np.array(
                [[each is None or name in each for name in fields.names] for each in lists], bool
            )
            scents.names = list(fields.names)
            scents.fit(len(truth.common.names))
            scents.widen("whiff", len(fields.names))
        # A level's cells are too small to walk by, so there a smell is followed for about a metre.
        steps = max(round(1 / space.cell_size), 1) if space.dims == 3 else 1
        noses = self.roster.settings, self._list_of, self._noses
        _sniff(
            awake,
            truth.things.look,
            *noses,
            fields.current(),
            fields.squashed,
            fields.ways,
            steps,
            scents.whiff,
        )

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
def _sniff(
    ids: Array,
    look: Array,
    settings: Array,
    list_of: Array,
    noses: Array,
    values: Array,
    squashed: Array,
    ways: Ways,
    steps: int,
    whiffs: Array,
) -> None:
    """Gradients come from the raw values, so they lead on where a level is cut off at 1."""
    for n in range(len(ids)):
        who = ids[n]
        _fetch_ahead(values, ways, look, ids, n)
        spot = wide(look[who].spot)
        node, exits = node_of(ways, spot), _exits(ways, spot) if ways.toll.size else 0
        for channel in range(len(values)):
            whiff, field = whiffs[who, channel], values[channel]
            here = _felt(field[node], squashed[channel])
            if here <= 0.0 or here < settings[who].threshold or not noses[list_of[who], channel]:
                whiff.here, whiff.towards, whiff.away = 0.0, 0, 0
                whiff.around[0] = whiff.around[1] = whiff.around[2] = whiff.around[3] = 0.0
                continue
            whiff.here = here
            if ways.toll.size:
                _read_cells(whiff, field, squashed[channel], ways.toll.shape[1], spot, node, exits)
            else:
                whiff.towards, whiff.away = (
                    _climb(ways, field, node, steps, 1.0),
                    _climb(ways, field, node, steps, -1.0),
                )


@inline
def _fetch_ahead(values: Array, ways: Ways, look: Array, ids: Array, n: int) -> None:
    """Fetch the nodes of one who is well ahead, and for one who is nearer the rows beside what it smells."""
    far = node_of(ways, wide(look[ids[min(n + 8, len(ids) - 1)]].spot))
    near, width = node_of(ways, wide(look[ids[min(n + 4, len(ids) - 1)]].spot)), ways.toll.shape[1]
    for channel in range(len(values)):
        field = values[channel]
        fetch(field, far)
        aside = width * (field[unsigned(near)] > 0)
        fetch(field, near - aside)
        fetch(field, near + aside)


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
def _read_cells(
    whiff: Any, field: Array, squashed: bool, width: int, spot: int, node: int, exits: int
) -> None:
    most = least = field[unsigned(node)]
    towards = away = -1
    for side in range(4):
        dx, dy = STEP_X[2 * side], STEP_Y[2 * side]
        value, near = field[unsigned(node + (dy * width + dx) * (exits >> side & 1))], spot + (dy << 16) + dx
        whiff.around[side] = _felt(value, squashed)
        towards, away = towards + (near - towards) * (value > most), away + (near - away) * (value < least)
        most, least = max(most, value), min(least, value)
    whiff.towards, whiff.away = towards, away


@inline
def _climb(ways: Ways, field: Array, start: int, steps: int, sign: float) -> int:
    """Where some steps lead, each to the greatest value, or with a negative ``sign`` the least; else -1."""
    node = start
    for _ in range(steps):
        for step in range(ways.first[node], ways.first[node + 1]):
            if sign * field[ways.to[step]] > sign * field[node]:
                node = wide(ways.to[step])
    return -1 if node == start else node
