"""One run, as a worker makes it. All that it needs comes in a parcel, so workers need no shared files."""

import inspect
import json
import os
import pickle
import platform
import tempfile
import threading
from collections.abc import Callable, Generator, Mapping
from functools import cache, lru_cache
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock
from numba.core import event

from witting.core.errors import WittingError, brief
from witting.core.version import VERSION
from witting.scenario import Scenario
from witting.study.sweeps.code import Code
from witting.study.sweeps.plan import Plan, Run
from witting.world.world import World

#: The columns that every sweep has, besides its varied keys and its measures.
OWN_COLUMNS = ("run", "seed", "ticks", "digest", "error", "settings", "version")


class Parcel(NamedTuple):
    """A ``scenario`` is pickled with the files that it names, and a worker keeps it from run to run.

    ``code`` is unpickled for each run, so that no function's globals carry over. Any other origin holds
    the user's functions, and so is pickled along with it.
    """

    versions: str
    scenario: bytes | None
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
    scenario = pickle.dumps(plan.origin) if isinstance(plan.origin, Scenario) else None
    return Parcel(_versions(), scenario, plan.code.pickled_with(plan.origin), plan.ticks)


def perform(parcel: Parcel, run: Run) -> Outcome:
    """A run that fails is an outcome too. This raises only if the worker is unfit for any run."""
    _settle_in()
    if parcel.versions != (own := _versions()):
        raise WittingError(f"it has {own}, and the sweep has {parcel.versions}")
    (code, other), world = pickle.loads(parcel.code), None
    origin = other if parcel.scenario is None else _scenario(parcel.scenario)
    try:
        origin = origin.with_overrides(json.loads(run.settings))
        world = origin.build(run.seed, plugins=code.plugins, threads=1)
        _wait_for_replies(world, code)
        return _measured(world, origin.ticks if parcel.ticks is None else parcel.ticks, code.measures)
    except (Exception, SystemExit) as error:
        words = str(error) if isinstance(error, WittingError) else f"{type(error).__name__}: {error}"
        return Outcome(world.ticks if world else 0, error=words.encode("utf-8", "backslashreplace").decode())


def _wait_for_replies(world: World, code: Code) -> None:
    """Otherwise a row would depend on how fast its worker was. A Thinker may have a model of its own."""
    if code.model is not None or code.budget is not None:
        world.use_model(code.model, wait=True, budget=code.budget)
    elif thinking := world._engine.thinking:
        thinking.switchboard.wait = True


def _measured(world: World, ticks: int, measures: Mapping[str, Callable[..., Any]]) -> Outcome:
    begun = {name: each(world) for name, each in measures.items() if inspect.isgeneratorfunction(each)}
    for generator in begun.values():
        next(generator)
    world.run(ticks=ticks)
    taken, digest = world.ticks, world.digest()
    values, totals = world.metrics(), tuple(world._engine.truth.totals)
    for name, measure in measures.items():
        found = _finished(begun[name]) if name in begun else measure(world)
        for column, value in found.items() if isinstance(found, Mapping) else [(name, found)]:
            if not isinstance(column, str) or column in values or column in OWN_COLUMNS:
                raise WittingError(f"the measure {name} cannot give {brief(column)}: choose another name")
            values[column] = _number(column, value)
    return Outcome(taken, digest, None, values, totals)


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
def _versions() -> str:
    """A function that is sent whole runs only on the Python that compiled it."""
    return f"Witting {VERSION} on Python {'.'.join(platform.python_version_tuple()[:2])}"


class _TakingTurns(event.Listener):  # type: ignore[misc]
    """Holds a lock for the machine while Numba holds its own: one worker compiles, and the others load."""

    def __init__(self) -> None:
        user = os.getuid() if hasattr(os, "getuid") else ""
        self._lock = FileLock(Path(tempfile.gettempdir(), f"witting-compiling-{user}.lock"))

    def on_start(self, _: object) -> None:
        self._lock.acquire(poll_interval=0.005)

    def on_end(self, _: object) -> None:
        self._lock.release()


_SETTLED = threading.Lock()


def _settle_in() -> None:
    """Only the first caller listens. Two listeners in a worker with threads would wait for each other."""
    if _SETTLED.acquire(blocking=False):
        event.register("numba:compiler_lock", _TakingTurns())
