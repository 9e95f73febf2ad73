"""Hearing in a level, where a sound goes straight if it can, and else through the air's openings."""

import math
from typing import Any

import numpy as np

from witting.core.compile import Array, kernel, wide
from witting.senses.hearing import REGION, HearingSense, Piercing, earshot, pierces
from witting.space.level.air import Air, AirScratch, air_scratch, carry, emit
from witting.space.level.geometry import Geometry
from witting.space.level.rays import ANKLE, obstruction
from witting.space.level.surface import find_spots, headroom

#: A sound's height is told to the nearest so many metres, which keeps storeys apart.
_BAND = 1.0


class LevelHearing(HearingSense):
    def gather(self) -> Any:
        return self.awake, self.truth.things.look

    def _carrier(self, sounds: Array, ears: Any) -> tuple[Any, tuple[Any, ...]]:
        level = self.truth.common.space
        return _carry_through_air, (*ears, self._piercing(sounds), level.geometry, level.air)

    def _new_scratch(self) -> Any:
        return air_scratch(len(self.truth.common.space.air.gaps))

    def _blur(self, sounds: Array, heard: Array) -> None:
        x, y = ((np.floor(sounds[axis] / REGION) + 0.5) * REGION for axis in "xy")
        z, spots = np.floor(sounds["z"] / _BAND + 0.5) * _BAND, np.empty(len(sounds), np.int32)
        find_spots(self.truth.common.space.geometry, np.column_stack([x, y, z]), True, spots)
        heard["x"], heard["y"], heard["z"], heard["spot"] = x, y, z, spots
        heard["radius"] = math.sqrt(2 * REGION**2 + _BAND**2) / 2


@kernel
def sound_path(
    geo: Geometry, air: Air, sound: Any, ear: Any, begun: bool, limit: float, scratch: AirScratch
) -> tuple[float, bool]:
    """How far a sound goes to someone's feet, and whether ``scratch`` now holds it for the next to use.

    Beyond ``limit`` the length may be infinite. The way is straight if the source can be seen from there.
    """
    straight = math.sqrt((ear.x - sound.x) ** 2 + (ear.y - sound.y) ** 2 + (ear.z - sound.z) ** 2)
    head = ear.z + headroom(geo, wide(ear.spot), ear.x, ear.y, ear.z, 0.9 * geo.height)
    if obstruction(geo, sound.x, sound.y, sound.z + ANKLE, ear.x, ear.y, head) < 0:
        return straight, begun
    if not begun:
        emit(geo, air, sound.x, sound.y, sound.z + ANKLE, scratch)
    return max(straight, carry(geo, air, ear.x, ear.y, ear.z + ANKLE, limit, scratch)), True


@kernel
def _carry_through_air(
    sounds: Array,
    only: Array,
    ranges: Array,
    keenest: float,
    ears: Array,
    look: Array,
    piercing: Piercing,
    geo: Geometry,
    air: Air,
    scratch: AirScratch,
    out: Array,
    first: int,
    stop: int,
) -> tuple[int, int]:
    """List ``listener << 32 | sound`` while ``out`` has room. Returns the next sound, and the count."""
    count = 0
    for index in range(first, stop):
        if count + len(ears) > len(out):
            return index, count
        sound, begun = sounds[index], False
        for who in ears:
            ear, limit = look[who], earshot(sound.loudness, ranges[who])
            if who == sound.source or (only[index] >= 0 and who != only[index]):
                continue
            if not pierces(piercing, who, index, (ear.x, ear.y, ear.z), limit):
                if (ear.x - sound.x) ** 2 + (ear.y - sound.y) ** 2 + (ear.z - sound.z) ** 2 > limit * limit:
                    continue
                path, begun = sound_path(
                    geo, air, sound, ear, begun, earshot(sound.loudness, keenest), scratch
                )
                if path == math.inf or path > limit:
                    continue
            out[count] = wide(who) << 32 | index
            count += 1
    return stop, count
