import threading
import zipfile
from collections import Counter

import pytest

import witting as w
from tests.minds.thinker.scenes import WHOLE, Scripted, idle, settle, yard
from witting.minds.thinker.asking import ModelError


@pytest.fixture
def slow():
    """A model that answers only once it is let go."""

    def model(prompt):
        model.calls += 1
        model.go.wait(30)
        return WHOLE | {"directive": "rest"}

    model.go, model.calls = threading.Event(), 0
    yield model
    model.go.set()


def crowd(model, count, **budget):
    world = yard()
    world.remove("ann")
    body = {"health": 1}
    world.add_many("c", at=[(2, 4)] * count, senses=[w.Sight()], mind=idle, body=body, thinker=True)
    world.use_model(model, wait=True, budget=w.Budget(**budget))
    return world


def test_a_mind_goes_on_while_its_model_is_silent_and_a_stale_reply_is_dropped(slow):
    def glutton(me):
        return w.Intent("consume" if me.position == (9, 4) else "go", target="apple")

    world = yard(slow, mind=glutton, wait=False)
    world.run(seconds=30)
    ann = world["ann"]
    assert ann.body["hunger"] < 0.01
    assert ann.thinker.diagnostics.waiting
    slow.go.set()
    settle(world)
    world.step()
    assert (slow.calls, ann.thinker.diagnostics.stale, ann.advice, ann.episodes()) == (1, 1, None, [])


def test_a_reply_in_time_applies_in_a_later_tick_and_replays_there(slow):
    world = yard(slow, wait=False)
    recording = world.record()
    world.run(ticks=5)
    world.set("ann", body={"health": 0.5})
    world.step()
    slow.go.set()
    settle(world)
    world.step()
    assert [(page.tick, page.events) for page in world["ann"].thinker.notebook] == [(7, ["noticed"])]
    assert [(each.tick, each.name) for each in recording.inputs] == [(1, "ask"), (5, "set"), (7, "reply")]
    assert recording.at(7).digest() == world.digest()
    world.run(ticks=10)
    settle(world)
    world.step()
    assert "harmed" in world["ann"].thinker.notebook[-1].events


def test_a_reply_for_one_who_is_gone_is_dropped(slow):
    world = yard(slow, wait=False)
    world.step()
    world.remove("ann")
    world.add("ann", at=(0, 0), mind=idle, thinker=True)
    slow.go.set()
    settle(world)
    world.step()
    assert world["ann"].thinker.notebook == []


def test_the_budget_is_kept_goes_by_urgency_and_starves_nobody():
    world = crowd(model := Scripted(), 12, calls_per_minute=12)
    world.run(ticks=2)
    world.set("c9", body={"health": 0.5})
    served = []
    world.on("thought", lambda event: served.append(event.character))
    world.run(seconds=119)
    assert served[0] == "c9"
    assert 23 <= len(model.prompts) <= 25
    assert len(Counter(served)) == 12


def test_no_more_calls_are_under_way_than_the_budget_allows(slow):
    world = crowd(slow, 8)
    world.use_model(slow, budget={"at_once": 3})
    world.run(ticks=50)
    assert world.metrics()["model_calls"] == 3


def test_the_cap_on_calls_counts_retries_and_outlasts_a_save(tmp_path):
    world = crowd(model := Scripted(ModelError("busy")), 1, most_calls=3)
    world.run(seconds=60)
    assert len(model.prompts) == world["c0"].thinker.diagnostics.failed == 3
    world.save(tmp_path / "save")
    loaded = w.World.load(tmp_path / "save", plugins=[idle])
    loaded.use_model(model, wait=True)
    loaded.run(seconds=60)
    assert len(model.prompts) == 3


def test_a_model_that_asks_for_a_pause_gets_it_until_it_is_named_again():
    world = yard(model := Scripted(ModelError("come back later", pause=3600)))
    world.run(seconds=60)
    assert len(model.prompts) == 1
    world.use_model(wait=True)
    world.step()
    assert len(model.prompts) == 2


def fickle(prompt):
    """No two runs get the same replies."""
    fickle.calls += 1
    choice = prompt.choices[fickle.calls % len(prompt.choices)]
    return "oops" if fickle.calls % 5 == 0 else WHOLE | {"directive": choice, "thought": str(fickle.calls)}


