"""Calls on the world that are due at set times."""

import bisect
from collections.abc import Iterator
from typing import Any, NamedTuple

from witting.core.settings import Settings
from witting.minds.catalog import MINDS
from witting.minds.thinker.settings import Thinker
from witting.world.plugins import OWN, THINKER, Plugins, name_of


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


def _keyword(settings: Settings) -> str | None:
    return THINKER if isinstance(settings, Thinker) else getattr(settings, "keyword", None)


def as_data(value: Any, plugins: Plugins) -> Any:
    """A keyword's value in the form that a scenario file would give it, so that it can be saved."""
    if isinstance(value, Settings):
        settings = value.model_dump(include=set(value.given()))
        return {keyword: settings} if (keyword := _keyword(value)) else settings
    if isinstance(value, dict):
        found = {key: as_data(each, plugins) for key, each in value.items()}
        # Settings that stand under their own keyword, as in {brain: Brain()}, are not put under it twice.
        named = [key for key, each in value.items() if isinstance(each, Settings) and _keyword(each) == key]
        return found | {key: found[key][key] for key in named}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    if isinstance(value, list | tuple | range):
        return [as_data(each, plugins) for each in value]
    if callable(value):
        name = name_of(value)
        if not name.isidentifier() or plugins.functions.setdefault(name, value) != value:
            return value
        return OWN + name if name in (*MINDS, THINKER) else name
    return value.tolist() if hasattr(value, "tolist") else value
