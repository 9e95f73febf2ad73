"""Predicates: what can be true of a thing, and known about it."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Any, Literal

import numpy as np
from pydantic import Field

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import Symbols
from witting.core.settings import Lifetime, Number, Settings

MOST_PREDICATES = 64
_HOUR = 3600
#: The predicate whose subject is a proposition, and whose value is its words.
BELIEF = "belief"
#: A belief that is weaker than this is known of, but not held.
HELD = 0.3

#: The forms of a stored value, which is always a float. A symbol's is its id.
ABSENT, NUMBER, FLAG, SYMBOL = range(4)


class Predicate(Settings):
    """Something that can be true of a thing, and known about it."""

    decay_time: Lifetime = 12 * _HOUR
    """Seconds after which confidence in a fact has fallen to 1/e. A memory may override it."""
    sensed_by: tuple[str, ...] = ("nearby", "sight")
    """The senses that read it. With none, it can only be told or learnt."""
    tolerance: Number = Field(default=0, ge=0)
    """How far a number has to move to count as changed."""
    holds: Literal["anything", "number", "flag"] = "anything"
    """What its values may be. Anything means numbers, flags, text, or lists of those."""
    opinion: bool = False
    """Whether it is only someone's view, and so never counts as true or false."""


_BUILT_IN: dict[str, dict[str, Any]] = {
    "location": {"sensed_by": ()},
    "danger": {"decay_time": 2 * _HOUR, "tolerance": 0.01, "holds": "number"},
    "food_value": {"decay_time": 24 * _HOUR, "holds": "number"},
    "water_level": {"decay_time": 48 * _HOUR, "holds": "number"},
    "fuel_value": {"decay_time": 72 * _HOUR, "holds": "number"},
    "temperature": {"sensed_by": (), "holds": "number"},
    "ambient": {"sensed_by": (), "holds": "number"},
    "blocks_movement": {"holds": "flag"},
    "closed": {"holds": "flag"},
    "locked": {"decay_time": 300, "sensed_by": (), "holds": "flag"},
    "burning": {"decay_time": 2 * _HOUR, "holds": "flag"},
    "regrows_to": {"sensed_by": (), "holds": "number"},
    "regrow_every": {"sensed_by": (), "holds": "number"},
    "light_radius": {"sensed_by": (), "holds": "number"},
    "brightness": {"sensed_by": (), "holds": "number"},
    "concealment": {"sensed_by": (), "holds": "number"},
    "cover": {"sensed_by": (), "holds": "number"},
    "blocks_sight": {"holds": "flag"},
    "width": {"holds": "number"},
    "depth": {"holds": "number"},
    "height": {"holds": "number"},
    BELIEF: {"decay_time": math.inf, "sensed_by": (), "opinion": True},
}
LOCATION, DANGER, FOOD, WATER, FUEL, TEMPERATURE, AMBIENT, BLOCKS, CLOSED, LOCKED = range(10)
BURNING, REGROWS_TO, REGROW_EVERY, LIGHT_RADIUS, BRIGHTNESS, CONCEALMENT, COVER = range(10, 17)
OPAQUE, WIDTH, DEPTH, HEIGHT = range(17, 21)
#: The least and the most that some built-in numbers may be.
BOUNDS = {LIGHT_RADIUS: (0, math.inf), BRIGHTNESS: (0, 1), CONCEALMENT: (0, 1), COVER: (0, 1)}
BOUNDS |= dict.fromkeys((WIDTH, DEPTH, HEIGHT), (0, 1000))


class Predicates:
    """A world's predicates. Each has an id, which is also its bit in a mask."""

    def __init__(
        self, symbols: Symbols, declared: Iterable[tuple[str, dict[str, Any]]] | None = None
    ) -> None:
        self._symbols = symbols
        self._ids: dict[str, int] = {}
        self._masks: dict[str, int] = {}
        self.names: list[str] = []
        self.specs: list[Predicate] = []
        self.tolerances = np.zeros(MOST_PREDICATES)
        for name, settings in _BUILT_IN.items() if declared is None else declared:
            self.declare(name, settings)

    def __contains__(self, name: str) -> bool:
        return name in self._ids

    def declare(self, name: str, settings: dict[str, Any]) -> None:
        """Add a predicate, or change some settings of one that exists."""
        index = self._ids.get(name, len(self.names))
        if index == len(self.names):
            self.check_room([name])
            self.specs.append(Predicate.of(settings))
            self.names.append(name)
            self._ids[name] = index
        else:
            spec = self.specs[index].but(**settings)
            if spec.holds != self.specs[index].holds:
                raise WittingError(f"what {name!r} holds cannot be changed once it is declared")
            self.specs[index] = spec
        self.tolerances[index] = self.specs[index].tolerance
        self._masks.clear()

    def check_room(self, names: Iterable[str]) -> None:
        checks.room(self._ids, names, MOST_PREDICATES, "predicates")

    def id(self, name: Any) -> int:
        try:
            return self._ids[name]
        except (KeyError, TypeError):
            raise unknown("predicate", name, self.names, "Declare your own with world.predicate.") from None

    def mask(self, names: Iterable[str]) -> int:
        """The mask of these attributes. A location is no attribute, and is left out."""
        return sum(1 << index for index in {self.id(name) for name in names} - {LOCATION})

    def read_by(self, sense: str) -> int:
        """The mask of predicates that a sense reads."""
        if sense not in self._masks:
            mask = sum(
                1 << index for index, spec in enumerate(self.specs) if index and sense in spec.sensed_by
            )
            self._masks[sense] = mask
        return self._masks[sense]

    def check(self, index: int, value: Any) -> Any:
        """Return a user's value in its plain form, or refuse it."""
        name, holds = self.names[index], self.specs[index].holds
        if value is None:
            return None
        if holds == "flag":
            return checks.flag(value, name)
        if holds == "number":
            return checks.number(value, name, *BOUNDS.get(index, ()))
        if isinstance(value, list | tuple):
            return [_scalar(each, f"each item of {name}") for each in value]
        return _scalar(value, name)

    def encode(self, value: Any) -> tuple[float, int]:
        """The stored value and form of what ``check`` returned."""
        if value is None:
            return 0.0, ABSENT
        if isinstance(value, bool | float):
            return float(value), FLAG if isinstance(value, bool) else NUMBER
        return self._symbols.enter(value), SYMBOL

    def decode(self, value: float, form: int) -> Any:
        if form == NUMBER:
            return value
        return bool(value) if form == FLAG else self._symbols[int(value)]

    def state(self) -> list[tuple[str, dict[str, Any]]]:
        return [(name, dict(spec)) for name, spec in zip(self.names, self.specs, strict=True)]


def signed(mask: int) -> int:
    """A mask of predicates as kernels take it, in a signed 64-bit number."""
    return mask - (1 << 64) if mask >= 1 << 63 else mask


def _scalar(value: Any, what: str) -> Any:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return str(value)
    if not isinstance(value, Real):
        raise WittingError(f"{what} must be a number, true or false, or text, not {brief(value)}")
    return checks.number(value, what)
