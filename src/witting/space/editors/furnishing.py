"""A drawing's lights, named points and paths."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np

from witting.core.compile import Array
from witting.space.editors import words
from witting.space.editors.drawing import Drawing, Labelled, Layer, Shape, Tile
from witting.space.features import Features, Light, Position
from witting.space.grid import Grid

#: In cells, for a light that neither a property nor its size gives a radius.
USUAL_RADIUS = 5.0


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def is_tile_of(tile: Tile, kind: re.Pattern[str]) -> bool:
    """As ``words.is_a``, but "light grass" is grass: a tile is a light by its class's last word."""
    by_class = Labelled(kind=tile.kind, properties=tile.properties)
    if kind is words.LIGHT and not words.is_mainly(by_class, kind):
        by_class.kind = ""
    return words.is_a(by_class, kind)


def find_features(drawing: Drawing, walls: Collection[Tile | Shape], grid: Grid) -> Features:
    """The features, in the grid's units, of all that is not among ``walls``."""
    finder = _Finder(drawing, grid)
    for layer in drawing.layers:
        for tile in layer.tiles:
            if is_tile_of(tile, words.LIGHT) or words.amount(tile, "light radius"):
                drawing.budget.spend(len(tile.rows), "objects")
                for middle in np.column_stack([tile.columns, tile.rows]) + 0.5:
                    finder.add_light(layer, tile, middle)
        for shape in layer.shapes:
            finder.add(layer, shape, shape in walls)
    return finder.features()


class _Finder:
    def __init__(self, drawing: Drawing, grid: Grid) -> None:
        self._pixels, self._grid = drawing.pixels, grid
        self._lights: list[Light] = []
        self._points: dict[str, Position] = {}
        self._paths: dict[str, tuple[Position, ...]] = {}
        self._uses: Counter[str] = Counter()
        self._tally: Counter[tuple[str, str, str]] = Counter()

    def features(self) -> Features:
        lines = [
            f"{what}: {counted(count, noun)} {rest}." for (what, noun, rest), count in self._tally.items()
        ]
        return Features(tuple(self._lights), self._points, self._paths, tuple(lines))

    def add(self, layer: Layer, shape: Shape, is_wall: bool) -> None:
        name, where = shape.name or shape.kind, f"in the layer {layer.path!r}"
        lit = words.is_a(shape, words.LIGHT) or (words.is_a(layer, words.LIGHT) and not shape.kind)
        if lit or words.amount(shape, "light radius"):
            self.add_light(layer, shape, shape.middle)
            name = shape.name
        if is_wall:
            return
        looped = shape.form == "polygon" and (
            words.says(shape, words.PATH) or words.says(layer, words.PATH) or words.says(layer, words.WALKERS)
        )
        if (looped or shape.form == "line") and not words.is_a(shape, words.DOOR):
            self._add_path(name or layer.name, np.vstack([shape.points, shape.points[: int(looped)]]), where)
        elif name or (shape.form == "point" and not lit):
            name = self._add_point(name or layer.name, shape.middle, where)
            for field, target in shape.targets.items():
                if target.ndim == 1:
                    self._add_point(f"{name}_{field}", target, where)
                else:
                    self._add_path(f"{name}_{field}", np.vstack([shape.middle, target]), where)

    def add_light(self, layer: Layer, thing: Tile | Shape, middle: Array) -> None:
        if not self._is_on_map(middle):
            self._tally["Off the map", "light", f"in the layer {layer.path!r}"] += 1
            return
        radius, source = self._radius(thing)
        brightness = words.amount(thing, "brightness", "light intensity", "intensity") or ("", 1.0)
        self._lights.append(
            Light(self._placed(middle), radius * self._grid.cell_size, min(brightness[1], 1.0))
        )
        self._tally["Lights", "light", f"in the layer {layer.path!r}, with {source}"] += 1

    def _radius(self, thing: Tile | Shape) -> tuple[float, str]:
        if found := words.amount(thing, "light radius", "radius", "range", "light range", "distance"):
            key, radius = found
            if key != "light radius" and radius >= self._pixels:
                return radius / self._pixels, f"the property {key!r} taken as pixels"
            return radius, f"the property {key!r} taken as cells"
        drawn = isinstance(thing, Shape) and thing.form != "picture"
        if drawn and (radius := float(np.ptp(thing.points, axis=0).max()) / 2) > 1:  # type: ignore[union-attr]
            return radius, "the radius as drawn"
        return USUAL_RADIUS, f"the usual radius of {USUAL_RADIUS:g} cells"

    def _add_point(self, name: str, point: Array, where: str) -> str:
        if not self._is_on_map(point):
            self._tally["Off the map", "point", where] += 1
            return name
        name = self._unused(name or "point")
        self._points[name] = self._placed(point)
        self._tally["Points", "point", where] += 1
        return name

    def _add_path(self, name: str, points: Array, where: str) -> None:
        self._paths[self._unused(name or "path")] = tuple(map(self._placed, points))
        self._tally["Paths", "path", where] += 1

    def _unused(self, name: str) -> str:
        """The second of a name is ``name_2``, and so on."""
        taken: tuple[Mapping[str, object], ...] = self._points, self._paths
        while True:
            self._uses[name] += 1
            numbered = name if self._uses[name] == 1 else f"{name}_{self._uses[name]}"
            if not any(numbered in names for names in taken):
                return numbered

    def _is_on_map(self, point: Array) -> bool:
        return bool(0 <= point[0] <= self._grid.width and 0 <= point[1] <= self._grid.height)

    def _placed(self, point: Array) -> Position:
        """A point as a position. One that is on the rim, or beyond it, is brought just inside."""
        grid = self._grid
        x, y = (
            round((min(max(along, 0), most - 0.001) - grid.offset) * grid.cell_size, 9)
            for along, most in zip(point.tolist(), (grid.width, grid.height), strict=True)
        )
        return x, y
