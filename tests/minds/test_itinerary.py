import pytest

import witting as w

LANE = w.Grid.from_text("." * 10)


def test_it_sets_out_for_each_stop_at_its_time_in_any_order():
    world = w.World(LANE)
    walker = world.add("walker", at=(0, 0), speed=2, mind=w.Itinerary(stops=[("3s", (1, 0)), (1, (9, 0))]))
    seen = []
    for _ in range(7):
        world.run(seconds=1)
        seen.append(round(walker.position[0], 6))
    assert seen == [0.2, 2.2, 3.8, 1.8, 1, 1, 1]


def test_a_new_timetable_replaces_the_old_and_survives_a_fork():
    world = w.World(LANE)
    world.add("walker", at=(0, 0), mind=w.Itinerary(stops=[(0, (9, 0))]))
    world.run(seconds=1)
    world.set("walker", mind=w.Itinerary(stops=[(2, (0, 0))]))
    assert world.step()["walker"] is None
    twin = world.fork()
    twin.run(seconds=3)
    assert twin["walker"].position == (0, 0)


def test_a_stop_off_the_map_is_named():
    with pytest.raises(w.WittingError, match="stop 2 of the itinerary"):
        w.World(LANE).add("walker", at=(0, 0), mind=w.Itinerary(stops=[(0, (1, 0)), (1, (99, 0))]))
