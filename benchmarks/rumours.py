"""One rumour in a well-mixed crowd of 10,000, by the Maki-Thompson rule, against the same model in Mesa.

In each tick every spreader tells one other at random, and gives up on meeting one who already knows.
Witting keeps every fact's chain, times and confidence; the Mesa model keeps one state an agent.
"""

import statistics
import time

import mesa

from benchmarks.timing import Row
from experiments.rumours import CROWD, crowd_with_a_rumour

TARGET = 5
TICKS = 25
IGNORANT, SPREADER, STIFLER = range(3)


class Person(mesa.Agent):
    def __init__(self, model: "Crowd") -> None:
        super().__init__(model)
        self.state, self.since = IGNORANT, 0

    def step(self) -> None:
        if self.state == SPREADER and self.since < self.model.steps:
            other = self
            while other is self:
                other = self.random.choice(self.model.people)
            if other.state == IGNORANT:
                other.state, other.since = SPREADER, self.model.steps
            else:
                self.state = STIFLER


class Crowd(mesa.Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.people = [Person(self) for _ in range(CROWD)]
        self.people[0].state = SPREADER

    def step(self) -> None:
        self.agents.shuffle_do("step")


def _tick(step) -> float:
    """The mean seconds of a tick, over the rumour's life."""
    began = time.process_time()
    for _ in range(TICKS):
        step()
    return (time.process_time() - began) / TICKS


def measure(quick: bool = False) -> list[Row]:
    crowd_with_a_rumour(0).run(ticks=TICKS)
    times = [
        (_tick(crowd_with_a_rumour(seed).step), _tick(Crowd(seed).step)) for seed in range(3 if quick else 9)
    ]
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    return [
        Row(f"A rumour among {CROWD:,}, with provenance: one tick", "Mesa, without", ours, theirs, TARGET)
    ]
