"""Sight in a level. A body is seen if it is in range and in the cone, and any point of it shows."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, steady, unsigned, wide
from witting.core.gaze import Watched, note_pass
from witting.core.machine import Marks, list_marked, new_marks
from witting.core.percepts import SETTLED, Expected, Percepts
from witting.core.predicates import OPAQUE
from witting.core.threads import Scratch, share
from witting.senses.absences import Search, mark_absent, new_search
from witting.senses.eyes import Murk, faces_feet, is_dawning, makes_out, open_eye
from witting.senses.levellines import (
    POSE,
    Scene,
    ankle_shows,
    count_shown,
    new_scene,
    next_pass,
    note_pose,
    with_room,
)
from witting.senses.noticing import light_levels
from witting.senses.seeing import Seeing
from witting.space.level.geometry import Geometry
from witting.space.level.rays import BODY_POINTS
from witting.space.level.surface import centre_of, headroom
from witting.truth.shapes import blockers, statures
from witting.truth.truth import Truth


class _Bodies(NamedTuple):
    """The things that show, in order of ``feet[0]``, which is x. ``poses`` is by id."""

    ids: Array
    feet: Array
    poses: Array


class _Work(NamedTuple):
    marks: Marks
    shown: Array
    stale: Array


def _new_work(size: int) -> _Work:
    return _Work(new_marks(size), np.zeros(size, np.uint32), np.zeros(size, np.uint32))


class LevelSight(Seeing):
    def __init__(self, truth: Truth) -> None:
        super().__init__(truth)
        self._scene, self._work = new_scene(truth.common.space), Scratch(_new_work)
        self._search = Scratch(new_search)

    def survey(self, awake: Array) -> None:
        super().survey(awake)
        count, names = len(self.truth.things.present), len(self.truth.common.names)
        self._bodies = _Bodies(np.zeros(count, np.uint32), np.zeros((3, count)), np.zeros(names, POSE))
        self._scene = with_room(self._scene, awake, names)

    def sense(self, due: Array) -> Percepts:
        things, roster, geo = self.truth.things, self.roster, self._scene.geo
        scene = self._scene = next_pass(self._scene, blockers(things, OPAQUE, geo))
        ids = things.present[things.look["x"][things.present].argsort(kind="stable")]
        count = _gather(geo, things.look, ids, statures(things, ids), scene.serial, self._bodies)
        inputs = roster.eye, things.look, things.traits, roster.settings, scene, self._bodies, count

        def job(percepts: Percepts, lane: int, first: int, stop: int) -> int:
            return _look(percepts, *inputs, self._work.of(lane, count), first, stop)

        percepts = self._fill(due, job, 2000)
        self.noticing.thin(percepts, roster.eye)
        return percepts

    def find_absences(self, percepts: Percepts, expected: Expected) -> None:
        common = self.truth.common
        inputs = self.roster.eye, self._scene, self.noticing.murk, self.truth.things.look, common.clock.now

        def job(lane: int, first: int, stop: int) -> int:
            search = self._search.of(lane, len(common.names))
            return _find_absences(percepts, expected, *inputs, search, first, stop)

        share(job, len(percepts.due), 1000, common.threads)

    def watch(self, due: Array, watched: Watched) -> None:
        roster, now = self.roster, self.truth.common.clock.now
        _watch(due, watched, roster.eye, roster.settings, self._scene, self.noticing.murk, now)

    @property
    def light(self) -> Array:
        """By spot: the light that the last pass used."""
        self.catch_up()
        return light_levels(self.noticing.murk, len(self._scene.geo.cells))

    def mask(self, who: int, spots: Array | None = None) -> Array:
        """For each spot, or only these, whether a character's last pass would have shown anyone there."""
        self.catch_up()
        scene, murk = self._scene, self.noticing.murk
        if not scene.serial:  # A world that has just been loaded has made no pass.
            scene = scene._replace(blockers=blockers(self.truth.things, OPAQUE, scene.geo))
        spots = np.arange(len(scene.geo.cells)) if spots is None else spots.astype(np.int64)
        mask = np.zeros(len(spots), np.bool_)
        if self.roster.eye[who]["reach"] >= 0:
            _paint(self.roster.eye, who, scene, murk, spots, mask)
        return mask


@inline
def raise_eye(eye: Any, geo: Geometry, own: Any, traits: Any, sight: Any) -> None:
    """Fill an ``EYE`` in a level. Under a low ceiling, it stoops."""
    open_eye(eye, own, traits.facing, sight, 1.0, wide(0))
    eye.z = own.z + headroom(geo, wide(own.spot), own.x, own.y, own.z, traits.eye_height)
    eye.tall = geo.height


@inline
def _shows_empty(scene: Scene, murk: Murk, who: int, key: int, eye: Any, at: tuple[Any, ...]) -> bool:
    """Whether anything at a spot would be seen, however low it kept."""
    spot, x, y, z = at
    return (
        faces_feet(eye, x, y, z)
        and makes_out(murk, who, eye, x, y, z, spot)
        and ankle_shows(scene, who, key, eye, x, y, z)
    )


