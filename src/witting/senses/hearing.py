"""Hearing. A sound follows openings, and tells a region but not who made it."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, steady, unsigned, wide
from witting.core.percepts import HEARD
from witting.core.senses import Hearing
from witting.core.threads import share
from witting.senses.system import SenseSystem
from witting.senses.tiles import Tiles, new_tiles, run_of, sort_into, tile_rows
from witting.space.sightlines import blocker
from witting.space.spread import (
    CellScratch,
    LinkScratch,
    cell_scratch,
    link_scratch,
    search_cells,
    spread_links,
)
from witting.truth.truth import Truth

#: A sound is placed only to within a fixed square of this many cells, or metres in a level.
REGION = 4
#: A listener, and the index of a sound that reached it.
CATCH = record(listener="u4", sound="u4")
#: The way to one ear is quicker to find than the ways to all, so this many get a search of their own.
_FEW_EARS = 3
_ANYONE = np.array(-1, np.int32)
_EDGE = 1 + 1e-12


class Seating(NamedTuple):
    """Place ``i``'s listeners are ``ears[starts[i]:starts[i + 1]]``. ``seats[id]`` is its index, or -1."""

    ears: Array
    starts: Array
    seats: Array


class Piercing(NamedTuple):
    """``table[row[id], sound]``: whether that listener hears that sound's region through walls."""

    row: Array
    table: Array
    regions: Array


class HearingSense(SenseSystem):
    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Hearing)
        self._scratch: dict[int, Any] = {}
        self._space = None

    def survey(self, awake: Array) -> None:
        space = self.truth.common.space
        self._ranges = self.roster.settings["range"].copy()
        self._keenest = float(self._ranges[awake].max(initial=0))
        self._lists, self._list_of = np.unique(self.roster.settings["through_walls"], return_inverse=True)
        if space is not self._space:
            self._space = space
            self._scratch.clear()
        if space.dims == 2:
            self._tiles = new_tiles(space, len(awake))

    def _piercing(self, sounds: Array) -> Piercing:
        symbols, table = self.truth.common.symbols, np.zeros((len(self._lists), len(sounds)), np.bool_)
        for row, listed in zip(table, self._lists.tolist(), strict=True):
            if kinds := symbols[listed]:
                row[:] = [symbols[kind] in kinds for kind in sounds["kind"].tolist()]
        regions = np.zeros(len(sounds), HEARD)
        if np.count_nonzero(table):
            self._blur(sounds, regions)
        return Piercing(self._list_of, table, regions)

    def gather(self) -> Any:
        """The ears, sorted by where they are now: ``Tiles`` on a grid, and ``Seating`` among places."""
        awake, truth = self.awake, self.truth
        if truth.common.space.dims:
            sort_into(self._tiles, truth.things.look, awake)
            return self._tiles
        starts = np.zeros(len(truth.places) + 2, np.int64)
        seats = np.full(len(truth.common.names), -1, np.int32)
        _seat(awake, truth.things.look, seating := Seating(np.empty_like(awake), starts, seats))
        return seating

    def catches(self, sounds: Array, only: Array | None = None, ears: Any = None) -> Array:
        """Who hears which of these sounds, as ``CATCH`` records in order of listener, then of sound.

        ``only`` has for each sound the one id that may hear it, or -1 for all. ``ears`` is from ``gather``.
        """
        awake, truth, ears = self.awake, self.truth, ears or self.gather()
        only = _ANYONE.repeat(len(sounds)) if only is None else only.astype(np.int32)
        space, ranges = truth.common.space, self._ranges
        (carry, inputs), pieces = self._carrier(sounds, ears), []

        def job(lane: int, first: int, stop: int) -> int:
            out = np.empty(2 * len(awake) + 1024, np.int64)
            while first < stop:
                first, count = carry(
                    sounds, only, ranges, self._keenest, *inputs, self.scratch(lane), out, first, stop
                )
                pieces.append(out[:count].copy())
            return 0

        share(job, len(sounds), 20_000 if space.dims else 500, truth.common.threads)
        caught = np.concatenate(pieces)
        caught.sort()
        catches = np.empty(len(caught), CATCH)
        catches["listener"], catches["sound"] = caught >> 32, caught & 0xFFFFFFFF
        return catches

    def meet(self, sounds: Array, luck: Array, gathered: Any) -> Array:
        """One listener a sound, picked by ``luck``, or -1: in its place, or on a grid in earshot."""
        met = np.full(len(sounds), -1, np.int32)
        if not self.truth.common.space.dims:
            _meet_in_places(sounds, luck, gathered, met)
            return met
        catches = self.catches(sounds, None, gathered)
        ears = catches["listener"][np.argsort(catches["sound"], kind="stable")]
        counts = np.bincount(catches["sound"], minlength=len(sounds))
        picks = np.cumsum(counts) - counts + (luck * counts).astype(int)
        met[counts > 0] = ears[picks[counts > 0]]
        return met

    def heard(self, sounds: Array, catches: Array) -> Array:
        """What those catches tell their listeners, as ``HEARD`` records."""
        common = self.truth.common
        space, heard = common.space, np.zeros(len(sounds), HEARD)
        heard["kind"], heard["time"], heard["spot"] = sounds["kind"], common.clock.now, sounds["spot"]
        heard["speaker"] = -1
        if space.dims:
            self._blur(sounds, heard)
        heard = heard.take(catches["sound"])
        heard["listener"] = catches["listener"]
        return heard

    def _carrier(self, sounds: Array, ears: Any) -> tuple[Any, tuple[Any, ...]]:
        """The kernel that carries sounds over this space, and the arguments that are its own."""
        space, doors = self.truth.common.space, self.truth.doors
        if space.dims:
            return _carry_over_cells, (ears, self._piercing(sounds), doors.toll, doors.deaf, space.cell_size)
        return _carry_over_links, (ears, space.links.first, space.links.to, space.links.sound)

    def scratch(self, lane: int) -> Any:
        """One thread's working space, for following a sound."""
        if lane not in self._scratch:
            self._scratch[lane] = self._new_scratch()
        return self._scratch[lane]

    def _new_scratch(self) -> Any:
        space = self.truth.common.space
        return cell_scratch(space.height, space.width) if space.dims else link_scratch(len(self.truth.places))

    def _blur(self, sounds: Array, heard: Array) -> None:
        """Give each sound the fixed region that it was made in."""
        space = self.truth.common.space
        _blur_cells(sounds, space.width, space.height, float(space.offset), float(space.cell_size), heard)


