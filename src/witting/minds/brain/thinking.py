"""One step of a brain, from its inputs to an intent."""

from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.intents import GO, NONE, SOUND, WAIT
from witting.core.maths import exp
from witting.core.streams import draw
from witting.minds.brain.inputs import HIGH, NOUN_LIFE, VERB_LIFE, feel, listen, look_round
from witting.minds.brain.records import (
    ACTING,
    DROPPING,
    NO_ACTION,
    ON_THE_WAY,
    PAUSING,
    VERB_BITS,
    WHOLE,
    WORDS,
    Ground,
    Inputs,
    Lobes,
    Tables,
    Weights,
)
from witting.minds.brain.scripts import carry_out, review, start, strongest
from witting.minds.brain.weights import row_of, updates, winner, worth

_LN2 = 0.6931471805599453
#: How many random actions it draws, looking for one that it does not know to be harmful.
_TRIES = 8


@inline
def _at_random(lobes: Lobes, tables: Tables, weights: Weights, who: int) -> int:
    """Any verb, done to any category in sight or with no object."""
    count, aimed, seen = 0, 0, 0
    for script in tables.script:
        aimed += script < DROPPING
    for category in range(1, len(tables.channel)):
        seen += lobes.notice[who, category].seen > 0
    count = len(tables.script) - aimed + aimed * seen
    for _ in range(_TRIES if count else 0):
        left, action = int(draw(lobes.stream, who) * count), NO_ACTION
        for category in range(len(tables.channel)):
            for verb in range(len(tables.script) if category == 0 or lobes.notice[who, category].seen else 0):
                if (category == 0) == (tables.script[verb] >= DROPPING):
                    action, left = category << VERB_BITS | verb if left == 0 else action, left - 1
        row = row_of(weights, who, action)
        if row < 0 or worth(weights, row, lobes.drive[who]) >= 0:
            return action
    return NO_ACTION


@inline
def _choose(lobes: Lobes, tables: Tables, weights: Weights, who: int, now: int) -> None:
    """Nothing favours the action under way: it stays the winner only because it grows easier."""
    conduct, temper, drives = lobes.conduct[who], lobes.temper[who], lobes.drive[who]
    action, score = winner(weights, who, lobes.stimulus[who], drives, conduct, tables.script)
    content, appealing = True, score >= temper.least_score
    for drive in drives:
        content &= drive < temper.idle_below
    if content and not (conduct.told > 0 and appealing):
        start(conduct, NO_ACTION, False, now)
    elif not appealing or (conduct.curious and not content):
        start(conduct, _at_random(lobes, tables, weights, who), True, now)
    elif action != conduct.action or conduct.phase != ON_THE_WAY:
        start(conduct, action, False, now)
    conduct.curious = False


@inline
def _is_free(lobes: Lobes, who: int, now: int) -> bool:
    """Whether it may choose anew. It sees through a random try, and a retreat that has got out of sight."""
    conduct = lobes.conduct[who]
    if conduct.phase == ON_THE_WAY:
        lost = lobes.stimulus[who, conduct.action >> VERB_BITS] <= 0
        return bool(conduct.goal < 0 if lost else not conduct.exploring)
    return bool(conduct.phase != ACTING and (conduct.phase != PAUSING or now >= conduct.until))


@inline
def _speak(lobes: Lobes, tables: Tables, inputs: Inputs, who: int, seconds: float) -> None:
    """Complain now and then, or give the advice that it has ready, in place of a step's walk or wait."""
    conduct, intent, every = lobes.conduct[who], inputs.intent[who], lobes.temper[who].speak_every
    if not conduct.saying and every > 0 and draw(lobes.stream, who) * every < seconds:
        drive = strongest(lobes.drive[who], tables)
        conduct.saying = drive + 1 if lobes.drive[who, drive] >= HIGH else 0
    if conduct.saying and (intent.kind == NONE or intent.kind == WAIT or intent.kind == GO):
        intent.kind, intent.to, intent.target, intent.x, intent.y, intent.z = SOUND, -1, -1, 0.0, 0.0, 0.0
        conduct.issued, conduct.unfinished = NONE, WORDS


@steady
@kernel
def think(
    ids: Array,
    lobes: Lobes,
    tables: Tables,
    inputs: Inputs,
    ground: Ground,
    weights: Weights,
    now: int,
    dt: int,
    found: Array,
) -> int:
    """Returns how many have an ``unfinished`` intent, or have been ``let_down``."""
    seconds, count = dt / 1e6, 0
    fading = exp(-_LN2 * seconds / NOUN_LIFE), exp(-_LN2 * seconds / VERB_LIFE)
    for each in ids:
        who, conduct = wide(each), lobes.conduct[each]
        conduct.unfinished, conduct.let_down = WHOLE, False
        # It has slept, or has been under orders.
        fresh = conduct.stepped != now - dt
        if fresh:
            start(conduct, NO_ACTION, False, now)
            conduct.issued, conduct.saying = NONE, 0
        conduct.stepped = now
        review(lobes, tables, weights, who, wide(inputs.outcome[who]), now)
        feel(lobes, tables, inputs, who, now)
        listen(lobes, tables, inputs, weights, who, fading)
        look_round(lobes, tables, inputs, ground, who, seconds, found)
        if (fresh or updates(lobes.temper[who], now, dt)) and _is_free(lobes, who, now):
            _choose(lobes, tables, weights, who, now)
        carry_out(lobes, tables, inputs, ground, weights, who, now, found)
        _speak(lobes, tables, inputs, who, seconds)
        count += conduct.unfinished != WHOLE or conduct.let_down
    return count
