"""A scenario's script: what is made to happen, and when."""

from typing import Any, NamedTuple

from witting.core.clock import SECOND, micros
from witting.core.errors import WittingError
from witting.scenario.actions import read_action, ready_for
from witting.scenario.document import Document, Keys
from witting.scenario.shapes import call, mapping
from witting.world.world import World


class Cue(NamedTuple):
    """One entry of the script. ``scopes`` say where in the document it, and any types, are written."""

    time: float
    action: str
    keywords: dict[str, Any]
    scopes: list[Keys]


def read_script(document: Document) -> list[Cue]:
    """The script in order of time, and otherwise as written."""
    cues = []
    for keys, given in document.items("script"):
        with document.blaming(keys):
            entry = mapping(given, ["time", *World.ACTIONS])
            if "time" not in entry or len(entry) != 2:
                raise WittingError("an entry needs a time and one action, as in {time: 4s, sound: {at: ...}}")
            time = micros(entry.pop("time"), "time") / SECOND
        [(action, keywords)] = entry.items()
        cues.append(Cue(time, *read_action(document, (*keys, action), action, keywords)))
    return sorted(cues, key=lambda cue: cue.time)


def schedule_script(document: Document, world: World) -> None:
    """Schedule each cue once it has worked on a copy of the world, so that none fails in mid-run."""
    cues = read_script(document)
    rehearsal = world.fork() if cues else world
    for cue in cues:
        with document.blaming(*cue.scopes):
            keywords = ready_for(rehearsal, cue.keywords)
            call(getattr(rehearsal, cue.action), keywords=keywords)
            world.schedule(cue.time, cue.action, **keywords)
