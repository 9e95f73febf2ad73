"""Advice: a directive that leans on a character's mind for a while, and what the mind reports back.

A kernel takes ``knowledge.advice.open()``, and reads and marks its character's row of it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from witting.core import checks
from witting.core.clock import SECOND
from witting.core.columns import Columns, Ids, State, blank, record
from witting.core.common import Common
from witting.core.compile import Array, inline
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import Name

DIRECTIVES: tuple[str, ...] = ("none", "approach", "avoid", "inspect", "consume", "rest", "seek_shelter")
DIRECTIVES += ("explore", "vocalize")
NO_DIRECTIVE, APPROACH, AVOID, INSPECT, PARTAKE, REPOSE, SEEK_SHELTER, ROAM, VOCALIZE = range(len(DIRECTIVES))
#: These need a target. ``seek_shelter`` may have one.
AIMED = ("approach", "avoid", "inspect", "consume")
#: What a directive of strength 1 adds to the utility of an action.
MOST_PULL = 0.3

#: The needs that a priority can multiply, and by how much.
NEEDS = ("hunger", "thirst", "rest", "safety", "comfort", "curiosity", "company")
HUNGER, THIRST, REST, SAFETY, COMFORT, CURIOSITY, COMPANY = range(len(NEEDS))
LEAST_PRIORITY, MOST_PRIORITY = 0.5, 1.5
#: The levels of a body that stand for a need.
LEVELS = {"hunger": "hunger", "thirst": "thirst", "fear": "safety", "pain": "safety", "cold": "comfort"}
LEVELS |= {"tiredness": "rest", "sleepiness": "rest", "boredom": "curiosity", "loneliness": "company"}
LEVELS |= dict.fromkeys(("hunger_protein", "hunger_carbohydrate", "hunger_fat"), "hunger")
LEVELS |= {"coldness": "comfort", "hotness": "comfort"}

#: The major events, which bring a thought forward.
STIRS: tuple[str, ...] = ("placed", "noticed", "consumed", "harmed", "frightened", "spoken_to", "failing")
STIRS += ("avoiding", "sheltered", "torn")
PLACED, NOTICED, CONSUMED, HARMED, FRIGHTENED, SPOKEN_TO, FAILING, AVOIDING, SHELTERED, TORN = range(
    len(STIRS)
)

#: What has come of a directive. One that was followed in any step counts as followed.
FATES = ("ignored", "vetoed", "followed")
IGNORED, VETOED, FOLLOWED = range(len(FATES))
#: Why a directive was vetoed.
VETOES = (None, "impossible", "lethal", "too afraid", "a pressing need", "busy")
NO_VETO, IMPOSSIBLE, LETHAL, AFRAID, NEEDY, BUSY = range(len(VETOES))

#: A directive stands from ``since`` to ``until``, when the engine takes it and the priorities away.
#: ``stirred`` has a bit for each event since the last thought, and ``about`` has each one's subject or -1.
#: ``stage`` is for ``steering``.
ADVICE = record(
    strength="f8",
    priority=("f8", len(NEEDS)),
    since="i8",
    until="i8",
    target="i4",
    about=("i4", len(STIRS)),
    stirred="u2",
    directive="u1",
    fate="u1",
    veto="u1",
    stage="u1",
    finished="?",
)
_NEVER = 2**62
#: The pace of thought is counted in beats: this many microseconds, or the world's step if that is longer.
BEAT = SECOND // 2
#: The beats for which a directive stands, unless it is given a time.
LIFETIME = 40


@inline
def pull(row: Any) -> float:
    """What to add to the utility of an action that serves the directive."""
    return 0.0 if row.directive == NO_DIRECTIVE or row.finished else MOST_PULL * float(row.strength)


@inline
def stir(row: Any, event: int, subject: int) -> None:
    """Report a major event. It costs two writes, whether or not the character has a ``Thinker``."""
    row.stirred |= 1 << event
    row.about[event] = subject


@inline
def follow(row: Any, finished: bool) -> None:
    """Report that this step's action serves the directive. Once ``finished``, it pulls no more."""
    row.fate, row.veto = FOLLOWED, NO_VETO
    row.finished |= finished


@inline
def veto(row: Any, reason: int) -> None:
    """Report that the directive was overruled in this step."""
    row.fate, row.veto = max(row.fate, VETOED), reason


@dataclass(frozen=True, slots=True)
class Advice:
    """The directive that stands for a character. Times are in seconds."""

    directive: str
    target: Name | None
    #: From 0 to 1.
    strength: float
    since: float
    until: float
    #: What each need is multiplied by, where that is not 1.
    priorities: dict[str, float]
    #: ``"followed"``, ``"vetoed"`` or ``"ignored"``, so far; and why it was last vetoed.
    fate: str
    veto: str | None
    #: Whether it has been carried out.
    finished: bool

    @property
    def pull(self) -> float:
        """What to add to the score of an option that serves it: at most 0.3."""
        return 0.0 if self.directive == "none" or self.finished else MOST_PULL * self.strength


