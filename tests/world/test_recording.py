import numpy as np
import pytest

import witting as w
from tests.world import busy
from witting.world.recording import Recording


def idler(me):
    return w.Intent("face", facing=me.state.get("facing", 0))


@w.act
def wave(character, intent, world):
    world.sound(character.position, kind="wave")
    return "done"


PLUGINS = [wave, *busy.PLUGINS, idler]


def host(world, rng, crowd):
    """Makes one of every kind of input, in turn."""
    grid, tick = world.space.dims, world.ticks

    def spot():
        return (int(rng.integers(9)), int(rng.integers(5, 7))) if grid else f"p{rng.integers(8)}"

    def place_crowd():
        positions = np.array([spot() for _ in crowd])
        crowd.place(positions, facing=rng.random(len(crowd)) * 360)
        positions[:] = positions[0]

    def write_state():
        world[f"idler{tick - 1}"].state["facing"] = 90

    inputs = [
        lambda: world.add(f"idler{tick}", spot(), senses=[w.Sight(range=3), busy.smell], mind=idler),
        write_state,
        lambda: world.add_many(f"stone{tick}_", (spot() for _ in range(2)), tags={"grey", "cold"}),
        lambda: world.remove(f"stone{tick - 1}_0"),
        lambda: world.place("ann", spot(), facing=np.float32(12.3)),
        lambda: world.set("bush", food_value=tick),
        lambda: world.predicate(f"mark{tick}", decay_time=9, sensed_by=[busy.smell]),
        lambda: world.use(wave),
        lambda: world.order("bob", w.Intent("wave")),
        lambda: world.learn("ann", "bush", "food_value", 2, age=1),
        lambda: world["bob"].learn("apple", "location", spot(), tags=["red"]),
        lambda: world.faction("folk").learn("apple", "food_value", tick),
        lambda: world.faction("folk").forget("bush"),
        lambda: world.forget("ann", "bush"),
        lambda: world.sound(spot(), 2, "bang"),
        lambda: world.set_door((10, 1), open=tick % 2) if grid else None,
        lambda: world.edit((15, 0), walkable=tick % 2) if grid else world.edit(add=f"new{tick}"),
        lambda: world.disable("hearing"),
        lambda: world.schedule(world.time + 1, "set", name="v1", mind=w.Wander(call_every=2)),
        lambda: world.enable("hearing"),
        lambda: world.order("v0", w.Intent("go", to=spot())),
        lambda: world.report(world["v0"].intent, "failed"),
        place_crowd,
        lambda: crowd.set(speed=rng.random(len(crowd)) + 1, memory=w.Memory(capacity=5)),
        lambda: None,
    ]
    inputs[tick % len(inputs)]()


def recorded(kind="grid", seed=0, ticks=60, **options):
    world, rng = busy.build(kind, seed), np.random.default_rng(seed)
    world.on("heard", lambda event: world.set("apple", food_value=world["apple"].food_value + 1))
    crowd = world.crowd([f"v{i}" for i in range(6)])
    recording, digests = world.record(**options), [world.digest()]
    for _ in range(ticks):
        host(world, rng, crowd)
        world.step(0.25 if rng.random() < 0.3 else None)
        digests.append(world.digest())
    return world, recording, digests


@pytest.mark.parametrize("kind", ["grid", "places"])
def test_every_tick_is_rebuilt_exactly_also_from_a_file(kind, tmp_path):
    _, recording, digests = recorded(kind, every=16)
    recording.save(tmp_path / "run")
    for each in (recording, Recording.load(tmp_path / "run", PLUGINS)):
        assert (each.first, each.last) == (0, 60)
        assert [each.at(tick).digest() for tick in range(61)] == digests


@pytest.mark.parametrize("kind", ["grid", "places"])
def test_the_inputs_take_a_fresh_world_to_the_same_end(kind):
    world, recording, digests = recorded(kind)
    world.sound(world["ann"].position)
    fresh = busy.build(kind)
    recording.replay(fresh, until=31)
    assert fresh.digest() == digests[31]
    recording.replay(fresh)
    assert fresh.digest() == world.digest() == recording.at(60, inputs=True).digest() != digests[60]
