"""A space as the page draws it.

A *point* is a position on the page's map: on a grid it is in cells, with a cell's centre at a half; among
places it is ``[the place's number, 0]``; and in a level it is metres from the corner, with the height last.
"""

import math
from typing import Any

import numpy as np

from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.thin import EAST, SOUTH
from witting.workbench import levels
from witting.workbench.packing import encoded, once_a_space

#: More places than this are drawn where they are said to be, or in rows.
_MOST_SPACED = 400
_ROUNDS = 150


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
    }


def _places(places: Any) -> dict[str, Any]:
    points, links = place_points(places), places.links
    starts = np.repeat(np.arange(len(points)), np.diff(links.first))
    rows = zip(starts.tolist(), links.to.tolist(), np.isfinite(links.length).tolist(), strict=True)
    width, height = (points.max(axis=0, initial=0) + np.array([0.5, 0.6])).tolist()
    return {
        "kind": "places",
        "width": width,
        "height": height,
        "names": list(map(str, places.names)),
        "points": points.round(3).tolist(),
        "links": [row for row in rows if row[0] < row[1]],
    }


@once_a_space
def place_points(places: Any) -> Array:
    """Where to draw each place: as their positions have them if all have one, but about 1 apart."""
    given, links = [places.position(name) for name in places.names], places.links
    count, across = len(given), math.ceil(math.sqrt(len(given)))
    starts = np.repeat(np.arange(count), np.diff(links.first))
    placed = bool(given) and None not in given
    points = np.array(given if placed else [divmod(n, across)[::-1] for n in range(count)], float).reshape(
        -1, 2
    )
    if placed and len(starts):
        points /= np.median(np.hypot(*(points[starts] - points[links.to]).T)) or 1
    if 1 < count <= _MOST_SPACED:
        hops = _hops(count, starts, links.to)
        points = _spaced(points if placed else _unfolded(hops), starts, links.to)
    return np.asarray(points - points.min(axis=0, initial=np.inf) + 0.5)


def _hops(count: int, starts: Array, ends: Array) -> Array:
    """The fewest links between each two places. Those with no way between are set just beyond the rest."""
    hops = np.full((count, count), np.inf)
    hops[starts, ends] = 1
    np.fill_diagonal(hops, 0)
    for via in range(count):
        np.minimum(hops, hops[:, via, None] + hops[via], out=hops)
    return np.asarray(np.minimum(hops, hops[np.isfinite(hops)].max() + 1))


def _unfolded(hops: Array) -> Array:
    """Points whose distances are nearest to these, by classical scaling."""
    squares = hops**2
    centred = squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares
    sizes, axes = np.linalg.eigh(centred / 2)
    return np.asarray(axes[:, -2:] * np.sqrt(np.maximum(sizes[-2:], 0)))[:, ::-1]


def _spaced(points: Array, starts: Array, ends: Array) -> Array:
    """Shorten the long links, and push apart the places that are too close to draw."""
    turns = np.arange(len(points)) * 2.4
    points = points + 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    linked = np.zeros((len(points),) * 2)
    linked[starts, ends] = 1 / np.bincount(starts)[starts]
    for left in np.linspace(1, 0, _ROUNDS):
        offsets = points[:, None] - points
        apart = np.maximum(np.hypot(offsets[..., 0], offsets[..., 1]), 1e-6)
        force = 0.4 * np.maximum(1.1 - apart, 0) - 0.1 * left * linked * np.maximum(apart - 1.1, 0)
        points = points + np.einsum("ij,ijk->ik", force / apart, offsets)
    return np.asarray(points)


@once_a_space
def door_frames(grid: Any) -> list[dict[str, Any]]:
    """Each door's point, and whether its wall runs up the map, in the order of ``door_spots``."""
    solid = np.pad(~grid.walkable, 1).view(np.uint8)
    return [
        {
            "at": [x + 0.5, y + 0.5],
            "upright": bool(solid[y, x + 1] + solid[y + 2, x + 1] > solid[y + 1, x] + solid[y + 1, x + 2]),
        }
        for y, x in (divmod(spot, 1 << 16) for spot in grid.door_spots.tolist())
    ]
