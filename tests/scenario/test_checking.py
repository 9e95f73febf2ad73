"""What ``witting check`` tries beyond building a scenario's world."""

import json

import pytest

from witting.cli import main

CAST = "ticks: 2\ncast: {ann: {at: [1, 1], senses: [sight]}, gem: {at: [3, 1]}}\n"


@pytest.mark.parametrize(
    ("learning", "cause"),
    [
        ("agents: [zed]", "unknown agent 'zed'"),
        ("reward: [{near: gme, gives: 1}]", "unknown tag or name 'gme'"),
        ("reward: [{level: hunger, gives: 1}]", "unknown level 'hunger'"),
        ("reward: [{event: door, where: {open: true}}]", "unknown door event's key 'open'"),
        ("attributes: [colour]", "unknown predicate 'colour'"),
    ],
)
def test_a_faulty_learning_block_is_refused_by_its_line(write, capsys, learning, cause):
    assert main(["check", str(write(f"{CAST}learning: {{{learning}}}"))]) == 2
    said = " ".join(capsys.readouterr().err.split())
    assert "line 3" in said and cause in said


def test_a_reward_may_be_for_what_a_game_adds(write):
    game = "game: {player: ann, goal: Go., rules: {r: {do: [{add: {name: key, at: here}}]}}}\n"
    assert main(["check", str(write(CAST + game + "learning: {reward: [{near: key, gives: 1}]}"))]) == 0


def test_a_count_that_stays_at_zero_fails_an_expectation(write, capsys):
    assert main(["check", str(write(CAST + "expect: [{metric: games_won, at_least: 1}]")), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["ok"] is False


RAT = "responses: {push: {makes: {tags: [rat]}}}"


@pytest.mark.parametrize(
    "source",
    [
        f"{RAT}}}}}",
        f"responses: {{push: {{makes: {{{RAT}}}}}}}}}}}",
        f"}}}}\nscript: [{{time: 0, add: {{name: box, at: [2, 2], {RAT}}}}}]",
    ],
)
def test_what_things_make_may_be_hunted_observed_and_paid_for(write, capsys, caplog, source):
    text = "learning: {kinds: [rat], reward: [{near: rat, gives: 1}]}\n"
    text += "cast: {cat: {at: [1, 1], mind: {guard: {hunts: rat}}}, cage: {at: [3, 1], " + source
    assert main(["check", str(write(text)), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["warnings"] == [] and not caplog.records


def test_a_reward_s_slip_is_blamed_on_the_reward(write, capsys):
    assert main(["check", str(write(CAST + "learning: {kinds: [gme], reward: [{near: gme}]}"))]) == 2
    assert "learning.reward.0.near" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("learning", "where"),
    [
        ("kinds: [ghost]", "kinds"),
        ("acts: [{kind: open, target: ghost}]", "acts"),
        ("reward: [{gives: 1}, {perceived_by: gem}]", "reward.1"),
    ],
)
def test_an_idle_learning_option_is_among_the_warnings(write, capsys, caplog, learning, where):
    path = write(f"{CAST}learning: {{{learning}}}")
    assert main(["check", str(path), "--json"]) == 0
    [warning] = json.loads(capsys.readouterr().out)["warnings"]
    assert f"{path.name}, line 3: learning.{where}: " in warning and not caplog.records


@pytest.mark.parametrize(("used_up", "warnings"), [("true", 0), ("false", 1)])
@pytest.mark.parametrize("given_by", ["", "}}, {set: {name: bun"])
def test_what_is_used_up_can_be_added_again(write, capsys, used_up, warnings, given_by):
    do = f"[{{add: {{name: bun, at: here{given_by}, responses: {{eat: {{used_up: {used_up}}}}}}}}}]"
    game = f"game: {{player: ann, goal: Eat., moves: {{bake: {{label: Bake, times: 3, do: {do}}}}}}}"
    assert main(["check", str(write(CAST + game)), "--json"]) == 0
    assert capsys.readouterr().out.count("nothing removes bun") == warnings
