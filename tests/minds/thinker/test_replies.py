import json
import math

import pytest

import witting as w
from tests.minds.thinker.scenes import WHOLE, Scripted, yard

TEXT = json.dumps(WHOLE)


def after(reply):
    world = yard(Scripted(reply))
    world.step()
    return world


async def later(prompt):
    return WHOLE


@pytest.mark.parametrize(
    "model",
    [Scripted(WHOLE), Scripted(TEXT), Scripted(f"<think>{{hm}}</think>Sure:\n```json\n{TEXT}\n```"), later],
)
def test_all_eight_parts_take_effect(model):
    world = yard(model)
    world.step()
    ann = world["ann"]
    [page] = ann.thinker.notebook
    assert (page.thought, page.interpretation, page.note) == tuple(
        map(WHOLE.get, ("thought", "interpretation", "note"))
    )
    advice = ann.advice
    assert (advice.directive, advice.target, advice.until - advice.since) == ("approach", "apple", 10)
    assert advice.priorities == {"hunger": 1.25}
    assert [each.subjective_overlay for each in ann.episodes()] == ["I saw an apple."]
    assert [(each.identifier, each.rhetoric) for each in ann.beliefs()] == [
        ("opinion.apple", "Apples are sweet.")
    ]
    assert "Apples are sweet." in ann.thinker.prompt
    assert "good for me" in ann.thinker.prompt
    assert "I saw an apple." in ann.thinker.prompt


def test_a_function_may_answer_in_the_engines_own_words():
    reply = {
        "directive": "inspect",
        "target": "apple",
        "priorities": {"rest": 0.5},
        "objects": {"apple": -0.1},
    }
    [page] = after(reply)["ann"].thinker.notebook
    assert (page.directive, page.target, page.objects) == ("inspect", "apple", {"apple": -0.1})


def test_what_is_out_of_bounds_is_brought_within_them():
    wild = {"strength": 99, "lifetime": 1e9, "priorities": {"hunger": 7, "rest": -1}, "objects": {"apple": 5}}
    [page] = after(WHOLE | wild | {"thought": "\x1b[2J\ud800x" * 999})["ann"].thinker.notebook
    assert (page.strength, page.lifetime, page.objects) == (1, 40, {"apple": 0.2})
    assert page.priorities == {"hunger": 1.5, "rest": 0.5}
    assert len(page.thought) <= 240
    assert page.thought.isprintable()


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I think I will go to the apple.",
        TEXT[:-20],
        '{"a":' * 15_000,
        "x" * 200_000,
        "[]",
        7,
        WHOLE | {"strength": math.nan},
        json.dumps(WHOLE | {"lifetime": math.inf}),
        WHOLE | {"strength": True},
        WHOLE | {"strength": 10**400},
        WHOLE | {"directive": "go to the gem"},
        WHOLE | {"directive": "approach", "target": "gem"},
        WHOLE | {"directive": "approach", "target": ["apple"]},
        WHOLE | {"directive": "teleport"},
        WHOLE | {"directive": None},
        WHOLE | {"thought": ["a"]},
        WHOLE | {"priorities": {"greed": 1}},
        WHOLE | {"priorities": "hunger"},
        WHOLE | {"objects": [{"thing": "gem", "change": 0.1}]},
        WHOLE | {"beliefs": [{"thing": {}, "belief": "x"}]},
        RuntimeError("sk-secret"),
        SystemExit(1),
    ],
    ids=lambda reply: ascii(reply)[-30:],
)
def test_a_bad_reply_is_counted_and_nothing_of_it_is_written(reply):
    ann = after(reply)["ann"]
    found = ann.thinker.diagnostics
    assert (found.valid, found.invalid + found.failed, found.calls) == (0, 1, 1)
    assert found.failed == isinstance(reply, BaseException)
    assert found.last_error
    assert "sk-secret" not in found.last_error
    assert (ann.advice, ann.episodes(), ann.beliefs()) == (None, [], [])
    assert "good for me" not in ann.thinker.prompt


def test_a_reply_cannot_change_the_body_or_the_world():
    world = after(WHOLE | {"body": {"hunger": 0}, "health": 9, "position": [9, 4], "remove": "gem"})
    assert world["ann"].thinker.diagnostics.valid == 1
    assert (world["ann"].body["hunger"], world["ann"].position, "gem" in world) == (0.3, (2, 4), True)


def test_the_default_needs_nothing_and_says_what_it_is():
    world = yard()
    world.set("ann", body={"hunger": 0.9})
    thoughts = []
    world.on("thought", thoughts.append)
    world.run(seconds=5)
    ann = world["ann"]
    assert "rule-based" in ann.thinker.diagnostics.model == ann.thinker.notebook[0].model
    assert "[consume apple]" in str(thoughts[0])
    assert "advised to consume apple, at 0.8" in str(world.why("ann"))
    world.run(seconds=3)
    assert ann.body["hunger"] < 0.9
    assert ann.thinker.notebook[0].fate == "followed"
    assert (ann.thinker.diagnostics.calls, world.metrics()["directives_followed"] > 0) == (0, True)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"thinker": True}, "give mind= too"),
        ({"mind": [w.Wander(), w.Thinker()]}, "give it as thinker="),
        ({"mind": w.Thinker(), "thinker": True}, "one Thinker"),
        ({"mind": "wander", "thinker": print}, "inside a Thinker"),
        ({"mind": "wander", "thinker": {"model": "http://localhost/v1"}}, "--model-url"),
        ({"mind": "wander", "thinker": {"model": "sage"}}, "unknown model 'sage'"),
        ({"mind": "wander", "thinker": {"every": 0}}, "every"),
    ],
)
def test_a_thinker_that_cannot_work_is_refused(keywords, message):
    world = yard()
    with pytest.raises(w.WittingError, match=message):
        world.add("bob", at=(0, 0), **keywords)
    assert "bob" not in world


def test_a_reply_may_use_the_long_names_and_a_directive_with_parts():
    reply = {
        "private_thought": "Mine.",
        "directive": {"kind": "inspect", "target": "apple", "strength": 0.9},
        "priority_modifiers": {"hunger": 1.2},
        "memory_append": "I saw an apple.",
        "object_memory_updates": {"apple": 0.1},
        "belief_updates": {"apple": "It is sweet."},
        "ethologist_note": "It looks.",
    }
    world = yard(Scripted(reply))
    world.step()
    [page] = world["ann"].thinker.notebook
    assert (page.directive, page.target, page.strength) == ("inspect", "apple", 0.9)
    assert (page.thought, page.memory, page.note) == ("Mine.", "I saw an apple.", "It looks.")
    assert (page.priorities, page.objects) == ({"hunger": 1.2}, {"apple": 0.1})
    assert page.beliefs == {"apple": "It is sweet."}


def test_a_thinker_given_as_the_mind_advises_the_usual_one():
    places = w.Places()
    places.add("inn")
    for space, at, usual in ((w.Grid.from_text("..."), (0, 0), w.Forager), (places, "inn", w.Villager)):
        world, same = w.World(space, dt=0.5), w.World(space, dt=0.5)
        recording = world.record()
        ann = world.add("ann", at=at, mind=w.Thinker(model=Scripted()))
        same.add("ann", at=at, mind=usual(), thinker=w.Thinker(model=Scripted()))
        for each in (world, same):
            each.use_model(wait=True)
            each.run(seconds=25)
        assert ann.thinker.diagnostics.valid
        assert world.digest() == same.digest() == recording.at(world.ticks).digest()
