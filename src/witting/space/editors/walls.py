"""Which of a map's tiles and objects are walls, and by which rule."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from witting.core.checks import word
from witting.core.errors import WittingError, brief, unknown
from witting.space.editors import words
from witting.space.editors.drawing import Drawing, Labelled, Layer, Shape, Tile
from witting.space.editors.words import (
    COLLISION,
    LOW,
    NO_COLLISION,
    WALL,
    blocking,
    is_a,
    is_mainly,
    plain,
    says,
)
from witting.space.sources import UnmarkedMapError

#: The rule of last resort.
GUESS = "its being the only IntGrid layer"
_MOST_LISTED = 40


class Mark(NamedTuple):
    """A tile or an object that is a wall: all of it or, if ``outlined``, only its collision shapes."""

    layer: Layer
    thing: Tile | Shape
    rule: str
    outlined: bool = False


class Walls(NamedTuple):
    """The marks that count, and the layers that are called walls but gave way to collision data."""

    marks: list[Mark]
    passed_over: Sequence[Layer] = ()


def find_walls(drawing: Drawing, named: Any) -> Walls:
    """The walls of the layers that the user has ``named`` or, with ``None``, by the map's own markings."""
    if named is not None:
        names = named if isinstance(named, list | tuple) else [named]
        return Walls([mark for name in names for mark in _named(drawing, word(name, "walls"))])
    layers = [layer for layer in drawing.layers if _layer_verdict(layer)[1] is not False]
    explicit = [mark for layer in layers for mark in _explicit(layer)]
    if any(isinstance(mark.thing, Tile) and mark.rule.startswith("the tile property") for mark in explicit):
        # Where a property says which tiles collide, shapes only say how.
        explicit = [mark for mark in explicit if not mark.outlined]
    classed = [mark for layer in layers for mark in _classed(layer)]
    loose = [mark for layer in layers for mark in _loose(layer)]
    if any(map(_is_drawn, explicit)):
        marked = {mark.layer for mark in explicit}
        unused = dict.fromkeys(mark.layer for mark in loose if mark.layer not in marked and _is_drawn(mark))
        return Walls(_each_once(explicit + classed), list(unused))
    marks = _each_once(explicit + classed + loose) or _sole_values(layers)
    if not marks and not any(_layer_verdict(layer)[1] for layer in layers):
        raise _unmarked(drawing)
    return Walls(marks)


def _named(drawing: Drawing, name: str) -> list[Mark]:
    """The walls in the layers or groups of a name; failing that, what has that class, name or terrain."""
    rule = "the option walls="
    for same in (name.__eq__, lambda other: other.strip().casefold() == name.strip().casefold()):
        if layers := [layer for layer in drawing.layers if any(map(same, _names(layer)))]:
            return [mark for layer in layers for mark in _whole(layer, rule)]
    things = [(layer, thing) for layer in drawing.layers for thing in layer.things]
    if marks := [
        Mark(layer, thing, f"{rule}{name!r}") for layer, thing in things if name in (thing.kind, thing.name)
    ]:
        return marks
    known = [name for layer in drawing.layers for name in _names(layer)]
    raise unknown("layer", name, known, f"The layers are {_listing(drawing)}.")


def _names(layer: Layer) -> list[str]:
    return [layer.name, layer.path, *(group.name for group in layer.groups)]


def _layer_verdict(layer: Layer) -> tuple[str, bool | None]:
    """Whether a layer, or else the nearest group round it, is said to collide; and what says so."""
    for holder in (layer, *layer.groups):
        whose = "its" if holder is layer else "its group's"
        if found := blocking(holder):
            return f"{whose} property {found[0]!r}", found[1]
        if _is_collision(holder):
            return f"{whose} name" if COLLISION.search(plain(holder.name)) else f"{whose} class", True
        if says(holder, NO_COLLISION):
            return "", False
    return "", None


def _is_collision(thing: Labelled) -> bool:
    """Takes "non-blocking" as no, and "non-walkable" as yes."""
    return any(
        COLLISION.search(NO_COLLISION.sub(_unless_denied, plain(text))) for text in (thing.name, thing.kind)
    )


def _unless_denied(match: Any) -> str:
    return str(match[0]) if match[0].endswith("able") else "x"


def _whole(layer: Layer, rule: str) -> Iterator[Mark]:
    """All that is in a layer of walls, but for what is plainly something else."""
    tiles = _solid_values(layer.tiles) if layer.holds == "values" else layer.tiles
    yield from (Mark(layer, tile, rule) for tile in tiles)
    for shape in layer.shapes:
        found = blocking(shape)
        if _has_extent(shape) and (found[1] if found else not _is_something_else(shape)):
            yield Mark(layer, shape, rule)


def _solid_values(values: list[Tile]) -> list[Tile]:
    """Where a group of values is named as the walls, the others are not. Else all are that may be."""
    grouped = any(_is_wall_value(Labelled(name=value.name)) for value in values)
    return [
        value
        for value in values
        if _is_wall_value(value)
        or says(value, LOW)
        or not (grouped or says(value, words.OPEN) or says(value, NO_COLLISION) or is_a(value, words.DOOR))
    ]


