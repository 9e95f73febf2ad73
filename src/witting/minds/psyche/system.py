"""All who have a psyche: what each feels, the state of its machine, and the culture that they share."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import Columns, Ids, State, blank, record
from witting.core.compile import Array
from witting.core.intents import DONE, NONE
from witting.core.names import Name
from witting.core.streams import STREAM, streams
from witting.memory.emotions import word_for
from witting.memory.episode import Episode
from witting.memory.propositions import Belief
from witting.memory.rules.rulebook import Recollection
from witting.minds.knowledge import Knowledge
from witting.minds.psyche import reception
from witting.minds.psyche.acting import Person
from witting.minds.psyche.reception import Reception
from witting.minds.psyche.settings import Culture, Psyche
from witting.minds.psyche.triggers import Trigger
from witting.minds.psyche.watching import NOTHING, Watch

#: The intent that a character finished in the last step.
_FINISHED = record(target="i4", kind="u2")
_MOST_RECEPTIONS, _MOST_RULES = 32, 256


@dataclass
class _Notes:
    """One character's rules, the least recently applied first; its last firings; and what it has heard."""

    applied: list[str] = field(default_factory=list)
    fired: dict[str, int] = field(default_factory=dict)
    receptions: list[Reception] = field(default_factory=list)


class Psyches:
    """A character's ``manner`` is its index in ``_settings``. 0, the defaults, is for those with none.

    ``emotion``, ``pinned`` and ``mood``, the state of its machine, are symbols. ``noted`` is its count of
    episodes written when its triggers last looked.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.culture = knowledge, Culture()
        numbers = dict.fromkeys(("manner", "emotion", "pinned", "mood", "noted"), np.int32(0))
        self.columns = Columns(**numbers, stream=blank(STREAM), done=blank(_FINISHED))
        self._settings = [Psyche()]
        self._manners: dict[str, int] = {}
        self._notes: dict[int, _Notes] = {}
        #: By trigger, the pairs that met its conditions in the last step.
        self._met: dict[str, Array] = {}
        self.just_received: list[tuple[int, Reception]] = []
        #: Events not yet announced: a kind, a character's id, a subject, and data.
        self.news: list[tuple[str, int, Name | None, dict[str, Any]]] = []

    def follow(self, culture: Culture) -> None:
        self.culture = culture
        self.knowledge.episodes.emotions = culture.emotions
        self.knowledge.beliefs.declared = culture.beliefs

    def fit(self) -> None:
        self.columns.fit(len(self.knowledge.common.names))

    def has(self, who: int) -> bool:
        return who < len(self.columns.manner) and bool(self.columns.manner[who])

    @property
    def members(self) -> Array:
        return np.flatnonzero(self.columns.manner).astype(np.uint32)

    def settings_of(self, who: int) -> Psyche:
        return self._settings[self.columns.manner[who] if self.has(who) else 0]

    def equip(self, ids: Array, psyche: Psyche) -> None:
        """Give these characters these settings. An emotion or state that is left out stays as it is."""
        self.fit()
        columns, common = self.columns, self.knowledge.common
        new = ids[columns.manner[ids] == 0]
        columns.stream[new] = streams(common.seed, (common.names.of[who] for who in new.tolist()), "psyche")
        columns.noted[new] = self.knowledge.episodes.writes(new)
        columns.manner[ids] = self._enter(psyche)
        emotion = psyche.emotion or word_for(0, self.culture.emotions)
        columns.emotion[ids if psyche.emotion else new] = common.symbols.enter(emotion)
        columns.mood[ids if psyche.state != "start" else new] = common.symbols.enter(psyche.state)
        for who in ids.tolist() if psyche.beliefs else ():
            for identifier in psyche.beliefs:
                self.knowledge.beliefs.adopt(who, identifier)

    def _enter(self, psyche: Psyche) -> int:
        manner = self._manners.setdefault(psyche.text, len(self._settings))
        if manner == len(self._settings):
            self._settings.append(psyche)
        return manner

    def dismiss(self, ids: Ids) -> None:
        self.fit()
        self.columns.clear(ids)
        for who in np.atleast_1d(ids).tolist():
            self._notes.pop(who, None)
        self._met = {key: pairs[~np.isin(pairs >> 32, ids)] for key, pairs in self._met.items()}

    def of(self, who: int) -> Person:
        return Person(self, who)

    def emotions(self, ids: Array) -> Array:
        """The symbols of what these characters feel."""
        pinned = self.columns.pinned[ids]
        return np.where(pinned, pinned, self.columns.emotion[ids])

    def emotion(self, who: int) -> str:
        if not self.has(who):
            return word_for(0, self.culture.emotions)
        return str(self.knowledge.common.symbols[self.columns.pinned[who] or self.columns.emotion[who]])

    def state_of(self, who: int) -> str:
        return str(self.knowledge.common.symbols[self.columns.mood[who]])

    def triggers(self, manner: int) -> list[tuple[str, Trigger]]:
        """The triggers of one group of settings, or with 0 of the culture, each with its key."""
        its = self._settings[manner].triggers if manner else self.culture.triggers
        return [(f"{manner}.{index}", trigger) for index, trigger in enumerate(its)]

    def run(self, ids: Array) -> None:
        """Fire the triggers whose conditions have just come to hold, for these characters."""
        self.fit()
        watch, manners, met, firings = Watch(self, ids), self.columns.manner, {}, []
        for manner in [0, *np.flatnonzero(np.bincount(manners[ids])).tolist()]:
            if not (triggers := self.triggers(manner)):
                continue
            among = np.zeros(len(manners), np.bool_)
            among[ids] = manners[ids] == manner if manner else True
            for key, trigger in triggers:
                if len(pairs := watch.met(trigger.when, among)):
                    met[key] = pairs
                    lasting = key in self._met and not trigger.when.is_momentary
                    new = np.setdiff1d(pairs, self._met[key], assume_unique=True) if lasting else pairs
                    firings += [(each >> 32, each & NOTHING, key, trigger) for each in new.tolist()]
        self._met, self.just_received = met, []
        self.columns.noted[ids] = self.knowledge.episodes.writes(ids)
        for who, subject, key, trigger in firings:
            self._fire(
                who, None if subject == NOTHING else self.knowledge.common.names.of[subject], key, trigger
            )

    def experience(self, who: int, event: str, subject: Name | None) -> None:
        """Fire one character's triggers that wait for this event."""
        ids = np.array([who], np.uint32)
        watch, triggers = Watch(self, ids), self.triggers(0) + self.triggers(self.columns.manner[who])
        for key, trigger in [
            each for each in triggers if each[1].when.event == event and watch.allows(each[1].when, ids)[0]
        ]:
            self._fire(who, subject, key, trigger)

    def _fire(self, who: int, subject: Name | None, key: str, trigger: Trigger) -> None:
        """A trigger that came before it in this step may have moved the machine on."""
        if trigger.when.state and self.state_of(who) not in trigger.when.state:
            return
        if trigger.cooldown:
            fired, now = self._notes_of(who).fired, self.knowledge.common.clock.now
            if key in fired and now - fired[key] < round(trigger.cooldown * SECOND):
                return
            fired[key] = now
        self.of(who).fire(trigger, subject)

    def note_outcomes(self, ids: Array) -> None:
        """Keep what these characters have just finished doing, for the next step's triggers."""
        agenda, done = self.knowledge.agenda, self.columns.done
        agenda.fit(len(self.knowledge.common.names))
        done["kind"][ids] = np.where(agenda.outcome[ids] == DONE, agenda.intent["kind"][ids], NONE)
        done["target"][ids] = agenda.intent["target"][ids]

    def _notes_of(self, who: int) -> _Notes:
        return self._notes.setdefault(who, _Notes())

    def under_rules(
        self,
        key: str,
        who: int,
        episode: Episode,
        held: list[Belief],
        dissonance: float,
        barred: Collection[str] = (),
    ) -> Recollection:
        """Put an episode through the culture's ``rules`` or ``retellings``, as this character would now."""
        notes, now = self._notes_of(who), self.knowledge.common.clock.now / SECOND
        recency = {name: place for place, name in enumerate(notes.applied)}
        result = self.culture.rulebook(key).recall(
            *(episode, [belief.identifier for belief in held], self.emotion(who), dissonance),
            time=now,
            last_applied=recency,
            barred=barred,
        )
        earlier = [name for name in notes.applied if name not in result.applied]
        notes.applied = (earlier + result.applied)[-_MOST_RULES:]
        return result

    def take_in(self, speech: Array, receipts: Array) -> None:
        self.fit()
        reception.take_in(self, speech, receipts)

    def receptions(self, who: int) -> list[Reception]:
        """The last hearing of each belief that a character heard lately, oldest first."""
        return list(self._notes[who].receptions) if who in self._notes else []

    def note_reception(self, who: int, heard: Reception) -> None:
        """Hearing the same again, and making the same of it, is no news."""
        notes = self._notes_of(who)
        same = [each for each in notes.receptions if each.identifier == heard.identifier]
        if any(
            (each.rhetoric, each.stance, each.became) == (heard.rhetoric, heard.stance, heard.became)
            for each in same
        ):
            return
        notes.receptions = [*(each for each in notes.receptions if each not in same), heard][
            -_MOST_RECEPTIONS:
        ]
        self.just_received.append((who, heard))
        self.news.append(("received", who, heard.identifier, heard._asdict()))

    def state(self, count: int) -> State:
        notes = [
            [who, list(each.applied), list(each.fired.items()), list(each.receptions)]
            for who, each in sorted(self._notes.items())
        ]
        return {
            "culture": self.culture.text,
            "settings": [each.text for each in self._settings[1:]],
            "columns": self.columns.state(count),
            "met": dict(self._met),
            "notes": notes,
        }

    def restore(self, state: State, count: int) -> None:
        self.follow(Culture.from_text(state["culture"]))
        for text in state["settings"]:
            self._enter(Psyche.from_text(text))
        self.columns.restore(state["columns"], count)
        self._met = {key: np.array(pairs, np.int64) for key, pairs in state["met"].items()}
        for who, applied, fired, heard in state["notes"]:
            receptions = [Reception._make([*each[:-2], *map(tuple, each[-2:])]) for each in heard]
            self._notes[who] = _Notes(list(applied), dict(fired), receptions)
