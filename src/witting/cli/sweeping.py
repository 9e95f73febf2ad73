"""``witting sweep``, and ``witting open`` on one of its rows."""

import io
import json
import os
import shlex
import sys
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from witting.cli.opening import import_plugin, read_overrides
from witting.cli.terminal import INTERRUPTED, counted, say
from witting.core.errors import WittingError, brief
from witting.scenario.document import Document
from witting.study.sweeps import need_libraries, sweep

#: The exit status of a sweep in which no run succeeded.
ALL_FAILED = 1


def sweep_and_report(
    what: str,
    seeds: range,
    varied: list[str],
    settings: list[str],
    characters: int | None,
    plugin_files: list[Path],
    options: dict[str, Any],
) -> int:
    """Run a sweep and print its summary. Returns the exit status."""
    vary = dict(map(_variation, varied))
    if len(vary) < len(varied):
        raise WittingError("--vary names a key twice; give all its values at once, as in dt=0.1,0.2")
    overrides, out = read_overrides(what, settings, characters), options["out"]
    plugins = [import_plugin(path) for path in plugin_files]
    try:
        result = sweep(what, seeds, vary, overrides=overrides, plugins=plugins, **options)
    except KeyboardInterrupt:
        say(f"Stopped. The same command goes on from the rows in {out}." if out else "Stopped.", sys.stderr)
        return INTERRUPTED
    count = result.table.num_rows
    resumed = f", of which {count - result.made:,} had been made before" * (result.made < count)
    say(f"{what}: {counted(count, 'run')}{resumed}.\n\n{result}\n")
    if out is None:
        say("With --out DIR, the rows and a plot are kept, and a sweep that is stopped can go on.")
    else:
        say(f"The rows are in {out / 'runs.parquet'}, and the plot is {out / result.PLOT}.")
        files = [word for path in plugin_files for word in ("--plugin", str(path))]
        say(f"To watch a run: {shlex.join(['witting', 'open', str(out), '--row', '0', *files])}")
    return ALL_FAILED if len(result.failed) == count else 0


def _variation(text: str) -> tuple[str, list[Any]]:
    """The values are a YAML list without its brackets, so that a list or a mapping may be one of them."""
    key, equals, values = (part.strip() for part in text.partition("="))
    if not (key and equals and values):
        raise WittingError(f"--vary takes KEY=A,B, as in --vary cast.ann.speed=1,2, not {brief(text)}")
    return key, Document.parse(f"--vary {key}", os.fsencode(f"[{values}]")).data


def row_arguments(
    folder: str | None, run: int, seed: int | None, settings: list[str]
) -> tuple[str, int, list[str]]:
    """The WHAT, ``--seed`` and ``--set`` of one row, with any that the user gives laid over them."""
    need_libraries()
    from witting.study.sweeps.results import Sweep

    if folder is None:
        raise WittingError("--row goes with a sweep's folder, as in: witting open DIR --row 3")
    result = Sweep.load(folder)
    result.scenario(run)
    row = result.row(run)
    own = [f"{key}={_as_yaml(value)}" for key, value in json.loads(row["settings"]).items()]
    return result.about["scenario"], row["seed"] if seed is None else seed, own + settings


def _as_yaml(value: Any) -> str:
    """JSON would do, but for an infinite number."""
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(value, text)
    return text.getvalue()
