"""The truth, for a critic and for people: as a vector, as text and as a picture."""

import math
from typing import Any

import numpy as np

from witting.bridges.learning.design import Design
from witting.bridges.learning.kinds import Kinds
from witting.bridges.learning.observing import bounds
from witting.core.compile import Array
from witting.core.percepts import THING
from witting.core.predicates import SYMBOL
from witting.world.engine import Engine

RENDER_MODES = ("ansi", "human", "rgb_array")
#: The most cells across a plan, and about the most pixels across a picture.
_MOST_CELLS, _PIXELS = 512, 512
#: The cells across a place's box.
_BOX = 4
_WALL, _FLOOR, _DOOR, _THING, _CHARACTER, _AGENT = range(6)
_LETTERS = np.array(list("#.+*c@"))
_COLOURS = np.array(
    [(34, 37, 46), (222, 219, 208), (150, 98, 48), (60, 150, 90), (205, 70, 60), (40, 100, 220)], np.uint8
)


class TrueState:
    """A row for each agent, and then for the oldest of the other things and doors, with some to spare."""

    def __init__(self, engine: Engine, design: Design, agents: int) -> None:
        count = len(engine.truth.things.present)
        self._design, self._rows = design, max(count, agents) + count // 4 + 8
        where = ["x", "z", "y"] if design.axes == 3 else ["x", "y"][: design.axes]
        self.columns = ["present", *where, *["facing.cos", "facing.sin"] * bool(where)]
        self.columns += [f"in.{name}" for name in design.places] + [f"is.{kind}" for kind in design.kinds]
        self.columns += [f"body.{name}" for name in design.levels] + design.attributes
        self.shape = (self._rows * len(self.columns),)

    def of(self, engine: Engine, agents: Array, kinds: Kinds) -> Array:
        things, bodies, design, common = engine.truth.things, engine.truth.bodies, self._design, engine.common
        things.settle()
        ids = np.concatenate([agents, things.present[~np.isin(things.present, agents)]])[: self._rows]
        look, traits, (low, high) = things.look[ids], things.traits[ids], bounds(common.space)
        points = np.column_stack([look[axis] for axis in "xyz"])
        scaled = 2 * (points - low) / np.maximum(high - low, 1e-6) - 1
        angles = np.radians(traits["facing"])
        columns = [
            traits["kind"] != 0,
            *scaled.T[: design.axes],
            *[np.cos(angles), np.sin(angles)] * bool(design.axes),
        ]
        columns += [look["spot"] == spot for spot in range(len(design.places))]
        masks = kinds.truly(things.traits)[ids]
        masks[(masks == 0) & (traits["kind"] == THING)] = kinds.other
        columns += [masks >> bit & 1 for bit in range(len(design.kinds))]
        bodies.fit(len(common.names))
        none = np.zeros(len(ids))
        columns += [
            bodies.level[ids, bodies.names.index(name)] if name in bodies.names else none
            for name in design.levels
        ]
        for index in map(common.predicates.id, design.attributes):
            value = (
                things.value[ids, index] * (things.form[ids, index] != SYMBOL)
                if things.used >> index & 1
                else none
            )
            columns.append(value / (1 + np.abs(value)))
        state = np.zeros((self._rows, len(self.columns)), np.float32)
        state[: len(ids)] = np.column_stack(columns).clip(-1, 1) * (traits["kind"] != 0)[:, None]
        return state.ravel()


def as_text(engine: Engine, agents: Array) -> str:
    """``@`` is an agent, ``c`` another character, ``*`` a thing and ``+`` a shut door."""
    if engine.common.space.dims:
        return "\n".join("".join(row) for row in _LETTERS[_plan(engine, agents)])
    world, steered = engine.world, {engine.common.names.of[who] for who in agents.tolist()}
    held = {
        place: [f"@{name}" if name in steered else str(name) for name in world[place].contents]
        for place in world.space.names
    }
    return "\n".join(f"{place}: {', '.join(names)}".rstrip() for place, names in held.items())


def as_picture(engine: Engine, agents: Array) -> Array:
    """From above: agents are blue, other characters red, and things green. Places are boxes, in rows."""
    plan = _plan(engine, agents)
    scale = max(_PIXELS // max(plan.shape), 1)
    return _COLOURS[plan].repeat(scale, axis=0).repeat(scale, axis=1)


def _plan(engine: Engine, agents: Array) -> Array:
    things, space = engine.truth.things, engine.common.space
    things.settle()
    ids = np.flatnonzero(things.traits["kind"] == THING)
    marks = np.where(
        np.isin(ids, agents), _AGENT, np.where(things.traits["character"][ids], _CHARACTER, _THING)
    )
    plan, cells = (_boxes, _boxes, _cells, _floor)[space.dims](engine, things.look[ids])
    np.maximum.at(plan, cells, marks)
    return plan


def _cells(engine: Engine, look: Array) -> tuple[Array, Any]:
    plan = np.where(engine.truth.doors.shut, _DOOR, np.where(engine.common.space.walkable, _FLOOR, _WALL))
    return plan, (look["spot"] >> 16, look["spot"] & 0xFFFF)


def _floor(engine: Engine, look: Array) -> tuple[Array, Any]:
    """A level's storeys lie over one another. Its cells are small, so a thing is three across."""
    level = engine.common.space
    floor = level.floor[level.main_spots][:, [2, 0]]
    low, size = floor.min(axis=0), max(2 * level.cell_size, np.ptp(floor, axis=0).max() / _MOST_CELLS)
    plan = np.full((np.ptp(floor, axis=0) // size).astype(int) + 3, _WALL)

    def cells(points: Array) -> Any:
        return tuple(((points - low) // size + 1).astype(int).clip(0, np.array(plan.shape) - 1).T)

    plan[cells(floor)] = _FLOOR
    around = np.mgrid[-1:2, -1:2].reshape(2, -1).T[:, None] * size
    rows, columns = cells(np.column_stack([look["y"], look["x"]]) + around)
    return plan, (rows.T, columns.T)


def _boxes(engine: Engine, look: Array) -> tuple[Array, Any]:
    """Where a place holds more than its box has room for, they share its cells."""
    count, side = len(engine.common.space.names), _BOX
    across = math.ceil(math.sqrt(count))
    plan = np.full((math.ceil(count / across) * (side + 1) + 1, across * (side + 1) + 1), _WALL)

    def cells(spots: Array, seats: Array) -> Any:
        (row, column), (down, along) = np.divmod(spots, across), np.divmod(seats, side)
        return row * (side + 1) + 1 + down, column * (side + 1) + 1 + along

    plan[cells(*np.divmod(np.arange(count * side**2), side**2))] = _FLOOR
    order = np.argsort(look["spot"], kind="stable")
    seats = np.empty(len(look), int)
    seats[order] = np.arange(len(look)) - np.searchsorted(look["spot"][order], look["spot"][order])
    return plan, cells(look["spot"], seats % side**2)
