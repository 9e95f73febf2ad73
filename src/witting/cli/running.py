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
from witting.cli.terminal import say
from witting.core.errors import WittingError
from witting.core.progress import progress
from witting.world.recording import Recording


def check_outputs(save: Path | None, record: Path | None) -> None:
    """Refuse before the run a file that could not be written, or would destroy one of another kind."""
    if save and record and os.path.realpath(save) == os.path.realpath(record):
        raise WittingError(f"--save and --record both name {save}")
    if save is not None:
        _check_writable(f"--save {save}", save, "save", is_save(str(save)) and not Recording.is_file(save))
    if record is not None:
        _check_writable(f"--record {record}", record, "recording", Recording.is_file(record))


def _check_writable(option: str, path: Path, kind: str, is_one: bool) -> None:
    if os.path.isdir(path):
        raise WittingError(f"{option}: this is a folder")
    if os.path.exists(path) and not is_one and (path.stat().st_size or not path.is_file()):
        raise WittingError(f"{option}: this would overwrite a file that is not a {kind}")
    try:
        tempfile.NamedTemporaryFile(dir=path.parent, prefix=path.name).close()
    except OSError as error:
        raise WittingError(f"{option}: cannot write in {path.parent}: {error.strerror}") from None


def run_and_report(
    opened: Opened, ticks: int, save: Path | None, record: Path | None, as_json: bool
) -> tuple[str, bool]:
    """Run and save. Return the report, and whether the run got to its end before any Ctrl-C."""
    world = opened.world
    timeline = None if as_json else Timeline(opened)
    recording = None if record is None else world.record()
    first, started = world.ticks, perf_counter()
    with _catching_interrupt() as interrupted, progress(ticks, "tick") as show:
        while world.ticks - first < ticks and not interrupted.is_set():
            world.step()
            show(world.ticks - first)
    done, seconds = world.ticks - first, perf_counter() - started
    if done < ticks:
        say(f"Stopped after {done:,} of {ticks:,} ticks.", sys.stderr)
    if save is not None:
        world.save(save)
    if recording is not None:
        recording.save(record)
        say(f"Recorded ticks {recording.first:,} to {recording.last:,} in {record}.", sys.stderr)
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
