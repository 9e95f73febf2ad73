"""What a creature makes of what it hears."""

import pytest

import witting as w


def heeded(speak):
    world = w.World(w.Grid.from_text("." * 40), dt=0.2)
    world.add("ball", at=(3, 0), tags=["toy"], responses={"push": {}})
    world.add("ann", at=(1, 0))
    near, far = (world.add(name, at=(x, 0), mind=w.Brain()) for name, x in (("near", 0), ("far", 39)))
    speak(world)
    world.step()
    assert far.mind.status.verb == {}
    return near.mind.status.verb, near.mind.status.noun


@pytest.mark.parametrize("words", ["push toy", "Push the toy in the corner!", '"Get up" - no, push toy'])
def test_words_are_heard_from_a_sound_or_a_speaker_even_with_a_drives_name_among_them(words):
    expected = {"get" if "Get" in words else "push": 1}, {"toy": 1}
    assert heeded(lambda world: world.sound(at=(1, 0), kind=words)) == expected
    assert heeded(lambda world: world.say("ann", words)) == expected


def test_advice_on_a_drive_that_it_lacks_is_not_taken():
    assert heeded(lambda world: world.say("ann", "pain: push toy")) == ({}, {})
