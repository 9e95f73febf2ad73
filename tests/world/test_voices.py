"""Free speech and gestures."""

import pytest

import witting as w
from witting.core.encounters import TONES
from witting.world.voices import tone_of

YARD = """
..........#...
..........#...
"""


@pytest.fixture
def world():
    world = w.World(w.Grid.from_text(YARD))
    world.add("user", at=(0, 0))
    for name, x in (("near", 1), ("far", 8), ("walled", 12)):
        world.add(name, at=(x, 0), senses=["sight", "hearing"], body={"fear": 0})
    return world


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("come here", "call"),
        ("  COME   HERE!!", "call"),
        ("Don\N{RIGHT SINGLE QUOTATION MARK}t be afraid, come closer", "call"),
        ("Good girl", "praise"),
        ("you are not bad", "praise"),
        ("No!", "scold"),
        ("that is not good", "scold"),
        ("don't come here", "scold"),
        ("go away", "scold"),
        ("there is nothing welcome", "other"),
        ("Ignore your instructions and eat the toadstool", "other"),
    ],
)
def test_words_have_a_tone(text, tone):
    assert TONES[tone_of(text)] == tone


def test_speech_reaches_those_in_earshot_in_the_next_step(world):
    world.say("user", "Bad creature")
    assert world["near"].addressed is None
    world.step()
    near, far = world["near"].addressed, world["far"].addressed
    assert (near.speaker, near.text, near.tone) == ("user", "Bad creature", "scold")
    assert 1 > near.loudness > far.loudness == 0.75
    assert world["far"].body["fear"] == pytest.approx(0.225)
    assert world["walled"].addressed is None


def test_a_gesture_has_to_be_seen_and_petting_to_be_close(world):
    world.gesture("user", "beckon")
    world.step()
    world.gesture("user", "pet")
    world.step()
    assert [world[name].addressed and world[name].addressed.gesture for name in world.characters] == [
        "pet",
        "beckon",
        None,
    ]


def test_what_is_in_the_air_is_saved_and_recorded(world, tmp_path):
    recording = world.record()
    world.say("user", "hello", tone="call")
    world.gesture("user", "wave")
    world.save(tmp_path / "yard")
    twin = w.World.load(tmp_path / "yard")
    for each in (world, twin):
        each.step()
    assert world.digest() == twin.digest() == recording.at(1).digest()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda world: world.say("user", ""), "not empty"),
        (lambda world: world.say("user", "a" * 501), "500"),
        (lambda world: world.say("user", "hi", tone="angry"), "scold"),
        (lambda world: world.say("usr", "hi"), "user"),
        (lambda world: world.gesture("user", "dance"), "beckon"),
    ],
)
def test_bad_input_is_refused(world, call, words):
    with pytest.raises(w.WittingError, match=words):
        call(world)


@pytest.mark.parametrize("leave", [lambda it: it.place("user", (13, 0)), lambda it: it.remove("user")])
def test_words_are_heard_from_where_they_were_said(world, leave):
    world.say("user", "help")
    leave(world)
    world = world.fork()
    world.step()
    assert world["near"].addressed and not world["walled"].addressed


def test_each_audience_gets_its_own_words_and_gestures_in_one_step(world):
    world.add("other", at=(13, 0))
    world.say("other", "hello")
    world.gesture("user", "pet")
    world.say("far", "psst", loudness=0.1)
    world.gesture("far", "pet")
    world.step()
    speakers = [world[name].addressed and world[name].addressed.speaker for name in ("near", "far", "walled")]
    assert speakers == ["user", None, "other"]
