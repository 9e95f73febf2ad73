"""The layout of a running world: taking it up, editing it, and its doors."""

from typing import Any

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown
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


def set_doors_as_drawn(engine: Engine) -> None:
    """Lock and open those of a new world's doors that its map says so of."""
    grid, doors = engine.common.space, engine.truth.doors
    if grid.dims == 2:
        for positions, locked in ((grid.features.open, False), (grid.features.locked, True)):
            for spot in doors.ids.keys() & {grid.locate(each)[0] for each in positions}:
                doors.set(doors.ids[spot], closed=locked, locked=locked)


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
