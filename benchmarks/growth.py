"""Whether anything grows faster than its job: each call is timed in a world, and in one ten times as large.

The larger has ten times the characters on ten times the floor. A call about one character should cost the
same in both, and one about the whole world ten times as much; the target allows twice that.
"""

import itertools
import json
import math
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

import witting as w
from benchmarks.timing import Row, side_by_side

USUAL = 1000
SENSES = [w.Sight(range=8), w.Hearing()]

Job = Callable[[], object]


def follower(me: w.Me) -> w.Intent | None:
    known = me.facts(near=me.position, radius=6, within=2)
    return w.Intent("go", to=known[-1].value) if known else None


def walls_for(count: int) -> np.ndarray:
    """Rooms of 9 by 9 with a gap in each wall, and 20 cells for each character."""
    y, x = np.indices((round(math.sqrt(count * 20)),) * 2) % 10
    return ((x == 9) & (y != 4)) | ((y == 9) & (x != 4))


def spots_for(count: int) -> np.ndarray:
    return np.random.default_rng(0).permutation(np.argwhere(~walls_for(count))[:, ::-1])[:count]


def crowd(count: int, mind: object) -> w.World:
    floor = ~walls_for(count)
    world = w.World(w.Grid(floor, floor), threads=1)
    world.add_many("v", at=spots_for(count), senses=SENSES, mind=mind)
    world.run(ticks=5)
    return world


def on_the_whole(count: int, folder: Path) -> dict[str, Job]:
    walls, spots = walls_for(count), spots_for(count).tolist()
    text, tiled, save = (folder / f"{count}{suffix}" for suffix in (".txt", ".tmj", ".witting"))
    text.write_text("\n".join(map("".join, np.where(walls, "#", "."))))
    size = {"width": len(walls), "height": len(walls)}
    layer = {"type": "tilelayer", "name": "collision", "data": walls.ravel().astype(int).tolist(), **size}
    tiled.write_text(json.dumps({"tilewidth": 16, "tileheight": 16, "layers": [layer], **size}))
    world, own, past = crowd(count, w.Wander()), crowd(count, follower), crowd(count, w.Wander())
    world.save(save)
    recording = past.record(every=10)
    past.run(ticks=20)

    def one_by_one() -> None:
        empty = w.World(world.space)
        for name, spot in enumerate(spots):
            empty.add(name, at=spot, senses=SENSES, mind=follower)

    return {
        "Load a text map": lambda: w.load_space(text),
        "Load a Tiled map": lambda: w.load_space(tiled),
        "Add characters one by one": one_by_one,
        "Step built-in minds": world.step,
        "Step minds of your own": own.step,
        "Save": lambda: world.save(save),
        "Load": lambda: w.World.load(save),
        "Fork": world.fork,
        "Digest": world.digest,
        "Seek in a recording": lambda: recording.at(15),
        "Audit one second": lambda: w.audit(lambda: crowd(count, w.Wander()), seconds=1),
    }


def on_one(count: int) -> dict[str, Job]:
    world, spot = crowd(count, w.Wander()), tuple(spots_for(count)[0].tolist())
    names = itertools.cycle(world.names[:100])

    neighbours = itertools.cycle(
        [(name, world.near(world[name].position, 30)[-1]) for name in world.names[:100]]
    )

    def come_and_go() -> None:
        world.add("guest", at=spot, senses=SENSES, mind=w.Wander())
        world.remove("guest")

    return {
        "knows": lambda: world[next(names)].knows("v0"),
        "facts, nearest first": lambda: world[next(names)].facts(near=spot),
        "perceived": lambda: world[next(names)].perceived,
        "why": lambda: str(world.why(next(names))),
        "why_not": lambda: str(world.why_not(*next(neighbours))),
        "near": lambda: world.near(next(names), 5),
        "place": lambda: world.place("v0", spot),
        "add, then remove": come_and_go,
    }


def compared(small: dict[str, Job], large: dict[str, Job], calls: int, times: int) -> list[Row]:
    rows = []
    for name in small:
        small[name](), large[name]()
        ours, theirs = side_by_side([large[name], small[name]], 3, calls)
        peer = f"{USUAL:,}" + (f", times {times}" if times > 1 else "")
        rows.append(Row(f"{name}: {10 * USUAL:,} characters", peer, ours, theirs * times, 0.5))
    return rows


def measure(quick: bool = False) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        rows = compared(on_the_whole(USUAL, Path(folder)), on_the_whole(10 * USUAL, Path(folder)), 1, 10)
    return rows + compared(on_one(USUAL), on_one(10 * USUAL), 100, 1)
