"""How a fact was come by, when it was not observed at first hand."""

import numpy as np

from witting.core.clock import NEVER
from witting.core.columns import State, blank, record, stored
from witting.core.compile import Array
from witting.core.maths import log

PROVENANCES = ("observed", "heard", "told", "faction", "inferred")
OBSERVED, HEARD, TOLD, FACTION, INFERRED = range(len(PROVENANCES))

#: ``doubt`` is ``-ln(strength)``. ``learned`` is ``NEVER`` where it is the time of the observation.
STORY = record(strength="f8", doubt="f8", radius="f8", learned="i8", provenance="u1")


class Stories:
    """The stories that facts point to. Story 0 is a first-hand observation."""

    def __init__(self) -> None:
        self.rows: Array = blank(STORY, strength=1, learned=NEVER).reshape(1)
        self.count = 1

    def add(self, provenance: int, strength: float = 1, radius: float = 0, learned: int = NEVER) -> int:
        """Add a story, for which there must be room, and return its index."""
        self.rows[self.count] = strength, 0.0 - log(float(strength)), radius, learned, provenance
        self.count += 1
        return self.count - 1

    def in_use(self, cited: list[Array]) -> tuple[Array, Array]:
        """The stories that these indexes cite, and the new index of each old one among them."""
        used = np.zeros(self.count, np.bool_)
        used[0] = True
        for indexes in cited:
            used[indexes] = True
        return self.rows[: self.count][used], (np.cumsum(used) - 1).astype(np.int32)

    def replace(self, rows: Array, spare: int) -> None:
        self.count = len(rows)
        self.rows = np.concatenate([rows, np.zeros(spare, STORY)], dtype=STORY)

    def restore(self, state: State) -> None:
        self.replace(stored(state, "stories", self.rows), 0)
