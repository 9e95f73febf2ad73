"""What a guard is up to and why, as plain objects."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.common import Common
from witting.core.compile import Array
from witting.core.names import Name
from witting.minds.guard import records as r
from witting.minds.history import Deliberation, Weighed
from witting.minds.knowledge import Knowledge
from witting.minds.me import Knower
from witting.space.points import axes_of

if TYPE_CHECKING:
    from witting.minds.guard.settings import Guard

_MOST_WORDED = 4


@dataclass(frozen=True, slots=True)
class Prediction:
    """Somewhere the target might be. ``origin`` is ``anchor``, ``extrapolation``, ``wall`` or ``ring``."""

    position: Any
    weight: float
    checked: bool
    origin: str


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """Somewhere to look from, as last weighed. One ruled out early has no ``length`` or ``score``."""

    position: Any
    facing: float
    gain: float
    length: float | None
    score: float | None
    verdict: str


@dataclass(frozen=True, slots=True)
class Claim:
    """A viewpoint that ``owner`` has taken, with the ``radius`` within which the holder picks none."""

    owner: Name
    position: Any
    radius: float


@dataclass(frozen=True, slots=True)
class Lead:
    """A fresh piece of evidence. ``kind`` is ``sight``, ``memory``, ``report`` or ``noise``."""

    subject: Name
    kind: str
    position: Any
    time: float


@dataclass(frozen=True)
class ChanceMap:
    """A row for each square metre: its position, and the chance that the target is there. ``seen`` or not.

    The chances sum to what the search has not yet ruled out, which is at most 1.
    """

    positions: Array
    chances: Array
    seen: Array


@dataclass(frozen=True)
class GuardStatus:
    """A guard as it last decided. Times are in seconds, and lengths in the space's units.

    Once a search has ended, ``reason`` says why, and all about that search stays until the next begins.
    """

    phase: str
    reason: str | None
    deadline: float | None
    activity: str
    target: Name | None
    evidence: str | None
    attempts: int
    inspections: int
    travel: float
    anchor: Any
    #: The target's last velocity on the level, if that passed the three gates.
    velocity: tuple[float, float] | None
    _common: Common = field(repr=False, compare=False)
    _rows: r.Search = field(repr=False, compare=False)
    _leads: Array = field(repr=False, compare=False)

    @cached_property
    def leads(self) -> tuple[Lead, ...]:
        """All its fresh evidence, the strongest first."""
        names, rows = self._common.names.of, self._rows
        fresh = self._leads[
            (self._leads["kind"] > 0)
            & (self._leads["time"] + rows.rule["retention"] > rows.note["decided_at"])
        ]
        return tuple(
            Lead(
                names[lead["subject"]],
                str(r.EVIDENCE[lead["kind"]]),
                _position(self._common, lead),
                int(lead["time"]) / SECOND,
            )
            for lead in fresh[np.lexsort((-fresh["time"], -fresh["kind"].astype(int)))]
        )

    @cached_property
    def predictions(self) -> tuple[Prediction, ...]:
        """Empty in a thorough search, which has a ``map``."""
        rows = self._rows
        return tuple(
            Prediction(
                _position(self._common, point),
                float(belief["weight"]),
                bool(belief["checked"]),
                r.ORIGINS[belief["origin"]],
            )
            for point, belief in zip(rows.points, rows.beliefs, strict=True)
            if rows.rule["policy"] != r.THOROUGH
        )

    @cached_property
    def viewpoints(self) -> tuple[Viewpoint, ...]:
        """The anchor (in a thorough search, the goal), where the guard stood, and then the others."""
        return tuple(
            Viewpoint(
                _position(self._common, row),
                float(row["facing"]),
                float(row["gain"]),
                _number(row["length"]),
                _number(row["score"]),
                r.VERDICTS[row["verdict"]],
            )
            for row in self._rows.viewpoints
        )

    @property
    def goal(self) -> Viewpoint | None:
        """The viewpoint that it is heading for, or inspecting from."""
        index = int(self._rows.note["goal"])
        return self.viewpoints[index] if index >= 0 else None

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        """Its own, and those that it has heard of."""
        rows, names = self._rows, self._common.names.of
        return tuple(
            Claim(names[claim["owner"]], _position(self._common, claim), float(rows.rule["claim_radius"]))
            for claim in (rows.note["claim"], *rows.claims)
            if claim["until"] > max(rows.note["decided_at"], 0)
        )

    @cached_property
    def map(self) -> ChanceMap | None:
        """The map of a thorough search."""
        points, beliefs = self._rows.points, self._rows.beliefs
        if self._rows.rule["policy"] != r.THOROUGH or not len(points):
            return None
        positions = np.column_stack([points[axis] for axis in axes_of(self._common.space)])
        return ChanceMap(positions, beliefs["still"] + beliefs["running"], beliefs["checked"])


def _number(value: Any) -> float | None:
    return None if math.isnan(value) else float(value)


def _position(common: Common, row: Any) -> Any:
    return tuple(float(row[axis]) for axis in axes_of(common.space))


def status_of(common: Common, guards: r.Guards, who: int) -> GuardStatus:
    """A copy, whose longer lists are made when they are asked for."""
    note, leads = guards.notes[who].copy(), guards.leads[who].copy()
    first, start = guards.point_heads[who]["start"], guards.viewpoint_heads[who]["start"]
    points = slice(first, first + note["points"])
    rows = r.Search(
        *(guards.rules[who].copy(), None, note, None, guards.claims[who].copy()),
        *(guards.points[points].copy(), guards.beliefs[points].copy()),
        *(guards.viewpoints[start : start + note["viewpoints"]].copy(), guards.targets[:0]),
    )
    started, following = note["deadline"] != NEVER, note["lead"] >= 0
    velocity = leads[note["lead"]][["vx", "vy"]].item() if following else (0, 0)
    return GuardStatus(
        r.PHASES[note["phase"]],
        r.REASONS[note["reason"]],
        int(note["deadline"]) / SECOND if started else None,
        r.ACTIVITIES[note["activity"]],
        common.names.of[note["subject"]] if following else None,
        r.EVIDENCE[note["evidence"]],
        int(note["attempts"]),
        int(note["inspections"]),
        float(note["travel"]),
        _position(common, note["anchor"]) if started else None,
        velocity if any(velocity) else None,
        common,
        rows,
        leads,
    )


def deliberation_of(knowledge: Knowledge, status: GuardStatus, guard: "Guard", who: int) -> Deliberation:
    """The options are the viewpoints that it could have gone to, and the facts those behind its leads."""
    me, weighed = Knower(knowledge, who), status.viewpoints if status.phase == "searching" else ()
    subjects = dict.fromkeys(lead.subject for lead in status.leads)
    options = [
        Weighed(_name(each), each.score or 0.0) for each in weighed if each.verdict in ("chosen", "outscored")
    ]
    return Deliberation(
        max(int(status._rows.note["decided_at"]), 0),
        options,
        _name(status.goal) if status.goal else None,
        [fact for subject in subjects if (fact := me.knows(subject))],
        remarks=[_situation(status, guard), *_comparisons(status, guard)],
    )


def _point(position: Any) -> str:
    return f"({', '.join(f'{round(value, 1) + 0.0:g}' for value in position)})"


def _name(viewpoint: Viewpoint) -> str:
    return f"the viewpoint at {_point(viewpoint.position)}"


def _situation(status: GuardStatus, guard: "Guard") -> str:
    if status.target is None:
        last = f" Its last search ended with {status.reason}." if status.reason else ""
        return f"It is {status.activity}, with nothing to act on about anyone tagged {guard.hunts}.{last}"
    if status.evidence == "sight":
        return f"It is {status.activity}: it has {status.target} in sight."
    grounds = {"memory": "its own last sighting", "report": "a report", "noise": "a noise"}[
        str(status.evidence)
    ]
    text = (
        f"It is {status.activity}, in a search for {status.target} round {_point(status.anchor)} "
        f"that rests on {grounds} and ends by {status.deadline:g} s."
    )
    if status.predictions:
        text += (
            f" It has used {status.attempts} of {guard.max_attempts} attempts and {status.inspections} of "
            f"{guard.max_inspections} inspections, walked {status.travel:.1f}, and checked "
            f"{sum(each.checked for each in status.predictions)} of {len(status.predictions)} predictions."
        )
    elif status.map:
        text += f" It has ruled out {1 - status.map.chances.sum():.0%} of where they could be."
    return text


def _comparisons(status: GuardStatus, guard: "Guard") -> list[str]:
    """Why this viewpoint, and not those that would have shown the most."""
    goal, stumped = (
        status.goal,
        status.phase == "idle" and status.reason in ("NoUsefulViewpoint", "TravelLimit"),
    )
    if not goal and not stumped:
        return []
    rivals = [each for each in status.viewpoints if each.verdict not in ("chosen", "not weighed", "merged")]
    lines = []
    if goal:
        first = "A search starts at the anchor. " if not rivals and guard.search != "thorough" else ""
        lines.append(
            f"{first}It expects {_name(goal)} to show {goal.gain:.0%} of the weight, "
            f"for a walk of {goal.length or 0:.1f}."
        )
    for rival in sorted(rivals, key=lambda each: -each.gain)[:_MOST_WORDED]:
        objection = {
            "outscored": "lost the draw"
            if guard.search == "random"
            else f"scores {rival.score or 0:.2f} after a walk of {rival.length or 0:.1f}",
            "too little gain": "that is nothing new"
            if guard.search == "thorough"
            else f"min_gain is {guard.min_gain:.0%}",
            "claimed": "a squadmate has claimed it",
            "failed before": "the way there failed, and it is too soon to retry or nothing has changed",
            "out of reach": "it knows no way there that is short enough",
            "too far": f"a walk of {rival.length or 0:.1f} is more than is left of max_travel",
            "too late": "it could not be inspected before the deadline",
        }[rival.verdict]
        lines.append(f"- Not {_point(rival.position)}: it would show {rival.gain:.0%}, but {objection}.")
    return lines
