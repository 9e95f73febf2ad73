"""A scenario's characters and things, and what they know at the start."""

from typing import Any

import numpy as np

from witting.core.checks import whole, word
from witting.core.errors import WittingError, brief, unknown
from witting.core.streams import draw_bits, streams
from witting.scenario.creatures import with_brain_files
from witting.scenario.document import MOST_DEPTH, Document, Keys
from witting.scenario.merging import merged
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
        entry = mapping(entry)
    while "type" in entry:
        with document.blaming((*scopes[-1], "type")):
            name = word(entry.pop("type"), "type")
            if name not in types:
                raise unknown("type", name, types)
            if ("types", name) in scopes or len(scopes) > MOST_DEPTH:
                raise WittingError(f"types may not form a circle, or a chain of more than {MOST_DEPTH}")
        scopes.append(("types", name))
        with document.blaming(scopes[-1]):
            entry = merged(mapping(types[name]), entry)
    return entry, scopes


def add_cast(document: Document, world: World) -> None:
    """Add every member, and then teach each its facts, which may speak of later members."""
    room = MOST_CAST
    lessons = []
    for keys, given in document.entries("cast"):
        entry, scopes = with_type(document, keys, given)
        knows = entry.pop("knows", None)
        with document.blaming(*scopes):
            names = _add(world, keys[-1], with_points(world, with_brain_files(entry)), room)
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
    while name and name not in cast:
        name = str(name)[:-1]
    return ("cast", name)


def _add(world: World, name: Any, entry: dict[str, Any], room: int) -> list[Any]:
    scattered = entry.get("at") == "random"
    if "count" not in entry:
        if scattered:
            entry["at"] = _scatter(world, 1, name)[0]
        call(world.add, name, keywords=entry)
        return [name]
    count = entry.pop("count")
    if (
        count == "auto"
        and isinstance(at := entry.get("at"), list)
        and all(isinstance(each, list) for each in at)
    ):
        count = len(at)
    count = _usual_count(world.space) if count == "auto" else whole(count, "count", 0, MOST_CAST)
    if count > room:
        raise WittingError(f"count is too large: the whole cast may number at most {MOST_CAST:,}")
    if scattered:
        entry["at"] = _scatter(world, count, name)
    elif "at" in entry:
        entry["at"] = _one_each(world.space, entry["at"], count)
    call(world.add_many, name, keywords=entry)
    return [f"{name}{index}" for index in range(count)]


def _usual_count(space: Grid | Level | Places) -> int:
    if isinstance(space, Level):
        count = int(len(space.main_spots) * space.cell_size**2) // _CELLS_EACH
    else:
        count = int(space.walkable.sum()) // _CELLS_EACH if isinstance(space, Grid) else len(space.names)
    return min(max(count, _SMALLEST_CROWD), _LARGEST_CROWD)


def _one_each(space: Grid | Level | Places, at: Any, count: int) -> list[Any]:
    if not isinstance(at, list) or space.is_position(at) or (space.dims and not at):
        return [at] * count
    if len(at) != count:
        raise WittingError(f"count is {count:,}, but at lists {len(at):,} positions")
    return at


def _scatter(world: World, count: int, name: Any) -> list[Any]:
    """Places, or the centres of open cells, picked by the seed and the name alone."""
    space = world.space
    if isinstance(space, Grid):
        rows, columns = np.nonzero(space.walkable)
        spots = np.setdiff1d(rows << 16 | columns, space.door_spots, assume_unique=True)
    elif isinstance(space, Level):
        spots = space.main_spots
    else:
        spots = np.arange(len(space.names))
    if not len(spots):
        raise WittingError(f"there is nowhere to put {brief(name)} at random: the map has no open floor")
    stream = streams(world.seed, [name], "placing")
    return [space.centre(spots[draw_bits(stream, 0) % len(spots)]) for _ in range(count)]


def _teach(document: Document, world: World, learner: Any, knows: Any, scopes: list[Keys]) -> None:
    with document.blaming(*scopes):
        for subject, facts in mapping(knows).items():
            with document.blaming(*[(*scope, subject) for scope in scopes], *scopes):
                values = with_points(world, mapping(facts))
                tags = values.pop("tags", None)
                if tags is not None and not values:
                    raise WittingError("tags are known along with a fact, such as a location")
                for predicate, value in values.items():
                    learner.learn(subject, predicate, value, tags=tags)
