"""One seed gives one result, however it is run or looked at."""

import os

import pytest

from tests.world.busy import build, in_new_process, look_at_everything

pytestmark = pytest.mark.parametrize("kind", ["grid", "places"])


def after(world, ticks):
    world.run(ticks=ticks)
    return world.digest()


def test_a_seed_repeats_and_another_differs(kind):
    assert after(build(kind), 50) == after(build(kind), 50) != after(build(kind, seed=1), 50)


def test_interleaved_worlds_do_not_disturb_each_other(kind):
    one, other = build(kind), build(kind, seed=1)
    for _ in range(50):
        one.step(), other.step()
    assert one.digest() == after(build(kind), 50)


def test_inspecting_and_listening_change_neither_the_present_nor_the_future(kind):
    watched, alone, events = build(kind), build(kind), []
    for name in watched.EVENTS:
        watched.on(name, lambda event: events.append(str(event)))
    for _ in range(40):
        look_at_everything(watched)
        watched.step(), alone.step()
    assert events
    assert watched.digest() == alone.digest()


def test_a_fork_goes_on_as_the_original_and_shares_nothing(kind):
    world = build(kind)
    before = after(world, 30)
    twin = world.fork()
    assert twin.digest() == before
    later = after(twin, 150)
    assert world.digest() == before
    assert after(world, 150) == later


def test_thread_counts_agree(kind):
    assert len({after(build(kind, crowd=1500, threads=threads), 4) for threads in (1, 2, 5)}) == 1


def test_a_save_goes_on_the_same_in_a_new_process_with_any_hash_seed(kind, tmp_path):
    world, path = build(kind), tmp_path / "run.witting"
    saved = after(world, 40)
    world.save(path)
    expected = [saved, saved, after(world, 500)]
    code = f"""
fresh = build({kind!r}); fresh.run(ticks=40); print(fresh.digest())
world = w.World.load({str(path)!r}, plugins=PLUGINS); print(world.digest())
world.run(ticks=500); print(world.digest())
"""
    assert in_new_process(code, PYTHONHASHSEED="1" if kind == "grid" else "2") == expected


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs os.fork")
def test_a_child_process_goes_on_after_threads_have_run(kind):
    code = f"""
import signal
world = build({kind!r}, crowd=1500, threads=2); world.run(ticks=2)
child = os.fork()
if child:
    os.waitpid(child, 0)
else:
    signal.alarm(120)
world.run(ticks=2); print(world.digest(), flush=True)
os._exit(0)
"""
    child, parent = in_new_process(code)
    assert child == parent


def test_nothing_compiles_after_prepare(kind, tmp_path):
    code = f"""
import gc
from numba.core.dispatcher import Dispatcher

def compiled():
    kernels = [each for each in gc.get_objects() if isinstance(each, Dispatcher)]
    return {{(each.__module__, each.__name__, len(each.signatures)) for each in kernels if each.signatures}}

world = build({kind!r}); world.prepare()
before = compiled()
host = build({kind!r}, move=False); host.run(ticks=5)
for name in world.EVENTS:
    world.on(name, str)
world.run(ticks=100); look_at_everything(world)
world.save({str(tmp_path / "s")!r}); world = w.World.load({str(tmp_path / "s")!r}, plugins=PLUGINS)
here = world["ann"].position
world.place("bob", here); world.crowd(["v0", "v1"]).place([here, here]); world.remove("crate")
world.set("ann", memory=w.Memory(capacity=1)); world.learn("ann", "bush", "food_value", 1)
world.order("v2", w.Intent("face", to=here)); world.order("v3", w.Intent("open", target="bush"))
if world.space.dims:
    world.edit((0, 0), cost=3); world.set_door((10, 1), locked=True)
    world.set("v4", senses=[w.Sight(range=1e9)])
else:
    world.edit(add="shed"); world.edit(connect=("shed", "p0")); world.set("v4", senses=[w.Sight()])
world.run(ticks=100); world.fork().run(ticks=5)
print(*(f"{{module}}.{{name}}" for module, name, _ in compiled() - before))
"""
    assert in_new_process(code) == []
