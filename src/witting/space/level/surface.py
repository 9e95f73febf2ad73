"""Questions about a level's walkable surface, for kernels."""

import math

import numpy as np

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.space.level.geometry import Geometry
from witting.space.level.rays import ANKLE, drop, obstruction, stature_under

#: For ``stride``, where no cell is barred.
NOTHING_BARRED = np.zeros(0)
#: A line that passes a corner within this share of a cell may go round either side of it.
_CORNER = 1e-4


@inline
def centre_of(geo: Geometry, spot: int) -> tuple[float, float, float]:
    """The middle of a cell, at the height of the highest floor in it."""
    cell = geo.cells[unsigned(spot)]
    return geo.x + (cell.column + 0.5) * geo.cell_size, geo.y + (cell.row + 0.5) * geo.cell_size, cell.z


@kernel
def floor_height(geo: Geometry, spot: int, x: float, y: float) -> float:
    """The height of the floor at a point in a cell, to the micrometre."""
    top = geo.cells[spot].z
    z = drop(geo, x, y, top + 0.01, top - max(geo.climb, 2 * geo.cell_size) - 0.01)
    return top if math.isnan(z) else math.floor(z * 1e6 + 0.5) / 1e6


@inline
def snap_reach(geo: Geometry) -> float:
    """How far from a cell's centre someone may be who stands on its floor, even in a corner."""
    return 1.5 * geo.radius + 2.5 * geo.cell_size


@kernel
def floor_near(geo: Geometry, x: float, y: float, z: float, reach: float, below: float, above: float) -> int:
    """The nearest cell within ``reach`` sideways and a range of heights, or -1; never one behind a wall.

    The point's own column always counts, and is the only one that does with no reach.
    """
    across, down, size = (x - geo.x) / geo.cell_size, (y - geo.y) / geo.cell_size, geo.cell_size
    own_column, own_row, lift = math.floor(across), math.floor(down), geo.climb + ANKLE
    found, least, ring = -1, math.inf, 0
    while ring <= reach / size + 0.5 and (ring == 0 or ((ring - 0.5) * size) ** 2 < least):
        for row in range(max(own_row - ring, 0), min(own_row + ring + 1, geo.down)):
            step = 1 if abs(row - own_row) == ring else 2 * ring
            for column in range(own_column - ring, own_column + ring + 1, step):
                aside = (
                    ((column + 0.5 - across) ** 2 + (row + 0.5 - down) ** 2) * size * size if ring else 0.0
                )
                if not 0 <= column < geo.across or aside > reach * reach:
                    continue
                for spot in range(
                    geo.first[row * geo.across + column], geo.first[row * geo.across + column + 1]
                ):
                    cx, cy, cz = centre_of(geo, spot)
                    # Within a step, a difference in height says nothing about which cell is meant.
                    away = aside + max(abs(cz - z) - max(geo.climb, size), 0.0) ** 2
                    if away >= least or not z - below <= cz <= z + above:
                        continue
                    if ring == 0 or obstruction(geo, x, y, z + lift, cx, cy, cz + lift) < 0:
                        found, least = wide(spot), away
        ring += 1
    return found


@inline
def footing(geo: Geometry, x: float, y: float, z: float) -> int:
    """The cell that someone stands in, or -1 if there is no floor near its feet."""
    return floor_near(geo, x, y, z, snap_reach(geo), geo.height, geo.height / 2)


@kernel
def find_spots(geo: Geometry, coords: Array, anywhere: bool, spots: Array) -> None:
    """Each point's ``footing``. With ``anywhere``, one that has none gets the floor below, or the nearest."""
    for row in range(len(coords)):
        x, y, z = coords[row, 0], coords[row, 1], coords[row, 2]
        spot, least = footing(geo, x, y, z), math.inf
        if spot < 0 and anywhere:
            spot = floor_near(geo, x, y, z, 3 * snap_reach(geo), math.inf, geo.height / 2)
        if spot < 0 and anywhere:
            for other in range(len(geo.cells)):
                cx, cy, cz = centre_of(geo, other)
                away = (cx - x) ** 2 + (cy - y) ** 2 + (cz - z) ** 2
                if away < least:
                    spot, least = other, away
        spots[row] = spot


