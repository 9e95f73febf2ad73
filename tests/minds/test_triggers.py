"""Triggers beside other minds, and in worlds that change."""

import pytest

import witting as w
from witting.cli import main

SIGHTING = {"when": {"sees": "mill"}, "remember": {"event": "saw"}}


def lane():
    world = w.World(w.Grid.from_text("." * 12), dt=0.5)
    world.add("mill", at=(3, 0), food_value=3)
    return world


def waiting_for(event):
    return {"triggers": [{"when": {"event": event}, "remember": {"event": f"{event} {{subject}}"}}]}


def test_what_a_mind_reports_fires_its_own_triggers_and_nobody_elses():
    world, caught = lane(), []
    guard = world.add("guard", at=(0, 0), mind=w.Guard(), psyche=waiting_for("caught"))
    maid = world.add("maid", at=(1, 0), psyche=waiting_for("caught"))
    world.add("thief", at=(4, 0), tags=["intruder"])
    world.on("caught", caught.append)
    world.run(5)
    assert [each.event for each in guard.episodes()] == ["caught thief"] * len(caught) != []
    assert maid.episodes() == []


def test_an_event_that_is_both_reported_and_written_as_an_episode_fires_once():
    world = lane()
    ann = world.add("ann", at=(0, 0), mind=w.Storyteller(), psyche=waiting_for("fled"))
    knowledge, ids = world._engine.knowledge, world.crowd(["ann"])._ids
    knowledge.episodes.write(ids, "fled", source="test", subjects=world["mill"]._who)
    knowledge.news.append(("fled", ids, world.crowd(["mill"])._ids))
    knowledge.psyches.machine.take_news()
    knowledge.news.clear()
    world.run(2)
    assert [each.event for each in ann.episodes()].count("fled mill") == 1


@pytest.mark.parametrize("company", [False, True])
def test_one_who_wakes_sees_afresh_whoever_else_is_awake(company):
    world = lane()
    ann = world.add("ann", at=(0, 0), senses=[w.Sight()], psyche={"triggers": [SIGHTING]})
    if company:
        world.add("bob", at=(1, 0), psyche=True)
    for awake in (True, False, True):
        world.set("ann", awake=awake)
        world.run(1)
    assert len(ann.episodes()) == 2


def test_psyches_that_differ_keep_to_their_own_triggers():
    world, hearing = lane(), {"when": {"hears": "clink"}, "remember": {"event": "heard"}}
    own = {"a": [SIGHTING], "b": [hearing], "c": [SIGHTING], "d": [], "e": [hearing]}
    for name, triggers in own.items():
        world.add(
            name, at=(0, 0), senses=[w.Sight(), w.Hearing()], psyche={"triggers": triggers, "motifs": name}
        )
    world.sound(at=(5, 0), kind="clink")
    world.run(1)
    world.set("a", psyche=world["a"].psyche.but(motifs="changed"))
    world.remove("c")
    world.add("c", at=(0, 0), senses=[w.Sight()], psyche={"triggers": [SIGHTING]})
    world.run(1)
    written = [[each.event for each in world[name].episodes()] for name in own]
    assert written == [["saw"], ["heard"], ["saw"], [], ["heard"]]


def test_a_new_cultures_trigger_is_not_held_back_by_the_one_that_it_replaces():
    world = lane()
    world.set_culture({"triggers": [{"when": {}, "feel": "grief", "cooldown": 100}]})
    ann = world.add("ann", at=(0, 0), psyche=True)
    world.step()
    world.set_culture({"triggers": [{"when": {"emotion": "grief"}, "feel": "wonder", "cooldown": 100}]})
    world.step()
    assert ann.emotion == "wonder"


def test_a_culture_may_not_drop_the_emotion_of_a_belief_that_was_coined():
    world = lane()
    world.add("ann", at=(0, 0), senses=[w.Hearing()]).believe("Ghost", "It walks.", valence="dread")
    with pytest.raises(w.WittingError, match="may be in use"):
        world.set_culture({"emotions": {"joy": 1}})


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ({"sees": "mill"}, "Mill: (3, 0)"),
        ({"sees": {"predicate": "food_value"}}, "Mill: 3"),
        ({"state": "start"}, "Something: start"),
    ],
)
def test_slots_are_filled_as_a_person_would_write_them(when, words):
    world, draft = lane(), {"event": "{Subject}: {value}"}
    ann = world.add(
        "ann", at=(0, 0), senses=[w.Sight()], psyche={"triggers": [{"when": when, "remember": draft}]}
    )
    world.step()
    assert ann.episodes()[0].event == words


def test_a_psyche_brings_a_past_once():
    past = [{"event": "flood", "subjective_overlay": "{Self} nearly drowned.", "valence": "terror"}]
    ann = (world := lane()).add("ann", at=(0, 0), psyche={"episodes": past})
    world.set("ann", psyche={"episodes": [*past, {"event": "wedding", "salience": 0.1}]})
    assert list(map(str, ann.episodes())) == ["flood: Ann nearly drowned. [terror]", "wedding [clarity]"]


def test_what_a_user_does_to_an_episode_reaches_neither_the_world_nor_its_fork():
    ann = (world := lane()).add("ann", at=(0, 0), psyche=True)
    tale = ann.retell(ann.remember("flood", motif="water"))
    twin, digest = world.fork(), world.digest()
    for episode in (*ann.episodes(), ann.why_remembers(1).episode, ann.why_believes(tale).memory.episode):
        episode.motif.append("mud")
    assert world.digest() == twin.digest() == digest


def test_check_warns_of_a_trigger_that_waits_for_what_never_comes(tmp_path, capsys):
    (tmp_path / "a.yaml").write_text("""
        space: {text: ".."}
        culture: {triggers: [{when: {state: shakn}, then: shaken}, {when: {state: shaken, does: go}}]}
        cast: {ann: {at: [0, 0], body: {hunger: 0}, psyche: {triggers: [{when: {above: {hungr: 0.5}}}]}}}
    """)
    assert main(["check", str(tmp_path / "a.yaml")]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "did you mean 'shaken'" in printed and "trigger 1 of ann waits for an unknown level" in printed
    assert printed.count("waits for") == 2
