"""What the senses may hold: their last percepts, and what was heard."""

from typing import TYPE_CHECKING

from witting.world.vetting import holdings as h
from witting.world.vetting.holdings import COUNT, ENTITY, FINITE, PAST, SPOT
from witting.world.vetting.memory import LISTENER
from witting.world.vetting.rules import require
from witting.world.vetting.truth import require_present

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: Every sense, users' included, has some of these.
FIELDS = {
    "roster": h.ROSTER
    | {
        "next_pass": h.TIME,
        "looked": PAST,
        "eye": {"spot": SPOT, "reach": h.whole(-1, 1 << 20), "x y z tall": FINITE},
        "danger warmth": FINITE,
        "felt": {"spot": SPOT.or_none, "temperature danger": FINITE},
    },
    "views": {
        "owners": {"view": COUNT.or_none},
        "lists": {"count": COUNT, "subject": ENTITY},
        "meters": {
            "count": COUNT,
            "meter": h.point() | {"subject": ENTITY, "since glimpsed": PAST, "level was": h.SHARE},
        },
    },
    "scents": {"whiff": {"towards away": SPOT.or_none, "here around": FINITE}},
    "names": [str],
}
HEARD = h.point() | {
    "radius": h.AMOUNT,
    "time": PAST,
    "listener subject": ENTITY,
    "speaker": ENTITY.or_none,
    "to": LISTENER,
    "kind": h.WORD,
    "predicate": h.PREDICATE,
}


def check(engine: "Engine") -> None:
    sensed, fields = engine.knowledge.sensed, engine.truth.fields
    engine.perception.check_room(())
    for name, sense in engine.perception.senses.items():
        require(name in engine.on, f"its sense {name!r} is none of its systems")
        sense.roster.check()
        require_present(engine.truth.things, sense.roster.members, "a sense")
    for name, views in sensed.views.items():
        require(views.owners.view < len(views.lists.heads), f"a character's {name} has no list of percepts")
    if scents := sensed.scents:
        channels = fields.names[: scents.whiff.shape[1]] if fields else []
        agreed = scents.names == channels and len(channels) == scents.whiff.shape[1]
        require(agreed, "what was smelt is not of its channels")
