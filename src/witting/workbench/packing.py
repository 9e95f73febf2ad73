"""Making arrays ready for the page, and doing so only once."""

import base64
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from witting.core.compile import Array

_T = TypeVar("_T")


def encoded(array: Array) -> str:
    return base64.b64encode(np.ascontiguousarray(array).data).decode()


def once_a_space(function: Callable[[Any], _T]) -> Callable[[Any], _T]:
    """A world's space never changes; an edit makes a new one."""
    made: WeakKeyDictionary[Any, _T] = WeakKeyDictionary()

    @wraps(function)
    def remembered(space: Any) -> _T:
        if space not in made:
            made[space] = function(space)
        return made[space]

    return remembered
