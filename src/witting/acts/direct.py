"""Walks among places whose mind has chosen the link itself."""

import math

from witting.acts.walking import Walk
from witting.core.compile import Array, kernel
from witting.core.intents import DIRECT


class PlacesWalk(Walk):
    """With ``what="direct"``, a walk to a neighbouring place takes their link even if a detour is shorter."""

    def perform(self, ids: Array) -> None:
        common, plans = self.truth.common, self._plans
        links, look, direct = common.space.links, self.truth.things.look, common.symbols.enter(DIRECT)
        _take_links(
            ids,
            self.agenda.intent,
            direct,
            look,
            links.first,
            links.to,
            links.length,
            plans.walk,
            plans.route,
        )
        super().perform(ids)


@kernel
def _take_links(
    ids: Array,
    intents: Array,
    direct: int,
    look: Array,
    first: Array,
    to: Array,
    length: Array,
    walks: Array,
    routes: Array,
) -> None:
    for who in ids:
        walk, goal, here = walks[who], intents[who].to, look[who].spot
        if intents[who].what == direct:
            for link in range(first[here], first[here + 1]):
                if to[link] == goal and length[link] < math.inf:
                    if walk.here != here or walk.step != goal:
                        walk.along = 0.0
                    walk.goal, walk.here, walk.step, walk.leg, walk.legs = goal, here, goal, 0, 1
                    routes[who, 0] = goal
