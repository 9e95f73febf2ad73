"""A field guide: what each look that an object can have tells an onlooker. It holds no secret.

A character's ``looks_like`` fact about an object is its way in. Opinions are facts about a *kind*, such as
``kind:toadstool``, which stands for all objects with one label.
"""

from typing import NamedTuple

import numpy as np

from witting.core.columns import blank, record
from witting.core.common import Common
from witting.core.names import KIND

#: What an object can give off. The first six are channels; sound and light are the engine's own.
CUES = ("food_smell", "water_smell", "home_smell", "danger_smell", "heat", "cold", "sound", "light")
FOOD_SMELL, WATER_SMELL, HOME_SMELL, DANGER_SMELL, HEAT, COLD, NOISE, GLOW = range(len(CUES))
AFFORDANCES = ("edible", "drinkable", "enterable", "shelter", "inspectable", "social_like", "movable")
#: The share of each of those channels that is left after a step, unless a world changes it.
DECAYS = (0.78, 0.78, 0.78, 0.68, 0.67, 0.67)
#: The predicate whose value is a look's name.
LOOKS_LIKE = "looks_like"

#: A look as kernels read it. ``kind`` is the id of its kind, or -1.
OUTWARD = record(cue=("f8", len(CUES)), mystery="f8", kind="i4", **dict.fromkeys(AFFORDANCES, "?"))


class Look(NamedTuple):
    """All that shows of an object. ``mystery`` is the least uncertainty about it, until it is revealed."""

    label: str
    glyph: str
    cues: tuple[float, ...]
    affordances: tuple[bool, ...]
    visual: tuple[str, ...]
    smell: tuple[str, ...]
    touch: tuple[str, ...]
    mystery: float


class Guide:
    """``pages[page_of[symbol]]`` is the ``OUTWARD`` for a value of ``looks_like``.

    Page 0 tells nothing. It is the last symbol's too, which can stand for any beyond.
    """

    def __init__(self, common: Common) -> None:
        self._common = common
        self._symbols: dict[Look, int] = {}
        self._variants: dict[str, int] = {}
        self.looks: list[Look | None] = [None]
        self.pages = np.full(1, blank(OUTWARD, kind=-1))
        self.page_of = np.zeros(1, np.int32)
        self.decays: tuple[float, ...] = DECAYS

    def enter(self, look: Look) -> int:
        """The symbol of a look's name: its label, with a number if another look has that label already."""
        if look in self._symbols:
            return self._symbols[look]
        page, symbol = len(self.looks), 0
        while not symbol or self.page(symbol):
            variant = self._variants[look.label] = self._variants.get(look.label, 0) + 1
            symbol = self._common.symbols.enter(look.label + f" ({variant})" * (variant > 1))
        if page == len(self.pages):
            self.pages = np.concatenate([self.pages, np.zeros_like(self.pages)], dtype=OUTWARD)
        if symbol >= len(self.page_of) - 1:
            self.page_of = np.pad(self.page_of, (0, symbol + 2))
        self.pages[page] = (
            look.cues,
            look.mystery,
            self._common.names.enter(KIND + look.label),
            *look.affordances,
        )
        self.page_of[symbol], self._symbols[look] = page, symbol
        self.looks.append(look)
        return symbol

    def page(self, symbol: int) -> int:
        return int(self.page_of[symbol]) if symbol < len(self.page_of) else 0
