"""Walking a character by the keys. It is all done by orders, so a recording replays it."""

import math
from typing import Any

import numpy as np

from witting.core.intents import Intent
from witting.core.names import Name
from witting.space.thin import EAST, NORTH, SOUTH, WEST
from witting.workbench.levels import stride_ahead
from witting.workbench.placing import place_points
from witting.world.world import World

#: A link is taken if it leads within this cosine of the way that is pressed.
_ROUGHLY = 0.35
#: In a level it aims this many metres ahead, beyond what one tick can walk.
_STRIDE = 0.5


class Steering:
    """While a key is held, it aims one cell or place ahead. Between keys, it waits."""

    def __init__(self, name: Name) -> None:
        self.name = name
        self._way = 0.0, 0.0
        #: The spots on which it stood at its last order, and when its key was pressed.
        self._from = self._pressed = -1

    def turn(self, world: World, way: tuple[float, float]) -> None:
        """A tap moves one cell. A longer walk ends where its key is let go."""
        self._way = way
        if any(way):
            self._pressed = self._spot(world)
        if any(way) or self._spot(world) != self._pressed:
            self._order(world)

    def walk(self, world: World, position: Any) -> None:
        """Find its own way to a position, and wait there."""
        self._way = 0.0, 0.0
        world.order(self.name, Intent("go", to=position))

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
        if (goal := self._goal(world) if any(self._way) else self._rest(world)) != me.position:
            intent = Intent("go", to=goal)
        elif any(self._way):
            intent.facing = math.degrees(math.atan2(self._way[1], self._way[0]))
        world.order(self.name, intent)

    def _rest(self, world: World) -> Any:
        """On a grid it goes on to the middle of its cell, unless it is past it."""
        me = world[self.name]
        if world.space.dims != 2 or me.outcome or self._pressed < 0:
            return me.position
        centre, angle = world.space.centre(self._from), math.radians(me.facing)
        ahead = np.subtract(centre, me.position) @ (math.cos(angle), math.sin(angle)) > 0
        return centre if ahead else me.position

    def _goal(self, world: World) -> Any:
        space, me, (across, down) = world.space, world[self.name], self._way
        if space.dims == 3:
            return stride_ahead(space, me.position, self._way, _STRIDE + me.speed * world.dt) or me.position
        way = int(np.sign(across)), int(np.sign(down))
        goal = (_cell_ahead if space.dims else _place_ahead)(space, self._from, way)
        return space.centre(self._from) if goal is None else goal


def _cell_ahead(grid: Any, spot: int, way: tuple[int, int]) -> Any:
    """The next cell that way. At a wall it slides along, or steps aside to a doorway that it just missed."""
    cell, (dx, dy) = divmod(spot, 1 << 16)[::-1], way
    for step in (way, (dx, 0), (0, dy)):
        if any(step) and (ahead := _beyond(grid, cell, step)):
            return grid.centre(ahead[1] << 16 | ahead[0])
    sides = () if dx and dy else (_beyond(grid, cell, (dy, dx)), _beyond(grid, cell, (-dy, -dx)))
    gaps = [side for side in sides if side and _beyond(grid, side, way)]
    return grid.centre(gaps[0][1] << 16 | gaps[0][0]) if len(gaps) == 1 else None


def _beyond(grid: Any, cell: tuple[int, ...], step: tuple[int, int]) -> tuple[int, int] | None:
    """The cell that a step leads to, if it can be taken."""
    (column, row), (dx, dy) = cell, step
    x, y = column + dx, row + dy
    if not (0 <= x < grid.width and 0 <= y < grid.height and grid.walkable[y, x]):
        return None
    if dx and dy and not grid.walkable[[y, row], [column, x]].all():
        return None
    walled = 0 if grid.sides is None else grid.sides[row, column]
    return None if walled & ((0, EAST, WEST)[dx] | (0, SOUTH, NORTH)[dy]) else (x, y)


def _place_ahead(places: Any, spot: int, way: tuple[int, int]) -> Any:
    links, points = places.links, place_points(places)
    rows = slice(links.first[spot], links.first[spot + 1])
    ends = links.to[rows][np.isfinite(links.length[rows])]
    offsets = points[ends] - points[spot]
    cosines = offsets @ way / np.maximum(np.hypot(*offsets.T) * math.hypot(*way), 1e-9)
    return places.centre(int(ends[cosines.argmax()])) if cosines.max(initial=-1) > _ROUGHLY else None
