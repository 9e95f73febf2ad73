"""A grid as a planner reads it. ``ground.py`` says what each operation means."""

import math
from typing import NamedTuple

from witting.core.compile import Array, inline
from witting.space.thin import EAST, NORTH, SOLID, SOUTH, WEST


class Cells(NamedTuple):
    """``opaque`` is a copy, in which a planner opens the doors that it believes to be open.

    Cells of floor have the same number in ``regions`` if there is a way between them.
    """

    opaque: Array
    floor: Array
    entries: Array
    regions: Array
    size: float
    offset: float


@inline
def region_of(cells: Cells, spot: int) -> int:
    return int(cells.regions[(spot >> 16) * cells.opaque.shape[1] + (spot & 0xFFFF)])


@inline
def nearest_floor(cells: Cells, x: float, y: float, reach: float, region: int) -> int:
    """In one region, or with 0 in any."""
    size = cells.size
    height, width = cells.opaque.shape
    across, down, span = x / size + cells.offset, y / size + cells.offset, reach / size
    best, least = -1, math.inf
    for row in range(max(math.floor(down - span), 0), min(math.floor(down + span) + 1, height)):
        for column in range(max(math.floor(across - span), 0), min(math.floor(across + span) + 1, width)):
            away, cell = (column + 0.5 - across) ** 2 + (row + 0.5 - down) ** 2, row * width + column
            if cells.floor[cell] and away < least and (not region or cells.regions[cell] == region):
                best, least = row << 16 | column, away
    return best


@inline
def first_wall(cells: Cells, x: float, y: float, dx: float, dy: float, limit: float) -> float:
    opaque, size = cells.opaque, cells.size
    across, down = x / size + cells.offset, y / size + cells.offset
    column, row = math.floor(across), math.floor(down)
    while True:
        to_side = (column + (dx > 0) - across) / dx if dx else math.inf
        to_end = (row + (dy > 0) - down) / dy if dy else math.inf
        here, distance = opaque[row, column], min(to_side, to_end) * size
        if to_side <= to_end:
            column, side = column + (1 if dx > 0 else -1), EAST if dx > 0 else WEST
        else:
            row, side = row + (1 if dy > 0 else -1), SOUTH if dy > 0 else NORTH
        if distance > limit or not (0 <= column < opaque.shape[1] and 0 <= row < opaque.shape[0]):
            return math.inf
        if here & side or opaque[row, column] & SOLID:
            return distance
