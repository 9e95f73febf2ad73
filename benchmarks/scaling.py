"""How Witting scales: with the population, with cores, and from a cold or warm start."""

import subprocess
import sys
import tracemalloc

from benchmarks.sight import crowd_on
from benchmarks.timing import MAPS, Row, side_by_side
from benchmarks.village import village

_BARE = "import numba; numba.njit(lambda x: x + 1)(1)"


def populations() -> list[Row]:
    small = village(10_000, 0.2, peer=False)[1][0]
    tracemalloc.start()
    world, (large, _) = village(100_000, 0.2, peer=False)
    ticks = side_by_side([large, small], 7, 2)
    inputs = tracemalloc.Filter(False, village.__code__.co_filename)
    size = sum(trace.size for trace in tracemalloc.take_snapshot().filter_traces([inputs]).traces)
    tracemalloc.stop()
    held = "{mean_subjects:.0f} subjects and {mean_facts:.0f} facts".format(**world.metrics())
    return [
        Row("A villager's tick among 100,000", "among 10,000", ticks[0] / 100_000, ticks[1] / 10_000, 0.5),
        Row(f"A villager's size among 100,000, with {held}", "the limit", size / 100_000 / 1000, 16, 1, "KB"),
    ]


def cores() -> list[Row]:
    worlds = {"10,000 villagers": (lambda threads: village(10_000, 0.2, threads, peer=False)[1][0], 2, 1.6)}
    if MAPS.is_dir():
        worlds["10,000 on den520d"] = (
            lambda threads: crowd_on("den520d", 10_000, 8, threads, False)[0],
            2,
            1.6,
        )
        worlds["40 on den520d"] = (lambda threads: crowd_on("den520d", 40, 8, threads, False)[0], 200, 0.97)
    return [
        Row(
            f"Two threads: {name}",
            "one thread",
            *side_by_side([build(2), build(1)], 11, calls, wall=True),
            target,
        )
        for name, (build, calls, target) in worlds.items()
    ]


def start() -> Row:
    commands = [["-m", "witting", "run", "village", "--ticks", "1"], ["-c", _BARE]]
    jobs = [
        lambda words=words: subprocess.run([sys.executable, *words], capture_output=True, check=True)
        for words in commands
    ]
    jobs[0]()
    return Row(
        "A warm witting run village --ticks 1",
        "one trivial Numba function",
        *side_by_side(jobs, 5, wall=True),
        1 / 3,
    )


def measure(quick: bool = False) -> list[Row]:
    return [*([] if quick else populations()), *cores(), start()]
