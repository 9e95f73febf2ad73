"""A game in a scenario file, beside its types, its points and its script."""

import json
import re

import pytest

from witting.scenario import Scenario
from witting.scenario.doubts import doubts

HEIST = """\
ticks: 60
types: {dog: {tags: [dog], senses: [hearing], memory: {decay_time: {location: 40s}}}}
cast:
  cat: {at: [1, 1], senses: [sight, hearing]}
  gem: {at: [2, 1]}
game:
  player: cat
  goal: Take the gem.
"""


@pytest.fixture
def yard(tmp_path):
    well = {"name": "well", "x": 56, "y": 8}
    layers = [{"type": "objectgroup", "name": "things", "objects": [well]}]
    drawn = {"width": 6, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": layers}
    (tmp_path / "yard.tmj").write_text(json.dumps(drawn))
    return "space: {file: yard.tmj, walls: []}\n"


ACTIONS = [
    "remove: gem",
    "sound: well",
    "sound: [3, 1]",
    "disable: perception",
    "add: {name: rex, type: dog, at: well}",
    "add: {name: rex, at: well, mind: {brain: rex.yaml}}",
]


@pytest.mark.parametrize("action", ACTIONS)
def test_a_rule_does_what_the_same_words_do_in_a_script(load, yard, tmp_path, action):
    (tmp_path / "rex.yaml").write_text("sex: female")
    by_rule = load(f"{yard}{HEIST}  rules: {{r: {{do: [{{{action}}}]}}}}")
    by_script = load(f"{yard}{HEIST}script: [{{time: 0.2, {action}}}]")
    found = []
    for world in (by_rule, by_script):
        world.run(ticks=2)
        things = [(name, world[name].tags, world[name].memory, repr(world[name].mind)) for name in world]
        found.append((things, dict(world.systems), len(world["cat"].heard)))
    assert found[0] == found[1]


def test_a_game_names_what_the_script_and_its_later_rules_add(write, yard):
    text = """\
  moves: {stow: {label: Stow, when: {near: box}, do: [{place: {name: key, at: box}}, {sound: here}]}}
  rules: {deliver: {when: {near: key}, do: [{add: {name: box, type: dog, at: here}}]}}
  demo: [{to: well, move: stow}]
script: [{time: 1s, add: {name: key, at: well}}]
expect: [{who: key, at: box}]
"""
    scenario = Scenario(write(yard + HEIST + text))
    assert doubts(scenario.build(), scenario) == []
    assert scenario.check(scenario.build())[0].held


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("add: {name: rex, type: dgo, at: [1, 1]}", "do.0.add.type: unknown type 'dgo'"),
        ("add: {name: gem, at: [1, 1], sped: 1}", "do.0: unknown .*'sped'"),
        ("remove: gme", "do.0: unknown name 'gme'"),
        ("remove: 'door:4,2'", "part of the layout"),
        ("place: gem", "expected a mapping"),
    ],
)
def test_a_faulty_action_is_refused_by_its_line(fault, action, cause):
    error = fault(f"{HEIST}  rules: {{r: {{do: [{{{action}}}]}}}}")
    assert error.line == 9 and re.search(cause, str(error))


def test_a_sagas_actions_are_read_as_a_scripts_are(load):
    world = load("""
        types: {dog: {tags: [dog]}}
        cast: {gem: {at: [2, 1]}, well: {at: [1, 1]}}
        saga:
          title: Loss
          names: [ann]
          hero: {at: [1, 2], psyche: true}
          site: well
          scenes: {first: [{do: [{remove: gem}, {add: {name: rex, type: dog, at: [3, 1]}}]}]}
        """)
    assert "gem" not in world and world["rex"].tags == ("dog",)


def test_the_script_passes_over_what_a_rule_has_removed(load, caplog):
    script = "[{time: 1s, place: {name: gem, at: [3, 3]}}, {time: 1s, place: {name: cat, at: gem}},"
    script += " {time: 1s, sound: gem}, {time: 2s, place: {name: cat, at: [3, 3]}}]"
    world = load(f"{HEIST}  rules: {{r: {{do: [{{remove: gem}}]}}}}\nscript: {script}")
    world.run(3)
    assert world["cat"].position == (3, 3) and not caplog.records


def test_an_add_is_passed_over_while_its_name_is_taken(write, caplog):
    rule = "{times: 3, cooldown: 1s, do: [{add: {name: coin, at: here}}]}"
    scenario = Scenario(write(f"{HEIST}  rules: {{drop: {rule}}}"))
    world = scenario.build()
    assert "line 9: game.rules.drop.do: nothing removes coin" in doubts(world, scenario)[0]
    world.run(1.5)
    world.remove("coin")
    world.run(1)
    assert "coin" in world and not caplog.records


def test_an_action_on_what_has_yet_to_be_added_is_passed_over(load, caplog):
    rules = "{r: {do: [{tell: {name: cat, listener: rex, subject: gem}}, {remove: rex}, {remove: gem}]}}"
    world = load(f"{HEIST}  rules: {rules}\nscript: [{{time: 1s, add: {{name: rex, at: [3, 3]}}}}]")
    world.run(2)
    assert world.names == ["cat", "rex"] and not caplog.records


def test_whatever_else_play_makes_impossible_is_logged(load, caplog):
    moves = "{take: {label: Take, do: [{place: {name: gem, at: cat}}]}}"
    world = load(f"{HEIST}  moves: {moves}\nscript: [{{time: 1s, place: {{name: cat, at: gem}}}}]")
    world.make_move("take")
    world.run(2)
    assert "at 1 s, the script's place was passed over" in caplog.text and "inside itself" in caplog.text
