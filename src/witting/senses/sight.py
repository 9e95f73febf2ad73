"""Sight on a grid. A point is seen if it is in range, in the cone, and on a clear line."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.columns import Ids, blank, record
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.machine import Marks, list_marked, new_marks
from witting.core.maths import direction
from witting.core.percepts import DOOR, SETTLED, THING, Expected, Percepts, find_absent
from witting.core.senses import Sight
from witting.core.threads import Scratch, share
from witting.senses.lines import FEW, LineKeeper, Lines, fetch_lines, keep_clear, line_scratch
from witting.senses.system import ViewingSense
from witting.senses.tiles import Tiles, new_tiles, run_of, sort_into, tile_rows
from witting.space.cells import centre_of
from witting.space.sightlines import WINDOW
from witting.truth.truth import Truth

#: An eye as it was in its last pass. ``limit`` is the range squared, ``spread`` the cosine of half the
#: cone times its own size, and ``reach`` the range in cells, or -1 before the first pass.
EYE = record(
    **dict.fromkeys(("x", "y", "ahead_x", "ahead_y", "limit", "spread"), "f8"), spot="i4", reach="i4"
)
_EDGE = 1e-12
_WHOLE_CIRCLE = -2.0


class _Work(NamedTuple):
    items: Array
    spots: Array
    lines: Array
    marks: Marks


def _new_work(size: int) -> _Work:
    return _Work(np.zeros(size, np.uint32), np.zeros(size, np.int32), line_scratch(), new_marks(size))


class GridSight(ViewingSense):
    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Sight, eye=blank(EYE, reach=-1))
        self._keeper = LineKeeper(truth)
        self._work = Scratch(_new_work)
        self._window = 0

    def survey(self, awake: Array) -> None:
        super().survey(awake)
        common, things, settings = self.truth.common, self.truth.things, self.roster.settings.take(awake)
        self._targets = things.present
        if not settings["doors"].any():
            self._targets = self._targets[things.traits["kind"][self._targets] == THING]
        self._tiles = new_tiles(common.space, len(self._targets))
        self._window = math.ceil(min(settings["range"].max(initial=0) / common.space.cell_size, WINDOW))
        self.views.lists.fit(len(common.names))

    def blank(self, ids: Ids) -> None:
        super().blank(ids)
        self.views.lists.fit(len(self.truth.common.names))
        self.views.lists.release(ids)
        self.roster.fit(len(self.truth.common.names))
        self.roster.eye[ids] = blank(EYE, reach=-1)

    def sense(self, due: Array) -> Percepts:
        common, things, tiles, roster = self.truth.common, self.truth.things, self._tiles, self.roster
        inputs = roster.eye, things.look, things.traits, roster.settings, self._keeper.update(self._window)
        sort_into(tiles, things.look, self._targets)

        def job(lane: int, first: int, stop: int) -> int:
            work = self._work.of(lane, len(common.names))
            return _look(rest, *inputs, tiles, common.space.cell_size, work, first, stop)

        percepts = rest = self.views.percepts(due)
        while share(job, len(rest.due), 300, common.threads):
            rest = self.views.percepts(rest.due[self.views.lists.grow(rest.due)])
            percepts = self.views.percepts(due)
        return percepts

    def find_absences(self, percepts: Percepts, expected: Expected) -> None:
        common, lines, eyes, look = self.truth.common, self._lines, self.roster.eye, self.truth.things.look

        def job(lane: int, first: int, stop: int) -> int:
            work = self._work.of(lane, len(common.names))
            return _find_absences(percepts, expected, eyes, lines, look, common.clock.now, work, first, stop)

        share(job, len(percepts.due), 200, common.threads)

    @property
    def _lines(self) -> Lines:
        return self._keeper.lines or self._keeper.update(self._window)

    def mask(self, who: int) -> Array:
        """``[y, x]``: the cells whose centres a character could see in its last pass."""
        grid, side = self.truth.common.space, 2 * int(self.roster.eye[who]["reach"]) + 2
        mask = np.zeros((grid.height, grid.width), np.bool_)
        work = _new_work(min(side, grid.height) * min(side, grid.width))
        _paint(self.roster.eye, who, self._lines, grid.cell_size, grid.offset, work, mask)
        return mask


@inline
def in_range(limit: float, dx: float, dy: float) -> bool:
    return dx * dx + dy * dy <= limit


@inline
def in_cone(ahead_x: float, ahead_y: float, spread: float, dx: float, dy: float) -> bool:
    along = dx * ahead_x + dy * ahead_y
    return along * abs(along) >= spread * (dx * dx + dy * dy)


@inline
def _faces(eye: Any, x: float, y: float) -> bool:
    dx, dy = x - eye.x, y - eye.y
    return in_range(eye.limit, dx, dy) & in_cone(eye.ahead_x, eye.ahead_y, eye.spread, dx, dy)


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
    count = 0
    short, fov, spread, entries, items, spots = 0, 360.0, _WHOLE_CIRCLE, tiles.entries, work.items, work.spots
    for i in range(first, stop):
        who = percepts.due[i]
        eye, sight, x, y, spot = eyes[who], settings[who], look[who].x, look[who].y, wide(look[who].spot)
        limit = sight.range * sight.range * (1 + _EDGE)
        reach = math.ceil(min(sight.range / cell_size, tiles.width + tiles.height))
        if sight.fov != fov:
            fov, cosine = sight.fov, direction(sight.fov / 2)[0]
            spread = cosine * abs(cosine) - _EDGE if fov < 360 else _WHOLE_CIRCLE
        ahead_x, ahead_y = direction(traits[who].facing) if fov < 360 else (0.0, 0.0)
        eye.x, eye.y, eye.spot, eye.limit, eye.reach = x, y, spot, limit, reach
        eye.ahead_x, eye.ahead_y, eye.spread = ahead_x, ahead_y, spread

        if count > FEW:
            fetch_lines(lines, spot)
        count, kinds = 0, THING | DOOR * sight.doors
        for tile_row in tile_rows(tiles, spot, reach):
            for n in run_of(tiles, spot, reach, tile_row):
                other = entries[unsigned(n)]
                items[unsigned(count)], spots[unsigned(count)] = n, other.spot
                count += in_range(limit, other.x - x, other.y - y) & (other.shows & kinds != 0)
        if fov < 360:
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


@kernel
def _find_absences(
    percepts: Percepts,
    expected: Expected,
    eyes: Array,
    lines: Lines,
    look: Array,
    now: int,
    work: _Work,
    first: int,
    stop: int,
) -> int:
    marks, near = work.marks, 0
    for i in range(first, stop):
        who = percepts.due[i]
        if expected.source[who] < 0:
            continue
        head, eye = expected.heads[expected.source[who]], eyes[who]
        flags, spots = expected.flags[head.start :], expected.spot[head.start :]
        if near > FEW:
            fetch_lines(lines, eye.spot)
        column, row = np.float32(eye.spot & 0xFFFF), np.float32(eye.spot >> 16)
        roughly = np.float32((eye.reach + 1.5) ** 2)
        for slot in range(head.count):
            across = np.float32(np.int32(spots[slot] & 0xFFFF)) - column
            down = np.float32(np.int32(spots[slot] >> 16)) - row
            marks.flags[slot] = (across * across + down * down <= roughly) & (flags[slot] & SETTLED == 0)
        near, count = list_marked(marks, head.count), 0
        for n in range(near):
            slot = marks.slots[n]
            work.items[unsigned(count)], work.spots[unsigned(count)] = slot, spots[slot]
            at = unsigned(head.start + slot)
            count += _faces(eye, expected.coords[at, 0], expected.coords[at, 1])
        if count:
            for n in range(keep_clear(lines, wide(eye.spot), work.spots, work.items, count, work.lines)):
                find_absent(expected, percepts, look, who, work.items[n], now)
    return 0


@kernel
def _paint(
    eyes: Array, who: int, lines: Lines, cell_size: float, offset: float, work: _Work, mask: Array
) -> None:
    eye, count = eyes[who], 0
    eye_column, eye_row = eye.spot & 0xFFFF, eye.spot >> 16
    for row in range(max(eye_row - eye.reach, 0), min(eye_row + eye.reach + 1, mask.shape[0])):
        for column in range(max(eye_column - eye.reach, 0), min(eye_column + eye.reach + 1, mask.shape[1])):
            x, y = centre_of(row << 16 | column, cell_size, offset)
            work.items[count] = work.spots[count] = row << 16 | column
            count += _faces(eye, x, y)
    for n in range(keep_clear(lines, wide(eye.spot), work.spots, work.items, count, work.lines)):
        mask[work.items[n] >> 16, work.items[n] & 0xFFFF] = True
