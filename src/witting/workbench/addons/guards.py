"""Guards: each one's phase, and the chosen one's search with its clocks and counters."""

from typing import Any

import numpy as np

from witting.minds.guard import Guard
from witting.space.points import pace_of
from witting.workbench.addons import Addon
from witting.workbench.ground import point_of
from witting.workbench.look import Look
from witting.workbench.truth import names_with

#: Of more guards than this, only the first and the chosen one are marked and listed.
_MOST_MARKED = 60
_MOST_CHANCES = 1500

addon = Addon(
    "guards", lambda world: bool(names_with(world, Guard, 1)), lambda look: look.character_with(Guard)
)


@addon.part
def squad(look: Look) -> list[dict[str, Any]]:
    world, me = look.world, look.character_with(Guard)
    names = names_with(world, Guard, _MOST_MARKED)
    statuses = {name: world[name].mind.status for name in (*names, *([me.name] if me else []))}
    return [
        {
            "name": name,
            "phase": status.phase,
            "activity": status.activity,
            "goal": point_of(look.space, status.goal.position) if status.goal else None,
        }
        for name, status in statuses.items()
    ]


@addon.part
def search(look: Look) -> dict[str, Any] | None:
    """What the chosen guard has in mind, for the map. Once a search has ended, it is ``over``."""
    if (me := look.character_with(Guard)) is None:
        return None
    space, mind, status = look.space, me.mind, me.mind.status
    pace, route = pace_of(space), [point_of(space, stop) for stop in mind.route]
    claims = [
        {"owner": each.owner, "at": point_of(space, each.position), "radius": each.radius / pace}
        for each in status.claims
    ]
    if status.anchor is None or status.phase == "engaged":
        return {"route": route, "claims": claims}
    return {
        "route": route,
        "claims": claims,
        "over": status.phase != "searching",
        "anchor": point_of(space, status.anchor),
        "radius": mind.search_radius,
        "lead": status.velocity and [each * mind.prediction_time / pace for each in status.velocity],
        "predictions": [
            {"at": point_of(space, each.position), "weight": round(each.weight, 3), "checked": each.checked}
            for each in status.predictions
        ],
        "chances": _chances(space, status.map) if status.map else [],
        "viewpoints": [
            {"at": point_of(space, each.position), "facing": each.facing, "verdict": each.verdict}
            | {"gain": each.gain, "length": each.length, "score": each.score}
            for each in status.viewpoints
            if each.verdict not in ("not weighed", "merged")
        ],
    }


def _chances(space: Any, chances: Any) -> list[dict[str, Any]]:
    """The likeliest squares of a thorough search's map."""
    rows = np.argsort(-chances.chances, kind="stable")[:_MOST_CHANCES]
    return [
        {"at": point_of(space, chances.positions[row].tolist()), "weight": float(chances.chances[row])}
        for row in rows[chances.chances[rows] > 0]
    ]


@addon.panel
def guard(look: Look) -> dict[str, Any]:
    """The observation window."""
    me = look.character
    assert me
    mind, status = me.mind, me.mind.status
    limited = mind.search != "thorough"
    return {
        "preset": mind.preset,
        "policy": mind.search,
        **{name: getattr(status, name) for name in ("phase", "activity", "reason", "target", "evidence")},
        "deadline": status.deadline,
        "clocks": {"retention": mind.retention, "max_search": mind.max_search},
        "attempts": [status.attempts, mind.max_attempts if limited else None],
        "inspections": [status.inspections, mind.max_inspections if limited else None],
        "travel": [
            status.travel / pace_of(look.space),
            mind.max_travel if mind.max_travel < np.inf else None,
        ],
        "ruled_out": _ruled_out(status),
        "why": look.world.why(me.name).lines,
    }


def _ruled_out(status: Any) -> float | None:
    """The share of where the target might have been that has been checked."""
    if status.map:
        return float(1 - status.map.chances.sum())
    whole = sum(each.weight for each in status.predictions)
    return sum(each.weight for each in status.predictions if each.checked) / whole if whole else None
