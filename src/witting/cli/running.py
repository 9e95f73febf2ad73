"""``witting run``: stepping a world, and stopping it cleanly."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from time import perf_counter

import typer

from witting.cli.models import Models
from witting.cli.opening import Opened
from witting.cli.summary import Timeline, summary
from witting.cli.terminal import INTERRUPTED, printing_aside, say, say_json
from witting.core.progress import progress
from witting.world.world import World


def run_and_report(
    opened: Opened, models: Models, ticks: int, save: Path | None, record: Path | None, as_json: bool
) -> None:
    """A run that Ctrl-C stops is saved and reported as far as it got."""
    world = models.connect(opened.world)
    timeline = None if as_json else Timeline(opened)
    recording = None if record is None else world.record()
    started = perf_counter()
    with printing_aside(as_json):
        done = _run(world, ticks)
    seconds = perf_counter() - started
    if save is not None:
        world.save(save)
    if recording is not None:
        recording.save(record)
        say(f"Recorded ticks {recording.first:,} to {recording.last:,} in {record}.", sys.stderr)
    if timeline is None:
        say_json(
            {"ticks": world.ticks, "time": world.time, "digest": world.digest(), "metrics": world.metrics()}
        )
    else:
        say(summary(opened, timeline, done, seconds, save))
    if models.url is not None:
        models.remark_on(world.metrics())
    if done < ticks:
        say(f"Stopped after {done:,} of {ticks:,} ticks.", sys.stderr)
        raise typer.Exit(INTERRUPTED)


def _run(world: World, ticks: int) -> int:
    """Returns the steps that were taken before any Ctrl-C."""
    done = 0
    with _catching_interrupt() as interrupted, progress(ticks, "tick") as show:
        while done < ticks and not interrupted.is_set():
            world.step()
            show(done := done + 1)
    return done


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
