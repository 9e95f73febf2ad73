"""A space as the page draws it.

A *point* is a position on the page's map: on a grid it is in cells, with a cell's centre at a half; among
places it is ``[the place's number, 0]``; and in a level it is metres from the corner, with the height last.
"""

from typing import Any

import numpy as np

from witting.core import checks
from witting.core.errors import WittingError, brief
from witting.core.names import DOOR
from witting.space.thin import EAST, SOUTH
from witting.workbench import levels
from witting.workbench.packing import encoded, once_a_space
from witting.workbench.placing import link_starts, place_points


def point_of(space: Any, position: Any) -> list[float] | None:
    if position is None:
        return None
    if not space.dims:
        return [space.locate(position)[0], 0]
    if space.dims == 3:
        return list(levels.points_of(space, position).round(3).tolist())
    return [round(each / space.cell_size + space.offset, 3) for each in position]


def position_of(space: Any, point: Any) -> Any:
    if not isinstance(point, list) or len(point) != max(space.dims, 2):
        raise WittingError(f"a point is {max(space.dims, 2)} numbers, not {brief(point)}")
    if space.dims == 3:
        x, z, y = (checks.number(each, "a coordinate") for each in point)
        return tuple(np.add((x, y, z), space.bounds[0]).tolist())
    if not space.dims:
        return space.centre(checks.whole(point[0], "the place", 0, len(space.names) - 1))
    return tuple((checks.number(each, "a coordinate") - space.offset) * space.cell_size for each in point)


@once_a_space
def layout(space: Any) -> dict[str, Any]:
    return {0: _places, 2: _grid, 3: levels.layout}[space.dims](space)


def _grid(grid: Any) -> dict[str, Any]:
    edges: list[list[int]] = []
    if grid.sides is not None:
        edges += ([x + 1, y, x + 1, y + 1] for y, x in np.argwhere(grid.sides & EAST).tolist())
        edges += ([x, y + 1, x + 1, y + 1] for y, x in np.argwhere(grid.sides & SOUTH).tolist())
    cells = grid.walkable.view(np.uint8) | grid.transparent.view(np.uint8) << 1
    cells[grid.door_spots >> 16, grid.door_spots & 0xFFFF] = 3
    return {
        "kind": "grid",
        "width": grid.width,
        "height": grid.height,
        "cells": encoded(cells),
        "edges": edges,
        "doors": _doors(grid),
    }


def _places(places: Any) -> dict[str, Any]:
    points, links = place_points(places), places.links
    rows = zip(
        link_starts(places).tolist(), links.to.tolist(), np.isfinite(links.length).tolist(), strict=True
    )
    width, height = (points.max(axis=0, initial=0) + np.array([0.5, 0.6])).tolist()
    return {
        "kind": "places",
        "width": width,
        "height": height,
        "names": list(map(str, places.names)),
        "points": points.round(3).tolist(),
        "links": [row for row in rows if row[0] < row[1]],
    }


def _doors(grid: Any) -> list[dict[str, Any]]:
    """Each door's name and point, and whether its wall runs up the map, in the order of ``door_spots``."""
    solid = np.pad(~grid.walkable, 1).view(np.uint8)
    solid[(grid.door_spots >> 16) + 1, (grid.door_spots & 0xFFFF) + 1] = 1  # A wide door is a row of them.
    return [
        {
            "name": f"{DOOR}{x},{y}",
            "at": [x + 0.5, y + 0.5],
            "upright": bool(solid[y, x + 1] + solid[y + 2, x + 1] > solid[y + 1, x] + solid[y + 1, x + 2]),
        }
        for y, x in (divmod(spot, 1 << 16) for spot in grid.door_spots.tolist())
    ]
