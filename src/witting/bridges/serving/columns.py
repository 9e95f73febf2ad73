"""A step's intents as the columns of a reply, with a row for each character who has one."""

import math
from typing import Any

import numpy as np
import orjson

from witting.bridges.serving.protocol import Message, encode
from witting.core.compile import Array, kernel, steady
from witting.core.intents import NONE, SHARE, TELL
from witting.explain.words import as_json
from witting.space.points import position_at
from witting.world.engine import Engine

#: The rows of the table of whole numbers.
_WHO, _KIND, _TARGET, _DETAILED = range(4)


class IntentColumns:
    """The words change seldom, and so their JSON is kept from frame to frame."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._key, self._words, self._detailed = b"", Message(), list[int]()
        self._room = -1

    def _make_room(self, room: int) -> None:
        self._room, dims = room, self._engine.common.space.dims
        self._whole, self._points = np.zeros((room, 4), np.int32), np.zeros((2, room, dims))
        self._numbers = np.zeros((2, room))

    def of_last_step(self) -> Message:
        """Its arrays hold only until the next call. An intent with rarer fields is also in ``details``."""
        agenda, actors = self._engine.knowledge.agenda, self._engine.decision.actors
        if len(actors) > self._room:
            self._make_room(2 * len(actors))
        count = _fill(actors, agenda.intent, self._whole, self._points, self._numbers)
        whole, points, numbers = self._whole[:count], self._points, self._numbers
        if (key := whole.tobytes()) != self._key or not self._words:
            self._key = key
            self._reword(*whole.T.tolist())
        to, onward = (
            (points[0, :count], points[1, :count]) if points.shape[2] else self._places(whole[:, _WHO])
        )
        details = [as_json(agenda.decode(who, agenda.intent[who])) for who in self._detailed]
        columns = {"to": to, "next": onward, "facing": numbers[0, :count], "speed": numbers[1, :count]}
        return {**self._words, **columns, "details": details}

    def _reword(self, ids: list[int], kinds: list[int], targets: list[int], detailed: list[int]) -> None:
        names, words = self._engine.common.names.of, self._engine.knowledge.agenda.kinds
        self._detailed = [who for who, flag in zip(ids, detailed, strict=True) if flag]
        columns = {
            "names": [names[who] for who in ids],
            "kind": [words[kind] for kind in kinds],
            "target": [names[who] if who >= 0 else None for who in targets],
        }
        self._words = {key: orjson.Fragment(encode(each)) for key, each in columns.items()}

    def _places(self, ids: Array) -> list[Any]:
        space, records = self._engine.common.space, self._engine.knowledge.agenda.intent.take(ids)
        both = records[["to", "x", "y"]].tolist(), records[["next", "next_x", "next_y"]].tolist()
        return [[position_at(space, *row) for row in rows] for rows in both]


@steady
@kernel
def _fill(ids: Array, intents: Array, whole: Array, points: Array, numbers: Array) -> int:
    """Returns the count of rows. A point is as users write it, and is NaN if the intent has none."""
    count, dims = 0, points.shape[2]
    for who in ids:
        intent = intents[who]
        if intent.kind == NONE:
            continue
        speaks = intent.kind in (TELL, SHARE)
        whole[count, _WHO], whole[count, _KIND], whole[count, _TARGET] = who, intent.kind, intent.target
        whole[count, _DETAILED] = speaks or intent.what != 0 or not math.isnan(intent.amount)
        numbers[0, count], numbers[1, count] = intent.facing, intent.speed
        for axis in range(dims):
            to = intent.x if axis == 0 else intent.y if axis == dims - 1 else intent.z
            onward = intent.next_x if axis == 0 else intent.next_y if axis == dims - 1 else intent.next_z
            points[0, count, axis] = to if intent.to >= 0 and not speaks else math.nan
            points[1, count, axis] = onward if intent.next >= 0 else math.nan
        count += 1
    return count