fickle.calls = 0


def test_a_run_replays_exactly_with_no_model(tmp_path):
    world = yard(None, mind=w.Wander(), every=4)
    recording = world.record(every=40)
    world.run(ticks=20)
    world.use_model(lambda prompt: fickle(prompt), wait=True)
    world.add(
        "bob", at=(1, 1), senses=[w.Sight()], mind="wander", thinker=w.Thinker(model=lambda prompt: 1 / 0)
    )
    world.run(ticks=100)
    calls = fickle.calls
    recording.save(tmp_path / "run")
    loaded, rebuilt = w.Recording.load(tmp_path / "run"), yard(None, mind=w.Wander(), every=4)
    loaded.replay(rebuilt, callbacks=False)
    assert world.digest() == recording.at(120).digest() == loaded.at(120).digest() == rebuilt.digest()
    assert rebuilt["ann"].thinker.notebook == world["ann"].thinker.notebook
    assert fickle.calls == calls > 5


def test_the_digest_covers_replies_but_not_who_gave_them():
    def digest(model):
        world = yard(model)
        world.run(ticks=3)
        return world.digest()

    assert (
        digest(Scripted(WHOLE))
        == digest(lambda prompt: WHOLE)
        != digest(Scripted(WHOLE | {"thought": "Hm."}))
    )


def sage(prompt):
    return WHOLE | {"directive": prompt.choices[len(prompt) % len(prompt.choices)]}


@pytest.mark.parametrize("model", [None, sage])
def test_a_save_and_a_fork_go_on_as_the_run_does(model, tmp_path):
    world = yard(model, mind=w.Wander(), every=4)
    world.set("ann", body={"hunger": 0.9})
    for _ in range(4):
        world.run(ticks=7)
        world.save(tmp_path / "save")
        loaded, twin = w.World.load(tmp_path / "save", plugins=[sage]), world.fork()
        loaded.use_model(wait=True)
        assert loaded["ann"].thinker.notebook == twin["ann"].thinker.notebook == world["ann"].thinker.notebook
        for each in (world, loaded, twin):
            each.run(ticks=20)
        assert world.digest() == loaded.digest() == twin.digest()


def test_a_call_under_way_is_asked_again_after_loading_or_the_rules_answer(slow, tmp_path):
    world = yard(slow, wait=False)
    world.step()
    world.save(tmp_path / "save")
    asking, bare = (w.World.load(tmp_path / "save", plugins=[idle]) for _ in range(2))
    asking.use_model(Scripted(), wait=True)
    asking.step(), bare.step()
    assert [each["ann"].thinker.notebook[0].model[:8] for each in (asking, bare)] == ["Scripted", "rule-bas"]


def test_no_file_names_a_server(tmp_path):
    world = yard()
    recording = world.record()
    world.set("ann", thinker=w.Thinker(model=w.ChatModel(url="http://localhost:9/hidden")))
    world.save(tmp_path / "save"), recording.save(tmp_path / "run")
    for name in ("save", "run"):
        with zipfile.ZipFile(tmp_path / name) as archive:
            assert not any(b"hidden" in archive.read(each) for each in archive.namelist())


@pytest.mark.parametrize("model", [None, fickle])
def test_the_audit_takes_replies_for_inputs_and_asks_for_them_once(model):
    before = fickle.calls
    report = w.audit(lambda: yard(model, mind=w.Wander(), every=4), seconds=20, trials=4)
    assert report.ok, report
    assert report.compared["ann"] > 20
    assert fickle.calls - before <= 8


def test_naming_a_model_changes_nothing_in_a_world_with_no_thinker(tmp_path):
    plain, named = (w.World(w.Grid.from_text("....")) for _ in range(2))
    named.use_model(lambda prompt: {"directive": "rest"}, wait=True)
    for world in (plain, named):
        world.add("ann", at=(0, 0), mind="wander")
        world.run(ticks=3)
    named.save(tmp_path / "save")
    twin = named.fork()
    assert plain.digest() == named.digest() == twin.digest() == w.World.load(tmp_path / "save").digest()
    twin.set("ann", thinker={"every": 1})
    twin.run(seconds=2)
    assert twin["ann"].thinker.notebook[0].model == "<lambda>"
