"""Inspecting objects, and pushing them."""

import numpy as np

from witting.acts.act import ARMS_LENGTH, Act
from witting.core.compile import Array
from witting.core.encounters import INSPECTING
from witting.core.intents import DONE, FAILED, GO
from witting.core.predicates import BLOCKS
from witting.truth.truth import Truth


class Inspect(Act):
    """A close look at a ``target`` that is inspectable, which may reveal what consuming it would do."""

    reach = ARMS_LENGTH

    def perform(self, ids: Array) -> None:
        self.agenda.outcome[ids] = FAILED
        if objects := self.truth.objects:
            objects.survey()
            targets = self.agenda.intent["target"][ids]
            able = (targets >= 0) & objects.sorts["inspectable"][objects.sort[targets]]
            ids, targets = ids[able], targets[able]
            objects.affect(ids, targets, INSPECTING, np.ones(len(ids)))
            self.agenda.outcome[ids] = DONE
            self.truth.announce("inspected", ids, targets)


def push(truth: Truth, movable: Array, walkers: Array, intents: Array, walks: Array) -> None:
    """Move on by a cell each of these objects that someone has just walked into, if there is room."""
    grid, things = truth.common.space, truth.things
    walkers = walkers[intents["kind"][walkers] == GO]
    movable, walk = movable[things.look["holder"][movable] < 0], walks.take(walkers)
    reached = np.where(walk["contact"] >= 0, walk["contact"], things.look["spot"][walkers])
    pushing = (
        (reached == walk["step"]) & (reached != walk["here"]) & np.isin(reached, things.look["spot"][movable])
    )
    if not pushing.any():
        return
    taken = set(
        things.look["spot"][things.value[:, BLOCKS] != 0].tolist() if things.used >> BLOCKS & 1 else ()
    )
    at = dict(zip(things.look["spot"][movable].tolist(), movable.tolist(), strict=True))
    for who, here, spot in zip(
        *(each[pushing].tolist() for each in (walkers, walk["here"], reached)), strict=True
    ):
        beyond = 2 * spot - here
        free = 0 <= beyond >> 16 < grid.height and beyond & 0xFFFF < grid.width and beyond not in taken
        if free and beyond not in at and at.get(spot, who) != who and _is_open(truth, spot, beyond):
            thing = at[beyond] = at.pop(spot)
            things.put(np.array([thing], np.uint32), *grid.locate_many([grid.centre(beyond)]))
            truth.announce("pushed", np.array([who]), np.array([thing]))


def _is_open(truth: Truth, spot: int, beyond: int) -> bool:
    grid = truth.common.space
    route = grid.route(grid.centre(spot), grid.centre(beyond))
    return bool(route and len(route.points) == 2 and not truth.doors.shut[beyond >> 16, beyond & 0xFFFF])
