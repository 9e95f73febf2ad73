"""Inspecting objects, pushing them, and catching someone."""

import numpy as np

from witting.acts.act import ARMS_LENGTH, Act
from witting.core.compile import Array, kernel
from witting.core.encounters import INSPECTING
from witting.core.intents import DONE, FAILED, GO
from witting.core.predicates import BLOCKS
from witting.minds.knowledge import Grab, Knowledge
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
    grid, things, pushers = truth.common.space, truth.things, np.empty_like(walkers)
    spots = things.look["spot"][movable]
    spots.sort()
    pushers = pushers[: _find_pushers(walkers, intents, walks, things.look, spots, pushers)]
    if not len(pushers):
        return
    movable = movable[things.look["holder"][movable] < 0]
    spots = things.look["spot"][movable]
    blockers = things.having(BLOCKS)
    taken = set(things.look["spot"][blockers[things.value[blockers, BLOCKS] != 0]].tolist())
    at = dict(zip(spots.tolist(), movable.tolist(), strict=True))
    for who, (here, spot) in zip(pushers.tolist(), walks[pushers][["here", "step"]].tolist(), strict=True):
        beyond = 2 * spot - here
        if (
            at.get(spot, who) != who
            and beyond not in taken
            and beyond not in at
            and _is_open(truth, spot, beyond)
        ):
            thing = at[beyond] = at.pop(spot)
            things.put(np.array([thing], np.uint32), *grid.locate_many([grid.centre(beyond)]))
            truth.announce("pushed", np.array([who]), np.array([thing]))


@kernel
def _find_pushers(ids: Array, intents: Array, walks: Array, look: Array, spots: Array, pushers: Array) -> int:
    """List those who have just stepped to one of these sorted spots. NumPy's search is slow to compile."""
    count = 0
    for who in ids:
        walk = walks[who]
        reached = walk.contact if walk.contact >= 0 else look[who].spot
        low, size = 0, len(spots)
        while size > 1:
            low, size = low + size // 2 * (spots[low + size // 2] <= reached), size - size // 2
        if spots[low] == reached and intents[who].kind == GO and reached == walk.step != walk.here:
            pushers[count] = who
            count += 1
    return count


def _is_open(truth: Truth, spot: int, beyond: int) -> bool:
    grid = truth.common.space
    if not (0 <= beyond >> 16 < grid.height and beyond & 0xFFFF < grid.width):
        return False
    route = grid.route(grid.centre(spot), grid.centre(beyond))
    return bool(route and len(route.points) == 2 and not truth.doors.shut[beyond >> 16, beyond & 0xFFFF])


def catch(truth: Truth, knowledge: Knowledge, grab: Grab) -> None:
    """Report as ``caught`` the subjects that are in truth within reach."""
    truth.things.settle()
    look, ids, subjects = truth.things.look, grab.ids, grab.subjects
    held = (look["shows"][subjects] != 0) & (truth.things.apart(ids, subjects) <= grab.reach)
    grab.holding[ids] = held
    if held.any():
        knowledge.news.append(("caught", ids[held], subjects[held]))
