"""Walking among places, a link at a time."""

import math

import numpy as np

from witting.acts.walking import SLACK, Walk, Walkers
from witting.core.compile import Array, inline, kernel, steady
from witting.core.intents import DIRECT, DONE, UNDER_WAY


class PlacesWalk(Walk):
    """With ``what="direct"``, a walk to a neighbouring place takes their link even if a detour is shorter."""

    def perform(self, ids: Array) -> None:
        common, plans = self.truth.common, self._plans
        links, look, direct = common.space.links, self.truth.things.look, common.symbols.enter(DIRECT)
        ways = links.first, links.to, links.length
        _take_links(ids, self.agenda.intent, direct, look, *ways, plans.walk, plans.route)
        super().perform(ids)

    def _follow(self, walkers: Walkers, ids: Array) -> None:
        links = self.truth.common.space.links
        while len(ids):
            lost = np.empty_like(ids)
            lost = lost[: _follow_links(walkers, ids, links.first, links.to, links.length, self._move, lost)]
            ids = self._plans.make(lost, walkers.look) if len(lost) else lost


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


@inline
def _link_length(first: Array, to: Array, length: Array, start: int, end: int) -> float:
    for link in range(first[start], first[start + 1]):
        if to[link] == end:
            return length[link]  # type: ignore[no-any-return]
    return 0.0


@steady
@kernel
def _follow_links(
    walkers: Walkers, ids: Array, first: Array, to: Array, length: Array, move: bool, lost: Array
) -> int:
    """Cross at most one link, so that a walker senses each place on its way. Lists those with no route."""
    count = 0
    for who in ids:
        thing, intent, walk = walkers.look[who], walkers.intent[who], walkers.walk[who]
        if walkers.outcome[who] != UNDER_WAY:
            continue
        if thing.spot == walk.step and walk.step != walk.here:
            if not move and walk.goal >= 0:
                walk.walked += _link_length(first, to, length, walk.here, walk.step)
            walk.here, walk.leg = walk.step, walk.leg + 1
        intent.next = intent.to
        if thing.spot != intent.to:
            if walk.goal != intent.to or thing.spot != walk.here or walk.leg >= walk.legs:
                intent.next, lost[count] = -1, who
                count += 1
                continue
            intent.next = walk.step = walkers.route[who, walk.leg]
            if move and walk.left > 0:
                span = _link_length(first, to, length, walk.here, walk.step)
                walk.along += walk.left
                if walk.along + SLACK * span >= span:
                    spare = max(walk.along - span, 0.0)
                    thing.spot, walk.along = walk.step, spare if spare < span else 0.0
                    walk.walked += span
                    walkers.version[who] += 1
        if thing.spot == intent.to:
            walk.goal, walk.along, walkers.outcome[who] = -1, 0.0, DONE
    return count
