"""``witting serve``: the bridge to a game engine."""

import os
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

from witting.bridges.serving import need_libraries
from witting.cli.models import Models
from witting.cli.opening import Setup
from witting.cli.terminal import counted, say
from witting.world.world import World

if TYPE_CHECKING:
    from witting.bridges.serving.opening import Stock


def stock_of(what: str | None, seed: int | None, setup: Setup, saves: Path | None) -> "Stock":
    need_libraries()
    from witting.bridges.serving.opening import Stock

    if what is None:
        setup.overrides(what)
        return Stock(None, None, setup.plugins(), seed, saves)
    opened = setup.open(what, seed)
    return Stock(opened.scenario, opened.world, opened.world._engine.plugins, seed, saves)


def serve_until_stopped(
    stock: "Stock", port: int, host: str, models: Models, watching: bool, browser: bool, with_input: bool
) -> None:
    from witting.bridges.serving.server import Bridge

    def adopt(world: World) -> Any:
        models.connect(world)
        if not watching:
            return None
        from witting.workbench import watch

        workbench = watch(world, browser=browser)
        say(f"The workbench for a new world is at {workbench.url}")
        return workbench

    with Bridge(stock, port, host, os.environ.get("WITTING_TOKEN") or None, adopt) as bridge:
        say(f"The bridge is at {bridge.url} (Ctrl-C stops it)")
        if models.calls is not None:
            say(f"Each world that a game opens may make {counted(models.calls, 'model call')} of its own.")
        if with_input:
            threading.Thread(target=_close_with_input, args=(bridge,), daemon=True).start()
        bridge.wait()


def _close_with_input(bridge: Any) -> None:
    """A game that starts the bridge holds its input open, and that closes however the game ends."""
    while os.read(sys.stdin.fileno(), 4096):
        pass
    bridge.close()
