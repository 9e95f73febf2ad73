"""Sight on a grid. A point is seen if it is in range, in the cone, and on a clear line."""

import math
from typing import NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, steady, unsigned, wide
from witting.core.gaze import Watched, note_pass
from witting.core.machine import Marks, fetch, list_marked
from witting.core.percepts import DOOR, SETTLED, THING, Expected, Percepts
from witting.core.threads import Scratch, share
from witting.senses.absences import Search, mark_absent, new_search
from witting.senses.eyes import (
    Murk,
    faces,
    is_dawning,
    makes_out,
    open_eye,
)
from witting.senses.lines import FEW, LineKeeper, Lines, fetch_lines, keep_clear, line_scratch
from witting.senses.noticing import light_levels
from witting.senses.seeing import Seeing
from witting.senses.tiles import Tiles, new_tiles, run_of, sort_into, tile_rows
from witting.space.cells import centre_of
from witting.space.cones import WHOLE_CIRCLE, in_cone, in_range
from witting.space.sightlines import WINDOW
from witting.truth.truth import Truth

#: How many characters ahead the lines are fetched, so that they have come when they are read.
_AHEAD = 3


class _Work(NamedTuple):
    items: Array
    spots: Array
    lines: Array
    search: Search


def _new_work(size: int) -> _Work:
    return _Work(np.zeros(size, np.uint32), np.zeros(size, np.int32), line_scratch(), new_search(size))


class GridSight(Seeing):
    def __init__(self, truth: Truth) -> None:
        super().__init__(truth)
        self._keeper = LineKeeper(truth)
        self._work, self._watching = Scratch(_new_work), Scratch(_new_work)
        self._window = 0

    def survey(self, awake: Array) -> None:
        super().survey(awake)
        common, things, settings = self.truth.common, self.truth.things, self.roster.settings.take(awake)
        self._targets = things.present
        if not settings["doors"].any():
            self._targets = self._targets[things.traits["kind"][self._targets] == THING]
        self._tiles = new_tiles(common.space, len(self._targets))
        self._window = math.ceil(min(settings["range"].max(initial=0) / common.space.cell_size, WINDOW))

    def sense(self, due: Array) -> Percepts:
        common, things, tiles, roster = self.truth.common, self.truth.things, self._tiles, self.roster
        inputs = roster.eye, things.look, things.traits, roster.settings, self._keeper.update(self._window)
        sort_into(tiles, things.look, self._targets)

        def job(percepts: Percepts, lane: int, first: int, stop: int) -> int:
            work = self._work.of(lane, len(common.names))
            return _look(percepts, *inputs, tiles, common.space.cell_size, work, first, stop)

        percepts = self._fill(due, job, 300)
        self.noticing.thin(percepts, roster.eye, inputs[-1])
        return percepts

    def find_absences(self, percepts: Percepts, expected: Expected) -> None:
        (lines, murk), common = self._last_used(), self.truth.common
        eyes, look = self.roster.eye, self.truth.things.look

        def job(lane: int, first: int, stop: int) -> int:
            work = self._work.of(lane, len(common.names))
            return _find_absences(
                percepts, expected, eyes, lines, murk, look, common.clock.now, work, first, stop
            )

        share(job, len(percepts.due), 200, common.threads)

    def watch(self, due: Array, watched: Watched) -> None:
        work, roster = self._watching.of(0, int(watched.heads["count"].max(initial=0))), self.roster
        _watch(
            due, watched, roster.eye, roster.settings, *self._last_used(), self.truth.common.clock.now, work
        )

    def _last_used(self) -> tuple[Lines, Murk]:
        """The lines and the murk of the last pass; in a world that has just been loaded, as they stand."""
        self.catch_up()
        return self._keeper.lines or self._keeper.update(self._window), self.noticing.murk

    @property
    def light(self) -> Array:
        """``[y, x]``: the light that the last pass used."""
        shape = self.truth.common.space.walkable.shape
        return light_levels(self._last_used()[1], shape[0] * shape[1]).reshape(shape)

    def mask(self, who: int) -> Array:
        """``[y, x]``: the cells whose centres a character could see in its last pass."""
        grid, side = self.truth.common.space, 2 * int(self.roster.eye[who]["reach"]) + 2
        mask = np.zeros((grid.height, grid.width), np.bool_)
        work = _new_work(min(side, grid.height) * min(side, grid.width))
        _paint(self.roster.eye, who, *self._last_used(), grid.cell_size, grid.offset, work, mask)
        return mask


