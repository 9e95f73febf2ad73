"""Walking to a noise on a grid, where the middle of its region may lie in a wall."""

import math
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.intents import GO
from witting.core.names import SOUND
from witting.core.predicates import LOCATION
from witting.memory.recall import ANY
from witting.minds.knowledge import Knowledge


def aim_at_floor(knowledge: Knowledge, ids: Array) -> None:
    """Send those who would walk into the middle of such a region to its nearest floor instead."""
    grid, facts, intents = knowledge.common.space, knowledge.facts, knowledge.agenda.intent
    if grid.dims != 2 or facts.stories.count == 1:
        return
    going = ids[(intents["kind"][ids] == GO) & ~knowledge.agenda.ordered[ids]]
    names, goals = knowledge.common.names.of, intents["to"][going]
    walled = ~grid.walkable[np.maximum(goals, 0) >> 16, np.maximum(goals, 0) & 0xFFFF]
    for who in going[np.where(goals < 0, intents["target"][going] >= 0, walled)].tolist():
        intent = intents[who]
        aimed = intent["to"] < 0
        if not facts.has(who) or (aimed and not str(names[intent["target"]]).startswith(SOUND)):
            continue
        known = facts.recall(who, int(intent["target"]) if aimed else ANY, 1 << LOCATION)
        for fact in known if aimed else known[known["spot"] == intent["to"]]:
            if radius := facts.stories.rows["radius"].item(fact["story"]):
                _redirect(grid, intent, fact, radius)
                break


def _redirect(grid: Any, intent: Any, fact: Any, radius: float) -> None:
    row, column = divmod(int(fact["spot"]), 1 << 16)
    if grid.walkable[row, column]:
        return
    reach, middle = math.ceil(radius / grid.cell_size), (fact["x"], fact["y"])
    top, left = max(row - reach, 0), max(column - reach, 0)
    floor = np.argwhere(grid.walkable[top : row + reach + 1, left : column + reach + 1]).tolist()
    spots = [(top + down) << 16 | (left + across) for down, across in floor]
    if spots:
        intent["to"] = spot = min(spots, key=lambda each: math.dist(grid.centre(each), middle))
        intent["x"], intent["y"] = grid.centre(spot)
