"""What the default history for ``why`` adds to a tick, for each kind of mind."""

import numpy as np

import witting as w
from benchmarks.timing import Row, side_by_side

TARGET = 1 / 1.15


def follower(me: w.Me) -> w.Intent | None:
    leader = me.knows("c0", within=10)
    return w.Intent("go", to=leader.value) if leader else None


def on_a_grid(history: int, count: int, mind: object) -> w.World:
    side, rng = round((8 * count) ** 0.5), np.random.default_rng(0)
    world = w.World(w.Grid(np.ones((side, side), bool)), threads=1, history=history)
    world.add_many("c", at=rng.integers(side, size=(count, 2)), senses=[w.Sight(range=8)], mind=mind)
    return world


def measure(quick: bool = False) -> list[Row]:
    builds = {
        "10,000 wanderers": (lambda history: on_a_grid(history, 10_000, w.Wander()), 3),
        "40 wanderers": (lambda history: on_a_grid(history, 40, w.Wander()), 100),
        "200 function minds": (lambda history: on_a_grid(history, 200, follower), 10),
        "the village": (lambda history: w.load_scenario("village", overrides={"history": history}), 60),
    }
    rows = []
    for name, (build, calls) in builds.items():
        worlds = build(6), build(0)
        times = side_by_side([world.step for world in worlds], 7 if quick else 15, calls)
        rows.append(Row(f"A tick with history: {name}", "history off", *times, TARGET))
    return rows
