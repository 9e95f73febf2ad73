"""The world as it is, in the form that the page draws."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from witting.core.compile import Array
from witting.core.names import Name
from witting.core.percepts import THING
from witting.core.predicates import BURNING, LIGHT_RADIUS, LOCKED
from witting.minds.system import Mind
from witting.workbench import levels
from witting.workbench.packing import encoded, once_a_space
from witting.world.world import World

#: The first thing with one of these tags is the one that the keys steer.
_PLAYER_TAGS = ("player", "user", "intruder")
_CHARACTER, _HIDDEN, _GLOWS = 1, 2, 4
_SHUT, _LOCKED = 1, 2


@once_a_space
def _kinds_met(space: Any) -> dict[str, int]:
    """A kind keeps its number, and so its colour, when others leave."""
    return {}


class Cast:
    """Who and what is in a world. Each first tag is a *kind*, which has a colour; characters' come first."""

    def __init__(self, world: World) -> None:
        things, common = world._engine.truth.things, world._engine.common
        self.revision = things.revision
        self.ids: Array = np.flatnonzero(things.traits["kind"] == THING)
        traits, names = things.traits[self.ids], world.names
        symbols = traits["tags"].tolist()
        order = traits["tags"][np.argsort(~traits["character"], kind="stable")].tolist()
        tags = {symbol: common.symbols[symbol] or () for symbol in dict.fromkeys(order)}
        self._kinds = _kinds_met(world.space)
        for kind in (each[0] for each in tags.values() if each):
            self._kinds.setdefault(kind, len(self._kinds))
        kinds = {symbol: self.kind_of(each) for symbol, each in tags.items()}
        played = {symbol for symbol, each in tags.items() if set(each) & set(_PLAYER_TAGS)}
        self.player = next((name for name, tag in zip(names, symbols, strict=True) if tag in played), None)
        self.characters = set(world.characters)
        self.part = {
            "names": names,
            "kinds": [kinds[symbol] for symbol in symbols],
            "characters": world.characters,
            "player": self.player,
        }

    def kind_of(self, tags: tuple[str, ...]) -> int:
        return self._kinds.get(tags[0], -1) if tags else -1


_CASTS: WeakKeyDictionary[World, Cast] = WeakKeyDictionary()


def cast_of(world: World) -> Cast:
    if world not in _CASTS or _CASTS[world].revision != world._engine.truth.things.revision:
        _CASTS[world] = Cast(world)
    return _CASTS[world]


def names_with(world: World, mind: type[Mind], most: int | None = None) -> list[Name]:
    """Those who have a kind of mind, or the first so many."""
    system, names = world._engine.decision.minds.get(mind.keyword), world._engine.common.names.of
    return [names[who] for who in system.roster.members[:most].tolist()] if system else []


def poses(world: World) -> dict[str, str]:
    """For each of the cast, three numbers (its point and its facing) and a byte of flags.

    In a level there are four more: the height of its feet, and its ``sizes``.
    """
    things, space, ids = world._engine.truth.things, world.space, cast_of(world).ids
    things.settle()
    look, traits = things.look.take(ids), things.traits.take(ids)
    numbers = np.zeros((len(ids), 3), "<f4")
    if space.dims == 3:
        points = levels.points_of(space, np.column_stack([look[axis] for axis in "xzy"]))
        numbers = np.column_stack([points, points[:, 2], levels.sizes(space, things, ids)]).astype("<f4")
    elif space.dims:
        numbers[:, 0], numbers[:, 1] = (look[axis] / space.cell_size + space.offset for axis in "xy")
    else:
        numbers[:, 0] = look["spot"]
    numbers[:, 2] = traits["facing"]
    glows = np.zeros(len(ids), np.bool_)
    for predicate in (BURNING, LIGHT_RADIUS):
        if things.used >> predicate & 1:
            glows |= things.value[ids, predicate] > 0
    flags = traits["character"] * _CHARACTER | ((look["shows"] == 0) | ~traits["awake"]) * _HIDDEN
    flags |= (glows & ~traits["character"]) * _GLOWS
    return {"numbers": encoded(numbers), "flags": encoded(flags.astype(np.uint8))}


def doors(world: World) -> str:
    """A byte of flags for each of the layout's doors."""
    if world.space.dims != 2 or not len(world.space.door_spots):
        return ""
    truth = world._engine.truth
    ids = np.fromiter(map(truth.doors.ids.get, world.space.door_spots.tolist()), np.intp)
    flags = truth.things.look["shut"][ids] * _SHUT | (truth.things.value[ids, LOCKED] > 0) * _LOCKED
    return encoded(flags.astype(np.uint8))
