"""What is truly near a position. Users' senses ask for each character, so things are sorted into tiles."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core import checks
from witting.core.common import Common
from witting.core.compile import Array, inline, kernel, steady
from witting.core.names import Name
from witting.core.percepts import THING
from witting.memory.reading import distances
from witting.space.points import pinpoint
from witting.truth.things import Things

_THINGS_A_TILE = 4


class _Tiles(NamedTuple):
    """A square of ``side`` tiles each way. Tile ``t`` holds ``ids[first[t]:first[t + 1]]``.

    ``frame`` has the least x, the least y, and the width of a tile.
    """

    frame: Array
    side: int
    first: Array
    ids: Array


class Vicinity:
    """The tiles are made by the first question after anything has moved."""

    def __init__(self, common: Common, things: Things) -> None:
        self._common, self._things = common, things
        self._made_at = -1, -1

    def near(self, position: Any, radius: Any) -> list[Name]:
        things, space, limit = self._things, self._common.space, checks.extent(radius, "radius")
        if self._made_at != (things.revision, things.moves):
            self._sort()
        if space.dims:
            _, x, y, z = pinpoint(space, position, "near")
            ids, away = self._found, self._away
            count = _gather(self._tiles, things.look, float(x), float(y), float(z), float(limit), ids, away)
            within: Any = slice(count)
        else:
            ids = self._tiles.ids
            away = distances(space, position, things.look.take(ids))
            within = away <= limit
        names = self._common.names.of
        return [
            names[who] for _, who in sorted(zip(away[within].tolist(), ids[within].tolist(), strict=True))
        ]

    def _sort(self) -> None:
        things = self._things
        things.settle()
        self._made_at = things.revision, things.moves
        ids = things.present.compress(things.traits["kind"].take(things.present) == THING)
        side = math.isqrt(len(ids) // _THINGS_A_TILE) + 1
        self._tiles = _Tiles(np.zeros(3), side, np.zeros(side * side + 2, np.int64), ids.copy())
        self._found, self._away = np.empty_like(ids), np.empty(len(ids))
        if self._common.space.dims:
            _sort_into(self._tiles, things.look, ids)


@inline
def _tile(tiles: _Tiles, value: float, axis: int) -> int:
    return int(min(max((value - tiles.frame[axis]) / tiles.frame[2], 0.0), tiles.side - 1.0))


@kernel
def _sort_into(tiles: _Tiles, look: Array, ids: Array) -> None:
    left = top = math.inf
    right = bottom = -math.inf
    for who in ids:
        left, right = min(left, look[who].x), max(right, look[who].x)
        top, bottom = min(top, look[who].y), max(bottom, look[who].y)
    frame, first = tiles.frame, tiles.first
    if len(ids):
        frame[0], frame[1] = left, top
    frame[2] = max(right - left, bottom - top, 1e-9) / tiles.side
    for who in ids:
        first[_tile(tiles, look[who].y, 1) * tiles.side + _tile(tiles, look[who].x, 0) + 2] += 1
    for tile in range(2, len(first)):
        first[tile] += first[tile - 1]
    for who in ids:
        cursor = _tile(tiles, look[who].y, 1) * tiles.side + _tile(tiles, look[who].x, 0) + 1
        tiles.ids[first[cursor]] = who
        first[cursor] += 1


@steady
@kernel
def _gather(
    tiles: _Tiles, look: Array, x: float, y: float, z: float, limit: float, found: Array, away: Array
) -> int:
    reach = limit * (1 + 1e-9) + 1e-9  # Rounding must not leave out a tile at the very edge.
    count, left, right = 0, _tile(tiles, x - reach, 0), _tile(tiles, x + reach, 0)
    for row in range(_tile(tiles, y - reach, 1), _tile(tiles, y + reach, 1) + 1):
        for who in tiles.ids[
            tiles.first[row * tiles.side + left] : tiles.first[row * tiles.side + right + 1]
        ]:
            thing = look[who]
            found[count] = who
            away[count] = math.sqrt((thing.x - x) ** 2 + (thing.y - y) ** 2 + (thing.z - z) ** 2)
            count += away[count] <= limit
    return count
