"""Checks on the shape of a scenario's data, before it is handed to the Python API."""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from witting.core.errors import WittingError, brief, unknown
from witting.core.spelling import check_call, parameters_of

_T = TypeVar("_T")
_TIGHT = re.compile(r"\w+:\S")


def mapping(value: Any, known: Collection[str] | None = None, like: str = "{key: value}") -> dict[Any, Any]:
    """A copy of a mapping, whose keys must be among ``known`` if that is given. Blank means empty.

    ``like`` is the example that an error shows.
    """
    if value is None:
        return {}
    if not isinstance(value, dict):
        hint = "; put a space after each colon" if isinstance(value, str) and _TIGHT.match(value) else ""
        raise WittingError(f"expected a mapping, as in {like}, not {brief(value)}{hint}")
    for key in value:
        if known is not None and key not in known:
            raise unknown("key", key, known)
    return dict(value)


def sequence(value: Any) -> list[Any]:
    """A list. Blank means empty."""
    if value is not None and not isinstance(value, list):
        raise WittingError(f"expected a list, each item on a line that starts with '- ', not {brief(value)}")
    return value or []


def call(function: Callable[..., _T], *arguments: Any, keywords: Any) -> _T:
    """Call a function with a scenario's keys as its remaining keywords."""
    taken = {"self", "cls", *(each.name for each in parameters_of(function)[: len(arguments)])}
    given = mapping(keywords)
    for key in given:
        if not isinstance(key, str) or key in taken:
            raise unknown("key", key, ())
    check_call(function, function.__name__, arguments, given)
    return function(*arguments, **given)
