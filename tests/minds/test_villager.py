import itertools
import math
import random

import pytest

import witting as w


def steady(**levels):
    return {name: {"level": levels.get(name, 0), "drift": 0} for name in ("hunger", "thirst", "cold")}


def country(*paths, light=0.0, ambient=20, seed=0):
    """Each path is a string of one-letter places, a step apart."""
    places = w.Places()
    for name in sorted(set("".join(paths))):
        places.add(name, ambient=ambient)
    for path in paths:
        for a, b in itertools.pairwise(path):
            places.connect(a, b, light=light, length=60)
    return w.World(places, seed=seed, dt="1min")


def villager(world, at, mind=None, **levels):
    return world.add("ann", at=at, mind=mind or w.Villager(), body=steady(**levels))


def known_bush(world, name, at, value):
    world.add(name, at=at, food_value=value)
    world.learn("ann", name, "location", at)
    world.learn("ann", name, "food_value", value)


def trail(world, ticks):
    return "".join((world.step(), world["ann"].position)[1] for _ in range(ticks))


@pytest.mark.parametrize("seed", range(40))
def test_it_picks_what_a_plain_search_of_its_beliefs_picks(seed):
    rng, places, count = random.Random(seed), w.Places(), 14
    for index in range(count):
        places.add(index)
    for a, b in rng.sample(list(itertools.combinations(range(count), 2)), 20):
        places.connect(a, b, length=rng.choice([100, 200, 700]))
    world = w.World(places, dt=1)
    ann = villager(world, 0, hunger=0.8)
    hot = rng.sample(range(1, count), 3)
    for place in hot:
        ann.learn(place, "danger", 0.9)
    for index in rng.sample(range(8), 8):
        world.add(f"bush{index}", at=(at := rng.randrange(1, count)), food_value=1)
        ann.learn(f"bush{index}", "location", at)
        ann.learn(f"bush{index}", "food_value", rng.choice([0, 6, 12]), age=rng.choice([0, 90000]))
    world.run(ticks=2)

    def merit(fact):
        route = None if fact.position in hot else places.route(0, fact.position, avoid=hot)
        return fact.value * fact.confidence * (900 / (900 + route.length)) if route else 0

    best = max(ann.facts(predicate="food_value"), key=merit)
    if merit(best):
        assert (ann.mind.status.action, ann.mind.status.subject) == ("eat", best.subject)
        rest = places.route(ann.intent.to, best.position, avoid=hot).length
        assert rest < places.route(0, best.position, avoid=hot).length
    else:
        assert ann.mind.status.action != "eat"


def test_it_flees_one_tick_after_feeling_heat_and_away_from_known_danger():
    world, fled = country("ABC", light=0.5), []
    ann = villager(world, "B", w.Villager(rest_time="1000d"))
    world.run(ticks=5)
    world.place("ann", "B")
    world.on("fled", fled.append)
    world.set("B", temperature=200)
    world.set("A", temperature=100)
    world.step()
    assert (ann.danger, ann.position) == (1, "B")
    world.step()
    assert (ann.mind.status.action, ann.position) == ("flee", "C")
    assert trail(world, 20) == "C" * 20
    assert list(map(str, fled)) == ["ann fled from B"]


def test_it_flees_through_lesser_heat_when_it_is_surrounded():
    world = country("ABCDE", light=0.9)
    for place, degrees in zip("BCD", (300, 200, 90), strict=True):
        world.set(place, temperature=degrees)
    villager(world, "C")
    assert trail(world, 4) == "CDEE"


def test_it_takes_a_long_link_although_the_way_through_the_fire_is_shorter():
    world = country("ABC", light=0.5)
    world.edit(connect=("A", "C"), length=400)
    world.set("B", temperature=300)
    world.add("bush", at="C", food_value=18)
    villager(world, "A", hunger=0.8)
    assert trail(world, 8) == "AAAAACCC"
    assert world["bush"].food_value < 18


def test_it_returns_to_a_burnt_place_only_when_its_fear_has_faded():
    world = country("AB")
    ann = villager(world, "A", hunger=0.8)
    known_bush(world, "bush", "B", 18)
    ann.learn("B", "danger", 1)
    assert trail(world, 300).index("B") == pytest.approx(120 * math.log(1 / 0.15), abs=2)


def test_it_walks_to_a_bush_that_has_gone_and_then_to_the_next_best():
    world = country("ABCDE")
    ann = villager(world, "C", hunger=0.8)
    known_bush(world, "rich", "A", 18)
    known_bush(world, "poor", "E", 9)
    world.remove("rich")
    assert trail(world, 9) == "CBAABCDEE"
    assert ann.knows("rich").gone_at is not None
    assert world["poor"].food_value == 8


