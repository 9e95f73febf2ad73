"""A map as its editor holds it, whichever editor that is.

Coordinates are in cells, and whole numbers are cell corners, as they are in the editors.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError

#: The most that one map may hold, with every file that it refers to.
LIMITS = {
    "bytes": 64 << 20,
    "files": 1_000,
    "layers": 1_000,
    "tiles": 1 << 25,
    "tile descriptions": 1_000_000,
    "objects": 100_000,
    "corners of shapes": 2_000_000,
    "cells under shapes": 1 << 26,
    "cells along outlines": 1 << 24,
}


class Budget:
    """What is left of each of ``LIMITS``. It is spent before the work that it stands for is done."""

    def __init__(self) -> None:
        self.left = dict(LIMITS)

    def spend(self, amount: int, what: str) -> None:
        self.left[what] -= amount
        if self.left[what] < 0:
            raise WittingError(f"the map is too large: it may hold at most {LIMITS[what]:,} {what}")


@dataclass(eq=False, kw_only=True)
class Labelled:
    """What an author can say of anything: a name, a class (``kind``) and properties."""

    name: str = ""
    kind: str = ""
    properties: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class Shape(Labelled):
    """An object. ``points`` are rows of (x, y), and a ``polygon`` is an area drawn point by point."""

    form: Literal["point", "line", "polygon", "area", "picture"]
    points: Array
    #: Where it stands, if not at the middle of its points.
    anchor: Array | None = None
    #: A picture's own collision shapes.
    outlines: list["Shape"] = field(default_factory=list)
    #: The points that its fields hold, by field: one (x, y), or rows of them.
    targets: dict[str, Array] = field(default_factory=dict)

    @property
    def middle(self) -> Array:
        return (self.points.min(axis=0) + self.points.max(axis=0)) / 2 if self.anchor is None else self.anchor


@dataclass(eq=False, kw_only=True)
class Tile(Labelled):
    """The cells of one layer that hold one tile, or tiles of which nothing is said."""

    rows: Array
    columns: Array
    #: Its collision shapes, as if it were in the cell at the origin.
    outlines: list[Shape] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Layer(Labelled):
    """In a layer of ``values``, LDtk's IntGrid, a tile's ``kind`` names its value, and ``name`` its group."""

    holds: Literal["tiles", "values", "objects"]
    #: The groups that it is in, innermost first.
    groups: tuple[Labelled, ...] = ()
    tiles: list[Tile] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)

    @property
    def things(self) -> list[Tile | Shape]:
        return [*self.tiles, *self.shapes]

    @property
    def path(self) -> str:
        return "/".join(each.name for each in (*reversed(self.groups), self))


@dataclass(kw_only=True)
class Drawing:
    """``pixels`` is a cell's width, and ``notes`` are the first lines of how the map was read."""

    width: int
    height: int
    pixels: float
    layers: list[Layer]
    notes: list[str]
    budget: Budget
    #: The tilesets and templates that could not be found.
    missing: list[str] = field(default_factory=list)


@contextmanager
def sense_made_of(part: str) -> Iterator[None]:
    """Answer a key that is missing, or a value of the wrong kind, with the part of the file that it is in."""
    try:
        yield
    except WittingError as error:
        if part != "the map":
            error.args = (f"{part}: {error}",)
        raise
    except KeyError as error:
        raise WittingError(f"{part} is damaged: something in it has no {error}") from None
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
        raise WittingError(f"{part} is damaged: {str(error)[:200]}") from None


def by_value(values: Array) -> Iterator[tuple[int, Array]]:
    """Each value in a flat array, with the indices that hold it."""
    order = np.argsort(values, kind="stable")
    for indices in np.split(order, np.flatnonzero(np.diff(values[order])) + 1) if len(values) else ():
        yield int(values[indices[0]]), indices
