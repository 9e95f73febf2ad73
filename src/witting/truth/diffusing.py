"""Channels that diffuse: a smell seeps from spot to spot, builds up round its sources, and lingers."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from witting.core.clock import SECOND
from witting.core.columns import State, stored
from witting.core.compile import Array, inline, kernel, steady, unsigned
from witting.core.errors import SettingError
from witting.core.settings import Number, Seconds, Settings
from witting.space.diffusion import Channels, cell_mixing, step_links, step_row
from witting.space.ways import node_shape
from witting.truth.fields import Carrier, Fields

#: The share of a smell that a grid's shut door lets through.
SHUT_DOOR = 0.25
#: By the space's dimensions: the default seconds between updates, and how many cells, metres or places
#: away a smell has fallen to about a third, by default.
_INTERVALS, _REACHES = {0: 0.2, 2: 0.025, 3: 0.01}, {0: 4.5, 2: 14.0, 3: 8.0}
_USUAL_RATE, _TOLERANCE = 0.2, 1e-9
#: Less than a trace is none. A haze, fainter still, keeps sums clear of denormal numbers, which are slow.
_TRACE, _HAZE, _NONE = np.float32(1e-20), 1e-30, np.float32(0)


class Diffusion(Settings):
    """In each update, ``v += emission - loss x v + rate x sum(permeability x (neighbour - v))``."""

    rate: Annotated[Number, Field(ge=0, le=1)] | None = None
    """The share that mixes with each neighbour in an update. By default 0.2, or less if that is unstable."""
    loss: Annotated[Number, Field(gt=0, le=1)] | None = None
    """The share that is lost in an update. By default a smell carries some 4 places, 14 cells or 8 metres."""
    interval: Annotated[Seconds, Field(ge=0.001)] | None = None
    """The seconds between updates. By default 0.2 among places, 0.025 on a grid and 0.01 in a level."""


class Plan(NamedTuple):
    """For each diffusing channel: its row of the values, and its settings.

    ``haze`` is a row of what every spot emits, and off a grid ``mixed`` is room for one channel.
    """

    row: Array
    interval: Array
    rate: Array
    loss: Array
    haze: Array
    mixed: Array


class Planes(NamedTuple):
    """A grid's channels in single precision, which is twice as fast: ``pairs[i, latest[i], 0, y, x]``."""

    pairs: Array
    latest: Array


class Sources(NamedTuple):
    ids: Array
    look: Array
    emission: Array


