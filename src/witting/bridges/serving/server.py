"""The WebSocket server. Each client has a thread of its own, so a slow one holds up no other."""

import atexit
import hmac
import itertools
import logging
import socket
import threading
from collections import deque
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Self

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from witting.bridges.serving import protocol
from witting.bridges.serving.opening import Stock
from witting.bridges.serving.protocol import Refusal
from witting.bridges.serving.sessions import Adopt, Client, Sessions
from witting.core.errors import WittingError
from witting.core.listening import LOOPBACK, is_own_host, is_own_origin, listen
from witting.world.world import World

SHORTEST_TOKEN = 16
#: Looking for a flood costs a twentieth of a frame, and so is done after this many messages.
_LOOK_EVERY = 16
#: A client's slips are told to that client, and are no news for whoever runs the server.
_SILENT = logging.Logger("witting.bridge", logging.CRITICAL)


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
        self._lines: set[ServerConnection] = set()
        self._closed, listener = threading.Event(), listen(port, host)
        self.url = f"ws://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        self._server = serve(
            self._talk,
            sock=listener,
            process_request=self._vet,
            compression=None,
            max_size=protocol.MOST_OPENING_BYTES,
            max_queue=4,
            ping_timeout=60,
            close_timeout=1,
            logger=_SILENT,
        )
        for job in (self._server.serve_forever, stock.warm_up):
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
            for line in list(self._lines):
                # Unlike a polite close, this also frees a thread that is stuck in sending.
                with suppress(OSError):
                    line.socket.shutdown(socket.SHUT_RDWR)
            stopping = threading.Thread(target=self._server.shutdown, daemon=True)
            stopping.start()
            # It waits for every client's thread, and one of those may be compiling.
            stopping.join(1)
            self._sessions.close()

    def _vet(self, line: ServerConnection, request: Request) -> Response | None:
        found = objection(request.headers, self._token, self._exposed)
        if found is None and len(self._lines) >= protocol.MOST_CONNECTIONS:
            found = HTTPStatus.SERVICE_UNAVAILABLE, f"The bridge takes {protocol.MOST_CONNECTIONS} clients."
        return found and line.respond(found[0], found[1] + "\n")

    def _talk(self, line: ServerConnection) -> None:
        client, waiting = Client(self._sessions), deque[bytes]()
        self._lines.add(line)
        try:
            for count in itertools.count(1):
                if not waiting:
                    waiting.append(
                        line.recv(None if client.session else protocol.FIRST_MESSAGE_WITHIN, False)
                    )
                line.send(client.reply(waiting.popleft()), text=True)
                if not (client.over or count % _LOOK_EVERY) and _floods(line, waiting):
                    flood = Refusal("flood", "too much was sent without waiting for replies")
                    line.send(client.refuse(flood), text=True)
                if client.over:
                    break
            client.leave()
            _hang_up(line, str(client.over))
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            self._lines.discard(line)
            client.leave()


def _floods(line: ServerConnection, waiting: deque[bytes]) -> bool:
    """Take in all that has come, and say whether it is too much."""
    with suppress(TimeoutError, ConnectionClosed):
        while len(waiting) <= protocol.MOST_WAITING:
            waiting.append(line.recv(0, False))
            if sum(map(len, waiting)) > 2 * protocol.MOST_OPENING_BYTES:
                return True
    return len(waiting) > protocol.MOST_WAITING


def _hang_up(line: ServerConnection, reason: str) -> None:
    """What still comes is read and dropped, for unread data would reset the line and lose the last error."""

    def drain() -> None:
        with suppress(ConnectionClosed):
            while True:
                line.recv(decode=False)

    threading.Thread(target=drain, daemon=True).start()
    line.close(CloseCode.POLICY_VIOLATION, reason)
