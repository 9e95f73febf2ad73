"""The links between places, as the arrays that kernels read."""

import math
from typing import NamedTuple

import numpy as np

from witting.core.compile import Array
from witting.core.errors import unknown

_THROUGH = ("either", "light", "sound", "walkable")


class Link(NamedTuple):
    """What passes between two places, both ways."""

    light: float
    sound: float
    length: float
    walkable: bool

    def joined(self, other: "Link") -> "Link":
        """The best of two links between the same pair."""
        way = min(self, other, key=lambda link: (not link.walkable, link.length))
        return Link(max(self.light, other.light), max(self.sound, other.sound), way.length, way.walkable)


class Links(NamedTuple):
    """Place ``i``'s links are rows ``first[i]:first[i + 1]``, in order of ``to``.

    ``either`` is the greater of ``light`` and ``sound``; ``length`` is infinite where no one can walk.
    """

    first: Array
    to: Array
    light: Array
    sound: Array
    either: Array
    length: Array

    def permeability(self, through: str) -> Array:
        """The share that each link passes of light, sound or either; or all, if ``walkable`` and it is."""
        if not isinstance(through, str) or through not in _THROUGH:
            raise unknown("way through", through, _THROUGH)
        shares: Array = np.isfinite(self.length) * 1.0 if through == "walkable" else getattr(self, through)
        return shares


def link_table(links: dict[tuple[int, int], Link]) -> tuple[Array, Array]:
    """The pairs of places in ascending order, and a row of ``Link`` fields for each."""
    pairs = np.array(list(links), np.int32).reshape(-1, 2)
    values = np.array(list(links.values()), np.float64).reshape(-1, len(Link._fields))
    order = np.lexsort((pairs[:, 1], pairs[:, 0]))
    return pairs[order], values[order]


def link_arrays(places: int, links: dict[tuple[int, int], Link]) -> Links:
    """Lay each link out in both directions."""
    pairs, values = link_table(links)
    origin, to = np.concatenate([pairs, pairs[:, ::-1]]).T
    order = np.lexsort((to, origin))
    light, sound, length, walkable = np.concatenate([values, values])[order].T.copy()
    first = np.searchsorted(origin[order], np.arange(places + 1)).astype(np.int32)
    return Links(
        first, to[order], light, sound, np.maximum(light, sound), np.where(walkable, length, math.inf)
    )
