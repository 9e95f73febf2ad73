"""Whether memory stays flat: each bundled scenario runs a million ticks, or ten minutes of processor time.

Each has a process of its own, whose size at the end is set against that after a fifth of the run. Free
space inside the process could hide a small leak, so its live Python objects are compared too.
"""

import gc
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import psutil

import witting as w
from benchmarks.timing import Row
from witting.scenario import bundled_names

TICKS, SECONDS = 1_000_000, 600


def sizes() -> tuple[float, float]:
    """This process's megabytes, and its thousands of live objects."""
    gc.collect()
    return psutil.Process().memory_info().rss / 2**20, sys.getallocatedblocks() / 1000


def endure(name: str, share: float) -> list[Row]:
    world, early = w.load_scenario(name), None
    world.prepare()
    began, done = time.process_time(), 0.0
    while done < 1:
        world.run(ticks=1000)
        done = max(world.ticks / TICKS, (time.process_time() - began) / SECONDS) / share
        if early is None and done >= 0.2:
            early = sizes()
    return [
        Row(f"{name} after {world.ticks:,} ticks", "after a fifth", now, before, 0.98, unit)
        for now, before, unit in zip(sizes(), early, ("MB", "thousand objects"), strict=True)
    ]


def measure(quick: bool = False) -> list[Row]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = [pool.submit(endure, name, 0.02 if quick else 1) for name in bundled_names()]
        return [row for run in runs for row in run.result()]
