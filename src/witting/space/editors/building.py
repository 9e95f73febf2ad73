"""From a drawing to a grid: its walls and doors, and the account of how they were found."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.space import thin
from witting.space.cells import centres
from witting.space.editors import words
from witting.space.editors.drawing import Drawing, Labelled, Layer, Shape, Tile
from witting.space.editors.furnishing import counted, find_features, is_tile_of
from witting.space.editors.raster import Box, Trace, trace, trace_tile, within
from witting.space.editors.walls import GUESS, Mark, Walls
from witting.space.features import Position
from witting.space.grid import Grid

#: A layer called walls, of which less than this share is blocked by the collision data, is worth a warning.
_LEAST_COVERED = 0.25
_MOST_NAMED = 5


def build_grid(drawing: Drawing, walls: Walls, options: dict[str, Any]) -> tuple[Grid, list[str]]:
    """The grid, and the lines of its reading that cast doubt on its walls.

    ``options`` are those of ``Grid``. Their doors and thin walls are added to the map's.
    """
    plan, marked = _Plan(drawing), {mark.thing for mark in walls.marks}
    reading = [*drawing.notes, *plan.mark(walls.marks), *_left_out(walls, marked), *plan.screen(marked)]
    doubts = list(_doubts(drawing, walls, plan))
    reading += plan.hang_doors()
    grid = Grid(~plan.opaque, ~plan.blocked, **options)
    middle = 0.5 - grid.offset
    if plan.doors.any():
        grid = grid.edited((np.argwhere(plan.doors)[:, ::-1] + middle) * grid.cell_size, door=True)
    if (sides := plan.sides()) is not None:
        grid = grid.edited((thin.cell_pairs(sides) + middle) * grid.cell_size, thin_wall=True)
    features = find_features(drawing, marked, grid)
    locked, opened = (_positions(cells, grid) for cells in plan.door_states())
    features = replace(features, locked=locked, open=opened)
    for state, doors in (("Locked", locked), ("Open", opened)):
        if doors:
            reading.append(f"{state}: {counted(len(doors), 'cell')} of door.")
    return grid.with_features(replace(features, reading=(*reading, *features.reading, *doubts))), doubts


def _positions(cells: Array, grid: Grid) -> tuple[Position, ...]:
    return tuple(centres(np.argwhere(cells).T[::-1].astype(float), grid.cell_size))


def _left_out(walls: Walls, marked: Collection[Tile | Shape]) -> Iterator[str]:
    """Lines on what a user might have expected among the walls."""
    for layer in dict.fromkeys(mark.layer for mark in walls.marks if mark.layer.holds == "values"):
        if left := [repr(tile.kind) for tile in layer.tiles if tile not in marked and len(tile.rows)]:
            yield f"Not walls: {', '.join(left)} in the layer {layer.path!r}."
    for layer in walls.passed_over:
        yield f"Passed over the layer {layer.path!r}: the map has collision data."


def _doubts(drawing: Drawing, walls: Walls, plan: "_Plan") -> Iterator[str]:
    if not plan.blocked.any() and plan.sides() is None:
        yield "No walls were found, so all of it is open floor."
    for layer in walls.passed_over:
        if plan.share_blocked(layer) < _LEAST_COVERED:
            yield f"Most of the layer {layer.path!r} was read as floor; if it is walls, name it with walls=."
    guessed = [mark.thing for mark in walls.marks if mark.rule == GUESS]
    if len(drawn := [repr(each.kind) for each in guessed if isinstance(each, Tile) and len(each.rows)]) > 1:
        yield f"The values {', '.join(drawn[:_MOST_NAMED])} were all taken for walls; walls= can name fewer."
    if drawing.missing:
        yield f"{', '.join(drawing.missing[:_MOST_NAMED])} was not found, so any marks in it were not read."


class _Plan:
    """The layout so far. ``east`` and ``south`` flag the cells with a thin wall on that side."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing, self._box = drawing, Box(0, 0, drawing.width, drawing.height)
        shape = drawing.height, drawing.width
        self.blocked, self.opaque, self.doors, self.east, self.south = np.zeros((5, *shape), bool)
        self._states = {state: np.zeros(shape, bool) for state in ("locked", "open")}

    def share_blocked(self, layer: Layer) -> float:
        """How much of a layer's tiles lie on walls; all, if it has none."""
        blocked = [
            self.blocked[tuple(traced.cells)] for tile in layer.tiles for traced in self._traces(tile, False)
        ]
        count = sum(map(len, blocked))
        return sum(map(np.count_nonzero, blocked)) / count if count else 1.0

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
        return [
            f"{what}: {counted(count, noun)}{rest}."
            for (what, _, noun, rest), count in tally.items()
            if count
        ]

    def screen(self, walls: Collection[Tile | Shape]) -> Iterator[str]:
        """Put up what stops sight and not walkers, such as a hedge or a curtain, and say what was found."""
        for layer in self._drawing.layers:
            count = 0
            for thing in layer.things:
                if thing not in walls and words.screens(thing, layer, *layer.groups):
                    for traced in self._traces(thing, outlined=False):
                        self.opaque[tuple(traced.cells)] = True
                        count += traced.cells.shape[1]
            if count:
                yield f"Blocks sight only: {counted(count, 'cell')} in the layer {layer.path!r}."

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

    def hang_doors(self) -> Iterator[str]:
        """A door takes the place of a wall that it is drawn over, if that joins floor to floor."""
        for layer in self._drawing.layers:
            all_doors = words.holds_only(layer, words.DOOR)
            tiles = [tile for tile in layer.tiles if all_doors or is_tile_of(tile, words.DOOR)]
            shapes = [shape for shape in layer.shapes if self._is_door(shape, all_doors)]
            things: list[Tile | Shape] = [*tiles, *shapes]
            for thing in things:
                # The name of a layer of many things, such as "open air", says nothing of its doors.
                about = [thing, layer if all_doors else Labelled(properties=layer.properties)]
                flags = [cells for state, cells in self._states.items() if words.door_is(state, *about)]
                for traced in self._traces(thing, outlined=False):
                    self._hang(traced, [self.doors, *flags])
            rule = "its name" if all_doors else "their class, name or property"
            for count, noun in ((sum(len(tile.rows) for tile in tiles), "tile"), (len(shapes), "object")):
                if count:
                    yield f"Doors: {counted(count, noun)} in the layer {layer.path!r}, by {rule}."
        if (self.doors & self.blocked).any():
            blind = self.doors & self.blocked & ~_joining(self.doors, ~self.blocked)
            blind &= ~_joining(self.doors.T, ~self.blocked.T).T
            self.doors &= ~blind
            if blind.any():
                yield f"Left as wall: {counted(int(blind.sum()), 'cell')} where a door leads nowhere."

    def _is_door(self, shape: Shape, among_doors: bool) -> bool:
        """A point is often named for what is near it, so its name makes it a door only in a doorway."""
        if among_doors and not shape.kind:
            return not words.is_accessory(shape)
        if shape.form != "point" or words.is_a(replace(shape, name=""), words.DOOR):
            return words.is_a(shape, words.DOOR)
        return words.is_a(shape, words.DOOR) and self._is_between_walls(*np.floor(shape.middle).astype(int))

    def _is_between_walls(self, x: int, y: int) -> bool:
        if not (0 <= x < self._box.right and 0 <= y < self._box.bottom):
            return False
        row, column = self.blocked[y, max(x - 1, 0) : x + 2], self.blocked[max(y - 1, 0) : y + 2, x]
        return any(line[0] and line[-1] for line in (row, column))

    def _hang(self, traced: Trace, flags: list[Array]) -> None:
        cells, east, south = map(tuple, traced)
        for each in flags:
            for where in [cells] if traced.cells.size else [east, south]:
                each[where] = True
        if not traced.cells.size:
            self.east[east] = self.south[south] = False

    def door_states(self) -> tuple[Array, Array]:
        """The cells of the doors that begin locked, and open. A lock outweighs."""
        locked = self._states["locked"] & self.doors
        return locked, self._states["open"] & self.doors & ~locked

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
