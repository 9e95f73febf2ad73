import pytest

import witting as w


@pytest.fixture
def world():
    world = w.World(w.Grid.from_text("......+."))
    world.add("cart", at=(1, 0)), world.add("box", at="cart"), world.add("gem", at="box")
    world.add("ann", at=(0, 0), senses=[w.Sight()])
    return world


def test_contents_go_where_their_holder_goes(world):
    world.order("cart", w.Intent("go", to=(4, 0)))
    world.run(3)
    assert (world["gem"].position, world["ann"].knows("gem").value, world["cart"].contents) == (
        (4, 0),
        (4, 0),
        ["box"],
    )


def test_contents_stay_right_through_many_questions_and_changes():
    places = w.Places()
    for index in range(20):
        places.add(index)
        if index:
            places.connect(index - 1, index)
    world = w.World(places, dt=1)
    crowd = world.add_many("v", at=[index % 7 for index in range(30)], mind=w.Wander())
    for index in range(40):
        world.add(f"coin{index}", at=f"v{index * 7 % 25}")
    for change in (
        world.step,
        world.step,
        lambda: world.place("coin0", "v1"),
        lambda: world.place("coin1", 19),
        lambda: world.remove("v7"),
        lambda: crowd.place([3] * len(crowd)),
    ):
        change()
        where = {name: world[name].inside or world[name].position for name in world}
        for holder in (*places.names, *world):
            assert world[holder].contents == [name for name in where if where[name] == holder]


def test_a_closed_holder_hides_contents_at_any_depth(world):
    world.set("cart", closed=True), world.step()
    assert world["ann"].perceived == ["cart"]
    world.set("cart", closed=None), world.step()
    assert world["ann"].perceived == ["cart", "box", "gem"]


def test_what_a_removed_thing_held_drops_to_the_next_holder_or_the_floor(world):
    world.place("cart", (3, 0)), world.remove("box")
    assert world["gem"].inside == "cart"
    (
        world.set("cart", closed=True),
        world.step(),
        world.place("cart", (4, 0)),
        world.remove("cart"),
        world.step(),
    )
    assert (world["gem"].inside, world["ann"].knows("gem").value) == (None, (4, 0))


@pytest.mark.parametrize(("closed", "outcome", "end"), [(False, "done", (3, 0)), (True, "blocked", (1, 0))])
def test_a_walker_climbs_out_unless_it_is_shut_in(world, closed, outcome, end):
    world.disable("perception"), world.set("cart", closed=closed)
    world.order("gem", w.Intent("go", to=(3, 0)))
    world.step(5)
    assert (world["gem"].outcome, world["gem"].position) == (outcome, end)


@pytest.mark.parametrize("value", [2.5, True, "red", ("a", 1.0), None])
def test_an_attribute_comes_back_as_it_was_set(world, value):
    world.predicate("mark"), world.set("gem", mark=0), world.set("gem", mark=value), world.step()
    fact = world["ann"].knows("gem", "mark")
    assert world["gem"].mark == (fact and fact.value) == value


def test_the_last_predicate_that_fits_works_and_one_more_is_refused(world):
    with pytest.raises(w.WittingError, match="at most 64"):
        for index in range(65):
            world.predicate(f"p{index}")
            last = f"p{index}"
    world.set("gem", **{last: 4}), world.step()
    assert world["ann"].knows("gem", last).value == 4


def test_a_disguise_is_what_others_see(world):
    world.set("cart", tags=["thief"], appears=["maid"]), world.step()
    assert (world["cart"].tags, world["ann"].knows("cart").tags) == (("thief",), ("maid",))


def test_opening_unlocks_and_locking_shuts(world):
    door, states = world["door:6,0"], []
    for change in ({"locked": True}, {"open": False}, {"open": True}, {"locked": True}, {"locked": False}):
        world.set_door((6, 0), **change)
        states.append((door.closed, door.locked))
    assert states == [(True, True), (True, True), (False, False), (True, True), (True, False)]


def test_doors_keep_their_state_through_edits_and_can_be_built_and_taken_out(world):
    world.add("cat", at=(7, 0)), world.set_door((6, 0), open=True)
    world.edit((4, 0), door=True), world.step()
    assert "cat" not in world["ann"].perceived
    world.edit((4, 0), door=False), world.step()
    assert ("cat" in world["ann"].perceived, "door:4,0" in world) == (True, False)


@pytest.mark.parametrize("dt", [0.1, 4])
def test_levels_drift_by_the_second_and_stop_at_their_ends(world, dt):
    world.set("ann", body={"hunger": {"drift": 0.1}, "energy": {"level": 0.5, "drift": -1}})
    for _ in range(round(4 / dt)):
        world.step(dt)
    assert (world["ann"].body, world["gem"].body) == (pytest.approx({"hunger": 0.4, "energy": 0}), {})
