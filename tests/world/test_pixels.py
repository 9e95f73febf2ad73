"""On a grid of pixels, what is left out means as many cells as on any other."""

import pytest

import witting as w

ROOM = "\n".join(["." * 20] * 3)


def room(size):
    world = w.World(w.Grid.from_text(ROOM, cell_size=size))
    return world, [world.space.centre(1 << 16 | x) for x in range(20)]


@pytest.mark.parametrize("size", [1, 32, 0.5])
def test_the_usual_speed_and_ranges_are_in_cells(size):
    world, cells = room(size)
    ann = world.add("ann", at=cells[0], senses=[w.Sight().but(fov=90), "hearing"])
    world.add("near", at=cells[10])
    world.add("far", at=cells[11])
    world.sound(at=cells[16], kind="near")
    world.sound(at=cells[17], kind="far")
    world.step()
    assert ann.perceived == ["near"]
    assert [each.kind for each in ann.heard] == ["near"]
    world.order("ann", w.Intent("go", to=cells[19]))
    world.run(seconds=2)
    assert ann.position == pytest.approx(cells[3])


def test_a_recording_keeps_a_range_given_apart_from_one_left_out(tmp_path):
    world, cells = room(32)
    recording = world.record()
    world.add("ann", at=cells[0], senses=[w.Sight()])
    world.add("bob", at=cells[0], senses=[w.Sight(range=10)])
    world.step()
    recording.save(tmp_path / "run")
    again = w.Recording.load(tmp_path / "run").at(1)
    assert [again[name].senses[0].range for name in ("ann", "bob")] == [320, 10]
    assert again.digest() == world.digest()
