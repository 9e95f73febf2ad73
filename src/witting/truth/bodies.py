"""Bodies: named levels, such as hunger, that drift between 0 and 1."""

from typing import Any

import numpy as np
from pydantic import Field

from witting.core import checks
from witting.core.columns import Columns, Ids, State
from witting.core.compile import Array, kernel
from witting.core.errors import WittingError, brief
from witting.core.maths import exp
from witting.core.settings import Number, Seconds, Settings

MOST_LEVELS = 256
_LN2 = 0.6931471805599453


class Level(Settings):
    """One level of a body."""

    level: Number = Field(default=0, ge=0, le=1)
    """Where it stands, from 0 to 1."""
    drift: Number = 0
    """How much it changes by itself in a second."""
    rest: Number = Field(default=0, ge=0, le=1)
    """The level that it returns to, given a half_life."""
    half_life: Seconds = 0
    """The seconds in which it goes half way to its rest. At zero it stays where it is."""


def read_body(given: Any) -> dict[str, dict[str, float]]:
    """Check a ``body=`` keyword: by name, a level, or some of a ``Level``'s settings."""
    if not isinstance(given, dict):
        raise WittingError(f"body must map names to levels, as in {{'hunger': 0.2}}, not {brief(given)}")
    read = {}
    for name, spec in given.items():
        try:
            level = Level.of(spec if isinstance(spec, dict) else {"level": spec})
        except WittingError as error:
            raise WittingError(f"the body's {brief(name)}: {error}") from None
        read[checks.word(name, "a level's name")] = level.model_dump(exclude_unset=True)
    return read


class Bodies(Columns):
    """Columns ``has`` and a ``Level``'s settings, each ``[id, index in names]``."""

    def __init__(self) -> None:
        super().__init__(**dict.fromkeys(Level.model_fields, np.zeros(0)), has=np.zeros(0, np.bool_))
        self.names: list[str] = []

    def check_room(self, body: dict[str, Any]) -> None:
        if len({*self.names, *body}) > MOST_LEVELS:
            raise WittingError(f"a world's bodies have at most {MOST_LEVELS} different levels")

    def index(self, name: str) -> int:
        """A level's column, which is made if it is new."""
        if name not in self.names:
            self.names.append(name)
            for column in (*Level.model_fields, "has"):
                self.widen(column, len(self.names))
        return self.names.index(name)

    def assign(self, ids: Ids, body: dict[str, dict[str, float]]) -> None:
        """Set what ``read_body`` returned; other levels stay."""
        for name, settings in body.items():
            index = self.index(name)
            self.has[ids, index] = True
            for column, value in settings.items():
                getattr(self, column)[ids, index] = value

    def fill_in(self, ids: Array, body: dict[str, dict[str, float]]) -> None:
        """As ``assign``, but a level that one has already stays as it is."""
        for name, settings in body.items():
            index = self.index(name)
            self.assign(ids[~self.has[ids, index]], {name: settings})

    def advance(self, seconds: float) -> None:
        if self.names:
            kept = np.zeros((len(self.names), 2))
            _drift(self.level, self.drift, self.rest, self.half_life, self.has, seconds, kept)

    def state(self, count: int) -> State:
        return super().state(count) | {"names": list(self.names)}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self.names = list(state["names"])


@kernel
def _drift(
    level: Array, drift: Array, rest: Array, half_life: Array, has: Array, seconds: float, kept: Array
) -> None:
    """``kept[index]`` is scratch for the last half-life met, and the share that it leaves."""
    for who in range(len(level)):
        bodied = False
        for index in range(level.shape[1]):
            bodied |= has[who, index]
        for index in range(level.shape[1] if bodied else 0):
            value, span = level[who, index] + drift[who, index] * seconds, half_life[who, index]
            if span:
                if span != kept[index, 0]:
                    kept[index, 0], kept[index, 1] = span, exp(-_LN2 * seconds / span)
                value = rest[who, index] + (value - rest[who, index]) * kept[index, 1]
            level[who, index] = min(max(value, 0.0), 1.0)
