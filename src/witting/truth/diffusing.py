"""Channels that diffuse: a smell seeps from spot to spot, builds up round its sources, and lingers."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from witting.core.clock import SECOND
from witting.core.columns import State, stored
from witting.core.compile import Array
from witting.core.errors import SettingError
from witting.core.settings import Number, Seconds, Settings
from witting.space.diffusion import Channels, Mixing, cell_mixing
from witting.space.ways import Ways, node_shape
from witting.truth.fields import Carrier, Fields

#: The share of a smell that a grid's shut door lets through.
SHUT_DOOR = 0.25
#: By the space's dimensions: the default seconds between updates, and how many cells, metres or places
#: away a smell has fallen to about a third, by default.
_INTERVALS, _REACHES = {0: 0.2, 2: 0.025, 3: 0.01}, {0: 4.5, 2: 14.0, 3: 8.0}
_USUAL_RATE, _TOLERANCE = 0.2, 1e-9


class Diffusion(Settings):
    """In each update, ``v += emission - loss x v + rate x sum(permeability x (neighbour - v))``."""

    rate: Annotated[Number, Field(ge=0, le=1)] | None = None
    """The share that mixes with each neighbour in an update. By default 0.2, or less if that is unstable."""
    loss: Annotated[Number, Field(gt=0, le=1)] | None = None
    """The share that is lost in an update. By default a smell carries some 4 places, 14 cells or 8 metres."""
    interval: Annotated[Seconds, Field(ge=0.001)] | None = None
    """The seconds between updates. By default 0.2 among places, 0.025 on a grid and 0.01 in a level."""


class Diffusing(Carrier):
    settings = Diffusion
    squashed = True

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        self._mixed: tuple[Ways, Mixing] | None = None
        self._spare = np.zeros((0, 0))

    def adopt(self, row: int, settings: Diffusion) -> None:
        widest, loss = self.fields.common.space._mixing.widest, self._loss(settings)
        if settings.rate is not None and loss + settings.rate * widest > 1 + _TOLERANCE:
            raise SettingError(
                f"diffusion would be unstable: loss {loss:g} + rate {settings.rate:g} x {widest:g}, the "
                "greatest sum of permeabilities round one spot, is above 1; "
                "lower them, and shorten the interval",
                ("rate",),
            )
        super().adopt(row, settings)

    def _loss(self, settings: Diffusion) -> float:
        space = self.fields.common.space
        steps = _REACHES[space.dims] / (space.cell_size if space.dims == 3 else 1)
        return _USUAL_RATE / (steps * steps) if settings.loss is None else settings.loss

    def _rate(self, settings: Diffusion, widest: float) -> float:
        """An edit may have opened more ways than a rate that was given can bear."""
        most = (1 - self._loss(settings)) / max(widest, 1)
        return (
            min(_USUAL_RATE, 0.9 * most) if settings.rate is None else min(settings.rate, most + _TOLERANCE)
        )

    @property
    def _mixing(self) -> Mixing:
        space = self.fields.common.space
        if space.dims != 2 or not len(space.door_spots):
            return space._mixing  # type: ignore[no-any-return]
        if (ways := self.fields.ways) is not (self._mixed and self._mixed[0]):
            self._mixed = (
                ways,
                cell_mixing(space.walkable * np.where(ways.toll["extra"], SHUT_DOOR, 1), space.sides),
            )
        assert self._mixed
        return self._mixed[1]

    def advance(self, seconds: float) -> None:
        clock, usual = self.fields.common.clock, _INTERVALS[self.fields.common.space.dims]
        groups: dict[int, list[int]] = {}
        for row, settings in self.channels.items():
            interval = round((settings.interval or usual) * SECOND)
            groups.setdefault(clock.now // interval - (clock.now - clock.dt) // interval, []).append(row)
        for updates, rows in groups.items():
            if updates:
                # Rows that lie together are mixed where they are, with no copy.
                for run in np.split(rows, np.flatnonzero(np.diff(rows) != 1) + 1):
                    self._update(slice(run[0], run[-1] + 1), updates)

    def _update(self, rows: slice, updates: int) -> None:
        mixing, values = self._mixing, self.fields.values[rows]
        settings = [self.channels[row] for row in range(rows.start, rows.stop)]
        widest = self.fields.common.space._mixing.widest
        rates = np.array([self._rate(each, widest) for each in settings])
        silent = np.zeros((1,) * len(mixing.shape) + mixing.shape[-1:])
        channels = Channels(rates, np.array([self._loss(each) for each in settings]), silent)
        if self._spare.shape[0] < len(values) or self._spare.shape[1] != values.shape[1]:
            self._spare = np.empty_like(values)
        (at, emitted), source, target = self._emissions(rows), values, self._spare[: len(values)]
        shape = len(values), *mixing.shape
        for _ in range(updates):
            mixing.step(*mixing.permeabilities, source.reshape(shape), channels, target.reshape(shape))
            target.reshape(-1)[at] += emitted
            source, target = target, source
        if updates % 2:
            values[:] = source

    def _emissions(self, rows: slice) -> tuple[Array, Array]:
        """The distinct indexes in these rows, laid end to end, that are emitted into, and the sums."""
        fields, shape = self.fields, node_shape(self.fields.common.space)
        fields.things.settle()
        ids = fields.emitters.compress(fields.things.look["shows"][fields.emitters] != 0)
        spots = fields.things.look["spot"][ids].astype(np.int64)
        nodes = (spots >> 16) * shape[1] + (spots & 0xFFFF) if len(shape) == 2 else spots
        which, channel = np.nonzero(strengths := fields.emission[ids, rows])
        at, index = np.unique(channel * fields.values.shape[1] + nodes[which], return_inverse=True)
        return at, np.bincount(index, strengths[which, channel], len(at))

    def state(self) -> State:
        return {"values": self.fields.values[list(self.channels)]}

    def restore(self, state: Any) -> None:
        rows = list(self.channels)
        self.fields.values[rows] = stored(state, "values", self.fields.values, len(rows))
