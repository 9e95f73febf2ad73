"""All that minds are handed."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from witting.core.columns import Columns, blank, record
from witting.core.common import Common
from witting.core.compile import Array
from witting.core.percepts import Sensed
from witting.memory.episodes import Episodes
from witting.memory.facts import Facts
from witting.minds.advice import Advices
from witting.minds.agenda import Agenda

if TYPE_CHECKING:
    from witting.memory.beliefs import Beliefs
    from witting.minds.psyche.system import Psyches

#: What a character feels of itself.
SELF = record(
    **dict.fromkeys(("x", "y", "z", "facing", "speed", "turn_rate", "eye_height", "danger", "warmth"), "f8"),
    spot="i4",
    squad="i4",
)


class Grab(NamedTuple):
    """Each of ``ids`` reaches for a subject that it takes to be within its ``reach``.

    The world says who is caught. For a miss it clears ``holding``, a column by id, so the mind may try again.
    """

    ids: Array
    subjects: Array
    reach: Array
    holding: Array


class Knowledge:
    """Percepts, facts, and copies of each character's own pose and body, made just before it decides."""

    def __init__(self, common: Common) -> None:
        self.common = common
        self.sensed = Sensed()
        self.facts = Facts(common)
        self.episodes = Episodes(common, self.facts)
        self.psyches: Psyches | None = None
        self.agenda = Agenda(common)
        self.advice = Advices(common)
        #: ``own[id]`` is a ``SELF``. ``level[id, i]`` is the body's ``levels[i]``, or NaN if it has none.
        self.selves = Columns(own=blank(SELF), level=np.zeros(0))
        self.levels: list[str] = []
        #: Events that minds report in this step: a kind, and the ids of its characters and their subjects.
        self.news: list[tuple[str, Array, Array] | tuple[str, Array, Array, dict[str, Any]]] = []
        self.grabs: list[Grab] = []

    @cached_property
    def beliefs(self) -> "Beliefs":
        from witting.memory.beliefs import Beliefs

        return Beliefs(self.common, self.facts)

    @property
    def beliefs_if_any(self) -> "Beliefs | None":
        return vars(self).get("beliefs")

    def with_psyches(self) -> "Psyches":
        if self.psyches is None:
            from witting.minds.psyche.system import Psyches

            self.psyches = Psyches(self)
        return self.psyches
