"""The cells that routes keep out of because of movable blockers."""

from typing import Any

import numpy as np

from witting.core.compile import Array, inline, kernel, wide
from witting.space.level.blockers import gap, in_the_way
from witting.space.level.geometry import Geometry
from witting.space.level.surface import centre_of, columns_near


@inline
def berth(geo: Geometry, blocker: Any, spot: int) -> float:
    """How far routes from or to a cell keep from a blocker: less than usual if the cell is close to it.

    The usual margin is such that any line through the cells beyond it keeps the agent's radius.
    """
    (x, y, z), usual = centre_of(geo, max(spot, 0)), geo.radius + 0.75 * geo.cell_size
    return min(gap(blocker, x, y), usual) if spot >= 0 and in_the_way(geo, blocker, z) else usual


@inline
def graze(geo: Geometry) -> float:
    """How near a walker may brush past a blocker without being stopped."""
    return max(geo.radius - 1.5 * geo.cell_size, 0.0)


@inline
def _leads_out(geo: Geometry, blocker: Any, end: int, spot: int, margin: float) -> bool:
    """Whether a cell is on the way out from a route's end that is right up against a blocker."""
    (x, y, _), (to_x, to_y, _) = centre_of(geo, max(end, 0)), centre_of(geo, spot)
    away, near = berth(geo, blocker, end), max(abs(to_x - x), abs(to_y - y)) <= margin + geo.cell_size
    same_side = min((x - blocker.x) * (to_x - blocker.x), (y - blocker.y) * (to_y - blocker.y)) >= 0
    onward = spot == end or (same_side and away + 1e-9 < berth(geo, blocker, spot))
    return away > -geo.cell_size and near and onward


@inline
def cover(geo: Geometry, blocker: Any, start: int, goal: int, spots: Array, count: int) -> int:
    """Append the cells that a blocker bars to a route between two. Those that do not fit still count."""
    margin = max(
        min(berth(geo, blocker, start), berth(geo, blocker, goal)), graze(geo) + 0.75 * geo.cell_size
    )
    left, right = columns_near(geo, blocker.x, blocker.y, blocker.half_x + margin)[:2]
    top, bottom = columns_near(geo, blocker.x, blocker.y, blocker.half_y + margin)[2:]
    for row in range(top, bottom):
        for spot in range(wide(geo.first[row * geo.across + left]), geo.first[row * geo.across + right]):
            if berth(geo, blocker, spot) < margin and not (
                _leads_out(geo, blocker, start, spot, margin) or _leads_out(geo, blocker, goal, spot, margin)
            ):
                if count < len(spots):
                    spots[count] = spot
                count += 1
    return count


@kernel
def _cover_all(geo: Geometry, blockers: Array, start: int, goal: int, spots: Array) -> int:
    count = wide(0)
    for blocker in blockers:
        count = cover(geo, blocker, start, goal, spots, count)
    return count  # type: ignore[no-any-return]


def barred_spots(geo: Geometry, blockers: Array, start: int, goal: int) -> Array:
    """The cells that a route between two keeps out of because of some blockers."""
    spots = np.zeros(0, np.int32)
    while len(blockers) and (count := _cover_all(geo, blockers, start, goal, spots)) > len(spots):
        spots = np.zeros(count, np.int32)
    return spots
