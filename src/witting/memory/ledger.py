"""How facts are laid out.

Each character has a block of *slots*, one for each subject, holding where the subject was. Its other
facts are *details*, in a second block, each naming its slot. A faction has blocks like a character's.
There is no index: a pass scatters the slots' subjects into scratch, and looks percepts up there.

A fact that was not observed at first hand points to a *story*, which holds its provenance and strength.
The columns for stories and for containers are made on first use, and are empty until then.
"""

from typing import NamedTuple

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array
from witting.core.machine import Marks, new_marks

#: When a slot has to be looked at again: if its subject's version differs, or from coarse time ``due``.
CHECK = record(version="u4", due="u4")
COARSE = 20

#: ``faction`` is the id that owns the faction's blocks, or -1; ``profile`` is a row of the rates.
KEEPER = record(refresh="i8", writes="i8", evictions="i8", capacity="i4", profile="i4", faction="i4")

#: One fact, as it is recalled or written. ``spot``, its coordinates, ``holder``, ``guise`` and ``gone`` say
#: where and how its subject was last known; ``spot`` is -1 if that is unknown. ``keeper`` is whose it is.
FACT = record(
    **dict.fromkeys(("value", "x", "y", "z", "confidence"), "f8"),
    **dict.fromkeys(("observed", "gone"), "i8"),
    **dict.fromkeys(("keeper", "subject", "spot", "holder", "guise", "story"), "i4"),
    predicate="u1",
    form="u1",
    in_view="?",
)


class Slots(NamedTuple):
    """``observed`` is ``NEVER`` with no location fact. ``holder`` is an id plus one, so that zero is none."""

    heads: Array
    subject: Array
    flags: Array
    check: Array
    spot: Array
    coords: Array
    guise: Array
    observed: Array
    gone: Array
    holder: Array
    story: Array


class Details(NamedTuple):
    heads: Array
    slot: Array
    predicate: Array
    form: Array
    value: Array
    observed: Array
    story: Array


class Ledger(NamedTuple):
    """``rates[profile, predicate]`` is one over the decay time, in microseconds.

    ``missed[seats[who], slot]`` is when a character found a faction's spot empty, plus one, or zero.
    """

    slots: Slots
    details: Details
    keepers: Array
    rates: Array
    stories: Array
    missed: Array
    seats: Array


class Scratch(NamedTuple):
    """One thread's working space. ``todo`` and ``fate`` are all zero between characters."""

    where: Array
    changed: Array
    arrivals: Array
    victims: Array
    keys: Array
    fade: Array
    spare: Array
    todo: Array
    fate: Array
    standing: Array
    tally: Array
    marks: Marks


def scratch(entities: int) -> Scratch:
    """Working space for a world of this many entities, which bounds every list."""
    size = entities + 1
    where, changed, arrivals, victims = np.zeros((4, size), np.uint32)
    keys, fade = np.zeros((2, size))
    fate, standing = np.zeros((2, size), np.uint8)
    spare, todo, tally = np.zeros((2, size)), np.zeros(size, np.int64), np.zeros((2, 16), np.int64)
    return Scratch(
        where, changed, arrivals, victims, keys, fade, spare, todo, fate, standing, tally, new_marks(size)
    )
