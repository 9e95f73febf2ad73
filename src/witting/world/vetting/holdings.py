"""What a stored value may hold: the words in which each part declares its fields.

A declaration has the shape of what it describes:

- a ``Holding`` is for a number, or every number in an array;
- a type, such as ``str | None``, is for a JSON value;
- ``[x]`` is a list of any length, and ``(x, y)`` one of two;
- a dict is for a state's keys or a record's fields. A key may name several, with spaces between. A tuple
  names fields that are tested together, and ``OTHERS`` stands for all that no key names. What is not
  declared may hold anything, and a part that is ``None`` is not in use;
- a function gives a declaration that is costly to import.
"""

import math
from collections.abc import Callable, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.columns import State
from witting.core.compile import Array
from witting.core.names import Symbols
from witting.core.predicates import ABSENT, BELIEF, SYMBOL

OTHERS = "*"
#: How many metres outside the box round a level's mesh a point may be: more than a user's position can.
_MARGIN = 100.0


class Scope:
    """All that the numbers of one state can refer to."""

    def __init__(self, state: State, space: Any) -> None:
        self.state, self.space, self.now = state, space, state["clock"][0]
        self.symbols = Symbols(*state["symbols"])
        self._masks: dict[Holding, Array] = {}

    def length(self, path: str) -> int:
        """Of the list or array at a path in the state, such as ``agenda.kinds``."""
        found: Any = self.state
        for key in path.split("."):
            found = found[key]
        return len(found)

    def symbols_that(self, holding: "Holding", fits: Callable[[Any], bool]) -> Array:
        """A mask of the symbols whose values fit, and then a false that stands for any beyond."""
        if holding not in self._masks:
            values = (self.symbols[index] for index in range(len(self.symbols.texts)))
            self._masks[holding] = np.array([*map(fits, values), False])
        return self._masks[holding]


@dataclass(frozen=True, eq=False)
class Holding:
    """``test(scope, values)`` gives a mask of those that are ``what``. ``whole`` asks for integers.

    Of fields that are tested together, each is an argument, and ``whole`` is said of the first.
    """

    what: str
    test: Callable[..., Any]
    whole: bool = True

    @property
    def or_none(self) -> "Holding":
        """Whole numbers have -1 for none, and others NaN."""

        def test(scope: Scope, values: Any) -> Any:
            return self.test(scope, values) | (values == -1 if self.whole else values != values)

        return Holding(f"{self.what}, or none", test, self.whole)


def _between(least: float, most: float) -> Callable[..., Any]:
    return lambda _, values: (least <= values) & (values <= most)


def whole(least: int, most: int) -> Holding:
    return Holding(f"from {least} to {most}", _between(least, most))


def number(least: float, most: float = math.inf) -> Holding:
    return Holding(f"a number from {least:g} to {most:g}", _between(least, most), whole=False)


def one_of(choices: Sized) -> Holding:
    return whole(0, len(choices) - 1)


def row_of(path: str, extra: int = 0) -> Holding:
    """An index into another table of the state, which has ``extra`` rows that are not stored."""
    return Holding(
        f"a row of {path}", lambda scope, values: (values >= 0) & (values < scope.length(path) + extra)
    )


def symbol(what: str, fits: Callable[[Any], bool]) -> Holding:
    """The id of a symbol whose value fits."""

    def test(scope: Scope, ids: Array) -> Any:
        mask = scope.symbols_that(holding, fits)
        return mask.take(ids, mode="clip") & (ids >= 0)

    holding = Holding(f"the symbol of {what}", test)
    return holding


def _is_spot(scope: Scope, spots: Array) -> Any:
    space = scope.space
    if space.dims == 2:
        return (spots >= 0) & (spots & 0xFFFF < space.width) & (spots >> 16 < space.height)
    # A blank row holds spot 0, even before there is any place.
    return (spots >= 0) & (spots < max(len(space.geometry.cells if space.dims else space.names), 1))


def is_on_map(space: Any, x: Any = 0.0, y: Any = 0.0, z: Any = 0.0) -> Any:
    """A mask of the engine's coordinates that kernels can take. A blank row's zeros always pass."""
    if space.dims == 2:
        across, down = (np.divide(axis, space.cell_size) + space.offset for axis in (x, y))
        return (across >= 0) & (across < space.width) & (down >= 0) & (down < space.height) & (z == 0)
    if space.dims == 0:
        return np.isfinite(x) & np.isfinite(y) & (z == 0)
    inside = True
    for axis, least, most in zip((x, z, y), *space.bounds, strict=True):
        inside &= (least - _MARGIN <= axis) & (axis <= most + _MARGIN)
    return inside | (x == 0) & (y == 0) & (z == 0)


def _is_value(scope: Scope, forms: Array, values: Array, beliefs: Any = True) -> Any:
    """Only a belief's words can be on loan."""
    symbols = (values >= 0) & (values < len(scope.symbols.texts)) & (values == np.floor(values))
    if (values < 0).any():
        symbols |= beliefs & np.isin(values, scope.symbols.loans)
    plain = np.where(forms == ABSENT, values == 0, np.isfinite(values) & (forms < SYMBOL))
    return np.where(forms == SYMBOL, symbols, plain)


def is_claim(scope: Scope, predicates: Array, forms: Array, values: Array) -> Any:
    """A mask of the stored values that their predicates can have."""
    declared = scope.state["predicates"]
    worded = np.array([settings["holds"] == "anything" for _, settings in declared])
    beliefs = np.array([name == BELIEF for name, _ in declared])
    return _is_value(scope, forms, values, beliefs[predicates]) & ((forms != SYMBOL) | worded[predicates])


#: For masks, hashes, random streams and other numbers of which any will do.
BITS = Holding("anything", lambda _, values: True)
COUNT = Holding("a count", _between(0, 2**62))
TIME = Holding("a time", _between(NEVER, -NEVER))
PAST = Holding("a time that has passed", lambda scope, times: (times >= NEVER) & (times <= scope.now))
ENTITY = Holding("the id of a name", row_of("names").test)
PREDICATE = Holding("a predicate", row_of("predicates").test)
INTENT_KIND = Holding("a kind of intent", row_of("agenda.kinds").test)
SPOT = Holding("a spot on the map", _is_spot)
FINITE = Holding("a finite number", lambda _, values: abs(values) < math.inf, whole=False)
AMOUNT = Holding("a finite number from 0", lambda _, values: (values >= 0) & (values < math.inf), whole=False)
SHARE = number(0, 1)
TEXT = symbol("text", lambda value: value is None or isinstance(value, str))
WORD = symbol("a word", lambda value: isinstance(value, str))
TAGS = symbol(
    "tags",
    lambda value: value is None or (isinstance(value, tuple) and all(isinstance(tag, str) for tag in value)),
)
#: For a ``form`` and a ``value`` together; and for those after a ``predicate``.
VALUE, CLAIM = Holding("a value", _is_value), Holding("a value of its predicate", is_claim)
_POINT = Holding("on the map", lambda scope, spots, *axes: (spots < 0) | is_on_map(scope.space, *axes))

NAME = str | int
#: For what its part checks as it restores it, such as a group of settings.
RESTORED = object
STREAM = {"key drawn": BITS}
#: ``Roster.check`` sees to the settings.
ROSTER = {"settings": RESTORED, "stream": STREAM}


def point(spot: Holding = SPOT, field: str = "spot", prefix: str = "") -> dict[Any, Holding]:
    """The fields of a record that hold a spot and, if there is one, its coordinates."""
    return {field: spot, (field, f"{prefix}x", f"{prefix}y", f"{prefix}z"): _POINT}
