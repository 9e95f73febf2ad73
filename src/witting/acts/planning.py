"""Walkers' routes, planned on the layout and on what each believes to be in its way."""

import math
from typing import Any

import numpy as np

from witting.core.columns import Columns, Ids, blank, record
from witting.core.compile import Array, inline, kernel
from witting.core.intents import FAILED
from witting.memory.obstacles import believed_obstacles, hindered, summary
from witting.minds.knowledge import Knowledge

#: A walker is between spots ``here`` and ``step``, heading for waypoint ``leg`` of ``legs``; ``goal`` is -1
#: with no route. ``left`` is how far it may still go in this step, and ``along`` how far along a link it
#: is. ``known`` sums up the obstacles that it believed in when it planned; ``contact`` is a spot that it
#: could not enter, or -1. Where the host moves it, it stood at ``x``, ``y`` in step number ``tick``. In a
#: level, ``step`` stays the spot that it planned from.
WALK = record(
    **dict.fromkeys(("left", "along", "walked", "x", "y"), "f8"),
    known="i8",
    tick="i8",
    **dict.fromkeys(("goal", "here", "step", "contact"), "i4"),
    leg="u1",
    legs="u1",
)
#: A longer route is planned again from its last waypoint.
_WAYPOINTS = 12


class Plans(Columns):
    """Columns ``walk`` and ``route``, and the ``heading`` of each one's last move, for it to turn to."""

    def __init__(self, knowledge: Knowledge) -> None:
        no_walk = blank(WALK, goal=-1, here=-1, step=-1, contact=-1, tick=-1)
        super().__init__(walk=no_walk, route=np.zeros(_WAYPOINTS, np.int32), heading=math.nan)
        self._knowledge = knowledge

    def drop(self, ids: Ids | slice = slice(None)) -> None:
        """Have these walkers, or all, plan again."""
        self.fit(len(self._knowledge.common.names))
        self.walk["goal"][ids] = -1

    def _obstacles(self, ids: Array, starts: Array | None = None) -> tuple[Array, Array]:
        knowledge = self._knowledge
        return believed_obstacles(knowledge.common, knowledge.facts, ids, knowledge.agenda.intent, starts)

    def review(self, ids: Array) -> None:
        """Drop the routes on which a walker has learnt of an obstacle."""
        if hindered(self._knowledge.common, self._knowledge.facts):
            in_level = self._knowledge.common.space.dims == 3
            starts = self.walk["step"][ids] if in_level else None
            _review(ids, *self._obstacles(ids, starts), self.walk, self.route, in_level)

    def make(self, ids: Array, look: Array) -> Array:
        """Plan for these walkers, fail those that have no route, and return the others."""
        agenda = self._knowledge.agenda
        shared = agenda.intent["shared"][ids]
        for sharing in (False, True):
            if len(group := ids[shared == sharing]):
                self._plan(group, look["spot"][group], sharing)
        return ids.compress(agenda.outcome[ids] != FAILED)

    def _plan(self, ids: Array, starts: Array, shared: bool) -> None:
        """One who believes that every way is barred takes the shortest, and tries its luck."""
        agenda, space = self._knowledge.agenda, self._knowledge.common.space
        goals, (first, spots) = agenda.intent["to"][ids], self._obstacles(ids, starts)
        routes, counts = np.zeros((len(ids), _WAYPOINTS), np.int32), np.zeros(len(ids), np.int32)
        space.plan(starts, goals, first, spots, routes, counts, shared=shared)
        if len(spots) and len(barred := np.flatnonzero((counts < 0) & (np.diff(first) > 0))):
            again, lengths, none = routes[barred], counts[barred], np.zeros(len(barred) + 1, np.int32)
            space.plan(starts[barred], goals[barred], none, spots[:0], again, lengths, shared=shared)
            routes[barred], counts[barred] = again, lengths
        _adopt(ids, starts, goals, routes, counts, first, spots, self.walk, self.route, agenda.outcome)


@inline
def _hinders(spot: int, start: int, end: int) -> bool:
    """Whether a spot is on a straight or diagonal run, or has a corner on it."""
    x, y = (spot & 0xFFFF) - (start & 0xFFFF), (spot >> 16) - (start >> 16)
    dx, dy = (end & 0xFFFF) - (start & 0xFFFF), (end >> 16) - (start >> 16)
    boxed = min(dx, 0) <= x <= max(dx, 0) and min(dy, 0) <= y <= max(dy, 0)
    return boxed and (dx == 0 or dy == 0 or abs(abs(x) - abs(y)) <= 1)


@kernel
def _review(ids: Array, first: Array, spots: Array, walks: Array, routes: Array, always: bool) -> None:
    """With ``always``, any change in the obstacles drops a route."""
    for i in range(len(ids)):
        walk, route, obstacles = walks[ids[i]], routes[ids[i]], spots[first[i] : first[i + 1]]
        if walk.goal >= 0 and summary(obstacles) != walk.known:
            barred, start = always or walk.contact >= 0, walk.here
            for leg in range(walk.leg, walk.legs):
                for spot in obstacles:
                    barred |= _hinders(spot, start, route[leg])
                start = route[leg]
            if barred:
                walk.goal = -1


@kernel
def _adopt(
    ids: Array,
    starts: Array,
    goals: Array,
    planned: Array,
    counts: Array,
    first: Array,
    spots: Array,
    walks: Array,
    routes: Array,
    outcome: Array,
) -> None:
    for i in range(len(ids)):
        walk: Any = walks[ids[i]]
        turned = walk.step != walk.here and walk.step != planned[i, 0]
        if counts[i] <= 0 or walk.here != starts[i] or turned:
            walk.along = 0.0
        walk.goal, walk.here, walk.step = goals[i], starts[i], starts[i]
        walk.leg, walk.legs, walk.known = 0, max(counts[i], 0), summary(spots[first[i] : first[i + 1]])
        for leg in range(routes.shape[1]):
            routes[ids[i], leg] = planned[i, leg] if leg < counts[i] else 0
        if counts[i] < 0:
            walk.goal, outcome[ids[i]] = -1, FAILED
