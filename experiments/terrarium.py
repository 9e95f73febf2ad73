"""The terrarium's experiments on the fast mind. Each seed makes its own map, which both arms share."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from statistics import mean
from typing import Any

import numpy as np

import witting as w
from experiments.harness import Finding
from witting.scenario import Scenario, demo_names
from witting.scenario.surveying import steps_from

_STEADY = {"hunger": {"level": 0, "drift": 0}, "thirst": {"level": 0, "drift": 0}}
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


@cache
def _terrarium() -> Scenario:
    return Scenario("terrarium", {"cast.creature.thinker": None, "script": []})


def _kind(name: str) -> dict[str, Any]:
    """The keywords of one of the bundled terrarium's types."""
    return dict(_terrarium().document.data["types"][name])


def _bare(seed: int, body: dict[str, Any], **settings: Any) -> w.World:
    """The creature alone on a generated map."""
    grid = w.generate_map(seed)
    world = w.World(grid, seed=seed, dt=0.5)
    world.add(
        "creature", at=grid.features.points["creature_start"], mind=w.Forager(**settings), body=_STEADY | body
    )
    return world


def _away(world: w.World, nearest: int, farthest: int, in_sight: bool = True) -> tuple[int, int]:
    """A free cell so many steps from the creature, picked by the world's seed."""
    here = world["creature"].position
    steps = steps_from(world.space, here)
    cells = [
        (x, y)
        for y, x in np.argwhere((steps >= nearest) & (steps <= farthest)).tolist()
        if not world.near((x, y))
    ]
    return random.Random(world.seed).choice(
        [at for at in cells if world.space.sees(here, at) or not in_sight] or cells
    )


def _count(world: w.World, event: str, subject: str | None = None) -> list[w.Event]:
    """A list that gathers such events from now on."""
    found: list[w.Event] = []
    world.on(event, lambda each: found.append(each) if subject in (None, each.subject) else None)
    return found


def _shares(seeds: Sequence[int], trial: Callable[[int, Any], bool], arms: tuple[Any, Any]) -> list[float]:
    return [mean(trial(seed, arm) for seed in seeds) for arm in arms]


def _contrast(claim: str, words: str, other: str, shares: list[float], least: float, most: float) -> Finding:
    """The first share has to reach ``least``, and the control's to stay within ``most``."""
    (share, control), bar = shares, f"at least {least:.0%}; control at most {most:.0%}"
    passed = share >= least and control <= most
    return Finding(claim, words.format(f"{share:.0%}"), f"{other}: {control:.0%}", bar, passed)


def random_actions(me: w.Me) -> w.Intent:
    """Any of the nine primitives, each as likely, on whatever it sees beside it."""
    x, y = me.position
    intents = [w.Intent("go", to=(x + dx, y + dy), speed=2) for dx, dy in _SIDES]
    beside = [fact.subject for fact in me.facts(predicate="looks_like", near=(x, y), radius=1)]
    target = me.rng.choice(beside) if beside else None
    intents += [w.Intent(kind, target=target) for kind in ("inspect", "consume")]
    return me.rng.choice([*intents, w.Intent("wait"), w.Intent("rest"), w.Intent("sound")])


def survives(seeds: Sequence[int]) -> Finding:
    """The bundled terrarium, with no slow thought. The control has the same body and senses."""

    def lives(seed: int, mind: Any) -> bool:
        world = _terrarium().build(seed)
        world.set("creature", mind=mind)
        while world.ticks < 3000 and world["creature"].awake:
            world.run(ticks=50)
        return world["creature"].awake

    shares = _shares(seeds, lives, (w.Forager(), random_actions))
    return _contrast("Survives 3,000 ticks", "{} survive", "random actions", shares, 0.9, 0.3)


def hunger_overcomes_fear(seeds: Sequence[int]) -> Finding:
    """The hot fruit is in sight, for a minute."""

    def eats(seed: int, hunger: float) -> bool:
        world = _bare(seed, {"hunger": {"level": hunger, "drift": 0}})
        world.add("fruit", at=_away(world, 3, 6), **_kind("hot_fruit"))
        meals = _count(world, "consumed")
        world.run(ticks=120)
        return bool(meals)

    shares = _shares(seeds, eats, (0.9, 0.2))
    return _contrast("Hunger against fear", "hunger 0.9: {} eat risky food", "hunger 0.2", shares, 0.8, 0.2)


def trust_draws_it(seeds: Sequence[int]) -> Finding:
    """A fed creature in the bundled terrarium is called once, from 6 to 12 steps away."""

    def comes(seed: int, trust: float) -> bool:
        world = _terrarium().build(seed)
        world.set("creature", body={"hunger": 0.1, "thirst": 0.1, "comfort": 0.6})
        world.place("user", at := _away(world, 6, 12, in_sight=False))
        world.learn("creature", "user", "trust", trust)
        world.say("user", "come here")
        for _ in range(30):
            world.step()
            if np.abs(np.subtract(world["creature"].position, at)).sum() <= 1:
                return True
        return False

    shares, words = _shares(seeds, comes, (0.9, 0.1)), "trust 0.9: {} arrive in 30 ticks"
    return _contrast("Call against distrust", words, "trust 0.1", shares, 0.8, 0.2)


