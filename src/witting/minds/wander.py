"""A mind that strolls about."""

import math

import numpy as np
from pydantic import Field

from witting.core.clock import SECOND
from witting.core.compile import Array, kernel, wide
from witting.core.intents import GO, SOUND, UNDER_WAY
from witting.core.maths import exp
from witting.core.settings import Lifetime, Whole
from witting.core.streams import draw
from witting.minds.knowledge import Knowledge
from witting.minds.system import Mind, MindSystem
from witting.space.cells import centre_of
from witting.space.level.geometry import Geometry
from witting.space.level.surface import centre_of as centre_of_floor
from witting.space.level.surface import columns_near

_TRIES = 8


class Wander(Mind):
    """Walks to one random spot after another: a cell nearby, or a neighbouring place."""

    keyword = "wander"

    radius: Whole = Field(default=12, ge=1, le=16384)
    """How many cells, or metres in a level, along each axis, it looks for its next goal."""
    call_every: Lifetime | None = None
    """The mean seconds between sounds of the kind ``call``. By default it is silent."""

    @classmethod
    def system(cls, knowledge: Knowledge) -> MindSystem:
        return Wanderers(knowledge)


class Wanderers(MindSystem):
    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge, Wander, goal=np.int32(-1))
        self._call = knowledge.common.symbols.enter("call")

    def decide(self, ids: Array) -> None:
        common, agenda, roster = self.knowledge.common, self.knowledge.agenda, self.roster
        space, own = common.space, self.knowledge.selves.own
        if space.dims == 3:
            _pick_floor(ids, own, roster.settings, agenda.outcome, space.geometry, roster.stream, roster.goal)
        elif space.dims:
            _pick_cells(ids, own, roster.settings, agenda.outcome, space.walkable, roster.stream, roster.goal)
        else:
            links = space.links
            _pick_places(
                ids, own, agenda.outcome, links.first, links.to, links.length, roster.stream, roster.goal
            )
        size, offset = (space.cell_size, space.offset) if space.dims == 2 else (0.0, 0.0)
        seconds = common.clock.dt / SECOND
        _intend(
            ids, roster.settings, roster.goal, roster.stream, size, offset, seconds, self._call, agenda.intent
        )
        if space.dims == 3:
            _aim_at_floor(ids, space.geometry, agenda.intent)


@kernel
def _pick_cells(
    ids: Array, own: Array, settings: Array, outcome: Array, walkable: Array, stream: Array, goal: Array
) -> None:
    for who in ids:
        if goal[who] < 0 or outcome[who] != UNDER_WAY:
            goal[who], radius = -1, settings[who].radius
            left, top = max((own[who].spot & 0xFFFF) - radius, 0), max((own[who].spot >> 16) - radius, 0)
            right = min((own[who].spot & 0xFFFF) + radius + 1, walkable.shape[1])
            bottom = min((own[who].spot >> 16) + radius + 1, walkable.shape[0])
            for _ in range(_TRIES):
                x, y = (
                    left + int(draw(stream, who) * (right - left)),
                    top + int(draw(stream, who) * (bottom - top)),
                )
                if walkable[y, x]:
                    goal[who] = y << 16 | x
                    break


@kernel
def _pick_floor(
    ids: Array, own: Array, settings: Array, outcome: Array, geo: Geometry, stream: Array, goal: Array
) -> None:
    """A cell that can be walked to, on any storey."""
    for who in ids:
        if goal[who] < 0 or outcome[who] != UNDER_WAY:
            goal[who] = -1
            left, right, top, bottom = columns_near(geo, own[who].x, own[who].y, float(settings[who].radius))
            for _ in range(_TRIES if left < right and top < bottom else 0):
                row = (top + int(draw(stream, who) * (bottom - top))) * geo.across
                first, stop = geo.first[row + left], geo.first[row + right]
                spot = first + int(draw(stream, who) * (stop - first))
                if first < stop and geo.cells[spot].region == geo.cells[own[who].spot].region:
                    goal[who] = spot
                    break


@kernel
def _aim_at_floor(ids: Array, geo: Geometry, intents: Array) -> None:
    for who in ids:
        if intents[who].kind == GO:
            intents[who].x, intents[who].y, intents[who].z = centre_of_floor(geo, wide(intents[who].to))


@kernel
def _pick_places(
    ids: Array, own: Array, outcome: Array, first: Array, to: Array, length: Array, stream: Array, goal: Array
) -> None:
    for who in ids:
        if goal[who] < 0 or outcome[who] != UNDER_WAY:
            start, stop, ways = first[own[who].spot], first[own[who].spot + 1], 0
            for link in range(start, stop):
                ways += length[link] < math.inf
            goal[who], chosen = -1, int(draw(stream, who) * ways)
            for link in range(start, stop):
                if length[link] < math.inf:
                    if chosen == 0:
                        goal[who] = to[link]
                    chosen -= 1


@kernel
def _intend(
    ids: Array,
    settings: Array,
    goal: Array,
    stream: Array,
    cell_size: float,
    offset: float,
    seconds: float,
    call: int,
    intents: Array,
) -> None:
    for who in ids:
        intent, every = intents[who], settings[who].call_every
        if every > 0 and draw(stream, who) >= exp(-seconds / every):
            intent.kind, intent.what = SOUND, call
        elif goal[who] >= 0:
            intent.kind, intent.to = GO, goal[who]
            intent.x, intent.y = centre_of(goal[who], cell_size, offset)
