"""Objects, and the living bodies that they act on."""

import numpy as np
import pytest

import witting as w

FRUIT = {
    "id": "obj_17",
    "label": "hot sweet fruit",
    "position": [3, 1],
    "glyph": "fruit_red",
    "blocks_movement": False,
    "emissions": {"food_smell": 0.85, "danger_smell": 0.15, "heat": 0.7, "sound": 0.0, "light": 0.15},
    "affordances": {"edible": True, "drinkable": False, "inspectable": True},
    "effects": {
        "on_consume": {"hunger": -0.45, "energy": 0.08, "fear": 0.08, "health": -0.03, "temperature": 0.15},
        "on_nearby": {"fear": 0.01, "temperature": 0.04},
        "on_inspect": {"familiarity": 0.12},
    },
    "sensory_words": {"visual": ["red", "round"], "smell": ["sweet", "food"], "touch": ["hot"]},
    "hidden": {"unknown_effect_strength": 0.25, "revealed_after": "inspect_or_consume"},
}
START = {"hunger": 0.6, "energy": 0.95, "fear": 0, "health": 1, "temperature": 0.5}


def room(dt=0.5, width=9):
    return w.World(w.Grid(np.ones((4, width), bool), ways=4), dt=dt)


def do(world, name, kind, **keywords):
    world.order(name, w.Intent(kind, **keywords))
    world.step()


def test_eating_the_hot_fruit():
    world = room()
    world.add("obj_17", **FRUIT)
    eater = world.add("eater", at=(2, 1), body=START)
    world.disable("bodies")
    do(world, "eater", "consume", target="obj_17")
    after = {"hunger": 0.15, "energy": 1, "fear": 0.08, "health": 0.97, "temperature": 0.65}
    assert eater.body == pytest.approx(after)
    assert world["obj_17"].food_value == 2


def test_the_eight_fields_two_steps_from_the_hot_fruit():
    world = room()
    world.add("obj_17", **FRUIT)
    world.add("bell", at=(2, 3), emissions={"sound": 0.5})
    levels = {name: round(field[2, 2], 2) for name, field in world.fields.items()}
    silent = dict.fromkeys(("water_smell", "home_smell", "cold"), 0)
    assert levels == silent | {
        "food_smell": 0.52,
        "heat": 0.31,
        "danger_smell": 0.07,
        "light": 0.11,
        "sound": 0.39,
    }


def test_a_forager_learns_valence_and_familiarity_from_what_it_feels():
    world = room()
    world.add("obj_17", **FRUIT)
    creature = world.add("creature", at=(2, 1), mind="forager", body=START | {"energy": 0.5})
    world.disable("bodies")
    seen = []
    for _ in range(6):
        world.step()
        seen.append(
            (
                creature.mind.status.action,
                round(creature.knows("kind:hot sweet fruit", "familiarity").value, 2),
            )
        )
    assert list(dict.fromkeys(seen))[:3] == [("wait", 0.1), ("inspect", 0.1), ("consume", 0.22)]
    assert creature.knows("kind:hot sweet fruit", "valence").value == pytest.approx(0.108)
    assert creature.knows("kind:hot sweet fruit", "poison").value == pytest.approx(0.03)
    assert [each.value for each in creature.episodes() if each.event == "ate"] == [pytest.approx(0.36)]


def test_food_runs_out_stops_smelling_and_grows_back():
    world = room()
    bush = world.add(
        "bush", at=(1, 1), affordances={"edible": True}, emissions={"food_smell": 1}, food_value=1
    )
    eater = world.add("eater", at=(2, 1), body={"hunger": 1})
    for _ in range(2):
        do(world, "eater", "consume", target="bush")
    assert (eater.outcome, eater.body["hunger"], world.fields["food_smell"].max()) == ("failed", 0.6, 0)
    world.run(seconds=100)
    assert (bush.food_value, world.fields["food_smell"].max()) == (1, 1)


@pytest.mark.parametrize("dt", [0.1, 0.5, 2])
def test_effects_that_last_reach_one_cell_at_any_step_length(dt):
    world = room(dt)
    world.add("stove", at=(3, 1), effects={"on_nearby": {"comfort": 0.01}, "on_stand": {"comfort": 0.02}})
    crowd = world.add_many("c", at=[(3, 1), (3, 2), (4, 2), (5, 1)], body={"comfort": 0})
    world.run(seconds=4)
    assert [each.body["comfort"] for each in crowd] == pytest.approx([0.24, 0.08, 0, 0])


def test_among_places_an_object_acts_on_its_own_place():
    places = w.Places()
    places.add("den")
    places.add("yard")
    world = w.World(places, dt=1)
    world.add("nettles", at="yard", terrain="hazard")
    crowd = world.add_many("c", at=["den", "yard"], body={"health": 1})
    world.step()
    assert [each.body["health"] for each in crowd] == pytest.approx([1, 0.9])


@pytest.mark.parametrize("blocks", [False, True])
def test_a_movable_object_is_pushed_until_it_meets_a_wall(blocks):
    world = room(width=5)
    ball = world.add("ball", at=(2, 1), affordances={"movable": True}, blocks_movement=blocks)
    pusher = world.add("pusher", at=(1, 1), speed=2)
    for _ in range(8):
        do(world, "pusher", "go", to=(min(pusher.position[0] + 1, 4), 1))
    assert (ball.position, pusher.position) == ((4, 1), (3 if blocks else 4, 1))


