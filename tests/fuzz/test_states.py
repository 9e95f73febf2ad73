"""A save or a recording with a right checksum and wrong contents loads and runs, or is refused."""

import random
from functools import cache

import numpy as np
import pytest

import witting as w
from tests.fuzz.forgeries import BUILDS, forged, meddle
from tests.world.busy import PLUGINS
from witting.minds.catalog import MINDS
from witting.world import saves
from witting.world.vetting import checker
from witting.world.vetting.world import FIELDS, VOCABULARY

#: Faults pile up while they load, since some do harm only together; after this many, a later state is taken.
PILE = 12


@cache
def _begun(name):
    world = BUILDS[name]()
    world.run(ticks=3 if name in ("grid", "places") else 40)
    return world


def state_of(world, path):
    world.save(path)
    return saves.read(path)


def outlasting(call, *arguments):
    """A script or an input may have been made impossible, but the engine itself has to hold."""
    try:
        return call(*arguments)
    except w.WittingError as error:
        if not isinstance(error.__cause__, w.WittingError | None):
            raise error.__cause__ from None


def go_on(world, dt):
    for ticks in (0, 4):
        for _ in range(ticks):
            outlasting(world.step, dt)
        for name in world.characters[:2] + world.characters[2:][-3:]:
            assert str(world.why(name))
            one = world[name]
            one.facts(), one.episodes(), one.heard, one.intent, getattr(one.mind, "status", None)
    if world.characters:
        assert str(world.why_not(world.characters[-1], senses=world.names[0]))
        outlasting(meddle, world, random.Random(0))
        outlasting(world.remove, world.names[-1])
        outlasting(world.step, dt)


@pytest.mark.parametrize("name", BUILDS)
def test_forged_saves(name, trials, effort, tmp_path):
    world, path, rng = _begun(name).fork(), tmp_path / "a.witting", random.Random(name)
    for _ in range(effort):
        world.run(ticks=rng.choice([1, 2, 5, 20]))
        meddle(meddled := world.fork(), rng)
        state = state_of(meddled, path)
        assert w.World.load(path, PLUGINS).digest() == meddled.digest()
        for _ in range(PILE):
            spoilt, where = forged(state, rng)
            saves.write(spoilt, path)
            with trials(f"a fault in {where}, kept in {path}", w.SaveError):
                go_on(w.World.load(path, PLUGINS), world.dt)
                state = spoilt
    assert trials.refused


@pytest.mark.parametrize("name", BUILDS)
def test_forged_recordings(name, trials, effort, tmp_path):
    world, path, rng = _begun(name).fork(), tmp_path / "a.recording", random.Random(name)
    recording = world.record()
    for dt in (None, 0.25):
        meddle(world, rng)
        world.crowd(world.characters[:2]).set(facing=np.array([10, 20][: len(world.characters)]))
        world.schedule(0, "sound", at=world[world.names[0]].position)
        world.step(dt)
    recording.save(path)
    state = saves.read(path, saves.RECORDING)
    inputs = {key: state.pop(key) for key in list(state) if key not in ("snapshots", "spaces")}
    for case in range(2 * effort):
        spoilt, where = forged(state if case % 4 == 3 else inputs, rng)
        saves.write((inputs if case % 4 == 3 else state) | spoilt, path, saves.RECORDING)
        with trials(f"a fault in {where}, kept in {path}", w.SaveError):
            loaded = w.Recording.load(path, PLUGINS)
            rebuilt = outlasting(loaded.at, min(loaded.last, loaded.first + 2))
            go_on(rebuilt or loaded.at(loaded.first), world.dt)


def _leaves(value, path):
    """The path of each array, field and JSON value, and whether it has to be declared."""
    if isinstance(value, dict) or getattr(getattr(value, "dtype", None), "names", None):
        for key in value if isinstance(value, dict) else value.dtype.names:
            yield from _leaves(value[key], f"{path}.{key}")
    elif value is not None:
        yield path, not isinstance(value, np.ndarray) or value.dtype.kind in "iu"


def _declared(value, declared, path):
    if not (isinstance(declared, dict) or (callable(declared) and not isinstance(declared, type))):
        yield from (leaf for leaf, _ in _leaves(value, path))
        return
    for key, its, fields in checker.parts(value, declared, path):
        for name, field in zip(key.split(", "), fields, strict=True):
            yield from _declared(field, its, f"{path}.{name}")


def test_every_whole_number_and_json_value_that_is_stored_is_declared(tmp_path):
    """If this fails, say in ``world/vetting`` what the new field holds."""
    undeclared, parts = set(), set()
    for name in BUILDS:
        state = state_of(_begun(name), tmp_path / "a.witting")
        needed = {path for path, needed in _leaves(state, "") if needed}
        undeclared |= needed.difference(_declared(state, VOCABULARY | FIELDS, ""))
        parts |= {key for key in state | state["inner"] if (state | state["inner"])[key] is not None}
        parts |= state["minds"].keys()
    assert not undeclared
    assert parts >= {*FIELDS, *FIELDS["inner"], *FIELDS["minds"], *MINDS}


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        (
            "village",
            "facts slots subject",
            9999,
            "subject holds 9999, which is not the id of a name",
        ),
        ("village", "facts slots count", -1, "facts.slots.count holds -1, which is not a count"),
        ("village", "facts slots subject", 1, "holds a subject twice"),
        ("village", "facts details slot", 150, "a fact has no subject"),
        ("grid", "truth things look x", np.nan, r"look.spot, x, y, z holds \(.*nan.*not on the map"),
        ("grid", "truth things look spot", 16, "look.spot holds 16, which is not a spot on the map"),
        ("grid", "truth things look shows", 0, "a thing shows as what it is not"),
        ("grid", "agenda outcome", 4, "agenda.outcome holds 4, which is not from 0 to 3"),
        ("grid", "senses sight roster settings fov", -5, "Sight"),
        ("grid", "minds guard roster note points", 5000, "more points or viewpoints than it has room for"),
        ("ark", "minds brain dendrites action", 200, "an action that its genome lacks"),
    ],
)
def test_a_refusal_names_the_cause(name, path, value, message, tmp_path):
    part = state = state_of(_begun(name), file := tmp_path / "a.witting")
    for key in path.split():
        part = part[key]
    part[part != 0] = value
    saves.write(state, file)
    with pytest.raises(w.SaveError, match=message):
        w.World.load(file, PLUGINS)


def test_a_sound_of_no_kind_is_refused(tmp_path):
    (world := w.World(w.Grid.from_text("."))).sound((0, 0))
    state = state_of(world, file := tmp_path / "a.witting")
    state["truth"]["sounds"]["kind"] = 0
    saves.write(state, file)
    with pytest.raises(w.SaveError, match="kind holds 0"):
        w.World.load(file)


def test_things_inside_each_other_are_refused(tmp_path):
    state = state_of(_begun("grid"), file := tmp_path / "a.witting")
    state["truth"]["things"]["look"]["holder"][state["names"].index("crate")] = state["names"].index("apple")
    saves.write(state, file)
    with pytest.raises(w.SaveError, match="inside itself"):
        w.World.load(file, PLUGINS)
