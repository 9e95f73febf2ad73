"""What every sense has in common."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import Ids, State
from witting.core.compile import Array, kernel
from witting.core.gaze import Watched
from witting.core.percepts import Expected, Percepts, Views
from witting.core.roster import Roster
from witting.core.senses import Sense
from witting.truth.truth import Truth


class SenseSystem:
    """One sense, for all the characters who have it."""

    def __init__(self, truth: Truth, kind: type[Sense], **columns: Any) -> None:
        self.truth = truth
        self.roster = Roster(kind, truth.common.symbols, next_pass=np.int64(0), **columns)
        self._awake = np.zeros(0, np.uint32)
        self._listed = -1

    def enrol(self, ids: Ids, settings: Sense) -> None:
        self.roster.fit(len(self.truth.common.names))
        self.roster.enrol(ids, settings)
        self.roster.next_pass[ids] = 0
        self._listed = -1

    def dismiss(self, ids: Ids) -> None:
        self.roster.fit(len(self.truth.common.names))
        self.roster.clear(ids)
        self.blank(ids)
        self._listed = -1

    def blank(self, ids: Ids) -> None:
        """Empty what these characters sense."""

    @property
    def awake(self) -> Array:
        """The ids of the members who are awake."""
        self.catch_up()
        return self._awake

    def catch_up(self) -> None:
        """Survey again, if anyone has come, gone or changed."""
        things = self.truth.things
        if self._listed != things.revision:
            members = self.roster.members
            self._awake, self._listed = members[things.traits["awake"][members]], things.revision
            self.survey(self._awake)

    def survey(self, awake: Array) -> None:
        """Work out whatever holds until the members or their settings change."""

    def state(self, count: int) -> State:
        return {"roster": self.roster.state(count)}

    def restore(self, state: State, count: int) -> None:
        self.roster.restore(state["roster"], count)


class ViewingSense(SenseSystem, ABC):
    """A sense that tells who and what is there."""

    def __init__(self, truth: Truth, kind: type[Sense], **columns: Any) -> None:
        super().__init__(truth, kind, **columns)
        self.views = Views()
        self._paced = False

    def blank(self, ids: Ids) -> None:
        self.views.owners.fit(len(self.truth.common.names))
        self.views.empty(ids)

    def survey(self, awake: Array) -> None:
        settings = self.roster.settings
        self._paced = "interval" in (settings.dtype.names or ()) and bool(settings["interval"][awake].any())
        self._intervals = settings["interval"].copy() if self._paced else np.zeros(0)
        choosy = "reads" in (settings.dtype.names or ()) and settings["reads"][awake].any()
        self._reads: list[int] = np.unique(settings["reads"][awake]).tolist() if choosy else []
        self.views.owners.fit(len(self.truth.common.names))

    def due(self) -> Array:
        """The ids of those who sense in this step."""
        awake = self.awake
        if not self._paced:
            return awake
        due, now = np.empty_like(awake), self.truth.common.clock.now
        return due[: _pace(awake, self._intervals, self.roster.next_pass, now, due)]

    @abstractmethod
    def sense(self, due: Array) -> Percepts:
        """Make one pass for these characters."""

    def readings(self, percepts: Percepts, usual: int) -> list[tuple[Percepts, int]]:
        """A pass in parts, each with the mask of predicates that its characters read."""
        if not self._reads:
            return [(percepts, usual)]
        chosen, predicates = self.roster.settings["reads"][percepts.due], self.truth.common.predicates
        return [
            (
                percepts._replace(due=percepts.due[chosen == symbol]),
                predicates.mask(self.truth.common.symbols[symbol]) if symbol else usual,
            )
            for symbol in self._reads
        ]

    def find_absences(self, percepts: Percepts, expected: Expected) -> None:
        """Mark the remembered subjects that the pass would have found at their spots, and did not."""

    def watch(self, due: Array, watched: Watched) -> None:
        """Stamp the watched points at which the pass would have shown someone."""

    def state(self, count: int) -> State:
        return super().state(count) | {"views": self.views.state(count)}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self.views.restore(state["views"], count)


@kernel
def _pace(awake: Array, intervals: Array, next_pass: Array, now: int, due: Array) -> int:
    """Passes keep their average interval at any step length, and missed ones are not made up."""
    count = 0
    for who in awake:
        if now >= next_pass[who]:
            interval = int(intervals[who] * SECOND + 0.5)
            late = next_pass[who] == 0 or next_pass[who] + interval <= now
            next_pass[who] = interval + (now if late else next_pass[who])
            due[count] = who
            count += 1
    return count
