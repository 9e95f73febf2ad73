"""Facts that the host puts into a memory, or takes out."""

from typing import TYPE_CHECKING, Any, NamedTuple

from witting.core import checks
from witting.core.clock import NEVER, micros
from witting.core.errors import WittingError, brief
from witting.core.names import FACTION
from witting.core.percepts import DOOR, PLACE
from witting.core.predicates import LOCATION
from witting.memory.facts import NO_FACT
from witting.memory.settings import MOST_SUBJECTS, Memory
from witting.memory.stories import INFERRED
from witting.space.points import WHERE, pinpoint

if TYPE_CHECKING:
    from witting.world.engine import Engine


class Lesson(NamedTuple):
    """A checked fact. ``value`` is a spot with its coordinates for a location; ``age`` is in microseconds."""

    subject: int
    predicate: int
    value: Any
    strength: float
    age: int
    tags: tuple[str, ...] | None


def read(
    engine: "Engine", subject: Any, predicate: str, value: Any, strength: Any, age: Any, tags: Any
) -> Lesson:
    """Check a fact before anything changes."""
    common = engine.common
    entity, index = common.names.id(subject), common.predicates.id(predicate)
    if value is None:
        raise WittingError("a fact needs a value; forget takes one away")
    value = (
        pinpoint(common.space, value, "the location")
        if index == LOCATION
        else common.predicates.check(index, value)
    )
    tags = None if tags is None else checks.words(tags, "tags")
    return Lesson(
        entity, index, value, checks.number(strength, "strength", 1e-9, 1), micros(age, "age"), tags
    )


def learn(engine: "Engine", keeper: int, lesson: Lesson) -> bool:
    """Write one fact for a character or a faction, and return whether it found a slot."""
    common, facts, things = engine.common, engine.knowledge.facts, engine.truth.things
    check_memory(engine, keeper)
    (entity, index, value, strength, age, tags), now = lesson, common.clock.now
    fact = NO_FACT.reshape(1).copy()
    fact["keeper"], fact["subject"], fact["predicate"], fact["observed"] = keeper, entity, index, now - age
    if index == LOCATION:
        fact[WHERE] = value
    else:
        fact["value"], fact["form"] = common.predicates.encode(value)
        if things.exists(entity) and things.traits[entity]["kind"] & (DOOR | PLACE):
            fact[WHERE] = things.look[entity][WHERE].item()
    if tags is not None:
        fact["guise"] = common.symbols.enter(tags)
    elif len(known := facts.recall(keeper, entity, -1)):
        fact["guise"] = known["guise"][0]
    facts.make_room_for_stories(1)
    fact["story"] = facts.stories.add(INFERRED, strength, learned=now if age else NEVER)
    if things.exists(keeper):
        return bool(facts.write(fact))
    facts.write_for_faction(fact)
    return True


def forget(engine: "Engine", keeper: int, subject: Any, predicate: str | None) -> None:
    index = None if predicate is None else engine.common.predicates.id(predicate)
    entity = engine.common.names.id(subject)
    if keeper < len(engine.common.names):
        check_memory(engine, keeper)
        engine.knowledge.facts.forget(keeper, entity, index)


def faction_id(engine: "Engine", name: str) -> int:
    """The id that keeps a faction's facts, which is made if it is new."""
    who, facts = engine.common.names.enter(FACTION + name), engine.knowledge.facts
    if not facts.has(who):
        facts.give(who, Memory(capacity=MOST_SUBJECTS))
    return who


def check_memory(engine: "Engine", keeper: int) -> None:
    if not engine.knowledge.facts.has(keeper):
        name = engine.common.names.of[keeper]
        raise WittingError(f"{brief(name)} has no memory; give it senses=, a mind= or memory=Memory()")
