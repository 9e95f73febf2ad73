"""Building and stepping the audited world, again and again, with a way to stand by as its minds decide."""

import math
import weakref
from collections.abc import Callable, Container
from contextlib import AbstractContextManager, ExitStack
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.errors import UserCodeError, WittingError, brief
from witting.core.intents import Intent
from witting.core.names import Name
from witting.minds.functions import FunctionMinds
from witting.minds.system import MindSystem
from witting.world import World
from witting.world.adapters import FunctionAct, FunctionSense
from witting.world.crowds import Intents
from witting.world.journal import Tape

Host = Callable[[World, Intents], object]
#: The name of the thing that the audit adds.
STRANGER = "(a stranger)"


class Rig:
    """Worlds are run one after another, never side by side, since ``build`` may keep its own in a global."""

    def __init__(self, build: Callable[[], World], host: Host | None) -> None:
        if not callable(build):
            raise WittingError(f"audit takes a function that builds a new World, not {brief(build)}")
        if host is not None and not callable(host):
            raise WittingError(f"host must be a function of the world and its intents, not {brief(host)}")
        self._build, self._host = build, host
        self._built: weakref.WeakSet[World] = weakref.WeakSet()
        #: By steps taken: forks to start from, of a world in which nothing can close over the original.
        self.shortcuts: dict[int, World] = {}
        self.runs = 0
        #: What models said in the first run, which every later one is told again.
        self._tape = Tape(playing=False)

    def build(self) -> World:
        world = self._build()
        if not isinstance(world, World):
            raise WittingError(f"build must return a World, not {brief(world)}")
        if world in self._built:
            raise WittingError("build must make a new World each time, but it gave the same one twice")
        self._built.add(world)
        world._engine.tape, self._tape.playing = self._tape, self.runs > 0
        self.runs += 1
        return world

    def start(self, steps: int) -> tuple[World, int]:
        """A world that has taken at most so many steps, and how many it has."""
        if not self.shortcuts:
            return self.build(), 0
        steps = max(each for each in self.shortcuts if each <= steps)
        self.runs += 1
        world = self.shortcuts[steps].fork()
        world._engine.tape = self._tape
        return world, steps

    def runs_user_code(self, world: World) -> bool:
        """Whether a world has a host or a callback, or has ever had a mind, sense or act of the user's."""
        engine = world._engine
        parts = [*engine.decision.minds.values(), *engine.perception.senses.values()]
        own = (FunctionMinds, FunctionSense, FunctionAct)
        return bool(self._host or engine.truth.events.wanted) or any(
            isinstance(part, own) for part in [*parts, *engine.arbiter.acts.values()]
        )

    def stands_in(self, world: World) -> bool:
        """Whether the audit has to move the characters, for want of a host."""
        return self._host is None and not world._engine.move

    def step(self, world: World) -> None:
        self.host(world, world.step())

    def host(self, world: World, intents: Intents) -> None:
        if self._host is not None:
            self._host(world, intents)
        elif not world._engine.move:
            for name, intent in intents.active().items():
                if name in world:
                    _carry(world, name, intent)

    def try_step(self, world: World) -> bool:
        """Step a world that has been changed, which the user's code may not expect. Say if it can go on."""
        try:
            intents = world.step()
        except UserCodeError:
            intents = Intents(world._engine, world._engine.decision.actors)
        try:
            self.host(world, intents)
        except Exception:
            return False
        return True


def _carry(world: World, name: Name, intent: Intent) -> None:
    """Move and turn one character as a plain host would."""
    character = world[name]
    at = character.inside if character.inside is not None else character.position
    if intent.next is not None and character.outcome is None and intent.speed:
        at = intent.next
        if world.space.dims and (way := math.dist(character.position, at)) > intent.speed * world.dt:
            share = intent.speed * world.dt / way
            at = tuple(old + (new - old) * share for old, new in zip(character.position, at, strict=True))
    world.place(name, at, intent.facing)


def stand_by(
    world: World, wanted: Container[Name] | None, around: Callable[[Name, int], AbstractContextManager[Any]]
) -> None:
    """From now on, have the ``wanted`` characters decide inside ``around(name, id)``.

    With ``None``, they are all whose minds are functions.
    """
    decision, names = world._engine.decision, world._engine.common.names.of
    install, hooked = decision.install, set()

    def hook(keyword: str) -> MindSystem:
        system = install(keyword)
        one_by_one = isinstance(system, FunctionMinds)
        if keyword not in hooked and (one_by_one or wanted is not None):
            hooked.add(keyword)
            vars(system)["decide"] = _hooked(system.decide, one_by_one, names, wanted, around)
        return system

    vars(decision)["install"] = hook
    for keyword in decision.minds:
        hook(keyword)


def _hooked(
    decide: Callable[[Array], None],
    one_by_one: bool,
    names: list[Name],
    wanted: Container[Name] | None,
    around: Callable[[Name, int], AbstractContextManager[Any]],
) -> Callable[[Array], None]:
    def hooked(ids: Array) -> None:
        everyone = enumerate(ids.tolist() if wanted is None or wanted else ())
        chosen = [(index, who) for index, who in everyone if wanted is None or names[who] in wanted]
        done = 0
        with ExitStack() as together:
            for index, who in chosen:
                if not one_by_one:
                    together.enter_context(around(names[who], who))
                    continue
                decide(ids[done:index])
                with around(names[who], who):
                    decide(ids[index : (done := index + 1)])
            decide(ids[done:])

    return hooked


def spread_out(items: list[Any], count: int) -> list[Any]:
    """At most ``count`` of some items, evenly spaced from the first to the last."""
    if len(items) <= count:
        return items
    return [items[index] for index in np.linspace(0, len(items) - 1, count).round().astype(int).tolist()]
