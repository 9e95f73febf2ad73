"""A world's fields, as the host reads them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np

from witting.core.compile import Array
from witting.core.errors import unknown
from witting.core.guide import NOISE
from witting.senses.light import FULL, Light
from witting.senses.lines import LineKeeper
from witting.space.spread import cell_field
from witting.truth.fields import BUILT_IN, ENGINES_OWN
from witting.truth.spreading import FAINTEST

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: The share of a sound that is shown after each cell.
_ECHO = 0.78


class FieldsView(Mapping[str, Array]):
    """Each channel's level, from 0 to 1, as things stand: ``[y, x]`` on a grid, and else by spot.

    A grid with objects also has the ``sound`` that they make, and the ``light`` that things give.
    """

    def __init__(self, engine: "Engine") -> None:
        self._truth = engine.truth

    def _names(self) -> list[str]:
        if not (fields := self._truth.fields):
            return []
        usual = [*BUILT_IN, *ENGINES_OWN * (fields.common.space.dims == 2)] if self._truth.objects else []
        return list(dict.fromkeys([*usual, *fields.names]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __len__(self) -> int:
        return len(self._names())

    def __contains__(self, name: object) -> bool:
        return name in self._names()

    def __getitem__(self, name: str) -> Array:
        if self._truth.fields is None or name not in self:
            raise unknown("channel", name, self)
        if name not in ENGINES_OWN:
            return self._truth.fields.felt(name)
        self._truth.things.settle()
        levels: Array = np.minimum(self._sound() if name == "sound" else self._light(), 1)
        return levels

    def _sound(self) -> Array:
        truth, look = self._truth, self._truth.things.look
        loudness = truth.objects.sorts["cue"][truth.objects.sort, NOISE] if truth.objects else np.zeros(0)
        ids = np.flatnonzero(loudness)
        ids = ids[look["shows"][ids] != 0]
        return cell_field(truth.doors.toll, look["spot"][ids], loudness[ids], _ECHO, FAINTEST)

    def _light(self) -> Array:
        light = Light(self._truth)
        light.light_cells(LineKeeper(self._truth).update(0))
        return light.lit.reshape(self._truth.common.space.walkable.shape) / FULL
