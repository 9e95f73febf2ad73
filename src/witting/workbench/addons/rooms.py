"""Rooms from the side: decks, lifts, smells, speech, and a hand that carries things."""

from typing import Any

import numpy as np

from witting.core import checks
from witting.core.errors import WittingError
from witting.core.names import Name
from witting.space.rooms import DECK_HEIGHT, Rooms
from witting.workbench.addons import Addon
from witting.workbench.addons.hand import hand_of, move_hand
from witting.workbench.bench import Bench
from witting.workbench.chronicle import up_to
from witting.workbench.commands import change
from witting.workbench.look import Look
from witting.workbench.packing import once_a_space
from witting.workbench.truth import cast_of
from witting.world.handles import Entity
from witting.world.world import World

#: Of more things than this, only the nearest to the chosen character are drawn.
_MOST_DRAWN = 400
#: The seconds for which a sound stays on show, and how many do.
_ECHO, _MOST_SOUNDS = 2.5, 12

addon = Addon("rooms", lambda world: isinstance(world.space, Rooms))
addon.real_time = True


@once_a_space
def _decks(rooms: Rooms) -> dict[str, Any]:
    def along(position: Any) -> float:
        return rooms.locate(position)[1]

    return {
        "rooms": [{"name": name, **span._asdict()} for name, span in rooms.spans.items()],
        "joins": [
            {
                "by": join.by,
                "x": max(rooms.spans[each].left for each in join.rooms),
                "deck": rooms.spans[join.rooms[0]].deck,
            }
            for join in rooms.joins.values()
            if join.by != "lift"
        ],
        "shafts": [
            {
                "x": along(rooms.stop_of(each, each.stops[0])),
                "decks": [rooms.spans[stop].deck for stop in rooms.rising(each)],
            }
            for each in rooms.shafts.values()
        ],
    }


@addon.scenery
def decks(world: World) -> dict[str, Any]:
    return _decks(world.space)


def _climbs(world: World) -> dict[Name, float]:
    """How many decks each moving lift is above the one that it left."""
    spans, now = world.space.spans, world._engine.common.clock.now
    return {
        name: (spans[duty.bound].deck - spans[world[name].position[0]].deck)
        * min((now - duty.left_at) / max(duty.due - duty.left_at, 1), 1)
        for name, duty in world._engine.habitat.lifts.duties.items()
        if duty.bound is not None and name in world
    }


def _aboard(world: World, centre: int | None = None) -> list[dict[str, Any]]:
    """Each thing, with its ``x`` along the decks and its ``deck``, which is a fraction in a moving lift."""
    things, names, cast, climbs = (
        world._engine.truth.things,
        world._engine.common.names.of,
        cast_of(world),
        _climbs(world),
    )
    things.settle()
    ids, found = cast.ids, []
    if len(ids) > _MOST_DRAWN:
        middle = things.look[ids[0] if centre is None else centre]
        away = np.hypot(things.look["x"][ids] - middle["x"], things.look["y"][ids] - middle["y"])
        ids = np.sort(ids[np.argsort(away, kind="stable")[:_MOST_DRAWN]])
    for who, (x, y) in zip(ids.tolist(), things.look[ids][["x", "y"]].tolist(), strict=True):
        thing = world[names[who]]
        deck = y / DECK_HEIGHT - 0.5 + climbs.get(names[things.outermost(who)], 0)
        figure = {"name": thing.name, "x": round(x, 2), "deck": round(deck, 3), "tags": thing.tags}
        figure |= {"inside": thing.inside, "stock": thing.get("food_value")}
        found.append(figure | _bearing(thing) if thing.name in cast.characters else figure)
    return found


def _bearing(character: Entity) -> dict[str, Any]:
    intent, mind = character.intent, character._engine.decision.system_of(character._id)
    young = hasattr(mind, "is_young") and mind.is_young(character._id)  # type: ignore[union-attr]
    return {
        "facing": character.facing,
        "awake": character.awake,
        "doing": intent and intent.kind,
        "young": young,
    }


@addon.part
def aboard(look: Look) -> list[dict[str, Any]]:
    return _aboard(look.world, look.character._id if look.character else None)


addon.sceneries["aboard"] = _aboard


@addon.part
def room_smells(look: Look) -> dict[str, list[float]]:
    fields = look.world.fields
    return {name: fields[name].round(3).tolist() for name in fields}


@addon.part
def voices(look: Look) -> list[dict[str, Any]]:
    """The latest sound from each source, if it is recent."""
    world, common, latest = look.world, look.world._engine.common, dict[Any, Any]()
    with look.run.reading():
        sounds = up_to(look.run.chronicle.sounds, world.ticks)[-max(round(_ECHO / world.dt), 1) :]
    for tick, made in sounds:
        for x, y, kind, source in made[["x", "y", "kind", "source"]][:_MOST_SOUNDS].tolist():
            if (world.ticks - tick) * world.dt < _ECHO and kind < len(common.symbols.texts) and y:
                who = common.names.of[source] if source >= 0 else None
                latest[who] = {
                    "who": who,
                    "words": common.symbols[kind],
                    "x": x,
                    "deck": y / DECK_HEIGHT - 0.5,
                }
    return list(latest.values())[-_MOST_SOUNDS:]


def _position(bench: Bench, room: Name, x: Any) -> Any:
    span = bench.run.world.space.span(room)
    return (
        room
        if x is None
        else (room, min(max(checks.number(x, "x") - span.left, 0.3), span.right - span.left - 0.3))
    )


@addon.command
def reach_to(bench: Bench, room: Name, x: float | None = None) -> None:
    """Move the hand, and what it holds. ``x`` is along the deck."""
    position = _position(bench, room, x)
    change(bench, None, lambda world: move_hand(world, position))


def _check_loose(world: World, name: Name) -> None:
    if name in world.space.shafts or {"door", "button"} & set(world[name].tags):
        raise WittingError(f"{name} is built into its room")


@addon.command
def pick_up(bench: Bench, name: Name) -> None:
    _check_loose(bench.run.world, name)

    def make(world: World) -> None:
        if (hand := hand_of(world)) not in (None, name):
            world.place(hand, world[name].position)
            world.place(name, hand)

    change(bench, None, make)


@addon.command
def put_down(bench: Bench, name: Name, room: Name, x: float | None = None) -> None:
    """Carry something to a room, whether or not the hand holds it yet."""
    _check_loose(bench.run.world, name)
    position = _position(bench, room, x)

    def make(world: World) -> None:
        move_hand(world, position)
        world.place(name, position)

    change(bench, f"carried {name} to the {room}", make)
