"""What many worlds that differ by their seeds come from: a scenario, one moment of a world, or a function."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np

from witting.core import checks
from witting.core.columns import State
from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.core.spelling import check_call
from witting.core.streams import STREAM, streams
from witting.minds.functions import FunctionMinds
from witting.scenario import Scenario
from witting.scenario.keys import USUAL_TICKS
from witting.world import saves, snapshot
from witting.world.plugins import Plugins, name_of
from witting.world.recording import Recording
from witting.world.world import World


def is_save(what: Any) -> bool:
    """Whether a file is named as a save, or starts as a save or a recording does."""
    if not isinstance(what, str | os.PathLike):
        return False
    if os.fspath(what).lower().endswith(".witting"):
        return True
    if not os.path.isfile(what) or not os.access(what, os.R_OK):
        return False
    with open(what, "rb") as file:
        return file.read(4) == b"PK\x03\x04"


def load_world(path: Any, plugins: Any = (), threads: int | None = None) -> World:
    """The world of a save, or the one that a recording ends with."""
    if (saves.kind_of(path) or saves.kind_at_start(path)) != saves.RECORDING:
        return World.load(path, plugins, threads=threads)
    recording = Recording.load(path, plugins, threads=threads)
    return recording.at(recording.last, inputs=True)


def reseeded(world: World, seed: int | None) -> World:
    """Have every random draw from now on follow ``seed``. The world's own seed, or none, changes nothing."""
    if seed is not None and checks.whole(seed, "seed") != world.seed:
        old, new = (streams(each, ["all"], "reseeding")["key"][0] for each in (world.seed, int(seed)))
        for column in _streams_in(snapshot.engine_state(world._engine)):
            column["key"][column["key"] != 0] ^= old ^ new
        world._engine.common.seed = int(seed)
    return world


def _streams_in(state: State) -> Iterator[Array]:
    for value in state.values():
        if isinstance(value, dict):
            yield from _streams_in(value)
        elif isinstance(value, np.ndarray) and value.dtype == STREAM:
            yield value


def functions_of(world: World) -> dict[str, Callable[..., Any]]:
    """By name: its plugins, and the functions that it was given as minds and senses."""
    engine = world._engine
    minds = engine.decision.minds.get(FunctionMinds.keyword)
    found = [each.function for each in engine.perception.senses.values() if hasattr(each, "function")]
    found += minds.functions.values() if isinstance(minds, FunctionMinds) else ()
    return engine.plugins.functions | {name_of(function): function for function in found}


class Moment:
    """A copy of a world as it was. It can be pickled if the world can be saved."""

    ticks = USUAL_TICKS

    def __init__(self, world: World) -> None:
        self._world = world.fork()

    @property
    def functions(self) -> dict[str, Callable[..., Any]]:
        return functions_of(self._world)

    def with_overrides(self, overrides: Mapping[str, Any]) -> Self:
        if overrides:
            raise WittingError("a save or a World is already built, and has no settings to set or vary")
        return self

    def build(self, seed: int | None = None, *, plugins: Any = (), threads: int | None = None) -> World:
        return reseeded(_equipped(self._world.fork(), plugins, threads), seed)

    def digest(self) -> str:
        return self._world.digest()

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __getstate__(self) -> tuple[bytes, dict[str, Callable[..., Any]]]:
        with TemporaryDirectory(prefix="witting-") as folder:
            self._world.save(path := Path(folder, "moment"))
            return path.read_bytes(), self.functions

    def __setstate__(self, pickled: tuple[bytes, dict[str, Callable[..., Any]]]) -> None:
        plugins = Plugins()
        saved, plugins.functions = pickled
        with TemporaryDirectory(prefix="witting-") as folder:
            (path := Path(folder, "moment")).write_bytes(saved)
            self._world = World.load(path, plugins)


class Builder:
    """A function that returns a new world. Overrides are its keywords."""

    ticks = USUAL_TICKS

    def __init__(self, function: Callable[..., Any], keywords: dict[str, Any]) -> None:
        self._function, self._keywords = function, keywords
        self.functions = {name_of(function): function}

    def with_overrides(self, overrides: Mapping[str, Any]) -> "Builder":
        return Builder(self._function, self._keywords | dict(overrides))

    def build(self, seed: int | None = None, *, plugins: Any = (), threads: int | None = None) -> World:
        """The seed goes to a first argument that nothing else fills, or to ``seed``; or else it reseeds."""
        parameters = inspect.signature(self._function).parameters
        first = next(iter(parameters.values()), None)
        needed = first and first.default is first.empty and first.kind < first.VAR_POSITIONAL
        arguments = (seed or 0,) if first and needed and first.name not in self._keywords else ()
        by_name = {"seed": seed or 0} if "seed" in parameters and not arguments else {}
        check_call(self._function, name_of(self._function), arguments, self._keywords | by_name)
        world = self._function(*arguments, **self._keywords, **by_name)
        if not isinstance(world, World):
            raise WittingError(f"{name_of(self._function)} must return a World, not {brief(world)}")
        return reseeded(_equipped(world, plugins, threads), None if arguments or by_name else seed)


def _equipped(world: World, plugins: Any, threads: int | None) -> World:
    world._engine.use(plugins)
    if threads is not None:
        world._engine.common.threads = threads
    return world


Origin = Scenario | Moment | Builder


def origin_of(what: Any, plugins: Any) -> Origin:
    """Each kind has ``ticks``, ``with_overrides`` and ``build``."""
    if isinstance(what, Moment | Scenario):
        return what
    if isinstance(what, World) or is_save(what):
        return Moment(what if isinstance(what, World) else load_world(what, plugins))
    if isinstance(what, str | os.PathLike):
        return Scenario(what)
    if callable(what):
        return Builder(what, {})
    raise WittingError(
        f"expected a scenario, a save, a World or a function that builds one, not {brief(what)}"
    )
