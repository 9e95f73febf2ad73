import math
import tracemalloc

import numpy as np
import pytest

import witting as w


def corridor(dt=1, **settings):
    world = w.World(w.Grid.from_text("." * 30), dt=dt)
    return world, world.add("ann", at=(0, 0), senses=[w.Sight(range=5), w.Hearing()], **settings)


@pytest.mark.parametrize("dt", [0.25, 1, 60])
def test_confidence_depends_on_age_and_not_on_the_tick(dt):
    world, ann = corridor(dt, memory=w.Memory(decay_time={"food_value": "2min"}))
    world.add("bush", at=(1, 0), food_value=18)
    world.step()
    world.place("ann", (20, 0))
    world.run(seconds=120)
    assert ann.knows("bush", "food_value").confidence == pytest.approx(1 / math.e)
    assert ann.knows("bush").confidence == pytest.approx(math.exp(-120 / 43200))
    assert ann.knows("bush", within=120) and not ann.knows("bush", within=119.9)


def test_what_changes_unseen_leaves_memory_alone_until_the_spot_is_seen():
    world, ann = corridor()
    world.add("bush", at=(1, 0), food_value=18)
    world.step()
    world.place("ann", (20, 0))
    world.set("bush", food_value=3)
    world.remove("bush")
    world.step()
    assert [(fact.value, fact.gone_at) for fact in ann.facts()] == [((1, 0), None), (18, None)]
    world.place("ann", (0, 0))
    world.run(ticks=2)
    assert [(fact.value, fact.observed_at, fact.gone_at) for fact in ann.facts()] == [
        ((1, 0), 1, 3),
        (18, 1, 3),
    ]


def test_a_sleeper_remembers_nothing_of_that_time():
    world, ann = corridor(awake=False)
    world.add("thief", at=(1, 0))
    world.sound((1, 0))
    world.step()
    world.remove("thief")
    world.set("ann", awake=True)
    world.step()
    assert (ann.facts(), ann.heard, ann.perceived) == ([], [], [])


def test_queries_by_subject_tag_predicate_and_nearness():
    world, ann = corridor()
    world.add("far", at=(5, 0), tags=["bush"], food_value=1)
    world.add("well", at=(3, 0), water_level=2)
    world.add("near", at=(1, 0), tags=["bush"], food_value=3)
    world.step()
    world.remove("near")
    world.step()

    def subjects(**query):
        return [fact.subject for fact in ann.facts(**query)]

    assert subjects(subject="well") == ["well", "well"]
    assert subjects(tag="bush", predicate="food_value") == ["far", "near"]
    assert subjects(predicate="food_value", near=(0, 0)) == ["near", "far"]
    assert subjects(predicate="location", near=(4.5, 0), radius=1.5) == ["far", "well"]
    assert subjects(predicate="location", gone=True) == ["near"]
    assert subjects(predicate="location", within=0) == ["far", "well"]
    for count in range(1, 40):
        world.set("well", tags=[f"stage{count}", "bush"])
        world.step()
        assert subjects(tag=f"stage{count}", predicate="location") == ["well"]
        assert subjects(tag="bush", predicate="location", gone=False) == ["far", "well"]
    assert subjects(tag="stage1") == []


def test_a_fact_prints_on_one_line():
    world, ann = corridor()
    bob = world.add("bob", at=(15, 0), senses=[w.Hearing()])
    world.add("bush", at=(1, 0), food_value=3)
    world.step(1)
    ann.tell("bob", "bush", "food_value")
    world.remove("bush")
    world.step(1)
    assert repr(ann.knows("bush")) == (
        "<Fact 'bush' location=(1.0, 0.0): observed, as of 1 s, gone at 2 s, confidence 1>"
    )
    assert repr(bob.facts()) == "[<Fact 'bush' food_value=3.0: told by ann, as of 1 s, confidence 0.9>]"


