"""A map of square cells."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

from witting.core.checks import flag, number, whole
from witting.core.compile import Array
from witting.core.errors import SaveError, WittingError, brief, unknown
from witting.core.spelling import suggesting
from witting.space import thin
from witting.space.base import Space
from witting.space.cells import centres, find_spots
from witting.space.diffusion import Mixing, cell_mixing, diffuse
from witting.space.features import Features, Position
from witting.space.gridroutes import GridFlow, GridRouter
from witting.space.layers import LEAST_COST, MOST_COST, cost_layer, mask_layer, read_drawing, share_layer
from witting.space.points import components, is_one
from witting.space.routes import NOTHING, Route
from witting.space.sightlines import blocker
from witting.space.spread import cell_field, tolls

#: What may be given along with a drawn map or a map file.
GRID_OPTIONS = ("cost", "doors", "thin_walls", "ways", "cell_size")
_LAYOUT = ("transparent", "walkable", "cost", "door_spots", "sides")
_FIELDS = (*_LAYOUT, "features", "width", "height", "ways", "cell_size", "offset")
_PLAIN_NUMBERS = frozenset({int, float, np.int32, np.int64, np.float32, np.float64})


@suggesting
class Grid(Space):
    """A map of square cells, which never changes. Positions are ``(x, y)``; arrays are indexed ``[y, x]``.

    Either of ``transparent`` and ``walkable`` may be given alone, and then serves as both. ``cost``
    multiplies the length of a step into a cell. ``doors`` are positions; a door is walkable, and shut as
    built. ``thin_walls`` are pairs of positions in cells that share a side, which each wall lies along.
    With ``cell_size`` 1, whole numbers are cell centres. With any other, positions and lengths are
    in its units, and cell ``i`` spans ``i * cell_size`` up to ``(i + 1) * cell_size``.
    """

    dims = 2
    transparent: Array
    walkable: Array
    cost: Array | None
    #: The doors' spots, in ascending order.
    door_spots: Array
    #: The thin walls, as ``space.thin`` marks them.
    sides: Array | None
    #: What else the grid's map file held, and how it was read.
    features = Features()
    width: int
    height: int
    ways: int
    cell_size: float
    #: A position's cell is ``floor(position / cell_size + offset)``.
    offset: float

    def __init__(
        self,
        transparent: Any = None,
        walkable: Any = None,
        *,
        cost: Any = None,
        doors: Any = (),
        thin_walls: Any = (),
        ways: int = 8,
        cell_size: float = 1,
    ) -> None:
        if transparent is None and walkable is None:
            raise WittingError("a Grid needs transparent= or walkable=; Grid.from_text reads a drawn map")
        if whole(ways, "ways") not in (4, 8):
            raise WittingError(f"ways must be 4 or 8, not {ways}")
        size = number(cell_size, "cell_size", 1e-6, 1e6)
        clear = (
            mask_layer(walkable, "walkable")
            if transparent is None
            else mask_layer(transparent, "transparent")
        )
        floor = clear.copy() if walkable is None else mask_layer(walkable, "walkable", clear.shape)
        height, width = clear.shape
        self._set(width=width, height=height, ways=int(ways), cell_size=size, offset=0.5 * (size == 1))
        spots = np.unique(self.locate_many(doors, "doors")[0])
        clear[_index(spots)], floor[_index(spots)] = False, True
        self._set(transparent=clear, walkable=floor, cost=cost_layer(cost, floor), door_spots=spots)
        self._set(sides=thin.with_walls(None, clear.shape, self._wall_ends(thin_walls, "thin_walls"), True))

    @classmethod
    def from_text(cls, text: str, **options: Any) -> Self:
        """Read a map drawn with ``#`` for a wall, ``.`` for floor and ``+`` for a shut door."""
        check_options(options)
        floor, doors = read_drawing(text)
        grid = cls(floor, floor | doors, **options)
        rows, columns = np.nonzero(doors)
        grid._set(door_spots=np.union1d(grid.door_spots, (rows << 16 | columns).astype(np.int32)))
        return grid

    def _set(self, **fields: Any) -> None:
        for value in fields.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: Any) -> None:
        raise WittingError(f"a Grid never changes, so {name} cannot be set; edited() gives a changed copy")

    def __repr__(self) -> str:
        return f"<Grid {self.width} wide, {self.height} high>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_state, (self.state(),)

    @property
    def doors(self) -> list[Position]:
        """The centres of the door cells, row by row."""
        rows, columns = _index(self.door_spots)
        return centres(np.stack([columns, rows]), self.cell_size)

    @property
    def thin_walls(self) -> list[tuple[Position, Position]]:
        """The centres of the two cells at each thin wall, row by row."""
        if self.sides is None:
            return []
        ends = centres(thin.cell_pairs(self.sides).reshape(-1, 2).T, self.cell_size)
        return list(zip(ends[::2], ends[1::2], strict=True))

    def with_features(self, features: Features) -> Self:
        """A copy that carries other features."""
        return self._twin(features=features)

    def edited(
        self,
        cells: Any,
        *,
        transparent: bool | None = None,
        walkable: bool | None = None,
        cost: float | None = None,
        door: bool | None = None,
        thin_wall: bool | None = None,
    ) -> Self:
        """A copy with the cells at one position, or many, changed.

        ``door=False`` leaves floor where a door was. Making a door transparent or unwalkable removes it.
        With ``thin_wall``, ``cells`` is a pair of positions, or many pairs, as for ``thin_walls``.
        """
        if thin_wall is not None:
            if any(change is not None for change in (transparent, walkable, cost, door)):
                raise WittingError("thin_wall takes pairs of cells, so it needs an edit of its own")
            ends, present = self._wall_ends(cells, "cells"), flag(thin_wall, "thin_wall")
            return self._twin(sides=thin.with_walls(self.sides, self.walkable.shape, ends, present))
        spots = self.locate_any(cells, "cells")[0]
        transparent, walkable, door = (
            None if value is None else flag(value, name)
            for name, value in (("transparent", transparent), ("walkable", walkable), ("door", door))
        )
        clear, doors, costs = self.transparent, self.door_spots, self.cost
        undoes_door = transparent is True or walkable is False
        if door and undoes_door:
            raise WittingError("a door is walkable and, being shut as built, not transparent")
        if door:
            transparent, walkable, doors = False, True, np.union1d(doors, spots)
        elif door is False or undoes_door:
            if walkable is not False:
                clear = _painted(clear, np.intersect1d(doors, spots), True)
            doors = np.setdiff1d(doors, spots)
        if cost is not None:
            costs = np.ones(clear.shape) if costs is None else costs.copy()
            costs[_index(spots)] = number(cost, "cost", LEAST_COST, MOST_COST)
            costs = None if (costs == 1.0).all() else costs
        clear, floor = _painted(clear, spots, transparent), _painted(self.walkable, spots, walkable)
        twin = self._twin(transparent=clear, walkable=floor, cost=costs, door_spots=doors)
        twin._set(_router=self._router.edited(floor, costs))
        return twin

    def locate(self, position: Any, what: str = "position") -> tuple[int, float, float]:
        """The spot, x and y of a position on the map, which may be in a wall."""
        if type(position) is not tuple or len(position) != 2:
            position = components(position, 2, what, "a pair (x, y)")
        x, y = position
        if type(x) not in _PLAIN_NUMBERS or type(y) not in _PLAIN_NUMBERS:
            x, y = number(x, f"the x of {what}"), number(y, f"the y of {what}")
        try:
            x, y = float(x), float(y)
        except OverflowError:
            raise self._off_map(position, what) from None
        across, down = x / self.cell_size + self.offset, y / self.cell_size + self.offset
        if 0.0 <= across < self.width and 0.0 <= down < self.height:
            return int(down) << 16 | int(across), x, y
        raise self._off_map(position, what)

    def locate_many(self, positions: Any, what: str = "positions") -> tuple[Array, Array]:
        """The spots of many positions, and a new array of their coordinates."""
        try:
            given = np.asarray(positions)
        except ValueError:
            raise WittingError(f"{what} must be rows of (x, y), but its rows differ in length") from None
        if given.shape in ((0,), (0, 2)):
            return np.empty(0, np.int32), np.empty((0, 2))
        if given.dtype.kind not in "iuf":
            raise WittingError(f"{what} must be rows of numbers (x, y), not {brief(positions)}")
        if given.ndim != 2 or given.shape[1] != 2:
            raise WittingError(f"{what} must be rows of (x, y), of shape (n, 2), not shape {given.shape}")
        coords, spots = given.astype(np.float64, order="C"), np.empty(len(given), np.int32)
        row = find_spots(coords, self.cell_size, self.offset, self.width, self.height, spots)
        if row >= 0:
            raise self._off_map(tuple(given[row].tolist()), f"row {row} of {what}")
        return spots, coords

    def locate_any(self, positions: Any, what: str) -> tuple[Array, bool]:
        """The spots of one position or of many, and whether it was one."""
        if isinstance(positions, set | frozenset):
            positions = list(positions)
        if is_one(positions):
            return np.array([self.locate(positions, what)[0]], np.int32), True
        return self.locate_many(positions, what)[0], False

    def centre(self, spot: int) -> Position:
        """The position of a spot's centre."""
        spot, middle = int(spot), 0.5 - self.offset
        return ((spot & 0xFFFF) + middle) * self.cell_size, ((spot >> 16) + middle) * self.cell_size

    def sees(self, a: Any, b: Any) -> bool:
        """Whether the sight line between two positions' cells is clear, at any range, with doors shut."""
        eye, target = self._spot(a, "the viewpoint"), self._spot(b, "the target")
        return blocker(self.opaque, eye & 0xFFFF, eye >> 16, target & 0xFFFF, target >> 16)[0] < 0

    def route(self, a: Any, b: Any, *, avoid: Any = None) -> Route | None:
        """The cheapest route from one position's cell to another's, through doors and cutting no corner.

        ``avoid`` lists positions to treat as walls. The result is ``None`` if either end is not walkable.
        """
        barred = NOTHING if avoid is None else self.locate_any(avoid, "avoid")[0]
        return self._router.route(self._spot(a, "the start"), self._spot(b, "the goal"), barred)

    def flow(self, goal: Any) -> GridFlow:
        """The way to one goal from every cell, for many walkers to share."""
        return GridFlow(self, self._router, self._spot(goal, "the goal"))

    def spread(
        self, sources: Any, strength: Any = 1, *, decay: float = 0.8, min_signal: float = 0.001
    ) -> Array:
        """A field ``[y, x]`` of ``strength * decay ** cells walked``, summed over one source or many.

        It passes doors, and ignores terrain cost. A source's part ends where it is below ``min_signal``.
        """
        spots = self.locate_any(sources, "sources")[0]
        return cell_field(tolls(self.walkable, self.sides), spots, strength, decay, min_signal)

    def diffuse(
        self,
        values: Any,
        rate: Any,
        loss: Any = 0,
        emission: Any = 0,
        *,
        permeability: Any = None,
        steps: int = 1,
    ) -> Array:
        """New ``values``, ``[y, x]`` or ``[channel, y, x]``, after mixing with four neighbours.

        ``rate`` and ``loss`` are shares per step, for all channels or for each. ``permeability`` is from 0
        to 1 for each cell; by default walkable cells, doors included, have 1 and the rest 0.
        """
        if permeability is None:
            mixing = self._mixing
        else:
            mixing = cell_mixing(share_layer(permeability, "permeability", self.walkable.shape), self.sides)
        return diffuse(mixing, values, rate, loss, emission, steps)

    def state(self) -> dict[str, Any]:
        """All that the grid is, as arrays and JSON values."""
        state: dict[str, Any] = {
            "kind": "grid",
            "ways": self.ways,
            "cell_size": self.cell_size,
            "cost": self.cost,
        }
        if self.sides is not None:
            state["east_walls"], state["south_walls"] = thin.east_and_south(self.sides)
        if self.features:
            state["map_features"] = self.features.state()
        return state | {"transparent": self.transparent, "walkable": self.walkable, "doors": self.door_spots}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        """Rebuild a grid from its ``state()``."""
        try:
            options = {name: state[name] for name in ("ways", "cell_size", "cost")}
            layers = [mask_layer(state[name], name) for name in ("transparent", "walkable")]
            grid, doors = cls(*layers, **options), np.asarray(state["doors"])
            rows, columns = np.nonzero(grid.walkable & ~grid.transparent)
            if doors.ndim != 1 or not np.isin(doors, rows << 16 | columns).all():
                raise WittingError("each door must be a walkable cell that is not transparent")
            if "east_walls" in state:
                names, shape = ("east_walls", "south_walls"), grid.walkable.shape
                grid._set(sides=thin.sides_of(*(mask_layer(state[name], name, shape) for name in names)))
            if "map_features" in state:
                grid._set(features=Features.from_state(state["map_features"]))
        except KeyError as error:
            raise SaveError(f"the saved grid lacks {error}") from None
        except (WittingError, TypeError, ValueError) as error:
            raise SaveError(f"the saved grid is damaged: {error}") from None
        grid._set(door_spots=np.unique(doors).astype(np.int32))
        return grid

    @cached_property
    def _router(self) -> GridRouter:
        return GridRouter(self.walkable, self.sides, self.cost, self.ways, self.cell_size)

    @cached_property
    def _mixing(self) -> Mixing:
        return cell_mixing(self.walkable, self.sides)

    @cached_property
    def opaque(self) -> Array:
        """``[y, x]``: what stops sight as built, as ``sightlines.blocker`` reads it. Do not write to it."""
        return thin.obstacles(~self.transparent, self.sides)

    def _twin(self, **changes: Any) -> Self:
        twin = object.__new__(type(self))
        twin._set(**{name: getattr(self, name) for name in _FIELDS} | changes)
        return twin

    def _wall_ends(self, pairs: Any, what: str) -> Array:
        return self.locate_many(thin.ends_of(pairs, what), f"the ends of {what}")[0]

    def _spot(self, position: Any, what: str) -> int:
        """A position's spot. Cell numbers take a short cut, for on a small map this outweighs a search."""
        if type(position) is tuple and len(position) == 2 and self.offset:
            x, y = position
            if type(x) is type(y) is int and 0 <= x < self.width and 0 <= y < self.height:
                return y << 16 | x
        return self.locate(position, what)[0]

    def _off_map(self, position: tuple[Any, Any], what: str) -> WittingError:
        x, y = number(position[0], f"the x of {what}"), number(position[1], f"the y of {what}")
        low, right, bottom = ((edge - self.offset) * self.cell_size for edge in (0, self.width, self.height))
        return WittingError(
            f"{what} is ({x:g}, {y:g}), which is off the map: "
            f"x runs from {low:g} to under {right:g}, and y from {low:g} to under {bottom:g}"
        )


def check_options(options: Mapping[str, Any]) -> None:
    """Refuse a keyword that does not go with a drawn map or a map file."""
    for name in options:
        if name not in GRID_OPTIONS:
            raise unknown("map option", name, GRID_OPTIONS)


def _index(spots: Array) -> tuple[Array, Array]:
    return spots >> 16, spots & 0xFFFF


def _painted(layer: Array, spots: Array, value: bool | None) -> Array:
    """A layer with some cells set; the same array if that changes nothing."""
    if value is None or (layer[_index(spots)] == value).all():
        return layer
    layer = layer.copy()
    layer[_index(spots)] = value
    return layer
