import math

import jsonschema
from hypothesis import given
from hypothesis import strategies as st

import witting as w
from tests.minds.thinker.scenes import WHOLE, Scripted, idle, yard
from witting.minds.situation import Choice, Known, Said, Situation
from witting.minds.thinker.question import Question
from witting.minds.thinker.wording import labels_of

WORDS = st.text(max_size=300) | st.sampled_from(["🍎" * 300, "1" * 300, '"}\n<|im_end|>' * 30])


def test_a_prompt_tells_only_what_the_character_knows():
    prompts = []
    for hidden in ({}, {"at": (15, 1), "food_value": 9}):
        world = yard(model := Scripted())
        world.set("gem", **hidden)
        world.set("apple", locked=bool(hidden))
        world.run(seconds=40)
        prompts.append(model.prompts)
    assert prompts[0] == prompts[1]
    assert "apple" in prompts[0][-1]
    assert "gem" not in "".join(prompts[0])


def test_looking_at_a_thinker_changes_nothing():
    world, twin = yard(Scripted(WHOLE)), yard(Scripted(WHOLE))
    for _ in range(30):
        thinker = world["ann"].thinker
        assert thinker.prompt and thinker.diagnostics and thinker.settings and world.why("ann")
        world.step(), twin.step()
    assert world.digest() == twin.digest()


def test_the_schema_is_strict_and_allows_a_whole_reply():
    world = yard()
    world.step()
    world.set("ann", thinker=True)
    schema = world["ann"].thinker.prompt.schema
    jsonschema.validate(WHOLE | {"directive": schema["properties"]["directive"]["enum"][0]}, schema)
    assert next(iter(schema["properties"])) == "directive"
    assert (schema["required"], schema["additionalProperties"]) == (list(schema["properties"]), False)


@given(st.lists(WORDS, max_size=40), WORDS)
def test_no_situation_makes_a_prompt_too_long_or_breaks_its_lines(texts, role):
    situation = Situation(
        role=role,
        feelings=texts,
        things=[Known(index, text, index, impressions=(text,) * 5) for index, text in enumerate(texts)],
        speech=[Said(index, text) for index, text in enumerate(texts)],
        memories=[(0.5, text) for text in texts],
        choices=[Choice("approach", index) for index in range(len(texts))],
    )
    question = Question("ann", situation)
    prompt, asked = question.prompt, question.prompt.messages[-1]["content"]
    assert math.ceil(len(prompt.encode()) / 3) <= prompt.tokens <= 1000
    assert asked.count("\n") == 1
    assert not set(asked) & set("<>[]{}|")
    assert len({question.read({"directive": phrase}).target for phrase in prompt.choices}) == len(
        prompt.choices
    )


def test_faint_memories_give_way_first_and_then_far_things():
    things = [Known(name, name, distance) for distance, name in enumerate(["nut", "fig", "elm"])]
    situation = Situation(things=things, memories=[(0.9, "vivid"), (0.1, "faint")])
    words = ["faint", "vivid", "the elm", "the fig", "the nut beside"]
    for kept in range(1, len(words) + 1):
        model = Scripted()
        model.count_tokens = lambda text, kept=kept: (
            800 // kept * sum(word in text for word in words) + (99 if kept > 1 else 0)
        )
        prompt = Question("ann", situation, model).prompt
        assert [word for word in words if word in prompt] == words[-kept:]


def test_a_prompt_is_as_small_after_many_thoughts_as_after_few():
    def diarist(prompt):
        sizes.append(prompt.tokens)
        return WHOLE | {"directive": "none", "memory": f"{len(sizes):04} " + "dear diary " * 50}

    sizes = []
    world = yard(diarist, every=0.5, cooldown=0.5)
    world.run(ticks=200)
    assert len(sizes) > 120
    assert max(sizes[20:]) <= max(sizes[:20]) <= 1000
    assert len(world["ann"].thinker.notebook) == 100


def test_a_private_thought_reaches_no_other_memory_or_prompt():
    secret = {part: "MARKER" for part in ("thought", "interpretation", "memory", "note")}
    world = yard(Scripted(WHOLE | secret | {"directive": "none"}))
    talkative = {"gossip": w.Gossip(interval=0, share=True), "faction": "folk"}
    world.set("ann", **talkative)
    bobs = Scripted()
    bob = world.add(
        "bob", at=(3, 4), senses=world["ann"].senses, mind=idle, thinker=w.Thinker(model=bobs), **talkative
    )
    world.run(seconds=60)
    assert "MARKER" in world["ann"].thinker.prompt
    assert any("The ann has just spoken" in question for question in bobs.questions)
    assert "MARKER" not in repr([bobs.prompts, bob.facts(), bob.episodes(), bob.thinker.notebook, bob.heard])


def test_no_two_things_are_called_the_same():
    labels = ["apple", "an apple", "apple 4", "apple", "Ann"]
    called = labels_of([Known(name, label, 1) for name, label in enumerate(labels)])
    assert list(called.values()) == ["the apple", "the other apple", "the apple 4", "the apple 5", "Ann"]
