"""Foragers: the tank, the Mind Lens, the user's voice and gestures, and a demo of each conflict."""

from dataclasses import asdict
from functools import cache
from typing import Any

from witting.core.errors import WittingError, unknown
from witting.core.names import Name
from witting.minds.forager import Forager
from witting.minds.forager.records import CONFLICTS
from witting.scenario import Scenario, demo_names
from witting.workbench.addons import Addon
from witting.workbench.bench import Bench
from witting.workbench.commands import give
from witting.workbench.look import Look
from witting.workbench.run import Run
from witting.workbench.truth import names_with
from witting.world.world import World

#: The kinds of event that tell a creature's story, and those that show on the map for a few seconds.
_TOLD = (
    *CONFLICTS,
    "consumed",
    "inspected",
    "pushed",
    "harmed",
    "shied",
    "fled",
    "vetoed",
    "trusted",
    "died",
    "said",
)
_SHOWN, _SHOWN_FOR = ("said", "gestured", "thought", "harmed", "shied", "trusted"), 6
_MOST_TOLD, _MOST_ROWS, _MOST_POSED = 12, 8, 12


addon = Addon("creatures", lambda world: bool(names_with(world, Forager, 1)))
addon.real_time = True


@addon.scenery
def moods(world: World) -> list[dict[str, Any]]:
    """Each creature's name, and for the first few what shows of how it is."""
    names = names_with(world, Forager)
    posed = [
        {"name": each.name, "action": each.mind.status.action, "awake": each.awake, "body": each.body}
        for each in map(world.__getitem__, names[:_MOST_POSED])
    ]
    return posed + [{"name": name} for name in names[_MOST_POSED:]]


@addon.part
def forager(look: Look) -> dict[str, Any] | None:
    """The chosen creature, at a glance."""
    if (me := look.character_with(Forager)) is None:
        return None
    status, notebook = me.mind.status, me.thinker.notebook if me.thinker else []
    with look.run.reading():
        told = look.run.chronicle.latest(look.world.ticks, list(_TOLD), _MOST_TOLD)
    return {
        "doing": status.doing,
        "body": me.body,
        "awake": me.awake,
        "target": status.target,
        "conflict": status.conflict,
        "over": status.conflict_over,
        "trust": None if look.cast.player is None else status.trust.get(look.cast.player, me.mind.trust),
        "thought": next((page.thought for page in reversed(notebook) if page.thought), None),
        "story": [each._asdict() for each in told if each.character in (me.name, look.cast.player)][
            :_MOST_TOLD
        ],
    }


@addon.part
def happenings(look: Look) -> list[dict[str, Any]]:
    with look.run.reading():
        entries = look.run.chronicle.latest(look.world.ticks, list(_SHOWN), _MOST_ROWS)
    return [entry._asdict() for entry in entries if look.world.time - entry.time < _SHOWN_FOR]


@addon.panel
def mind_lens(look: Look) -> dict[str, Any] | None:
    """One decision, from percepts to the action; and what has been learnt."""
    if (me := look.character_with(Forager)) is None:
        return None
    status = me.mind.status
    percepts = {each.subject: asdict(each) for each in status.percepts}
    # Of a pond's cells, the nearest stands for them all.
    appraised: dict[Any, dict[str, Any]] = {}
    for each in status.appraisals:
        fact = me.knows(each.subject, "looks_like")
        row = asdict(each) | {
            "label": fact.value if fact else each.subject,
            "percept": percepts.get(each.subject),
        }
        appraised.setdefault(each.subject if each.subject == look.view.subject else (row["label"],), row)
    return {
        "action": status.action,
        "motive": status.motive,
        "motives": [asdict(each) for each in status.motives[:_MOST_ROWS]],
        "appraisals": list(appraised.values())[: 2 * _MOST_ROWS],
        "advice": me.advice and asdict(me.advice),
        "veto": status.veto and asdict(status.veto),
        "caller": status.caller and asdict(status.caller),
        "opinions": {label: asdict(opinion) for label, opinion in status.opinions.items()},
        "episodes": [
            {
                "words": each.subjective_overlay or each.event,
                "value": each.value,
                "time": each.time,
                "times": each.times,
            }
            for each in me.episodes(_MOST_ROWS)
        ],
    }


# The user in the world


@addon.command
def say(bench: Bench, name: Name, text: str) -> None:
    give(bench, "say", name=name, text=text)
    bench.playing = True


@addon.command
def gesture(bench: Bench, name: Name, kind: str) -> None:
    give(bench, "gesture", name=name, kind=kind)
    bench.playing = True


# Demos


@cache
def _scenes() -> dict[str, Scenario]:
    """The bundled demos that are named for a conflict."""
    demos = {name.rpartition("/")[2]: name for name in demo_names()}
    return {conflict: Scenario(demos[conflict]) for conflict in CONFLICTS}


def _scene_of(run: Any) -> str | None:
    return next((name for name, scene in _scenes().items() if scene is run.scenario), None)


@addon.panel
def demo(look: Look) -> None:
    """Its scenes are in every frame, since one goes on while other panels are open."""


@addon.part
def scenes(look: Look) -> dict[str, Any]:
    listed = [
        {"name": name, "description": scene.description, "ticks": scene.ticks}
        for name, scene in _scenes().items()
    ]
    return {"all": listed, "showing": _scene_of(look.run)}


@addon.command
def demonstrate(bench: Bench, conflict: str | None) -> None:
    """Play a conflict's scene in place of the last; with none, go back to the user's own run."""
    if conflict is not None and conflict not in CONFLICTS:
        raise unknown("conflict", conflict, CONFLICTS)
    played = [run for run in bench.runs if _scene_of(run)]
    own = [run for run in bench.runs if run not in played]
    if conflict is not None:
        scene = _scenes()[conflict]
        bench.add(Run(scene.build(), f"demo of {conflict.replace('_', ' ')}", scene))
    elif own:
        bench.show(own[-1])
    else:
        raise WittingError("your own run has made room for newer ones; open the world again")
    for run in played:
        if run in bench.runs:
            bench.drop(run)
    bench.playing = True
