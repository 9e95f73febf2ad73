"""The second half of a step: what characters know to intents."""

from typing import Any

import numpy as np

from witting.core.columns import Ids
from witting.core.compile import Array, kernel
from witting.core.intents import NO_INTENT, NONE, UNDER_WAY
from witting.minds.catalog import MINDS
from witting.minds.functions import FunctionMinds
from witting.minds.history import History
from witting.minds.knowledge import Knowledge
from witting.minds.steering import steer
from witting.minds.system import Mind, MindSystem
from witting.senses.system import SenseSystem
from witting.truth.truth import Truth

_NO_IDS = np.zeros(0, np.uint32)


class Decision:
    """A world's minds, each kind made when a character first has it."""

    def __init__(self, truth: Truth, knowledge: Knowledge) -> None:
        self._truth, self._knowledge, self._agenda = truth, knowledge, knowledge.agenda
        self.minds: dict[str, MindSystem] = {}
        self.history = History(truth.common.history)
        #: By kind of mind, those of ``actors`` who have no order.
        self.deciders: dict[str, Array] = {}
        self._actors = self._ordered = _NO_IDS
        self._listed = -1

    def install(self, keyword: str) -> MindSystem:
        if keyword not in self.minds:
            own = keyword == FunctionMinds.keyword
            self.minds[keyword] = (
                FunctionMinds(self._knowledge, self.history)
                if own
                else MINDS[keyword].system(self._knowledge)
            )
        return self.minds[keyword]

    def equip(self, ids: Array, mind: Any) -> None:
        """Give these characters a built-in mind, a function, or with ``None`` no mind."""
        keyword = None if mind is None else mind.keyword if isinstance(mind, Mind) else FunctionMinds.keyword
        for other, system in self.minds.items():
            if other != keyword:
                system.dismiss(ids)
        if keyword is not None:
            self.install(keyword).enrol(ids, mind)
        self.history.fit(len(self._truth.common.names))
        self.history.clear(ids)
        self.stop(ids)

    def system_of(self, who: int) -> MindSystem | None:
        return next((system for system in self.minds.values() if system.roster.has(who)), None)

    def stop(self, ids: Ids) -> None:
        """Drop what these characters were doing."""
        self._agenda.fit(len(self._truth.common.names))
        self._agenda.clear(ids)
        self._listed = -1

    def order(self, who: int, intent: tuple[Any, ...]) -> None:
        """Hold an intent in place of the mind's, until it ends."""
        self.stop(who)
        self._agenda.intent[who] = self._agenda.order[who] = intent
        self._agenda.ordered[who] = self._agenda.intent[who]["kind"] != NONE

    @property
    def actors(self) -> Array:
        """The ids of those who are awake, and have a mind or an order."""
        things, agenda = self._truth.things, self._agenda
        if self._listed != things.revision:
            agenda.fit(len(self._truth.common.names))
            awake, self._listed = things.traits["awake"], things.revision
            self._ordered = np.flatnonzero(agenda.ordered).astype(np.uint32)
            self.deciders = {}
            for keyword, system in self.minds.items():
                ids = system.roster.members
                self.deciders[keyword] = ids[awake[ids] & ~agenda.ordered[ids]]
            self._actors = np.sort(
                np.concatenate([self._ordered[awake[self._ordered]], *self.deciders.values()])
            )
        return self._actors

    def lapse_orders(self) -> None:
        """End the orders that have had an outcome, and repeat the others."""
        agenda = self._agenda
        if len(self.actors) and len(self._ordered):
            if len(ended := self._ordered[agenda.outcome[self._ordered] != UNDER_WAY]):
                agenda.ordered[ended], agenda.order[ended], self._listed = False, NO_INTENT, -1
            agenda.intent.put(self._ordered, agenda.order.take(self._ordered))
            self._truth.things.settle()

    def run(self, late: bool, nearby: SenseSystem | None) -> None:
        """Let the minds decide: those that decide a step late, or the others."""
        for keyword, system in list(self.minds.items()):
            # Reading ``actors`` lists the deciders anew, should a user's mind have changed the world.
            if system.late == late and len(self.actors) and len(ids := self.deciders[keyword]):
                self._introspect(ids, nearby)
                system.decide(ids)
                if self._knowledge.advice.standing and not system.heeds_advice:
                    steer(self._knowledge, system, ids)

    def feel(self, ids: Array, nearby: SenseSystem | None) -> None:
        """Bring up to date what these characters feel of themselves, outside a decision."""
        self._agenda.fit(len(self._truth.common.names))
        intents = self._agenda.intent[ids]
        self._introspect(ids, nearby)
        self._agenda.intent[ids] = intents

    def note(self) -> None:
        """Add this step's intents to the history."""
        common, agenda = self._truth.common, self._agenda
        if common.history:
            self.history.fit(len(common.names))
            self.history.note(self.actors, agenda.intent, agenda.outcome, common.clock.now)

    def idle(self) -> None:
        """With minds switched off, only orders stand."""
        actors = self.actors
        self._agenda.intent[actors[~self._agenda.ordered[actors]]] = NO_INTENT

    def _introspect(self, ids: Array, nearby: SenseSystem | None) -> None:
        """Copy out what these characters feel of themselves, and blank their intents."""
        things, bodies, knowledge = self._truth.things, self._truth.bodies, self._knowledge
        count, selves = len(self._truth.common.names), knowledge.selves
        things.settle()
        knowledge.levels[:] = bodies.names
        for columns in (selves, bodies):
            columns.fit(count)
        selves.widen("level", len(bodies.names))
        danger, warmth = (nearby.roster.danger, nearby.roster.warmth) if nearby else (np.zeros(0),) * 2
        _introspect(ids, things.look, things.traits, danger, warmth, selves.own, self._agenda.intent)
        if bodies.names:
            _feel_levels(ids, bodies.level, bodies.has, selves.level)


@kernel
def _introspect(
    ids: Array, look: Array, traits: Array, danger: Array, warmth: Array, selves: Array, intents: Array
) -> None:
    for who in ids:
        own, intent = selves[who], intents[who]
        own.x, own.y, own.z, own.spot = look[who].x, look[who].y, look[who].z, look[who].spot
        own.facing, own.speed = traits[who].facing, traits[who].speed
        own.turn_rate, own.eye_height = traits[who].turn_rate, traits[who].eye_height
        own.squad = traits[who].squad
        own.danger, own.warmth = (danger[who], warmth[who]) if who < len(danger) else (0.0, 0.0)
        intent.x = intent.y = intent.z = intent.next_x = intent.next_y = intent.next_z = 0.0
        intent.facing = intent.speed = intent.amount = np.nan
        intent.to = intent.next = intent.target = -1
        intent.kind, intent.what, intent.shared, intent.aimed = NONE, 0, False, False


@kernel
def _feel_levels(ids: Array, level: Array, has: Array, felt: Array) -> None:
    for who in ids:
        for index in range(level.shape[1]):
            felt[who, index] = level[who, index] if has[who, index] else np.nan
