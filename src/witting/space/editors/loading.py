"""From an editor's file to a grid."""

import logging
from pathlib import Path
from typing import Any

from witting.core.errors import WittingError, unknown
from witting.space.editors.building import build_grid
from witting.space.editors.drawing import sense_made_of
from witting.space.editors.ldtk import read_ldtk
from witting.space.editors.opening import Files
from witting.space.editors.tiled import read_tiled
from witting.space.editors.walls import find_walls
from witting.space.grid import GRID_OPTIONS, Grid

OPTIONS = ("walls", "level", *GRID_OPTIONS)


def load_drawn(file: Path, options: dict[str, Any]) -> Grid:
    """Read a Tiled map or an LDtk project, whichever the file holds."""
    for name in options.keys() - OPTIONS:
        raise unknown("map option", name, OPTIONS)
    named, level, files = options.pop("walls", None), options.pop("level", None), Files()
    with sense_made_of("the map"):
        data = files.open(file)
        if "defs" in data:
            drawing, walls = read_ldtk(data, file.parent, files, level, named)
        elif "layerInstances" in data:
            raise WittingError("this is one level of an LDtk project; open the project's .ldtk file")
        elif data.get("type", "map") != "map" or not {"tilewidth", "width"} <= data.keys():
            what = f"a {data['type']}, " if data.get("type") in ("tileset", "template", "world") else ""
            raise WittingError(f"this is {what}not a Tiled map or an LDtk project")
        elif level is not None:
            raise WittingError("level= picks a level of an LDtk project, and this is a Tiled map")
        else:
            drawing = read_tiled(data, file.parent, files)
            walls = find_walls(drawing, named)
    grid, doubts = build_grid(drawing, walls, options)
    for doubt in doubts if named not in ([], ()) else ():
        logging.getLogger("witting").warning("%s: %s", file, doubt)
    return grid
