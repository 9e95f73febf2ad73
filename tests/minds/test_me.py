import gc
import types

import pytest

import witting as w
from tests.world.busy import build


@pytest.fixture
def world():
    return w.World(w.Grid.from_text("...#..."), seed=3)


def test_me_reads_the_characters_own_pose_body_and_percepts(world):
    seen = []

    def mind(me):
        seen.extend([me.name, me.time, me.dt, me.position, me.facing, me.body, me.perceived, me.outcome])
        seen.extend([[sound.kind for sound in me.heard], me.knows("cat").value, me.space is world.space])

    world.add("cat", at=(2, 0)), world.add("dog", at=(5, 0)), world.sound((1, 0), kind="mew")
    world.add("ann", at=(0, 0), facing=10, senses=[w.Sight(), w.Hearing()], body={"hunger": 0.5}, mind=mind)
    world.step()
    assert seen == ["ann", 0.1, 0.1, (0, 0), 10, {"hunger": 0.5}, ["cat"], None, ["mew"], (2, 0), True]


@pytest.mark.parametrize("name", ["hidden", "imaginary"])
def test_a_mind_cannot_tell_what_is_hidden_from_what_does_not_exist(world, name):
    seen = []

    def mind(me):
        seen.append((me.knows(name), me.facts(name), me.outcome))
        return w.Intent("go", target=name)

    world.add("hidden", at=(5, 0)), world.add("ann", at=(0, 0), senses=[w.Sight()], mind=mind)
    world.run(ticks=2)
    assert seen == [(None, [], None), (None, [], "failed")]


@pytest.mark.parametrize("kind", ["grid", "places"])
def test_nothing_reachable_from_me_is_the_truth(kind):
    world, todo = build(kind), []
    world.set("ann", mind=lambda me: todo.append((me, me.rng, me.state)))
    world.run(ticks=5)
    things, found = world._engine.truth.things, {}
    while todo:
        each = todo.pop()
        if id(each) not in found and not isinstance(each, type | types.ModuleType | types.FunctionType):
            found[id(each)] = each
            todo.extend(
                [
                    *gc.get_referents(each),
                    *([each.base] if hasattr(each, "dtype") and hasattr(each, "base") else []),
                ]
            )
    layers = {
        type(each).__module__.split(".")[1]
        for each in found.values()
        if type(each).__module__.startswith("witting.")
    }
    assert layers == {"core", "space", "memory", "minds"}
    assert not found.keys() & set(map(id, (things.look, things.value, things.traits)))


def draws(seed, others):
    world, drawn = w.World(w.Grid.from_text("."), seed=seed), {}

    def mind(me):
        rng = me.rng
        drawn.setdefault(me.name, []).append((rng.random(), rng.integers(9), rng.normal(), rng.choice("abc")))

    for name in [*others, "ann"]:
        world.add(name, at=(0, 0), mind=mind)
    world.run(ticks=5)
    return drawn


def test_adding_a_character_never_changes_anothers_draws():
    crowded = draws(0, ["bob", "cat"])
    assert crowded["bob"] != crowded["ann"] == draws(0, [])["ann"] != draws(1, [])["ann"]


def test_an_order_stands_in_for_the_mind_until_it_ends(world):
    asked = []
    ann = world.add("ann", at=(0, 0), speed=1, mind=lambda me: asked.append((me.position, me.outcome)))
    world.order("ann", w.Intent("go", to=(2, 0)))
    world.run(2.2)
    assert (asked, ann.intent) == ([((2, 0), "done"), ((2, 0), None)], None)


def test_an_order_can_be_lifted(world):
    cart = world.add("cart", at=(0, 0), speed=1)
    world.order("cart", w.Intent("go", to=(2, 0)))
    world.run(1), world.order("cart", None), world.run(1)
    assert cart.position == pytest.approx((1, 0))


@pytest.mark.parametrize("outcome", ["done", "blocked", "failed"])
def test_a_hosts_report_reaches_the_mind_once(outcome):
    world, seen, events = w.World(w.Grid.from_text("..."), move=False), [], []
    world.add("ann", at=(0, 0), mind=lambda me: seen.append(me.outcome) or w.Intent("go", to=(2, 0)))
    world.on("outcome", events.append)
    world.report(world.step()["ann"], outcome)
    world.run(ticks=2)
    assert (seen, list(map(str, events))) == ([None, outcome, None], [f"ann's go: {outcome}"])


def test_the_layout_tells_a_mind_nothing_of_what_a_place_has():
    places, read = w.Places(), []
    places.add("home")
    places.add("cave", food_value=77, temperature=300)
    places.connect("home", "cave")
    world = w.World(places)
    world.add("ann", at="home", mind=lambda me: read.append(me.space))
    world.step()
    assert read[0].attributes("cave") == {} and read[0].route("home", "cave")
    assert world.space.attributes("cave")["food_value"] == 77
