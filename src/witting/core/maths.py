"""Exponentials and angles from basic arithmetic, so that every platform gets the same bits."""

import math

from witting.core.compile import kernel

_LN2 = 0.6931471805599453
_LN2_HIGH = 0.6931471803691238
_LN2_LOW = 1.9082149292705877e-10
_RADIAN = math.pi / 180


@kernel
def exp(x: float) -> float:
    """``e ** x``."""
    if x < -745.0:
        return 0.0
    if x > 709.782712893384:
        return math.inf
    halvings = math.floor(x / _LN2 + 0.5)
    rest = (x - halvings * _LN2_HIGH) - halvings * _LN2_LOW
    total = 1.0
    for term in range(14, 0, -1):
        total = 1.0 + total * (rest * (1.0 / term))
    return math.ldexp(total, halvings)


@kernel
def log(x: float) -> float:
    """The natural logarithm; minus infinity at zero."""
    if x <= 0.0:
        return -math.inf
    if x == math.inf:
        return x
    fraction, power = math.frexp(x)
    if fraction < 0.7071067811865476:
        fraction, power = fraction * 2.0, power - 1
    ratio = (fraction - 1.0) / (fraction + 1.0)
    total = 0.0
    for term in range(23, 0, -2):
        total = 1.0 / term + total * ratio * ratio
    return 2.0 * ratio * total + power * _LN2


@kernel
def direction(degrees: float) -> tuple[float, float]:
    """The cosine and sine of an angle; exact at right angles."""
    turned = degrees % 360.0
    quarters = math.floor(turned / 90.0 + 0.5)
    rest = (turned - 90.0 * quarters) * _RADIAN
    cosine = sine = 1.0
    for term in range(16, 0, -2):
        cosine = 1.0 - cosine * (rest * rest * (1.0 / (term * (term - 1))))
        sine = 1.0 - sine * (rest * rest * (1.0 / (term * (term + 1))))
    sine *= rest
    if quarters & 1:
        cosine, sine = -sine, cosine
    return (-cosine, -sine) if quarters & 2 else (cosine, sine)


@kernel
def bearing(dx: float, dy: float) -> float:
    """The facing, from 0 to under 360 degrees, that looks along ``(dx, dy)``; exact on the eight ways."""
    small, large = min(abs(dx), abs(dy)), max(abs(dx), abs(dy))
    if small == large:
        angle = 45.0 if large > 0.0 else 0.0
    else:
        slope = small / large
        for _ in range(2):
            slope /= 1.0 + math.sqrt(1.0 + slope * slope)
        total = 0.0
        for term in range(21, 0, -2):
            total = 1.0 / term - total * slope * slope
        angle = 4.0 * slope * total / _RADIAN
    if abs(dy) > abs(dx):
        angle = 90.0 - angle
    if dx < 0.0:
        angle = 180.0 - angle
    return (360.0 - angle) % 360.0 if dy < 0.0 else angle
