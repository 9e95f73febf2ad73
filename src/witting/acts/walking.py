"""What walking along a planned route has in common in every space."""

import math
from abc import abstractmethod
from typing import NamedTuple

from witting.acts.act import Act
from witting.acts.planning import Plans
from witting.core.clock import SECOND
from witting.core.compile import Array, kernel, steady
from witting.core.intents import BLOCKED, DONE
from witting.core.percepts import THING
from witting.minds.knowledge import Knowledge
from witting.truth.truth import Truth

#: What a stride may fall short by, through rounding, and still arrive.
SLACK = 1e-9


class Walkers(NamedTuple):
    look: Array
    version: Array
    intent: Array
    outcome: Array
    walk: Array
    route: Array
    heading: Array


class Walk(Act):
    """With ``move`` false it moves nobody, and only follows the poses that the host places."""

    aims = True

    def __init__(self, truth: Truth, knowledge: Knowledge, plans: Plans, move: bool) -> None:
        super().__init__(truth, knowledge)
        self._plans, self._move = plans, move

    def perform(self, ids: Array) -> None:
        things, plans, agenda, common = self.truth.things, self._plans, self.agenda, self.truth.common
        things.settle()
        plans.review(ids)
        walkers = Walkers(
            things.look, things.version, agenda.intent, agenda.outcome, plans.walk, plans.route, plans.heading
        )
        if _set_out(walkers, ids, things.traits, common.clock.dt / SECOND, common.clock.ticks, self._move):
            things.holders_changed()
        self._follow(walkers, ids)

    @abstractmethod
    def _follow(self, walkers: Walkers, ids: Array) -> None:
        """Take these walkers along their routes, and plan for those who need one."""

    def _stop(self, who: int, obstacle: int) -> None:
        """A walker has arrived if what it met is its target, and else is blocked."""
        if obstacle == self.agenda.intent[who]["target"]:
            self.agenda.outcome[who] = DONE
        else:
            self.agenda.outcome[who], names = BLOCKED, self.truth.common.names.of
            self.truth.events.emit("bumped", names[who], names[obstacle])


@steady
@kernel
def _set_out(walkers: Walkers, ids: Array, traits: Array, seconds: float, tick: int, move: bool) -> bool:
    """Give each walker its distance for this step. Returns whether any climbed out of a holder."""
    freed = False
    for who in ids:
        thing, intent, walk = walkers.look[who], walkers.intent[who], walkers.walk[who]
        speed = traits[who].speed if math.isnan(intent.speed) else intent.speed
        walk.left = speed * seconds
        if not move:
            if walk.tick == tick - 1:
                walk.walked += math.sqrt((thing.x - walk.x) ** 2 + (thing.y - walk.y) ** 2)
            intent.speed, walk.x, walk.y, walk.tick = speed, thing.x, thing.y, tick
        elif thing.holder >= 0:
            if thing.shows == THING:
                thing.holder, freed = -1, True
                walkers.version[who] += 1
            else:
                walkers.outcome[who] = BLOCKED
    return freed
