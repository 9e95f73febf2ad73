import re
import threading

import pytest

import witting as w
from witting.scenario import ScenarioError, bundled_names, load_scenario

ROOMS = "#########\n#...#...#\n#...+...#\n#...#...#\n#########"


def test_a_file_builds_the_world_that_the_same_python_calls_do(load):
    loaded = load("""
        dt: 0.25s
        seed: 4
        predicates: {wearing: {decay_time: 2min}}
        types:
          guard: {faction: watch, mind: wander, senses: {sight: {range: 8, fov: 90}}}
        cast:
          ann: {type: guard, at: [1, 1], senses: {sight: {range: 5}}, knows: {thief: {wearing: hat}}}
          thief: {at: [3, 3], wearing: cloak}
        factions:
          watch: {knows: {thief: {location: [7, 1]}}}
        script:
          - {time: 1s, set: {name: thief, wearing: livery}}
    """)
    built = w.World(w.Grid.from_text(ROOMS), seed=4, dt=0.25)
    built.predicate("wearing", decay_time=120)
    ann = built.add("ann", at=(1, 1), faction="watch", mind=w.Wander(), senses=[w.Sight(range=5, fov=90)])
    built.add("thief", at=(3, 3), wearing="cloak")
    ann.learn("thief", "wearing", "hat")
    built.faction("watch").learn("thief", "location", (7, 1))
    built.schedule(1, "set", name="thief", wearing="livery")
    for _ in range(2):
        assert loaded.digest() == built.digest()
        loaded.run(ticks=20)
        built.run(ticks=20)


def test_a_map_file_is_found_beside_the_scenario_and_takes_options(load, tmp_path):
    (tmp_path / "rooms.txt").write_text(ROOMS)
    space = load("space: {file: rooms.txt, ways: 4}").space
    assert (space.width, space.ways, space.doors) == (9, 4, [(4, 2)])


def test_places_are_linked_as_written(load):
    space = load("""
        space:
          places: {inn: {temperature: 30}, square: , 7: {}}
          links:
            - {between: [inn, square], light: 0.5, length: 3}
            - {between: [square, 7], length: 4}
    """).space
    assert space.route("inn", 7).length == 7
    assert space.sees("inn", "square") and not space.sees("square", 7)
    assert space.attributes("inn")["temperature"] == 30


def test_a_type_can_build_on_another(load):
    world = load("""
        types:
          watcher: {facing: 90, senses: {sight: {range: 1}}}
          hawk: {type: watcher, senses: {sight: {range: 9}}}
        cast:
          mole: {type: watcher, at: [1, 1]}
          hawk: {type: hawk, at: [1, 1]}
          seed: {at: [3, 3]}
    """)
    world.step()
    assert world["hawk"].facing == 90
    assert world["hawk"].knows("seed") and not world["mole"].knows("seed")


def test_a_crowd_stands_at_one_position_or_at_one_each(load):
    world = load("cast: {a: {count: 2, at: [1, 2]}, b: {count: 2, at: [[1, 1], [7, 3]]}}")
    assert [world[name].position for name in ("a0", "a1", "b0", "b1")] == [(1, 2), (1, 2), (1, 1), (7, 3)]
    world = load("space: {places: {x: , y: }}\ncast: {a: {count: 2, at: y}, b: {count: 2, at: [x, y]}}")
    assert [world[name].position for name in ("a0", "a1", "b0", "b1")] == ["y", "y", "x", "y"]


def test_random_positions_cover_the_open_floor_and_follow_only_the_seed_and_name(load):
    def positions(seed, others=""):
        world = load(f"cast: {{{others}v: {{count: 300, at: random}}}}", seed)
        return [world[f"v{index}"].position for index in range(300)]

    assert set(positions(1)) == {(x, y) for x in (1, 2, 3, 5, 6, 7) for y in (1, 2, 3)}
    assert positions(1) == positions(1, "first: {at: random}, ") != positions(2)


def test_the_script_plays_in_order_of_time(load):
    world = load("""
        types: {coin: {at: [2, 2]}}
        script:
          - {time: 2s, remove: {name: coin}}
          - {time: 1s, add: {name: coin, type: coin}}
    """)
    present = []
    for _ in range(3):
        world.run(seconds=0.75)
        present.append("coin" in world.names)
    assert present == [False, True, False]


