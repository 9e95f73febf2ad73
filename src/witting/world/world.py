"""The world: what users hold."""

import math
from collections.abc import Callable, Iterator, Mapping, Set
from types import MappingProxyType
from typing import Any, Self

import numpy as np

from witting.core import checks
from witting.core.clock import LONGEST, SECOND, micros, step_length
from witting.core.common import DEFAULT_HISTORY, Common
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.events import EVENTS, Event
from witting.core.names import Name, new_name
from witting.core.percepts import THING
from witting.core.senses import Lighting
from witting.core.spelling import check_call, suggesting
from witting.core.threads import default_threads
from witting.explain.why import Why
from witting.explain.why_not import WhyNot
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.space.places import Places
from witting.space.points import pinpoint
from witting.truth.heat import Heat
from witting.truth.truth import SOUND
from witting.world import advising, cast, explaining, keywords, layout, saves, snapshot
from witting.world.channels import FieldsView
from witting.world.crowds import Crowd, Intents
from witting.world.directing import Directing
from witting.world.engine import Engine
from witting.world.handles import Entity, Faction
from witting.world.journal import Journal, journalled
from witting.world.lifts import furnish
from witting.world.metrics import metrics
from witting.world.plugins import Plugins
from witting.world.recording import EVERY, MEGABYTES, Recording
from witting.world.rehearsal import rehearse
from witting.world.script import Cue, as_data
from witting.world.staging import Staging

_MOST_THREADS = 1024
_MOST_HISTORY = 1000


