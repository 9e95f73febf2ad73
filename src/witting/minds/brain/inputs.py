"""The input lobes, and the stimulus that they add up to."""

import math
from typing import Any

from witting.core.compile import Array, inline, unsigned, wide
from witting.core.maths import direction
from witting.core.percepts import IN_VIEW
from witting.core.streams import draw
from witting.minds.brain.records import (
    DROPPING,
    FLOOR,
    NO_ACTION,
    ROOMS,
    WAITING,
    Ground,
    Inputs,
    Lobes,
    Tables,
    Weights,
)
from witting.minds.brain.settings import USUAL_RANGE

SELF_STIMULUS, SMELT, NAMED, MOVING = 0.5, 0.4, 0.3, 0.1
#: The half-lives, in seconds, of a noun and of a verb that have been heard.
NOUN_LIFE, VERB_LIFE = 2.0, 10.0
#: A drive is worth complaining of, or taking advice on, from this level. So is ``wait`` worth waiting for.
HIGH = 0.5
_FAINT = 0.01
#: The least weight for which an action is recommended.
_REMEDY = 0.1
#: What is said is ``drive + 1``, and with advice ``action + 1`` shifted by this.
ADVICE_BITS = 8


@inline
def feel(lobes: Lobes, tables: Tables, inputs: Inputs, who: int, now: int) -> None:
    """The drive lobe: the body's levels, and the need to get through a lift or a door."""
    drives, conduct, wait = lobes.drive[who], lobes.conduct[who], tables.ways[WAITING]
    for drive in range(len(tables.level)):
        drives[drive] = inputs.level[who, tables.level[drive]]
    if conduct.need >= 0:
        through = inputs.own[who].spot != conduct.need_spot
        if through or now >= conduct.need_until or (wait >= 0 and drives[wait] >= HIGH):
            conduct.need = -1
        else:
            drives[conduct.need] = 1.0


@inline
def listen(
    lobes: Lobes, tables: Tables, inputs: Inputs, weights: Weights, who: int, fading: tuple[float, float]
) -> None:
    """The noun and verb lobes. Advice names a drive, and counts for as much as the hearer has of that."""
    conduct, notices = lobes.conduct[who], lobes.notice[who]
    for category in range(len(tables.channel)):
        noun = notices[category].noun * fading[0]
        notices[category].noun = noun if noun > _FAINT else 0.0
    conduct.told = conduct.told * fading[1] if conduct.told > _FAINT else 0.0
    for index in range(inputs.ears[who], inputs.ears[who + 1]):
        meaning = tables.meaning[inputs.heard[index].kind]
        strength = 1.0 if meaning.drive < 0 else lobes.drive[who, meaning.drive]
        if meaning.drive >= 0 and meaning.verb < 0:
            if lobes.temper[who].speak_every > 0 and draw(lobes.stream, who) < 0.5:
                _advise(conduct, weights, who, wide(meaning.drive))
        elif strength >= HIGH:
            if meaning.noun >= 0:
                notices[meaning.noun].noun = max(notices[meaning.noun].noun, strength)
            if meaning.verb >= 0:
                conduct.told, conduct.told_verb = strength, meaning.verb
                conduct.told_category = meaning.noun if tables.script[meaning.verb] < DROPPING else -1
                conduct.exploring = conduct.curious = False


@inline
def _advise(conduct: Any, weights: Weights, who: int, drive: int) -> None:
    head, best, most = weights.heads[who], NO_ACTION, _REMEDY
    for row in range(head.start, head.start + head.count):
        if weights.short[row, drive] > most:
            best, most = wide(weights.action[row]), weights.short[row, drive]
    if best != NO_ACTION:
        conduct.saying = best + 1 << ADVICE_BITS | drive + 1


@inline
def whereabouts(inputs: Inputs, row: int) -> tuple[float, float, float]:
    """The coordinates in a row of the slots."""
    coords, at = inputs.slots.coords, unsigned(row)
    x, y = (coords[at, 0], coords[at, 1]) if coords.shape[1] else (0.0, 0.0)
    return x, y, coords[at, 2] if coords.shape[1] > 2 else 0.0


