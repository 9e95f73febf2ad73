"""What goes into a mind and what comes out, in a form that can be compared between two worlds."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

from witting.core.data import pack
from witting.core.names import Name
from witting.memory.reading import Fact
from witting.minds.functions import FunctionMinds
from witting.minds.me import Knower
from witting.space.points import WHERE
from witting.world import World, saves
from witting.world.plugins import name_of

#: Everything that a character can be asked without an argument, so that a new kind of percept is included.
_QUESTIONS = [
    name for name, member in vars(Knower).items() if isinstance(member, property) and name[0] != "_"
]
_read_fact = attrgetter(*(field.name for field in fields(Fact) if field.compare))


@dataclass(slots=True)
class Choice:
    """One decision. ``inputs``, ``state`` and ``meddling`` are hashes, which hold within a process."""

    inputs: int
    #: The things, doors and places that its senses gave, or that it glimpsed.
    sensed: frozenset[Name]
    intent: str = ""
    state: int = 0
    #: Of what a mind that holds the world could do to itself there, in place of returning an intent.
    meddling: int = 0

    def agrees(self, other: "Choice") -> bool:
        return (self.intent, self.state, self.meddling) == (other.intent, other.state, other.meddling)


class Observer:
    """Reads the choices of one world's characters."""

    def __init__(self, world: World) -> None:
        self._engine = world._engine
        self._space: Any = world.space
        self._layout = ""

    @contextmanager
    def deciding(self, who: int, suspect: bool) -> Iterator[Choice]:
        """Read a character's inputs now, and its decision once the block is over."""
        knowledge, names = self._engine.knowledge, self._engine.common.names.of
        sensed = frozenset(names[each] for each in knowledge.sensed.perceived(who))
        sensed |= {each.subject for each in Knower(knowledge, who).glimpses}
        choice = Choice(hash(repr(self._inputs(who))), sensed)
        yield choice
        choice.intent = repr(knowledge.agenda.decode(who, knowledge.agenda.intent[who]))
        choice.state = hash(repr(self._state(who)))
        if suspect:
            things = self._engine.truth.things
            pose = things.look[WHERE].item(who), things.traits["facing"].item(who)
            choice.meddling = hash(repr((pose, known(Knower(knowledge, who)))))

    def _inputs(self, who: int) -> list[Any]:
        """Its state and its mind count too, since an act or the host may change them."""
        engine, knowledge = self._engine, self._engine.knowledge
        if engine.common.space is not self._space:
            self._space, self._layout = engine.common.space, saves.digest(engine.common.space.state())
        knower, system = Knower(knowledge, who), engine.decision.system_of(who)
        mind = system and system.mind_of(who)
        levels = zip(knowledge.levels, knowledge.selves.level[who].tolist(), strict=True)
        return [
            [getattr(knower, question) for question in _QUESTIONS],
            known(knower),
            knower.advice,
            system and system.inbox(who),
            knowledge.selves.own.item(who),
            [(name, level) for name, level in levels if level == level],
            self._state(who),
            name_of(mind) if isinstance(system, FunctionMinds) else mind,
            (self._layout, engine.common.ambient, engine.common.clock.now, engine.common.clock.dt),
        ]

    def _state(self, who: int) -> Any:
        minds = self._engine.decision.minds.get(FunctionMinds.keyword)
        return pack(minds.states.get(who, {}), exact=False) if isinstance(minds, FunctionMinds) else None


def known(knower: Knower) -> list[tuple[Any, ...]]:
    """A character's facts, as plain values."""
    return list(map(_read_fact, knower.facts()))
