"""Weights: responses, rewards, disappointment, the two terms, and instincts."""

import random

import numpy as np
import pytest
from pytest import approx

import witting as w

STILL = {"recovery": 0, "consolidation": 0}


def weight(world, action="eat food", drive="hunger"):
    return world["pip"].mind.status.weights[action][drive]


def eat(world, change):
    world.set("bun", responses={"eat": {"changes": {"hunger": change}}})
    world.order("pip", w.Intent("use", target="bun", what="eat"))
    world.step()


def test_a_weight_moves_half_way_to_the_nominal_relief_and_zero_teaches_nothing(pen):
    world, seen = pen({}, {"hunger": 0}, **STILL), []
    world.add("bun", at=("pen", 20), tags=["food"])
    for change in (-0.4, -0.4, -0.4, 0):
        eat(world, change)
        seen.append(weight(world).short)
    assert seen == approx([0.2, 0.3, 0.35, 0.35])
    assert list(world["pip"].mind.status.weights) == ["eat food"]


def test_a_weight_tends_to_the_negated_mean_change(pen):
    world, luck, late = pen({}, {}, recovery=0.02, consolidation=0.05), random.Random(0), []
    world.add("bun", at=("pen", 20), tags=["food"])
    for _ in range(300):
        eat(world, luck.choice((-0.6, -0.4, 0.1)))
        late.append(weight(world))
    assert np.mean(late[100:], axis=0) == approx([0.3, 0.3], abs=0.04)


@pytest.mark.parametrize("dt", [0.05, 0.2, 7])
def test_one_disappointment_halves_the_short_term_and_both_settle_at_any_step(pen, dt):
    world = pen({"eat food": {"hunger": 0.5}}, {"hunger": 1}, dt=dt)
    world.add("stone", at=("pen", 20), tags=["food"])
    while "disappointed" not in world.metrics():
        world.step()
    assert weight(world) == approx((0.25, 0.5))
    world.set("pip", awake=False)
    world.run(14)
    assert weight(world).short == approx(0.45 - 0.2 * 0.9875**70, abs=1e-4)
    world.step(300), world.step()
    assert weight(world) == approx((0.45, 0.45), abs=1e-5)


def test_a_reward_scales_what_is_known_within_bounds_and_leaves_zeros(pen):
    world = pen({"push toy": {"boredom": 0.4, "pain": -0.2}}, {"boredom": 1}, **STILL)
    world.add("ball", at=("pen", 29), tags=["toy"])
    world.step()
    assert world.tickle("pip") == "push toy"
    assert {k: v.short for k, v in world["pip"].mind.status.weights["push toy"].items()} == approx(
        {"boredom": 0.6, "pain": -0.1}
    )
    world.tickle("pip"), world.tickle("pip")
    assert weight(world, "push toy", "boredom").short == 1
    for _ in range(20):
        world.slap("pip")
    assert weight(world, "push toy", "pain").short == -1


def test_the_reward_chemical_counts_once(pen, genes):
    world = pen({"push toy": {"boredom": 0.4}}, {"boredom": 1}, genome=genes(chemicals=["reward"]), **STILL)
    world.add("ball", at=("pen", 29), tags=["toy"])
    world.step()
    world.set("pip", body={"reward": 0.5})
    world.run(ticks=3)
    assert (weight(world, "push toy", "boredom").short, world["pip"].body["reward"]) == (approx(0.5), 0)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("touch", "touched"), [("slap", "toy"), ("tickle", "dispenser"), (None, None)])
def test_twenty_touches_reverse_a_preference(pen, touch, touched, seed):
    """It is told to push the thing, and is touched once it has."""
    world = pen({"push toy": {"boredom": 0.4}, "push dispenser": {"boredom": 0.3}}, {}, seed, curiosity=0.05)
    for name, relief in (("toy", -0.4), ("dispenser", -0.3)):
        world.add(name, at=("pen", 20), tags=[name], responses={"push": {"changes": {"boredom": relief}}})
    for _ in range(20 if touch else 0):
        world.sound("pen", kind=f"push {touched}")
        world.run(ticks=2)
        assert getattr(world, touch)("pip") == f"push {touched}"
        world.run(2)
    world.run(60)
    world.set("pip", body={"boredom": 1})
    world.step()
    assert world["pip"].mind.status.action == ("push dispenser" if touch else "push toy")


def test_a_host_teaches_with_its_own_effects(pen):
    world = pen({"push toy": {"boredom": 0.4}}, {"boredom": 1}, **STILL)
    assert world.stimulate("pip", {"pain": 0.2}) is None
    world.add("ball", at=("pen", 29), tags=["toy"])
    world.step()
    assert world.stimulate("pip", {"pain": 0.4}) == "push toy"
    assert (weight(world, "push toy", "pain").short, world["pip"].body["pain"]) == approx((-0.2, 0.6))
    with pytest.raises(w.WittingError, match="did you mean 'pain'"):
        world.stimulate("pip", {"pian": 0.1})
    with pytest.raises(w.WittingError, match="'ball' has no Brain"):
        world.tickle("ball")


