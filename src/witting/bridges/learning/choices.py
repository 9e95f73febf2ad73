"""A saga's choices, as its hero's actions; or else a game's moves, as its player's."""

from witting.bridges.learning.design import CHOICE, Design
from witting.core.compile import Array
from witting.core.names import Name
from witting.world.world import World


class Choices:
    """They are open to the first life's hero or the player alone, and only while they are on offer."""

    def __init__(self, world: World, design: Design, names: list[Name]) -> None:
        self._world, self._hero = world, design.hero
        chooser = design.player if design.hero is None else design.hero
        self._row = -1 if chooser is None else names.index(chooser)
        self._keys = {
            at: design.choices[each.which] for at, each in enumerate(design.actions) if each.aim == CHOICE
        }

    def _offered(self) -> set[str]:
        saga, game = self._world.saga, self._world.game
        if game and self._hero is None:
            return {move.name for move in game.moves if move.open}
        return {offer.key for offer in saga.choices} if saga and self._hero in self._world else set()

    def mark(self, masks: Array) -> None:
        offered = self._offered()
        masks[:, list(self._keys)] = 0
        masks[self._row, list(self._keys)] = [key in offered for key in self._keys.values()]

    def make(self, chosen: Array, live: Array) -> None:
        key = self._keys.get(chosen[self._row])
        if key is not None and live[self._row] and key in self._offered():
            (self._world.make_move if self._hero is None else self._world.choose)(key)
