"""A mind with needs, which lives by what it remembers."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import Field

from witting.core.clock import LONGEST
from witting.core.compile import Array
from witting.core.intents import DIRECT, FOOD_WORD, WATER_WORD
from witting.core.names import Name
from witting.core.senses import Hearing, Nearby
from witting.core.settings import Lifetime, Number, Seconds, Whole
from witting.core.threads import share
from witting.memory.ledger import FACT
from witting.memory.settings import Memory
from witting.minds import weighing
from witting.minds.history import Deliberation, Weighed
from witting.minds.knowledge import Knowledge
from witting.minds.me import Knower
from witting.minds.system import Mind, MindSystem
from witting.minds.weighing import OPTIONS, Country, Desk, Villagers
from witting.space.frontier import frontier_in, new_blocks

_HOUR = 3600
_SOUGHT = {"eat": "food_value", "drink": "water_level"}
_NEEDS = ("hunger", "thirst", "cold")


class Villager(Mind):
    """Flees heat, eats, drinks and warms itself where it believes that it can, and otherwise looks about.

    It decides on the last step's percepts, and lives only among places.
    """

    keyword = "villager"
    needs_places = True

    need_at: Number = Field(default=0.5, gt=0, le=1)
    """The level of hunger, thirst or cold, from 0 to 1, at which it sets out to meet that need."""
    sated_at: Number = Field(default=0.05, ge=0, lt=1)
    """The level, from 0 to 1, at which it leaves off."""
    flee_at: Number = Field(default=0.25, gt=0, le=1)
    """The danger, from 0 to 1, at which it runs from its place."""
    avoid_at: Number = Field(default=0.15, gt=0, le=1)
    """The danger times confidence, from 0 to 1, at which it keeps out of a place; at most ``flee_at``."""
    patience: Lifetime = Field(default=600, le=LONGEST)
    """The seconds of walking that halve a resource's appeal."""
    bite_time: Lifetime = Field(default=60, le=LONGEST)
    """The seconds that it takes over one unit of food or water."""
    rest_time: Seconds = 45 * 60
    """The mean seconds for which it stays put when it needs nothing, before it takes a stroll."""
    retry_after: Seconds = _HOUR
    """The seconds for which it passes over something that failed it, such as a locked chest."""
    horizon: Whole = Field(default=256, ge=2, le=1_000_000)
    """How many of the nearest places it considers. This bounds its cost on a large map."""

    def equipment(self, space: Any) -> dict[str, Any]:
        body = {
            "hunger": {"level": 0.3, "drift": 1 / (12 * _HOUR)},
            "thirst": {"level": 0.3, "drift": 1 / (8 * _HOUR)},
            "cold": {"level": 0},
        }
        return {"senses": [Nearby(), Hearing()], "memory": Memory(refresh=_HOUR), "body": body}

    @classmethod
    def system(cls, knowledge: Knowledge) -> MindSystem:
        return VillagerMinds(knowledge)


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that a villager weighed. A score of 0 means no wish for it, or no known way to it."""

    action: str
    score: float
    #: The best thing or place for it, and the place where that is believed to be.
    subject: Name | None
    place: Name | None
    #: The fact that spoke for the subject: its value and confidence. For ``flee``, the danger left behind.
    value: float
    confidence: float


@dataclass(frozen=True, slots=True)
class VillagerStatus:
    """What a villager chose in its last step, and all its ``options``, best first."""

    action: str
    subject: Name | None
    place: Name | None
    options: tuple[Option, ...]


class VillagerMinds(MindSystem):
    late = True

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge, Villager, **weighing.BLANKS)
        self._words = np.array([knowledge.common.symbols.enter(w) for w in (DIRECT, FOOD_WORD, WATER_WORD)])
        self._mapped: tuple[Any, Country] | None = None
        self._desks: dict[int, Desk] = {}

    @property
    def _country(self) -> Country:
        common = self.knowledge.common
        if self._mapped is None or self._mapped[0] is not common.space:
            links, ids = common.space.links, [common.names.find(name) for name in common.space.names]
            self._mapped = common.space, Country(links.first, links.to, links.length, np.array(ids, np.int32))
            self._desks.clear()
        return self._mapped[1]

    def _desk(self, lane: int, places: int, facts: int) -> Desk:
        desk = self._desks.get(lane) or Desk(
            np.zeros(0, FACT), np.zeros(places, weighing.SITE), frontier_in(*new_blocks(places))
        )
        if len(desk.facts) < facts:
            desk = desk._replace(facts=np.zeros(facts, FACT))
        self._desks[lane] = desk
        return desk

    def decide(self, ids: Array) -> None:
        knowledge, roster, country = self.knowledge, self.roster, self._country
        clock, agenda = knowledge.common.clock, knowledge.agenda
        selves, levels = knowledge.selves, knowledge.levels
        villagers = Villagers(
            *(roster.settings, roster.stream, roster.notes, roster.options, roster.shunned),
            *(selves.own, knowledge.advice.weighed(selves.level, levels), agenda.intent, agenda.outcome),
            np.array([levels.index(need) if need in levels else -1 for need in _NEEDS]),
            self._words,
        )
        ledger, room = knowledge.facts.ledger, len(knowledge.facts.room_to_recall(ids))

        def job(lane: int, first: int, stop: int) -> int:
            desk = self._desk(lane, len(country.ids), room)
            return weighing.decide(villagers, ids[first:stop], ledger, country, desk, clock.now, clock.dt)

        if share(job, len(ids), 2000, knowledge.common.threads):
            fled = ids[roster.notes["startled"][ids]]
            knowledge.news.append(("fled", fled, country.ids[selves.own["spot"][fled]]))

    def urgency(self, ids: Array) -> Array:
        """The score of what it chose: next to nothing for a stroll or a rest."""
        scores: Array = self.roster.options["score"][ids, self.roster.notes["choice"][ids]]
        return scores

    def deliberation(self, who: int) -> Deliberation:
        """The facts are those behind each option, with the value and confidence that they had then."""
        status, me, facts = self.status(who), Knower(self.knowledge, who), []
        for option in status.options:
            sought = _SOUGHT.get(option.action)
            if (
                option.score > 0
                and option.subject is not None
                and sought
                and (fact := me.knows(option.subject, sought))
            ):
                facts.append(replace(fact, value=option.value, confidence=option.confidence))
                facts += me.facts(option.subject, "location")
        avoid_at = min(self.roster.settings[who][["avoid_at", "flee_at"]].item())
        dangers = (fact for fact in me.facts(predicate="danger") if fact.subject == fact.position)
        facts += (fact for fact in dangers if fact.value * fact.confidence >= avoid_at)
        options = [Weighed(option.action, option.score, option.subject) for option in status.options]
        return Deliberation(int(self.roster.notes[who]["decided_at"]), options, status.action, facts)

    def status(self, who: int) -> VillagerStatus:
        common, rows = self.knowledge.common, self.roster.options[who].tolist()
        options = [
            Option(
                action,
                score,
                common.names.of[subject] if subject >= 0 else None,
                common.space.centre(goal) if goal >= 0 else None,
                value,
                confidence,
            )
            for action, (score, value, confidence, subject, goal, *_) in zip(OPTIONS, rows, strict=True)
        ]
        chosen = options[self.roster.notes[who]["choice"]]
        ranked = tuple(sorted(options, key=lambda option: -option.score))
        return VillagerStatus(chosen.action, chosen.subject, chosen.place, ranked)
