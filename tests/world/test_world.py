import math

import numpy as np
import pytest

import witting as w
from tests.world.busy import build, ring


@pytest.fixture
def world():
    world = w.World(w.Grid.from_text(".....+....\n.....#...."))
    world.add("ann", at=(0, 0), senses=[w.Sight(), w.Hearing()])
    world.add("bush", at=(3, 0), food_value=18)
    return world


def test_what_is_added_while_running_is_sensed_in_the_next_step(world):
    world.step()
    world.add("cat", at=(1, 1), tags="pet")
    assert world["ann"].knows("cat") is None
    world.step()
    assert world["ann"].perceived == ["bush", "cat"]
    assert world["ann"].knows("cat").tags == ("pet",)


def test_what_is_removed_is_remembered_and_its_handle_says_so(world):
    bush = world["bush"]
    world.step()
    world.remove("bush")
    world.step()
    fact = world["ann"].knows("bush")
    assert (fact.value, fact.gone_at, "bush" in world) == ((3, 0), 0.2, False)
    with pytest.raises(w.WittingError, match="not in the world now"):
        bush.position  # noqa: B018


def test_a_name_that_is_added_again_starts_afresh():
    world = build()
    world.run(ticks=20)
    world.remove("ann")
    ann = world.add("ann", at=(0, 0))
    world.step()
    assert (ann.facts(), ann.senses, ann.body, ann.mind, ann.faction, ann.intent) == (
        [],
        [],
        {},
        None,
        None,
        None,
    )
    assert "ann" not in world.characters


def test_none_in_add_is_the_same_as_leaving_a_part_out(world):
    twin = world.fork()
    world.add("rock", at=(1, 1), senses=None, memory=None, mind=None, body=None)
    twin.add("rock", at=(1, 1))
    assert world.digest() == twin.digest()


def test_a_crowd_is_the_same_as_its_members_added_one_by_one(world):
    at, food, twin = np.array([[1, 0], [2, 1], [7, 1]]), np.float32([1, 2, 3]), world.fork()
    world.add_many(
        "v", at=at, food_value=food, facing=[0, 90, 450], senses=[w.Sight(fov=90)], mind=w.Wander()
    )
    for index, facing in enumerate([0, 90, 450]):
        senses = [w.Sight(fov=90)]
        twin.add(
            f"v{index}", at[index], food_value=food[index], facing=facing, senses=senses, mind=w.Wander()
        )
    world.run(2), twin.run(2)
    assert world.digest() == twin.digest()


def test_a_crowd_is_written_and_read_in_bulk_and_drops_the_removed(world):
    crowd = world.add_many("v", at=((x, 0) for x in range(4)))
    world.remove("v1")
    crowd.place(np.array([[1, 1], [2, 1], [3.25, 1]]), facing=45)
    crowd[1:].set(food_value=[5, None])
    assert crowd.names == ["v0", "v2", "v3"]
    assert crowd.positions.tolist() == [[1, 1], [2, 1], [3.25, 1]]
    assert [(one.facing, one.food_value) for one in crowd] == [(45, None), (45, 5), (45, None)]


def test_an_empty_crowd_is_harmless(world):
    crowd = world.add_many("v", at=[], senses=[w.Sight()], mind=w.Wander(), food_value=[])
    crowd.place([])
    world.step()
    assert crowd.positions.shape == (0, 2)


def test_numbers_name_places_and_things():
    places = w.Places()
    places.add(0), places.add(1), places.connect(0, 1, light=1)
    world = w.World(places)
    crowd = world.add_many("v", at=np.array([0, 1]), senses=[w.Nearby()])
    world.add(7, at=1), world.add(8, at=7)
    world.step()
    assert (crowd.positions, world[8].position, world[1].contents) == ([0, 1], 1, ["v1", 7])
    assert crowd[0].perceived == ["v1", 7, 8]


@pytest.mark.parametrize(("dt", "ticks"), [(0.1, 30), (1 / 60, 180), (1 / 3, 9), (2, 2), ("1s", 3)])
def test_run_takes_whole_steps_until_the_time_has_passed(dt, ticks):
    world = w.World(w.Grid.from_text("."), dt=dt)
    world.run(seconds=3)
    assert world.ticks == ticks


def test_a_step_of_no_time_senses_but_moves_nobody(world):
    world.set("ann", turn_rate=math.inf)
    world.order("ann", w.Intent("go", to=(0, 1)))
    world.step(0)
    ann = world["ann"]
    assert (world.time, ann.position, ann.facing, ann.perceived) == (0, (0, 0), 0, ["bush"])


