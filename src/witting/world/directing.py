"""What the host can have one character know, say and do."""

from collections.abc import Mapping
from typing import Any

from witting.core.errors import WittingError, brief
from witting.core.intents import BLOCKED, Intent
from witting.core.names import Name
from witting.core.percepts import THING
from witting.core.spelling import suggesting
from witting.minds.thinker.settings import Model
from witting.world import advising, describing
from witting.world.adapters import outcome_number
from witting.world.engine import Engine
from witting.world.handles import Entity
from witting.world.journal import journalled


@suggesting
class Directing:
    """A part of ``World``."""

    _engine: Engine

    def __getitem__(self, name: Name) -> Entity:
        return Entity(self._engine, self._engine.truth.things.id(name))

    def learn(
        self,
        name: Name,
        subject: Name,
        predicate: str,
        value: Any,
        *,
        strength: float = 1,
        age: Any = 0,
        tags: Any = None,
    ) -> bool:
        """As ``world[name].learn``."""
        return self[name].learn(subject, predicate, value, strength=strength, age=age, tags=tags)

    def forget(self, name: Name, subject: Name, predicate: str | None = None) -> None:
        """As ``world[name].forget``."""
        self[name].forget(subject, predicate)

    def tell(
        self,
        name: Name,
        listener: Name | None,
        subject: Name,
        predicate: str = "location",
        value: Any = None,
        *,
        gone: bool = False,
        tags: Any = None,
        loudness: float = 1.0,
        private: bool = False,
    ) -> bool:
        """As ``world[name].tell``."""
        return self[name].tell(
            listener, subject, predicate, value, gone=gone, tags=tags, loudness=loudness, private=private
        )

    def share(
        self,
        name: Name,
        subject: Name,
        predicate: str = "location",
        value: Any = None,
        *,
        gone: bool = False,
        tags: Any = None,
    ) -> bool:
        """As ``world[name].share``."""
        return self[name].share(subject, predicate, value, gone=gone, tags=tags)

    @journalled
    def say(self, name: Name, text: str, loudness: float = 1.0, tone: str | None = None) -> None:
        """Have someone say any words aloud. They set the ``tone``, unless it is given."""
        describing.say(self._engine, name, text, loudness, tone)

    @journalled
    def gesture(self, name: Name, kind: str) -> None:
        """Have someone beckon, pet, shoo or wave, for those who see it in the next step."""
        describing.gesture(self._engine, name, kind)

    @journalled
    def order(self, name: Name, intent: Intent | None) -> None:
        """Have something hold an intent until it ends, in place of its mind's. ``None`` lifts the order."""
        engine, who = self._engine, self._engine.truth.things.id(name)
        if engine.truth.things.traits[who]["kind"] != THING:
            raise WittingError(f"{brief(name)} is part of the layout, and cannot act")
        engine.decision.order(who, engine.knowledge.agenda.encode(intent))

    @journalled
    def report(self, intent: Intent, outcome: str) -> None:
        """Tell a character that one of its intents is ``"done"``, ``"blocked"`` or ``"failed"``.

        It is passed over if the character has since been ordered to do something else.
        """
        if not isinstance(intent, Intent) or intent.character is None:
            raise WittingError(f"report takes an intent that a step returned, not {brief(intent)}")
        engine, number = self._engine, outcome_number(outcome)
        who = engine.truth.things.id(intent.character)
        agenda = engine.knowledge.agenda
        agenda.fit(len(engine.common.names))
        if agenda.ordered[who] and not agenda.is_doing(who, intent):
            return
        if number:
            agenda.outcome[who] = number
            engine.arbiter.announce(who)
        if number == BLOCKED:
            engine.arbiter.plans.drop(who)

    @journalled
    def advise(
        self,
        name: Name,
        directive: str,
        target: Name | None = None,
        *,
        strength: float = 1.0,
        seconds: float | str | None = None,
        priorities: Mapping[str, float] | None = None,
    ) -> None:
        """Lean on a character's mind for a while, as a ``Thinker`` does. The mind may still refuse."""
        advising.advise(self._engine, name, directive, target, strength, seconds, priorities)

    def use_model(self, model: Model | None = None, *, wait: bool = False, budget: Any = None) -> None:
        """Name the model of each Thinker that has none of its own; with ``None`` those go by rules.

        With ``wait``, a step waits for its replies. A ``Budget`` stands until another is given.
        """
        advising.use_model(self._engine, model, wait, budget)

    @journalled
    def stimulate(self, name: Name, changes: dict[str, float]) -> str | None:
        """Change a creature's levels, and teach its Brain that its action did so. Returns that action."""
        from witting.world.creatures import stimulate

        return stimulate(self._engine, name, changes)

    def tickle(self, name: Name) -> str | None:
        """Reward a creature for what it is doing, or has just done. Returns that action."""
        return self.stimulate(name, {"reward": 1})

    def slap(self, name: Name) -> str | None:
        """Punish a creature for what it is doing, or has just done. Returns that action."""
        return self.stimulate(name, {"punishment": 1})
