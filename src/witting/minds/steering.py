"""Advice for a mind that does not read it: the directive's own intent replaces one that matters less."""

import math
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.core.intents import CONSUME, DONE, FAILED, GO, NO_INTENT, NONE, SOUND, UNDER_WAY, WAIT
from witting.core.maths import direction
from witting.core.streams import streams
from witting.minds.advice import (
    AVOID,
    BUSY,
    FOLLOWED,
    IMPOSSIBLE,
    MOST_PULL,
    NO_DIRECTIVE,
    NO_VETO,
    PARTAKE,
    ROAM,
    SEEK_SHELTER,
    VETOED,
    VOCALIZE,
)
from witting.minds.knowledge import Knowledge
from witting.minds.me import Knower
from witting.minds.system import MindSystem
from witting.space.points import WHERE, pace_of, pinpoint, position_at

#: By directive: the kind of intent that it begins with.
_KINDS = np.array([NONE, GO, GO, GO, GO, WAIT, GO, GO, SOUND])
#: How far a directive has got: to its first intent, and for ``consume`` to the thing itself.
_BEGUN, _ARRIVED = 1, 2
#: The cells or metres that it goes to avoid or explore, and how many ways it tries at each.
_STRIDES, _WAYS = (8, 4, 2), 12


def steer(knowledge: Knowledge, mind: MindSystem, ids: Array) -> None:
    """Weigh these characters' advice against the intents that their mind has just made."""
    advice, intents = knowledge.advice, knowledge.agenda.intent
    rows = advice.open()
    if not len(ids := ids[(rows["directive"][ids] != NO_DIRECTIVE) & ~rows["finished"][ids]]):
        return
    directive, target = rows["directive"][ids], rows["target"][ids]
    wins = MOST_PULL * rows["strength"][ids] > mind.urgency(ids)
    agrees = np.where(
        target >= 0, intents["target"][ids] == target, intents["kind"][ids] == _KINDS[directive]
    )
    agrees &= directive != AVOID
    _mark(rows, ids[~wins & ~agrees], VETOED, BUSY)
    _mark(rows, ids[~wins & agrees], FOLLOWED, NO_VETO)
    ids = ids[wins]
    for who in ids[np.isin(directive[wins], (AVOID, ROAM)) & (rows["stage"][ids] == 0)].tolist():
        _choose_goal(knowledge, who)
    if len(ids := ids[~rows["finished"][ids]]):
        _intend(knowledge, ids)


def _mark(rows: Array, ids: Array, fate: int, reason: int) -> None:
    rows["fate"][ids], rows["veto"][ids] = np.maximum(rows["fate"][ids], fate), reason


def _intend(knowledge: Knowledge, ids: Array) -> None:
    advice = knowledge.advice
    rows, made = advice.rows[ids], np.full(len(ids), NO_INTENT)
    made["kind"], made["target"] = _KINDS[rows["directive"]], rows["target"]
    made["kind"][rows["stage"] == _ARRIVED] = CONSUME
    made["kind"][(rows["directive"] == SEEK_SHELTER) & (rows["target"] < 0)] = WAIT
    if (calling := rows["directive"] == VOCALIZE).any():
        made["what"][calling] = knowledge.common.symbols.enter("call")
    leaving = np.isin(rows["directive"], (AVOID, ROAM))
    made["target"][leaving] = -1
    for field, source in zip(("to", "x", "y", "z"), WHERE, strict=True):
        made[field][leaving] = advice.goal[source][ids[leaving]]
    knowledge.agenda.intent[ids] = made
    advice.rows["stage"][ids] = np.maximum(rows["stage"], _BEGUN)
    advice.steered[ids] = advice.steering = True
    _mark(advice.rows, ids, FOLLOWED, NO_VETO)


def take_outcomes(knowledge: Knowledge) -> None:
    """Read how the last step's steered intents ended, and keep that from minds, which never made them."""
    advice, outcomes = knowledge.advice, knowledge.agenda.outcome
    rows, ids = advice.rows, np.flatnonzero(advice.steered)
    outcome, outcomes[ids] = outcomes[ids], UNDER_WAY
    advice.steered[ids] = advice.steering = False
    ended = ((outcome == DONE) | (outcome == FAILED)) & (rows["stage"][ids] > 0)
    for who, how in zip(ids[ended].tolist(), outcome[ended].tolist(), strict=True):
        row = rows[who]
        if how == FAILED:
            row["fate"], row["veto"], row["finished"] = VETOED, IMPOSSIBLE, True
        elif row["directive"] == PARTAKE and row["stage"] == _BEGUN:
            row["stage"] = _ARRIVED
        else:
            row["finished"] = True


def _choose_goal(knowledge: Knowledge, who: int) -> None:
    """Somewhere that it can walk to: as far as may be from the target, or with none any way at all."""
    common, row, own = knowledge.common, knowledge.advice.rows[who], knowledge.selves.own[who]
    space, names = common.space, common.names.of
    here = position_at(space, *own[WHERE].item())
    goals = _round_about(
        space, own, int(streams(common.seed, [names[who]], f"roam {row['since']}")["key"][0])
    )
    if row["target"] >= 0:
        threat = next((fact.position for fact in Knower(knowledge, who).facts(names[row["target"]])), None)
        away = {} if threat is None else {each: _apart(space, each, threat) for each in (here, *goals)}
        goals = sorted((each for each in away if away[each] > away[here]), key=lambda each: -away[each])
    for goal in goals:
        try:
            route = space.route(here, goal)
        except WittingError:  # It is off the map.
            continue
        if route and (not space.dims or route.length <= 2 * math.dist(here, goal)):
            knowledge.advice.goal[who] = pinpoint(space, route.points[-1] if space.dims else goal, "the goal")
            return
    row["fate"], row["veto"], row["finished"] = VETOED, IMPOSSIBLE, True


def _round_about(space: Any, own: Any, whim: int) -> list[Any]:
    """Neighbouring places, or points on a few circles, the widest first; ``whim`` picks where to start."""
    spot, x, y, z = own[WHERE].item()
    if not space.dims:
        near = space.links.to[space.links.first[spot] : space.links.first[spot + 1]]
        return [space.centre(each) for each in np.roll(near, whim % max(len(near), 1)).tolist()]
    ways = [direction((whim + way) % _WAYS * 360 / _WAYS) for way in range(_WAYS)]
    reaches = [stride * pace_of(space) for stride in _STRIDES]
    return [position_at(space, spot, x + dx * far, y + dy * far, z) for far in reaches for dx, dy in ways]


def _apart(space: Any, a: Any, b: Any) -> float:
    if space.dims:
        return math.dist(a, b)
    route = space.route(a, b)
    return route.length if route else math.inf
