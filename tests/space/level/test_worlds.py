"""Walking in a level, and the rest of the engine there."""

import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import witting as w
from tests.space.level.shapes import MESHES, ground, level, rooms, sheet, storeys
from witting.cli.storeys import draw_level

FAR = (4e6, 2e3, -7e6)


def walk(world, name, to, seconds=40, **keywords):
    """The positions of a walker until its order ends."""
    world.order(name, w.Intent("go", to=to, **keywords))
    trail = [world[name].position]
    for _ in range(round(seconds / world.dt)):
        world.step()
        trail.append(world[name].position)
        if world[name].outcome:
            break
    return np.array(trail)


@pytest.mark.parametrize("dt", [0.05, 1])
@pytest.mark.parametrize("shift", [(0, 0, 0), FAR])
def test_a_walker_takes_the_stairs_at_its_speed(dt, shift):
    world = w.World(storeys(shift=shift), dt=dt)
    start, goal = (tuple(np.add(at, shift)) for at in [(5, 0, 5), (5, 3, 5)])
    ann = world.add("ann", at=start, senses=[w.Sight()], speed=2)
    trail = walk(world, "ann", goal)
    assert ann.outcome == "done" and ann.position == pytest.approx(goal, abs=1e-5, rel=0)
    assert np.hypot(*np.diff(trail, axis=0)[:, ::2].T).max() <= 2 * dt + 1e-6
    way = np.array(world.space.route(start, goal).points)
    assert world.time == pytest.approx(np.hypot(*np.diff(way, axis=0)[:, ::2].T).sum() / 2, abs=dt + 0.1)


def test_a_walk_to_where_no_route_leads_fails():
    world = w.World(rooms(door=None))
    ann = world.add("ann", at=(2, 0, 2), senses=[w.Sight()])
    for goal in [(18, 0, 2), (-20, 0, 2)]:
        walk(world, "ann", goal)
        assert ann.outcome == "failed" and ann.position == (2, 0, 2)


def two_doorways():
    return level(ground(0, 20, 0, 10), sheet(10, 0, 1), sheet(10, 2.2, 8), sheet(10, 9.2, 10))


@pytest.mark.parametrize("sighted", [True, False])
def test_a_blocker_turns_only_those_who_know_of_it(sighted):
    world = w.World(two_doorways())
    ann = world.add("ann", at=(5, 0, 1.6), senses=[w.Sight() if sighted else w.Hearing()])
    world.add("crate", at=(10, 0, 1.6), blocks_movement=True, width=1, depth=1.2, height=1)
    trail = walk(world, "ann", (15, 0, 1.6))
    if not sighted:
        assert ann.outcome == "blocked" and ann.position[0] == pytest.approx(9.1, abs=0.11)
        trail = walk(world, "ann", (15, 0, 1.6))
    assert ann.outcome == "done" and trail[:, 2].max() > 8


@pytest.mark.parametrize("depth", [None, 0.1, 1])
def test_one_who_stands_against_a_blocker_or_in_it_gets_round(depth):
    world, rng = w.World(rooms()), np.random.default_rng(0)
    world.add("crate", at=(5, 0, 5), blocks_movement=True, width=1, depth=depth)
    starts = (5, 0, 5) + rng.uniform(-0.7, 0.7, (80, 3)) * (1, 0, 1)
    crowd, goals = (
        world.add_many("v", at=starts, senses=[w.Sight()]),
        (5, 0, 5) + 4 * np.sign((5, 0, 5) - starts),
    )
    world.step()
    for name, goal in zip(crowd.names, goals, strict=True):
        world.order(name, w.Intent("go", to=goal))
    world.run(seconds=8)
    assert np.allclose(crowd.positions, goals)


