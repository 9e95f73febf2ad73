"""A spoilt file loads and runs, or is refused with a ``WittingError``. ``scripts/fuzz`` tries many more."""

import json
import random
import shutil
from pathlib import Path

import pytest

import witting as w
from tests.fuzz.mutations import spoilt
from tests.fuzz.samples import MAPS, PARTS, RULES
from witting.scenario import bundled_names
from witting.scenario.extending import BUNDLED

SOURCE = Path(w.__file__).parent


@pytest.fixture
def fuzz(trials, effort):
    """Call ``use`` on a sound file, which has to load, and then on spoilt copies of it."""

    def fuzz(path, use, cases=20):
        sound = path.read_bytes()
        use(path)
        for case in range(cases * effort):
            path.write_bytes(spoilt(sound, random.Random(case)))
            with trials(f"case {case}, kept in {path}"):
                use(path)
        assert trials.refused

    return fuzz


def run_crowd(path):
    w.load_scenario(path, overrides={"cast.walker.count": 3}).run(ticks=3)


@pytest.mark.parametrize("name", MAPS)
def test_maps(name, fuzz, tmp_path):
    (tmp_path / name).write_bytes(MAPS[name])
    fuzz(tmp_path / name, run_crowd)


@pytest.mark.parametrize("name", PARTS)
def test_files_that_a_map_refers_to(name, fuzz, tmp_path):
    whole, its_text, text = PARTS[name]
    (tmp_path / whole).write_text(its_text)
    (tmp_path / name).write_text(text)
    fuzz(tmp_path / name, lambda _: run_crowd(tmp_path / whole), cases=10)


@pytest.mark.parametrize("name", bundled_names())
def test_scenarios(name, fuzz, tmp_path):
    shutil.copytree(BUNDLED, tmp_path, dirs_exist_ok=True)
    fuzz(tmp_path / f"{name}.yaml", lambda path: w.load_scenario(path).run(ticks=3), cases=4)


def live_with(mind):
    world = w.World(w.Grid.from_text("...."))
    world.add("pie", at=(1, 0), tags=["food"])
    creature = world.add("pip", at=(0, 0), mind=mind)
    world.run(seconds=1)
    return creature


def test_genomes(fuzz, tmp_path):
    shutil.copy(SOURCE / "core" / "standard_genome.yaml", tmp_path / "a.yaml")
    fuzz(tmp_path / "a.yaml", lambda path: live_with(w.Brain(genome=w.load_genome(path))), cases=10)


def test_creatures(fuzz, tmp_path):
    w.save_creature(live_with(w.Brain()), tmp_path / "a.yaml")
    fuzz(tmp_path / "a.yaml", lambda path: live_with(w.load_creature(path)), cases=5)


def test_recall_rules(fuzz, tmp_path):
    episode = w.Episode(subjective_overlay="warm rain", valence="reverence", motif="rain")
    (tmp_path / "a.json").write_text(json.dumps(RULES))
    fuzz(
        tmp_path / "a.json",
        lambda path: w.RecallRules.load(path).recall(episode, emotion="grief", dissonance=1),
    )


def test_saves(fuzz, tmp_path):
    world = w.load_scenario("village")
    world.run(ticks=5)
    world.save(tmp_path / "a.witting")
    fuzz(tmp_path / "a.witting", lambda path: w.World.load(path).run(ticks=3), cases=5)


def test_recordings(fuzz, tmp_path):
    world = w.load_scenario("village")
    recording = world.record()
    world.run(ticks=5)
    recording.save(tmp_path / "a.recording")
    fuzz(tmp_path / "a.recording", lambda path: w.Recording.load(path).at(4), cases=5)


def test_a_nested_setting_whose_name_is_not_text_is_refused():
    with pytest.raises(w.SettingError, match="stands for a setting's name"):
        w.Culture(beliefs={"a": {1: 2}})
