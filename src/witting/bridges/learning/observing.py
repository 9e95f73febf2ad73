"""Observations and action masks, made from an agent's own pose and body, its percepts and its facts."""

from typing import Any

import numpy as np

from witting.bridges.learning.design import Design
from witting.bridges.learning.features import AIM, NOTHING, PICK, Selves, Shape, observe_all
from witting.bridges.learning.kinds import Kinds
from witting.bridges.learning.moves import Moves
from witting.core.compile import Array
from witting.core.predicates import LOCATION, MOST_PREDICATES, signed
from witting.core.scents import Scents
from witting.core.senses import Nearby
from witting.memory.ledger import FACT
from witting.space.points import pace_of
from witting.space.rooms import Rooms
from witting.world.engine import Engine

#: An age of this many actions is observed as a half.
_HALF_OLD = 10
_NO_SCENTS = Scents()


class Observer:
    """``aims[agent, kind]``, and the spots in ``trails[agent, channel]``, are from the last observation."""

    def __init__(self, engine: Engine, design: Design, ids: Array, action_time: float) -> None:
        self._engine, self._design, self._ids = engine, design, ids
        self.kinds = Kinds(engine.common, design.kinds)
        self.aims = np.zeros((len(ids), len(design.kinds)), AIM)
        self.trails = np.zeros((len(ids), len(design.channels)), np.int64)
        self._picks = np.zeros((len(design.kinds), design.each), PICK)
        self._found = np.zeros(MOST_PREDICATES, FACT)
        attributes, column = (
            map(engine.common.predicates.id, design.attributes),
            np.zeros(MOST_PREDICATES, int),
        )
        mask = 1 << LOCATION
        for index, predicate in enumerate(attributes):
            column[predicate], mask = 4 + (design.axes or 2) + index, mask | 1 << predicate
        sizes = len(design.places), design.axes, design.each, design.feels, signed(mask), self.kinds.other
        scales = pace_of(engine.common.space), float(_HALF_OLD * action_time)
        self._shape = Shape(*sizes, *scales, column, _box(engine.common.space))
        self._known: tuple[int, ...] = ()

    def observe(self, moves: Moves, actions: Array, outcomes: Array, time: float) -> tuple[Array, Array]:
        """New arrays, with a row for each agent. One who has left the world observes zeros, and can wait."""
        engine, design = self._engine, self._design
        things, bodies, facts, common = (
            engine.truth.things,
            engine.truth.bodies,
            engine.knowledge.facts,
            engine.common,
        )
        scents, nearby = _scents_of(engine), engine.perception.senses.get(Nearby.keyword)
        known = len(common.names.of), len(common.symbols.texts), len(bodies.names), len(scents.names)
        if known != self._known:
            self._catch_up(known)
        things.settle()
        danger, warmth = (nearby.roster.danger, nearby.roster.warmth) if nearby else (NOTHING, NOTHING)
        selves = Selves(things.look, things.traits, bodies.level, danger, warmth, scents.whiff)
        seen = np.zeros((len(self._ids), len(design.features)), np.float32)
        masks = np.empty((len(self._ids), len(actions)), np.int8)
        world = selves, facts.ledger, moves, self._shape, actions, common.clock.now, time
        while not observe_all(
            self._ids, outcomes, *world, self._picks, self._found, self.aims, self.trails, seen, masks
        ):
            self._found = np.zeros(2 * len(self._found), FACT)
        return seen, masks

    def _catch_up(self, known: tuple[int, ...]) -> None:
        engine, kinds, design = self._engine, self.kinds, self._design
        kinds.catch_up()
        engine.knowledge.facts.cover_names()
        levels = _indexes(design.levels, engine.truth.bodies.names)
        channels = _indexes(design.channels, _scents_of(engine).names)
        self._shape = self._shape._replace(
            named=kinds.named, tagged=kinds.tagged, levels=levels, channels=channels
        )
        self._known = known


def _scents_of(engine: Engine) -> Scents:
    return engine.knowledge.sensed.scents or _NO_SCENTS


def _indexes(wanted: list[str], names: list[str]) -> Array:
    return np.array([names.index(name) if name in names else -1 for name in wanted], np.int64)


def bounds(space: Any) -> Array:
    """The least and the greatest corner of a space, in the engine's coordinates."""
    if space.dims == 3:
        return np.array(space.bounds)[:, [0, 2, 1]]
    if space.dims:
        return (np.array([(0, 0, 0), (space.width, space.height, 1)]) - space.offset) * space.cell_size  # type: ignore[no-any-return]
    if isinstance(space, Rooms):
        rooms = space.plan_view[0]
        return np.array(
            [(rooms["left"].min(), rooms["y"].min(), 0), (rooms["right"].max(), rooms["y"].max(), 1)]
        )
    return np.array([(0.0, 0.0, 0.0), (1.0, 1.0, 1.0)])


def _box(space: Any) -> Array:
    low, high = bounds(space)
    return np.array([(low + high) / 2, 2 / np.maximum(high - low, 1e-6)])
