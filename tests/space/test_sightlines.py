"""Sight lines, against exact geometry."""

from fractions import Fraction
from functools import cache
from itertools import product

import numba
import numpy as np
import pytest

from witting.space.grid import Grid
from witting.space.sightlines import WINDOW, blocker, pack, repack, shade, shadows

NUDGE = Fraction(1, 10**6)


@cache
def crossed(dx, dy, side):
    """The cells, ends aside, through which the line from the origin passes when nudged to one side."""
    shift = -dy * side * NUDGE, dx * side * NUDGE
    cuts = {Fraction(0), Fraction(1)}
    for span, start in zip((dx, dy), shift, strict=True):
        cuts |= {(edge + Fraction(1, 2) - start) / span for edge in range(min(span, 0), max(span, 0))}
    cuts = sorted(cuts)
    middles = [(cuts[i] + cuts[i + 1]) / 2 for i in range(len(cuts) - 1)]
    return {(round(shift[0] + dx * t), round(shift[1] + dy * t)) for t in middles} - {(0, 0), (dx, dy)}


def clear(opaque, x0, y0, x1, y1):
    return any(
        not any(opaque[y0 + y, x0 + x] for x, y in crossed(x1 - x0, y1 - y0, side)) for side in (1, -1)
    )


@numba.njit
def shaded(bits, table, x, y, reach, sides, rows):
    shade(bits, table, x, y, reach, sides, rows)


def test_a_line_is_stopped_exactly_when_both_its_nudged_lines_are():
    for seed in range(12):
        rng = np.random.default_rng(seed)
        opaque = (rng.random((11, 14)) < 0.05 * (1 + seed % 6)).view(np.uint8)
        for x0, y0, x1, y1 in rng.integers((14, 11, 14, 11), size=(400, 4)).tolist():
            x, y = blocker(opaque, x0, y0, x1, y1)
            assert (x < 0) == clear(opaque, x0, y0, x1, y1)
            if x >= 0:
                assert opaque[y, x]
                assert (x - x0, y - y0) in crossed(x1 - x0, y1 - y0, 1) | crossed(x1 - x0, y1 - y0, -1)


@pytest.mark.parametrize("reach", [0, 1, 8, WINDOW])
def test_shade_answers_as_each_line_would(reach):
    sides, rows = np.zeros(128, np.uint64), np.zeros(2 * WINDOW + 1, np.uint64)
    for seed in range(8):
        rng = np.random.default_rng(seed)
        opaque = (rng.random((36, 90)) < [0.02, 0.1, 0.3, 0.6][seed % 4]).view(np.uint8)
        x, y = (0, 35) if seed == 0 else rng.integers((90, 36)).tolist()
        shaded(pack(opaque), shadows(), x, y, reach, sides, rows)
        for dx, dy in product(range(-reach, reach + 1), repeat=2):
            if 0 <= x + dx < 90 and 0 <= y + dy < 36:
                assert int(rows[reach + dy]) >> (WINDOW + dx) & 1 == clear(opaque, x, y, x + dx, y + dy)


def test_repacking_a_cell_is_the_same_as_packing_again():
    rng = np.random.default_rng(0)
    opaque = (rng.random((4, 130)) < 0.5).view(np.uint8)
    bits = pack(opaque)
    for x, y in product(range(130), (0, 3)):
        opaque[y, x] ^= True
        repack(bits, x, y, opaque[y, x])
    assert (bits == pack(opaque)).all()


def test_sight_is_symmetric():
    for seed in range(6):
        grid = Grid(np.random.default_rng(seed).random((8, 9)) > 0.25)
        cells = list(product(range(9), range(8)))
        seen = np.array([[grid.sees(a, b) for b in cells] for a in cells])
        assert (seen == seen.T).all()
        assert 0.1 < seen.mean() < 0.9


def test_a_diagonal_wall_hides_all_that_is_behind_it():
    grid = Grid(np.add.outer(range(8), range(8)) != 7)
    cells = list(product(range(8), repeat=2))
    for a, b in product(cells, cells):
        if sum(a) < 7 != sum(b):
            assert grid.sees(a, b) == (sum(b) < 7)