def test_it_finishes_a_meal_although_another_bush_is_now_richer():
    world = country("AB", light=1)
    world.add_many("bush", at=["A", "B"], food_value=10)
    ann = villager(world, "A", hunger=0.9, thirst=0.8)
    world.add("well", at="B", water_level=50)
    assert trail(world, 19) == "A" * 10 + "B" * 9
    assert ann.body == pytest.approx({"hunger": 0, "thirst": 0, "cold": 0})


def test_its_status_ranks_what_it_weighed():
    world = country("AB", light=1)
    world.add("bush", at="B", food_value=7)
    world.add("well", at="A", water_level=50)
    ann = villager(world, "A", hunger=0.6, thirst=0.7)
    world.run(ticks=2)
    status = ann.mind.status
    assert (status.action, status.subject, status.place) == ("drink", "well", "A")
    assert [(each.action, each.score, each.subject, each.value) for each in status.options[:2]] == [
        ("drink", 0.7, "well", 50),
        ("eat", 0.6, "bush", 7),
    ]


def test_it_warms_itself_at_a_fire_that_it_has_seen():
    world = country("ABC", light=0.5, ambient=5)
    world.enable("fire")
    world.add("campfire", at="C", fuel_value=999, burning=True)
    ann = villager(world, "A", cold=0.9)
    assert trail(world, 45).endswith("C" * 40)
    assert ann.body["cold"] < 0.1


def test_a_hot_thing_that_gives_no_warmth_does_not_hold_it():
    world = country("ABC", light=0.5, ambient=5)
    world.add("poker", at="C", temperature=300)
    villager(world, "A", cold=0.9)
    assert 0 < trail(world, 50).count("C") < 25


@pytest.mark.parametrize("locked", [False, True])
def test_it_opens_a_chest_that_it_saw_food_in_and_gives_up_on_a_locked_one(locked):
    world = country("AB", light=0.5)
    world.add("chest", at="A", closed=False)
    loaves = world.add_many("loaf", at=["A"] * 12, food_value=20)
    loaves.set(at="chest")
    bush = world.add("bush", at="B", food_value=9)
    ann = villager(world, "A", hunger=0.8)
    world.step()
    world.set("chest", closed=True, locked=locked)
    world.run(ticks=15)
    assert ann.body["hunger"] < 0.05
    assert (bush.food_value < 9) == locked


@pytest.mark.parametrize("seed", range(5))
def test_knowing_of_no_food_it_explores_the_unseen_before_the_seen(seed):
    world = country("ABCDEFGHIJKL", seed=seed)
    villager(world, "D", hunger=0.8)
    assert set(trail(world, 45)) == set("ABCDEFGHIJKL")


@pytest.mark.parametrize("seed", range(5))
def test_with_no_memory_it_still_finds_food_and_water_and_leaves_heat(seed):
    world = country("ABCDE", light=0.5, seed=seed)
    world.add("bush", at="E", food_value=50)
    world.add("well", at="C", water_level=50)
    world.set("A", temperature=300)
    ann = world.add(
        "ann", "A", mind=w.Villager(), memory=w.Memory(capacity=0), body=steady(hunger=0.8, thirst=0.8)
    )
    assert "A" not in trail(world, 150)[1:]
    assert max(ann.body.values()) < 0.5
    assert not ann.facts()


def test_what_it_has_not_sensed_changes_nothing_that_it_does():
    worlds = [country("ABCDEFGH", seed=3) for _ in range(2)]
    for world, value in zip(worlds, (0, 99), strict=True):
        world.add("bush", at="H", food_value=value)
        world.set("H", temperature=20 + 3 * value)
        villager(world, "A", hunger=0.8)
    one, other = (trail(world, 60) for world in worlds)
    assert one[: one.index("H") + 1] == other[: other.index("H") + 1]


def test_it_looks_no_further_than_its_horizon():
    world = country("ABCDEF")
    ann = villager(world, "A", w.Villager(horizon=5), hunger=0.8)
    known_bush(world, "bush", "F", 18)
    world.run(ticks=2)
    assert ann.mind.status.action == "explore"


def test_threads_do_not_change_a_crowd():
    digests = set()
    for threads in (1, 3):
        world = w.World(country("ABCDEF", "BE", light=0.1).space, dt="1min", threads=threads)
        world.add_many("bush", at=list("ADF"), food_value=900)
        world.add_many("v", at=list("ABCDEF") * 120, mind=w.Villager(), body={"hunger": 0.6})
        world.run(ticks=12)
        digests.add(world.digest())
    assert len(digests) == 1


def test_it_is_refused_on_a_grid_and_with_a_setting_out_of_bounds():
    with pytest.raises(w.WittingError, match="among places"):
        w.World(w.Grid.from_text("..")).add("ann", at=(0, 0), mind=w.Villager())
    with pytest.raises(w.SettingError, match="flee_at"):
        w.Villager(flee_at=2)
