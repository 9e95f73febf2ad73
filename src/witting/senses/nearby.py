"""Perceiving the contents of places: ``Nearby``, and ``Sight`` among places."""

from abc import abstractmethod
from typing import Any, ClassVar, NamedTuple

import numpy as np

from witting.core.columns import Blocks, Ids, blank, record
from witting.core.compile import Array, kernel, steady, unsigned, wide
from witting.core.machine import list_marked
from witting.core.meters import MeteredViews
from witting.core.percepts import SETTLED, Expected, Percepts
from witting.core.predicates import DANGER, TEMPERATURE
from witting.core.senses import Nearby, Sense, Sight
from witting.core.threads import Scratch, share
from witting.senses.absences import Search, mark_absent, new_search
from witting.senses.eyes import CLEAR_AIR, NO_EYES, Murk, clarity_of_place, cover_at, is_dawning
from witting.senses.noticing import COLUMNS, Noticing, light_levels
from witting.senses.system import ViewingSense
from witting.space.spread import LinkScratch, link_scratch, spread_links
from witting.truth.heat import warmth
from witting.truth.truth import Truth

#: Where a character was in a pass, and the temperature there.
FELT = record(temperature="f8", danger="f8", spot="i4")


class _Reach(NamedTuple):
    """The places that can be sensed from each *outlook*: one kind of reach in one place."""

    heads: Array
    spot: Array
    signal: Array


class _Order(NamedTuple):
    """Ids sorted by a key: those with key ``k`` are ``ids[first[k]:first[k + 1]]``."""

    first: Array
    ids: Array