def test_a_mind_comes_only_from_the_plugins_given(load, fault):
    def eastward(me):
        return w.Intent("go", to=(3, 1))

    text = "cast: {ann: {at: [1, 1], mind: eastward}}"
    world = load(text, plugins=[eastward])
    world.run(seconds=3)
    assert world["ann"].position == (3, 1)
    assert "unknown mind 'eastward'" in str(fault(text))
    assert "unknown key 'plugins'" in str(fault("plugins: [os]"))


FAULTS = {
    "dt: 1\ncats: {}": (2, "did you mean 'cast'"),
    "seed: 1\ndt: soon": (2, "dt must be seconds"),
    "seed: 1\nticks: -1": (2, "ticks must be at least 0"),
    "cast: [ann]": (1, "expected a mapping"),
    "cast:\n  ann:\n    speed: 1": (2, "at is required|needs at"),
    "cast:\n  ann:\n    at: [1, 1]\n    sped: 1": (4, "did you mean 'speed'"),
    "cast:\n  ann:\n    at: [1, 1]\n    speed: .nan": (4, "finite"),
    "cast:\n  ann:\n    speed: 1\n    at: [50, 1]": (4, "off the map"),
    "cast:\n  ann:\n    at: [1, 1]\n    name: bob": (4, "unknown key 'name'"),
    "cast:\n  ann:\n    at: [1, 1]\n    mind: wonder": (4, "did you mean 'wander'"),
    "cast:\n  ann:\n    at: [1, 1]\n    senses:\n      sight:\n        fov: 400": (6, "fov"),
    "cast:\n  a:\n    at: [[1, 1]]\n    count: 2": (4, "count is 2, but at lists 1"),
    "cast:\n  a:\n    at: random\n    count: 1000001": (4, "count must be from 0 to 1,000,000"),
    "cast:\n  a:\n    at: [1, 1]\n    senses: [sight]\n    knows:\n      a:\n        fod_value: 1": (
        7,
        "food_value",
    ),
    "types:\n  guard: {}\ncast:\n  g: {at: [1, 1],\n      type: gaurd}": (5, "did you mean 'guard'"),
    "types:\n  g:\n    senses: {sight: {rnage: 3}}\ncast:\n  a: {type: g, at: [1, 1]}": (3, "mean 'range'"),
    "types:\n  a: {type: b}\n  b: {type: a}\ncast: {x: {type: a}}": (3, "circle"),
    "predicates:\n  hat:\n    decay: 3": (3, "did you mean 'decay_time'"),
    "factions:\n  watch:\n    know: {}": (3, "did you mean 'knows'"),
    "script: {time: 1}": (1, "expected a list"),
    "script:\n- {time: 1, sond: {}}": (2, "did you mean 'sound'"),
    "script:\n- {sound: {at: [1, 1]}}": (2, "needs a time and one action"),
    "script:\n- time: 1\n  sound: {at: [1, 90]}": (3, "off the map"),
    "script:\n- time: 1\n  set_door: {at: [1, 1], open: true}": (3, "no door"),
    "cast: {a: {at: [1, 1]}}\nscript:\n- {time: 2, set: {name: a}}\n- {time: 1, remove: {name: a}}": (
        3,
        "'a'",
    ),
    "dt: 1\nspace: {txt: .}": (2, "did you mean 'text'"),
    "dt: 1\nspace: {}": (2, "needs a space"),
    "space:\n  text:\n    ###\n    #.#": (2, "write `text: ."),
    "space:\n  text: >\n    ###\n    #.#": (2, "write `text: ."),
    "space:\n  file: absent.map": (2, "absent.map"),
    "space:\n  text: .\n  way: 4": (3, "did you mean 'ways'"),
    "space:\n  places: {inn: , well: }\n  links:\n  - {between: [inn, wel]}": (4, "did you mean 'well'"),
    "space:\n  places: {inn: }\n  links:\n  - {light: 1}": (4, "between must be two places"),
    "space:\n  places:\n    inn:\n      temprature: 3": (4, "did you mean 'temperature'"),
}


@pytest.mark.parametrize("text", FAULTS)
def test_a_fault_names_the_file_the_line_and_the_cause(text, fault):
    line, cause = FAULTS[text]
    error = fault(text)
    assert re.search(f"case.yaml, line {line}: .*({cause})", str(error))
    assert error.line == line


