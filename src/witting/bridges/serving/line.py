"""One WebSocket, read and written by the thread that serves it.

The ``websockets`` library does the protocol. Its own server would read on a second thread, and that
hand-over is a noticeable part of a frame.
"""

import logging
import socket
from collections import deque
from contextlib import suppress
from time import monotonic

from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from witting.bridges.serving import protocol

#: The seconds of silence before a ping, which is also the longest that a write may take; and the pings
#: that may go unanswered.
_QUIET, _MOST_PINGS = 20, 3
#: The seconds for a handshake, and for the other end to close.
_GREETING, _PARTING = 10, 1
_CHUNK = 1 << 16
#: A client's slips are told to that client, and are no news for whoever runs the server.
_SILENT = logging.Logger("witting.bridge", logging.CRITICAL)


class Line:
    """Its methods raise ``OSError`` once the connection has ended. ``waiting`` are the messages not taken."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self.wire = ServerProtocol(max_size=protocol.MOST_OPENING_BYTES, logger=_SILENT)
        self.waiting: deque[bytes] = deque()
        self._parts = bytearray()
        self._request: Request | None = None

    def request(self) -> Request:
        """The client's side of the handshake."""
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        deadline = monotonic() + _GREETING
        while self._request is None:
            self.socket.settimeout(max(deadline - monotonic(), 1e-3))
            self._read()
        self.socket.settimeout(_QUIET)
        return self._request

    def respond(self, response: Response) -> None:
        self.wire.send_response(response)
        self._write()

    def receive(self, within: float | None) -> bytes:
        """The next message, if it comes within that many seconds and pings are answered meanwhile."""
        pings, began = 0, monotonic()
        while not self.waiting:
            if pings > _MOST_PINGS or (within is not None and monotonic() - began > within):
                raise TimeoutError
            try:
                self._read()
                pings = 0
            except TimeoutError:
                self.wire.send_ping(b"")
                self._write()
                pings += 1
        return self.waiting.popleft()

    def send(self, text: bytes) -> None:
        if self.wire.state is not State.OPEN:
            raise ConnectionError
        self.wire.send_text(text)
        self._write()

    def is_flooded(self) -> bool:
        """Take in all that has come, and say whether it is too much."""
        most, read = protocol.MOST_WAITING, sum(map(len, self.waiting))
        self.socket.settimeout(0)
        with suppress(BlockingIOError):
            while len(self.waiting) <= most and read <= 2 * protocol.MOST_OPENING_BYTES:
                read += self._read()
        self.socket.settimeout(_QUIET)
        return len(self.waiting) > most or read > 2 * protocol.MOST_OPENING_BYTES

    def hang_up(self, reason: str) -> None:
        """What still comes is dropped, for data left unread would reset the line and lose the last words."""
        with self.socket, suppress(OSError):
            self.socket.settimeout(_PARTING)
            if self.wire.state is State.OPEN:
                self.wire.send_close(CloseCode.POLICY_VIOLATION, reason)
                self._write()
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
            deadline = monotonic() + _PARTING
            while self.socket.recv(_CHUNK) and monotonic() < deadline:
                pass

    def _read(self) -> int:
        data = self.socket.recv(_CHUNK)
        if not data:
            raise ConnectionError
        self.wire.receive_data(data)
        for event in self.wire.events_received():
            if not isinstance(event, Frame):
                self._request = event if isinstance(event, Request) else None
            elif event.opcode in DATA_OPCODES and event.fin:
                self.waiting.append(bytes(self._parts + event.data if self._parts else event.data))
                self._parts.clear()
            elif event.opcode in DATA_OPCODES:
                self._parts += event.data
        self._write()
        return len(data)

    def _write(self) -> None:
        """Empty data is the library's word for the end."""
        for data in self.wire.data_to_send():
            if not data:
                raise ConnectionError
            try:
                self.socket.sendall(data)
            except (TimeoutError, BlockingIOError):
                raise ConnectionError from None
