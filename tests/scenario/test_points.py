"""A map's points, paths and lights in a scenario."""

import json

import pytest

from witting.scenario import Scenario

THINGS = [
    {"name": "well", "x": 24, "y": 8},
    {"name": "chest", "x": 40, "y": 24},
    {"name": "gate", "x": 64, "y": 0, "width": 16, "height": 16},
    {"name": "round", "x": 8, "y": 8, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 16}]},
    {"class": "lamp", "x": 8, "y": 24, "properties": [{"name": "light_radius", "value": 3}]},
]
YARD = "space: {file: yard.tmj, walls: []}\n"


@pytest.fixture(autouse=True)
def yard(tmp_path):
    layers = [{"type": "objectgroup", "name": "things", "objects": THINGS}]
    drawn = {"width": 6, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": layers}
    (tmp_path / "yard.tmj").write_text(json.dumps(drawn))


def test_a_points_name_stands_for_a_position_everywhere(write):
    text = """\
cast:
  ann: {at: well, senses: [hearing], knows: {hen0: {location: chest}}}
  chest: {at: chest}
  coin: {at: chest}
  hen: {count: 2, at: [well, chest]}
  goose: {count: 2, at: round}
script:
  - {time: 0, sound: {at: chest}}
  - {time: 0, set_door: {at: gate, open: true}}
  - {time: 0, add: {name: bob, at: well}}
  - {time: 0, place: {name: hen0, at: gate}}
  - {time: 0, learn: {name: ann, subject: coin, predicate: location, value: well}}
expect:
  - {time: 0.1, who: bob, at: well}
  - {time: 0.1, who: ann, knows: {coin: {location: well}}}
"""
    scenario = Scenario(write(YARD + text))
    world = scenario.build()
    assert [verdict.held for verdict in scenario.check(world)] == [True, True]
    positions = [world[name].position for name in ("ann", "chest", "hen0", "hen1", "goose0", "goose1")]
    assert positions == [(1, 0), (2, 1), (4, 0), (2, 1), (0, 0), (1, 1)]
    assert world["coin"].inside == "chest" and len(world["ann"].heard) == 1
    assert world["ann"].knows("hen0").value == (2, 1)


def test_a_misspelt_point_gets_a_suggestion(fault):
    assert "line 3: cast.ann.at: unknown point 'wel'; did you mean 'well'" in str(
        fault(YARD + "cast:\n  ann: {at: wel}")
    )


def test_a_maps_light_is_a_thing_that_lights_the_dark(load):
    text = "lighting: {ambient: 0}\ncast: {ann: {at: [5, 1], senses: [sight]}, coin: {at: [1, 1]}}\n"
    world = load(YARD + text + "script: [{time: 1s, set: {name: map_light0, brightness: 0}}]")
    world.run(seconds=0.5)
    assert "coin" in world["ann"].perceived
    world.run(seconds=1)
    assert "coin" not in world["ann"].perceived


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cast: {guard: {at: guard}}", "unknown point 'guard'. This map names none"),
        (YARD + "cast: {wel: {at: wel}}", "unknown point 'wel'; did you mean 'well'"),
        (YARD + "cast: {coin: {at: box}, box: {at: well}}", "write box above what it holds"),
    ],
)
def test_a_missing_point_is_told_from_a_holder_that_comes_too_late(fault, text, cause):
    assert cause in str(fault(text))


def test_a_scenario_gives_a_grid_features_over_its_own(load, fault):
    features = "features: {points: {bench: [3, 1]}, lights: [], locked: [[4, 0], [0, 0]]}\n"
    world = load(YARD + features + "cast: {ann: {at: bench}, bob: {at: well}}")
    assert [world[name].position for name in world] == [(3, 1), (1, 0)] and world["door:4,0"].locked
    assert "line 1: features" in str(fault("features: {locked: [[40, 0]]}"))
    assert "features.points.well" in str(fault("features: {points: {well: [1]}}"))
