"""The worked numbers of the village: heat, fading, signals and refreshing."""

import pytest

import witting as w


def linked(*links):
    places = w.Places()
    for name in sorted({name for link in links for name in link[:2]}):
        places.add(name, ambient=10)
    for a, b, light in links:
        places.connect(a, b, light=light)
    return places


def watch(places, at="A", hops=2, **memory):
    world = w.World(places, dt="1min")
    for name in places.names:
        world.add(f"in {name}", at=name, food_value=18)
    return world, world.add("ann", at=at, senses=[w.Nearby(hops=hops)], memory=w.Memory(**memory))


@pytest.mark.parametrize(("degrees", "danger"), [(40, 0), (52, 0.1), (100, 0.5), (120, 0.6667), (160, 1)])
def test_danger_follows_the_temperature_of_ones_own_place(degrees, danger):
    world, ann = watch(linked(("A", "B", 1)))
    world.set("A", temperature=degrees)
    world.set("B", temperature=900)
    world.step()
    assert round(ann.danger, 4) == danger
    assert ann.knows("B", "danger").value == 1


def test_fifteen_degrees_above_ambient_is_half_warm():
    world, ann = watch(linked(("A", "B", 1)))
    world.set("A", temperature=25)
    world.step()
    assert ann.warmth == 0.5


def test_confidence_is_one_over_e_after_each_decay_time():
    world, ann = watch(linked(("A", "B", 0)))
    world.step()
    world.place("ann", "B")
    for confidence in (0.3679, 0.1353):
        world.step("24h")
        assert round(ann.knows("in A", "food_value").confidence, 4) == confidence


@pytest.mark.parametrize(("first", "perceived"), [(0.3, True), (0.2, False)])
def test_a_signal_below_a_twentieth_is_not_perceived(first, perceived):
    world, ann = watch(linked(("A", "B", first), ("B", "C", 0.2)))
    world.step()
    assert ("in C" in ann.perceived) == perceived


@pytest.mark.parametrize(("direct", "hops", "far"), [(0.1, 2, None), (0.1, 3, 0.324), (0.2, 2, 0.08)])
def test_the_best_signal_within_the_hop_limit_counts(direct, hops, far):
    places = linked(("A", "B", direct), ("A", "C", 0.9), ("C", "B", 0.9), ("B", "D", 0.4))
    signals = places.spread("A", hops)
    assert signals["B"] == pytest.approx(0.81)
    assert signals.get("D") == pytest.approx(far)
    world, ann = watch(places, hops=hops)
    world.step()
    assert ("in D" in ann.perceived) == (far is not None)


def test_an_unchanged_bush_is_written_again_only_after_more_than_an_hour():
    world, ann = watch(linked(("A", "B", 1)), refresh="1h")
    written = set()
    for _ in range(180):
        world.step()
        written.add(ann.knows("in A", "food_value").observed_at / 60)
    assert written == {1, 1 + 61, 1 + 122}
