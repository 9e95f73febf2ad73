"""Whether a map is fit for a creature to live on."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.grid import Grid

#: The paths that list each kind of site, and the points where the creature and the user start.
KINDS = ("water", "shelter", "hazard", "food", "risky", "curiosity", "social")
STARTS = ("creature_start", "user_start")
_NEEDED = ("food", "water", "shelter")
#: A resource has to be within so many steps, and there have to be so many kinds of site, hazards aside.
_NEAR, _FEWEST_KINDS = 12, 4


def steps_from(grid: Grid, start: Any) -> Array:
    """``[y, x]``: the steps north, south, east and west from a position, or infinity."""
    steps: Array = Grid(grid.walkable, ways=4, thin_walls=_in_cells(grid)).flow(start).distance
    return steps


def _in_cells(grid: Grid) -> list[list[tuple[int, int]]]:
    return [[_cell(grid, end) for end in wall] for wall in grid.thin_walls]


def _cell(grid: Grid, position: Any) -> tuple[int, int]:
    spot = grid.locate(position)[0]
    return spot & 0xFFFF, spot >> 16


def map_faults(grid: Grid) -> list[str]:
    """What is wrong with a grid whose points and paths are named as ``generate_map`` names them."""
    if not isinstance(grid, Grid):
        raise WittingError(f"map_faults takes a Grid, not {brief(grid)}")
    if lacking := [name for name in STARTS if name not in grid.features.points]:
        return [f"there is no {name}" for name in lacking]
    return list(_faults(grid))


def _faults(grid: Grid) -> Iterator[str]:
    sites = {kind: [_cell(grid, each)[::-1] for each in grid.features.paths.get(kind, ())] for kind in KINDS}
    creature, user = (_cell(grid, grid.features.points[name]) for name in STARTS)
    steps = steps_from(grid, creature)
    if not grid.walkable[creature[::-1]] or np.isfinite(steps).sum() < grid.walkable.sum() / 2:
        yield "the creature is isolated"
        return
    if np.isinf(steps[grid.walkable]).any():
        yield "the open space is not all connected"
    if np.isinf(steps[user[::-1]]):
        yield "the user cannot reach the creature"
    hazards = [grid.centre(y << 16 | x) for y, x in sites["hazard"]]
    safely = steps_from(grid.edited(hazards, walkable=False), creature) if hazards else steps
    for kind in _NEEDED:
        if not any(np.isfinite(steps[cell]) for cell in sites[kind]):
            yield f"there is no {kind} that can be reached"
        elif not any(np.isfinite(safely[cell]) for cell in sites[kind]):
            yield f"hazards block every way to {kind}"
    if not any(safely[cell] <= _NEAR for cell in sites["food"] + sites["water"]):
        yield f"no food or water is within {_NEAR} steps"
    kinds = [kind for kind in KINDS if sites[kind] and kind != "hazard"]
    if len(kinds) < _FEWEST_KINDS or not {"risky", "curiosity"} <= set(kinds):
        yield f"there are too few kinds of object: it needs {_FEWEST_KINDS}, with a risky one and a curiosity"
    if not _loops(np.isfinite(steps)):
        yield "there is no loop: no wall can be walked all round"


def _loops(floor: Array) -> int:
    """How many walls some connected floor goes round: by Euler's formula, its faces less its open squares."""
    edges = (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum()
    squares = (floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]).sum()
    return int(1 + edges - floor.sum() - squares)
