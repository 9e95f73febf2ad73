"""Whole ticks of guards on real maps, against tcod's field of view alone for as many.

The guards patrol in pairs that are squads, and look in every tick, to 18 cells. Whenever fewer than a fifth
are searching, a thief shows itself to an idle one for a tick. The peer crops the map round each guard where
it then stands, and runs symmetric shadowcasting there.
"""

import gc
import itertools
import time

import numpy as np
import tcod.constants
import tcod.map

import witting as w
from benchmarks.timing import MAPS, Row

RADIUS = 18
_WARM_UP = 60


class Watch:
    """Patrolling guards, of whom at least a fifth are kept searching."""

    def __init__(self, grid: w.Grid, count: int, search: str) -> None:
        world = self.world = w.World(grid, dt=0.05, threads=1)
        self.rng, floor = np.random.default_rng(0), np.argwhere(grid.walkable)[:, ::-1]
        for pair, post in enumerate(self.rng.choice(floor, count // 2)):
            near = floor[np.abs(floor - post).max(axis=1) <= 10]
            for side in "ab":
                route = [post, self.rng.choice(near)]
                mind = w.Guard(
                    perception_interval=0, sight_range=RADIUS, route=np.array(route), search=search
                )
                world.add(f"guard{pair}{side}", at=post, speed=3, squad=f"squad{pair}", mind=mind)
        self.guards, self.searching = world.crowd(world.names), set()
        world.on("searching", lambda event: self.searching.add(event.character))
        for ending in ("gave_up", "engaged"):
            world.on(ending, lambda event: self.searching.discard(event.character))
        world.add("cupboard", at=floor[0], closed=True)
        self.thieves = [f"thief{n}" for n in range(count // 200 + 1)]
        for thief in self.thieves:
            world.add(thief, at="cupboard", tags=["intruder"])

    def stir(self) -> None:
        """Hide the thieves, and show as many as it takes to make up the searchers."""
        short = len(self.guards) // 5 - len(self.searching)
        idle = [name for name in self.guards.names if name not in self.searching]
        shown = self.rng.choice(idle, short // 40 + 1) if short > 0 else []
        for thief, guard in itertools.zip_longest(self.thieves, shown):
            self.world.place(thief, "cupboard" if guard is None else self.world[str(guard)].position)


def _fields_of_view(padded: np.ndarray, cells: list[list[int]]) -> None:
    side = 2 * RADIUS + 1
    for x, y in cells:
        tcod.map.compute_fov(
            padded[y : y + side, x : x + side],
            (RADIUS, RADIUS),
            RADIUS,
            algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST,
        )


def _ticks(name: str, count: int, search: str, ticks: int) -> tuple[np.ndarray, np.ndarray, float]:
    """The seconds that each tick took for Witting and for the peer, and the mean share that was searching."""
    grid = w.load_space(MAPS / f"{name}.map")
    watch, padded, rows = Watch(grid, count, search), np.pad(grid.transparent, RADIUS), []
    watch.world.prepare()
    gc.disable()
    try:
        for _ in range(_WARM_UP + ticks):
            watch.stir()
            cells, began = np.rint(watch.guards.positions).astype(int).tolist(), time.process_time()
            watch.world.step()
            between = time.process_time()
            _fields_of_view(padded, cells)
            rows.append((between - began, time.process_time() - between, len(watch.searching) / count))
    finally:
        gc.enable()
    ours, theirs, shares = np.array(rows[_WARM_UP:]).T
    return ours, theirs, float(shares.mean())


def measure(quick: bool = False) -> list[Row]:
    rows, names = [], ["den520d"] if quick else ["den520d", "Berlin_1_256", "8room_000", "brc202d"]
    for name, search in itertools.product(names if MAPS.is_dir() else [], ("viewpoints", "thorough")):
        ours, theirs, share = _ticks(name, 1000, search, 60 if quick else 240)
        work = f"Mean tick of 1,000 guards, {share:.0%} searching ({search}), {name}"
        rows.append(Row(work, "tcod's field of view", float(ours.mean()), float(theirs.mean()), 1))
        ours, theirs, share = _ticks(name, 40, search, 600 if quick else 2000)
        work = f"99th-percentile tick of 40 guards, {share:.0%} searching ({search}), {name}"
        rows.append(
            Row(work, "tcod's field of view", float(np.percentile(ours, 99)), float(np.median(theirs)), 1 / 4)
        )
    return rows
