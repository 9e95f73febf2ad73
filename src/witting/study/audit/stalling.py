"""Characters who keep asking to walk somewhere, and never get any nearer."""

import math

import numpy as np

from witting.core.compile import Array
from witting.core.intents import DONE, GO
from witting.space.points import pace_of
from witting.study.audit.report import Finding, listed
from witting.world import World

#: A goal must be held this long with no progress: in seconds, in ticks, and as a share of the run.
SECONDS, TICKS, SHARE = 5, 10, 0.25
_MOST_BLAMED = 8


def goals(world: World) -> Array:
    """By id: the spot that each is walking to, or -1."""
    agenda, count = world._engine.knowledge.agenda, len(world._engine.common.names)
    agenda.fit(count)
    return np.where(agenda.intent["kind"][:count] == GO, agenda.intent["to"][:count], -1)


class Progress:
    """Follows each character whenever it walks to the goal that it is known to end the run with.

    A walk keeps to the shortest way that the walker believes in, which may first lead away from the goal. So
    progress is getting further than ever from where it set out, or along a link, or arriving.
    """

    def __init__(self, world: World, last_goals: Array, ticks: int) -> None:
        self._world, self._goal = world, last_goals
        self._patience = max(math.ceil(SECONDS / world.dt), TICKS, math.ceil(SHARE * ticks))
        count = len(last_goals)
        self._origin, self._furthest = np.full((count, 2), np.nan), np.zeros(count)
        self._latest = np.zeros(count)
        #: In ticks: when it set out, for how long it has got no further, and for how long it has not moved.
        self._since, self._stalled, self._still = np.zeros((3, count), np.int64)
        self._arrived = np.zeros(count, np.bool_)

    def note(self) -> None:
        engine, now = self._world._engine, goals(self._world)[: len(self._goal)]
        ids = np.flatnonzero((now >= 0) & (now == self._goal[: len(now)]))
        if not len(ids):
            return
        look, space = engine.truth.things.look[ids], self._world.space
        engine.arbiter.plans.fit(len(now))
        walk = engine.arbiter.plans.walk[ids]
        here = np.column_stack([look["x"], look["y"]] if space.dims else [look["spot"], look["spot"]])
        new = np.isnan(self._origin[ids, 0])
        self._origin[ids[new]], self._since[ids[new]] = here[new], self._world.ticks
        away = np.hypot(*(here - self._origin[ids]).T)
        away = away / pace_of(space) if space.dims else walk["walked"] * (away > 0) + walk["along"]
        self._stalled[ids] = (self._stalled[ids] + 1) * (away <= self._furthest[ids] + 1e-9)
        self._still[ids], self._latest[ids] = (self._still[ids] + 1) * (away == self._latest[ids]), away
        self._furthest[ids] = np.maximum(self._furthest[ids], away)
        self._arrived[ids] |= engine.knowledge.agenda.outcome[ids] == DONE

    def verdict(self) -> tuple[list[Finding], list[str]]:
        """Findings for those who never got a cell nearer, and a note of those who did and then stopped."""
        world, stalled = self._world, (self._stalled >= self._patience) & ~self._arrived
        names, findings, notes = world._engine.common.names.of, [], []
        stuck = np.flatnonzero(stalled & (self._furthest < 1)).tolist()
        for who in stuck[:_MOST_BLAMED]:
            name, goal, since = names[who], world.space.centre(int(self._goal[who])), int(self._since[who])
            text = f"{name!r} is stuck: it set out for {goal!r} at tick {since:,}, and never got nearer."
            if name in world and world.space.route(world[name].position, goal) is None:
                text += " No route leads there."
            findings.append(Finding("stuck", name, since, text))
        if len(stuck) > _MOST_BLAMED:
            notes.append(f"Also stuck: {listed([names[who] for who in stuck[_MOST_BLAMED:]])}.")
        stopped = stalled & (self._furthest >= 1) & (self._still >= self._patience)
        if halted := [names[who] for who in np.flatnonzero(stopped).tolist()]:
            notes.append(f"Got part of the way to a goal, and then no nearer: {listed(halted)}.")
        return findings, notes
