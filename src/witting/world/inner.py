"""A character's inner life, as the host and the step reach it. Its modules are imported on first use."""

from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core import checks
from witting.core.columns import State
from witting.core.compile import Array
from witting.core.errors import SettingError, WittingError, brief, unknown
from witting.core.names import Name, new_name
from witting.core.senses import Nearby
from witting.core.spelling import suggesting
from witting.memory.emotions import value_of
from witting.memory.episode import Episode
from witting.minds.inward import Inward
from witting.space.points import WHERE
from witting.world import teaching
from witting.world.journal import journalled

if TYPE_CHECKING:
    from witting.explain.memories import WhyBelieves, WhyRemembers
    from witting.memory.rules.rulebook import Recollection
    from witting.minds.psyche.acting import Person
    from witting.minds.psyche.settings import Psyche
    from witting.world.engine import Engine


@suggesting
class Inner(Inward):
    """The part of a character's handle that writes its episodes and beliefs, and explains them."""

    __slots__ = ()
    _engine: "Engine"

    @property
    def psyche(self) -> "Psyche | None":
        psyches = self._knowledge.psyches
        return psyches.settings_of(self._who) if psyches and psyches.has(self._who) else None

    @journalled
    def remember(self, event: str | Episode | dict[str, Any] = "", **fields: Any) -> Episode | None:
        """Give it an episode that happens here and now, and return that as it is kept.

        Pass an ``Episode`` or a mapping of its fields; or the event, and any others as keywords.
        """
        engine, who, things = self._engine, self._who, self._engine.truth.things
        teaching.check_memory(engine, who)
        if isinstance(event, Episode | dict):
            episode = Episode.of(event).but(**fields)
        else:
            episode = Episode.of(fields | ({"event": event} if checks.text(event, "the event") else {}))
        things.settle()
        return engine.knowledge.episodes.add(who, episode, things.look[who][WHERE].item())

    @journalled
    def experience(self, event: str, subject: Name | None = None) -> None:
        """Have something happen to it, which fires its triggers that wait for that ``event``."""
        checks.word(event, "the event")
        if subject is not None:
            self._engine.common.names.id(subject)
        inner_self(self._engine, self._who)
        self._knowledge.with_psyches().machine.experience(self._who, event, subject)
        announce(self._engine)

    @journalled
    def recall(
        self, cue: Any = (), *, count: int = 1, number: int | Episode | None = None
    ) -> list["Recollection"]:
        """Have it recall episodes, which the rules may change: those that a cue surfaces, or one by number.

        A cue is any motifs, threads, events and names.
        """
        cue, count = checks.words(cue, "the cue"), checks.whole(count, "count", 0)
        chosen = None if number is None else [self._episode(number)]
        me = inner_self(self._engine, self._who)
        results = [me.recall(episode) for episode in chosen or me.surface(cue, count)]
        announce(self._engine)
        return results

    @journalled
    def retell(self, number: int | Episode) -> str:
        """Have it make a belief of an episode as that now stands, and return the identifier."""
        episode = self._episode(number)
        return inner_self(self._engine, self._who).retell(episode)

    @journalled
    def believe(
        self, identifier: str, rhetoric: str | None = None, *, strength: float = 1, **coined: Any
    ) -> bool:
        """Have it hold a belief of the culture's or, with ``rhetoric``, a new one. ``forget`` takes it away.

        A new one takes the keywords of ``Proposition``. Returns false if its memory has no room.
        """
        from witting.core.nested import check_references
        from witting.memory.propositions import Proposition

        beliefs, strength = self._knowledge.beliefs, checks.number(strength, "strength", 0, 1)
        teaching.check_memory(self._engine, self._who)
        new_name(checks.word(identifier, "a belief's identifier"))
        if identifier not in beliefs and rhetoric is None:
            raise unknown("belief", identifier, beliefs.declared, "Give a new one its rhetoric.")
        proposition = Proposition(
            rhetoric="" if rhetoric is None else checks.text(rhetoric, "rhetoric"), **coined
        )
        for key in coined if identifier in beliefs else ():
            if getattr(proposition, key) != getattr(beliefs.proposition(identifier), key):
                raise WittingError(f"{identifier!r} is already a belief, with another {key}")
        check_references(proposition, {"emotion": self._knowledge.episodes.emotions})
        return beliefs.adopt(self._who, identifier, rhetoric, strength, **coined)

    def _episode(self, number: Any) -> Episode:
        number = number.number if isinstance(number, Episode) else checks.whole(number, "an episode's number")
        if (episode := self._knowledge.episodes.numbered(self._who, number)) is None:
            name = self._engine.common.names.of[self._who]
            raise WittingError(f"{brief(name)} has no episode numbered {number}")
        return episode

    def why_remembers(self, number: int | Episode) -> "WhyRemembers":
        """How one of its episodes came to be as it is: the original, and the rules that won and lost."""
        from witting.explain.memories import why_remembers

        return why_remembers(self._engine.common.names.of[self._who], self._episode(number))

    def why_believes(self, identifier: str) -> "WhyBelieves":
        """How it came by a belief: back through each telling and rule, to the episode that began it."""
        from witting.explain.memories import why_believes

        return why_believes(self._knowledge, self._who, checks.word(identifier, "a belief's identifier"))


