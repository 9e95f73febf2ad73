"""What brains may hold."""

from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.compile import Array
from witting.core.intents import NONE
from witting.minds.brain import records as r
from witting.minds.brain.breed import Breed
from witting.minds.brain.inputs import ADVICE_BITS
from witting.minds.brain.system import Brains
from witting.world.vetting import holdings as h
from witting.world.vetting.holdings import BITS, COUNT, ENTITY, FINITE, SPOT, TIME
from witting.world.vetting.memory import ENTITY_PLUS_ONE
from witting.world.vetting.rules import owners_of, require
from witting.world.vetting.truth import require_levels

if TYPE_CHECKING:
    from witting.world.engine import Engine

_CONDUCT = h.point(SPOT.or_none, "goal") | {
    "x y z told": FINITE,
    "since stepped": h.PAST,
    "until need_until": TIME,
    "action need told_category": COUNT.or_none,
    "saying luck told_verb": COUNT,
    "target": ENTITY.or_none,
    "need_spot": SPOT,
    "issued": h.INTENT_KIND,
    "phase": h.one_of(r.PHASES),
    "unfinished": h.whole(r.WHOLE, r.WORDS),
}
FIELDS = {
    "roster": h.ROSTER
    | {
        "conduct": _CONDUCT,
        "life": {"born": h.PAST, "breed": h.row_of("minds.brain.genomes"), "dreamt": COUNT},
        "given": {"age": COUNT.or_none, "learnt": BITS},
        "notice": {"seen": ENTITY_PLUS_ONE, "vision smell noun stale": FINITE},
        "stimulus drive response": FINITE,
    },
    "genomes": [str],
    "dendrites": {"count": COUNT, "action": BITS, "short long": FINITE},
}


def check(engine: "Engine", scope: h.Scope) -> None:
    brains = engine.decision.minds["brain"]
    assert isinstance(brains, Brains)
    roster, owners = brains.roster, owners_of(brains.dendrites)
    require(len(brains.breeds) == scope.length("minds.brain.genomes"), "it has a genome twice")
    require(roster.member[owners], "something that has no brain has weights")
    for breed, ids in brains.by_breed(roster.members):
        require_levels(engine.truth, ids, breed.genome.levels, "a brain")
        weights, rows = brains.dendrites.weights, brains.dendrites.rows(ids)
        known = _is_action(breed, weights.action[rows])
        require(known, "a brain has weights for an action that its genome lacks")
        for term in (weights.short, weights.long):
            require(term[rows, len(breed.drives) :] == 0, "a brain has weights for a drive that it lacks")
        lacked = roster.stimulus[ids, len(breed.categories) :]
        require(lacked == 0, "a brain is drawn to a category that it lacks")
        _check_conduct(breed, roster.conduct[ids], scope.now)


def _is_action(breed: Breed, actions: Array) -> Any:
    return (actions & r.VERB_MASK < len(breed.verbs)) & (actions >> r.VERB_BITS < len(breed.categories))


def _check_conduct(breed: Breed, conduct: Array, now: int) -> None:
    actions, saying = conduct["action"], conduct["saying"]
    # One that did not take the last step begins afresh.
    idle = (conduct["stepped"] < now) | (conduct["phase"] == r.IDLE) & (conduct["issued"] == NONE)
    doing = np.where(actions == r.NO_ACTION, idle, _is_action(breed, actions))
    require(doing, "a brain is doing what its genome lacks")
    drives, advice = saying & (1 << ADVICE_BITS) - 1, saying >> ADVICE_BITS
    known = (drives <= len(breed.drives)) & ((advice == 0) | _is_action(breed, advice - 1))
    known &= (conduct["told_verb"] < len(breed.verbs)) & (conduct["told_category"] < len(breed.categories))
    require(known & (conduct["need"] < len(breed.drives)), "a brain has in mind what its genome lacks")
