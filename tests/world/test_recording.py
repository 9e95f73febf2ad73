import contextlib
import inspect

import numpy as np
import pytest

import witting as w
from tests.world import busy
from witting.world import saves
from witting.world.journal import METHODS, set_gate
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
        lambda: world.add(f"idler{tick}", spot(), senses=[w.Sight(range=3), busy.sniff], mind=idler),
        write_state,
        lambda: world.add_many(f"stone{tick}_", (spot() for _ in range(2)), tags={"grey", "cold"}),
        lambda: world.remove(f"stone{tick - 1}_0"),
        lambda: world.place("ann", spot(), facing=np.float32(12.3)),
        lambda: world.set("bush", food_value=tick),
        lambda: world.predicate(f"mark{tick}", decay_time=9, sensed_by=[busy.sniff]),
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
        lambda: world.tell("ann", "bob", "bush", "food_value", 77, loudness=3),
        lambda: world["bob"].share("apple", value=spot()),
        lambda: world.set_light(tick % 3 / 2),
        lambda: crowd.set(gossip=w.Gossip()),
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


def corridor(speed=1.5):
    world = w.World(w.Grid.from_text("." * 30))
    world.add("ann", at=(0, 0), speed=speed, senses=[w.Hearing()])
    return world


def test_every_public_method_is_journalled_or_known_to_change_nothing():
    unchanging = "crowd faction near metrics digest why why_not on off prepare fork record save load get"
    unchanging += " episodes beliefs believes view_of why_remembers why_believes"
    others = {"knows", "facts", "step", "run", "use_model", "tickle", "slap", *unchanging.split()}
    for kind, prefix in {w.World: "", w.Entity: "", w.Faction: "faction.", w.Crowd: "crowd."}.items():
        for name, _ in inspect.getmembers(kind, inspect.isroutine):
            if not name.startswith("_") and name not in others:
                assert prefix + name in METHODS, f"{kind.__name__}.{name}"


def test_inputs_are_the_hosts_calls_and_not_the_scripts_the_minds_or_those_refused():
    world = corridor()
    world.schedule(0.1, "sound", at=(3, 0))
    world.add("bob", at=(1, 0), mind=lambda me: world.sound((4, 0)))
    with world.record() as recording:
        world.run(ticks=2)
        world.place("ann", (2, 0))
        world["ann"].learn("bob", "location", (9, 0))
        with pytest.raises(w.WittingError):
            world.place("nobody", (2, 0))
        world.step(0.5)
    world.remove("bob")
    world.step()
    assert recording.inputs == [
        (2, "place", {"name": "ann", "at": (2, 0)}),
        (2, "learn", {"name": "ann", "subject": "bob", "predicate": "location", "value": (9, 0)}),
        (2, "step", {"dt": 0.5}),
    ]
    assert (recording.last, recording.running) == (3, False)


def test_a_rebuilt_world_is_independent():
    world, recording, digests = recorded(ticks=20, every=10)
    past = recording.at(10)
    past.remove("ann")
    past.run(ticks=3)
    assert recording.at(10).digest() == digests[10] and world.digest() == digests[20]


def test_recording_changes_nothing():
    world, rng = busy.build(), np.random.default_rng(0)
    world.on("heard", lambda event: world.set("apple", food_value=world["apple"].food_value + 1))
    crowd = world.crowd([f"v{i}" for i in range(6)])
    for _ in range(60):
        host(world, rng, crowd)
        world.step(0.25 if rng.random() < 0.3 else None)
    assert world.digest() == recorded(every=7)[2][-1]


def test_seeking_takes_no_more_steps_in_a_long_run():
    calls, world = [], corridor()
    world.set("ann", mind=lambda me: calls.append(me.time))
    recording = world.record(every=50)
    world.run(ticks=3000)
    for tick in (49, 2999):
        calls.clear()
        recording.at(tick)
        assert len(calls) == 49


def test_past_its_limit_the_oldest_ticks_go_but_their_inputs_still_replay():
    world = corridor()
    recording = world.record(every=10, megabytes=0.5)
    world.order("ann", w.Intent("go", to=(29, 0)))
    world.run(ticks=400)
    assert recording.megabytes <= 0.5 and 0 < recording.first < 390
    with pytest.raises(w.WittingError, match=f"from {recording.first} to 400"):
        recording.at(0)
    recording.replay(fresh := corridor())
    assert fresh.digest() == world.digest()


def test_inputs_go_too_once_they_crowd_the_limit():
    world = corridor()
    recording = world.record(every=10, megabytes=0.5)
    for tick in range(2000):
        world.place("ann", (tick % 30, 0))
        world.step()
    assert recording.megabytes <= 0.5 and recording.at(1995)["ann"].position == (1994 % 30, 0)
    with pytest.raises(w.WittingError, match="that world is at tick 0"):
        recording.replay(corridor())


def test_the_same_inputs_under_another_setting_give_another_outcome():
    world = corridor()
    recording = world.record()
    world.order("ann", w.Intent("go", to=(29, 0)))
    world.run(seconds=4)
    recording.replay(quick := corridor(speed=3))
    assert (world["ann"].position[0], quick["ann"].position[0]) == pytest.approx((6, 12))


