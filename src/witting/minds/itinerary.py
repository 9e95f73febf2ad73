"""A mind that keeps to a timetable, for scripted characters."""

from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.compile import Array
from witting.core.errors import SettingError, WittingError
from witting.core.intents import INTENT, Intent
from witting.core.settings import Number, Seconds, Whole
from witting.minds.knowledge import Knowledge
from witting.minds.system import Mind, MindSystem


class Itinerary(Mind):
    """Sets out for each of its stops at a set time, whatever it senses."""

    keyword = "itinerary"

    stops: tuple[tuple[Seconds, tuple[Number, ...] | str | Whole], ...] = ()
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
    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge, Itinerary)

    def decide(self, ids: Array) -> None:
        common, agenda, timetables = (
            self.knowledge.common,
            self.knowledge.agenda,
            self.roster.settings["stops"][ids],
        )
        for timetable in np.unique(timetables).tolist():
            if due := [
                stop for stop in common.symbols[timetable] if round(stop[0] * SECOND) <= common.clock.now
            ]:
                _, position = max(due, key=lambda stop: stop[0])
                agenda.intent[ids[timetables == timetable]] = np.array(
                    agenda.encode(Intent("go", position)), INTENT
                )
