import numpy as np
import pytest

import witting as w
from tests.space.level.shapes import ground, level

BELIEFS = {
    "Old.Faith.Ghost": {
        "rhetoric": "The mill is haunted.",
        "motifs": ["mill", "night"],
        "valence": "dread",
        "reframes": {"wonder": "New.Faith.Angel"},
    },
    "Old.Faith.Chains": {"rhetoric": "It rattles.", "within": "Old.Faith.Ghost"},
    "New.Faith.Angel": {"rhetoric": "The mill is blessed."},
    "Plain.Fact.Rats": {"rhetoric": "It is rats.", "contradicts": "Old.Faith.Ghost"},
}
GLIMPSE = {
    "name": "watching",
    "when": {"sees": {"tag": "intruder"}},
    "feel": "dread",
    "remember": {
        "event": "glimpsed",
        "subjective_overlay": "A man, {subject}, was on the stair.",
        "motif": "night",
    },
}
GROWS = {
    "rule_id": "Grows",
    "trigger_motifs": "night",
    "emotional_state_shift": ["dread", "wonder"],
    "mutation": {"subjective_overlay": "Replace('man', 'tall man')", "valence": "override('wonder')"},
}
FLIES = {
    "rule_id": "Flies",
    "trigger_motifs": "night",
    "mutation": {"subjective_overlay": "Replace('stair', 'stair, or above the stair')"},
}
SENSES = [w.Sight(range=2), w.Hearing(range=3)]


def lane(dt=1, **culture):
    world = w.World(w.Grid.from_text("." * 30), dt=dt, threads=1)
    world.set_culture({"beliefs": BELIEFS} | culture)
    return world


@pytest.mark.parametrize(
    ("psyche", "stance", "resonance", "held"),
    [
        ({"emotion": "dread", "motifs": ["mill", "night"]}, "absorbed", 0.833, ["Old.Faith.Ghost"]),
        ({"emotion": "wonder", "motifs": "mill"}, "reframed", 0.467, ["New.Faith.Angel"]),
        (
            {"emotion": "dread", "motifs": "rye", "beliefs": "Plain.Fact.Rats"},
            "contested",
            0.333,
            ["Plain.Fact.Rats"],
        ),
        (
            {"emotion": "wonder", "motifs": "rye", "beliefs": "Plain.Fact.Rats"},
            "nullified",
            0.133,
            ["Plain.Fact.Rats"],
        ),
        (
            {"emotion": "dread", "motifs": "mill", "beliefs": "Old.Faith.Chains"},
            "absorbed",
            0.833,
            ["Old.Faith.Chains", "Old.Faith.Ghost"],
        ),
    ],
)
def test_what_is_heard_is_weighed_against_motifs_beliefs_and_emotion(psyche, stance, resonance, held):
    world = lane()
    ann = world.add("ann", at=(0, 0), psyche={"beliefs": "Old.Faith.Ghost"})
    bob = world.add("bob", at=(1, 0), senses=SENSES, psyche=psyche)
    ann.tell("bob", "Old.Faith.Ghost", "belief")
    world.step()
    [heard] = bob.receptions
    assert (heard.stance, round(heard.resonance, 3), heard.speaker) == (stance, resonance, "ann")
    assert [each.identifier for each in bob.beliefs() if each.held] == held
    assert (bob.knows("Old.Faith.Ghost", "belief") is None) == (stance in ("reframed", "nullified"))
    if stance == "reframed":
        assert bob.why_believes("New.Faith.Angel").hops == [
            ("ann", "bob", 1, "The mill is blessed.", (), "Old.Faith.Ghost")
        ]


def test_one_who_contested_a_belief_can_come_round():
    world = lane()
    ann = world.add("ann", at=(0, 0), psyche={"beliefs": "Old.Faith.Ghost"})
    bob = world.add("bob", at=(1, 0), senses=SENSES, psyche={"emotion": "wonder", "motifs": "rye"})
    for expected in (False, True):
        ann.tell("bob", "Old.Faith.Ghost", "belief")
        world.step()
        assert bob.believes("Old.Faith.Ghost") == expected
        bob.remember("woke", motif=["mill", "night"])
        world.set("bob", emotion="dread")


