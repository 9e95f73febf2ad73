"""The safety arbiter, which vetoes an action by percepts and memory alone."""

from typing import Any

from witting.core.clock import SECOND
from witting.core.compile import inline, wide
from witting.minds.advice import AFRAID, IMPOSSIBLE, LETHAL, NO_VETO
from witting.minds.forager.attending import heeded
from witting.minds.forager.motives import CLOSE
from witting.minds.forager.records import CONSUMES, WAITS, Desk, Self, beside, steps_between
from witting.minds.forager.routes import list_snags
from witting.minds.forager.tidings import VETOED, announce

#: From this fear, it will not go nearer to the menace.
_TERROR = 0.8
#: It reckons on this many decisions' worth of harm from going beside something that hurts.
_EXPOSURE = 3


@inline
def objection(me: Self, desk: Desk, option: Any) -> int:
    """Why an option's action may not be taken, or ``NO_VETO``."""
    mood, here, walking = me.mood, wide(me.mood.spot), option.action < WAITS
    if walking and mood.energy <= 0:
        return IMPOSSIBLE
    if me.settings.arbiter and option.action == CONSUMES:
        poison = desk.known[heeded(desk, wide(mood.listed), wide(option.subject))].poison
        return LETHAL if poison >= mood.health else NO_VETO
    if not (me.settings.arbiter and walking):
        return NO_VETO
    ahead = beside(here, wide(option.action))
    if _is_deadly(me, desk, here, ahead):
        return LETHAL
    if mood.fear >= _TERROR and mood.menace >= 0:
        menace = desk.known[mood.menace]
        if steps_between(wide(menace.spot), ahead) < menace.distance <= 3 * CLOSE:
            return AFRAID
    return NO_VETO


@inline
def _is_deadly(me: Self, desk: Desk, here: int, ahead: int) -> bool:
    """Whether a step brings it beside something that would take all its health."""
    deadly, worst = me.mood.health / (_EXPOSURE * me.settings.interval), 0.0
    for thing in desk.known[: me.mood.known]:
        worst = max(worst, thing.hurt)
    if worst >= deadly:
        for snag in desk.snags[: list_snags(me, desk)]:
            nearing = steps_between(wide(snag.spot), ahead) < min(steps_between(wide(snag.spot), here), 2)
            if nearing and desk.known[snag.like].hurt >= deadly:
                return True
    return False


@inline
def log_veto(me: Self, reason: int, subject: int) -> None:
    """One that goes on is logged once."""
    notes = me.notes
    if reason != notes.overruled or subject != notes.overruled_on or me.now - notes.overruled_at > 5 * SECOND:
        announce(me, VETOED, subject, float(reason))
    notes.overruled, notes.overruled_on, notes.overruled_at = reason, subject, me.now
