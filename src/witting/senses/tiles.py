"""Entities sorted into square tiles, so that those near a cell can be read in a few runs."""

from typing import Any, NamedTuple

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, steady, unsigned

ENTRY = record(x="f8", y="f8", who="u4", spot="i4", shows="u1")


class Tiles(NamedTuple):
    """Tile ``t`` holds ``entries[first[t]:first[t + 1]]``. A tile is ``1 << shift`` cells wide."""

    first: Array
    entries: Array
    shift: int
    across: int
    width: int
    height: int


def new_tiles(grid: Any, population: int) -> Tiles:
    """Tiles about as many as the population, so that sorting it takes no longer on a larger map."""
    shift = 0
    while True:
        across, down = ((grid.width - 1) >> shift) + 1, ((grid.height - 1) >> shift) + 1
        if across * down <= population + 16:
            first, entries = np.zeros(across * down + 2, np.uint32), np.zeros(population, ENTRY)
            return Tiles(first, entries, shift, across, grid.width, grid.height)
        shift += 1


@inline
def tile_of(tiles: Tiles, spot: int) -> Any:
    return unsigned((spot >> 16 >> tiles.shift) * tiles.across + ((spot & 0xFFFF) >> tiles.shift))


@steady
@kernel
def sort_into(tiles: Tiles, look: Array, ids: Array) -> None:
    """Fill the tiles with these entities."""
    first, total = tiles.first, 0
    for tile in range(len(first)):
        first[tile] = 0
    for who in ids:
        first[tile_of(tiles, look[who].spot) + unsigned(2)] += 1
    for tile in range(len(first)):
        total += first[tile]
        first[tile] = total
    for who in ids:
        thing = look[who]
        cursor = tile_of(tiles, thing.spot) + unsigned(1)
        entry = tiles.entries[first[cursor]]
        first[cursor] += 1
        entry.x, entry.y, entry.who, entry.shows = thing.x, thing.y, who, thing.shows
        entry.spot = thing.spot


@inline
def tile_rows(tiles: Tiles, spot: int, reach: int) -> range:
    """The rows of tiles within ``reach`` cells of a spot."""
    row = spot >> 16
    return range(max(row - reach, 0) >> tiles.shift, (min(row + reach, tiles.height - 1) >> tiles.shift) + 1)


@inline
def run_of(tiles: Tiles, spot: int, reach: int, tile_row: int) -> range:
    """The indexes of the entries in one row of tiles that may lie within ``reach`` cells of a spot."""
    column, start = spot & 0xFFFF, tile_row * tiles.across
    left, right = max(column - reach, 0) >> tiles.shift, min(column + reach, tiles.width - 1) >> tiles.shift
    return range(tiles.first[unsigned(start + left)], tiles.first[unsigned(start + right + 1)])
