"""Facts that the host puts into a memory, or takes out."""

from typing import TYPE_CHECKING, Any

from witting.core import checks
from witting.core.clock import NEVER, micros
from witting.core.errors import WittingError, brief
from witting.core.names import FACTION
from witting.core.percepts import DOOR, PLACE
from witting.core.predicates import LOCATION
from witting.memory.facts import NO_FACT
from witting.memory.stories import INFERRED

if TYPE_CHECKING:
    from witting.world.engine import Engine


def learn(
    engine: "Engine",
    keeper: int,
    subject: Any,
    predicate: str,
    value: Any,
    strength: Any,
    age: Any,
    tags: Any,
) -> bool:
    """Write one fact for a character or a faction, and return whether it found a slot."""
    common, facts, things = engine.common, engine.knowledge.facts, engine.truth.things
    _check_memory(engine, keeper)
    entity, index, now = common.names.id(subject), common.predicates.id(predicate), common.clock.now
    strength, age = checks.number(strength, "strength", 1e-9, 1), micros(age, "age")
    tags = None if tags is None else checks.words(tags, "tags")
    fact = NO_FACT.reshape(1).copy()
    fact["keeper"], fact["subject"], fact["predicate"], fact["observed"] = keeper, entity, index, now - age
    if index == LOCATION:
        fact["spot"], fact["x"], fact["y"] = common.space.locate(value, "the location")
    elif value is None:
        raise WittingError("a fact needs a value; forget takes one away")
    else:
        fact["value"], fact["form"] = common.predicates.encode(common.predicates.check(index, value))
        if things.exists(entity) and things.traits[entity]["kind"] & (DOOR | PLACE):
            fact["spot"], fact["x"], fact["y"] = things.look[entity][["spot", "x", "y"]].item()
    known = facts.recall(keeper, entity, -1)
    fact["guise"] = common.symbols.enter(tags) if tags is not None else known["guise"][0] if len(known) else 0
    facts.make_room_for_stories(1)
    fact["story"] = facts.stories.add(INFERRED, strength, learned=now if age else NEVER)
    if str(common.names.of[keeper]).startswith(FACTION):
        facts.write_for_faction(fact)
        return True
    return bool(facts.write(fact))


def forget(engine: "Engine", keeper: int, subject: Any, predicate: str | None) -> None:
    _check_memory(engine, keeper)
    index = None if predicate is None else engine.common.predicates.id(predicate)
    engine.knowledge.facts.forget(keeper, engine.common.names.id(subject), index)


def _check_memory(engine: "Engine", keeper: int) -> None:
    if not engine.knowledge.facts.has(keeper):
        name = engine.common.names.of[keeper]
        raise WittingError(f"{brief(name)} has no memory; give it senses=, a mind= or memory=Memory()")
