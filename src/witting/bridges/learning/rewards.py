"""A scenario's own reward. Unlike an observation, it is judged on the truth."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from witting.bridges.learning.kinds import Kinds, crowd_of, tags_of
from witting.bridges.learning.nearness import SAME_PLACE, Nearness
from witting.core.clock import SECOND
from witting.core.compile import Array, kernel, steady
from witting.core.errors import unknown
from witting.core.events import Event
from witting.scenario.learning import Reward
from witting.space.points import pace_of
from witting.world.engine import Engine
from witting.world.planning import coming_labels
from witting.world.world import World


def check_parties(world: World, parts: list[Reward]) -> None:
    """Refuse a tag or name that nothing has or may come to have, for a slip would silently pay nothing."""
    present, coming = tags_of(world), coming_labels(world._engine)
    known = {str(each) for name in (*present, *coming.names) for each in (name, crowd_of(name))}
    known = known.union(*present.values(), coming.tags, coming.place_tags)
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
        #: What has been paid for once: by agent, and by the names in an event.
        self._paid, self._met = np.zeros(len(ids), np.bool_), set[tuple[Any, Any]]()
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
            space = engine.common.space
            reach = float(part.within * pace_of(space)) if space.axes else SAME_PLACE
            self._times, self._nearness = self._near, Nearness(reach, part.once)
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
            self._key, self._tagged = key, np.flatnonzero(self._kind.truly(things.traits))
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
        things = self._engine.truth.things
        things.settle()
        return self._nearness.count(self._ids, self._others(), things.look)

    def _perceived(self) -> Array:
        perceivers, seen = self._others(), np.zeros(len(self._engine.common.names.of))
        for views in self._engine.knowledge.sensed.views.values():
            _mark(perceivers, views.owners.view, views.lists.heads, views.lists.columns["subject"], seen)
        return seen.take(self._ids)


@steady
@kernel
def _mark(perceivers: Array, view: Array, heads: Array, subjects: Array, seen: Array) -> None:
    for who in perceivers:
        if who < len(view) and view[who] >= 0:
            head = heads[view[who]]
            for subject in subjects[head.start : head.start + head.count]:
                if subject != who:
                    seen[subject] = 1
