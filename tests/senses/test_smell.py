"""Channels, and the sense that reads them."""

import random

import numpy as np
import pytest

import witting as w
from witting.space.level.level import Level
from witting.truth.spreading import FAINTEST

HOUSE = """
#########
#...#...#
#...#...#
#.......#
#########
"""


def floods(world):
    return world._engine.truth.fields.carriers["spread"].floods


def test_a_smell_goes_round_walls_and_points_the_way():
    world = w.World(w.Grid.from_text(HOUSE, ways=4))
    world.add("pie", at=(5, 1), emissions={"food_smell": 0.85, "heat": 0.7})
    dog = world.add("dog", at=(3, 1), senses=[w.Smell(channels=["food_smell"])])
    world.step()
    assert list(dog.smells) == ["food_smell"]
    scent = dog.smells["food_smell"]
    assert scent.level == pytest.approx(0.85 * 0.78**6)
    assert (scent.towards, scent.away) == ((3, 2), (2, 1))
    assert scent.around == pytest.approx([0.85 * 0.78**steps for steps in (6, 5, 7, 6)])
    assert dog.perceived == [] and dog.facts() == []


def test_sources_add_up_to_one_and_the_gradient_leads_on():
    world = w.World(w.Grid.from_text("......"))
    world.add_many("pie", at=[(0, 0)] * 3, emissions={"food_smell": 1})
    dog = world.add("dog", at=(2, 0), senses=["smell"])
    world.step()
    assert dog.smells["food_smell"][:2] == (1, (1, 0))
    assert world.fields["food_smell"][0, 5] == pytest.approx(3 * 0.78**5)


def test_among_places_each_link_is_a_step():
    places = w.Places()
    for name in "abc":
        places.add(name)
    places.connect("a", "b")
    places.connect("b", "c")
    world = w.World(places)
    world.channel("musk", decay=0.5)
    world.set("a", emissions={"musk": 0.8})
    dog = world.add("dog", at="c", senses=["smell"])
    world.step()
    assert dog.smells["musk"] == (pytest.approx(0.2), "b", None, ())
    world.edit(connect=("a", "c"))
    world.step()
    assert dog.smells["musk"][:2] == (pytest.approx(0.4), "a")


def test_in_a_level_it_falls_by_the_metre():
    world = w.World(Level([(0, 0, 0), (9, 0, 0), (9, 0, 4), (0, 0, 4)], [(0, 1, 2), (0, 2, 3)]))
    world.add("pie", at=(1, 0, 2), emissions={"food_smell": 1})
    dog = world.add("dog", at=(6, 0, 2), senses=["smell"])
    world.step()
    assert dog.smells["food_smell"].level == pytest.approx(0.78**5, rel=0.08)
    assert dog.smells["food_smell"].towards[0] == pytest.approx(5, abs=0.3)


def test_what_is_shut_away_gives_off_nothing_and_a_sleeper_smells_nothing():
    world = w.World(w.Grid.from_text("..."))
    world.add("box", at=(0, 0), closed=True)
    world.add("pie", at="box", emissions={"food_smell": 1})
    dog = world.add("dog", at=(2, 0), senses=["smell"])
    world.step()
    assert dog.smells == {}
    world.set("box", closed=False)
    world.step()
    assert "food_smell" in dog.smells
    world.set("dog", awake=False)
    assert dog.smells == {}


def test_only_what_changed_is_worked_out_again():
    world = w.World(w.Grid(np.ones((10, 200), bool)))
    world.add_many("pie", at=[(x, 5) for x in range(5, 200, 10)], emissions={"heat": 0.7})
    world.add("dog", at=(0, 0), senses=["smell"])
    counts = []
    for change in (
        lambda: None,
        lambda: world.place("dog", (1, 1)),
        lambda: world.place("pie3", (36, 5)),
        lambda: world.edit((100, 2), walkable=False),
        lambda: world.remove("pie0"),
    ):
        change()
        world.step()
        counts.append(floods(world))
    assert np.diff([0, *counts]).tolist() == [20, 0, 2, 4, 1]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_a_field_is_what_it_would_be_afresh(seed):
    rng, world = random.Random(seed), w.World(w.Grid(np.ones((12, 40), bool), doors=[(20, 6)]))

    def cell():
        return rng.choice([*range(20), *range(21, 40)]), rng.randrange(12)

    pies = world.add_many("pie", at=[cell() for _ in range(5)], emissions={"heat": 0.9}).names
    for _ in range(30):
        rng.choice(
            [
                lambda: world.place(rng.choice(pies), cell()),
                lambda: world.set(rng.choice(pies), emissions={"heat": rng.random(), "cold": rng.random()}),
                lambda: world.edit(cell(), walkable=rng.random() < 0.2),
                lambda: world.set_door((20, 6), open=rng.random() < 0.5),
            ]
        )()
        assert np.array_equal(world.fields["heat"], world.fork().fields["heat"])
    world.set_door((20, 6), open=True)
    strengths = [world._engine.truth.fields.emissions_of(world[name]._id)["heat"] for name in pies]
    plain = world.space.spread(world.crowd(pies).positions, strengths, decay=0.67, min_signal=FAINTEST)
    assert world.fields["heat"] == pytest.approx(np.minimum(plain, 1), abs=1e-8)


def test_a_save_holds_channels_and_what_was_smelt(tmp_path):
    world = w.World(w.Grid.from_text(HOUSE))
    world.channel("musk", decay=0.9)
    world.add("fox", at=(1, 1), emissions={"musk": 1}, mind="wander")
    world.add("dog", at=(7, 1), senses=["smell"])
    world.run(ticks=5)
    world.save(tmp_path / "den")
    twin = w.World.load(tmp_path / "den")
    assert twin["dog"].smells == world["dog"].smells != {}
    for each in (world, twin):
        each.run(ticks=30)
    assert twin.digest() == world.digest()


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"emissions": {"food_smel": 1}}, "food_smell"),
        ({"emissions": {"heat": -1}}, "emission of heat"),
        ({"emissions": ["heat"]}, "mapping"),
        ({"senses": [w.Smell(channels=["musk"])]}, "world.channel"),
    ],
)
def test_bad_input_is_refused(keywords, words):
    world = w.World(w.Grid.from_text("..."))
    with pytest.raises(w.WittingError, match=words):
        world.add("thing", at=(0, 0), **keywords)
    assert world.names == []
