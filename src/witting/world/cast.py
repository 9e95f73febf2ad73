"""Adding, changing and removing entities."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.core.names import Name, new_name
from witting.core.percepts import DOOR, PLACE, THING
from witting.core.predicates import AMBIENT, CLOSED, LOCKED, TEMPERATURE
from witting.core.senses import Sense
from witting.memory.settings import Memory
from witting.space.points import pinpoint
from witting.truth.heat import update_danger
from witting.world import advising, inner, keywords
from witting.world.adapters import FunctionSense
from witting.world.describing import brings_nature, unwrapped
from witting.world.keywords import Changes
from witting.world.teaching import faction_id

if TYPE_CHECKING:
    from witting.world.engine import Engine

_FOR_ANY = {"emissions", "responses"}
_DEFAULT_MEMORY = Memory.model_construct(decay_time={})
#: In ``add``, ``None`` for one of these is the same as leaving it out.
_OPTIONAL = ("at", "facing", "senses", "memory", "mind", "body", "gossip", "thinker")
#: Each of these makes a character, as senses or a mind do.
_MINDED = ("gossip", "psyche", "emotion")


def add(engine: "Engine", names: Sequence[Name], given: dict[str, Any], count: int | None) -> Array:
    """Add one entity, or a crowd of ``count``, and return the ids."""
    _check_free(engine, names)
    given = unwrapped(engine, given)
    changes = keywords.read(
        engine,
        {key: value for key, value in given.items() if value is not None or key not in _OPTIONAL},
        count,
    )
    if changes.at is None:
        raise WittingError(f"{brief(names[0])} needs at=, its position")
    advising.check_minds(engine, (), changes.parts)
    ids = _create(engine, names, THING)
    _apply(engine, ids, changes, new=True)
    return ids


def _check_free(engine: "Engine", names: Sequence[Name]) -> None:
    for name in names:
        if engine.truth.things.exists(engine.common.names.find(name)):
            raise WittingError(f"there is already something called {brief(name)}")


def _create(engine: "Engine", names: Sequence[Name], kind: int) -> Array:
    ids = np.array([engine.common.names.enter(name) for name in names], np.uint32)
    engine.truth.things.create(ids, kind)
    engine.knowledge.facts.fit()
    return ids


def follow_places(engine: "Engine", places: Any) -> None:
    """Take up a layout of places, which is new or edited, and make each new one an entity."""
    truth = engine.truth
    names = [new_name(name) for name in places.names[len(truth.places) :]]
    if not names and len(truth.places):
        engine.common.space = places
        return
    _check_free(engine, names)
    described = [places.attributes(name) for name in names]
    heat = {key: np.array([each.pop(key) for each in described]) for key in ("temperature", "ambient")}
    further = {}
    for index, (name, attributes) in enumerate(zip(names, described, strict=True)):
        if attributes:
            try:
                further[index] = keywords.read(engine, attributes, None)
                _check_kind(PLACE, name, further[index])
            except WittingError as error:
                error.args = (f"the place {brief(name)}: {error}",)
                raise
    engine.common.space = places
    ids = _create(engine, names, PLACE)
    spots = np.arange(len(truth.places), len(truth.places) + len(ids), dtype=np.int32)
    truth.places = np.concatenate([truth.places, ids])
    at = spots, np.zeros((len(ids), 0))
    _apply(engine, ids, Changes(at, attributes={TEMPERATURE: heat["temperature"], AMBIENT: heat["ambient"]}))
    for index, changes in further.items():
        _apply(engine, ids[index : index + 1], changes)


def change(engine: "Engine", ids: Array, given: dict[str, Any], count: int | None) -> None:
    """Change one entity, or a crowd of ``count``."""
    changes, things = keywords.read(engine, unwrapped(engine, given), count), engine.truth.things
    if count is None:
        _check_kind(things.traits[ids[0]]["kind"], engine.common.names.of[ids[0]], changes)
    advising.check_minds(engine, ids, changes.parts)
    if isinstance(changes.at, int):
        things.check_holder(ids, changes.at)
    _apply(engine, ids, changes)


def place(engine: "Engine", who: int, at: Any, facing: Any) -> None:
    """``change`` for one pose alone, which hosts do for each thing in every frame."""
    things, space = engine.truth.things, engine.common.space
    inside = isinstance(at, str | int | np.integer) and (space.dims or at not in space)
    if inside or things.traits["kind"].item(who) != THING:
        change(engine, np.array([who], np.uint32), _pose(at, facing), None)
        return
    where = pinpoint(space, at, "the position")
    if facing is not None:
        things.traits["facing"][who] = checks.number(facing, "facing")
    things.put_one(who, where)


def place_crowd(engine: "Engine", ids: Array, at: Any, facing: Any) -> None:
    """As ``place``, for a crowd."""
    things, where = engine.truth.things, keywords.read_position(engine, at, len(ids))
    if isinstance(where, int):
        change(engine, ids, _pose(at, facing), len(ids))
        return
    if facing is not None:
        things.traits["facing"][ids] = keywords.read_facing(facing, len(ids))
    things.put(ids, *where)


def _pose(at: Any, facing: Any) -> dict[str, Any]:
    return {"at": at} if facing is None else {"at": at, "facing": facing}


def _check_kind(kind: int, name: Name, changes: Changes) -> None:
    """Places and doors belong to the layout, and have only tags and attributes."""
    if kind == THING:
        return
    what = "door" if kind == DOOR else "place"
    if changes.at is not None or changes.parts.keys() - _FOR_ANY or changes.traits.keys() - {"salience"}:
        raise WittingError(
            f"{brief(name)} is a {what}: only its tags, salience, emissions, responses"
            " and attributes can be set"
        )
    if kind == DOOR and changes.attributes.keys() & {CLOSED, LOCKED}:
        raise WittingError("a door is opened, shut and locked with world.set_door")
    if kind == PLACE and CLOSED in changes.attributes:
        raise WittingError(
            f"{brief(name)} is a place, which cannot be closed; change its links with world.edit"
        )
    if kind == PLACE and any(changes.attributes.get(key, 0) is None for key in (TEMPERATURE, AMBIENT)):
        raise WittingError(f"{brief(name)} is a place, which always has a temperature and an ambient")


def _apply(engine: "Engine", ids: Array, changes: Changes, new: bool = False) -> None:
    truth, things, facts = engine.truth, engine.truth.things, engine.knowledge.facts
    if isinstance(changes.at, int):
        facts.track_holders()
        things.put_inside(ids, changes.at)
    elif changes.at is not None:
        things.put(ids, *changes.at)
    for key, value in changes.traits.items():
        things.traits[key][ids] = value
    for key, value in changes.labels.items():
        things.traits[key][ids] = engine.common.symbols.enter(value)
    for predicate, value in changes.attributes.items():
        things.assign(ids, predicate, *keywords.stored_form(engine, value))
    if TEMPERATURE in changes.attributes:
        update_danger(things, truth.heat, ids)
    if changes.parts:
        _equip(engine, ids, changes)
    if "faction" in changes.labels:
        name = changes.labels["faction"]
        facts.join(ids, -1 if name is None else faction_id(engine, name))
    if "awake" in changes.traits:
        things.revision += 1
        if len(asleep := ids[~things.traits["awake"][ids]]):
            engine.perception.blank(asleep)
            engine.decision.stop(asleep)
    if new or changes.labels or changes.attributes or changes.parts or "salience" in changes.traits:
        things.restyle(ids)


def _equip(engine: "Engine", ids: Array, changes: Changes) -> None:
    """What is given outright goes to all. What a mind brings goes only to those who are new as characters."""
    things, facts, parts, brought = (
        engine.truth.things,
        engine.knowledge.facts,
        changes.parts,
        changes.brought,
    )
    bare = ids[~things.traits["character"][ids]]
    if "senses" in parts:
        _give_senses(engine, ids, parts["senses"], changes.functions)
    elif "senses" in brought and len(bare):
        _give_senses(engine, bare, brought["senses"], changes.functions)
    if "mind" in parts:
        engine.decision.equip(ids, parts["mind"])
    if (
        "memory" in parts
        or parts.get("senses")
        or parts.get("mind") is not None
        or any(map(parts.get, _MINDED))
    ):
        things.traits["character"][ids] = True
        if "memory" in parts:
            facts.give(ids, parts["memory"])
            engine.knowledge.episodes.trim(ids)
        elif len(bare):
            facts.give(bare, brought.get("memory", _DEFAULT_MEMORY))
    if parts.get("gossip") or ("gossip" in parts and engine.talk.gossiping):
        engine.talk.install().equip(ids, parts["gossip"])
    if parts.get("thinker") or ("thinker" in parts and engine.thinking):
        engine.with_thinking().equip(ids, parts["thinker"])
    inner.equip(engine, ids, parts, brought)
    if parts.get("emissions") or ("emissions" in parts and engine.truth.fields):
        engine.truth.with_fields().emit(ids, parts["emissions"])
    if "responses" in parts:
        engine.habitat.responses.give(ids, parts["responses"])
    if engine.nature or "vitals" in brought or brings_nature(parts):
        engine.with_nature().equip(ids, changes)
    if "body" in parts or "body" in brought:
        bodies = engine.truth.bodies
        bodies.fit(len(engine.common.names))
        bodies.fill_in(ids, brought.get("body", {}))
        bodies.assign(ids, parts.get("body", {}))
    things.revision += 1


def _give_senses(engine: "Engine", ids: Array, senses: dict[str, Sense], functions: dict[str, Any]) -> None:
    for name in senses:
        if name not in engine.perception.senses:
            engine.perception.install(
                name, FunctionSense(engine, functions[name]) if name in functions else None
            )
            engine.on.setdefault(name, True)
    engine.perception.equip(ids, senses)


def remove(engine: "Engine", who: int) -> None:
    truth, name = engine.truth, engine.common.names.of[who]
    if truth.things.traits[who]["kind"] != THING:
        raise WittingError(f"{brief(name)} is part of the layout, and cannot be removed; see world.edit")
    if truth.things.traits[who]["character"]:
        ids = np.array([who], np.uint32)
        engine.perception.equip(ids, {})
        engine.decision.equip(ids, None)
    if engine.talk.gossiping:
        engine.talk.gossiping.equip(who, None)
    if engine.thinking:
        engine.thinking.dismiss(who)
    if engine.nature:
        engine.nature.remove(who)
    engine.decision.stop(who)
    engine.knowledge.facts.take_away(who)
    inner.clear(engine, who)
    for columns in (truth.bodies, engine.arbiter.plans, engine.knowledge.advice):
        columns.fit(len(engine.common.names))
        columns.clear(who)
    if truth.fields:
        truth.fields.emit(who, {})
    engine.habitat.forget(who)
    truth.things.destroy(who)
