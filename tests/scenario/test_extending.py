import pytest

from witting.scenario import Scenario, ScenarioError, load_scenario
from witting.space.sources import only_in

BASE = """\
space: {file: hall.txt}
cast:
  ann: {at: [0, 0], speed: 2, senses: {sight: {range: 3, fov: 90}}}
  bob: {at: [1, 0]}
script:
  - {time: 1s, remove: {name: bob}}
"""


@pytest.fixture
def extend(tmp_path):
    def extend(text, base=BASE):
        (tmp_path / "common").mkdir(exist_ok=True)
        (tmp_path / "common/hall.txt").write_text("......")
        (tmp_path / "common/base.yaml").write_text(base)
        (tmp_path / "top.yaml").write_text(f"extends: common/base.yaml\n{text}")
        return tmp_path / "top.yaml"

    return extend


def test_mappings_merge_lists_replace_and_the_map_is_found_beside_the_base(extend):
    world = load_scenario(extend("cast: {ann: {senses: {sight: {range: 5}}}, bob: null}\nscript: []"))
    [sight] = world["ann"].senses
    assert (sight.range, sight.fov, world["ann"].speed) == (5, 90, 2)
    assert world.names == ["ann"] and world.space.width == 6


def test_another_form_of_space_replaces_the_bases(extend):
    assert load_scenario(extend("space: {text: '...'}")).space.width == 3
    assert load_scenario(extend("space: {ways: 4}")).space.ways == 4


def test_a_bundled_scenario_can_be_extended(tmp_path):
    (tmp_path / "a.yaml").write_text("extends: village\nseed: 4\n")
    assert load_scenario(tmp_path / "a.yaml").digest() == load_scenario("village", seed=4).digest()


@pytest.mark.parametrize(
    ("text", "base", "where"),
    [
        (
            "cast:\n  ann: {speed: 1}",
            BASE.replace("fov", "fob"),
            "base.yaml, line 3: cast.ann.senses.sight.fob",
        ),
        ("cast:\n  ann: {speed: -1}", BASE, "top.yaml, line 3: cast.ann.speed"),
        ("cast: {bob: null}", BASE, "base.yaml, line 6: script.0.remove.name"),
        ("script:\n  - {time: 1, remove: {}}", BASE, "top.yaml, line 3: script.0.remove"),
        ("", "a: [", "base.yaml, line 1"),
        (
            "",
            "\nextends: ../top.yaml",
            "base.yaml, line 2: extends: .* top.yaml extends base.yaml extends top",
        ),
        ("", "extends: vilage", "base.yaml, line 1: extends: .* did you mean 'village'"),
        ("", "extends: gone.yaml", "gone.yaml: there is no such file"),
    ],
)
def test_an_error_names_the_file_and_line_that_hold_the_fault(extend, text, base, where):
    with pytest.raises(ScenarioError, match=where):
        load_scenario(extend(text, base))


def test_a_long_chain_is_refused(tmp_path):
    for index in range(9):
        (tmp_path / f"{index}.yaml").write_text(f"extends: {index + 1}.yaml" if index < 8 else "ticks: 7")
    assert Scenario(tmp_path / "1.yaml").ticks == 7
    with pytest.raises(ScenarioError, match="at most 8 files"):
        Scenario(tmp_path / "0.yaml")


def test_uploads_can_name_only_one_another(extend, tmp_path):
    top, uploads = extend(""), tmp_path / "uploads"
    uploads.mkdir()
    (uploads / "top.yaml").write_text(top.read_text().replace("common", "../common"))
    assert load_scenario(uploads / "top.yaml").space.width == 6
    with only_in(uploads):
        with pytest.raises(ScenarioError, match="no such file"):
            Scenario(uploads / "top.yaml")
        (uploads / "base.yaml").write_text(BASE.replace("hall", str(tmp_path / "common/hall")))
        (uploads / "hall.txt").write_text("...")
        assert load_scenario(uploads / "top.yaml").space.width == 3
