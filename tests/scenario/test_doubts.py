import pytest

from witting.scenario import Scenario, bundled_names
from witting.scenario.doubts import doubts

SOUND = """
ticks: 10
types: {guard: {senses: {sight: {range: 5}}, mind: wander, faction: watch}}
cast:
  g1: {type: guard, at: [1, 1]}
  g: {type: guard, at: [2, 2], count: 1}
  v: {type: guard, at: [2, 2], count: 12}
  torch: {at: [0, 0]}
factions: {watch: {}}
script: [{time: 1s, sound: {at: [1, 1]}}]
"""


def doubts_of(what, overrides=None):
    scenario = Scenario(what, overrides)
    return doubts(scenario.build(), scenario)


def test_sound_scenarios_raise_no_doubts(write):
    for what in (write(SOUND), *bundled_names()):
        assert doubts_of(what) == []


@pytest.mark.parametrize(
    ("path", "value", "doubt"),
    [
        ("cast.g1.at", [0, 0], "line 4: cast.g1: g1 stands inside a wall"),
        ("cast.v.senses.sight.range", 0, "line 6: cast.v: v0 has sight with a range of 0 (so do 11 more)"),
        ("cast.g1.speed", 0, "g1 has a mind but a speed of 0"),
        ("cast.g1.memory.capacity", 0, "a capacity of 0"),
        ("cast.g1.memory", {"refresh": 9, "decay_time": 3}, "facts fade while still in view"),
        ("ticks", 9, "line 9: script.0.sound: this is due at 1s, but the run ends at 0.9s"),
        ("types.guard.faction", "wach", "line 8: factions.watch: no one is in this faction"),
        ("cast.g1.mind", {"guard": {"hunts": "thief"}}, "with hunts: unknown tag 'thief'"),
        ("cast.g1.gossip", {"to": "perceived", "to_tag": "pal"}, "unknown tag 'pal'"),
        ("features.locked", [[1, 1]], "there is no door here"),
        ("move", False, "minds cannot move anyone"),
    ],
)
def test_a_setting_that_cancels_out_gets_one_warning(path, value, doubt, write):
    [warning] = doubts_of(write(SOUND), {path: value})
    assert doubt in warning


def test_an_empty_stage_is_doubted(write):
    nobody, unused = doubts_of(write("types: {guard: {}}"))
    assert "no one has senses" in nobody
    assert "types.guard: nothing has this type" in unused


@pytest.mark.parametrize(
    ("hunts", "rest", "doubted"),
    [
        ("intrudr", "tags: [intruder]}}", True),
        ("intruder", "tags: [intrudr]}}", True),
        ("intruder", "tags: [loot]}}", False),
        ("spy", "appears: [spy]}}", False),
        ("spy", "}}\nscript: [{time: 1, set: {name: b, tags: spy}}]", False),
    ],
)
def test_a_guard_is_doubted_if_a_slip_hides_its_quarry(write, hunts, rest, doubted):
    text = f"cast: {{g: {{at: [1, 1], mind: {{guard: {{hunts: {hunts}}}}}}}, b: {{at: [2, 2], {rest}"
    assert ["did you mean" in each for each in doubts_of(write(text))] == [True] * doubted