STOPS = {
    "order": lambda world: world.order("pip", w.Intent("wait")),
    "minds off": lambda world: world.disable("minds"),
    "sleep": lambda world: world.set("pip", awake=False),
    "sleep with minds off": lambda world: (world.disable("minds"), world.set("pip", awake=False)),
}


@pytest.fixture
def playing(pen, genes):
    """Pip is on its way to a ball."""
    world = pen({"push toy": {"boredom": 0.4}}, {"boredom": 1}, genome=genes(chemicals=["reward"]), **STILL)
    world.add("ball", at=("pen", 29), tags=["toy"])
    world.step()
    return world


@pytest.mark.parametrize("dt", [0.2, 3])
@pytest.mark.parametrize("stop", STOPS)
def test_nothing_teaches_an_action_that_was_given_up_long_ago(playing, stop, dt):
    weights = playing["pip"].mind.status.weights
    STOPS[stop](playing)
    for _ in range(round(3 / dt)):
        playing.step(dt)
    playing.set("pip", awake=True)
    assert playing.slap("pip") is playing.tickle("pip") is playing.stimulate("pip", {"pain": 0.8}) is None
    assert playing["pip"].body["pain"] == approx(0.8)
    playing.set("pip", body={"reward": 1})
    playing.enable("minds")
    playing.step()
    assert playing["pip"].mind.status.weights == weights


@pytest.mark.parametrize("stop", ["order", "minds off"])
def test_an_action_that_is_given_up_counts_for_act_time(playing, stop):
    STOPS[stop](playing)
    playing.run(1)
    assert playing.tickle("pip") == "push toy"
    playing.step()
    assert playing.tickle("pip") is None


def test_an_action_that_was_ordered_counts_for_act_time(playing):
    playing.add("bun", at=("pen", 20), tags=["food"])
    playing.disable("minds")
    playing.run(5)
    eat(playing, -0.4)
    playing.run(1)
    assert playing.slap("pip") == "eat food"
    playing.step()
    assert playing.slap("pip") is None
    assert weight(playing).short == approx(0.1)


def test_a_scripted_tickle_counts_however_long_the_step(playing):
    playing.schedule(1, "tickle", name="pip")
    playing.step(5)
    assert weight(playing, "push toy", "boredom").short == approx(0.6)


def test_a_slap_does_nothing_to_one_just_put_to_sleep(playing, tmp_path):
    playing.set("pip", awake=False)
    before = playing.digest()
    assert playing.slap("pip") is None
    playing.save(tmp_path / "a.witting")
    assert w.World.load(tmp_path / "a.witting").digest() == before


def test_with_learning_off_nothing_moves(pen):
    world = pen({"eat food": {"hunger": (0.3, 0.5)}}, {"hunger": 1}, learning=False)
    world.add("bun", at=("pen", 20), tags=["food"])
    eat(world, 0.4), world.slap("pip"), world.run(5)
    assert weight(world) == (0.3, 0.5)


def test_instincts_come_at_hatching_and_then_one_for_each_update_of_a_dream(pen, genes):
    later = {"push toy": {"boredom": -0.3}, "push dispenser": {"hunger": -0.2}}
    genome = w.Genome(
        **dict(genes())
        | {
            "stages": {"baby": 0, "child": 2},
            "instincts": {"baby": {"eat food": {"hunger": -0.4}}, "child": later},
        }
    )
    world = pen(None, {}, genome=genome, age=0)
    status = lambda: world["pip"].mind.status  # noqa: E731
    world.run(3)
    assert (status().stage, status().undreamt, status().weights) == (
        "child",
        2,
        {"eat food": {"hunger": (0.4, 0.4)}},
    )
    world.set("pip", awake=False)
    world.step()
    assert (status().undreamt, weight(world, "push toy", "boredom")) == (1, (0.3, 0.3))
    world.step()
    world.set("pip", awake=True)
    world.add("bun", at=("pen", 20), tags=["food"])
    eat(world, 0.4)
    world.set("pip", awake=False)
    world.run(2)
    assert weight(world).short < 0.1, "an instinct is rehearsed only once"
    assert len(pen(None, {}, genome=genome)["pip"].mind.status.weights) == 3


def test_every_weight_of_every_category_is_kept_as_blocks_grow():
    places, genome = w.Places(), w.Genome.standard()
    places.add("room")
    world = w.World(places)
    crowd = world.add_many("c", ["room"] * 3, mind=w.Brain(learnt={}, **STILL))
    for index, category in enumerate(list(genome.categories)[1:], 1):
        world.add(category, at="room", tags=[category], responses={"pull": {"changes": {"fear": index / 50}}})
        for name in crowd.names:
            world.order(name, w.Intent("use", target=category, what="pull"))
        world.step()
    for creature in crowd:
        learnt = [each["fear"].short for each in creature.mind.status.weights.values()]
        assert learnt == approx([-index / 100 for index in range(1, 40)])
