import math

import numpy as np
import pytest

import witting as w


def yard(ambient=1, dt=0.1, thief=(10, 5), **sight):
    world = w.World(w.Grid(np.ones((11, 30), bool)), dt=dt, lighting={"ambient": ambient})
    world.add("thief", at=thief)
    return world, world.add("ann", at=(0, 5), senses=[w.Sight(**{"range": 20} | sight)])


def sees_thief(world):
    world.step()
    return "thief" in world["ann"].perceived


def time_to_notice(world):
    while not sees_thief(world):
        assert world.time < 60
    return world.time


def test_darkness_hides_and_a_lamp_reveals():
    world, _ = yard(ambient=0)
    assert not sees_thief(world)
    world.add("lamp", at=(12, 5), light_radius=4)
    assert sees_thief(world)
    assert world.light[5, 8:14].tolist() == [0, 0.25, 0.5, 0.75, 1, 0.75]
    world.set("lamp", brightness=0.3)
    assert not sees_thief(world)
    world.set_light(0.05001)
    assert sees_thief(world)


def test_close_range_overrides_darkness_and_night_eyes_need_no_light():
    assert sees_thief(yard(ambient=0, thief=(1, 6))[0])
    assert not sees_thief(yard(ambient=0, thief=(1, 6), close_range=1)[0])
    assert sees_thief(yard(ambient=0, min_light=0)[0])


def test_walls_doors_and_lids_cast_shadows():
    world = w.World(w.Grid.from_text("...+..."), lighting=w.Lighting(ambient=0))
    world.add("ann", at=(6, 0), senses=[w.Sight()])
    world.add("box", at=(0, 0), closed=False)
    world.add("lamp", at="box", light_radius=10)
    lit = []
    for change in (
        lambda: None,
        lambda: world.set_door((3, 0), open=True),
        lambda: world.set("box", closed=True),
    ):
        change()
        world.step()
        lit.append(int(np.count_nonzero(world.light)))
    assert lit == [4, 7, 0]


@pytest.mark.parametrize("seed", range(5))
def test_light_agrees_with_a_plain_sum_as_lamps_move_and_less_of_it_never_shows_more(seed):
    rng = np.random.default_rng(seed)
    grid = w.Grid(rng.random((16, 16)) > 0.2)
    world, radii = w.World(grid, lighting={"ambient": 0.1}), rng.uniform(1, 9, 5)
    lamps = world.add_many("lamp", at=rng.uniform(0, 15, (5, 2)), light_radius=radii, brightness=0.6)
    ann = world.add("ann", at=(8, 8), senses=[w.Sight()])
    for _ in range(4):
        world.place(f"lamp{rng.integers(5)}", rng.uniform(0, 15, 2))
        world.step()
    expected = np.full((16, 16), 0.1)
    for (y, x), _ in np.ndenumerate(expected):
        for at, radius in zip(lamps.positions, radii, strict=True):
            expected[y, x] += 0.6 * max(1 - math.dist(at, (x, y)) / radius, 0) * grid.sees(at, (x, y))
    assert world.light == pytest.approx(np.minimum(expected, 1), abs=1e-3)
    for dimmer in (
        lambda: lamps.set(brightness=0.3),
        lambda: world.set_light(0),
        lambda: world.set("ann", senses=[w.Sight(range=4)]),
    ):
        before = ann.sight.mask
        dimmer()
        world.step()
        assert not (ann.sight.mask & ~before).any()


def test_concealment_and_cover_take_their_share_off_the_range():
    world, ann = yard()
    world.set("thief", concealment=0.5)
    assert sees_thief(world)
    world.add("hedge", at=(10, 5), cover=0.6)
    assert not sees_thief(world)
    assert ann.perceived == ["hedge"]
    assert not ann.sight.mask[5, 10] and ann.sight.mask[5, 11]
    world.place("ann", (6, 5))
    assert sees_thief(world)


def test_the_edge_of_vision_is_shorter_and_slower():
    cones = {"fov": 60, "peripheral_fov": 200}
    assert [sees_thief(yard(thief=at, **cones)[0]) for at in [(15, 5), (0, 10), (8, 0)]] == [True, True, True]
    assert not sees_thief(yard(thief=(8, 0), range=18, **cones)[0])
    assert not sees_thief(yard(thief=(0, 10), fov=60)[0])
    ahead, aside = (
        time_to_notice(yard(dt=0.01, thief=at, notice_time=1, **cones)[0]) for at in [(5, 5), (0, 10)]
    )
    assert aside == pytest.approx(2 * ahead, abs=0.03)


@pytest.mark.parametrize("dt", [0.01, 0.05, 0.25])
def test_noticing_takes_the_delay_and_then_longer_in_poor_light(dt):
    def taken(ambient, **sight):
        return time_to_notice(yard(ambient, dt, **sight)[0]) - dt

    assert taken(1) == pytest.approx(0)
    assert taken(1, reaction_delay=0.5) == pytest.approx(0.5)
    assert taken(1, reaction_delay=0.5, notice_time=0.75) == pytest.approx(1.5)
    assert taken(0.5, reaction_delay=0.5, notice_time=0.75) == pytest.approx(2.5)


def test_a_missed_pass_resets_the_delay_but_readiness_outlasts_a_brief_gap():
    world, ann = yard(reaction_delay=0.3, fade_time=1)

    def show(ticks, hidden=False):
        world.place("thief", (29, 5) if hidden else (10, 5))
        return [sees_thief(world) for _ in range(ticks)]

    assert not any(show(3) + show(1, hidden=True) + show(3))
    assert ann.knows("thief") is None
    assert show(1) + show(5, hidden=True) + show(1) == [True, *[False] * 5, True]
    assert not any(show(11, hidden=True) + show(3))