@steady
@kernel
def _gather(geo: Geometry, look: Array, ids: Array, statures: Array, serial: int, bodies: _Bodies) -> int:
    """List the things that show, and count them. None is taller than the room above it."""
    count, feet = 0, bodies.feet
    for i in range(len(ids)):
        who, thing = wide(ids[i]), look[ids[i]]
        bodies.ids[count], feet[0, count], feet[1, count], feet[2, count] = who, thing.x, thing.y, thing.z
        stature = headroom(geo, wide(thing.spot), thing.x, thing.y, thing.z, statures[i])
        note_pose(bodies.poses[who], who, thing.x, thing.y, thing.z, stature, serial)
        count += thing.shows != 0
    return count


@inline
def _below(ordered: Array, value: float) -> int:
    """How many of some ordered numbers are below a value."""
    first, count = 0, len(ordered)
    while count > 1:
        half = count >> 1
        first, count = first + half * (ordered[unsigned(first + half)] < value), count - half
    return first + (count > 0 and ordered[first] < value)


@inline
def _list_faced(eye: Any, bodies: _Bodies, count: int, marks: Marks) -> int:
    """Put the ids of the bodies in range and in the cone in ``marks.slots``, and count them."""
    reach, feet = math.sqrt(eye.limit) + 0.01, bodies.feet
    first, stop = _below(feet[0, :count], eye.x - reach), _below(feet[0, :count], eye.x + reach)
    xs, ys, zs = feet[0, first:], feet[1, first:], feet[2, first:]
    for n in range(stop - first):
        marks.flags[n] = faces_feet(eye, xs[n], ys[n], zs[n])
    faced = list_marked(marks, stop - first)
    for n in range(faced):
        marks.slots[n] = bodies.ids[unsigned(first + marks.slots[n])]
    return faced


@steady
@kernel
def _look(
    percepts: Percepts,
    eyes: Array,
    look: Array,
    traits: Array,
    settings: Array,
    scene: Scene,
    bodies: _Bodies,
    showing: int,
    work: _Work,
    first: int,
    stop: int,
) -> int:
    """Returns how many lists had too little room.

    A signal's whole part is how many of a body's points show, and the rest is greater the nearer it is.
    Only noticing that takes time needs more than the first point.
    """
    short = 0
    for i in range(first, stop):
        who, count = wide(percepts.due[i]), 0
        eye, head, pose = eyes[who], percepts.heads[who], scene.eyes[scene.rows[who]]
        raise_eye(eye, scene.geo, look[who], traits[who], settings[who])
        enough = BODY_POINTS if settings[who].notice_time > 0 else 1
        note_pose(pose, who, eye.x, eye.y, eye.z, float(enough), scene.serial)
        ids = work.marks.slots[: _list_faced(eye, bodies, showing, work.marks)]
        count_shown(scene, pose, bodies.poses, ids, work.shown, work.stale)
        for n in range(len(ids)):
            body, at = bodies.poses[ids[n]], unsigned(head.start + count)
            if count < head.room:
                nearness = np.float32(1) / np.float32(2 + (body.x - eye.x) ** 2 + (body.y - eye.y) ** 2)
                percepts.subject[at], percepts.signal[at] = ids[n], np.float32(work.shown[n]) + nearness
            count += work.shown[n] > 0
        head.need, head.count, percepts.owner[who] = count, min(count, head.room), who
        short += count > head.room
    return short


@steady
@kernel
def _find_absences(
    percepts: Percepts,
    expected: Expected,
    eyes: Array,
    scene: Scene,
    murk: Murk,
    look: Array,
    now: int,
    search: Search,
    first: int,
    stop: int,
) -> int:
    empty = search.marks.slots
    for i in range(first, stop):
        who, count = percepts.due[i], 0
        if expected.source[who] < 0:
            continue
        head, eye, coords = expected.heads[expected.source[who]], eyes[who], expected.coords
        for slot in range(head.count):
            at = unsigned(head.start + slot)
            if expected.flags[at] & SETTLED or expected.spot[at] < 0:
                continue
            where, subject = (
                (expected.spot[at], coords[at, 0], coords[at, 1], coords[at, 2]),
                expected.subject[at],
            )
            shown = _shows_empty(scene, murk, who, wide(subject), eye, where)
            if shown and not is_dawning(murk, who, subject):
                empty[unsigned(count)], count = slot, count + 1
        mark_absent(expected, percepts, look, who, empty[:count], now, search)
    return 0


@kernel
def _watch(
    due: Array, watched: Watched, eyes: Array, settings: Array, scene: Scene, murk: Murk, now: int
) -> None:
    for who in due:
        for n in note_pass(watched, who, settings[who], murk, now):
            point = watched.points[n]
            where = point.spot, point.x, point.y, point.z
            if _shows_empty(scene, murk, who, wide(point.spot), eyes[who], where):
                point.seen = now


@kernel
def _paint(eyes: Array, who: int, scene: Scene, murk: Murk, spots: Array, mask: Array) -> None:
    for n in range(len(spots)):
        x, y, z = centre_of(scene.geo, spots[n])
        mask[n] = _shows_empty(scene, murk, who, wide(0), eyes[who], (spots[n], x, y, z))