def inner_self(engine: "Engine", who: int) -> "Person":
    """One character's inner life, as of now. With no psyche, it is given the default one."""
    teaching.check_memory(engine, who)
    ids = np.array([who], np.uint32)
    if not engine.knowledge.with_psyches().has(who):
        engine.knowledge.with_psyches().equip(ids, read_psyche(engine, {}))
    _feel(engine, ids)
    return engine.knowledge.with_psyches().of(who)


def _feel(engine: "Engine", ids: Array) -> None:
    engine.decision.feel(ids, engine.perception.senses.get(Nearby.keyword))


def _awake(engine: "Engine") -> Array:
    ids = engine.knowledge.with_psyches().members
    awake: Array = ids[engine.truth.things.traits["awake"][ids]]
    return awake


def react(engine: "Engine") -> None:
    """The psyches' part of a step, between sensing and deciding."""
    if len(ids := _awake(engine)):
        _feel(engine, ids)
    engine.knowledge.with_psyches().machine.run(ids)


def conclude(engine: "Engine") -> None:
    """Their part at the end of a step."""
    psyches = engine.knowledge.with_psyches()
    psyches.note_outcomes(_awake(engine))
    psyches.just_received.clear()
    announce(engine)


def announce(engine: "Engine") -> None:
    news, names = engine.knowledge.with_psyches().news, engine.common.names.of
    for kind, who, subject, data in news:
        engine.truth.count(data.get("stance", kind), 1)
        engine.truth.events.emit(kind, names[who], subject, **data)
        if engine.saga:
            engine.saga.overhear(kind, names[who], data)
    news.clear()


def check_names(engine: "Engine", settings: Any, culture: Any) -> None:
    """Refuse an emotion, belief, voice, predicate or place that neither the culture nor the world has."""
    from witting.core.nested import check_references, groups_in
    from witting.minds.psyche.triggers import When

    check_references(settings, {**culture.vocabulary, "predicate": engine.common.predicates.names})
    space = engine.common.space
    for path, group in groups_in(settings):
        if isinstance(group, When) and group.at is not None and (space.dims or group.at not in space):
            raise SettingError(f"there is no place called {brief(group.at)}", (*path, "at"))


def culture_of(engine: "Engine") -> Any:
    from witting.minds.psyche.settings import Culture

    return engine.knowledge.psyches.culture if engine.knowledge.psyches else Culture()


def set_culture(engine: "Engine", given: Any) -> None:
    from witting.minds.psyche.settings import Culture

    culture, old, knowledge = Culture.of(given), culture_of(engine), engine.knowledge
    check_names(engine, culture, culture)
    coined = knowledge.beliefs_if_any and knowledge.beliefs.state()
    if coined or knowledge.episodes.used or (knowledge.psyches and len(knowledge.psyches.members)):
        for kind, names in old.vocabulary.items():
            if lost := min(set(names).difference(culture.vocabulary[kind]), default=None):
                raise SettingError(f"the {kind} {lost!r} may be in use: keep it, or set the culture first")
    knowledge.with_psyches().follow(culture)
    for identifier in culture.beliefs:
        knowledge.beliefs.enter(identifier)


def read_psyche(engine: "Engine", given: Any) -> Any:
    if given is None or given is False:
        return None
    from witting.minds.psyche.settings import Psyche

    psyche = Psyche.of(None if given is True else given)
    check_names(engine, psyche, culture_of(engine))
    return psyche


def read_emotion(engine: "Engine", given: Any) -> Any:
    if given is not None:
        value_of(given, engine.knowledge.episodes.emotions)
    return given


def equip(engine: "Engine", ids: Array, parts: dict[str, Any], brought: dict[str, Any]) -> None:
    """Take up the keywords ``psyche`` and ``emotion``. An emotion needs a psyche, and brings one."""
    knowledge = engine.knowledge
    if parts.get("psyche"):
        knowledge.with_psyches().equip(ids, parts["psyche"])
    elif "psyche" in parts and knowledge.psyches:
        knowledge.psyches.dismiss(ids)
    if implied := brought.get("psyche") or (parts.get("emotion") and read_psyche(engine, {})):
        psyches = knowledge.with_psyches()
        psyches.fit()
        if len(bare := ids[psyches.columns.manner[ids] == 0]):
            psyches.equip(bare, implied)
    if "emotion" in parts and knowledge.psyches:
        knowledge.psyches.fit()
        knowledge.psyches.columns.pinned[ids] = engine.common.symbols.enter(parts["emotion"])


def clear(engine: "Engine", who: int) -> None:
    """Drop the inner life of one who is removed."""
    knowledge = engine.knowledge
    knowledge.episodes.clear(who)
    if knowledge.psyches and knowledge.psyches.has(who):
        knowledge.psyches.dismiss(who)
    if knowledge.beliefs_if_any:
        knowledge.beliefs.clear(who)


def state(engine: "Engine", count: int) -> State:
    knowledge = engine.knowledge
    return {
        "episodes": knowledge.episodes.state(count),
        "beliefs": knowledge.beliefs_if_any and knowledge.beliefs.state(),
        "psyches": knowledge.psyches and knowledge.psyches.state(count),
        "saga": engine.saga and engine.saga.state(),
    }


def restore(engine: "Engine", saved: State, count: int) -> None:
    knowledge = engine.knowledge
    knowledge.episodes.restore(saved["episodes"], count)
    if saved["beliefs"]:
        knowledge.beliefs.restore(saved["beliefs"])
    if saved["psyches"]:
        knowledge.with_psyches().restore(saved["psyches"], count)
    if saved["saga"]:
        from witting.world.saga.director import Director

        engine.saga = Director.restored(engine, saved["saga"])
