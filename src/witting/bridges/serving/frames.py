"""One frame: the game's changes, poses and sounds go in, a step is taken, and intents and events come out."""

import struct
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np

from witting.bridges.serving import protocol
from witting.bridges.serving.columns import IntentColumns
from witting.bridges.serving.protocol import Message, Refusal, as_meant, fields
from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import UserCodeError, WittingError, brief, unknown
from witting.core.events import Event
from witting.core.intents import Intent
from witting.scenario.actions import read_action, ready_for
from witting.scenario.document import Document
from witting.scenario.shapes import call, mapping
from witting.space.sources import keeping, no_files
from witting.world.actions import in_full
from witting.world.world import World

#: The events that a game gets unless it names its own.
ALERTS = ("engaged", "searching", "gave_up", "caught", "door")
CHANGES = (*World.ACTIONS, "order", "report", "predicate", "make_move")
_KEYS = frozenset(("type", "frame", "dt", "poses", "sounds", "changes"))
_POSE_KEYS = ("names", "at", "facing")
_MOST_ERRORS = 20


class Frames:
    """Plays one world's frames. What the world refuses is skipped and listed, so that a game never stalls."""

    def __init__(self, world: World, document: Document, events: Any) -> None:
        self._world, self._engine, self._document = world, world._engine, document
        self._events: list[Event] = []
        self._errors: list[str] = []
        #: Those given an order in this frame, of which the game can have nothing to report yet.
        self._ordered: set[Any] = set()
        for kind in ALERTS if events is None else checks.words(events, "events"):
            world.on(kind, self._events.append)
        self._dims = world.space.dims
        self._posed, self._crowd = list[Any](), world.crowd([])
        self._intents = IntentColumns(world._engine)
        # Its kernel is loaded now, so that the first frame need not.
        self._intents.of_last_step()

    def play(self, frame: Message) -> Message:
        """Raises, having changed nothing, if the frame has the wrong shape."""
        fields(frame, "a frame", _KEYS)
        world, dt, poses = self._world, frame.get("dt"), frame.get("poses")
        checks.number(world.dt if dt is None else dt, "dt", 0, protocol.LONGEST_FRAME)
        changes, sounds = self._listed(frame, "changes"), self._listed(frame, "sounds")
        flat = poses is not None and _check_poses(poses, self._dims)
        self._errors = []
        self._ordered.clear()
        for index, change in enumerate(changes):
            self._try(f"changes.{index}", self._change, change)
        if poses:
            self._place(poses["names"], poses["at"], poses.get("facing"), flat)
        for index, sound in enumerate(sounds):
            self._try(f"sounds.{index}", self._sound, sound)
        try:
            world.step(dt)
        except UserCodeError as error:
            self._errors.append(str(error))
        return self._reply(frame["frame"])

    def _listed(self, frame: Message, key: str) -> list[Any]:
        items = frame.get(key)
        if items is None:
            return []
        if not isinstance(items, list):
            raise WittingError(f"{key} must be a list, not {brief(items)}")
        if len(items) > protocol.MOST_CHANGES:
            raise Refusal("too_large", f"a frame may have at most {protocol.MOST_CHANGES:,} {key}")
        return items

    def _try(self, where: str, job: Callable[..., object], *arguments: Any) -> None:
        try:
            job(*arguments)
        except Exception as error:
            if len(self._errors) < _MOST_ERRORS:
                self._errors.append(f"{where}: {words_of(error)}")

    def _check_room(self) -> None:
        common = self._engine.common
        if len(common.names) + len(common.symbols.texts) > protocol.MOST_NAMES:
            raise WittingError(f"this world has had {protocol.MOST_NAMES:,} names and words; reuse them")

    def _sound(self, given: Any) -> None:
        self._check_room()
        self._world.sound(**fields(given, "a sound", ("at", "loudness", "kind")))

    def _change(self, change: Any) -> None:
        if not isinstance(change, dict) or len(change) != 1:
            raise WittingError('a change is one action with its keywords, as in {"remove": {"name": "coin"}}')
        [(action, given)] = change.items()
        if action not in CHANGES:
            raise unknown("change", action, CHANGES)
        if action not in ("remove", "report"):
            self._check_room()
        keywords = as_meant(mapping(in_full(action, given)))
        if action in ("order", "report"):
            call(getattr(self, f"_{action}"), keywords=keywords)
            return
        with no_files(), keeping(self._document.files):
            keywords = read_action(self._document, (), action, keywords).keywords
            call(getattr(self._world, action), keywords=ready_for(self._world, keywords))

    def _order(self, name: Any, intent: Any = None) -> None:
        self._world.order(name, None if intent is None else call(Intent, keywords=intent))
        self._ordered.add(name)

    def _report(self, name: Any, outcome: Any) -> None:
        """An intent that has just ended can still be reported on."""
        intent = self._world[name].intent or Intent("wait")
        intent.character = name
        if name not in self._ordered:
            self._world.report(intent, outcome)

    def _place(self, names: list[Any], at: list[Any], facing: list[Any] | None, flat: bool) -> None:
        """All at once, or else one by one, so that one who is off the map holds up no other."""
        dims = self._dims
        try:
            if names != self._posed or len(self._crowd) != len(names):
                self._crowd, self._posed = self._world.crowd(names), names
            rows = _as_array(at if flat else _flattened(at, dims)).reshape(-1, dims)
            self._crowd.place(rows, facing and _as_array(facing))
        except (WittingError, TypeError, ValueError, struct.error):
            points = [at[first : first + dims] for first in range(0, len(at), dims)] if flat else at
            for name, position, angle in zip(names, points, facing or [None] * len(names), strict=True):
                self._try(f"the pose of {brief(name)}", self._world.place, name, position, angle)

    def _reply(self, number: int) -> Message:
        world = self._world
        reply = {
            "type": "frame",
            "frame": number,
            "time": world.time,
            "intents": self._intents.of_last_step(),
        }
        reply["events"] = [_told(event) for event in self._events]
        self._events.clear()
        if self._engine.move:
            reply["poses"] = poses_of(world, world.characters)
        if self._errors:
            reply["errors"] = self._errors
        return reply


def _flattened(positions: list[Any], dims: int) -> list[Any]:
    if set(map(len, positions)) != {dims}:
        raise ValueError
    return list(chain.from_iterable(positions))


def _as_array(numbers: list[Any]) -> Array:
    """Several times as quick as NumPy's own reading of a list, and it takes no text for a number."""
    return np.frombuffer(struct.pack(f"{len(numbers)}d", *numbers))


def _told(event: Event) -> Message:
    parties = {"character": event.character, "subject": event.subject}
    return {"kind": event.kind, "time": event.time, **parties, "data": event.data, "text": str(event)}


def _check_poses(poses: Any, dims: int) -> bool:
    """Returns whether ``at`` is one flat list of coordinates."""
    names, at, facing = map(fields(poses, "poses", _POSE_KEYS).get, _POSE_KEYS)
    if isinstance(names, list) and isinstance(at, list):
        flat = bool(dims and at) and len(at) == dims * len(names)
        turned = facing is None or (isinstance(facing, list) and len(facing) == len(names))
        if turned and (flat or len(at) == len(names)):
            return flat
    if poses:
        raise WittingError("poses has the lists names and at, and perhaps facing, all of one length")
    return False


def poses_of(world: World, names: list[Any]) -> Message:
    crowd = world.crowd(names)
    return {"names": names, "at": crowd.positions, "facing": np.ascontiguousarray(crowd.facings)}


def words_of(error: Exception) -> str:
    return str(error) if isinstance(error, WittingError) else f"{type(error).__name__}: {error}"
