"""Who believes what, and how rightly."""

from statistics import mean

import pytest

import witting as w


@pytest.fixture
def world():
    places = w.Places()
    places.add("inn"), places.add("yard")
    world = w.World(places, dt=1)
    world.predicate("kind")
    world.add("bush", at="yard", food_value=18, kind="plum")
    people = {name: world.add(name, at="inn", senses=[w.Hearing()]) for name in "abcdef"}
    people["a"].learn("bush", "food_value", 18)
    for teller, listener, value in (("a", "b", None), ("b", "c", None), ("a", "d", None), ("f", "e", 99)):
        people[teller].tell(listener, "bush", "food_value", value, private=True)
        world.step()
    return world


def test_believers_are_found_by_value_and_confidence(world):
    assert w.believers(world, "bush", "food_value") == list("abcde")
    assert w.believers(world, "bush", "food_value", 99) == ["e"]
    assert w.believers(world, "bush", "food_value", 18, min_confidence=0.85) == list("abd")
    world.set("f", faction="folk"), world.faction("folk").learn("bush", "location", "inn")
    world["a"].learn("bush", "kind", "pear")
    assert [w.believers(world, "bush", value=place) for place in ("inn", "yard")] == [["f"], []]
    assert [w.believers(world, "bush", "kind", kind) for kind in ("pear", "fig")] == [["a"], []]


def test_a_tree_keeps_a_link_who_has_forgotten(world):
    world["b"].forget("bush")
    tree = w.rumour_tree(world, "bush", "food_value")
    assert (tree.origins, tree.believers, tree.depth) == (["a", "f"], list("acde"), 2)
    assert [each.listener for each in tree.told_by("a")] == ["b", "d"]
    assert str(tree) == "a\n  b, at 1 s\n    c, at 2 s\n  d, at 3 s\nf\n  e, at 4 s"
    assert w.rumour_tree(world, "bush").tellings == []


def test_accuracy_follows_the_truth(world):
    assert w.accuracy(world) == (5, 0.8, pytest.approx(3.4))
    assert w.accuracy(world, provenance="told", among=["a", "b", "e"])[:2] == (2, 0.5)
    assert w.accuracy(world, "bush", "location").facts == w.accuracy(world, "a").facts == 0
    world.set("bush", food_value=99)
    assert world.metrics()["share_true"] == 0.2


def test_one_fact_is_held_against_the_truth(world):
    a, b = world["a"], world["b"]
    a.learn("bush", "location", "yard"), a.learn("bush", "kind", "plum"), a.learn("bush", "locked", False)
    a.tell("b", "bush", gone=True), world.sound(at="inn")
    world.step()
    assert [w.is_true(world, fact) for fact in a.facts()] == [True] * 4 + [None]
    assert w.is_true(world, b.knows("bush")) is False
    world.remove("bush")
    assert [w.is_true(world, fact) for fact in a.facts("bush")] == [False] * 4
    assert w.is_true(world, b.knows("bush")) is True


def test_in_the_village_the_measures_agree_with_asking_everyone_and_change_nothing():
    world = w.load_scenario("village", seed=2)
    for name in world.characters:
        world.set(name, faction=None)
    world.faction("village").forget("well")
    world.run("11h")
    before = world.digest()
    facts = [fact for name in world.characters for fact in world[name].facts()]
    found = w.accuracy(world)
    assert found.facts == len(facts)
    assert 0.5 < found.true == mean(w.is_true(world, fact) for fact in facts) < 1
    assert found.age == pytest.approx(mean(world.time - fact.observed_at for fact in facts))
    for subject, predicate in {(fact.subject, fact.predicate) for fact in facts}:
        held = {name: world[name].knows(subject, predicate) for name in world.characters}
        tree = w.rumour_tree(world, subject, predicate)
        assert tree.believers == [name for name, fact in held.items() if fact]
        assert set(tree.tellings) == {each for fact in held.values() if fact for each in fact.tellings}
    assert world.digest() == before


def test_unknown_names_get_a_suggestion(world):
    for call in (w.believers, w.rumour_tree, w.accuracy):
        with pytest.raises(w.WittingError, match="did you mean 'bush'"):
            call(world, "bsh")
    with pytest.raises(w.WittingError, match="did you mean 'told'"):
        w.accuracy(world, provenance="tol")
    with pytest.raises(w.WittingError, match="takes a Fact"):
        w.is_true(world, None)


def test_in_a_level_a_step_does_not_make_a_location_false():
    corners = [(0, 0, 0), (0, 0, 8), (8, 0, 8), (8, 0, 0)]
    world = w.World(w.Level(corners, [(0, 1, 2), (0, 2, 3)]))
    ann = world.add("ann", at=(1, 0, 1), senses=[w.Sight()])
    world.add("bob", at=(4, 0, 2))
    world.step()
    for z, true in ((2.4, True), (3, False)):
        world.place("bob", (4, 0, z))
        assert w.is_true(world, ann.knows("bob")) is true
        assert w.accuracy(world).true == true
