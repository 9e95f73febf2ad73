"""The schema, the list of settings, and writing a scenario back."""

import json

import pytest
from jsonschema import Draft202012Validator

import witting as w
from witting.core.senses import SENSES, Sense
from witting.scenario import Scenario, bundled_names, scenario_schema
from witting.scenario.document import Document

COMMENTED = """\
# Two servants.
space:
  text: |
    ......
dt: 0.5s  # slow
types:
  servant: &servant
    senses: {sight: {range: 3}}  # short-sighted
    at: [0, 0]
cast:
  maid: {type: servant}
  cook: *servant
  page:
    <<: *servant
    speed: 1
  cat: {at: [2, 0], senses: [hearing], mind: wander}
script:
- {time: 1s, sound: {at: [1, 0]}}  # a cough
"""


@pytest.fixture(scope="module")
def faults():
    schema = json.loads(json.dumps(scenario_schema(), allow_nan=False))
    Draft202012Validator.check_schema(schema)
    return lambda text: list(Draft202012Validator(schema).iter_errors(Document.parse("", text.encode()).data))


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_scenario_fits_the_schema_and_is_written_back_unchanged(faults, name):
    scenario = Scenario(name)
    assert faults(scenario.dump()) == []
    assert (
        Document.parse("", scenario.dump().encode()).data
        == Document.parse("", scenario.document.content).data
    )


def test_the_schema_allows_every_way_of_writing_a_value(faults):
    assert faults(COMMENTED) == []
    assert faults("game: {player: a, goal: b, rules: {r: {do: [{remove: a}, {sound: {at: aim}}]}}}") == []
    assert (
        faults("cast: {a: {memory: {decay_time: 2h}, mind: own, senses: [{sight: }], speed: [1, 2]}}") == []
    )
    assert faults("expect: [{time: 2s, who: a, knows: {b: {location: [1, 1]}}}]\nheat:") == []


@pytest.mark.parametrize(
    "text",
    [
        "tiks: 5",
        "dt: soon",
        "heat: {flam: 1}",
        "cast: {a: {senses: {sight: {rnage: 1}}}}",
        "cast: {a: {senses: {sight: {fov: 400}}}}",
        "cast: {a: {senses: {sight: {range: -1}}}}",
        "cast: {a: {speed: fast}}",
        "script: [{time: 1, sound: {lodness: 1}}]",
        "script: [{sound: {}}]",
        "space: {links: [{between: [a]}]}",
        "game: {player: a, goal: b, rules: {r: {do: [{remvoe: a}]}}}",
        "expect: [{metirc: a}]",
    ],
)
def test_the_schema_catches_a_slip(faults, text):
    assert faults(text)


@pytest.mark.parametrize(
    "text",
    [
        "game: {goal: Run.}",
        "game: {player: a, goal: b, moves: {throw: {times: 9}}}",
        "saga: {lives: 2}",
    ],
)
def test_a_file_that_extends_another_needs_only_what_it_changes(faults, text):
    assert faults(f"extends: base.yaml\n{text}") == [] and faults(text)


def test_a_list_is_replaced_whole_and_so_needs_its_keys(faults):
    assert faults("extends: base.yaml\ngame: {signs: [{text: inn}]}")
    assert faults("cast: {rex: {type: dog, mind: {brain: {genome: {drives: [hunger]}}}}}") == []


def test_a_new_sense_appears_in_the_schema_with_its_help(monkeypatch):
    class Touch(Sense):
        keyword = "touch"
        reach: float = 1
        """How far its whiskers go."""

    monkeypatch.setitem(SENSES, "touch", Touch)
    assert (
        scenario_schema()["$defs"]["Touch"]["properties"]["reach"]["description"]
        == "How far its whiskers go."
    )


