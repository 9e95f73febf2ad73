"""Sorting subjects into kinds, by their names, their crowds' names and their tags."""

from collections.abc import Sequence

import numpy as np

from witting.core.common import Common
from witting.core.compile import Array
from witting.core.names import DOOR, SOUND, Name
from witting.core.percepts import THING
from witting.world.world import World

DOORS, SOUNDS, OTHER = "door", "sound", "other"
#: Marks a place, a door or a sound, which is never one of the ``OTHER`` things.
NO_THING = 1 << 62
#: Marks a place or a door. It is on everyone's map, so perceiving it gives no location fact.
FIXED = 1 << 61
MARKS = NO_THING | FIXED


def crowd_of(name: str | int) -> str:
    """The name without its number, which a crowd's members share."""
    return str(name).rstrip("0123456789")


def tags_of(world: World, seeming: bool = False) -> dict[Name, tuple[str, ...]]:
    """Each thing's tags, or those that it is ``seeming`` to have."""
    things, common = world._engine.truth.things, world._engine.common
    ids = np.flatnonzero(things.traits["kind"] == THING)
    worn = (things.look["guise"] if seeming else things.traits["tags"])[ids].tolist()
    tags = {symbol: common.symbols[symbol] or () for symbol in set(worn)}
    return {common.names.of[who]: tags[symbol] for who, symbol in zip(ids.tolist(), worn, strict=True)}


class Kinds:
    """Masks with a bit for each kind: ``named`` by id, and ``tagged`` by the symbol of a list of tags."""

    def __init__(self, common: Common, kinds: Sequence[str]) -> None:
        self._common, self._bits = common, {kind: 1 << index for index, kind in enumerate(kinds)}
        self.other = self._bits.get(OTHER, 0)
        self.named = self.tagged = np.zeros(0, np.int64)

    def catch_up(self) -> None:
        """Cover the names and symbols that the world has gained."""
        names, symbols = self._common.names.of, self._common.symbols
        if len(self.named) < len(names):
            self.named = np.append(self.named, [self._of_name(name) for name in names[len(self.named) :]])
        if len(self.tagged) < len(symbols.texts):
            values = map(symbols.__getitem__, range(len(self.tagged), len(symbols.texts)))
            self.tagged = np.append(self.tagged, [self._of_tags(value) for value in values])

    def _of_name(self, name: str | int) -> int:
        text, space = str(name), self._common.space
        bits = self._bits.get(text, 0) | self._bits.get(crowd_of(text), 0)
        if text.startswith(DOOR):
            return bits | self._bits.get(DOORS, 0) | MARKS
        if text.startswith(SOUND):
            return bits | self._bits.get(SOUNDS, 0) | NO_THING
        return bits | MARKS * (not space.dims and name in space)

    def _of_tags(self, tags: object) -> int:
        listed = tags if isinstance(tags, tuple) else ()
        return sum({self._bits.get(tag, 0) for tag in listed if isinstance(tag, str)})

    def truly(self, traits: Array) -> Array:
        """Each id's mask by its true tags, and zero for what is not in the world."""
        self.catch_up()
        count = min(len(traits), len(self.named))
        masks = (self.named[:count] | self.tagged.take(traits["tags"][:count])) & ~MARKS
        return np.where(traits["kind"][:count], masks, 0)
