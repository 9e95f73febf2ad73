"""``extends``: one scenario laid over another."""

import os
from pathlib import Path
from typing import Any

from witting.core.checks import word
from witting.core.errors import WittingError, unknown
from witting.scenario.document import Document
from witting.scenario.merging import merged
from witting.scenario.mindfiles import anchor_mind_files
from witting.scenario.shapes import mapping
from witting.scenario.shorthand import spelt_out_file
from witting.scenario.spaces import FORMS
from witting.space.sources import referred_to

BUNDLED = Path(__file__).parent / "bundled"
SUFFIXES = (".yaml", ".yml")
#: The most files that one scenario may be made of.
MOST_FILES = 8


def bundled_names() -> list[str]:
    """The scenarios that come with Witting."""
    return sorted(path.stem for path in BUNDLED.glob("*.yaml"))


def demo_names(scenario: str | None = None) -> list[str]:
    """The short scenes that come with one bundled scenario, or with all. Each loads by its name."""
    folders = [name for name in bundled_names() if scenario in (None, name)]
    return sorted(f"{name}/{path.stem}" for name in folders for path in BUNDLED.glob(f"{name}/[!_]*.yaml"))


def read_extended(path: Path, extending: tuple[Path, ...] = ()) -> Document:
    """A scenario file, over those that it extends. ``extending`` are the files that led to it."""
    document = Document.read(path)
    if BUNDLED in path.parents:
        document.source = path.relative_to(BUNDLED).as_posix()
    with document.blaming(()):
        document.data = anchor_mind_files(spelt_out_file(mapping(document.data)), path.parent)
    if "extends" not in document.data:
        return document
    chain = (*extending, path)
    with document.blaming(("extends",)):
        base_path = _find_base(word(document.data.pop("extends"), "extends"), chain)
    document.base = read_extended(base_path, chain)
    document.data = laid_over(_seen_from(path.parent, base_path.parent, document.base.data), document.data)
    return document


def _find_base(name: str, chain: tuple[Path, ...]) -> Path:
    if name.lower().endswith(SUFFIXES):
        path = referred_to(chain[-1].parent, name)
    elif name in (*bundled_names(), *demo_names()):
        path = BUNDLED / f"{name}.yaml"
    else:
        raise unknown("scenario", name, bundled_names(), "A file's name ends in .yaml or .yml.")
    if not os.path.isfile(path):
        raise WittingError(f"{path}: there is no such file")
    if any(path.samefile(each) for each in chain):
        circle = " extends ".join(each.name for each in (*chain, path))
        raise WittingError(f"scenarios may not extend one another in a circle: {circle}")
    if len(chain) == MOST_FILES:
        raise WittingError(f"a chain of extends may hold at most {MOST_FILES} files")
    return path


def _seen_from(folder: Path, home: Path, data: dict[str, Any]) -> dict[str, Any]:
    """The data of a scenario in ``home``, with its map file as a scenario in ``folder`` would name it."""
    space = data.get("space")
    if folder == home or not isinstance(space, dict) or not isinstance(space.get("file"), str):
        return data
    return data | {"space": space | {"file": str(home.absolute() / space["file"])}}


def laid_over(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """One scenario's data over another's. Another form of space replaces, and a null member is left out."""
    data = merged(base, over)
    if isinstance(data.get("space"), dict) and sum(form in data["space"] for form in FORMS) > 1:
        data["space"] = over.get("space", data["space"])
    if isinstance(data.get("cast"), dict) and isinstance(base.get("cast"), dict):
        cast = data["cast"].items()
        data["cast"] = {name: entry for name, entry in cast if entry is not None or name not in base["cast"]}
    return data
