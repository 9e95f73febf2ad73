"""The open worlds, and one client's conversation. Nothing here knows of sockets."""

import secrets
import threading
from collections.abc import Callable
from time import monotonic
from typing import Any

from witting.bridges.serving import protocol
from witting.bridges.serving.asking import answer
from witting.bridges.serving.frames import Frames, poses_of, words_of
from witting.bridges.serving.opening import Stock
from witting.bridges.serving.protocol import Message, Refusal, fields
from witting.core.errors import WittingError, unknown
from witting.core.version import VERSION
from witting.world.world import World

#: Called with each new world. It may return a workbench, which is closed along with the world.
Adopt = Callable[[World], Any]
#: After one of these errors, the connection is closed.
FATAL = ("protocol", "replaced", "flood")
_TYPES = ("open", "resume", "frame", "ask", "save", "close")


class Session:
    """A world, which outlasts its connection. ``reply`` is to frame number ``frame``, the last."""

    def __init__(self, world: World, frames: Frames, client: "Client") -> None:
        self.id, self.world, self.frames = secrets.token_urlsafe(16), world, frames
        self.client: Client | None = client
        self.lock, self.left_at = threading.Lock(), 0.0
        self.frame, self.reply = 0, b""
        self.workbench: Any = None

    @property
    def expired(self) -> bool:
        return self.client is None and monotonic() - self.left_at > protocol.KEPT_FOR

    def close(self) -> None:
        if self.workbench:
            self.workbench.close()


class Sessions:
    def __init__(self, stock: Stock, adopt: Adopt | None) -> None:
        self.stock, self.adopt = stock, adopt
        self._open: dict[str, Session] = {}
        self._lock = threading.Lock()

    @property
    def worlds(self) -> list[World]:
        with self._lock:
            return [session.world for session in self._open.values()]

    def check_room(self) -> None:
        if sum(each.client is not None for each in list(self._open.values())) >= protocol.MOST_WORLDS:
            raise Refusal("full", f"the server has {protocol.MOST_WORLDS} worlds in play, which is its limit")

    def add(self, session: Session) -> None:
        """Of the worlds that nobody holds, the least played goes first: idle openings cannot oust a game."""
        with self._lock:
            self.check_room()
            left = [each for each in self._open.values() if each.client is None]
            for each in sorted(left, key=lambda each: (not each.expired, each.frame)):
                if each.expired or len(self._open) >= protocol.MOST_WORLDS:
                    self._open.pop(each.id).close()
            self._open[session.id] = session

    def take(self, world: Any, client: "Client") -> Session:
        """Hand a world to a client, even if another still holds it: that one's line may be dead."""
        with self._lock:
            session = self._open.get(world) if isinstance(world, str) else None
            if session is None or session.expired:
                raise Refusal("unknown_world", "there is no such world here now; open a new one")
            session.client = client
        return session

    def leave(self, session: Session, client: "Client", for_good: bool) -> None:
        with self._lock:
            if session.client is client:
                session.client, session.left_at = None, monotonic()
                if for_good and session.id in self._open:
                    self._open.pop(session.id).close()

    def close(self) -> None:
        with self._lock:
            while self._open:
                self._open.popitem()[1].close()


class Client:
    """Each message gets one reply. Once it is ``over``, the connection should be closed."""

    def __init__(self, sessions: Sessions) -> None:
        self._sessions, self._errors = sessions, 0
        self.session: Session | None = None
        self.over: str | None = None

    def reply(self, data: bytes) -> bytes:
        message: Message = {}
        try:
            message = protocol.decode(
                data, protocol.MOST_BYTES if self.session else protocol.MOST_OPENING_BYTES
            )
            reply, self._errors = self._handle(message), 0
        except Exception as error:
            self._errors += 1
            if self._errors >= protocol.MOST_ERRORS:
                return self.refuse(Refusal("flood", f"{self._errors} messages in a row were refused"))
            return self.refuse(error, message)
        return reply

    def refuse(self, error: Exception, message: Message | None = None) -> bytes:
        code = error.code if isinstance(error, Refusal) else "bad_message"
        self.over = code if code in FATAL else None
        given = message or {}
        echoed = {key: given[key] for key in ("id", "frame") if isinstance(given.get(key), str | int | float)}
        return protocol.encode({"type": "error", "code": code, "message": words_of(error)} | echoed)

    def _handle(self, message: Message) -> bytes:
        kind, session = message["type"], self.session
        if kind not in _TYPES:
            raise unknown("type of message", kind, _TYPES)
        if (kind in ("open", "resume")) != (session is None):
            raise WittingError("close this world first" if session else "send open or resume first")
        if session is None:
            return protocol.encode(self._begin(message))
        with session.lock:
            if session.client is not self:
                raise Refusal("replaced", "another connection has resumed this world")
            if kind == "frame":
                return self._frame(session, message)
            if kind == "ask":
                return protocol.encode(answer(session.world, message))
            if kind == "save":
                slot = fields(message, "save", ("type", "id", "slot")).get("slot")
                self._sessions.stock.slots.save(session.world, slot)
                return protocol.encode({"type": "saved", "id": message.get("id"), "slot": slot})
        self.leave(for_good=True)
        return protocol.encode({"type": "closed"})

    def _begin(self, message: Message) -> Message:
        if message.get("protocol") != protocol.VERSION:
            words = f"this server speaks protocol {protocol.VERSION}, and {message['type']} has to say so"
            raise Refusal("protocol", f'{words}, as in "protocol": {protocol.VERSION}')
        if message["type"] == "resume":
            fields(message, "resume", ("type", "protocol", "world"))
            session = self.session = self._sessions.take(message.get("world"), self)
        else:
            session = self.session = self._open(message)
        with session.lock:
            world = session.world
            return {
                "type": "opened",
                "protocol": protocol.VERSION,
                "version": VERSION,
                "world": session.id,
                "frame": session.frame,
                "time": world.time,
                "dt": world.dt,
                "move": world._engine.move,
                "characters": world.characters,
                "poses": poses_of(world, world.names),
                "workbench": session.workbench and session.workbench.url,
            }

    def _open(self, message: Message) -> Session:
        fields(message, "open", ("type", "protocol", "level", "scenario", "seed", "slot", "events"))
        sessions = self._sessions
        sessions.check_room()
        world, document = sessions.stock.open(*map(message.get, ("level", "scenario", "seed", "slot")))
        session = Session(world, Frames(world, document, message.get("events")), self)
        session.workbench = sessions.adopt and sessions.adopt(world)
        try:
            sessions.add(session)
        except Refusal:
            session.close()
            raise
        return session

    def _frame(self, session: Session, message: Message) -> bytes:
        """The last frame, sent again, gets the same reply: a client that drops cannot know if it arrived."""
        number = message["frame"] = protocol.whole(message.get("frame", session.frame + 1), "frame")
        if number == session.frame + 1:
            reply = session.frames.play(message)
            session.frame, session.reply = number, protocol.encode(reply)
        elif number != session.frame or not session.reply:
            raise Refusal("out_of_order", f"the next frame is {session.frame + 1}, not {number}")
        return session.reply

    def leave(self, for_good: bool = False) -> None:
        if self.session:
            self._sessions.leave(self.session, self, for_good)
            self.session = None
