"""The fact table against the same rules written with dicts."""

import math

import numpy as np
import pytest

import witting as w

DECAY = {"location": 600, "danger": 7200, "food_value": 1500, "water_level": 200}


class PlainMemory:
    """``facts[subject][predicate]`` is ``[value, observed_at, strength, first-hand]``."""

    def __init__(self, name, settings, order):
        self.name, self.settings, self.order = name, settings, order
        self.facts, self.gone, self.in_view = {}, {}, set()

    def _faintest(self, now):
        def worth(subject):
            facts = self.facts[subject].items()
            best = max(math.log(strength) - (now - at) / DECAY[key] for key, (_, at, strength, _) in facts)
            return round(best, 9), max(fact[1] for _, fact in facts), self.order(subject)

        return min(self.facts.keys() - self.in_view, key=worth, default=None)

    def _drop(self, subject):
        del self.facts[subject]
        self.gone.pop(subject, None)

    def learn(self, subject, predicate, value, strength, now):
        if subject not in self.facts and len(self.facts) == self.settings.capacity:
            if (victim := self._faintest(now)) is None:
                return
            self._drop(victim)
        self.facts.setdefault(subject, {})[predicate] = [value, now, strength, False]

    def take_in(self, percepts, covers, now):
        """``percepts[subject]`` is its salience, signal and attributes."""
        self.in_view = percepts.keys() & self.facts.keys()
        for subject in sorted(
            percepts, key=lambda each: (-percepts[each][0], -percepts[each][1], self.order(each))
        ):
            if subject not in self.facts and len(self.facts) == self.settings.capacity:
                victim = self._faintest(now)
                if victim is None:
                    lesser = [each for each in self.facts if percepts[each][0] < percepts[subject][0]]
                    victim = min(
                        lesser, key=lambda each: (percepts[each][0], -self.order(each)), default=None
                    )
                if victim is None:
                    continue
                self._drop(victim)
            self.facts.setdefault(subject, {})
            self.in_view.add(subject)
        for subject, facts in self.facts.items():
            if subject in percepts:
                attributes, was_gone = percepts[subject][2], self.gone.pop(subject, None)
                for key in facts.keys() - attributes.keys():
                    del facts[key]
                for key, value in attributes.items():
                    old = facts.get(key)
                    stale = not old or now - old[1] > self.settings.refresh or not old[3]
                    if stale or old[0] != value or (was_gone and key == "location"):
                        facts[key] = [value, now, 1, True]
            elif "location" in facts and covers(facts["location"][0]):
                self.gone.setdefault(subject, now)

    def table(self):
        return {
            (subject, key): (value, at, self.gone.get(subject))
            for subject, facts in self.facts.items()
            for key, (value, at, *_) in facts.items()
        }


class OnGrid:
    def __init__(self, rng):
        self.rng, self.space, self.senses, self.places = (
            rng,
            w.Grid(rng.random((14, 14)) > 0.15),
            [w.Sight(range=5)],
            [],
        )

    def spot(self):
        return tuple((self.rng.integers(0, 53, 2) / 4).tolist())

    def signal(self, here, there):
        seen = math.dist(here, there) <= 5 and self.space.sees(here, there)
        return -((here[0] - there[0]) ** 2 + (here[1] - there[1]) ** 2) if seen else None


class AmongPlaces:
    def __init__(self, rng):
        self.rng, self.space, self.senses = rng, w.Places(), [w.Nearby(hops=2)]
        self.places = [f"p{i}" for i in range(14)]
        for name in self.places:
            self.space.add(name)
        for _ in range(16):
            self.space.connect(*rng.choice(self.places, 2, replace=False), sound=rng.choice([0.125, 0.5, 1]))

    def spot(self):
        return str(self.rng.choice(self.places))

    def signal(self, here, there):
        return self.space.spread(here, hops=2).get(there)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("capacity", [0, 1, 9, 25, 200])
@pytest.mark.parametrize("refresh", [0, 150])
@pytest.mark.parametrize("setting", [OnGrid, AmongPlaces])
def test_facts_follow_the_plain_rules(seed, capacity, refresh, setting):
    rng = np.random.default_rng(seed)
    stage, memory = setting(rng), w.Memory(capacity=capacity, refresh=refresh, decay_time=DECAY)
    world = w.World(stage.space, dt=60, move=False)
    people, things = [f"c{i}" for i in range(4)], [f"t{i}" for i in range(45)]
    names = stage.places + people + things
    for name in people + things:
        world.add(
            name, at=stage.spot(), **({"senses": stage.senses, "memory": memory} if name in people else {})
        )
    plain = [PlainMemory(name, memory, names.index) for name in people]

    def look(name):
        if name in stage.places:
            return 3, name, {"danger": 0.0}
        has = {
            key: value for key in ("food_value", "water_level") if (value := world[name].get(key)) is not None
        }
        return (
            5 if name in people else 3 if has else 1,
            world[name].position,
            has | {"location": world[name].position},
        )

    for tick in range(40):
        for name in rng.choice(people + things, 8).tolist():
            if name not in world:
                world.add(name, at=stage.spot())
            elif (roll := rng.random()) < 0.55 or name in people:
                world.place(name, stage.spot())
            elif roll < 0.93:
                world.set(
                    name, **{rng.choice(["food_value", "water_level"]): [None, 1, 2, 3][rng.integers(4)]}
                )
            else:
                world.remove(name)
        if seed and tick % 3 == 0:
            learner, subject = plain[rng.integers(4)], str(rng.choice(things))
            learner.learn(subject, "food_value", 7.0, 0.5, world.time)
            world[learner.name].learn(subject, "food_value", 7, strength=0.5)
        if tick == 20:
            world = world.fork()
        world.step()
        looks = {name: look(name) for name in names if name in world}
        for each in plain:
            here = world[each.name].position
            signals = {
                name: stage.signal(here, at) for name, (_, at, _) in looks.items() if name != each.name
            }
            percepts = {
                name: (looks[name][0], signal, looks[name][2])
                for name, signal in signals.items()
                if signal is not None
            }
            each.take_in(percepts, lambda at, here=here: stage.signal(here, at) is not None, world.time)
            found = {
                (fact.subject, fact.predicate): (fact.value, fact.observed_at, fact.gone_at)
                for fact in world[each.name].facts()
            }
            assert found == each.table()
            assert set(world[each.name].perceived) == percepts.keys() - set(stage.places)
