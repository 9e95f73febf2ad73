"""Whether memory stays flat: each bundled scenario runs a million ticks, or ten minutes of processor time.

Each has a process of its own, whose peak size at the end is set against that after a fifth of the run.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import witting as w
from benchmarks.timing import Row
from witting.scenario import bundled_names

TICKS, SECONDS = 1_000_000, 600


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def endure(name: str, share: float) -> Row:
    world, peaks = w.load_scenario(name), []
    world.prepare()
    began = time.process_time()
    while world.ticks < TICKS * share and time.process_time() - began < SECONDS * share:
        world.run(ticks=1000)
        peaks.append(peak_megabytes())
    early = peaks[len(peaks) // 5]
    return Row(f"Size of {name} after {world.ticks:,} ticks", "after a fifth", peaks[-1], early, 0.98, "MB")


def measure(quick: bool = False) -> list[Row]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        return [pool.submit(endure, name, 0.02 if quick else 1).result() for name in bundled_names()]
