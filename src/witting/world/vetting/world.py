"""What a whole world's state may hold."""

from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.clock import LONGEST, SECOND
from witting.core.columns import State
from witting.core.names import Symbols
from witting.core.predicates import Predicates
from witting.core.spelling import check_call
from witting.minds.history import Deliberation
from witting.world.engine import SYSTEMS
from witting.world.vetting import holdings as h
from witting.world.vetting import memory, minds, senses, truth
from witting.world.vetting.checker import check
from witting.world.vetting.holdings import ENTITY, RESTORED
from witting.world.vetting.rules import require, require_type, type_fault

if TYPE_CHECKING:
    from witting.world.engine import Engine

_SPAN = h.whole(0, (LONGEST + 1) * SECOND)
#: What the rest is checked against.
VOCABULARY = {
    "clock": (_SPAN, _SPAN, h.COUNT, h.number(-1, 1)),
    "names": [h.NAME],
    "symbols": ([str], [str], h.COUNT),
    "predicates": [(str, dict)],
}
_SCORE = {
    "done": [(str, h.COUNT, h.PAST)],
    "lines": [(h.PAST, str)],
    "result": str | None,
    "watched": h.NAME | None,
    "turn arrived": int | None,
    "walking": bool,
}
FIELDS = {
    "seed": int,
    "dt": h.number(1, LONGEST * SECOND),
    "move": bool,
    "ambient": h.SHARE,
    "systems": [(str, bool)],
    "order": {"senses minds": [str]},
    "space": RESTORED,
    "truth": truth.FIELDS,
    "nature": truth.NATURE,
    "habitat": truth.HABITAT,
    "facts": memory.FACTS,
    "senses": {h.OTHERS: senses.FIELDS},
    "heard": senses.HEARD,
    "agenda": minds.AGENDA,
    "history": minds.HISTORY,
    "plans": minds.PLANS,
    "advice": minds.ADVICE,
    "gossip": minds.GOSSIP,
    "thinking": minds.THINKING,
    "minds": minds.FIELDS,
    "inner": {
        "episodes": memory.EPISODES,
        "beliefs": memory.BELIEFS,
        "psyches": minds.PSYCHES,
        "saga": {
            "saga": str,
            "progress": ({"beat wait fresh": h.COUNT, h.OTHERS: RESTORED},),
            "stream": h.STREAM,
        },
    },
    "game": {"game": str, "score": (_SCORE,)},
    "script": [(_SPAN, str, dict)],
    "functions": [(ENTITY, str)],
    "states": [(ENTITY, {"dict": list})],
    "thoughts": [(ENTITY, list)],
    "notebooks": list | None,
}


def _holds(predicates: list[Any]) -> list[tuple[str, str]]:
    return [(name, settings["holds"]) for name, settings in predicates]


_BUILT_IN = _holds(Predicates(Symbols()).state())


def check_fields(state: State, space: Any) -> h.Scope:
    """Refuse a state in which any value is not as declared."""
    check(None, state, VOCABULARY)
    scope = h.Scope(state, space)
    require(len(set(state["names"])) == len(state["names"]), "it has a name twice")
    require(state["symbols"][0][:1] == ["null"], "its first symbol is not null")
    saved = _holds(state["predicates"])
    require(saved[: len(_BUILT_IN)] == _BUILT_IN, "its built-in predicates are not this Witting's")
    require(len(dict(saved)) == len(saved), "it has a predicate twice")
    with np.errstate(all="ignore"):
        check(scope, state, FIELDS)
    return scope


def check_tables(engine: "Engine", scope: h.Scope) -> None:
    """Refuse an engine, just restored from fields that have been checked, whose tables disagree."""
    require(len(engine.common.names) == scope.length("names"), "it lacks the name of a door or a kind")
    require(SYSTEMS.keys() <= engine.on.keys(), "it lacks one of the systems")
    with np.errstate(all="ignore"):
        truth.check(engine, scope)
        memory.check_facts(engine.knowledge.facts, scope)
        memory.check_episodes(scope)
        senses.check(engine)
        minds.check(engine, scope)
    _check_script(engine)
    _check_functions(engine, scope)
    if engine.saga:
        _check_saga(engine.saga)


def _check_script(engine: "Engine") -> None:
    for _, action, keywords in engine.script.cues:
        require(action in engine.world.ACTIONS, "its script holds something that is no action")
        check_call(getattr(engine.world, action), action, (), keywords)


def _check_functions(engine: "Engine", scope: h.Scope) -> None:
    system, thoughts = engine.decision.minds.get("function"), engine.decision.history.thoughts
    members = system.roster.members.tolist() if system else []
    require([who for who, _ in scope.state["functions"]] == members, "a character's mind has no function")
    # A user's mind can weigh anything at all. What does not come back whole only leaves a gap in ``why``.
    for who in [who for who, thought in thoughts.items() if type_fault(thought, Deliberation)]:
        del thoughts[who]


def _check_saga(director: Any) -> None:
    progress = director.progress
    require_type(progress, type(progress), "its saga")
    beats = director.saga.scenes.get(progress.scene, ())
    offered = beats[progress.beat - 1].choose if 0 < progress.beat <= len(beats) else ()
    keys = {offer.key for offer in progress.offers}
    require(keys <= {choice.key for choice in offered}, "its saga offers a choice that it does not have")
