"""A forager's chosen primitive as an intent, and the cries that it makes and ignores."""

from typing import Any

from witting.core.clock import SECOND
from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.intents import CONSUME, GO, INSPECT, REST, SOUND, UNDER_WAY, WAIT
from witting.minds.forager.records import (
    CONSUMES,
    EAT,
    FLEE,
    INSPECTS,
    RESTS,
    VOCALIZES,
    WAITS,
    Desk,
    Land,
    Self,
    after,
    beside,
    steps_between,
)
from witting.minds.forager.routes import run_on, walk_on
from witting.space.cells import centre_of

#: The symbols that its intents use.
WORDS = ("food", "water", "chirp", "whimper")
_CHIRP, _WHIMPER = 2, 3
_LOUDNESS = 0.3


@inline
def stride(me: Self, land: Land, desk: Desk, dt: int) -> None:
    """Set when it next decides, and where it walks to: a cell for each interval that has come round."""
    notes, interval = me.notes, after(0, me.settings.interval)
    since = me.now - max(dt, interval)
    # One that is new, or has slept, is owed nothing from before this step.
    due = notes.next_at if notes.next_at > max(since, 0) else since + interval
    cells = (me.now - due) // interval + 1
    notes.next_at = due + cells * interval
    notes.to = beside(wide(me.mood.spot), wide(notes.action)) if notes.action < WAITS else -1
    if cells > 1 and notes.action < WAITS:
        notes.to = run_on(me, land, desk, cells) if notes.chosen == FLEE else walk_on(me, land, desk, cells)


@inline
def _speed(own: Any, notes: Any, mood: Any, land: Land, now: int, dt: int) -> float:
    """A cell an interval; more if the step of its next decision would otherwise find it between cells."""
    cells, step = steps_between(wide(mood.spot), wide(notes.to)), max(dt, 1)
    allowed = now - notes.decided_at + (notes.next_at - now + step - 1) // step * step
    if not 0 < allowed < cells * after(0, own.interval):
        return land.cell_size / own.interval  # type: ignore[no-any-return]
    return land.cell_size * cells * SECOND / allowed  # type: ignore[no-any-return]


@inline
def intend(
    intent: Any, own: Any, notes: Any, mood: Any, land: Land, words: Array, fresh: bool, now: int, dt: int
) -> None:
    """Walking and resting go on until the next decision. All else is done once."""
    intent.kind = REST if notes.action == RESTS else WAIT
    if notes.action < WAITS and notes.outcome == UNDER_WAY:
        intent.kind, intent.to, intent.speed = GO, notes.to, _speed(own, notes, mood, land, now, dt)
        intent.x, intent.y = centre_of(wide(notes.to), land.cell_size, land.offset)
    elif fresh and notes.action == VOCALIZES:
        upset = max(mood.fear, mood.hunger - 0.3, mood.thirst - 0.3) > 0.45
        intent.kind, intent.what, intent.amount = SOUND, words[_WHIMPER if upset else _CHIRP], _LOUDNESS
    elif fresh and notes.action in (INSPECTS, CONSUMES):
        intent.kind, intent.target = INSPECT if notes.action == INSPECTS else CONSUME, notes.subject
        if notes.action == CONSUMES and notes.plain:
            intent.what = words[notes.motive - EAT]


@steady
@kernel
def hear(heard: Array, members: Array, notes: Array, words: Array) -> None:
    """A sound that is no creature's cry tempts it to explore that way."""
    for sound in heard:
        if members[sound.listener] and sound.kind != words[_CHIRP] and sound.kind != words[_WHIMPER]:
            notes[sound.listener].noise = sound.spot
