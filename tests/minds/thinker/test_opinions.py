"""A model can word its beliefs in endless ways."""

import itertools

import pytest

import witting as w


def town(**listener):
    turns = itertools.count()

    def wordy(prompt):
        return {"directive": "none", "beliefs": {"myself": f"I am number {next(turns)}."}}

    world = w.World(w.Grid.from_text("...."), dt=1, threads=1)
    world.add("ann", at=(0, 0), senses=[w.Sight()], mind=w.Wander(), thinker=w.Thinker(every=1, cooldown=1))
    world.add("bob", at=(1, 0), senses=[w.Hearing()], **listener)
    world.use_model(wordy, wait=True)
    return world


@pytest.mark.parametrize("listener", [{}, {"psyche": {}}])
def test_words_are_kept_only_while_someone_has_them(listener):
    world = town(**listener)
    world.run(seconds=5)
    world["ann"].tell("bob", "opinion.ann", "belief")
    world.step()
    [told] = world["bob"].beliefs()
    before = len(world._engine.common.symbols.texts)
    world.run(seconds=250)
    texts, lent, _ = world._engine.common.symbols.state()
    assert world["ann"].thinker.diagnostics.valid > 150
    assert len(texts) == before
    assert len(lent) < 70
    assert world["bob"].beliefs()[0].rhetoric == told.rhetoric
    assert told.rhetoric in str(world["bob"].why_believes("opinion.ann"))


def test_the_words_survive_a_save(tmp_path):
    world = town()
    world.run(seconds=5)
    world.save(tmp_path / "town")
    loaded = w.World.load(tmp_path / "town")
    assert loaded.digest() == world.digest()
    assert loaded["ann"].beliefs()[0].rhetoric.startswith("I am number")


def test_a_prompt_says_whose_words_a_belief_is_in_and_what_it_is_about():
    world = town(mind=lambda me: None, thinker=w.Thinker(every=1000))
    world.run(seconds=5)
    world.use_model(None)
    world.add(7, at=(3, 0))
    world["ann"].learn(7, "belief", "a plain fact, since no identifier is a number")
    world["ann"].believe("Well.Tale.Poison", "I poisoned the well.")
    for belief in ("opinion.ann", "Well.Tale.Poison"):
        world["ann"].tell("bob", belief, "belief")
    world.step()
    own, told = (world[name].thinker.prompt.messages[-1]["content"] for name in ("ann", "bob"))
    assert "my view of myself: I am number" in own and "I recall: I poisoned" in own
    assert "someone else's view of themself: I am number" in told
    assert "someone else's words: I poisoned" in told
