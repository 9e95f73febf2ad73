"""A saga's choices, as its hero's actions."""

from witting.bridges.learning.design import CHOICE, Design
from witting.core.compile import Array
from witting.core.names import Name
from witting.world.world import World


class Choices:
    """They are open to the first life's hero alone, and only while the story offers them."""

    def __init__(self, world: World, design: Design, names: list[Name]) -> None:
        self._world, self._hero = world, design.hero
        self._row = names.index(design.hero) if design.hero is not None else -1
        self._keys = {
            at: design.choices[each.which] for at, each in enumerate(design.actions) if each.aim == CHOICE
        }

    def _offered(self) -> set[str]:
        saga = self._world.saga
        return {offer.key for offer in saga.choices} if saga and self._hero in self._world else set()

    def mark(self, masks: Array) -> None:
        offered = self._offered()
        masks[:, list(self._keys)] = 0
        masks[self._row, list(self._keys)] = [key in offered for key in self._keys.values()]

    def make(self, chosen: Array, live: Array) -> None:
        key = self._keys.get(chosen[self._row])
        if key is not None and live[self._row] and key in self._offered():
            self._world.choose(key)