def test_faction_facts_lie_outside_the_cap_and_yield_to_newer_observation():
    world, ann = corridor(faction="folk", memory=w.Memory(capacity=1))
    stranger = world.add("stranger", at=(29, 0), senses=[w.Hearing()])
    for index in range(3):
        world.add(f"well{index}", at=(10 + 6 * index, 0), water_level=1)
        world.faction("folk").learn(f"well{index}", "water_level", 9)
    fact = ann.knows("well0", "water_level")
    assert (len(ann.facts()), fact.provenance, fact.chain) == (3, "faction", ["faction:folk", "ann"])
    assert not stranger.facts()
    world.place("ann", (8, 0))
    world.step()
    assert [(fact.value, fact.provenance) for fact in ann.facts(predicate="water_level")] == [
        (1, "observed"),
        (9, "faction"),
        (9, "faction"),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_all_facts_together_are_those_that_come_one_by_one(seed):
    rng = np.random.default_rng(seed)
    world = w.World(w.Grid.from_text("." * 40), dt=1)
    things = world.add_many("t", at=[(x, 0) for x in rng.integers(40, size=60)], food_value=1).names
    for name in ("bob", "ann"):
        world.add(name, at=(0, 0), senses=[w.Sight(range=4)], memory=w.Memory(capacity=10 * seed + 1))
    world.crowd(["ann"]).set(faction="f")
    world.crowd(["bob"]).set(faction="f")
    for _ in range(12):
        for name in rng.choice(things, 5).tolist():
            world.faction("f").learn(name, "location", (rng.integers(40), 0), age=rng.integers(3))
            world.faction("f").learn(str(rng.choice(things)), "food_value", 2)
        world.faction("f").forget(str(rng.choice(things)))
        world.place("ann", (rng.integers(40), 0))
        world.step()
        ann, names = world["ann"], world.names
        each = [ann.knows(name, predicate) for name in names for predicate in ("location", "food_value")]
        assert ann.facts() == [fact for fact in each if fact] == world.fork()["ann"].facts()
    assert any(fact.provenance == "faction" and fact.gone_at for fact in ann.facts())


def test_a_faction_talks_nobody_out_of_what_it_is_looking_at():
    world = w.World(w.Grid.from_text("." * 30), dt=1)
    ann = world.add("ann", at=(0, 0), senses=[w.Sight()], memory=w.Memory(refresh="1h"), faction="f")
    world.add("bush", at=(3, 0), food_value=18)
    world.run(ticks=2)
    world.faction("f").learn("bush", "food_value", 0)
    world.faction("f").learn("bush", "location", (20, 0))
    world.step()
    assert [(fact.value, fact.position) for fact in ann.facts()] == [((3, 0), (3, 0)), (18, (3, 0))]


def test_a_faction_that_knows_much_costs_nothing_for_each_thing_in_the_world():
    def grown(things):
        world = w.World(w.Grid.from_text("..."))
        world.add("ann", at=(0, 0), senses=[w.Sight()], faction="f")
        names = world.add_many("t", at=[(1, 0)] * things).names
        tracemalloc.start()
        for name in names[:100]:
            world.faction("f").learn(name, "food_value", 1)
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    grown(100)
    assert grown(5000) < 2_000_000


def test_only_the_member_who_looks_finds_a_factions_spot_empty():
    world, ann = corridor(faction="folk", memory=w.Memory(capacity=0))
    bob = world.add("bob", at=(29, 0), senses=[w.Sight(range=2)], faction="folk")
    for name, x in (("cart", 1), ("well", 2), ("pump", 3)):
        world.add(name, at=(15 if name == "pump" else x, 0))
        world.faction("folk").learn(name, "location", (x, 0))
    world.run(ticks=2)
    world.faction("folk").forget("cart")
    assert [[fact.gone_at for fact in one.facts()] for one in (ann, bob)] == [[None, 1], [None, None]]
    world.faction("folk").learn("pump", "location", (15, 0))
    assert ann.knows("pump").gone_at is None


def test_what_is_shut_in_a_chest_is_not_missed_until_the_chest_is_seen_open():
    world, ann = corridor()
    world.add("chest", at=(2, 0), closed=False)
    world.add("basket", at="chest")
    world.add("apple", at="basket")
    world.step()
    assert (ann.knows("apple").value, ann.knows("apple").inside) == ((2, 0), "basket")
    world.set("chest", closed=True)
    world.remove("apple")
    world.step()
    assert (ann.perceived, ann.knows("apple").gone_at, ann.knows("basket").gone_at) == (["chest"], None, None)
    world.set("chest", closed=False)
    world.step()
    assert ann.knows("apple").gone_at == 3


def test_forgetting_one_fact_or_a_subject_leaves_the_rest():
    world, ann = corridor()
    world.add_many("bush", at=[(1, 0)] * 3, food_value=[1, 2, 3], water_level=4)
    world.step()
    ann.forget("bush0")
    ann.forget("bush1", "location")
    ann.forget("bush2", "water_level")
    assert [(fact.subject, fact.value) for fact in ann.facts()] == [
        ("bush1", 2),
        ("bush1", 4),
        ("bush2", (1, 0)),
        ("bush2", 3),
    ]
    world.step()
    assert len(ann.facts()) == 9


def test_a_smaller_memory_keeps_its_strongest():
    world, ann = corridor()
    for index in range(5):
        world.add(f"t{index}", at=(20, 0))
        ann.learn(f"t{index}", "food_value", 1, strength=[0.2, 0.9, 0.1, 0.8, 0.5][index])
    world.set("ann", memory=w.Memory(capacity=2))
    assert [fact.subject for fact in ann.facts()] == ["t1", "t3"]


def test_a_sound_never_takes_the_place_of_something_in_view():
    world, ann = corridor(memory=w.Memory(capacity=1))
    world.add("bush", at=(1, 0))
    world.sound((3, 0))
    world.step()
    assert (len(ann.heard), [fact.subject for fact in ann.facts()]) == (1, ["bush"])


def test_danger_is_written_again_only_when_it_has_moved_by_a_hundredth():
    places = w.Places()
    places.add("inn", temperature=100)
    world = w.World(places, dt=60)
    ann = world.add("ann", at="inn", senses=[w.Nearby()], memory=w.Memory(refresh="1h"))
    written = []
    for temperature in (100, 101.1, 101.2, 100.1):
        world.set("inn", temperature=temperature)
        world.step()
        written.append(ann.knows("inn", "danger").observed_at)
    assert written == [60, 60, 180, 180]


def test_the_last_predicate_works_like_the_first():
    world, ann = corridor()
    with pytest.raises(w.WittingError, match="at most 64"):
        for index in range(64):
            world.predicate(f"p{index}")
            last = f"p{index}"
    world.add("bush", at=(1, 0), **{last: np.float32(2)})
    world.step()
    assert ann.knows("bush", last).value == 2


def test_what_holds_a_thing_is_known_only_while_it_is_perceived_too():
    world, ann = corridor(memory=w.Memory(refresh="1h"))
    world.add("thief", at=(4, 0), concealment=1)
    world.add("coin", at="thief")
    world.step()
    assert ann.perceived == ["coin"] and ann.knows("coin").inside is None
    world.set("thief", concealment=0)
    world.step()
    assert ann.knows("coin").inside == "thief"
