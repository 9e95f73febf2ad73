"""The doors, lifts and call buttons of rooms: the things themselves, and the lifts' journeys."""

from copy import deepcopy
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.names import Name
from witting.space.rooms import Rooms
from witting.world import cast

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: The seconds for which a lift that was called stays, so that the caller can get in.
DWELL = 4
WAIT = "wait"


def furnish(engine: "Engine") -> None:
    """Among rooms, make a thing of each side of each door, of each lift, and of each call button."""
    if not isinstance(rooms := engine.common.space, Rooms):
        return

    def add(name: str, at: Any, tag: str, **responses: Any) -> None:
        cast.add(engine, [name], {"at": at, "tags": [tag], "responses": responses}, None)

    for door in (join for join in rooms.joins.values() if join.by == "door"):
        for way, (here, there) in (("in", door.rooms), ("out", door.rooms[::-1])):
            through = {"leads_to": rooms.doorstep(there, here), "changes": {way: -1}}
            add(
                f"door from {here} to {there}",
                rooms.doorstep(here, there),
                "door",
                push=through,
                pull=through,
            )
    for name, shaft in rooms.shafts.items():
        down, up = ({"rides": way, "changes": {way: -1}} for way in ("down", "up"))
        add(name, rooms.stop_of(shaft, shaft.stops[0]), "elevator", push=down, pull=up)
        for stop in shaft.stops:
            add(f"{name} button in {stop}", rooms.button_of(shaft, stop), "button", push={"calls": name})


@dataclass
class Duty:
    """A lift's work. It is ``bound`` for a room from ``left_at`` until ``due``, or else free from ``due``."""

    bound: Name | None = None
    left_at: int = 0
    due: int = 0
    #: In order: each room that has called it, and the id of who did.
    calls: list[list[Any]] = field(default_factory=list)
    riders: list[int] = field(default_factory=list)


class Lifts:
    """On its way a lift is closed and looks like nothing. Callers and riders have a ``wait`` of 1."""

    def __init__(self, engine: "Engine") -> None:
        self._engine, self._things = engine, engine.truth.things
        #: By name: those that have work, or are dwelling.
        self.duties: dict[str, Duty] = {}

    def _room_of(self, who: int) -> Name:
        name: Name = self._engine.common.space.centre(self._things.look["spot"].item(who))
        return name

    def _stops(self, name: Any) -> list[Name]:
        """Of a lift that is in the world, from the lowest up."""
        space = self._engine.common.space
        working = name in getattr(space, "shafts", ()) and name in self._engine.world
        return space.rising(space.shafts[name]) if working else []

    def call(self, who: int, button: int, name: str) -> bool:
        if (room := self._room_of(button)) not in self._stops(name):
            return False
        duty, now = self.duties.setdefault(name, Duty()), self._engine.common.clock.now
        if duty.bound is None and self._room_of(self._things.id(name)) == room:
            return True
        if [room, who] not in duty.calls:
            duty.calls.append([room, who])
        self._keep_waiting([who], True)
        self._serve(name, duty, now)
        return True

    def board(self, who: int, lift: int, way: str) -> bool:
        """Those who set out the same way in one step ride together."""
        engine, now = self._engine, self._engine.common.clock.now
        name, room = str(engine.common.names.of[lift]), self._room_of(lift)
        stops = self._stops(name)[:: 1 if way == "up" else -1]
        if room not in stops[:-1] or self._things.outermost(lift) == who:
            return False
        duty, goal = self.duties.setdefault(name, Duty()), stops[stops.index(room) + 1]
        if duty.bound is None:
            self._set_out(name, duty, goal, now)
        if (duty.bound, duty.left_at) != (goal, now):
            return False
        engine.change(np.array([who], np.uint32), {"at": name}, None)
        duty.riders.append(who)
        self._keep_waiting([who], True)
        return True

    def advance(self) -> None:
        now = self._engine.common.clock.now
        for name, duty in list(self.duties.items()):
            if not self._stops(name):
                self._keep_waiting([*duty.riders, *(who for _, who in duty.calls)], False)
                del self.duties[name]
            elif now >= duty.due and duty.bound is not None:
                self._arrive(name, duty, now)
            elif now >= duty.due and not duty.calls:
                del self.duties[name]
            else:
                self._serve(name, duty, now)

    def _serve(self, name: str, duty: Duty, now: int) -> None:
        if duty.calls and duty.bound is None and now >= duty.due:
            self._set_out(name, duty, duty.calls[0][0], now)

    def _set_out(self, name: str, duty: Duty, goal: Name, now: int) -> None:
        rooms, lift = self._engine.common.space, self._things.id(name)
        decks = abs(rooms.spans[goal].deck - rooms.spans[self._room_of(lift)].deck)
        duty.bound, duty.left_at = goal, now
        duty.due = now + round(decks * rooms.shafts[name].ride_time * SECOND)
        self._engine.change(np.array([lift], np.uint32), {"closed": True, "appears": []}, None)

    def _arrive(self, name: str, duty: Duty, now: int) -> None:
        engine, lift, rooms = self._engine, self._things.id(name), self._engine.common.space
        at, riders = rooms.stop_of(rooms.shafts[name], duty.bound), self._things.inside(lift)
        engine.change(np.array([lift], np.uint32), {"at": at, "closed": False, "appears": None}, None)
        if len(riders):
            engine.place(riders, [at] * len(riders), None)
        callers = [who for room, who in duty.calls if room == duty.bound]
        self._keep_waiting([*duty.riders, *callers], False)
        duty.calls = [call for call in duty.calls if call[0] != duty.bound]
        duty.bound, duty.due, duty.riders = None, now + DWELL * SECOND, []

    def _keep_waiting(self, ids: list[int], waiting: bool) -> None:
        """Nothing is learnt from this: it is no response."""
        self._engine.habitat.change_bodies(np.array(ids, np.int64), {WAIT: 1 if waiting else -1})

    def state(self) -> list[Any]:
        return [[name, asdict(duty)] for name, duty in self.duties.items()]

    def restore(self, state: list[Any]) -> None:
        self.duties = {name: Duty(**deepcopy(duty)) for name, duty in state}
