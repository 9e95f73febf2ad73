"""The WebSocket server. Each client has a thread of its own, so a slow one holds up no other."""

import atexit
import hmac
import itertools
import socket
import threading
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Self

from witting.bridges.serving import protocol
from witting.bridges.serving.line import Line
from witting.bridges.serving.opening import Stock
from witting.bridges.serving.protocol import Refusal
from witting.bridges.serving.sessions import Adopt, Client, Sessions
from witting.core.errors import WittingError
from witting.core.listening import LOOPBACK, is_own_host, is_own_origin, listen
from witting.world.world import World

SHORTEST_TOKEN = 16
#: Looking for a flood takes calls to the system, and so is done after this many messages.
_LOOK_EVERY = 16


def check_exposure(host: Any, token: Any) -> str:
    """The address to listen on, if it is safe to."""
    if token is not None and not (isinstance(token, str) and token.isascii() and token.isprintable()):
        raise WittingError("the token must be plain ASCII text")
    if token is not None and (len(token) < SHORTEST_TOKEN or " " in token):
        raise WittingError(f"the token must have at least {SHORTEST_TOKEN} characters, and no space")
    if not isinstance(host, str) or not host:
        raise WittingError("the host must be an address of this machine")
    if host in (LOOPBACK, "localhost"):
        return LOOPBACK
    if token is None:
        raise WittingError(
            f"to listen on {host}, where others can reach it, the bridge needs a token: "
            "set WITTING_TOKEN to a long random secret, or in Python give token="
        )
    return host


def objection(headers: Any, token: str | None, exposed: bool) -> tuple[HTTPStatus, str] | None:
    """Why a handshake is refused, if it is. An exposed server goes by any name, and relies on its token."""
    host, origin, offered = (",".join(headers.get_all(key)) for key in ("Host", "Origin", "Authorization"))
    if not (exposed or is_own_host(host)) or not is_own_origin(origin if "Origin" in headers else None, host):
        return HTTPStatus.FORBIDDEN, "The bridge answers no web page, and no other host's name."
    if token and not hmac.compare_digest(offered.encode("utf-8", "replace"), f"Bearer {token}".encode()):
        return HTTPStatus.UNAUTHORIZED, "The bridge needs its token, as 'Authorization: Bearer TOKEN'."
    return None


class Bridge:
    """A running bridge. It stops when it is closed, or when the program ends."""

    def __init__(
        self, stock: Stock, port: int, host: str, token: str | None, adopt: Adopt | None = None
    ) -> None:
        host = check_exposure(host, token)
        self._token, self._exposed, self._sessions = token, host != LOOPBACK, Sessions(stock, adopt)
        self._lines: set[Line] = set()
        self._closed, listener = threading.Event(), listen(port, host)
        self.url = f"ws://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        self._listener = listener
        for job in (self._accept, stock.warm_up):
            threading.Thread(target=job, daemon=True).start()
        atexit.register(self.close)

    def __repr__(self) -> str:
        return f"<Bridge at {self.url}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def worlds(self) -> list[World]:
        """The open worlds, oldest first. Read one only while its game is between frames."""
        return self._sessions.worlds

    def wait(self) -> None:
        """Serve until Ctrl-C, or until it is closed."""
        with suppress(KeyboardInterrupt):
            while not self._closed.wait(0.5):
                pass
        self.close()

    def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            atexit.unregister(self.close)
            for each in [self._listener, *(line.socket for line in list(self._lines))]:
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
            self._listener.close()
            self._sessions.close()

    def _accept(self) -> None:
        while not self._closed.is_set():
            try:
                line = Line(self._listener.accept()[0])
            except OSError:
                self._closed.wait(0.1)
                continue
            if len(self._lines) >= 2 * protocol.MOST_CONNECTIONS:
                line.socket.close()
            else:
                self._lines.add(line)
                threading.Thread(target=self._serve, args=(line,), daemon=True).start()

    def _serve(self, line: Line) -> None:
        client = Client(self._sessions)
        try:
            with suppress(OSError):
                if self._admit(line):
                    _talk(line, client)
        finally:
            client.leave()
            line.hang_up(client.over or "silent")
            self._lines.discard(line)

    def _admit(self, line: Line) -> bool:
        request = line.request()
        found = objection(request.headers, self._token, self._exposed)
        if found is None and len(self._lines) > protocol.MOST_CONNECTIONS:
            found = HTTPStatus.SERVICE_UNAVAILABLE, f"The bridge takes {protocol.MOST_CONNECTIONS} clients."
        response = line.wire.reject(found[0], found[1] + "\n") if found else line.wire.accept(request)
        line.respond(response)
        return response.status_code == HTTPStatus.SWITCHING_PROTOCOLS


def _talk(line: Line, client: Client) -> None:
    for count in itertools.count(1):
        line.send(client.reply(line.receive(None if client.session else protocol.FIRST_MESSAGE_WITHIN)))
        if not (client.over or count % _LOOK_EVERY) and line.is_flooded():
            line.send(client.refuse(Refusal("flood", "too much was sent without waiting for replies")))
        if client.over:
            return
