"""One history of a world: its newest state, its recording, and the moment that is shown."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from witting.scenario import Scenario
from witting.workbench.chronicle import SKIPPED, YOURS, Chronicle, up_to
from witting.workbench.script import Script
from witting.workbench.steering import Steering
from witting.world.journal import Input, set_gate
from witting.world.recording import EVERY, Recording
from witting.world.world import World

_STRIDE_BACK = 20


class Run:
    """``head`` is the world at the recording's end. ``world`` is the one shown, which may be a past copy."""

    hosted = False

    def __init__(
        self,
        head: World,
        label: str,
        scenario: Scenario | None = None,
        past: tuple[Recording, Chronicle] | None = None,
    ) -> None:
        #: Its number on its bench.
        self.id = 0
        self.label, self.scenario = label, scenario
        self.head = self.world = head
        self.recording, self.chronicle = past or (head.record(), Chronicle())
        #: The run that this one was made from, to compare it with.
        self.baseline: Run | None = None
        #: What it has yet to finish replaying.
        self.script: Script | None = None
        #: The script that it has finished, until it is changed. This has its inputs' unrounded times.
        self._played: Script | None = None
        self._untold = deque[tuple[int, str]]()
        #: The inputs of a script that its world refused, and that the next may take.
        self._skipped: list[Input] = []
        self.steering: Steering | None = None
        #: A copy from a little before the moment shown, which makes each further step back quick.
        self._earlier: World | None = None
        self.chronicle.follow(head)
        self.chronicle.look()

    @property
    def is_live(self) -> bool:
        """Whether the world shown is the one that goes on, and so can be changed."""
        return self.world is self.head

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Hold this while reading the recording or the chronicle."""
        yield

    def follow(self, script: Script) -> None:
        self.script, self._untold = script, deque(script.told)

    def depart(self) -> None:
        """Leave any script behind, since the run is about to be changed."""
        self.script = self._played = None

    def as_script(self) -> Script:
        """All that it was given, and is still to be given."""
        if self._played and self._played.last == self.head.ticks:
            return self._played
        told = ((each.tick, each.text) for each in self.chronicle.entries.get(YOURS, []))
        return self.script or Script(self.recording, told, self._skipped)

    def advance(self) -> None:
        """Show the next tick."""
        if self.world.ticks < self.recording.last:
            self.seek(self.world.ticks + 1)
            return
        try:
            if self.script:
                self._replay(self.script)
            else:
                if self.steering:
                    self.steering.drive(self.head)
                self.head.step()
        finally:
            self.chronicle.look()

    def _replay(self, script: Script) -> None:
        head = self.head
        self._retell()
        refused = script.replay(head, min(head.ticks + 1, script.last), strict=False)
        if head.ticks == script.last:
            self.script, self._played = None, script
            self._retell()
            refused += script.replay(head, strict=False)
        for given, error in refused:
            self._skipped.append(given)
            self.chronicle.note(SKIPPED, f"{given.name} could not be replayed: {error}")

    def _retell(self) -> None:
        while self._untold and self._untold[0][0] <= self.head.ticks:
            self.chronicle.note(YOURS, self._untold.popleft()[1])

    def seek(self, tick: int) -> None:
        with self.reading():
            tick = min(max(tick, self.recording.first), self.recording.last)
            if tick == self.recording.last:
                self.world = self._newest()
            elif self.recording.first <= self.world.ticks <= tick < self.world.ticks + EVERY // 2:
                self.recording.replay(self.world, tick)
            elif tick == self.world.ticks - 1:
                self.world = self._just_before(tick)
            else:
                self.world = self.recording.at(tick)

    def _just_before(self, tick: int) -> World:
        start = max(tick - _STRIDE_BACK, self.recording.first)
        if not (self._earlier and start <= self._earlier.ticks <= tick):
            self._earlier = self.recording.at(start)
        self.recording.replay(world := self._earlier.fork(), tick)
        return world

    def _newest(self) -> World:
        return self.head

    def fork(self) -> "Run":
        """A new run that goes on from the moment shown, and shares this one's past."""
        with self.reading():
            tick = max(self.world.ticks, self.recording.first)
            world, recording = self.recording.branch(tick, inputs=self.is_live)
            twin = Run(
                world, f"forked at tick {tick:,}", self.scenario, (recording, self.chronicle.until(tick))
            )
        twin.baseline, twin.steering = self, self.steering and Steering(self.steering.name)
        twin._skipped = up_to(self._skipped, tick - (not self.is_live))
        return twin

    def close(self) -> None:
        with self.reading():
            self.chronicle.leave()
            self.recording.stop()


class HostedRun(Run):
    """A world that the user's own loop runs. Only copies of it are shown, so reading cannot disturb it.

    It is the world's gate: the host enters it for each input and step, and a copy is taken between them.
    """

    hosted = True

    def __init__(self, head: World) -> None:
        super().__init__(head, "your program")
        self.world = head.fork()
        self._lock, self._depth, self._changed = threading.Lock(), 0, False
        #: A reader waits for the lock with this in hand, so a host in a tight loop cannot shut it out.
        self._turn = threading.Lock()
        self._holder: int | None = None
        set_gate(head, self)

    def __enter__(self) -> None:
        if self._holder != threading.get_ident():
            with self._turn:
                self._lock.acquire()
            self._holder = threading.get_ident()
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._leave(changed=True)

    def _leave(self, changed: bool) -> None:
        self._depth -= 1
        if not self._depth:
            try:
                if changed:
                    self._changed = True
                    self.chronicle.look()
            finally:
                self._holder = None
                self._lock.release()

    @contextmanager
    def reading(self) -> Iterator[None]:
        self.__enter__()
        try:
            yield
        finally:
            self._leave(changed=False)

    @property
    def has_news(self) -> bool:
        return self._changed

    def advance(self) -> None:
        self.seek(self.world.ticks + 1)

    def catch_up(self) -> None:
        with self.reading():
            self.world = self._newest()

    def _newest(self) -> World:
        self._changed = False
        return self.head.fork()

    def close(self) -> None:
        super().close()
        set_gate(self.head, None)
