"""Scripts: all that was done in one run, for another to replay."""

from collections.abc import Iterable
from operator import itemgetter

from witting.workbench.chronicle import Entry
from witting.world.journal import Input
from witting.world.recording import Recording, _Entry


class Script(Recording):
    """A recording as it stands now, with the inputs that its world ``skipped`` put back.

    ``told`` are the log's entries about the inputs, which are logged again as they are reached.
    """

    def __init__(self, recording: Recording, told: Iterable[Entry], skipped: Iterable[Input] = ()) -> None:
        recording._catch_up()
        vars(self).update(vars(recording), _world=None)
        put_back = (_Entry(2 * each.tick + 1, each) for each in skipped)
        self._entries = sorted([*recording._entries, *put_back], key=itemgetter(0))
        self.told = list(told)
