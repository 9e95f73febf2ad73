"""Seeded maps for creatures to live on, with a named site for everything that has to be placed."""

import random
from typing import Any

import numpy as np
from pydantic import Field

from witting.core.checks import whole
from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.core.settings import Number, Settings, Whole
from witting.core.streams import streams
from witting.scenario.surveying import KINDS, STARTS, map_faults, steps_from
from witting.space.features import Features
from witting.space.grid import Grid

MOST_ATTEMPTS = 100
#: Counts are for a map of this many cells, and a larger one has more in proportion.
_USUAL_AREA = 24 * 16
#: The least and the most cells in a patch of each terrain, and in a rock.
_PATCHES, _ROCK = {"water": (3, 5), "shelter": (2, 4), "hazard": (2, 4)}, (2, 7)
#: The steps that it tries to leave between two sites.
_ELBOW_ROOM = 3
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
Cell = tuple[int, int]


class MapPlan(Settings):
    """What a generated map holds. Counts are for each 24 by 16 cells, so a larger map has more."""

    width: Whole = Field(default=24, ge=8, le=1024)
    """In cells, the wall round the edge included."""
    height: Whole = Field(default=16, ge=8, le=1024)
    """In cells."""
    rock: Number = Field(default=0.12, gt=0, le=0.4)
    """The share of the inside that is wall."""
    food: Whole = Field(default=3, ge=1, le=50)
    """Sites for wholesome food."""
    water: Whole = Field(default=2, ge=1, le=20)
    """Patches of water."""
    shelter: Whole = Field(default=1, ge=1, le=20)
    """Patches of shelter."""
    hazard: Whole = Field(default=2, ge=0, le=50)
    """Patches of hazard."""
    risky: Whole = Field(default=2, ge=1, le=50)
    """Sites for objects that are ambiguous or risky."""
    curiosity: Whole = Field(default=2, ge=1, le=50)
    """Sites for curiosities."""
    social: Whole = Field(default=1, ge=0, le=50)
    """Sites for something friendly."""


def generate_map(seed: int = 0, **settings: Any) -> Grid:
    """A four-way grid that ``map_faults`` has nothing against. The keywords are those of ``MapPlan``.

    Its ``features.points`` are ``creature_start``, ``user_start`` and each single site, such as ``food0``.
    Its ``features.paths`` list all the cells of each kind, such as ``food`` and ``water``.
    """
    plan = MapPlan.of(settings)
    rng = random.Random(int(streams(whole(seed, "seed"), ["map"], "generating")["key"][0]))
    for _ in range(MOST_ATTEMPTS):
        grid = _Draft(plan, rng).grid()
        if not (faults := map_faults(grid)):
            return grid
    raise WittingError(
        f"none of {MOST_ATTEMPTS} generated maps would do; in the last, {faults[0]}; try a larger one"
    )


class _Draft:
    """One attempt. It draws only with ``random()``, whose results no version of Python changes."""

    def __init__(self, plan: MapPlan, rng: random.Random) -> None:
        self._plan, self._rng = plan, rng
        self._floor = np.zeros((plan.height, plan.width), np.bool_)
        self._floor[1:-1, 1:-1] = True
        self._taken, self._crowded = np.zeros_like(self._floor), np.zeros_like(self._floor)

    def grid(self) -> Grid:
        plan = self._plan
        self._scatter_rock()
        scale = max(plan.width * plan.height / _USUAL_AREA, 1)
        paths = {
            kind: [cell for _ in range(round(getattr(plan, kind) * scale)) for cell in self._site(kind)]
            for kind in KINDS
        }
        points = {name: cell for name in STARTS for cell in self._site(name)}
        points |= {
            f"{kind}{n}": cell for kind in KINDS if kind not in _PATCHES for n, cell in enumerate(paths[kind])
        }
        features = Features.from_state([(), points.items(), paths.items(), ()])
        return Grid(self._floor, ways=4).with_features(features)

    def _below(self, count: int) -> int:
        return int(self._rng.random() * count)

    def _anywhere(self) -> Cell:
        return 1 + self._below(self._plan.width - 2), 1 + self._below(self._plan.height - 2)

    def _patch(self, start: Cell, sizes: tuple[int, int], free: Array, taken: Array) -> list[Cell]:
        cells, size = [start], sizes[0] + self._below(sizes[1] - sizes[0] + 1)
        for _ in range(4 * size):
            (x, y), (dx, dy) = cells[-1 - self._below(min(len(cells), 2))], _SIDES[self._below(4)]
            if (
                len(cells) < size
                and free[y + dy, x + dx]
                and not taken[y + dy, x + dx]
                and (x + dx, y + dy) not in cells
            ):
                cells.append((x + dx, y + dy))
        return cells

    def _scatter_rock(self) -> None:
        """Pockets that the rocks shut off are filled in."""
        wanted = self._plan.rock * self._floor.sum()
        while wanted > 0:
            for x, y in self._patch(self._anywhere(), _ROCK, self._floor, self._taken):
                wanted -= self._floor[y, x]
                self._floor[y, x] = False
        if start := next(
            (cell for cell in (self._anywhere() for _ in range(100)) if self._floor[cell[::-1]]), None
        ):
            reached = np.isfinite(steps_from(Grid(self._floor, ways=4), start))
            if reached.sum() > 0.7 * self._floor.sum():
                self._floor &= reached

    def _site(self, kind: str) -> list[Cell]:
        """A cell or a patch: clear of the others if it can find room, and none if the map is full."""
        for attempt in range(120):
            x, y = self._anywhere()
            if self._floor[y, x] and not (self._crowded if attempt < 60 else self._taken)[y, x]:
                cells = self._patch((x, y), _PATCHES.get(kind, (1, 1)), self._floor, self._taken)
                for x, y in cells:
                    self._taken[y, x], room = True, _ELBOW_ROOM - 1
                    self._crowded[max(y - room, 0) : y + room + 1, max(x - room, 0) : x + room + 1] = True
                return cells
        return []
