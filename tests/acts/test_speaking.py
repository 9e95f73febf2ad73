"""Speech is a sound."""

import pytest

import witting as w

ROOMS = """
......#....
......+....
......#....
"""


def house(**listeners):
    world = w.World(w.Grid.from_text(ROOMS), dt=1)
    world.add("bush", at=(0, 0), food_value=18, tags=["plant"])
    ann = world.add("ann", at=(1, 1), senses=[w.Sight(range=2), w.Hearing()], faction="folk")
    others = [world.add(name, at=at, senses=[w.Hearing(range=4)]) for name, at in listeners.items()]
    world.step()
    return world, ann, *others


def test_whoever_is_in_earshot_learns_it_after_one_step():
    world, ann, bob, cy, far = house(bob=(5, 1), cy=(3, 2), far=(10, 1))
    deaf = world.add("deaf", at=(2, 1), memory=w.Memory())
    asleep = world.add("asleep", at=(2, 1), senses=[w.Hearing()], awake=False)
    events = []
    world.on("told", events.append)
    assert ann.tell("bob", "bush", "food_value")
    assert bob.facts() == []
    world.step()
    assert [len(each.facts()) for each in (bob, cy, far, deaf, asleep)] == [1, 1, 0, 0, 0]
    assert bob.knows("bush", "food_value").tellings == [("ann", "bob", 2, (5, 1))]
    [heard] = cy.heard
    assert (heard.kind, heard.speaker, heard.to, heard.subject) == ("speech", "ann", "bob", "bush")
    assert ann.position in heard.region
    assert ann.heard == far.heard == []
    assert [(each.character, each.data["overheard"]) for each in events] == [("bob", False), ("cy", True)]
    assert str(events[0]) == "ann told bob the food_value of bush: believed"
    world.step()
    assert cy.heard == []


def test_speech_follows_openings():
    for row, heard in (("..#..", False), (".....", True)):
        world = w.World(w.Grid.from_text(f"..#..\n..#..\n{row}"))
        ann = world.add("ann", at=(1, 0), senses=[w.Hearing()])
        bob = world.add("bob", at=(3, 0), senses=[w.Hearing()])
        ann.tell("bob", "ann")
        world.step()
        assert (bob.knows("ann") is not None) == bool(bob.heard) == heard


@pytest.mark.parametrize(("sound", "loudness", "heard"), [(0, 9, False), (0.5, 1, True), (0.5, 0.1, False)])
@pytest.mark.parametrize("private", [False, True])
def test_among_places_it_goes_by_the_links(sound, loudness, heard, private):
    places = w.Places()
    places.add("inn"), places.add("yard")
    places.connect("inn", "yard", light=1, sound=sound)
    world = w.World(places)
    ann, cy, bob = world.add_many("p", at=["inn", "inn", "yard"], senses=[w.Hearing()])
    ann.tell(bob.name, ann.name, loudness=loudness, private=private)
    world.step()
    assert (bool(bob.facts()), bool(cy.facts())) == (heard, not private)


def test_a_noise_beside_speech_still_names_nobody():
    world, ann, bob, cy = house(bob=(3, 1), cy=(3, 2))
    ann.tell("cy", "bush"), world.sound(at=(4, 1), kind="clink")
    world.step()
    for each in (bob, cy):
        assert [(sound.kind, sound.speaker) for sound in each.heard] == [("clink", None), ("speech", "ann")]


def test_what_was_said_is_heard_after_a_save_though_the_speaker_has_gone(tmp_path):
    world, ann, bob, _ = house(bob=(2, 1), cy=(3, 1))
    ann.tell("bob", "bush", private=True), world.step(), bob.tell("cy", "bush")
    world.remove("bob"), world.remove("ann")
    world.save(tmp_path / "air.witting")
    copies = [world, world.fork(), w.World.load(tmp_path / "air.witting")]
    for copy in copies:
        copy.step()
        assert copy["cy"].knows("bush").chain == ["ann", "bob", "cy"]
    assert len({copy.digest() for copy in copies}) == 1


def test_with_nothing_to_say_nothing_is_said():
    world, ann, bob = house(bob=(2, 1))
    assert not bob.tell("ann", "bush")
    world.set("ann", awake=False)
    assert not ann.tell("bob", "bush")
    world.step()
    assert bob.heard == []


