"""Which of a map's tiles and objects are walls, and by which rule."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from witting.core.checks import word
from witting.core.errors import WittingError, brief, unknown
from witting.space.editors import words
from witting.space.editors.drawing import Drawing, Labelled, Layer, Shape, Tile
from witting.space.editors.words import COLLISION, LOW, NO_COLLISION, WALL, blocking, is_a, plain, says
from witting.space.sources import UnmarkedMapError

_MOST_LISTED = 40


class Mark(NamedTuple):
    """A tile or an object that is a wall: all of it or, if ``outlined``, only its collision shapes."""

    layer: Layer
    thing: Tile | Shape
    rule: str
    outlined: bool = False


class Walls(NamedTuple):
    """The marks that count, and lines on what was passed over."""

    marks: list[Mark]
    notes: list[str]


def find_walls(drawing: Drawing, named: Any) -> Walls:
    """The walls of the layers that the user has ``named`` or, with ``None``, by the map's own markings."""
    if named is not None:
        names = named if isinstance(named, list | tuple) else [named]
        return Walls([mark for name in names for mark in _named(drawing, word(name, "walls"))], [])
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
        notes = [f"Passed over the layer {each.path!r}: the map has collision data." for each in unused]
        return Walls(_each_once(explicit + classed), notes)
    marks = _each_once(explicit + classed + loose) or _sole_values(layers)
    if not marks and not any(_layer_verdict(layer)[1] for layer in layers):
        raise _unmarked(drawing)
    return Walls(marks, [])


def _named(drawing: Drawing, name: str) -> list[Mark]:
    """The walls in the layers or groups of a name; failing that, what has that class, name or terrain."""
    rule = "the option walls="
    for same in (name.__eq__, lambda other: other.strip().casefold() == name.strip().casefold()):
        if layers := [layer for layer in drawing.layers if any(map(same, _names(layer)))]:
            return [mark for layer in layers for mark in _whole(layer, rule)]
    things = [(layer, thing) for layer in drawing.layers for thing in _things(layer)]
    if marks := [
        Mark(layer, thing, f"{rule}{name!r}") for layer, thing in things if name in (thing.kind, thing.name)
    ]:
        return marks
    known = [name for layer in drawing.layers for name in _names(layer)]
    raise unknown("layer", name, known, f"The layers are {_listing(drawing)}.")


def _names(layer: Layer) -> list[str]:
    return [layer.name, layer.path, *(group.name for group in layer.groups)]


def _things(layer: Layer) -> list[Tile | Shape]:
    return [*layer.tiles, *layer.shapes]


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
    grouped = any(WALL.search(plain(tile.name)) or COLLISION.search(plain(tile.name)) for tile in layer.tiles)
    for tile in layer.tiles:
        if (
            layer.holds != "values"
            or _is_wall_value(tile)
            or says(tile, LOW)
            or not (grouped or says(tile, words.OPEN) or says(tile, NO_COLLISION) or is_a(tile, words.DOOR))
        ):
            yield Mark(layer, tile, rule)
    for shape in layer.shapes:
        found = blocking(shape)
        if _has_extent(shape) and (found[1] if found else not _is_path(shape)):
            yield Mark(layer, shape, rule)


def _is_wall_value(tile: Tile) -> bool:
    return _is_collision(tile) or (
        says(tile, WALL) and not says(tile, words.ARTWORK) and not says(tile, NO_COLLISION)
    )


def _has_extent(shape: Shape) -> bool:
    return shape.form != "point" and not is_a(shape, words.DOOR)


def _is_path(shape: Shape) -> bool:
    return shape.form in ("line", "polygon") and says(shape, words.PATH)


def _explicit(layer: Layer) -> Iterator[Mark]:
    """What is marked as collision data."""
    rule, collides = _layer_verdict(layer)
    if collides:
        yield from _whole(layer, rule)
    elif layer.holds == "values":
        if any(map(_is_wall_value, layer.tiles)):
            named = [tile for tile in layer.tiles if _is_wall_value(tile) or says(tile, LOW)]
            yield from (Mark(layer, tile, "the value's name") for tile in named)
    else:
        for thing in _things(layer):
            what = "tile" if isinstance(thing, Tile) else "object"
            if isinstance(thing, Shape) and not _has_extent(thing):
                continue
            if found := blocking(thing):
                if found[1]:
                    yield Mark(
                        layer,
                        thing,
                        f"the {what} property {found[0]!r}",
                        what == "object" and bool(thing.outlines),
                    )
            elif _is_collision(Labelled(kind=thing.kind or thing.name)):
                yield Mark(layer, thing, f"the {what} {'class' if thing.kind else 'name'}")
            elif thing.outlines:
                yield Mark(layer, thing, "the tiles' collision shapes", outlined=True)


def _classed(layer: Layer) -> Iterator[Mark]:
    """Objects that are simply called walls, which count whatever else is marked."""
    for shape in layer.shapes:
        called = plain(shape.kind or shape.name)
        if WALL.fullmatch(called) and "block" not in called and _has_extent(shape) and not blocking(shape):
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
    return list(_whole(coded[0], "its being the only IntGrid layer")) if len(coded) == 1 else []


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
