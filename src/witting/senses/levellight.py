"""The light and the cover on each cell of a level's floor."""

import math

import numpy as np

from witting.core.compile import Array, kernel, wide
from witting.core.predicates import COVER, OPAQUE
from witting.senses.light import FULL, find_lamps
from witting.space.level.blockers import gap
from witting.space.level.geometry import Geometry
from witting.space.level.rays import clear, rise
from witting.space.level.surface import centre_of, columns_near
from witting.truth.shapes import blockers, shapes
from witting.truth.truth import Truth

#: A lamp shines from this far above its position, so that the floor it stands on casts no shadow.
_LIFT = 0.02


class LevelLight:
    """``lit`` and ``cover`` are by spot. Only changed lamps are shone again."""

    def __init__(self, truth: Truth) -> None:
        self._things, self._geo = truth.things, truth.common.space.geometry
        self._lit, self._cover = np.zeros(0, np.int64), np.zeros(0)
        self._lamps, self._shading, self._covering = np.zeros(0), b"", b""

    def lit(self) -> Array:
        geo, old, new = self._geo, self._lamps, find_lamps(self._things)
        self._lamps, opaque = new, blockers(self._things, OPAQUE, geo)
        if len(old) != len(new) or self._shading != opaque.tobytes() or not len(self._lit):
            self._lit, self._shading, old = np.zeros(len(geo.cells), np.int64), opaque.tobytes(), new[:0]
        else:
            old, new = old[old != new], new[old != new]
        for lamps, sign in ((old, -1), (new, 1)):
            if len(lamps):
                _shine(geo, opaque, lamps, sign, self._lit)
        return self._lit

    def cover(self) -> Array:
        """Empty if nothing has ever given any."""
        things = self._things
        if things.used >> COVER & 1:
            ids = things.having(COVER)
            givers, amounts = shapes(things, ids, self._geo), things.value[ids, COVER]
            if self._covering != givers.tobytes() + amounts.tobytes():
                self._covering, self._cover = (
                    givers.tobytes() + amounts.tobytes(),
                    np.zeros(len(self._geo.cells)),
                )
                _shelter(self._geo, givers, amounts, self._cover)
        return self._cover


@kernel
def _shine(geo: Geometry, opaque: Array, lamps: Array, sign: int, lit: Array) -> None:
    """Light falls off evenly to nothing at a lamp's radius, and has to reach someone's middle."""
    for lamp in lamps:
        left, right, top, bottom = columns_near(geo, lamp.x, lamp.y, lamp.radius)
        for row in range(top, bottom):
            for spot in range(geo.first[row * geo.across + left], geo.first[row * geo.across + right]):
                x, y, z = centre_of(geo, wide(spot))
                away = math.sqrt((x - lamp.x) ** 2 + (y - lamp.y) ** 2 + rise(geo, lamp.z, z) ** 2)
                if away < lamp.radius and clear(
                    geo, opaque, lamp.x, lamp.y, lamp.z + _LIFT, x, y, z + geo.height / 2
                ):
                    lit[spot] += sign * int(lamp.brightness * (1 - away / lamp.radius) * FULL)


@kernel
def _shelter(geo: Geometry, givers: Array, amounts: Array, cover: Array) -> None:
    """A thing gives cover on the floor that it stands over."""
    for i in range(len(givers)):
        giver = givers[i]
        left, right, top, bottom = columns_near(
            geo, giver.x, giver.y, max(giver.half_x, giver.half_y) + geo.cell_size
        )
        for row in range(top, bottom):
            for spot in range(geo.first[row * geo.across + left], geo.first[row * geo.across + right]):
                x, y, z = centre_of(geo, wide(spot))
                if gap(giver, x, y) < geo.cell_size and giver.z - geo.height / 2 <= z <= giver.z + geo.climb:
                    cover[spot] = max(cover[spot], amounts[i])
