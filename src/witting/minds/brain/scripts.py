"""Carrying out "do X to Y": walking up to it or following its smell, picking it up, and acting."""

from typing import Any

from witting.core.compile import Array, inline, wide
from witting.core.intents import DONE, DROP, FACE, GET, GO, NONE, SOUND, UNDER_WAY, USE, WAIT
from witting.core.maths import direction
from witting.core.streams import draw
from witting.minds.brain.inputs import HIGH, whereabouts
from witting.minds.brain.records import (
    ACTING,
    APPROACHING,
    CENTRE,
    DROPPING,
    EXPRESSING,
    FLOOR,
    GETTING,
    GOING_LEFT,
    IDLE,
    LOOKING,
    NO_ACTION,
    ON_THE_WAY,
    PAUSING,
    RESTING,
    RETREATING,
    ROOMS,
    STROLL,
    TAKING,
    VERB_BITS,
    VERB_MASK,
    WAITING,
    WHOLE,
    WORDS,
    Ground,
    Inputs,
    Lobes,
    Tables,
    Weights,
)
from witting.minds.brain.weights import reinforce


@inline
def start(conduct: Any, action: int, exploring: bool, now: int) -> None:
    conduct.action, conduct.phase = action, IDLE if action == NO_ACTION else ON_THE_WAY
    conduct.exploring, conduct.since, conduct.target, conduct.goal = exploring, now, -1, -1


@inline
def _finish(lobes: Lobes, weights: Weights, who: int, now: int, well: bool) -> None:
    """End the action, which is punished if it did not go well. What it was told to do has then been tried."""
    conduct, temper = lobes.conduct[who], lobes.temper[who]
    conduct.phase, conduct.until = PAUSING, now + int(temper.act_time * 1e6)
    conduct.curious = draw(lobes.stream, who) < temper.curiosity
    if conduct.told_verb == conduct.action & VERB_MASK:
        conduct.told = 0.0
    if not well:
        conduct.let_down = True
        reinforce(weights, temper, who, wide(conduct.action), -1.0)


@inline
def review(lobes: Lobes, tables: Tables, weights: Weights, who: int, outcome: int, now: int) -> None:
    """Move the script on, by how its last intent turned out."""
    conduct = lobes.conduct[who]
    if conduct.issued == NONE or outcome == UNDER_WAY:
        return
    script, done = tables.script[conduct.action & VERB_MASK], outcome == DONE
    if conduct.issued == USE or script == DROPPING or (conduct.issued == GET and script == GETTING):
        _finish(lobes, weights, who, now, done or script == APPROACHING)
    elif conduct.issued != GO or conduct.goal >= 0:
        conduct.phase = ACTING
    elif not done:
        _finish(lobes, weights, who, now, False)
    elif conduct.target >= 0:
        # It is as near as it can get, as to something solid.
        conduct.nearest = 0.0


@inline
def _follow_smell(
    lobes: Lobes, tables: Tables, inputs: Inputs, ground: Ground, who: int, towards: int, now: int
) -> None:
    """Walk up the gradient. Where that crosses a lift or a door, walk there, and then need to get through."""
    conduct, own, intent = lobes.conduct[who], inputs.own[who], inputs.intent[who]
    intent.kind, intent.to, conduct.unfinished = GO, towards, CENTRE
    if ground.kind != ROOMS:
        return
    for link in range(ground.first[own.spot], ground.first[own.spot + 1]):
        passage = ground.passage[link]
        if ground.to[link] == towards and passage.way >= 0:
            intent.to, intent.x, intent.y, conduct.unfinished = own.spot, passage.x, own.y, WHOLE
            if abs(passage.x - own.x) <= ground.near:
                intent.kind, intent.to, intent.x, intent.y, wait = WAIT, -1, 0.0, 0.0, tables.ways[WAITING]
                if conduct.need < 0 and (wait < 0 or lobes.drive[who, wait] < HIGH):
                    conduct.need, conduct.need_spot = tables.ways[passage.way], own.spot
                    conduct.need_until = now + int(lobes.temper[who].patience * 1e6)


@inline
def _stroll(lobes: Lobes, intent: Any, who: int, dx: float, dy: float) -> None:
    """Walk a little way in a direction. The end is found once, outside the kernel."""
    conduct = lobes.conduct[who]
    intent.kind, intent.to = GO, conduct.goal
    if conduct.goal < 0:
        conduct.x, conduct.y, conduct.unfinished = dx, dy, STROLL
        conduct.luck = int(draw(lobes.stream, who) * 2**30)
    intent.x, intent.y, intent.z = conduct.x, conduct.y, conduct.z


@inline
def strongest(drives: Array, tables: Tables) -> int:
    """The highest drive, leaving out those that only serve to get about."""
    best = 0
    for drive in range(len(tables.level)):
        usual = True
        for way in tables.ways:
            usual &= way != drive
        if usual and drives[drive] > drives[best]:
            best = drive
    return best


