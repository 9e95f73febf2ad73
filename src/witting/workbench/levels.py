"""A level as the page draws it: its mesh, the tiles that fields are painted on, and things' sizes."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, kernel
from witting.core.percepts import LOOK
from witting.senses.levelhearing import sound_path
from witting.space.level.air import Air, AirScratch, air_scratch
from witting.space.level.geometry import Geometry
from witting.space.level.positions import SWAP
from witting.truth.shapes import shapes, statures
from witting.truth.things import Things
from witting.truth.truth import SOUND
from witting.workbench.packing import encoded, once_a_space

#: A tile is at least this many metres wide, and wider where there would be more than this many.
_FINEST, _MOST_TILES = 0.3, 120_000


class Tiles(NamedTuple):
    """Squares of floor that are ``size`` wide. Each shows a field's value at one of its ``spots``."""

    spots: Array
    points: Array
    #: How steeply each rises, across and down the map.
    slopes: Array
    size: float


def points_of(level: Any, positions: Any) -> Array:
    """Positions as the page has them: across, down the map and up, from the level's corner."""
    return np.asarray(np.subtract(positions, level.bounds[0])[..., SWAP])


@once_a_space
def tiles_of(level: Any) -> Tiles:
    cells, points = level.geometry.cells, points_of(level, level.floor)
    stride = max(round(_FINEST / level.cell_size), math.ceil(math.sqrt(len(cells) / _MOST_TILES)))
    storey = np.arange(len(cells)) - level.geometry.first[_columns(level)]
    within = np.column_stack([cells["column"] % stride, cells["row"] % stride])
    tile = (storey << 32) | (cells["row"] // stride).astype(np.int64) << 16 | cells["column"] // stride
    spots = np.sort(np.unique(tile, return_index=True)[1])
    to_middle, slopes = ((stride - 1) / 2 - within[spots]) * level.cell_size, _slopes(level, spots)
    middles = points[spots] + np.column_stack([to_middle, (to_middle * slopes).sum(axis=1)])
    return Tiles(spots, middles, slopes, stride * level.cell_size)


def _slopes(level: Any, spots: Array) -> Array:
    """The gentler of the rises on a spot's two sides, so that a ramp is tilted and a stair's tread is not."""
    cells, links = level.geometry.cells, level.geometry.links[spots]
    here, near, slopes = cells[spots, None], cells[links], []
    across, down = (near[axis].astype(int) - here[axis] for axis in ("column", "row"))
    for along, aside in ((across, down), (down, across)):
        rises = np.where((links >= 0) & (aside == 0), (near["z"] - here["z"]) * along, np.inf)
        gentlest = rises[np.arange(len(spots)), np.abs(rises).argmin(axis=1)]
        slopes.append(np.where(np.isfinite(gentlest), gentlest / level.cell_size, 0))
    return np.column_stack(slopes)


def _columns(level: Any) -> Array:
    cells = level.geometry.cells
    return np.asarray(cells["row"].astype(np.int64) * level.geometry.across + cells["column"])


def layout(level: Any) -> dict[str, Any]:
    tiles, (width, height, top) = tiles_of(level), points_of(level, level.bounds[1]).tolist()
    floors = points_of(level, level.floor[level.main_spots])[:, 2]
    return {
        "kind": "level",
        "width": width,
        "height": height,
        "top": top,
        "floors": [float(floors.min()), float(floors.max())],
        "stature": level.agent_height,
        "vertices": encoded(points_of(level, level.vertices).astype("<f4")),
        "triangles": encoded(level.triangles.astype("<u4")),
        "tiles": encoded(tiles.points.astype("<f4")),
        "slopes": encoded(tiles.slopes.astype("<f4")),
        "tile": tiles.size,
        "main": encoded(np.isin(tiles.spots, level.main_spots)),
    }


def sizes(level: Any, things: Things, ids: Array) -> Array:
    """For each: how tall it is; and, for what blocks, half its width and half its depth, or 0 if round."""
    shape = shapes(things, ids, level.geometry)
    bulky = (shape["opaque"] | shape["solid"]) & ~things.traits["character"][ids]
    tall = np.where(bulky, shape["height"], statures(things, ids))
    return np.column_stack([tall, shape["half_x"] * bulky, shape["half_y"] * (bulky & ~shape["round"])])


@lru_cache(maxsize=8)
def sound_paths(level: Any, sound: bytes, limit: float) -> Array:
    """How far a ``SOUND`` goes to each tile, by hearing's own test; infinite beyond ``limit``."""
    made, spots = np.frombuffer(sound, SOUND).copy(), tiles_of(level).spots
    offsets = level.floor[spots] - made[["x", "z", "y"]].item()
    near = np.linalg.norm(offsets, axis=1) <= limit
    ears, paths, found = np.zeros(near.sum(), LOOK), np.full(len(spots), np.inf), np.empty(near.sum())
    (ears["x"], ears["z"], ears["y"]), ears["spot"] = level.floor[spots[near]].T, spots[near]
    _measure(level.geometry, level.air, made, ears, limit, air_scratch(len(level.air.gaps)), found)
    paths[near] = np.where(found <= limit, found, np.inf)
    return paths


@kernel
def _measure(
    geo: Geometry, air: Air, made: Array, ears: Array, limit: float, scratch: AirScratch, paths: Array
) -> None:
    begun = len(ears) < 0  # False, but no literal, which would compile twice.
    for index in range(len(ears)):
        paths[index], begun = sound_path(geo, air, made[0], ears[index], begun, limit, scratch)


def stride_ahead(level: Any, position: Any, way: tuple[float, float], metres: float) -> Any:
    """Where walking one way leads, sliding along what it meets; ``None`` if there is no going on."""
    spot, links = level.locate(position)[0], level.geometry.links
    start, ahead = np.array(position[::2]), np.divide(way, math.hypot(*way))
    here = spot
    for _ in range(math.ceil(metres / level.cell_size)):
        near = links[here][links[here] >= 0]
        offsets = level.floor[near][:, ::2] - start
        gains = (offsets - (level.floor[here][::2] - start)) @ ahead
        strays = np.where(gains > 0.3 * level.cell_size, np.abs(offsets @ (ahead[1], -ahead[0])), np.inf)
        if not np.isfinite(strays).any():
            break
        here = int(near[strays.argmin()])
    if here == spot:
        return None
    x, y, z = level.centre(here)
    straight = start + ahead * ((np.array([x, z]) - start) @ ahead)
    on_line = float(straight[0]), y, float(straight[1])
    clear = math.dist(straight, (x, z)) < level.cell_size and level.stand(on_line, "the goal")
    return on_line if clear else (x, y, z)
