"""The keywords of ``add`` and ``set``. All are checked here before anything changes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import SettingError, WittingError, unknown
from witting.core.guide import LOOKS_LIKE
from witting.core.percepts import THING
from witting.core.predicates import BOUNDS, DANGER, LOCATION, NUMBER
from witting.core.senses import SENSES, Sense
from witting.memory.settings import OTHERS, Memory
from witting.minds.catalog import MINDS
from witting.minds.gossip import Gossip
from witting.minds.system import Mind
from witting.space.points import pinpoint
from witting.truth.bodies import read_body
from witting.truth.fields import read_emissions
from witting.truth.things import MOST_SALIENCE
from witting.world.advising import mind_and_thinker, read_thinker
from witting.world.describing import OBJECT_KEYS, brings_nature, channels_of, read_object_key, read_vitals
from witting.world.faculties import named_thinker, read_mind, read_senses, read_words
from witting.world.handles import Entity
from witting.world.inner import read_emotion, read_psyche
from witting.world.plugins import name_of

if TYPE_CHECKING:
    from witting.world.engine import Engine

_MEASURES = {"facing": -math.inf, "speed": 0, "turn_rate": 0, "eye_height": 0}
_LABELS = ("tags", "appears", "faction", "squad")
_PARTS: tuple[str, ...] = ("senses", "memory", "mind", "body", "gossip", "thinker", "emissions")
_PARTS += ("responses", "vitals", "psyche", "emotion")
KEYWORDS = ("at", *_MEASURES, "salience", "awake", *_LABELS, *_PARTS)
_THINKING = {"mind", "thinker"}
_RESERVED = (*KEYWORDS, "name", "prefix", "self")


@dataclass
class Changes:
    """Checked keywords. A value is one for all, or an array or list with one for each."""

    #: Spots and coordinates, or the id of a holder.
    at: tuple[Array, Array] | int | None = None
    traits: dict[str, Any] = field(default_factory=dict)
    labels: dict[str, Any] = field(default_factory=dict)
    parts: dict[str, Any] = field(default_factory=dict)
    #: The parts that a built-in mind comes with.
    brought: dict[str, Any] = field(default_factory=dict)
    #: Users' senses, by name.
    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)
    #: By predicate: a checked value for all, an array of numbers or flags, or a tuple of checked values.
    attributes: dict[int, Any] = field(default_factory=dict)


def read(engine: "Engine", keywords: dict[str, Any], count: int | None) -> Changes:
    """Check the keywords for one entity, or for a crowd of ``count``."""
    changes = Changes()
    keywords = keywords | {key: named_thinker(engine, keywords[key]) for key in keywords.keys() & _THINKING}
    for key, value in mind_and_thinker(engine, keywords).items():
        if key == "at":
            changes.at = read_position(engine, value, count)
        elif key in _MEASURES:
            changes.traits[key] = _measure(value, key, _MEASURES[key], count)
        elif key == "salience":
            changes.traits[key] = -1 if value is None else checks.whole(value, key, 0, MOST_SALIENCE)
        elif key == "awake":
            changes.traits[key] = _flags(value, key, count)
        elif key in _LABELS:
            reader = read_words if key in ("tags", "appears") else read_group
            changes.labels[key] = None if value is None else reader(value, key)
        elif key == "senses":
            changes.parts[key] = read_senses(engine, value, changes.functions)
        elif key in _PARTS:
            changes.parts[key] = _READERS[key](engine, value)
        elif key in OBJECT_KEYS and key not in engine.common.predicates:
            changes.parts.setdefault("object", {}).update(read_object_key(key, value))
        else:
            index = attribute_id(engine, key, keywords.get("mind"))
            changes.attributes[index] = _attribute(engine, index, value, count)
    if isinstance(mind := changes.parts.get("mind"), Mind):
        changes.brought = read(engine, mind.equipment(engine.common.space), count).parts
        engine.truth.bodies.check_room(changes.brought.get("body", {}) | changes.parts.get("body", {}))
    if changes.parts:
        _check_room(engine, changes.brought | changes.parts)
    return changes


def _check_room(engine: "Engine", parts: dict[str, Any]) -> None:
    """Minds, objects and emissions declare predicates and channels as they are taken up."""
    mind, fields = parts.get("mind"), engine.truth.fields
    own = mind.declares() if isinstance(mind, Mind) else ()
    engine.common.predicates.check_room([*own, *[LOOKS_LIKE] * brings_nature(parts)])
    if fields:
        fields.check_room(channels_of(parts))


def declare(engine: "Engine", name: str, settings: dict[str, Any]) -> None:
    """Make a predicate, and with it a keyword, or change its settings."""
    if not checks.word(name, "a predicate's name").isidentifier() or name in _RESERVED:
        raise WittingError(
            f"{name!r} cannot be a predicate: it must be usable as a keyword, and not be one yet"
        )
    if name not in engine.common.predicates and (name.startswith("_") or hasattr(Entity, name)):
        clash = "names that begin with _" if name.startswith("_") else f".{name}"
        raise WittingError(
            f"{name!r} cannot be a predicate: handles keep {clash} for their own use; rename it"
        )
    if "sensed_by" in settings:
        given = settings["sensed_by"]
        senses = given if isinstance(given, list | tuple | set | frozenset) else [given]
        settings = settings | {"sensed_by": sorted({_sense_name(engine, sense) for sense in senses})}
    engine.common.predicates.declare(name, settings)
    engine.knowledge.facts.predicates_changed()


def _sense_name(engine: "Engine", sense: Any) -> str:
    if isinstance(sense, Sense) or callable(sense):
        return str(getattr(sense, "keyword", name_of(sense)))
    known = [*SENSES, *engine.perception.senses]
    return (
        sense
        if checks.word(sense, "each of sensed_by") in known
        else name_of(engine.plugins.find("sense", sense, known))
    )


def attribute_id(engine: "Engine", key: str, mind: Any = None) -> int:
    """The predicate that a keyword sets. ``mind`` is one given beside it, whose setting it may be."""
    predicates = engine.common.predicates
    if key not in predicates:
        if advice := _misplaced(key, mind):
            raise unknown("keyword", key, (), advice)
        advice = "Declare an attribute of your own with world.predicate, or in a file under predicates."
        raise unknown("keyword", key, (*KEYWORDS, *OBJECT_KEYS, *predicates.names), advice)
    index = predicates.id(key)
    if index in (LOCATION, DANGER):
        raise SettingError(
            f"{key} cannot be set: it follows from {'temperature' if index else 'at'}=", (key,)
        )
    return index


def _misplaced(key: str, mind: Any) -> str | None:
    """Where a keyword belongs, if it is one that is often put beside ``at``."""
    name = next(iter(mind), None) if isinstance(mind, dict) else getattr(mind, "keyword", mind)
    if key in ("position", "pos"):
        return "A position is given as at."
    if key in SENSES:
        return f"It goes inside senses, as in senses: {{{key}: ...}}."
    if isinstance(name, str) and name in MINDS and key in MINDS[name].model_fields:
        return f"It goes inside the mind, as in mind: {{{name}: {{{key}: ...}}}}."
    return None


def read_position(engine: "Engine", at: Any, count: int | None) -> tuple[Array, Array] | int:
    """A position, one for each of a crowd, or the name of something to be inside."""
    space, things = engine.common.space, engine.truth.things
    if isinstance(at, str | int | np.integer) and not isinstance(at, bool):
        holder = things.id(at) if space.dims and isinstance(at, str) else engine.common.names.find(at)
        if things.exists(holder) and things.traits[holder]["kind"] == THING:
            return holder
    elif count is not None and not space.is_position(at):
        spots, coords = space.locate_many(at, "the positions")
        _check_length(spots, "the positions", count)
        return spots, coords
    spot, *point = pinpoint(space, at, "the position")
    return np.full(count or 1, spot, np.int32), np.array([point[: space.axes]] * (count or 1))


def read_group(name: Any, what: str) -> str:
    """The name of a faction or a squad. A whole number stands for its text."""
    is_number = isinstance(name, int | np.integer) and not isinstance(name, bool)
    return str(name) if is_number else checks.word(name, what)


def read_facing(facing: Any, count: int | None) -> Any:
    return _measure(facing, "facing", _MEASURES["facing"], count)


def _is_many(value: Any, count: int | None) -> bool:
    return count is not None and isinstance(value, np.ndarray | list | tuple | range)


def _check_length(values: Any, what: str, count: int | None) -> None:
    shape = values.shape if isinstance(values, np.ndarray) else (len(values),)
    if shape != (count,):
        raise WittingError(f"{what} must be one for each of the {count:,}, but the shape is {shape}")


def _measure(value: Any, what: str, low: float, count: int | None) -> Any:
    if not _is_many(value, count):
        return checks.extent(value, what) if what == "turn_rate" else checks.number(value, what, low)
    values = checks.numbers(value, what, low)
    _check_length(values, what, count)
    return values


def _flags(value: Any, what: str, count: int | None) -> Any:
    if not _is_many(value, count):
        return checks.flag(value, what)
    _check_length(value, what, count)
    if isinstance(value, np.ndarray) and value.dtype == np.bool_:
        return value
    return np.array([checks.flag(each, f"each of {what}") for each in value], np.bool_)


def _attribute(engine: "Engine", index: int, value: Any, count: int | None) -> Any:
    predicates = engine.common.predicates
    if not _is_many(value, count):
        return predicates.check(index, value)
    name, holds = predicates.names[index], predicates.specs[index].holds
    _check_length(value, name, count)
    if isinstance(value, np.ndarray) and value.dtype.kind in "iuf" and holds != "flag":
        return checks.numbers(value, name, *BOUNDS.get(index, ()))
    return tuple(predicates.check(index, each) for each in value)


def stored_form(engine: "Engine", value: Any) -> tuple[Any, Any]:
    """The values and forms of an entry in ``Changes.attributes``."""
    if isinstance(value, np.ndarray):
        return value, NUMBER
    if isinstance(value, tuple):
        values, forms = np.array([engine.common.predicates.encode(each) for each in value]).reshape(-1, 2).T
        return values, forms
    return engine.common.predicates.encode(value)


def _memory(engine: "Engine", given: Any) -> Memory:
    memory = Memory.of(given)
    for name in memory.decay_time.keys() - {OTHERS}:
        engine.common.predicates.id(name)
    return memory


def _body(engine: "Engine", given: Any) -> dict[str, Any]:
    body = read_body(given)
    engine.truth.bodies.check_room(body)
    return body


def _gossip(engine: "Engine", given: Any) -> Gossip | None:
    if given is None or given is False:
        return None
    gossip = Gossip.of(None if given is True else given)
    for name in gossip.topics or ():
        engine.common.predicates.id(name)
    return gossip


def _emissions(engine: "Engine", given: Any) -> dict[str, float]:
    return read_emissions(engine.truth.fields, given)


_READERS: dict[str, Callable[["Engine", Any], Any]] = {
    "memory": _memory,
    "mind": read_mind,
    "body": _body,
    "gossip": _gossip,
    "thinker": read_thinker,
    "psyche": read_psyche,
    "emotion": read_emotion,
    "emissions": _emissions,
    "responses": lambda engine, given: engine.habitat.read(given),
    "vitals": read_vitals,
}
