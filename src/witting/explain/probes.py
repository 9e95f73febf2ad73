"""The senses' own tests, run for one character and one subject so that their numbers can be read."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, kernel, wide
from witting.core.maths import bearing
from witting.senses.eyes import EYE, Murk, light_at, open_eye
from witting.senses.noticing import clarity_of, hiding_of
from witting.space.cones import in_cone, in_range
from witting.space.sightlines import blocker
from witting.space.spread import cell_scratch, spread_cells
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
    sound[["x", "y", "spot", "loudness", "source"]] = (*source[["x", "y", "spot"]].item(), 1, subject)
    heard = bool((hearing.catches(sound)["listener"] == who).any())
    if not space.dims:
        signals = space.spread(space.centre(source["spot"]), through="sound", min_signal=1e-300)
        share = signals.get(space.centre(ear["spot"]), 0.0)
        return heard, 0.0 if source["spot"] == ear["spot"] else 1 / share if share else math.inf
    (row, column), (ear_row, ear_column) = (divmod(int(each["spot"]), 1 << 16) for each in (source, ear))
    straight = math.hypot(source["x"] - ear["x"], source["y"] - ear["y"])
    if blocker(truth.doors.deaf, column, row, ear_column, ear_row)[0] < 0:
        return heard, straight
    scratch = cell_scratch(space.height, space.width)
    spread_cells(truth.doors.toll, column, row, math.inf, scratch)
    return heard, max(straight, scratch.distance.item(ear_row, ear_column) * space.cell_size)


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
def _make_out(
    murk: Murk, eyes: Array, look: Array, value: Array, who: int, subject: int, signal: float
) -> tuple[float, float, float]:
    spot = look[subject].spot
    clarity = clarity_of(murk, eyes, look, value, who, subject, signal)
    return light_at(murk, spot), hiding_of(murk, value, subject, spot), clarity