def test_beliefs_that_conflict_are_both_held_and_add_to_dissonance_through_nesting():
    world = lane()
    ann = world.add("ann", at=(0, 0), psyche={"beliefs": ["Old.Faith.Chains", "Plain.Fact.Rats"]})
    assert [(each.kind, each.source) for each in ann.beliefs()] == [
        ("Faith", "Old.Faith"),
        ("Fact", "Plain.Fact"),
    ]
    ann.remember("heard chains", belief_influence="Old.Faith.Chains", valence="clarity")
    assert ann.recall()[0].dissonance == 0.25
    ann.forget("Plain.Fact.Rats")
    assert ann.recall()[0].dissonance == 0
    assert w.is_true(world, ann.knows("Old.Faith.Chains", "belief")) is None


def spaces():
    places = w.Places()
    for name in "abcd":
        places.add(name)

    rooms = w.Rooms()
    for deck, name in enumerate("abcd"):
        rooms.add(name, width=2, deck=deck)
    return [
        (rooms, [(name, 1) for name in "abcd"]),
        (w.Grid.from_text("." * 40), [(x, 0) for x in (0, 10, 20, 30)]),
        (places, list("abcd")),
        (level(ground(0, 40, 0, 4)), [(x + 1, 0, 2) for x in (0, 10, 20, 30)]),
    ]


@pytest.mark.parametrize("kind", range(4), ids=["rooms", "grid", "places", "level"])
def test_a_glimpse_drifts_into_a_tale_that_is_traced_back_in_any_space(kind, tmp_path):
    space, (stair, kitchen, yard, _) = spaces()[kind]
    world = w.World(space, dt=1)
    world.set_culture({"rules": [GROWS], "retellings": [FLIES]})
    world.add("thief", at=stair, tags=["intruder"])
    world.add("maid", at=stair, senses=SENSES, mind=w.Storyteller(interval=1), psyche={"triggers": [GLIMPSE]})
    chat = w.Gossip(interval=1, topics=["belief"])
    world.add("cook", at=kitchen, senses=SENSES, psyche=True, gossip=chat)
    groom = world.add("groom", at=yard, senses=SENSES, psyche=True)
    recording = world.record()
    world.run(3)
    world.set("maid", at=kitchen, emotion="wonder")
    world.run(3)
    world.save(tmp_path / "night")
    twins = [world, world.fork(), w.World.load(tmp_path / "night")]
    for each in twins:
        each.place("cook", yard)
        each.run(6)
    assert len({each.digest() for each in [*twins, recording.at(12)]}) == 1

    [belief] = groom.beliefs()
    assert belief.rhetoric == "A tall man, thief, was on the stair, or above the stair."
    assert (belief.kind, belief.chain) == ("Fiction", ("maid", "cook", "groom"))
    trace = groom.why_believes(belief.identifier)
    assert trace.rules == ["Grows", "Flies"]
    assert [(hop.listener, hop.rules) for hop in trace.hops] == [("cook", ("Flies",)), ("groom", ())]
    assert trace.memory.original.subjective_overlay == "A man, thief, was on the stair."
    assert trace.memory.episode.cites == (("thief", "location", stair, 1, "observed", ("maid",)),)
    assert "Grows applied" in str(world.why("groom")) and world.why("maid").data()["memories"]
    assert w.believers(world, belief.identifier, "belief") == ["maid", "cook", "groom"]


def test_a_trigger_fires_as_its_condition_comes_to_hold_and_only_on_what_was_sensed():
    world = lane(triggers=[GLIMPSE])
    crowd = world.add_many("p", at=[(0, 0), (1, 0), (20, 0)], senses=SENSES, psyche=True)
    world.set("p1", awake=False)
    world.add("thief", at=(2, 0), tags=["intruder"])
    world.add("spy", at=(2, 0), tags=["intruder"], appears=["maid"])
    world.run(5)
    assert [(len(each.episodes()), each.emotion) for each in crowd] == [
        (1, "dread"),
        (0, "clarity"),
        (0, "clarity"),
    ]
    for at in (10, 2):
        world.place("thief", (at, 0))
        world.step()
    assert [each.time for each in crowd[0].episodes()] == [7, 1]


