"""Add-ons: what the page shows only for worlds that have some part, such as guards or brains.

Each module here makes one ``Addon``, and is found by itself. Its page is the script, and the style sheet
if it has one, of the same name in ``static/addons``.
"""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

from witting.core.errors import WittingError
from witting.workbench.commands import command
from witting.workbench.look import Look
from witting.world.world import World

if TYPE_CHECKING:
    from witting.workbench.bench import Bench

_PAGES = Path(__file__).parents[1] / "static" / "addons"
#: Gives JSON values.
Part = Callable[[Look], Any]


class Addon:
    """Its panels are offered only if it ``concerns`` what a tab is looking at, such as the chosen character.

    That and ``applies`` are asked for each frame, so they have to be quick.
    """

    #: Whether its worlds open paused, for its commands to advance.
    turn_based = False
    #: Whether at speed 1 a tick takes its own length, however long that is.
    real_time = False
    #: Whether its panels come before those of other add-ons.
    leading = False

    def __init__(
        self,
        name: str,
        applies: Callable[[World], bool],
        concerns: Callable[[Look], object] = lambda look: True,
    ) -> None:
        self.name, self.applies, self.concerns = name, applies, concerns
        self.parts: dict[str, Part] = {}
        self.panels: dict[str, Part] = {}
        self.sceneries: dict[str, Callable[[World], Any]] = {}
        self.files = sorted(path.name for path in _PAGES.glob(f"{name}.*"))

    def part(self, function: Part) -> Part:
        """Put what a function gives into every frame, under the function's name."""
        self.parts[function.__name__] = function
        return function

    def scenery(self, function: Callable[[World], Any]) -> Callable[[World], Any]:
        """As ``part``, for a function of the world alone. The gallery's pictures are given it too."""
        self.sceneries[function.__name__] = function
        self.parts[function.__name__] = lambda look: function(look.world)
        return function

    def panel(self, function: Part) -> Part:
        """Feed the side panel of a function's name, for those tabs that have it open."""
        self.panels[function.__name__] = function
        return function

    def command(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Let the page call a function, with the bench and then its own keywords.

        For slow work it returns a function, which is called on another thread while the run goes on.
        """

        @wraps(function)
        def checked(bench: "Bench", **keywords: Any) -> Any:
            if not self.applies(bench.run.world):
                raise WittingError(f"{function.__name__} does not apply to this world")
            return function(bench, **keywords)

        command(checked)
        return function


@cache
def installed() -> list[Addon]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    modules = (importlib.import_module(f"{__name__}.{name}") for name in names)
    found = (module.addon for module in modules if hasattr(module, "addon"))
    return sorted(found, key=lambda addon: not addon.leading)


def addons_of(world: World) -> list[Addon]:
    return [addon for addon in installed() if addon.applies(world)]
