"""What frames hold, and what making them leaves alone."""

import base64
import threading
from types import SimpleNamespace

import numpy as np
import pytest

import witting as w
from witting.scenario import bundled_names
from witting.workbench import overlays
from witting.workbench.bench import Bench
from witting.workbench.commands import replay
from witting.workbench.frames import Viewer
from witting.workbench.look import View
from witting.workbench.placing import place_points
from witting.workbench.run import HostedRun, Run
from witting.workbench.source import Source
from witting.workbench.steering import Steering


def frame_of(run, **view):
    source = Source("test", run.scenario)
    bench = SimpleNamespace(id="", source=source, run=run, runs=[run], fault=None)
    bench.stop = lambda error: pytest.fail(repr(error))
    bench.playing, bench.speed, bench.rate, bench.pace, sent = False, 1, 0, 0, []
    viewer = Viewer(sent.append)
    viewer.look(View(**view))
    viewer.show(bench)
    return sent[0]["parts"]


def whole(field, grid):
    values = np.frombuffer(base64.b64decode(field["values"]), np.uint8).reshape(field["height"], -1)
    full = np.zeros((grid.height, grid.width), np.uint8)
    full[field["y"] : field["y"] + len(values), field["x"] : field["x"] + field["width"]] = values
    return full


@pytest.mark.parametrize("name", bundled_names())
def test_looking_at_a_run_and_its_past_changes_nothing(name):
    source, control = Source.open(name), w.load_scenario(name)
    run = Run(source.world, "", source.scenario)
    panels = frame_of(run)["panel"]["names"]
    for tick in range(120):
        run.advance()
        control.step()
        if tick % 10 == 0:
            names, panel = run.head.names, panels[tick // 10 % len(panels)]
            frame_of(run, panel=panel, subject=names[tick // 10 % len(names)])
    live = frame_of(run, panel="mind")
    assert run.head.digest() == control.digest()
    run.advance()
    run.seek(120)
    past = frame_of(run, panel="mind")
    assert [part for part in live if past[part] != live[part] and part != "marks"] == ["status"]


def test_cones_and_light_are_the_arrays_that_sight_used():
    world = w.load_scenario("watch")
    world.run(ticks=30)
    frame = frame_of(Run(world, ""), character="osric", overlays_off=["sound"])
    light, cones = (whole(field, world.space) for field in frame["fields"])
    assert np.array_equal(cones == 255, world["osric"].sight.mask)
    assert np.array_equal(whole(frame["belief"]["view"], world.space) > 0, world["osric"].sight.mask)
    assert np.allclose(0.1 + 0.9 * light / 255, world.light, atol=0.003)


@pytest.mark.parametrize("seed", range(12))
def test_a_sound_is_drawn_on_just_the_cells_where_it_is_heard(seed):
    rng, size = np.random.default_rng(seed), (1, 16)[seed % 2]
    floor = rng.random((24, 24)) > 0.05 * (seed % 6)
    cells = [w.Grid(floor, cell_size=size).centre(y << 16 | x) for y, x in np.argwhere(floor).tolist()]
    beside = [
        (a, b) for a, b in zip(cells[::9], cells[1::9], strict=False) if b[0] - a[0] == size and a[1] == b[1]
    ]
    world = w.World(w.Grid(floor, doors=cells[::31], thin_walls=beside, cell_size=size))
    ears = world.add_many("ear", at=cells, senses=[w.Hearing(range=9 * size)])
    world.sound(np.add(cells[len(cells) // 2], rng.uniform(-0.4, 0.4, 2) * size), loudness=1.2)
    field = overlays.carried(world, world._engine.truth.sounds[0][0], 9 * size)
    world.step()
    assert (field[floor] > 0).tolist() == [bool(ear.heard) for ear in ears]


def test_a_new_overlay_is_one_function(monkeypatch, hall):
    monkeypatch.setattr(overlays, "OVERLAYS", {})

    @overlays.overlay("Floor", overlays.Style((1, 2, 3)), lambda world: True)
    def floor(look):
        """Where one can walk."""
        return look.space.walkable

    frame = frame_of(Run(world := w.load_scenario(hall), ""))
    assert frame["overlays"][0]["help"] == "Where one can walk."
    assert np.array_equal(whole(frame["fields"][0], world.space) > 0, world.space.walkable)


@pytest.mark.parametrize("shape", ["village", "ring", "star", "apart", "piled"])
def test_places_are_drawn_clear_of_each_other(shape):
    places = w.Places()
    for index in range(14):
        places.add(index, position=(0, 0) if shape == "piled" else None)
        if index and shape in ("ring", "star", "piled"):
            places.connect(index, 0 if shape == "star" else index - 1)
    points = place_points(w.load_scenario("village").space if shape == "village" else places)
    apart = np.hypot(*(points[:, None] - points).T) + np.eye(len(points))
    assert apart.min() > 0.8


def test_many_places_with_no_positions_are_drawn_near_those_that_they_are_linked_to():
    places, order = w.Places(), np.random.default_rng(0).permutation(625).tolist()
    for index in order:
        places.add(index)
    pairs = [(n, n + 25) for n in range(600)] + [(n, n + 1) for n in range(625) if (n + 1) % 25]
    for pair in pairs:
        places.connect(*pair)
    points = place_points(places)[np.argsort(order)]
    lengths = np.hypot(*np.diff(points[np.array(pairs)], axis=1)[:, 0].T)
    assert 0.8 < lengths.min() < lengths.max() < 2


def test_a_tap_moves_one_cell_and_among_places_one_link():
    places = w.Places()
    for name, x in (("west", 0), ("middle", 1), ("east", 2)):
        places.add(name, position=(x, 0))
    places.connect("west", "middle")
    places.connect("middle", "east")
    for space, start, end in ((w.Grid.from_text("....."), (2, 0), (1, 0)), (places, "middle", "west")):
        world, steering = w.World(space), Steering("pip")
        world.add("pip", at=start, mind=w.Wander())
        steering.turn(world, (-1, 0))
        steering.turn(world, (0, 0))
        for _ in range(100):
            steering.drive(world)
            world.step()
        assert world["pip"].position == end


@pytest.mark.parametrize(("ticks", "end"), [(16, 2), (19, 2), (21, 2.1)])
def test_a_walk_ends_in_the_cell_where_its_key_is_let_go(ticks, end):
    world, steering = w.World(w.Grid.from_text("......")), Steering("pip")
    world.add("pip", at=(0, 0), speed=1)
    for way, count in (((1, 0), ticks), ((0, 0), 30)):
        steering.turn(world, way)
        for _ in range(count):
            steering.drive(world)
            world.step()
    assert world["pip"].position == pytest.approx((end, 0))


def test_stepping_back_again_and_again_shows_each_tick_as_it_was():
    run, digests = Run(w.load_scenario("watch"), ""), []
    for tick in range(30):
        digests.append(run.world.digest())
        if tick % 7 == 0:
            run.head.sound((2, 2))
        run.advance()
    for tick in reversed(range(30)):
        run.seek(tick)
        assert run.world.digest() == digests[tick]


def test_another_level_of_a_project_is_chosen_in_the_form(shared_data):
    bench = Bench(Source.open(shared_data / "ldtk/samples/Typical_TopDown_example.ldtk"))
    bench.close()
    replay(bench, {"space.level": "World_Level_1"})
    assert "The level World_Level_1" in bench.run.world.space.features.reading[0]


def test_a_host_in_a_tight_loop_is_read_between_its_steps_and_is_not_disturbed():
    world, control = w.load_scenario("watch"), w.load_scenario("watch")
    run, stop, seen = HostedRun(world), threading.Event(), {}

    def host():
        while not stop.is_set():
            world.step()

    (thread := threading.Thread(target=host)).start()
    try:
        while len(seen) < 10:
            run.catch_up()
            frame_of(run, panel="mind")
            seen[run.world.ticks] = run.world.digest()
    finally:
        stop.set()
        thread.join()
    run.close()
    for tick, digest in (seen | {world.ticks: world.digest()}).items():
        control.run(ticks=tick - control.ticks)
        assert control.digest() == digest


def test_a_crowd_added_after_watching_began_is_spared_the_common_events():
    world = w.World(w.Grid(np.ones((40, 40), bool)))
    run = HostedRun(world)
    world.add_many("v", at=[(x, y) for x in range(30) for y in range(10)], senses=[w.Sight(range=1)])
    assert "noticed" in run.chronicle.kinds
    world.step()
    assert "noticed" not in run.chronicle.kinds and "ignited" in run.chronicle.kinds


def test_in_a_crowd_a_kind_of_event_that_proves_common_is_no_longer_logged():
    world = w.World(w.Grid(np.ones((40, 40), bool)))
    crowd = world.add_many("v", at=[(x, y) for x in range(30) for y in range(10)], senses=[w.Sight(range=1)])
    run = Run(world, "")
    for _ in range(4):
        for each in crowd:
            world.gesture(each.name, "wave")
        run.advance()
    assert run.chronicle.counts["gestured"] == 600 and "died" in run.chronicle.kinds
