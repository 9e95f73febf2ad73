"""How much light falls on each cell or place."""

import math

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array, kernel, wide
from witting.core.predicates import BRIGHTNESS, LIGHT_RADIUS
from witting.senses.lines import Lines, keep_clear, line_scratch
from witting.space.cells import centre_of
from witting.space.points import WHERE
from witting.truth.things import Things
from witting.truth.truth import Truth

#: Light is summed in whole parts of this, so that taking a lamp away leaves exactly what was there before.
FULL = 1 << 16
_LAMP = record(x="f8", y="f8", z="f8", radius="f8", brightness="f8", spot="i8")


def find_lamps(things: Things) -> Array:
    """A record for each thing that gives light."""
    ids = things.having(LIGHT_RADIUS)
    lamps, look = np.zeros(len(ids), _LAMP), things.look.take(ids)
    if len(ids):
        lamps[WHERE] = look[WHERE]
        lamps["radius"], lamps["brightness"] = things.value[ids, LIGHT_RADIUS], 1
        if things.used >> BRIGHTNESS & 1:
            lamps["brightness"] = np.where(things.form[ids, BRIGHTNESS], things.value[ids, BRIGHTNESS], 1)
    return lamps


class Light:
    """``lit`` is the light from lamps, by rows of cells or by place. Only changed lamps are shone again."""

    def __init__(self, truth: Truth) -> None:
        self._truth = truth
        self.lit = np.zeros(0, np.int64)
        self._lamps = np.zeros(0, _LAMP)
        self._opaque: Array = np.zeros(0)

    def light_places(self) -> None:
        """A lamp lights the whole of its own place."""
        lamps, self.lit = find_lamps(self._truth.things), np.zeros(len(self._truth.places), np.int64)
        np.add.at(
            self.lit, lamps["spot"], (lamps["brightness"] * (lamps["radius"] > 0) * FULL).astype(np.int64)
        )

    def light_cells(self, lines: Lines) -> None:
        grid, old, new = self._truth.common.space, self._lamps, find_lamps(self._truth.things)
        self._lamps = new
        if len(old) != len(new) or not np.array_equal(self._opaque, lines.opaque):
            self._opaque = lines.opaque.copy()
            self.lit, old = np.zeros(grid.width * grid.height, np.int64), old[:0]
        elif old.tobytes() == new.tobytes():
            return
        else:
            old, new = old[old != new], new[old != new]
        for lamps, sign in ((old, -1), (new, 1)):
            side = 2 * math.ceil(min(lamps["radius"].max(initial=0) / grid.cell_size, 1 << 15)) + 3
            cells = min(side, grid.width) * min(side, grid.height)
            scratch = np.empty(cells, np.int32), np.empty(cells, np.uint32), line_scratch()
            _shine(lamps, sign, lines, grid.cell_size, grid.offset, *scratch, self.lit)


@kernel
def _shine(
    lamps: Array,
    sign: int,
    lines: Lines,
    cell_size: float,
    offset: float,
    spots: Array,
    items: Array,
    scratch: Array,
    lit: Array,
) -> None:
    """Light falls off evenly to nothing at a lamp's radius, and goes where sight does."""
    height, width = lines.opaque.shape
    for lamp in lamps:
        reach, count = math.ceil(min(lamp.radius / cell_size, width + height)), 0
        for row in range(max((lamp.spot >> 16) - reach, 0), min((lamp.spot >> 16) + reach + 1, height)):
            for column in range(
                max((lamp.spot & 0xFFFF) - reach, 0), min((lamp.spot & 0xFFFF) + reach + 1, width)
            ):
                x, y = centre_of(row << 16 | column, cell_size, offset)
                spots[count] = items[count] = row << 16 | column
                count += (x - lamp.x) ** 2 + (y - lamp.y) ** 2 < lamp.radius**2
        for n in range(keep_clear(lines, lamp.spot, spots, items, count, scratch)):
            spot = wide(items[n])
            x, y = centre_of(spot, cell_size, offset)
            fall = math.sqrt((x - lamp.x) ** 2 + (y - lamp.y) ** 2) / lamp.radius
            lit[(spot >> 16) * width + (spot & 0xFFFF)] += sign * int(lamp.brightness * (1 - fall) * FULL)
