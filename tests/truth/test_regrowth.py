import pytest

import witting as w


@pytest.mark.parametrize("dt", [5, 60, 3600])
def test_food_and_water_come_back_up_to_their_limit_at_any_step(dt):
    world = w.World(w.Grid.from_text("."), dt=dt)
    bush = world.add("bush", at=(0, 0), food_value=0, regrows_to=18, regrow_every=700)
    well = world.add("well", at=(0, 0), water_level=0, regrows_to=4, regrow_every=60)
    heap = world.add("heap", at=(0, 0), food_value=9, regrows_to=4, regrow_every=60)
    ann = world.add("ann", at=(0, 0), senses=[w.Sight()], memory=w.Memory(refresh="1d"))
    world.run("1h")
    assert (bush.food_value, bush.water_level, well.water_level, heap.food_value) == (5, None, 4, 9)
    assert ann.knows("bush", "food_value").value == 5
    world.disable("regrowth")
    world.run("1h")
    assert bush.food_value == 5


def test_a_new_period_or_a_new_bush_counts_at_once():
    world = w.World(w.Grid.from_text("."), dt=1)
    bush = world.add("bush", at=(0, 0), food_value=0, regrows_to=9, regrow_every=1000)
    world.run(ticks=4)
    world.set("bush", regrow_every=2)
    world.run(ticks=4)
    assert bush.food_value == 2
    world.set("bush", regrow_every=1000)
    world.step()
    vine = world.add("vine", at=(0, 0), food_value=0, regrows_to=9, regrow_every=1)
    world.run(ticks=3)
    assert (bush.food_value, vine.food_value) == (2, 3)
