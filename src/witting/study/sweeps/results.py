"""What a sweep gives back."""

import json
import logging
import math
import os
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import WittingError, unknown
from witting.study.origins import Origin, origin_of
from witting.study.sweeps import PLOT, rows
from witting.study.sweeps.plan import IN_PYTHON
from witting.study.sweeps.sources import Sources
from witting.world.world import World

CONFIDENCE = 0.95
#: Printing shows this many settings of each measure, and this many failures.
_MOST_SETTINGS, _MOST_FAILURES = 24, 3


class Estimate(NamedTuple):
    """One measure's mean over the ``runs`` of one setting that gave it a value, and its interval.

    ``blanks`` counts those that gave none, or one that is not finite. What too few runs cannot tell is NaN.
    """

    measure: str
    setting: dict[str, Any]
    runs: int
    mean: float
    low: float
    high: float
    blanks: int

    @property
    def share(self) -> str:
        """The runs behind the mean, as in "3", or "3 of 4" if there are blanks."""
        return f"{self.runs:,}" + f" of {self.runs + self.blanks:,}" * bool(self.blanks)


class Sweep:
    """``table`` is a PyArrow table with a row for each run. ``made`` counts those not resumed."""

    PLOT = PLOT

    def __init__(self, table: Any, plugins: Any = (), made: int = 0, origin: Origin | None = None) -> None:
        self.table, self.made, self._plugins = table, made, plugins
        self._origin = origin
        #: The version, the scenario, and what was set and varied.
        self.about = rows.about(table)

    @classmethod
    def load(cls, folder: str | os.PathLike[str], plugins: Any = ()) -> Self:
        """Read a sweep's folder, finished or not. ``plugins`` are for ``world``."""
        return cls(rows.read(folder), plugins)

    def __repr__(self) -> str:
        return f"<Sweep of {self.table.num_rows:,} runs>"

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The table, as a dict for each run."""
        return list(self.table.to_pylist())

    @property
    def failed(self) -> list[dict[str, Any]]:
        """The rows that have an ``error``."""
        return [row for row in self.rows if row["error"] is not None]

    def summary(self, measure: str | None = None) -> list[Estimate]:
        """Means with 95% intervals, for each measure and then each setting. Failed runs are left out."""
        names = rows.measured(self.table)
        if measure is not None and measure not in names:
            raise unknown("measure", measure, names)
        found = []
        for name in names if measure is None else [measure]:
            column = self.table[name].to_numpy()
            for setting, which in self._groups:
                values = column[which][np.isfinite(column[which])]
                figures = mean_and_interval(values) if len(values) else (math.nan, math.nan, math.nan)
                found.append(Estimate(name, setting, len(values), *figures, len(which) - len(values)))
        return found

    @cached_property
    def _groups(self) -> list[tuple[dict[str, Any], list[int]]]:
        """Each setting, with its rows that did not fail."""
        groups: dict[str, list[int]] = {}
        errors = self.table["error"].to_pylist()
        for index, settings in enumerate(self.table["settings"].to_pylist()):
            groups.setdefault(settings, []).extend([index] * (errors[index] is None))
        keys = self.about["vary"]
        return [({key: json.loads(text)[key] for key in keys}, which) for text, which in groups.items()]

    def telling(self) -> list[str]:
        """The measures that differ among the runs, if only by blanks, those best explained coming first."""
        shares = {}
        for name in rows.measured(self.table):
            column = self.table[name].to_numpy()
            groups = [column[which] for _, which in self._groups]
            share = _explained([each[np.isfinite(each)] for each in groups])
            if share is None:
                share = _explained([np.isfinite(each).astype(float) for each in groups])
            if share is not None:
                shares[name] = share
        return sorted(shares, key=lambda name: (name not in self.about["measures"], -shares[name]))

    def plot(self, path: str | os.PathLike[str] | None = None, measures: Any = None) -> Any:
        """A Matplotlib figure of each measure against the settings, which is also saved if given a path."""
        from witting.study.sweeps.plotting import draw

        names = [measures] if isinstance(measures, str) else measures
        shown = names or self.telling() or rows.measured(self.table)
        return draw({name: self.summary(name) for name in shown}, self.about, path)

    def row(self, run: int) -> dict[str, Any]:
        """The row whose ``run`` is this."""
        numbers = self.table["run"].to_numpy()
        found = np.flatnonzero(numbers == checks.whole(run, "the run"))
        if not len(found):
            raise WittingError(f"the sweep has no run {run}; its last is {numbers.max(initial=0)}")
        return dict(self.table.slice(found[0], 1).to_pylist()[0])

    def origin(self) -> Origin:
        """The scenario or the save, read again from its file. It warns if that has changed since."""
        if self.about["scenario"] == IN_PYTHON:
            if self._origin is None:
                raise WittingError("this sweep's worlds were built in Python; call sweep again to have them")
            return self._origin
        origin, before = origin_of(self.about["scenario"], self._plugins), self.about["sources"]
        for name, digest in Sources(origin, self.about["scenario"]).again(before).items():
            if before[name] != digest:
                logging.getLogger("witting").warning("Since the sweep was run, %s has changed.", name)
        return origin

    def world(self, run: int) -> World:
        """One row's world, as its run began."""
        row = self.row(run)
        origin = self.origin().with_overrides(json.loads(row["settings"]))
        return origin.build(row["seed"], plugins=self._plugins)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        telling, failed, vary = self.telling(), self.failed, self.about["vary"]
        table = [["measure", *vary, "runs", "mean", f"{CONFIDENCE:.0%} interval"]]
        for name in telling:
            for index, each in enumerate(self.summary(name)[:_MOST_SETTINGS]):
                interval = f"{_figure(each.low)} to {_figure(each.high)}" if each.runs > 1 else ""
                setting = map(shown, each.setting.values())
                mean = _figure(each.mean) if each.runs else ""
                table.append([name * (not index), *setting, each.share, mean, interval])
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        yield from ("  ".join(map(str.ljust, line, widths)).rstrip() for line in table if telling)
        if len(self._groups) > _MOST_SETTINGS:
            yield f"These are the first {_MOST_SETTINGS} of {len(self._groups):,} settings."
        yield from self._alike([name for name in rows.measured(self.table) if name not in telling])
        if failed:
            yield f"Failed: {len(failed):,} of {self.table.num_rows:,} runs."
        for row in failed[:_MOST_FAILURES]:
            yield f"  run {row['run']}, seed {row['seed']}: {row['error']}"

    def _alike(self, names: list[str]) -> Iterator[str]:
        means = {name: each.mean for name in names for each in self.summary(name) if each.runs}
        run = "run that did not fail" if self.failed else "run"
        if words := [f"{name} {_figure(mean)}" for name, mean in means.items()]:
            yield f"The same in every {run}: {', '.join(words)}."
        if blank := [name for name in names if name not in means]:
            yield f"No finite value in any {run}: {', '.join(blank)}."