def test_each_target_has_its_own_meter_with_an_event_at_each_level():
    world, ann = yard(notice_time=0.75, fade_time=2)
    events = []
    world.on(
        "awareness",
        lambda event: events.append((event.time, event.subject, event.data["level"], event.data["rising"])),
    )
    world.run(seconds=0.7)
    world.add("cat", at=(0, 5))
    world.step()
    assert ann.awareness == pytest.approx({"thief": 0.7, "cat": 0})
    assert (ann.glimpses[0].position, ann.perceived) == ((10, 5), [])
    world.remove("cat")
    world.run(seconds=0.4)
    world.remove("thief")
    world.run(seconds=3)
    assert [event[1:] for event in events] == [
        ("thief", 0.5, True),
        ("thief", 1, True),
        ("thief", 1, False),
        ("thief", 0.5, False),
    ]
    assert [event[0] for event in events] == pytest.approx([0.6, 1.1, 1.3, 2.3], abs=0.101)
    assert ann.awareness == {}


def test_a_spot_is_found_empty_only_where_its_subject_would_have_been_made_out():
    world, ann = yard()
    world.step()
    world.set_light(0)
    world.remove("thief")
    world.step()
    assert ann.knows("thief").gone_at is None
    world.set_light(1)
    world.step()
    assert ann.knows("thief").gone_at == 0.3


def test_hiding_on_the_spot_looks_the_same_as_leaving_but_waiting_to_be_noticed_does_not():
    hidden, left, slow = yard()[0], yard()[0], yard(reaction_delay=1)[0]
    for world in (hidden, left, slow):
        world["ann"].learn("thief", "location", (10, 5))
    hidden.set("thief", concealment=1)
    left.remove("thief")
    for world in (hidden, left, slow):
        world.step()
    assert [world["ann"].knows("thief").gone_at for world in (hidden, left, slow)] == [0.1, 0.1, None]


def test_a_disguise_fools_those_who_do_not_read_what_gives_it_away():
    world, ann = yard()
    world.predicate("wearing")
    world.predicate("boots", sensed_by=[])
    world.set("thief", tags=["intruder"], appears=["servant"], wearing="apron", boots="muddy")
    steward = world.add(
        "steward", at=(0, 0), senses=[w.Sight(range=20, reads=["boots"])], memory=w.Memory(refresh=60)
    )
    world.step()
    assert not ann.facts(tag="intruder")
    assert {fact.predicate: fact.value for fact in ann.facts(tag="servant")} == {
        "location": (10, 5),
        "wearing": "apron",
    }
    assert [fact.predicate for fact in steward.facts("thief")] == ["location", "boots"]
    world.set("steward", senses=[w.Sight(range=20)])
    world.step()
    assert steward.knows("thief", "wearing").value == "apron"
    with pytest.raises(w.WittingError, match="did you mean 'boots'"):
        world.set("ann", senses=[w.Sight(reads=["bots"])])


def test_among_places_a_lamp_lights_its_place_and_noticing_takes_time():
    places = w.Places()
    places.add("hall")
    places.add("cellar")
    places.connect("hall", "cellar", light=0.5)
    world = w.World(places, lighting={"ambient": 0})
    world.add("thief", at="cellar")
    ann = world.add("ann", at="hall", senses=[w.Sight(reaction_delay=0.2)])
    bob = world.add("bob", at="hall", senses=[w.Sight()])
    world.run(seconds=1)
    assert (ann.perceived, bob.perceived) == (["bob"], ["ann"])
    world.add("candle", at="thief", light_radius=1)
    world.step()
    assert ("thief" in ann.perceived, "thief" in bob.perceived) == (False, True)
    assert time_to_notice(world) == 1.3


def test_a_world_saved_in_mid_notice_goes_on_the_same_at_any_thread_count(tmp_path):
    rng = np.random.default_rng(0)
    world = w.World(w.Grid(np.ones((90, 90), bool)), lighting={"ambient": 0.1}, threads=1)
    sight = w.Sight(range=5, fov=90, peripheral_fov=200, reaction_delay=0.2, notice_time=0.3, interval=0.15)
    world.add_many(
        "c",
        at=rng.integers(90, size=(4000, 2)),
        senses=[sight],
        mind=w.Wander(),
        light_radius=rng.integers(3, size=4000),
    )
    world.run(ticks=6)
    world.save(tmp_path / "night")
    twin = w.World.load(tmp_path / "night", threads=3)
    assert twin.light.shape == (90, 90)
    for each in (world, twin):
        each.run(ticks=12)
    assert world.metrics()["mean_perceived"] > 1
    assert twin.digest() == world.digest()


@pytest.mark.parametrize(
    "bad", [{"concealment": 1.5}, {"brightness": -1}, {"light_radius": -2}, {"cover": [2.0]}]
)
def test_shares_and_radii_are_bounded(bad):
    with pytest.raises(w.WittingError, match=next(iter(bad))):
        yard()[0].add_many(
            "c",
            at=[(0, 0)],
            **{key: np.asarray(value) if key == "cover" else value for key, value in bad.items()},
        )


@pytest.mark.parametrize("system", ["sight", "perception"])
def test_time_with_sight_switched_off_is_no_watching(system):
    def after(seconds_off):
        world = w.World(w.Grid.from_text("." * 12))
        world.add("thief", at=(8, 0))
        ann = world.add("ann", at=(0, 0), senses=[w.Sight(range=16, reaction_delay=0.3, notice_time=5)])
        world.step()
        world.disable(system)
        world.run(seconds=seconds_off)
        world.enable(system)
        world.run(seconds=1)
        return ann.awareness["thief"]

    assert 0 < after(20) == after(0) < 1
