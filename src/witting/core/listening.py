"""What Witting's servers share: where they listen, and whom they answer."""

import re
import socket

from witting.core import checks
from witting.core.errors import WittingError

LOOPBACK = "127.0.0.1"
#: Any port will do, since a server may be reached through a forwarded one.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, checks.whole(port, "the port", 0, 65535)), family=family)
    except OSError as error:
        raise WittingError(f"cannot listen on port {port}: {error.strerror}") from None


def is_own_host(host: str) -> bool:
    """Whether a ``Host`` header names this machine. Another name may be a web page's, pointed here."""
    return bool(_OWN_HOST.fullmatch(host))


def is_own_origin(origin: str | None, host: str) -> bool:
    """Whether a request comes from no web page, or from the server's own."""
    return origin in (None, f"http://{host}")
