import math

import pytest

import witting as w

SEEDS = range(6)


def field(mind, seed=0, **keywords):
    world = w.World(w.Grid.from_text("\n".join(["." * 31] * 31)), seed=seed, dt=0.5, threads=1)
    world.add("apple", at=(21, 15), food_value=5)
    world.add("ann", at=(15, 15), senses=[w.Sight(range=40)], mind=mind, **keywords)
    world.step()
    return world


def distances(world, ticks=16):
    return [(world.step(), math.dist(world["ann"].position, (21, 15)))[1] for _ in range(ticks)]


@pytest.mark.parametrize(
    "mind", [w.Wander(), w.Guard(), lambda me: None], ids=["wander", "guard", "function"]
)
def test_advice_draws_an_idle_mind_to_a_thing_or_away_unless_it_is_weak(mind):
    for seed in SEEDS:
        runs = {}
        for name, directive, strength in (
            ("to", "approach", 1),
            ("off", "avoid", 1),
            ("weak", "approach", 0),
        ):
            world = field(mind, seed)
            world.advise("ann", directive, "apple", strength=strength)
            runs[name] = distances(world), world["ann"].advice.fate
        assert (min(runs["to"][0]), runs["to"][1]) == (0, "followed")
        assert max(runs["off"][0]) > 12
        assert runs["weak"] == (distances(field(mind, seed)), "vetoed")


def test_advice_draws_a_contented_brain_but_not_a_starving_one():
    def nearest(seed, advised, **keywords):
        world = field(w.Brain(), seed, speed=3, **keywords)
        if advised:
            world.advise("ann", "approach", "apple")
        return min(distances(world, 8))

    starving = {"body": {"hunger_fat": 0.95}}
    assert [nearest(seed, True) for seed in SEEDS] == [0] * len(SEEDS)
    assert sum(nearest(seed, False) == 0 for seed in SEEDS) <= 2
    assert all(nearest(seed, True, **starving) == nearest(seed, False, **starving) for seed in SEEDS)


def test_advice_is_followed_in_a_level_too():
    floor = w.Level([(0, 0, 0), (0, 0, 24), (24, 0, 24), (24, 0, 0)], [(0, 1, 2), (0, 2, 3)])
    world = w.World(floor, dt=0.5, threads=1)
    world.add("apple", at=(14, 0, 12))
    ann = world.add("ann", at=(12, 0, 12), senses=[w.Sight()], mind=lambda me: None)
    world.step()
    world.advise("ann", "avoid", "apple")
    world.run(seconds=8)
    assert math.dist(ann.position, (14, 0, 12)) > 9


def test_each_directive_has_its_act():
    def after(directive, target=None, ticks=12):
        world = field(lambda me: None, body={"hunger": 0.5})
        world.add("bob", at=(15, 16), senses=[w.Hearing()])
        world.advise("ann", directive, target)
        world.run(ticks=ticks)
        return world["ann"], world["bob"]

    assert after("consume", "apple")[0].body["hunger"] == pytest.approx(0.4)
    assert after("inspect", "apple")[0].position == after("seek_shelter", "apple")[0].position == (21, 15)
    assert after("rest")[0].intent.kind == after("seek_shelter")[0].intent.kind == "wait"
    assert math.dist(after("explore")[0].position, (15, 15)) > 6
    assert [len(after("vocalize", ticks=ticks)[1].heard) for ticks in (2, 3)] == [1, 0]


def test_a_guard_in_pursuit_is_not_called_off():
    world, control = field(w.Guard()), field(w.Guard())
    for each in (world, control):
        each.add("thief", at=(3, 15), tags=["intruder"])
        each.run(ticks=4)
    world.advise("ann", "approach", "apple")
    assert distances(world, 6) == distances(control, 6)
    assert (world["ann"].advice.fate, world["ann"].advice.veto) == ("vetoed", "busy")


def test_a_function_that_reads_its_advice_decides_for_itself():
    def wary(me):
        return w.Intent("go", target=me.advice.target) if me.advice and me.advice.pull > 0.2 else None

    for strength, end, fate in ((1, 0, "followed"), (0.5, 6, "vetoed")):
        world = field(wary)
        world.advise("ann", "approach", "apple", strength=strength)
        assert (distances(world)[-1], world["ann"].advice.fate) == (end, fate)


def test_a_mind_never_hears_how_a_steered_intent_ended():
    world = field(lambda me: me.state.setdefault("outcomes", []).append(me.outcome))
    world.advise("ann", "consume", "apple")
    world.run(ticks=14)
    assert (world["apple"].food_value, set(world["ann"].state["outcomes"])) == (4, {None})


def hamlet(hunger):
    places = w.Places()
    for name in ("home", "well", "orchard"):
        places.add(name)
    for name in ("well", "orchard"):
        places.connect("home", name, light=1, sound=1)
    world = w.World(places, dt=60, threads=1)
    world.add("bucket", at="well")
    world.add("tree", at="orchard", food_value=99)
    world.add("ann", at="home", mind=w.Villager(rest_time="100h"), body={"hunger": hunger})
    world.run(ticks=1)
    return world


@pytest.mark.parametrize(
    ("hunger", "advice", "keywords", "place"),
    [
        (0.1, ("approach", "bucket"), {}, "well"),
        (0.9, ("approach", "bucket"), {}, "orchard"),
        (0.4, ("none",), {"priorities": {"hunger": 1.5}}, "orchard"),
    ],
)
def test_a_villager_heeds_advice_unless_a_need_presses(hunger, advice, keywords, place):
    world = hamlet(hunger)
    world.advise("ann", *advice, **keywords)
    world.run(ticks=1)
    assert world["ann"].position == place


def test_a_lower_priority_puts_a_need_off():
    world, control = hamlet(0.6), hamlet(0.6)
    world.advise("ann", "none", priorities={"hunger": 0.5})
    world.run(ticks=3), control.run(ticks=3)
    assert world["tree"].food_value == 99 > control["tree"].food_value


def test_a_name_given_as_a_position_is_pointed_to_target():
    world = w.World(w.Grid.from_text(".."))
    world.add("ann", at=(0, 0))
    with pytest.raises(w.WittingError, match="write target='player'"):
        world.order("ann", w.Intent("go", to="player"))
