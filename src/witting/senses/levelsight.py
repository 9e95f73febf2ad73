"""Sight in a level. A body is seen if it is in range and in the cone, and any point of it shows."""

from typing import Any, NamedTuple

import numpy as np

from witting.core.columns import Ids, blank, record
from witting.core.compile import Array, inline, kernel, steady, unsigned, wide
from witting.core.gaze import Watched, note_pass
from witting.core.meters import MeteredViews
from witting.core.percepts import SETTLED, Expected, Percepts, find_absent
from witting.core.predicates import OPAQUE
from witting.core.senses import Sight
from witting.core.threads import share
from witting.senses.eyes import EYE, Murk, faces_feet, is_dawning, makes_out, open_eye
from witting.senses.noticing import COLUMNS, Noticing, light_levels
from witting.senses.system import ViewingSense
from witting.space.level.blockers import NO_BLOCKERS, first_blocker
from witting.space.level.geometry import Geometry
from witting.space.level.rays import ANKLE, BODY_POINTS, body_point, obstruction
from witting.space.level.surface import headroom
from witting.truth.shapes import blockers, statures
from witting.truth.truth import Truth

_BODY = record(x="f8", y="f8", z="f8", stature="f8", who="u4")
#: How many lines' last obstructions are kept. A power of two.
_SUSPECTS = 1 << 16


class _Scene(NamedTuple):
    """What can stop a line. ``suspects`` holds the triangles that last did, by a hash of whose line it was.

    A suspect is only tried first, so no result depends on it, and threads may overwrite each other's.
    """

    geo: Geometry
    blockers: Array
    suspects: Array


class LevelSight(ViewingSense):
    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Sight, eye=blank(EYE, reach=-1), **COLUMNS)
        self.views = views = MeteredViews()
        self.noticing = Noticing(truth, self.roster, views.meters)
        self._scene = _Scene(truth.common.space.geometry, NO_BLOCKERS, np.full(_SUSPECTS, -1, np.int32))

    def survey(self, awake: Array) -> None:
        super().survey(awake)
        self._bodies = np.zeros(len(self.truth.things.present), _BODY)
        self.views.lists.fit(len(self.truth.common.names))
        self.noticing.survey(awake)

    def blank(self, ids: Ids) -> None:
        super().blank(ids)
        self.views.lists.fit(len(self.truth.common.names))
        self.views.lists.release(ids)
        self.roster.fit(len(self.truth.common.names))
        self.roster.eye[ids] = blank(EYE, reach=-1)

    def sense(self, due: Array) -> Percepts:
        things, roster, geo = self.truth.things, self.roster, self._scene.geo
        scene = self._scene = _Scene(geo, blockers(things, OPAQUE, geo), self._scene.suspects)
        count = _gather(geo, things.look, things.present, statures(things, things.present), self._bodies)
        inputs = roster.eye, things.look, things.traits, roster.settings, scene, self._bodies[:count]

        def job(lane: int, first: int, stop: int) -> int:
            return _look(rest, *inputs, first, stop)

        percepts = rest = self.views.percepts(due)
        while share(job, len(rest.due), 5000, self.truth.common.threads):
            rest = self.views.percepts(rest.due[self.views.lists.grow(rest.due)])
            percepts = self.views.percepts(due)
        self.noticing.thin(percepts, roster.eye)
        return percepts

    def find_absences(self, percepts: Percepts, expected: Expected) -> None:
        common = self.truth.common
        inputs = self.roster.eye, self._scene, self.noticing.murk, self.truth.things.look, common.clock.now

        def job(lane: int, first: int, stop: int) -> int:
            return _find_absences(percepts, expected, *inputs, first, stop)

        share(job, len(percepts.due), 1000, common.threads)

    def watch(self, due: Array, watched: Watched) -> None:
        roster, now = self.roster, self.truth.common.clock.now
        _watch(due, watched, roster.eye, roster.settings, self._scene, self.noticing.murk, now)

    @property
    def light(self) -> Array:
        """By spot: the light that the last pass used."""
        self.catch_up()
        return light_levels(self.noticing.murk, len(self._scene.geo.cells))


