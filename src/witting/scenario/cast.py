"""A scenario's characters and things, and what they know at the start."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from witting.core.checks import whole, word
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.streams import draw_bits, streams
from witting.scenario.document import Document, Keys
from witting.scenario.merging import merged
from witting.scenario.mindfiles import with_mind_files
from witting.scenario.notation import MOST_DEPTH
from witting.scenario.points import with_points
from witting.scenario.shapes import call, mapping
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.space.places import Places
from witting.world.world import World

MOST_CAST = 1_000_000
#: ``count: auto`` gives each of a crowd this many open cells or square metres, within these bounds.
_CELLS_EACH, _SMALLEST_CROWD, _LARGEST_CROWD = 50, 2, 10_000


def with_type(document: Document, keys: Keys, entry: Any) -> tuple[dict[str, Any], list[Keys]]:
    """An entry merged over its types, and where in the document each of those is."""
    types = document.data.get("types") or {}
    scopes = [keys]
    with document.blaming(keys):
        entry = mapping(entry, like="{at: [3, 1], tags: [loot]}")
    while "type" in entry:
        with document.blaming((*scopes[-1], "type")):
            name = word(entry.pop("type"), "type")
            if name not in types:
                raise unknown("type", name, types, "" if types else "Each is described under types.")
            if ("types", name) in scopes or len(scopes) > MOST_DEPTH:
                raise WittingError(f"types may not form a circle, or a chain of more than {MOST_DEPTH}")
        scopes.append(("types", name))
        with document.blaming(scopes[-1]):
            entry = merged(mapping(types[name]), entry)
    return entry, scopes


def add_cast(document: Document, world: World) -> None:
    """Add every member, and then teach each its facts, which may speak of later members."""
    room, lessons, floor = MOST_CAST, [], cache(partial(_open_spots, world.space))
    for keys, given in document.entries("cast", like="{ann: {at: [3, 1]}}, with no '-' before a name"):
        entry, scopes = with_type(document, keys, given)
        knows = entry.pop("knows", None)
        with document.blaming(*scopes):
            _check_order(world, document.data["cast"], keys[-1], entry.get("at"))
            names = _add(world, keys[-1], with_points(world, with_mind_files(entry)), room, floor)
        room -= len(names)
        if knows is not None:
            lessons.append((names, knows, [(*scope, "knows") for scope in scopes]))
    for names, knows, scopes in lessons:
        for name in names:
            _teach(document, world, world[name], knows, scopes)
    for keys, given in document.entries("factions"):
        with document.blaming(keys):
            knows = mapping(given, ["knows"]).get("knows")
            _teach(document, world, world.faction(keys[-1]), knows, [(*keys, "knows")])


def member_of(document: Document, name: Any) -> Keys:
    """Where a member of the cast, or the crowd that it is one of, is written."""
    cast = document.data.get("cast") or {}
    while name not in cast and str(name)[-1:].isdigit():
        name = str(name)[:-1]
    return ("cast", name)


def _check_order(world: World, cast: dict[Any, Any], name: Any, at: Any) -> None:
    if not isinstance(at, str) or at == "random" or at in world or at not in cast:
        return
    if with_points(world, {"at": at}, inside=False, coming=[at])["at"] != at:
        return
    if at == name:
        space = world.space
        known = [*space.features.points] if space.dims else space.names
        raise unknown("point" if space.dims else "place", at, known, "" if known else "This map names none.")
    if "count" not in mapping(cast[at]):
        raise WittingError(f"at must name something that is already there: write {at} above what it holds")


def _add(world: World, name: Any, entry: dict[str, Any], room: int, floor: Callable[[], Array]) -> list[Any]:
    """Add one member, or a crowd of at most ``room``, and return the names."""
    at, is_crowd = entry.get("at"), "count" in entry
    count = _count(world.space, entry.pop("count"), at) if is_crowd else 1
    if count > room:
        raise WittingError(f"count is too large: the whole cast may number at most {MOST_CAST:,}")
    if at == "random":
        spots = _scatter(world, floor(), count, name)
        entry["at"] = spots if is_crowd else spots[0]
    elif is_crowd:
        entry["at"] = _one_each(world.space, at, count)
    call(world.add_many if is_crowd else world.add, name, keywords=entry)
    return [f"{name}{index}" for index in range(count)] if is_crowd else [name]


def _count(space: Grid | Level | Places, given: Any, at: Any) -> int:
    if given != "auto":
        return whole(given, "count", 0, MOST_CAST)
    return len(at) if _lists_positions(space, at) else _usual_count(space)


def _lists_positions(space: Grid | Level | Places, at: Any) -> bool:
    return isinstance(at, list) and not space.is_position(at)


def _usual_count(space: Grid | Level | Places) -> int:
    if isinstance(space, Level):
        count = int(len(space.main_spots) * space.cell_size**2) // _CELLS_EACH
    else:
        count = int(space.walkable.sum()) // _CELLS_EACH if isinstance(space, Grid) else len(space.names)
    return min(max(count, _SMALLEST_CROWD), _LARGEST_CROWD)


def _one_each(space: Grid | Level | Places, at: Any, count: int) -> list[Any]:
    if at is None:
        raise WittingError("a crowd needs at: random, or one position for all, or a list with one each")
    positions: list[Any] = at if _lists_positions(space, at) else [at] * count
    if len(positions) != count:
        raise WittingError(f"count is {count:,}, but at lists {len(positions):,} positions")
    return positions


def _open_spots(space: Grid | Level | Places) -> Array:
    """The spots of a space's places, or of its open floor."""
    if isinstance(space, Grid):
        rows, columns = np.nonzero(space.walkable)
        return np.setdiff1d(rows << 16 | columns, space.door_spots, assume_unique=True)
    return space.main_spots if isinstance(space, Level) else np.arange(len(space.names))


def _scatter(world: World, spots: Array, count: int, name: Any) -> list[Any]:
    """The centres of some of these spots, picked by the seed and the name alone."""
    if not len(spots):
        raise WittingError(f"there is nowhere to put {brief(name)} at random: the map has no open floor")
    stream = streams(world.seed, [name], "placing")
    return [world.space.centre(spots[draw_bits(stream, 0) % len(spots)]) for _ in range(count)]


def _teach(document: Document, world: World, learner: Any, knows: Any, scopes: list[Keys]) -> None:
    with document.blaming(*scopes):
        for subject, facts in mapping(knows, like="{thief: {location: [3, 1]}}").items():
            with document.blaming(*[(*scope, subject) for scope in scopes], *scopes):
                values = with_points(world, mapping(facts, like="{location: [3, 1]}"))
                tags = values.pop("tags", None)
                if tags is not None and not values:
                    raise WittingError("tags are known along with a fact, such as a location")
                for predicate, value in values.items():
                    learner.learn(subject, predicate, value, tags=tags)
