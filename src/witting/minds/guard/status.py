"""What a guard is up to and why, as plain objects."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.common import Common
from witting.core.compile import Array
from witting.core.names import Name
from witting.minds.guard import records as r
from witting.space.points import axes_of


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

    The chances sum to 1 at first, and to less as the search rules places out.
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
    decided_at: float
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
        max(int(note["decided_at"]), 0) / SECOND,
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
