"""The questions that a game can ask. None changes the world."""

import dataclasses
from collections.abc import Callable
from typing import Any

from witting.bridges.serving.protocol import Message, as_meant
from witting.core.errors import unknown
from witting.core.settings import Settings
from witting.explain.words import as_json
from witting.scenario.exporting import spelling_infinity
from witting.scenario.shapes import call
from witting.world.views import MindView
from witting.world.world import World


def why(world: World, name: Any) -> Message:
    found = world.why(name)
    return {"text": str(found), "data": found.data()}


def why_not(world: World, name: Any, senses: Any) -> Message:
    found = world.why_not(name, senses)
    return {"text": str(found), "data": found.data()}


def knows(world: World, name: Any, subject: Any, predicate: str = "location") -> Message:
    return {"data": as_json(world[name].knows(subject, predicate))}


def facts(world: World, name: Any) -> Message:
    return {"data": as_json(world[name].facts())}


def status(world: World, name: Any) -> Message:
    one = world[name]
    keys = "position", "facing", "perceived", "awareness", "heard", "body", "intent", "outcome"
    mind = one.mind.status if isinstance(one.mind, MindView) else None
    if dataclasses.is_dataclass(mind):
        mind = {each.name: getattr(mind, each.name) for each in dataclasses.fields(mind) if each.repr}
    return {"data": as_json({key: getattr(one, key) for key in keys} | {"mind": mind})}


def settings(world: World, name: Any) -> Message:
    """With every default filled in."""
    one = world[name]
    parts = [*one.senses, one.mind.settings if isinstance(one.mind, MindView) else None]
    data = {each.keyword: each.model_dump() for each in parts if isinstance(each, Settings)}  # type: ignore[attr-defined]
    data |= {key: getattr(one, key) for key in ("speed", "turn_rate", "eye_height", "tags")}
    return {"data": spelling_infinity(data | {"memory": one.memory and one.memory.model_dump()})}


def game(world: World) -> Message:
    if (match := world.game) is None:
        return {"data": None}
    data = {key: getattr(match, key) for key in ("result", "happened", "story")}
    moves, tip = [move._asdict() for move in match.moves], match.tip
    return {"data": data | {"moves": moves, "tip": tip and {"text": tip.text, "at": tip.at}}}


def time(world: World) -> Message:
    return {"data": world.time}


def digest(world: World) -> Message:
    return {"data": world.digest()}


def metrics(world: World) -> Message:
    return {"data": world.metrics()}


_ALL: list[Callable[..., Message]] = [
    why,
    why_not,
    knows,
    facts,
    status,
    settings,
    game,
    time,
    digest,
    metrics,
]
QUESTIONS = {each.__name__: each for each in _ALL}


def answer(world: World, message: Message) -> Message:
    keywords = {
        key: as_meant(each, key) for key, each in message.items() if key not in ("type", "id", "what")
    }
    what = message.get("what")
    if not isinstance(what, str) or what not in QUESTIONS:
        raise unknown("question", what, QUESTIONS)
    return {"type": "answer", "id": message.get("id")} | call(QUESTIONS[what], world, keywords=keywords)
