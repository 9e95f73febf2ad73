"""The workbench: a page that shows a world beside what one of its characters believes."""

from typing import TYPE_CHECKING, Any

from witting.core.errors import WittingError, brief
from witting.core.extras import need
from witting.core.spelling import suggesting
from witting.workbench.source import Source
from witting.world.world import World

if TYPE_CHECKING:
    from witting.workbench.server import Workbench

_NEEDS = ("starlette", "uvicorn", "websockets")


@suggesting
def watch(world: World, *, port: int = 0, browser: bool = True) -> "Workbench":
    """Show a world that your own loop runs, and return at once. The page never changes it.

    The result has the page's ``url``, and ``close()``. By default it takes any free port.
    """
    if not isinstance(world, World):
        raise WittingError(f"watch takes a World, not {brief(world)}")
    return start(Source("your world", world=world), port, browser, world._engine.plugins)


def start(source: Source, port: int, browser: bool, plugins: Any = ()) -> "Workbench":
    """Serve the page from other threads. ``plugins`` are for whatever is opened from it."""
    need("workbench", "the workbench", *_NEEDS)
    from witting.workbench.server import Workbench

    return Workbench(source, port, browser, plugins)
