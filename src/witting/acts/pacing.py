"""Walking through rooms: along a deck, and through the openings in its walls."""

from witting.acts.act import Act
from witting.acts.planning import Plans
from witting.core.clock import SECOND
from witting.core.compile import Array, kernel, steady
from witting.core.intents import DONE, FAILED
from witting.minds.knowledge import Knowledge
from witting.truth.truth import Truth


class RoomsWalk(Act):
    """It fails where a door or a lift is in the way, for those have to be used. One who is held stays put."""

    aims = True

    def __init__(self, truth: Truth, knowledge: Knowledge, plans: Plans, move: bool) -> None:
        super().__init__(truth, knowledge)
        self._plans, self._move = plans, move

    def perform(self, ids: Array) -> None:
        things, common, agenda, plans = self.truth.things, self.truth.common, self.agenda, self._plans
        things.settle()
        walkers = things.look, things.version, things.traits, plans.walk, plans.heading
        rooms, seconds = common.space.plan_view[0], common.clock.dt / SECOND
        _pace(ids, agenda.intent, agenda.outcome, *walkers, rooms, seconds, self._move)


@steady
@kernel
def _pace(
    ids: Array,
    intents: Array,
    outcome: Array,
    look: Array,
    version: Array,
    traits: Array,
    walks: Array,
    heading: Array,
    rooms: Array,
    seconds: float,
    move: bool,
) -> None:
    """With ``move`` false, the host has brought a walker to its goal once it is within half a unit."""
    for who in ids:
        thing, intent, walk, goal = look[who], intents[who], walks[who], rooms[intents[who].to]
        if goal.stretch != rooms[thing.spot].stretch:
            outcome[who] = FAILED
            continue
        if intent.y == 0:
            intent.x, intent.y = (goal.left + goal.right) / 2, goal.y
        intent.next, intent.next_x, intent.next_y = intent.to, intent.x, intent.y
        speed = intent.speed if intent.speed == intent.speed else traits[who].speed
        away = intent.x - thing.x
        if away != 0:
            heading[who] = 0.0 if away > 0 else 180.0
        if not move:
            intent.speed = speed
        elif thing.holder < 0 and (away != 0 or thing.spot != intent.to):
            stride = min(abs(away), speed * seconds)
            if stride == abs(away):
                thing.x, thing.spot = intent.x, intent.to
            else:
                thing.x += stride if away > 0 else -stride
                while not rooms[thing.spot].left <= thing.x <= rooms[thing.spot].right:
                    onward = rooms[thing.spot].beside[1 if away > 0 else 0]
                    if onward < 0 or thing.spot == intent.to:
                        break
                    thing.spot = onward
            version[who] += 1
            walk.walked, walk.along = walk.walked + stride, walk.along + stride
        if thing.spot == intent.to and abs(intent.x - thing.x) <= (0.0 if move else 0.5):
            outcome[who], walk.along = DONE, 0.0
