"""What every act has in common."""

from abc import ABC, abstractmethod

from witting.core.compile import Array
from witting.minds.knowledge import Knowledge
from witting.truth.truth import Truth

#: How many cells away a thing can be touched: the next cell, diagonals included.
ARMS_LENGTH = 1.5


class Act(ABC):
    """Carries out one kind of intent, for all who hold it in this step."""

    #: How near, in cells or a level's metres, the target or ``to`` has to be; among places, in the same one.
    reach: float | None = None
    #: Whether a ``target`` stands for where the character believes it to be.
    aims = False

    def __init__(self, truth: Truth, knowledge: Knowledge) -> None:
        self.truth, self.knowledge, self.agenda = truth, knowledge, knowledge.agenda

    @abstractmethod
    def perform(self, ids: Array) -> None:
        """Act on these characters' intents, and set the outcome of each that ends."""
