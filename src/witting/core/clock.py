"""Time, counted in whole microseconds so that it adds up exactly."""

import re
from dataclasses import dataclass
from typing import Any

from witting.core.checks import number
from witting.core.errors import WittingError, brief

SECOND = 1_000_000
#: The time of something that has not happened.
NEVER = -(2**62)
#: The longest span, in seconds: about 3,000 years.
LONGEST = 10**11

_UNITS = {"ms": 0.001, "s": 1, "sec": 1, "m": 60, "min": 60, "h": 3600, "hr": 3600, "d": 86400}
_UNITS |= {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
_PART = r"(\d+(?:\.\d*)?|\.\d+)\s*(ms|(?:sec|second|min|minute|hr|hour|day)s?|[smhd])\s*"


@dataclass(slots=True)
class Clock:
    """``now`` and the last step's length ``dt``, in microseconds, and the steps taken."""

    now: int = 0
    dt: int = 0
    ticks: int = 0
    #: The part of a microsecond that the steps so far have not used, so that sixty of 1/60 s make a second.
    owed: float = 0.0

    def advance(self, length: float) -> None:
        """Take a step of this many microseconds."""
        self.dt = max(round(length + self.owed), 0)
        self.now, self.ticks, self.owed = self.now + self.dt, self.ticks + 1, length + self.owed - self.dt


def parse_seconds(value: Any) -> Any:
    """Turn text such as ``"0.1s"``, ``"1/60"`` or ``"1h 30min"`` into seconds; pass anything else through."""
    if not isinstance(value, str):
        return value
    text = value.strip().lower()
    if fraction := re.fullmatch(r"(\d{1,9})\s*/\s*([1-9]\d{0,8})\s*s?", text):
        return int(fraction[1]) / int(fraction[2])
    if len(text) > 60 or not re.fullmatch(f"(?:{_PART})+", text):
        raise ValueError(f"must be seconds, or a time such as 0.5s, 10min or 2h, not {brief(value)}")
    parts = re.findall(_PART, text)
    return sum(float(amount) * _UNITS[unit if unit in _UNITS else unit[:-1]] for amount, unit in parts)


def micros(value: Any, what: str) -> int:
    """Turn a user's span of time into whole microseconds."""
    return round(step_length(value, what))


def step_length(value: Any, what: str) -> float:
    """Turn a user's span of time into microseconds, to six decimals."""
    try:
        seconds = parse_seconds(value)
    except ValueError as error:
        raise WittingError(f"{what} {error}") from None
    return round(number(seconds, what, 0, LONGEST) * SECOND, 6)
