"""The keywords of ``add`` and ``set``. All are checked here before anything changes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import SettingError, WittingError, brief, unknown
from witting.core.percepts import THING
from witting.core.predicates import BOUNDS, DANGER, LOCATION, NUMBER
from witting.core.senses import SENSES, Hearing, Nearby, Sense, Sight, Smell
from witting.memory.settings import OTHERS, Memory
from witting.minds.catalog import MINDS
from witting.minds.gossip import Gossip
from witting.minds.system import Mind
from witting.minds.thinker.settings import Thinker
from witting.space.points import pace_of, pinpoint
from witting.truth.bodies import read_body
from witting.truth.fields import check_channel, read_emissions
from witting.truth.things import MOST_SALIENCE
from witting.world.advising import mind_and_thinker, read_thinker
from witting.world.describing import OBJECT_KEYS, read_object_key, read_vitals
from witting.world.inner import read_emotion, read_psyche
from witting.world.plugins import OWN, OwnSense, marked, name_of

if TYPE_CHECKING:
    from witting.world.engine import Engine

_MEASURES = {"facing": -math.inf, "speed": 0, "turn_rate": 0, "eye_height": 0}
_LABELS = ("tags", "appears", "faction", "squad")
_PARTS: tuple[str, ...] = ("senses", "memory", "mind", "body", "gossip", "thinker", "emissions")
_PARTS += ("responses", "vitals", "psyche", "emotion")
KEYWORDS = ("at", *_MEASURES, "salience", "awake", *_LABELS, *_PARTS)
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
            reader = checks.words if key in ("tags", "appears") else checks.word
            changes.labels[key] = None if value is None else reader(value, key)
        elif key == "senses":
            changes.parts[key] = _senses(engine, value, changes.functions)
        elif key in _PARTS:
            changes.parts[key] = _READERS[key](engine, value)
        elif key in OBJECT_KEYS and key not in engine.common.predicates:
            changes.parts.setdefault("object", {}).update(read_object_key(key, value))
        else:
            index = attribute_id(engine, key)
            changes.attributes[index] = _attribute(engine, index, value, count)
    if isinstance(mind := changes.parts.get("mind"), Mind):
        changes.brought = read(engine, mind.equipment(engine.common.space), count).parts
        engine.truth.bodies.check_room(changes.brought.get("body", {}) | changes.parts.get("body", {}))
    return changes


def declare(engine: "Engine", name: str, settings: dict[str, Any]) -> None:
    """Make a predicate, and with it a keyword, or change its settings."""
    if not checks.word(name, "a predicate's name").isidentifier() or name in _RESERVED:
        raise WittingError(
            f"{name!r} cannot be a predicate: it must be usable as a keyword, and not be one yet"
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


def attribute_id(engine: "Engine", key: str) -> int:
    predicates = engine.common.predicates
    if key not in predicates:
        advice = "Declare an attribute of your own with world.predicate."
        raise unknown("keyword", key, (*KEYWORDS, *OBJECT_KEYS, *predicates.names), advice)
    index = predicates.id(key)
    if index in (LOCATION, DANGER):
        raise SettingError(
            f"{key} cannot be set: it follows from {'temperature' if index else 'at'}=", (key,)
        )
    return index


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


def _senses(engine: "Engine", given: Any, functions: dict[str, Callable[..., Any]]) -> dict[str, Sense]:
    if isinstance(given, Sense | str) or callable(given):
        given = [given]
    if not isinstance(given, list | tuple | dict | None):
        raise WittingError(f"senses must be a list, as in [Sight(), Hearing()], not {brief(given)}")
    senses: dict[str, Sense] = {}
    for each in [{key: value} for key, value in given.items()] if isinstance(given, dict) else given or ():
        key, settings = _one_pair(each, "a sense")
        if isinstance(key, Sense):
            name, sense = key.keyword, key
        elif isinstance(key, str) and key in SENSES:
            name, sense = key, SENSES[key].of(settings)
        else:
            function = _function(engine, "sense", key, SENSES)
            name, mark = name_of(function), marked(function)
            taken = getattr(engine.perception.senses.get(name), "function", None)
            if name in engine.on and taken != function:
                raise WittingError(
                    f"this world already has a sense or system called {name!r}; rename your function"
                )
            functions[name] = function
            sense = mark if isinstance(mark, OwnSense) and not settings else OwnSense.of(settings)
        if name in senses:
            raise WittingError(f"a character has each sense once, but {name} is given twice")
        engine.common.predicates.mask(getattr(sense, "reads", None) or ())
        for channel in (sense.channels or ()) if isinstance(sense, Smell) else ():
            check_channel(engine.truth.fields, channel)
        if isinstance(sense, Nearby) and engine.common.space.dims:
            raise WittingError(
                "Nearby senses along the links between places; on a grid or in a level, use Sight and Hearing"
            )
        if isinstance(sense, Sight | Hearing) and "range" not in sense.model_fields_set:
            sense = sense.but(range=sense.range * pace_of(engine.common.space))
        senses[name] = sense
    engine.perception.check_room(senses)
    return senses


def _one_pair(given: Any, what: str) -> tuple[Any, Any]:
    """Split ``{name: settings}``; anything else has no settings."""
    if not isinstance(given, dict):
        return given, None
    if len(given) != 1:
        raise WittingError(f"{what} is written as one name with its settings, not {brief(given)}")
    return next(iter(given.items()))


def _function(engine: "Engine", what: str, given: Any, built_in: Any) -> Callable[..., Any]:
    if isinstance(given, type) and issubclass(given, Sense | Mind | Thinker):
        raise WittingError(f"{given.__name__} is a class; write {given.__name__}()")
    function: Callable[..., Any] = given if callable(given) else engine.plugins.find(what, given, built_in)
    return function


def _memory(engine: "Engine", given: Any) -> Memory:
    memory = Memory.of(given)
    for name in memory.decay_time.keys() - {OTHERS}:
        engine.common.predicates.id(name)
    return memory


def _mind(engine: "Engine", given: Any) -> Any:
    mind, settings = _one_pair(given, "a mind")
    if mind == "thinker" or (isinstance(mind, list | tuple) and any(isinstance(it, Thinker) for it in mind)):
        raise WittingError("a Thinker advises a mind; give it as thinker=, beside one mind=")
    if isinstance(mind, str) and mind in MINDS:
        if mind in engine.plugins.functions and not isinstance(given, dict):
            raise WittingError(
                f"{mind} is both a built-in mind and a function of yours; "
                f"write {OWN}{mind} for yours, or {{{mind}: {{}}}} for the other"
            )
        mind = MINDS[mind].of(settings)
    elif settings:
        raise WittingError(
            f"only built-in minds take settings, and {brief(mind)} is not one of {', '.join(MINDS)}"
        )
    if isinstance(mind, Mind) and mind.needs_places and engine.common.space.dims:
        raise WittingError(f"{type(mind).__name__} lives among places, and this world is a grid or a level")
    if isinstance(mind, Mind) and mind.needs_grid and engine.common.space.dims != 2:
        raise WittingError(f"{type(mind).__name__} steps from cell to cell, so it lives only on a grid")
    if isinstance(mind, Mind) and mind.needs_floor and not engine.common.space.dims:
        raise WittingError(f"{type(mind).__name__} needs a grid or a level, and this world is made of places")
    return mind if mind is None or isinstance(mind, Mind) else _function(engine, "mind", mind, MINDS)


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
    "mind": _mind,
    "body": _body,
    "gossip": _gossip,
    "thinker": read_thinker,
    "psyche": read_psyche,
    "emotion": read_emotion,
    "emissions": _emissions,
    "responses": lambda engine, given: engine.habitat.read(given),
    "vitals": read_vitals,
}
