"""When a character wants to think: at seeded intervals, and after major events."""

from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.columns import blank, record
from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.intents import BLOCKED, CONSUME, DONE, WAIT
from witting.minds.advice import (
    CONSUMED,
    FAILING,
    FRIGHTENED,
    HARMED,
    NOTICED,
    PLACED,
    SHELTERED,
    STIRS,
    TORN,
    stir,
)

#: ``stirred_at`` is when each event last happened, if no thought has dealt with it. Events can bring on a
#: thought from ``calm_at``, and one comes anyway at ``due_at``. It has been ``waiting`` for a model since
#: ``asked_at``. ``seal`` is a hash of every reply so far. The rest is how things stood, to tell what is new.
NOTES = record(
    **dict.fromkeys(("health", "fear"), "f8"),
    **dict.fromkeys(("due_at", "calm_at", "asked_at", "sampled_at", "evictions", "seal"), "i8"),
    stirred_at=("i8", len(STIRS)),
    failed_at=("i8", 2),
    **dict.fromkeys(("subjects", "names"), "i4"),
    **dict.fromkeys(("waiting", "unsettled", "resting", "torn"), "?"),
)
NO_NOTES = blank(NOTES, sampled_at=NEVER, stirred_at=NEVER, failed_at=NEVER)
#: How urgent each of ``STIRS`` is. Waiting for a mean gap between thoughts counts as 1.
URGENCY = np.array([0.6, 0.5, 0.4, 2.0, 1.6, 1.2, 0.5, 0.4, 0.2, 0.8])

#: Within a beat: the fall in health that is harm, and the rise in fear that is a spike.
_HARM, _SPIKE = 0.01, 0.2 - 1e-9
#: Failure is repeated at the third within this many beats. Two needs at this level are a conflict.
_LATELY, _PRESSING = 20, 0.7
#: Where ``columns`` gives the body's health and fear. Those of its other needs follow.
HEALTH, FEAR = range(2)


@steady
@kernel
def review(
    ids: Array,
    notes: Array,
    advice: Array,
    danger: Array,
    level: Array,
    columns: Array,
    intents: Array,
    outcome: Array,
    now: int,
    beat: int,
    due: Array,
) -> int:
    """Take note of this step's major events. List in ``due`` who now wants to think, and return how many.

    ``danger`` and ``level`` are what each feels of its place and its body.
    """
    count = 0
    for who in ids:
        note, row, intent = notes[who], advice[who], intents[who]
        _feel(note, row, danger[who] if who < len(danger) else 0.0, level[who], columns, now, beat)
        if outcome[who] >= BLOCKED and now - note.failed_at[0] >= beat:
            if now - note.failed_at[1] < _LATELY * beat:
                stir(row, FAILING, intent.target)
            note.failed_at[1], note.failed_at[0] = note.failed_at[0], now
        for event in range(len(note.stirred_at) if row.stirred else 0):
            if row.stirred >> event & 1:
                note.stirred_at[event], note.unsettled = now, True
        row.stirred = 0
        if not note.waiting and now >= (note.calm_at if note.unsettled else note.due_at):
            due[count] = who
            count += 1
    return count


@inline
def _feel(note: Any, row: Any, danger: float, level: Array, columns: Array, now: int, beat: int) -> None:
    health = level[columns[HEALTH]] if columns[HEALTH] >= 0 else 0.0
    fear = level[columns[FEAR]] if columns[FEAR] >= 0 and level[columns[FEAR]] > danger else danger
    if note.sampled_at != NEVER:
        # The mind may already have named a cause.
        if note.health - health >= _HARM and not _reported(note, row, HARMED, now - 2 * beat):
            stir(row, HARMED, -1)
        if fear - note.fear >= _SPIKE and not _reported(note, row, FRIGHTENED, now - 2 * beat):
            stir(row, FRIGHTENED, -1)
    if now - note.sampled_at >= beat:
        note.health, note.fear, note.sampled_at = health, fear, now


@inline
def _reported(note: Any, row: Any, event: int, since: int) -> bool:
    return bool(row.stirred >> event & 1 or note.stirred_at[event] >= since)


@steady
@kernel
def overhear(
    ids: Array,
    notes: Array,
    advice: Array,
    level: Array,
    columns: Array,
    intents: Array,
    outcome: Array,
    slots: Array,
    subjects: Array,
    observed: Array,
    keepers: Array,
    names: int,
) -> None:
    """Find the events that a mind which does not heed advice would not report."""
    for who in ids:
        note, row, intent, head = notes[who], advice[who], intents[who], slots[who]
        if intent.kind == CONSUME and outcome[who] == DONE:
            stir(row, CONSUMED, intent.target)
        if intent.kind == WAIT and not note.resting and note.names:
            stir(row, SHELTERED, -1)
        pressing = 0
        for column in columns[FEAR:]:
            pressing += column >= 0 and level[who, column] >= _PRESSING
        if pressing > 1 and not note.torn:
            stir(row, TORN, -1)
        # New subjects go last, unless they take the place of old ones.
        newest = -1
        for at in range(head.start + note.subjects, head.start + head.count):
            if observed[at] != NEVER and subjects[at] != who:
                newest = max(newest, wide(subjects[at]))
        if keepers[who].evictions > note.evictions:
            stir(row, NOTICED, -1)
        elif newest >= 0:
            stir(row, PLACED if newest >= note.names > 0 else NOTICED, newest)
        note.resting, note.torn = intent.kind == WAIT, pressing > 1
        note.subjects, note.evictions, note.names = head.count, keepers[who].evictions, names
