"""What users type and models say, spoilt: each is taken, or refused with a ``WittingError``."""

import json
import random

import pytest

import witting as w
from tests.fuzz.mutations import spoilt
from tests.minds.thinker.scenes import WHOLE, Scripted, idle, yard
from witting.cli.opening import Setup
from witting.cli.sweeping import _variation
from witting.minds.thinker.asking import ModelError, Prompt
from witting.world.saga.records import Line
from witting.world.saga.voicing import voice

SCENARIO = """\
space: {text: "...."}
cast:
  ann: {at: [0, 0], speed: 1, senses: {sight: {range: 3}}, mind: wander}
  pie: {at: [2, 0], food_value: 3}
"""
ASSIGNMENTS = [
    "dt=0.5s",
    "cast.ann.senses.sight.range=2",
    "cast.ann.at.0=1",
    'cast.pie={at: [1, 0], tags: [a, "b c"], mind: {guard: {preset: weak}}}',
    "script=[{time: 0s, sound: {at: [1, 0]}}]",
]
VARIATIONS = ["cast.ann.speed=1,2", "cast.ann.at=[0, 0],[1, 0]", "cast.ann.mind=wander,{guard: {}}"]


def spoilt_text(text, rng):
    """As Python is handed a command's arguments, which cannot hold a null."""
    return spoilt(text.encode(), rng).replace(b"\0", b"").decode(errors="surrogateescape")


def run_with(assignment):
    Setup([assignment]).open("a.yaml").world.run(ticks=2)


def run_each(variation):
    key, values = _variation(variation)
    for value in values:
        w.load_scenario("a.yaml", overrides={key: value}).run(ticks=2)


@pytest.mark.parametrize(
    ("use", "texts"), [(run_with, ASSIGNMENTS), (run_each, VARIATIONS)], ids=["set", "vary"]
)
def test_options(use, texts, trials, effort, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.yaml").write_text(SCENARIO)
    for text in texts:
        use(text)
    for case in range(20 * effort):
        text, rng = texts[case % len(texts)], random.Random(case)
        kept = rng.choice([0, *[text.index("=") + 1] * 3])
        with trials(repr(text := text[:kept] + spoilt_text(text[kept:], rng))):
            use(text)
    assert trials.refused


def replies(sound, count):
    """Spoilt copies of a reply, some as models wrap them."""
    for case in range(count):
        rng = random.Random(case)
        text = spoilt(json.dumps(sound).encode(), rng).decode(errors="replace")
        yield rng.choice(["{}", "{}", "Sure!\n```json\n{}\n```", "<think>{{</think>{}"]).format(text)


def test_a_thinkers_replies(trials, effort, tmp_path):
    world = yard(model := Scripted(), every=0.5, cooldown=0.5)
    for model.reply in replies(WHOLE, 40 * effort):
        with trials(model.reply, refusal=()):
            world.run(ticks=2)
            assert str(world.why("ann"))
    found = world["ann"].thinker.diagnostics
    assert (found.valid > 0, found.invalid > 0, found.failed) == (True, True, 0)
    world.save(tmp_path / "a.witting")
    assert w.World.load(tmp_path / "a.witting", [idle]).digest() == world.digest()


def test_a_servers_answers(trials, effort):
    httpx = pytest.importorskip("httpx")
    model, prompt = w.ChatModel(url="http://localhost:1/v1"), Prompt.of("Answer.", [], "Well?")
    prompt.schema, answer = {}, {}
    vars(model)["_client"] = httpx.Client(transport=httpx.MockTransport(lambda _: httpx.Response(**answer)))
    sound = {
        "choices": [{"message": {"content": "{}", "refusal": None}}],
        "usage": {"prompt_tokens": 4, "completion_tokens": 7},
        "error": {"message": "Slow down", "param": "temperature", "code": "unsupported_value"},
    }
    for case in range(40 * effort):
        rng = random.Random(case)
        status, body = rng.choice([200, 200, 400, 401, 429, 503]), spoilt(json.dumps(sound).encode(), rng)
        later = {b"Retry-After": spoilt(rng.choice([b"7", b"Wed, 21 Oct 2015 07:28:00 GMT"]), rng)}
        answer = {"status_code": status, "headers": later, "content": body}
        with trials(repr((status, later, body)), ModelError):
            model(prompt)
    assert 0 < trials.refused < trials.tried


def test_a_voices_replies(trials, effort):
    for reply in replies({"line": "The river is high."}, 20 * effort):
        with trials(reply, ModelError):
            assert voice(Scripted(reply), Line("speech", "It rains.", "Isk")).text
    assert 0 < trials.refused < trials.tried


def test_descriptions(trials, effort):
    """Whatever the words, and whatever a model makes of them, the object can be put in a world."""
    world, sound = w.World(w.Grid.from_text("..")), "a very hot, not so sweet 3-legged fruit that glows"
    for case, reply in enumerate(replies({"edible": True, "hot": True, "cold": False}, 20 * effort)):
        text = spoilt_text(sound, random.Random(case))
        with trials(repr((text, reply))):
            truth = w.describe_object(text, Scripted(reply) if case % 2 else None, embeddings=False)
            try:
                world.add(case, at=(0, 0), **truth)
            except w.WittingError as error:
                pytest.fail(f"{truth} is no object: {error}")
    assert len(world.names) > 15 * effort
