"""What scripts need to know of each kind of space."""

from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.minds.brain.records import FLOOR, PLACES, ROOMS, Ground
from witting.space.level.surface import find_spots
from witting.space.points import pace_of
from witting.space.rooms import PASSAGE, Rooms

#: How far a stroll goes at most, in cells, metres or units of a room.
STROLL_LENGTH = 5
#: How near a thing has to be: on a grid the next cell, diagonals included.
_NEXT_CELL, _AT_HAND = 1.45, 0.8


def ground_of(space: Any) -> Ground:
    pace, none = pace_of(space), np.zeros(0, np.int32)
    if isinstance(space, Rooms):
        return Ground(ROOMS, pace, _AT_HAND, space.links.first, space.links.to, space.plan_view[1])
    near = pace * (_NEXT_CELL if space.dims == 2 else _AT_HAND)
    return Ground(FLOOR if space.dims else PLACES, pace, near, none, none, np.zeros(0, PASSAGE))


def centres(space: Any, spots: Array) -> Array:
    """The engine's three coordinates for the centre of each spot."""
    points = np.zeros((len(spots), 3))
    if space.dims == 3:
        points[:] = space.floor[spots][:, [0, 2, 1]]
    elif space.dims:
        points[:, :2] = (
            np.column_stack([spots & 0xFFFF, spots >> 16]) + 0.5 - space.offset
        ) * space.cell_size
    elif isinstance(space, Rooms):
        points[:, :2] = space.middles(spots)
    return points


def stroll_ends(space: Any, own: Array, ways: Array, luck: Array) -> tuple[Array, Array]:
    """The spot and the point that each comes to, walking its way until the floor ends.

    ``own`` are ``SELF`` records. Places have no directions, so there ``luck``, a whole number, picks a link.
    """
    points = np.column_stack([own["x"], own["y"], own["z"]])
    if isinstance(space, Rooms):
        rooms, rightwards = space.plan_view[0], ways[:, 0] > 0
        points[:, 0] += np.where(rightwards, STROLL_LENGTH, -STROLL_LENGTH)
        here = rooms[own["spot"]]
        beside = here["beside"][np.arange(len(own)), rightwards.astype(int)]
        onward = (beside >= 0) & ((points[:, 0] < here["left"]) | (points[:, 0] > here["right"]))
        spots = np.where(onward, beside, own["spot"])
        points[:, 0] = np.clip(points[:, 0], rooms["left"][spots] + 0.5, rooms["right"][spots] - 0.5)
        return spots, points
    if not space.dims:
        first, stop = space.links.first[own["spot"]], space.links.first[own["spot"] + 1]
        spots, linked = own["spot"].copy(), stop > first
        spots[linked] = space.links.to[(first + luck % np.maximum(stop - first, 1))[linked]]
        return spots, points
    stride = ways / np.sqrt((ways * ways).sum(axis=1, keepdims=True)) * pace_of(space)
    spots, going = own["spot"].copy(), np.ones(len(own), np.bool_)
    for _ in range(STROLL_LENGTH):
        points[:, :2] += stride
        ahead = _floor_at(space, points)
        going &= ahead >= 0
        spots[going] = ahead[going]
    return spots, centres(space, spots)


def _floor_at(space: Any, points: Array) -> Array:
    """The spot at each point, or -1 where nobody can stand."""
    spots = np.full(len(points), -1, np.int32)
    if space.dims == 3:
        find_spots(space.geometry, points, False, spots)
        return spots
    x, y = np.floor(points[:, :2] / space.cell_size + space.offset).astype(np.int32).T
    open_floor = (x >= 0) & (x < space.width) & (y >= 0) & (y < space.height)
    open_floor[open_floor] = space.walkable[y[open_floor], x[open_floor]]
    return np.where(open_floor, y << 16 | x, spots)
