"""What guards keep, as kernels read it. Times are in microseconds, and lengths in the space's units."""

import math
from typing import Any, NamedTuple

import numba
import numpy as np

from witting.core.clock import NEVER
from witting.core.columns import blank, record
from witting.core.compile import Array, inline

PHASES = ("idle", "engaged", "searching")
IDLE, ENGAGED, SEARCHING = range(len(PHASES))
#: The kinds of evidence, the weakest first.
EVIDENCE = (None, "noise", "report", "memory", "sight")
NO_EVIDENCE, NOISE, REPORT, MEMORY, SIGHT = range(len(EVIDENCE))
REASONS = (
    None,
    "Reacquired",
    "Expired",
    "InspectionLimit",
    "AttemptLimit",
    "TravelLimit",
    "NoUsefulViewpoint",
    "Superseded",
)
NO_REASON, REACQUIRED, EXPIRED, INSPECTION_LIMIT, ATTEMPT_LIMIT, TRAVEL_LIMIT = range(6)
NO_USEFUL_VIEWPOINT, SUPERSEDED = range(6, 8)
ACTIVITIES = (
    "standing",
    "patrolling",
    "returning",
    "reacting",
    "pursuing",
    "approaching",
    "looking round",
    "predicting",
    "choosing",
    "travelling",
    "inspecting",
)
STANDING, PATROLLING, RETURNING, REACTING, PURSUING, APPROACHING, LOOKING = range(7)
PREDICTING, CHOOSING, TRAVELLING, INSPECTING = range(7, 11)
POLICIES = ("viewpoints", "thorough", "random")
BEST, THOROUGH, RANDOM = range(len(POLICIES))
ORIGINS = ("anchor", "extrapolation", "wall", "ring")
ANCHOR, EXTRAPOLATION, WALL, RING = range(len(ORIGINS))
VERDICTS = (
    "not weighed",
    "chosen",
    "outscored",
    "too little gain",
    "claimed",
    "failed before",
    "out of reach",
    "too far",
    "too late",
    "merged",
)
UNWEIGHED, CHOSEN, OUTSCORED, LOW_GAIN, CLAIMED, FAILED_BEFORE, NO_WAY, TOO_FAR, TOO_LATE, MERGED = range(10)
#: What a guard has to tell the world in this step, and its squad in the next, as bits.
NEWS = ("gave_up", "engaged", "searching", "caught")
GAVE_UP, WENT_AFTER, BEGAN, CAUGHT = (1 << bit for bit in range(len(NEWS)))
SIGHTING, CLAIMING = 1, 2

#: A viewpoint's ``sees`` has a bit for each target.
MOST_TARGETS = 64
MOST_LEADS = MOST_CLAIMS = 8
#: The first two viewpoints: the anchor, or a thorough search's present goal; and where the guard stands.
FIRST, HERE = 0, 1

_WHERE = dict.fromkeys(("x", "y", "z"), "f8")
PLACE = record(**_WHERE, spot="i4")

LENGTHS = (
    "search_radius",
    "max_travel",
    "max_vertical_offset",
    "stand_off",
    "merge_distance",
    "min_displacement",
    "max_inferred_speed",
    "claim_radius",
    "catch_range",
    "patrol_speed",
)
TIMES = (
    "reaction_delay",
    "target_hold",
    "retention",
    "max_search",
    "inspection_time",
    "max_sample_gap",
    "retry_after",
    "pause",
)
PLAIN = (
    "facing_tolerance",
    "prediction_time",
    "cover_weight",
    "direction_weight",
    "travel_weight",
    "min_gain",
    "max_attempts",
    "max_inspections",
)
#: A guard's settings. ``quarry`` is its row in the table of which guises are hunted.
RULE = record(
    **dict.fromkeys(LENGTHS + PLAIN, "f8"), **dict.fromkeys(TIMES, "i8"), quarry="i4", policy="u1", radio="?"
)

#: One piece of evidence, from ``time``. A sighting also has the velocity, where the guard ``stood``, and
#: ``since`` when it has been unbroken. A noise was ``last`` heard again, and a sighting in view. The counters
#: are those of a search for it that was broken off, and it is ``spent`` once one has ended.
LEAD = record(
    **_WHERE,
    **dict.fromkeys(("vx", "vy", "travel"), "f8"),
    stood=PLACE,
    **dict.fromkeys(("time", "since", "last"), "i8"),
    **dict.fromkeys(("spot", "subject", "attempts", "inspections"), "i4"),
    kind="u1",
    ready="?",
    spent="?",
)

