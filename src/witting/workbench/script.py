"""Scripts: all that was done in one run, for another to replay."""

import math
from collections.abc import Iterable
from copy import copy
from operator import itemgetter

from witting.world.journal import Input
from witting.world.recording import Recording, _Entry

#: A tick's length is rounded, so a time may overshoot the tick that it means by this share.
_SLACK = 1e-9


class Script(Recording):
    """A recording as it stands now, with the inputs that its world ``skipped`` put back.

    ``told`` are the ticks and words of the log's entries about the inputs, to log as they are reached.
    """

    def __init__(
        self, recording: Recording, told: Iterable[tuple[int, str]], skipped: Iterable[Input] = ()
    ) -> None:
        recording._catch_up()
        vars(self).update(vars(recording), _world=None)
        put_back = (_Entry(2 * each.tick + 1, each) for each in skipped)
        self._entries = sorted([*recording._entries, *put_back], key=itemgetter(0))
        self.told, self._dt = list(told), recording._snapshots[0].world.dt
        #: The script as it was recorded, so that one retiming's rounding is not passed on to the next.
        self._recorded = self

    def retimed(self, dt: float) -> "Script":
        """For a world whose ticks take ``dt``. Each input comes at the first tick that is not too early."""
        recorded, twin = self._recorded, copy(self._recorded)
        stretch = recorded._dt / dt

        def moved(tick: int) -> int:
            return math.ceil(tick * stretch * (1 - _SLACK))

        entries = (
            _Entry(2 * moved(each.tick) + moment % 2, each._replace(tick=moved(each.tick)))
            for moment, each in recorded._entries
        )
        twin._entries = sorted(entries, key=itemgetter(0))
        twin._since, twin._last = moved(recorded._since), moved(recorded._last)
        twin._faulty = set(map(moved, recorded._faulty))
        twin.told = [(moved(tick), text) for tick, text in recorded.told]
        return twin