def test_nothing_compiles_after_prepare():
    code = """
import gc
from numba.core.dispatcher import Dispatcher
from tests.space.level.test_worlds import busy, storeys, w

def compiled():
    kernels = [each for each in gc.get_objects() if isinstance(each, Dispatcher)]
    return {(each.__name__, len(each.signatures)) for each in kernels}

world = busy(storeys())
world.prepare()
before = compiled()
world.add("guard", at=(15, 0, 5), mind=w.Guard())
world.add("thief", at=(18, 0, 5), tags=["intruder"], cover=0.1)
world.run(seconds=2), world.place("thief", (2, 3, 8)), world.run(seconds=9)
world.why("v0"), world.why_not("v0", senses="crate"), world["v0"].sight.mask, world.fork().step()
assert not [name for name, count in compiled() - before if count], compiled() - before
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3], timeout=600)


def test_a_host_that_follows_the_waypoints_arrives():
    world, goal = w.World(storeys(), move=False), (5, 3, 5)
    ann = world.add("ann", at=(5, 0, 5), mind=lambda me: w.Intent("go", to=goal))
    for _ in range(400):
        before = ann.position
        intent = world.step()["ann"]
        assert ann.position == before
        if ann.outcome:
            break
        way = np.subtract(intent.next, before)
        x, y, z = before + way * min(0.2 / np.hypot(*way[::2]), 1)
        world.place("ann", (x, y + 1 - world.space.cast((x, y + 1, z), (x, y - 2, z)), z))
    assert ann.outcome == "done" and math.dist(ann.position, goal) < 0.4


def test_nothing_is_reached_through_a_wall_or_a_floor():
    world = w.World(level(ground(0, 20, 0, 10), sheet(10, 0, 10), ground(0, 10, 0, 10, y=2)))
    ann = world.add("ann", at=(9.5, 0, 5), senses=[w.Sight()], body={"hunger": 1})
    for at, outcome in [((10.5, 0, 5), "failed"), ((9.5, 2, 5), "failed"), ((9, 1, 5), "done")]:
        world.add(name := f"fruit{at}", at=at, food_value=1)
        world.order("ann", w.Intent("consume", target=name))
        world.step()
        assert ann.outcome == outcome


def busy(space, threads=1, count=8):
    world = w.World(space, seed=3, threads=threads, lighting={"ambient": 0.3})
    spots = space.floor[np.random.default_rng(0).choice(space.main_spots, count + 2)]
    senses = [w.Sight(fov=160, notice_time=0.1, interval=0.2), w.Hearing()]
    gossip = w.Gossip(interval=1, to="anyone")
    world.add_many("v", at=spots[2:], senses=senses, mind=w.Wander(call_every=5), gossip=gossip)
    world.add("crate", at=spots[0], blocks_movement=True, blocks_sight=True, width=1.5, depth=1)
    world.add("lamp", at=spots[1], light_radius=8)
    return world


def test_a_world_in_a_level_is_saved_forked_and_recorded(tmp_path):
    world, other = busy(storeys(shift=FAR)), busy(storeys(shift=FAR), threads=2)
    recording = world.record(every=20)
    world.run(seconds=3)
    world.save(tmp_path / "level.witting")
    copies, midway = [world.fork(), w.World.load(tmp_path / "level.witting")], world.digest()
    other.run(seconds=3)
    for each in (world, other, *copies):
        each.run(seconds=5)
    assert {each.digest() for each in (other, *copies)} == {world.digest()}
    assert recording.at(30).digest() == midway
    assert any(fact.provenance == "told" for name in world.characters for fact in world[name].facts())


def test_a_crowd_in_a_level_passes_the_audit():
    space = storeys()
    report = w.audit(lambda: busy(space, count=4), seconds=4)
    assert report.ok, report.findings


def test_the_audit_catches_a_mind_that_looks_through_a_floor():
    space = storeys()

    def build():
        world = w.World(space)
        world.add("thief", at=(4, 3, 5))
        world.add(
            "cheat", at=(5, 0, 5), senses=[w.Sight()], mind=lambda me: w.Intent("go", world["thief"].position)
        )
        return world

    assert "cheat" in str(w.audit(build, seconds=2).findings)


@pytest.mark.parametrize("name", MESHES)
def test_walkers_reach_every_goal_on_real_levels(shared_data, name):
    space = w.load_space(shared_data / "levels3d" / MESHES[name], agent_radius=0.6, agent_height=2, climb=0.9)
    starts, goals = space.floor[np.random.default_rng(0).choice(space.main_spots, (2, 100))]
    world = w.World(space, dt=0.5)
    crowd = world.add_many("v", at=starts, speed=5, memory=w.Memory())
    for walker, goal in zip(crowd, goals, strict=True):
        world.order(walker.name, w.Intent("go", to=goal))
    world.run(seconds=90)
    assert np.abs(crowd.positions - goals)[:, ::2].max() < 1e-6
    assert np.abs(crowd.positions - goals).max() <= 0.9


def test_a_bare_mesh_gets_a_crowd_and_is_drawn_storey_by_storey(tmp_path):
    space, file = storeys(), tmp_path / "house.obj"
    lines = [f"v {100 * x} {-100 * z} {100 * y}" for x, y, z in space.vertices.tolist()]
    file.write_text("\n".join(lines + [f"f {a} {b} {c}" for a, b, c in (space.triangles + 1).tolist()]))
    world = w.load_scenario(file, overrides={"space.scale": 0.01, "space.up": "z"})
    assert np.allclose(world.space.bounds, space.bounds) and len(world.characters) == 5
    titles = [line[:19] for line in draw_level(world.space) if line.startswith("The floor")]
    assert titles == ["The floor at y = 0,", "The floor at y = 3,"]
