"""Where each episode's world comes from: a scenario, a save, a world, or a function that builds one."""

import inspect
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from witting.core.errors import WittingError, brief
from witting.scenario import Scenario
from witting.scenario.document import Document
from witting.study.moments import Moment, is_save, load_world, reseeded
from witting.world.world import World

#: Given a seed, or ``None`` for the world's own.
Build = Callable[[int | None], World]


def frozen(what: Any, plugins: Any) -> Any:
    """A world or a save as a ``Moment``, which later steps do not change and which can be pickled."""
    if is_save(what):
        what = load_world(what, plugins)
    return Moment(what) if isinstance(what, World) else what


def read_what(what: Any, overrides: Mapping[str, Any] | None, plugins: Any) -> tuple[Scenario, Build]:
    """The scenario that holds ``learning`` and ``ticks``, which is empty if there is no file; and worlds."""
    what = frozen(what, plugins)
    if isinstance(what, str | os.PathLike):
        scenario = Scenario(what, overrides)
        return scenario, partial(scenario.build, plugins=plugins)
    if not (isinstance(what, Moment) or callable(what)):
        raise WittingError(
            f"an environment takes a scenario, a save, a World or a build function, not {brief(what)}"
        )
    if overrides:
        raise WittingError("overrides are for a scenario, and this world is not built from one")
    build = (
        partial(what.build, plugins=plugins) if isinstance(what, Moment) else partial(_built, what, plugins)
    )
    return Scenario.of(Document("the options", {})), build


def _built(function: Callable[..., Any], plugins: Any, seed: int | None) -> World:
    """A function that takes no seed has its world's draws reseeded instead."""
    parameters = inspect.signature(function).parameters
    first = next(iter(parameters.values()), None)
    if first and first.default is first.empty and first.kind < first.VAR_POSITIONAL:
        world, unused = function(seed or 0), None
    elif "seed" in parameters:
        world, unused = function(seed=seed or 0), None
    else:
        world, unused = function(), seed
    if not isinstance(world, World):
        raise WittingError(f"the function must return a World, not {brief(world)}")
    world._engine.use(plugins)
    return reseeded(world, unused)
