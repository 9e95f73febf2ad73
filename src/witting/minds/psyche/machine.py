"""Firing the triggers of all who have a psyche."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from witting.core.clock import SECOND
from witting.core.compile import Array
from witting.core.grouping import groups
from witting.core.names import Name
from witting.minds.psyche.triggers import Trigger
from witting.minds.psyche.watching import NOTHING, Watch, pair

if TYPE_CHECKING:
    from witting.minds.psyche.system import Psyches

#: The number of the culture's list of triggers. Any other has that of the first manner with that list.
_CULTURE = 0


class Machine:
    """Characters with the same triggers are tested together, whatever else differs in their psyches."""

    def __init__(self, psyches: "Psyches") -> None:
        self._psyches = psyches
        #: By number, each list of triggers, by the keys under which their state is kept.
        self._lists: dict[int, dict[str, Trigger]] = {_CULTURE: {}}
        self._numbers: dict[tuple[str, ...], int] = {}
        #: By manner, the number of its list.
        self._list_of = np.zeros(1, np.int32)
        #: The events that some trigger waits for.
        self._awaited: set[str | None] = set()
        #: By key, the pairs that met a trigger's conditions in the last step.
        self.met: dict[str, Array] = {}

    def follow(self, triggers: list[Trigger]) -> list[str]:
        """Take up a culture's triggers, and return the keys of the old ones that they replace."""
        old = self._lists[_CULTURE]
        self._keep(_CULTURE, triggers)
        replaced = [key for key, trigger in old.items() if trigger != self._lists[_CULTURE].get(key)]
        for key in replaced:
            self.met.pop(key, None)
        return replaced

    def enter(self, triggers: list[Trigger]) -> None:
        """Take up the triggers of the next manner."""
        manner = len(self._list_of)
        number = self._numbers.setdefault(tuple(each.model_dump_json() for each in triggers), manner)
        self._list_of = np.append(self._list_of, np.int32(number))
        if number == manner:
            self._keep(number, triggers)

    def _keep(self, number: int, triggers: list[Trigger]) -> None:
        self._lists[number] = {f"{number}.{index}": trigger for index, trigger in enumerate(triggers)}
        self._awaited |= {trigger.when.event for trigger in triggers}

    def _of(self, who: int) -> dict[str, Trigger]:
        return self._lists[_CULTURE] | self._lists[self._list_of.item(self._psyches.columns.manner[who])]

    def forget(self, ids: Array) -> None:
        """Of characters who are losing their psyches."""
        for key in {key for who in ids.tolist() for key in self._of(who)} & self.met.keys():
            self.met[key] = self.met[key][~np.isin(self.met[key] >> 32, ids)]

    def _batches(self, ids: Array) -> Iterator[tuple[dict[str, Trigger], Array]]:
        """Each list of triggers, with those of these characters who have it."""
        if len(ids):
            yield self._lists[_CULTURE], ids
            for number, group in groups(ids, self._list_of[self._psyches.columns.manner[ids]]):
                yield self._lists[number], group

    def run(self, ids: Array) -> None:
        """Fire the triggers whose conditions have just come to hold. ``ids`` are all who are awake."""
        psyches, met, firings = self._psyches, {}, []
        for triggers, group in self._batches(ids):
            watch = Watch(psyches, group)
            for key, trigger in triggers.items():
                if len(pairs := watch.met(trigger.when)):
                    met[key] = pairs
                    if key in self.met and not trigger.when.is_momentary:
                        pairs = np.setdiff1d(pairs, self.met[key], assume_unique=True)
                    firings += [(each, key, trigger) for each in pairs.tolist()]
        self.met = met
        psyches.just_received.clear()
        psyches.columns.noted[ids] = psyches.knowledge.episodes.writes(ids)
        for each, key, trigger in firings:
            self._fire(*self._parted(each), key, trigger)

    def take_news(self) -> None:
        """Fire the triggers that wait for what minds have just reported, such as ``caught`` or ``fled``."""
        psyches = self._psyches
        for event, ids, subjects, *_ in psyches.knowledge.news:
            if event in self._awaited:
                psyches.fit()
                pairs = pair(ids, subjects)[psyches.columns.manner[ids] > 0]
                # What a mind also wrote as an episode will fire them in the next step.
                for each in np.setdiff1d(pairs, Watch(psyches, np.unique(ids)).lived(event)).tolist():
                    who, subject = self._parted(each)
                    self.experience(who, event, subject)

    def _parted(self, packed: int) -> tuple[int, Name | None]:
        subject = packed & NOTHING
        return packed >> 32, None if subject == NOTHING else self._psyches.knowledge.common.names.of[subject]

    def experience(self, who: int, event: str, subject: Name | None) -> None:
        """Fire one character's triggers that wait for this event."""
        ids = np.array([who], np.uint32)
        watch, triggers = Watch(self._psyches, ids), self._of(who)
        waiting = [key for key, each in triggers.items() if each.when.event == event]
        for key in [key for key in waiting if watch.allows(triggers[key].when, ids)[0]]:
            self._fire(who, subject, key, triggers[key])

    def _fire(self, who: int, subject: Name | None, key: str, trigger: Trigger) -> None:
        """A trigger that came before it in this step may have moved the machine on."""
        psyches = self._psyches
        if trigger.when.state and psyches.state_of(who) not in trigger.when.state:
            return
        if trigger.cooldown:
            fired, now = psyches.last_fired(who), psyches.knowledge.common.clock.now
            if key in fired and now - fired[key] < round(trigger.cooldown * SECOND):
                return
            fired[key] = now
        psyches.of(who).fire(trigger, subject)
