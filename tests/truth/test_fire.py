import itertools
import random

import pytest

import witting as w


def street(*systems, dt="1min", ambient=10):
    places = w.Places()
    for name in ("barn", "yard", "lane"):
        places.add(name, ambient=ambient)
    places.connect("barn", "yard", light=0.8)
    places.connect("yard", "lane")
    world = w.World(places, dt=dt)
    for system in systems:
        world.enable(system)
    return world


def test_temperatures_and_fuel_stay_as_set_by_default():
    world = street()
    world.set("barn", temperature=300, fuel_value=9)
    world.run("2h")
    assert (world["barn"].temperature, world["barn"].fuel_value, world["yard"].temperature) == (300, 9, 10)


@pytest.mark.parametrize("systems", [["fire"], ["fire", "conduction"]])
def test_a_campfire_is_cosy(systems):
    world = street(*systems, ambient=20)
    world.add("campfire", at="barn", fuel_value=999, burning=True)
    near, next_door = world.add_many("v", at=["barn", "yard"], senses=[w.Nearby()])
    world.run("5h")
    assert next_door.danger <= near.danger <= 0.1
    assert near.warmth > 0.6


def test_a_building_ignites_burns_its_contents_burns_out_and_cools():
    world, events = street("fire", "conduction"), []
    for kind in ("ignited", "burnt_out"):
        world.on(kind, events.append)
    world.set("barn", temperature=260, fuel_value=60)
    world.add("hay", at="barn", fuel_value=10)
    ann = world.add("ann", at="barn", senses=[w.Nearby()], memory=w.Memory(refresh="1d"))
    world.run("30min")
    assert ann.danger == ann.knows("barn", "danger").value == 1
    assert ann.knows("barn", "fuel_value").value == 30
    assert world["yard"].temperature > 100
    assert world["lane"].temperature == 10
    world.run("5h")
    assert [(str(event), event.time / 60) for event in events] == [
        ("barn caught fire", 1),
        ("hay caught fire", 1),
        ("hay burnt out", 10),
        ("barn burnt out", 60),
    ]
    assert ann.danger == world["hay"].danger == 0
    assert ann.knows("barn", "danger").value < 0.01


def test_a_thing_burns_on_a_grid():
    world = w.World(w.Grid.from_text(".."), dt="1min")
    world.enable("fire")
    world.enable("conduction")
    log = world.add("log", at=(0, 0), fuel_value=5, temperature=300)
    world.run("2min")
    assert (log.burning, log.fuel_value, log.temperature) == (True, 3, 600)


def plain_heat(places, links, things, steps):
    """The model with its default settings, one sub-step and one entity at a time."""
    passed = {pair: light / (1 + length / 10) for pair, (light, length) in links.items()}
    crowding = {name: max(sum(g for pair, g in passed.items() if name in pair) / 3, 1) for name in places}
    for _ in range(steps):
        for each in [*places.values(), *things]:
            each["burning"] = each["fuel_value"] > 0 and (each.get("burning") or each["temperature"] >= 250)
        for name, place in places.items():
            fires = sum(thing["burning"] for thing in things if thing["at"] == name)
            if place["burning"] or fires:
                target = 600 if place["burning"] else place["ambient"] + 30 * fires
                place["temperature"] += max(target - place["temperature"], 0) * 15 / 300
        for each in [*places.values(), *things]:
            if each["burning"]:
                each["temperature"] = 600 if "at" in each else each["temperature"]
                each["fuel_value"] = max(each["fuel_value"] - 15 / 60, 0)
        for thing in things:
            if not (thing["burning"] and thing["fuel_value"]):
                thing["temperature"] += (
                    (places[thing["at"]]["temperature"] - thing["temperature"]) * 15 / 1200
                )
        excess = {name: place["temperature"] - place["ambient"] for name, place in places.items()}
        for name, place in places.items():
            place["temperature"] -= excess[name] * 15 / 1200
        for (a, b), g in passed.items():
            flow = g / max(crowding[a], crowding[b]) * (excess[a] - excess[b]) * 15 / 1200
            places[a]["temperature"] -= flow
            places[b]["temperature"] += flow


@pytest.mark.parametrize("seed", range(6))
def test_heat_matches_a_plain_model_exactly_alike_at_any_step(seed):
    rng, space = random.Random(seed), w.Places()

    def fuelled():
        return {"temperature": rng.choice([10, 10, 240, 300]), "fuel_value": rng.choice([0, 7.1, 50])}

    places = {name: fuelled() | {"ambient": rng.uniform(0, 20)} for name in "ABCDEFGH"}
    things = [fuelled() | {"at": rng.choice("ABCDEFGH")} for _ in range(6)]
    pairs = rng.sample(list(itertools.combinations(places, 2)), 20)
    links = {pair: (rng.uniform(0.5, 1), rng.choice([1, 1, 30])) for pair in pairs}
    for name, place in places.items():
        space.add(name, **place)
    for pair, (light, length) in links.items():
        space.connect(*pair, light=light, length=length)
    results = []
    for dt in (6, 100, 1800):
        world = w.World(space, dt=dt)
        world.enable("fire")
        world.enable("conduction")
        for index, thing in enumerate(things):
            world.add(index, **thing)
        world.run(1800)
        results.append(
            [world[name].get(key) for name in [*places, *range(6)] for key in ("temperature", "fuel_value")]
        )
    plain_heat(places, links, things, 120)
    assert results[0] == results[1] == results[2]
    expected = [each[key] for each in [*places.values(), *things] for key in ("temperature", "fuel_value")]
    assert results[0] == pytest.approx(expected)


def test_cold_rises_below_comfort_and_falls_with_warmth():
    world = street(ambient=5)
    world.set("barn", temperature=20)
    warmed, chilled = world.add_many("v", at=["barn", "lane"], body={"cold": 0.5})
    world.run("20min")
    assert (warmed.body["cold"], chilled.body["cold"]) == pytest.approx((0.25, 0.5 + 1 / 18))
