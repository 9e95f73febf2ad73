"""Tiled maps, in XML or JSON."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from witting.core.checks import number, whole
from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.editors import words
from witting.space.editors.drawing import Drawing, Labelled, Layer, Shape, Tile, by_value, sense_made_of
from witting.space.editors.geometry import SQUARE, Projection, flipped, outline, pair, placed
from witting.space.editors.gids import FLIP_DIAGONAL, TILE_BITS, read_gids
from witting.space.editors.opening import Files
from witting.space.editors.tilesets import Picture, Tilesets, labels, with_template
from witting.space.layers import check_size

MOST_GROUPS_DEEP = 32
_DIAMOND = np.array([(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)])


def read_tiled(data: dict[str, Any], folder: Path, files: Files) -> Drawing:
    """A map whose tilesets and templates are found from ``folder``."""
    orientation = data.get("orientation", "orthogonal")
    if orientation not in ("orthogonal", "isometric"):
        raise WittingError(f"this map is {orientation}, and Witting reads orthogonal and isometric maps")
    across, down = (number(float(data[key]), key, 1, 1e6) for key in ("tilewidth", "tileheight"))
    reader = _Reader(data, folder, files, Projection(across, down, orientation == "isometric"))
    flat = list(reader.flattened(data, (), np.zeros(2)))
    left, top, width, height = reader.extent(flat)
    check_size(width, height)
    layers = []
    for given, groups, shift in flat:
        with sense_made_of(f"the layer {brief(given.get('name', ''))}"):
            layers.append(reader.layer(given, groups, shift - (left, top)))
    notes = [f"An {orientation} Tiled map, with cells of {across:g} x {down:g} pixels."]
    if left or top:
        notes.append(f"It is infinite: cell (0, 0) here is ({left}, {top}) in Tiled.")
    return Drawing(
        width=width,
        height=height,
        pixels=across,
        layers=layers,
        notes=notes,
        budget=files.budget,
        missing=files.missing,
    )


#: A layer, its groups, and how many cells its offset and theirs move it.
_Flat = tuple[dict[str, Any], tuple[Labelled, ...], Array]


class _Reader:
    def __init__(self, data: dict[str, Any], folder: Path, files: Files, projection: Projection) -> None:
        self._data, self._folder, self._files, self._projection = data, folder, files, projection
        self._tilesets = Tilesets(data.get("tilesets", []), folder, files, projection)
        self._of_templates: dict[int, Tilesets] = {}

    def flattened(
        self, holder: dict[str, Any], groups: tuple[Labelled, ...], shift: Array
    ) -> Iterator[_Flat]:
        if len(groups) > MOST_GROUPS_DEEP:
            raise WittingError(f"groups may be nested at most {MOST_GROUPS_DEEP} deep")
        for layer in holder.get("layers", []):
            self._files.budget.spend(1, "layers")
            moved = shift + self._projection.to_cells(pair(layer, "offsetx", "offsety"))
            if layer["type"] == "group":
                yield from self.flattened(layer, (Labelled(**labels(layer, typed=False)), *groups), moved)
            elif layer["type"] in ("tilelayer", "objectgroup"):
                yield layer, groups, moved

    def extent(self, flat: list[_Flat]) -> tuple[int, int, int, int]:
        """The map's left, top, width and height. An infinite one spans its chunks."""
        corners = [
            pair(chunk, "x", "y") + _nearest(shift) + far
            for layer, _, shift in flat
            for chunk in layer.get("chunks", [])
            for far in (0, pair(chunk, "width", "height"))
        ]
        if not corners:
            return 0, 0, int(self._data["width"]), int(self._data["height"])
        (left, top), (width, height) = np.min(corners, axis=0), np.ptp(corners, axis=0)
        return int(left), int(top), int(width), int(height)

    def layer(self, data: dict[str, Any], groups: tuple[Labelled, ...], shift: Array) -> Layer:
        said = labels(data, typed=False)
        if data["type"] == "tilelayer":
            return Layer(holds="tiles", groups=groups, tiles=self._tiles(data, _nearest(shift)), **said)
        self._files.budget.spend(len(objects := data.get("objects", [])), "objects")
        shapes = [self._shape(each, shift) for each in objects]
        return Layer(holds="objects", groups=groups, shapes=list(filter(None, shapes)), **said)

    def _tiles(self, layer: dict[str, Any], shift: Array) -> list[Tile]:
        # An infinite map's empty layer has neither chunks nor data.
        infinite = str(self._data.get("infinite")).lower() in ("1", "true")
        empty = infinite and not str(layer.get("data", "")).strip()
        chunks = layer.get("chunks") or ([] if empty else [layer])
        pieces = [self._drawn(chunk, layer, shift) for chunk in chunks]
        gids, rows, columns = np.hstack([np.zeros((3, 0), np.int64), *pieces])
        gids[~np.isin(gids & TILE_BITS, self._tilesets.described)] = 0
        return [self._tile(gid, rows[indices], columns[indices]) for gid, indices in by_value(gids)]

    def _drawn(self, chunk: dict[str, Any], layer: dict[str, Any], shift: Array) -> Array:
        """The numbers of a chunk's tiles, over their rows and their columns."""
        width, height = (whole(int(chunk.get(key, self._data[key])), key, 0) for key in ("width", "height"))
        self._files.budget.spend(width * height, "tiles")
        gids = read_gids(chunk["data"], layer.get("encoding"), layer.get("compression"), width * height)
        cells = np.flatnonzero(gids & TILE_BITS)
        rows, columns = np.divmod(cells, max(width, 1))
        left, top = (pair(chunk, "x", "y") + shift).astype(np.int64)
        return np.stack([gids[cells], rows + top, columns + left])

    def _tile(self, gid: int, rows: Array, columns: Array) -> Tile:
        self._files.budget.spend(1, "tile descriptions")
        picture, projection = self._tilesets.picture(gid), self._projection
        room = np.array(projection[:2]) if picture.fills_cell else picture.size
        corner, size = picture.frame(room)
        if gid & FLIP_DIAGONAL:
            # It turns about its middle, and then stands on its cell's bottom left corner again.
            corner, size, room = corner + ((room - size)[::-1] - (room - size)) / 2, size[::-1], room[::-1]
        corner = corner + projection.foot - (0, room[1])
        outlines = [
            replace(shape, points=projection.to_cells(screen + corner))
            for shape, screen in self._outlines(picture, gid, size)
        ]
        said: dict[str, Any] = {"name": picture.name, "kind": picture.kind, "properties": picture.properties}
        return Tile(rows=rows, columns=columns, outlines=outlines, **said)

    def _outlines(self, picture: Picture, gid: int, size: Array) -> Iterator[tuple[Shape, Array]]:
        """A tile's collision shapes, each with its points in pixels from the top left as it is drawn."""
        for shape in picture.outlines:
            self._files.budget.spend(len(shape.points), "corners of shapes")
            if (words.blocking(shape) or ("", True))[1] and not words.says(shape, words.SENSOR):
                yield shape, flipped(shape.points, gid) * size

    def _shape(self, given: dict[str, Any], shift: Array) -> Shape | None:
        """An object, unless it is only text written on the map."""
        data, own_tileset = with_template(given, self._folder, self._files)
        if "text" in data:
            return None
        projection, said = self._projection, labels(data)

        def in_cells(screen: Array) -> Array:
            cells: Array = projection.to_cells(placed(data, screen, projection)) + shift
            return cells

        if not (gid := int(data.get("gid", 0))):
            form, points = outline(data)
            self._files.budget.spend(len(points), "corners of shapes")
            return Shape(form=form, points=in_cells(projection.to_screen(points)), **said)
        picture = self._tilesets_of(own_tileset).picture(gid)
        room = pair(data, "width", "height")
        room = room if room.all() else picture.size
        corner, size = picture.frame(room)
        corner = corner - _anchor(picture.alignment, projection) * room
        footprint = SQUARE * size
        if projection.isometric:
            depth = size[0] * projection.height / projection.width
            footprint = _DIAMOND * (size[0], depth) + (0, size[1] - depth)
        outlines = [
            replace(shape, points=in_cells(screen + corner))
            for shape, screen in self._outlines(picture, gid, size)
        ]
        said |= {"kind": said["kind"] or picture.kind, "properties": picture.properties | said["properties"]}
        return Shape(form="picture", points=in_cells(footprint + corner), outlines=outlines, **said)

    def _tilesets_of(self, own: tuple[Any, Path] | None) -> Tilesets:
        if own is None:
            return self._tilesets
        if id(own[0]) not in self._of_templates:
            self._of_templates[id(own[0])] = Tilesets([own[0]], own[1], self._files, self._projection)
        return self._of_templates[id(own[0])]


def _nearest(shift: Array) -> Array:
    """A tile layer moves by whole cells."""
    return np.ceil(shift - 0.5)


def _anchor(alignment: str, projection: Projection) -> Array:
    """The point of a tile object that its position gives, as shares of its size."""
    if alignment in ("", "unspecified"):
        alignment = "bottom" if projection.isometric else "bottomleft"
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return np.array([across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5])
