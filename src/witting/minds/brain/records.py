"""How brains are laid out."""

from typing import NamedTuple

from witting.core.columns import blank, record
from witting.core.compile import Array
from witting.core.genes import SCRIPTS
from witting.memory.ledger import Slots

USING, TAKING, APPROACHING, LOOKING, RETREATING, GETTING, DROPPING = range(7)
EXPRESSING, RESTING, GOING_LEFT, GOING_RIGHT = range(7, len(SCRIPTS))
#: How far an action has got.
PHASES = (None, "approaching", "acting", "pausing")
IDLE, ON_THE_WAY, ACTING, PAUSING = range(len(PHASES))
#: What a kernel leaves to be filled into an intent: a spot's centre, the end of a stroll, or words.
WHOLE, CENTRE, STROLL, WORDS = range(4)
PLACES, ROOMS, FLOOR = range(3)
#: In ``Tables.ways``, after the drives for ``rooms.WAYS``.
WAITING = 4
#: An action is the number ``category << VERB_BITS | verb``. The category ``self`` is 0.
VERB_BITS, VERB_MASK, NO_ACTION = 8, 255, -1

#: The input lobes for one category. ``seen`` is its representative's id plus one, or 0, and ``x`` and ``y``
#: are where that was. Its smell is ignored for ``stale`` more seconds, having led to nothing.
NOTICE = record(**dict.fromkeys(("x", "y", "vision", "smell", "noun", "stale"), "f4"), seen="i4")

#: What a creature is doing. It has made no progress ``since`` then, ``nearest`` is the least distance that
#: it has reached, and it pauses ``until`` then. ``x``, ``y``, ``z`` and ``goal`` are the end of a stroll,
#: which among places ``luck`` picks.
#: ``need`` is a drive that a smell's gradient has raised. ``told`` is how strongly the verb lobe fires,
#: for ``told_verb``, and of ``told_category`` or with -1 of any. ``issued`` is its last intent's kind.
CONDUCT = record(
    **dict.fromkeys(("x", "y", "z", "was_x", "was_y", "nearest", "told"), "f8"),
    **dict.fromkeys(("since", "until", "need_until", "stepped"), "i8"),
    **dict.fromkeys(("action", "target", "goal", "need", "need_spot", "saying", "luck"), "i4"),
    **dict.fromkeys(("told_verb", "told_category"), "i2"),
    issued="u2",
    phase="u1",
    unfinished="u1",
    **dict.fromkeys(("exploring", "curious", "let_down"), "?"),
)
NO_CONDUCT = blank(CONDUCT, stepped=-1, action=NO_ACTION, target=-1, goal=-1, need=-1)

#: ``dreamt`` counts the instincts that it has had. ``dozing`` says that it fell asleep by itself.
LIFE = record(born="i8", breed="i4", dreamt="i4", male="?", dozing="?")
#: The last ``age`` that it was given, or -1; and the seal of the last ``learnt`` weights, or 0.
GIVEN = record(age="i8", learnt="u8")
NONE_GIVEN = blank(GIVEN, age=-1)

#: What a symbol means to a breed: as tags a ``category``, and as words a ``verb``, a ``noun`` and a
#: ``drive``. Each is -1 for none.
MEANING = record(**dict.fromkeys(("category", "verb", "noun", "drive"), "i2"))

#: The best of a category that is in sight, while a creature looks round.
CANDIDATE = record(away="f8", row="i8", subject="i4", count="i4")


class Weights(NamedTuple):
    """Each creature has a block of rows, one for each action of which it has learnt anything.

    A row has a ``short`` and a ``long`` weight for each drive, and is ``restless`` while those differ.
    """

    heads: Array
    action: Array
    restless: Array
    short: Array
    long: Array


class Lobes(NamedTuple):
    """By id. ``notice`` and ``stimulus`` are also by category, and ``drive`` by drive."""

    temper: Array
    stream: Array
    conduct: Array
    notice: Array
    stimulus: Array
    drive: Array


class Tables(NamedTuple):
    """A genome in one world: by category, by verb, by drive, by way, and by symbol."""

    at_random: Array
    channel: Array
    script: Array
    word: Array
    level: Array
    ways: Array
    meaning: Array


class Inputs(NamedTuple):
    """What the creatures know. ``heard[ears[i]:ears[i + 1]]`` reached the one with id ``i``."""

    own: Array
    level: Array
    slots: Slots
    whiff: Array
    heard: Array
    ears: Array
    intent: Array
    outcome: Array


class Ground(NamedTuple):
    """The space: ``PLACES``, ``ROOMS`` or ``FLOOR``. A thing is at hand within ``near``."""

    kind: int
    pace: float
    near: float
    first: Array
    to: Array
    passage: Array