@inline
def _next_cell(links: Array, cost: Array, spot: int, way: int) -> int:
    near = wide(links[unsigned(spot), unsigned(way)])
    return -1 if near < 0 or (len(cost) and cost[unsigned(near)] < 0) else near


@kernel
def stride(geo: Geometry, spot: int, ax: float, ay: float, bx: float, by: float, cost: Array) -> int:
    """The cell reached by walking straight from a point in ``spot`` to another; -1 if that cannot be done.

    Cells with a negative ``cost`` are barred.
    """
    cell, size = geo.cells[spot], geo.cell_size
    x, y = (ax - geo.x) / size - cell.column, (ay - geo.y) / size - cell.row
    dx, dy = (bx - ax) / size, (by - ay) / size
    way_x, way_y = 0 if dx > 0 else 4, 2 if dy > 0 else 6
    dx, dy, to_x, to_y = abs(dx), abs(dy), 1 - x if dx > 0 else x, 1 - y if dy > 0 else y
    while spot >= 0:
        more_x, more_y = to_x + _CORNER < dx, to_y + _CORNER < dy
        if not (more_x or more_y):
            break
        lead, corner = to_x * dy - to_y * dx, 4 * _CORNER * (dx + dy)
        near = _next_cell(geo.links, cost, spot, way_x) if more_x and (lead <= corner or not more_y) else -1
        if near >= 0:
            to_x += 1
        elif more_y and (lead >= -corner or not more_x):
            near, to_y = _next_cell(geo.links, cost, spot, way_y), to_y + 1
        spot = near
    return spot


@inline
def within_cell(geo: Geometry, spot: int, x: float, y: float) -> tuple[float, float]:
    """A point itself if it is in a cell, seen from above; else the cell's centre."""
    cx, cy, _ = centre_of(geo, spot)
    return (x, y) if max(abs(x - cx), abs(y - cy)) <= geo.cell_size * (0.5 + 2 * _CORNER) else (cx, cy)


@kernel
def next_stop(
    geo: Geometry, spot: int, x: float, y: float, waypoint: int, to_x: float, to_y: float, nothing: Array
) -> tuple[int, float, float]:
    """The cell and the point to head for, on the way to a point in ``waypoint``.

    Routes are planned between centres. So if the straight line fails, this is the waypoint's centre, and
    failing that the walker's own; if it is there already, the cell is -1. ``nothing`` is ``NOTHING_BARRED``.
    """
    for attempt in range(2):
        if attempt:
            to_x, to_y, _ = centre_of(geo, waypoint)
        if within_cell(geo, spot, x, y) == (x, y):
            end = stride(geo, spot, x, y, to_x, to_y, nothing)
            if end == waypoint or (end >= 0 and _touch(geo, end, waypoint)):
                return waypoint, to_x, to_y
    cx, cy, _ = centre_of(geo, spot)
    return -1 if (cx, cy) == (x, y) else spot, cx, cy


@inline
def _touch(geo: Geometry, spot: int, other: int) -> bool:
    """Whether two cells are a step apart, as are those that share a point on an edge."""
    found = False
    for way in range(8):
        found |= geo.links[spot, way] == other
    return found


@inline
def headroom(geo: Geometry, spot: int, x: float, y: float, z: float, wanted: float) -> float:
    """How much of a height there is room for above a point whose nearest cell is ``spot``."""
    cx, cy, cz = centre_of(geo, spot)
    if max(abs(x - cx), abs(y - cy)) <= geo.cell_size / 2 and cz - ANKLE <= z <= cz + geo.height - wanted:
        return wanted
    return stature_under(geo, x, y, z, wanted)


@inline
def columns_near(geo: Geometry, x: float, y: float, reach: float) -> tuple[int, int, int, int]:
    """The first column and the one after the last within ``reach`` of a point, and likewise the rows."""
    x, y, cells = (x - geo.x) / geo.cell_size, (y - geo.y) / geo.cell_size, reach / geo.cell_size
    left, right = min(max(x - cells, 0), geo.across), min(max(x + cells + 1, 0), geo.across)
    top, bottom = min(max(y - cells, 0), geo.down), min(max(y + cells + 1, 0), geo.down)
    return int(left), int(right), int(top), int(bottom)