@kernel
def _blur_cells(
    sounds: Array, width: int, height: int, offset: float, cell_size: float, heard: Array
) -> None:
    """Squares that the map's edge cuts short are centred on the part that is left."""
    for n in range(len(sounds)):
        spot, region = sounds[n].spot, heard[n]
        column, row = (spot & 0xFFFF) // REGION * REGION, (spot >> 16) // REGION * REGION
        across, down = (column + min(column + REGION, width)) / 2, (row + min(row + REGION, height)) / 2
        region.x, region.y = (across - offset) * cell_size, (down - offset) * cell_size
        region.spot, region.radius = int(down) << 16 | int(across), REGION * cell_size * math.sqrt(0.5)


@inline
def earshot(loudness: float, hearing_range: float) -> float:
    """The longest path by which a sound is heard."""
    return loudness * hearing_range * _EDGE


@inline
def pierces(piercing: Piercing, who: int, sound: int, at: tuple[float, float, float], limit: float) -> bool:
    """Whether a listener hears a sound whatever is between, which goes by the centre of its region."""
    region = piercing.regions[sound]
    near = (at[0] - region.x) ** 2 + (at[1] - region.y) ** 2 + (at[2] - region.z) ** 2 <= limit * limit
    return bool(near and piercing.table[piercing.row[who], sound])


