"""A scenario's culture and saga."""

from functools import partial
from pathlib import Path
from typing import Any

from witting.minds.psyche.settings import BOOKS, Culture
from witting.scenario.actions import deeds_in
from witting.scenario.cast import with_type
from witting.scenario.document import Document, Keys
from witting.scenario.mindfiles import with_mind_files
from witting.scenario.rules import RecallRules
from witting.scenario.shapes import mapping
from witting.space.sources import read_once
from witting.world.world import World


def set_culture(document: Document, world: World, folder: Path) -> None:
    """Either list of rules may be the path of a file."""
    with document.blaming_deeply("culture"):
        given = mapping(document.data["culture"])
        for key in BOOKS:
            if isinstance(given.get(key), str):
                emotions = Culture.of({each: given[each] for each in given.keys() & {"emotions"}}).emotions
                reader = partial(RecallRules.load, emotions=emotions)
                given[key] = read_once(folder, given[key], reader, repr(emotions))
        world.set_culture(given)


def begin_saga(document: Document, world: World) -> None:
    with document.blaming_deeply("saga"):
        given = mapping(document.data["saga"])
        if "hero" in given:
            given["hero"], _ = with_type(document, ("saga", "hero"), given["hero"])
        if isinstance(given.get("scenes"), dict):
            scenes = given["scenes"].items()
            given["scenes"] = {
                name: _with_deeds(document, each, ("saga", "scenes", name)) for name, each in scenes
            }
        world.begin_saga(given)


def _with_deeds(document: Document, value: Any, keys: Keys) -> Any:
    """A copy of a part of a scene, with the types and the files that its actions name read in."""
    if isinstance(value, list):
        return [_with_deeds(document, each, (*keys, index)) for index, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if "do" in keys[3:]:
        return dict(value)
    found = {key: _with_deeds(document, each, (*keys, key)) for key, each in value.items()}
    for entry, (kind, keywords, scopes) in deeds_in(document, found, keys):
        with document.blaming(*scopes):
            entry[kind] = with_mind_files(keywords)
    return found
