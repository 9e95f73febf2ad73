"""What sight on a grid and sight in a level have in common."""

from collections.abc import Callable
from functools import partial

from witting.core.columns import Ids, blank
from witting.core.compile import Array
from witting.core.meters import MeteredViews
from witting.core.percepts import Percepts
from witting.core.senses import Sight
from witting.core.threads import share
from witting.senses.eyes import EYE
from witting.senses.noticing import COLUMNS, Noticing
from witting.senses.system import ViewingSense
from witting.truth.truth import Truth


class Seeing(ViewingSense):
    """Each character has an ``EYE`` in ``roster.eye``, and a list of its own."""

    def __init__(self, truth: Truth) -> None:
        super().__init__(truth, Sight, eye=blank(EYE, reach=-1), **COLUMNS)
        self.views = views = MeteredViews()
        self.noticing = Noticing(truth, self.roster, views.meters)

    def survey(self, awake: Array) -> None:
        super().survey(awake)
        self.views.lists.fit(len(self.truth.common.names))
        self.noticing.survey(awake)

    def blank(self, ids: Ids) -> None:
        super().blank(ids)
        self.views.lists.fit(len(self.truth.common.names))
        self.views.lists.release(ids)
        self.roster.fit(len(self.truth.common.names))
        self.roster.eye[ids] = blank(EYE, reach=-1)

    def _fill(self, due: Array, look: Callable[[Percepts, int, int, int], int], cost: int) -> Percepts:
        """Share ``look`` among threads, and run it again for those whose lists had too little room."""
        percepts = rest = self.views.percepts(due)
        while share(partial(look, rest), len(rest.due), cost, self.truth.common.threads):
            rest = self.views.percepts(rest.due[self.views.lists.grow(rest.due)])
            percepts = self.views.percepts(due)
        return percepts
