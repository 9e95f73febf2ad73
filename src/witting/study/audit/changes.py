"""The changes that an audit makes to what a character has not sensed.

None has to be careful for the audit to be sound: one that is sensed after all only ends the comparison.
"""

import math
import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from witting.core.errors import WittingError
from witting.core.intents import Intent
from witting.core.names import Name
from witting.core.percepts import DOOR, PLACE, THING
from witting.core.predicates import DANGER, LOCATION
from witting.minds.functions import FunctionMinds
from witting.study.audit.rig import STRANGER
from witting.study.audit.scene import Scene

Change = Callable[[Scene], None]
#: How many positions are drawn to choose one from, and how many memories are changed in how many subjects.
_DRAWS, _MOST_MEMORIES = 12, 8


def _around(space: Any, position: Any, reach: float, rng: random.Random) -> list[Any]:
    """Some other places to stand, within so many cells or metres, or one link, or with ``inf`` anywhere."""
    spot = space.locate(position)[0]
    if not space.dims:
        first, stop = space.links.first[spot : spot + 2]
        spots = (
            range(len(space.links.first) - 1) if reach == math.inf else space.links.to[first:stop].tolist()
        )
        drawn = rng.choices(spots, k=_DRAWS) if spots else []
    elif space.dims == 3:
        regions, away = space.geometry.cells["region"], np.abs(space.floor - position).max(axis=1)
        spots = np.flatnonzero((away <= reach) & (regions == regions[spot])).tolist()
        drawn = rng.choices(spots, k=_DRAWS) if spots else []
    else:
        (y, x), cells = divmod(spot, 1 << 16), int(min(reach, 1 << 16))
        rows = range(max(y - cells, 0), min(y + cells + 1, space.height))
        columns = range(max(x - cells, 0), min(x + cells + 1, space.width))
        tried = zip(rng.choices(rows, k=2 * _DRAWS), rng.choices(columns, k=2 * _DRAWS), strict=True)
        drawn = [row << 16 | column for row, column in tried if space.walkable[row, column]]
    return [space.centre(each) for each in drawn[:_DRAWS] if each != spot]


def _near(scene: Scene, name: Name) -> Any:
    """For one decision, right beside a character. To last, out of its sight, or failing that behind it."""
    rng, space = scene.rng(name), scene.world.space
    character = scene.world[rng.choice(scene.spared)]
    here, reach = character.position, rng.choice((3, 6) if scene.lasting else (1, 1, 3))
    options = _around(space, here, reach, rng)
    if not scene.lasting:
        return options[0] if options and space.dims else here

    def exposure(at: Any) -> float:
        if space.dims == 3:
            in_sight = space.exposure(np.add(here, (0, character.eye_height, 0)), at) > 0
        else:
            in_sight = space.dims and space.sees(here, at)
        if not in_sight:
            return -math.inf
        return math.cos(math.atan2(at[-1] - here[-1], at[0] - here[0]) - math.radians(character.facing))

    return min(options, key=exposure, default=here)


def _far(scene: Scene, name: Name) -> Any:
    space, here = scene.world.space, scene.world[scene.spared[0]].position
    options = _around(space, here, math.inf, scene.rng(name))
    if space.dims:
        return max(options, key=partial(math.dist, here), default=None)
    return max(options, key=lambda at: space.flow(here).distance[space.locate(at)[0]], default=None)


def _aside(scene: Scene, name: Name) -> Any:
    rng = scene.rng(name)
    reach = 2 if scene.lasting else rng.choice((2, math.inf))
    return next(iter(_around(scene.world.space, scene.world[name].position, reach, rng)), None)


def _moving(where: Callable[[Scene, Name], Any]) -> Change:
    def move(scene: Scene) -> None:
        for name in scene.hidden():
            at = where(scene, name)
            if at not in (None, scene.world[name].position) and scene.may(name, "where {} is"):
                scene.world.place(name, at)

    return move


