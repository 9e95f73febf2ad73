"""What Tiled's tilesets and templates say of a map's tiles and objects."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.space.editors.drawing import Labelled, Shape
from witting.space.editors.geometry import Projection, outline, pair, placed
from witting.space.editors.gids import TILE_BITS
from witting.space.editors.opening import Files

#: The keys that give an object a form other than a rectangle's.
_FORMS = ("ellipse", "capsule", "point", "polygon", "polyline", "text")


@dataclass(kw_only=True)
class Picture(Labelled):
    """A tile of a tileset, named for its main terrain. Its ``outlines`` are in shares of its ``size``."""

    size: Array
    #: How many pixels it is drawn from where it would be.
    offset: Array
    #: Which of its points an object's position stands for, as Tiled names it.
    alignment: str
    outlines: list[Shape]
    #: Whether a tile layer draws it at the size of a cell, and whether it keeps its shape when resized.
    fills_cell: bool
    keeps_shape: bool

    def frame(self, room: Array) -> tuple[Array, Array]:
        """Where it is drawn from the top left of some room, in pixels, and how large."""
        scale = (room / self.size).min() if self.keeps_shape else room / self.size
        size = self.size * scale if self.keeps_shape else room
        return (room - size) / 2 + self.offset * scale, size


class Tilesets:
    """The tilesets that one file lists. ``described`` numbers the tiles that they say anything of."""

    def __init__(self, listed: list[dict[str, Any]], folder: Path, files: Files, usual: Projection) -> None:
        self._files, self._usual = files, usual
        self._sets: list[tuple[int, dict[str, Any], dict[int, Any], Path]] = []
        self._pictures: dict[int, Picture] = {}
        for entry in sorted(listed, key=lambda entry: int(entry.get("firstgid", 1))):
            data, home = files.follow(folder, entry["source"]) if "source" in entry else (entry, folder)
            tiles = _tiles_of(data or {})
            files.budget.spend(len(tiles), "tile descriptions")
            self._sets.append((int(entry.get("firstgid", 1)), data or {}, tiles, home))
        self._firsts = [first for first, *_ in self._sets]
        self.described = np.array(
            [first + index for first, _, tiles, _ in self._sets for index in tiles], np.int64
        )

    def picture(self, gid: int) -> Picture:
        """The tile with a number, whatever its flips."""
        gid &= TILE_BITS
        if gid not in self._pictures:
            index = bisect_right(self._firsts, gid) - 1
            first, tileset, tiles, home = self._sets[index] if index >= 0 else (0, {}, {}, Path())
            self._pictures[gid] = self._read(tileset, tiles.get(gid - first, {}), home)
        return self._pictures[gid]

    def _read(self, tileset: dict[str, Any], tile: dict[str, Any], home: Path) -> Picture:
        size = pair(tileset, "tilewidth", "tileheight", self._usual[:2])
        size = pair(tile, "width", "height", pair(tile, "imagewidth", "imageheight", size)).clip(min=1)
        grid, corner = tileset.get("grid", {}), np.zeros(2)
        across, down = pair(grid, "width", "height", size).clip(min=1)
        projection = Projection(across, down, grid.get("orientation") == "isometric")
        if projection.isometric:
            corner = np.array([0, size[1]]) - projection.foot
        outlines = []
        for given in (tile.get("objectgroup") or {}).get("objects", []):
            data = with_template(given, home, self._files)[0]
            form, points = outline(data)
            self._files.budget.spend(len(points), "corners of shapes")
            screen = placed(data, projection.to_screen(points), projection) + corner
            if form != "point" and "text" not in data:
                outlines.append(Shape(form=form, points=screen / size, **labels(data)))
        return Picture(
            size=size,
            offset=pair(tileset.get("tileoffset", {}), "x", "y"),
            alignment=tileset.get("objectalignment", ""),
            outlines=outlines,
            fills_cell=tileset.get("tilerendersize") == "grid",
            keeps_shape=tileset.get("fillmode") == "preserve-aspect-fit",
            **labels(tile),
        )


def _tiles_of(tileset: dict[str, Any]) -> dict[int, Any]:
    """Before Tiled 1.2, JSON kept tiles in a mapping, and their properties apart."""
    listed = tileset.get("tiles", [])
    pairs = listed.items() if isinstance(listed, dict) else ((tile["id"], tile) for tile in listed)
    tiles = {int(index): tile for index, tile in pairs}
    for index, properties in tileset.get("tileproperties", {}).items():
        tiles[int(index)] = tiles.get(int(index), {}) | {"properties": properties}
    for index, names in _terrains(tileset, tiles):
        if names and 2 * names.count(commonest := max(names, key=names.count)) >= len(names):
            tiles[index] = tiles.get(index, {}) | {"name": commonest}
    return tiles


def _terrains(tileset: dict[str, Any], tiles: dict[int, Any]) -> list[tuple[int, list[str]]]:
    """Tiles, with the terrains of their corners and edges. Before Tiled 1.5, a tile listed its own."""
    kinds = [
        (tileset.get("terrains", []), 0, index, tile.get("terrain", [])) for index, tile in tiles.items()
    ]
    for each in tileset.get("wangsets", []):
        if colours := each.get("colors"):
            kinds += [(colours, 1, int(tile["tileid"]), tile["wangid"]) for tile in each.get("wangtiles", [])]
    found = []
    for terrains, first, index, given in kinds:
        numbers = [
            int(each) - first
            for each in (given.split(",") if isinstance(given, str) else given)[:8]
            if each != ""
        ]
        found.append((index, [terrains[number]["name"] for number in numbers if 0 <= number < len(terrains)]))
    return found


def with_template(
    data: dict[str, Any], folder: Path, files: Files
) -> tuple[dict[str, Any], tuple[Any, Path] | None]:
    """An object over its template; and, if its tile is the template's, that one's tileset and folder."""
    template, home = files.follow(folder, data["template"]) if "template" in data else (None, folder)
    if template is None:
        return data, None
    base = template["object"]
    if any(form in data for form in _FORMS):
        base = {key: value for key, value in base.items() if key not in _FORMS}
    kind = {"class": labels(data)["kind"] or labels(base)["kind"]}
    merged = base | data | kind | {"properties": properties_of(base) | properties_of(data)}
    return merged, (template["tileset"], home) if "tileset" in template and "gid" not in data else None


def labels(data: dict[str, Any], *, typed: bool = True) -> dict[str, Any]:
    """The fields of ``Labelled``. A class is ``class``, or ``type`` if ``typed``, or a property."""
    properties = properties_of(data)
    kinds = data.get("class"), typed and data.get("type"), properties.get("class"), properties.get("type")
    return {
        "name": str(data.get("name") or ""),
        "kind": str(next(filter(None, kinds), "")),
        "properties": properties,
    }


def properties_of(data: dict[str, Any]) -> dict[str, Any]:
    """An element's properties by name, with the members of any that is a class brought up beside them."""
    given = data.get("properties") or {}
    waiting = [given if isinstance(given, dict) else {each["name"]: each.get("value") for each in given}]
    found: dict[str, Any] = {}
    for level in waiting:
        for name, value in level.items():
            if isinstance(value, dict):
                waiting.append(value)
            else:
                found.setdefault(str(name), value)
    return found
