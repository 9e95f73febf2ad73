"""What foragers may hold."""

from typing import TYPE_CHECKING

from witting.minds.advice import VETOES
from witting.minds.forager import records as r
from witting.world.vetting import holdings as h
from witting.world.vetting.holdings import BITS, COUNT, ENTITY, FINITE, SPOT, TIME
from witting.world.vetting.rules import require

if TYPE_CHECKING:
    from witting.world.engine import Engine

_ACTION, _VETO = h.one_of(r.ACTIONS), h.one_of(VETOES)
_NOTES = {
    "misgiving call call_trust warning strain": FINITE,
    "decided_at next_at paused_until voiced_at addressed_at call_until answer_until warned_until": TIME,
    "barred_until avoided_since overruled_at torn_at": TIME,
    "path dread": BITS,
    "subject caller answered warned avoided about overruled_on": ENTITY.or_none,
    "to goal origin bound_for barred bumped noise call_spot": SPOT.or_none,
    "steps": h.whole(0, 31),
    "avoidances": COUNT,
    "motive chosen": h.whole(0, r.NO_MOTIVE),
    "action": _ACTION,
    "conflict": h.one_of(r.CONFLICTS).or_none,
    "outcome": BITS,
    "overruled": _VETO,
}
_OPTION = {
    "score": h.number(-float("inf")),
    "pull desire fear memory": FINITE,
    "subject": ENTITY.or_none,
    "spot": SPOT.or_none,
    "reach": COUNT,
    "deed": _ACTION,
    "action": _ACTION.or_none,
    "veto": _VETO,
}
FIELDS = {
    "roster": h.ROSTER
    | {
        "notes": _NOTES,
        # What it counts of its desk is worked out again before it is read.
        "mood": {"spot": SPOT.or_none, "stung": ENTITY.or_none, "listed known menace snags": BITS},
        "options": _OPTION,
        "shunned": {"until": TIME, "subject": ENTITY.or_none},
        "visits": {"square time": BITS},
    }
}


def check(engine: "Engine", scope: h.Scope) -> None:
    require(engine.nature is not None, "its foragers have no objects")