def test_an_input_that_another_world_refuses_raises_or_is_returned():
    world = corridor()
    world.add("coin", at=(1, 0))
    recording = world.record()
    world.step(), world.remove("coin"), world.step()
    with pytest.raises(w.WittingError, match="cannot replay remove at tick 1"):
        recording.replay(corridor())
    other = corridor()
    assert [entry.name for entry, _ in recording.replay(other, strict=False)] == ["remove"]
    assert other.ticks == 2


def test_a_world_with_its_own_callbacks_can_leave_out_the_recorded_ones():
    def build():
        world = corridor()
        world.set("ann", mind=idler)
        world.on("heard", lambda event: world.add(f"echo{world.ticks}", at=(5, 0)))
        world.on("heard", lambda event: world["ann"].state.update(facing=world.ticks))
        return world

    world = build()
    recording = world.record()
    world.sound((1, 0))
    world.run(ticks=3)
    recording.replay(fresh := build(), callbacks=False)
    assert "echo1" in world and fresh.digest() == world.digest() == recording.at(3).digest()


def test_a_step_in_which_a_mind_failed_is_rebuilt_too():
    world = corridor()
    world.set("ann", mind=lambda me: 1 / 0 if me.time == 0.2 else w.Intent("go", to=(9, 0)))
    recording = world.record()
    with pytest.raises(w.UserCodeError):
        world.run(ticks=5)
    world.run(ticks=3)
    assert recording.at(5).digest() == world.digest()


def test_a_branch_shares_the_past_and_has_its_own_future():
    _, recording, digests = recorded(ticks=30, every=8)
    world, branch = recording.branch(20)
    world.remove("bob")
    world.run(ticks=15)
    assert (branch.at(13).digest(), branch.at(35).digest()) == (digests[13], world.digest())
    assert recording.last == 30 and recording.at(30).digest() == digests[30]


def test_a_gate_is_held_round_each_input_and_step():
    world, entered = corridor(), []

    class Gate(contextlib.nullcontext):
        def __enter__(self):
            entered.append(world.ticks)

    set_gate(world, Gate())
    world.record().stop()
    world.step(), world.place("ann", (1, 0)), world.fork().step()
    set_gate(world, None)
    world.step()
    assert entered == [0, 1]


def test_saves_and_recordings_are_told_apart(tmp_path):
    world = corridor()
    world.record().save(tmp_path / "run")
    world.save(tmp_path / "save")
    (tmp_path / "text").write_text("PK")
    kinds = [Recording.is_file(tmp_path / name) for name in ("run", "save", "text", "absent", "")]
    assert kinds == [True, False, False, False, False]
    with pytest.raises(w.SaveError, match=r"is a recording, not a save; Recording\.load"):
        w.World.load(tmp_path / "run")
    with pytest.raises(w.SaveError, match=r"is a save, not a recording; World\.load"):
        Recording.load(tmp_path / "save")


def test_functions_in_inputs_need_names_and_plugins(tmp_path):
    world = corridor()
    recording = world.record()
    world.set("ann", mind=idler)
    recording.save(tmp_path / "run")
    with pytest.raises(w.SaveError, match="'idler' is not among the plugins"):
        Recording.load(tmp_path / "run")
    world.set("ann", mind=lambda me: None)
    with pytest.raises(w.SaveError, match="the input set at tick 0: <lambda> has no name"):
        recording.save(tmp_path / "run")
    assert len(Recording.load(tmp_path / "run", [idler]).inputs) == 1


@pytest.mark.parametrize(
    "damage",
    [
        {"inputs": [[1, "save", {"dict": [["path", "elsewhere"]]}]]},
        {"inputs": [[99, "remove", {"dict": [["name", "ann"]]}]]},
        {"inputs": [[1, "remove", {"pickle": ""}]]},
        {"inputs": [[1, "step", {"dict": []}]]},
        {"inputs": [[1, "crowd.set", {"dict": []}]]},
        {"inputs": [[1, "faction.add", {"dict": [["name", "x"]]}]]},
        {"snapshots": {}},
        {"last": -1},
    ],
)
def test_a_file_that_makes_no_sense_is_refused_by_name(damage, tmp_path):
    path = tmp_path / "run"
    corridor().record().save(path)
    saves.write(saves.read(path, saves.RECORDING) | damage, path, saves.RECORDING)
    with pytest.raises(w.SaveError, match="run is damaged"):
        Recording.load(path)


def test_a_cut_file_is_refused(tmp_path):
    corridor().record().save(path := tmp_path / "run")
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(w.SaveError, match="is damaged, or is not a Witting recording"):
        Recording.load(path)


def test_what_minds_keep_counts_towards_the_limit():
    world = corridor()
    world.set("ann", mind=idler)
    world["ann"].state["diary"] = list(range(50_000))
    assert world.record().megabytes > 1


def test_a_loaded_recording_keeps_its_spacing_and_its_limit(tmp_path):
    w.World(w.Grid.from_text("..")).record(every=2, megabytes=0).save(tmp_path / "a")
    world, recording = w.Recording.load(tmp_path / "a").branch(0)
    world.run(ticks=10)
    assert recording.first == 8


def test_a_recording_from_another_release_loads_with_a_warning(tmp_path, monkeypatch, caplog):
    w.World(w.Grid.from_text("..")).record().save(tmp_path / "a")
    w.Recording.load(tmp_path / "a")
    assert "may rebuild" not in caplog.text
    monkeypatch.setattr("witting.world.saves.VERSION", "9.0")
    assert w.Recording.load(tmp_path / "a").last == 0
    assert "this is 9.0, which may rebuild" in caplog.text
