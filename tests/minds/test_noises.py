import pytest

import witting as w

PILLAR = "........\n.##.....\n.##.....\n........"


def by_value(me):
    noise = me.knows("sound:clink")
    return noise and w.Intent("go", to=noise.value)


def by_name(me):
    return w.Intent("go", target="sound:clink")


def by_region(me):
    if me.heard:
        me.state["noise"] = me.heard[0].region
    return w.Intent("go", to=me.state["noise"])


def walk(mind, size=1):
    world = w.World(w.Grid.from_text(PILLAR, cell_size=size))
    ann = world.add("ann", at=world.space.centre(3 << 16 | 7), senses=[w.Hearing()], mind=mind)
    world.sound(at=(0, 0), kind="clink")
    world.run(seconds=8)
    return ann, world.why("ann").outcome


@pytest.mark.parametrize("size", [1, 16])
@pytest.mark.parametrize("mind", [by_value, by_name, by_region])
def test_a_mind_reaches_a_noise_whose_middle_is_in_a_wall(mind, size):
    ann, outcome = walk(mind, size)
    noise = ann.knows("sound:clink")
    assert outcome == "done"
    assert ann.position in w.Region(noise.value, noise.radius)


def test_any_other_wall_still_cannot_be_walked_to():
    ann, outcome = walk(lambda me: w.Intent("go", to=(1, 1)))
    assert (ann.position, outcome) == ((7, 3), "failed")
