"""Rooms: places with a width, side by side on decks, as in a doll's house."""

import bisect
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from witting.core.checks import number, whole, word
from witting.core.columns import record
from witting.core.compile import Array
from witting.core.errors import SaveError, WittingError, brief
from witting.core.spelling import suggesting
from witting.space.places import Name, Places

DECK_HEIGHT = 3.0
#: Where a lift or a door leads. A creature has a drive for each.
WAYS = ("up", "down", "in", "out")
#: A room's walls and floor in the engine's coordinates. Those with one ``stretch`` can be walked between,
#: and ``beside`` are the rooms that it opens on to the left and the right, or -1.
ROOM = record(left="f8", right="f8", y="f8", stretch="i4", beside=("i4", 2))
#: A link, one way. It is crossed at ``x``, by one of ``WAYS`` or with -1 on foot, and passes some ``smell``.
PASSAGE = record(x="f8", smell="f8", way="i4")
_DOOR_INSET, _BUTTON_ASIDE, _TOUCHING = 0.5, 1.0, 1e-9


class Span(NamedTuple):
    deck: int
    left: float
    right: float


class Join(NamedTuple):
    """``by`` is ``"opening"``, ``"door"`` or ``"lift"``. A door leads in from the first of the ``rooms``."""

    by: str
    rooms: tuple[Name, Name]
    light: float
    sound: float
    smell: float


class Shaft(NamedTuple):
    """A lift's ``stops``, its ``x`` in the first of them, and its seconds for a deck."""

    stops: tuple[Name, ...]
    x: float
    ride_time: float


