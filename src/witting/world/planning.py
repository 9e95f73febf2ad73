"""What a world's script, game, saga and things may yet do to it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from witting.core.checks import words
from witting.core.names import Name
from witting.core.nested import groups_in

if TYPE_CHECKING:
    from witting.world.engine import Engine


def planned(engine: "Engine") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each action, with its keywords. The script's come first, in order of time."""
    yield from ((cue.action, cue.keywords) for cue in reversed(engine.script.cues))
    for _, group in groups_in([engine.game and engine.game.game, engine.saga and engine.saga.saga]):
        for entry in getattr(group, "do", ()):
            yield from entry.items()


def added_by(actions: Iterable[tuple[str, dict[str, Any]]]) -> list[Any]:
    """The names that some actions bring into the world."""
    return [keywords.get("name") for kind, keywords in actions if kind == "add"]


def foreseen(engine: "Engine") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each planned action, and an ``add`` with no name for what any thing, present or to come, makes."""
    responses = engine.habitat.responses
    present = (each for table in set(responses.table.tolist()) for each in responses.of(table).values())
    actions = [*planned(engine), *(("add", each.makes) for each in present if each.makes)]
    while actions:
        kind, keywords = actions.pop()
        yield kind, keywords
        actions += [("add", each["makes"]) for each in _responses_in(keywords) if each.get("makes")]


def _responses_in(keywords: dict[str, Any]) -> list[dict[str, Any]]:
    given = keywords.get("responses")
    return [each for each in given.values() if isinstance(each, dict)] if isinstance(given, dict) else []


class Labels(NamedTuple):
    """``tags`` are things' true ones, and ``guises`` those that they appear or are believed to have."""

    names: set[Name]
    tags: set[str]
    guises: set[str]
    place_tags: set[str]


def coming_labels(engine: "Engine") -> Labels:
    """The names and tags that are foreseen."""
    found = Labels(set(), set(), set(), set())
    for kind, keywords in foreseen(engine):
        if isinstance(name := keywords.get("add" if kind == "edit" else "name"), str | int):
            found.names.add(name)
        tags = {"edit": found.place_tags, "learn": found.guises}.get(kind, found.tags)
        tags.update(words(keywords.get("tags") or (), "tags"))
        found.guises.update(words(keywords.get("appears") or (), "appears"))
    return found


def may_be_removed(engine: "Engine", name: Name) -> bool:
    """Whether an action is to remove a thing, or it has or is to be given a response that uses it up."""
    responses, who = engine.habitat.responses, engine.common.names.find(name)
    present = responses.of(int(responses.table[who])) if 0 <= who < len(responses.table) else {}
    return any(each.used_up for each in present.values()) or any(
        kind == "remove" or any(each.get("used_up") for each in _responses_in(keywords))
        for kind, keywords in planned(engine)
        if keywords.get("name") == name
    )


def states_in(written: Any) -> set[str]:
    """The states that the psyches, triggers and scenes in a value can put a machine in."""
    from witting.minds.psyche.settings import Psyche
    from witting.minds.psyche.triggers import Reaction

    groups = [group for _, group in groups_in(written)]
    states = {"start", *(each.state for each in groups if isinstance(each, Psyche))}
    return states | {each.then for each in groups if isinstance(each, Reaction) and each.then}
