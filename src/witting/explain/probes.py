"""The senses' own tests, run for one character and one subject so that their numbers can be read."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, kernel, wide
from witting.core.maths import bearing, direction
from witting.core.predicates import OPAQUE
from witting.senses.eyes import EYE, Murk, light_at, offset_to, open_eye
from witting.senses.hearing import earshot
from witting.senses.levelhearing import sound_path
from witting.senses.levelsight import raise_eye
from witting.senses.noticing import clarity_of, hiding_of
from witting.space.cones import in_cone, in_range
from witting.space.level.blockers import first_blocker
from witting.space.level.geometry import Geometry
from witting.space.level.rays import BODY_POINTS, cast, exposure, stature_under
from witting.space.points import WHERE, axes_of, position_at
from witting.space.sightlines import blocker
from witting.space.spread import spread_cells
from witting.truth.shapes import blockers, statures
from witting.truth.truth import SOUND, Truth


class Sighting(NamedTuple):
    """``angle`` is off the facing, and ``exposure`` is the share of the subject that shows.

    ``blocker`` is a spot on a grid, and in a level a thing that hides the subject's top; or else -1.
    ``end`` is where the line to that top ends.
    """

    distance: float
    angle: float
    in_range: bool
    in_cone: bool
    blocker: int
    exposure: float
    light: float
    hiding: float
    clarity: float
    end: Any = None


def look_at(truth: Truth, sight: Any, who: int, subject: int) -> Sighting:
    """What sight on a grid would find now."""
    things, eyes = truth.things, _eyes(who)
    facing, size = things.traits["facing"].item(who), truth.common.space.cell_size
    dx, dy, near, faced, spot = _aim(
        eyes, things.look, sight.roster.settings, truth.doors.opaque, who, subject, facing, size
    )
    angle = abs((bearing(dx, dy) - facing + 180) % 360 - 180) if dx or dy else 0.0
    clear = _make_out(sight.noticing.murk_now(), eyes, things.look, things.value, who, subject, 0.0)
    return Sighting(math.hypot(dx, dy), angle, near, faced, spot, float(spot < 0), *clear)


def look_in_level(truth: Truth, sight: Any, who: int, subject: int) -> Sighting:
    """What sight in a level would find now."""
    things, eyes, geo = truth.things, _eyes(who), truth.common.space.geometry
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
    return Sighting(math.hypot(dx, dy, dz), angle, near, faced, thing, shown, *clear, end)


def look_into(truth: Truth, sight: Any, who: int, subject: int, signal: float) -> tuple[float, float, float]:
    """The light on a subject among places, its concealment, and its clarity."""
    things = truth.things
    return _make_out(
        sight.noticing.murk_now(), np.zeros(0, EYE), things.look, things.value, who, subject, signal
    )


def place_of(truth: Truth, entity: int) -> Any:
    return truth.common.space.centre(truth.things.look[entity]["spot"])


def signal_between(
    truth: Truth,
    source: Any,
    place: Any,
    hops: int | None = None,
    through: str = "either",
    least: float = 1e-300,
) -> float:
    """What spreads from one place to another, if that is at least ``least``; or else 0."""
    return float(truth.common.space.spread(source, hops, through, least).get(place, 0.0))


def distance(truth: Truth, who: int, subject: int) -> float:
    """In a straight line. Among places there are none, and it is 0."""
    axes = list(axes_of(truth.common.space))
    return math.dist(*(truth.things.look[each][axes].item() for each in (who, subject))) if axes else 0.0


def sound_from(truth: Truth, hearing: Any, who: int, subject: int) -> float:
    """How long the path of a sound from a subject to a character counts as."""
    space, source, ear = truth.common.space, truth.things.look[subject], truth.things.look[who]
    if space.dims == 3:
        sound = np.zeros(1, SOUND)
        sound[WHERE] = source[WHERE].item()
        return sound_path(space.geometry, space.air, sound[0], ear, False, math.inf, hearing.scratch(0))[0]
    if not space.dims:
        share = signal_between(truth, place_of(truth, subject), place_of(truth, who), through="sound")
        return 0.0 if source["spot"] == ear["spot"] else 1 / share if share else math.inf
    (row, column), (ear_row, ear_column) = (divmod(int(each["spot"]), 1 << 16) for each in (source, ear))
    straight = distance(truth, who, subject)
    if blocker(truth.doors.deaf, column, row, ear_column, ear_row)[0] < 0:
        return straight
    scratch, cells = hearing.scratch(0), straight / space.cell_size
    for limit in (1.2 * cells + 2, 2 * cells + 32, math.inf):  # A search costs the square of its limit.
        spread_cells(truth.doors.toll, column, row, limit, scratch)
        if (path := scratch.distance.item(ear_row, ear_column)) < math.inf:
            break
    return max(straight, float(path * space.cell_size))


def _eyes(who: int) -> Array:
    """A table of eyes in which only one row is blank, since only that is read."""
    eyes = np.empty(who + 1, EYE)
    eyes[who:] = np.zeros(1, EYE)
    return eyes


@kernel
def carries(path: float, hearing_range: float) -> bool:
    """Whether a sound of loudness 1 is heard at the end of such a path."""
    return path <= earshot(1.0, hearing_range)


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
