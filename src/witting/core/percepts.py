"""What passes between the senses and memory.

A sense lists the ids that each character perceives. Memory copies the outward ``Looks`` of those ids
and of no others. It then hands the sense what it ``Expected`` to find, and the sense says which of
those spots it would have noticed something in, and did not.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from witting.core.columns import Blocks, Columns, Ids, State, record
from witting.core.compile import Array, inline, kernel
from witting.core.gaze import Gaze
from witting.core.scents import Scents

if TYPE_CHECKING:
    from witting.core.encounters import Encounters

#: The kinds of entity that can be sensed, as bits.
THING, DOOR, PLACE = 1, 2, 4

#: How an entity appears. ``has`` is a mask of predicates, ``guise`` the symbol of its visible tags,
#: and ``shows`` its kind, or zero while it is absent or shut away. ``z`` is its height in a level.
LOOK = record(
    x="f8", y="f8", z="f8", has="i8", spot="i4", holder="i4", guise="i4", salience="u1", shows="u1", shut="?"
)

#: A sound as one listener got it. ``x``, ``y``, ``z``, ``spot`` and ``radius`` are a region. ``speaker`` is
#: -1 but for speech, which is ``to`` a listener or to -1, and concerns a ``subject`` and a ``predicate``.
HEARD = record(
    **dict.fromkeys(("x", "y", "z", "radius"), "f8"),
    time="i8",
    listener="u4",
    **dict.fromkeys(("spot", "kind", "speaker", "to", "subject", "predicate"), "i4"),
)

#: A remembered subject's flags. The low bits, one a sense, say which senses perceive it now. ``FELT``
#: marks a blocker that was bumped into.
MOST_SENSES = 12
IN_VIEW = (1 << MOST_SENSES) - 1
FELT, GONE, VAGUE, DETAILED = (1 << bit for bit in range(MOST_SENSES, 16))
#: With none of these set, a subject is expected at an exact spot, and is not in view.
SETTLED = IN_VIEW | GONE | VAGUE


class Looks(NamedTuple):
    """By id: a ``LOOK``, a number that changes when the entity does, and each predicate's value and form."""

    look: Array
    version: Array
    value: Array
    form: Array


class Percepts(NamedTuple):
    """One pass of one sense: ``heads[owner[who]]`` is the list of each character in ``due``.

    A higher ``signal`` is a clearer percept. A list may hold its own perceiver.
    """

    due: Array
    owner: Array
    heads: Array
    subject: Array
    signal: Array


class Expected(NamedTuple):
    """Where characters believe that things are: ``source[who]`` owns the slots, and is -1 for none.

    A character's own finds go in ``flags`` and ``gone``. Those against its faction's facts go in ``missed``,
    in the row that ``seats`` gives.
    """

    source: Array
    heads: Array
    subject: Array
    flags: Array
    spot: Array
    coords: Array
    holder: Array
    gone: Array
    missed: Array
    seats: Array


class Views:
    """The lists that one sense made in its last pass. ``view[who]`` owns a character's, or is -1.

    Characters who perceive the same may share a list.
    """

    def __init__(self) -> None:
        self.lists = Blocks(0.5, subject=np.uint32(0), signal=np.float32(0))
        self.owners = Columns(view=np.int32(-1))

    def percepts(self, due: Array) -> Percepts:
        columns = self.lists.columns
        return Percepts(due, self.owners.view, self.lists.heads, columns["subject"], columns["signal"])

    def of(self, who: int) -> list[int]:
        """The ids in a character's list."""
        view = self.owners.view
        if who >= len(view) or view[who] < 0:
            return []
        ids: list[int] = self.lists.columns["subject"][self.lists.span(view[who])].tolist()
        return ids

    def pairs(self) -> Array:
        """Every ``perceiver << 32 | subject``."""
        perceivers = np.flatnonzero(self.owners.view >= 0)
        views = self.owners.view[perceivers]
        perceivers = np.repeat(perceivers, self.lists.heads["count"][views])
        subjects = self.lists.columns["subject"][self.lists.rows(views)]
        pairs: Array = (perceivers << 32 | subjects)[perceivers != subjects]
        return pairs

    def empty(self, ids: Ids) -> None:
        self.owners.clear(ids)

    def state(self, count: int) -> State:
        """Only the lists in use are kept."""
        owners = self.owners.state(count)
        used = np.zeros(int(owners["view"].max(initial=-1)) + 2, np.bool_)
        used[owners["view"]] = True
        self.lists.heads["count"][: len(used) - 1][~used[:-1]] = 0
        return {"owners": owners, "lists": self.lists.state(len(used) - 1)}

    def restore(self, state: State, count: int) -> None:
        self.owners.restore(state["owners"], count)
        self.lists.restore(state["lists"], None)


class Sensed:
    """What every character perceived and heard in its last pass."""

    def __init__(self) -> None:
        self.views: dict[str, Views] = {}
        #: ``HEARD`` records, in order of listener.
        self.heard: Array = np.zeros(0, HEARD)
        #: The points that searchers watch, once a world has any.
        self.gaze: Gaze | None = None
        #: What was smelt, once a world has any nose.
        self.scents: Scents | None = None
        #: What objects did to them and what was said to them, once a world has either.
        self.encounters: Encounters | None = None

    def perceived(self, who: int) -> list[int]:
        return sorted({subject for views in self.views.values() for subject in views.of(who)} - {who})

    def pairs(self) -> Array:
        """Every ``perceiver << 32 | subject``, in order."""
        return np.unique(np.concatenate([np.zeros(0, np.int64), *(v.pairs() for v in self.views.values())]))

    def heard_by(self, who: int) -> Array:
        first, stop = _heard_span(self.heard, who) if len(self.heard) else (0, 0)
        return self.heard[first:stop]


@kernel
def _heard_span(heard: Array, who: int) -> tuple[int, int]:
    first, stop = 0, len(heard)
    while first < stop:
        middle = (first + stop) // 2
        first, stop = (middle + 1, stop) if heard[middle].listener < who else (first, middle)
    while stop < len(heard) and heard[stop].listener == who:
        stop += 1
    return first, stop


@inline
def position_of(items: Array, wanted: Any) -> int:
    """Where an item stands in an array that holds it at most once, or -1."""
    found = np.int32(0)
    for i in range(len(items)):
        found |= np.int32(i + 1) if items[i] == wanted else np.int32(0)
    return found - 1  # type: ignore[return-value]
