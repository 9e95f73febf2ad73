"""A grid's doors as they stand, and what that makes opaque or muffled."""

from functools import cached_property
from typing import Any

import numpy as np

from witting.core.common import Common
from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.core.events import Events
from witting.core.names import DOOR as DOOR_PREFIX
from witting.core.percepts import DOOR
from witting.core.predicates import CLOSED, FLAG, LOCKED
from witting.space.spread import tolls
from witting.space.thin import SOLID, obstacles
from witting.truth.things import Things

#: A shut door muffles a sound as much as this many cells of open floor.
MUFFLING = 6.0
#: The arrays that are made on first use, and then kept up to date.
_LAYERS = ("shut", "opaque", "deaf", "toll")


class Doors:
    """Each door is an entity named for its cell, with the attributes ``closed`` and ``locked``."""

    def __init__(self, common: Common, things: Things, events: Events) -> None:
        self._common, self._things, self._events = common, things, events
        #: Ids by spot.
        self.ids: dict[int, int] = {}

    def follow_layout(self) -> None:
        """Match the doors to the space, which is new or edited. New doors are shut."""
        grid, things = self._common.space, self._things
        for name in _LAYERS:
            self.__dict__.pop(name, None)
        spots = grid.door_spots.tolist()
        for spot in sorted(self.ids.keys() - spots):
            things.destroy(self.ids.pop(spot))
        for spot in spots:
            self.ids[spot] = self._common.names.enter(f"{DOOR_PREFIX}{spot & 0xFFFF},{spot >> 16}")
        if new := [spot for spot in spots if not things.exists(self.ids[spot])]:
            ids = np.array([self.ids[spot] for spot in new], np.uint32)
            things.create(ids, DOOR)
            things.put(ids, *grid.locate_many([grid.centre(spot) for spot in new]))
            things.assign(ids, CLOSED, 1.0, FLAG)
            things.assign(ids, LOCKED, 0.0, FLAG)
            things.restyle(ids)

    def at(self, position: Any) -> int:
        """The id of the door at a position."""
        grid = self._common.space
        if not grid.dims:
            raise WittingError("places have no doors; change the link with world.edit")
        if grid.dims == 3:
            raise WittingError("a level has no doors; place or remove a thing with blocks_movement instead")
        spot = grid.locate(position, "the door's position")[0]
        if spot not in self.ids:
            raise WittingError(f"there is no door at {brief(position)}; the doors are at {brief(grid.doors)}")
        return self.ids[spot]

    def is_locked(self, door: int) -> bool:
        return bool(self._things.value[door, LOCKED])

    def set(self, door: int, closed: bool, locked: bool, by: int = -1) -> None:
        things, names = self._things, self._common.names.of
        if (closed, locked) == (things.look[door]["shut"], self.is_locked(door)):
            return
        things.assign(door, CLOSED, closed, FLAG)
        things.assign(door, LOCKED, locked, FLAG)
        things.restyle(door)
        y, x = divmod(int(things.look[door]["spot"]), 1 << 16)
        made = self.__dict__
        for layer in (made[name] for name in ("opaque", "deaf") if name in made):
            layer[y, x] = int(layer[y, x]) & ~SOLID | closed
        if "shut" in made:
            self.shut[y, x] = closed
        if "toll" in made:
            self.toll["extra"][y, x] = MUFFLING * closed
        state = "locked" if locked else "shut" if closed else "open"
        self._events.emit("door", names[by] if by >= 0 else None, names[door], state=state)

    def _cells(self, shut: bool) -> tuple[Array, Array]:
        look = self._things.look[list(self.ids.values())]
        spots = look["spot"][look["shut"] == shut]
        return spots >> 16, spots & 0xFFFF

    @cached_property
    def shut(self) -> Array:
        """``[y, x]``: the doors that are shut."""
        shut = np.zeros(self._common.space.walkable.shape, np.bool_)
        shut[self._cells(shut=True)] = True
        return shut

    @cached_property
    def opaque(self) -> Array:
        """``[y, x]``: what stops sight now, as ``sightlines.blocker`` reads it."""
        grid = self._common.space
        solid = ~grid.transparent
        solid[self._cells(shut=False)] = False
        return obstacles(solid, grid.sides)

    @cached_property
    def toll(self) -> Array:
        """``[y, x]``: a sound's way, for ``spread_cells``. Sound passes where sight or a walker can."""
        grid = self._common.space
        toll = tolls(grid.transparent | grid.walkable, grid.sides)
        toll["extra"][self._cells(shut=True)] = MUFFLING
        return toll

    @cached_property
    def deaf(self) -> Array:
        """``[y, x]``: what a sound cannot cross freely, as ``sightlines.blocker`` reads it."""
        return obstacles(self.toll["extra"] > 0, self._common.space.sides)
