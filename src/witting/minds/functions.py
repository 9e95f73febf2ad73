"""Users' minds: plain functions from ``Me`` to an intent."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from witting.core.columns import Ids
from witting.core.compile import Array
from witting.core.intents import NONE, WAIT, Intent
from witting.core.streams import Random
from witting.minds.history import Deliberation, History
from witting.minds.knowledge import Knowledge
from witting.minds.me import Me
from witting.minds.noises import aim_at_floor
from witting.minds.system import Mind, MindSystem

MindFunction: TypeAlias = Callable[[Me], Intent | None]


class _Function(Mind):
    keyword = "function"


class FunctionMinds(MindSystem):
    """The world saves ``functions`` and ``states`` itself, since it takes plugins to find them again."""

    keyword = _Function.keyword

    def __init__(self, knowledge: Knowledge, history: History | None = None) -> None:
        super().__init__(knowledge, _Function)
        self.history = history or History(0)
        self.functions: dict[int, MindFunction] = {}
        self.states: dict[int, dict[Any, Any]] = {}
        self._randoms: dict[int, Random] = {}
        #: The tick in which each last read its ``me.advice``.
        self.consulted: dict[int, int] = {}

    def enrol(self, ids: Array, mind: MindFunction) -> None:
        super().enrol(ids, _Function())
        self.functions.update(dict.fromkeys(ids.tolist(), mind))

    def dismiss(self, ids: Ids) -> None:
        super().dismiss(ids)
        for who in np.atleast_1d(ids).tolist():
            for table in (self.functions, self.states, self._randoms, self.consulted):
                table.pop(who, None)

    def mind_of(self, who: int) -> MindFunction:
        return self.functions[who]

    def random(self, who: int) -> Random:
        if who not in self._randoms:
            self._randoms[who] = Random(self.roster, who)
        return self._randoms[who]

    def thought(self, who: int) -> Deliberation:
        """Where a mind's reading and weighing in this step is noted; with history off, it is not kept."""
        common, thoughts = self.knowledge.common, self.history.thoughts
        thought = Deliberation(common.clock.now)
        if common.history:
            thoughts[who] = thought
        return thought

    def deliberation(self, who: int) -> Deliberation | None:
        return self.history.thoughts.get(who)

    def urgency(self, ids: Array) -> Array:
        """Advice takes over only an idle mind that did not look at it."""
        idle = np.isin(self.knowledge.agenda.intent["kind"][ids], (NONE, WAIT))
        read = [self.consulted.get(who) == self.knowledge.common.clock.ticks for who in ids.tolist()]
        return np.where(idle & ~np.array(read), 0.0, 1.0)

    def decide(self, ids: Array) -> None:
        """A mind that holds the world may change it, so each is looked up only when its turn comes."""
        agenda, common = self.knowledge.agenda, self.knowledge.common
        for who in ids.tolist():
            try:
                function = self.functions.get(who)
                intent = None if function is None else function(Me(self, who))
                if intent is not None and who in self.functions and not agenda.ordered[who]:
                    agenda.intent[who] = agenda.encode(intent)
            except Exception as error:
                common.faults.add(f"the mind of {common.names.of[who]!r}", common.names.of[who], error)
        aim_at_floor(self.knowledge, ids)
