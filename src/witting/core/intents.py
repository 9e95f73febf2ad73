"""What a mind wants done."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from witting.core.columns import blank, record
from witting.core.errors import unknown
from witting.core.names import Name

#: The built-in kinds, by number. Users' acts follow them.
KINDS: tuple[str, ...] = ("none", "wait", "go", "face", "open", "close", "sound", "consume", "tell", "share")
NONE, WAIT, GO, FACE, OPEN, CLOSE, SOUND, CONSUME, TELL, SHARE = range(len(KINDS))
KINDS += ("use", "get", "drop", "inspect", "rest")
USE, GET, DROP, INSPECT, REST = range(SHARE + 1, len(KINDS))
#: Words for ``what``: a walk that takes the link to a neighbouring place, and the two things to consume.
DIRECT, FOOD_WORD, WATER_WORD = "direct", "food", "water"

OUTCOMES = (None, "done", "blocked", "failed")
UNDER_WAY, DONE, BLOCKED, FAILED = range(len(OUTCOMES))

#: An intent as minds write it and acts read it. A missing number is NaN, a missing id or spot -1, and
#: ``what`` is a symbol. ``to`` is a spot, and ``x``, ``y``, ``z`` the exact point. ``aimed`` says that
#: the arbiter took them from the target. A speech's ``what`` is the tags that it claims. The value that it
#: claims is ``to``, or else ``x`` in a ``form`` that is not ``ABSENT``.
INTENT = record(
    **dict.fromkeys(("x", "y", "z", "next_x", "next_y", "next_z", "facing", "speed", "amount"), "f8"),
    **dict.fromkeys(("to", "next", "target", "what", "subject"), "i4"),
    kind="u2",
    shared="?",
    aimed="?",
    predicate="u1",
    form="u1",
    gone="?",
    private="?",
)
NO_INTENT = blank(INTENT, facing=np.nan, speed=np.nan, amount=np.nan, to=-1, next=-1, target=-1)

_KEYWORDS: tuple[str, ...] = ("to", "target", "facing", "speed", "what", "amount", "shared")
_KEYWORDS += ("subject", "predicate", "value", "tags", "gone", "private")


@dataclass(slots=True, init=False, repr=False)
class Intent:
    """What a character wants to do this step.

    ``kind`` is a built-in act or one of the user's. ``to`` is a position. ``target`` is a name, which
    stands for where the character believes that it is. ``what`` and ``amount`` are for the act to read.
    With ``shared``, many walkers with one goal follow one flow field.

    ``tell`` and ``share`` pass on a fact about ``subject``; ``predicate`` is its location by default. With
    ``value`` or ``tags`` they claim that, true or not, and with ``gone`` that its spot is empty. A ``tell``
    is addressed to ``target``, is as loud as ``amount``, and if ``private`` is not overheard.

    The intents that a step returns also have ``character``, and for a walk ``next``: the point to head
    for now.
    """

    kind: str
    to: Any
    target: Name | None
    facing: float | None
    speed: float | None
    what: Any
    amount: float | None
    shared: bool
    subject: Name | None
    predicate: str | None
    value: Any
    tags: Any
    gone: bool
    private: bool
    next: Any
    character: Name | None

    def __init__(
        self,
        kind: str,
        to: Any = None,
        *,
        target: Name | None = None,
        facing: float | None = None,
        speed: float | None = None,
        what: Any = None,
        amount: float | None = None,
        shared: bool = False,
        subject: Name | None = None,
        predicate: str | None = None,
        value: Any = None,
        tags: Any = None,
        gone: bool = False,
        private: bool = False,
        **misspelt: Any,
    ) -> None:
        if misspelt:
            raise unknown("Intent keyword", next(iter(misspelt)), _KEYWORDS)
        self.kind, self.to, self.target, self.facing, self.speed = kind, to, target, facing, speed
        self.what, self.amount, self.shared = what, amount, shared
        self.subject, self.predicate, self.value = subject, predicate, value
        self.tags, self.gone, self.private = tags, gone, private
        self.next = self.character = None

    def __repr__(self) -> str:
        given = ((name, getattr(self, name)) for name in (*_KEYWORDS, "next"))
        shown = [f"{name}={value!r}" for name, value in given if value is not None and value is not False]
        return f"Intent({', '.join([repr(self.kind), *shown])})"