@pytest.mark.parametrize("system", ["perception", "sight", "memory"])
def test_facts_go_stale_while_a_system_is_off(world, system):
    world.step()
    world.disable(system), world.set("bush", food_value=3), world.run(1)
    assert (world["ann"].knows("bush", "food_value").value, world.systems[system]) == (18, False)
    world.enable(system), world.step()
    assert world["ann"].knows("bush", "food_value").value == 3


@pytest.mark.parametrize(("system", "intends"), [("minds", False), ("acts", True)])
def test_nobody_moves_while_minds_or_acts_are_off(world, system, intends):
    world.set("ann", mind=lambda me: w.Intent("go", to=(4, 0)))
    world.step(), world.disable(system)
    where = world["ann"].position
    assert (world.step()["ann"] is not None, world["ann"].position) == (intends, where)
    world.enable(system), world.step()
    assert world["ann"].position > where


def test_a_sleeper_senses_and_does_nothing(world):
    world.set("ann", awake=False, mind=lambda me: w.Intent("go", to=(4, 0)))
    world.sound((1, 0))
    assert world.step()["ann"] is None
    assert (world["ann"].facts(), world["ann"].heard) == ([], [])
    world.set("ann", awake=True)
    assert world.step()["ann"].kind == "go"


def test_sense_settings_change_while_running(world):
    world.step()
    world.set("ann", senses=[w.Sight(range=2)])
    world.step()
    assert (world["ann"].perceived, world["ann"].sight.range) == ([], 2)


def test_intents_are_a_mapping_that_later_steps_leave_alone(world):
    world.set("ann", mind=lambda me: w.Intent("wait", amount=me.time))
    first = world.step()
    world.step()
    assert {name: intent.amount for name, intent in first.items()} == {"ann": 0.1}
    assert (first["bush"], "bush" in first, "ann" in first, first.get("nobody")) == (None, False, True, None)


def test_events_tell_what_happened_once_the_step_is_over(world):
    told = []
    for kind in world.EVENTS:
        world.on(kind, lambda event: told.append(str(event)))
    world.step(), world.step()
    world.remove("bush"), world.sound((1, 0), kind="clink"), world.set_door((5, 0), open=True)
    assert told == ["ann noticed bush"]
    world.step()
    assert sorted(told[1:]) == [
        "ann found that bush was gone",
        "ann heard a clink",
        "ann lost sense of bush",
        "door:5,0 is now open",
    ]


def test_a_callback_can_be_taken_off(world):
    told = []
    world.on("noticed", told.append), world.off("noticed", told.append)
    world.step()
    assert told == []


def test_the_script_runs_in_order_before_the_senses(world):
    world.schedule("0.25s", "set", name="bush", food_value=1)
    world.schedule(0.25, "set", name="bush", food_value=2)
    seen = [(world.step(), world["ann"].knows("bush", "food_value").value)[1] for _ in range(3)]
    assert seen == [18, 18, 2]


def test_a_cue_that_fails_is_reported_and_the_rest_run(world):
    world.schedule(0, "remove", name="nobody"), world.schedule(0, "remove", name="bush")
    with pytest.raises(w.WittingError, match="script's remove"):
        world.step()
    assert world.names == ["ann"]


def test_a_world_never_changes_the_space_that_it_was_given(world):
    grid, places = world.space, ring()
    other = w.World(places)
    world.edit((1, 0), walkable=False), other.edit(disconnect=("p0", "p1")), places.add("later")
    assert (grid.walkable[0, 1], world.space.walkable[0, 1]) == (True, False)
    assert (places.sees("p0", "p1"), other.space.sees("p0", "p1"), "later" in other) == (True, False, False)


@pytest.mark.parametrize("rate", [60, 144, 7])
def test_steps_that_are_no_whole_microseconds_do_not_drift(rate):
    own, hosted = (w.World(w.Grid.from_text("."), dt=dt) for dt in (1 / rate, 1))
    own.run(seconds=20)
    for _ in range(20 * rate):
        hosted.step(1 / rate)
    assert (own.time, own.ticks, hosted.time) == (20, 20 * rate, 20)


def test_a_step_can_be_given_as_a_fraction():
    world = w.World(w.Grid.from_text("."), dt="1/60")
    world.run(ticks=60)
    assert world.time == 1


def test_a_late_report_does_not_end_a_newer_order():
    world = w.World(w.Grid.from_text("." * 12), move=False)
    world.add("bob", at=(5, 0))
    recording = world.record()
    world.order("bob", w.Intent("go", to=(9, 0)))
    old = world.step()["bob"]
    world.order("bob", w.Intent("go", to=(0, 0)))
    world.report(old, "done")
    new = world.step()["bob"]
    assert new.to == (0, 0) and world["bob"].outcome is None
    world.report(new, "done")
    assert world.step()["bob"] is None
    assert recording.at(world.ticks).digest() == world.digest()
