"""Guards with the rest of the engine: saves, forks, hosts, the audit, files, and real meshes."""

import math
import os
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

import witting as w
from experiments import chases, patrol
from tests.minds.guard.scenes import NOOKS, SCREEN, at, built, ended, lost, scene, until
from tests.space.level.shapes import MESHES


@cache
def mesh(path):
    return w.load_space(path, agent_radius=0.6, agent_height=2, climb=0.9)


def manor(kind, **keywords):
    """A squad with both searches, a thief who comes and goes, and a shot."""
    world = w.World(built(SCREEN, kind), seed=3, **keywords)
    for n, search in enumerate(("viewpoints", "thorough", "random")):
        mind = w.Guard(
            search=search, sight_range=7, fov=70, route=[at(world, 10 + 2 * n, 5), at(world, 4 * n, 1)]
        )
        world.add(f"g{n}", at=at(world, 10 + 2 * n, 4), facing=90, speed=2, squad="watch", mind=mind)
    stops = [(0.5, at(world, 22, 19)), (20, at(world, 6, 6)), (28, at(world, 1, 19))]
    world.add("thief", at=at(world, 12, 9), tags=["intruder"], speed=6, mind=w.Itinerary(stops=stops))
    world.schedule(16, "sound", at=at(world, 12, 14), kind="shot")
    return world


def test_saved_mid_search_it_goes_on_alike_in_a_new_process(tmp_path):
    digests = []
    for kind in ("grid", "level"):
        world = manor(kind)
        until(world, lambda status: status.activity == "travelling", "g0")
        world.run(ticks=3)
        assert world["g1"].mind.status.map is not None
        world.save(tmp_path / f"{kind}.save")
        world.run(ticks=500)
        digests.append(world.digest())
    code = (
        "import witting as w\n"
        "for kind in ('grid', 'level'):\n"
        "    world = w.World.load(f'{kind}.save', threads=2); world.run(ticks=500); print(world.digest())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.stdout.split() == digests, run.stderr


def test_a_fork_at_any_step_goes_on_alike(kind):
    world, twin = manor(kind), manor(kind)
    for _ in range(50):
        twin = twin.fork()
        world.step(), twin.step()
    assert twin.digest() == world.digest()


def test_the_audit_finds_no_leak(kind):
    report = w.audit(lambda: manor(kind), seconds=5, trials=4)
    assert report.ok, str(report)


def test_the_audit_counts_a_squadmates_message_as_input(search):
    def build():
        world, guard = scene(squad="watch", search=search)
        world.add("mate", at=(0, 20), facing=180, squad="watch", mind=guard.mind.but())
        return world

    report = w.audit(build, seconds=2)
    assert report.ok, str(report)


def test_the_hidden_position_changes_nothing_until_it_is_sensed(kind, search):
    def log(hideout):
        world, guard = scene(NOOKS, kind, (1, 5), (9, 5), preset="persistent", search=search)
        world.set("thief", blocks_movement=True)
        world.step()
        world.place("thief", at(world, *hideout))
        lines = []
        while len(lines) < 120 and (intent := world.step()["guard"]) and "thief" not in guard.perceived:
            lines.append(intent)
        return lines

    shorter, longer = sorted((log((7, 2)), log((11, 8))), key=len)
    assert len(shorter) > 30
    assert longer[: len(shorter)] == shorter != longer


def test_a_host_can_do_all_the_moving(kind, search):
    world, guard = scene(
        NOOKS, kind, (1, 5), (9, 5), preset="persistent", search=search, world={"move": False}
    )
    world.step()
    world.place("thief", at(world, 11, 9))
    walked = 0
    while not guard.mind.status.reason:
        before, intent = np.array(guard.position), world.step()["guard"]
        assert guard.position == tuple(before)
        step = np.subtract(intent.next, before) if intent.next else before * 0
        step *= min(1, 0.3 / (np.linalg.norm(step) or 1))
        walked += np.linalg.norm(step) * (not guard.mind.status.reason)
        world.place("guard", before + step, facing=intent.facing)
    assert (guard.mind.status.reason, guard.mind.status.travel) == ("Reacquired", pytest.approx(walked))


@pytest.mark.parametrize("dt", [1 / 60, 0.5])
def test_a_search_works_at_any_step_length(search, dt):
    world, _ = scene(NOOKS, "grid", (1, 5), (9, 5), dt, preset="persistent", search=search)
    world.step()
    world.place("thief", (7, 2))
    assert ended(world).reason == "Reacquired"


def test_guards_come_go_and_change_in_mid_search(search):
    world, guard = lost(squad="watch", search=search)
    world.add_many("late", at=[(12, 4)] * 40, squad="watch", mind=w.Guard("weak", search="thorough"))
    world.run(ticks=2)
    world.remove("late3")
    world.set("late4", mind=None)
    world.set(
        "guard", mind=w.Guard("persistent", search="thorough" if search != "thorough" else "viewpoints")
    )
    world.edit([(11, 7), (12, 7)], walkable=False)
    world.run(seconds=1)
    assert (guard.mind.status.activity, guard.mind.status.deadline) == ("travelling", pytest.approx(25.1))
    world.remove("guard")
    assert world.add("guard", at=(0, 0), mind=w.Guard()).mind.status.deadline is None
    world.run(seconds=1)


def test_a_file_gives_the_same_guard(tmp_path):
    path = tmp_path / "yard.yaml"
    path.write_text(
        "space: {text: '.........'}\n"
        "cast:\n"
        "  g: {at: [0, 0], mind: {guard: {preset: weak, retention: 9s, route: [[1, 0], [4, 0]]}}}\n"
    )
    assert w.load_scenario(path)["g"].mind.but() == w.Guard("weak", retention=9, route=[(1, 0), (4, 0)])


def test_a_level_far_from_the_origin_gives_the_same_search(search):
    def run(shift):
        near = built(NOOKS, "level")
        options = {"agent_radius": 0.2, "cell_size": 0.2, "scale": 1}
        world = w.World(w.Level(near.vertices + shift, near.triangles, **options))
        world.add("guard", at=np.add((1, 0, 5), shift), speed=3, mind=w.Guard("persistent", search=search))
        world.add("thief", at=np.add((9, 0, 5), shift), tags=["intruder"])
        world.step()
        world.place("thief", np.add((11, 0, 9), shift))
        return ended(world).reason

    assert run(0) == run(1e6) == "Reacquired"


@pytest.mark.parametrize("name", MESHES)
def test_persistent_finds_nine_in_ten_on_real_meshes(shared_data, name):
    staged = list(chases.stages(range(4), "vanishes", 8, mesh(shared_data / "levels3d" / MESHES[name])))
    assert all(math.dist(each.start, each.stops[0]) <= 4.5 for stage in staged for each in stage.chases)
    assert patrol.found(staged, w.Guard("persistent")) >= 0.9


@pytest.mark.parametrize(
    "experiment", [patrol.the_unseen_changes_nothing, patrol.planning_helps, patrol.limits_hold]
)
def test_the_experiments_hold_on_a_real_mesh(shared_data, experiment):
    finding = experiment(range(3), mesh(shared_data / "levels3d" / MESHES["nav_test"]))
    assert finding.passed, finding
