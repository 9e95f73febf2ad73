import numpy as np
import pytest

import witting as w
from tests.world.busy import ring


@pytest.mark.parametrize("seed", range(3))
def test_a_wanderer_covers_the_room_whoever_else_is_there(seed):
    trails = []
    for others in (0, 5):
        world = w.World(w.Grid(np.ones((5, 5), bool)), seed=seed, dt=0.5)
        world.add_many("v", at=[(0, 0)] * others, mind=w.Wander())
        ann = world.add("ann", at=(2, 2), mind=w.Wander(radius=3))
        trails.append([(world.step(), ann.position)[1] for _ in range(500)])
    assert trails[0] == trails[1]
    assert len({(round(x), round(y)) for x, y in trails[0]}) > 20


def test_among_places_it_takes_only_links_that_can_be_walked():
    places = ring(4)
    places.add("cell"), places.connect("p0", "cell", light=1, walkable=False)
    world = w.World(places, dt=10)
    world.add("ann", at="p0", mind=w.Wander()), world.add("prisoner", at="cell", mind=w.Wander())
    steps = [world.step() for _ in range(100)]
    assert {intents["ann"].to for intents in steps} == {"p0", "p1", "p2", "p3"}
    assert {intents["prisoner"] for intents in steps} == {None}


@pytest.mark.parametrize("dt", [0.05, 0.2])
def test_calls_come_at_their_mean_rate(dt):
    world = w.World(w.Grid.from_text("..."), dt=dt)
    world.add_many("v", at=[(0, 0)] * 100, mind=w.Wander(call_every=2))
    calls = sum(
        intent.kind == "sound" for _ in range(round(10 / dt)) for intent in world.step().active().values()
    )
    assert calls == pytest.approx(500, rel=0.2)
