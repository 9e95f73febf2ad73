"""A map of named places and the links between them."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from numbers import Integral
from typing import Any, Self

import numpy as np

from witting.core.checks import flag, number, numbers, whole
from witting.core.compile import Array
from witting.core.errors import SaveError, WittingError, brief, unknown
from witting.core.spelling import suggesting
from witting.space.base import Space
from witting.space.diffusion import Mixing, diffuse, link_mixing
from witting.space.graphs import fill_from_graph, to_graph
from witting.space.links import Link, Links, link_arrays, link_table
from witting.space.placeroutes import PlaceFlow, PlaceRouter
from witting.space.routes import NOTHING, Route
from witting.space.spread import link_scratch, spread_links

Name = str | int

_ROOM_TEMPERATURE = 20.0
_DERIVED = ("links", "_numbered", "_router", "_mixing", "as_known")
_BY_PLACE = ("_names", "_spots", "_attributes", "_positions")
_TABLES = frozenset((*_BY_PLACE, "_links"))


@suggesting
class Places(Space):
    """Named places, and two-way links that pass light, sound and walkers.

    A place's spot is its index in ``names``.
    """

    dims = 0

    def __init__(self) -> None:
        self._names: list[Name] = []
        self._spots: dict[Name, int] = {}
        self._attributes: list[dict[str, Any]] = []
        self._positions: list[tuple[float, float] | None] = []
        self._links: dict[tuple[int, int], Link] = {}
        self._frozen = False
        #: The tables that a copy also holds, each of which has to be copied before it is changed.
        self._shared: frozenset[str] = frozenset()

    def __repr__(self) -> str:
        return f"<Places: {len(self._names)} places, {len(self._links)} links>"

    def __contains__(self, name: object) -> bool:
        return _is_name(type(name)) and name in self._spots

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name not in _DERIVED}

    def add(
        self,
        name: Name,
        temperature: float | None = None,
        ambient: float | None = None,
        *,
        position: Any = None,
        **attributes: Any,
    ) -> None:
        """Add a place. ``ambient`` is 20 °C unless given, and ``temperature`` is ``ambient``.

        ``position`` is an ``(x, y)`` at which to draw it.
        """
        if not _is_name(type(name)) or name == "":
            raise WittingError(f"a place's name must be text or a whole number, not {brief(name)}")
        name = str(name) if isinstance(name, str) else whole(name, "a place's number", -(2**63), 2**63 - 1)
        if name in self._spots:
            raise WittingError(f"there is already a place called {brief(name)}")
        ambient = _ROOM_TEMPERATURE if ambient is None else number(ambient, f"the ambient of {name!r}")
        temperature = ambient if temperature is None else number(temperature, f"the temperature of {name!r}")
        if position is not None:
            pair = numbers(position, f"the position of {name!r}")
            if pair.shape != (2,):
                raise WittingError(f"the position of {name!r} must be a pair (x, y), not {brief(position)}")
            position = tuple(pair.tolist())
        self._change(*_BY_PLACE)
        self._spots[name] = len(self._names)
        self._names.append(name)
        self._attributes.append({"temperature": temperature, "ambient": ambient, **attributes})
        self._positions.append(position)

    def connect(
        self,
        a: Name,
        b: Name,
        light: float = 0,
        sound: float = 0,
        length: float = 1,
        walkable: bool = True,
    ) -> None:
        """Link two places. ``light`` and ``sound`` are the shares, from 0 to 1, that pass.

        Where a pair is linked twice, the best of each applies.
        """
        pair = self._pair(a, b)
        try:
            shares = number(light, "light", 0, 1), number(sound, "sound", 0, 1)
            link = Link(*shares, number(length, "length", 1e-9, 1e12), flag(walkable, "walkable"))
        except WittingError as error:
            raise WittingError(f"the link from {brief(a)} to {brief(b)}: {error}") from None
        self._change("_links")
        self._links[pair] = self._links[pair].joined(link) if pair in self._links else link

    def disconnect(self, a: Name, b: Name) -> None:
        """Remove every link between two places."""
        pair = self._pair(a, b)
        if pair not in self._links:
            raise WittingError(f"there is no link between {brief(a)} and {brief(b)}")
        self._change("_links")
        del self._links[pair]

    def copy(self) -> Self:
        """A copy that can be changed."""
        twin = type(self)()
        twin.__dict__.update({table: getattr(self, table) for table in _TABLES})
        self._shared = twin._shared = _TABLES
        return twin

    def frozen(self) -> Self:
        """A copy that cannot be changed."""
        if self._frozen:
            return self
        twin = self.copy()
        twin._frozen = True
        return twin

    @property
    def names(self) -> list[Name]:
        """A new list of the places, in order of adding."""
        return self._names.copy()

    def attributes(self, name: Name) -> dict[str, Any]:
        """What a place was added with, ``temperature`` and ``ambient`` included."""
        return self._attributes[self.locate(name)[0]].copy()

    @cached_property
    def as_known(self) -> Self:
        """Without the attributes, which have to be sensed."""
        twin = self.copy()
        twin._attributes, twin._frozen = [{}] * len(self._names), True
        return twin

    def position(self, name: Name) -> tuple[float, float] | None:
        """Where to draw a place, if that was given."""
        return self._positions[self.locate(name)[0]]

    @cached_property
    def links(self) -> Links:
        """The links as arrays, for reading only."""
        return link_arrays(len(self._names), self._links)

    def locate(self, name: Any, what: str = "place") -> tuple[int, float, float]:
        """A place's spot, and two zeros where a grid has coordinates."""
        if not _is_name(type(name)):
            raise WittingError(f"{what} must be the name of a place, not {brief(name)}")
        if name not in self._spots:
            plain = name.item() if isinstance(name, np.generic) else name
            raise unknown("place", plain, self._names, "" if what == "place" else f"It was given as {what}.")
        return self._spots[name], 0.0, 0.0

    def locate_many(self, names: Any, what: str = "places") -> tuple[Array, Array]:
        """The spots of many places, and coordinates with no columns."""
        if isinstance(names, np.ndarray):
            if names.ndim != 1:
                raise WittingError(f"{what} must be a list of places, not an array of shape {names.shape}")
            if names.dtype.kind in "iu" and (spots := self._numbered_spots(names)) is not None:
                return spots, np.empty((len(spots), 0))
            names = names.tolist()
        if isinstance(names, str | bytes | set | frozenset) or not isinstance(names, Iterable):
            raise WittingError(f"{what} must be a list of places, not {brief(names)}")
        names = list(names)
        if all(map(_is_name, set(map(type, names)))) and all(map(self._spots.__contains__, names)):
            found = list(map(self._spots.__getitem__, names))
        else:
            found = [self.locate(name, f"row {row} of {what}")[0] for row, name in enumerate(names)]
        return np.array(found, np.int32), np.empty((len(found), 0))

    def centre(self, spot: int) -> Name:
        """The name of the place at a spot."""
        return self._names[spot]

    def position_at(self, spot: int, x: float, y: float) -> Any:
        """A spot and the engine's coordinates, as users write a position."""
        return self._names[spot]

    @property
    def smell(self) -> Array:
        """The share of a smell that each row of ``links`` passes."""
        return self.links.permeability("walkable")

    def sees(self, a: Name, b: Name) -> bool:
        """Whether two places are the same, or joined by a link that passes light."""
        low, high = sorted((self.locate(a)[0], self.locate(b)[0]))
        return low == high or ((low, high) in self._links and self._links[low, high].light > 0)

    def route(self, a: Name, b: Name, *, avoid: Any = None) -> Route | None:
        """The shortest route along walkable links, or ``None``. ``avoid`` lists places to keep out of."""
        barred = NOTHING if avoid is None else self.locate_many(avoid, "avoid")[0]
        return self._router.route(self.locate(a, "the start")[0], self.locate(b, "the goal")[0], barred)

    def flow(self, goal: Name) -> PlaceFlow:
        """The way to one goal from every place, as they are now, for many walkers to share."""
        return PlaceFlow(self.frozen(), self._router, self.locate(goal, "the goal")[0])

    def spread(
        self, source: Name, hops: int | None = None, through: str = "either", min_signal: float = 0.05
    ) -> dict[Name, float]:
        """The signal in each place reached: the best product of permeabilities within ``hops`` links.

        ``through`` is ``"light"``, ``"sound"``, ``"either"`` (the greater, link by link) or ``"walkable"``.
        """
        count, links, spot = len(self._names), self.links, self.locate(source, "the source")[0]
        hops = count if hops is None else min(whole(hops, "hops", 0), count)
        least, scratch = number(min_signal, "min_signal", 0, 1), link_scratch(count)
        count = spread_links(links.first, links.to, links.permeability(through), spot, hops, least, scratch)
        return {self._names[place]: scratch.signal.item(place) for place in scratch.reached[:count].tolist()}

    def diffuse(
        self,
        values: Any,
        rate: Any,
        loss: Any = 0,
        emission: Any = 0,
        *,
        through: str = "either",
        steps: int = 1,
    ) -> Array:
        """New ``values``, ``[place]`` or ``[channel, place]``, after mixing along the links.

        ``rate`` and ``loss`` are shares per step, for all channels or for each.
        ``through`` is as in ``spread``.
        """
        return diffuse(link_mixing(self.links, through), values, rate, loss, emission, steps)

    def to_networkx(self) -> Any:
        """A ``networkx.Graph``; its edges have ``light``, ``sound``, ``length`` and ``walkable``."""
        return to_graph(
            self, {(self._names[a], self._names[b]): link for (a, b), link in self._links.items()}
        )

    @classmethod
    def from_networkx(cls, graph: Any) -> Self:
        """Read a networkx graph, whose node data are the keywords of ``add``; ``pos`` is ``position``.

        An edge may have the keywords of ``connect``, a ``permeability`` dict of light and sound, and a
        ``weight`` for its length. Its other data, and its direction, are ignored.
        """
        places = cls()
        fill_from_graph(places, graph)
        return places

    def state(self) -> dict[str, Any]:
        """All that the places are, as arrays and JSON values."""
        pairs, values = link_table(self._links)
        attributes = list(map(_as_json, self._names, self._attributes))
        positions = [position and list(position) for position in self._positions]
        state = {"kind": "places", "names": self.names, "attributes": attributes, "positions": positions}
        return state | {"pairs": pairs, "links": values}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        """Rebuild places from their ``state()``."""
        places = cls()
        try:
            names = state["names"]
            for name, attributes, position in zip(
                names, state["attributes"], state["positions"], strict=True
            ):
                places.add(name, position=position, **attributes)
            pairs = numbers(state["pairs"], "pairs", 0, len(names) - 1).astype(int).tolist()
            links = numbers(state["links"], "links").tolist()
            for (a, b), (light, sound, length, walkable) in zip(pairs, links, strict=True):
                places.connect(names[a], names[b], light, sound, length, bool(walkable))
        except (WittingError, TypeError, ValueError) as error:
            raise SaveError(f"the saved places are damaged: {error}") from None
        except KeyError as error:
            raise SaveError(f"the saved places lack {error}") from None
        return places

    def _change(self, *tables: str) -> None:
        if self._frozen:
            raise WittingError("these places are frozen; copy() gives places that can be changed")
        for name in _DERIVED:
            self.__dict__.pop(name, None)
        if copied := self._shared.intersection(tables):
            self.__dict__.update({table: getattr(self, table).copy() for table in copied})
            self._shared -= copied

    def _pair(self, a: Name, b: Name) -> tuple[int, int]:
        low, high = sorted((self.locate(a)[0], self.locate(b)[0]))
        if low == high:
            raise WittingError(f"a link joins two different places, not {brief(a)} to itself")
        return low, high

    @cached_property
    def _mixing(self) -> Mixing:
        return link_mixing(self.links._replace(either=self.smell), "either")

    @cached_property
    def _router(self) -> PlaceRouter:
        return PlaceRouter(self.links, self.names)

    @cached_property
    def _numbered(self) -> tuple[Array, Array]:
        """The names that are numbers, in ascending order, and their spots."""
        names = sorted(name for name in self._names if isinstance(name, int))
        return np.array(names, np.int64), np.array([self._spots[name] for name in names], np.int32)

    def _numbered_spots(self, names: Array) -> Array | None:
        """The spots of an array of numbered places, or ``None`` unless all are known."""
        known, spots = self._numbered
        if not len(known) or not np.can_cast(names.dtype, np.int64):
            return None
        found = np.minimum(np.searchsorted(known, names), len(known) - 1)
        return spots[found] if (known[found] == names).all() else None


def _is_name(kind: type) -> bool:
    return kind is str or kind is int or (kind is not bool and issubclass(kind, str | Integral))


def _as_json(name: Name, attributes: dict[str, Any]) -> Any:
    if len(attributes) == 2:
        return attributes.copy()
    try:
        return json.loads(json.dumps(attributes, default=_plain, sort_keys=True))
    except (TypeError, ValueError) as error:
        raise SaveError(f"the attributes of the place {brief(name)} cannot be saved: {error}") from None


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, set | frozenset):
        return sorted(value)
    raise TypeError(f"{brief(value)} is not a JSON value")
