"""One character's beliefs, set against the truth."""

import math
from typing import Any

from witting.core.names import DOOR, SOUND
from witting.memory.reading import Fact
from witting.space.points import pace_of
from witting.study.measures import is_true
from witting.workbench import overlays
from witting.workbench.ground import point_of
from witting.workbench.look import Look

#: A remembered position is wrong once its subject is more than this many cells, or metres, from it.
_NEAR_ENOUGH = 1.0
_SOURCES = {
    "observed": "last sensed",
    "heard": "heard",
    "faction": "common knowledge from",
    "inferred": "inferred",
}


def shown(value: Any) -> str:
    """A value or a position as a person would write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 2):,g}"
    return ", ".join(map(shown, value)) if isinstance(value, list | tuple) else str(value)


def where(position: Any) -> str:
    """A position, roughly. In a room, the room is enough."""
    if not isinstance(position, tuple):
        return str(position)
    return position[0] if isinstance(position[0], str) else f"({', '.join(str(round(n)) for n in position)})"


def is_sound(fact: Fact) -> bool:
    return str(fact.subject).startswith(SOUND)


def mistake(look: Look, fact: Fact) -> str | None:
    """What is really so, if a fact is wrong. One that it knows to be out of date is no mistake."""
    world, subject, located = look.world, fact.subject, fact.predicate == "location"
    if located and (fact.gone_at is not None or subject in look.perceived):
        return None
    if is_true(world, fact) is not False:
        return None
    if subject not in world:
        return "it no longer exists"
    if not located:
        true = world[subject].get(fact.predicate)
        return f"really {'none' if true is None else shown(true)}"
    true = world[subject].position
    if not look.space.dims:
        return None if where(true) == where(fact.value) else f"really at {where(true)}"
    away, unit = math.dist(true, fact.value) / pace_of(look.space), "m" if look.space.dims == 3 else "cells"
    near = away <= _NEAR_ENOUGH + fact.radius / pace_of(look.space)
    return None if near else f"really {max(away, 2):.0f} {unit} away"


def source_of(fact: Fact) -> str:
    if fact.tellings and fact.provenance == "told":
        return f"{fact.tellings[-1].teller}'s news of"
    return _SOURCES.get(fact.provenance, fact.provenance)


def belief(look: Look) -> dict[str, Any] | None:
    """The picture in the character's head."""
    me, now = look.character, look.world.time
    if me is None:
        return None
    judged = [(fact, mistake(look, fact)) for fact in look.facts]
    wrong = {fact.subject for fact, truth in judged if truth}
    own = {"name": me.name, "at": point_of(look.space, me.position), "facing": me.facing, "age": 0}
    things = [own | {"kind": look.cast.kind_of(me.tags), "character": True, "perceived": True}]
    sounds = []
    for fact in look.facts:
        if fact.predicate != "location" or fact.position is None or is_layout(look, fact.subject):
            continue
        figure = {
            "name": fact.subject,
            "at": point_of(look.space, fact.position),
            "confidence": round(fact.confidence, 2),
            "age": round(now - fact.observed_at, 1),
        }
        if is_sound(fact):
            radius = fact.radius / pace_of(look.space) if look.space.dims else 0.45
            sounds.append(figure | {"sound": str(fact.subject).removeprefix(SOUND), "radius": radius})
        else:
            things.append(
                figure
                | {
                    "kind": look.cast.kind_of(fact.tags),
                    "character": fact.subject in look.cast.characters,
                    "perceived": fact.subject in look.perceived,
                    "gone": fact.gone_at is not None,
                    "wrong": fact.subject in wrong,
                }
            )
    if not look.space.dims:  # Things stand round a place in order, which should be the truth's.
        things.sort(key=lambda thing: look.world._engine.common.names.find(thing["name"]))
    return {
        "name": me.name,
        "things": things,
        "sounds": sounds,
        "doors": _doors(judged),
        "view": overlays.in_view(look),
        "headline": _headline(look, judged),
    }


