"""Fields: named *channels*, such as a smell or heat, with a value at every node of the floor.

Things emit into channels. Each channel has a *carrier*, which turns the emissions into values.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from importlib import import_module
from typing import Any, ClassVar

import numpy as np

from witting.core import checks
from witting.core.columns import Columns, Ids, State
from witting.core.common import Common
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.guide import CUES, DECAYS
from witting.core.settings import Settings
from witting.space.ways import Ways, node_shape, ways_of
from witting.truth.doors import MUFFLING, Doors
from witting.truth.things import Things

MOST_CHANNELS = 64
MOST_EMISSION = 1000
#: The module and the class of each carrier, which is imported when first used.
CARRIERS = {
    "spread": ("witting.truth.spreading", "Spreading"),
    "diffusion": ("witting.truth.diffusing", "Diffusing"),
}
#: The channels that need no declaring, with the share of each that is left after a step.
BUILT_IN = dict(zip(CUES, DECAYS, strict=False))
#: An object can give these off too, but hearing and sight carry them.
ENGINES_OWN = CUES[len(DECAYS) :]


class Carrier(ABC):
    """One way that emissions travel. It fills the rows of ``fields.values`` that are in ``channels``."""

    settings: ClassVar[type[Settings]]
    #: Whether a value ``v`` is felt as ``v / (1 + v)``. Otherwise it is cut off at 1.
    squashed = False

    def __init__(self, fields: "Fields") -> None:
        self.fields = fields
        #: Each channel's settings, by its row.
        self.channels: dict[int, Any] = {}

    def check(self, settings: Any) -> None:  # noqa: B027
        """Refuse settings that do not suit the space. Saved ones are spared: an edit may have followed."""

    def adopt(self, row: int, settings: Any) -> None:
        """Take on a channel, or change its settings. If it raises, nothing has changed."""
        self.channels[row] = settings

    def advance(self, seconds: float) -> None:  # noqa: B027
        """Let time pass."""

    def refresh(self) -> None:  # noqa: B027
        """Bring up to date the values that follow from how things stand. They are about to be read."""

    @abstractmethod
    def state(self) -> State:
        """All that it could not work out again, its rows of values included."""

    @abstractmethod
    def restore(self, state: State) -> None:
        """Take up a state, once every channel has been adopted."""


def carrier_class(by: Any) -> type[Carrier]:
    if not isinstance(by, str) or by not in CARRIERS:
        raise unknown("way for a channel to travel", by, CARRIERS)
    module, name = CARRIERS[by]
    return getattr(import_module(module), name)  # type: ignore[no-any-return]


def read_emissions(fields: "Fields | None", given: Any) -> dict[str, float]:
    """Check a mapping from channels to strengths."""
    if not isinstance(given, dict | None):
        raise WittingError(f"emissions must be a mapping, as in {{'food_smell': 0.8}}, not {brief(given)}")
    for name in given or ():
        if name not in ENGINES_OWN:
            check_channel(fields, name)
    return {
        name: checks.number(strength, f"the emission of {name}", 0, MOST_EMISSION)
        for name, strength in (given or {}).items()
    }


def check_channel(fields: "Fields | None", name: Any) -> None:
    known = [*BUILT_IN, *(fields.names if fields else ())]
    if name not in known:
        raise unknown("channel", name, known, "Declare your own with world.channel.")


class Fields(Columns):
    """``emission[id, channel]``, and ``values[channel, node]`` as they were before any was cut off."""

    def __init__(self, common: Common, things: Things, doors: Doors) -> None:
        super().__init__(emission=np.zeros(0), emits=False)
        self.common, self.things, self._doors = common, things, doors
        self.names: list[str] = []
        self.carriers: dict[str, Carrier] = {}
        #: By channel: its carrier's name, and whether that squashes it.
        self.carried_by: list[str] = []
        self.squashed = np.zeros(0, np.bool_)
        #: By id, ``edition`` goes up whenever an emission changes.
        self.changes = Columns(edition=np.int64(0))
        self._values = np.zeros((0, 0))
        self._emitters: Array | None = None
        self._mapped: tuple[Any, bytes, Ways] | None = None

    def declare(self, name: str, by: str | None, settings: dict[str, Any], saved: bool = False) -> int:
        """Add a channel, or change some settings of one, and return its row."""
        row = self.names.index(name) if name in self.names else len(self.names)
        if row < len(self.names):
            if not checks.is_among(by, (None, self.carried_by[row])):
                raise WittingError(f"{name!r} travels by {self.carried_by[row]}, which cannot be changed")
            carrier = self.carriers[self.carried_by[row]]
            carrier.check(changed := carrier.channels[row].but(**settings))
            carrier.adopt(row, changed)
            return row
        if name in ENGINES_OWN:
            raise WittingError(f"{name} is no channel: it travels as hearing and sight have it")
        self.check_room([name])
        by = "spread" if by is None else by
        kind = carrier_class(by)
        usual = {"decay": BUILT_IN[name]} if by == "spread" and name in BUILT_IN else {}
        carrier = self.carriers.get(by) or kind(self)
        given = kind.settings.of(usual | settings)
        if not saved:
            carrier.check(given)
        carrier.adopt(row, given)
        self.carriers[by] = carrier
        self.names.append(name)
        self.carried_by.append(by)
        self.squashed = np.append(self.squashed, kind.squashed)
        self.widen("emission", row + 1)
        return row

    def check_room(self, names: Iterable[str]) -> None:
        checks.room(
            self.names, (name for name in names if name not in ENGINES_OWN), MOST_CHANNELS, "channels"
        )

    def find(self, name: str) -> int:
        """A channel's row, or -1 if it is not in use."""
        return self.names.index(name) if name in self.names else -1

    def row(self, name: str) -> int:
        """The row of a channel that is declared or built in."""
        return self.names.index(name) if name in self.names else self.declare(name, None, {})

    def decay(self, name: str) -> float:
        """The share of a built-in channel that is left after a step, if it spreads."""
        row = self.find(name)
        spreads = row >= 0 and self.carried_by[row] == "spread"
        return float(self.carriers["spread"].channels[row].decay) if spreads else BUILT_IN[name]

    def emit(self, ids: Ids, emissions: dict[str, float]) -> None:
        """Have these things give off exactly what ``read_emissions`` returned."""
        rows = {
            self.row(name): strength
            for name, strength in emissions.items()
            if strength and name not in ENGINES_OWN
        }
        for columns in (self, self.changes):
            columns.fit(len(self.common.names))
        self.emission[ids], self.emits[ids], self._emitters = 0, bool(rows), None
        self.changes.edition[ids] += 1
        for row, strength in rows.items():
            self.emission[ids, row] = strength

    def emissions_of(self, who: int) -> dict[str, float]:
        strengths = self.emission[who].tolist() if who < len(self.emission) else []
        return {name: strength for name, strength in zip(self.names, strengths, strict=False) if strength}

    @property
    def emitters(self) -> Array:
        """The ids of all that has an emission. One that is shut away gives off nothing for now."""
        if self._emitters is None:
            self._emitters = np.flatnonzero(self.emits)
        return self._emitters

    @property
    def values(self) -> Array:
        shape = len(self.names), math.prod(node_shape(self.common.space))
        if self._values.shape != shape:
            old, self._values = self._values, np.zeros(shape)
            self._values[: old.shape[0], : old.shape[1]] = old
        return self._values

    @property
    def ways(self) -> Ways:
        """The floor as it is now: a new object once the layout has been edited, or a door has swung."""
        space, doors = self.common.space, self._doors
        swung = self.things.look["shut"][list(doors.ids.values())].tobytes() if doors.ids else b""
        if self._mapped is None or self._mapped[0] is not space or self._mapped[1] != swung:
            ways = ways_of(space)
            if swung:
                ways.toll["extra"][doors.shut] = MUFFLING
            self._mapped = space, swung, ways
        return self._mapped[2]

    def advance(self, seconds: float) -> None:
        for carrier in self.carriers.values():
            carrier.advance(seconds)

    def current(self) -> Array:
        """``values``, for things as they stand now."""
        self.things.settle()
        for carrier in self.carriers.values():
            carrier.refresh()
        return self.values

    def felt(self, name: str) -> Array:
        """A new array of one channel, from 0 to 1: ``[y, x]`` on a grid, and else by spot."""
        shape = node_shape(self.common.space)
        if name not in self.names:
            return np.zeros(shape)
        row = self.names.index(name)
        values = self.current()[row].reshape(shape)
        felt: Array = values / (1 + values) if self.squashed[row] else np.minimum(values, 1)
        return felt

    def state(self, count: int) -> State:
        channels = [
            [name, by, self.carriers[by].channels[row].model_dump()]
            for row, (name, by) in enumerate(zip(self.names, self.carried_by, strict=True))
        ]
        carriers = {by: carrier.state() for by, carrier in self.carriers.items()}
        return super().state(count) | {"channels": channels, "carriers": carriers}

    def restore(self, state: State, count: int) -> None:
        for name, by, settings in state["channels"]:
            self.declare(name, by, settings, saved=True)
        super().restore(state, count)
        self.changes.fit(count)
        for by, carrier in self.carriers.items():
            carrier.restore(state["carriers"].get(by, {}))
