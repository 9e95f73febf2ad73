"""The system ``regrowth``: food and water come back, a whole unit at a time."""

import numpy as np

from witting.core.clock import LONGEST, SECOND
from witting.core.predicates import ABSENT, FOOD, NUMBER, REGROW_EVERY, REGROWS_TO, WATER
from witting.truth.truth import Truth

_BOTH = 1 << REGROW_EVERY | 1 << REGROWS_TO


def regrow(truth: Truth) -> None:
    """Add a unit, up to ``regrows_to``, each time that the clock passes a multiple of ``regrow_every``."""
    things, clock = truth.things, truth.common.clock
    if things.used & _BOTH != _BOTH:
        return
    ids = np.flatnonzero(things.value[:, REGROW_EVERY] > 0)
    period = np.ceil(np.minimum(things.value[ids, REGROW_EVERY], LONGEST) * SECOND).astype(np.int64)
    units = clock.now // period - (clock.now - clock.dt) // period
    if not units.any():
        return
    for predicate in (FOOD, WATER):
        stock = things.value[ids, predicate]
        grown = np.minimum(stock + units, things.value[ids, REGROWS_TO])
        growing = (grown > stock) & (things.form[ids, predicate] != ABSENT)
        if growing.any():
            things.assign(ids[growing], predicate, grown[growing], NUMBER)
            things.restyle(ids[growing])
