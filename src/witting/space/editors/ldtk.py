"""LDtk projects."""

import math
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from witting.core.checks import number, numbers, whole
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.space.editors.drawing import Budget, Drawing, Layer, Shape, Tile, by_value, sense_made_of
from witting.space.editors.geometry import SQUARE, pair
from witting.space.editors.opening import Files
from witting.space.editors.walls import Walls, find_walls
from witting.space.layers import check_size

_MOST_LISTED = 20


def read_ldtk(
    project: dict[str, Any], folder: Path, files: Files, level: Any, walls: Any
) -> tuple[Drawing, Walls]:
    """One level, by name or number, or else the first. Its cells are those of its finest layer of walls."""
    data, note = _find_level(project, level)
    if data.get("layerInstances") is None:
        reference = data["externalRelPath"]
        external = files.follow(folder, reference)[0]
        if external is None:
            raise WittingError(f"the level {data['identifier']} is kept in {reference}, which was not found")
        data = external
    listed, usual = data["layerInstances"], number(project.get("defaultGridSize", 16), "defaultGridSize", 1)
    sizes = [number(layer["__gridSize"], "__gridSize", 1, 1e6) for layer in listed]
    # At the finest size of all, nothing is lost before the walls are found.
    finest = min(
        (size for size, each in zip(sizes, listed, strict=True) if each["__type"] != "Entities"),
        default=usual,
    )
    drawing = _Level(project["defs"], data, finest, files.budget).drawing(note)
    found = find_walls(drawing, walls)
    marked = {mark.layer for mark in found.marks if isinstance(mark.thing, Tile)}
    pixels = min(
        (size for size, each in zip(sizes, drawing.layers, strict=True) if each in marked), default=usual
    )
    if pixels != finest:
        drawing = _Level(project["defs"], data, pixels, Budget()).drawing(note)
        found = find_walls(drawing, walls)
    return drawing, found


def _find_level(project: dict[str, Any], wanted: Any) -> tuple[dict[str, Any], str]:
    """A level, and words on which it is. Where worlds share a level's name, it is ``world/level``."""
    levels = [("", level) for level in project.get("levels") or []]
    levels += [
        (world["identifier"], level) for world in project.get("worlds") or [] for level in world["levels"]
    ]
    if not levels:
        raise WittingError("this project has no levels")
    full = [f"{world}/{level['identifier']}".lstrip("/") for world, level in levels]
    if wanted is None or not isinstance(wanted, str):
        chosen = whole(wanted or 0, "level", 0, len(levels) - 1)
    else:
        matches = [
            index
            for index, (_, level) in enumerate(levels)
            if wanted in (full[index], level["identifier"], level.get("iid"))
        ]
        if not matches:
            raise unknown(
                "level",
                wanted,
                [level["identifier"] for _, level in levels],
                f"The levels are {_listing(full)}.",
            )
        if len(matches) > 1:
            raise WittingError(
                f"several worlds have a level {wanted!r}; say which: {_listing([full[i] for i in matches])}"
            )
        [chosen] = matches
    others = f" Its other levels are {_listing(full[:chosen] + full[chosen + 1 :])}." * (len(full) > 1)
    return levels[chosen][1], f"The level {full[chosen]} of an LDtk project.{others}"


def _listing(names: list[str]) -> str:
    return ", ".join(names[:_MOST_LISTED]) + f" and {len(names) - _MOST_LISTED:,} more" * (
        len(names) > _MOST_LISTED
    )


