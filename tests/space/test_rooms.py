"""Rooms: their layout, walking in them, and their doors and lifts."""

import pytest

import witting as w


@pytest.fixture
def ship():
    rooms = w.Rooms()
    for name, deck in (("hold", 0), ("store", 0), ("vault", 0), ("hall", 1), ("loft", 2)):
        rooms.add(name, deck=deck)
    rooms.connect("hold", "store")
    rooms.door("store", "vault")
    rooms.lift("lift", ["loft", "hold", "hall"], x=4, ride_time=2)
    return rooms


def act(world, kind, name="ann", **keywords):
    world.order(name, w.Intent(kind, **keywords))
    for _ in range(200):
        world.step()
        if world[name].outcome:
            break
    return world[name].outcome


def test_a_position_is_a_room_and_an_x_and_is_remembered_so(ship):
    world = w.World(ship)
    ann = world.add("ann", at="hold", senses=[w.Sight()])
    crowd = world.add_many("box", at=[("store", 0.1), "hold", ["vault", 10]])
    world.step()
    assert [ann.position, *crowd.positions] == [("hold", 5), ("store", 0.1), ("hold", 5), ("vault", 10)]
    assert (ann.knows("box0").value, ann.knows("box2"), ann.knows("lift")) == (("store", 0.1), None, None)
    assert (world.near(("hold", 5), 0.5), len(world.near("hold"))) == (["ann", "box1"], 3)
    assert [fact.subject for fact in ann.facts(near=("hold", 9.9), radius=1)] == ["box0"]
    crowd.place(("hall", 2))
    assert crowd.positions == [("hall", 2)] * 3
    assert "(store, 0.1)" in str(world.why("ann"))


def test_a_walk_takes_its_length_and_stops_at_doors_and_lifts(ship):
    world = w.World(ship, dt=0.5)
    ann = world.add("ann", at=("hold", 1), speed=2)
    assert (act(world, "go", to=("store", 3)), world.time, ann.position) == ("done", 6, ("store", 3))
    assert [act(world, "go", to=room) for room in ("vault", "hall")] == ["failed"] * 2
    world.edit(disconnect=("hold", "store"))
    assert act(world, "go", to="hold") == "failed"
    world.edit(connect=("hold", "store"))
    assert (act(world, "go", target="hold"), ann.position, ann.facing) == ("done", ("hold", 5), 180)


def test_a_door_takes_through_whoever_pushes_it_from_near(ship):
    world = w.World(ship)
    ann, push = world.add("ann", at="store"), {"target": "door from store to vault", "what": "push"}
    assert act(world, "use", **push) == "failed"
    world.place("ann", ("store", 9))
    assert (act(world, "use", **push), ann.position) == ("done", ("vault", 0.5))


def test_a_lift_comes_when_called_and_goes_up_for_a_pull_and_down_for_a_push(ship):
    world = w.World(ship, dt=0.5)
    ann, bob = (world.add(name, at=("hold", 4), body={"wait": 0}) for name in ("ann", "bob"))
    assert act(world, "use", target="lift", what="pull") == "failed"
    assert act(world, "use", target="lift button in hold", what="push") == "done"
    world.run(3.5)
    assert (ann.body, world["lift"].position) == ({"wait": 1}, ("loft", 4))
    world.step()
    assert (ann.body, world["lift"].position) == ({"wait": 0}, ("hold", 4))
    assert act(world, "use", target="lift", what="push") == "failed"
    world.order("bob", w.Intent("use", target="lift", what="pull"))
    assert (act(world, "use", target="lift", what="pull"), world["lift"].contents) == ("done", ["ann", "bob"])
    world.run(2)
    assert (ann.position, bob.position, bob.inside, bob.body) == (("hall", 4), ("hall", 4), None, {"wait": 0})
    act(world, "use", target="lift", what="push")
    world.remove("lift")
    world.run(3)
    assert (ann.position, ann.body) == (("hall", 4), {"wait": 0})


@pytest.mark.parametrize(
    ("start", "food", "needs"), [("loft", "vault", ["down", "in"]), ("vault", "loft", ["out", "up"])]
)
def test_a_brain_gets_through_doors_and_lifts_by_its_drives(ship, start, food, needs):
    world, felt = w.World(ship, dt=0.2), {}
    world.channel("food_smell", by="diffusion")
    world.add(
        "bun", at=food, tags=["food"], emissions={"food_smell": 1}, responses={"eat": {"used_up": True}}
    )
    world.step(30)
    pip = world.add("pip", at=start, mind=w.Brain(curiosity=0), body={"hunger_carbohydrate": 0.9})
    while "bun" in world and world.time < 80:
        world.step()
        felt |= {name: 1 for name, level in pip.mind.status.drives.items() if level == 1 and "_" not in name}
    assert "bun" not in world
    assert [name for name in felt if name != "wait"] == needs
    assert "wait" in felt
    assert pip.mind.status.weights["push button"] == {"up": (0.5, 0.5), "down": (0.5, 0.5)}


def test_other_minds_live_in_rooms(ship):
    world = w.World(ship, dt=5)
    world.add("bread", at=("store", 8), food_value=5)
    world.add("vic", at="hold", mind="villager", body={"hunger": 0.9})
    world.add("wanda", at="store", mind="wander", senses=[w.Sight()])
    world.run(200)
    assert world["bread"].food_value < 5
    assert world.metrics()["distance_walked"] > 100


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda ship: ship.add("shed", left=25), "overlap 'vault'"),
        (lambda ship: ship.add("shed", width=0), "width"),
        (lambda ship: ship.connect("hold", "vault"), "not side by side"),
        (lambda ship: ship.door("hold", "store"), "already joined"),
        (lambda ship: ship.lift("other", ["store", "loft"]), "one above another"),
        (lambda ship: ship.lift("other", ["hold", "loft"], x=11), "x of 'other'"),
        (lambda ship: ship.lift("other", "hold"), "two rooms or more"),
        (lambda ship: ship.disconnect("hold", "hall"), "cannot be taken out"),
        (lambda ship: w.World(ship).add("box", at=("hold", 11)), "from 0 to 10"),
        (lambda ship: w.World(ship).add("box", at=("hole", 1)), "did you mean 'hold'"),
    ],
)
def test_a_mistake_is_refused(ship, mistake, message):
    with pytest.raises(w.WittingError, match=message):
        mistake(ship)