@pytest.mark.parametrize("dt", [0.25, 1])
def test_a_cooldown_is_in_seconds(dt):
    world = lane(dt, triggers=[{"when": {"event": "knock"}, "remember": {"event": "knock"}, "cooldown": 3}])
    ann = world.add("ann", at=(0, 0), psyche=True)
    while world.time < 7:
        ann.experience("knock")
        world.step()
    assert [each.time for each in ann.episodes()] == [6, 3, 0]


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ({"hears": "clink"}, lambda world: world.sound((1, 0), kind="clink")),
        (
            {"told": {"predicate": "food_value", "value": {"above": 5}}},
            lambda world: world.tell("bob", "ann", "bob", "food_value", 9),
        ),
        (
            {"sees": {"subject": "bob", "predicate": "burning", "value": True}},
            lambda world: world.set("bob", burning=True),
        ),
        (
            {"receives": {"motif": "mill"}},
            lambda world: world.tell("bob", "ann", "Old.Faith.Ghost", "belief"),
        ),
        ({"does": "go"}, lambda world: world.order("ann", w.Intent("go", to=(1, 0)))),
        ({"above": {"hunger": 0.5}}, lambda world: world.set("ann", body={"hunger": 0.6})),
        ({"emotion": "grief"}, lambda world: world.set("ann", emotion="grief")),
        ({"believes": "Plain.Fact.Rats"}, lambda world: world["ann"].believe("Plain.Fact.Rats")),
        (
            {"event": "ate"},
            lambda world: world._engine.knowledge.episodes.write(
                np.array([world["ann"]._who]), "ate", source="mind"
            ),
        ),
    ],
    ids=lambda each: next(iter(each)) if isinstance(each, dict) else "",
)
def test_each_kind_of_condition(when, cause):
    world = lane(triggers=[{"name": "it", "when": when, "remember": {"event": "noted"}}])
    ann = world.add("ann", at=(0, 0), senses=SENSES, psyche=True, body={"hunger": 0})
    world.add("bob", at=(2, 0), memory={}, burning=False).believe("Old.Faith.Ghost")
    world.tell("bob", "ann", "bob", "food_value", 2)
    world.sound((1, 0), kind="thud")
    world.run(3)
    assert ann.episodes() == []
    cause(world)
    world.run(4)
    assert [each.source for each in ann.episodes() if each.event == "noted"] == ["it"]


def test_the_machine_takes_one_transition_a_step_and_the_host_can_hold_an_emotion():
    triggers = [
        {"when": {"state": "start"}, "feel": "dread", "then": "afraid"},
        {"when": {"state": "start"}, "then": "never"},
        {"when": {"state": "afraid"}, "feel": "wonder", "then": "start"},
    ]
    world = lane()
    ann = world.add("ann", at=(0, 0), psyche=w.Psyche(triggers=triggers))
    seen = []
    for held in (None, None, "grief", None):
        world.set("ann", emotion=held)
        world.step()
        seen.append((ann.mood, ann.emotion))
    assert seen == [("afraid", "dread"), ("start", "wonder"), ("afraid", "grief"), ("start", "wonder")]


def test_a_cue_surfaces_episodes_by_their_recall_weight():
    ann = lane().add("ann", at=(0, 0), psyche=True)
    for event, motif, weight in (
        ("often", "mill", 4),
        ("seldom", "mill", 1),
        ("buried", "mill", 0),
        ("other", "rye", 9),
    ):
        ann.remember(event, motif=motif, recall_weight=weight)
    drawn = [ann.recall("mill")[0].episode.event for _ in range(200)]
    assert set(drawn) == {"often", "seldom"} and 140 < drawn.count("often") < 180
    assert ann.recall("well") == []


def test_rules_that_tie_take_turns_within_a_character():
    rules = [{"rule_id": name, "trigger_motifs": [], "mutation": {}} for name in "ab"]
    ann = lane(rules=rules).add("ann", at=(0, 0), psyche=True)
    ann.remember("woke")
    assert [ann.recall()[0].applied[0] for _ in range(3)] == ["a", "b", "a"]


VOICES = {
    "plain": {"kinds": ["Fact"]},
    "fearful": {"kinds": ["Faith"], "motifs": "night", "emotions": "dread"},
}
LOOKS = {
    "mill": [{"says": {"plain": "p", "fearful": "f"}}] * 10
    + [{"known": {"burning": True}, "says": {"*": "{Subject} burns."}}]
}


def test_the_lens_blends_by_degrees_and_changes_nothing_that_is_so():
    world = lane(voices=VOICES, looks=LOOKS)
    ann = world.add("ann", at=(0, 0), senses=SENSES, psyche={"beliefs": "Plain.Fact.Rats"})
    assert str(ann.view_of("ann")) == ""
    world.add("barn", at=(1, 0), tags=["mill"], burning=False)
    world.step()
    facts, fearful = ann.facts("barn"), [str(ann.view_of("barn")).count("f")]
    for change in (
        lambda: ann.remember("woke", motif="night", salience=1),
        lambda: ann.believe("Old.Faith.Ghost"),
        lambda: world.set("ann", emotion="dread"),
    ):
        change()
        fearful.append(str(ann.view_of("barn")).count("f"))
        assert abs(fearful[-1] / 10 - ann.lens.shares["fearful"]) <= 0.05
    assert fearful == sorted(set(fearful)) and fearful[0] > 0 and fearful[-1] < 10
    assert {each.source for each in ann.lens.influences} == {"episode", "belief", "emotion"}
    assert ann.facts("barn") == facts
    world.set("barn", burning=True)
    digest = world.digest()
    assert "burns" not in str(ann.view_of("barn")) and world.digest() == digest
    world.step()
    assert str(ann.view_of("barn", {"plain": 1})) == "p " * 10 + "Barn burns."


