"""What a sweep is to run, checked before anything starts."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from itertools import islice, product
from typing import Any, NamedTuple

from witting.core import checks
from witting.core.errors import WittingError, brief
from witting.core.version import VERSION
from witting.study.origins import origin_of
from witting.study.sweeps.code import Code
from witting.study.sweeps.sources import Sources, forgetting_unreadable

MOST_RUNS = 1_000_000
#: Stands for the name of a scenario, if the sweep is of a World or a function.
IN_PYTHON = "(built in Python)"
_LARGEST_SEED = 2**63 - 1


class Run(NamedTuple):
    """``settings`` is the JSON of all its overrides, the fixed and the varied."""

    settings: str
    seed: int


class Plan:
    """``runs`` are in the order of their rows: by setting, and then by seed."""

    def __init__(self, what: Any, seeds: Any, vary: Any, ticks: Any, overrides: Any, code: Code) -> None:
        is_file = isinstance(what, str | os.PathLike) and os.path.isfile(what)
        self.what = os.path.abspath(what) if is_file else what
        self.origin = origin_of(self.what, code.plugins)
        self.ticks = None if ticks is None else checks.whole(ticks, "ticks", 0)
        self.fixed = {key: _plain(key, value) for key, value in _keyed(overrides, "overrides").items()}
        self.vary = {key: _values(key, given) for key, given in _keyed(vary, "vary").items()}
        self.seeds = _read_seeds(seeds)
        self._check_keys()
        count = math.prod(map(len, self.vary.values())) * len(self.seeds)
        if count > MOST_RUNS:
            raise WittingError(f"this sweep has {count:,} runs, and the limit is {MOST_RUNS:,}")
        self.code = code.shared_among(count)
        chosen = (dict(zip(self.vary, values, strict=True)) for values in product(*self.vary.values()))
        self.settings = [json.dumps(self.fixed | each) for each in chosen]
        self.runs = [Run(settings, seed) for settings in self.settings for seed in self.seeds]
        self._try_settings()

    def _check_keys(self) -> None:
        if "seed" in self.vary or "seed" in self.fixed:
            raise WittingError("seed is not a setting of a sweep; give its seeds instead")
        if self.ticks is not None and "ticks" in self.vary:
            raise WittingError("ticks is both given and varied")
        for key in self.vary.keys() & self.fixed.keys():
            raise WittingError(f"{key} is both set and varied")

    def _try_settings(self) -> None:
        """If no setting builds, a key or a file is wrong.

        Building also reads the files that workers may lack, so each setting that could name others is built.
        """
        built, errors = set(), []
        for settings in map(json.loads, self.settings):
            naming = repr([each for key, each in settings.items() if _may_name_a_file(key, each)])
            try:
                if naming not in built:
                    with forgetting_unreadable(self.origin):
                        self.origin.with_overrides(settings).build(self.seeds[0], plugins=self.code.plugins)
                    built.add(naming)
            except Exception as error:
                errors.append(error)
        if not built:
            raise errors[0]

    def describe(self) -> dict[str, Any]:
        """What is kept with the rows."""
        what = os.fspath(self.what) if isinstance(self.what, str | os.PathLike) else IN_PYTHON
        return {
            "version": VERSION,
            "scenario": what,
            "ticks": self.ticks,
            "overrides": self.fixed,
            "vary": self.vary,
            "measures": list(self.code.measures),
            "calls_per_run": self.code.most_calls,
            "model": self.code.describe_model(),
            "sources": Sources(self.origin, what).of_runs(self.code.texts(self.origin)),
        }


def _may_name_a_file(key: str, value: Any) -> bool:
    return key.startswith("space") or isinstance(value, str | dict | list)


def _keyed(given: Any, what: str) -> dict[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise WittingError(f"{what} must be a dict with dotted keys, not {brief(given)}")
    return {checks.word(key, f"a key of {what}"): value for key, value in (given or {}).items()}


def _plain(key: str, value: Any) -> Any:
    """A value as a row will hold it."""
    try:
        return json.loads(json.dumps(value, default=lambda each: each.tolist()))
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise WittingError(f"{key} must be plain data, as in a scenario file, not {brief(value)}") from None


def _listed(given: Any, what: str) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping):
        raise WittingError(f"{what} must be a list, not {brief(given)}")
    values = list(islice(given, MOST_RUNS + 1))
    if not 0 < len(values) <= MOST_RUNS:
        raise WittingError(f"{what} must number from 1 to {MOST_RUNS:,}")
    return values


def _values(key: str, given: Any) -> list[Any]:
    values = [_plain(key, each) for each in _listed(given, f"the values of {key}")]
    if len(set(map(json.dumps, values))) < len(values):
        raise WittingError(f"{key} is given the same value twice")
    return values


def _read_seeds(given: Any) -> list[int]:
    if not isinstance(given, Iterable):
        return list(range(checks.whole(given, "seeds", 1, MOST_RUNS)))
    seeds = [checks.whole(each, "a seed", -_LARGEST_SEED, _LARGEST_SEED) for each in _listed(given, "seeds")]
    if len(set(seeds)) < len(seeds):
        raise WittingError("a seed is given twice")
    return seeds
