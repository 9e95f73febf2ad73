"""A sweep's rows, and the Parquet file that is both its result and what it resumes from."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from witting.core.errors import WittingError, brief
from witting.core.files import replacing
from witting.study.sweeps import FILE, PLOT
from witting.study.sweeps.plan import Plan, Run
from witting.study.sweeps.sources import differences
from witting.study.sweeps.work import OWN_COLUMNS, Outcome

#: Readers of a folder of Parquet skip a name that begins with a dot, or with an underscore as the plot's.
_LOCK = ".witting.lock"
_KEY = b"witting"
#: The seconds between writes of the file, and the seconds more for each row, so that writing stays cheap.
_EVERY, _EACH = 1.0, 0.001
_MUST_MATCH = ("version", "ticks", "overrides", "measures", "calls_per_run", "model")


@contextmanager
def locked(out: Any) -> Iterator[Path]:
    """Make a sweep's folder, and keep other sweeps out of it."""
    if not isinstance(out, str | os.PathLike):
        raise WittingError(f"out must be the path of a folder, not {brief(out)}")
    folder = Path(out)
    lock = FileLock(folder / _LOCK, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise WittingError(f"another sweep is writing to {folder}") from None
    except OSError as error:
        raise WittingError(f"cannot use {folder} as the sweep's folder: {error.strerror}") from None
    try:
        yield folder
    finally:
        lock.release()


def read(path: Any) -> Any:
    """The table of a sweep, from its folder or its file."""
    file = Path(path, FILE) if os.path.isdir(path) else Path(path)
    if not os.path.isfile(file):
        raise WittingError(f"{path} holds no sweep: there is no file {file}")
    try:
        with file.open("rb") as stream:
            table = pq.ParquetFile(stream).read()
        if about(table).keys() >= {*_MUST_MATCH, "vary"} and {*table.column_names} >= {*OWN_COLUMNS}:
            return table
    except (OSError, pa.ArrowException) as error:
        raise WittingError(f"cannot read {file}: {error}") from None
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    raise WittingError(f"{file} was not written by a sweep")


def about(table: Any) -> dict[str, Any]:
    """What ``Plan.describe`` gave, and the names of the ``totals``."""
    described: dict[str, Any] = json.loads(table.schema.metadata[_KEY])
    return described


def measured(table: Any) -> list[str]:
    """The columns that hold metrics and measures."""
    others = {*OWN_COLUMNS, *about(table)["vary"]}
    return [name for name in table.column_names if name not in others]


class Rows:
    """The outcomes so far. ``made`` counts those that were not in the folder already."""

    def __init__(self, plan: Plan, folder: Path | None) -> None:
        self._plan, self._about, self._file = plan, plan.describe(), folder and folder / FILE
        self._outcomes: dict[Run, Outcome] = {}
        self._totals: set[str] = set()
        self.made = self._kept = 0
        self._due = monotonic()
        if self._file and os.path.lexists(self._file):
            self._resume(read(self._file))
        elif folder and os.path.lexists(folder / PLOT):
            raise WittingError(
                f"this would overwrite {folder / PLOT}, which has no sweep's rows beside it. "
                "Choose another folder, or delete it"
            )

    def _resume(self, table: Any) -> None:
        """Failed runs are made again, so they count for nothing here."""
        names, before = measured(table), about(table)
        for row in table.to_pylist():
            if row["error"] is None:
                values = {name: row[name] for name in names}
                run = Run(row["settings"], row["seed"])
                self._outcomes[run] = Outcome(row["ticks"], row["digest"], None, values)
        if self._outcomes:
            # The runs may now have other numbers, so the file is written even if none is made.
            self._totals, self._kept = set(before["totals"]), -1
            for difference in self._differences(before):
                raise WittingError(
                    f"{self._file} holds another sweep: {difference}. "
                    "Choose another folder, or delete it and its plot"
                )

    def _differences(self, before: dict[str, Any]) -> Iterator[str]:
        for key in _MUST_MATCH:
            if json.dumps(before[key]) != json.dumps(self._about[key]):
                yield f"it has {key} {brief(before[key])}, not {brief(self._about[key])}"
        yield from differences(before["sources"], self._about["sources"])
        if extra := self._outcomes.keys() - set(self._plan.runs):
            settings, seed = min(extra)
            yield f"it has runs that this one lacks, such as seed {seed} with {settings}"

    def left(self) -> list[Run]:
        """The runs still to make, a seed at a time, so that part of a sweep has some of each setting."""
        plan = self._plan
        runs = (Run(settings, seed) for seed in plan.seeds for settings in plan.settings)
        return [run for run in runs if run not in self._outcomes]

    def add(self, outcomes: Mapping[Run, Outcome]) -> None:
        self._outcomes |= outcomes
        self._totals.update(*(outcome.totals for outcome in outcomes.values()))
        self.made += len(outcomes)
        if monotonic() >= self._due:
            self.keep()

    def keep(self) -> None:
        """Write the file, if it lacks any row."""
        if self._file is None or self._kept == self.made:
            return
        table = self.table()
        try:
            with replacing(self._file) as file:
                pq.write_table(table, file)
        except OSError as error:
            raise WittingError(f"cannot write {self._file}: {error.strerror or error}") from None
        self._kept, self._due = self.made, monotonic() + _EVERY + _EACH * table.num_rows

    def table(self) -> Any:
        plan = self._plan
        numbers = [number for number, run in enumerate(plan.runs) if run in self._outcomes]
        runs = [plan.runs[number] for number in numbers]
        outcomes = [self._outcomes[run] for run in runs]
        settings = pa.array([number // len(plan.seeds) for number in numbers], pa.int64())
        columns = {
            "run": pa.array(numbers, pa.int64()),
            "seed": pa.array([run.seed for run in runs], pa.int64()),
        }
        columns |= {key: _varied(plan.settings, key).take(settings) for key in plan.vary}
        columns.setdefault("ticks", pa.array([each.ticks for each in outcomes], pa.int64()))
        for name in sorted({name for each in outcomes for name in each.values} - columns.keys()):
            columns[name] = pa.array([self._value(each, name) for each in outcomes], pa.float64())
        texts = {
            "digest": [each.digest for each in outcomes],
            "error": [each.error for each in outcomes],
            "settings": [run.settings for run in runs],
            "version": [self._about["version"]] * len(runs),
        }
        columns |= {name: pa.array(values, pa.string()) for name, values in texts.items()}
        return pa.table(columns, metadata={_KEY: json.dumps(self._about | {"totals": sorted(self._totals)})})

    def _value(self, outcome: Outcome, name: str) -> float | None:
        value = outcome.values.get(name)
        if value is None:
            return 0.0 if name in self._totals and outcome.error is None else None
        return float(value)


def _varied(settings: list[str], key: str) -> Any:
    """A key's value in each setting: numbers, flags or text if all are alike, or else their JSON."""
    values = [json.loads(each)[key] for each in settings]
    kinds = set(map(type, values)) - {type(None)}
    exact = all(abs(each) < 2**53 for each in values if type(each) is int)
    if exact and (kinds <= {int, float} or kinds in ({bool}, {str})):
        return pa.array(values)
    return pa.array([each if isinstance(each, str) else json.dumps(each) for each in values])
