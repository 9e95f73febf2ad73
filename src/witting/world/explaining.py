"""The host's questions about why, and about the light."""

from typing import Any

from witting.core.compile import Array
from witting.core.senses import Nearby, Sight
from witting.explain import why as whys
from witting.explain import why_not as why_nots
from witting.world import advising
from witting.world.engine import Engine


def why(engine: Engine, name: Any) -> whys.Why:
    who, decision = engine.truth.things.id(name), engine.decision
    nearby = engine.perception.senses.get(Nearby.keyword)
    found = whys.why(engine.truth, engine.knowledge, decision.history, decision.system_of(who), nearby, who)
    found.advice = engine.knowledge.advice.of(who)
    found.lines[1:1] = advising.explain(engine, who)
    if engine.knowledge.psyches:
        from witting.explain.memories import inner_life

        found.memories, found.beliefs, lines = inner_life(engine.knowledge, who)
        found.lines += lines
    return found


def why_not(engine: Engine, name: Any, subject: Any) -> why_nots.WhyNot:
    engine.check_between_steps("say why not")
    who, other = engine.truth.things.id(name), engine.common.names.id(subject)
    return why_nots.why_not(engine.truth, engine.knowledge, engine.perception.senses, engine.on, who, other)


def light(engine: Engine) -> Array | None:
    sight: Any = engine.perception.senses.get(Sight.keyword)
    return sight.light if sight and engine.common.ambient < 1 else None
