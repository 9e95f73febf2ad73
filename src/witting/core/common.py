"""What every part of a world may read: the time, the layout and the vocabulary. None of it is secret."""

from functools import cached_property
from typing import Any

from witting.core.clock import Clock
from witting.core.events import Faults
from witting.core.guises import Guises
from witting.core.names import Names, Symbols
from witting.core.predicates import Predicates

DEFAULT_HISTORY = 6


class Common:
    """``space`` is the layout as built; ``world.edit`` replaces it."""

    def __init__(self, space: Any, seed: int, threads: int) -> None:
        self.space = space
        self.seed = seed
        self.threads = threads
        self.clock = Clock()
        self.names = Names()
        self.symbols = Symbols()
        self.predicates = Predicates(self.symbols)
        self.faults = Faults()
        #: The light that is everywhere, from 0 to 1.
        self.ambient = 1.0
        #: How many of its past intents each character keeps for ``why``. At zero, no history is kept.
        self.history = DEFAULT_HISTORY

    @cached_property
    def guises(self) -> Guises:
        return Guises(self.symbols)