@suggesting
class World(Directing, Staging):
    """Characters and things in a space. It never changes the space that it is given.

    ``dt`` is the default step in seconds. With ``move=False`` the host moves and turns everyone.
    ``threads`` defaults to the free cores, and never changes a result. ``history`` is how many of its
    intents each character keeps for ``why``; at 0, nothing is kept.
    """

    #: The methods that a script can call.
    ACTIONS = (
        "add",
        "remove",
        "place",
        "set",
        "sound",
        "say",
        "gesture",
        "set_door",
        "set_light",
        "edit",
        "learn",
        "forget",
        "tell",
        "share",
        "advise",
        "tickle",
        "slap",
        "stimulate",
        "enable",
        "disable",
    )
    EVENTS = tuple(EVENTS)
    _journal: Journal | None = None

    def __init__(
        self,
        space: Grid | Level | Places,
        seed: int = 0,
        dt: float | str = 0.1,
        move: bool = True,
        *,
        threads: int | None = None,
        plugins: Any = (),
        heat: Heat | dict[str, Any] | None = None,
        lighting: Lighting | dict[str, Any] | None = None,
        history: int = DEFAULT_HISTORY,
    ) -> None:
        if not isinstance(space, Grid | Level | Places):
            raise WittingError(
                f"a World needs a Grid, a Level or Places, not {brief(space)}; load_space reads a file"
            )
        if (step := step_length(dt, "dt")) < 1:
            raise WittingError(f"dt must be at least a microsecond, not {dt}")
        common = Common(space, checks.whole(seed, "seed"), thread_count(threads))
        common.ambient = Lighting.of(lighting).ambient
        common.history = checks.whole(history, "history", 0, _MOST_HISTORY)
        self._engine = Engine(self, common, step, checks.flag(move, "move"), Heat.of(heat))
        self._engine.use(plugins)
        layout.adopt(self._engine, space)
        layout.set_doors_as_drawn(self._engine)
        furnish(self._engine)

    def __repr__(self) -> str:
        return f"<World at {self.time:g} s, with {len(self._engine.characters):,} characters>"

    # Reading

    def __contains__(self, name: object) -> bool:
        return self._engine.truth.things.exists(self._engine.common.names.find(name))

    def __iter__(self) -> Iterator[Name]:
        return iter(self.names)

    @property
    def names(self) -> list[Name]:
        """The characters and things in the world; not places or doors."""
        names, kinds = self._engine.common.names.of, self._engine.truth.things.traits["kind"]
        return [names[who] for who in np.flatnonzero(kinds == THING).tolist()]

    @property
    def characters(self) -> list[Name]:
        """Those that have been given senses, a memory or a mind."""
        return list(self._engine.characters)

    @property
    def space(self) -> Any:
        """The layout as built, with every edit."""
        return self._engine.common.space

    @property
    def time(self) -> float:
        return self._engine.common.clock.now / SECOND

    @property
    def ticks(self) -> int:
        return self._engine.common.clock.ticks

    @property
    def dt(self) -> float:
        return self._engine.dt / SECOND

    @property
    def seed(self) -> int:
        return self._engine.common.seed

    @property
    def systems(self) -> Mapping[str, bool]:
        """Each system that can be switched, and whether it is on."""
        return MappingProxyType(self._engine.on)

    def crowd(self, names: Any) -> Crowd:
        """A handle on any things together, as after ``load`` or ``fork``."""
        things = self._engine.truth.things
        listed = names if checks.is_many(names) else [names]
        found = [things.id(name) for name in listed]
        ids = np.array(sorted(found) if isinstance(names, Set) else found, np.uint32)
        if len(np.unique(ids)) < len(ids) or (things.traits["kind"][ids] != THING).any():
            raise WittingError("a crowd names each thing once, and holds no place or door")
        return Crowd(self._engine, ids)

    def faction(self, name: Name) -> Faction:
        """The facts that a faction's members share."""
        return Faction(self._engine, keywords.read_group(name, "a faction"))

    def near(self, position: Any, radius: float = 0) -> list[Name]:
        """What is truly within ``radius`` of a position or a named thing, walls or not, nearest first."""
        return self._engine.vicinity.near(self._position(position), radius)

    def _position(self, at: Any) -> Any:
        """A position as it is given, or that of the thing which it names."""
        named = isinstance(at, str | int) and (at in self or (self.space.dims and isinstance(at, str)))
        return self[at].position if named and (self.space.dims or at not in self.space) else at

    @property
    def light(self) -> Array | None:
        """The light that sight last used, as ``[y, x]``, by place or by spot; ``None`` with no darkness."""
        return explaining.light(self._engine)

    @property
    def fields(self) -> Mapping[str, Array]:
        """Each channel's true level, from 0 to 1: ``[y, x]`` on a grid, and else by spot."""
        return FieldsView(self._engine)

    def why(self, name: Name) -> Why:
        """Why a character does what it does, as plain words and as data."""
        return explaining.why(self._engine, name)

    def why_not(self, name: Name, senses: Name) -> WhyNot:
        """The first thing that stops each of a character's senses from giving the thing ``senses``."""
        return explaining.why_not(self._engine, name, senses)

    def metrics(self) -> dict[str, float]:
        """Headline numbers, by name."""
        return metrics(self._engine)

    def digest(self) -> str:
        """A hash of the whole state. Worlds with the same seed and inputs have the same one."""
        return saves.digest(snapshot.whole_state(self._engine, saving=False))

    # Changing

    @journalled
    def add(self, name: Name, at: Any = None, **settings: Any) -> Entity:
        """Add a character or a thing, at a position or inside the thing named by ``at``.

        The keywords are ``facing``, ``tags``, ``appears``, ``faction``, ``squad``, ``speed``,
        ``turn_rate``, ``eye_height``, ``salience``, ``awake``, ``senses``, ``memory``, ``mind``, ``body``,
        ``gossip``, ``psyche``, ``emotion``, ``emissions``, ``responses``, and any predicate.
        """
        ids = cast.add(self._engine, [new_name(name)], {"at": at, **settings}, None)
        return Entity(self._engine, int(ids[0]))

    @journalled
    def add_many(self, prefix: str, at: Any, **settings: Any) -> Crowd:
        """Add one for each position, named ``prefix`` and a number from 0. Values may be arrays."""
        new_name(checks.word(prefix, "the prefix"))
        at = list(at) if isinstance(at, Iterator) else at
        count = len(self.space.locate_many(at, "the positions")[0])
        names = [f"{prefix}{index}" for index in range(count)]
        return Crowd(self._engine, cast.add(self._engine, names, {"at": at, **settings}, count))

    @journalled
    def remove(self, name: Name) -> None:
        """Take something out of the world. Others go on remembering it, and what it held drops."""
        cast.remove(self._engine, self._engine.truth.things.id(name))

    @journalled
    def place(self, name: Name, at: Any, facing: float | None = None) -> None:
        """Put something at a position, or inside the thing named by ``at``."""
        cast.place(self._engine, self._engine.truth.things.id(name), at, facing)

    @journalled
    def set(self, name: Name, **changes: Any) -> None:
        """Change any keyword of ``add``. ``None`` takes an attribute away."""
        self._engine.change(np.array([self._engine.truth.things.id(name)], np.uint32), changes, None)

    @journalled
    def predicate(self, name: str, **settings: Any) -> None:
        """Declare an attribute that things can have and characters can know, or change its settings."""
        keywords.declare(self._engine, name, settings)

    @journalled
    def channel(self, name: str, by: str | None = None, **settings: Any) -> None:
        """Declare a smell that things can give off, and the way it travels ``by``, or change its settings."""
        self._engine.truth.declare_channel(checks.word(name, "a channel's name"), by, settings)

    @journalled
    def use(self, *plugins: Any) -> None:
        """Take in modules or functions: acts, and minds and senses to be named in data."""
        self._engine.use(plugins)

    @journalled
    def sound(self, at: Any, loudness: float = 1.0, kind: str = "noise") -> None:
        """Make a sound at a position or a named thing, which is heard in the next step.

        At loudness 1 it carries ``Hearing.range``.
        """
        spot, x, y, z = pinpoint(self.space, self._position(at), "the sound's position")
        loudness, kind = checks.number(loudness, "loudness", 0), checks.word(kind, "a sound's kind")
        if loudness:
            sound = x, y, z, loudness, spot, self._engine.common.symbols.enter(kind), -1
            self._engine.truth.sounds.append(np.array([sound], SOUND))

    @journalled
    def set_door(self, at: Any, open: bool | None = None, locked: bool | None = None) -> None:
        """Open, shut, lock or unlock a door. Opening unlocks it, and locking shuts it."""
        layout.set_door(self._engine, at, open, locked)

    @journalled
    def set_light(self, ambient: float) -> None:
        """Change the light that is everywhere, from 0 to 1."""
        self._engine.common.ambient = Lighting(ambient=ambient).ambient

    @journalled
    def edit(self, at: Any = None, **changes: Any) -> None:
        """Change the layout, which everyone knows at once.

        On a grid, ``at`` is one cell or many, and the keywords are those of ``Grid.edited``. Among places,
        give ``add=name`` or ``connect=(a, b)`` with that method's keywords, or ``disconnect=(a, b)``.
        """
        layout.edit(self._engine, at, changes)

    @journalled
    def enable(self, system: str) -> None:
        self._switch(system, True)

    @journalled
    def disable(self, system: str) -> None:
        """Switch a system off. What it last produced stays as it is."""
        self._switch(system, False)

    def _switch(self, system: str, on: bool) -> None:
        if not isinstance(system, str) or system not in self._engine.on:
            raise unknown("system", system, self._engine.on)
        if on and not self._engine.on[system] and system in ("perception", "sight"):
            self._engine.perception.resume_sight()
        self._engine.on[system] = on

    def on(self, kind: str, callback: Callable[[Event], object]) -> None:
        """Call ``callback(event)`` for each event of a kind, once its step is over."""
        self._engine.truth.events.on(kind, callback)

    def off(self, kind: str, callback: Callable[[Event], object]) -> None:
        self._engine.truth.events.off(checks.word(kind, "an event's kind"), callback)

    @journalled
    def schedule(self, time: float | str, action: str, /, **settings: Any) -> None:
        """Call one of ``ACTIONS`` with these keywords, in the first step that reaches ``time``."""
        when = micros(time, "the time")
        if not isinstance(action, str) or action not in self.ACTIONS:
            raise unknown("action", action, self.ACTIONS)
        check_call(getattr(self, action), action, (), settings)
        advising.check_scheduled(settings)
        self._engine.script.add(Cue(when, action, as_data(settings, self._engine.plugins)))

    # Running

    def step(self, dt: float | str | None = None) -> Intents:
        """Advance by ``dt`` seconds, or the world's own, and return the intents by name."""
        step = self._engine.dt if dt is None else step_length(dt, "dt")
        self._check_time(step)
        return (self._journal or self._engine).step(step)

    def _check_time(self, span: float) -> None:
        if self._engine.common.clock.now + span > LONGEST * SECOND:
            raise WittingError(f"a world's clock stops at {LONGEST:,} seconds")

    def run(self, seconds: float | str | None = None, *, ticks: int | None = None) -> None:
        """Take whole steps until that many seconds have passed, or that many ticks."""
        if (seconds is None) == (ticks is None):
            raise WittingError("run takes either seconds= or ticks=")
        if ticks is None:
            ticks = ticks_in(seconds, self._engine.dt)
        self._check_time(checks.whole(ticks, "ticks", 0) * self._engine.dt)
        for _ in range(ticks):
            (self._journal or self._engine).step(self._engine.dt)

    def prepare(self) -> None:
        """Compile and build all that this world could need, so that no later frame has to."""
        rehearse(World, self.space)
        self.space.prepare()

    # Copying

    def fork(self) -> Self:
        """An independent copy, which goes on exactly as this world would."""
        self._engine.check_between_steps("be forked")
        twin = object.__new__(type(self))
        twin._engine = snapshot.fork(self._engine, twin)
        return twin

    def record(self, *, every: int = EVERY, megabytes: float = MEGABYTES) -> Recording:
        """Note every input from now on, with a snapshot ``every`` so many ticks, so that any can be rebuilt.

        Past ``megabytes``, the oldest ticks are let go.
        """
        return Recording(self, every, megabytes)

    def save(self, path: Any) -> None:
        """Write all that is needed to go on to one file. Users' functions are saved by name."""
        self._engine.check_between_steps("be saved")
        saves.write(snapshot.whole_state(self._engine, saving=True), path)

    @classmethod
    def load(cls, path: Any, plugins: Any = (), *, threads: int | None = None) -> Self:
        """Open a save. ``plugins`` are the modules or functions that its minds, senses and acts came from."""
        world = object.__new__(cls)
        world._engine = snapshot.load(path, world, thread_count(threads), Plugins(plugins))
        return world


def ticks_in(seconds: Any, dt: float) -> int:
    """The steps of ``dt`` microseconds after which the clock has gone on by that many seconds."""
    return math.ceil((micros(seconds, "seconds") - 0.49) / dt)


def thread_count(threads: Any) -> int:
    return default_threads() if threads is None else checks.whole(threads, "threads", 1, _MOST_THREADS)
