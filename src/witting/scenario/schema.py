"""The JSON Schema of a scenario file, made from the settings and signatures that its keys stand for."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from witting.core.clock import parse_seconds
from witting.core.names import Symbols
from witting.core.predicates import Predicate, Predicates
from witting.core.senses import SENSES
from witting.core.settings import Settings, settings_in
from witting.memory.settings import Memory
from witting.minds.catalog import MINDS
from witting.minds.gossip import Gossip
from witting.minds.system import FILE, Mind
from witting.minds.thinker.settings import Thinker
from witting.scenario.expectations import Expectation
from witting.scenario.features import MapFeatures
from witting.scenario.generator import MapPlan
from witting.scenario.keys import HELP, USUAL_TICKS, WORLD_KEYS
from witting.scenario.learning import Learning
from witting.scenario.points import POSITION_KEYS
from witting.space.level.level import LEVEL_OPTIONS
from witting.space.places import Places
from witting.space.rooms import Rooms
from witting.truth.bodies import Level
from witting.truth.descriptions import Description
from witting.truth.fields import CARRIERS, carrier_class
from witting.truth.responses import Response
from witting.truth.vitals import Vitals
from witting.world.actions import sole_keyword
from witting.world.keywords import KEYWORDS
from witting.world.plugins import THINKER
from witting.world.world import World

Schema = dict[str, Any]

_TEXT, _NUMBER, _FLAG = {"type": "string"}, {"type": "number"}, {"type": "boolean"}
_NAME = {"type": ["string", "integer"]}
_AMOUNT = {"type": "number", "minimum": 0}
_WORDS = {"type": ["array", "string", "null"], "items": _TEXT}
_TIME = {"type": ["number", "string"], "minimum": 0, "pattern": r"^\s*\.?([0-9]|inf)", "unit": "s"}
#: A setting's unit, by the last word of its name. Distances are in the space's own.
_UNITS = {"fov": "degrees", "range": "map units", "speed": "map units/s"}
#: The keys that no annotation describes. The defaults are those of ``world.add``.
_PLAIN: dict[str, Schema] = {
    "at": {"type": ["array", "string", "integer", "null"]},
    "facing": _NUMBER | {"unit": "degrees", "default": 0},
    "speed": _AMOUNT | {"unit": _UNITS["speed"], "default": 1.5},
    "turn_rate": _AMOUNT | {"unit": "degrees/s", "default": 360},
    "eye_height": _AMOUNT | {"unit": "m", "default": 1.6},
    "salience": {"type": ["integer", "null"], "minimum": 0},
    "awake": _FLAG | {"default": True},
    "tags": _WORDS,
    "appears": _WORDS,
    "faction": {"type": ["string", "integer", "null"]},
    "squad": {"type": ["string", "integer", "null"]},
    "emissions": {"type": ["object", "null"], "additionalProperties": _AMOUNT},
    "type": _TEXT,
    "count": {"anyOf": [{"type": "integer", "minimum": 0}, {"const": "auto"}]},
    "dt": _TIME,
    "time": _TIME,
    "age": _TIME,
    "description": _TEXT,
    "extends": _TEXT,
    "ticks": {"type": "integer", "minimum": 0, "default": USUAL_TICKS},
    "file": _TEXT,
    "text": {"type": ["string", "array"], "items": _TEXT},
    "walls": {"type": ["string", "array"], "items": _TEXT},
    "level": _NAME,
    "cost": {"type": "array"},
    "doors": {"type": "array"},
    "thin_walls": {"type": "array"},
    "ways": {"enum": [4, 8], "default": 8},
    "cell_size": {"type": "number", "exclusiveMinimum": 0, "default": 1},
    "scale": {"type": "number", "exclusiveMinimum": 0, "default": 1},
    "up": {"enum": ["y", "z"], "default": "y"},
    "agent_radius": _AMOUNT | {"unit": "m", "default": 0.3},
    "agent_height": _AMOUNT | {"unit": "m", "default": 1.8},
    "climb": _AMOUNT | {"unit": "m", "default": 0.4},
    "slope": _AMOUNT | {"unit": "degrees", "maximum": 85, "default": 45},
    "between": {"type": "array", "items": _NAME, "minItems": 2, "maxItems": 2},
}
#: What a character may have beside its mind, by keyword. Each takes its settings, or true for the defaults.
FACULTIES: dict[str, type[Settings]] = {"gossip": Gossip, "thinker": Thinker}
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


def scenario_schema() -> Schema:
    """A JSON Schema for editors. A ``unit`` stands beside the description of a time or an angle."""
    from witting.minds.psyche.settings import Culture
    from witting.world.game.settings import Game
    from witting.world.saga.settings import Saga

    maker = _Maker()
    member = maker.member()
    knows = _named(_named({}))
    maker.defs["member"] = _mapping(member | _plain("type", "count") | {"knows": knows}, _VALUE)
    maker.defs["changes"] = _mapping(member | _plain("type") | {"name": _NAME}, _VALUE)
    actions = {name: _mapping(*maker.keywords(getattr(World, name))) for name in World.ACTIONS}
    actions |= dict.fromkeys(("add", "set"), _ref("changes"))
    for name in actions:
        actions[name] = actions[name] | _first_line(getattr(World, name))
        if sole_keyword(name):
            actions[name] = _or(actions[name], "string", "number", "array")
    cue = _mapping(_plain("time") | actions) | {"required": ["time"], "minProperties": 2, "maxProperties": 2}
    world = maker.keywords(World.__init__)[0]
    keys = _plain("description", "extends", "ticks") | {key: world[key] for key in WORLD_KEYS}
    keys |= {
        "space": _or(maker.space(), "string"),
        "features": maker.model(MapFeatures),
        "predicates": _or(_named(maker.model(Predicate)), "array"),
        "channels": _or(_named(maker.channel()), "array"),
        "types": _named(_ref("member")),
        "cast": _named(_ref("member")),
        "factions": _or(_named(_mapping({"knows": knows})), "array"),
        "culture": maker.model(Culture),
        "saga": maker.model(Saga),
        "game": maker.model(Game),
        "script": _list(cue),
        "expect": _list(maker.model(Expectation)),
        "learning": maker.model(Learning),
    }
    maker.defs["action"] = _mapping(actions)
    for group in maker.defs.values():
        if "do" in group.get("properties", {}):
            group["properties"]["do"]["items"] = _ref("action")
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Witting scenario"}
    # A mapping may be merged with a base's or a type's, so only one that stands alone needs all its keys.
    alone = _needs(_mapping({key: keys[key] for key in keys if key not in ("types", "cast")}), maker.defs)
    for group in list(_merging(_mapping(keys), maker.defs)):
        group.pop("required", None)
    whole = {"if": {"required": ["extends"]}, "else": alone}
    return head | _mapping(keys) | whole | {"type": "object", "$defs": _tidied(maker.defs)}


def _forms(schema: Any, defs: Schema) -> list[Schema]:
    """The schemas that one stands for, through references and choices."""
    if not isinstance(schema, dict):
        return []
    if "$ref" in schema:
        return _forms(defs[schema["$ref"].rpartition("/")[2]], defs)
    return [schema, *(form for each in schema.get("anyOf", ()) for form in _forms(each, defs))]


def _merging(schema: Any, defs: Schema) -> Iterator[Schema]:
    """The schemas at any depth that are not inside a list, which is replaced whole."""
    for form in _forms(schema, defs):
        yield form
        for inner in (*form.get("properties", {}).values(), form.get("additionalProperties")):
            yield from _merging(inner, defs)


def _needs(schema: Any, defs: Schema) -> Schema:
    """A schema of just the keys that those require."""
    found: Schema = {}
    for form in _forms(schema, defs):
        inner = {key: _needs(each, defs) for key, each in form.get("properties", {}).items()}
        parts = {
            "required": form.get("required"),
            "properties": {key: each for key, each in inner.items() if each},
            "additionalProperties": not inner and _needs(form.get("additionalProperties"), defs),
        }
        found |= {key: each for key, each in parts.items() if each}
    return found


class _AsWritten(GenerateJsonSchema):
    """Describes what a file may say, which is more than what a setting holds once it is read."""

    def function_before_schema(self, schema: Any) -> Schema:
        inner, reader = super().function_before_schema(schema), schema["function"]["function"]
        if reader is parse_seconds:
            return _TIME | inner | {"type": _TIME["type"]}
        if loose := getattr(reader, "also_reads", None):
            return {"anyOf": [inner, {"type": loose}]}
        if inner.get("type") == "object" and "properties" not in inner:
            return {"anyOf": [inner, inner["additionalProperties"]]}
        return inner

    def model_schema(self, schema: Any) -> Schema:
        return super().model_schema(schema) | {"type": ["object", "null"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _Maker:
    """Gathers the definitions that the parts of one schema refer to."""

    def __init__(self) -> None:
        self.defs: Schema = {}

    def model(self, model: type[Settings]) -> Schema:
        made = model.model_json_schema(schema_generator=_AsWritten)
        for key, each in made["properties"].items():
            if unit := _UNITS.get(key.rpartition("_")[2]):
                each.setdefault("unit", unit)
            if key in POSITION_KEYS and each.get("type") == "array":
                _or_named(each)
        self.defs |= made.pop("$defs", {}) | {model.__name__: made}
        return _ref(model.__name__)

    def keywords(self, function: Callable[..., Any]) -> tuple[Schema, Schema | bool]:
        """The schemas of a method's keywords, and of any others that it takes."""
        hints, found, others = get_type_hints(function), {}, False
        for key, parameter in list(inspect.signature(function).parameters.items())[1:]:
            if parameter.kind is parameter.VAR_KEYWORD:
                others = True
            elif key != "space":
                found[key] = self._annotated(key, hints.get(key, Any))
                if isinstance(parameter.default, int | float | str):
                    found[key] = found[key] | {"default": parameter.default}
        return found, others

    def _annotated(self, key: str, hint: Any) -> Schema:
        if model := settings_in(hint):
            return self.model(model)
        return _PLAIN[key] if key in _PLAIN else TypeAdapter(hint).json_schema()

    def member(self) -> Schema:
        """The keywords of ``world.add``."""
        from witting.minds.psyche.settings import Psyche

        senses = self._parts({name: [self.model(each), _FLAG] for name, each in SENSES.items()})
        minds = {name: self._mind(each) for name, each in MINDS.items()} | {THINKER: [self.model(Thinker)]}
        parts = {
            "senses": {"anyOf": [*senses, {"type": "array", "items": {"anyOf": senses}}]},
            "mind": {"anyOf": self._parts(minds, maxProperties=1)},
            "memory": self.model(Memory),
            **{key: {"anyOf": [self.model(model), _FLAG]} for key, model in FACULTIES.items()},
            "vitals": self.model(Vitals),
            "responses": _named(self.model(Response)),
            "psyche": {"anyOf": [self.model(Psyche), _FLAG]},
            "body": _named({"anyOf": [self.model(Level), _AMOUNT | {"maximum": 1}]}),
        }
        predicates = Predicates(Symbols())
        holds = {
            "number": {"type": ["number", "array", "null"]},
            "flag": {"type": ["boolean", "array", "null"]},
        }
        attributes = {
            name: holds.get(spec.holds, _VALUE)
            for name, spec in zip(predicates.names, predicates.specs, strict=True)
            if name not in ("location", "danger")
        }
        keywords = {key: parts.get(key) or _PLAIN.get(key, {}) for key in KEYWORDS}
        self.model(Description)
        # These have no defaults here, for any one of them makes an object of a thing.
        described = {key: dict(each) for key, each in self.defs.pop("Description")["properties"].items()}
        for each in described.values():
            each.pop("default", None)
        return described | {key: _or_one_each(each) for key, each in keywords.items()} | attributes

    def _mind(self, mind: type[Mind]) -> list[Schema]:
        """The forms that a mind's settings may take."""
        settings = self.model(mind)
        if mind.shorthand == FILE:
            help_ = "In a scenario: a file of its settings, which those written beside it replace."
            self.defs[mind.__name__]["properties"][FILE] = _TEXT | {"description": help_}
        return [settings, _TEXT] if mind.shorthand else [settings]

    def _parts(self, built_in: Mapping[str, list[Schema]], **limits: int) -> list[Schema]:
        """Names with any of their forms of settings, or a name alone. One not built in is a plugin's."""
        named = {name: {"anyOf": forms} for name, forms in built_in.items()}
        return [_mapping(named, True) | limits, _TEXT | {"examples": list(built_in)}]

    def channel(self) -> Schema:
        keys: Schema = {"by": {"enum": list(CARRIERS), "default": "spread"}}
        for by in CARRIERS:
            keys |= self.defs[self.model(carrier_class(by).settings)["$ref"].rpartition("/")[2]]["properties"]
        return _mapping(keys)

    def space(self) -> Schema:
        place, link = self.keywords(Places.add)[0], self.keywords(Places.connect)[0]
        del place["name"], link["a"], link["b"]
        grid = _plain("file", "text", "walls", "level", "cost", "doors", "thin_walls", "ways", "cell_size")
        room, lift = self.keywords(Rooms.add)[0], self.keywords(Rooms.lift)[0]
        del room["name"], lift["name"]
        joint = _mapping(_plain("between") | link | {"smell": lift["smell"]}) | {"required": ["between"]}
        fixtures = _VALUE | {"type": [*_VALUE["type"], "object"]}
        places = {
            "places": _or(_named(_mapping(place, fixtures)), "array"),
            "links": _list(_or(joint, "array")),
            "generate": self.model(MapPlan),
            "rooms": _or(_named(_mapping(room, fixtures)), "array"),
            "lifts": _named(_mapping(lift)),
        }
        return _mapping(_plain(*LEVEL_OPTIONS) | grid | places)


