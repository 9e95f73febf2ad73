import json

import numpy as np
import pytest

import witting as w

ROOMS = """
..........#.....
..........+.....
..........#.....
"""


def rooms(at, **sight):
    world = w.World(w.Grid.from_text(ROOMS))
    world.add("ann", at=(2, 1), senses=[w.Sight(**{"range": 12, "fov": 90} | sight), w.Hearing(range=12)])
    world.add("thief", at=at)
    return world


def reason(world, sense="sight"):
    return next(each for each in world.why_not("ann", senses="thief").reasons if each.sense in (sense, None))


@pytest.mark.parametrize(
    ("at", "sight", "cause", "numbers", "words"),
    [
        ((15, 1), {}, "range", {"distance": 13, "range": 12}, "13 away, beyond the range of 12"),
        ((0, 1), {}, "angle", {"angle": 180, "fov": 90}, "180° off its facing"),
        ((12, 1), {}, "blocked", {"cell": (10, 1)}, "the shut door at (10, 1)"),
        ((11, 0), {}, "blocked", {"cell": (10, 0)}, "a wall at (10, 0)"),
        ((0, 1), {"peripheral_fov": 360, "peripheral": 0.1}, "periphery", {"distance": 2}, "sees only 1.2"),
        ((5, 1), {"reaction_delay": 1}, "reaction_delay", {"in_sight_for": 0.2}, "reaction delay of 1 s"),
        ((2, 1), {"notice_time": 1}, "awareness", {"awareness": 0.2}, "needs 0.8 s more"),
        ((5, 1), {}, None, {"distance": 3, "light": 1}, "nothing stops it"),
    ],
)
def test_the_first_thing_that_stops_sight_comes_with_its_numbers(at, sight, cause, numbers, words):
    world = rooms(at, **sight)
    world.run(ticks=3)
    found, answer = reason(world), world.why_not("ann", senses="thief")
    assert (found.cause, answer.perceived) == (cause, cause is None)
    assert {key: found.numbers[key] for key in numbers} == {
        key: pytest.approx(each) for key, each in numbers.items()
    }
    assert words in str(answer)
    assert json.loads(json.dumps(answer.data(), allow_nan=False))["reasons"][0]["cause"] == cause


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda world: world.set_light(0.1), "dark"),
        (lambda world: world.set("thief", concealment=0.9), "concealed"),
        (lambda world: world.place("thief", world.add("chest", at=(5, 1), closed=True).name), "shut_away"),
        (lambda world: world.set("ann", awake=False), "asleep"),
        (lambda world: world.set("ann", senses=[]), "senseless"),
        (lambda world: world.remove("thief"), "absent"),
        (lambda world: world.disable("sight"), "off"),
        (lambda world: world.disable("perception"), "off"),
    ],
)
def test_other_causes_are_named_and_asking_changes_nothing(change, cause):
    world = rooms((5, 1))
    change(world)
    digest = world.digest()
    assert reason(world).cause == cause
    assert world.digest() == digest


def test_a_look_that_is_not_yet_due_is_named():
    world = rooms((0, 1), interval=1)
    world.step()
    world.place("thief", (5, 1))
    assert (reason(world).cause, reason(world).numbers["next_look"]) == ("interval", 1)


def test_hearing_gives_its_margin():
    assert reason(rooms((11, 1)), "hearing").numbers == {"path": 15, "range": 12, "margin": -3}
    assert reason(rooms((9, 1)), "hearing").cause is None


@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_the_senses_themselves(seed):
    rng = np.random.default_rng(seed)
    world = w.World(w.Grid(rng.random((16, 16)) > 0.15), lighting={"ambient": 0.1})
    senses = [w.Sight(range=9, fov=100, peripheral_fov=240), w.Hearing(range=7)]
    ann = world.add("ann", at=rng.uniform(5, 10, 2), facing=rng.uniform(0, 360), senses=senses)
    world.add_many("lamp", at=rng.uniform(0, 15, (4, 2)), light_radius=5, cover=0.5)
    crowd = world.add_many("t", at=rng.uniform(0, 15, (60, 2)), concealment=rng.uniform(0, 0.6, 60))
    for one in crowd:
        world.sound(one.position)
        world.step()
        sight, hearing = world.why_not("ann", senses=one.name).reasons
        assert (sight.cause is None) == (one.name in ann.perceived)
        assert (hearing.cause is None) == (hearing.numbers["margin"] >= 0) == bool(ann.heard)


def test_among_places_it_tells_a_faint_signal_from_a_far_or_sealed_place():
    places = w.Places()
    for name in "abcdef":
        places.add(name)
    for a, b, share in [("a", "b", 0.2), ("b", "c", 0.2), ("c", "d", 1), ("a", "e", 0), ("a", "f", 1)]:
        places.connect(a, b, sound=share)
    world = w.World(places)
    world.add("ann", at="a", senses=[w.Nearby(), w.Sight(), w.Hearing()])
    world.add("thief", at="a")
    causes = []
    for place in "abcde":
        world.place("thief", place)
        causes.append([reason(world, sense).cause for sense in ("nearby", "sight", "hearing")])
    assert causes == [
        [None, None, None],
        [None, "blocked", None],
        ["signal", "blocked", "range"],
        ["range", "blocked", "range"],
        ["blocked", "blocked", "blocked"],
    ]


def test_an_unknown_name_gets_the_nearest():
    world = rooms((5, 1))
    for ask in (
        lambda: world.why_not("ann", senses="theif"),
        lambda: world.why_not("theif", senses="ann"),
        lambda: world.why("theif"),
    ):
        with pytest.raises(w.WittingError, match="did you mean 'thief'"):
            ask()


def test_a_sound_from_far_beyond_earshot_is_given_only_a_bound():
    world = w.World(w.Grid.from_text(".#........\n.........."))
    world.add("ann", at=(0, 0), senses=[w.Hearing(range=2)])
    world.add("thief", at=(9, 0))
    assert "would fall short by at least 7" in reason(world, "hearing").text
    world.place("thief", (2, 0))
    assert reason(world, "hearing").numbers["path"] == 4
