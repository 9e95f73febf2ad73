"""What sight in a level found on its lines before, kept only to spare work: no result depends on it."""

from typing import Any, NamedTuple

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array, inline, unsigned, wide
from witting.core.machine import fetch
from witting.space.level.blockers import NO_BLOCKERS, first_blocker
from witting.space.level.geometry import Geometry
from witting.space.level.rays import ANKLE, BODY_POINTS, body_point
from witting.space.level.voxels import Voxels, quick_obstruction

#: An eye or a body, and the number of the pass ``since`` which it has been so. An eye's ``size`` is how many
#: points of a body it wants to see, and a body's is its stature.
POSE = record(x="f8", y="f8", z="f8", size="f8", since="i8", who="i8")
#: How many points of a body an eye was ``shown``, as ``tried`` in some pass. ``stops`` has the triangle that
#: was last on the line to each, or -1, and then the one on the line to where the body is remembered.
_TRIAL = record(tried="i8", who="u4", shown="u4", stops=("i4", BODY_POINTS + 1))
_MOST_TRIALS = 1 << 19


class Scene(NamedTuple):
    """What can stop a line in pass number ``serial``. ``rows[who]`` picks from ``eyes`` and ``trials``.

    The blockers have been as they are ``since`` some pass.
    """

    geo: Geometry
    voxels: Voxels
    blockers: Array
    rows: Array
    eyes: Array
    trials: Array
    serial: int
    since: int


def new_scene(level: Any) -> Scene:
    rows, eyes, trials = np.zeros(0, np.uint32), np.zeros(0, POSE), np.zeros((0, 0), _TRIAL)
    return Scene(level.geometry, level.voxels, NO_BLOCKERS, rows, eyes, trials, 0, 0)


def with_room(scene: Scene, lookers: Array, names: int) -> Scene:
    """A scene with a row for each looker. In a large world, several bodies take turns at one trial."""
    rows, size = np.zeros(names, np.uint32), 1 << len(lookers).bit_length()
    rows[lookers] = np.arange(len(lookers))
    shape = size, min(1 << names.bit_length(), max(_MOST_TRIALS // size, 1))
    if shape != scene.trials.shape:
        scene = scene._replace(eyes=np.zeros(size, POSE), trials=np.zeros(shape, _TRIAL))
    return scene._replace(rows=rows)


def next_pass(scene: Scene, blockers: Array) -> Scene:
    same = len(blockers) == len(scene.blockers) and (not len(blockers) or (blockers == scene.blockers).all())
    serial = scene.serial + 1
    return scene._replace(blockers=blockers, serial=serial, since=scene.since if same else serial)


@inline
def note_pose(pose: Any, who: int, x: float, y: float, z: float, size: float, serial: int) -> None:
    if not pose.since or (pose.who, pose.x, pose.y, pose.z, pose.size) != (who, x, y, z, size):
        pose.who, pose.x, pose.y, pose.z, pose.size, pose.since = who, x, y, z, size, serial


@inline
def _trial(scene: Scene, who: int, key: int) -> Any:
    return scene.trials[scene.rows[unsigned(who)], unsigned(key & scene.trials.shape[1] - 1)]


@inline
def _is_clear(scene: Scene, stops: Array, line: int, eye: Any, x: float, y: float, z: float) -> bool:
    # What stopped this line before, or stops the line to the next point of the body, often stops it now.
    suspects = wide(stops[line]), wide(stops[abs(line - 1)])
    stop = stops[line] = quick_obstruction(scene.geo, scene.voxels, suspects, eye, x, y, z)
    if stop >= 0:
        return False
    return not len(scene.blockers) or first_blocker(scene.blockers, eye.x, eye.y, eye.z, x, y, z)[0] < 0


@inline
def count_shown(scene: Scene, eye: Any, poses: Array, ids: Array, shown: Array, stale: Array) -> None:
    """How many points of each of some bodies an eye has a clear line to. ``stale`` is scratch."""
    count, since = 0, max(eye.since, scene.since)
    for n in range(len(ids)):
        trial = _trial(scene, eye.who, ids[n])
        shown[n], stale[unsigned(count)] = trial.shown, n
        count += (trial.who != ids[n]) | (trial.tried < max(since, poses[ids[n]].since))
    for n in stale[:count]:  # Fetching all the triangles first lets their waits for memory overlap.
        for stop in _trial(scene, eye.who, ids[n]).stops[:BODY_POINTS]:
            fetch(scene.geo.planes, max(stop, 0))
    for n in stale[:count]:
        trial, body, found = _trial(scene, eye.who, ids[n]), poses[ids[n]], 0
        for point in range(BODY_POINTS):
            z = body.z + body_point(body.size, point)
            found += _is_clear(scene, trial.stops, point, eye, body.x, body.y, z)
            if found == eye.size:
                break
        trial.who, trial.tried, trial.shown, shown[n] = ids[n], scene.serial, found, found


@inline
def ankle_shows(scene: Scene, who: int, key: int, eye: Any, x: float, y: float, z: float) -> bool:
    """Whether the lowest point of anyone at a spot would show. ``key`` tells one eye's spots apart."""
    return _is_clear(scene, _trial(scene, who, key).stops, BODY_POINTS, eye, x, y, z + ANKLE)
