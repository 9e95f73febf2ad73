"""Whether a run comes out the same when it is built again, and when it is saved and loaded."""

import tempfile
from pathlib import Path
from typing import Literal

import numpy as np

from witting.core.compile import Array
from witting.core.data import pack
from witting.core.errors import SaveError, WittingError
from witting.core.names import Name
from witting.minds.functions import FunctionMinds
from witting.space.points import WHERE
from witting.study.audit.choices import known
from witting.study.audit.report import Finding, listed
from witting.study.audit.rig import Rig
from witting.study.origins import functions_of
from witting.world import World
from witting.world.plugins import Plugins
from witting.world.recording import Recording

_ODD = np.uint64(0x9E3779B97F4A7C15)
_MOST_BLAMED = 8
_ADVICE = {
    "unrepeatable": "does not repeat: {when}, {what} was not the same in two runs of one build. "
    "Draw from me.rng and read me.time, and keep nothing from one build to the next.",
    "unresumable": "does not resume from a save: {when}, {what} was not what it had been without the "
    "save. A mind must keep all that it needs in me.state.",
}


def _marks(world: World) -> Array:
    """By id: a hash of each thing's pose, attributes, body, intent and ``me.state``."""
    engine, count = world._engine, len(world._engine.common.names)
    things, bodies, agenda = engine.truth.things, engine.truth.bodies, engine.knowledge.agenda
    for columns in (things, bodies, agenda):
        columns.fit(count)
    things.settle()
    parts = [things.look[field][:count] for field in WHERE]
    parts += [agenda.intent[field][:count] for field in agenda.intent.dtype.names or ()]
    parts += [things.traits["facing"][:count], things.value[:count], bodies.level[:count]]
    table = np.nan_to_num(np.column_stack(parts), nan=-1).view(np.uint64)
    marks = (table ^ table >> np.uint64(32)) @ np.full(table.shape[1], _ODD).cumprod()
    if isinstance(minds := engine.decision.minds.get(FunctionMinds.keyword), FunctionMinds):
        for who, state in minds.states.items():
            if state:
                marks[who] ^= np.uint64(hash(repr(pack(state, exact=False))) % 2**64)
    folded: Array = (marks >> np.uint64(32)).astype(np.uint32)
    return folded


def _memories(world: World) -> dict[Name, int]:
    return {name: hash(repr(known(world[name]))) for name in world.characters}


class Trail:
    """What one run was like at each tick."""

    def __init__(self, world: World) -> None:
        self.world, self.marks = world, {world.ticks: _marks(world)}
        self.digest = ""

    def note(self) -> None:
        self.marks[self.world.ticks] = _marks(self.world)


class Follower:
    """Another run, held to a trail. It blames the characters who are the first to differ."""

    def __init__(self, trail: Trail, world: World, kind: Literal["unrepeatable", "unresumable"]) -> None:
        self._trail, self._world, self._kind = trail, world, kind
        self._findings: list[Finding] = []
        #: The first things to differ, if no character did as early.
        self._things: tuple[int, list[Name]] | None = None

    def check(self) -> None:
        world = self._world
        if self._findings or world.ticks not in self._trail.marks:
            return
        theirs, ours = self._trail.marks[world.ticks], _marks(world)
        count, names = min(len(theirs), len(ours)), world._engine.common.names.of
        if differing := [names[who] for who in np.flatnonzero(theirs[:count] != ours[:count]).tolist()]:
            characters = set(world.characters)
            self._blame([name for name in differing if name in characters], "what it did or where it was")
            if not self._findings and self._things is None:
                self._things = world.ticks, differing

    def _blame(self, names: list[Name], what: str) -> None:
        tick, (since, things) = self._world.ticks, self._things or (0, [])
        words = _ADVICE[self._kind].format(when=f"at tick {tick:,}", what=what)
        if things:
            words += f" The first to differ, at tick {since:,}, was {listed(things)}."
        if len(names) > _MOST_BLAMED:
            words += f" It is one of {len(names):,}."
        self._findings = [
            Finding(self._kind, name, tick, f"{name!r} {words}", tuple(things))
            for name in names[:_MOST_BLAMED]
        ]

    def findings(self) -> list[Finding]:
        """Once both runs are over."""
        if self._findings or self._world.digest() == self._trail.digest:
            return self._findings
        theirs, ours = _memories(self._trail.world), _memories(self._world)
        self._blame([name for name in ours if ours[name] != theirs.get(name)], "what it knew")
        if not self._findings:
            tick, things = self._things or (self._world.ticks, [])
            words = _ADVICE[self._kind].format(when=f"at tick {tick:,}", what=listed(things) or "its digest")
            whose = f"The world of {listed(self._world.characters) or 'nobody'}"
            self._findings = [Finding(self._kind, None, tick, f"{whose} {words}", tuple(things))]
        return self._findings


class Resumption:
    """A save of a running world, and the inputs that its callbacks and host make from then on."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="witting-")
        self._path = Path(self._folder.name) / "audit.witting"
        #: Why the world could not be saved.
        self.refusal = "there was no step to take"
        self._recording: Recording | None = None

    def save(self, world: World) -> None:
        self.refusal = ""
        try:
            world.save(self._path)
            self._recording = world.record(every=2**62)
        except SaveError as error:
            self.refusal = str(error)

    def close(self) -> None:
        self._folder.cleanup()

    def findings(self, rig: Rig, trail: Trail) -> list[Finding]:
        """Load the save with the functions of a new build, as another process would, and run it on."""
        assert self._recording is not None
        plugins = Plugins()
        if functions := functions_of(trail.world):
            plugins.functions = functions | functions_of(rig.build())
        world = World.load(self._path, plugins)
        follower = Follower(trail, world, "unresumable")
        try:
            while world.ticks < self._recording.last:
                self._recording.replay(world, world.ticks + 1, strict=False)
                follower.check()
            self._recording.replay(world, strict=False)
        except WittingError as error:
            name = getattr(error, "character", None)
            return [Finding("unresumable", name, world.ticks, f"After loading a save, {error}")]
        return follower.findings()
