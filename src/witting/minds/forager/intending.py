"""A forager's chosen primitive as an intent, and the cries that it makes and ignores."""

from typing import Any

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
    Land,
    Self,
    after,
    beside,
)
from witting.minds.forager.routes import can_step
from witting.space.cells import centre_of

#: The symbols that its intents use.
WORDS = ("food", "water", "chirp", "whimper")
_CHIRP, _WHIMPER = 2, 3
_LOUDNESS = 0.3


@inline
def stride(me: Self, land: Land, dt: int) -> None:
    """Set when it next decides, and where it walks to: in a long step, on while its path is straight."""
    notes, interval = me.notes, after(0, me.settings.interval)
    notes.next_at = interval + (
        notes.next_at if notes.next_at > 0 and me.now < notes.next_at + interval else me.now
    )
    notes.to = beside(wide(me.mood.spot), wide(notes.action)) if notes.action < WAITS else -1
    for step in range(
        1, min(dt // interval, notes.steps) if notes.action < WAITS and notes.chosen != FLEE else 0
    ):
        if notes.path >> 2 * step & 3 != notes.action or not can_step(
            land, wide(notes.to), wide(notes.action)
        ):
            break
        notes.to = beside(wide(notes.to), wide(notes.action))


@inline
def intend(intent: Any, own: Any, notes: Any, mood: Any, land: Land, words: Array, fresh: bool) -> None:
    """Walking and resting go on until the next decision. All else is done once."""
    intent.kind = REST if notes.action == RESTS else WAIT
    if notes.action < WAITS and notes.outcome == UNDER_WAY:
        intent.kind, intent.to, intent.speed = GO, notes.to, land.cell_size / own.interval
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
