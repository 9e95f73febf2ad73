"""The hand: the first thing tagged ``hand``, which stands for the user in a world of creatures."""

from typing import Any

import numpy as np

from witting.core.names import Name
from witting.world.world import World

HAND = "hand"


def hand_of(world: World) -> Name | None:
    tags, common = world._engine.truth.things.traits["tags"], world._engine.common
    worn = [symbol for symbol in np.unique(tags).tolist() if HAND in (common.symbols[symbol] or ())]
    found = np.flatnonzero(np.isin(tags, worn))
    return common.names.of[found[0]] if len(found) else None


def move_hand(world: World, position: Any) -> None:
    if (hand := hand_of(world)) is not None:
        world.place(hand, position)
