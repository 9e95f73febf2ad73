import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import witting as w
from witting.cli import main

EPISODE = w.Episode(event="ate", subjective_overlay="red Red red", motif=["a", "b"], valence="grief")


def rule(name, motifs="a", domain="reinterpretation", shift=("*", "*"), threshold=0, beliefs=(), **mutation):
    return {
        "rule_id": name,
        "trigger_motifs": motifs,
        "required_beliefs": list(beliefs),
        "emotional_state_shift": list(shift),
        "conflict_threshold": threshold,
        "intent_domain": domain,
        "mutation": mutation,
    }


@pytest.mark.parametrize(
    ("key", "call", "field", "expected"),
    [
        ("subjective_overlay", "Replace('red', 'blue')", "subjective_overlay", "blue Red blue"),
        (
            "subjective_overlay",
            ' REPLACE ( "red" , "it\'s, (so)" ) ',
            "subjective_overlay",
            "it's, (so) Red it's, (so)",
        ),
        ("subjective_overlay", r"replace('Red', 'o\'er')", "subjective_overlay", "red o'er red"),
        ("subjective_overlay", r"replace('Red', 'a\nb\c')", "subjective_overlay", "red a\nb\\c red"),
        ("subjective_overlay", "Replace('green', 'blue')", "subjective_overlay", "red Red red"),
        ("event_type", "override('fasted')", "event", "fasted"),
        ("valence", "override('wonder')", "value", 0.5),
        ("motif", "append('c')", "motif", ["a", "b", "c"]),
        ("motif", "append('a')", "motif", ["a", "b"]),
        ("motif", "remove('a')", "motif", ["b"]),
        ("motif", "remove('z')", "motif", ["a", "b"]),
        ("motif", "recontextualize('a', 'z')", "motif", ["z", "b"]),
        ("motif", "recontextualize('a', 'b')", "motif", ["b"]),
        ("motif", ["remove('a')", "append('a')"], "motif", ["b", "a"]),
        ("bias_weight", "bias_weight(.5)", "recall_weight", 0.5),
    ],
)
def test_each_operator(key, call, field, expected):
    assert getattr(w.RecallRules([rule("r", **{key: call})]).recall(EPISODE).episode, field) == expected


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"mutation": {"motif": "explode('a')"}}, "unknown operator 'explode'"),
        ({"mutation": {"motif": "append(__import__('os').getcwd())"}}, "cannot read the arguments"),
        ({"mutation": {"motif": "append('a'); append('b')"}}, "cannot read the arguments"),
        ({"mutation": {"motif": "append(a)"}}, "straight quotes"),
        ({"mutation": {"motif": "ash"}}, "must be an operator"),
        ({"mutation": {"bias_weight": 0.9}}, "such as bias_weight(0.9)"),
        ({"trigger_motifs": None}, "trigger_motifs is required"),
        ({"mutation": {"motif": "append('a', 'b')"}}, "takes 1 argument"),
        ({"mutation": {"motif": "append(3)"}}, "quoted text"),
        ({"mutation": {"valence": "append('a')"}}, "append cannot change valence; use override"),
        ({"mutation": {"colour": "override('a')"}}, "unknown mutation field 'colour'"),
        ({"mutation": {"event": "Replace('', 'a')"}}, "is empty"),
        ({"mutation": {"bias_weight": "bias_weight(-1)"}}, "a number from 0"),
        ({"mutation": {"valence": "override('glee')"}}, "unknown emotion 'glee'"),
        ({"emotional_state_shift": ["grief", "greif"]}, "did you mean 'grief'"),
        ({"emotional_state_shift": ["grief"]}, "must be two emotions"),
        ({"conflict_threshold": 1.5}, "conflict_threshold"),
        ({"intent_domain": "denial"}, "intent_domain"),
        ({"trigger_motif": "a"}, "did you mean 'trigger_motifs'"),
        ({"mutation": None}, "mutation"),
    ],
)
def test_a_malformed_rule_is_refused_by_name(changes, words):
    with pytest.raises(w.WittingError, match=f"rule 'Bad': .*{re.escape(words)}"):
        w.RecallRules([rule("Good"), rule("Bad") | changes])


