"""Checks on the plain values that users pass in."""

import math
from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief


def number(value: Any, what: str, low: float = -math.inf, high: float = math.inf) -> float:
    """Return ``value`` as a finite float from ``low`` to ``high``."""
    if type(value) not in (float, int) and (isinstance(value, bool) or not isinstance(value, Real)):
        raise WittingError(f"{what} must be a number, not {brief(value)}")
    if isinstance(value, np.generic):
        value = value.item()
    if not -1e300 < value < 1e300:
        raise WittingError(f"{what} must be a finite number, not {brief(value)}")
    if not low <= value <= high:
        raise WittingError(f"{what} must be {_span(low, high)}, not {value}")
    return float(value)


def extent(value: Any, what: str) -> float:
    """Return ``value`` as a float from zero up, which may be ``math.inf``."""
    return math.inf if is_endless(value) else number(value, what, 0)


def is_endless(value: Any) -> bool:
    """Whether ``value`` is ``math.inf``."""
    return isinstance(value, float | np.floating) and bool(value == math.inf)


def whole(value: Any, what: str, low: float = -math.inf, high: float = math.inf) -> int:
    """Return ``value`` as an int from ``low`` to ``high``."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise WittingError(f"{what} must be a whole number, not {brief(value)}")
    if not low <= int(value) <= high:
        raise WittingError(f"{what} must be {_span(low, high)}, not {brief(value)}")
    return int(value)


def flag(value: Any, what: str) -> bool:
    """Return ``value`` as a bool; a word such as ``"no"`` is refused, for it would count as true."""
    if not isinstance(value, Integral | np.bool_) or value not in (0, 1):
        raise WittingError(f"{what} must be true or false, not {brief(value)}")
    return bool(value)


def word(value: Any, what: str) -> str:
    """Return ``value`` as text that is not empty."""
    if not isinstance(value, str) or not value:
        raise WittingError(f"{what} must be text, and not empty, not {brief(value)}")
    return str(value)


def text(value: Any, what: str) -> str:
    """Return ``value`` as text, which may be empty."""
    if not isinstance(value, str):
        raise WittingError(f"{what} must be text, not {brief(value)}")
    return str(value)


def is_many(value: Any) -> bool:
    """Whether ``value`` lists things. Text does not, nor does an array with no dimensions."""
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) != 0


def is_among(value: Any, options: Collection[str | None]) -> bool:
    """As ``in``, which would compare an array item by item."""
    return isinstance(value, str | None) and value in options


def words(value: Any, what: str) -> tuple[str, ...]:
    """Return one word, or a collection of them, as a sorted tuple with no repeats."""
    if isinstance(value, str):
        value = [value]
    if not isinstance(value, list | tuple | set | frozenset):
        raise WittingError(f"{what} must be a list of words, not {brief(value)}")
    return tuple(sorted({word(each, f"each of {what}") for each in value}))


def numbers(value: Any, what: str, low: float = -math.inf, high: float = math.inf) -> Array:
    """Return ``value`` as an array of finite floats from ``low`` to ``high``."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise WittingError(f"{what} has rows of different lengths") from None
    if array.dtype.kind not in "iuf":
        raise WittingError(f"{what} must hold numbers, not {brief(value)}")
    bad = ~(np.isfinite(array) & (array >= low) & (array <= high))
    if bad.any():
        index = [int(i) for i in np.argwhere(bad)[0]]
        number(array[tuple(index)].item(), f"{what}{index or ''}", low, high)
    return array.astype(np.float64, copy=False)


def room(declared: Collection[str], names: Iterable[str], most: int, what: str) -> None:
    """Refuse names that would bring those ``declared`` to more than ``most``."""
    new = [name for name in dict.fromkeys(names) if name not in declared]
    if len(new) > (free := most - len(declared)):
        raise WittingError(f"cannot declare {new[free]!r}: a world has at most {most} {what}")


def _span(low: float, high: float) -> str:
    if high == math.inf:
        return f"at least {low:,}"
    return f"at most {high:,}" if low == -math.inf else f"from {low:,} to {high:,}"
