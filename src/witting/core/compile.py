"""How every kernel is compiled and cached.

Kernels hold no reference counts and so cannot allocate: the caller passes in results and scratch.
They release the GIL, which lets ``core.threads`` run them side by side.
"""

import hashlib
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.dispatcher import Dispatcher
from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros

from witting.core import linking

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
_F = TypeVar("_F", bound=Callable[..., Any])

trailing_zeros: Callable[[Any], int] = _trailing_zeros
#: Marks an index as never negative, which spares a hot loop the test for counting from the end.
unsigned: Callable[[Any], Any] = np.uint64
#: Widens an argument, so that the callee is compiled for one type and not for each that it is given.
wide: Callable[[Any], Any] = np.int64

#: Whether ``steady`` checks its promise. Tests set it, as does ``NUMBA_BOUNDSCHECK=1``.
TYPE_EVERY_CALL = bool(numba.config.BOUNDSCHECK)


def kernel(function: _F) -> _F:
    """Compile a function that Python calls, and keep the result on disk."""
    dispatcher = linking.Kernel(function)
    dispatcher._cache = _Cache(function)
    return cast(_F, dispatcher)


def steady(compiled: _F) -> _F:
    """A quicker way for Python to call a kernel whose arguments always have the same types.

    Numba takes several microseconds to type a tuple of arrays, which is most of a small world's step.
    This does so only in the first call, unless ``TYPE_EVERY_CALL`` is set.
    """
    dispatcher: Any = compiled
    entry = None

    def call(*arguments: Any) -> Any:
        nonlocal entry
        if entry is not None and not TYPE_EVERY_CALL:
            return entry(*arguments)
        result = dispatcher(*arguments)
        if len(dispatcher.overloads) > 1:
            raise TypeError(f"{dispatcher.__name__} was called with other types than before")
        entry = next(iter(dispatcher.overloads.values())).entry_point
        return result

    return cast(_F, call)


def inline(function: _F) -> _F:
    """Compile a function that only kernels call, into each caller."""
    return cast(_F, linking.Callee(function, inline=True))


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, which also goes stale when a callee or a constant in another file changes."""

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        compiler = _file_digest(__file__), _file_digest(linking.__file__)
        inputs = sorted(_inputs(self._py_func)), numba.config.BOUNDSCHECK, compiler
        return super()._index_key(sig, codegen), hashlib.sha256(repr(inputs).encode()).hexdigest()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            compiled = super().load_overload(sig, target_context)
        except (ImportError, AttributeError, TypeError):  # The index names a type that has since changed.
            self.flush()
            compiled = None
        if compiled is None:
            _announce()
        return compiled


@cache
def _inputs(function: Any) -> frozenset[str]:
    """The source files and the constants that go into a kernel's machine code."""
    found = {_file_digest(function.__code__.co_filename)}
    for name in function.__code__.co_names:
        value = function.__globals__.get(name)
        if isinstance(value, Dispatcher) and value.py_func is not function:
            found |= _inputs(value.py_func)
        elif isinstance(value, np.ndarray):
            found.add(f"{name}={value.tolist()!r}")
        elif isinstance(value, int | float | tuple | np.generic):
            found.add(f"{name}={value!r}")
    return frozenset(found)


@cache
def _file_digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


@cache
def _announce() -> None:
    logging.getLogger("witting").warning("Witting is compiling the code that it needs; this happens once.")
