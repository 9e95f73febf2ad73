"""How aware each character is of what it has glimpsed."""

import numpy as np

from witting.core.columns import Blocks, Ids, State, blank, record
from witting.core.compile import Array
from witting.core.percepts import Views

#: ``level`` runs from 0 to 1, and ``was`` is what it was a pass ago. The subject was last in sight at
#: ``glimpsed``, at ``x``, ``y``, ``z`` and ``spot``; ``since`` is when its present spell in sight began, or
#: ``NEVER``. It is ``acquired`` from when the level fills until it has drained.
METER = record(
    **dict.fromkeys(("level", "was", "x", "y", "z"), "f8"),
    since="i8",
    glimpsed="i8",
    subject="u4",
    spot="i4",
    acquired="?",
)


class Meters(Blocks):
    """A block of ``METER`` records for each character whose sight takes time to notice."""

    def __init__(self) -> None:
        super().__init__(0.5, meter=blank(METER))

    def of(self, who: int) -> Array:
        return self.columns["meter"][self.span(who) if who < len(self.heads) else slice(0)]


class MeteredViews(Views):
    """What sight gave in its last pass, with the awareness that it has built up."""

    def __init__(self) -> None:
        super().__init__()
        self.meters = Meters()

    def empty(self, ids: Ids) -> None:
        super().empty(ids)
        self.meters.fit(len(self.owners.view))
        self.meters.release(ids)

    def state(self, count: int) -> State:
        """The order of meters follows that of percepts, which is no part of the state."""
        meters = self.meters.state(count)
        owners = np.repeat(np.arange(count), meters["count"])
        meters["meter"] = meters["meter"][np.argsort(owners << 32 | meters["meter"]["subject"])]
        return super().state(count) | {"meters": meters}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self.meters.restore(state["meters"], count)
