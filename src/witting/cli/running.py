"""``witting run``: stepping a world, and stopping it cleanly."""

import json
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from time import perf_counter

from witting.cli.opening import Opened, is_save
from witting.cli.summary import Timeline, summary
from witting.cli.terminal import progress, say
from witting.core.errors import WittingError


def check_writable(path: Path) -> None:
    """Refuse before the run a save that would fail, or would destroy a scenario or a map."""
    if os.path.isdir(path):
        raise WittingError(f"--save {path}: this is a folder")
    if os.path.exists(path) and not is_save(str(path)) and (path.stat().st_size or not path.is_file()):
        raise WittingError(f"--save {path}: this would overwrite a file that is not a save")
    try:
        tempfile.NamedTemporaryFile(dir=path.parent, prefix=path.name).close()
    except OSError as error:
        raise WittingError(f"--save {path}: cannot write in {path.parent}: {error.strerror}") from None


def run_and_report(opened: Opened, ticks: int, save: Path | None, as_json: bool) -> tuple[str, bool]:
    """Run and save. Return the report, and whether the run got to its end before any Ctrl-C."""
    world = opened.world
    timeline = None if as_json else Timeline(opened)
    first, started = world.ticks, perf_counter()
    with _catching_interrupt() as interrupted, progress(ticks) as show:
        while world.ticks - first < ticks and not interrupted.is_set():
            world.step()
            show(world.ticks - first)
    done, seconds = world.ticks - first, perf_counter() - started
    if done < ticks:
        say(f"Stopped after {done:,} of {ticks:,} ticks.", sys.stderr)
    if save is not None:
        world.save(save)
    if timeline is not None:
        return summary(opened, timeline, done, seconds, save), done == ticks
    result = {"ticks": world.ticks, "time": world.time, "digest": world.digest(), "metrics": world.metrics()}
    return json.dumps(result), done == ticks


@contextmanager
def _catching_interrupt() -> Iterator[Event]:
    """Let the first Ctrl-C wait for the end of the tick, where the world is whole. A second one quits."""
    interrupted = Event()

    def note(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)