@inline
def _without_object(lobes: Lobes, tables: Tables, inputs: Inputs, ground: Ground, who: int) -> None:
    conduct, intent = lobes.conduct[who], inputs.intent[who]
    script = tables.script[conduct.action & VERB_MASK]
    if script in (RESTING, DROPPING):
        intent.kind, intent.what = USE if script == RESTING else DROP, tables.word[conduct.action & VERB_MASK]
    elif script == EXPRESSING:
        intent.kind, conduct.unfinished = SOUND, WORDS
        conduct.saying = strongest(lobes.drive[who], tables) + 1
    else:
        dx, dy = direction(inputs.own[who].facing + 90.0) if ground.kind == FLOOR else (1.0, 0.0)
        sign = -1.0 if script == GOING_LEFT else 1.0
        _stroll(lobes, intent, who, sign * dx, sign * dy)


@inline
def _with_object(
    lobes: Lobes, tables: Tables, inputs: Inputs, ground: Ground, who: int, thing: Any, now: int
) -> None:
    conduct, own, intent, slots = lobes.conduct[who], inputs.own[who], inputs.intent[who], inputs.slots
    verb, (x, y, z) = conduct.action & VERB_MASK, whereabouts(inputs, thing.row)
    script = tables.script[verb]
    if script == RETREATING:
        conduct.target = thing.subject
        _stroll(lobes, intent, who, own.x - x if own.x != x or own.y != y else 1.0, own.y - y)
        return
    if thing.subject != conduct.target or thing.away < conduct.nearest:
        conduct.target, conduct.nearest, conduct.since = thing.subject, thing.away, now
    intent.target = thing.subject
    same_room = ground.kind == FLOOR or slots.spot[thing.row] == own.spot
    if script == LOOKING or not (same_room and (thing.away <= ground.near or conduct.nearest == 0)):
        intent.kind, intent.to = FACE if script == LOOKING else GO, slots.spot[thing.row]
        intent.x, intent.y, intent.z = x, y, z
    elif script == TAKING and not (len(slots.holder) and slots.holder[thing.row] == who + 1):
        intent.kind = GET
    else:
        intent.kind, intent.what = GET if script == GETTING else USE, tables.word[verb]


@inline
def _pursue(
    lobes: Lobes, tables: Tables, inputs: Inputs, ground: Ground, who: int, now: int, found: Array
) -> bool:
    """Take the next step towards the action. Returns false if a smell has led to nothing."""
    conduct, intent, category = lobes.conduct[who], inputs.intent[who], lobes.conduct[who].action >> VERB_BITS
    if conduct.goal >= 0:
        _stroll(lobes, intent, who, 0.0, 0.0)
    elif category == 0:
        _without_object(lobes, tables, inputs, ground, who)
    elif found[category].count:
        _with_object(lobes, tables, inputs, ground, who, found[category], now)
    elif lobes.stimulus[who, category] <= 0:
        start(conduct, NO_ACTION, False, now)
    else:
        whiff, conduct.target = inputs.whiff[who, tables.channel[category]], -1
        towards = whiff.away if tables.script[conduct.action & VERB_MASK] == RETREATING else whiff.towards
        if towards < 0:
            lobes.notice[who, category].stale = lobes.temper[who].patience
            return False
        _follow_smell(lobes, tables, inputs, ground, who, wide(towards), now)
    return True


@inline
def carry_out(
    lobes: Lobes,
    tables: Tables,
    inputs: Inputs,
    ground: Ground,
    weights: Weights,
    who: int,
    now: int,
    found: Array,
) -> None:
    """Write this step's intent. Progress is getting nearer to a thing in sight, and otherwise any move."""
    conduct, own, intent = lobes.conduct[who], inputs.own[who], inputs.intent[who]
    x, y = (own.x, own.y) if ground.kind == FLOOR or ground.kind == ROOMS else (float(own.spot), 0.0)
    if (conduct.target < 0 or conduct.goal >= 0) and (x != conduct.was_x or y != conduct.was_y):
        conduct.since = now
    conduct.was_x, conduct.was_y = x, y
    if conduct.phase == ON_THE_WAY:
        stalled = now - conduct.since >= lobes.temper[who].patience * 1e6
        if stalled or not _pursue(lobes, tables, inputs, ground, who, now, found):
            _finish(lobes, weights, who, now, False)
    if conduct.phase == ACTING:
        verb = conduct.action & VERB_MASK
        intent.kind, intent.what = USE, tables.word[verb]
        intent.target = conduct.target if tables.script[verb] == TAKING else -1
    conduct.issued = intent.kind
    if conduct.phase == PAUSING:
        intent.kind = WAIT
