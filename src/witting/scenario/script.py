"""A scenario's script: what is made to happen, and when."""

from typing import Any, NamedTuple

from witting.core.clock import SECOND, micros
from witting.core.errors import WittingError
from witting.core.spelling import parameters_of
from witting.scenario.cast import with_type
from witting.scenario.document import Document, Keys
from witting.scenario.mindfiles import with_mind_files
from witting.scenario.points import with_points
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
        scopes = [(*keys, action)]
        if action == "add":
            keywords, scopes = with_type(document, scopes[0], keywords)
        elif not isinstance(keywords, dict | None) and (key := sole_keyword(action)):
            keywords = {key: keywords}
        with document.blaming(*scopes):
            cues.append(Cue(time, action, mapping(keywords), scopes))
    return sorted(cues, key=lambda cue: cue.time)


def sole_keyword(action: str) -> str | None:
    """The one keyword that an action needs, which a value alone stands for, as in ``remove: coin``."""
    needed = [each.name for each in parameters_of(getattr(World, action))[1:] if each.default is each.empty]
    return needed[0] if len(needed) == 1 and action not in ("edit", "set_door") else None


def schedule_script(document: Document, world: World) -> None:
    """Schedule each cue once it has worked on a copy of the world, so that none fails in mid-run."""
    cues = read_script(document)
    rehearsal = world.fork() if cues else world
    for cue in cues:
        with document.blaming(*cue.scopes):
            subject = cue.keywords.get("subject", cue.keywords.get("name"))
            keywords = with_points(
                rehearsal, with_mind_files(cue.keywords), subject, inside=subject is not None
            )
            call(getattr(rehearsal, cue.action), keywords=keywords)
            world.schedule(cue.time, cue.action, **keywords)