EVERYTHING = """
description: All the keys.
space: {places: {inn: {ambient: 5}, well: {}}, links: [{between: [inn, well], light: 1}]}
ticks: 3
dt: 1s
predicates: {hat: {decay_time: 5}}
types: {folk: {senses: {nearby: {hops: 1}}, memory: {capacity: 5}, tags: [a]}}
cast: {ann: {type: folk, at: inn, knows: {well: {hat: 1}}}, v: {count: 2, at: [inn, well], mind: wander}}
factions: {all: {knows: {ann: {location: well}}}}
script: [{time: 1, set: {name: ann, hat: 2}}, {time: 1, sound: {at: inn}}]
"""


def paths(value, above=""):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []
    for key, item in inside:
        yield f"{above}{key}"
        yield from paths(item, f"{above}{key}.")


@pytest.mark.parametrize("wrong", [None, True, -1, 0.5, "x", [], [[1]], {}, {1: {}}, {"x": []}], ids=repr)
def test_any_value_anywhere_either_loads_or_is_refused_in_plain_words(wrong, write):
    file, refused = write(EVERYTHING), 0
    for path in paths(w.scenario.Scenario(file).document.data):
        try:
            load_scenario(file, overrides={path: wrong})
        except ScenarioError as error:
            refused += 1
            assert "case.yaml" in str(error)
    assert refused


def test_an_override_reaches_the_world_and_a_bad_one_is_named(load, fault):
    text = "cast: {ann: {at: [1, 1]}}"
    assert load(text, overrides={"cast.ann.facing": 45})["ann"].facing == 45
    for path in ("cast.ann.facng", "cast.ann.senses.sight.rnage", "dtt", "cst.ann.facing"):
        assert re.search(f"override {path}: .*did you mean", str(fault(text, overrides={path: 45})))


def test_a_fault_in_the_file_is_not_blamed_on_an_override(fault):
    assert fault("cast: {ann: {at: [99, 1]}}", overrides={"cast.ann.facing": 45}).line == 1


def test_a_bare_map_gets_a_crowd_that_wanders_sees_hears_and_remembers(tmp_path):
    path = tmp_path / "field.txt"
    path.write_text("\n".join(["." * 25] * 20))
    world = load_scenario(path)
    walkers = [world[name] for name in world.characters]
    starts = [walker.position for walker in walkers]
    world.run(seconds=60)
    assert len(walkers) == 10
    for walker, start in zip(walkers, starts, strict=True):
        assert walker.position != start
        assert {fact.provenance for fact in walker.facts()} == {"observed", "heard"}


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_scenario_loads_by_name_and_follows_its_seed(name):
    worlds = [load_scenario(name, seed) for seed in (1, 1, 2)]
    for world in worlds:
        world.run(ticks=20)
    assert worlds[0].digest() == worlds[1].digest() != worlds[2].digest()


@pytest.mark.parametrize(
    ("name", "message"),
    [("vilage", "did you mean 'village'"), ("absent.yaml", "no such file"), (".", "folder"), (3, "name or")],
)
def test_what_is_not_a_scenario_is_refused(name, message):
    with pytest.raises(w.WittingError, match=message):
        load_scenario(name)


def test_a_place_can_have_a_declared_predicate(load):
    assert load("space: {places: {inn: {sign: boar}}}\npredicates: {sign: }")["inn"].sign == "boar"


def test_a_known_thing_can_be_taken_for_what_it_is_not(load):
    world = load("""
        cast:
          ann: {at: [1, 1], senses: [hearing], knows: {rock: {location: [7, 1], tags: [gold]}}}
          rock: {at: [7, 3]}
    """)
    assert [(fact.subject, fact.value) for fact in world["ann"].facts(tag="gold")] == [("rock", (7, 1))]


def test_a_bare_maps_crowd_sees_as_many_cells_on_a_grid_of_pixels(tmp_path):
    path = tmp_path / "field.txt"
    path.write_text("....")

    def reach(**overrides):
        return load_scenario(path, overrides={"space.cell_size": 32} | overrides)["walker0"].senses[0].range

    assert (reach(), reach(**{"cast.walker.senses.sight.range": 8})) == (256, 8)


def test_a_model_can_be_named_at_loading(load):
    asked = threading.Event()
    load("cast: {a: {at: [1, 1], mind: thinker}}", model=lambda prompt: asked.set()).run(seconds=21)
    assert asked.wait(30)
    with pytest.raises(w.WittingError, match="a model is a function"):
        load("", model="llama")