class _Level:
    """A level, read into cells that are ``pixels`` wide."""

    def __init__(
        self, definitions: dict[str, Any], data: dict[str, Any], pixels: float, budget: Budget
    ) -> None:
        self._data, self._pixels, self._budget = data, pixels, budget
        self._layers, self._tilesets = (
            {each["uid"]: each for each in definitions.get(key, [])} for key in ("layers", "tilesets")
        )
        self._width, self._height = np.ceil(pair(data, "pxWid", "pxHei") / pixels).astype(np.int64).tolist()
        check_size(self._width, self._height)

    def drawing(self, note: str) -> Drawing:
        layers = []
        for data in self._data["layerInstances"]:
            self._budget.spend(1, "layers")
            with sense_made_of(f"the layer {brief(data['__identifier'])}"):
                layers.append(self._layer(data))
        notes = [note, f"Its cells are {self._pixels:g} pixels wide."]
        return Drawing(
            width=self._width,
            height=self._height,
            pixels=self._pixels,
            layers=layers,
            notes=notes,
            budget=self._budget,
        )

    def _layer(self, data: dict[str, Any]) -> Layer:
        name = str(data["__identifier"])
        if data["__type"] == "Entities":
            self._budget.spend(len(entities := data["entityInstances"]), "objects")
            return Layer(name=name, holds="objects", shapes=[self._entity(each, data) for each in entities])
        width, height = whole(data["__cWid"], "__cWid", 1), whole(data["__cHei"], "__cHei", 1)
        self._budget.spend(max(width * height, self._width * self._height), "tiles")
        if data["__type"] == "IntGrid":
            return Layer(name=name, holds="values", tiles=self._values(data, width, height))
        return Layer(name=name, holds="tiles", tiles=self._tiles(data, width, height))

    def _values(self, data: dict[str, Any], width: int, height: int) -> list[Tile]:
        """Every value that the layer defines has a tile, even if this level has none of it."""
        if "intGridCsv" in data:
            values = np.array(data["intGridCsv"], np.int64)
        else:
            # Before LDtk 0.8, only the cells that were set were listed, and values were counted from 0.
            values = np.zeros(width * height, np.int64)
            values[[cell["coordId"] for cell in data["intGrid"]]] = [
                cell["v"] + 1 for cell in data["intGrid"]
            ]
        if values.shape != (width * height,):
            raise WittingError(
                f"it holds {values.size:,} values, but its width and height make {width * height:,}"
            )
        definition = self._layers.get(data.get("layerDefUid"), {})
        groups = {group["uid"]: group["identifier"] for group in definition.get("intGridValuesGroups") or []}
        defined = {
            each.get("value", index): each
            for index, each in enumerate(definition.get("intGridValues", []), 1)
        }
        cells = dict.fromkeys(defined, np.zeros(0, np.int64)) | self._resampled(
            values.reshape(height, width), data
        )
        tiles = []
        for value, indices in cells.items():
            said = defined.get(value, {})
            name, kind = groups.get(said.get("groupUid")) or "", said.get("identifier") or str(value)
            tiles.append(
                Tile(
                    name=str(name), kind=str(kind), rows=indices // self._width, columns=indices % self._width
                )
            )
        return tiles

    def _tiles(self, data: dict[str, Any], width: int, height: int) -> list[Tile]:
        """Tiles are told apart by their enum tags alone. A cell has the tags of all that are in it."""
        tags: defaultdict[int, frozenset[str]] = defaultdict(frozenset)
        for tag in self._tilesets.get(data.get("__tilesetDefUid"), {}).get("enumTags", []):
            self._budget.spend(len(tag["tileIds"]), "tile descriptions")
            for tile in tag["tileIds"]:
                tags[tile] |= {str(tag["enumValueId"])}
        stacks: defaultdict[tuple[int, int], frozenset[str]] = defaultdict(frozenset)
        size = data["__gridSize"]
        for tile in [*data.get("gridTiles", []), *data.get("autoLayerTiles", [])]:
            # A rule may shift its tiles by a few pixels.
            x, y = (math.floor(pixels / size + 0.5) for pixels in tile["px"])
            if 0 <= x < width and 0 <= y < height:
                stacks[y, x] |= tags[tile.get("t")]
        codes: dict[frozenset[str], int] = {}
        values = np.zeros((height, width), np.int64)
        for cell, tagged in stacks.items():
            values[cell] = codes.setdefault(tagged, len(codes) + 1)
        cells = self._resampled(values, data)
        return [
            Tile(
                kind=" ".join(sorted(tagged)),
                rows=cells[code] // self._width,
                columns=cells[code] % self._width,
            )
            for tagged, code in codes.items()
            if code in cells
        ]

    def _resampled(self, values: Array, layer: dict[str, Any]) -> dict[int, Array]:
        """By value, the cells (numbered by rows) whose centres lie on it."""
        columns, rows = (
            np.floor(((np.arange(count) + 0.5) * self._pixels - offset) / layer["__gridSize"])
            .clip(-1, most)
            .astype(np.int64)
            for count, offset, most in zip(
                (self._width, self._height), _offset(layer), values.shape[::-1], strict=True
            )
        )
        cells = {}
        for value, indices in by_value(np.pad(values, 1)[np.ix_(rows + 1, columns + 1)].ravel()):
            self._budget.spend(1, "tile descriptions")
            cells[value] = indices
        cells.pop(0, None)
        return cells

    def _entity(self, data: dict[str, Any], layer: dict[str, Any]) -> Shape:
        pitch = layer["__gridSize"]

        def in_cells(pixels: Any) -> Array:
            cells: Array = (numbers(pixels, "a position", -1e9, 1e9) + _offset(layer)) / self._pixels
            return cells

        size = pair(data, "width", "height", (pitch, pitch))
        corners = in_cells((SQUARE - data.get("__pivot", (0, 0))) * size + data["px"])
        anchor = (
            in_cells((np.array(data["__grid"]).reshape(2) + 0.5) * pitch) if size.max() <= 2 * pitch else None
        )
        properties: dict[str, Any] = dict.fromkeys(map(str, data.get("__tags", [])), True)
        targets = {}
        for field in data.get("fieldInstances", []):
            key, value = str(field["__identifier"]), field["__value"]
            if field["__type"] not in ("Point", "Array<Point>"):
                properties[key] = value
            elif cells := [
                (each["cx"], each["cy"]) for each in (value if isinstance(value, list) else [value]) if each
            ]:
                points = in_cells((np.array(cells) + 0.5) * pitch)
                targets[key] = points if isinstance(value, list) else points[0]
        names = [
            value
            for key, value in properties.items()
            if key.lower() in ("name", "id") and isinstance(value, str)
        ]
        name, kind = next(filter(None, names), ""), str(data["__identifier"])
        return Shape(
            name=name,
            kind=kind,
            properties=properties,
            form="area",
            points=corners,
            anchor=anchor,
            targets=targets,
        )


def _offset(layer: dict[str, Any]) -> Array:
    return pair(layer, "__pxTotalOffsetX", "__pxTotalOffsetY")
