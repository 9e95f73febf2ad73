"""An action as a scenario writes it: in its script, in a ``do``, or among a frame's changes."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from witting.scenario.cast import with_type
from witting.scenario.document import Document, Keys, walk
from witting.scenario.mindfiles import with_mind_files
from witting.scenario.points import with_points
from witting.scenario.shapes import mapping
from witting.world.actions import in_full
from witting.world.world import World


class Action(NamedTuple):
    """``scopes`` say where in the document it, and any types, are written."""

    kind: str
    keywords: dict[str, Any]
    scopes: list[Keys]


def read_action(document: Document, keys: Keys, kind: str, given: Any) -> Action:
    """The action at ``keys``, with its keywords in full, and over those of its type."""
    if kind == "add":
        return Action(kind, *with_type(document, keys, given))
    with document.blaming(keys):
        return Action(kind, mapping(in_full(kind, given)), [keys])


def ready_for(world: World, keywords: dict[str, Any], coming: Collection[Any] = ()) -> dict[str, Any]:
    """An action's keywords with the files and the points that they name read in."""
    subject = keywords.get("subject", keywords.get("name"))
    return with_points(world, with_mind_files(keywords), subject, inside=subject is not None, coming=coming)


def deeds_in(document: Document, holder: Any, keys: Keys) -> Iterator[tuple[dict[str, Any], Action]]:
    """Each action in the ``do`` of what is at ``keys``, with the entry of that list which holds it.

    What has the wrong shape is left for the settings to refuse.
    """
    listed = holder.get("do") if isinstance(holder, dict) else None
    for index, entry in enumerate(listed if isinstance(listed, list) else ()):
        for kind, given in entry.items() if isinstance(entry, dict) else ():
            if kind in World.ACTIONS:
                yield entry, read_action(document, (*keys, "do", index, kind), kind, given)


def all_deeds(document: Document, keys: Keys) -> Iterator[Action]:
    """The actions of each ``do`` at any depth below ``keys``."""
    for inner, value in walk(document.value(keys), keys):
        yield from (action for _, action in deeds_in(document, value, inner))
