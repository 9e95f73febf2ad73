"""The sight lines of a grid with its doors as they stand, remembered cell by cell."""

import math
import mmap
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.machine import fetch
from witting.space.sightlines import WINDOW, blocker, pack, repack, shade, shadows
from witting.space.thin import SOLID
from witting.truth.truth import Truth

#: With fewer lines than this to test from a cell, it is quicker to walk each than to shade them all.
FEW = 6
_MOST_BYTES = 128 << 20
#: A population that soon stands all over a map.
_CROWD = 500
#: Set in each row that has been shaded. Threads may shade one cell at once: they write the same words.
_SHADED = np.uint64(1 << 63)


class Lines(NamedTuple):
    """``shades[y, x]`` holds what ``shade`` gave within ``window`` cells. On too large a map it is empty."""

    opaque: Array
    bits: Array
    table: Array
    shades: Array
    window: int


class LineKeeper:
    """``lines`` changes only in ``update``, so between passes it is what the last pass used."""

    def __init__(self, truth: Truth) -> None:
        self._truth = truth
        self._space: Any = None
        self._doors = np.zeros(0, np.int64)
        self._shut = b""
        self.lines: Lines | None = None

    def update(self, window: int) -> Lines:
        """Catch up with the layout and the doors."""
        truth, lines = self._truth, self.lines
        edited = self._space is not truth.common.space
        if edited:
            if self._space is not None and self._space.sides is not truth.common.space.sides:
                lines, window = None, max(window, lines.window if lines else 0)
            self._space, self._doors = truth.common.space, np.array(list(truth.doors.ids.values()), np.int64)
        shut = truth.things.look["shut"][self._doors].tobytes() if len(self._doors) else b""
        if lines is None or window > lines.window:
            opaque, rows = truth.doors.opaque.copy(), 2 * window + 1
            shape = opaque.shape if opaque.size * rows * 8 <= _MOST_BYTES else (0, 0)
            bits, shades = pack(opaque), _new_shades((*shape, rows), len(truth.things.present))
            lines = self.lines = Lines(opaque, bits, shadows(len(bits)), shades, window)
        elif edited or shut != self._shut:
            for cell in np.flatnonzero(lines.opaque != truth.doors.opaque).tolist():
                (y, x), window = divmod(cell, lines.opaque.shape[1]), lines.window
                lines.opaque[y, x] = opaque = truth.doors.opaque[y, x]
                repack(lines.bits, x, y, bool(opaque & SOLID))
                lines.shades[max(y - window, 0) : y + window + 1, max(x - window, 0) : x + window + 1] = 0
        self._shut = shut
        return lines


def _new_shades(shape: tuple[int, ...], population: int) -> Array:
    """Zeros. NumPy asks for huge pages, which suit a crowd, but stall a small world's frame on first use."""
    if population >= _CROWD or not all(shape):
        return np.zeros(shape, np.uint64)
    pages = mmap.mmap(-1, math.prod(shape) * 8, access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, np.uint64).reshape(shape)


def line_scratch() -> Array:
    """Scratch for ``keep_clear``, for one thread."""
    return np.zeros((2, 128), np.uint64)


@inline
def fetch_lines(lines: Lines, spot: int) -> None:
    """Start to bring a cell's lines into the cache."""
    if lines.shades.size:
        clear = lines.shades[spot >> 16, spot & 0xFFFF]
        for line in range(0, len(clear) + 7, 8):
            fetch(clear, line)


@kernel
def keep_clear(lines: Lines, eye: int, spots: Array, items: Array, count: int, scratch: Array) -> int:
    """Keep those of ``items[:count]`` whose ``spots`` have a clear line from a spot. Returns how many."""
    column, row, window, clear = eye & 0xFFFF, eye >> 16, wide(-1), scratch[0]
    if count >= FEW:
        window, shaded = lines.window, unsigned(0)
        if lines.shades.size:
            clear, shaded = lines.shades[unsigned(row), unsigned(column)], _SHADED
            for line in range(len(clear)):
                shaded &= clear[line]
        if not shaded:
            shade(lines.bits, lines.table, column, row, window, scratch[1], scratch[0])
            for line in range(2 * window + 1):
                clear[line] = scratch[0, line] | _SHADED
    kept = 0
    for n in range(count):
        across, down = (spots[n] & 0xFFFF) - column, (spots[n] >> 16) - row
        items[unsigned(kept)] = items[n]
        if max(abs(across), abs(down)) <= window:
            kept += wide(clear[unsigned(down + window)] >> unsigned(across + WINDOW) & unsigned(1))
        else:
            kept += blocker(lines.opaque, column, row, column + across, row + down)[0] < 0
    return kept