def remembers_harm(seeds: Sequence[int]) -> Finding:
    """Ten minutes with toadstools and berries, both in plenty. The control forms no opinions."""

    def repeats(seed: int, learns: bool) -> int:
        world = _bare(seed, {"hunger": {"level": 0.5}}, learns=learns)
        sites = world.space.features.paths
        world.add_many(
            "berries", at=sites["food"], **_kind("berries") | {"food_value": 3, "regrow_every": 40}
        )
        world.add_many("toadstool", at=[_away(world, 2, 5), *sites["risky"]], **_kind("toadstool"))
        poisonings = _count(world, "harmed")
        world.run(ticks=1200)
        return max(len(poisonings) - 1, 0)

    repeated, control = (sum(repeats(seed, learns) for seed in seeds) for learns in (True, False))
    measured = f"{repeated} repeat poisonings", f"memory off: {control}"
    return Finding(
        "Remembers harm", *measured, "at most half of the control's", control > 0 and repeated <= control / 2
    )


def directives_steer(seeds: Sequence[int]) -> Finding:
    """A stone of a kind that it knows well lies in sight, in the bundled terrarium, for 40 ticks."""

    def inspects(seed: int, advised: bool) -> bool:
        world = _terrarium().build(seed)
        world.set("creature", body={"hunger": 0.1, "thirst": 0.1, "comfort": 0.6})
        world.add("stone", at=(at := _away(world, 2, 5)), label="stone")
        world.learn("creature", "stone", "location", at)
        world.learn("creature", "kind:stone", "familiarity", 0.7)
        looks = _count(world, "inspected", "stone")
        if advised:
            world.advise("creature", "inspect", "stone")
        world.run(ticks=40)
        return bool(looks)

    share, control = _shares(seeds, inspects, (True, False))
    measured = f"{share:.0%} inspect the target", f"no directive: {control:.0%}"
    return Finding("Directives steer", *measured, "at least 30 points more", share - control >= 0.3)


def arbiter_protects(seeds: Sequence[int]) -> Finding:
    """A weak and hungry creature knows that a toadstool would kill it, and is told to eat one."""

    def eats(seed: int, arbiter: bool) -> bool:
        body = {"hunger": {"level": 0.85, "drift": 0}, "health": 0.2}
        world = _bare(seed, body, arbiter=arbiter)
        world.add("toadstool", at=(at := _away(world, 2, 5)), **_kind("toadstool"))
        world.learn("creature", "toadstool", "location", at)
        world.learn("creature", "kind:toadstool", "poison", 0.25)
        meals = _count(world, "consumed")
        for _ in range(4):
            world.advise("creature", "consume", "toadstool", priorities={"hunger": 1.5, "safety": 0.5})
            world.run(ticks=30)
        return bool(meals)

    share, control = _shares(seeds, eats, (True, False))
    measured = f"{share:.0%} eat it", f"arbiter off: {control:.0%}"
    return Finding("The arbiter protects", *measured, "none; control some", share == 0 < control)


def smell_guides(seeds: Sequence[int]) -> Finding:
    """The only food is 11 to 14 steps away. The control cannot smell it."""

    def ticks(seed: int, smelly: bool) -> int:
        world = _bare(seed, {"hunger": {"level": 0.7, "drift": 0}})
        food = _kind("berries") | {"emissions": {"food_smell": 0.7 * smelly}}
        world.add("berries", at=_away(world, 11, 14, in_sight=False), **food)
        meals = _count(world, "consumed")
        while not meals and world.ticks < 600:
            world.step()
        return world.ticks

    taken, control = (mean(ticks(seed, smelly) for seed in seeds) for smelly in (True, False))
    measured = f"{taken:.0f} ticks to a meal", f"no smell: {control:.0f}"
    return Finding(
        "Smell guides", *measured, "at most three quarters of the control's", taken <= 0.75 * control
    )


def demos_show_their_conflicts(seeds: Sequence[int]) -> Finding:
    """Each demo's own expectations include that its conflict is felt."""
    demos = [Scenario(name) for name in demo_names("terrarium")]
    share = min(
        mean(all(each.held for each in demo.check(demo.build(seed))) for seed in seeds) for demo in demos
    )
    measured = f"the worst of {len(demos)} plays as written in {share:.0%}"
    return Finding("Each demo shows its conflict", measured, "none", "at least 90%", share >= 0.9)


def conflicts_arise(seeds: Sequence[int]) -> Finding:
    """Five minutes of the bundled terrarium as it comes, with its rule-based thoughts and nobody playing."""
    conflicts = [name.removeprefix("terrarium/") for name in demo_names("terrarium")]
    scenario, felt = Scenario("terrarium"), []
    for seed in seeds:
        world = scenario.build(seed)
        world.run(ticks=scenario.ticks)
        metrics = world.metrics()
        felt.append([conflict in metrics for conflict in conflicts])
    usual, rarest = np.sum(felt, axis=1).mean(), np.mean(felt, axis=0).min()
    measured = f"{usual:.1f} of the six in a run; the rarest in {rarest:.0%}"
    return Finding("Conflicts arise by themselves", measured, "none", "at least 5", bool(usual >= 5))


def maps_are_valid(seeds: Sequence[int]) -> Finding:
    """Twenty maps for each seed."""
    grids = [w.generate_map(20 * seed + index) for seed in seeds for index in range(20)]
    valid, distinct = (
        sum(not w.map_faults(grid) for grid in grids),
        len({grid.walkable.tobytes() for grid in grids}),
    )
    measured = f"{valid:,} valid and {distinct:,} distinct, of {len(grids):,}"
    return Finding("Generated maps are valid", measured, "none", "all", valid == distinct == len(grids))


EXPERIMENTS = (
    survives,
    hunger_overcomes_fear,
    trust_draws_it,
    remembers_harm,
    directives_steer,
    arbiter_protects,
    smell_guides,
    demos_show_their_conflicts,
    conflicts_arise,
    maps_are_valid,
)
