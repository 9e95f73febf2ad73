from itertools import pairwise

import pytest

import witting as w
from tests.minds.thinker.scenes import Scripted, idle, yard


def settled(**keywords):
    """Its first thought, on noticing the apple, is over; and no regular one is near."""
    world = yard(Scripted(), every=1000, **keywords)
    world.run(seconds=6)
    return world


def latest(world):
    return world["ann"].thinker.notebook[-1]


@pytest.mark.parametrize("dt", [0.1, 0.5])
def test_thoughts_come_every_ten_to_twenty_seconds_by_the_seed(dt):
    def gaps(seed):
        world = yard(seed=seed, dt=dt)
        world.remove("apple")
        world.run(seconds=200)
        return [b.time - a.time for a, b in pairwise(world["ann"].thinker.notebook)]

    found = [gaps(seed) for seed in range(3)]
    assert found[0] == gaps(0) != found[1]
    every = [gap for each in found for gap in each]
    assert 10 <= min(every) < 12
    assert 18 < max(every) <= 20 + dt


def test_with_long_steps_the_pace_is_counted_in_steps():
    world = yard(dt=60)
    world.remove("apple")
    world.run(ticks=200)
    ticks = [page.tick for page in world["ann"].thinker.notebook]
    assert len(ticks) >= 5
    assert all(20 <= b - a <= 41 for a, b in pairwise(ticks))


def speak(world):
    world.add("bob", at=(2, 5), senses=[w.Sight()], mind=idle)
    world.run(seconds=6)
    world["bob"].tell("ann", "apple")


def intend(intent):
    return lambda world: world.set("ann", mind=lambda me: intent)


def eat(world):
    world.place("ann", (9, 4))
    intend(w.Intent("consume", target="apple"))(world)


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("placed", lambda world: world.add("pear", at=(3, 4))),
        ("noticed", lambda world: world.place("gem", (3, 4))),
        ("consumed", eat),
        ("harmed", lambda world: world.set("ann", body={"health": 0.9})),
        ("frightened", lambda world: world.set("ann", body={"fear": 0.2})),
        ("spoken_to", speak),
        ("failing", intend(w.Intent("open", target="apple"))),
        ("sheltered", intend(w.Intent("wait"))),
        ("torn", lambda world: world.set("ann", body={"hunger": 0.8, "thirst": 0.8})),
    ],
)
def test_a_major_event_brings_a_thought_on(event, cause):
    world, control = settled(), settled()
    cause(world)
    world.run(ticks=3), control.run(ticks=3)
    assert latest(world).events == [event]
    assert len(control["ann"].thinker.notebook) == 1


def test_a_slow_rise_in_fear_is_no_spike():
    world = settled()
    world.set("ann", body={"fear": {"drift": 0.1}})
    world.run(seconds=6)
    assert len(world["ann"].thinker.notebook) == 1


def test_events_in_the_cooldown_make_one_thought_when_it_ends():
    world = yard(Scripted(), every=1000)
    world.step()
    world.set("ann", body={"health": 0.5})
    world.step()
    world.add("pear", at=(3, 4))
    world.run(ticks=30)
    assert [(page.tick, page.events) for page in world["ann"].thinker.notebook] == [
        (1, ["noticed"]),
        (11, ["harmed", "placed"]),
    ]


def test_nobody_asks_a_model_while_asleep():
    world = yard(model := Scripted())
    world.set("ann", awake=False)
    world.run(ticks=200)
    assert model.prompts == []
    world.set("ann", awake=True)
    world.step()
    assert len(model.prompts) == 1
