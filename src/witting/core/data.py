"""Users' own values as JSON, in a form that brings tuples and keys of any kind back as they were."""

import dataclasses
from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from witting.core.errors import SaveError, brief

DEEPEST = 100


def pack(value: Any, exact: bool = True, within: tuple[int, ...] = ()) -> Any:
    """What would not come back as it is raises ``SaveError``; without ``exact`` it is sketched instead."""
    if value is None or type(value) in (str, bool, int, float):
        return value
    if isinstance(value, np.bool_ | np.integer | np.floating | np.str_):
        return value.item()
    if id(value) in within or len(within) >= DEEPEST:
        if exact:
            raise SaveError(f"it holds itself, or is nested more than {DEEPEST} deep")
        return "..."
    within = (*within, id(value))
    if type(value) is dict:
        return {
            "dict": [[pack(key, exact, within), pack(each, exact, within)] for key, each in value.items()]
        }
    if type(value) in (list, tuple):
        items = [pack(each, exact, within) for each in value]
        return items if type(value) is list else {"tuple": items}
    if exact:
        raise SaveError(f"{brief(value)} is not a JSON value")
    return [type(value).__name__, _sketch(value, within)]


def unpack(value: Any) -> Any:
    if isinstance(value, list):
        return [unpack(each) for each in value]
    if isinstance(value, dict):
        return tuple(unpack(value["tuple"])) if "tuple" in value else dict(unpack(value["dict"]))
    return value


def _sketch(value: Any, within: tuple[int, ...]) -> Any:
    """As much of a value as is sure to be the same in every process."""
    if isinstance(value, set | frozenset):
        return sorted(repr(pack(each, False, within)) for each in value)
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return value.tolist()
    if dataclasses.is_dataclass(value):
        return pack([getattr(value, field.name, None) for field in dataclasses.fields(value)], False, within)
    if isinstance(value, Mapping | list | tuple | deque):
        return pack(dict(value) if isinstance(value, Mapping) else list(value), False, within)
    return None