def _other(value: Any, up: bool, rng: random.Random) -> Any:
    """A value unlike this one, as far off as is likely to cross any threshold."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return abs(value) * 10 + 1000 if up else -1 if value <= 0 else 0
    if isinstance(value, str):
        return value + "?" if up else ""
    if isinstance(value, dict):
        return {key: _other(each, up, rng) for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_other(each, up, rng) for each in value)
    return value


def _attributes(up: bool, scene: Scene) -> None:
    """Going up, a thing also gains what others have, and words are swapped for theirs."""
    world, things, predicates = scene.world, scene.things, scene.engine.common.predicates
    hidden, seen = scene.hidden(THING | PLACE), scene.seen(THING | PLACE)
    for index, predicate in enumerate(predicates.names):
        holds, used = predicates.specs[index].holds, things.used >> index & 1
        if index in (LOCATION, DANGER) or not (used or holds == "anything"):
            continue
        found = {name: things.attribute(scene.id(name), index) for name in hidden + seen}
        usual = list(dict.fromkeys(value for value in found.values() if value is not None)) or [True]
        for name, old in found.items():
            if name in seen and name not in scene.unnoticed and (old is None or scene.knows(name, predicate)):
                continue
            if old is None and (not up or (scene.lasting and holds != "anything")):
                continue
            rng = scene.rng(name)
            swaps = [each for each in usual if each != old] if up and not isinstance(old, float) else []
            if scene.may(name, f"the {predicate} of {{}}"):
                with suppress(WittingError):
                    world.set(name, **{predicate: rng.choice(swaps) if swaps else _other(old, up, rng)})


def _all_tags(scene: Scene) -> set[str]:
    symbols, traits = scene.engine.common.symbols, scene.things.traits
    worn = np.union1d(traits["tags"], traits["appears"]).tolist()
    return {tag for symbol in worn for tag in symbols[symbol] or ()}


def _tags(up: bool, scene: Scene) -> None:
    """The tags of a thing in view are a secret only if it appears as something else, or is unnoticed."""
    tags = sorted(_all_tags(scene)) if up else []
    appears = scene.things.traits["appears"]
    unread = [name for name in scene.seen() if name in scene.unnoticed or appears[scene.id(name)]]
    for name in scene.hidden() + unread:
        if list(scene.world[name].tags) != tags and scene.may(name, "the tags of {}"):
            scene.world.set(name, tags=tags)


def _bodies(up: bool, scene: Scene) -> None:
    bodies = scene.engine.truth.bodies
    for name in scene.hidden() + scene.seen():
        if scene.world[name].body and scene.may(name, "the body of {}"):
            who = scene.id(name)
            scene.afterwards(bodies.level.__setitem__, who, bodies.level[who].copy())
            bodies.level[who] = bodies.has[who] * up


def _raise(scene: Scene, up: bool = True) -> None:
    for change in (_attributes, _tags, _bodies):
        change(up, scene)


def _traits(scene: Scene) -> None:
    """No sense reports these, of a thing in view or not."""
    traits, symbols = scene.things.traits, scene.engine.common.symbols
    own = traits[scene.id(scene.spared[0])]
    for name in scene.hidden() + scene.seen():
        other = traits[scene.id(name)]
        for label in ("faction", "squad"):
            if (own[label] or other[label]) and scene.may(name, f"the {label} of {{}}"):
                other[label] = symbols.enter(STRANGER) if other[label] == own[label] else own[label]
        if scene.may(name, "which way {} faces"):
            other["facing"] = (other["facing"] + scene.rng(name).choice((90, 180, 180, 270))) % 360
        if scene.may(name, "the speed of {}"):
            other["speed"] = other["speed"] * scene.rng(name).choice((0, 10))
        if other["character"] and scene.may(name, "whether {} is awake"):
            if scene.lasting:
                scene.world.set(name, awake=not other["awake"])
            else:
                other["awake"] = not other["awake"]


def _remove(scene: Scene) -> None:
    for name in scene.hidden():
        if scene.may(name, "whether {} exists"):
            if scene.lasting:
                scene.world.remove(name)
            else:
                scene.things.clear(scene.id(name))
                scene.things.revision += 1


def _add(scene: Scene) -> None:
    if STRANGER not in scene.world and scene.may(STRANGER, "whether anything else exists"):
        scene.world.add(STRANGER, _near(scene, STRANGER), tags=_all_tags(scene))
        scene.afterwards(scene.world.remove, STRANGER)


def _doors(locks: bool, scene: Scene) -> None:
    """A shut door in view does not show whether it is locked."""
    doors, look = scene.engine.truth.doors, scene.things.look
    shut = [
        name for name in scene.seen(DOOR) if look["shut"][scene.id(name)] and not scene.knows(name, "locked")
    ]
    for name in scene.hidden(DOOR) + shut * locks:
        door = scene.id(name)
        closed, locked = bool(look["shut"][door]), doors.is_locked(door)
        if (closed or not locks) and scene.may(name, f"whether {{}} is {'locked' if locks else 'open'}"):
            scene.afterwards(doors.set, door, closed, locked)
            doors.set(door, locks or not closed, locks and not locked)


def _intents(scene: Scene) -> None:
    world, agenda = scene.world, scene.engine.knowledge.agenda
    for name in scene.others():
        who, goal = scene.id(name), _aside(scene, name)
        if scene.may(name, "what {} intends"):
            resting = world[name].intent is not None and scene.rng(name).random() < 0.5
            intent = Intent("wait") if resting or goal is None else Intent("go", to=goal)
            if scene.lasting:
                world.order(name, intent)
            else:
                scene.afterwards(agenda.intent.__setitem__, who, agenda.intent[who].copy())
                agenda.intent[who] = agenda.encode(intent)


def _states(scene: Scene) -> None:
    minds = scene.engine.decision.minds.get(FunctionMinds.keyword)
    for name in scene.others():
        state = minds.states.get(scene.id(name)) if isinstance(minds, FunctionMinds) else None
        if state and scene.may(name, "the me.state of {}"):
            rng = scene.rng(name)
            scene.afterwards(state.update, dict(state))
            with suppress(RecursionError):
                state.update(_other(state, rng.random() < 0.5, rng))


def memories(scene: Scene) -> None:
    """Others forget what they knew, or come to believe something. This alone cannot be taken back."""
    subjects = [*scene.spared[:1], *(scene.hidden() + scene.seen())[:_MOST_MEMORIES]]
    for name in list(scene.others())[:_MOST_MEMORIES]:
        other, rng = scene.world[name], scene.rng(name)
        if scene.may(name, "what {} knows"):
            for subject in subjects:
                if other.knows(subject) and rng.random() < 0.5:
                    other.forget(subject)
                else:
                    other.learn(subject, "location", _aside(scene, subject) or other.position)


#: In the order of trying, which puts first those that say most plainly what leaked.
CHANGES: tuple[Change, ...] = (
    _moving(_aside),
    _moving(_near),
    _moving(_far),
    partial(_raise, up=False),
    _raise,
    partial(_doors, False),
    partial(_doors, True),
    _traits,
    _intents,
    _states,
    memories,
    _add,
    _remove,
)
#: If any change can go unnoticed by a character, one of these can.
SURE_TO_HIDE = (*CHANGES[:3], _traits, _remove)
