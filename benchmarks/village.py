"""Village perception and facts, against the same rules in tuned plain Python.

Places form a lattice, and each holds six resources and about three villagers, so that a villager perceives
about 130 things two links out. In each one-minute tick some villagers move to a neighbouring place, and one
resource in fifty changes. Memories are full.
"""

import itertools
import math

import numpy as np

import witting as w
from benchmarks.timing import Row, side_by_side

CAPACITY, REFRESH = 200, 60
DECAY = {"location": 720, "danger": 120, "food_value": 1440}
TARGET = 25


class Villager:
    __slots__ = ("due", "facts", "place", "seen", "stamps")

    def __init__(self) -> None:
        #: By subject: stamp, place, when seen there, when seen gone, its attribute, and when that was seen.
        self.facts: dict[int, list] = {}
        #: The stamps of the subjects that need no writing, and those that go stale, by tick.
        self.stamps: set[int] = set()
        self.due: dict[int, list[int]] = {}
        self.place, self.seen = -1, frozenset()


class Peer:
    """Views are shared by place, and set arithmetic finds what changed, so the unchanged costs little."""

    def __init__(self, neighbours: list[list[int]], homes: list[int], count: int) -> None:
        places = len(neighbours)
        self.reach = [
            {far for near in [p, *neighbours[p]] for far in [near, *neighbours[near]]} for p in range(places)
        ]
        self.first_villager = places + len(homes)
        self.where = [*range(places), *homes, *[0] * count]
        self.value = [0.0] * places + [9.0] * len(homes) + [None] * count
        self.rate = [1 / DECAY["danger"]] * places + [1 / DECAY["food_value"]] * len(homes) + [0] * count
        self.stamp = list(range(len(self.where)))
        self.villagers, self.time = [Villager() for _ in range(count)], 0

    def step(self, places: list[int], changes: list[tuple[int, float]]) -> None:
        where, value, stamp, total, rate = self.where, self.value, self.stamp, len(self.where), self.rate
        now = self.time = self.time + 1
        for who, place in enumerate(places, self.first_villager):
            if where[who] != place:
                where[who], stamp[who] = place, stamp[who] + total
        for thing, food in changes:
            thing += len(self.reach)
            value[thing], stamp[thing] = food, stamp[thing] + total
        contents, marks, company = ([[] for _ in self.reach] for _ in range(3))
        for thing, place in enumerate(where):
            contents[place].append(thing)
            marks[place].append(stamp[thing])
        for who, place in enumerate(places):
            company[place].append(who)
        for place, reach in enumerate(self.reach):
            if not company[place]:
                continue
            seen = frozenset(itertools.chain.from_iterable([contents[near] for near in reach]))
            stamps = frozenset(itertools.chain.from_iterable([marks[near] for near in reach]))
            for who in company[place]:
                me = self.villagers[who]
                facts, known, fresh = me.facts, me.stamps, []
                known.difference_update(me.due.pop(now, ()))
                for thing in (me.seen if me.place == place else facts.keys()) - seen:
                    fact = facts.get(thing)
                    if fact and fact[1] in reach and not fact[3]:
                        fact[3] = now
                me.place, me.seen = place, seen
                for mark in stamps - known:
                    thing = mark % total
                    fact = facts.get(thing)
                    if fact is None:
                        if thing == who + self.first_villager:
                            continue
                        facts[thing] = [mark, where[thing], now, 0, value[thing], now]
                    else:
                        known.discard(fact[0])
                        fact[0] = mark
                        if fact[1] != where[thing] or fact[3] or now - fact[2] > REFRESH:
                            fact[1:4] = where[thing], now, 0
                        if fact[4] != value[thing] or now - fact[5] > REFRESH:
                            fact[4:] = value[thing], now
                        if fact[2] != now:
                            me.due.setdefault(fact[2] + REFRESH + 1, []).append(mark)
                    fresh.append(mark)
                if fresh:
                    known.update(fresh)
                    me.due.setdefault(now + REFRESH + 1, []).extend(fresh)
                if len(facts) > CAPACITY:
                    ranked = []
                    for thing in facts.keys() - seen:
                        fact, lasting = facts[thing], rate[thing]
                        fade = (fact[5] - now) * lasting if lasting else (fact[2] - now) / DECAY["location"]
                        ranked.append((fade, fact[5], thing))
                    ranked.sort()
                    for _, _, thing in ranked[: len(facts) - CAPACITY]:
                        known.discard(facts.pop(thing)[0])


def village(count: int, moving: float, threads: int = 1, peer: bool = True) -> tuple[w.World, list]:
    """A world with full memories, and a function that takes one tick for it and for the peer."""
    side, rng, places = round(math.sqrt(count / 3)), np.random.default_rng(0), w.Places()
    ids = np.arange(side * side).reshape(side, side)
    neighbours = np.stack([np.roll(ids, way, axis).ravel() for way in (1, -1) for axis in (0, 1)], axis=1)
    for place in range(ids.size):
        places.add(place)
    for place, (one, other, *_) in enumerate(neighbours.tolist()):
        places.connect(place, one, light=0.5)
        places.connect(place, other, light=0.5)
    world, homes = w.World(places, dt=60, move=False, threads=threads), np.repeat(ids.ravel(), 6)
    bushes, food = world.add_many("bush", at=homes, food_value=9), np.full(len(homes), 9.0)
    here = rng.integers(ids.size, size=count)
    crowd = world.add_many("v", at=here, senses=[w.Nearby(hops=2)], memory=w.Memory(refresh="1h"))
    other = Peer(neighbours.tolist(), homes.tolist(), count) if peer else None

    def frames(shares: list[float]) -> list:
        nonlocal here
        made = []
        for share in shares:
            here = np.where(rng.random(count) < share, neighbours[here, rng.integers(4, size=count)], here)
            changed = rng.integers(len(homes), size=len(homes) // 50)
            food[changed] = rng.integers(20, size=len(changed))
            made.append(
                (
                    here,
                    food.copy(),
                    here.tolist(),
                    list(zip(changed.tolist(), food[changed].tolist(), strict=True)),
                )
            )
        return made

    def ours(frame: tuple) -> None:
        crowd.place(frame[0])
        bushes.set(food_value=frame[1])
        world.step()

    for _ in range(12):
        ours(frame := frames([1])[0])
        if other:
            other.step(*frame[2:])
    script = frames([moving] * 16)
    mine, theirs = (itertools.cycle(script + script[-2:0:-1]) for _ in range(2))
    return world, [lambda: ours(next(mine)), lambda: other.step(*next(theirs)[2:])]


def measure(quick: bool = False) -> list[Row]:
    rows = []
    for moving in [0.2] if quick else [0.2, 1]:
        times = side_by_side(village(10_000, moving)[1], 7, 2)
        rows.append(
            Row(f"Village facts: 10,000, {moving:.0%} moving in each tick", "tuned Python", *times, TARGET)
        )
    return rows
