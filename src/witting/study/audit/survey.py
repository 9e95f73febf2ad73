"""The first run of an audit, which changes nothing and learns whom to watch."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

import numpy as np

from witting.core.names import Name
from witting.minds.functions import FunctionMinds
from witting.study.audit.repeating import Resumption, Trail
from witting.study.audit.rig import Rig, spread_out, stand_by
from witting.study.audit.stalling import TICKS, goals
from witting.world import World
from witting.world.engine import Engine

_MOST_LOOKUPS = 256


class _Tripwire(Engine):
    """An engine that counts each use. ``Me`` never uses one; a world, a handle and a crowd always do."""

    def __getattribute__(self, name: str) -> Any:
        object.__getattribute__(self, "__dict__")["uses"] += 1
        return object.__getattribute__(self, name)


class Survey:
    """Runs a new world to its end, and saves it half way."""

    def __init__(self, rig: Rig, world: World, ticks: int, resumption: Resumption) -> None:
        #: For each mind that read from the world, and not through ``Me``: by tick, what it looked up.
        self.reached: dict[Name, dict[int, list[Name]]] = defaultdict(dict)
        #: Everyone who decided, with what tells its kind of mind from the others.
        self.minds: dict[Name, Any] = {}
        self.trail = Trail(world)
        self._world, self._first, self._decision = world, world.ticks, world._engine.decision
        self._counts = vars(world._engine)
        self._counts["uses"], self._revision = 0, -1
        world._engine.__class__ = _Tripwire
        self._exists, self._asked = world._engine.truth.things.exists, set[int]()
        vars(world._engine.truth.things)["exists"] = self._asking
        stand_by(world, None, self._deciding)
        self.last_goals = np.zeros(0, np.int32)
        for tick in range(ticks):
            if tick == ticks // 2:
                resumption.save(world)
            intents = world.step()
            self.trail.note()
            self._note_built_in_minds()
            if tick >= ticks - TICKS:
                now = goals(world)
                before = np.pad(self.last_goals, (0, len(now) - len(self.last_goals)), constant_values=-1)
                self.last_goals = np.where(now >= 0, now, before)
            rig.host(world, intents)
        self.trail.digest = world.digest()

    def _asking(self, who: int) -> bool:
        """Whatever looks a thing up, by name or through a handle, asks whether it exists."""
        self._asked.add(who)
        return self._exists(who)

    @contextmanager
    def _deciding(self, name: Name, who: int) -> Iterator[None]:
        system = self._decision.minds[FunctionMinds.keyword]
        if system.roster.has(who):
            mind = system.mind_of(who)
            self.minds[name] = getattr(mind, "__code__", type(mind))
        uses = self._counts["uses"]
        self._asked.clear()
        yield
        if self._counts["uses"] != uses:
            names, asked = self._world._engine.common.names.of, sorted(self._asked)[-_MOST_LOOKUPS:]
            self.reached[name][self._world.ticks - self._first] = [names[each] for each in asked if each >= 0]

    def _note_built_in_minds(self) -> None:
        revision, names = self._world._engine.truth.things.revision, self._world._engine.common.names.of
        if revision != self._revision:
            self._revision = revision
            for keyword, system in self._decision.minds.items():
                if keyword != FunctionMinds.keyword:
                    self.minds |= {names[who]: keyword for who in system.roster.members.tolist()}

    def sample(self, names: list[Name], count: int) -> list[Name]:
        """At most ``count`` of these characters, with each kind of mind taking its turn."""
        kinds: dict[Any, list[Name]] = defaultdict(list)
        for name in names:
            kinds[self.minds.get(name)].append(name)
        turns = zip_longest(*(spread_out(each, count) for each in kinds.values()))
        chosen = set([name for turn in turns for name in turn if name is not None][:count])
        return [name for name in names if name in chosen]