@inline
def _distance(inputs: Inputs, ground: Ground, own: Any, row: int, reach: float) -> float:
    """What is known only by its place is at hand in the creature's own, and far off in any other."""
    x, y, z = whereabouts(inputs, row)
    if ground.kind == FLOOR or (ground.kind == ROOMS and y != 0):
        return math.sqrt((x - own.x) ** 2 + (y - own.y) ** 2 + (z - own.z) ** 2)
    return 0.0 if inputs.slots.spot[unsigned(row)] == own.spot else max(reach, 2 * ground.near)


@inline
def _category(tables: Tables, inputs: Inputs, conduct: Any, row: int) -> int:
    """Of a thing in sight, else -1. One who needs to get out of a room attends only to what is in it."""
    slots, at = inputs.slots, unsigned(row)
    if not slots.flags[at] & IN_VIEW or (conduct.need >= 0 and slots.spot[at] != conduct.need_spot):
        return -1
    return wide(tables.meaning[unsigned(slots.guise[at])].category)  # type: ignore[no-any-return]


@inline
def _pick_at_random(lobes: Lobes, tables: Tables, inputs: Inputs, who: int, category: int, count: int) -> int:
    """The row of the representative that it has, if that is still in sight, or else of a random one."""
    head, subjects, conduct = inputs.slots.heads[who], inputs.slots.subject, lobes.conduct[who]
    for row in range(head.start, head.start + head.count):
        held = subjects[row] + 1 == lobes.notice[who, category].seen
        if held and _category(tables, inputs, conduct, row) == category:
            return row
    # Counted off in order of id, since the order of the slots can depend on what was never sensed.
    chosen = -1
    for _ in range(int(draw(lobes.stream, who) * count) + 1):
        above, chosen = wide(subjects[chosen]) if chosen >= 0 else -1, -1
        for row in range(head.start, head.start + head.count):
            sooner = above < subjects[row] and (chosen < 0 or subjects[row] < subjects[chosen])
            if sooner and _category(tables, inputs, conduct, row) == category:
                chosen = row
    return chosen


@inline
def look_round(
    lobes: Lobes, tables: Tables, inputs: Inputs, ground: Ground, who: int, seconds: float, found: Array
) -> None:
    """Leave each category's representative in ``found``, and fill the vision, smell and stimulus lobes."""
    own, head, conduct = inputs.own[who], inputs.slots.heads[who], lobes.conduct[who]
    reach = lobes.temper[who].range if lobes.temper[who].range > 0 else USUAL_RANGE * ground.pace
    for category in range(len(tables.channel)):
        found[category].count = 0
    for row in range(head.start, head.start + head.count):
        category = _category(tables, inputs, conduct, row)
        if category > 0:
            best, subject = found[category], inputs.slots.subject[row]
            away = _distance(inputs, ground, own, row, reach)
            if not best.count or away < best.away or (away == best.away and subject < best.subject):
                best.away, best.row, best.subject = away, row, subject
            best.count += 1
    across, down = direction(own.facing + 90.0) if ground.kind == FLOOR else (1.0, 0.0)
    lobes.stimulus[who, 0] = SELF_STIMULUS
    for category in range(1, len(tables.channel)):
        best, notice, channel = found[category], lobes.notice[who, category], tables.channel[category]
        notice.smell = inputs.whiff[who, channel].here if channel >= 0 else 0.0
        notice.stale = max(notice.stale - seconds, 0.0)
        if best.count:
            if tables.at_random[category] and best.count > 1:
                best.row = _pick_at_random(lobes, tables, inputs, who, category, wide(best.count))
                best.subject = inputs.slots.subject[best.row]
                best.away = _distance(inputs, ground, own, best.row, reach)
            x, y, _ = whereabouts(inputs, best.row)
            side = (x - own.x) * across + (y - own.y) * down
            notice.vision = min(best.away / reach, 1.0) * (-1.0 if side < 0 else 1.0)
            was_x, was_y, same = notice.x, notice.y, notice.seen == best.subject + 1
            notice.x, notice.y, notice.seen = x, y, best.subject + 1
            moving = same and (notice.x != was_x or notice.y != was_y)
            stimulus = 1.0 - 0.5 * abs(notice.vision) + MOVING * moving
        else:
            notice.x = notice.y = notice.vision = 0.0
            notice.seen, stimulus = 0, 0.0 if notice.stale > 0 else SMELT * notice.smell
        lobes.stimulus[who, category] = min(stimulus + NAMED * notice.noun, 1.0) if stimulus > 0 else 0.0
