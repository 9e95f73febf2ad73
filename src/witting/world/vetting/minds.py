"""What minds may hold: intents, routes, advice, and the minds that have no module here of their own."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.compile import Array
from witting.core.intents import KINDS, OUTCOMES, SHARE, TELL
from witting.core.predicates import ABSENT, LOCATION, SYMBOL
from witting.minds import weighing
from witting.minds.advice import DIRECTIVES, FATES, VETOES
from witting.minds.catalog import MINDS
from witting.world.faculties import check_home
from witting.world.vetting import holdings as h
from witting.world.vetting.holdings import BITS, COUNT, ENTITY, FINITE, SPOT, TIME
from witting.world.vetting.rules import require, require_type
from witting.world.vetting.truth import require_present

if TYPE_CHECKING:
    from witting.minds.psyche.system import Psyches
    from witting.world.engine import Engine

#: The minds whose modules here are imported only for a world that has them.
_LARGE = ("guard", "forager", "brain")


def _is_intent(
    scope: h.Scope, kinds: Array, whats: Array, predicates: Array, forms: Array, values: Array
) -> Any:
    """A speech has tags for its ``what``, and may claim a value in ``x``."""
    claimed = (forms == ABSENT) | (predicates != LOCATION) & h.is_claim(scope, predicates, forms, values)
    speech = (kinds == TELL) | (kinds == SHARE)
    return np.where(speech, h.TAGS.test(scope, whats) & claimed, h.TEXT.test(scope, whats))


_INTENT = {
    **h.point(SPOT.or_none, "to"),
    **h.point(SPOT.or_none, "next", "next_"),
    "facing": FINITE.or_none,
    "speed amount": h.number(0).or_none,
    "target subject": ENTITY.or_none,
    "kind": h.INTENT_KIND,
    "predicate": h.PREDICATE,
    "form": h.whole(ABSENT, SYMBOL),
    ("kind", "what", "predicate", "form", "x"): h.Holding("an intent with the words of its kind", _is_intent),
}
_OUTCOME = h.one_of(OUTCOMES)
AGENDA = {"kinds": [str], "intent order": _INTENT, "outcome": _OUTCOME}
HISTORY = {
    "spells": h.point(SPOT.or_none, "to")
    | {"since": h.PAST, "target": ENTITY.or_none, "kind": h.INTENT_KIND, "outcome": _OUTCOME},
    "count": COUNT,
}
PLANS = {
    "walk": {
        "along walked x y": FINITE,
        "goal here step": SPOT.or_none,
        "known tick contact": BITS,
        "leg legs": COUNT,
    },
    "route": SPOT,
    "heading": FINITE.or_none,
}
_DIRECTIVE = {
    "since": h.PAST,
    "directive": h.one_of(DIRECTIVES),
    "fate": h.one_of(FATES),
    "veto": h.one_of(VETOES),
}
ADVICE = {
    "rows": _DIRECTIVE
    | {
        "strength": h.SHARE,
        "priority": h.AMOUNT,
        "until": TIME,
        "target about": ENTITY.or_none,
        "stirred stage": BITS,
    },
    "ended": _DIRECTIVE,
    "goal": h.point(),
    "fates": COUNT,
}
GOSSIP = {
    "columns": {"manner": h.row_of("gossip.settings", extra=1), "stream": h.STREAM, "due spent": TIME},
    "tallies": {
        "count": COUNT,
        "tally": {"subject": ENTITY, "told vain": COUNT, "predicate": h.PREDICATE, "form": BITS},
    },
    "settings": [dict],
}
THINKING = {
    "roster": h.ROSTER
    | {
        "notes": {
            "due_at calm_at": TIME,
            "asked_at sampled_at stirred_at failed_at": h.PAST,
            "evictions subjects names": COUNT,
            "seal": BITS,
        },
        "verdicts": COUNT,
        "history": {"latency": FINITE, h.OTHERS: COUNT},
    },
    "valences": [(ENTITY, [(ENTITY, h.number(-1, 1))])],
    "history": {"budget": h.RESTORED, "spent": (COUNT, h.AMOUNT, h.PAST), "functions": [(ENTITY, str)]},
}
PSYCHES = {
    "culture": str,
    "settings": [str],
    "columns": {
        "manner": h.row_of("inner.psyches.settings", extra=1),
        "emotion pinned mood": h.TEXT,
        "noted": COUNT,
        "stream": h.STREAM,
        "done": {"target": ENTITY.or_none, "kind": h.INTENT_KIND},
    },
    "met": {h.OTHERS: BITS},
    "notes": [(ENTITY, [str], [(str, h.PAST)], [list])],
}
_VILLAGER = {
    "notes": {
        "urge fear hearth_warmth": h.AMOUNT,
        "decided_at feared_at": h.PAST,
        "rest_until": TIME,
        "felt_at feared hearth": SPOT.or_none,
        "tried": ENTITY.or_none,
        "rummaged": BITS,
        "choice": h.one_of(weighing.OPTIONS),
        "did": h.INTENT_KIND,
        "next_shun": h.one_of(weighing.BLANKS["shunned"]),
    },
    "options": {"subject holder": ENTITY.or_none, "goal step": SPOT.or_none, "value confidence": FINITE},
    "shunned": {"until": TIME, "subject": ENTITY},
}


def _large(keyword: str) -> Any:
    return import_module(f"{__package__}.{keyword}")


FIELDS = {
    "function": {"roster": h.ROSTER},
    "wander": {"roster": h.ROSTER | {"goal": SPOT.or_none}},
    "itinerary": {"roster": h.ROSTER | {"walk": _INTENT, "due": TIME}},
    "storyteller": {"roster": h.ROSTER | {"due": TIME}, "told": [(ENTITY, [(COUNT, COUNT)])]},
    "villager": {"roster": h.ROSTER | _VILLAGER},
    **{keyword: lambda keyword=keyword: _large(keyword).FIELDS for keyword in _LARGE},
}


def check(engine: "Engine", scope: h.Scope) -> None:
    things, agenda, space = engine.truth.things, engine.knowledge.agenda, engine.common.space
    kinds = agenda.kinds
    require(tuple(kinds[: len(KINDS)]) == KINDS, "its kinds of intent are not this Witting's")
    require(len(set(kinds)) == len(kinds), "it has a kind of intent twice")
    require_present(things, agenda.ordered, "an order")
    _check_walks(engine.arbiter.plans.walk, engine.arbiter.plans.route.shape[1], space)
    minds = np.zeros(len(things.traits), np.int64)
    for keyword, system in engine.decision.minds.items():
        groups = system.roster.check()
        if keyword in MINDS:
            check_home(MINDS[keyword], space.dims)
        for settings in groups:
            # It refuses settings that do not suit the space, such as a stop that is off the map.
            settings.equipment(space)
        require_present(things, system.roster.members, "a mind")
        minds += system.roster.member
        if keyword in _LARGE:
            _large(keyword).check(engine, scope)
    require(minds <= 1, "a character has two minds")
    if gossiping := engine.talk.gossiping:
        require_present(things, gossiping.members, "gossip")
    if engine.thinking:
        _check_thinkers(engine, scope)
    if psyches := engine.knowledge.psyches:
        require_present(things, psyches.members, "a psyche")
        _check_psyches(psyches, scope)


def _check_walks(walks: Array, waypoints: int, space: Any) -> None:
    require(walks["legs"] <= waypoints, "a route is too long")
    if space.dims == 2:
        placed = (walks["leg"] < waypoints) & (walks["here"] >= 0) & (walks["step"] >= 0)
        require((walks["goal"] < 0) | placed, "a walker is not on its route")


def _check_thinkers(engine: "Engine", scope: h.Scope) -> None:
    from witting.minds.thinker.notebook import Thought

    thinkers = engine.with_thinking().thinkers
    thinkers.roster.check()
    require_present(engine.truth.things, thinkers.roster.members, "a Thinker")
    require(engine.knowledge.advice.used or not len(thinkers.roster.members), "its Thinkers have no advice")
    for who, _ in scope.state["notebooks"]:
        require_type(thinkers.notebook(who), list[Thought], "a Thinker's notebook")


def _check_psyches(psyches: "Psyches", scope: h.Scope) -> None:
    from witting.minds.psyche.reception import Reception

    state = scope.state["inner"]["psyches"]
    require(len(set(state["settings"])) == len(state["settings"]), "it has a psyche's settings twice")
    for who in psyches.members.tolist():
        psyches.settings_of(who)
        require(psyches.emotion(who) in psyches.culture.emotions, "a psyche feels what is no emotion")
    for who, *_ in state["notes"]:
        require_type(psyches.receptions(who), list[Reception], "what a psyche has heard")