def test_a_minds_lie_sends_a_guard_to_the_wrong_room():
    world, ann, guard = house(guard=(3, 1))
    world.add("thief", at=(0, 2), tags=["intruder"])

    def hunt(me):
        wanted = me.facts(tag="intruder", predicate="location")
        return w.Intent("go", to=wanted[0].value) if wanted else None

    world.set("guard", mind=hunt)
    world.set("ann", mind=lambda me: w.Intent("tell", target="guard", subject="thief", value=(10, 0)))
    said = world.step()["ann"]
    assert (said.subject, said.predicate, said.value, said.to, ann.outcome) == (
        "thief",
        "location",
        (10, 0),
        None,
        "done",
    )
    world.run(12)
    assert (guard.position, ann.knows("thief").value) == ((10, 0), (0, 2))


@pytest.mark.parametrize("subject", ["bush", "dragon"])
def test_a_mind_cannot_find_out_what_exists_by_talking(subject):
    world, ann, bob = house(bob=(2, 1))
    world.predicate("temper")
    outcomes = []
    for value in (None, "cross"):
        world.order(
            "bob", w.Intent("tell", target="nobody", subject=subject, predicate="temper", value=value)
        )
        assert world.step()["bob"].value == value
        outcomes.append(bob.outcome)
    world.run(2)
    assert outcomes == ["failed", "done"]
    assert subject == "bush" or ann.knows(subject, "temper").value == "cross"


def test_a_script_can_tell_and_a_mind_can_share():
    world, _, bob = house(bob=(2, 1))
    world.schedule(3, "tell", name="ann", listener="bob", subject="bush", predicate="food_value")
    world.order("ann", w.Intent("share", subject="bush"))
    world.run(2)
    assert bob.knows("bush", "food_value").learned_at == 3
    assert world.faction("folk").knows("bush").tags == ("plant",)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda ann: ann.tell("bobb", "bush"), "did you mean 'bob'"),
        (lambda ann: ann.tell("bob", "bsh", value=(1, 1)), "did you mean 'bush'"),
        (lambda ann: ann.tell("bob", "bush", "food"), "unknown predicate"),
        (lambda ann: ann.tell("bob", "bush", "food_value", "lots"), "must be a number"),
        (lambda ann: ann.tell("bob", "bush", value=(99, 0)), "the location"),
        (lambda ann: ann.tell("bob", "bush", "food_value", gone=True), "goes with a location"),
        (lambda ann: ann.tell(None, "bush", private=True), "needs a listener"),
        (lambda ann: ann.tell("faction:folk", "bush"), "share"),
        (lambda ann: ann.tell("bob", "bush", loudness=-1), "loudness"),
    ],
)
def test_a_bad_telling_is_refused_and_changes_nothing(call, words):
    world, ann, _ = house(bob=(2, 1))
    before = world.digest()
    with pytest.raises(w.WittingError, match=words):
        call(ann)
    assert world.digest() == before


def test_bad_intents_and_speakers_are_refused():
    world, _, bob = house(bob=(2, 1))
    for call, words in (
        (lambda: bob.share("bush"), "no faction"),
        (lambda: world.tell("bush", "bob", "ann"), "no memory"),
        (lambda: world.order("bob", w.Intent("tell", "ann", subject="bush")), "listener is target="),
        (lambda: world.order("bob", w.Intent("wait", subject="bush")), "for tell and share"),
        (lambda: world.order("bob", w.Intent("consume", target="bush", what="fod")), "did you mean 'food'"),
    ):
        with pytest.raises(w.WittingError, match=words):
            call()


def test_each_deed_is_announced_but_standing_at_a_goal_only_once():
    world, *_ = house(bob=(2, 1))
    events = []
    world.on("outcome", events.append)
    world.set("ann", mind=lambda me: w.Intent("sound"))
    world.set("bob", mind=lambda me: w.Intent("go", to=(3, 1)))
    world.run(4)
    assert sorted(event.character for event in events) == ["ann"] * 4 + ["bob"]


@pytest.mark.parametrize("leave", [lambda it: it.set("ann", faction="foes"), lambda it: it.remove("ann")])
def test_a_report_goes_to_the_faction_that_its_speaker_had(leave):
    world, ann = house()
    world.add("foe", at=(10, 0), senses=[w.Hearing()], faction="foes")
    ann.share("bush")
    leave(world)
    world.step()
    assert [fact.subject for fact in world.faction("folk").facts()] == ["bush"]
    assert world.faction("foes").facts() == []