def test_settings_hold_defaults_and_the_values_of_types(write):
    settings = {each.path: each for each in Scenario(write(COMMENTED)).settings()}
    assert (settings["dt"].value, settings["dt"].written, settings["dt"].schema["unit"]) == (
        "0.5s",
        True,
        "s",
    )
    assert (settings["cast.maid.senses.sight.range"].value, settings["cast.maid.at"].written) == (3, False)
    assert settings["cast.cat.senses.hearing.range"].value == w.Hearing().range
    assert settings["cast.maid.senses.sight.fov"].schema["maximum"] == 360
    assert settings["cast.page.speed"].schema["type"] == "number"


@pytest.mark.parametrize("name", [*bundled_names(), None])
def test_setting_each_value_to_what_it_is_said_to_be_changes_nothing(write, name):
    scenario = Scenario(name or write(COMMENTED))
    same = scenario.with_overrides({each.path: each.value for each in scenario.settings()})
    assert same.build().digest() == scenario.build().digest()


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("dt", "1s"),
        ("cast.maid.senses.sight.fov", 90),
        ("cast.cook.senses.sight.range", 1),
        ("cast.page.senses.sight.range", 1),
        ("cast.page.at.0", 3),
        ("types.servant.senses.sight.range", float("inf")),
        ("cast.cat.senses.hearing.range", 2),
        ("cast.cat.mind.wander.radius", 2),
        ("script.0.sound.at", (4, 0)),
        ("space.text", "....\n.#..\n"),
        ("heat.flame", 500),
    ],
)
def test_an_override_is_written_in_one_place_and_the_comments_stay(write, path, value):
    scenario = Scenario(write(COMMENTED))
    changed = scenario.with_overrides({path: value})
    text = changed.dump()
    assert Scenario(write(text, "saved.yaml")).build().digest() == changed.build().digest()
    assert changed.build().digest() != scenario.build().digest()
    assert all(comment in text for comment in ("# Two servants.", "# slow", "# short-sighted", "# a cough"))
    assert scenario.dump() == COMMENTED


def test_an_extending_file_gains_only_what_is_overridden(write, tmp_path):
    write(COMMENTED, "base.yaml")
    (tmp_path / "top.yaml").write_text("extends: base.yaml  # the house\n")
    changed = Scenario(tmp_path / "top.yaml", {"cast.cat.speed": 3, "script.0.time": 2})
    assert "# the house" in changed.dump() and "maid" not in changed.dump()
    (tmp_path / "top.yaml").write_text(changed.dump())
    assert Scenario(tmp_path / "top.yaml").build().digest() == changed.build().digest()


def test_a_bare_map_is_written_as_its_scenario(tmp_path):
    (tmp_path / "hall.txt").write_text("......")
    scenario = Scenario(tmp_path / "hall.txt", {"cast.walker.count": 3})
    (tmp_path / "hall.yaml").write_text(scenario.dump())
    assert Scenario(tmp_path / "hall.yaml").build().digest() == scenario.build().digest()


def test_a_guard_may_be_given_by_its_preset_alone(write):
    path = write("""
space: {text: "...."}
types:
  sentry: {mind: {guard: {retention: 3s}}}
cast:
  ann: {at: [0, 0], mind: {guard: weak}}
  bob: {at: [1, 0], type: sentry, mind: {guard: persistent}}
""")
    scenario = Scenario(path, {"cast.ann.mind.guard.fov": 30})
    world = scenario.build()
    assert (world["ann"].mind.preset, world["ann"].mind.fov) == ("weak", 30)
    assert (world["bob"].mind.preset, world["bob"].mind.retention) == ("persistent", 3)
    plain = Scenario(path)
    same = plain.with_overrides({each.path: each.value for each in plain.settings()})
    assert same.build().digest() == plain.build().digest()


def test_on_a_grid_of_pixels_the_defaults_listed_are_those_that_the_world_has(write):
    scenario = Scenario(write('space: {text: "..", cell_size: 32}\ncast: {a: {at: [9, 9], senses: [sight]}}'))
    values, built = {each.path: each.value for each in scenario.settings()}, scenario.build()["a"]
    assert values["cast.a.speed"] == built.speed == 48
    assert values["cast.a.senses.sight.range"] == built.senses[0].range == 320
