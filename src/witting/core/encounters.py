"""What characters get from objects and from each other at close quarters: effects felt, and words."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.columns import Columns, State, blank, record
from witting.core.common import Common
from witting.core.guide import Guide, Look
from witting.core.names import Name

#: The levels of a body that objects act on.
RESOURCES = ("hunger", "thirst", "energy", "fear", "comfort", "health", "temperature", "boredom")
HUNGER, THIRST, ENERGY, FEAR, COMFORT, HEALTH, TEMPERATURE, BOREDOM = range(len(RESOURCES))
#: Effects that last are given per this many seconds.
BEAT = 0.5

#: What one object did to a character since its mind last looked; ``subject`` is -1 if nothing has.
#: ``poison`` is the health that consuming it takes, or NaN if that was not revealed. ``rate`` is the health
#: lost in a second. ``looks`` is its ``looks_like``.
IMPACT = record(
    change=("f8", len(RESOURCES)), familiarity="f8", poison="f8", rate="f8", subject="i4", looks="i4"
)
CONSUMING, INSPECTING, NEARING = range(3)
NO_IMPACT = blank(IMPACT, subject=-1)

#: All that a fast mind makes of speech or a gesture.
TONES = ("other", "call", "praise", "scold")
OTHER, CALL, PRAISE, SCOLD = range(len(TONES))
#: ``text`` and ``gesture`` are symbols, and ``spot`` is roughly where it came from.
ADDRESS = record(loudness="f8", time="i8", speaker="i4", spot="i4", text="i4", gesture="i4", tone="u1")


@dataclass(frozen=True, slots=True)
class Address:
    """The last words that a character heard, or gesture that it saw. ``loudness`` is from 0 to 1."""

    speaker: Name
    tone: str
    loudness: float
    time: float
    text: str | None
    gesture: str | None


class Encounters(Columns):
    """``impact[id, how]`` is an ``IMPACT``, and ``address[id]`` an ``ADDRESS``."""

    def __init__(self, common: Common) -> None:
        super().__init__(impact=np.full(3, NO_IMPACT), address=blank(ADDRESS, time=NEVER, speaker=-1))
        self._common = common
        self.guide = Guide(common)

    def state(self, count: int) -> State:
        return super().state(count) | {"looks": self.guide.looks[1:]}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        for fields in state["looks"]:
            look: list[Any] = [tuple(each) if isinstance(each, list) else each for each in fields]
            self.guide.enter(Look(*look))

    def address_of(self, who: int) -> Address | None:
        if who >= len(self.address) or self.address[who]["speaker"] < 0:
            return None
        loudness, time, speaker, _, text, gesture, tone = self.address[who].item()
        names, symbols = self._common.names.of, self._common.symbols
        return Address(names[speaker], TONES[tone], loudness, time / SECOND, symbols[text], symbols[gesture])
