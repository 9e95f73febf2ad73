import pytest
from hypothesis import given
from hypothesis import strategies as st

import witting as w


def yard():
    places = w.Places()
    places.add("yard")
    places.add("lane")
    return w.World(places, dt=1)


def consume(world, *eaters, **intent):
    for name in eaters:
        world.order(name, w.Intent("consume", **intent))
    world.step()
    return [world[name].outcome for name in eaters]


@given(st.floats(0.01, 12), st.lists(st.tuples(st.floats(0, 1), st.floats(0, 6)), min_size=1, max_size=5))
def test_eaters_get_equal_shares_of_what_they_ask_and_nothing_is_made_or_lost(stock, eaters):
    world = yard()
    bush = world.add("bush", at="yard", food_value=stock)
    for index, (hunger, amount) in enumerate(eaters):
        world.add(index, at="yard", body={"hunger": hunger})
        world.order(index, w.Intent("consume", target="bush", amount=amount))
    world.step()
    asked = [min(amount, hunger * 10) for hunger, amount in eaters]
    share = stock / max(stock, sum(asked))
    eaten = [(hunger - world[index].body["hunger"]) * 10 for index, (hunger, _) in enumerate(eaters)]
    assert eaten == pytest.approx([each * share for each in asked], abs=1e-9)
    assert bush.food_value >= 0
    assert bush.food_value + sum(eaten) == pytest.approx(stock)
    assert world.metrics().get("food_eaten", 0) == pytest.approx(sum(eaten), abs=1e-9)


def test_food_comes_before_water_unless_water_is_asked_for():
    world, events = yard(), []
    for kind in ("consumed", "emptied"):
        world.on(kind, events.append)
    melon = world.add("melon", at="yard", food_value=1, water_level=5)
    ann = world.add("ann", at="yard", body={"hunger": 0.5, "thirst": 0.5})
    consume(world, "ann", target="melon", what="water")
    assert (melon.food_value, melon.water_level) == (1, 4)
    consume(world, "ann", target="melon")
    assert (melon.food_value, melon.water_level) == (0, 4)
    consume(world, "ann", target="melon")
    assert ann.body == pytest.approx({"hunger": 0.4, "thirst": 0.3})
    assert {"ann drank from melon", "ann ate from melon", "nothing was left of melon"} == set(
        map(str, events)
    )


@pytest.mark.parametrize("target", ["far", "shut in", "bare", "chest", "nothing"])
def test_what_is_out_of_reach_or_holds_nothing_fails(target):
    world = yard()
    world.add("far", at="lane", food_value=5)
    world.add("chest", at="yard", closed=True)
    world.add("shut in", at="chest", food_value=5)
    world.add("bare", at="yard", food_value=0)
    ann = world.add("ann", at="yard", body={"hunger": 0.5})
    assert consume(world, "ann", target=target) == consume(world, "ann", to="yard") == ["failed"]
    assert ann.body == {"hunger": 0.5}


def test_on_a_grid_it_takes_what_is_in_the_next_cell_and_watchers_see_the_change():
    world = w.World(w.Grid.from_text("...."))
    world.add("bush", at=(1, 0), food_value=5)
    world.add("ann", at=(0, 0))
    bob = world.add("bob", at=(3, 0), senses=[w.Sight()], memory=w.Memory(refresh="1h"))
    assert consume(world, "ann", "bob", to=(1, 0)) == ["done", "failed"]
    world.step()
    assert bob.knows("bush", "food_value").value == 4


def test_one_who_is_shut_in_reaches_only_what_holds_it():
    world = yard()
    world.add("cage", at="yard", closed=True)
    world.add("ann", at="cage", body={"hunger": 1})
    world.add("pie", at="yard", food_value=5)
    assert consume(world, "ann", target="pie") == ["blocked"]
    world.order("ann", w.Intent("open", target="cage"))
    world.step()
    assert consume(world, "ann", target="pie") == ["done"]
