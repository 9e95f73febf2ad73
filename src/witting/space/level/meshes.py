"""Reading a level from a mesh file."""

from pathlib import Path
from typing import Any

from witting.core.errors import unknown
from witting.space.level.fitting import MOST_BYTES
from witting.space.level.gltf import read_gltf
from witting.space.level.level import LEVEL_OPTIONS, Level
from witting.space.level.obj import read_obj
from witting.space.sources import read_bytes


def read_level(file: Path, options: dict[str, Any]) -> Level:
    """The level in an ``.obj``, ``.gltf`` or ``.glb`` file."""
    for name in options.keys() - LEVEL_OPTIONS:
        raise unknown("level option", name, LEVEL_OPTIONS)
    data = read_bytes(file, MOST_BYTES)
    mesh = read_obj(data) if file.suffix.lower() == ".obj" else read_gltf(data, file.parent)
    return Level(*mesh, **options)
