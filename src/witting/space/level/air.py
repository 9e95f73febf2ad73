"""The air of a level, through which sound goes: doorways, windows, stairwells, and over low walls."""

import math
from typing import NamedTuple

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.space.cells import DIAGONAL, STEP_X, STEP_Y
from witting.space.frontier import QUEUED, Frontier, frontier_in, new_blocks, offer, restart, settle
from witting.space.level.geometry import Geometry
from witting.space.level.rays import obstruction
from witting.space.level.solids import cut_into_columns, first_of_columns

#: An empty stretch of a column, in heights from the level's corner.
GAP = record(low="f4", high="f4", column="i4", row="i4")
#: The best way to a gap: the metres that it went sideways and up or down, and the height it arrived at.
_WAY = record(level="f8", upright="f8", z="f8")
_FINEST = 0.3
_THINNEST = 0.05


class Air(NamedTuple):
    """Column ``row * across + column`` holds ``gaps[first[that]:first[that + 1]]``."""

    first: Array
    gaps: Array
    cell_size: float
    across: int
    down: int


class AirScratch(NamedTuple):
    frontier: Frontier
    ways: Array


def air_scratch(gaps: int) -> AirScratch:
    """Scratch for one thread."""
    return AirScratch(frontier_in(*new_blocks(gaps)), np.zeros(gaps, _WAY))


def find_air(corners: Array, geo: Geometry) -> Air:
    """There is none above both the mesh and everyone's heads, so a wall as high as the level is sealed."""
    size, sky = (
        max(geo.cell_size, _FINEST),
        max(corners[..., 2].max(), geo.cells["z"].max() - geo.z + geo.height),
    )
    first, spans, across, down = cut_into_columns(corners, np.zeros(len(corners), np.bool_), size, 0.0)
    lowest = np.where(np.diff(first) > 0, np.append(spans["low"], sky)[first[:-1]], sky)
    columns = np.concatenate([np.arange(across * down), spans["column"]])
    low = np.concatenate([np.zeros(across * down), spans["high"]])
    high = np.concatenate([lowest, np.minimum(spans["ceiling"], sky)])
    order = np.argsort(columns, kind="stable")
    order = order[high[order] - low[order] > _THINNEST]
    gaps = np.zeros(len(order), GAP)
    gaps["low"], gaps["high"], (gaps["row"], gaps["column"]) = (
        low[order],
        high[order],
        np.divmod(columns[order], across),
    )
    return Air(first_of_columns(columns[order], across * down), gaps, size, across, down)


@inline
def _column(air: Air, column: int, row: int) -> range:
    if not (0 <= column < air.across and 0 <= row < air.down):
        return range(wide(0), wide(0))
    at = unsigned(row * air.across + column)
    return range(wide(air.first[at]), wide(air.first[at + unsigned(1)]))


@inline
def _inside(low: float, high: float, z: float) -> float:
    return min(max(z, low + _THINNEST / 2), high - _THINNEST / 2)


@kernel
def _gap_at(geo: Geometry, air: Air, x: float, y: float, z: float) -> int:
    """The nearest gap that a point has a clear line to, or -1. Beside a wall, its own column is filled."""
    size, found, least = air.cell_size, -1, math.inf
    own_column, own_row = math.floor((x - geo.x) / size), math.floor((y - geo.y) / size)
    for row in range(own_row - 1, own_row + 2):
        for column in range(own_column - 1, own_column + 2):
            for gap in _column(air, column, row):
                cx, cy = geo.x + (column + 0.5) * size, geo.y + (row + 0.5) * size
                cz = geo.z + _inside(air.gaps[gap].low, air.gaps[gap].high, z - geo.z)
                away = (cx - x) ** 2 + (cy - y) ** 2 + (cz - z) ** 2
                if away < least and obstruction(geo, x, y, z, cx, cy, cz) < 0:
                    found, least = gap, away
    return found


@kernel
def emit(geo: Geometry, air: Air, x: float, y: float, z: float, scratch: AirScratch) -> None:
    """Begin a sound at a point. ``carry`` then spreads it as far as it has to."""
    restart(scratch.frontier)
    gap = _gap_at(geo, air, x, y, z)
    if gap >= 0:
        way = scratch.ways[gap]
        way.level, way.upright, way.z = 0.0, 0.0, z - geo.z
        offer(scratch.frontier, gap, gap, 0.0, 0.0)


@inline
def _spread_from(air: Air, gap: int, limit: float, scratch: AirScratch) -> None:
    """A sound keeps its height until it has to rise or dip. It goes diagonally only through open air."""
    here, way, open_ways = air.gaps[unsigned(gap)], scratch.ways[unsigned(gap)], 0
    for turn in range(8):
        heading = 2 * turn % 8 + turn // 4
        if heading & 1 and not open_ways >> (heading - 1) & open_ways >> ((heading + 1) & 7) & 1:
            continue
        for near in _column(air, here.column + STEP_X[heading], here.row + STEP_Y[heading]):
            there = air.gaps[unsigned(near)]
            low, high = max(here.low, there.low), min(here.high, there.high)
            passes = low <= way.z <= high
            if not passes and (heading & 1 or high - low < _THINNEST):
                continue
            open_ways |= passes << heading
            z = way.z if passes else _inside(low, high, way.z)
            level = way.level + air.cell_size * (DIAGONAL if heading & 1 else 1.0)
            upright = way.upright + abs(z - way.z)
            total, so_far = (
                math.sqrt(level * level + upright * upright),
                scratch.frontier.cost[unsigned(near)],
            )
            if total <= limit and total < so_far:
                onward = scratch.ways[unsigned(near)]
                onward.level, onward.upright, onward.z = level, upright, z
                offer(scratch.frontier, near, gap, total, total)


@kernel
def carry(geo: Geometry, air: Air, x: float, y: float, z: float, limit: float, scratch: AirScratch) -> float:
    """How far the emitted sound travels to a point. It may be infinite if that is beyond ``limit``."""
    frontier, gap = scratch.frontier, _gap_at(geo, air, x, y, z)
    if gap < 0:
        return math.inf
    while frontier.cost[gap] == math.inf or frontier.slot[gap] >= 0:
        if frontier.sizes[QUEUED] == 0:
            return math.inf
        _spread_from(air, settle(frontier), limit, scratch)
    way = scratch.ways[gap]
    return math.sqrt(way.level**2 + (way.upright + abs(z - geo.z - way.z)) ** 2)