def _explained(groups: list[Array]) -> float | None:
    """The share of the variance that lies between the groups, or ``None`` if no two values differ."""
    values = np.concatenate(groups)
    if not len(values) or values.min() == values.max():
        return None
    between = sum(len(each) * (each.mean() - values.mean()) ** 2 for each in groups if len(each))
    return round(float(between / (len(values) * values.var())), 9)


def shown(value: Any) -> str:
    """A setting's value, as it would be typed."""
    return value if isinstance(value, str) else json.dumps(value)


def _figure(number: float) -> str:
    return f"{number:,.0f}" if 1000 <= abs(number) < 1e15 else f"{number:.4g}"


def mean_and_interval(values: Array) -> tuple[float, float, float]:
    """The mean, and the ends of Student's interval for it."""
    count, mean = len(values), float(values.mean())
    half = student(count - 1) * float(values.std(ddof=1)) / math.sqrt(count) if count > 1 else math.nan
    return mean, mean - half, mean + half


@cache
def student(freedom: int) -> float:
    """Student's two-sided quantile, given that ``atan(t / sqrt(n))`` has the density ``cos ** (n - 1)``."""
    angles = np.linspace(0, min(math.pi / 2, 10 / math.sqrt(freedom)), 10_001)
    areas = np.append(0, np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (freedom - 1)))
    return math.sqrt(freedom) * math.tan(np.interp(CONFIDENCE * areas[-1], areas, angles))