class PlacesSense(ViewingSense):
    """Those in one place with the same reach share one list, unless theirs must be private."""

    #: The field of the links that says how much of a signal each passes.
    through: ClassVar[str]

    def __init__(self, truth: Truth, kind: type[Sense], **columns: Any) -> None:
        super().__init__(truth, kind, **columns)
        self._search, self._covered = Scratch(new_search), Scratch(lambda size: np.zeros(size, np.bool_))
        self._surveyed: Any = None

    @abstractmethod
    def _kinds_among(self, ids: Array) -> tuple[list[tuple[int, float]], Array | int]:
        """Each distinct reach, as its hops and its least signal, and which of them each character has."""

    def survey(self, awake: Array) -> None:
        super().survey(awake)
        truth, count = self.truth, len(self.truth.places)
        self._kind = np.zeros(len(self.roster.member), np.int64)
        self._kinds, self._kind[awake] = self._kinds_among(awake)
        surveyed = truth.common.space, self._kinds
        if surveyed != self._surveyed:
            self._surveyed, self._scratch = surveyed, link_scratch(count)
            self._reach = Blocks(0.0, spot=np.uint32(0), signal=np.float32(0))
            self._reach.fit(len(self._kinds) * count)
        self._contents = _Order(
            np.zeros(count + 2, np.uint32), np.zeros(len(truth.things.present), np.uint32)
        )
        self._outlooks = np.zeros(len(self._kinds) * count + 2, np.uint32)
        self.views.lists.fit(2 * len(self._outlooks))

    def _private(self, due: Array) -> Array:
        """A mask, by id, of those who need a list of their own."""
        return np.zeros(len(self._kind), np.bool_)

    @property
    def murk(self) -> Murk:
        return CLEAR_AIR

    @property
    def reach(self) -> _Reach:
        return _Reach(self._reach.heads, **self._reach.columns)

    def sense(self, due: Array) -> Percepts:
        truth, lists, contents = self.truth, self.views.lists, self._contents
        look, places = truth.things.look, truth.places
        _sort(contents, look, truth.things.present, self._kind[:0], len(places))
        order = _Order(self._outlooks, np.empty_like(due))
        _sort(order, look, due, self._kind, len(places))
        views, outlooks = np.empty((2, len(due)), np.int64)
        count = _assign_views(order, self._private(due), self.views.owners.view, views, outlooks)
        views, outlooks = views[:count], outlooks[:count]
        self._find_reach(outlooks[self._reach.heads["count"][outlooks] == 0])
        reach = self.reach

        def job(lane: int, first: int, stop: int) -> int:
            return _gather(percepts, views, outlooks, reach, contents, places, first, stop)

        while True:
            percepts = self.views.percepts(due)
            if not share(job, len(views), 300, truth.common.threads):
                return percepts
            short = lists.grow(views)
            views, outlooks = views[short], outlooks[short]

    def _find_reach(self, outlooks: Array) -> None:
        """Spread from these outlooks, for the first time since the layout or the settings changed."""
        if not len(outlooks):
            return
        links, count = self.truth.common.space.links, len(self.truth.places)
        outlooks, passed = np.unique(outlooks), getattr(links, self.through)
        for kind in np.unique(outlooks // count).tolist():
            rest, (hops, min_signal) = outlooks[outlooks // count == kind], self._kinds[kind]
            while _spread(self.reach, rest, links.first, links.to, passed, hops, min_signal, self._scratch):
                rest = rest[self._reach.grow(rest)]

    def find_absences(self, percepts: Percepts, expected: Expected) -> None:
        truth, reach, kind = self.truth, self.reach, self._kind
        look, now = truth.things.look, truth.common.clock.now

        def job(lane: int, first: int, stop: int) -> int:
            covered = self._covered.of(lane, len(truth.places))[: len(truth.places)]
            search = self._search.of(lane, len(truth.common.names))
            return _find_absences(
                percepts, expected, reach, kind, self.murk, look, covered, search, now, first, stop
            )

        share(job, len(percepts.due), 200, truth.common.threads)


class NearbySense(PlacesSense):
    """Also keeps the ``danger`` and ``warmth`` that each character last felt, and its last two ``felt``."""

    through = "either"

    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Nearby, danger=0.0, warmth=0.0, felt=np.full(2, blank(FELT, spot=-1)))

    def _kinds_among(self, ids: Array) -> tuple[list[tuple[int, float]], Array]:
        settings = self.roster.settings
        signals, signal_of = np.unique(settings["min_signal"][ids], return_inverse=True)
        keys, kind_of = np.unique(settings["hops"][ids] * len(signals) + signal_of, return_inverse=True)
        return [(key // len(signals), signals.item(key % len(signals))) for key in keys.tolist()], kind_of

    def blank(self, ids: Ids) -> None:
        super().blank(ids)
        self.roster.fit(len(self.truth.common.names))
        self.roster.danger[ids] = self.roster.warmth[ids] = 0

    def sense(self, due: Array) -> Percepts:
        truth, roster = self.truth, self.roster
        things, warm = truth.things, warmth(truth.things, truth.heat, truth.places)
        _feel(due, things.look, truth.places, things.value, warm, roster.danger, roster.warmth, roster.felt)
        return super().sense(due)


class PlacesSight(PlacesSense):
    """Sees its own place, and those joined to it by a link that passes light."""

    through = "light"

    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Sight, **COLUMNS)
        self.views = views = MeteredViews()
        self.noticing = Noticing(truth, self.roster, views.meters)

    def survey(self, awake: Array) -> None:
        super().survey(awake)
        self.views.lists.fit(2 * len(self._kind))
        self.noticing.survey(awake)

    def _private(self, due: Array) -> Array:
        """A list that is held over an interval, or thinned by noticing, cannot be shared."""
        private = super()._private(due)
        private[due] = (self.roster.settings["interval"][due] > 0) | self.noticing.applies_to(due)
        return private

    def sense(self, due: Array) -> Percepts:
        percepts = super().sense(due)
        self.noticing.thin(percepts, NO_EYES)
        return percepts

    @property
    def murk(self) -> Murk:
        return self.noticing.murk

    @property
    def light(self) -> Array:
        """By spot: the light that the last pass used."""
        self.catch_up()
        return light_levels(self.murk, len(self.truth.places))

    def _kinds_among(self, ids: Array) -> tuple[list[tuple[int, float]], int]:
        return [(1, 0.0)], 0


@steady
@kernel
def _sort(order: _Order, look: Array, ids: Array, kind: Array, places: int) -> None:
    """Sort by outlook; or, with no kinds, sort what is not hidden by place."""
    first = order.first
    for key in range(len(first)):
        first[key] = 0
    for placing in range(2):
        for who in ids:
            if len(kind) or look[who].shows:
                key = unsigned(look[who].spot + (kind[who] * places if len(kind) else 0) + 2 - placing)
                if placing:
                    order.ids[first[key]] = who
                first[key] += 1
        if not placing:
            for key in range(2, len(first)):
                first[key] += first[key - 1]


@steady
@kernel
def _assign_views(order: _Order, private: Array, view: Array, views: Array, outlooks: Array) -> int:
    """Shared lists have even numbers, and private ones odd. Returns how many lists are to be filled."""
    count = 0
    for outlook in range(len(order.first) - 2):
        listed = False
        for i in range(order.first[outlook], order.first[outlook + 1]):
            who = order.ids[i]
            view[who] = 2 * who + 1 if private[who] else 2 * outlook
            if private[who] or not listed:
                views[count], outlooks[count] = view[who], outlook
                count += 1
            listed |= not private[who]
    return count


@kernel
def _spread(
    reach: _Reach,
    outlooks: Array,
    first: Array,
    to: Array,
    permeability: Array,
    hops: int,
    min_signal: float,
    scratch: LinkScratch,
) -> int:
    short = 0
    for outlook in outlooks:
        head = reach.heads[outlook]
        head.need = spread_links(
            first, to, permeability, outlook % (len(first) - 1), hops, min_signal, scratch
        )
        if head.need > head.room:
            short += 1
            continue
        head.count = head.need
        for i in range(head.count):
            spot = scratch.reached[i]
            reach.spot[head.start + i], reach.signal[head.start + i] = spot, scratch.signal[spot]
    return short


@steady
@kernel
def _gather(
    percepts: Percepts,
    views: Array,
    outlooks: Array,
    reach: _Reach,
    contents: _Order,
    places: Array,
    first: int,
    stop: int,
) -> int:
    """List each reached place and its contents. Returns how many lists had too little room."""
    short = 0
    for i in range(first, stop):
        head, near = percepts.heads[views[i]], reach.heads[outlooks[i]]
        need = wide(near.count)
        for spot in reach.spot[near.start : near.start + near.count]:
            need += wide(contents.first[spot + 1]) - contents.first[spot]
        head.need = need
        if need > head.room:
            short += 1
            continue
        head.count, at = need, head.start
        for n in range(near.start, near.start + near.count):
            spot, signal = reach.spot[n], reach.signal[n]
            percepts.subject[unsigned(at)], percepts.signal[unsigned(at)] = places[spot], signal
            at += 1
            for index in range(contents.first[spot], contents.first[spot + 1]):
                percepts.subject[unsigned(at)], percepts.signal[unsigned(at)] = contents.ids[index], signal
                at += 1
    return short


@steady
@kernel
def _find_absences(
    percepts: Percepts,
    expected: Expected,
    reach: _Reach,
    kind: Array,
    murk: Murk,
    look: Array,
    covered: Array,
    search: Search,
    now: int,
    first: int,
    stop: int,
) -> int:
    """``covered`` is by spot, and is all false before and after."""
    marks = search.marks
    for i in range(first, stop):
        who = percepts.due[i]
        if expected.source[who] < 0:
            continue
        head = expected.heads[expected.source[who]]
        near = reach.heads[kind[who] * len(covered) + look[who].spot]
        reached = reach.spot[near.start : near.start + near.count]
        flags, spots = expected.flags[head.start :], expected.spot[head.start :]
        for n in range(near.count):
            spot, signal = wide(reached[n]), reach.signal[near.start + n]
            covered[spot] = (
                not len(murk.keen)
                or clarity_of_place(murk, who, n == 0, signal, spot, cover_at(murk, spot)) > 0
            )
        for slot in range(head.count):
            marks.flags[slot] = flags[slot] & SETTLED == 0
        empty = 0
        for n in range(list_marked(marks, head.count)):
            slot = marks.slots[n]
            if covered[unsigned(spots[slot])] and not is_dawning(
                murk, who, expected.subject[head.start + slot]
            ):
                marks.slots[unsigned(empty)], empty = slot, empty + 1
        mark_absent(expected, percepts, look, who, marks.slots[:empty], now, search)
        for spot in reached:
            covered[spot] = False
    return 0


@kernel
def _feel(
    due: Array,
    look: Array,
    places: Array,
    value: Array,
    warm: Array,
    danger: Array,
    warmth: Array,
    felt: Array,
) -> None:
    for who in due:
        spot, last, earlier = look[who].spot, felt[who, 0], felt[who, 1]
        danger[who], warmth[who] = value[places[spot], DANGER], warm[spot]
        earlier.temperature, earlier.danger, earlier.spot = last.temperature, last.danger, last.spot
        last.temperature, last.danger, last.spot = value[places[spot], TEMPERATURE], danger[who], spot
