"""The moves that can be made from each spot. They come from the layout, which every character knows."""

from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, inline, unsigned
from witting.space.astar import entry_masks
from witting.space.cells import STEP_X, STEP_Y, centre_of
from witting.space.rooms import Rooms
from witting.space.ways import ways_of

_COMPASS = ("east", "south_east", "south", "south_west", "west", "north_west", "north", "north_east")
#: A move in a level aims this many metres ahead.
_STRIDE = 1.0
_MOST_LINKS = 16


class Moves(NamedTuple):
    """On a grid, ``entries`` is that of its routes. Elsewhere ``ahead[spot, way]`` is a spot, or -1.

    ``points[spot]`` is a spot's ``x``, ``y`` and ``z``, if spots have them.
    """

    entries: Array
    ahead: Array
    points: Array
    cell_size: float
    offset: float


def move_names(space: Any) -> list[str]:
    """East is +x, and south is +y on a grid and +z in a level."""
    if isinstance(space, Rooms):
        return ["left", "right"]
    if space.dims:
        return list(_COMPASS)
    return [
        f"link_{index}" for index in range(min(np.diff(ways_of(space).first).max(initial=0), _MOST_LINKS))
    ]


def find_moves(space: Any, count: int) -> Moves:
    entries, ahead, points = np.zeros((0, 0), np.uint8), np.zeros((0, count), np.int32), np.zeros((0, 3))
    if space.dims == 2:
        entries = entry_masks(space.walkable, space.sides, space.ways)
        return Moves(entries, ahead, points, float(space.cell_size), float(space.offset))
    if space.dims == 3:
        ahead, points = _strides(space), np.ascontiguousarray(space.floor[:, [0, 2, 1]])
    elif isinstance(space, Rooms):
        ahead, points = _along_decks(space.plan_view[0])
    else:
        ahead = _neighbours(space, count)
    return Moves(entries, ahead, points, 1.0, 0.0)


def _along_decks(rooms: Array) -> tuple[Array, Array]:
    """A move heads for the middle of the next room. Doors and lifts are things, to go to and use."""
    points = np.column_stack([(rooms["left"] + rooms["right"]) / 2, rooms["y"], np.zeros(len(rooms))])
    return rooms["beside"].copy(), points


def _strides(level: Any) -> Array:
    """Each way is followed over the floor for a stride, or until it is stopped."""
    links = level.geometry.links
    ahead: Array = links.copy()
    cells = np.round(_STRIDE / (level.cell_size * np.hypot(STEP_X, STEP_Y, dtype=float)))
    for taken in range(1, int(cells.max())):
        further = links[ahead, np.arange(len(_COMPASS))]
        ahead = np.where((ahead >= 0) & (further >= 0) & (taken < cells), further, ahead)
    return np.ascontiguousarray(ahead, np.int32)


def _neighbours(space: Any, count: int) -> Array:
    ways = ways_of(space)
    places = np.repeat(np.arange(len(space.names)), np.diff(ways.first))
    ranks = np.arange(len(places)) - ways.first[places]
    ahead = np.full((len(space.names), count), -1, np.int32)
    ahead[places[ranks < count], ranks[ranks < count]] = ways.to[ranks < count]
    return ahead


@inline
def spot_ahead(moves: Moves, spot: int, way: int) -> int:
    """Where a move leads, or -1 if the layout bars it."""
    if not moves.entries.size:
        return moves.ahead[unsigned(spot), unsigned(way)]  # type: ignore[no-any-return]
    x, y = (spot & 0xFFFF) + STEP_X[unsigned(way)], (spot >> 16) + STEP_Y[unsigned(way)]
    inside = 0 <= y < moves.entries.shape[0] and 0 <= x < moves.entries.shape[1]
    return y << 16 | x if inside and moves.entries[unsigned(y), unsigned(x)] >> (way ^ 4) & 1 else -1


@inline
def point_of(moves: Moves, spot: int) -> tuple[float, float, float]:
    if moves.entries.size:
        x, y = centre_of(spot, moves.cell_size, moves.offset)
        return x, y, 0.0
    if len(moves.points):
        return moves.points[spot, 0], moves.points[spot, 1], moves.points[spot, 2]
    return 0.0, 0.0, 0.0
