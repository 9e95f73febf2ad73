"""Experiments on rumours."""

import random
from collections.abc import Sequence
from statistics import mean

import witting as w
from experiments.harness import Finding

CROWD = 10_000
#: The share who never hear a Maki-Thompson rumour, in the limit: the root of x = exp(-2 (1 - x)).
NEVER_HEAR = 0.203


def crowd_with_a_rumour(seed: int, give_up_after: int = 1) -> w.World:
    """Everyone is in one place, and each who has the news whispers it to one other in every tick."""
    places = w.Places()
    places.add("square")
    world = w.World(places, seed=seed, dt=1, threads=1)
    world.predicate("scandal", sensed_by=[])
    world.add("mayor", at="square")
    gossip = w.Gossip(interval=0, to="anyone", overheard=False, min_confidence=0, give_up_after=give_up_after)
    crowd = world.add_many("p", at=["square"] * CROWD, senses=[w.Hearing()], gossip=gossip)
    crowd[0].learn("mayor", "scandal", True)
    return world


def _never_hear(seed: int, give_up_after: int) -> float:
    world, tellings = crowd_with_a_rumour(seed, give_up_after), -1
    while tellings < (tellings := world.metrics().get("told", 0)):
        world.run(ticks=10)
    return 1 - len(w.believers(world, "mayor", "scandal")) / CROWD


def a_fifth_never_hear(seeds: Sequence[int]) -> Finding:
    """A spreader gives up at the first listener who knew already. In the control, at the second."""
    once, twice = (mean(_never_hear(seed, patience) for seed in seeds[:20]) for patience in (1, 2))
    return Finding(
        "A fifth never hear",
        f"{once:.4f} never hear",
        f"giving up at the second: {twice:.4f}",
        f"within 0.01 of {NEVER_HEAR}; control under 0.1",
        abs(once - NEVER_HEAR) <= 0.01 and twice < 0.1,
    )


def echoes_convince_nobody(seeds: Sequence[int]) -> Finding:
    """Twenty people tell each other one witness's news 1,000 times. The control has three witnesses."""

    def surest(seed: int, witnesses: int) -> float:
        places = w.Places()
        places.add("inn")
        world = w.World(places, seed=seed, dt=1)
        world.add("bush", at="inn")
        gossip = w.Gossip(interval=0, to="anyone", overheard=False, give_up_after=None)
        people = list(world.add_many("p", at=["inn"] * 20, senses=[w.Hearing()], gossip=gossip))
        random.Random(seed).shuffle(people)
        for witness in people[:witnesses]:
            witness.learn("bush", "food_value", 18)
        while world.metrics().get("told", 0) < 1000:
            world.run(ticks=10)
        return max(each.knows("bush", "food_value").strength for each in people[witnesses:])

    one, three = max(surest(seed, 1) for seed in seeds), min(surest(seed, 3) for seed in seeds)
    return Finding(
        "Echoes convince nobody",
        f"strength at most {one:.3f}",
        f"three witnesses: at least {three:.3f}",
        "no more than one telling's 0.9; control more",
        one <= 0.9 < three,
    )


EXPERIMENTS = (a_fifth_never_hear, echoes_convince_nobody)
