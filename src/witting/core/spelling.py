"""Plain errors, with a suggestion, for calls that do not fit a public function or method."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from witting.core.errors import WittingError, unknown

_F = TypeVar("_F", bound=Callable[..., Any])
_signature = functools.lru_cache(maxsize=256)(inspect.signature)


def suggesting(public: _F) -> _F:
    """Have a function, or a class's constructor and public methods, refuse a call that does not fit."""
    if not isinstance(public, type):
        return cast(_F, _checked(public, public.__name__))
    for name, member in list(vars(public).items()):
        what = public.__name__ if name == "__init__" else name
        if what.startswith("_"):
            continue
        if isinstance(member, classmethod):
            setattr(public, name, classmethod(_checked(member.__func__, what)))
        elif inspect.isfunction(member):
            setattr(public, name, _checked(member, what))
    return public


def parameters_of(function: Callable[..., Any]) -> list[inspect.Parameter]:
    """What a function or a bound method takes."""
    parameters = list(_signature(getattr(function, "__func__", function)).parameters.values())
    return parameters[1:] if inspect.ismethod(function) else parameters


def check_call(
    function: Callable[..., Any], what: str, args: tuple[Any, ...], keywords: dict[str, Any]
) -> None:
    """Refuse a keyword that a function does not take, or the lack of an argument that it needs."""
    if inspect.ismethod(function):  # Signatures are kept, and a bound method's would keep its world alive.
        args = (function.__self__, *args)
        function = function.__func__
    signature = _signature(function)
    named = {key: each for key, each in signature.parameters.items() if each.kind != each.VAR_KEYWORD}
    if len(named) == len(signature.parameters):
        for key in keywords:
            if key not in named:
                raise unknown(f"{what} keyword", key, (name for name in named if name not in ("self", "cls")))
    try:
        given = signature.bind_partial(*args, **keywords).arguments
    except TypeError as error:
        raise WittingError(f"{what} was called with {str(error).removeprefix('got ')}") from None
    for key, each in named.items():
        if key not in given and each.default is each.empty and each.kind != each.VAR_POSITIONAL:
            raise WittingError(f"{what} needs {key}=")


def _checked(function: Callable[..., Any], what: str) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*args: Any, **keywords: Any) -> Any:
        try:
            return function(*args, **keywords)
        except TypeError:
            check_call(function, what, args, keywords)
            raise

    return call
