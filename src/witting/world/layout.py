"""The layout of a running world: taking it up, editing it, and its doors."""

from typing import Any

import numpy as np

from witting.core import checks
from witting.core.compile import Array, kernel
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import Name
from witting.core.percepts import THING
from witting.memory.reading import distances
from witting.space.points import pinpoint
from witting.world import cast
from witting.world.engine import Engine

_PLACE_EDITS = ("add", "disconnect", "connect")


def adopt(engine: Engine, space: Any) -> None:
    """Make a space, new or edited, the world's own."""
    if space.dims:
        engine.common.space = space
        if space.dims == 2:
            engine.truth.doors.follow_layout()
        engine.knowledge.facts.fit()
    else:
        cast.follow_places(engine, space.frozen())
    engine.truth.things.revision += 1
    engine.arbiter.plans.drop()


def edit(engine: Engine, at: Any, changes: dict[str, Any]) -> None:
    space = engine.common.space
    if space.dims == 3:
        raise WittingError(
            "a level cannot be edited; add or place things with blocks_movement or blocks_sight"
        )
    if not changes:
        raise WittingError(
            f"edit needs a change, such as {'walkable=True' if space.dims else 'connect=(a, b)'}"
        )
    adopt(engine, space.edited(at, **changes) if space.dims else _edited_places(space, at, changes))


def _edited_places(places: Any, at: Any, changes: dict[str, Any]) -> Any:
    """``add=name`` or ``connect=(a, b)``, with that method's keywords, or ``disconnect=(a, b)``."""
    edits = [key for key in _PLACE_EDITS if key in changes]
    if at is not None or len(edits) != 1:
        if at is None and not edits:
            raise unknown("edit", next(iter(changes)), _PLACE_EDITS)
        raise WittingError("among places, edit takes one of add=name, connect=(a, b) and disconnect=(a, b)")
    places, changes = places.copy(), dict(changes)
    given = changes.pop(edits[0])
    if edits == ["add"]:
        places.add(given, **changes)
    elif not isinstance(given, list | tuple) or len(given) != 2:
        raise WittingError(f"{edits[0]} takes a pair of places, not {brief(given)}")
    elif edits == ["connect"]:
        places.connect(*given, **changes)
    elif changes:
        raise WittingError(f"disconnect takes no {next(iter(changes))}=")
    else:
        places.disconnect(*given)
    return places


def set_door(engine: Engine, at: Any, open: Any, locked: Any) -> None:
    doors = engine.truth.doors
    door = doors.at(at)
    open = None if open is None else checks.flag(open, "open")
    locked = None if locked is None else checks.flag(locked, "locked")
    if open and locked:
        raise WittingError("a door cannot be both open and locked")
    if open is None and locked is None:
        raise WittingError("set_door needs open= or locked=")
    closed = not open if open is not None else locked or bool(engine.truth.things.look[door]["shut"])
    doors.set(door, closed, locked if locked is not None else closed and doors.is_locked(door))


def near(engine: Engine, position: Any, radius: Any) -> list[Name]:
    things, limit = engine.truth.things, checks.extent(radius, "radius")
    things.settle()
    space, ids = engine.common.space, things.present
    if space.dims:
        _, x, y, z = pinpoint(space, position, "near")
        boxed = np.empty_like(ids)
        ids = boxed[: _in_box(things.look, ids, float(x), float(y), float(z), float(limit), boxed)]
    ids = ids[things.traits["kind"][ids] == THING]
    away = distances(space, position, things.look.take(ids))
    within = np.flatnonzero(away <= limit)
    names = engine.common.names.of
    return [names[who] for who in ids[within[np.argsort(away[within], kind="stable")]].tolist()]


@kernel
def _in_box(look: Array, ids: Array, x: float, y: float, z: float, reach: float, boxed: Array) -> int:
    count = 0
    for who in ids:
        thing = look[who]
        if abs(thing.x - x) <= reach and abs(thing.y - y) <= reach and abs(thing.z - z) <= reach:
            boxed[count] = who
            count += 1
    return count
