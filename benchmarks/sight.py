"""Place, see and remember on real maps, against tcod's symmetric shadowcasting and a dict.

Everyone steps to a neighbouring cell in every tick. Memories are filled first, by scattering the crowd
again and again. The peer does less than Witting: it never forgets, and does not notice that someone
has gone.
"""

import itertools

import numpy as np
import tcod.constants
import tcod.map

import witting as w
from benchmarks.timing import MAPS, Row, side_by_side

CASES = [(10_000, 8), (10_000, 16), (2_000, 8), (2_000, 16), (40, 8)]
TARGET = 8


class Peer:
    def __init__(self, transparent: np.ndarray, count: int, radius: int) -> None:
        self.transparent, self.radius, self.time = np.pad(transparent, radius), radius, 0
        self.occupant = np.full(self.transparent.shape, -1, np.int32)
        self.memories: list[dict] = [{} for _ in range(count)]

    def step(self, cells: np.ndarray) -> None:
        radius, side, occupant, transparent = (
            self.radius,
            2 * self.radius + 1,
            self.occupant,
            self.transparent,
        )
        self.time += 1
        where = cells[:, 1] + radius, cells[:, 0] + radius
        occupant[where] = np.arange(len(cells))
        sightings = [(x, y, self.time) for x, y in cells.tolist()]
        beneath: dict[int, dict] = {}
        for who, top in enumerate(occupant[where].tolist()):
            if who != top:
                beneath.setdefault(top, {})[who] = sightings[who]
        occupied = occupant >= 0 if len(cells) > 1000 else None
        for memory, (x, y, _) in zip(self.memories, sightings, strict=True):
            window = slice(y, y + side), slice(x, x + side)
            visible = tcod.map.compute_fov(
                transparent[window],
                (radius, radius),
                radius,
                algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST,
            )
            near = occupant[window]
            for other in near[visible & (near >= 0 if occupied is None else occupied[window])].tolist():
                memory[other] = sightings[other]
                if other in beneath:
                    memory.update(beneath[other])
        occupant[where] = -1


def strolls(grid: w.Grid, cells: np.ndarray, ticks: int, rng: np.random.Generator) -> list[np.ndarray]:
    """A walk out and back, which can be played in a loop."""
    frames = [cells]
    for _ in range(ticks):
        onward = np.clip(frames[-1] + rng.integers(-1, 2, cells.shape), 0, (grid.width - 1, grid.height - 1))
        frames.append(np.where(grid.walkable[onward[:, 1], onward[:, 0], None], onward, frames[-1]))
    return frames + frames[-2:0:-1]


def crowd_on(name: str, count: int, radius: int, threads: int = 1, peer: bool = True) -> list:
    """A function that takes one tick, for Witting and for the peer."""
    grid, rng = w.load_space(MAPS / f"{name}.map"), np.random.default_rng(0)
    floor = np.argwhere(grid.walkable)[:, ::-1]
    world, other = w.World(grid, move=False, threads=threads), Peer(grid.transparent, count, radius)
    crowd = world.add_many(
        "c", at=floor[rng.integers(len(floor), size=count)], senses=[w.Sight(range=radius)]
    )

    def step(cells: np.ndarray) -> None:
        crowd.place(cells)
        world.step()

    for tick in range(1000):
        step(cells := floor[rng.integers(len(floor), size=count)])
        if peer and tick < 3:
            other.step(cells)
        if tick % 10 == 9 and world.metrics()["mean_subjects"] >= min(199, 0.9 * count):
            break
    frames = strolls(grid, cells, 200, rng)
    ours, theirs = itertools.cycle(frames), itertools.cycle(frames)
    return [lambda: step(next(ours)), lambda: other.step(next(theirs))]


def measure(quick: bool = False) -> list[Row]:
    rows = []
    for name in ["den520d"] if quick else ["den520d", "Berlin_1_256", "8room_000", "brc202d"]:
        for count, radius in CASES if MAPS.is_dir() else []:
            times = side_by_side(crowd_on(name, count, radius), 7, max(2, 2000 // count))
            rows.append(
                Row(
                    f"See and remember: {count:,} at radius {radius}, {name}",
                    "tcod and dicts",
                    *times,
                    TARGET,
                )
            )
    return rows
