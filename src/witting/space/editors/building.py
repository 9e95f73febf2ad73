"""From a drawing to a grid: its walls and doors, and the account of how they were found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.space import thin
from witting.space.editors import words
from witting.space.editors.drawing import Drawing, Layer, Shape, Tile
from witting.space.editors.furnishing import counted, find_features, is_tile_of
from witting.space.editors.raster import Box, Trace, trace, trace_tile, within
from witting.space.editors.walls import Mark, Walls
from witting.space.grid import Grid


def build_grid(drawing: Drawing, walls: Walls, options: dict[str, Any]) -> Grid:
    """``options`` are those of ``Grid``. Their doors and thin walls are added to the map's."""
    plan = _Plan(drawing)
    reading = [*drawing.notes, *plan.mark(walls.marks), *walls.notes]
    if plan.is_open:
        reading.append("No walls were found, so all of it is open floor.")
    reading += plan.hang_doors()
    grid = Grid(~plan.opaque, ~plan.blocked, **options)
    middle = 0.5 - grid.offset
    if plan.doors.any():
        grid = grid.edited((np.argwhere(plan.doors)[:, ::-1] + middle) * grid.cell_size, door=True)
    if (sides := plan.sides()) is not None:
        grid = grid.edited((thin.cell_pairs(sides) + middle) * grid.cell_size, thin_wall=True)
    features = find_features(drawing, {mark.thing for mark in walls.marks}, grid)
    lost = [f"{name} was not found, so any marks in it were not read." for name in drawing.missing]
    return grid.with_features(replace(features, reading=(*reading, *features.reading, *lost)))


class _Plan:
    """The layout so far. ``east`` and ``south`` flag the cells with a thin wall on that side."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing, self._box = drawing, Box(0, 0, drawing.width, drawing.height)
        shape = drawing.height, drawing.width
        self.blocked, self.opaque, self.doors, self.east, self.south = np.zeros((5, *shape), bool)

    @property
    def is_open(self) -> bool:
        return not self.blocked.any() and self.sides() is None

    def mark(self, marks: list[Mark]) -> list[str]:
        """Put up walls, and say what was found."""
        tally: Counter[tuple[str, Layer, str, str]] = Counter()
        for layer, thing, rule, outlined in marks:
            low = words.see_through(thing, layer, *layer.groups)
            for traced in self._traces(thing, outlined):
                self._put_up(traced, low)
            value = f" of {thing.kind!r}" if layer.holds == "values" else ""
            if isinstance(thing, Tile):
                noun, count = "cell" if value else "tile", len(thing.rows)
            else:
                noun, count = "line" if thing.form == "line" else "object", 1
            what = "Thin walls" if noun == "line" else "Blocks walking only" if low else "Walls"
            tally[what, layer, noun, f"{value} in the layer {layer.path!r}, by {rule}"] += count
        lines = [
            f"{what}: {counted(count, noun)}{rest}."
            for (what, _, noun, rest), count in tally.items()
            if count
        ]
        marked = {mark.thing for mark in marks}
        for layer in dict.fromkeys(mark.layer for mark in marks if mark.layer.holds == "values"):
            if left := [repr(tile.kind) for tile in layer.tiles if tile not in marked and len(tile.rows)]:
                lines.append(f"Not walls: {', '.join(left)} in the layer {layer.path!r}.")
        return lines

    def _traces(self, thing: Tile | Shape, outlined: bool) -> Iterator[Trace]:
        budget = self._drawing.budget
        if isinstance(thing, Shape):
            yield from (
                trace(shape, self._box, budget) for shape in (thing.outlines if outlined else [thing])
            )
            return
        cells = np.stack([thing.rows, thing.columns])
        if not outlined:
            yield Trace(within(cells, self._box))
            return
        for stamp in trace_tile(thing.outlines, budget):
            budget.spend(len(thing.rows) * sum(part.shape[1] for part in stamp), "cells under shapes")
            yield Trace(
                *(within((cells[:, :, None] + part[:, None]).reshape(2, -1), self._box) for part in stamp)
            )

    def _put_up(self, traced: Trace, low: bool) -> None:
        cells, east, south = map(tuple, traced)
        self.blocked[cells] = self.east[east] = self.south[south] = True
        self.opaque[cells] |= not low

    def hang_doors(self) -> list[str]:
        """A door takes the place of a wall that it is drawn over, if that joins floor to floor."""
        lines = []
        for layer in self._drawing.layers:
            all_doors = words.is_a(layer, words.DOOR) and not words.says(layer, words.ARTWORK)
            tiles = [tile for tile in layer.tiles if all_doors or is_tile_of(tile, words.DOOR)]
            shapes = [
                shape
                for shape in layer.shapes
                if words.is_a(shape, words.DOOR) or (all_doors and not shape.kind)
            ]
            things: list[Tile | Shape] = [*tiles, *shapes]
            for thing in things:
                for traced in self._traces(thing, outlined=False):
                    self._hang(traced)
            rule = "its name" if all_doors else "their class, name or property"
            for count, noun in ((sum(len(tile.rows) for tile in tiles), "tile"), (len(shapes), "object")):
                lines += [f"Doors: {counted(count, noun)} in the layer {layer.path!r}, by {rule}."] * bool(
                    count
                )
        if (self.doors & self.blocked).any():
            blind = self.doors & self.blocked & ~_joining(self.doors, ~self.blocked)
            blind &= ~_joining(self.doors.T, ~self.blocked.T).T
            self.doors &= ~blind
            if blind.any():
                lines.append(f"Left as wall: {counted(int(blind.sum()), 'cell')} where a door leads nowhere.")
        return lines

    def _hang(self, traced: Trace) -> None:
        cells, east, south = map(tuple, traced)
        if traced.cells.size:
            self.doors[cells] = True
        else:
            self.doors[east] = self.doors[south] = True
            self.east[east] = self.south[south] = False

    def sides(self) -> Array | None:
        """The thin walls that have floor on both sides."""
        floor = np.pad(~self.blocked, ((0, 1), (0, 1)))
        here = floor[:-1, :-1]
        return thin.sides_of(self.east & here & floor[:-1, 1:], self.south & here & floor[1:, :-1])


def _joining(doors: Array, floor: Array) -> Array:
    """The doors in runs, along rows, that have floor at both ends."""
    stops = ~np.pad(doors & ~floor, ((0, 0), (1, 1))).ravel()
    run = np.cumsum(stops) - 1
    open_stops = np.append(np.pad(floor, ((0, 0), (1, 1))).ravel()[stops], False)
    joined: Array = (open_stops[run] & open_stops[run + 1]).reshape(len(doors), -1)[:, 1:-1]
    return joined
