"""Actions become orders, so an agent keeps its senses, memory and body, and ``why`` tells of them."""

import math

import numpy as np

from witting.bridges.learning.design import AT_KIND, AT_SMELL, MOVE, TURN, Design, template
from witting.bridges.learning.moves import Moves, point_of, spot_ahead
from witting.bridges.learning.observing import Observer
from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.errors import WittingError
from witting.core.intents import FACE, GO, INTENT, UNDER_WAY
from witting.world.engine import Engine

#: ``reach`` is how many paces off its target may be believed to be.
ACTION = record(reach="f8", aim="i4", which="i4")
_WAIT, _NOBODY = 0, np.zeros(0, np.uint32)
#: The most degrees that can be still to turn. From 180 on, the shorter way round would be the wrong one.
_MOST_OWED = 135.0


class Steering:
    """``outcomes`` is how each agent's action ended, if it has."""

    def __init__(self, engine: Engine, design: Design, ids: Array) -> None:
        self._engine, self._design, self._ids = engine, design, ids
        agenda, acts = engine.knowledge.agenda, engine.arbiter.acts
        self._intents = np.array([agenda.encode(template(each.keywords)) for each in design.actions], INTENT)
        self.actions = np.zeros(len(design.actions), ACTION)
        for number, each in enumerate(design.actions):
            kind = each.keywords["kind"]
            reach = acts["get" if kind == "use" else kind].reach
            self.actions[number] = math.inf if reach is None else reach, each.aim, each.which
        self._orders = np.zeros(len(ids), INTENT)
        #: The facing at which each agent's turn ends, or NaN. A turn can outlast its action.
        self._turns = np.full(len(ids), math.nan)
        self.outcomes = np.zeros(len(ids), np.uint8)
        engine.decision.stop(ids)

    def choose(self, chosen: Array, masks: Array, live: Array, observer: Observer, moves: Moves) -> None:
        """Take up new actions. One that was masked is a wait, as is that of an agent who is not live."""
        things, aims = self._engine.truth.things, (observer.aims, observer.trails)
        tables = self.actions, self._intents, *aims, moves, things.look, things.traits
        wrong = _choose(self._ids, chosen, masks, live, *tables, self._orders, self._turns, self.outcomes)
        if wrong >= 0:
            name, last = self._engine.common.names.of[self._ids[wrong]], len(self.actions) - 1
            raise WittingError(f"the action of {name!r} must be from 0 to {last}, not {chosen[wrong]}")

    def step(self, dt: float | None = None) -> None:
        """Step the world. An agent whose action has ended waits, so that its own mind stays out."""
        engine, ids = self._engine, self._ids
        agenda, traits = engine.knowledge.agenda, engine.truth.things.traits
        columns = agenda.intent, agenda.order, agenda.ordered, agenda.outcome
        if _hold(ids, traits, self._orders, self._turns, self.outcomes, self._intents, *columns):
            engine.decision.stop(_NOBODY)  # So that it lists its actors anew.
        if engine.world._journal:
            self._order_each()
        engine.world.step(dt)
        _note_outcomes(ids, engine.truth.things.traits, agenda.outcome, self._turns, self.outcomes)

    def _order_each(self) -> None:
        """The same orders through the world, so that a recording has them."""
        world, agenda = self._engine.world, self._engine.knowledge.agenda
        for who in self._ids[self._engine.truth.things.traits["kind"][self._ids] != 0].tolist():
            world.order(self._engine.common.names.of[who], agenda.decode(who, agenda.order[who]))


@steady
@kernel
def _choose(
    ids: Array,
    chosen: Array,
    masks: Array,
    live: Array,
    actions: Array,
    intents: Array,
    aims: Array,
    trails: Array,
    moves: Moves,
    look: Array,
    traits: Array,
    orders: Array,
    turns: Array,
    outcomes: Array,
) -> int:
    """Returns the first live agent whose number is no action, and then changes nothing; else -1."""
    for agent in range(len(ids)):
        if live[agent] and not 0 <= chosen[agent] < len(actions):
            return agent
    for agent in range(len(ids)):
        who = ids[agent]
        allowed = live[agent] and traits[who].kind and masks[agent, chosen[agent]]
        number, goal = chosen[agent] if allowed else _WAIT, -1
        orders[agent], outcomes[agent] = intents[number], UNDER_WAY
        order, action = orders[agent], actions[number]
        if action.aim == MOVE:
            goal = spot_ahead(moves, wide(look[who].spot), wide(action.which))
        elif action.aim == AT_SMELL:
            goal = trails[agent, action.which]
        elif action.aim == AT_KIND:
            order.target = aims[agent, action.which].subject
        if action.aim == TURN:
            order.facing = turns[agent] = _turned(traits[who].facing, turns[agent], action.which)
        elif not live[agent] or order.kind in (GO, FACE) or not math.isnan(order.facing):
            turns[agent] = math.nan
        if goal >= 0:
            order.to = goal
            order.x, order.y, order.z = point_of(moves, wide(goal))
        elif action.aim == MOVE:
            orders[agent] = intents[_WAIT]
    return -1


@inline
def _turned(facing: float, under_way: float, degrees: int) -> float:
    """Where a turn ends: it adds to one that is under way, unless too much would then be left to turn."""
    if math.isnan(under_way):
        return (facing + degrees) % 360.0
    owed = (under_way - facing + 180.0) % 360.0 - 180.0
    return (under_way + degrees) % 360.0 if abs(owed + degrees) <= _MOST_OWED else under_way


@steady
@kernel
def _hold(
    ids: Array,
    traits: Array,
    orders: Array,
    turns: Array,
    outcomes: Array,
    intents: Array,
    intent: Array,
    order: Array,
    ordered: Array,
    outcome: Array,
) -> bool:
    """Do as ``Decision.order`` does. Returns whether anyone had no order before."""
    new = False
    for agent in range(len(ids)):
        who = ids[agent]
        if traits[who].kind:
            intent[who] = order[who] = orders[agent] if outcomes[agent] == UNDER_WAY else intents[_WAIT]
            if not math.isnan(turns[agent]):
                intent[who].facing = order[who].facing = turns[agent]
            new |= not ordered[who]
            ordered[who], outcome[who] = True, UNDER_WAY
    return new


@steady
@kernel
def _note_outcomes(ids: Array, traits: Array, outcome: Array, turns: Array, outcomes: Array) -> None:
    for agent in range(len(ids)):
        if not math.isnan(turns[agent]) and traits[ids[agent]].facing == turns[agent] % 360.0:
            turns[agent] = math.nan
        if outcomes[agent] == UNDER_WAY:
            outcomes[agent] = outcome[ids[agent]]
