"""The points that characters are watching, and when sight last covered each.

A mind that searches names the points, and sight answers by the test with which it sees things. So nothing is
ticked off that is too dark to see into, or lies behind a door that the mind wrongly takes to be open.
"""

from typing import Any, NamedTuple

from witting.core.clock import NEVER
from witting.core.columns import Blocks, Columns, State, blank, record
from witting.core.compile import Array, inline

#: Where feet might stand, ``z`` being their height. ``seen`` is the last pass that would have shown them.
POINT = record(x="f8", y="f8", z="f8", seen="i8", spot="i4")
#: A character's last pass: when it ``looked``, its cone, and its ``range`` in the light that is everywhere.
#: The first ``watched`` of its points are tested in each pass.
VIEW = record(range="f8", fov="f8", looked="i8", watched="i4")


class Watched(NamedTuple):
    """``views`` and ``heads`` are by id, and cover all who watch, though perhaps not all who see."""

    views: Array
    heads: Array
    points: Array


class Gaze:
    """``blanks`` are further columns, which the mind keeps beside its points."""

    def __init__(self, **blanks: Any) -> None:
        self.points = Blocks(0.0, point=blank(POINT), **blanks)
        self.owners = Columns(view=blank(VIEW, looked=NEVER))

    @property
    def watched(self) -> Watched:
        return Watched(self.owners.view, self.points.heads, self.points.columns["point"])

    def fit(self, count: int) -> None:
        self.points.fit(count)
        self.owners.fit(count)

    def state(self, count: int) -> State:
        return {"points": self.points.state(count), "owners": self.owners.state(count)}

    def restore(self, state: State, count: int) -> None:
        self.points.restore(state["points"], count)
        self.owners.restore(state["owners"], count)


@inline
def note_pass(watched: Watched, who: int, sight: Any, murk: Any, now: int) -> range:
    """Record that a character has looked, and return the rows of the points that it watches."""
    if who >= len(watched.heads) or not watched.heads[who].count:
        return range(0)
    view, start = watched.views[who], watched.heads[who].start
    view.looked, view.range, view.fov = now, sight.range, sight.fov
    if len(murk.keen) and murk.ambient < murk.keen[who].min_light:
        view.range = min(sight.range, murk.keen[who].close)
    return range(start, start + view.watched)
