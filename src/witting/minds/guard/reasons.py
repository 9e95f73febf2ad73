"""A guard's decision in words, for ``why``: its situation, and why this viewpoint and not that one."""

from typing import Any

from witting.core.clock import SECOND
from witting.minds.guard.settings import Guard
from witting.minds.guard.status import GuardStatus, Viewpoint
from witting.minds.history import Deliberation, Weighed
from witting.minds.knowledge import Knowledge
from witting.minds.me import Knower

_MOST_WORDED = 5
_GROUNDS = {"memory": "its own last sighting", "report": "a report", "noise": "a noise"}
_ENDINGS = {
    "Reacquired": "it saw the target again",
    "Expired": "its evidence ran out",
    "InspectionLimit": "it had made max_inspections",
    "AttemptLimit": "it had used max_attempts",
    "TravelLimit": "too little was left of max_travel",
    "NoUsefulViewpoint": "no viewpoint that it could reach in time showed enough",
    "Superseded": "it had better evidence to act on",
}


def deliberation_of(knowledge: Knowledge, status: GuardStatus, guard: Guard, who: int) -> Deliberation:
    """The options are the viewpoints that it could have gone to, and the facts those behind its leads."""
    me, weighed = Knower(knowledge, who), status.viewpoints if status.phase == "searching" else ()
    subjects = dict.fromkeys(lead.subject for lead in status.leads)
    options = [
        Weighed(_name(each), each.score or 0.0) for each in weighed if each.verdict in ("chosen", "outscored")
    ]
    return Deliberation(
        round(status.decided_at * SECOND),
        options,
        _name(status.goal) if status.goal else None,
        [fact for subject in subjects if (fact := me.knows(subject))],
        remarks=[_situation(status, guard), *_comparisons(status, guard)],
    )


def _point(position: Any) -> str:
    return f"({', '.join(f'{round(value, 1) + 0.0:.10g}' for value in position)})"


def _name(viewpoint: Viewpoint) -> str:
    return f"the viewpoint at {_point(viewpoint.position)}"


def _situation(status: GuardStatus, guard: Guard) -> str:
    if status.target is None:
        text = f"It is {status.activity}, with nothing to act on about anyone tagged {guard.hunts}."
        if status.reason:
            text += f" Its last search ended with {status.reason}: {_ENDINGS[status.reason]}."
        return text
    if status.evidence == "sight":
        return f"It is {status.activity}: it has {status.target} in sight."
    text = (
        f"It is {status.activity}, in a search for {status.target} round {_point(status.anchor)} "
        f"that rests on {_GROUNDS[str(status.evidence)]} and ends by {status.deadline:.10g} s."
    )
    if status.predictions:
        text += (
            f" It has used {status.attempts} of {guard.max_attempts} attempts and {status.inspections} of "
            f"{guard.max_inspections} inspections, walked {status.travel:.1f}, and checked "
            f"{sum(each.checked for each in status.predictions)} of {len(status.predictions)} predictions."
        )
    elif status.map:
        text += (
            f" It has walked {status.travel:.1f}, and has had {status.map.seen.sum():,} of the "
            f"{len(status.map.seen):,} patches on its map seen empty."
        )
    return text


def _comparisons(status: GuardStatus, guard: Guard) -> list[str]:
    """The goal; then the runner-up, an anchor that was ruled out, and those with the most to show."""
    stumped = (
        status.phase == "idle" and status.leads and status.reason in ("NoUsefulViewpoint", "TravelLimit")
    )
    if not status.goal and not stumped:
        return []
    rivals = [each for each in status.viewpoints if each.verdict not in ("chosen", "not weighed", "merged")]
    if status.goal and not rivals and status.goal.position == status.anchor:
        return [f"It goes to {_name(status.goal)} before any other, since a search starts at the anchor."]
    scored = sorted(
        (each for each in rivals if each.verdict == "outscored"), key=lambda each: -(each.score or 0)
    )
    barred = [each for each in rivals if each.position == status.anchor and each.gain and each.score is None]
    worded = list(dict.fromkeys(scored[:1] + barred + sorted(rivals, key=lambda each: -each.gain)))[
        :_MOST_WORDED
    ]
    lines = [
        f"- Not {_point(each.position)}: it would show {each.gain:.0%}, but {_objection(each, guard)}."
        for each in worded
    ]
    return [_choice(status.goal, guard), *lines] if status.goal else lines


def _choice(goal: Viewpoint, guard: Guard) -> str:
    how = "was drawn at random" if guard.search == "random" else f"scores {goal.score or 0:.2f}, the best"
    return (
        f"It expects {_name(goal)} to show {goal.gain:.0%} of the weight, for a walk of "
        f"{goal.length or 0:.1f}. That {how}."
    )


def _objection(rival: Viewpoint, guard: Guard) -> str:
    walk = f"a walk of {rival.length or 0:.1f}"
    if rival.verdict == "outscored":
        return "lost the draw" if guard.search == "random" else f"scores {rival.score or 0:.2f} after {walk}"
    if rival.verdict == "too little gain":
        return "that is nothing new" if guard.search == "thorough" else f"min_gain is {guard.min_gain:.0%}"
    return {
        "claimed": "a squadmate has claimed it",
        "failed before": "the way there failed, and it is too soon to retry or nothing has changed",
        "out of reach": "it knows no way there that is short enough",
        "too far": f"{walk} is more than is left of max_travel",
        "too late": "it could not be inspected before the deadline",
    }[rival.verdict]
