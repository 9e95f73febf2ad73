"""Plain errors, with a suggestion, for calls that do not fit a public method."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from witting.core.errors import WittingError, unknown

_T = TypeVar("_T", bound=type)
_F = TypeVar("_F", bound=Callable[..., Any])


def check_call(
    function: Callable[..., Any], what: str, args: tuple[Any, ...], keywords: dict[str, Any]
) -> None:
    """Refuse a keyword that a function does not take, or the lack of an argument that it needs."""
    signature = inspect.signature(function)
    named = {key: each for key, each in signature.parameters.items() if each.kind != each.VAR_KEYWORD}
    if len(named) == len(signature.parameters):
        for key in keywords:
            if key not in named:
                raise unknown(f"{what} keyword", key, (name for name in named if name not in ("self", "cls")))
    try:
        given = signature.bind_partial(*args, **keywords).arguments
    except TypeError as error:
        raise WittingError(f"{what} was called with {str(error).removeprefix('got ')}") from None
    for key, parameter in named.items():
        if (
            parameter.default is parameter.empty
            and parameter.kind != parameter.VAR_POSITIONAL
            and key not in given
        ):
            raise WittingError(f"{what} needs {key}=")


def suggesting(cls: _T) -> _T:
    """Have a class's constructor and public methods answer a call that does not fit with ``check_call``."""
    for name, member in list(vars(cls).items()):
        what = cls.__name__ if name == "__init__" else name
        if what.startswith("_"):
            continue
        if isinstance(member, classmethod):
            setattr(cls, name, classmethod(_checked(member.__func__, what)))
        elif inspect.isfunction(member):
            setattr(cls, name, _checked(member, what))
    return cls


def suggests(function: _F) -> _F:
    """As ``suggesting``, for a function."""
    return cast(_F, _checked(function, function.__name__))


def _checked(function: Callable[..., Any], what: str) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*args: Any, **keywords: Any) -> Any:
        try:
            return function(*args, **keywords)
        except TypeError:
            check_call(function, what, args, keywords)
            raise

    return call
