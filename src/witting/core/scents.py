"""What characters smelt in their last pass."""

from typing import Any, NamedTuple

import numpy as np

from witting.core.columns import Columns, record

#: One channel as a character got it. ``here`` is the level at its foot, from 0 to 1. ``towards`` and ``away``
#: are the spots round about where it is strongest and weakest, or -1 if that is where it stands.
#: On a grid, ``around`` has the levels to the east, south, west and north; a way that is barred has ``here``.
WHIFF = record(here="f4", around=("f4", 4), towards="i4", away="i4")


class Scent(NamedTuple):
    """A channel's ``level`` at a character's foot, from 0 to 1.

    ``towards`` and ``away`` are the positions nearby where it is strongest and weakest, or ``None`` if
    that is where the character stands. On a grid, ``around`` is the level east, south, west and north.
    """

    level: float
    towards: Any
    away: Any
    around: tuple[float, ...]


class Scents(Columns):
    """``whiff[id, i]`` is of the channel ``names[i]``. Where ``here`` is zero, the rest means nothing."""

    def __init__(self) -> None:
        super().__init__(whiff=np.zeros(0, WHIFF))
        self.names: list[str] = []

    def of(self, who: int, space: Any) -> dict[str, Scent]:
        scents = {}
        for name, whiff in zip(self.names, self.whiff[who] if who < len(self.whiff) else (), strict=False):
            here, around, *spots = whiff.item()
            if here:
                towards, away = (space.centre(spot) if spot >= 0 else None for spot in spots)
                scents[name] = Scent(here, towards, away, tuple(around.tolist()) if space.dims == 2 else ())
        return scents
