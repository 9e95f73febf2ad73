"""A sweep on two processes against one, from the call to its return. It needs two free cores."""

from functools import partial

import witting as w
from benchmarks.timing import Row, side_by_side


def measure(quick: bool = False) -> list[Row]:
    seeds = 4 if quick else 50
    sweep = partial(w.sweep, "village", seeds, {"types.villager.speed": [1, 1.5]})
    w.sweep("village", 1, jobs=1)
    times = side_by_side([partial(sweep, jobs=2), partial(sweep, jobs=1)], 1 if quick else 2, wall=True)
    return [Row(f"A sweep of {2 * seeds} village days, on two processes", "on one", *times, 1.8)]
