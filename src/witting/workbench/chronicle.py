"""What happened in a run: its events, its sounds and its measures."""

import math
from bisect import bisect_right
from collections import Counter
from itertools import chain
from operator import itemgetter
from typing import NamedTuple, Self, TypeVar

import numpy as np

from witting.core.compile import Array
from witting.core.events import Event
from witting.core.names import Name
from witting.memory.speech import AT
from witting.space.points import WHERE
from witting.truth.truth import SOUND
from witting.world.world import World

#: The kind of an entry that tells of something done from the page.
YOURS = "you"
#: The kind of one that tells of an input which a replay's world refused.
SKIPPED = "skipped"
#: With more characters than this, building the commonest events would cost more than the run itself.
MOST_FOLLOWED = 200
_COMMON = ("noticed", "lost", "heard", "gone", "outcome", "told", "awareness", "bumped", "consumed", "door")
#: Any other kind proves common once there have been this many, and one for each tick.
_BURST = 500
_MOST_ENTRIES, _MOST_SAMPLES, _MOST_SOUNDS = 4000, 600, 4000
_MOST_BODIES = 40
#: The ticks between samples grow so that no more characters than this are measured, on average, in each.
_MEASURED_EACH_TICK = 100
_Timed = TypeVar("_Timed", bound=tuple[object, ...])


class Entry(NamedTuple):
    tick: int
    time: float
    kind: str
    text: str
    character: Name | None
    #: What was said, signed or thought.
    words: str | None = None


class Sample(NamedTuple):
    tick: int
    time: float
    #: The world's measures, and how many events of each kind there had been.
    measures: dict[str, float]


class Chronicle:
    """Each list is in order of tick, and bounded. A common kind of event never pushes out a rare one."""

    def __init__(self) -> None:
        self.entries: dict[str, list[Entry]] = {}
        self.counts: Counter[str] = Counter()
        self.samples: list[Sample] = []
        #: At the same ticks: the first few characters' rows of the bodies' levels, by id.
        self.bodies: list[tuple[int, dict[int, Array]]] = []
        self.sounds: list[tuple[int, Array]] = []
        self.kinds: list[str] = []
        self._stride, self._common = 5, set(_COMMON)

    def until(self, tick: int) -> Self:
        """A copy that ends at a tick."""
        twin = type(self)()
        twin.entries = {kind: up_to(entries, tick) for kind, entries in self.entries.items()}
        twin.counts = self.counts - Counter(
            {kind: len(self.entries[kind]) - len(kept) for kind, kept in twin.entries.items()}
        )
        twin.samples, twin.sounds = up_to(self.samples, tick), up_to(self.sounds, tick)
        twin.bodies, twin._stride = up_to(self.bodies, tick), self._stride
        return twin

    def follow(self, world: World) -> None:
        self._world, self._tick = world, -1

    def _listen(self, kinds: list[str]) -> None:
        if kinds != self.kinds:
            for kind in self.kinds:
                self._world.off(kind, self._hear)
            for kind in kinds:
                self._world.on(kind, self._hear)
            self.kinds = kinds

    def leave(self) -> None:
        self._listen([])

    def _hear(self, event: Event) -> None:
        self.note(event.kind, str(event), event.character, event.data.get("words"))

    def note(self, kind: str, text: str, character: Name | None = None, words: str | None = None) -> None:
        entries = self.entries.setdefault(kind, [])
        entries.append(Entry(self._world.ticks, self._world.time, kind, text, character, words))
        self.counts[kind] += 1
        if len(entries) > _MOST_ENTRIES:
            del entries[: _MOST_ENTRIES // 4]

    def look(self) -> None:
        """Take what there is to keep, after a step or an input."""
        world, tick = self._world, self._world.ticks
        waiting = list(world._engine.truth.sounds)
        if len(speech := world._engine.knowledge.facts.speech()):
            waiting.append(_as_sounds(speech))
        if waiting:
            if self.sounds and self.sounds[-1][0] == tick:
                self.sounds.pop()
            self.sounds.append((tick, np.concatenate(waiting, dtype=SOUND)))
            del self.sounds[:-_MOST_SOUNDS]
        if tick != self._tick:
            self._tick, count = tick, len(world._engine.characters)
            if count > MOST_FOLLOWED:
                self._common.update(kind for kind, told in self.counts.items() if told > _BURST + tick)
            self._listen(
                [kind for kind in World.EVENTS if count <= MOST_FOLLOWED or kind not in self._common]
            )
            while self._stride < count / _MEASURED_EACH_TICK:
                self._stride *= 2
            self._sample(tick)

    def _sample(self, tick: int) -> None:
        if not self.samples or (tick % self._stride == 0 and self.samples[-1][0] < tick):
            measures = {name: value for name, value in self._world.metrics().items() if math.isfinite(value)}
            measures |= {f"{kind}_events": count for kind, count in self.counts.items()}
            self.samples.append(Sample(tick, self._world.time, measures))
            bodies = self._world._engine.truth.bodies
            ids = np.flatnonzero(bodies.has.any(axis=1))[:_MOST_BODIES].tolist()
            self.bodies.append((tick, dict(zip(ids, bodies.level[ids].astype(np.float16), strict=True))))
            if len(self.samples) > _MOST_SAMPLES:
                self._stride *= 2
                self.samples = [sample for sample in self.samples if sample[0] % self._stride == 0]
                self.bodies = [sample for sample in self.bodies if sample[0] % self._stride == 0]

    def latest(self, tick: int, kinds: list[str], each: int | None = None) -> list[Entry]:
        """The entries of some kinds up to a tick, newest first, with at most ``each`` of a kind."""
        lists = (up_to(self.entries.get(kind, []), tick)[-(each or 0) :] for kind in kinds)
        return sorted(chain.from_iterable(lists), key=itemgetter(0))[::-1]


def up_to(items: list[_Timed], tick: int) -> list[_Timed]:
    return items[: bisect_right(items, tick, key=itemgetter(0))]


def _as_sounds(speech: Array) -> Array:
    sounds = np.zeros(len(speech), SOUND)
    sounds[WHERE], sounds["loudness"] = speech[AT], speech["loudness"]
    return sounds
