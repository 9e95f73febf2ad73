"""Walking a character by the keys. It is all done by orders, so a recording replays it."""

import math
from typing import Any

import numpy as np

from witting.core.intents import Intent
from witting.core.names import Name
from witting.space.thin import EAST, NORTH, SOUTH, WEST
from witting.workbench.ground import place_points
from witting.workbench.levels import stride_ahead
from witting.world.world import World

#: A link is taken if it leads within this cosine of the way that is pressed.
_ROUGHLY = 0.35
#: In a level it aims this many metres ahead, beyond what one tick can walk.
_STRIDE = 0.5


class Steering:
    """While a key is held, it aims one cell or place ahead. Between keys, it waits."""

    def __init__(self, name: Name) -> None:
        self.name, self._from = name, -1
        self._way = 0.0, 0.0

    def turn(self, world: World, way: tuple[float, float]) -> None:
        """A step that has begun is finished, so that a tap moves one cell."""
        self._way = way
        if any(way) or self._from < 0:
            self._order(world)

    def drive(self, world: World) -> None:
        """Call before each step."""
        if self.name in world and (
            world[self.name].outcome or (any(self._way) and self._spot(world) != self._from)
        ):
            self._order(world)

    def _spot(self, world: World) -> int:
        return int(world.space.locate(world[self.name].position)[0])

    def _order(self, world: World) -> None:
        me, self._from = world[self.name], self._spot(world)
        intent = Intent("wait")
        if any(self._way):
            if (goal := self._goal(world)) != me.position:
                intent = Intent("go", to=goal)
            else:
                intent.facing = math.degrees(math.atan2(self._way[1], self._way[0]))
        world.order(self.name, intent)

    def _goal(self, world: World) -> Any:
        space, me, (across, down) = world.space, world[self.name], self._way
        if space.dims == 3:
            return stride_ahead(space, me.position, self._way, _STRIDE + me.speed * world.dt) or me.position
        way = int(np.sign(across)), int(np.sign(down))
        goal = (_cell_ahead if space.dims else _place_ahead)(space, self._from, way)
        return space.centre(self._from) if goal is None else goal


def _cell_ahead(grid: Any, spot: int, way: tuple[int, int]) -> Any:
    """The next cell that way; against a wall, a slanting way slides along it."""
    row, column = divmod(spot, 1 << 16)
    for dx, dy in (way, (way[0], 0), (0, way[1])):
        x, y = column + dx, row + dy
        if not (dx or dy) or not (0 <= x < grid.width and 0 <= y < grid.height):
            continue
        if grid.walkable[[y, y, row], [x, column, x]].all() or (grid.walkable[y, x] and not (dx and dy)):
            walled = 0 if grid.sides is None else grid.sides[row, column]
            if not walled & ((0, EAST, WEST)[dx] | (0, SOUTH, NORTH)[dy]):
                return grid.centre(y << 16 | x)
    return None


def _place_ahead(places: Any, spot: int, way: tuple[int, int]) -> Any:
    links, points = places.links, place_points(places)
    rows = slice(links.first[spot], links.first[spot + 1])
    ends = links.to[rows][np.isfinite(links.length[rows])]
    offsets = points[ends] - points[spot]
    cosines = offsets @ way / np.maximum(np.hypot(*offsets.T) * math.hypot(*way), 1e-9)
    return places.centre(int(ends[cosines.argmax()])) if cosines.max(initial=-1) > _ROUGHLY else None
