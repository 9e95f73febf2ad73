"""Sight on a grid."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.columns import Ids, blank, record
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.maths import direction
from witting.core.percepts import DOOR, SETTLED, THING, Expected, Percepts, find_absent
from witting.core.senses import Sight
from witting.core.threads import share
from witting.senses.system import ViewingSense
from witting.senses.tiles import Tiles, new_tiles, run_of, sort_into, tile_rows
from witting.space.cells import centre_of
from witting.space.sightlines import WINDOW, blocker, shade, shadows
from witting.truth.truth import Truth

#: An eye as it was in its last pass. ``limit`` is the range squared, ``spread`` the cosine of half the
#: cone times its own size, ``reach`` the range in cells, and ``window`` how many of those were shaded.
EYE = record(
    **dict.fromkeys(("x", "y", "ahead_x", "ahead_y", "limit", "spread"), "f8"),
    **dict.fromkeys(("spot", "reach", "window"), "i4"),
)
_EDGE = 1e-12
_WHOLE_CIRCLE = -2.0


class Scene(NamedTuple):
    """``clear[id]`` holds the rows that ``shade`` gave for ``eyes[id]``."""

    eyes: Array
    clear: Array
    opaque: Array


class _Work(NamedTuple):
    sides: Array
    subject: Array
    signal: Array


class GridSight(ViewingSense):
    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Sight, eye=blank(EYE, reach=-1), lines=np.zeros(0, np.uint64))
        self._work: dict[int, _Work] = {}
        self._cost = 0

    def survey(self, awake: Array) -> None:
        super().survey(awake)
        common, settings = self.truth.common, self.roster.settings[awake]
        things = self.truth.things
        self._targets = things.present
        if not settings["doors"].any():
            self._targets = self._targets[things.traits["kind"][self._targets] == THING]
        self._tiles = new_tiles(common.space, len(self._targets))
        self._work.clear()
        window = math.ceil(min(settings["range"].max(initial=0) / common.space.cell_size, WINDOW))
        self._cost = 100 + 40 * window
        self.roster.widen("lines", 2 * window + 1)
        self.views.lists.fit(len(common.names))
        self.views.owners.view[awake] = awake

    def blank(self, ids: Ids) -> None:
        super().blank(ids)
        self.views.lists.fit(len(self.truth.common.names))
        self.views.lists.release(ids)
        self.roster.fit(len(self.truth.common.names))
        self.roster.eye["reach"][ids] = -1

    @property
    def scene(self) -> Scene:
        return Scene(self.roster.eye, self.roster.lines, self.truth.doors.opaque)

    def sense(self, due: Array) -> Percepts:
        truth, tiles, scene, settings = self.truth, self._tiles, self.scene, self.roster.settings
        look, traits, bits, table = truth.things.look, truth.things.traits, truth.doors.bits, shadows()
        size = truth.common.space.cell_size
        sort_into(tiles, look, self._targets)

        def job(lane: int, first: int, stop: int) -> int:
            if lane not in self._work:
                room = len(tiles.entries) + 1
                self._work[lane] = _Work(np.zeros(128, "u8"), np.zeros(room, "u4"), np.zeros(room, "f4"))
            work = self._work[lane]
            return _look(rest, scene, tiles, look, traits, settings, bits, table, size, work, first, stop)

        percepts = rest = self.views.percepts(due)
        while share(job, len(rest.due), self._cost, truth.common.threads):
            rest = self.views.percepts(rest.due[self.views.lists.grow(rest.due)])
            percepts = self.views.percepts(due)
        return percepts

    def find_absences(self, percepts: Percepts, expected: Expected) -> None:
        scene, look, now = self.scene, self.truth.things.look, self.truth.common.clock.now

        def job(lane: int, first: int, stop: int) -> int:
            return _find_absences(percepts, scene, expected, look, now, first, stop)

        share(job, len(percepts.due), 200, self.truth.common.threads)

    def mask(self, who: int) -> Array:
        """``[y, x]``: the cells whose centres a character could see in its last pass."""
        grid = self.truth.common.space
        mask = np.zeros((grid.height, grid.width), np.bool_)
        _paint(self.scene, who, grid.cell_size, grid.offset, mask)
        return mask


@inline
def in_range(eye: Any, dx: float, dy: float) -> bool:
    return bool(dx * dx + dy * dy <= eye.limit)


@inline
def in_cone(eye: Any, dx: float, dy: float) -> bool:
    along = dx * eye.ahead_x + dy * eye.ahead_y
    return bool(along * abs(along) >= eye.spread * (dx * dx + dy * dy))


@inline
def _in_sight(eye: Any, clear: Array, opaque: Array, x: float, y: float, column: int, row: int) -> bool:
    """The one test of whether an eye sees a point, which lies in the given cell."""
    dx, dy = x - eye.x, y - eye.y
    across, down = column - (eye.spot & 0xFFFF), row - (eye.spot >> 16)
    faced = in_range(eye, dx, dy) & in_cone(eye, dx, dy)
    shaded = max(abs(across), abs(down)) <= eye.window
    if eye.reach > eye.window and faced and not shaded:
        return blocker(opaque, eye.spot & 0xFFFF, eye.spot >> 16, wide(column), wide(row))[0] < 0
    line = clear[unsigned(down + eye.window if shaded else 0)] >> unsigned((across + WINDOW) & 63)
    return bool(faced & shaded & (line & unsigned(1) != 0))


class _Gaze(NamedTuple):
    """An ``EYE`` by value, which can stay in registers."""

    x: float
    y: float
    ahead_x: float
    ahead_y: float
    limit: float
    spread: float
    spot: int
    reach: int
    window: int


@inline
def _gaze(eye: Any) -> _Gaze:
    return _Gaze(
        eye.x, eye.y, eye.ahead_x, eye.ahead_y, eye.limit, eye.spread, eye.spot, eye.reach, eye.window
    )


@kernel
def _look(
    percepts: Percepts,
    scene: Scene,
    tiles: Tiles,
    look: Array,
    traits: Array,
    settings: Array,
    bits: Array,
    table: Array,
    cell_size: float,
    work: _Work,
    first: int,
    stop: int,
) -> int:
    """Returns how many lists had too little room."""
    short, fov, spread = 0, 360.0, _WHOLE_CIRCLE
    for i in range(first, stop):
        who = percepts.due[i]
        eye, own, sight, clear = scene.eyes[who], look[who], settings[who], scene.clear[who]
        eye.x, eye.y, eye.spot = own.x, own.y, own.spot
        eye.limit = sight.range * sight.range * (1 + _EDGE)
        eye.reach = math.ceil(min(sight.range / cell_size, tiles.width + tiles.height))
        eye.window = min(eye.reach, WINDOW)
        if sight.fov != fov:
            fov, cosine = sight.fov, direction(sight.fov / 2)[0]
            spread = cosine * abs(cosine) - _EDGE if fov < 360 else _WHOLE_CIRCLE
        eye.spread = spread
        eye.ahead_x, eye.ahead_y = direction(traits[who].facing) if fov < 360 else (0.0, 0.0)
        shade(bits, table, own.spot & 0xFFFF, own.spot >> 16, eye.window, work.sides, clear)

        gaze, count, kinds = _gaze(eye), 0, THING | DOOR * sight.doors
        for tile_row in tile_rows(tiles, gaze.spot, gaze.reach):
            for n in run_of(tiles, gaze.spot, gaze.reach, tile_row):
                other = tiles.entries[unsigned(n)]
                dx, dy = other.x - gaze.x, other.y - gaze.y
                seen = _in_sight(gaze, clear, scene.opaque, other.x, other.y, other.column, other.row)
                work.subject[unsigned(count)], work.signal[unsigned(count)] = other.who, -(dx * dx + dy * dy)
                count += seen & (other.shows & kinds != 0)
        head = percepts.heads[who]
        head.need = count
        if count > head.room:
            short += 1
            continue
        head.count = count
        subject, signal = percepts.subject[head.start :], percepts.signal[head.start :]
        for n in range(count):
            subject[n], signal[n] = work.subject[n], work.signal[n]
    return short


@kernel
def _find_absences(
    percepts: Percepts, scene: Scene, expected: Expected, look: Array, now: int, first: int, stop: int
) -> int:
    for i in range(first, stop):
        who = percepts.due[i]
        if expected.source[who] < 0:
            continue
        head, gaze = expected.heads[expected.source[who]], _gaze(scene.eyes[who])
        flags, spots = expected.flags[head.start :], expected.spot[head.start :]
        left, top = (gaze.spot & 0xFFFF) - gaze.reach, (gaze.spot >> 16) - gaze.reach
        for slot in range(head.count):
            column, row = spots[slot] & 0xFFFF, spots[slot] >> 16
            away = unsigned(column - left) | unsigned(flags[slot] & SETTLED) << unsigned(16)
            if max(away, unsigned(row - top)) <= unsigned(2 * gaze.reach):
                x, y = expected.coords[head.start + slot, 0], expected.coords[head.start + slot, 1]
                if _in_sight(gaze, scene.clear[who], scene.opaque, x, y, column, row):
                    find_absent(expected, percepts, look, who, slot, now)
    return 0


@kernel
def _paint(scene: Scene, who: int, cell_size: float, offset: float, mask: Array) -> None:
    gaze = _gaze(scene.eyes[who])
    eye_column, eye_row = gaze.spot & 0xFFFF, gaze.spot >> 16
    for row in range(max(eye_row - gaze.reach, 0), min(eye_row + gaze.reach + 1, mask.shape[0])):
        for column in range(max(eye_column - gaze.reach, 0), min(eye_column + gaze.reach + 1, mask.shape[1])):
            x, y = centre_of(row << 16 | column, cell_size, offset)
            mask[row, column] = _in_sight(gaze, scene.clear[who], scene.opaque, x, y, column, row)
