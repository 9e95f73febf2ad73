"""From the input lobes to the winner."""

import numpy as np
import pytest
from pytest import approx

import witting as w

BOTH = {"eat food": {"hunger": 0.5}, "push toy": {"boredom": 0.5}}


def scores(world):
    return {option.action: option.score for option in world["pip"].mind.status.options}


@pytest.mark.parametrize(("boredom", "toy", "winner"), [(0.3, 0.135, "push toy"), (0.1, 0.045, "eat food")])
def test_a_toy_in_sight_against_the_smell_of_food(genes, boredom, toy, winner):
    rooms = w.Rooms()
    rooms.add("pen"), rooms.add("store"), rooms.connect("pen", "store", light=0)
    world = w.World(rooms, dt=0.2)
    world.channel("food_smell", by="diffusion", rate=0.1, loss=0.1)
    world.add("bun", at="store", tags=["food"], emissions={"food_smell": 0.3})
    world.add("ball", at=("pen", 3), tags=["toy"])
    world.step(100)
    mind = w.Brain(genome=genes(), learnt=BOTH, speak_every=None)
    world.add("pip", at=("pen", 5), mind=mind, body={"hunger": 0.8, "boredom": boredom})
    world.step()
    status = world["pip"].mind.status
    assert (status.smell, status.vision) == (approx({"food": 0.5}), approx({"toy": -0.2}))
    assert scores(world) == approx({"eat food": 0.08, "push toy": toy})
    assert [status.action, status.decision, status.attention] == [winner, *winner.split()]


def test_cheese_that_appears_overwhelms_the_half_strength_instinct(pen):
    world = pen({"push dispenser": {"hunger": 0.15}, "eat food": {"hunger": 0.3}}, {"hunger": 1})
    cheese = {"at": ("pen", 22), "tags": ["food"], "responses": {"eat": {"used_up": True}}}
    world.add("vendor", at=("pen", 20), tags=["dispenser"], responses={"push": {"makes": cheese}})
    world.run(ticks=2)
    assert scores(world) == approx({"push dispenser": 0.15, "eat food": 0.27})
    why = str(world.why("pip"))
    assert "eat food (vendor/1): 0.27 = ease 0.9 x (drive hunger 1 x expected reward 0.3)" in why
    assert world.why("pip").options[0] == ("eat food", approx(0.27), "vendor/1")


def test_movement_and_noise_add_to_a_stimulus_and_a_noun_fades(pen):
    world = pen({}, {})
    world.add("ball", at=("pen", 30), tags=["toy"])
    stimulus = lambda: world.step() and world["pip"].mind.status.stimulus  # noqa: E731
    assert stimulus() == {"self": 0.5, "toy": 0.5}
    world.place("ball", ("pen", 10))
    assert stimulus()["toy"] == approx(0.6)
    world.sound("pen", kind="toy"), world.sound("pen", kind="food")
    assert stimulus() == approx({"self": 0.5, "toy": 0.8})
    world.run(2)
    assert world["pip"].mind.status.noun == approx({"toy": 0.5, "food": 0.5})


def test_it_persists_between_two_equal_goods_only_by_coming_nearer(pen):
    world = pen(BOTH, {"hunger": 0.5, "boredom": 0.5})
    world.add("bun", at=("pen", 12), tags=["food"]), world.add("ball", at=("pen", 28), tags=["toy"])
    assert {world.step() and world["pip"].mind.status.action for _ in range(10)} == {"eat food"}
    world.place("pip", ("pen", 21))
    assert world.step() and world["pip"].mind.status.action == "push toy"


def test_pain_is_avoided_by_one_who_has_none(pen):
    world = pen({"push toy": {"boredom": 0.3, "pain": -0.8}}, {"boredom": 0.5}, act_time=0)
    world.add("ball", at=("pen", 20), tags=["toy"])
    tried = {world.step() and world["pip"].mind.status.action for _ in range(60)}
    assert scores(world)["push toy"] == approx(0.15 - 0.25 * 0.8)
    assert tried == {"rest", "eat toy"}


