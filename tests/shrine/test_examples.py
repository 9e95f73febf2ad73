"""Worked examples, on the rules as they were first printed and as the shrine bundles them."""

from pathlib import Path

import pytest

import witting as w
from experiments.shrine import shrine

MOON, VOID = "Caretaker.Faith.MoonDeath", "Caretaker.Faith.VoidReturn"
FRAGMENT = {
    "location": "Shrine_Clearing",
    "event": "Performed Ritual",
    "subjective_overlay": "Soft moonlight, warmth, voice of ancestor",
    "valence": "reverence",
    "belief_influence": [MOON],
    "thread_link": "first_glimpse_of_truth",
    "motif": "lunar_fall",
}


@pytest.fixture(scope="module")
def bundled():
    return w.RecallRules(shrine().build().culture.rules[:4])


@pytest.fixture(scope="module")
def printed():
    return w.RecallRules.load(Path(__file__).with_name("printed.json"))


def test_the_bundled_rules_are_the_printed_ones_with_names_and_domains(printed, bundled):
    assert [each.but(rule_id=None, intent_domain="reinterpretation").name for each in bundled][:3] == [
        each.name for each in printed
    ]
    assert [(each.name, each.intent_domain) for each in bundled][:3] == [
        ("MoonGriefMutation", "reinterpretation"),
        ("InnerPurityCleansing", "absorption"),
        ("VoidReturnDread", "negation"),
    ]


def test_fully_matched_the_three_rules_score_as_the_formula_says(printed):
    scores = []
    for rule in printed:
        before, after = rule.emotional_state_shift
        episode = w.Episode(motif=rule.trigger_motifs, valence=before)
        scores += printed.recall(episode, rule.required_beliefs, after, 1).scores.values()
    assert scores == [5.4, 7.2, 5.6]


def test_grief_changes_the_fragment_once_dissonance_passes_the_threshold(printed):
    fragment = w.Episode(**FRAGMENT)
    calm = printed.recall(fragment, beliefs=[MOON], emotion="grief", dissonance=0.5)
    assert (calm.episode, calm.applied, calm.suppressed, calm.scores) == (fragment, [], [], {})
    changed = printed.recall(fragment, beliefs=[MOON], emotion="grief", dissonance=0.75).episode
    assert (changed.subjective_overlay, changed.valence) == (
        "Soft moonlight, chill, voice of ancestor",
        "grief",
    )
    assert (changed.motif, changed.thread_link) == (["lunar_fall", "abandonment"], ["burial_of_light"])
    assert printed.recall(changed, beliefs=[MOON], emotion="grief", dissonance=0.75).episode == changed
    assert changed.original == fragment == w.Episode(**FRAGMENT)


def test_a_character_works_out_that_dissonance_from_its_other_memories(bundled):
    world = w.World(w.Grid.from_text("."))
    world.set_culture({"rules": bundled, "beliefs": {MOON: {}}})
    ann = world.add("ann", at=(0, 0), psyche={"beliefs": MOON}, emotion="grief")
    number = ann.remember(**FRAGMENT).number
    seen = []
    for _ in range(3):
        [result] = ann.recall(number=number)
        seen.append((result.dissonance, result.applied))
        ann.remember("mourned", motif="lunar_fall", valence="dread")
    assert seen == [(0.5, []), (0.625, []), (0.75, ["MoonGriefMutation"])]


def test_the_rejection_scores_less_and_is_logged(bundled):
    result = bundled.recall(w.Episode(**FRAGMENT), [MOON, VOID], "grief", 0.75, time=432004.12)
    assert result.scores == {"MoonGriefMutation": 5.4, "CaretakerVoidRejection": 5.2}
    assert (result.applied, result.suppressed) == (["MoonGriefMutation"], ["CaretakerVoidRejection"])
    assert result.episode.conflict_overlay == [("CaretakerVoidRejection", 432004.12, "MoonGriefMutation")]
    logged = {
        "rule_id": "CaretakerVoidRejection",
        "timestamp": 432004.12,
        "suppressed_by": "MoonGriefMutation",
    }
    assert result.episode.model_dump()["conflict_overlay"] == [logged]
    assert w.Episode(**result.episode.model_dump(mode="json")) == result.episode


def test_the_printed_rules_load_whatever_the_file_is_called(printed, tmp_path):
    (tmp_path / "rules.yaml").write_bytes(Path(__file__).with_name("printed.json").read_bytes())
    assert list(w.RecallRules.load(tmp_path / "rules.yaml")) == list(printed)


def test_a_fragment_may_have_nulls_and_be_given_to_a_character_whole(tmp_path):
    fragment = w.Episode(**FRAGMENT | {"thread_link": None, "conflict_overlay": None})
    world = w.World(w.Grid.from_text("."))
    recording = world.record()
    kept = world.add("ann", at=(0, 0), psyche=True).remember(fragment, salience=1)
    assert (kept.motif, kept.thread_link, kept.location) == (["lunar_fall"], [], "Shrine_Clearing")
    world.step()
    recording.save(tmp_path / "film")
    assert w.Recording.load(tmp_path / "film").at(1)["ann"].episodes() == [kept]


def test_flame_alone_is_no_cleansing(bundled):
    episode = w.Episode(motif="flame", valence="shame")
    assert bundled.recall(episode, ["Incarnation.Faith.InnerPurity"], "clarity", 1).scores == {}


def test_the_third_rule_triggers_on_dread_and_writes_terror(bundled):
    episode = w.Episode(motif="despair", valence="wonder", subjective_overlay="a resonant silence")
    changed = bundled.recall(episode, [VOID], "dread", 0.9).episode
    assert (changed.subjective_overlay, changed.valence, changed.recall_weight) == (
        "a howling emptiness",
        "terror",
        0.95,
    )
