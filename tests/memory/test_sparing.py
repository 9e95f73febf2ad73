"""What a crowd cannot push out of a memory."""

import numpy as np
import pytest

import witting as w

STREET = "\n".join(["." * 30] * 3)
SEEING = [w.Sight(), w.Hearing()]


def crowded(text=STREET):
    """A world with more characters near its west end than a memory holds."""
    world = w.World(w.Grid.from_text(text))
    return world, world.add_many("v", at=[(1 + i % 2, 0) for i in range(250)], memory=w.Memory())


def subjects(character):
    return {fact.subject for fact in character.facts()}


@pytest.mark.parametrize("forked", [False, True])
def test_a_guard_picks_an_intruder_out_of_a_crowd_and_searches_for_it_there(forked):
    world, _ = crowded()
    world.add("g", at=(0, 0), speed=0, mind=w.Guard(hunts="spy"))
    world.add("clerk", at=(0, 0), senses=SEEING)
    world.run(seconds=0.5)
    world = world.fork() if forked else world
    world.add("spy", at=(8, 0), tags=["spy"])
    world.run(seconds=1)
    assert world["g"].mind.status.phase == "engaged" and len(subjects(world["g"])) == 200
    assert "spy" in world["clerk"].perceived and not world["clerk"].knows("spy")
    world.remove("spy")
    world.run(seconds=0.5)
    assert world["g"].knows("spy").gone_at
    world.set("g", mind=None)
    world.run(seconds=0.5)
    assert not world["g"].knows("spy")


def test_a_guard_in_a_crowd_takes_a_report_of_an_intruder():
    world, _ = crowded()
    guard = world.add("g", at=(0, 0), mind=w.Guard())
    world.add("spy", at=(29, 0), tags=["intruder"])
    world.add("cat", at=(29, 0))
    world.step()
    world["v0"].tell("g", "spy", "location", (29, 0), tags=["intruder"])
    world["v0"].tell("g", "cat", "location", (29, 0))
    world.run(seconds=0.5)
    assert guard.mind.status.evidence == "report" and not guard.knows("cat")


@pytest.mark.parametrize("passing", [False, True])
def test_passers_by_push_out_what_is_only_known_of_and_never_a_conviction(passing):
    world, crowd = crowded()
    ann = world.add("ann", at=(0, 0), senses=SEEING)
    ann.believe("Faith", "The mill is haunted.", strength=0.5)
    ann.believe("Rumour", "It is rats.", strength=0.2)
    for here, away in [(crowd[:125], crowd[125:]), (crowd[125:], crowd[:125])]:
        here.place(np.full((125, 2), 1))
        away.place(np.full((125, 2), (29, 0) if passing else 1))
        world.step()
    assert [belief.identifier for belief in ann.beliefs()] == ["Faith"] and len(subjects(ann)) == 200


def test_a_belief_is_taken_in_by_one_whose_memory_is_all_in_view():
    world, _ = crowded()
    ann = world.add("ann", at=(0, 0), senses=SEEING)
    world.step()
    world["v0"].believe("Faith", "The mill is haunted.")
    world["v0"].tell("ann", "Faith", "belief")
    world.run(ticks=3)
    assert ann.believes("Faith") and len(subjects(ann)) == 200


@pytest.mark.parametrize("capacity", [0, 1, 2, 7])
def test_only_the_strongest_are_spared_and_half_a_memory_is_left_to_see_with(capacity):
    world, _ = crowded()
    ann = world.add("ann", at=(0, 0), senses=SEEING)
    for rank in (3, 0, 5, 1, 4, 2):
        ann.believe(f"B{rank}", "Words.", strength=1 - rank / 10)
    world.set("ann", memory=w.Memory(capacity=capacity))
    world.run(ticks=2)
    assert [belief.identifier for belief in ann.beliefs()] == [f"B{rank}" for rank in range(capacity // 2)]
    assert len(subjects(ann)) == capacity


def test_a_walker_in_a_crowd_goes_round_a_door_that_it_found_locked():
    world, _ = crowded("....+..\n....#..\n.......")
    world.set_door((4, 0), locked=True)
    ann = world.add("ann", at=(3, 0), senses=SEEING, mind=lambda me: w.Intent("go", to=(5, 0)))
    world.run(seconds=8)
    assert ann.position == (5, 0)


@pytest.mark.parametrize("fov", [360, 90])
def test_a_walker_in_a_crowd_goes_round_a_row_of_crates_that_it_bumped_into(fov):
    world, crowd = crowded("\n".join(["........"] * 7))
    crowd.place(np.full((250, 2), (7, 0)))
    world.add_many("crate", at=[(4, y) for y in range(6)], blocks_movement=True)
    ann = world.add("ann", at=(2, 0), senses=[w.Sight(fov=fov)], mind=lambda me: w.Intent("go", to=(6, 0)))
    world.run(seconds=20)
    assert ann.position == (6, 0)
