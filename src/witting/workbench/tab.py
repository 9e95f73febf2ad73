"""The conversation with one tab.

A tab sends ``{"do": name, ...keywords}``. With an ``id`` it is answered by ``result`` or ``error``.
It is sent frames unasked, one for each time that it says ``drawn``.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from witting.core.errors import WittingError, brief, unknown
from witting.core.spelling import check_call
from witting.space.sources import UnmarkedMapError
from witting.workbench.bench import Bench, words_for
from witting.workbench.commands import COMMANDS
from witting.workbench.frames import Viewer
from witting.workbench.look import View
from witting.workbench.shelf import Shelf

_SHELF_COMMANDS = ("gallery", "picture", "open", "upload", "close")


class Tab:
    def __init__(self, socket: WebSocket, shelf: Shelf) -> None:
        self._socket, self._shelf, self._loop = socket, shelf, asyncio.get_running_loop()
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._viewer = Viewer(self._send)
        self._bench: Bench | None = None

    async def serve(self) -> None:
        await self._socket.accept()
        tasks = {asyncio.create_task(self._deliver())}
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                task = asyncio.create_task(self._answer(message.get("text") or ""))
                tasks.add(task)
                task.add_done_callback(tasks.discard)
        finally:
            self._detach()
            for task in tasks:
                task.cancel()

    def _send(self, message: dict[str, Any]) -> None:
        """Any thread may call this."""
        text = json.dumps(message, separators=(",", ":"), allow_nan=False)
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, text)

    async def _deliver(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self._socket.send_text(await self._outbox.get())

    async def _answer(self, text: str) -> None:
        """Tasks start in the order of their messages, so a bench gets its commands in that order too."""
        number = None
        try:
            message = _read(text)
            number = message.pop("id", None)
            waiting = self._start(message.pop("do"), message)
            result = await waiting if isinstance(waiting, Awaitable) else waiting
            reply = {"result": await asyncio.to_thread(result) if callable(result) else result}
        except Exception as error:
            words = words_for(error)
            reply = {"error": self._bench.source.without_folder(words) if self._bench else words}
            if isinstance(error, UnmarkedMapError):
                reply["layers"] = list(error.layers)
        if number is not None or "error" in reply:
            self._send({"id": number, **reply})

    def _start(self, name: str, keywords: dict[str, Any]) -> Any:
        if name in _SHELF_COMMANDS:
            return asyncio.to_thread(_bound(getattr(Shelf, name), self._shelf, keywords))
        if name == "attach":
            return self._attach(self._shelf.find(keywords.get("bench")))
        if (bench := self._bench) is None:
            raise WittingError("attach to a world first")
        if name == "drawn":
            job = bench.submit(partial(setattr, self._viewer, "is_ready", True), changes=False)
        elif name == "look":
            job = bench.submit(partial(self._viewer.look, View.of(keywords.get("view"))))
        elif name in COMMANDS:
            job = bench.submit(_bound(COMMANDS[name], bench, keywords))
        else:
            raise unknown("command", name, COMMANDS)
        return asyncio.shield(asyncio.wrap_future(job))

    def _attach(self, bench: Bench) -> str:
        self._detach()
        self._bench, self._viewer = bench, Viewer(self._send)
        bench.submit(partial(bench.viewers.append, self._viewer), changes=False)
        return bench.id

    def _detach(self) -> None:
        if self._bench:
            self._bench.submit(partial(self._bench.viewers.remove, self._viewer), changes=False)


def _bound(command: Callable[..., Any], owner: Any, keywords: dict[str, Any]) -> Callable[[], Any]:
    """A call that is ready to make, with keywords of the types that the command declares."""
    check_call(command, command.__name__, (owner,), keywords)
    typed = {}
    for key, value in keywords.items():
        try:
            typed[key] = _adapter(command, key).validate_python(value)
        except ValidationError as error:
            cause = error.errors()[0]["msg"].lower()
            raise WittingError(f"{command.__name__} cannot take {key}={brief(value)}: {cause}") from None
    return partial(command, owner, **typed)


@cache
def _adapter(command: Callable[..., Any], key: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(command, localns={"Bench": Bench}).get(key, Any))


def _read(text: str) -> dict[str, Any]:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("do"), str):
        raise WittingError('a message is a JSON object, such as {"do": "pause"}')
    return message