class Diffusing(Carrier):
    settings = Diffusion
    squashed = True

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        self._planned: tuple[Any, Plan] | None = None
        cells = node_shape(fields.common.space) if fields.common.space.dims == 2 else (0, 0)
        self._planes = Planes(np.zeros((0, 2, 1, *cells), np.float32), np.zeros(0, np.int64))
        self._floored: tuple[Any, tuple[Array, ...]] | None = None

    def check(self, settings: Diffusion) -> None:
        widest, loss = self.fields.common.space._mixing.widest, self._loss(settings)
        if settings.rate is not None and loss + settings.rate * widest > 1 + _TOLERANCE:
            raise SettingError(
                f"diffusion would be unstable: loss {loss:g} + rate {settings.rate:g} x {widest:g}, the "
                "greatest sum of permeabilities round one spot, is above 1; "
                "lower them, and shorten the interval",
                ("rate",),
            )

    def adopt(self, row: int, settings: Diffusion) -> None:
        if row not in self.channels:
            self._planes = Planes(*(np.insert(each, len(each), 0, axis=0) for each in self._planes))
        super().adopt(row, settings)
        self._planned = None

    def _loss(self, settings: Diffusion) -> float:
        space = self.fields.common.space
        steps = _REACHES[space.dims] / (space.cell_size if space.dims == 3 else 1)
        return _USUAL_RATE / (steps * steps) if settings.loss is None else settings.loss

    def _rate(self, settings: Diffusion) -> float:
        """An edit may have opened more ways than a rate that was given can bear."""
        widest = self.fields.common.space._mixing.widest
        most = (1 + _TOLERANCE - self._loss(settings)) / widest if widest else 1
        return min(_USUAL_RATE, 0.9 * most) if settings.rate is None else min(settings.rate, most)

    @property
    def _plan(self) -> Plan:
        space, settings = self.fields.common.space, self.channels.values()
        if self._planned is None or self._planned[0] is not space:
            shape, precision = node_shape(space), np.float32 if space.dims == 2 else np.float64
            plan = Plan(
                np.array(list(self.channels)),
                np.array([round((each.interval or _INTERVALS[space.dims]) * SECOND) for each in settings]),
                np.array([self._rate(each) for each in settings], precision),
                np.array([self._loss(each) for each in settings], precision),
                np.full((1,) * len(shape) + shape[-1:], _HAZE, precision),
                np.zeros((1, shape[-1])),
            )
            self._planned = space, plan
        return self._planned[1]

    @property
    def _floor(self) -> tuple[Array, ...]:
        """A grid's permeabilities, with its doors as they stand."""
        space = self.fields.common.space
        version = self.fields.ways if len(space.door_spots) else space
        if self._floored is None or self._floored[0] is not version:
            mixing = space._mixing
            if version is not space:
                mixing = cell_mixing(
                    space.walkable * np.where(version.toll["extra"], SHUT_DOOR, 1), space.sides
                )
            self._floored = version, tuple(each.astype(np.float32) for each in mixing.permeabilities)
        return self._floored[1]

    def advance(self, seconds: float) -> None:
        fields, space, clock = self.fields, self.fields.common.space, self.fields.common.clock
        fields.things.settle()
        sources = Sources(fields.emitters, fields.things.look, fields.emission)
        if space.dims == 2:
            west, north = self._floor
            _seep_cells(west, north, self._planes, fields.values, self._plan, sources, clock.now, clock.dt)
        else:
            (first, to), (permeability,) = space._mixing.step.args, space._mixing.permeabilities
            _seep_links(first, to, permeability, fields.values, self._plan, sources, clock.now, clock.dt)

    def state(self) -> State:
        pairs, latest = self._planes
        return {
            "values": self.fields.values[list(self.channels)],
            "planes": pairs[np.arange(len(latest)), latest],
        }

    def restore(self, state: State) -> None:
        rows = list(self.channels)
        self.fields.values[rows] = stored(state, "values", self.fields.values, len(rows))
        self._planes.pairs[:, 0] = stored(state, "planes", self._planes.pairs[:, 0], len(rows))


@inline
def _updates(plan: Plan, index: int, now: int, dt: int) -> int:
    return now // plan.interval[index] - (now - dt) // plan.interval[index]  # type: ignore[no-any-return]


@steady
@kernel
def _seep_cells(
    west: Array, north: Array, planes: Planes, values: Array, plan: Plan, sources: Sources, now: int, dt: int
) -> None:
    look, width, haze = sources.look, north.shape[1], plan.haze[0, 0]
    for index in range(len(plan.row)):
        row, updates, pair = plan.row[index], _updates(plan, index, now, dt), planes.pairs[index]
        for update in range(updates):
            plane, mixed = pair[planes.latest[index], 0], pair[1 - planes.latest[index], 0]
            for y in range(len(west)):
                line, cells = mixed[y], values[row][y * width :]
                step_row(west, north, plane, y, haze, plan.rate[index], plan.loss[index], line)
                # The last update is copied out row by row, while each is still in the cache.
                for x in range(width if update == updates - 1 else 0):
                    cells[unsigned(x)] = _smelt(line[unsigned(x)])
            planes.latest[index] ^= 1
            for who in sources.ids:
                if look[who].shows:
                    y, x = look[who].spot >> 16, look[who].spot & 0xFFFF
                    mixed[y, x] += sources.emission[who, row]
                    values[row, y * width + x] = _smelt(mixed[y, x])


@inline
def _smelt(value: Any) -> Any:
    return value if value > _TRACE else _NONE


@steady
@kernel
def _seep_links(
    first: Array,
    to: Array,
    permeability: Array,
    values: Array,
    plan: Plan,
    sources: Sources,
    now: int,
    dt: int,
) -> None:
    mixed = plan.mixed
    for index in range(len(plan.row)):
        row, channel = plan.row[index], Channels(plan.rate[index:], plan.loss[index:], plan.haze)
        for _ in range(_updates(plan, index, now, dt)):
            step_links(first, to, permeability, values[row : row + 1], channel, mixed)
            for who in sources.ids:
                if sources.look[who].shows:
                    mixed[0, sources.look[who].spot] += sources.emission[who, row]
            for node in range(values.shape[1]):
                values[row, node] = mixed[0, node] if mixed[0, node] > _TRACE else 0.0