def test_it_idles_with_low_drives_unless_told_and_obeys_once(pen):
    world, done = pen({}, {"hunger": 0.09}), []
    world.add("bun", at=("pen", 20), tags=["food"], responses={"push": {}})
    world.add("ball", at=("pen", 28), tags=["toy"], responses={"push": {}})
    world.on("used", lambda event: done.append(event.subject))
    assert world.step()["pip"] is None
    world.sound("pen", kind="Push toy!")
    world.run(15)
    assert (done, world["pip"].intent) == (["ball"], None)


def test_the_nearest_stands_for_a_category_but_a_machine_is_picked_at_random_and_held(pen, genes):
    picked = []
    for seed in range(12):
        world = pen(
            {}, {}, seed, genes(categories={"food": {"tags": ["cake"]}, "machine": {"pick": "random"}})
        )
        for index in range(3):
            world.add(f"machine{index}", at=("pen", 21 + index), tags=["machine"])
            world.add(f"cake{index}", at=("pen", 19 - index), tags=["cake"])
        [held] = {tuple(world.step() and world["pip"].mind.status.representatives.values()) for _ in range(3)}
        picked.append(held)
    assert set(picked) == {("cake0", f"machine{index}") for index in range(3)}


def test_a_disguise_decides_the_category(pen):
    world = pen({}, {})
    world.add("wax apple", at=("pen", 21), tags=["toy"], appears=["food"])
    assert world.step() and world["pip"].mind.status.representatives == {"food": "wax apple"}


def test_one_who_knows_a_remedy_advises_one_who_complains(pen, genes):
    def meals(friend):
        world, heard = pen({}, {"hunger": 0.9}, speak_every=1, least_score=0, learning=False), set()
        world.add("bun", at=("pen", 25), tags=["food"], responses={"eat": {}})
        world.add("moss", at=("pen", 5), mind=w.Brain(genome=genes(), learnt=friend))
        world.on("heard", lambda event: heard.add(event.data["kind"]))
        told = [world.step() and world["pip"].mind.status.verb for _ in range(60)]
        return heard, any(told), world["moss"].position

    assert meals({"eat food": {"hunger": 0.4}}) == ({"hunger", "hunger: eat food"}, True, ("pen", 5))
    assert meals({}) == ({"hunger"}, False, ("pen", 5))


@pytest.mark.parametrize("drives", [1, 4, 7])
def test_the_winner_is_that_of_the_plain_formula(drives):
    luck, places, names = np.random.default_rng(drives), w.Places(), [f"d{i}" for i in range(drives)]
    genome = w.Genome(categories=["a", "b", "c"], verbs=["poke", "prod"], drives=names)
    places.add("room")
    world, lobes = w.World(places), luck.uniform(-1, 1, (20, 4, 2, drives)).astype(np.float32)
    for index, lobe in enumerate(lobes):
        learnt = {
            f"{verb} {category}": dict(zip(names, lobe[row, column].tolist(), strict=True))
            for row, category in enumerate("abc", 1)
            for column, verb in enumerate(genome.verbs)
        }
        world.add(f"c{index}", at="room", mind=w.Brain(genome=genome, learnt=learnt))
    stimulus, levels = (
        luck.random((20, 4)) * [0, 1, 1, 1] * (luck.random((20, 4)) < 0.6),
        luck.random((20, drives)),
    )
    felt = np.where(lobes < 0, np.maximum(levels, 0.25)[:, None, None], levels[:, None, None])
    plain = np.where(stimulus[..., None] > 0, stimulus[..., None] * (felt * lobes).sum(axis=3), -9).reshape(
        20, -1
    )
    verb, category, score = w.weigh_actions(world.crowd(world.characters), stimulus, levels)
    offered = stimulus.any(axis=1)
    assert (category * 2 + verb)[offered].tolist() == plain.argmax(axis=1)[offered].tolist()
    assert score[offered] == approx(plain.max(axis=1)[offered], abs=1e-6)
    assert (verb[~offered] == -1).all()
    with pytest.raises(w.WittingError, match="shape"):
        w.weigh_actions(world.crowd(["c0"]), stimulus, levels)
