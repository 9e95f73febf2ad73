"""What a world's script, game and saga may yet do to it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from witting.core.nested import groups_in

if TYPE_CHECKING:
    from witting.world.engine import Engine


def planned(engine: "Engine") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each action, with its keywords. The script's come first, in order of time."""
    yield from ((cue.action, cue.keywords) for cue in reversed(engine.script.cues))
    for _, group in groups_in([engine.game and engine.game.game, engine.saga and engine.saga.saga]):
        for entry in getattr(group, "do", ()):
            yield from entry.items()


def states_in(written: Any) -> set[str]:
    """The states that the psyches, triggers and scenes in a value can put a machine in."""
    from witting.minds.psyche.settings import Psyche
    from witting.minds.psyche.triggers import Reaction

    groups = [group for _, group in groups_in(written)]
    states = {"start", *(each.state for each in groups if isinstance(each, Psyche))}
    return states | {each.then for each in groups if isinstance(each, Reaction) and each.then}