@inline
def raise_eye(eye: Any, geo: Geometry, own: Any, traits: Any, sight: Any) -> None:
    """Fill an ``EYE`` in a level. Under a low ceiling, it stoops."""
    open_eye(eye, own, traits.facing, sight, 1.0, wide(0))
    eye.z = own.z + headroom(geo, wide(own.spot), own.x, own.y, own.z, traits.eye_height)
    eye.tall = geo.height


@inline
def _is_clear(scene: _Scene, key: int, eye: Any, x: float, y: float, z: float) -> bool:
    slot = unsigned(key * 0x2545F4914F6CDD1D >> 40 & _SUSPECTS - 1)
    triangle = obstruction(scene.geo, wide(scene.suspects[slot]), eye.x, eye.y, eye.z, x, y, z)
    if triangle >= 0:
        scene.suspects[slot] = triangle
        return False
    return not len(scene.blockers) or first_blocker(scene.blockers, eye.x, eye.y, eye.z, x, y, z)[0] < 0


@inline
def _key(who: int, subject: int, point: int) -> int:
    return (wide(who) << 24 | wide(subject)) << 2 | point  # type: ignore[no-any-return]


@inline
def _shows_empty(scene: _Scene, murk: Murk, who: int, key: int, eye: Any, at: tuple[Any, ...]) -> bool:
    """Whether anything at a spot would be seen, however low it kept."""
    spot, x, y, z = at
    return (
        faces_feet(eye, x, y, z)
        and makes_out(murk, who, eye, x, y, z, spot)
        and _is_clear(scene, key, eye, x, y, z + ANKLE)
    )


@steady
@kernel
def _gather(geo: Geometry, look: Array, ids: Array, statures: Array, bodies: Array) -> int:
    """List the things that show, and count them. None is taller than the room above it."""
    count = 0
    for i in range(len(ids)):
        thing, body = look[ids[i]], bodies[count]
        body.x, body.y, body.z, body.who = thing.x, thing.y, thing.z, ids[i]
        body.stature = headroom(geo, wide(thing.spot), thing.x, thing.y, thing.z, statures[i])
        count += thing.shows != 0
    return count


@steady
@kernel
def _look(
    percepts: Percepts,
    eyes: Array,
    look: Array,
    traits: Array,
    settings: Array,
    scene: _Scene,
    bodies: Array,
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
        eye, head = eyes[who], percepts.heads[who]
        raise_eye(eye, scene.geo, look[who], traits[who], settings[who])
        enough = BODY_POINTS if settings[who].notice_time > 0 else 1
        for body in bodies:
            if not faces_feet(eye, body.x, body.y, body.z):
                continue
            shown, point = wide(body.who == who), 0
            while shown < enough and point < BODY_POINTS:
                z = body.z + body_point(body.stature, point)
                shown += _is_clear(scene, _key(who, body.who, point), eye, body.x, body.y, z)
                point += 1
            if shown and count < head.room:
                percepts.subject[head.start + count] = body.who
                nearness = 1 / (2 + (body.x - eye.x) ** 2 + (body.y - eye.y) ** 2)
                percepts.signal[head.start + count] = shown + nearness
            count += shown > 0
        head.need, head.count, percepts.owner[who] = count, min(count, head.room), who
        short += count > head.room
    return short


@steady
@kernel
def _find_absences(
    percepts: Percepts,
    expected: Expected,
    eyes: Array,
    scene: _Scene,
    murk: Murk,
    look: Array,
    now: int,
    first: int,
    stop: int,
) -> int:
    for i in range(first, stop):
        who = percepts.due[i]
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
            empty = _shows_empty(scene, murk, who, _key(who, subject, BODY_POINTS), eye, where)
            if empty and not is_dawning(murk, who, subject):
                find_absent(expected, percepts, look, who, slot, now)
    return 0


@kernel
def _watch(
    due: Array, watched: Watched, eyes: Array, settings: Array, scene: _Scene, murk: Murk, now: int
) -> None:
    for who in due:
        for n in note_pass(watched, who, settings[who], murk, now):
            point = watched.points[n]
            where = point.spot, point.x, point.y, point.z
            if _shows_empty(scene, murk, who, _key(who, point.spot, BODY_POINTS), eyes[who], where):
                point.seen = now
