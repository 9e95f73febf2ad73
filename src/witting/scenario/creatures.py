"""Genome files and creature files."""

import io
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from witting.core.errors import SaveError, SettingError, WittingError, brief
from witting.core.files import replacing
from witting.core.genome import STANDARD, Genome
from witting.core.spelling import suggesting
from witting.minds.brain.settings import Brain
from witting.scenario.document import Document
from witting.scenario.shapes import mapping
from witting.space.sources import read_once, referred_to
from witting.world.handles import Entity


def _path(given: Any) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise WittingError(f"a file is given by its path, not {brief(given)}")
    return Path(given)


def _read(path: Any, kind: type[Genome] | type[Brain]) -> Any:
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
    genome: Genome = _read(path, Genome)
    return genome


@suggesting
def load_creature(path: Any) -> Brain:
    """Read a file that ``save_creature`` wrote, as a mind to give to a character."""
    brain: Brain = _read(path, Brain)
    return brain


@suggesting
def save_creature(creature: Entity, path: Any) -> None:
    """Write what ``export_creature`` gives to a YAML file, whose keys are the keywords of ``Brain``."""
    from witting.world.creatures import export_creature

    yaml, text = YAML(typ="safe", pure=True), io.BytesIO()
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.dump(export_creature(creature).model_dump(mode="json", exclude_defaults=True), text)
    try:
        with replacing(_path(path)) as file:
            file.write(text.getvalue())
    except (OSError, ValueError) as error:
        raise SaveError(f"cannot save to {path}: {getattr(error, 'strerror', error)}") from None


def brain_file(mind: Any) -> str | None:
    """The file that a scenario's mind names, as ``brain: FILE`` or ``brain: {genome: FILE}``."""
    brain = mind.get(Brain.keyword) if isinstance(mind, dict) and len(mind) == 1 else None
    named = brain.get("genome") if isinstance(brain, dict) else brain
    return named if isinstance(named, str) and named != STANDARD else None


def _with_brain(
    keywords: dict[str, Any], creature: Callable[[str], Any], genome: Callable[[str], Any]
) -> Any:
    """Keywords with any file that their brain names put through the function for its kind."""
    if (file := brain_file(keywords.get("mind"))) is None:
        return keywords
    brain = keywords["mind"][Brain.keyword]
    brain = creature(file) if isinstance(brain, str) else brain | {"genome": genome(file)}
    return keywords | {"mind": {Brain.keyword: brain}}


def anchor_brain_files(data: Any, folder: Path) -> Any:
    """A scenario's data, with the files that its brains name found from its own folder."""

    def found(file: str) -> str:
        return str(referred_to(folder, file))

    if isinstance(data, list):
        return [anchor_brain_files(each, folder) for each in data]
    if not isinstance(data, dict):
        return data
    return _with_brain({key: anchor_brain_files(each, folder) for key, each in data.items()}, found, found)


def with_brain_files(keywords: dict[str, Any]) -> Any:
    """The keywords of ``add``, with any file that their brain names read in."""
    return _with_brain(
        keywords,
        lambda file: read_once(Path(), file, load_creature, "creature"),
        lambda file: read_once(Path(), file, load_genome, "genome"),
    )