def test_what_is_enterable_can_be_stood_in():
    world = room()
    world.add("cave", at=(2, 1), blocks_movement=True, affordances={"enterable": True, "shelter": True})
    walker = world.add("walker", at=(1, 1), speed=2, body={"comfort": 0})
    do(world, "walker", "go", to=(2, 1))
    world.step()
    assert walker.position == (2, 1) and walker.body["comfort"] > 0


def test_a_description_can_be_read_changed_and_used_again():
    world = room()
    fruit = world.add("obj_17", **FRUIT)
    twin = world.add("twin", at=(5, 1), **fruit.description)
    assert twin.description == fruit.description and twin.looks_like == "hot sweet fruit"
    world.set("twin", affordances={"drinkable": True}, emissions={"cold": 1})
    assert (twin.food_value, twin.water_level, twin.light_radius) == (None, 3, None)
    assert (twin.looks_like, twin.description["glyph"]) == ("hot sweet fruit (2)", "fruit_red")
    assert world.fields["cold"][1, 5] == 1
    assert world.add("plain", at=(0, 0), emissions={"heat": 1}).description is None


def test_an_object_that_flickers_takes_bounded_room_and_is_saved(tmp_path):
    world = room()
    world.add_many("fire", at=[(1, 1), (5, 1)], label="fire", emissions={"heat": 0.5})
    for tick in range(60):
        world.set("fire0", emissions={"heat": 0.6 + tick / 6000})
    nature = world._engine.nature
    assert (len(nature.objects.descriptions), len(nature.encounters.guide.looks)) == (3, 4)
    world.save(tmp_path / "hearth")
    twin = w.World.load(tmp_path / "hearth")
    for each in (world, twin):
        each.set("fire1", emissions={"heat": 0.6})
    assert (twin.digest(), twin["fire1"].looks_like) == (world.digest(), "fire (2)")


def test_a_predicate_takes_the_place_of_an_objects_keyword():
    world = room()
    world.predicate("hidden")
    assert world.add("key", at=(0, 0), hidden=True).hidden is True


def test_a_noisy_object_is_heard():
    world = room()
    world.add("bell", at=(0, 0), label="bell", emissions={"sound": 0.25})
    near, far = world.add_many("ear", at=[(3, 0), (8, 0)], senses=["hearing"])
    world.run(seconds=5)
    assert near.knows("sound:hum") and not far.facts()


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"effects": {"on_consume": {"hungr": -1}}}, "hunger"),
        ({"effects": {"on_consume": {"hunger": -2}}}, "on_consume.hunger"),
        ({"effects": {"on_eat": {}}}, "on_eat"),
        ({"affordances": {"edibel": True}}, "edible"),
        ({"affordances": ["edible"]}, "affordances"),
        ({"terrain": "lava"}, "hazard"),
        ({"label": ""}, "label"),
        ({"hidden": {"revealed_after": "never"}}, "inspect_or_consume"),
        ({"vitals": {"healing": -1}}, "healing"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(keywords, words):
    world = room()
    before = world.digest()
    with pytest.raises(w.WittingError, match=words):
        world.add("thing", at=(0, 0), **keywords)
    assert world.digest() == before


@pytest.mark.parametrize("dt", [0.1, 0.5])
def test_resources_drift_and_effort_costs(dt):
    world = room(dt)
    body = world.add("body", at=(0, 0), speed=2, vitals=True, body={"fear": {"level": 0.9, "rest": 0.3}})
    world.order("body", w.Intent("go", to=(8, 0)))
    world.run(seconds=6)
    levels = [body.body[name] for name in ("hunger", "thirst", "energy", "fear")]
    assert levels == pytest.approx([0.024, 0.024, 1 - 8 * 0.003, 0.6])
    world.set("body", body={"energy": 0.5})
    world.order("body", w.Intent("rest"))
    world.run(seconds=5)
    assert body.body["energy"] == pytest.approx(0.7)


def test_the_air_changes_temperature_fear_and_comfort():
    world = room(width=40)
    world.add("fire", at=(0, 0), emissions={"heat": 0.6, "danger_smell": 0.6})
    near, far = world.add_many("body", at=[(0, 0), (39, 0)], vitals=True)
    world.run(seconds=60)
    assert (near.body["temperature"], far.body["temperature"]) == pytest.approx((0.8, 0.5), abs=0.01)
    assert near.body["fear"] > 0.5 > 0.11 > far.body["fear"]
    assert near.body["comfort"] < far.body["comfort"]


def test_starvation_kills_once():
    world, deaths = room(), []
    body = world.add("body", at=(0, 0), vitals=True, senses=["sight"], body={"hunger": 1, "health": 0.0501})
    world.on("died", deaths.append)
    world.run(ticks=10)
    assert body.awake
    world.run(ticks=10)
    assert not body.awake and [str(each) for each in deaths] == ["body died"]


def test_the_dead_are_told_from_sleepers_and_stay_dead_until_the_host_revives_them():
    world = w.World(w.Grid.from_text("..."), dt=0.5)
    pip = world.add("pip", at=(0, 0), mind="forager", body={"health": 0, "energy": 0.5})
    world.step()
    energy = pip.body["energy"]
    world.add("spring", at=pip.position, label="spring", effects={"on_nearby": {"health": 0.1}})
    world.run(ticks=4)
    assert (pip.dead, world["spring"].dead, pip.body["health"], pip.body["energy"]) == (
        True,
        False,
        0,
        energy,
    )
    assert "is dead" in str(world.why("pip")) and "is dead" in str(world.why_not("pip", senses="spring"))
    world.set("pip", body={"health": 0.5}, awake=True)
    assert not pip.dead
    world.run(ticks=3)
    assert pip.awake and pip.body["health"] > 0.5 and world.metrics()["died"] == 1
