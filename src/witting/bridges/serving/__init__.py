"""The bridge to game engines: worlds that are driven over a WebSocket."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from witting.core.errors import WittingError
from witting.core.extras import need
from witting.core.listening import LOOPBACK
from witting.core.spelling import suggesting
from witting.scenario import Scenario
from witting.study.origins import is_save, load_world

if TYPE_CHECKING:
    from witting.bridges.serving.server import Bridge

PORT = 7878


@suggesting
def serve(
    what: str | os.PathLike[str] | None = None,
    *,
    port: int = PORT,
    overrides: Mapping[str, Any] | None = None,
    plugins: Any = (),
    saves: str | os.PathLike[str] | None = None,
    host: str = LOOPBACK,
    token: str | None = None,
) -> "Bridge":
    """Serve a scenario or a save from other threads, and return at once. With none, games bring their own.

    The result has its ``url``, and ``close()``. Port 0 is any free one. Another ``host`` needs a ``token``.
    ``saves`` is a folder for the games that clients save.
    """
    need_libraries()
    from witting.bridges.serving.opening import Stock
    from witting.bridges.serving.server import Bridge

    if is_save(what) and overrides:
        raise WittingError(f"{what} is a save, which has no settings to override")
    scenario = None if what is None or is_save(what) else Scenario(what, overrides)
    sample = (
        scenario.build(plugins=plugins) if scenario else None if what is None else load_world(what, plugins)
    )
    return Bridge(Stock(scenario, sample, plugins, None, saves), port, host, token)


def need_libraries() -> None:
    need("serve", "the bridge", "orjson", "websockets")