class Advices(Columns):
    """``rows[id]`` is an ``ADVICE``, and ``ended[id]`` the one before; ``fates[id]`` counts all that ended.

    One that is ``steered`` had its last intent replaced, perhaps by a walk to its ``goal``.
    """

    def __init__(self, common: Common) -> None:
        super().__init__(
            rows=blank(ADVICE, priority=1, target=-1, about=-1, until=_NEVER),
            ended=blank(record(since="i8", directive="u1", fate="u1", veto="u1")),
            steered=False,
            goal=blank(record(spot="i8", x="f8", y="f8", z="f8")),
            fates=np.zeros(len(FATES), np.int64),
        )
        self._common = common
        #: Whether this world has any use for advice. Until it has, none of this is part of its state.
        self.used = False
        #: When the next advice ends.
        self.next_end = _NEVER
        #: Whether anyone is ``steered``.
        self.steering = False

    def open(self) -> Array:
        """``rows``, with one for every name."""
        self.used = True
        self.fit(len(self._common.names))
        return self.rows

    @property
    def standing(self) -> bool:
        """Whether anyone has advice."""
        return self.next_end != _NEVER

    def stir(self, ids: Ids, event: int, subjects: Ids = -1) -> None:
        """Report a major event from outside a kernel, for one character or an array of them."""
        rows = self.open()
        rows["stirred"][ids] |= 1 << event
        rows["about"][ids, event] = subjects

    def give(
        self, who: int, directive: str, target: int, strength: float, span: int, priorities: list[float]
    ) -> None:
        """Replace a character's advice with this, which has been checked, for ``span`` microseconds."""
        row, now = self.open()[who], self._common.clock.now
        self.end(who)
        row["directive"], row["target"], row["strength"] = DIRECTIVES.index(directive), target, strength
        row["priority"], row["since"], row["until"] = priorities, now, now + span
        self.next_end = min(self.next_end, now + span)

    def end(self, who: int) -> None:
        row = self.rows[who]
        if row["directive"] != NO_DIRECTIVE:
            self.fates[who, row["fate"]] += 1
            self.ended[who] = row["since"], row["directive"], row["fate"], row["veto"]
        row["directive"] = row["fate"] = row["veto"] = row["strength"] = row["since"] = row["finished"] = 0
        row["priority"], row["target"], row["until"], row["stage"] = 1, -1, _NEVER, 0

    def lapse(self) -> None:
        """End all advice whose time is up."""
        for who in np.flatnonzero(self.rows["until"] < self._common.clock.now).tolist():
            self.end(who)
        self.next_end = int(self.rows["until"].min(initial=_NEVER))

    def tally(self, ids: Array) -> Array:
        """These characters' directives so far, counted by fate."""
        standing = self.rows["fate"][ids][self.rows["directive"][ids] != NO_DIRECTIVE]
        counts: Array = self.fates[ids].sum(axis=0) + np.bincount(standing, minlength=len(FATES))
        return counts

    def weighed(self, level: Array, names: list[str]) -> Array:
        """A table of bodies' levels, with those that stand for a need multiplied by its priority."""
        if not self.standing:
            return level
        weighed, count = level.copy(), min(len(level), len(self.rows))
        for column, name in enumerate(names):
            if name in LEVELS:
                weighed[:count, column] *= self.rows["priority"][:count, NEEDS.index(LEVELS[name])]
        return weighed

    def of(self, who: int) -> Advice | None:
        if who >= len(self.rows) or self.rows[who]["until"] == _NEVER:
            return None
        strength, priority, since, until, target, *_, directive, fate, reason, _, done = self.rows[who].item()
        return Advice(
            DIRECTIVES[directive],
            self._common.names.of[target] if target >= 0 else None,
            strength,
            since / SECOND,
            until / SECOND,
            {need: factor for need, factor in zip(NEEDS, priority.tolist(), strict=True) if factor != 1},
            FATES[fate],
            VETOES[reason],
            done,
        )

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self.steering = bool(self.steered.any())
        self.used, self.next_end = True, int(self.rows["until"].min(initial=_NEVER))


def read_directive(directive: Any, target: Any) -> str:
    """Check a directive's name, and that it has a target if it needs one."""
    if not isinstance(directive, str) or directive not in DIRECTIVES:
        raise unknown("directive", directive, DIRECTIVES)
    if target is None and directive in AIMED:
        raise WittingError(f"the directive {directive!r} needs a target")
    if target is not None and directive not in (*AIMED, "seek_shelter"):
        raise WittingError(f"the directive {directive!r} takes no target")
    return directive


def read_priorities(given: Any) -> list[float]:
    """Check factors by need, and return one for each of ``NEEDS``."""
    if not isinstance(given, Mapping | None):
        raise WittingError(f"priorities are factors by need, as in {{'hunger': 1.5}}, not {brief(given)}")
    for need in given or ():
        if need not in NEEDS:
            raise unknown("need", need, NEEDS)
    return [
        checks.number((given or {}).get(need, 1), f"the priority of {need}", LEAST_PRIORITY, MOST_PRIORITY)
        for need in NEEDS
    ]