@steady
@kernel
def _seat(awake: Array, look: Array, seating: Seating) -> None:
    ears, starts, seats = seating
    for who in awake:
        seats[who] = spot = look[who].spot  # Far less to read again than the looks.
        starts[unsigned(spot + 2)] += 1
    for spot in range(2, len(starts)):
        starts[spot] += starts[spot - 1]
    for who in awake:
        after = unsigned(seats[who] + 1)
        seat = starts[after]
        seats[who], ears[unsigned(seat)], starts[after] = seat, who, seat + 1


@kernel
def _meet_in_places(sounds: Array, luck: Array, seating: Seating, met: Array) -> None:
    ears, starts, seats = seating
    for i in range(len(sounds)):
        first, stop, own = starts[sounds[i].spot], starts[sounds[i].spot + 1], seats[sounds[i].source]
        among = first <= own < stop
        others = stop - first - among
        if others:
            pick = first + int(luck[i] * others)
            met[i] = ears[pick + (among and pick >= own)]


@kernel
def _carry_over_cells(
    sounds: Array,
    only: Array,
    ranges: Array,
    keenest: float,
    tiles: Tiles,
    piercing: Piercing,
    toll: Array,
    deaf: Array,
    cell_size: float,
    scratch: CellScratch,
    out: Array,
    first: int,
    stop: int,
) -> tuple[int, int]:
    """List ``listener << 32 | sound`` while ``out`` has room. Returns the next sound, and the count."""
    count = 0
    for index in range(first, stop):
        if count + len(tiles.entries) > len(out):
            return index, count
        sound, searches = sounds[index], 0
        column, row = sound.spot & 0xFFFF, sound.spot >> 16
        farthest = earshot(sound.loudness, keenest) / cell_size
        reach = math.ceil(
            min(farthest + piercing.regions[index].radius / cell_size, tiles.width + tiles.height)
        )
        for tile_row in tile_rows(tiles, sound.spot, reach):
            for n in run_of(tiles, sound.spot, reach, tile_row):
                ear = tiles.entries[unsigned(n)]
                if ear.who == sound.source or (only[index] >= 0 and ear.who != only[index]):
                    continue
                limit = earshot(sound.loudness, ranges[ear.who])
                muffled = not pierces(piercing, ear.who, index, (ear.x, ear.y, 0.0), limit)
                if muffled and (ear.x - sound.x) ** 2 + (ear.y - sound.y) ** 2 > limit * limit:
                    continue
                if muffled and blocker(deaf, column, row, ear.spot & 0xFFFF, ear.spot >> 16)[0] >= 0:
                    if searches <= _FEW_EARS:
                        goal, searches = wide(ear.spot) if searches < _FEW_EARS else -1, searches + 1
                        search_cells(toll, column, row, farthest, goal, scratch)
                    path = scratch.distance[ear.spot >> 16, ear.spot & 0xFFFF]
                    if path == math.inf or path * cell_size > limit:
                        continue
                out[count] = wide(ear.who) << 32 | index
                count += 1
    return stop, count


@kernel
def _carry_over_links(
    sounds: Array,
    only: Array,
    ranges: Array,
    keenest: float,
    seating: Seating,
    links: Array,
    to: Array,
    permeability: Array,
    scratch: LinkScratch,
    out: Array,
    first: int,
    stop: int,
) -> tuple[int, int]:
    """As over cells. A place that gets a share ``s`` of a sound is as if ``1 / s`` away from it."""
    count, (ears, starts, seats) = 0, seating
    for index in range(first, stop):
        if count + len(ears) > len(out):
            return index, count
        sound = sounds[index]
        faintest = 1 / earshot(sound.loudness, keenest)
        for i in range(
            spread_links(links, to, permeability, wide(sound.spot), len(links), faintest, scratch)
        ):
            spot = scratch.reached[i]
            low, high = starts[spot], starts[spot + 1]
            if only[index] >= 0:
                low, high = max(low, seats[only[index]]), min(high, seats[only[index]] + 1)
            for seat in range(low, high):
                who = ears[seat]
                if who != sound.source and (
                    i == 0 or scratch.signal[spot] * earshot(sound.loudness, ranges[who]) >= 1
                ):
                    out[count] = wide(who) << 32 | index
                    count += 1
    return stop, count