#: Beside each watched point. A prediction has a ``weight``, an ``origin``, and may be ``checked``.
#: A patch of a map has the chances that the target is ``still`` there or ``running`` through, and as its
#: ``weight`` the chance that it ends there. Of those who run through its ``parent`` a ``share`` come on to
#: it, and of those ``stop`` go no further. ``prior`` is the chance that it got there unforeseen.
#: ``near`` are its neighbours, and ``untold`` marks news for the squad.
BELIEF = record(
    **dict.fromkeys(("weight", "still", "running", "share", "stop", "prior"), "f8"),
    parent="i4",
    near=("i4", 4),
    origin="u1",
    checked="?",
    untold="?",
)

#: ``sees`` is the targets that it is expected to show, and ``missed`` those that it then did not.
#: ``failed_at`` is when the guard last failed to get there, in the geometry ``failed_in``.
VIEWPOINT = record(
    **_WHERE,
    **dict.fromkeys(("facing", "gain", "length", "score"), "f8"),
    **dict.fromkeys(("sees", "missed", "aimed", "failed_at", "failed_in"), "i8"),
    spot="i4",
    verdict="u1",
)

CLAIM = record(**_WHERE, made="i8", until="i8", owner="i4")

#: A guard's state. It stands at ``x``, ``y``, ``z`` and ``spot``, and follows ``leads[lead]``, which dates
#: from ``observed``. It has ``points`` predictions or patches, of which it plans for ``targets``, and
#: ``viewpoints``, of which it has ``surveyed`` some in the geometry ``signature``. ``goal`` is the one that
#: it has committed to, or -1. ``timer`` is when the present dwell or pause began, and ``round_at`` when a
#: thorough search may next plan. ``reviewed`` says that the choice under way has had its first step, and
#: ``baffled`` that a pursuit has met with no way to its target.
NOTE = record(
    **_WHERE,
    **dict.fromkeys(("travel", "total", "post_facing", "glance"), "f8"),
    anchor=PLACE,
    post=PLACE,
    claim=CLAIM,
    **dict.fromkeys(("observed", "deadline", "held_since", "timer", "signature"), "i8"),
    **dict.fromkeys(("decided_at", "round_at", "reported_at", "mapped_at"), "i8"),
    **dict.fromkeys(("spot", "lead", "subject", "sought", "attempts", "inspections", "leg"), "i4"),
    **dict.fromkeys(("points", "targets", "viewpoints", "surveyed", "goal", "failed"), "i4"),
    **dict.fromkeys(("phase", "activity", "evidence", "reason", "news", "posted", "bumps"), "u1"),
    caught="?",
    baffled="?",
    reviewed="?",
)
BLANKS = {
    "note": blank(
        NOTE, lead=-1, subject=-1, goal=-1, failed=-1, deadline=NEVER, decided_at=NEVER, timer=NEVER
    ),
    "leads": np.zeros(MOST_LEADS, LEAD),
    "claims": np.zeros(MOST_CLAIMS, CLAIM),
}
#: A point that viewpoints are weighed against, and what it is worth to see it.
TARGET = record(weight="f8", point="i4")


class Guards(NamedTuple):
    """By id, but for the blocks: ``points`` and ``beliefs`` lie under ``point_heads``, and so on."""

    rules: Array
    selves: Array
    notes: Array
    leads: Array
    claims: Array
    views: Array
    point_heads: Array
    points: Array
    beliefs: Array
    viewpoint_heads: Array
    viewpoints: Array
    targets: Array


class Search(NamedTuple):
    """One guard's rows."""

    rule: Any
    own: Any
    note: Any
    sight: Any
    claims: Array
    points: Array
    beliefs: Array
    viewpoints: Array
    targets: Array


# A compiled call cannot return records in a tuple, so this is pasted into its callers before typing.
@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def search_of(guards: Guards, who: int) -> Search:
    points, viewpoints = guards.point_heads[who], guards.viewpoint_heads[who]
    first, stop = points.start, points.start + points.count
    return Search(
        guards.rules[who],
        guards.selves[who],
        guards.notes[who],
        guards.views[who],
        guards.claims[who],
        guards.points[first:stop],
        guards.beliefs[first:stop],
        guards.viewpoints[viewpoints.start : viewpoints.start + viewpoints.count],
        guards.targets[first : first + MOST_TARGETS],
    )


@inline
def apart(one: Any, other: Any) -> float:
    return math.sqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2 + (one.z - other.z) ** 2)


@inline
def put(place: Any, like: Any) -> None:
    place.x, place.y, place.z, place.spot = like.x, like.y, like.z, like.spot


@inline
def turn_between(one: float, other: float) -> float:
    """The degrees between two facings, up to 180."""
    return abs((one - other + 180.0) % 360.0 - 180.0)
