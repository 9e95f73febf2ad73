"""Advice from the host."""

from typing import TYPE_CHECKING, Any

from witting.core import checks
from witting.core.clock import micros
from witting.core.errors import WittingError, brief
from witting.core.names import Name
from witting.minds.advice import BEAT, LIFETIME, read_directive, read_priorities
from witting.minds.me import Knower

if TYPE_CHECKING:
    from witting.world.engine import Engine


def advise(
    engine: "Engine", name: Name, directive: Any, target: Any, strength: Any, seconds: Any, priorities: Any
) -> None:
    who = engine.truth.things.id(name)
    if engine.decision.system_of(who) is None:
        raise WittingError(f"{brief(name)} has no mind to advise")
    directive, strength = read_directive(directive, target), checks.number(strength, "strength", 0, 1)
    span = LIFETIME * max(BEAT, round(engine.dt)) if seconds is None else micros(seconds, "seconds")
    subject = -1 if target is None else engine.common.names.id(target)
    if target is not None and not Knower(engine.knowledge, who).facts(target):
        raise WittingError(f"{brief(name)} knows nothing of {brief(target)}")
    engine.knowledge.advice.give(who, directive, subject, strength, span, read_priorities(priorities))
