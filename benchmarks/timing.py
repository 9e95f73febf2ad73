"""What the benchmarks share."""

import gc
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

MAPS = Path(__file__).resolve().parents[2] / "shared" / "data" / "movingai"


class Row(NamedTuple):
    """The target is met when ``theirs / ours`` is at least ``target``."""

    work: str
    peer: str
    ours: float
    theirs: float
    target: float
    unit: str = "s"


def side_by_side(
    jobs: list[Callable[[], object]], rounds: int, calls: int = 1, wall: bool = False
) -> list[float]:
    """Each job's median seconds for a call. The jobs take turns, so that they meet the same machine."""
    clock, times = time.perf_counter if wall else time.process_time, [[] for _ in jobs]
    gc.disable()
    try:
        for _ in range(rounds):
            for job, taken in zip(jobs, times, strict=True):
                began = clock()
                for _ in range(calls):
                    job()
                taken.append((clock() - began) / calls)
    finally:
        gc.enable()
    return [statistics.median(taken) for taken in times]