@suggesting
class Rooms(Places):
    """Places in a side view. A position is ``(room, x)``, with x from the room's left wall.

    A room's name alone stands for its middle.
    """

    def __init__(self) -> None:
        super().__init__()
        self.spans: dict[Name, Span] = {}
        self.joins: dict[tuple[int, int], Join] = {}
        self.shafts: dict[str, Shaft] = {}
        self._decks: dict[int, list[Span]] = {}

    def __repr__(self) -> str:
        return f"<Rooms: {len(self.spans)} rooms on {len(self._decks)} decks>"

    @property
    def axes(self) -> int:
        return 2

    def add(
        self,
        name: Name,
        temperature: float | None = None,
        ambient: float | None = None,
        *,
        width: float = 10,
        deck: int = 0,
        left: float | None = None,
        **attributes: Any,
    ) -> None:
        """Add a room. Decks count upwards. By default its ``left`` wall is at the right end of its deck."""
        deck = whole(deck, f"the deck of {brief(name)}", -(10**6), 10**6)
        row, width = self._decks.get(deck, []), number(width, f"the width of {brief(name)}", 2, 1000)
        left = (row[-1].right if row else 0.0) if left is None else number(left, "left", -1e7, 1e7)
        span = Span(deck, left, left + width)
        index = bisect.bisect(row, span)
        for other in row[max(index - 1, 0) : index + 1]:
            if min(span.right, other.right) - max(span.left, other.left) > _TOUCHING:
                neighbour = next(key for key, each in self.spans.items() if each == other)
                raise WittingError(f"{brief(name)} would overlap {brief(neighbour)} on deck {deck}")
        if "position" in attributes:
            raise WittingError("a room is put with deck= and left=, and takes no position=")
        super().add(
            name, temperature, ambient, position=(left + width / 2, -deck * DECK_HEIGHT), **attributes
        )
        self.spans[self._names[-1]] = span
        self._decks[deck] = [*row[:index], span, *row[index:]]

    def connect(  # type: ignore[override]
        self, a: Name, b: Name, light: float = 1, sound: float = 0.5, smell: float = 1
    ) -> None:
        """Open the wall between two rooms that are side by side. Each share that passes is from 0 to 1."""
        self._check_beside(a, b)
        self._join(Join("opening", (a, b), light, sound, smell))

    def door(self, outside: Name, inside: Name, sound: float = 0.1, smell: float = 0.5) -> None:
        """Put a door between two rooms that are side by side. It takes through whoever pushes or pulls it."""
        self._check_beside(outside, inside)
        self._join(Join("door", (outside, inside), 0, sound, smell))

    def lift(
        self, name: str, stops: Any, x: float | None = None, ride_time: float = 3, smell: float = 1
    ) -> None:
        """Run a lift through rooms that are one above another, with a call button in each.

        It starts at the first of the ``stops``, ``x`` from that room's left wall; by default in the middle
        of the stretch that all of them share. ``ride_time`` is its seconds for one deck.
        """
        if word(name, "a lift's name") in self.shafts:
            raise WittingError(f"there is already a lift called {brief(name)}")
        if not isinstance(stops, list | tuple) or len(stops) < 2:
            raise WittingError(f"the stops of {brief(name)} must list two rooms or more, not {brief(stops)}")
        spans = [self.span(stop) for stop in stops]
        left, right = max(span.left for span in spans), min(span.right for span in spans)
        if len({span.deck for span in spans}) < len(spans) or right <= left:
            raise WittingError(f"the stops of {brief(name)} must be one above another, and are not")
        low, high = left - spans[0].left, right - spans[0].left
        x = (low + high) / 2 if x is None else number(x, f"the x of {brief(name)}", low, high)
        shaft = Shaft(tuple(stops), x, number(ride_time, "ride_time", 0, 3600))
        rising, smell = self.rising(shaft), number(smell, "smell", 0, 1)
        joins = [Join("lift", pair, 0, 0, smell) for pair in pairwise(rising)]
        for join in joins:
            self._check_apart(*join.rooms)
        for join in joins:
            self._join(join)
        self.shafts[name] = shaft

    def disconnect(self, a: Name, b: Name) -> None:
        """Wall up the opening between two rooms."""
        if (join := self.joins.get(self._pair(a, b))) and join.by != "opening":
            raise WittingError(f"the {join.by} between {brief(a)} and {brief(b)} cannot be taken out")
        super().disconnect(a, b)
        del self.joins[self._pair(a, b)]

    def span(self, room: Any) -> Span:
        """A room's deck, and where its walls are along it."""
        return self.spans[self._names[super().locate(room)[0]]]

    def rising(self, shaft: Shaft) -> list[Name]:
        """A lift's stops, from the lowest up."""
        return sorted(shaft.stops, key=self.spans.__getitem__)

    def stop_of(self, shaft: Shaft, room: Name) -> tuple[Name, float]:
        """Where a lift stands in one of its stops."""
        span = self.spans[room]
        return room, min(
            max(self.spans[shaft.stops[0]].left + shaft.x - span.left, 0), span.right - span.left
        )

    def button_of(self, shaft: Shaft, room: Name) -> tuple[Name, float]:
        x = self.stop_of(shaft, room)[1]
        return room, x - _BUTTON_ASIDE if x >= _BUTTON_ASIDE else x + _BUTTON_ASIDE

    def doorstep(self, room: Name, beyond: Name) -> tuple[Name, float]:
        """Where the door to ``beyond`` is in a room."""
        span = self.spans[room]
        return room, _DOOR_INSET if self.spans[beyond] < span else span.right - span.left - _DOOR_INSET

    def locate(self, name: Any, what: str = "place") -> tuple[int, float, float]:
        """A position's room, and the engine's coordinates: along the deck, and up."""
        paired = isinstance(name, list | tuple) and len(name) == 2
        spot = super().locate(name[0] if paired else name, what)[0]
        deck, left, right = self.spans[self._names[spot]]
        if paired:
            x = number(name[1], f"the x in {brief(name[0])}", 0, round(right - left, 9))
        return spot, min(left + x, right) if paired else (left + right) / 2, (deck + 0.5) * DECK_HEIGHT

    def locate_many(self, names: Any, what: str = "places") -> tuple[Array, Array]:
        if not isinstance(names, list | tuple) or not any(isinstance(each, list | tuple) for each in names):
            spots = super().locate_many(names, what)[0]
            return spots, self.middles(spots)
        found = np.array([self.locate(each, f"row {row} of {what}") for row, each in enumerate(names)])
        return found[:, 0].astype(np.int32), found[:, 1:].copy()

    def middles(self, spots: Array) -> Array:
        """The engine's coordinates for the middle of each of these rooms."""
        rooms = self.plan_view[0][spots]
        return np.column_stack([(rooms["left"] + rooms["right"]) / 2, rooms["y"]])

    def is_position(self, given: Any) -> bool:
        return (
            isinstance(given, list | tuple)
            and len(given) == 2
            and given[0] in self
            and isinstance(given[1], int | float)
            and given[1] not in self
        )

    def position_at(self, spot: int, x: float, y: float) -> Any:
        """No floor has a ``y`` of zero, so with that only the room is known, as of a sound."""
        name = self._names[spot]
        return (name, round(x - self.spans[name].left, 9)) if y else name

    @property
    def smell(self) -> Array:
        return np.ascontiguousarray(self.plan_view[1]["smell"])

    @cached_property
    def plan_view(self) -> tuple[Array, Array]:
        """A ``ROOM`` by spot, and a ``PASSAGE`` for each row of ``links``. Do not write to them."""
        links, spans = self.links, list(self.spans.values())
        rooms, passages = np.zeros(len(spans), ROOM), np.zeros(len(links.to), PASSAGE)
        decks, rooms["left"], rooms["right"] = np.array(spans).reshape(-1, 3).T
        rooms["y"], rooms["beside"] = (decks + 0.5) * DECK_HEIGHT, -1
        shafts = {
            frozenset(pair): shaft for shaft in self.shafts.values() for pair in pairwise(self.rising(shaft))
        }
        origins = np.repeat(np.arange(len(spans)), np.diff(links.first)).tolist()
        for link, (here, there) in enumerate(zip(origins, links.to.tolist(), strict=True)):
            join, onward = self.joins[min(here, there), max(here, there)], spans[there] > spans[here]
            room, x, way = self._names[here], 0.0, -1
            if join.by == "opening":
                rooms["beside"][here, int(onward)] = there
            elif join.by == "door":
                x = self.locate(self.doorstep(room, self._names[there]))[1]
                way = WAYS.index("in" if room == join.rooms[0] else "out")
            else:
                x = self.locate(self.stop_of(shafts[frozenset(join.rooms)], room))[1]
                way = WAYS.index("up" if onward else "down")
            passages[link] = x, join.smell, way
        order = np.lexsort((rooms["left"], decks))
        rooms["stretch"][order] = np.cumsum(rooms["beside"][order, 0] < 0)
        return rooms, passages

    def copy(self) -> Self:
        twin = super().copy()
        twin.spans, twin.joins, twin.shafts = self.spans.copy(), self.joins.copy(), self.shafts.copy()
        twin._decks = self._decks.copy()
        return twin

    def state(self) -> dict[str, Any]:
        joins = [[by, *rooms, *shares] for by, rooms, *shares in self.joins.values()]
        shafts = [[name, list(stops), x, time] for name, (stops, x, time) in self.shafts.items()]
        spans = [list(span) for span in self.spans.values()]
        return super().state() | {"kind": "rooms", "spans": spans, "joins": joins, "shafts": shafts}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        rooms = cls()
        try:
            for name, attributes, span in zip(
                state["names"], state["attributes"], state["spans"], strict=True
            ):
                rooms.add(name, deck=span[0], left=span[1], width=round(span[2] - span[1], 9), **attributes)
            for by, a, b, *shares in state["joins"]:
                rooms._join(Join(by, (a, b), *shares))
            rooms.shafts = {name: Shaft(tuple(stops), *rest) for name, stops, *rest in state["shafts"]}
            _ = rooms.plan_view
        except (WittingError, LookupError, TypeError, ValueError) as error:
            raise SaveError(f"the saved rooms are damaged: {error}") from None
        return rooms

    def _check_beside(self, a: Name, b: Name) -> None:
        self._check_apart(a, b)
        first, second = sorted((self.span(a), self.span(b)))
        if first.deck != second.deck or abs(second.left - first.right) > _TOUCHING:
            raise WittingError(f"{brief(a)} and {brief(b)} are not side by side on one deck")

    def _check_apart(self, a: Name, b: Name) -> None:
        if join := self.joins.get(self._pair(a, b)):
            raise WittingError(f"{brief(a)} and {brief(b)} are already joined, by their {join.by}")

    def _join(self, join: Join) -> None:
        by, (a, b), light, sound, smell = join
        smell = number(smell, f"the smell between {brief(a)} and {brief(b)}", 0, 1)
        length = sum(span.right - span.left for span in (self.span(a), self.span(b))) / 2
        super().connect(a, b, light, sound, length, walkable=by == "opening")
        self.joins[self._pair(a, b)] = Join(by, (a, b), float(light), float(sound), smell)

    def _change(self, *tables: str) -> None:
        super()._change(*tables)
        self.__dict__.pop("plan_view", None)
