"""The settings form: the values of a scenario that the page may change."""

import json
from pathlib import PurePath
from typing import Any
from weakref import WeakKeyDictionary

from witting.scenario import Scenario
from witting.scenario.settings import Setting

_MOST_FIELDS = 20_000
#: The page may name no file, and has no box for a drawing or a paragraph. The seed has a box of its own.
_FIXED = ("space.file", "space.text", "description", "seed")
_MAP_OPTIONS = {
    "space.walls": ((".tmx", ".tmj", ".json", ".ldtk"), "The layer that holds the walls, or a list of them."),
    "space.level": ((".ldtk",), "The name of the level to read. World lists them."),
}
_FORMS: WeakKeyDictionary[Scenario, dict[str, Any]] = WeakKeyDictionary()


def form_of(scenario: Scenario) -> dict[str, Any]:
    """``fields`` by path, each with its text and its number in ``schemas``, and a count of any ``more``."""
    if scenario not in _FORMS:
        settings = [setting for setting in scenario.settings() if setting.path not in _FIXED]
        settings += _map_options(settings, scenario.document.data.get("space"))
        schemas: dict[str, int] = {}
        fields = {
            setting.path: [_text(setting), schemas.setdefault(json.dumps(setting.schema), len(schemas))]
            for setting in settings[:_MOST_FIELDS]
        }
        _FORMS[scenario] = {
            "fields": fields,
            "schemas": [json.loads(each, parse_constant=lambda _: None) for each in schemas],
            "more": len(settings) - len(fields),
        }
    return _FORMS[scenario]


def _map_options(settings: list[Setting], space: Any) -> list[Setting]:
    """Empty boxes for the ways to read a map that the scenario leaves to the reader."""
    suffix = PurePath(str(space.get("file"))).suffix.lower() if isinstance(space, dict) else ""
    given = {setting.path for setting in settings}
    return [
        Setting(path, None, {"description": words}, False)
        for path, (suffixes, words) in _MAP_OPTIONS.items()
        if suffix in suffixes and path not in given
    ]


def _text(setting: Setting) -> str:
    """A value as it would be typed in YAML."""
    value = setting.value
    if isinstance(value, float):
        return json.dumps(int(value) if value.is_integer() else value).replace("Infinity", ".inf")
    if isinstance(value, str | None):
        return value or ""
    return json.dumps(value, default=str, ensure_ascii=False)
