"""Calls on the world that are due at set times."""

import bisect
import inspect
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from witting.core.errors import WittingError, unknown
from witting.core.settings import Settings
from witting.world.plugins import Plugins, name_of


class Cue(NamedTuple):
    """``time`` is in microseconds."""

    time: int
    action: str
    keywords: dict[str, Any]


class Script:
    """The cues that are still to come, last first. Those with one time run in the order of adding."""

    def __init__(self) -> None:
        self.cues: list[Cue] = []

    def add(self, cue: Cue) -> None:
        bisect.insort_left(self.cues, cue, key=lambda each: -each.time)

    def due(self, now: int) -> Iterator[Cue]:
        while self.cues and self.cues[-1].time <= now:
            yield self.cues.pop()


def check_call(method: Callable[..., Any], action: str, keywords: dict[str, Any]) -> None:
    """Refuse keywords that a method does not take, or the lack of one that it needs."""
    parameters = inspect.signature(method).parameters.values()
    named = {each.name: each for each in parameters if each.kind != each.VAR_KEYWORD}
    for key in keywords:
        if key not in named and len(named) == len(parameters):
            raise unknown(f"{action} keyword", key, named)
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in keywords:
            raise WittingError(f"{action} needs {key}=")


def as_data(value: Any, plugins: Plugins) -> Any:
    """A keyword's value in the form that a scenario file would give it, so that it can be saved."""
    if isinstance(value, Settings):
        keyword = getattr(value, "keyword", None)
        return {keyword: value.model_dump()} if keyword else value.model_dump()
    if isinstance(value, dict):
        return {key: as_data(each, plugins) for key, each in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [
            as_data(each, plugins)
            for each in (sorted(value) if isinstance(value, set | frozenset) else value)
        ]
    if (
        callable(value)
        and name_of(value).isidentifier()
        and plugins.functions.setdefault(name_of(value), value) == value
    ):
        return name_of(value)
    return value.tolist() if hasattr(value, "tolist") else value