def test_a_name_used_again_has_none_of_the_old_inner_life():
    world = lane(triggers=[GLIMPSE])
    world.add("thief", at=(1, 0), tags=["intruder"])
    for _ in range(2):
        ann = world.add("ann", at=(0, 0), senses=SENSES, psyche=True)
        assert (ann.emotion, ann.episodes(), ann.beliefs()) == ("clarity", [], [])
        world.step()
        assert len(ann.episodes()) == 1
        ann.believe("Mine", "The thief is my brother.", kind="Fact")
        world.remove("ann")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda world: world.set("ann", emotion="glee"), "unknown emotion 'glee'"),
        (
            lambda world: world.set("ann", psyche={"beliefs": "Old.Faith.Goat"}),
            "did you mean 'Old.Faith.Ghost'",
        ),
        (lambda world: world.set("ann", psyche={"temperament": {"calm": 1}}), "unknown voice 'calm'"),
        (
            lambda world: world.set("ann", psyche={"triggers": [{"when": {"at": "inn"}}]}),
            "no place called 'inn'",
        ),
        (
            lambda world: world.set("ann", psyche={"triggers": [{"when": {"sees": "a", "hears": "b"}}]}),
            "one thing",
        ),
        (
            lambda world: world.set("ann", psyche={"triggers": [{"when": {"sees": {"predicate": "hue"}}}]}),
            "predicate 'hue'",
        ),
        (lambda world: world.set_culture({"emotions": {"glee": 1}}), "may be in use"),
        (lambda world: world["ann"].believe("Mine"), "Give a new one its rhetoric"),
        (lambda world: world["ann"].recall(number=4), "no episode numbered 4"),
        (lambda world: world["ann"].why_believes("Old.Faith.Ghost"), "has no belief"),
        (lambda world: world["ann"].lens, "this world has none"),
        (lambda world: world.choose("go"), "no saga"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, words):
    world = lane()
    world.add("ann", at=(0, 0), psyche=True)
    digest = world.digest()
    with pytest.raises(w.WittingError, match=words):
        call(world)
    assert world.digest() == digest


def test_a_storyteller_cannot_tell_that_its_listener_is_deaf():
    def evening(senses):
        world = w.World(w.Grid.from_text("..."), dt=1)
        world.add("ann", at=(0, 0), mind=w.Storyteller(interval=1)).remember("the flood")
        bob = world.add("bob", at=(2, 0), senses=senses)
        return [repr(world.step()["ann"]) for _ in range(6)], len(bob.beliefs())

    (told, learnt), (told_in_vain, not_learnt) = evening([w.Hearing()]), evening([w.Sight()])
    assert told == told_in_vain and (learnt, not_learnt) == (1, 0)


def test_why_passes_over_a_belief_that_is_told_of_a_numbered_thing():
    world = w.World(w.Grid.from_text(".."))
    world.add(7, at=(0, 0), senses=[w.Hearing()], psyche=True)
    bob = world.add("bob", at=(0, 0), senses=[w.Hearing()])
    bob.believe("Town.Faith.Ghost", "The mill is haunted.")
    world.tell(7, "bob", 7, "belief", "hello")
    world.step()
    assert [each.identifier for each in bob.beliefs()] == ["Town.Faith.Ghost"]
    assert world.why("bob").beliefs == []


def test_an_aspect_that_needs_what_is_not_known_is_left_out():
    world = w.World(w.Grid.from_text("..."), dt=1)
    looks = [{"says": {"*": "A bush."}}, {"says": {"*": "It has {food_value} berries."}}]
    world.set_culture({"voices": {"plain": {}}, "looks": {"bush": looks}})
    ann = world.add("ann", at=(0, 0), senses=["sight"], psyche=True)
    world.add("bush", at=(2, 0))
    world.step()
    assert str(ann.view_of("bush")) == "A bush."
    world.set("bush", food_value=3)
    world.step()
    assert str(ann.view_of("bush")) == "A bush. It has 3 berries."
