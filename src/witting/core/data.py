"""Users' own values as JSON, in a form that brings tuples and keys of any kind back as they were."""

from collections.abc import Callable
from typing import Any

import numpy as np

from witting.core.errors import SaveError, brief

_DEEPEST = 100


def _refuse(value: Any) -> Any:
    raise SaveError(f"{brief(value)} is not a JSON value")


def pack(value: Any, other: Callable[[Any], Any] = _refuse, depth: int = 0) -> Any:
    """``other`` stands in for what JSON cannot hold; by default that raises ``SaveError``."""
    if value is None or type(value) in (str, bool, int, float):
        return value
    if isinstance(value, np.bool_ | np.integer | np.floating | np.str_):
        return value.item()
    if depth < _DEEPEST:
        if type(value) is list:
            return [pack(each, other, depth + 1) for each in value]
        if type(value) is tuple:
            return {"tuple": pack(list(value), other, depth)}
        if type(value) is dict:
            return {"dict": [pack(list(item), other, depth) for item in value.items()]}
    return other(value)


def unpack(value: Any) -> Any:
    if isinstance(value, list):
        return [unpack(each) for each in value]
    if isinstance(value, dict):
        return tuple(unpack(value["tuple"])) if "tuple" in value else dict(unpack(value["dict"]))
    return value


def sketch(value: Any) -> Any:
    """What a digest takes for a value that is not JSON: the same in every process."""
    if isinstance(value, set | frozenset):
        return sorted(repr(pack(each, sketch, _DEEPEST - 2)) for each in value)
    return (
        value.tolist()
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf"
        else type(value).__name__
    )