def _is_wall_value(value: Labelled) -> bool:
    return _is_collision(value) or (
        says(value, WALL) and not says(value, words.ARTWORK) and not says(value, NO_COLLISION)
    )


def _has_extent(shape: Shape) -> bool:
    return shape.form != "point" and not is_a(shape, words.DOOR)


def _is_something_else(thing: Tile | Shape) -> bool:
    is_path = isinstance(thing, Shape) and thing.form in ("line", "polygon") and says(thing, words.PATH)
    return is_path or is_mainly(thing, words.INHABITANT) or is_mainly(thing, words.PICKUP)


def _explicit(layer: Layer) -> Iterator[Mark]:
    """What is marked as collision data."""
    rule, collides = _layer_verdict(layer)
    if collides:
        # Where some of its tiles are said to collide and some not, the difference is meant.
        verdicts = {tile: found[1] for tile in layer.tiles if (found := blocking(tile))}
        spared = {tile for tile, blocks in verdicts.items() if not blocks} if any(verdicts.values()) else ()
        yield from (mark for mark in _whole(layer, rule) if mark.thing not in spared)
    elif layer.holds == "values":
        if any(map(_is_wall_value, layer.tiles)):
            named = [tile for tile in layer.tiles if _is_wall_value(tile) or says(tile, LOW)]
            yield from (Mark(layer, tile, "the value's name") for tile in named)
    else:
        yield from filter(None, (_own_mark(layer, thing) for thing in layer.things))


def _own_mark(layer: Layer, thing: Tile | Shape) -> Mark | None:
    """The collision data that a tile or an object has of its own."""
    is_object = isinstance(thing, Shape)
    what = "object" if is_object else "tile"
    if isinstance(thing, Shape) and not _has_extent(thing):
        return None
    if found := blocking(thing):
        rule = f"the {what} property {found[0]!r}"
        return Mark(layer, thing, rule, is_object and bool(thing.outlines)) if found[1] else None
    if _is_collision(Labelled(kind=thing.kind or thing.name)):
        return Mark(layer, thing, f"the {what} {'class' if thing.kind else 'name'}")
    if thing.outlines and not (is_mainly(layer, words.PICKUP) or _is_something_else(thing)):
        return Mark(layer, thing, "the tiles' collision shapes", outlined=True)
    return None


def _classed(layer: Layer) -> Iterator[Mark]:
    """Objects that are simply called walls, which count whatever else is marked."""
    for shape in layer.shapes:
        called_wall = is_mainly(shape, words.BARRIER) and not says(shape, words.SHAM)
        if called_wall and _has_extent(shape) and not blocking(shape):
            yield Mark(layer, shape, f"the object {'class' if shape.kind else 'name'}")


def _loose(layer: Layer) -> Iterator[Mark]:
    """What is called a wall, and may be only a picture of one."""
    holders = (layer, *layer.groups)
    if any(says(each, WALL) for each in holders) and not says(layer, words.ARTWORK):
        if says(layer, WALL) or not says(layer, words.OPEN):
            yield from _whole(layer, "its name" if says(layer, WALL) else "its group's name")
    elif layer.holds == "tiles":
        for tile in layer.tiles:
            if _is_wall_value(tile) and not blocking(tile):
                yield Mark(
                    layer, tile, "the tile class" if says(Labelled(kind=tile.kind), WALL) else "the terrain"
                )


def _sole_values(layers: list[Layer]) -> list[Mark]:
    coded = [layer for layer in layers if layer.holds == "values"]
    return list(_whole(coded[0], GUESS)) if len(coded) == 1 else []


def _is_drawn(mark: Mark) -> bool:
    return isinstance(mark.thing, Shape) or len(mark.thing.rows) > 0


def _each_once(marks: list[Mark]) -> list[Mark]:
    firsts: dict[Tile | Shape, Mark] = {}
    for mark in marks:
        firsts.setdefault(mark.thing, mark)
    return list(firsts.values())


def _listing(drawing: Drawing) -> str:
    listed = [f"{brief(layer.path)} ({layer.holds})" for layer in drawing.layers[:_MOST_LISTED]]
    more = len(drawing.layers) - len(listed)
    return ", ".join(listed) + (f" and {more:,} more" if more else "")


def _unmarked(drawing: Drawing) -> WittingError:
    layers = f"Its layers are {_listing(drawing)}." if drawing.layers else "It has no layers."
    lost = f" The marks may be in {', '.join(drawing.missing[:5])}, which was not found." * bool(
        drawing.missing
    )
    return UnmarkedMapError(
        f"nothing in this map is marked as a wall. {layers}{lost} Name the one that holds the walls with "
        "walls= (on the command, --walls NAME), or give walls=[] for open floor",
        [layer.path for layer in drawing.layers],
    )
