"""A scenario's own reward. Unlike an observation, it is judged on the truth."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from witting.bridges.learning.kinds import Kinds, crowd_of
from witting.core.checks import words
from witting.core.clock import SECOND
from witting.core.compile import Array, kernel, steady
from witting.core.errors import unknown
from witting.core.events import Event
from witting.scenario.learning import Reward
from witting.space.points import pace_of
from witting.world.engine import Engine
from witting.world.world import World


def check_parties(world: World, parts: list[Reward]) -> None:
    """Refuse a tag or name that nothing has or is scripted to have, for a slip would silently pay nothing."""
    cues = [cue.keywords for cue in world._engine.script.cues]
    known = {str(each) for name in world.names for each in (name, crowd_of(name), *world[name].tags)}
    known |= {str(each) for cue in cues for each in (cue.get("name"), *words(cue.get("tags") or (), "tags"))}
    for part in parts:
        party = part.other or part.near or part.perceived_by
        if party is not None and party not in known and party not in world:
            raise unknown("tag or name", party, sorted(known))


class Purse:
    """One part of the reward, through one episode."""

    def __init__(self, engine: Engine, ids: Array, part: Reward) -> None:
        self._engine, self._ids, self._part = engine, ids, part
        self._kind = Kinds(engine.common, [part.other or part.near or part.perceived_by or ""])
        self._key, self._tagged = (-1, b""), np.zeros(0, np.int64)
        #: What has been paid for once: by agent, by the names in an event, and by agent and tagged thing.
        self._paid, self._met = np.zeros(len(ids), np.bool_), set[tuple[Any, Any]]()
        self._been_near = np.zeros((len(ids), 0), np.bool_)
        self._whole = part.once or part.ends or part.change or part.event is not None
        self._times: Callable[[], Array] = partial(np.ones, len(ids))
        if part.event is not None:
            self._agents = {engine.common.names.of[who]: agent for agent, who in enumerate(ids.tolist())}
            self._counts, self._times = np.zeros(len(ids)), self._events
            engine.world.on(part.event, self._note)
        elif part.level is not None:
            if part.level not in engine.truth.bodies.names:
                raise unknown("level", part.level, engine.truth.bodies.names)
            self._times, self._before = self._level, self._levels()[0]
        elif part.near is not None:
            self._times = self._near
        elif part.perceived_by is not None:
            self._times = self._perceived

    def pay(self, live: Array, rewards: Array, ended: Array) -> None:
        """After a step of the world, add to the live agents' rewards, and mark those whom it ends."""
        part, times = self._part, self._times() * live
        if part.once and part.event is part.near is None:
            times, self._paid = times * ~self._paid, self._paid | (times > 0)
        rewards += times * (part.gives * (1 if self._whole else self._engine.common.clock.dt / SECOND))
        if part.ends:
            ended |= times > 0

    def _others(self) -> Array:
        """The ids that have the part's tag or name."""
        things = self._engine.truth.things
        if (key := (things.revision, things.traits["tags"].tobytes())) != self._key:
            ids = np.flatnonzero(self._kind.truly(things.traits))
            been = np.zeros((len(self._ids), len(ids) * (self._part.near is not None)), np.bool_)
            if self._part.near is not None:
                _, old, new = np.intersect1d(self._tagged, ids, return_indices=True)
                been[:, new] = self._been_near[:, old]
            self._key, self._tagged, self._been_near = key, ids, been
        return self._tagged

    def _note(self, event: Event) -> None:
        part, world = self._part, self._engine.world
        parties: list[Any] = [event.character, event.subject]
        own, other = parties if part.role == "character" else reversed(parties)
        if own not in self._agents or any(
            event.data.get(key) != each for key, each in (part.where or {}).items()
        ):
            return
        if part.other is not None and part.other not in (
            str(other),
            crowd_of(other),
            *(world[other].tags if other in world else ()),
        ):
            return
        if (own, other) not in self._met:
            self._counts[self._agents[own]] += 1
        if part.once:
            self._met.add((own, other))

    def _events(self) -> Array:
        counts, self._counts = self._counts, np.zeros(len(self._ids))
        return counts

    def _levels(self) -> tuple[Array, Array]:
        """Each agent's level, and whether it has one."""
        bodies = self._engine.truth.bodies
        bodies.fit(len(self._engine.common.names))
        index = bodies.names.index(str(self._part.level))
        return bodies.level[:, index].take(self._ids), bodies.has[:, index].take(self._ids)

    def _level(self) -> Array:
        part, (level, has) = self._part, self._levels()
        if part.change:
            before, self._before = self._before, level
            return np.where(has, level - before, 0)
        if part.at_least is part.at_most is None:
            return level
        low, high = (
            -np.inf if part.at_least is None else part.at_least,
            np.inf if part.at_most is None else part.at_most,
        )
        return (level >= low) & (level <= high) & has

    def _near(self) -> Array:
        things, space, others = self._engine.truth.things, self._engine.common.space, self._others()
        things.settle()
        reach, times = self._part.within * pace_of(space) if space.axes else -1.0, np.zeros(len(self._ids))
        _count_near(self._ids, others, things.look, float(reach), self._part.once, self._been_near, times)
        return times

    def _perceived(self) -> Array:
        perceivers, seen = self._others(), np.zeros(len(self._engine.common.names.of))
        for views in self._engine.knowledge.sensed.views.values():
            _mark(perceivers, views.owners.view, views.lists.heads, views.lists.columns["subject"], seen)
        return seen.take(self._ids)


@steady
@kernel
def _count_near(
    ids: Array, others: Array, look: Array, reach: float, once: bool, been: Array, times: Array
) -> None:
    """A ``reach`` below zero means the same place. ``been[agent, other]`` is whether it was near before."""
    for agent in range(len(ids)):
        own = look[ids[agent]]
        for index in range(len(others)):
            other = look[others[index]]
            far = (own.x - other.x) ** 2 + (own.y - other.y) ** 2 + (own.z - other.z) ** 2
            if (own.spot == other.spot if reach < 0 else far <= reach * reach) and ids[agent] != others[
                index
            ]:
                times[agent] = times[agent] + (not been[agent, index]) if once else 1
                been[agent, index] = True


@steady
@kernel
def _mark(perceivers: Array, view: Array, heads: Array, subjects: Array, seen: Array) -> None:
    for who in perceivers:
        if who < len(view) and view[who] >= 0:
            head = heads[view[who]]
            for subject in subjects[head.start : head.start + head.count]:
                if subject != who:
                    seen[subject] = 1
