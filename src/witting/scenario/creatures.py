"""Genome files and creature files."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from witting.core.errors import SaveError, SettingError, WittingError, brief
from witting.core.files import replacing
from witting.core.genome import Genome
from witting.core.settings import Settings
from witting.core.spelling import suggesting
from witting.minds.brain.settings import Brain
from witting.scenario.document import Document
from witting.scenario.notation import as_yaml
from witting.scenario.shapes import mapping
from witting.world.handles import Entity

_S = TypeVar("_S", bound=Settings)


def _path(given: Any) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise WittingError(f"a file is given by its path, not {brief(given)}")
    return Path(given)


def read_settings(kind: type[_S], path: Any) -> _S:
    """A YAML file whose keys are the keywords of one group of settings."""
    document = Document.read(_path(path))
    with document.blaming(()):
        if not document.data:
            raise WittingError("the file is empty")
        try:
            return kind.of(mapping(document.data))
        except SettingError as error:
            raise document.error(max(_ways_to(document.data, error.path), key=len), str(error)) from None


def _ways_to(data: Any, path: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The runs of keys in the data that follow an error's path, which may leave out a key in between."""
    yield ()
    for key, value in data.items() if isinstance(data, dict) and path else ():
        for way in _ways_to(value, path[1:] if key == path[0] else path):
            if way or key == path[0]:
                yield key, *way


@suggesting
def load_genome(path: Any) -> Genome:
    """Read a genome from a YAML file, whose keys are the keywords of ``Genome``."""
    return read_settings(Genome, path)


@suggesting
def load_creature(path: Any) -> Brain:
    """Read a file that ``save_creature`` wrote, as a mind to give to a character."""
    return read_settings(Brain, path)


@suggesting
def save_creature(creature: Entity, path: Any) -> None:
    """Write what ``export_creature`` gives to a YAML file, whose keys are the keywords of ``Brain``."""
    from witting.world.creatures import export_creature

    text = as_yaml(export_creature(creature).model_dump(mode="json", exclude_defaults=True))
    try:
        with replacing(_path(path)) as file:
            file.write(text.encode())
    except (OSError, ValueError) as error:
        raise SaveError(f"cannot save to {path}: {getattr(error, 'strerror', error)}") from None
