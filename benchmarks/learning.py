"""A step of an environment with 128 agents, against the part of it that is the world's own step."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import witting as w
from benchmarks.timing import Row

AGENTS = 128
CROWDS = {
    "128 thieves in the yard": ("watch", {"cast.thief.count": AGENTS, "cast.thief.at": "random"}),
    "128 villagers": ("village", {"cast.kira.count": AGENTS - 11, "cast.kira.at": "random"}),
}


def timed(env, arrays: bool, steps: int) -> tuple[float, float]:
    """The median seconds of a step with random allowed actions, and of the world's step inside it."""
    rng, whole, inner = np.random.default_rng(0), [], []
    seen = env.reset(seed=0)
    world_step = env.world.step

    def step(dt=None):
        began = time.perf_counter()
        world_step(dt)
        inner.append(time.perf_counter() - began)

    env.world.step = step
    for _ in range(steps):
        masks = seen[1] if arrays else np.array([each["action_mask"] for each in seen[0].values()])
        actions = (rng.random(masks.shape) * masks).argmax(axis=1)
        actions = actions if arrays else dict(zip(env.agents, actions.tolist(), strict=True))
        began = time.perf_counter()
        seen = env.step(actions)
        whole.append(time.perf_counter() - began)
    return statistics.median(whole), statistics.median(inner)


def measure(quick: bool = False) -> list[Row]:
    """The agents only move: acts, such as shouting, would slow the world and so flatter the ratio."""
    with tempfile.TemporaryDirectory() as folder:
        field, walls = Path(folder, "field.txt"), np.random.default_rng(0).random((80, 80)) < 0.12
        field.write_text("\n".join(map("".join, np.where(walls, "#", "."))))
        walkers = {"128 walkers on 80 x 80 cells": (field, {"cast.walker.count": AGENTS})}
        return compare(walkers | CROWDS, 200 if quick else 1000)


def compare(crowds: dict, steps: int) -> list[Row]:
    rows = []
    for name, (what, overrides) in crowds.items():
        options = {"overrides": overrides, "ticks_per_action": 1, "ticks": steps + 1, "acts": []}
        time_it = partial(timed, steps=steps)
        ours = time_it(w.parallel_env(what, **options), False)
        rows.append(Row(f"A PettingZoo step: {name}", "the world's step", *ours, 1 / 2))
        ours = time_it(w.array_env(what, **options), True)
        rows.append(Row(f"An array step: {name}", "the world's step", *ours, 1 / 1.3))
    return rows
