"""When each member of a faction found a spot empty where its faction knows of something."""

import numpy as np

from witting.core.columns import Columns, Ids, record
from witting.core.compile import Array

#: One find. ``slot`` is among those of the finder's faction.
MISS = record(time="i8", who="i4", slot="i4")


class Misses:
    """``times[seats[who], slot]`` is the time of a find plus one, or zero.

    Only those who join a faction get a seat, since a faction may know of every name in a large world.
    """

    def __init__(self) -> None:
        self.times = np.zeros((0, 0), np.int64)
        self._names = Columns(seat=np.int32(-1))
        self._seated = 0

    @property
    def seats(self) -> Array:
        return self._names.seat

    def fit(self, count: int) -> None:
        self._names.fit(count)

    def seat(self, ids: Ids) -> None:
        new = np.atleast_1d(ids)[np.atleast_1d(self.seats[ids]) < 0]
        self.seats[new] = self._seated + np.arange(len(new))
        self._seated += len(new)
        self.cover(0)

    def cover(self, slots: int) -> bool:
        """Make room for a faction with this many slots, and return whether that replaced ``times``."""
        old, needs = self.times, (self._seated, slots)
        shape = [has if need <= has else need + need // 2 for has, need in zip(old.shape, needs, strict=True)]
        if tuple(shape) != old.shape:
            self.times, found = np.zeros(shape, np.int64), np.nonzero(old)
            self.times[found] = old[found]
        return self.times is not old

    def clear(self, ids: Ids) -> None:
        seats = np.atleast_1d(self.seats[ids])
        self.times[seats[seats >= 0]] = 0

    def outdate(self, members: Array, slots: Array, observed: Array, moved: Array) -> None:
        """Drop the finds against slots whose subjects have ``moved``, or have been ``observed`` since."""
        finds = np.ix_(self.seats[members], slots)
        self.times[finds] *= (self.times[finds] > observed + 1) & ~moved

    def keep(self, members: Array, kept: Array) -> None:
        """Follow these members' faction, which keeps only the slots in a mask."""
        seats = self.seats[members]
        times = self.times[seats, : len(kept)][:, kept]
        self.times[seats] = 0
        self.times[seats, : times.shape[1]] = times

    def records(self, at: int | None = None) -> Array:
        """All finds, or those made at one time, as ``MISS`` records in order of finder and slot."""
        seats, slots = np.nonzero(self.times if at is None else self.times == at + 1)
        found = np.zeros(len(seats), MISS)
        if len(found):
            finders = np.argsort(self.seats)[len(self.seats) - self._seated :]
            found["time"], found["who"], found["slot"] = self.times[seats, slots] - 1, finders[seats], slots
        return found[np.argsort(found["who"], kind="stable")]

    def put(self, found: Array) -> None:
        self.times[self.seats[found["who"]], found["slot"]] = found["time"] + 1