def is_layout(look: Look, subject: Any) -> bool:
    return str(subject).startswith(DOOR) if look.space.dims else subject in look.space


def _doors(judged: list[tuple[Fact, str | None]]) -> dict[str, dict[str, Any]]:
    doors: dict[str, dict[str, Any]] = {}
    for fact, truth in judged:
        if str(fact.subject).startswith(DOOR) and fact.predicate in ("closed", "locked"):
            door = doors.setdefault(str(fact.subject), {})
            door |= {fact.predicate: fact.value, "wrong": bool(truth or door.get("wrong"))}
    return doors


def _headline(look: Look, judged: list[tuple[Fact, str | None]]) -> dict[str, Any]:
    """The one belief most worth telling: about the player, or else the mistake that has stood longest."""
    located = [pair for pair in judged if pair[0].predicate == "location" and not is_sound(pair[0])]
    about_player = [pair for pair in located if pair[0].subject == look.cast.player]
    mistakes = sorted((pair for pair in located if pair[1]), key=lambda pair: pair[0].observed_at)
    if not about_player and not mistakes:
        return {"facts": len(judged)}
    fact, truth = (about_player or mistakes)[0]
    if fact.subject in look.perceived:
        return {"subject": fact.subject, "claim": f"perceives {fact.subject} right now"}
    if fact.gone_at is not None:
        claim = f"has lost track of {fact.subject}, last placed at {_whereabouts(look, fact.value)}"
    else:
        claim = f"thinks {fact.subject} is at {_whereabouts(look, fact.value)}"
    age = look.world.time - fact.observed_at
    return {"subject": fact.subject, "claim": claim, "source": source_of(fact), "age": age, "truth": truth}


def _whereabouts(look: Look, position: Any) -> str:
    """A position, with the nearest of a game's signs that is in plain view of it."""
    signs = look.world.game.settings.signs if look.world.game and look.space.dims else []
    in_view = [sign for sign in signs if look.space.sees(position, sign.at)]
    nearest = min(in_view, key=lambda sign: math.dist(position, sign.at), default=None)  # type: ignore[arg-type]
    return f"{nearest.text} {where(position)}" if nearest else where(position)


def question(look: Look) -> dict[str, Any] | None:
    """About the subject asked of: why it is not sensed, and how the fact about it arrived."""
    me, subject, space = look.character, look.view.subject, look.space
    if me is None or subject is None or subject == me.name:
        return None
    facts = [fact for fact in look.facts if fact.subject == subject]
    fact = next((each for each in facts if each.predicate == (look.view.predicate or "location")), None)
    found: dict[str, Any] = {"subject": subject, "chain": _chain(look, me, fact) if fact else []}
    if subject in look.world and (space.dims or subject not in space):
        answer = look.world.why_not(me.name, senses=subject)
        cells = (reason.numbers.get("cell", reason.numbers.get("point")) for reason in answer.reasons)
        found |= {"lines": answer.lines, "blockers": [point_of(space, cell) for cell in cells if cell]}
    return found


def _chain(look: Look, me: Any, fact: Fact) -> list[dict[str, Any]]:
    """From where the subject was, by way of each telling, to the one who holds the fact now."""
    if is_sound(fact):
        first = f"{fact.origin} heard it"
    elif fact.provenance == "faction" and not fact.tellings:
        first = f"known to all of {str(fact.origin).partition(':')[2] or fact.origin}"
    else:
        first = f"{fact.origin} {'inferred' if fact.provenance == 'inferred' else 'sensed'} {fact.subject}"
    stops = [(first, fact.observed_at, fact.position)]
    stops += ((f"{each.teller} told {each.listener}", each.time, each.position) for each in fact.tellings)
    stops.append((f"{me.name} is {fact.confidence:.0%} sure", look.world.time, me.position))
    return [
        {"text": text, "age": look.world.time - time, "at": point_of(look.space, position)}
        for text, time, position in stops
    ]