def test_a_rule_with_no_name_is_refused_by_its_place_and_a_name_is_used_once():
    with pytest.raises(w.WittingError, match="rule 2: Rule trigger_motifs is required"):
        w.RecallRules([rule("Good"), {"mutation": {}}])
    with pytest.raises(w.WittingError, match="two rules called 'Same'"):
        w.RecallRules([rule("Same"), rule("Same", "b")])


def test_a_recall_is_refused_an_unknown_emotion_or_dissonance():
    with pytest.raises(w.WittingError, match="unknown emotion 'glee'"):
        w.RecallRules().recall(EPISODE, emotion="glee")
    with pytest.raises(w.WittingError, match="no valence needs an emotion"):
        w.RecallRules().recall(w.Episode())
    with pytest.raises(w.WittingError, match="dissonance must be from 0 to 1"):
        w.RecallRules().recall(EPISODE, dissonance=2)


def test_a_long_list_can_be_shortened_and_never_lengthened():
    episode = w.Episode(motif=["a", *map(str, range(300))], valence="grief")
    rules = w.RecallRules([rule("r", motif=["append('b')", "remove('a')"])])
    assert rules.recall(episode).episode.motif == episode.motif[1:]


def test_ties_go_to_the_least_recent_then_the_more_specific_then_the_first_name():
    rules = w.RecallRules([rule("z", ["a", "b"]), rule("y"), rule("x")], match_weight=0)
    assert list(rules.recall(EPISODE).scores) == ["z", "x", "y"]
    assert list(rules.recall(EPISODE, last_applied={"z": 2, "x": 1}).scores) == ["y", "x", "z"]


def test_rules_compose_across_domains_and_fields_and_never_with_a_negation():
    rules = [
        rule("first", threshold=0.5, motif="append('c')", event="override('fasted')"),
        rule("same domain", threshold=0.4, thread_link="append('t')"),
        rule("same field", domain="absorption", threshold=0.3, event="override('slept')"),
        rule("negation", domain="negation", threshold=0.2, thread_link="append('u')"),
        rule("also appends", domain="affirmation", motif="append('d')"),
    ]
    assert w.RecallRules(rules).recall(EPISODE, dissonance=1).applied == ["first"]
    result = w.RecallRules(rules, allow_composition=True).recall(EPISODE, dissonance=1)
    assert (result.applied, result.episode.motif) == (["first", "also appends"], ["a", "b", "c", "d"])
    assert result.suppressed == ["same domain", "same field", "negation"]


@pytest.mark.parametrize(("latent", "applied"), [(False, []), (True, ["loser"])])
def test_the_latent_layer_waives_only_the_first_emotion(latent, applied):
    shift = ("grief", "dread")
    rules = w.RecallRules(
        [
            rule("winner", ["a", "b"], shift=shift, valence="override('shame')"),
            rule("loser", shift=shift, motif="append('c')"),
        ],
        latent=latent,
    )
    episode = rules.recall(EPISODE, emotion="dread").episode
    assert rules.recall(episode, emotion="wonder").applied == []
    again = rules.recall(episode, emotion="dread")
    assert again.applied == applied
    assert rules.recall(again.episode, emotion="dread").applied == []


def test_rules_that_feed_one_another_take_a_turn_each_and_ten_thousand_recalls_stay_bounded():
    grow = {"subjective_overlay": "Replace('red', 'red red')", "bias_weight": "bias_weight(10)"}
    rules = w.RecallRules(
        [
            rule("there", shift=("grief", "*"), valence="override('wonder')", **grow),
            rule("back", shift=("wonder", "*"), valence="override('grief')", **grow),
            rule("never", []),
        ],
        latent=True,
    )
    episode, sizes = EPISODE, []
    for turn in range(10_000):
        result = rules.recall(episode, emotion="dread")
        episode = result.episode
        assert result.applied == [["there", "back"][turn % 2]]
        if turn in (99, 9_999):
            sizes.append(len(episode.model_dump_json()))
    assert sizes[1] - sizes[0] < 10
    assert (len(episode.history), episode.omitted, episode.original) == (32, 9_968, EPISODE)


