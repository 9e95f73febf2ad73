"""A world at one moment, as the start of many runs that differ by their seeds."""

import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self

import numpy as np

from witting.core import checks
from witting.core.columns import State
from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.core.streams import STREAM, streams
from witting.minds.functions import FunctionMinds
from witting.scenario.keys import USUAL_TICKS
from witting.world import snapshot
from witting.world.plugins import Plugins, name_of
from witting.world.recording import Recording
from witting.world.world import World, thread_count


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
    if not Recording.is_file(path):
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
    """A copy of a world, which stands in for a ``Scenario``. It can be pickled if the world can be saved."""

    ticks = USUAL_TICKS

    def __init__(self, world: World) -> None:
        self._world = world.fork()

    def with_overrides(self, overrides: Mapping[str, Any] | None) -> Self:
        if overrides:
            raise WittingError("a world that is already built has no scenario whose settings could change")
        return self

    def build(self, seed: int | None = None, *, plugins: Any = (), threads: int | None = None) -> World:
        world = self._world.fork()
        world._engine.common.threads = thread_count(threads)
        world._engine.use(plugins)
        return reseeded(world, seed)

    def digest(self) -> str:
        return self._world.digest()

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __getstate__(self) -> tuple[State, dict[str, Callable[..., Any]]]:
        return snapshot.whole_state(self._world._engine, saving=True), functions_of(self._world)

    def __setstate__(self, pickled: tuple[State, dict[str, Callable[..., Any]]]) -> None:
        plugins, self._world = Plugins(), object.__new__(World)
        state, plugins.functions = pickled
        self._world._engine = snapshot.revive(state, self._world, 1, plugins)
