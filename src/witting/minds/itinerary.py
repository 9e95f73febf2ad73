"""A mind that keeps to a timetable, for scripted characters."""

from typing import Any

import numpy as np

from witting.core.clock import LONGEST, SECOND
from witting.core.compile import Array
from witting.core.errors import SettingError, WittingError
from witting.core.intents import NO_INTENT, Intent
from witting.core.settings import Position, Seconds
from witting.minds.knowledge import Knowledge
from witting.minds.system import Mind, MindSystem


class Itinerary(Mind):
    """Sets out for each of its stops at a set time, whatever it senses."""

    keyword = "itinerary"

    stops: tuple[tuple[Seconds, Position], ...] = ()
    """Pairs of a time on the world's clock and a position."""

    def equipment(self, space: Any) -> dict[str, Any]:
        for index, (_, position) in enumerate(self.stops):
            try:
                space.locate(position, f"stop {index + 1} of the itinerary")
            except WittingError as error:
                raise SettingError(str(error), ("stops", index)) from None
        return {}

    @classmethod
    def system(cls, knowledge: Knowledge) -> MindSystem:
        return Itineraries(knowledge)


class Itineraries(MindSystem):
    """Each holds its present ``walk`` until its next stop is ``due``."""

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge, Itinerary, walk=NO_INTENT, due=np.int64(0))

    def enrol(self, ids: Array, mind: Itinerary) -> None:
        super().enrol(ids, mind)
        self.roster.walk[ids], self.roster.due[ids] = NO_INTENT, 0

    def decide(self, ids: Array) -> None:
        roster = self.roster
        if len(due := ids[roster.due[ids] <= self.knowledge.common.clock.now]):
            timetables = roster.settings["stops"][due]
            for timetable in np.unique(timetables).tolist():
                self._set_out(due[timetables == timetable], self.knowledge.common.symbols[timetable])
        self.knowledge.agenda.intent[ids] = roster.walk[ids]

    def _set_out(self, ids: Array, stops: Any) -> None:
        now, times = self.knowledge.common.clock.now, [round(time * SECOND) for time, _ in stops]
        self.roster.due[ids] = min((time for time in times if time > now), default=LONGEST * SECOND)
        if past := [(time, index) for index, time in enumerate(times) if time <= now]:
            self.roster.walk[ids] = self.knowledge.agenda.encode(Intent("go", stops[max(past)[1]][1]))
