"""The senses' own tests, run for one character and one subject so that their numbers can be read."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, kernel, wide
from witting.core.maths import bearing, direction
from witting.core.predicates import OPAQUE
from witting.senses.eyes import EYE, Murk, light_at, offset_to, open_eye
from witting.senses.levelhearing import sound_path
from witting.senses.levelsight import raise_eye
from witting.senses.noticing import clarity_of, hiding_of
from witting.space.cones import in_cone, in_range
from witting.space.level.blockers import first_blocker
from witting.space.level.geometry import Geometry
from witting.space.level.rays import BODY_POINTS, cast, exposure, stature_under
from witting.space.points import WHERE, position_at
from witting.space.sightlines import blocker
from witting.space.spread import spread_cells
from witting.truth.shapes import blockers, statures
from witting.truth.truth import SOUND, Truth


class Sighting(NamedTuple):
    """``blocker`` is a spot or -1, and ``angle`` is off the facing."""

    distance: float
    angle: float
    in_range: bool
    in_cone: bool
    blocker: int
    light: float
    hiding: float
    clarity: float


def look_at(truth: Truth, sight: Any, who: int, subject: int) -> Sighting:
    """What sight on a grid would find now."""
    things, eyes = truth.things, np.zeros(who + 1, EYE)
    facing, size = things.traits["facing"].item(who), truth.common.space.cell_size
    dx, dy, near, faced, spot = _aim(
        eyes, things.look, sight.roster.settings, truth.doors.opaque, who, subject, facing, size
    )
    angle = abs((bearing(dx, dy) - facing + 180) % 360 - 180) if dx or dy else 0.0
    clear = _make_out(sight.noticing.murk_now(), eyes, things.look, things.value, who, subject, 0.0)
    return Sighting(math.hypot(dx, dy), angle, near, faced, spot, *clear)


def look_in_level(truth: Truth, sight: Any, who: int, subject: int) -> tuple[Sighting, float, Any]:
    """What sight in a level would find now, the share of the subject that shows, and where the line ends.

    ``blocker`` is the id of a thing that hides the subject's top, or -1.
    """
    things, eyes, geo = truth.things, np.zeros(who + 1, EYE), truth.common.space.geometry
    near, faced, dx, dy, dz = _aim_in_level(
        eyes, geo, things.look, things.traits, sight.roster.settings, who, subject
    )
    eye: tuple[float, float, float] = eyes[who][["x", "y", "z"]].item()
    x, y, z = things.look[subject][["x", "y", "z"]].item()
    opaque, stature = blockers(things, OPAQUE, geo), statures(things, np.array([subject])).item()
    shown = exposure(geo, opaque, *eye, x, y, z, stature)
    top = x, y, z + stature_under(geo, x, y, z, stature)
    (row, share), length = first_blocker(opaque, *eye, *top), math.dist(eye, top)
    hit = min(cast(geo, opaque, *eye, *top) / length, 1) if length else 1
    thing = int(opaque["who"][row]) if row >= 0 and share <= hit + 1e-9 else -1
    end = position_at(truth.common.space, 0, *(a + (b - a) * hit for a, b in zip(eye, top, strict=True)))
    ahead_x, ahead_y = direction(things.traits["facing"].item(who))
    angle = bearing(dx * ahead_x + dy * ahead_y, math.hypot(dy * ahead_x - dx * ahead_y, dz))
    signal = float(max(round(shown * BODY_POINTS), 1))
    clear = _make_out(sight.noticing.murk_now(), eyes, things.look, things.value, who, subject, signal)
    return Sighting(math.hypot(dx, dy, dz), angle, near, faced, thing, *clear), shown, end


def look_into(truth: Truth, sight: Any, who: int, subject: int, signal: float) -> tuple[float, float, float]:
    """The light on a subject among places, its concealment, and its clarity."""
    things = truth.things
    return _make_out(
        sight.noticing.murk_now(), np.zeros(0, EYE), things.look, things.value, who, subject, signal
    )


def listen_to(truth: Truth, hearing: Any, who: int, subject: int) -> tuple[bool, float]:
    """Whether a sound of loudness 1 from a subject would be heard, and how long its path counts as."""
    space, sound = truth.common.space, np.zeros(1, SOUND)
    source, ear = truth.things.look[subject], truth.things.look[who]
    sound[[*WHERE, "loudness", "source"]] = (*source[WHERE].item(), 1, subject)
    heard = bool((hearing.catches(sound)["listener"] == who).any())
    if space.dims == 3:
        air = hearing.scratch(0)
        return heard, sound_path(space.geometry, space.air, sound[0], ear, False, math.inf, air)[0]
    if not space.dims:
        signals = space.spread(space.centre(source["spot"]), through="sound", min_signal=1e-300)
        share = signals.get(space.centre(ear["spot"]), 0.0)
        return heard, 0.0 if source["spot"] == ear["spot"] else 1 / share if share else math.inf
    (row, column), (ear_row, ear_column) = (divmod(int(each["spot"]), 1 << 16) for each in (source, ear))
    straight = math.hypot(source["x"] - ear["x"], source["y"] - ear["y"])
    if blocker(truth.doors.deaf, column, row, ear_column, ear_row)[0] < 0:
        return heard, straight
    scratch, path = hearing.scratch(0), math.inf
    for limit in (2 * straight / space.cell_size + 32, math.inf):  # Most paths lie within the first.
        if path == math.inf:
            spread_cells(truth.doors.toll, column, row, limit, scratch)
            path = scratch.distance.item(ear_row, ear_column) * space.cell_size
    return heard, max(straight, path)


@kernel
def _aim(
    eyes: Array,
    look: Array,
    settings: Array,
    opaque: Array,
    who: int,
    subject: int,
    facing: float,
    cell_size: float,
) -> tuple[float, float, bool, bool, int]:
    eye, thing = eyes[who], look[subject]
    open_eye(eye, look[who], facing, settings[who], cell_size, wide(0))
    dx, dy = thing.x - eye.x, thing.y - eye.y
    x, y = blocker(opaque, eye.spot & 0xFFFF, eye.spot >> 16, thing.spot & 0xFFFF, thing.spot >> 16)
    faced = in_cone(eye.ahead_x, eye.ahead_y, eye.spread, dx, dy)
    return dx, dy, in_range(eye.limit, dx, dy), faced, y << 16 | x


@kernel
def _aim_in_level(
    eyes: Array, geo: Geometry, look: Array, traits: Array, settings: Array, who: int, subject: int
) -> tuple[bool, bool, float, float, float]:
    eye, thing = eyes[who], look[subject]
    raise_eye(eye, geo, look[who], traits[who], settings[who])
    dx, dy, dz = offset_to(eye, thing.x, thing.y, thing.z)
    return (
        in_range(eye.limit, dx, dy, dz),
        in_cone(eye.ahead_x, eye.ahead_y, eye.spread, dx, dy, dz),
        dx,
        dy,
        dz,
    )


@kernel
def _make_out(
    murk: Murk, eyes: Array, look: Array, value: Array, who: int, subject: int, signal: float
) -> tuple[float, float, float]:
    spot = look[subject].spot
    clarity = clarity_of(murk, eyes, look, value, who, subject, signal)
    return light_at(murk, spot), hiding_of(murk, value, subject, spot), clarity
