"""Users' minds, senses and acts, and how files find them again by name."""

import inspect
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, TypeVar, overload

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown
from witting.core.senses import Sense
from witting.core.settings import Distance, Seconds, Settings

_F = TypeVar("_F", bound=Callable[..., Any])
#: Put before the name of a user's function, it tells that from a built-in of the same name.
OWN = "own:"
#: The name of a ``Thinker`` in data, which may stand where a mind's does.
THINKER = "thinker"


class OwnSense(Sense):
    """The settings of a user's sense."""

    keyword = "own"

    interval: Seconds = 0
    """Seconds between passes. Zero senses every step."""


class OwnAct(Settings):
    """The settings of a user's act."""

    reach: Distance | None = None
    """How many cells away the target may be; among places, it must be in the same one. None is any."""


@overload
def sense(function: _F, /) -> _F: ...
@overload
def sense(*, interval: Any = 0) -> Callable[[_F], _F]: ...
def sense(function: Any = None, /, **settings: Any) -> Any:
    """Mark ``function(character, world)`` as a sense. It returns the names that the character perceives.

    They are remembered like any percepts, with the predicates whose ``sensed_by`` names the function.
    """
    return _marking(function, OwnSense(**settings))


@overload
def act(function: _F, /) -> _F: ...
@overload
def act(*, reach: float | None = None) -> Callable[[_F], _F]: ...
def act(function: Any = None, /, **settings: Any) -> Any:
    """Mark ``function(character, intent, world)`` as the act for intents whose kind is the function's name.

    It returns ``"done"``, ``"blocked"`` or ``"failed"``, or ``None`` while it is under way.
    """
    return _marking(function, OwnAct(**settings))


def _marking(function: Any, settings: Settings) -> Any:
    def mark(function: Any) -> Any:
        if not inspect.isfunction(function):
            raise WittingError(f"only a function can be marked as a sense or an act, not {brief(function)}")
        function.witting = settings  # type: ignore[attr-defined]
        return function

    return mark if function is None else mark(function)


def marked(function: Any) -> Settings | None:
    """The settings that ``sense`` or ``act`` put on a function."""
    settings = getattr(function, "witting", None)
    return settings if isinstance(settings, Settings) else None


def name_of(function: Any) -> str:
    """The name by which files know a function. It is no identifier if it has none."""
    return str(getattr(function, "__name__", f"<{type(function).__name__}>"))


class Plugins:
    """Functions by name, from the modules and callables that the user supplies. Nothing is imported."""

    def __init__(self, plugins: Any = ()) -> None:
        self.functions: dict[str, Callable[..., Any]] = {}
        self.add(plugins)

    def add(self, plugins: Any) -> None:
        """Take in a plugin, or a list of them."""
        found: dict[str, Callable[..., Any]] = {}
        if isinstance(plugins, Plugins):
            found = plugins.functions
        else:
            for plugin in plugins if checks.is_many(plugins) else [plugins]:
                if isinstance(plugin, ModuleType):
                    for name, function in inspect.getmembers(plugin, inspect.isfunction):
                        found |= {name: function, name_of(function): function}
                elif callable(plugin):
                    found[name_of(plugin)] = plugin
                else:
                    raise WittingError(f"a plugin is a module or a function, not {brief(plugin)}")
        self.functions |= found

    def find(self, what: str, name: Any, built_in: Iterable[str] = ()) -> Callable[..., Any]:
        name = name.removeprefix(OWN) if isinstance(name, str) else name
        if not isinstance(name, str) or name not in self.functions:
            advice = "Your own come from plugins=, or from --plugin on the command line."
            raise unknown(what, name, [*built_in, *self.functions], advice)
        return self.functions[name]
