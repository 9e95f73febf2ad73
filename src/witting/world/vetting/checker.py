"""Checks a state against declarations, which ``holdings.py`` describes."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from types import FunctionType, UnionType
from typing import Any

import numpy as np

from witting.core.errors import SaveError, brief
from witting.world.vetting.holdings import OTHERS, Holding, Scope
from witting.world.vetting.rules import is_all


def check(scope: Scope | None, value: Any, declared: Any, path: str = "") -> None:
    """Refuse a value that is not as declared. ``path`` names it."""
    if isinstance(declared, Holding):
        _check_numbers(scope, declared, path, value)
    elif isinstance(declared, (dict, FunctionType)):
        for key, its, fields in parts(value, declared, path):
            where = f"{path}.{key}" if path else key
            if len(fields) == 1:
                check(scope, fields[0], its, where)
            else:
                _check_numbers(scope, its, where, *fields)
    elif isinstance(declared, (list, tuple)):
        _check_list(scope, value, declared, path)
    elif not isinstance(value, declared):
        raise _wrong(path, value, getattr(declared, "__name__", str(declared)))


def _check_list(scope: Scope | None, value: Any, declared: Sequence[Any], path: str) -> None:
    fixed = isinstance(declared, tuple)
    if not isinstance(value, list) or (fixed and len(value) != len(declared)):
        raise _wrong(path, value, f"a list of {len(declared)}" if fixed else "a list")
    if not fixed and isinstance(declared[0], (type, UnionType)):
        # One of each type will do, and there may be a million names.
        value = dict(zip(map(type, value), value, strict=True)).values()
    for item, its in zip(value, cycle(declared)):
        check(scope, item, its, path)


def parts(value: Any, declared: Any, path: str) -> Iterator[tuple[str, Any, list[Any]]]:
    """The declared keys or fields that a value has, each with its declaration and what it holds."""
    if value is None:
        return
    keys = value if isinstance(value, dict) else getattr(getattr(value, "dtype", None), "names", None)
    if keys is None:
        raise _wrong(path, value, "a table")
    others = dict.fromkeys(keys)
    for key, its in (declared() if callable(declared) else declared).items():
        if isinstance(key, tuple):
            yield ", ".join(key), its, [value[name] for name in key]
            continue
        for name in list(others) if key == OTHERS else key.split():
            if name in keys:
                others.pop(name, None)
                yield name, its, [value[name]]


def _check_numbers(scope: Scope | None, holding: Holding, path: str, *fields: Any) -> None:
    first = fields[0]
    if not isinstance(first, np.ndarray):
        if type(first) not in ((int,) if holding.whole else (int, float)) or not holding.test(scope, first):
            raise _wrong(path, first, holding.what)
    elif first.dtype.kind not in ("iu" if holding.whole else "f"):
        raise SaveError(f"its array {path} has the wrong type")
    elif first.size and not is_all(fit := holding.test(scope, *fields)):
        wrong = [field[~fit].item(0) for field in fields]
        raise _wrong(path, wrong[0] if len(wrong) == 1 else tuple(wrong), holding.what)


def _wrong(path: str, value: Any, what: str) -> SaveError:
    return SaveError(f"{path} holds {brief(value)}, which is not {what}")
