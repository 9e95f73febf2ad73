"""Helpers for your own tests: an audit as an assertion, and a ``Me`` that needs no world."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from witting.core import checks
from witting.core.errors import WittingError
from witting.core.names import Name, new_name
from witting.core.senses import Hearing
from witting.core.spelling import suggesting
from witting.minds.functions import FunctionMinds
from witting.minds.me import Me
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.space.places import Places
from witting.study.audit import Report, audit
from witting.world import World
from witting.world.adapters import outcome_number

__all__ = ["FakeMe", "assert_fair"]

#: The side of the open floor that a ``FakeMe`` stands on, unless it is given a space.
FLOOR = 128
_FELT = ("danger", "warmth")


def assert_fair(build: Callable[[], World], seconds: float | str = 30, **options: Any) -> Report:
    """Run ``audit``, and fail the test with its report unless it is ok."""
    __tracebackhide__ = True
    report = audit(build, seconds, **options)
    if not report.ok:
        raise AssertionError(str(report))
    return report


@suggesting
class FakeMe(Me):
    """A ``Me`` whose percepts and facts a test makes up. Call a mind with it, and look at the intent.

    It keeps a real memory, so facts fade and are filtered as they are in a world. Each method returns it,
    so calls can be chained. ``own`` are the keywords of ``set``.
    """

    def __init__(
        self,
        name: Name = "me",
        *,
        space: Grid | Level | Places | None = None,
        time: float | str = 0,
        dt: float | str = 0.1,
        seed: int = 0,
        state: dict[Any, Any] | None = None,
        **own: Any,
    ) -> None:
        if space is None:
            floor = np.ones((FLOOR, FLOOR), np.bool_)
            space = Grid(transparent=floor, walkable=floor)
        self._world = world = World(space, seed, dt, move=False, threads=1)
        self._in_view: dict[Name, None] = {}
        self._felt = dict.fromkeys(_FELT, 0.0)

        def pretence(character: Any, world: World) -> list[Name]:
            return list(self._in_view)

        self._pretence = pretence
        world.add(name, space.centre(0), senses=[pretence, Hearing(range=np.inf)], mind=lambda me: None)
        minds = world._engine.decision.minds[FunctionMinds.keyword]
        assert isinstance(minds, FunctionMinds)
        super().__init__(minds, world._engine.common.names.id(name))
        self.state.update(state or {})
        self.wait(time).set(**own)

    def __repr__(self) -> str:
        return f"<FakeMe {self.name!r}>"

    def set(self, *, position: Any = None, outcome: str | None = None, **own: Any) -> Self:
        """Change its ``position``, ``outcome``, ``danger`` or ``warmth``, or any keyword of ``world.set``."""
        felt = {key: checks.number(own.pop(key), key, 0, 1) for key in _FELT if key in own}
        number = outcome_number(outcome)
        self._world.set(self.name, **own, **({} if position is None else {"at": position}))
        self._felt |= felt
        if number:
            self._knowledge.agenda.outcome[self._id] = number
        return self._notice()

    def see(self, name: Name, at: Any = None, *, tags: Any = None, **attributes: Any) -> Self:
        """Have it perceive something until the next ``wait``. Any keyword is an attribute that it reads."""
        world, at = self._world, {} if at is None else {"at": at}
        for predicate in attributes:
            world.predicate(predicate, sensed_by=[self._pretence])
        change = world.set if name in world else world.add
        change(name, **at, **attributes, **({} if tags is None else {"tags": tags}))
        self._in_view[name] = None
        return self._notice()

    def hear(self, at: Any, kind: str = "noise") -> Self:
        """Have it hear a sound until the next ``wait``."""
        self._world.sound(at, kind=kind)
        return self._notice()

    def told(
        self, speaker: Name, subject: Name, predicate: str = "location", value: Any = None, **how: Any
    ) -> Self:
        """Have someone tell it a fact. ``how`` are the keywords of ``tell``, such as ``gone``."""
        self._introduce(speaker, subject, predicate=predicate)
        self._world.set(speaker, at=self.position, memory={})
        if not self._world.tell(speaker, self.name, subject, predicate, value, **how):
            raise WittingError("told needs the value that is claimed")
        return self._notice()

    def learn(self, subject: Name, predicate: str, value: Any, **how: Any) -> Self:
        """Put a fact in its memory. ``how`` may be ``age``, ``strength`` and ``tags``."""
        self._introduce(subject, predicate=predicate)
        self._world.learn(self.name, subject, predicate, value, **how)
        return self

    def wait(self, seconds: float | str | None = None) -> Self:
        """Let time pass, by default one ``dt``. What it perceived and heard, and its outcome, are over."""
        engine = self._world._engine
        self._in_view.clear()
        engine.truth.take_sounds()
        engine.knowledge.facts.air.clear()
        self._world.step(seconds)
        engine.common.clock.dt = round(engine.dt)
        return self._notice()

    def _introduce(self, *names: Name, predicate: str) -> None:
        if predicate not in self._knowledge.common.predicates:
            self._world.predicate(predicate)
        for name in names:
            if name not in self._world:
                self._world.add(new_name(name), self.position)

    def _notice(self) -> Self:
        """Sense and feel, with no time passing."""
        engine = self._world._engine
        sounds = engine.truth.take_sounds()
        engine.truth.sounds.append(sounds)
        engine.perception.run(sounds, engine.on)
        engine.decision.run(False, None)
        for key, value in self._felt.items():
            self._knowledge.selves.own[key][self._id] = value
        return self