#: What an attribute may hold.
_VALUE = {"type": ["number", "string", "boolean", "array", "null"]}


def _or(schema: Schema, *kinds: str) -> Schema:
    """A mapping's schema that also allows the kinds of value that are short for it."""
    return schema | {"type": [*schema["type"], *kinds]}


def _or_one_each(schema: Schema) -> Schema:
    """A crowd may give a list in place of a number or a flag."""
    return schema | {"type": [schema["type"], "array"]} if "default" in schema else schema


def _or_named(positions: Schema) -> None:
    """Let a map's path stand for a list of positions, and its points for any of them."""
    for each in (positions, positions.get("items", {})):
        if each.get("type") == "array":
            each["type"] = ["array", "string"]


def _plain(*keys: str) -> Schema:
    return {key: _PLAIN[key] for key in keys}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _mapping(properties: Schema, others: Schema | bool = False) -> Schema:
    described = {key: _help(key) | each for key, each in properties.items()}
    return {"type": ["object", "null"], "properties": described, "additionalProperties": others}


def _named(each: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": each}


def _list(each: Schema) -> Schema:
    return {"type": ["array", "null"], "items": each}


def _help(key: str) -> Schema:
    return {"description": HELP[key]} if key in HELP else {}


def _first_line(function: Callable[..., Any]) -> Schema:
    return (
        {"description": text.split("\n")[0].replace("``", "`")} if (text := inspect.getdoc(function)) else {}
    )


def _tidied(schema: Any) -> Any:
    """Pydantic's schema as plain JSON Schema: with standard names for bounds, and no infinite number."""
    if isinstance(schema, list):
        return [_tidied(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        _BOUNDS.get(key, key) if isinstance(each, int | float) else key: _tidied(each)
        for key, each in schema.items()
        if each not in (math.inf, -math.inf)
    }
