import math

import numpy as np
import pytest

from witting.core.maths import bearing, direction, exp, log

SPREAD = np.random.default_rng(0).uniform(-1, 1, 2000).tolist()


@pytest.mark.parametrize("scale", [1e-9, 1, 700])
def test_exp_agrees_with_math(scale):
    assert [exp(x * scale) for x in SPREAD] == pytest.approx(
        [math.exp(x * scale) for x in SPREAD], rel=1e-15, abs=0
    )


@pytest.mark.parametrize("scale", [1e-9, 1, 700])
def test_log_agrees_with_math(scale):
    values = [math.exp(x * scale) for x in SPREAD]
    assert list(map(log, values)) == pytest.approx(list(map(math.log, values)), rel=1e-15, abs=0)


def test_the_ends_of_the_ranges():
    assert [exp(x) for x in (0.0, -math.inf, -800.0, 710.0, math.inf)] == [1, 0, 0, math.inf, math.inf]
    assert [log(x) for x in (1.0, 0.0, math.inf)] == [0, -math.inf, math.inf]
    assert exp(709.5) == pytest.approx(math.exp(709.5))


def test_direction_agrees_with_math_and_is_exact_at_right_angles():
    for degrees in (x * 1000 for x in SPREAD):
        angle = math.radians(degrees)
        assert direction(degrees) == pytest.approx((math.cos(angle), math.sin(angle)), abs=1e-14)
    assert [direction(90.0 * turn) for turn in range(-1, 4)] == [(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]


def test_bearing_agrees_with_math_and_is_exact_on_the_eight_ways():
    for dx, dy in zip(SPREAD[::2], SPREAD[1::2], strict=True):
        assert bearing(dx, dy) == pytest.approx(math.degrees(math.atan2(dy, dx)) % 360, abs=1e-12)
    ways = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
    assert [bearing(float(x), float(y)) for x, y in ways] == list(range(0, 360, 45))
    assert bearing(1.0, -1e-300) == bearing(0.0, 0.0) == 0
