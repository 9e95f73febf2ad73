"""Scenarios as people type them."""

import re

import pytest
from jsonschema import Draft202012Validator

import witting as w
from witting.minds.catalog import MINDS
from witting.scenario import Scenario, scenario_schema
from witting.scenario.document import Document

ANN = "cast: {ann: {at: [1, 1]}}\n"
SHORT_AND_FULL = [
    ("space: hall.txt", "space: {file: hall.txt}"),
    ("space: |\n  ..#\n  ...", 'space: {text: "..#\\n..."}'),
    ('space: {text: ["..#", "..."]}', 'space: {text: "..#\\n..."}'),
    ("space: {places: [a, 2], links: [[a, 2]]}", "space: {places: {a: , 2: }, links: [{between: [a, 2]}]}"),
    ("space: {rooms: [a, b], doors: [[a, b]]}", "space: {rooms: {a: , b: }, doors: [{between: [a, b]}]}"),
    (
        "cast: {a: {at: [1, 1], faction: 1, squad: 2}}\nfactions: {1: {knows: {a: {location: [2,2]}}}}",
        "cast: {a: {at: [1, 1], faction: '1', squad: '2'}}\nfactions: {'1': {knows: {a: {location: [2,2]}}}}",
    ),
    ("dt: 1/4", "dt: 0.25"),
    ("predicates: [hat]\nfactions: [watch]", "predicates: {hat: }\nfactions: {watch: }"),
    (ANN + "script: [{time: 1, remove: ann}]", ANN + "script: [{time: 1, remove: {name: ann}}]"),
    ("script: [{time: 1, sound: [1, 1]}]", "script: [{time: 1, sound: {at: [1, 1]}}]"),
    ("script: [{time: 1, set_light: 0}]", "script: [{time: 1, set_light: {ambient: 0}}]"),
    ("cast: {a: {at: [1, 1], mind: thinker}}", "cast: {a: {at: [1, 1], mind: forager, thinker: true}}"),
    (
        "types: {t: {senses: [sight]}}\ncast: {a: {type: t, at: [1, 1], senses: {sight: false, smell: }}}",
        "cast: {a: {at: [1, 1], senses: {smell: true}}}",
    ),
    (
        "space: {places: [a, b, c]}\ncast: {v: {count: auto, at: [a, c]}}",
        "space: {places: [a, b, c]}\ncast: {v: {count: 2, at: [a, c]}}",
    ),
]


@pytest.fixture(scope="module")
def validator():
    return Draft202012Validator(scenario_schema())


@pytest.mark.parametrize(("short", "full"), SHORT_AND_FULL)
def test_a_short_form_means_what_the_full_one_does(short, full, write, load, validator, tmp_path):
    (tmp_path / "hall.txt").write_text("..#\n...")
    scenario = Scenario(write(short, "short.yaml"))
    assert scenario.build().digest() == load(full).digest()
    validator.validate(Document.parse("", scenario.dump().encode()).data)


def test_a_short_form_can_be_extended_overridden_and_written_back(write, tmp_path):
    (tmp_path / "hall.txt").write_text("..#\n...")
    write("space: hall.txt\npredicates: [hat]", "base.yaml")
    top = tmp_path / "top.yaml"
    top.write_text("extends: base.yaml\npredicates: [coat]\ncast: {a: {at: [0, 0], hat: 1, coat: 2}}")
    changed = Scenario(tmp_path / "base.yaml", {"space.ways": 4})
    assert w.load_scenario(top)["a"].hat == 1
    assert w.load_scenario(write(changed.dump())).space.ways == 4


@pytest.mark.parametrize(
    ("typed", "line", "advice"),
    [
        ("cast:\n  a: {at: (1, 1)}", 2, "as [3, 1]"),
        ("cast:\n  a:\n    at: (1, 1)", 3, "as [3, 1]"),
        ("cast:\n  a:\n    at: 1, 1", 3, "as [3, 1]"),
        ("cast:\n  a: {at:[1, 1]}", 2, "space after each colon"),
        ("cast:\n  a:\n    at:[1,1]", 2, "space after each colon"),
        ("cast:\n  a: [1, 1]", 2, "{at: [3, 1]"),
        ("cast:\n  - name: a", 1, "no '-' before a name"),
        ("cast:\n  a:\n    position: [1, 1]", 3, "given as at"),
        ("cast:\n  a:\n    tags: loot, gold", 3, "['loot', 'gold']"),
        ("cast:\n  a:\n    senses: sight, smell", 3, "['sight', 'smell']"),
        ("cast:\n  a:\n    senses: {sight: 8}", 3, "{range: ...}"),
        ("cast:\n  a:\n    senses:\n    - sight:\n      range: 8", 3, "inside the name"),
        ("cast:\n  a:\n    sight: {range: 8}", 3, "senses: {sight: ...}"),
        ("cast:\n  a:\n    mind: guard\n    route: []", 4, "mind: {guard: {route: ...}}"),
        ("cast:\n  a: {at: box}\n  box: {at: [1, 1]}", 2, "write box above"),
        ("cast:\n  a: {count: 2}", 2, "at: random"),
        ("```yaml\ndt: 1", 1, "delete the fence"),
        ("dt: 1\nlighting: 0.1", 2, "{ambient: ...}"),
    ],
)
def test_a_slip_is_refused_with_what_to_type(typed, line, advice, fault):
    assert re.search(f"line {line}: .*{re.escape(advice)}", str(fault(typed)))


def test_any_mind_may_have_a_shorthand(write, monkeypatch):
    class Stroller(w.Wander):
        keyword = "stroller"
        shorthand = "call_every"

    monkeypatch.setitem(MINDS, "stroller", Stroller)
    path = write("cast: {a: {at: [1, 1], mind: {stroller: 2min}}}")
    mind = Scenario(path, {"cast.a.mind.stroller.radius": 3}).build()["a"].mind
    assert (mind.call_every, mind.radius) == (120, 3)
    assert Stroller.of("1min").call_every == 60


def test_settings_beside_a_creatures_file_replace_its_own(write, tmp_path):
    (tmp_path / "rex.yaml").write_text("curiosity: 0.5\npatience: 3")
    path = write("cast: {a: {at: [1, 1], mind: {brain: rex.yaml}}}")
    saved = write(Scenario(path, {"cast.a.mind.brain.patience": 9}).dump(), "saved.yaml")
    mind = w.load_scenario(saved)["a"].mind
    assert (mind.curiosity, mind.patience) == (0.5, 9)
