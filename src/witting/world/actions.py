"""The short way of writing an action, which scripts, games, sagas and the bridge all take."""

from typing import Any

from witting.core.spelling import parameters_of
from witting.world.world import World


def sole_keyword(action: str) -> str | None:
    """The one keyword that an action needs, which a value alone stands for, as in ``remove: coin``."""
    needed = [each.name for each in parameters_of(getattr(World, action))[1:] if each.default is each.empty]
    return needed[0] if len(needed) == 1 and action not in ("edit", "set_door") else None


def in_full(action: Any, given: Any) -> Any:
    """An action's keywords, if a value alone stands for them. Anything else is left as it is."""
    short = action in World.ACTIONS and not isinstance(given, dict | None)
    return {key: given} if short and (key := sole_keyword(action)) else given
