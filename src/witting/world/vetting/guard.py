"""What guards may hold."""

from typing import TYPE_CHECKING

import numpy as np

from witting.core.columns import State
from witting.core.compile import Array
from witting.minds.guard import records as r
from witting.world.vetting import holdings as h
from witting.world.vetting.holdings import BITS, COUNT, ENTITY, FINITE, PAST, SPOT, TIME
from witting.world.vetting.memory import SPEECH, check_speech
from witting.world.vetting.rules import require

if TYPE_CHECKING:
    from witting.world.engine import Engine

_CLAIM = {"x y z": FINITE, "made": PAST, "until": TIME, "owner": ENTITY}
_NOTE = h.point() | {
    "anchor": h.point(SPOT.or_none),
    "post": h.point(),
    "claim": _CLAIM,
    "travel total post_facing": FINITE,
    "glance": FINITE.or_none,
    "observed held_since timer decided_at reported_at mapped_at": PAST,
    "deadline round_at": TIME,
    "signature news posted bumps": BITS,
    "lead": h.whole(-1, r.MOST_LEADS - 1),
    "subject": ENTITY.or_none,
    "sought": ENTITY,
    "attempts": BITS,
    "inspections leg points viewpoints surveyed": COUNT,
    "targets": h.whole(0, r.MOST_TARGETS),
    "goal failed": COUNT.or_none,
    "phase": h.one_of(r.PHASES),
    "activity": h.one_of(r.ACTIVITIES),
    "evidence": h.one_of(r.EVIDENCE),
    "reason": h.one_of(r.REASONS),
}
_LEAD = h.point() | {
    "stood": h.point(),
    "vx vy travel": FINITE,
    "time since last": PAST,
    "subject": ENTITY,
    "attempts": BITS,
    "inspections": COUNT,
    "kind": h.one_of(r.EVIDENCE),
}
_VIEWPOINT = h.point() | {
    "facing": FINITE,
    "sees missed aimed failed_in": BITS,
    "failed_at": PAST,
    "verdict": h.one_of(r.VERDICTS),
}
FIELDS = {
    "roster": h.ROSTER | {"note": _NOTE, "leads": _LEAD, "claims": _CLAIM},
    "gaze": {
        "owners": {"view": {"range fov": h.number(0), "looked": PAST, "watched": COUNT}},
        "points": {
            "count": COUNT,
            "point": h.point(SPOT.or_none) | {"seen": PAST},
            "belief": {"parent near": COUNT, "origin": h.one_of(r.ORIGINS)},
            "target": {"point": COUNT},
        },
    },
    "viewpoints": {"count": COUNT, "viewpoint": _VIEWPOINT},
    "routes": {"count": COUNT, "stop": h.point()},
    "senders": ENTITY,
    "radio": SPEECH,
}


def check(engine: "Engine", scope: h.Scope) -> None:
    state = scope.state["minds"]["guard"]
    notes, members, anchors = (
        state["roster"]["note"],
        state["roster"]["member"],
        state["roster"]["note"]["anchor"],
    )
    points, viewpoints = state["gaze"]["points"]["count"], state["viewpoints"]["count"]
    roomy = (points >= r.MOST_TARGETS) & (viewpoints > r.HERE)
    require(roomy | ~members, "a guard has no room to search")
    within = (notes["points"] <= points) & (notes["viewpoints"] <= viewpoints)
    within &= (notes["goal"] < notes["viewpoints"]) & (notes["failed"] < viewpoints)
    within &= state["gaze"]["owners"]["view"]["watched"] <= notes["points"]
    require(within, "a guard's search has more points or viewpoints than it has room for")
    require(h.is_on_map(scope.space, anchors["x"], anchors["y"], anchors["z"]), "an anchor is off the map")
    _check_activities(notes)
    _check_points(state["gaze"]["points"], notes)
    check_speech(state["radio"], engine.knowledge.facts.stories.rows)
    require(state["radio"]["story"] == 0, "the radio carries what is not first-hand")


def _check_activities(notes: Array) -> None:
    activity, following = notes["activity"], notes["lead"] >= 0
    busy = (activity >= r.REACTING) | (notes["phase"] != r.IDLE)
    require(np.where(following, notes["subject"] >= 0, ~busy), "a guard is after nobody")
    laid_out = (activity < r.CHOOSING) | (notes["viewpoints"] > r.HERE)
    require(laid_out & ((activity < r.TRAVELLING) | (notes["goal"] >= 0)), "a guard's search has no goal")


def _check_points(blocks: State, notes: Array) -> None:
    """The rows that a search uses point only to each other. Those beyond hold what earlier ones left."""
    counts, beliefs, aims = blocks["count"], blocks["belief"], blocks["target"]["point"]
    index = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    room, used, targets = (np.repeat(each, counts) for each in (counts, notes["points"], notes["targets"]))
    linked = np.maximum(beliefs["parent"], beliefs["near"].max(axis=1)) < used
    require((index >= used) | linked & (blocks["point"]["spot"] >= 0), "a guard's search is off its map")
    require(aims < np.where(index < targets, used, room), "a guard is looking for a point that it lacks")
