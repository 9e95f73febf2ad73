"""One run, as a worker makes it. All that it needs comes in a parcel, so workers need no shared files."""

import inspect
import json
import os
import pickle
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Generator, Mapping
from functools import cache, lru_cache
from importlib.metadata import version
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
from filelock import FileLock
from numba.core import event

from witting.core.errors import WittingError, brief
from witting.scenario import Scenario
from witting.study.sweeps.plan import Plan, Run
from witting.world.world import World

#: The columns that every sweep has, besides its varied keys and its measures.
OWN_COLUMNS = ("run", "seed", "ticks", "digest", "error", "settings", "version")


class Parcel(NamedTuple):
    """The pickled scenario, with the files that it names, and the pickled plugins and measures."""

    version: str
    scenario: bytes
    code: bytes
    ticks: int | None


class Outcome(NamedTuple):
    """``totals`` names the counts among the ``values``: a run that lacks one counted none."""

    ticks: int | None = None
    digest: str | None = None
    error: str | None = None
    values: Mapping[str, Any] = {}
    totals: tuple[str, ...] = ()


def pack(plan: Plan) -> Parcel:
    """Users' functions go whole, with the globals that they use. Installed ones go by name."""
    functions = [*plan.plugins.functions.values(), *plan.measures.values()]
    modules = {sys.modules.get(getattr(function, "__module__", "")) for function in functions}
    registered = cloudpickle.list_registry_pickle_by_value()
    theirs = [each for each in modules if each and _is_users(each) and each.__name__ not in registered]
    for module in theirs:
        cloudpickle.register_pickle_by_value(module)
    try:
        code = cloudpickle.dumps((plan.plugins, plan.measures))
    except Exception as error:
        raise WittingError(f"a plugin or measure cannot be sent to another process: {error}") from None
    finally:
        for module in theirs:
            cloudpickle.unregister_pickle_by_value(module)
    return Parcel(version("witting"), pickle.dumps(plan.scenario), code, plan.ticks)


def _is_users(module: Any) -> bool:
    installed: list[Any] = [
        *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
        Path(__file__).parents[2],
    ]
    if getattr(module, "__spec__", None) is None:
        return True
    return module.__spec__.has_location and not any(map(Path(module.__file__).is_relative_to, installed))


def perform(parcel: Parcel, run: Run) -> Outcome:
    """A run that fails is an outcome too. This raises only if the worker is unfit for any run."""
    _settle_in()
    if parcel.version != (own := _version()):
        raise WittingError(f"it has Witting {own}, and the sweep has {parcel.version}")
    scenario, world = _scenario(parcel.scenario), None
    # Unpickled for each run, so that no function's globals carry over from one to the next.
    plugins, measures = pickle.loads(parcel.code)
    try:
        scenario = scenario.with_overrides(json.loads(run.settings))
        world = scenario.build(run.seed, plugins=plugins, threads=1)
        return _measured(world, scenario.ticks if parcel.ticks is None else parcel.ticks, measures)
    except (Exception, SystemExit) as error:
        words = str(error) if isinstance(error, WittingError) else f"{type(error).__name__}: {error}"
        return Outcome(world.ticks if world else 0, error=words.encode("utf-8", "backslashreplace").decode())


def _measured(world: World, ticks: int, measures: Mapping[str, Callable[..., Any]]) -> Outcome:
    begun = {name: each(world) for name, each in measures.items() if inspect.isgeneratorfunction(each)}
    for generator in begun.values():
        next(generator)
    world.run(ticks=ticks)
    digest, values, totals = world.digest(), world.metrics(), tuple(world._engine.truth.totals)
    for name, measure in measures.items():
        found = _finished(begun[name]) if name in begun else measure(world)
        for column, value in found.items() if isinstance(found, Mapping) else [(name, found)]:
            if not isinstance(column, str) or column in values or column in OWN_COLUMNS:
                raise WittingError(f"the measure {name} cannot give {brief(column)}: choose another name")
            values[column] = _number(column, value)
    return Outcome(ticks, digest, None, values, totals)


def _finished(generator: Generator[None, None, Any]) -> Any:
    try:
        next(generator)
    except StopIteration as stop:
        return stop.value
    raise WittingError("a measure may yield only once")


def _number(column: str, value: Any) -> Any:
    if value is not None and not isinstance(value, Real | np.bool_):
        raise WittingError(f"the measure {column} must be a number, a flag or None, not {brief(value)}")
    return None if value is None else float(value)


@lru_cache(maxsize=2)
def _scenario(pickled: bytes) -> Scenario:
    scenario: Scenario = pickle.loads(pickled)
    return scenario


@cache
def _version() -> str:
    return version("witting")


class _TakingTurns(event.Listener):  # type: ignore[misc]
    """Holds a lock for the machine while Numba holds its own: one worker compiles, and the others load."""

    def __init__(self) -> None:
        user = os.getuid() if hasattr(os, "getuid") else ""
        self._lock = FileLock(Path(tempfile.gettempdir(), f"witting-compiling-{user}.lock"))

    def on_start(self, _: object) -> None:
        self._lock.acquire(poll_interval=0.005)

    def on_end(self, _: object) -> None:
        self._lock.release()


@cache
def _settle_in() -> None:
    event.register("numba:compiler_lock", _TakingTurns())
