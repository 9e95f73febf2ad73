"""The small acts: waiting, facing, making a sound, and opening and closing things."""

import math

import numpy as np

from witting.acts.act import ARMS_LENGTH, Act
from witting.core.compile import Array, kernel
from witting.core.intents import BLOCKED, DONE, FACE, FAILED, UNDER_WAY
from witting.core.intents import CLOSE as CLOSING
from witting.core.maths import bearing
from witting.core.percepts import DOOR
from witting.core.predicates import CLOSED, FLAG, LOCKED
from witting.truth.truth import SOUND

#: A host-moved character has faced a way once it is within this many degrees.
_ALIGNED = 1.0


class Wait(Act):
    def perform(self, ids: Array) -> None:
        """Nothing happens, and it never ends."""


class Face(Act):
    """Turning itself is ``turn``, which serves any intent that has a facing."""

    aims = True

    def perform(self, ids: Array) -> None:
        self.truth.things.settle()
        _look_towards(ids, self.agenda.intent, self.truth.things.look, self.truth.things.traits)


@kernel
def _look_towards(ids: Array, intents: Array, look: Array, traits: Array) -> None:
    for who in ids:
        intent = intents[who]
        if intent.to >= 0:
            dx, dy = intent.x - look[who].x, intent.y - look[who].y
            intent.facing = bearing(dx, dy) if dx or dy else traits[who].facing


@kernel
def turn(
    ids: Array, intents: Array, heading: Array, traits: Array, outcome: Array, seconds: float, move: bool
) -> None:
    """Turn each character towards its intent's facing, or else the way that it has just walked."""
    for who in ids:
        own, intent = traits[who], intents[who]
        wanted = heading[who] if math.isnan(intent.facing) else intent.facing
        heading[who] = math.nan
        if math.isnan(wanted):
            continue
        off = (wanted - own.facing + 180.0) % 360.0 - 180.0
        allowed = own.turn_rate * seconds if move and seconds else 0.0
        there = abs(off) <= (allowed + 1e-9 if move else _ALIGNED)
        if move:
            own.facing = (wanted if there else own.facing + math.copysign(allowed, off)) % 360.0
        if there and intent.kind == FACE and outcome[who] == UNDER_WAY:
            outcome[who] = DONE


class MakeSound(Act):
    """``what`` is the sound's kind, and ``amount`` its loudness."""

    def perform(self, ids: Array) -> None:
        self.truth.things.settle()
        truth, sounds = self.truth, np.zeros(len(ids), SOUND)
        sounds = sounds[: _make_sounds(ids, self.agenda.intent, truth.things.look, sounds)]
        if not sounds["kind"].all():
            sounds["kind"][sounds["kind"] == 0] = truth.common.symbols.enter("noise")
        truth.sounds.append(sounds)
        self.agenda.outcome[ids] = DONE


@kernel
def _make_sounds(ids: Array, intents: Array, look: Array, sounds: Array) -> int:
    """Returns how many are loud enough to count."""
    count = 0
    for who in ids:
        sound, own, intent = sounds[count], look[who], intents[who]
        sound.spot, sound.x, sound.y, sound.z = own.spot, own.x, own.y, own.z
        sound.source, sound.kind = who, intent.what
        sound.loudness = 1.0 if math.isnan(intent.amount) else intent.amount
        count += sound.loudness > 0
    return count


class OpenOrClose(Act):
    """Of the door at ``to``, or of a ``target`` that has the attribute ``closed``."""

    reach = ARMS_LENGTH

    def perform(self, ids: Array) -> None:
        for who in ids.tolist():
            intent = self.agenda.intent[who]
            target = intent["target"] if intent["target"] >= 0 else self.truth.doors.ids.get(intent["to"], -1)
            self.agenda.outcome[who] = self._swing(who, int(target), bool(intent["kind"] == CLOSING))

    def _swing(self, who: int, target: int, closing: bool) -> int:
        truth, things = self.truth, self.truth.things
        closed = things.attribute(target, CLOSED) if target >= 0 else None
        if closed is None or closed == closing:
            return FAILED if closed is None else DONE
        locked = bool(things.attribute(target, LOCKED))
        truth.touches.append((who, target, LOCKED))
        if locked and closed:
            return BLOCKED
        if things.traits[target]["kind"] == DOOR:
            truth.doors.set(target, closing, locked, by=who)
        else:
            things.assign(target, CLOSED, closing, FLAG)
            things.restyle(target)
        return DONE
