"""Advice from the host, and the checks on Thinkers and their models."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from witting.core import checks
from witting.core.clock import micros
from witting.core.errors import WittingError, brief
from witting.core.names import Name
from witting.explain.words import number, span
from witting.minds.advice import BEAT, LIFETIME, read_directive, read_priorities
from witting.minds.me import Knower
from witting.minds.thinker.settings import Budget, Thinker

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: By the space's dimensions.
_USUAL_MINDS = {0: "villager", 2: "forager", 3: "wander"}


def advise(
    engine: "Engine", name: Name, directive: Any, target: Any, strength: Any, seconds: Any, priorities: Any
) -> None:
    who = engine.truth.things.id(name)
    if engine.decision.system_of(who) is None:
        raise WittingError(f"{brief(name)} has no mind to advise")
    directive, strength = read_directive(directive, target), checks.number(strength, "strength", 0, 1)
    length = LIFETIME * max(BEAT, round(engine.dt)) if seconds is None else micros(seconds, "seconds")
    subject = -1 if target is None else engine.common.names.id(target)
    if target is not None and not Knower(engine.knowledge, who).facts(target):
        raise WittingError(f"{brief(name)} knows nothing of {brief(target)}")
    engine.knowledge.advice.give(who, directive, subject, strength, length, read_priorities(priorities))


def read_thinker(engine: "Engine", given: Any) -> Thinker | None:
    if given is None or given is False:
        return None
    if isinstance(given, type):
        raise WittingError(f"{given.__name__} is a class; write thinker=Thinker()")
    if callable(given):
        raise WittingError("a model goes inside a Thinker, as in thinker=Thinker(model=...)")
    thinker = Thinker.of(None if given is True else given)
    named = isinstance(thinker.model, str)
    return thinker.but(model=engine.plugins.find("model", thinker.model)) if named else thinker


def mind_and_thinker(engine: "Engine", keywords: dict[str, Any]) -> dict[str, Any]:
    """A Thinker that is given as the mind advises the space's usual one."""
    if not isinstance(thinker := keywords.get("mind"), Thinker):
        return keywords
    if keywords.get("thinker"):
        raise WittingError("a character has one Thinker, and both mind= and thinker= give one")
    return keywords | {"mind": _USUAL_MINDS[engine.common.space.dims], "thinker": thinker}


def check_minds(engine: "Engine", ids: Iterable[int], parts: dict[str, Any]) -> None:
    """Refuse a Thinker to those who would have no mind. New things have no ``ids``."""
    if parts.get("thinker") and parts.get("mind") is None:
        minds = [] if "mind" in parts else [engine.decision.system_of(who) for who in ids]
        if not minds or None in minds:
            raise WittingError("a Thinker advises a mind, so give mind= too")


def check_scheduled(settings: dict[str, Any]) -> None:
    given = settings.get("thinker"), settings.get("mind")
    if any(isinstance(each, Thinker) and callable(each.model) for each in given):
        raise WittingError("a script is saved, and so holds no model; name it with world.use_model")


def use_model(engine: "Engine", model: Any, wait: Any, budget: Any) -> None:
    if model is not None and not callable(model):
        raise WittingError("a model is a function, or a ChatModel, as in ChatModel(url=..., name=...)")
    checked = model, checks.flag(wait, "wait"), None if budget is None else Budget.of(budget)
    engine.with_thinking().switchboard.connect(*checked)
    engine.with_thinking().rouse()


def carry_model(old: "Engine", new: "Engine") -> None:
    """Have a world that replaces another use its model, and go on counting its calls."""
    if old.thinking:
        board, successor = old.thinking.switchboard, new.with_thinking().switchboard
        use_model(new, board.model, board.wait, board.budget)
        successor.calls = max(successor.calls, board.calls)


def explain(engine: "Engine", who: int) -> list[str]:
    """For ``why``: the advice that stands, and the thought that gave it."""
    advice, lines = None if engine.truth.is_dead(who) else engine.knowledge.advice.of(who), []
    if advice and advice.directive != "none":
        aim = " ".join(
            [advice.directive.replace("_", " "), *([] if advice.target is None else [str(advice.target)])]
        )
        fate = advice.fate + (f" ({advice.veto})" if advice.veto else "")
        lines.append(
            f"Since {span(advice.since)} it is advised to {aim}, at {number(advice.strength)}: {fate}."
        )
    if advice and engine.thinking:
        for page in engine.thinking.thinkers.notebook(who)[-1:]:
            if page.time == advice.since and page.thought:
                lines.append(f'It thought "{page.thought}", by {page.model}.')
    return lines
