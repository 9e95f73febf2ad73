"""Recordings: snapshots and inputs, from which any past tick is rebuilt."""

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from witting.core import checks
from witting.core.errors import UserCodeError, WittingError, brief
from witting.core.spelling import suggesting
from witting.world import recordingfile, saves, snapshot
from witting.world.journal import ASK, REPLY, STEP, Input, Journal, Members, Player, Tape
from witting.world.plugins import Plugins

if TYPE_CHECKING:
    from witting.world.world import World

#: The ticks between snapshots, and the megabytes that a recording may take, unless the user says otherwise.
EVERY, MEGABYTES = 200, 512
#: Roughly what Python takes for a small value, and for a world's objects besides its arrays.
_VALUE_BYTES, _WORLD_BYTES = 64, 64_000


class _Snapshot(NamedTuple):
    tick: int
    world: "World"
    size: int


class _Entry(NamedTuple):
    """Entries are in order of ``moment``: twice the tick if made by its callbacks, and one more if after."""

    moment: int
    input: Input


@suggesting
class Recording:
    """A run that can be wound back. ``world.record()`` and ``Recording.load`` make one."""

    def __init__(self, world: "World", every: int = EVERY, megabytes: float = MEGABYTES) -> None:
        self._begin(every, megabytes)
        world._engine.check_between_steps("start a recording")
        self._since = self._last = world.ticks
        self._keep(world.fork())
        self._follow(world)

    def _begin(self, every: int, megabytes: float) -> None:
        self._every, self._megabytes = checks.whole(every, "every", 1), checks.extent(megabytes, "megabytes")
        self._world: World | None = None
        self._snapshots: list[_Snapshot] = []
        self._entries: list[_Entry] = []
        #: The ticks whose steps raised ``UserCodeError``, which the host then put up with.
        self._faulty: set[int] = set()
        self._snapshot_bytes = self._input_bytes = 0

    def __repr__(self) -> str:
        return f"<Recording of ticks {self.first:,} to {self.last:,}, with {len(self._entries):,} inputs>"

    @property
    def first(self) -> int:
        """The earliest tick that ``at`` can rebuild. It moves on once the recording is at its limit."""
        return self._snapshots[0].tick

    @property
    def last(self) -> int:
        return self._last

    @property
    def running(self) -> bool:
        """Whether it still follows a world."""
        return self._world is not None

    @property
    def megabytes(self) -> float:
        """About how much memory it takes."""
        return (self._snapshot_bytes + self._input_bytes) / 2**20

    @property
    def inputs(self) -> list[Input]:
        """Each call from outside a step, as ``(tick, name, keywords)``, in order."""
        self._catch_up()
        return [entry.input for entry in self._entries]

    def stop(self) -> None:
        """Follow the world no longer. What is recorded stays."""
        self._catch_up()
        if self._world is not None and (journal := self._world._journal):
            journal.recordings.remove(self)
            journal.settle()
        self._world = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def at(self, tick: int, *, inputs: bool = False) -> "World":
        """An independent world, as the original was when that tick's step returned.

        With ``inputs``, it also has the inputs that the host made before the next step.
        """
        tick = checks.whole(tick, "the tick", self.first, self.last)
        self._catch_up()
        nearest = self._snapshots[bisect_right(self._snapshots, tick, key=lambda each: each.tick) - 1]
        world = nearest.world.fork()
        self._play(world, 2 * tick + checks.flag(inputs, "inputs"), callbacks=True, refused=None)
        return world

    def branch(self, tick: int, *, inputs: bool = False) -> "tuple[World, Recording]":
        """The world that ``at`` gives, and a recording that shares this one's past and now follows it."""
        world, twin = self.at(tick, inputs=inputs), object.__new__(type(self))
        twin._begin(self._every, self._megabytes)
        twin._since, twin._last = self._since, world.ticks
        twin._snapshots = [each for each in self._snapshots if each.tick <= tick]
        twin._entries = self._entries[: self._index(2 * tick + inputs + 1)]
        twin._faulty = {each for each in self._faulty if each <= tick}
        twin._snapshot_bytes = sum(each.size for each in twin._snapshots)
        twin._input_bytes = sum(_size(entry.input) for entry in twin._entries)
        twin._follow(world)
        return world, twin

    def replay(
        self, world: "World", until: int | None = None, *, callbacks: bool = True, strict: bool = True
    ) -> list[tuple[Input, WittingError]]:
        """Take another world from the tick that it is at to ``until``, or the end, with the same inputs.

        Give ``callbacks=False`` if it has the original's callbacks, which make their inputs themselves. An
        input that it refuses raises; with ``strict=False`` it is skipped, and returned with its error.
        """
        if not isinstance(world, type(self._snapshots[0].world)) or world is self._world:
            raise WittingError(f"replay needs another world than the recorded one, not {brief(world)}")
        if not self._since <= world.ticks <= self.last:
            raise WittingError(
                f"this recording has the inputs of ticks {self._since:,} to {self.last:,}, "
                f"and that world is at tick {world.ticks:,}"
            )
        self._catch_up()
        end = 2 * self.last + 1 if until is None else 2 * checks.whole(until, "until", world.ticks, self.last)
        refused: list[tuple[Input, WittingError]] = []
        self._play(world, end, checks.flag(callbacks, "callbacks"), None if strict else refused)
        return refused

    def _play(
        self, world: "World", end: int, callbacks: bool, refused: list[tuple[Input, WittingError]] | None
    ) -> None:
        """Take a world from just after one of its steps to the moment ``end``."""
        engine = world._engine
        entries = self._entries[self._index(2 * world.ticks + 1) : self._index(end + 1)]
        usual, engine.tape = engine.tape, Tape(entry.input for entry in entries)
        try:
            self._make_inputs(world, entries, end, callbacks, refused)
        finally:
            engine.tape = usual

    def _make_inputs(
        self,
        world: "World",
        entries: list[_Entry],
        end: int,
        callbacks: bool,
        refused: list[tuple[Input, WittingError]] | None,
    ) -> None:
        player, lengths = Player(world), dict[int, float]()
        for moment, entry in entries:
            self._step_to(world, entry.tick, lengths)
            try:
                if entry.name == STEP:
                    lengths = {entry.tick: entry.keywords["dt"]}
                elif entry.name not in (ASK, REPLY) and (callbacks or moment % 2):
                    player.apply(entry)
            except WittingError as error:
                if refused is None:
                    raise WittingError(
                        f"cannot replay {entry.name} at tick {entry.tick:,}: {error}"
                    ) from error
                refused.append((entry, error))
        self._step_to(world, end // 2, lengths)

    def _index(self, moment: int) -> int:
        return bisect_left(self._entries, moment, key=lambda each: each.moment)

    def _step_to(self, world: "World", tick: int, lengths: dict[int, float]) -> None:
        while world.ticks < tick:
            try:
                world.step(lengths.get(world.ticks))
            except UserCodeError:
                if world.ticks not in self._faulty:
                    raise

    # Following a world

    def _follow(self, world: "World") -> None:
        self._world = world
        journal = world._journal or Journal(world)
        journal.look_at_states()
        journal.recordings.append(self)
        journal.settle()

    def _catch_up(self) -> None:
        if self._world is not None and self._world._journal and not self._world._engine.stepping:
            self._world._journal.look_at_states()

    def _note(self, entry: Input, by_callback: bool) -> None:
        self._last = entry.tick
        moment = 2 * entry.tick + (not by_callback or entry.tick == self._since)
        self._entries.append(_Entry(moment, entry))
        self._input_bytes += _size(entry)

    def _stepped(self, tick: int, faulty: bool, settled: bool) -> None:
        """``settled`` is false for a step that a callback took, after which more callbacks may run."""
        world = self._world
        assert world is not None
        self._last = world.ticks
        if faulty:
            self._faulty.add(tick)
        if settled and world.ticks - self._snapshots[-1].tick >= self._every:
            try:
                self._keep(world.fork())
            except WittingError as error:
                self.stop()
                raise WittingError(f"the recording has stopped at tick {self._last:,}: {error}") from error
            self._trim()

    def _keep(self, world: "World") -> None:
        state = snapshot.whole_state(world._engine, saving=False)
        if self._snapshots and self._snapshots[-1].world.space is world.space:
            del state["space"]
        size = _WORLD_BYTES + _size(state)
        self._snapshots.append(_Snapshot(world.ticks, world, size))
        self._snapshot_bytes += size

    def _trim(self) -> None:
        """Drop the oldest snapshots. Their inputs still serve ``replay``, and go only when they take half."""
        while self.megabytes > self._megabytes:
            if self._input_bytes / 2**20 > self._megabytes / 2 and self._since < self.first:
                cut, self._since = self._index(2 * self.first + 1), self.first
                self._input_bytes -= sum(_size(entry.input) for entry in self._entries[:cut])
                self._entries = self._entries[cut:]
                self._faulty = {tick for tick in self._faulty if tick > self._since}
            elif len(self._snapshots) > 2:
                self._snapshot_bytes -= self._snapshots.pop(0).size
            else:
                break

    # Files

    def save(self, path: Any) -> None:
        """Write it to one file. As in a save, users' functions are written by name."""
        self._catch_up()
        worlds = [each.world for each in self._snapshots]
        span = {"since": self._since, "last": self._last, "faulty": sorted(self._faulty)}
        limits = {"every": self._every, "megabytes": self._megabytes}
        saves.write(recordingfile.to_state(worlds, self._entries) | span | limits, path, saves.RECORDING)

    @classmethod
    def load(cls, path: Any, plugins: Any = (), *, threads: int | None = None) -> Self:
        """Open a recording. ``plugins`` are as for ``World.load``."""
        from witting.world.world import World, thread_count

        found, count = Plugins(plugins), thread_count(threads)
        state, recording = saves.read(path, saves.RECORDING), object.__new__(cls)
        with snapshot.blaming(path):
            recording._begin(state["every"], state["megabytes"])
            for world in recordingfile.worlds(state, World, count, found):
                recording._keep(world)
            recording._since = checks.whole(state["since"], "its start", 0, recording.first)
            recording._last = checks.whole(state["last"], "its end", recording._snapshots[-1].tick)
            recording._faulty = set(state["faulty"])
            recording._entries = [_Entry(*each) for each in recordingfile.entries(state, found)]
        recording._input_bytes = sum(_size(entry.input) for entry in recording._entries)
        return recording

    @staticmethod
    def is_file(path: Any) -> bool:
        """Whether a file is a recording, and not a save or anything else. It reads only the zip's listing."""
        return saves.kind_of(path) == saves.RECORDING


def _size(value: Any) -> int:
    """About how many bytes a value holds alone."""
    if isinstance(value, np.ndarray):
        return value.nbytes + 2 * _VALUE_BYTES
    if isinstance(value, dict):
        return 3 * _VALUE_BYTES + sum(map(_size, value.values()))
    if isinstance(value, list | tuple) and not isinstance(value, Members):
        return _VALUE_BYTES + sum(map(_size, value))
    return _VALUE_BYTES
