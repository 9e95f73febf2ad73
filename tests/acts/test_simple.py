import pytest

import witting as w


@pytest.fixture
def world():
    world = w.World(w.Grid.from_text("..+..\n..#.."))
    world.add("ann", at=(1, 0), turn_rate=100, senses=[w.Sight(), w.Hearing()])
    return world


def outcome_of(world, intent):
    world.order("ann", intent)
    world.step()
    return world["ann"].outcome


@pytest.mark.parametrize("intent", [w.Intent("face", facing=-270), w.Intent("face", to=(1, 1))], ids=repr)
def test_turning_takes_the_short_way_at_the_turn_rate(world, intent):
    world.order("ann", intent)
    world.run(0.5)
    assert (world["ann"].facing, world["ann"].outcome) == (pytest.approx(50), None)
    world.run(0.4)
    assert (world["ann"].facing, world["ann"].outcome) == (90, "done")


def test_a_host_turns_its_own_characters():
    world = w.World(w.Grid.from_text("."), move=False)
    ann = world.add("ann", at=(0, 0))
    assert (outcome_of(world, w.Intent("face", facing=90)), ann.facing) == (None, 0)
    world.place("ann", (0, 0), facing=450)
    world.step()
    assert (ann.outcome, ann.facing) == ("done", 450)


def test_a_sound_made_by_an_act_is_heard_in_the_next_step(world):
    bob = world.add("bob", at=(0, 1), senses=[w.Hearing()])
    assert (outcome_of(world, w.Intent("sound", what="cough")), bob.heard) == ("done", [])
    world.step()
    assert [(sound.kind, (1, 0) in sound.region) for sound in bob.heard] == [("cough", True)]


def test_doors_open_and_close_within_reach_unless_locked(world):
    door = world["door:2,0"]
    assert (outcome_of(world, w.Intent("open", to=(2, 0))), door.closed) == ("done", False)
    assert (outcome_of(world, w.Intent("close", target=door.name)), door.closed) == ("done", True)
    world.set_door((2, 0), locked=True)
    assert (outcome_of(world, w.Intent("open", to=(2, 0))), door.closed) == ("blocked", True)
    world.place("ann", (0, 0))
    assert outcome_of(world, w.Intent("open", to=(2, 0))) == "failed"


def test_opening_a_chest_shows_what_is_in_it(world):
    world.add("chest", at=(0, 0), closed=True), world.add("gem", at="chest")
    assert (outcome_of(world, w.Intent("open", target="chest")), world["ann"].perceived) == (
        "done",
        ["chest"],
    )
    world.step()
    assert world["ann"].knows("gem").inside == "chest"
    assert outcome_of(world, w.Intent("open", target="gem")) == "failed"
