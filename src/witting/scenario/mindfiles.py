"""The files that a scenario's minds name, as in ``brain: rex.yaml`` and ``brain: {genome: dog.yaml}``."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from witting.core.settings import Settings, settings_in
from witting.minds.catalog import MINDS
from witting.minds.system import FILE
from witting.scenario.creatures import read_settings
from witting.scenario.shorthand import spelt_out
from witting.space.sources import read_once, referred_to


def files_of(mind: Any) -> dict[str, type[Settings]]:
    """The settings of a mind, spelt out, that are files' paths, and the group of settings that each holds."""
    if not isinstance(mind, dict) or len(mind) != 1:
        return {}
    [(name, settings)] = mind.items()
    if name not in MINDS or not isinstance(settings, dict):
        return {}
    kind, found = MINDS[name], dict[str, type[Settings]]()
    for key in (key for key, value in settings.items() if isinstance(value, str)):
        field = kind.model_fields.get(key)
        if key == FILE == kind.shorthand:
            found[key] = kind
        elif field and settings[key] != field.default and (group := settings_in(field.annotation)):
            found[key] = group
    return found


def anchor_mind_files(data: Any, folder: Path) -> Any:
    """A scenario's data, with the files that its minds name found from its own folder."""
    if isinstance(data, list):
        return [anchor_mind_files(each, folder) for each in data]
    if not isinstance(data, dict):
        return data
    inside = {key: anchor_mind_files(each, folder) for key, each in data.items()}
    return _with_files(inside, lambda file, _: str(referred_to(folder.absolute(), file)))


def with_mind_files(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords of ``add``, with any file that their mind names read in."""
    return _with_files(keywords, _read)


def _read(file: str, group: type[Settings]) -> Settings:
    return read_once(Path(), file, partial(read_settings, group), group.__name__)


def _with_files(keywords: dict[str, Any], convert: Callable[[str, type[Settings]], Any]) -> dict[str, Any]:
    """Keywords with each file that their mind names put through ``convert``."""
    mind = spelt_out("mind", keywords.get("mind"))
    if not (files := files_of(mind)):
        return keywords
    [(name, settings)] = mind.items()
    settings = settings | {key: convert(settings[key], group) for key, group in files.items()}
    if isinstance(settings.get(FILE), Settings):
        whole = settings.pop(FILE)
        settings = whole.given() | settings if settings else whole
    return keywords | {"mind": {name: settings}}
