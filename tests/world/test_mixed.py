"""Any mix of changes leaves a world that copies exactly and holds together."""

import contextlib
import random

import pytest

import witting as w
from tests.world.busy import PLUGINS, anywhere, build, forager, look_at_everything, sniff

NAMES = ["ann", "bob", "crate", "apple", "bush", "v0", "v1", "new0", "new1", "new2"]


def some_change(rng, space):
    """A method's name, arguments and keywords. Some do not suit the world as it stands."""
    name, other, at = rng.choice(NAMES), rng.choice(NAMES), anywhere(space, rng)
    eyes = [
        w.Sight(range=rng.choice([0, 3, 40]), doors=True),
        w.Hearing(),
        sniff if space.dims else w.Nearby(),
    ]
    settings = {
        "senses": rng.sample(eyes, rng.randrange(4)),
        "mind": rng.choice([None, forager, w.Wander()]),
        "memory": w.Memory(capacity=rng.choice([0, 2, 200]), refresh=rng.choice([0, 2])),
        "faction": rng.choice([None, "folk", "gang"]),
        "body": {rng.choice(["hunger", "thirst"]): 0.5},
        "food_value": rng.choice([None, 4]),
        "tags": rng.choice([None, ["odd"]]),
        **{flag: rng.random() < 0.6 for flag in ("awake", "closed", "blocks_movement")},
    }
    settings = dict(rng.sample(sorted(settings.items()), rng.randrange(1, 5)))
    if space.dims:
        wall = rng.random() < 0.5
        edits = [{"walkable": wall, "transparent": wall}, {"door": wall}, {"cost": 4}]
        layout = [
            ("edit", [at], rng.choice(edits)),
            ("set_door", [(10, 1)], {rng.choice(["open", "locked"]): wall}),
        ]
    else:
        pair = at, anywhere(space, rng)
        edits = [{"add": f"p{rng.randrange(20)}"}, {"connect": pair, "light": 1}, {"disconnect": pair}]
        layout = [("edit", [], edit) for edit in edits]
    intent = rng.choice(
        [w.Intent("go", to=at), *(w.Intent(kind, target=other) for kind in ("go", "open", "face"))]
    )
    system = rng.choice(["perception", "memory", "minds", "acts", "sight"])
    return rng.choice(
        [
            *layout,
            *[("add", [name, rng.choice([at, other])], settings), ("set", [name], settings)] * 2,
            ("remove", [name], {}),
            ("place", [name, rng.choice([at, other])], {}),
            ("order", [name, intent], {}),
            ("sound", [at], {}),
            ("learn", [name, other, "location", at], {"age": 1}),
            ("forget", [name, other], {}),
            (rng.choice(["enable", "enable", "disable"]), [system], {}),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", ["grid", "places"])
def test_a_world_that_is_copied_and_inspected_keeps_up_with_one_left_alone(kind, seed, tmp_path):
    rng, plain, copied = random.Random(seed), build(kind, seed), build(kind, seed)
    for _ in range(120):
        method, args, keywords = some_change(rng, plain.space)
        before = copied.digest()
        try:
            getattr(copied, method)(*args, **keywords)
        except w.WittingError:
            assert copied.digest() == before
        else:
            getattr(plain, method)(*args, **keywords)
        roll, dt = rng.random(), rng.choice([0, 0.1, 0.4, 3])
        if roll < 0.05:
            copied.save(tmp_path / "save")
            copied = w.World.load(tmp_path / "save", plugins=PLUGINS)
        elif roll < 0.15:
            copied = copied.fork()
        elif roll < 0.25:
            look_at_everything(copied)
        elif roll < 0.8:
            plain.step(dt), copied.step(dt)
    assert copied.digest() == plain.digest()
    for one in map(plain.__getitem__, plain):
        assert one.inside is None or one.position == plain[one.inside].position


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("source", ["callback", "sense", "act", "mind"])
@pytest.mark.parametrize("kind", ["grid", "places"])
def test_users_code_may_change_the_world_in_the_middle_of_a_run(kind, source, seed):
    rng, world, made = random.Random(seed), build(kind, seed), []

    def meddle(*_):
        method, args, keywords = some_change(rng, world.space)
        if method != "disable" and len(made) < 150:
            with contextlib.suppress(w.WittingError):
                getattr(world, method)(*args, **keywords)
                made.append(method)

    if source == "act":
        world.use(w.act(meddle))
    parts = {
        "sense": {"senses": [meddle]},
        "mind": {"mind": meddle},
        "act": {"mind": lambda me: w.Intent("meddle")},
    }
    world.add_many(
        "imp", at=[world["ann"].position] * 2, **parts.get(source, {"mind": lambda me: w.Intent("sound")})
    )
    if source == "callback":
        world.on("outcome", meddle), world.on("heard", meddle)
    world.run(ticks=80)
    assert {"remove", "set", "edit"} <= set(made)
    for name in set(NAMES) - set(world.names):
        fresh = world.add(name, at=world["imp0"].position)
        assert (fresh.facts(), fresh.perceived, fresh.intent, fresh.outcome) == ([], [], None, None)
    made *= 150
    twin = world.fork()
    assert twin.digest() == world.digest()
    if source != "callback":
        twin.run(ticks=10), world.run(ticks=10)
        assert twin.digest() == world.digest()
