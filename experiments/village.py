"""The village's experiments. Each seed draws its own map, which both arms share."""

import math
import random
from collections.abc import Sequence
from statistics import mean, median

import witting as w
from experiments.harness import Finding

_CONTENT = {"hunger": {"level": 0, "drift": 0}, "thirst": {"level": 0, "drift": 0}}


def _district(places: w.Places, rng: random.Random, prefix: str, count: int) -> list[str]:
    """Add a random tree of places with a few loops. Every link is at most a minute's walk."""
    names = [f"{prefix}{index}" for index in range(count)]
    for name in names:
        places.add(name)
    pairs = [(names[index], rng.choice(names[max(index - 6, 0) : index])) for index in range(1, count)]
    for a, b in pairs + [tuple(rng.sample(names, 2)) for _ in range(count // 8)]:
        places.connect(a, b, rng.uniform(0.1, 0.8), rng.uniform(0.1, 0.8), length=rng.uniform(30, 90))
    return names


def knowledge_is_local(seeds: Sequence[int]) -> Finding:
    """Six villagers live for half a day beside a wall. The control opens it."""

    def learnt(seed: int, opened: bool) -> list[int]:
        rng, places = random.Random(seed), w.Places()
        near, far = _district(places, rng, "near", 8), _district(places, rng, "far", 4)
        places.connect(rng.choice(near), far[0], light=0.8 * opened, sound=0.8 * opened, walkable=opened)
        world = w.World(places, seed=seed, dt="1min")
        world.add("well", at=rng.choice(near), water_level=1000)
        world.add("bush", at=rng.choice(near), food_value=1000)
        hidden = {*far, *world.add_many("hoard", at=far, food_value=1000).names}
        villagers = world.add_many("v", at=rng.choices(near, k=6), mind=w.Villager())
        world.run("12h")
        return [sum(fact.subject in hidden for fact in villager.facts()) for villager in villagers]

    leaked = sum(count for seed in seeds for count in learnt(seed, opened=False))
    share = mean(count > 0 for seed in seeds for count in learnt(seed, opened=True))
    return Finding(
        "Knowledge is local",
        f"{leaked} facts from behind the wall",
        f"wall opened: {share:.0%} learn",
        "none; control at least 95%",
        leaked == 0 and share >= 0.95,
    )


def memory_helps(seeds: Sequence[int]) -> Finding:
    """A villager sees the only bush, and is then set down hungry, out of range of it.

    With capacity 0 it has no facts even of what is in view, and has to feel about in each place. So a
    second control keeps the facts of what is in view, and forgets each as soon as it is not.
    """

    def minutes(seed: int, memory: w.Memory) -> float:
        rng, places = random.Random(seed), w.Places()
        names = _district(places, rng, "p", 30)
        home = rng.choice(names)
        in_range = places.spread(home)
        world = w.World(places, seed=seed, dt="1min")
        bush = world.add("bush", at=home, food_value=18)
        world.add("v", at=home, mind=w.Villager(), memory=memory, body=_CONTENT)
        world.step()
        world.place("v", rng.choice([name for name in names if name not in in_range]))
        world.set("v", body={"hunger": 0.8})
        for minute in range(1, 1441):
            world.step()
            if bush.food_value < 18:
                return minute
        return math.inf

    memories = w.Memory(refresh="1h"), w.Memory(capacity=0), w.Memory(decay_time="1s")
    kept, none, fleeting = (median(minutes(seed, memory) for seed in seeds) for memory in memories)
    return Finding(
        "Memory helps",
        f"median {kept:g} min to food",
        f"capacity 0: {none:g} min; view only: {fleeting:g} min",
        "at most 60% of each",
        kept <= 0.6 * min(none, fleeting) < math.inf,
    )


def off_means_stale(seeds: Sequence[int]) -> Finding:
    """The place where four villagers are resting becomes dangerous, and its bush changes."""

    def trial(seed: int, perceiving: bool) -> tuple[float, int, list[bool]]:
        rng, places = random.Random(seed), w.Places()
        hall = rng.choice(_district(places, rng, "p", 10))
        world = w.World(places, seed=seed, dt="1min")
        world.add("bush", at=hall, food_value=18)
        villagers = world.add_many("v", at=[hall] * 4, mind=w.Villager(rest_time="1000d"), body=_CONTENT)
        world.run(ticks=30)
        villagers.place([hall] * 4)
        world.step()

        def held() -> list[object]:
            return [
                (v.danger, v.warmth, v.perceived, [(f.subject, f.value, f.observed_at) for f in v.facts()])
                for v in villagers
            ]

        before, writes = held(), world.metrics()["facts_written"]
        if not perceiving:
            world.disable("perception")
        world.set(hall, temperature=rng.uniform(100, 400))
        world.set("bush", food_value=3)
        world.run(ticks=2)
        left = [position != hall for position in villagers.positions]
        world.run("2h")
        changed = sum(old != new for old, new in zip(before, held(), strict=True))
        return world.metrics()["facts_written"] - writes, changed, left

    off, on = ([trial(seed, perceiving) for seed in seeds] for perceiving in (False, True))
    writes, changed = (sum(row[column] for row in off) for column in (0, 1))
    unaware, fled = (mean(left for row in arm for left in row[2]) for arm in (off, on))
    return Finding(
        "Off means stale",
        f"{writes:g} writes, {changed} changed, {unaware:.0%} leave",
        f"perception on: {fled:.0%} leave in 2 ticks",
        "none; control at least 95%",
        writes == changed == 0 and fled >= 0.95,
    )


def _naive_evictions(passes: Sequence[Sequence[object]], capacity: int) -> int:
    """The evictions of a memory in which every new subject displaces the one observed longest ago."""
    held: dict[object, None] = {}
    evictions = 0
    for perceived in passes:
        for subject in perceived:
            if subject not in held and len(held) == capacity:
                del held[next(iter(held))]
                evictions += 1
            held.pop(subject, None)
            held[subject] = None
    return evictions


def no_thrash(seeds: Sequence[int]) -> Finding:
    """One character watches 300 things that never change, for three hours."""
    sizes, evictions, naive = set(), 0.0, []
    for seed in seeds:
        rng, places = random.Random(seed), w.Places()
        here = rng.choice(_district(places, rng, "p", 6))
        world, in_range = w.World(places, seed=seed, dt="1min"), list(places.spread(here, hops=2))
        world.add_many("bush", at=rng.choices(in_range, k=150), food_value=5)
        world.add_many("stone", at=rng.choices(in_range, k=150))
        watcher = world.add("watcher", at=here, senses=[w.Nearby()], memory=w.Memory(refresh="1h"))
        passes = []
        for _ in range(180):
            world.step()
            passes.append(watcher.perceived)
        sizes.add(len({fact.subject for fact in watcher.facts()}))
        evictions += world.metrics()["evictions"]
        naive.append(_naive_evictions(passes, 200))
    return Finding(
        "No thrash",
        f"{' or '.join(map(str, sorted(sizes)))} subjects, {evictions:g} evictions",
        f"naive eviction: at least {min(naive):,} a run",
        "200 and none; control evicts",
        sizes == {200} and evictions == 0 and min(naive) > 0,
    )


def news_outruns_heat(seeds: Sequence[int]) -> Finding:
    """In the bundled village, for those who do not see the fire start. The control has no gossip."""

    def minutes(world: w.World) -> list[tuple[float, float]]:
        usual = {place: world[place].temperature for place in world.space.names}
        news, heat = (dict.fromkeys(world.characters, math.inf) for _ in range(2))
        for minute in range(120):
            world.step()
            for name in world.characters:
                fact, place = world[name].knows("bakehouse", "danger"), world[name].position
                if fact and fact.value >= 0.25:
                    news[name] = min(news[name], minute)
                if world[place].temperature > usual[place] + 5:
                    heat[name] = min(heat[name], minute)
        return [(news[name], heat[name]) for name in news if news[name] > 0]

    told, untold = [], []
    for seed in seeds:
        world = w.load_scenario("village", seed=seed)
        world.run("599min")
        silent = world.fork()
        silent.disable("gossip")
        told += minutes(world)
        untold += minutes(silent)
    (news, heat), (seen, _) = (map(median, zip(*arm, strict=True)) for arm in (told, untold))
    return Finding(
        "News outruns heat",
        f"median {news:g} min to know, {heat:g} to feel it",
        f"no gossip: {seen:g} min to know",
        "at most half of each",
        news <= 0.5 * min(heat, seen) < math.inf,
    )


EXPERIMENTS = (knowledge_is_local, memory_helps, off_means_stale, no_thrash, news_outruns_heat)
