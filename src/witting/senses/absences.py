"""Finding that something is not where it was expected."""

from typing import NamedTuple

import numpy as np

from witting.core.compile import Array, inline, unsigned
from witting.core.machine import Marks, new_marks
from witting.core.percepts import GONE, Expected, Percepts


class Search(NamedTuple):
    """One thread's working space. By id, ``seen`` and ``slots`` say where one character's lists hold it.

    They are never wiped, so the list itself has to confirm a match.
    """

    marks: Marks
    seen: Array
    slots: Array


def new_search(size: int) -> Search:
    return Search(new_marks(size), np.zeros(size, np.uint32), np.zeros(size, np.uint32))


@inline
def _index(items: Array, places: Array) -> None:
    for place in range(len(items)):
        places[items[place]] = place


@inline
def _place(items: Array, places: Array, wanted: int) -> int:
    place = np.int64(places[unsigned(wanted)])
    return place if place < len(items) and items[unsigned(place)] == wanted else -1  # type: ignore[return-value]


@inline
def mark_absent(
    expected: Expected, percepts: Percepts, look: Array, who: int, empty: Array, now: int, search: Search
) -> None:
    """Mark the subjects of these slots gone, given that the sense would have found them at their spots."""
    source, seat, indexed = expected.source[who], expected.seats[who], False
    head, view = expected.heads[source], percepts.heads[percepts.owner[who]]
    seen = percepts.subject[view.start : view.start + view.count]
    subjects = expected.subject[head.start : head.start + head.count]
    for slot in empty:
        at = head.start + slot
        if source != who and expected.missed[seat, slot]:
            continue
        holder = expected.holder[at] - 1 if len(expected.holder) else -1
        if not indexed and (source != who or holder >= 0):
            _index(seen, search.seen)
            _index(subjects, search.slots)
            indexed = True
        # A faction's flags do not say what this member perceives.
        there = source != who and _place(seen, search.seen, subjects[slot]) >= 0
        # What was last inside something is not missed while that stands there closed.
        for _ in range(head.count):
            if holder < 0:
                break
            if holder == who or _place(seen, search.seen, holder) >= 0:
                there |= look[holder].shut and look[holder].spot == expected.spot[at]
                break
            outer = _place(subjects, search.slots, holder)
            holder = expected.holder[head.start + outer] - 1 if outer >= 0 else -1
        if there:
            continue
        if source == who:
            expected.flags[at] |= GONE
            expected.gone[at] = now
        else:
            expected.missed[seat, slot] = now + 1
