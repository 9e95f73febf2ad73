"""One character's view: what it has sensed and what it knows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from witting.core.clock import SECOND
from witting.core.intents import OUTCOMES, Intent
from witting.core.names import Name
from witting.core.scents import Scent
from witting.core.spelling import suggesting
from witting.core.streams import Random
from witting.memory.reading import Fact, oldest, sift, to_facts
from witting.memory.recall import ANY
from witting.minds.advice import Advice
from witting.minds.awareness import Glimpse, glimpses
from witting.minds.history import Deliberation, weigh
from witting.minds.inward import Inward
from witting.minds.knowledge import Knowledge
from witting.space.points import position_at

if TYPE_CHECKING:
    from witting.core.encounters import Address
    from witting.minds.functions import FunctionMinds


class Region(NamedTuple):
    """Where a sound came from: a circle on a grid, a ball in a level, or a place."""

    centre: Any
    radius: float

    def __contains__(self, position: Any) -> bool:
        if isinstance(self.centre, tuple):
            return math.dist(self.centre, position) <= self.radius * (1 + 1e-9)
        return bool(position == self.centre)


@dataclass(frozen=True, slots=True)
class Heard:
    """A sound that a character heard in its last pass. Only speech has a speaker, and what follows it."""

    kind: str
    region: Region
    time: float
    speaker: Name | None = None
    #: Who was addressed, if anyone.
    to: Name | None = None
    subject: Name | None = None
    predicate: str | None = None


@suggesting
class Knower(Inward):
    """The questions that can be asked of a character, by its mind or by the host. Asking changes nothing."""

    __slots__ = ("_id", "_knowledge")

    def __init__(self, knowledge: Knowledge, who: int) -> None:
        self._knowledge, self._id = knowledge, who

    @property
    def _who(self) -> int:
        return self._id

    def _subject(self, name: Any) -> int:
        return self._knowledge.common.names.find(name)

    def _note(self, facts: list[Fact], subject: Any, predicate: str | None) -> None:
        """Take note of a question and its answer."""

    @property
    def name(self) -> Name:
        return self._knowledge.common.names.of[self._id]

    @property
    def perceived(self) -> list[Name]:
        """The things that its senses gave in their last pass, itself left out, oldest name first."""
        knowledge = self._knowledge
        names, space = knowledge.common.names.of, knowledge.common.space
        found = [names[subject] for subject in knowledge.sensed.perceived(self._who)]
        return found if space.dims else [name for name in found if name not in space]

    @property
    def heard(self) -> list[Heard]:
        """The sounds of the last pass."""
        common, heard = self._knowledge.common, []
        for x, y, z, radius, time, _, spot, kind, *said in self._knowledge.sensed.heard_by(
            self._who
        ).tolist():
            region, words = Region(position_at(common.space, spot, x, y, z), radius), list[Any]()
            if said[0] >= 0:
                words = [common.names.of[each] if each >= 0 else None for each in said[:3]]
                words.append(common.predicates.names[said[3]])
            heard.append(Heard(common.symbols[kind], region, time / SECOND, *words))
        return heard

    @property
    def smells(self) -> dict[str, Scent]:
        """The channels that it smelt in the last pass, by name."""
        scents = self._knowledge.sensed.scents
        return scents.of(self._who, self._knowledge.common.space) if scents else {}

    @property
    def addressed(self) -> "Address | None":
        """The last free speech that it heard, or gesture that it saw."""
        encounters = self._knowledge.sensed.encounters
        return encounters.address_of(self._who) if encounters else None

    @property
    def glimpses(self) -> list[Glimpse]:
        """What has caught its eye, the fullest awareness first. Only a ``Sight`` that takes time has any."""
        return glimpses(self._knowledge, self._who)

    @property
    def awareness(self) -> dict[Name, float]:
        """From 0 to 1, by name: 1 for what it perceives, and the meter of what it has only glimpsed."""
        return dict.fromkeys(self.perceived, 1.0) | {each.subject: each.awareness for each in self.glimpses}

    @property
    def outcome(self) -> str | None:
        """How the last intent ended: ``"done"``, ``"blocked"`` or ``"failed"``; else ``None``."""
        outcomes, who = self._knowledge.agenda.outcome, self._who
        return OUTCOMES[outcomes.item(who)] if who < len(outcomes) else None

    @property
    def advice(self) -> Advice | None:
        """The directive that stands for it, from its ``Thinker`` or the host; else ``None``."""
        return self._knowledge.advice.of(self._who)

    def knows(self, subject: Name, predicate: str = "location", *, within: Any = None) -> Fact | None:
        """One fact, or ``None``. With ``within``, one observed more than that many seconds ago is ignored."""
        common, facts, who = self._knowledge.common, self._knowledge.facts, self._who
        index, entity = common.predicates.id(predicate), self._subject(subject)
        earliest = None if within is None else oldest(common, within)
        found = facts.recall(who, entity, 1 << index) if entity >= 0 and facts.has(who) else None
        if found is None or not len(found) or (earliest is not None and found[0]["observed"] < earliest):
            self._note([], subject, predicate)
            return None
        read = to_facts(common, facts, who, found)
        self._note(read, subject, predicate)
        return read[0]

    def facts(
        self,
        subject: Name | None = None,
        predicate: str | None = None,
        *,
        tag: str | None = None,
        near: Any = None,
        radius: float | None = None,
        within: Any = None,
        gone: bool | None = None,
    ) -> list[Fact]:
        """All its facts, or those that pass every filter given.

        ``tag`` is one that the subject appeared to have. ``near`` is a position: facts then come nearest
        first, by where their subjects are believed to be, out to ``radius``. ``gone`` picks by whether the
        subject's spot was seen to be empty.
        """
        common, facts, who = self._knowledge.common, self._knowledge.facts, self._who
        mask = -1 if predicate is None else 1 << common.predicates.id(predicate)
        entity = ANY if subject is None else self._subject(subject)
        if not facts.has(who) or (subject is not None and entity < 0):
            return []
        found = sift(common, facts.recall(who, entity, mask), tag, near, radius, within, gone)
        read = to_facts(common, facts, who, found)
        self._note(read, subject, predicate)
        return read


class Me(Knower):
    """What a mind is handed. A name that it has never met is simply unknown, whether or not it exists."""

    __slots__ = ("_minds", "_noted")

    def __init__(self, minds: "FunctionMinds", who: int) -> None:
        self._knowledge, self._id, self._minds = minds.knowledge, who, minds
        self._noted: Deliberation | None = None

    def __repr__(self) -> str:
        return f"<Me {self.name!r}>"

    @property
    def _thought(self) -> Deliberation:
        if self._noted is None:
            self._noted = self._minds.thought(self._id)
        return self._noted

    def _note(self, facts: list[Fact], subject: Any, predicate: str | None) -> None:
        if facts:
            self._thought.facts += facts
        elif subject is not None:
            self._thought.unknown.append((subject, predicate or "facts"))

    def choose(self, options: Mapping[str, tuple[float, Intent | None]]) -> Intent | None:
        """The intent with the highest score, of ``{name: (score, intent)}``; the first wins a tie.

        ``why`` shows the others as runners-up.
        """
        weighed, intents = weigh(options)
        best = max(range(len(weighed)), key=lambda index: weighed[index].score, default=None)
        self._thought.options, self._thought.chosen = weighed, None if best is None else weighed[best].name
        return None if best is None else intents[best]

    @property
    def advice(self) -> Advice | None:
        """The directive that stands for it. A mind that reads this is left to follow it or not."""
        advice = self._knowledge.advice.of(self._id)
        if advice:
            self._minds.consulted[self._id] = self._knowledge.common.clock.ticks
        return advice

    def _own(self, field: str) -> float:
        value: float = self._knowledge.selves.own[field].item(self._id)
        return value

    @property
    def time(self) -> float:
        return self._knowledge.common.clock.now / SECOND

    @property
    def dt(self) -> float:
        """The seconds that this step lasts."""
        return self._knowledge.common.clock.dt / SECOND

    @property
    def space(self) -> Any:
        """The layout as built, which everyone knows."""
        return self._knowledge.common.space.as_known

    @property
    def position(self) -> Any:
        x, y, z, *_, spot, _ = self._knowledge.selves.own.item(self._id)
        return position_at(self._knowledge.common.space, spot, x, y, z)

    @property
    def facing(self) -> float:
        return self._own("facing")

    @property
    def speed(self) -> float:
        return self._own("speed")

    @property
    def danger(self) -> float:
        """How dangerous its place felt, from 0 to 1. It comes with ``Nearby``."""
        return self._own("danger")

    @property
    def warmth(self) -> float:
        """How warm its place felt, from 0 to 1. It comes with ``Nearby``."""
        return self._own("warmth")

    @property
    def body(self) -> dict[str, float]:
        """Its body's levels, by name."""
        levels = zip(self._knowledge.levels, self._knowledge.selves.level[self._id].tolist(), strict=True)
        return {name: level for name, level in levels if not math.isnan(level)}

    @property
    def state(self) -> dict[Any, Any]:
        """The mind's own notes, kept from step to step. To be saved they must be JSON values or tuples."""
        return self._minds.states.setdefault(self._id, {})

    @property
    def rng(self) -> Random:
        """Its own random stream, which is saved."""
        return self._minds.random(self._id)
