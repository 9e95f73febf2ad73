"""The bridge to game engines: worlds that are driven over a WebSocket."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from witting.core.errors import WittingError
from witting.core.extras import need
from witting.core.listening import LOOPBACK
from witting.core.spelling import suggesting
from witting.scenario import Scenario
from witting.study.moments import is_save, load_world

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
    host: str = LOOPBACK,
    token: str | None = None,
) -> "Bridge":
    """Serve a scenario or a save from other threads, and return at once. With none, games bring their own.

    The result has its ``url``, and ``close()``. Port 0 is any free one. Another ``host`` needs a ``token``.
    """
    need_libraries()
    from witting.bridges.serving.opening import Stock
    from witting.bridges.serving.server import Bridge

    if is_save(what):
        if overrides:
            raise WittingError(f"{what} is a save, which has no settings to override")
        return Bridge(Stock(None, load_world(what, plugins), plugins, None), port, host, token)
    scenario = None if what is None else Scenario(what, overrides)
    sample = scenario.build(plugins=plugins) if scenario else None
    return Bridge(Stock(scenario, sample, plugins, None), port, host, token)


def need_libraries() -> None:
    need("serve", "the bridge", "orjson", "websockets")
