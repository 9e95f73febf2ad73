"""A scenario's values one by one, for a form to show and change."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_type_hints

from witting.core.predicates import Predicate
from witting.core.senses import SENSES, Sense
from witting.core.settings import Settings, settings_in
from witting.memory.settings import Memory
from witting.minds.catalog import MINDS
from witting.minds.system import Mind
from witting.scenario.cast import with_type
from witting.scenario.document import Document, Keys
from witting.scenario.keys import FORM_KEYS, USUAL_TICKS, WORLD_KEYS
from witting.scenario.mindfiles import files_of
from witting.scenario.schema import FACULTIES, Schema, scenario_schema
from witting.scenario.shapes import mapping
from witting.scenario.shorthand import spelt_out
from witting.scenario.spaces import cell_width, has_level
from witting.space.level.level import LEVEL_OPTIONS, Level
from witting.world.plugins import THINKER
from witting.world.world import World


class Setting(NamedTuple):
    """One value. ``path`` is its key in an override. A default, or a type's value, is not ``written``."""

    path: str
    value: Any
    schema: Schema
    written: bool


def list_settings(document: Document) -> list[Setting]:
    """Every value that the document gives, and the defaults of the settings that it uses."""
    schema = scenario_schema()
    return [
        Setting(
            ".".join(map(str, keys)),
            value,
            _narrowed(_schema_at(schema, keys), value),
            document.value(keys) is not None,
        )
        for keys, value in _leaves(_completed(document, schema), ())
    ]


def _completed(document: Document, schema: Schema) -> dict[str, Any]:
    hints, parameters = get_type_hints(World.__init__), inspect.signature(World).parameters
    data: dict[str, Any] = {"ticks": USUAL_TICKS} | {key: parameters[key].default for key in WORLD_KEYS}
    data |= {key: value for key, value in document.data.items() if key in (*FORM_KEYS, *WORLD_KEYS)}
    for key in WORLD_KEYS:
        if model := settings_in(hints[key]):
            with document.blaming((key,)):
                data[key] = _filled(model, data[key])
    if has_level(document):
        options = inspect.signature(Level).parameters
        data["space"] = {key: options[key].default for key in LEVEL_OPTIONS} | data["space"]
    traits = schema["$defs"]["member"]["properties"]
    defaults = {key: each["default"] for key, each in traits.items() if "default" in each}
    cell = cell_width(document)
    defaults["speed"] *= cell
    for section in ("types", "cast"):
        data[section] = {}
        for keys, given in document.entries(section):
            entry, scopes = with_type(document, keys, given)
            with document.blaming(*scopes):
                data[section][keys[-1]] = _member(entry, defaults, cell)
    data["predicates"] = {
        keys[-1]: given if keys[-1] in traits else _filled(Predicate, given)
        for keys, given in document.entries("predicates")
    }
    return data


def _member(entry: dict[str, Any], defaults: dict[str, Any], cell: float) -> dict[str, Any]:
    """The senses and memory that a mind brings are left out, for an override would replace them whole."""
    if not entry.get("senses") and not entry.get("mind"):
        return entry
    entry = entry | {key: value for key, value in defaults.items() if key not in entry}
    equipped = False
    if isinstance(mind := spelt_out("mind", entry.get("mind")), dict):
        equipped = any(map(_brings_equipment, mind))
        entry["mind"] = mind if files_of(mind) else _parts(MINDS, mind, cell)
    if isinstance(senses := spelt_out("senses", entry.get("senses")), dict):
        entry["senses"] = _parts(SENSES, senses, cell)
    if "memory" in entry or ("senses" in entry and not equipped):
        entry["memory"] = _filled(Memory, entry.get("memory"))
    for key, model in FACULTIES.items():
        if isinstance(entry.get(key), dict):
            entry[key] = _filled(model, entry[key])
    return entry


def _brings_equipment(mind: Any) -> bool:
    return mind == THINKER or (mind in MINDS and MINDS[mind].equipment is not Mind.equipment)


def _parts(built_in: Mapping[str, type[Settings]], given: dict[str, Any], cell: float) -> dict[str, Any]:
    return {
        name: _filled(built_in[name], each, cell) if name in built_in and not isinstance(each, bool) else each
        for name, each in given.items()
    }


def _filled(model: type[Settings], given: Any, cell: float = 1) -> dict[str, Any]:
    """What is given, over the defaults. Only building a world can check it, as it may name a map's points."""
    written, preset = mapping(given), getattr(model, "shorthand", None)
    usual = model.of({key: written[key] for key in written.keys() & {preset}})
    return (usual.on_scale(cell) if isinstance(usual, Sense) else usual).model_dump() | written


def _leaves(value: Any, keys: Keys) -> Iterator[tuple[Keys, Any]]:
    """A list of plain values is one leaf. A name with a dot in it has no path, and is passed over."""
    if isinstance(value, dict):
        for key, each in value.items():
            if "." not in str(key):
                yield from _leaves(each, (*keys, key))
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        for index, each in enumerate(value):
            yield from _leaves(each, (*keys, index))
    else:
        yield keys, list(value) if isinstance(value, tuple) else value


def _narrowed(schema: Schema, value: Any) -> Schema:
    """A crowd may give a list for a number or a flag, but a form need not offer one."""
    kinds = schema.get("type")
    if isinstance(kinds, list) and kinds[1:2] == ["array"] and isinstance(value, int | float):
        return schema | {"type": kinds[0]}
    return schema


def _schema_at(root: Schema, keys: Keys) -> Schema:
    def resolved(node: Any) -> Schema:
        node = dict(node) if isinstance(node, dict) else {}
        shared: Schema = root["$defs"][node.pop("$ref").rpartition("/")[2]] if "$ref" in node else {}
        return {**shared, **node}

    node = root
    for key in keys:
        inner = [
            form.get("properties", {}).get(key) or form.get("additionalProperties") or form.get("items")
            for form in map(resolved, node.get("anyOf", [node]))
        ]
        node = resolved(next(filter(None, inner), {}))
    return node
