"""What gossips say, to whom, and when they stop."""

from collections import Counter

import pytest

import witting as w


def square(count=4, seed=0, senses=None, **settings):
    """A crowd in one place, of which the first gossips and knows of a bush elsewhere."""
    places = w.Places()
    for place in ("square", "wood", "hill"):
        places.add(place)
    places.connect("wood", "hill")
    world = w.World(places, seed=seed, dt=1)
    world.add("bush", at="wood", food_value=18)
    crowd = world.add_many("p", at=["square"] * count, senses=senses or [w.Nearby(), w.Hearing()])
    world.set("p0", gossip=w.Gossip(**{"interval": 0, "topics": ["food_value"]} | settings))
    crowd[0].learn("bush", "food_value", 18)
    told = []
    world.on("told", lambda event: event.data["overheard"] or told.append(event))
    return world, crowd, told


def test_it_addresses_those_it_perceives_evenly():
    world, _, told = square(give_up_after=None)
    world.add("statue", at="square")
    world.run(600)
    counts = Counter(event.character for event in told)
    assert sorted(counts) == ["p1", "p2", "p3"]
    assert min(counts.values()) > 160


@pytest.mark.parametrize(("to", "hear"), [("perceived", 0), ("anyone", 3)])
def test_one_who_perceives_nobody_needs_chance_meetings(to, hear):
    world, *_ = square(senses=[w.Hearing()], to=to, overheard=False, give_up_after=None)
    world.run(40)
    assert len(w.believers(world, "bush", "food_value")) == 1 + hear


def test_on_a_grid_chance_meetings_are_within_earshot():
    world = w.World(w.Grid.from_text("...#.."), dt=1)
    gossip = w.Gossip(interval=0, to="anyone", overheard=False, give_up_after=None)
    crowd = world.add_many("p", at=[(0, 0), (1, 0), (2, 0), (4, 0)], senses=[w.Hearing()], gossip=gossip)
    crowd[1].learn("p3", "location", (5, 0))
    world.run(2)
    assert len(w.believers(world, "p3")) == 2
    world.run(20)
    assert w.believers(world, "p3") == ["p0", "p1", "p2"]


def test_it_confides_in_a_disguise():
    world, *_ = square(to_tag="guard", overheard=False, give_up_after=None)
    world.set("p1", tags=["thief"], appears=["guard"])
    world.set("p2", tags=["guard"], appears=["cook"])
    world.run(30)
    assert w.believers(world, "bush", "food_value") == ["p0", "p1"]


@pytest.mark.parametrize(("overheard", "know"), [(True, 4), (False, 2)])
def test_overhearing_can_be_switched_off(overheard, know):
    world, *_ = square(overheard=overheard)
    world.run(2)
    assert len(w.believers(world, "bush", "food_value")) == know


@pytest.mark.parametrize(
    ("settings", "tellings"),
    [
        ({}, 4),
        ({"give_up_after": 1}, 2),
        ({"max_tellings": 2}, 2),
        ({"give_up_after": None, "max_age": 10}, 10),
        ({"give_up_after": None}, 49),
        ({"min_confidence": 1}, 0),
        ({"topics": []}, 0),
    ],
)
def test_stopping_rules(settings, tellings):
    world, _, told = square(2, **settings)
    world.run(50)
    assert len(told) == tellings


def test_a_changed_fact_is_news_again():
    world, crowd, _ = square(2, give_up_after=1)
    world.run(20)
    crowd[0].learn("bush", "food_value", 3)
    world.run(2)
    assert crowd[1].knows("bush", "food_value").value == 3


def test_a_rumour_stops_after_its_hops():
    world, crowd, _ = square(60)
    crowd.set(gossip=w.Gossip(interval=0, topics=["food_value"], overheard=False, max_hops=2))
    world.run(60)
    assert w.rumour_tree(world, "bush", "food_value").depth == 2


def test_the_most_interesting_comes_first_and_the_rest_in_turn():
    world, crowd, told = square(2, topics={"food_value": 1, "water_level": 2.5}, give_up_after=None)
    crowd[0].learn("bush", "water_level", 1)
    world.run(4)
    assert [event.data["predicate"] for event in told] == ["water_level", "water_level", "food_value"]


@pytest.mark.parametrize("dt", [0.25, 1])
def test_the_interval_holds_at_any_step(dt):
    world, _, told = square(2, interval=20, give_up_after=None)
    while world.time < 1000:
        world.step(dt)
    assert 43 <= len(told) <= 55


