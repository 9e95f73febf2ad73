"""The web server. It listens on loopback, and answers only its own page."""

import atexit
import threading
import webbrowser
from pathlib import Path
from typing import Any, Self

import uvicorn
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.staticfiles import StaticFiles
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from witting.core.listening import LOOPBACK, is_own_host, is_own_origin, listen
from witting.workbench.shelf import MOST_BYTES, Shelf
from witting.workbench.source import Source
from witting.workbench.tab import Tab

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


class Workbench:
    """A running workbench. It stops when it is closed, or when the program ends."""

    def __init__(self, source: Source, port: int, browser: bool, plugins: Any) -> None:
        listener = listen(port)
        self.url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        try:
            self._shelf = Shelf(source, plugins)
        except BaseException:
            listener.close()
            raise
        config = uvicorn.Config(
            _Site(self._shelf),
            lifespan="off",
            log_config=None,
            log_level="error",
            ws_max_size=MOST_BYTES * 3 // 2,
            ws_per_message_deflate=False,
            ws_ping_interval=None,
            timeout_graceful_shutdown=1,
        )
        self._server, self._closed = uvicorn.Server(config), threading.Event()
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        atexit.register(self.close)
        if browser:
            # A browser in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()

    def __repr__(self) -> str:
        return f"<Workbench at {self.url}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait(self) -> None:
        """Keep the page up until Ctrl-C, as at the end of a program."""
        try:
            while not self._closed.wait(0.5):
                pass
        except KeyboardInterrupt:
            self.close()

    def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            atexit.unregister(self.close)
            self._server.should_exit = True
            self._thread.join()
            self._shelf.close_all()


class _Site:
    """The page's own files, and its socket."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._files = StaticFiles(directory=Path(__file__).parent / "static", html=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own = is_own_host(host) and is_own_origin(headers.get("origin"), host)
        if scope["type"] == "websocket":
            line = WebSocket(scope, receive, send)
            await (Tab(line, self._shelf).serve() if own and scope["path"] == "/socket" else line.close())
            return
        try:
            if not own:
                raise HTTPException(403, "The workbench answers only its own page.")
            await self._files(scope, receive, with_headers)
        except HTTPException as error:
            await PlainTextResponse(error.detail, error.status_code)(scope, receive, with_headers)
