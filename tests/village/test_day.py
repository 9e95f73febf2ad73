"""The bundled village."""

import subprocess
import sys

import pytest

import witting as w


@pytest.mark.parametrize("seed", range(3))
def test_a_day_has_meals_a_fire_and_stale_beliefs(seed):
    world, events, stale = w.load_scenario("village", seed=seed), [], 0
    for kind in ("ignited", "burnt_out", "fled", "consumed"):
        world.on(kind, events.append)
    for _ in range(48):
        world.run("30min")
        for villager in map(world.__getitem__, world.characters):
            assert max(villager.body.values()) < 0.9
            stale += "bramble_bush" not in world and villager.knows("bramble_bush").gone_at is None
    told = set(map(str, events))
    assert {"bakehouse caught fire", "bakehouse burnt out"} <= told
    assert any(event.kind == "fled" and event.subject == "bakehouse" for event in events)
    assert all(
        f"{name} drank from well" in told or f"{name} drank from brook" in told for name in world.characters
    )
    assert len(world.characters) == 12
    assert stale
    assert world["cheese"].food_value == 30
    assert world["bakehouse"].danger == 0


def test_a_fork_and_a_save_made_during_the_fire_end_alike(tmp_path):
    world = w.load_scenario("village", seed=4)
    world.run("10h 2min")
    assert world["bakehouse"].burning
    world.save(tmp_path / "fire.witting")
    copies = [world, world.fork(), w.World.load(tmp_path / "fire.witting")]
    for copy in copies:
        copy.run("4h")
    assert len({copy.digest() for copy in copies}) == 1


def test_nothing_compiles_in_a_prepared_village():
    program = """
import sys, witting
from numba.core.dispatcher import Dispatcher

def loaded():
    modules = [module for name, module in sys.modules.items() if name.startswith("witting")]
    kernels = [each for module in modules for each in vars(module).values() if isinstance(each, Dispatcher)]
    return {(kernel.__name__, len(kernel.overloads)) for kernel in kernels if kernel.overloads}

world = witting.load_scenario("village")
world.prepare()
before = loaded()
world.run("13h")
assert loaded() == before, loaded() - before
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
