"""Routes on the Moving AI maps: ``Grid.route`` against tcod's A*, on the maps' own scenarios.

tcod has two interfaces to A*. Both are timed, and the quicker on each map is the peer. Tables, graphs and
compiled code are made before timing, on both sides.
"""

import math
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import tcod.path

from witting.space.files import load_space

MAPS = Path(__file__).resolve().parents[2] / "shared" / "data" / "movingai"
TARGET = 10.0

Cell = tuple[int, int]
Finder = Callable[[Cell, Cell], object]


def scenarios(path: Path, most: int) -> list[tuple[Cell, Cell]]:
    """Starts and goals, evenly spread from the shortest scenario to the longest."""
    rows = [line.split() for line in path.read_text().splitlines()[1:] if line.strip()]
    ends = [[int(value) for value in row[4:8]] for row in rows[:: math.ceil(len(rows) / most)]]
    return [((x0, y0), (x1, y1)) for x0, y0, x1, y1 in ends]


def peers(walkable: np.ndarray) -> dict[str, Finder]:
    cost = np.ascontiguousarray(walkable.T, np.int8)
    astar = tcod.path.AStar(cost, diagonal=math.sqrt(2))
    graph = tcod.path.SimpleGraph(cost=cost, cardinal=70, diagonal=99)

    def pathfinder(start: Cell, goal: Cell) -> object:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    return {"tcod AStar": lambda start, goal: astar.get_path(*start, *goal), "tcod Pathfinder": pathfinder}


def seconds(find: Finder, pairs: list[tuple[Cell, Cell]]) -> float:
    """Processor time for one route."""
    began = time.process_time()
    for start, goal in pairs:
        find(start, goal)
    return (time.process_time() - began) / len(pairs)


def measure_map(path: Path, quick: bool) -> list[tuple[str, str, float, float, float]]:
    grid = load_space(path)
    pairs = scenarios(
        path.with_suffix(".map.scen"), 400 if grid.walkable.size < 10_000 else 12 if quick else 60
    )
    pairs = [(a, b) for a, b in pairs if grid.route(a, b) is not None]
    ours = {
        "length": lambda start, goal: grid.route(start, goal).length,
        "points": lambda start, goal: grid.route(start, goal).points,
    }
    theirs = peers(grid.walkable)
    rounds = [
        {name: seconds(find, pairs) for name, find in (ours | theirs).items()}
        for _ in range(2 if quick else 3)
    ]
    best = {name: min(each[name] for each in rounds) for name in rounds[0]}
    peer = min(theirs, key=best.get)
    return [(f"Route {part} on {path.stem}", peer, best[part], best[peer], TARGET) for part in ours]


def measure(quick: bool = False) -> list[tuple[str, str, float, float, float]]:
    """Rows of work, peer, our seconds, the peer's seconds and the target ratio; none without the maps."""
    return [row for path in sorted(MAPS.glob("*.map")) for row in measure_map(path, quick)]


if __name__ == "__main__":
    results = measure()
    for work, peer, mine, other, target in results:
        times = f"{mine * 1e6:8.1f} µs  {peer:16}{other * 1e6:9.1f} µs"
        print(f"{work:30}{times}{other / mine:7.1f}x, target {target:g}x")
    if not results:
        print("There are no maps in ../shared/data/movingai.")
