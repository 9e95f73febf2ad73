"""What foragers keep and work with, as their kernels see it. Distances are in steps between cells."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.columns import blank, record
from witting.core.compile import Array, inline
from witting.minds.advice import NEEDS
from witting.space.cells import STEP_X, STEP_Y
from witting.space.frontier import Frontier

#: The primitives. The first four are also the sides of a cell.
ACTIONS: tuple[str, ...] = ("move_east", "move_south", "move_west", "move_north")
ACTIONS += ("wait", "inspect", "consume", "rest", "vocalize")
WAITS, INSPECTS, CONSUMES, RESTS, VOCALIZES = range(4, len(ACTIONS))

#: What it can be moved by. Of two that score the same, the earlier wins.
MOTIVES: tuple[str, ...] = ("flee", "hesitate", "vocalize", "rest", "explore", "answer")
MOTIVES += ("eat", "drink", "shelter", "bask", "socialize", "inspect", "approach")
FLEE, HESITATE, VOICE, DOZE, EXPLORE, ANSWER, EAT, DRINK, SHELTER, BASK, SOCIALIZE, STUDY, NEAR = range(
    len(MOTIVES)
)
#: The motives from ``EAT`` to ``STUDY`` are the desires that an object can arouse.
DESIRES = NEAR - EAT
NO_MOTIVE = len(MOTIVES)

CONFLICTS: tuple[str, ...] = ("hunger_vs_fear", "curiosity_vs_danger", "memory_vs_need", "call_vs_distrust")
CONFLICTS += ("comfort_vs_exploration", "thought_vs_instinct")
HUNGER_FEAR, CURIOSITY_DANGER, MEMORY_NEED, CALL_DISTRUST, COMFORT_EXPLORATION, THOUGHT_INSTINCT = range(6)

#: The predicates that it reads. Those from ``valence`` on are its own opinions.
READS = ("looks_like", "food_value", "water_level", "blocks_movement", "locked")
OPINIONS = ("valence", "familiarity", "poison", "hurt", "trust")
LOOKS, FOOD, WATER, BLOCKS, LOCKED, VALENCE, FAMILIARITY, POISON, HURT, TRUST = range(10)

#: A subject of its facts. ``has`` is a mask of the predicates in ``value``, whose last is for all others.
#: The least ``rank`` of a ``group`` stands for it. ``heeded`` is its index among the ``KNOWN``, or -1.
ENTRY = record(
    value=("f8", TRUST + 2),
    rank="i8",
    **dict.fromkeys(("subject", "spot", "has", "heeded", "sort", "group"), "i4"),
)
NO_RANK = 1 << 62
#: The entries of one sort. ``heeded`` is the nearest one's. It has a ``rank`` only while that is sought.
GROUP = blank(record(rank="i8", heeded="i8"), rank=NO_RANK, heeded=-1)
#: A thing that it heeds. ``felt`` is the threat at its body, ``peak`` that at the thing, and ``recalled``
#: what memory adds. ``poison`` and ``trust`` are NaN with no such fact.
KNOWN = record(
    desire=("f8", DESIRES),
    **dict.fromkeys(("felt", "peak", "recalled", "novelty", "uncertainty"), "f8"),
    **dict.fromkeys(("valence", "poison", "hurt", "trust"), "f8"),
    **dict.fromkeys(("subject", "spot", "sort", "page", "distance", "source"), "i4"),
    **dict.fromkeys(("in_view", "shunned", "edible", "drinkable", "blocks", "snag"), "?"),
)
#: Who is deciding, and how many tidings it has told, and how many episodes among them.
TALLY = record(who="i4", told="i4", episodes="i4")
#: Where something is that it would walk round, and its index among the ``KNOWN``, or that of one like it.
SNAG = record(spot="i4", like="i4")
#: A search for a way keeps within this many cells of the forager, along each axis.
REACH = 63
WINDOW = 2 * REACH + 1

#: The best course for one motive: to get within ``reach`` of ``spot``, and then do ``deed``. ``pull`` is what
#: advice adds. ``fear`` and ``memory`` were taken off ``desire``. ``action`` is -1 unless it was worked out.
OPTION = record(
    **dict.fromkeys(("score", "pull", "desire", "fear", "memory"), "f8"),
    **dict.fromkeys(("subject", "spot"), "i4"),
    **dict.fromkeys(("reach", "deed", "action", "veto"), "i1"),
)

#: How it stood at its last decision. ``menace`` is the worst threat's index among what it knew, or -1.
#: ``listed``, ``known`` and ``snags`` count what is on its desk; ``snags`` is -1 until they are needed.
#: ``stung`` is what has just hurt it by being near, or -1.
#: ``instinct`` is the best score without advice, and ``misgiving`` its fear of the course that it was on.
MOOD = record(
    want=("f8", len(NEEDS)),
    **dict.fromkeys(
        ("hunger", "thirst", "energy", "fear", "comfort", "health", "temperature", "boredom"), "f8"
    ),
    **dict.fromkeys(("wariness", "danger", "pull", "instinct", "misgiving"), "f8"),
    **dict.fromkeys(("spot", "listed", "known", "menace", "snags", "stung"), "i4"),
)

#: What it carries from one decision to the next. ``path`` holds ``steps`` sides, two bits each, from
#: ``origin`` towards ``bound_for``; ``dread`` sums up the dangers that it was planned round.
NOTES = record(
    **dict.fromkeys(("misgiving", "call", "call_trust", "warning"), "f8"),
    strain=("f8", len(CONFLICTS)),
    **dict.fromkeys(("decided_at", "next_at", "paused_until", "voiced_at", "addressed_at"), "i8"),
    **dict.fromkeys(
        ("call_until", "answer_until", "warned_until", "barred_until", "avoided_since", "overruled_at"), "i8"
    ),
    torn_at=("i8", len(CONFLICTS)),
    path="i8",
    dread="i8",
    **dict.fromkeys(
        ("subject", "to", "goal", "origin", "bound_for", "steps", "barred", "bumped", "noise"), "i4"
    ),
    **dict.fromkeys(
        ("caller", "call_spot", "answered", "warned", "avoided", "avoidances", "about", "overruled_on"), "i4"
    ),
    **dict.fromkeys(("motive", "chosen", "action", "conflict", "outcome", "overruled"), "i1"),
    rewarded="?",
    walking="?",
    plain="?",
)
_NOBODY: tuple[str, ...] = ("subject", "to", "goal", "barred", "bumped", "noise", "caller", "answered")
_NOBODY += ("warned", "avoided", "about")
_NEVER = ("decided_at", "voiced_at", "addressed_at", "torn_at")
SHUN = record(until="i8", subject="i4")
#: It notes when it was last in each square of this many cells, in a table that wraps round every eight.
SQUARE, VISIT = 4, record(square="i4", time="i4")

BLANKS = {
    "notes": blank(
        NOTES,
        **dict.fromkeys(_NOBODY, -1) | dict.fromkeys(_NEVER, NEVER),
        motive=NO_MOTIVE,
        chosen=NO_MOTIVE,
        action=WAITS,
        conflict=-1,
    ),
    "mood": blank(MOOD, menace=-1, spot=-1),
    "options": np.full(len(MOTIVES), blank(OPTION, score=-math.inf, subject=-1, spot=-1, action=-1)),
    "shunned": np.zeros(6, SHUN),
    "visits": np.zeros(64, VISIT),
}


class Lore(NamedTuple):
    """What is the same for all. ``role[predicate]`` is its index in an entry's ``value``.

    ``falloff[cue, distance]`` is the share of an emission that arrives. ``channel[cue]`` is its column among
    the scents, and ``level[resource]`` its column in a body, or -1.
    """

    pages: Array
    page_of: Array
    role: Array
    falloff: Array
    channel: Array
    level: Array


class Land(NamedTuple):
    """By rows of cells: a bit for each way that can be walked from each, and the ``cost`` if there is any."""

    exits: Array
    floor: Array
    cost: Array
    width: int
    cell_size: float
    offset: float


class Desk(NamedTuple):
    """One thread's working space. ``where[id]`` may be an index into ``entries``.

    ``sorts`` lists the ``groups`` that were met. ``risk`` and the frontier are over a window of cells
    round the forager; ``risk`` is left all zero.
    """

    entries: Array
    known: Array
    snags: Array
    groups: Array
    sorts: Array
    where: Array
    in_mind: Array
    tally: Array
    risk: Array
    frontier: Frontier


class Self(NamedTuple):
    """One forager's rows, for one decision."""

    settings: Any
    notes: Any
    mood: Any
    advice: Any
    options: Array
    shunned: Array
    whiffs: Array
    tidings: Array
    tally: Any
    now: int


@inline
def steps_between(one: int, other: int) -> int:
    return abs((one & 0xFFFF) - (other & 0xFFFF)) + abs((one >> 16) - (other >> 16))


@inline
def beside(spot: int, side: int) -> int:
    return spot + STEP_X[2 * side] + (STEP_Y[2 * side] << 16)  # type: ignore[no-any-return]


@inline
def cell_at(land: Land, spot: int) -> int:
    return (spot >> 16) * land.width + (spot & 0xFFFF)


@inline
def after(now: int, seconds: float) -> int:
    return now + int(seconds * SECOND + 0.5)


@inline
def shun(me: Self, subject: int) -> None:
    """Leave something alone for a while, in place of whatever was to be left alone for the least longer."""
    soonest = me.shunned[0]
    for entry in me.shunned:
        if entry.until < soonest.until:
            soonest = entry
    soonest.subject, soonest.until = subject, after(me.now, me.settings.patience)
