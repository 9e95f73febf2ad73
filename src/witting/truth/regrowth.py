"""The system ``regrowth``: food and water come back, a whole unit at a time."""

import numpy as np

from witting.core.clock import LONGEST, SECOND
from witting.core.predicates import ABSENT, FOOD, NUMBER, REGROW_EVERY, REGROWS_TO, WATER
from witting.truth.truth import Truth

_BOTH = 1 << REGROW_EVERY | 1 << REGROWS_TO


class Regrowth:
    """Adds a unit, up to ``regrows_to``, each time that the clock passes a multiple of ``regrow_every``."""

    def __init__(self, truth: Truth) -> None:
        self._things, self._clock = truth.things, truth.common.clock
        #: Nothing grows before ``_due``, unless things have changed since they were ``_surveyed``.
        self._due, self._surveyed = 0, (-1, -1)

    def advance(self) -> None:
        things, clock = self._things, self._clock
        standing = things.revision, things.assigned[REGROW_EVERY]
        if things.used & _BOTH != _BOTH or (clock.now < self._due and standing == self._surveyed):
            return
        ids = np.flatnonzero(things.value[:, REGROW_EVERY] > 0)
        period = np.ceil(np.minimum(things.value[ids, REGROW_EVERY], LONGEST) * SECOND).astype(np.int64)
        passed = clock.now // period
        self._due, self._surveyed = int(((passed + 1) * period).min(initial=2**62)), standing
        units = passed - (clock.now - clock.dt) // period
        for predicate in (FOOD, WATER) if units.any() else ():
            stock = things.value[ids, predicate]
            grown = np.minimum(stock + units, things.value[ids, REGROWS_TO])
            growing = (grown > stock) & (things.form[ids, predicate] != ABSENT)
            if growing.any():
                things.assign(ids[growing], predicate, grown[growing], NUMBER)
                things.restyle(ids[growing])
