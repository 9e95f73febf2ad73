"""``witting sweep``, and ``witting open`` on one of its rows."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from witting.cli.models import Models
from witting.cli.opening import Opened, Setup
from witting.cli.options import Runs
from witting.cli.terminal import INTERRUPTED, counted, printing_aside, say, say_json
from witting.core.errors import WittingError, brief
from witting.scenario.document import Document
from witting.study.sweeps import FILE, need_libraries, sweep

if TYPE_CHECKING:
    from witting.study.sweeps.results import Sweep


def sweep_and_report(what: str, runs: Runs, setup: Setup, models: Models, as_json: bool) -> bool:
    """Run a sweep and print its summary. Returns whether any run succeeded."""
    try:
        with printing_aside():
            result = _sweep(what, runs, setup, models)
    except KeyboardInterrupt:
        advice = f" The same command goes on from the rows in {runs.out}." if runs.out else ""
        say(f"Stopped.{advice}", sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        say_json({"made": result.made, "summary": result.summary(), "rows": result.rows})
    else:
        _report(what, result, runs.out, setup)
    if good := [row for row in result.rows if row["error"] is None]:
        replace(models, wait=True).remark_on(max(good, key=lambda row: row.get("thoughts_valid") or 0))
    return bool(good)


def _sweep(what: str, runs: Runs, setup: Setup, models: Models) -> "Sweep":
    vary = dict(map(_variation, runs.vary or []))
    if len(vary) < len(runs.vary or []):
        raise WittingError("--vary names a key twice; give all its values at once, as in dt=0.1,0.2")
    return sweep(
        what,
        range(runs.first_seed, runs.first_seed + runs.seeds),
        vary,
        ticks=runs.ticks,
        out=runs.out,
        measures=runs.measures,
        overrides=setup.overrides(what),
        plugins=setup.plugins(),
        model=models.model(),
        budget=models.budget(),
        jobs=runs.jobs,
        scheduler=runs.scheduler,
    )


def _variation(text: str) -> tuple[str, list[Any]]:
    """The values are a YAML list without its brackets, so that a list or a mapping may be one of them."""
    key, equals, values = (part.strip() for part in text.partition("="))
    if not (key and equals and values):
        raise WittingError(f"--vary takes KEY=A,B, as in --vary cast.ann.speed=1,2, not {brief(text)}")
    return key, Document.parse(f"--vary {key}", os.fsencode(f"[{values}]")).data


def _report(what: str, result: "Sweep", out: Path | None, setup: Setup) -> None:
    count = result.table.num_rows
    resumed = f", of which {count - result.made:,} had been made before" * (result.made < count)
    share = result.about["calls_per_run"]
    limit = "" if share is None else f" Each had at most {counted(share, 'model call')}."
    say(f"{what}: {counted(count, 'run')}{resumed}.{limit}\n\n{result}\n")
    if out is None:
        say("With --out DIR, the rows and a plot are kept, and a sweep that is stopped can go on.")
    else:
        say(f"The rows are in {out / FILE}, and the plot is {out / result.PLOT}.")
        say(f"To watch a run: {setup.command('open', str(out), '--row', '0')}")


def open_row(folder: str | None, run: int, seed: int | None, setup: Setup) -> Opened:
    """One row's world, with any seed and settings that the user gives laid over its own."""
    need_libraries()
    from witting.study.sweeps.results import Sweep

    if folder is None:
        raise WittingError("--row goes with a sweep's folder, as in: witting open DIR --row 3")
    result = Sweep.load(folder, setup.plugins())
    row = result.row(run)
    result.origin()  # It warns of files that have changed.
    seed = row["seed"] if seed is None else seed
    return setup.open(result.about["scenario"], seed, under=json.loads(row["settings"]))