def test_the_switch_sleep_and_taking_it_away_silence_it():
    for silence in (
        lambda world: world.disable("gossip"),
        lambda world: world.set("p0", awake=False),
        lambda world: world.set("p0", gossip=None),
        lambda world: world.remove("p0"),
    ):
        world, _, told = square(give_up_after=None)
        world.run(3)
        silence(world)
        world.run(9)
        assert len(told) == 3


def test_distortion_changes_the_report_and_not_the_teller():
    def heard(seed, distortion):
        world, crowd, _ = square(2, seed, topics=None, distortion=distortion, max_tellings=1)
        crowd[0].learn("bush", "location", "wood"), crowd[0].learn("bush", "closed", False)
        world.run(9)
        assert crowd[0].knows("bush", "food_value").value == 18
        return [crowd[1].knows("bush", each).value for each in ("food_value", "location", "closed")]

    assert all(heard(seed, 0) == [18, "wood", False] for seed in range(10))
    garbled = [heard(seed, 1) for seed in range(10)]
    assert all(9 <= food <= 27 and rest == ["hill", True] for food, *rest in garbled)
    assert len({food for food, *_ in garbled}) == 10


def test_on_a_grid_a_distorted_location_is_nearby_floor():
    found = set()
    for seed in range(30):
        world = w.World(w.Grid.from_text("....#....."), seed=seed)
        gossip = w.Gossip(interval=0, to="anyone", distortion=1)
        ann, bob = world.add_many("p", at=[(0, 0)] * 2, senses=[w.Hearing()], gossip=gossip)
        world.add("bush", at=(5, 0))
        ann.learn("bush", "location", (5, 0))
        world.run(ticks=2)
        found.add(bob.knows("bush").value)
    assert {(5, 0)} < found <= {(3, 0), (5, 0), (6, 0), (7, 0)}


@pytest.mark.parametrize("share", [False, True])
def test_sharing_with_a_faction_is_opt_in(share):
    world, crowd, told = square(1, share=share)
    crowd.set(faction="folk")
    far = world.add("far", at="hill", memory=w.Memory(), faction="folk")
    world.run(30)
    fact = far.knows("bush", "food_value")
    assert (fact and fact.chain, len(told)) == ((["p0", "faction:folk", "far"], 4) if share else (None, 0))


def chatter(seed, stranger=False, **options):
    world = w.World(w.Grid.from_text("............#.\n" * 8), seed=seed, dt=0.5, **options)
    if stranger:
        world.add("stranger", at=(13, 0), senses=[w.Sight(), w.Hearing()], gossip=w.Gossip(to="anyone"))
    world.add_many("bush", at=[(1, 1), (10, 6), (5, 3)], food_value=9)
    gossip = w.Gossip(interval=1, distortion=0.2, trust_in={"p1": 0.4, 7: 0.1}, share=True)
    at, senses = [(x, x % 8) for x in range(12)], [w.Sight(range=3), w.Hearing(range=4)]
    crowd = world.add_many("p", at=at, senses=senses, memory=w.Memory(capacity=8), gossip=gossip)
    crowd.set(mind=stroll), crowd[:4].set(faction="folk")
    return world


def stroll(me):
    return w.Intent("go", to=(me.rng.randrange(12), me.rng.randrange(8)))


@pytest.mark.parametrize("seed", range(3))
def test_gossip_repeats_across_saves_forks_and_threads(seed, tmp_path):
    world, threaded = chatter(seed, threads=1), chatter(seed, threads=3)
    world.run(30), threaded.run(30)
    world.save(tmp_path / "talk.witting")
    copies = [world, threaded, world.fork(), w.World.load(tmp_path / "talk.witting", [stroll])]
    for copy in copies:
        copy.set("p3", gossip=copy["p4"].gossip)
        copy.run(40)
    assert len({copy.digest() for copy in copies}) == 1
    assert world.metrics()["believed"] > 100


def test_a_stranger_out_of_earshot_changes_nobodys_talk():
    worlds = [chatter(0, stranger) for stranger in (False, True)]
    for world in worlds:
        world.run(40)
    assert all(worlds[0][name].facts() == worlds[1][name].facts() for name in worlds[0].characters)


@pytest.mark.parametrize(
    ("gossip", "words"),
    [
        ({"trust": 2}, "trust"),
        ({"topics": ["dangr"]}, "'danger'"),
        ({"intervl": 1}, "'interval'"),
        (3, "Gossip"),
    ],
)
def test_bad_settings_are_refused(gossip, words):
    with pytest.raises(w.WittingError, match=words):
        square()[0].set("p1", gossip=gossip)
