"""Reading a space from a map file."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from witting.core.errors import WittingError, brief
from witting.core.spelling import suggesting
from witting.space.grid import Grid, check_options
from witting.space.layers import MOST_CELLS, check_size, read_rows, split_lines
from witting.space.level.level import Level
from witting.space.sources import read_bytes

#: Room for the largest grid, with its line endings and some indentation.
_MOST_BYTES = MOST_CELLS + 2**22
_OPEN, _WATER, _BLOCKED = ".GS", "W", "@OT"
_HEADER = {"type": r"\S+", "height": "[0-9]{1,9}", "width": "[0-9]{1,9}"}


@suggesting
def load_space(path: str | os.PathLike[str], **options: Any) -> Grid | Level:
    """Read a map, by its suffix. Text, Moving AI, Tiled and LDtk give a grid; OBJ and glTF give a level.

    The options are those of ``Grid`` or ``Level``. For Tiled and LDtk, ``walls`` names the layer or layers
    that hold the walls, in place of the map's own markings, and ``level`` picks an LDtk level.
    """
    if not isinstance(path, str | os.PathLike):
        raise WittingError(f"a map's path must be text or a Path, not {brief(path)}")
    file = Path(path)
    reader = READERS.get(file.suffix.lower())
    if reader is None:
        raise WittingError(f"{file}: this is not a kind of map that Witting reads; use {', '.join(READERS)}")
    try:
        return reader(file, options)
    except WittingError as error:
        error.args = (f"{file}: {error}",)
        raise


def _text(file: Path) -> str:
    try:
        return read_bytes(file, _MOST_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise WittingError(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None


def _read_drawing(file: Path, options: dict[str, Any]) -> Grid:
    return Grid.from_text(_text(file), **options)


def _read_moving_ai(file: Path, options: dict[str, Any]) -> Grid:
    check_options(options)
    lines = split_lines(_text(file))
    width, height, first = _read_header(lines)
    drawn = [index for index in range(first, len(lines)) if lines[index]] or [first]
    rows = lines[drawn[0] : drawn[-1] + 1]
    legend = f"one of {' '.join(_OPEN + _WATER + _BLOCKED)}"
    codes = read_rows(rows or [""], width, _OPEN + _WATER + _BLOCKED, legend, drawn[0] + 1)
    if len(rows) != height:
        raise WittingError(
            f"line {drawn[-1] + 1}: the map has {len(rows)} rows, but its header says {height}"
        )
    walkable = np.isin(codes, list(_OPEN.encode()))
    return Grid(walkable | (codes == ord(_WATER)), walkable, **options)


def _read_header(lines: list[str]) -> tuple[int, int, int]:
    """A Moving AI map's width and height, and the index of the line after ``map``."""
    found: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        key, _, value = " ".join(line.lower().split(maxsplit=1)).partition(" ")
        if key == "map" and not value:
            if missing := [name for name in ("height", "width") if name not in found]:
                raise WittingError(f"line {number}: the header gives no {missing[0]}")
            width, height = int(found["width"]), int(found["height"])
            check_size(width, height)
            return width, height, number
        if key in found:
            raise WittingError(f"line {number}: the header gives {key} twice")
        if key in _HEADER and re.fullmatch(_HEADER[key], value):
            found[key] = value
        elif key:
            raise WittingError(
                f"line {number}: a Moving AI map begins with the lines 'type octile', 'height N', 'width N' "
                f"and 'map', not {brief(line)}"
            )
    raise WittingError("a Moving AI map needs a line that says 'map' before its rows, and this has none")


def _read_drawn(file: Path, options: dict[str, Any]) -> Grid:
    from witting.space.editors.loading import load_drawn

    return load_drawn(file, options)


def _read_mesh(file: Path, options: dict[str, Any]) -> Level:
    from witting.space.level.meshes import read_level

    return read_level(file, options)


MESHES = (".obj", ".glb", ".gltf")
#: The reader for each suffix.
READERS: dict[str, Callable[[Path, dict[str, Any]], Grid | Level]] = {
    ".txt": _read_drawing,
    ".map": _read_moving_ai,
    **dict.fromkeys((".tmx", ".tmj", ".json", ".ldtk"), _read_drawn),
    **dict.fromkeys(MESHES, _read_mesh),
}
