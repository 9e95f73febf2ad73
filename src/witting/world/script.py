"""Calls on the world that are due at set times."""

import bisect
import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from witting.core.errors import UnknownNameError, WittingError
from witting.core.settings import Settings
from witting.minds.catalog import MINDS
from witting.minds.thinker.settings import Thinker
from witting.world.planning import added_by, planned
from witting.world.plugins import OWN, THINKER, Plugins, name_of

if TYPE_CHECKING:
    from witting.world.world import World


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


def act_in_play(world: "World", what: str, action: str, keywords: dict[str, Any]) -> None:
    """Do an action in a world that has a game, where the player may have made it impossible.

    It is then passed over. Unless that is for who is in the world, a warning is logged.
    """
    if action == "add" and keywords.get("name") in world:
        return
    try:
        getattr(world, action)(**keywords)
    except WittingError as error:
        if not (isinstance(error, UnknownNameError) and _comes_and_goes(world, error.name)):
            logging.getLogger("witting").warning("at %g s, %s was passed over: %s", world.time, what, error)


def _comes_and_goes(world: "World", name: Any) -> bool:
    return world._engine.common.names.find(name) >= 0 or name in added_by(planned(world._engine))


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
