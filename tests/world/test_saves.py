import functools
import json
import os
import time
import zipfile

import numpy as np
import pytest

import witting as w
from tests.world.busy import PLUGINS, build, forager, nibble, sniff
from witting.core.columns import packed


@pytest.fixture
def saved(tmp_path):
    world, path = build(), tmp_path / "run.witting"
    world.run(ticks=10)
    world.save(path)
    return world, path


def test_every_truncation_is_refused(saved):
    _, path = saved
    whole = path.read_bytes()
    for length in [*range(0, len(whole), len(whole) // 40), len(whole) - 1]:
        path.write_bytes(whole[:length])
        with pytest.raises(w.SaveError, match="damaged"):
            w.World.load(path, PLUGINS)


def test_a_flipped_byte_is_refused_unless_it_is_of_no_consequence(saved):
    world, path = saved
    whole, refused = path.read_bytes(), 0
    for index in np.random.default_rng(0).integers(len(whole), size=80).tolist():
        path.write_bytes(whole[:index] + bytes([whole[index] ^ 0x55]) + whole[index + 1 :])
        try:
            assert w.World.load(path, PLUGINS).digest() == world.digest()
        except w.SaveError:
            refused += 1
    assert refused > 40


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "newer Witting"),
        ({"format": 0}, "its format must be"),
        ({"checksum": "0"}, "checksum"),
        ({"state": {"one": {"$array": 0}, "again": {"$array": 0}}}, "used twice"),
    ],
)
def test_a_newer_or_altered_save_says_so(saved, change, message):
    _, path = saved
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["witting.json"] = json.dumps(json.loads(members["witting.json"]) | change)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    with pytest.raises(w.SaveError, match=message):
        w.World.load(path, PLUGINS)


def test_one_state_gives_one_file_whatever_the_date_or_what_was_in_memory(saved, monkeypatch):
    world, path = saved
    first, looks = path.read_bytes(), world._engine.truth.things.look
    assert looks.itemsize > packed(looks).itemsize
    looks.view("u1").reshape(len(looks), -1)[:, -1] = 0x5A
    monkeypatch.setattr(time, "time", lambda: 2e9)
    world.save(path)
    assert path.read_bytes() == first


def test_records_within_records_come_back_as_kernels_were_compiled_for_them(saved):
    world, path = saved
    world.set("bob", mind=w.Guard())
    world.save(path)
    notes = w.World.load(path, PLUGINS)._engine.decision.minds["guard"].roster.note
    assert notes.dtype.isalignedstruct and notes.dtype["anchor"].isalignedstruct


@pytest.mark.parametrize("crash", [OSError("disk full"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    ("module", "stage"), [(np.lib.format, "write_array"), (os, "fsync"), (os, "replace")]
)
def test_a_crash_while_saving_leaves_the_earlier_save_whole(saved, monkeypatch, module, stage, crash):
    world, path = saved
    earlier = path.read_bytes()
    world.step()

    def fail(*args, **keywords):
        raise crash

    monkeypatch.setattr(module, stage, fail)
    with pytest.raises((w.SaveError, KeyboardInterrupt)):
        world.save(path)
    assert path.read_bytes() == earlier
    assert list(path.parent.iterdir()) == [path]


def test_bad_paths_are_named(saved, tmp_path):
    world, _ = saved
    for path in (tmp_path, tmp_path / "no" / "folder", "", None):
        with pytest.raises(w.SaveError):
            world.save(path)
        with pytest.raises(w.SaveError):
            w.World.load(path)


@pytest.mark.parametrize("missing", PLUGINS)
def test_a_missing_plugin_is_named(saved, missing):
    with pytest.raises(w.SaveError, match=f"'{missing.__name__}' is not among the plugins"):
        w.World.load(saved[1], [each for each in PLUGINS if each is not missing])


def test_spare_plugins_do_not_change_the_digest(saved):
    @w.act
    def dance(character, intent, world):
        return "done"

    world, path = saved
    assert w.World.load(path, [dance, nibble, sniff, forager]).digest() == world.digest()


@pytest.mark.parametrize("mind", [lambda me: None, functools.partial(forager)])
def test_a_nameless_mind_forks_but_does_not_save(saved, mind):
    world, path = saved
    world.set("bob", mind=mind)
    assert world.fork()["bob"].mind is mind
    with pytest.raises(w.SaveError, match="mind of 'bob'"):
        world.save(path)


@pytest.mark.parametrize("value", [{1, 2}, object(), np.zeros(2), w.Intent("wait"), b"x"])
def test_state_that_is_not_json_forks_but_does_not_save(saved, value):
    world, path = saved
    world["bob"].state["odd"] = value
    assert world.fork().digest() == world.digest()
    with pytest.raises(w.SaveError, match=r"me\.state of 'bob'"):
        world.save(path)


def test_state_comes_back_with_its_tuples_and_keys(saved):
    world, path = saved
    world["bob"].state.update({(1, 2): [(3, 4.5), None], 7: {"tuple": True}, "$array": "é"})
    world.save(path)
    assert w.World.load(path, PLUGINS)["bob"].state == world["bob"].state


@pytest.mark.parametrize("space", [w.Grid.from_text("."), w.Places()])
def test_an_empty_world_saves(space, tmp_path):
    world = w.World(space)
    world.step()
    world.save(tmp_path / "empty")
    loaded = w.World.load(tmp_path / "empty")
    world.step(), loaded.step()
    assert loaded.digest() == world.digest()


def test_a_location_that_gossip_has_moved_to_the_edge_is_still_on_the_map(tmp_path):
    for seed in range(8):
        world = w.World(w.Grid.from_text(".....", cell_size=0.1), seed=seed)
        world.add("coin", at=(0.3, 0.05))
        gossip = w.Gossip(interval=0, distortion=1, topics=["location"], to="anyone")
        world.add("ann", at=(0, 0), senses=[w.Sight()], gossip=gossip)
        world.add_many("v", at=[(0, 0)] * 3, senses=[w.Hearing()], gossip=gossip)
        world.run(ticks=12)
        world.save(tmp_path / "a")
        assert w.World.load(tmp_path / "a").digest() == world.digest()
