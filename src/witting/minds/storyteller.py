"""A mind that tells what it remembers, as it now remembers it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from pydantic import Field

from witting.core.clock import SECOND
from witting.core.columns import Ids, State
from witting.core.compile import Array
from witting.core.intents import Intent
from witting.core.names import Name
from witting.core.predicates import BELIEF
from witting.core.senses import Hearing, Sight
from witting.core.settings import Number, Seconds, Whole
from witting.core.streams import Random
from witting.memory.episode import Episode
from witting.minds.history import Deliberation, Weighed
from witting.minds.knowledge import Knowledge
from witting.minds.me import Knower
from witting.minds.system import Mind, MindSystem


class Storyteller(Mind):
    """Stays where it is. With a listener in view, it recalls an episode and tells that as a belief."""

    keyword = "storyteller"

    interval: Seconds = 30
    """The time from one tale, or one look for a listener, to the next."""
    to_tag: str | None = None
    """It tells only those who appear to have this tag."""
    min_salience: Number = Field(default=0, ge=0, le=1)
    """It keeps to itself the episodes that mattered less."""
    max_tellings: Whole = Field(default=3, ge=1, le=1_000_000)
    """It tells one episode no more often than this."""
    overheard: bool = True
    """Whether others in earshot hear it too."""

    def equipment(self, space: Any) -> dict[str, Any]:
        return {"senses": [Sight(), Hearing()], "psyche": {}}

    def doubts(self, character: Any, space: Any) -> Iterator[str]:
        if character.memory and not character.memory.episodes:
            yield "is a storyteller, but has no room for episodes"

    @classmethod
    def system(cls, knowledge: Knowledge) -> MindSystem:
        return Storytellers(knowledge)


class Storytellers(MindSystem):
    """``due`` is when each next looks for a listener."""

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge, Storyteller, due=np.int64(0))
        #: By id and then by an episode's number, how often it has been told.
        self._told: dict[int, dict[int, int]] = {}

    def dismiss(self, ids: Ids) -> None:
        super().dismiss(ids)
        for who in np.atleast_1d(ids).tolist() if self._told else ():
            self._told.pop(who, None)

    def decide(self, ids: Array) -> None:
        roster, agenda, now = self.roster, self.knowledge.agenda, self.knowledge.common.clock.now
        due = ids[roster.due[ids] <= now]
        roster.due[due] = now + np.round(roster.settings["interval"][due] * SECOND).astype(np.int64)
        for who in due[self.knowledge.episodes.writes(due) > 0].tolist():
            if intent := self._tell(who):
                agenda.intent[who] = agenda.encode(intent)

    def _untold(self, who: int) -> list[tuple[Episode, float]]:
        """The episodes that it may yet tell, each with a worth: its prominence, less for each telling."""
        least, most = self.roster.settings[who][["min_salience", "max_tellings"]].item()
        told = self._told.get(who, {})
        return [
            (episode, prominence / (1 + told.get(episode.number, 0)) ** 2)
            for episode, prominence in self.knowledge.episodes.weighed(who)
            if episode.salience >= least and told.get(episode.number, 0) < most
        ]

    def _listeners(self, who: int) -> list[Name]:
        knowledge, me = self.knowledge, Knower(self.knowledge, who)
        tag = knowledge.common.symbols[self.roster.settings["to_tag"][who]]
        people = [name for name in me.perceived if knowledge.facts.has(knowledge.common.names.find(name))]
        return [name for name in people if tag is None or me.facts(name, "location", tag=tag)]

    def _tell(self, who: int) -> Intent | None:
        psyches = self.knowledge.psyches
        if not (psyches and psyches.has(who) and (untold := self._untold(who))):
            return None
        if not (people := self._listeners(who)):
            return None
        episode, _ = max(untold, key=lambda pair: pair[1])
        kept, told = (
            {each.number for each, _ in self.knowledge.episodes.weighed(who)},
            self._told.get(who, {}),
        )
        self._told[who] = {number: times for number, times in told.items() if number in kept}
        self._told[who][episode.number] = told.get(episode.number, 0) + 1
        tale = psyches.of(who).retell(psyches.of(who).recall(episode).episode)
        listener = Random(self.roster, who).choice(people)
        private = not self.roster.settings["overheard"][who]
        return Intent("tell", target=listener, subject=tale, predicate=BELIEF, private=private)

    def deliberation(self, who: int) -> Deliberation | None:
        intent = self.knowledge.agenda.decode(who, self.knowledge.agenda.intent[who])
        thought = Deliberation(self.knowledge.common.clock.now)
        thought.options = [Weighed(each.event, worth, each.subject) for each, worth in self._untold(who)]
        if intent and intent.subject is not None:
            thought.facts = Knower(self.knowledge, who).facts(intent.subject)
            thought.remarks = ["It recalled the episode most worth telling, and made a tale of it."]
        else:
            count = len(thought.options)
            thought.remarks = [
                f"It has {count} episode{'s' * (count != 1)} left to tell, and bides its time."
            ]
        return thought

    def state(self, count: int) -> State:
        told = [[who, sorted(each.items())] for who, each in sorted(self._told.items())]
        return super().state(count) | {"told": told}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self._told = {who: dict(each) for who, each in state["told"]}
