"""One open world, and the thread that runs it. No other thread touches its runs."""

import logging
import queue
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic
from typing import Any

from witting.core.errors import WittingError
from witting.scenario import Scenario
from witting.workbench.addons import addons_of
from witting.workbench.addons.hand import hand_of
from witting.workbench.doings import retell
from witting.workbench.frames import Viewer
from witting.workbench.run import HostedRun, Run
from witting.workbench.script import Script
from witting.workbench.source import Source
from witting.world.advising import carry_model
from witting.world.world import World

MOST_RUNS = 8
#: At speed 1 a tick takes its own length, or this many seconds if that is less.
_SLOWEST_TICK = 0.125
#: The seconds between frames, and the same while the run needs all the time that it can get.
_FRAME_GAP, _HURRIED_GAP = 1 / 30, 0.25
#: The most of a hurried run's time that goes on frames.
_FRAME_SHARE = 0.05
#: A run that nobody has watched for this many seconds pauses.
_UNWATCHED = 60.0
_IDLE = 0.25


class Bench:
    """Frames are made between steps, only for tabs that have drawn the last, so a run never waits."""

    def __init__(self, source: Source) -> None:
        self.id, self.source = secrets.token_hex(4), source
        self.runs: list[Run] = []
        self.playing, self.speed, self.rate = True, 1.0, 0.0
        #: What last stopped the run, such as an exception in a user's mind.
        self.fault: str | None = None
        self.viewers: list[Viewer] = []
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._version, self._closed = 0, False
        self._step_due = self._frame_due = self._copying = 0.0
        self._watched: float | None = None
        self._counted = monotonic(), 0
        if source.hosted and source.world:
            self.add(HostedRun(source.world))
        else:
            self.begin(source.scenario, source.world, "as opened")
        turns = any(addon.turn_based for addon in addons_of(self.run.world))
        self.playing = source.hosted or source.recording is not None or not turns
        self._thread = threading.Thread(target=self._work, name="witting bench", daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], Any], *, changes: bool = True) -> "Future[Any]":
        """Call ``job`` on the bench's thread, between steps. Tabs see at once what it ``changes``."""
        future = Future[Any]()

        def changing() -> Any:
            self._version, self._frame_due = self._version + 1, 0.0
            return job()

        self._jobs.put((changing if changes else job, future))
        return future

    def close(self) -> None:
        self._closed = True
        self.submit(lambda: None)
        self._thread.join()
        for run in self.runs:
            run.close()
        for viewer in self.viewers:
            viewer.send({"closed": self.id})

    # Runs

    def begin(
        self, scenario: Scenario | None, world: World | None, label: str, script: Script | None = None
    ) -> Run:
        """Add a run from the start: of a world just built from ``scenario``, or of the source."""
        if recording := self.source.recording:
            world = recording.at(recording.first)
            inputs = [each for each in recording.inputs if each.tick >= recording.first]
            script = Script(recording, retell(inputs, hand_of(world)))
        assert world is not None
        run = Run(world if scenario or recording else world.fork(), label, scenario)
        if script:
            run.follow(script)
            self.playing = True
        return self.add(run)

    def add(self, run: Run) -> Run:
        """Show a new run, which asks the same model as the last. Past the limit, the oldest goes."""
        if self.runs:
            carry_model(self.run.head._engine, run.head._engine)
        elif self.source.connect and not run.hosted:
            self.source.connect(run.head)
        run.id = self.runs[-1].id + 1 if self.runs else 1
        self.runs.append(run)
        if len(self.runs) > MOST_RUNS:
            self.drop(next(each for each in self.runs if not each.hosted and each is not run.baseline))
        self.show(run)
        return run

    def drop(self, run: Run) -> None:
        self.runs.remove(run)
        run.close()
        for each in self.runs:
            each.baseline = None if each.baseline is run else each.baseline

    def show(self, run: Run) -> None:
        self.run, self.fault = run, None

    @property
    def pace(self) -> float:
        """The real seconds that a tick is meant to take."""
        run = self.run
        if run.hosted or run.script or not self.speed:
            return 0.0
        real_time = any(addon.real_time for addon in addons_of(run.world))
        return (run.head.dt if real_time else min(run.head.dt, _SLOWEST_TICK)) / self.speed

    def changeable(self) -> Run:
        """The run to change. The past and a host's world are left as they are, and forked."""
        if not self.run.is_live:
            self.add(self.run.fork())
        self.run.depart()
        return self.run

    def advance(self) -> None:
        run, replaying = self.run, self.run.script is not None
        deaths = run.chronicle.counts["died"]
        run.advance()
        if run.chronicle.counts["died"] > deaths and not run.script:
            self.playing &= any(run.head[name].awake for name in run.head.characters)
        if replaying and run.script is None:
            self.playing = False
            if self.source.recording:
                run.seek(run.recording.first)
                self.playing = True

    def stop(self, error: Exception) -> None:
        self.playing, self.fault = False, words_for(error)

    # The thread

    def _work(self) -> None:
        while not self._closed:
            self._do_jobs()
            now = monotonic()
            if self.viewers:
                self._watched = now
            try:
                if self._is_running and now >= self._step_due:
                    self._tick(now)
                self._publish()
            except Exception as error:
                self.stop(error)
                self._version += 1

    @property
    def _is_running(self) -> bool:
        """It starts once someone looks."""
        return self.playing and self._watched is not None

    def _do_jobs(self) -> None:
        """Do the jobs that there are, or that come before the next step or frame is due."""
        due = [self._step_due] if self._is_running else []
        due += [self._frame_due] if self._waiting() else []
        wait = min(due, default=monotonic() + _IDLE) - monotonic()
        while wait > 0 or not self._jobs.empty():
            try:
                job, future = self._jobs.get(timeout=max(wait, 0))
            except queue.Empty:
                return
            wait = 0
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)

    def _tick(self, now: float) -> None:
        run = self.run
        if isinstance(run, HostedRun):
            self._step_due = max(self._frame_due, now + _FRAME_GAP)
            if not (run.has_news and any(viewer.is_ready for viewer in self.viewers)):
                return
            run.catch_up()
            self._copying = monotonic() - now
        else:
            gap = self.pace
            self._step_due = max(self._step_due + gap, now - gap)
            self.advance()
            self.playing &= now - (self._watched or now) < _UNWATCHED
        self._version += 1
        since, steps = self._counted
        self._counted = since, steps + 1
        if now - since >= 1:
            self.rate, self._counted = steps / (now - since), (now, 0)

    def _waiting(self) -> list[Viewer]:
        return [viewer for viewer in self.viewers if viewer.is_ready and viewer.version != self._version]

    def _publish(self) -> None:
        began = monotonic()
        if began < self._frame_due or not (viewers := self._waiting()):
            return
        for viewer in viewers:
            viewer.version, viewer.is_ready = self._version, False
            viewer.show(self)
        now = monotonic()
        if self.run.hosted:
            self._frame_due = now + max(self._copying / (2 * _FRAME_SHARE), _FRAME_GAP)
        elif self.playing and self._step_due <= began:
            self._frame_due = now + min(max((now - began) / _FRAME_SHARE, _HURRIED_GAP), 1.0)
        else:
            self._frame_due = began + _FRAME_GAP


def words_for(error: BaseException) -> str:
    """An error as the page shows it. One that is not about bad input is logged too."""
    if isinstance(error, WittingError):
        return str(error)
    logging.getLogger("witting").error("The workbench met an error: %r", error, exc_info=error)
    return f"{type(error).__name__}: {error}"
