"""Users' per-character senses and acts, run under the protocol that the built-in ones follow."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.acts.act import Act
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.intents import FAILED, OUTCOMES
from witting.core.percepts import Percepts
from witting.senses.system import ViewingSense
from witting.world.handles import Entity
from witting.world.plugins import OwnAct, OwnSense, name_of

if TYPE_CHECKING:
    from witting.world.engine import Engine


class FunctionSense(ViewingSense):
    """The first names that the function gives count as the clearest."""

    def __init__(self, engine: "Engine", function: Callable[..., Any]) -> None:
        super().__init__(engine.truth, OwnSense)
        self._engine, self.function = engine, function

    def sense(self, due: Array) -> Percepts:
        common, lists = self.truth.common, self.views.lists
        found = [self._ask(who) for who in due.tolist()]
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

    def _ask(self, who: int) -> list[int]:
        engine, name = self._engine, self.truth.common.names.of[who]
        try:
            given = self.function(Entity(engine, who), engine.world)
            if given is not None and (isinstance(given, str) or not isinstance(given, Iterable)):
                raise WittingError(f"a sense returns a list of names, not {brief(given)}")
            ids = [
                self.truth.things.id(each.name if isinstance(each, Entity) else each) for each in given or ()
            ]
        except Exception as error:
            engine.common.faults.add(f"the sense {name_of(self.function)} of {name!r}", name, error)
            return []
        return sorted(ids) if isinstance(given, set | frozenset) else list(dict.fromkeys(ids))


class FunctionAct(Act):
    def __init__(self, engine: "Engine", function: Callable[..., Any], settings: OwnAct) -> None:
        super().__init__(engine.truth, engine.knowledge)
        self._engine, self.function, self.reach = engine, function, settings.reach

    def perform(self, ids: Array) -> None:
        engine, things = self._engine, self.truth.things
        for who in ids.tolist():
            # An earlier call may have taken away the character, or what it reached for.
            intent = self.agenda.decode(who, self.agenda.intent[who])
            if intent is None or not len(engine.arbiter.check(self, np.array([who], ids.dtype))):
                continue
            try:
                outcome = outcome_number(self.function(Entity(engine, who), intent, engine.world))
            except Exception as error:
                engine.common.faults.add(
                    f"the act {intent.kind} of {intent.character!r}", intent.character, error
                )
                outcome = FAILED
            if things.exists(who):
                self.agenda.outcome[who] = outcome


def outcome_number(outcome: Any) -> int:
    if not isinstance(outcome, str | None) or outcome not in OUTCOMES:
        raise unknown("outcome", outcome, OUTCOMES[1:])
    return OUTCOMES.index(outcome)
