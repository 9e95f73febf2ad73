"""Walks on a grid, of which a single step needs no search."""

from witting.acts.walking import Walk
from witting.core.compile import Array, kernel


class GridWalk(Walk):
    def perform(self, ids: Array) -> None:
        grid, plans = self.truth.common.space, self._plans
        if grid.cost is None and grid.sides is None:
            self.truth.things.settle()
            _take_steps(
                ids, self.agenda.intent, self.truth.things.look, grid.walkable, plans.walk, plans.route
            )
        super().perform(ids)


@kernel
def _take_steps(
    ids: Array, intents: Array, look: Array, walkable: Array, walks: Array, routes: Array
) -> None:
    """Give its route to each who sets out for the next cell north, south, east or west."""
    for who in ids:
        walk, goal, here = walks[who], intents[who].to, look[who].spot
        if walk.goal != goal and abs(goal - here) in (1, 1 << 16) and walkable[goal >> 16, goal & 0xFFFF]:
            walk.goal, walk.here, walk.step, walk.leg, walk.legs = goal, here, here, 0, 1
            routes[who, 0] = goal
