"""Where places are drawn: near those that they are linked to, and clear of each other."""

import math
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.workbench.packing import once_a_space

#: More places than this are drawn where they are said to be, or in rows.
_MOST_SPACED = 5000
#: Places with no positions are laid out by their distances, in links, from this many of them.
_LANDMARKS = 30
#: Places that are nearer than this push each other apart, over this many rounds.
_ROOM, _ROUNDS = 1.1, 150
#: Of the places in one square of that size, only so many push.
_MOST_PUSHING = 16


def link_starts(places: Any) -> Array:
    """The place that each of ``places.links`` leaves."""
    return np.repeat(np.arange(len(places.names)), np.diff(places.links.first))


@once_a_space
def place_points(places: Any) -> Array:
    """Where to draw each place: as their positions have them if all have one, but about 1 apart."""
    given, starts, ends = (
        [places.position(name) for name in places.names],
        link_starts(places),
        places.links.to,
    )
    count, across = len(given), math.ceil(math.sqrt(len(given)))
    placed, spaced = None not in given, 1 < count <= _MOST_SPACED
    if placed:
        points = np.array(given, float).reshape(-1, 2)
    elif spaced:
        points = _unfolded(_hops(places.links, count))
    else:
        points = np.array([divmod(index, across)[::-1] for index in range(count)], float)
    if len(starts) and (placed or spaced):
        points /= np.median(np.hypot(*(points[starts] - points[ends]).T)) or 1
    if spaced:
        points = _spaced(points, starts, ends)
    return np.asarray(points - points.min(axis=0, initial=np.inf) + 0.5)


def _hops(links: Any, count: int) -> Array:
    """The fewest links to each place from each landmark, which is the furthest from those before it.

    Places with no way between are set just beyond the rest.
    """
    neighbours = [each.tolist() for each in np.split(links.to, links.first[1:-1])]
    hops = np.full((min(count, _LANDMARKS), count), np.inf)
    for row in hops:
        found = {(landmark := int(hops.min(axis=0).argmax())): 0}
        for place in (queue := [landmark]):
            for other in neighbours[place]:
                if other not in found:
                    found[other] = found[place] + 1
                    queue.append(other)
        row[list(found)] = list(found.values())
    return np.asarray(np.minimum(hops, hops[np.isfinite(hops)].max() + 1))


def _unfolded(hops: Array) -> Array:
    """Points whose distances are near to these, by classical scaling from the landmarks."""
    squares = hops**2
    centred = squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares
    _, sizes, axes = np.linalg.svd(centred / 2, full_matrices=False)
    return np.asarray(axes[:2].T * np.sqrt(sizes[:2]))


def _spaced(points: Array, starts: Array, ends: Array) -> Array:
    """Shorten the long links, and push apart the places that are too close to draw."""
    turns = np.arange(len(points)) * 2.4
    points = points + 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    share = 1 / np.bincount(starts, minlength=1)[starts]
    for left in np.linspace(1, 0, _ROUNDS):
        ones, others = _neighbouring(points)
        movers = np.concatenate([ones, starts])
        offsets = points[movers] - points[np.concatenate([others, ends])]
        apart = np.maximum(np.hypot(*offsets.T), 1e-6)
        pushes = 0.4 * np.maximum(_ROOM - apart[: len(ones)], 0)
        pulls = 0.1 * left * share * np.maximum(apart[len(ones) :] - _ROOM, 0)
        moves = offsets.T * np.concatenate([pushes, -pulls]) / apart
        points = points + np.column_stack([np.bincount(movers, each, len(points)) for each in moves])
    return np.asarray(points)


def _neighbouring(points: Array) -> tuple[Array, Array]:
    """Pairs of points in the same square, or in squares that touch."""
    columns, rows = ((points - points.min(axis=0)) // _ROOM).astype(np.int64).T + 1
    squares = rows << 32 | columns
    order = np.argsort(squares)
    wanted = (
        squares[:, None] + [(down << 32) + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    ).ravel()
    first, stop = (np.searchsorted(squares[order], wanted, side) for side in ("left", "right"))
    counts = np.minimum(stop - first, _MOST_PUSHING)
    within = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    return np.repeat(np.arange(len(wanted)) // 9, counts), order[np.repeat(first, counts) + within]
