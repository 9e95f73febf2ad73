"""A world's objects, living bodies and free speech. It is made, and imported, when first needed."""

from typing import TYPE_CHECKING, Any

import numpy as np

from witting.acts.handling import push
from witting.core.clock import SECOND
from witting.core.columns import State
from witting.core.compile import Array
from witting.core.encounters import Encounters
from witting.core.guide import LOOKS_LIKE
from witting.minds.advice import PLACED
from witting.truth.fields import BUILT_IN, ENGINES_OWN
from witting.truth.objects import Objects
from witting.truth.vitals import Lives
from witting.world.voices import Voices

if TYPE_CHECKING:
    from witting.world.engine import Engine
    from witting.world.keywords import Changes


class Nature:
    def __init__(self, engine: "Engine") -> None:
        # This comes first, for it may be refused.
        if LOOKS_LIKE not in engine.common.predicates:
            engine.common.predicates.declare(LOOKS_LIKE, {})
            engine.knowledge.facts.predicates_changed()
        self._engine, truth = engine, engine.truth
        self.encounters = engine.knowledge.sensed.encounters = Encounters(engine.common)
        self.objects = truth.objects = Objects(truth, self.encounters)
        self.lives = truth.lives = Lives(truth, self.objects)
        self.voices = Voices(engine, self.encounters)
        #: The objects that have appeared since the last step.
        self._placed: list[int] = []

    def equip(self, ids: Array, changes: "Changes") -> None:
        """Take up the parts of some checked keywords that are this one's."""
        parts, roster = changes.parts, self.lives.roster
        if given := parts.get("object", {}) | {key: parts[key] for key in parts.keys() & {"emissions"}}:
            self._describe(ids, given, changes.attributes)
        roster.fit(len(self._engine.common.names))
        if "vitals" in parts:
            self.lives.equip(ids, parts["vitals"])
        elif "vitals" in changes.brought:
            self.lives.equip(ids[~roster.member[ids]], changes.brought["vitals"])

    def _describe(self, ids: Array, given: dict[str, Any], attributes: Any) -> None:
        """Make objects of these things, or change them. Emissions alone make no object of a thing."""
        objects = self.objects
        objects.fit(len(self._engine.common.names))
        if given.keys() == {"emissions"} and not given["emissions"].keys() & set(ENGINES_OWN):
            ids = ids[objects.sort[ids] > 0]
        if self._engine.common.clock.ticks:
            self._placed += ids[objects.sort[ids] == 0].tolist()
        objects.describe(ids, given, attributes)
        self._engine.truth.things.fit(len(self._engine.common.names))
        self._engine.knowledge.facts.fit()

    def remove(self, who: int) -> None:
        for columns in (self.objects, self.lives.roster, self.encounters):
            columns.fit(len(self._engine.common.names))
            columns.clear(who)

    def before_senses(self, seconds: float) -> None:
        engine, objects = self._engine, self.objects
        objects.survey()
        objects.tend()
        self._note_decays()
        if engine.on["bodies"]:
            engine.arbiter.plans.fit(len(engine.common.names))
            self.lives.roster.fit(len(engine.common.names))
            objects.radiate(seconds, self.lives.roster.dead)
            self.lives.advance(seconds, engine.arbiter.plans.walk)

    def _note_decays(self) -> None:
        if fields := self._engine.truth.fields:
            self.encounters.guide.decays = tuple(map(fields.decay, BUILT_IN))

    def after_senses(self) -> None:
        if self.voices.waiting:
            self.voices.deliver()
        if self._placed:
            pairs, placed, self._placed = self._engine.knowledge.sensed.pairs(), self._placed, []
            pairs = pairs[np.isin(pairs & 0xFFFFFFFF, placed)]
            self._engine.knowledge.advice.stir(pairs >> 32, PLACED, pairs & 0xFFFFFFFF)

    def after_acts(self) -> None:
        engine, objects = self._engine, self.objects
        agenda, plans = engine.knowledge.agenda, engine.arbiter.plans
        objects.survey()
        for columns in (agenda, plans):
            columns.fit(len(engine.common.names))
        if len(objects.movable) and engine.move and engine.on["acts"] and engine.common.space.dims == 2:
            push(engine.truth, objects.movable, engine.decision.actors, agenda.intent, plans.walk)
        if not engine.on["bodies"]:
            self.lives.roster.walked[:] = -1
        elif len(self.lives.roster.members):
            dying = self.lives.exert(engine.common.clock.dt / SECOND, agenda.intent, plans.walk)
            if len(dying):
                engine.change(dying, {"awake": False}, len(dying))

    def state(self, count: int) -> State:
        parts = {"objects": self.objects, "lives": self.lives, "encounters": self.encounters}
        states = {name: part.state(count) for name, part in parts.items()}  # type: ignore[attr-defined]
        return states | {"voices": self.voices.state(), "placed": list(self._placed)}

    def restore(self, state: State, count: int) -> None:
        self.encounters.restore(state["encounters"], count)
        self.objects.restore(state["objects"], count)
        self.lives.restore(state["lives"], count)
        self.voices.restore(state["voices"])
        self._placed = list(state["placed"])
        self._note_decays()
