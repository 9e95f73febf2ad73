"""Finding where an agent can stand in a level, and which steps it can take."""

from typing import NamedTuple

import numpy as np

from witting.core.compile import Array, kernel
from witting.core.maths import direction
from witting.space.cells import DIAGONAL, STEP_X, STEP_Y
from witting.space.level.geometry import CELL
from witting.space.level.solids import cut_into_columns, first_of_columns
from witting.space.level.tree import normals

_SLACK = 1e-6
#: What a cell counts for in choosing the main region, so that neither a roof nor a solid's inside wins.
_INDOORS, _FACING_UP = 4, 16


class Agent(NamedTuple):
    """Who walks a level, in metres and degrees, and how wide the cells of its surface are."""

    agent_radius: float
    agent_height: float
    climb: float
    slope: float
    cell_size: float


class Flooring(NamedTuple):
    """As in ``Geometry``, but heights are from the level's corner.

    ``main`` lists the spots of the main region. ``share`` is how much of all gentle ground can be stood on.
    """

    first: Array
    cells: Array
    links: Array
    across: int
    down: int
    main: Array
    share: float


def lay_floor(corners: Array, agent: Agent) -> Flooring:
    """The walkable surface of some triangles. It does not matter which way they are wound."""
    (normal, size), cell_size = normals(corners), agent.cell_size
    gentle = np.abs(normal[:, 2]) >= (direction(agent.slope)[0] - _SLACK) * size
    _, spans, across, down = cut_into_columns(corners, gentle, cell_size, agent.climb)
    ground = spans[spans["floor"] >= 0]
    spans = ground[ground["ceiling"] - ground["high"] >= agent.agent_height - _SLACK]
    x, y, z = np.abs(normal[spans["floor"]]).T
    steps = np.maximum(np.maximum(x, y) / z * cell_size, agent.climb)
    links = np.full((len(spans) + 1, 8), -1, np.int32)
    _link(first_of_columns(spans["column"], across * down), spans, steps, across, agent.agent_height, links)
    _add_diagonals(links)
    kept = (_room(links, agent.agent_radius / cell_size) + 0.5) * cell_size >= agent.agent_radius
    spans, links = spans[kept], _among(links, kept)
    cells = np.zeros(len(spans), CELL)
    cells["z"], (cells["row"], cells["column"]) = spans["high"], np.divmod(spans["column"], across)
    _label_regions(cells, links, np.zeros(len(cells), np.int32))
    # The engine's axes mirror the mesh's, so the normal of a face that looks up points down.
    worth = np.where(np.isfinite(spans["ceiling"]), _INDOORS, 1) * np.where(
        normal[spans["floor"], 2] < 0, _FACING_UP, 1
    )
    main = np.flatnonzero(cells["region"] == np.bincount(cells["region"], worth, 1).argmax())
    first = first_of_columns(spans["column"], across * down)
    return Flooring(first, cells, links, across, down, main, len(cells) / max(len(ground), 1))


@kernel
def _link(first: Array, spans: Array, steps: Array, across: int, height: float, links: Array) -> None:
    """Join the floors of neighbouring columns where the step is low enough and there is room to pass."""
    for spot in range(len(spans)):
        here = spans[spot]
        for way in range(0, 4, 2):
            column, row = here.column % across + STEP_X[way], here.column // across + STEP_Y[way]
            if column == across or row * across == len(first) - 1:
                continue
            for near in range(first[row * across + column], first[row * across + column + 1]):
                there = spans[near]
                step = abs(there.high - here.high) <= max(steps[spot], steps[near]) + _SLACK
                room = min(here.ceiling, there.ceiling) - max(here.high, there.high) >= height - _SLACK
                if step and room:
                    links[spot, way], links[near, way ^ 4] = near, spot


def _add_diagonals(links: Array) -> None:
    """A diagonal step needs both ways round the corner. The last row is all -1, so that -1 leads nowhere."""
    for way in range(1, 8, 2):
        left, right = way - 1, (way + 1) % 8
        one, other = links[links[:, left], right], links[links[:, right], left]
        links[:, way] = np.where(one == other, one, -1)


def _room(links: Array, most: float) -> Array:
    """How many cells lie between each and the nearest wall or ledge; exact up to ``most``."""
    room: Array = np.where((links[:, ::2] < 0).any(axis=1), 0.0, np.inf)
    room[-1] = np.inf
    for _ in range(int(most)):
        before = room.copy()
        for way in range(8):
            np.minimum(room, before[links[:, way]] + (DIAGONAL if way & 1 else 1), out=room)
    return np.asarray(room[:-1] + _SLACK)


def _among(links: Array, kept: Array) -> Array:
    """The links between the cells that are kept, in their new numbers."""
    numbers = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1).astype(np.int32)
    links = numbers[links[np.append(kept, True)]]
    _add_diagonals(links)
    return np.asarray(links[:-1])


@kernel
def _label_regions(cells: Array, links: Array, stack: Array) -> None:
    label = 0
    for seed in range(len(cells)):
        if cells[seed].region:
            continue
        label += 1
        cells[seed].region, stack[0], size = label, seed, 1
        while size:
            size -= 1
            spot = stack[size]
            for way in range(0, 8, 2):
                near = links[spot, way]
                if near >= 0 and not cells[near].region:
                    cells[near].region, stack[size] = label, near
                    size += 1
