"""Random streams. Each is keyed by seed, name and purpose, so that no character's draws move another's."""

import hashlib
import random
from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np

from witting.core.columns import Columns, record
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.errors import WittingError
from witting.core.names import Name

STREAM = record(key="u8", drawn="u8")


def streams(seed: int, names: Iterable[Name], purpose: str) -> Array:
    """A fresh stream for each name."""
    digests = (hashlib.blake2b(f"{seed} {purpose} {name!r}".encode(), digest_size=8) for name in names)
    keys = np.frombuffer(b"".join(digest.digest() for digest in digests), "<u8")
    made = np.zeros(len(keys), STREAM)
    made["key"] = keys
    return made


@kernel
def draw_bits(column: Array, who: int) -> int:
    """The next 53 bits of ``column[who]``, by SplitMix64."""
    stream = column[who]
    stream.drawn += unsigned(1)
    bits = stream.key + stream.drawn * unsigned(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> unsigned(30)) * unsigned(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> unsigned(27)) * unsigned(0x94D049BB133111EB)
    return wide((bits ^ bits >> unsigned(31)) >> unsigned(11))  # type: ignore[no-any-return]


@inline
def draw(column: Array, who: int) -> float:
    """The next number of ``column[who]``, from 0 to under 1."""
    return draw_bits(column, wide(who)) * 2.0**-53


class Random(random.Random):
    """One character's stream, with ``random.Random``'s methods and NumPy's ``integers`` and ``normal``."""

    def __new__(cls, columns: Columns, who: int) -> "Random":
        return super().__new__(cls)

    def __init__(self, columns: Columns, who: int) -> None:
        self._columns, self._who = columns, who

    def random(self) -> float:
        return draw_bits(self._columns.stream, self._who) * 2.0**-53

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(-(-k // 53)):
            bits = bits << 53 | draw_bits(self._columns.stream, self._who)
        return bits >> -k % 53

    def integers(self, low: int, high: int | None = None) -> int:
        """A whole number from ``low`` to under ``high``, or from 0 to under ``low``."""
        return self.randrange(low, high)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """As ``normalvariate``, which holds back no second draw that a save would miss."""
        return self.normalvariate(mu, sigma)

    normal = gauss

    def seed(self, *args: Any, **keywords: Any) -> NoReturn:
        raise WittingError("me.rng follows the world's seed, and cannot be seeded again")