SOME = st.lists(st.sampled_from("abcd"), unique=True, max_size=3)
FEELING = st.sampled_from(["grief", "dread"])
SIDE = st.sampled_from(["grief", "dread", "*"])
LEVEL = st.sampled_from([0, 0.5, 1])


@given(st.lists(st.tuples(SOME, SOME, SIDE, SIDE, LEVEL), max_size=25), SOME, SOME, FEELING, FEELING, LEVEL)
def test_the_index_finds_what_a_scan_of_every_rule_does(written, motifs, held, valence, emotion, dissonance):
    rules = [
        rule(str(n), m, shift=(a, b), threshold=t, beliefs=needs)
        for n, (m, needs, a, b, t) in enumerate(written)
    ]
    expected = {
        str(n): round(2 * len(m) + 1.5 * len(needs) + 0.6 * ((a != "*") + (b != "*")) + t, 9)
        for n, (m, needs, a, b, t) in enumerate(written)
        if set(m) <= set(motifs) and set(needs) <= set(held) and t <= dissonance
        if a in ("*", valence) and b in ("*", emotion)
    }
    episode = w.Episode(motif=motifs, valence=valence)
    assert w.RecallRules(rules).recall(episode, held, emotion, dissonance).scores == expected


ONE = rule("One", shift=("grief", "dread"), motif="append('é => c')")
NULLS = dict.fromkeys(("required_beliefs", "conflict_threshold", "intent_domain"))
AS_YAML = """\
- rule_id: One
  trigger_motifs: a
  emotional_state_shift: {}
  mutation: {{motif: append('é => c')}}
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.json", json.dumps([ONE])),
        ("r.json", "\ufeff" + json.dumps([ONE], indent=1, ensure_ascii=False).replace("\n", "\r\n")),
        ("r.json", json.dumps(ONE).replace('"grief", ', '"grief" => ')),
        ("r.json", json.dumps({"rules": [ONE], "emotions": {"grief": -1, "dread": -1}})),
        ("r.yaml", json.dumps([ONE]).replace('"grief", ', '"grief" => ')),
        ("r.YML", AS_YAML.format("[grief, dread]")),
        ("r.yaml", AS_YAML.format("[grief => dread]")),
        ("r.yaml", AS_YAML.format("grief => dread")),
        ("r.yaml", AS_YAML.format('"grief" => "dread"')),
        ("r.yaml", AS_YAML.format("\n    - 'grief' => dread")),
        ("r.json", json.dumps(ONE | NULLS | {"mutation": ONE["mutation"] | {"valence": None}})),
    ],
)
def test_every_way_to_write_a_file_gives_the_same_rule(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert list(w.RecallRules.load(tmp_path / name)) == [w.Rule(**ONE)]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("r.json", b"", "the file is empty"),
        ("r.json", b'[\n{"a": 1,}]', "line 2: this is not JSON"),
        ("r.json", b"[" * 100_000, "recursion"),
        ("r.json", b'[{"mutation": {"motif": "a", "motif": "b"}}]', "duplicate key 'motif'"),
        ("r.json", b"\xff\xfe[\x00", "UTF-8"),
        ("r.json", b"3", "expected a list of rules"),
        ("r.json", b"[3]", "rule 1: expected Rule settings"),
        ("r.yaml", AS_YAML.format("[grief, glee]").encode(), "line 3: .* rule 'One': unknown emotion 'glee'"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(w.WittingError, match=f"{name}.*{words}"):
        w.RecallRules.load(tmp_path / name)


def test_check_reads_a_file_of_rules(tmp_path, capsys):
    path = tmp_path / "rules.json"
    path.write_text(
        json.dumps([ONE, rule("Stuck", shift=("grief", "grief"), threshold=0.6, motif="append('c')")])
    )
    assert main(["check", str(path)]) == 0
    printed = capsys.readouterr().out
    assert "rule 'Stuck' can never fire" in printed and "'One'" not in printed
    path.write_text(json.dumps([rule("Bad", motif="explode('a')")]))
    assert main(["check", str(path)]) == 2
    assert "rule 'Bad': unknown operator" in capsys.readouterr().err
