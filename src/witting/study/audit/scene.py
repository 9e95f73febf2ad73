"""What is hidden from some characters at one moment, and so may be changed."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from functools import cached_property
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.names import Name
from witting.core.percepts import THING
from witting.memory.reading import distances
from witting.world import World

#: One change: a thing's name, and words for what about it changed, with ``{}`` where the name goes.
Aspect = tuple[Name, str]
_ROWS = ("look", "version", "traits", "value", "form")


class Scene:
    """The ``spared`` are the characters under test, and ``sensed`` is what they perceive.

    With ``undoing``, changes are only for one decision, and each says there how to take it back. With
    ``only``, no other changes are made, which is how a leak is traced to one. The ``favoured`` are the
    things that a mind is known to look up. The ``unnoticed`` are those of ``sensed`` that are only
    glimpsed, which shows where they are and nothing else.
    """

    def __init__(
        self,
        world: World,
        spared: list[Name],
        sensed: Collection[Name],
        most: int,
        only: Collection[Aspect] | None,
        undoing: ExitStack | None = None,
        favoured: Collection[Name] = (),
        unnoticed: Collection[Name] = (),
    ) -> None:
        self.world, self.engine, self.things = world, world._engine, world._engine.truth.things
        self.spared = [name for name in spared if name in world]
        self._sensed, self._most, self._only, self._undoing = sensed, most, only, undoing
        self._favoured, self.unnoticed = favoured, unnoticed
        self.changed: list[Aspect] = []
        self.things.settle()
        for column in ("value", "form"):
            self.things.widen(column, len(self.engine.common.predicates.names))

    @property
    def lasting(self) -> bool:
        return self._undoing is None

    def id(self, name: Name) -> int:
        return self.engine.common.names.find(name)

    def rng(self, name: Name) -> random.Random:
        """Each thing has its own draws, so that leaving one unchanged does not alter the others."""
        return random.Random(f"{self.world.ticks} {name!r}")

    def may(self, name: Name, words: str) -> bool:
        """Ask before each change. The thing's own rows are put back by themselves."""
        if self._only is not None and (name, words) not in self._only:
            return False
        self.changed.append((name, words))
        if not self.lasting and 0 <= (who := self.id(name)) < len(self.things.look):
            self.afterwards(self._put_back, who, [getattr(self.things, each)[who].copy() for each in _ROWS])
        return True

    def afterwards(self, undo: Callable[..., Any], *args: Any) -> None:
        if self._undoing is not None:
            self._undoing.callback(undo, *args)

    def _put_back(self, who: int, rows: list[Array]) -> None:
        for column, row in zip(_ROWS, rows, strict=True):
            getattr(self.things, column)[who] = row
        self.things.holders_changed()
        self.things.revision += 1

    def hidden(self, kinds: int = THING) -> list[Name]:
        """What none of the spared senses, holds or is inside."""
        return self._sample(kinds, self._apart & ~self._in_view)

    def seen(self, kinds: int = THING) -> list[Name]:
        """What they do sense, which may still have its secrets."""
        return self._sample(kinds, self._apart & self._in_view)

    def others(self) -> Iterator[Name]:
        """The other characters, sensed or not."""
        return (
            name for name in self.hidden() + self.seen() if self.things.traits["character"][self.id(name)]
        )

    def knows(self, name: Name, predicate: str) -> bool:
        return any(self.world[each].knows(name, predicate) for each in self.spared)

    @cached_property
    def _in_view(self) -> Array:
        mask = np.zeros(len(self.things.look), np.bool_)
        mask[[who for who in map(self.id, self._sensed) if 0 <= who < len(mask)]] = True
        return mask

    @cached_property
    def _apart(self) -> Array:
        holders, own = self.things.look["holder"], [self.id(name) for name in self.spared]
        mask: Array = ~np.isin(holders, own)
        for who in own:
            if not self.world.space.dims:
                mask[self.engine.truth.places[self.things.look["spot"][who]]] = False
            while who >= 0:
                mask[who], who = False, holders[who]
        return mask

    def _sample(self, kinds: int, mask: Array) -> list[Name]:
        """The ``favoured`` come first. Of too many others: some nearest, some rarest, and some by chance."""
        ids = np.flatnonzero(mask & (self.things.traits["kind"] & kinds > 0))
        rank = 1.0 - 3 * np.isin(ids, [self.id(name) for name in self._favoured])
        if len(ids) > self._most:
            away = distances(self.world.space, self.world[self.spared[0]].position, self.things.look[ids])
            for measure in (away, _commonness(self.world)[ids]):
                rank[np.argsort(measure, kind="stable")[: self._most // 3]] -= 1
            rank += np.random.default_rng(self.world.ticks).random(len(ids))
        names = self.engine.common.names.of
        return [names[who] for who in ids[np.argsort(rank, kind="stable")[: self._most]].tolist()]


def _commonness(world: World) -> Array:
    """By id: how many names differ from this one only in their number: ``player`` is rare, ``v71`` is not."""
    names, kept = world._engine.common.names.of, vars(world).get("_commonness", ())
    if len(kept) != len(names):
        stems = [str(name).rstrip("0123456789,") for name in names]
        counts = Counter(stems)
        kept = vars(world)["_commonness"] = np.array([counts[stem] for stem in stems])
    return np.asarray(kept)
