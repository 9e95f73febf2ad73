"""Users' per-character senses and acts, run under the protocol that the built-in ones follow."""

from collections.abc import Callable
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.acts.act import Act
from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.intents import FAILED, OUTCOMES, Intent
from witting.core.percepts import Percepts
from witting.senses.system import ViewingSense
from witting.world.handles import Entity
from witting.world.plugins import OwnAct, OwnSense, name_of

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: The fields that tell one intent from another.
_WHICH = ["kind", "to", "target", "what"]


class FunctionSense(ViewingSense):
    """The first names that the function gives count as the clearest."""

    def __init__(self, engine: "Engine", function: Callable[..., Any]) -> None:
        super().__init__(engine.truth, OwnSense)
        self._engine, self.function = engine, function

    def sense(self, due: Array) -> Percepts:
        common, lists = self.truth.common, self.views.lists
        due, found = self._ask_all(due)
        lists.fit(len(common.names))
        self.views.owners.view[due] = due
        counts = [len(ids) for ids in found]
        lists.heads["need"][due] = counts
        lists.grow(due)
        lists.heads["count"][due] = counts
        rows = lists.rows(due)
        lists.columns["subject"][rows] = [subject for ids in found for subject in ids]
        lists.columns["signal"][rows] = [-rank for count in counts for rank in range(count)]
        return self.views.percepts(due)

    def _ask_all(self, due: Array) -> tuple[Array, list[list[int]]]:
        """The function may change the world, so what has since left, moved or fallen asleep is dropped."""
        things, found, spots = self.truth.things, {}, {}
        revision, moves = things.revision, things.moves
        for who in due.tolist():
            if things.revision == revision or self._senses(who):
                found[who] = self._ask(who)
                spots[who] = things.look["spot"].take(found[who])
        things.settle()
        if (things.revision, things.moves) != (revision, moves):
            now = things.look["spot"]
            found = {
                who: list(compress(ids, now.take(ids) == spots[who]))
                for who, ids in found.items()
                if self._senses(who)
            }
        return np.array(list(found), due.dtype), list(found.values())

    def _senses(self, who: int) -> bool:
        return self.roster.has(who) and bool(self.truth.things.traits["awake"][who])

    def _ask(self, who: int) -> list[int]:
        engine, name = self._engine, self.truth.common.names.of[who]
        try:
            given = self.function(Entity(engine, who), engine.world)
            if given is None:
                return []
            if not checks.is_many(given):
                raise WittingError(f"a sense returns a list of names, not {brief(given)}")
            ids = [self.truth.things.id(each.name if isinstance(each, Entity) else each) for each in given]
        except Exception as error:
            engine.common.faults.add(f"the sense {name_of(self.function)} of {name!r}", name, error)
            return []
        return sorted(ids) if isinstance(given, set | frozenset) else list(dict.fromkeys(ids))


class FunctionAct(Act):
    def __init__(self, engine: "Engine", function: Callable[..., Any], settings: OwnAct) -> None:
        super().__init__(engine.truth, engine.knowledge)
        self._engine, self.function, self.reach = engine, function, settings.reach

    def perform(self, ids: Array) -> None:
        for who in ids.tolist():
            # An earlier call may have taken away the character, its intent, or what it reached for.
            intent = self.agenda.decode(who, self.agenda.intent[who])
            if intent is None or intent.kind != name_of(self.function):
                continue
            if self.reach is None or len(self._engine.arbiter.check(self, np.array([who], ids.dtype))):
                held = self.agenda.intent[who][_WHICH].item()
                outcome = self._call(who, intent)
                # The outcome is not that of an order which the act has just given.
                if self.agenda.intent[who][_WHICH].item() == held:
                    self.agenda.outcome[who] = outcome

    def _call(self, who: int, intent: Intent) -> int:
        engine, name = self._engine, intent.character
        try:
            return outcome_number(self.function(Entity(engine, who), intent, engine.world))
        except Exception as error:
            engine.common.faults.add(f"the act {name_of(self.function)} of {name!r}", name, error)
            return FAILED


def outcome_number(outcome: Any) -> int:
    if not checks.is_among(outcome, OUTCOMES):
        raise unknown("outcome", outcome, OUTCOMES[1:])
    return OUTCOMES.index(outcome)
