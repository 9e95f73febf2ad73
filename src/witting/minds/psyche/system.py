"""All who have a psyche: what each feels, the state of its machine, and the culture that they share."""

from collections.abc import Collection
from dataclasses import dataclass, field
from operator import attrgetter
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
from witting.memory.propositions import Conviction
from witting.memory.rules.rulebook import Recollection
from witting.minds.knowledge import Knowledge
from witting.minds.psyche import reception
from witting.minds.psyche.acting import Person
from witting.minds.psyche.machine import Machine
from witting.minds.psyche.reception import Reception
from witting.minds.psyche.settings import Culture, Psyche
from witting.space.points import NOWHERE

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
        self.machine = Machine(self)
        self._notes: dict[int, _Notes] = {}
        #: By id, the beliefs that were weighed in this step.
        self.just_received: dict[int, list[Reception]] = {}
        #: Events not yet announced: a kind, a character's id, a subject, and data.
        self.news: list[tuple[str, int, Name | None, dict[str, Any]]] = []

    def follow(self, culture: Culture) -> None:
        for key in self.machine.follow(culture.triggers):
            for notes in self._notes.values():
                notes.fired.pop(key, None)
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
        before = columns.manner[ids]
        columns.manner[ids] = self._enter(psyche)
        emotion = psyche.emotion or word_for(0, self.culture.emotions)
        columns.emotion[ids if psyche.emotion else new] = common.symbols.enter(emotion)
        columns.mood[ids if psyche.state != "start" else new] = common.symbols.enter(psyche.state)
        for who, manner in (
            zip(ids.tolist(), before, strict=True) if psyche.beliefs or psyche.episodes else ()
        ):
            for identifier in psyche.beliefs:
                self.knowledge.beliefs.adopt(who, identifier)
            for draft in psyche.episodes:
                if draft not in self._settings[manner].episodes:
                    self.of(who).write(draft, None, "its past", (), NOWHERE)

    def _enter(self, psyche: Psyche) -> int:
        manner = self._manners.setdefault(psyche.text, len(self._settings))
        if manner == len(self._settings):
            self._settings.append(psyche)
            self.machine.enter(psyche.triggers)
        return manner

    def dismiss(self, ids: Ids) -> None:
        self.fit()
        self.machine.forget(np.atleast_1d(ids))
        self.columns.clear(ids)
        for who in np.atleast_1d(ids).tolist():
            self._notes.pop(who, None)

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

    def last_fired(self, who: int) -> dict[str, int]:
        """By key, when a character last fired each trigger that has a cooldown."""
        return self._notes_of(who).fired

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
        held: list[Conviction],
        dissonance: float,
        barred: Collection[str] = (),
    ) -> Recollection:
        """Put an episode through the culture's ``rules`` or ``retellings``, as this character would now."""
        notes, now = self._notes_of(who), self.knowledge.common.clock.now / SECOND
        recency = {name: place for place, name in enumerate(notes.applied)}
        beliefs, emotion = [belief.identifier for belief in held], self.emotion(who)
        result = self.culture.rulebook(key).recall(
            episode, beliefs, emotion, dissonance, time=now, last_applied=recency, barred=barred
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
        gist, others = attrgetter("identifier", "rhetoric", "stance", "became"), []
        for each in notes.receptions:
            if each.identifier != heard.identifier:
                others.append(each)
            elif gist(each) == gist(heard):
                return
        notes.receptions = [*others, heard][-_MOST_RECEPTIONS:]
        self.just_received.setdefault(who, []).append(heard)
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
            "met": dict(self.machine.met),
            "notes": notes,
        }

    def restore(self, state: State, count: int) -> None:
        self.follow(Culture.from_text(state["culture"]))
        for text in state["settings"]:
            self._enter(Psyche.from_text(text))
        self.columns.restore(state["columns"], count)
        self.machine.met = {key: np.array(pairs, np.int64) for key, pairs in state["met"].items()}
        for who, applied, fired, heard in state["notes"]:
            receptions = [Reception._make([*each[:-2], *map(tuple, each[-2:])]) for each in heard]
            self._notes[who] = _Notes(list(applied), dict(fired), receptions)
