"""How a fact was come by, when it was not simply observed.

A story is a run of rows, one *account* for each independent witness, the most confident first. Rows never
change. A told account points to the teller's, so that a rumour's chains share their beginnings.
"""

from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.columns import State, blank, record, stored
from witting.core.compile import Array, inline, kernel
from witting.core.maths import log

PROVENANCES = ("observed", "heard", "told", "faction", "inferred")
OBSERVED, HEARD, TOLD, FACTION, INFERRED = range(len(PROVENANCES))

MOST_WITNESSES = 8
#: A longer chain keeps its beginning and its last telling.
MOST_HOPS = 1000

#: What is said to be so, named as in a ``FACT``.
CLAIM = {"value": "f8", "x": "f8", "y": "f8", "z": "f8", "observed": "i8", "gone": "i8"}
CLAIM |= {"spot": "i4", "holder": "i4", "guise": "i4"}

#: The first row speaks for all ``count``: it has their joint ``strength``, ``doubt`` (minus its logarithm)
#: and the ``rival`` story, or 0. ``weight`` is one account's own strength. ``learned`` is ``NEVER`` where it
#: is the time of the observation, and ``origin`` is -1 where it is the keeper. After ``hops`` tellings,
#: ``listener`` had it from ``teller``, whose account was ``parent``, while ``at`` a spot. ``checked`` says
#: that the keeper itself found the subject gone.
STORY = record(
    **dict.fromkeys(("strength", "doubt", "weight", "radius", "at_x", "at_y", "at_z"), "f8"),
    learned="i8",
    **CLAIM,
    **dict.fromkeys(("parent", "rival", "origin", "teller", "listener", "at"), "i4"),
    hops="u2",
    **dict.fromkeys(("form", "provenance", "count"), "u1"),
    lie="?",
    checked="?",
)
_FIRST_HAND = blank(STORY, strength=1, weight=1, learned=NEVER, gone=NEVER, origin=-1, count=1)

#: Why a row is kept: as a link in a chain, with its fellow accounts, and with its rival too.
_LINK, _WHOLE, _CITED = 1, 2, 3


class Stories:
    """The stories that facts point to. Story 0 is a first-hand observation."""

    def __init__(self) -> None:
        self.rows: Array = _FIRST_HAND.reshape(1).copy()
        self.count = 1

    def add(self, provenance: int, strength: float = 1, radius: float = 0, learned: int = NEVER) -> int:
        """Add a story that nobody told, for which there must be room, and return its index."""
        self.rows[self.count] = _FIRST_HAND
        row = self.rows[self.count]
        row["strength"], row["weight"], row["doubt"] = strength, strength, 0.0 - log(float(strength))
        row["radius"], row["learned"], row["provenance"] = radius, learned, provenance
        self.count += 1
        return self.count - 1

    def in_use(self, cited: list[Array]) -> tuple[Array, Array]:
        """The rows that these stories need, and the new index of each old one among them."""
        rows, need = self.rows[: self.count], np.zeros(self.count, np.uint8)
        need[0] = _CITED
        for indexes in cited:
            need[indexes] = _CITED
        if rows["hops"].any():
            _trace(rows, need)
        used = np.flatnonzero(need)
        kept, need, renumbered = rows.take(used), need[used], (np.cumsum(need > 0) - 1).astype(np.int32)
        kept["parent"] = renumbered[kept["parent"]]
        kept["rival"] = renumbered[kept["rival"]] * (need == _CITED)
        kept["count"][need == _LINK] = 1
        return kept, renumbered

    def replace(self, rows: Array, spare: int) -> None:
        self.count = len(rows)
        self.rows = np.zeros(len(rows) + spare, STORY)
        self.rows[: len(rows)] = rows

    def restore(self, state: State) -> None:
        self.replace(stored(state, "stories", self.rows), 0)


@kernel
def _trace(rows: Array, need: Array) -> None:
    """Mark all that the cited rows need. A row points only to earlier ones, so one pass backwards does."""
    for index in range(len(rows) - 1, 0, -1):
        if need[index] == _CITED:
            need[rows[index].rival] = max(need[rows[index].rival], _WHOLE)
        for account in range(index, index + (rows[index].count if need[index] > _LINK else need[index])):
            need[account] = max(need[account], _LINK)
            need[rows[account].parent] = max(need[rows[account].parent], _LINK)


@inline
def copy_claim(source: Any, target: Any) -> None:
    """Copy what is said to be so between any records that have a claim and its ``form``."""
    target.value, target.form = source.value, source.form
    target.x, target.y, target.z = source.x, source.y, source.z
    target.observed, target.gone = source.observed, source.gone
    target.spot, target.holder, target.guise = source.spot, source.holder, source.guise