@steady
@kernel
def _look(
    percepts: Percepts,
    eyes: Array,
    look: Array,
    traits: Array,
    settings: Array,
    lines: Lines,
    tiles: Tiles,
    cell_size: float,
    work: _Work,
    first: int,
    stop: int,
) -> int:
    """Returns how many lists had too little room."""
    short, count, entries, items, spots = 0, 0, tiles.entries, work.items, work.spots
    for i in range(first, stop):
        who = percepts.due[i]
        eye, sight = eyes[who], settings[who]
        open_eye(eye, look[who], traits[who].facing, sight, cell_size, tiles.width + tiles.height)
        x, y, spot, limit, reach = eye.x, eye.y, wide(eye.spot), eye.limit, wide(eye.reach)
        ahead_x, ahead_y, spread = eye.ahead_x, eye.ahead_y, eye.spread
        if count > FEW:
            fetch_lines(lines, look[percepts.due[min(i + _AHEAD, stop - 1)]].spot)
        count, kinds = 0, THING | DOOR * sight.doors
        for tile_row in tile_rows(tiles, spot, reach):
            for n in run_of(tiles, spot, reach, tile_row):
                other = entries[unsigned(n)]
                items[unsigned(count)], spots[unsigned(count)] = n, other.spot
                count += in_range(limit, other.x - x, other.y - y) & (other.shows & kinds != 0)
        if spread != WHOLE_CIRCLE:
            near, count = count, 0
            for n in range(near):
                other = entries[items[n]]
                items[unsigned(count)], spots[unsigned(count)] = items[n], other.spot
                count += in_cone(ahead_x, ahead_y, spread, other.x - x, other.y - y)
        count = keep_clear(lines, spot, spots, items, count, work.lines)

        head = percepts.heads[who]
        head.need, percepts.owner[who] = count, who
        if count > head.room:
            short += 1
            continue
        head.count, subject, signal = count, percepts.subject[head.start :], percepts.signal[head.start :]
        for n in range(count):
            other = entries[items[n]]
            subject[n], signal[n] = other.who, -((other.x - x) ** 2 + (other.y - y) ** 2)
    return short


@steady
@kernel
def _find_absences(
    percepts: Percepts,
    expected: Expected,
    eyes: Array,
    lines: Lines,
    murk: Murk,
    look: Array,
    now: int,
    work: _Work,
    first: int,
    stop: int,
) -> int:
    """Each character's suspects are listed a turn early, so that their coordinates have time to arrive."""
    listed, marks = 0, work.search.marks
    for i in range(first - 1, stop):
        near = listed
        for n in range(near):
            work.items[n] = marks.slots[n]
        listed = _suspect(expected, eyes, wide(percepts.due[i + 1]), marks) if i + 1 < stop else 0
        if listed > FEW:
            fetch_lines(lines, look[percepts.due[i + 1]].spot)
        if not near:
            continue
        who, count = percepts.due[i], 0
        head, eye = expected.heads[expected.source[who]], eyes[who]
        spots = expected.spot[head.start :]
        for n in range(near):
            slot = work.items[n]
            work.items[unsigned(count)], work.spots[unsigned(count)] = slot, spots[slot]
            at = unsigned(head.start + slot)
            count += faces(eye, expected.coords[at, 0], expected.coords[at, 1])
        if not count:
            continue
        empty = 0
        for n in range(keep_clear(lines, wide(eye.spot), work.spots, work.items, count, work.lines)):
            slot = work.items[unsigned(empty)] = work.items[n]
            at = head.start + slot
            empty += not len(murk.keen) or (
                not is_dawning(murk, who, expected.subject[at])
                and makes_out(
                    murk, who, eye, expected.coords[at, 0], expected.coords[at, 1], 0.0, spots[slot]
                )
            )
        mark_absent(expected, percepts, look, who, work.items[:empty], now, work.search)
    return 0


@inline
def _suspect(expected: Expected, eyes: Array, who: int, marks: Marks) -> int:
    """List the slots of what a character expects roughly in range, and does not see. Returns how many."""
    if expected.source[who] < 0:
        return 0
    head, eye = expected.heads[expected.source[who]], eyes[who]
    flags, spots = expected.flags[head.start :], expected.spot[head.start :]
    column, row = np.float32(eye.spot & 0xFFFF), np.float32(eye.spot >> 16)
    roughly = np.float32((eye.reach + 1.5) ** 2)
    for slot in range(head.count):
        across = np.float32(np.int32(spots[slot] & 0xFFFF)) - column
        down = np.float32(np.int32(spots[slot] >> 16)) - row
        marks.flags[slot] = (across * across + down * down <= roughly) & (flags[slot] & SETTLED == 0)
    count = list_marked(marks, head.count)
    for n in range(count):
        fetch(expected.coords, head.start + marks.slots[n])
    return count


@kernel
def _watch(
    due: Array,
    watched: Watched,
    eyes: Array,
    settings: Array,
    lines: Lines,
    murk: Murk,
    now: int,
    work: _Work,
) -> None:
    for who in due:
        points, eye, count = watched.points, eyes[who], 0
        for n in note_pass(watched, who, settings[who], murk, now):
            x, y, spot = points[n].x, points[n].y, points[n].spot
            work.items[count], work.spots[count] = n, spot
            count += faces(eye, x, y) and makes_out(murk, who, eye, x, y, 0.0, spot)
        if count:
            for n in range(keep_clear(lines, wide(eye.spot), work.spots, work.items, count, work.lines)):
                points[work.items[n]].seen = now


@kernel
def _paint(
    eyes: Array, who: int, lines: Lines, murk: Murk, cell_size: float, offset: float, work: _Work, mask: Array
) -> None:
    eye, count = eyes[who], 0
    eye_column, eye_row = eye.spot & 0xFFFF, eye.spot >> 16
    for row in range(max(eye_row - eye.reach, 0), min(eye_row + eye.reach + 1, mask.shape[0])):
        for column in range(max(eye_column - eye.reach, 0), min(eye_column + eye.reach + 1, mask.shape[1])):
            x, y = centre_of(row << 16 | column, cell_size, offset)
            work.items[count] = work.spots[count] = row << 16 | column
            count += faces(eye, x, y) and makes_out(murk, who, eye, x, y, 0.0, row << 16 | column)
    for n in range(keep_clear(lines, wide(eye.spot), work.spots, work.items, count, work.lines)):
        mask[work.items[n] >> 16, work.items[n] & 0xFFFF] = True
