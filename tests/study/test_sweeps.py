import json
import math
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from scipy import stats

import witting as w
from witting.cli import main
from witting.cli.opening import Setup
from witting.cli.sweeping import open_row
from witting.core.genome import STANDARD_FILE
from witting.study.sweeps import pools, rows, sweeping, work
from witting.study.sweeps.results import Sweep, mean_and_interval

SCENARIO = """\
space: {file: hall.txt}
ticks: 20
cast:
  ann: {at: [1, 1], senses: {sight: {}, hearing: {}}}
  cat: {at: random, mind: wander}
  cake: {at: [2, 1], food_value: 3}
"""
SPEEDS = {"cast.cat.speed": [1, 2.5]}
CALLS = []


class InThisProcess(pools.Pool):
    executor, width, death = None, 2, ChildProcessError

    def __init__(self, *_):
        self.executor = ThreadPoolExecutor(1)

    def mend(self):
        raise AssertionError

    def close(self):
        self.executor.shutdown()


@pytest.fixture(autouse=True)
def hall(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hall.txt").write_text("#########\n#...#...#\n#...+...#\n#...#...#\n#########\n")
    Path("hall.yaml").write_text(SCENARIO)


@pytest.fixture
def quick(monkeypatch):
    """No process is started, and no plot is drawn."""
    monkeypatch.setattr(sweeping, "open_pool", InThisProcess)
    monkeypatch.setattr(work, "_settle_in", lambda: None)
    monkeypatch.setattr(Sweep, "plot", lambda *_: None)


def cat_x(world):
    return world["cat"].position[0]


def counting(world):
    CALLS.append(1)
    return {"calls": len(CALLS)}


def fragile(world):
    if world.seed == 1:
        raise ValueError("no good")
    return 1


def eater(me):
    return w.Intent("consume", target="cake")


def test_the_command_gives_the_rows_of_witting_run_whatever_the_number_of_workers(capsys, monkeypatch):
    command = "sweep hall.yaml --seeds 3 --vary cast.cat.speed=1,2.5 --ticks 15 --out out --jobs 2"
    assert main(command.split()) == 0
    printed, table = capsys.readouterr().out, pq.read_table("out")
    assert "distance_walked" in printed and "95% interval" in printed
    assert Path("out/_plot.png").read_bytes().startswith(b"\x89PNG")
    assert table["seed"].to_pylist() == [0, 1, 2] * 2 and len(set(table["digest"].to_pylist())) == 6
    assert table["version"][0].as_py() == Sweep.load("out").about["version"] != ""
    for row in table.to_pylist():
        line = f"run hall.yaml --seed {row['seed']} --ticks 15 --json --set cast.cat.speed="
        main((line + str(row["cast.cat.speed"])).split())
        alone = json.loads(capsys.readouterr().out)
        assert row["digest"] == alone["digest"] and row.items() >= alone["metrics"].items()
    monkeypatch.setattr(sweeping, "open_pool", InThisProcess)
    monkeypatch.setattr(work, "_settle_in", lambda: None)
    assert w.sweep("hall.yaml", 3, SPEEDS, ticks=15).rows == table.to_pylist()


def test_a_save_is_swept_by_its_seeds_and_the_json_has_the_rows_of_witting_run(quick, capsys):
    Path("mine.py").write_text("print('loaded')\ndef still(me):\n    print('thinking')\n")
    main(["run", "hall.yaml", "--set", "cast.ann.mind=still", "--plugin", "mine.py", "--save", "s"])
    capsys.readouterr()
    assert (
        main(["sweep", "s", "--seeds", "3", "--ticks", "90", "--plugin", "mine.py", "--out", "o", "--json"])
        == 0
    )
    result = json.loads(capsys.readouterr().out)
    assert len({row["distance_walked"] for row in result["rows"]}) == result["made"] == 3
    assert result["summary"][0].keys() == {"measure", "setting", "runs", "mean", "low", "high", "blanks"}
    for row in result["rows"]:
        main(["run", "s", "--seed", str(row["seed"]), "--ticks", "90", "--plugin", "mine.py", "--json"])
        assert (
            json.loads(capsys.readouterr().out).items()
            >= {key: row[key] for key in ("ticks", "digest")}.items()
        )
    assert open_row("o", 2, None, Setup(plugin_files=[Path("mine.py")])).world.seed == 2
    assert main(["sweep", "s", "--vary", "dt=1,2", "--plugin", "mine.py"]) == 2
    assert "has no settings" in capsys.readouterr().err


def yard(seed, speed=1):
    if speed > 9:
        raise ValueError("too fast")
    world = w.World(w.Grid.from_text("........\n" * 8), seed=seed)
    world.add("cat", at=(4, 4), mind=w.Wander(), speed=speed)
    return world


def test_a_function_s_keywords_are_varied_and_a_world_s_seeds(quick):
    result = w.sweep(yard, 2, {"speed": [10, 1, 3]}, ticks=60, out="out")
    assert [row["error"] for row in result.failed] == ["ValueError: too fast"] * 2
    for world in (yard(1, speed=3), result.world(5)):
        world.run(ticks=60)
        assert world.digest() == result.row(5)["digest"]
    with pytest.raises(w.WittingError, match="built in Python"):
        Sweep.load("out").world(5)
    with pytest.raises(w.WittingError, match="the scenario is not the same"):
        w.sweep(lambda speed: yard(0, speed), 2, {"speed": [10, 1, 3]}, ticks=60, out="out")
    with pytest.raises(w.WittingError, match="did you mean 'speed'"):
        w.sweep(yard, 2, {"sped": [1]})
    walked = [row["distance_walked"] for row in w.sweep(yard(1), 3, ticks=60).rows]
    assert walked[1] == result.row(3)["distance_walked"] and len(set(walked)) > 1


def adviser(prompt):
    return json.dumps({"thought": "Rest.", "directive": "rest", "strength": 1})


def test_each_run_waits_for_the_model_and_another_model_s_rows_are_not_mixed_in(quick):
    thinking = {"overrides": {"cast.cat.thinker": True}, "ticks": 400, "out": "out"}
    result = w.sweep("hall.yaml", 2, model=adviser, budget={"most_calls": 2}, **thinking)
    world = result.world(1)
    world.use_model(adviser, wait=True, budget={"most_calls": 1})
    world.run(ticks=400)
    assert [row["model_calls"] for row in result.rows] == [1, 1] and world.digest() == result.rows[1][
        "digest"
    ]
    with pytest.raises(w.WittingError, match="it has model"):
        w.sweep("hall.yaml", 2, budget={"most_calls": 2}, **thinking)


def test_a_limit_on_calls_is_for_the_whole_sweep(quick):
    def calls(seeds, most):
        thinking = {"overrides": {"cast.cat.thinker": True}, "ticks": 600, "out": "out", "model": adviser}
        result = w.sweep("hall.yaml", seeds, budget={"most_calls": most}, **thinking)
        return [row["model_calls"] for row in result.rows]

    assert calls(2, 5) == [2, 2]
    with pytest.raises(w.WittingError, match="it has calls_per_run 2, not 1"):
        calls(3, 5)
    assert calls(3, 6) == [2, 2, 2]
    with pytest.raises(w.WittingError, match="2 is less than one for each of its 3 runs"):
        calls(3, 2)


def test_a_worker_with_another_python_is_refused(quick, monkeypatch):
    pack = sweeping.pack
    monkeypatch.setattr(sweeping, "pack", lambda plan: pack(plan)._replace(versions="Python 2.7"))
    with pytest.raises(w.WittingError, match=r"on Python 3\.\d+, and the sweep has Python 2\.7"):
        w.sweep("hall.yaml", 1)


def test_a_run_that_raises_is_a_row_and_is_made_again_on_resuming(quick):
    result = w.sweep("hall.yaml", 3, measures=fragile, out="out")
    assert [row["error"] for row in result.rows] == [None, "ValueError: no good", None]
    assert result.summary("fragile")[0].runs == 2 and "Failed: 1 of 3" in str(result)
    assert w.sweep("hall.yaml", 3, measures=fragile, out="out").made == 1


def test_a_bad_value_is_a_failed_row_but_a_bad_key_stops_the_sweep(quick):
    result = w.sweep("hall.yaml", 1, {"cast.cat.speed": [-1, 1]})
    assert "speed" in result.rows[0]["error"] and result.rows[1]["error"] is None
    with pytest.raises(w.WittingError, match="did you mean 'speed'"):
        w.sweep("hall.yaml", 1, {"cast.cat.sped": [1, 2]})


def test_users_measures_are_columns_and_no_global_carries_over(quick):
    def noticings(world):
        events = []
        world.on("noticed", events.append)
        yield
        return len(events)

    result = w.sweep("hall.yaml", 3, measures=[cat_x, counting, noticings, lambda world: None])
    for row in result.rows:
        world = result.world(row["run"])
        world.run(ticks=20)
        assert (row["cat_x"], row["digest"]) == (cat_x(world), world.digest())
        assert row["calls"] == 1 and row["noticings"] >= 1 and row["lambda"] is None


def test_a_count_that_a_run_never_made_is_zero_and_not_missing(quick):
    result = w.sweep("hall.yaml", 1, {"cast.ann.mind": [None, "eater"]}, plugins=[eater])
    assert [row["food_eaten"] for row in result.rows] == [0, 3]


def patchy(world):
    speed = world["cat"].speed
    some = {"won_at": 7.9 if speed > 2 else None, "gap": math.inf if world.seed else 3}
    return some | {"never": None, "always": 4}


def test_a_measure_that_some_runs_lack_is_not_called_the_same_in_all(quick):
    result = w.sweep("hall.yaml", 2, {"cast.cat.speed": [-1, 1, 2.5]}, ticks=0, measures=patchy)
    assert [(each.runs, each.blanks) for each in result.summary("won_at")] == [(0, 0), (0, 2), (2, 0)]
    lines = [" ".join(line.split()) for line in str(result).splitlines()]
    assert lines[1:7] == [
        "won_at -1 0",
        "1 0 of 2",
        "2.5 2 7.9 7.9 to 7.9",
        "gap -1 0",
        "1 1 of 2 3",
        "2.5 1 of 2 3",
    ]
    assert lines[7].startswith("The same in every run that did not fail: always 4")
    assert "won_at" not in lines[7] and lines[8] == "No finite value in any run that did not fail: never."


def test_the_plot_marks_blanks_and_keeps_each_setting_s_colour(quick, monkeypatch):
    result = w.sweep("hall.yaml", 2, {"dt": [0.1, 0.2]} | SPEEDS, ticks=0, measures=patchy)
    monkeypatch.undo()
    figure = result.plot()
    figure.draw_without_rendering()
    assert {axes.get_title(): [each.get_text() for each in axes.texts] for axes in figure.axes} == {
        "won_at": ["0 of 2"] * 2,
        "gap": ["1 of 2"] * 4,
    }
    assert [[each.get_label() for each in axes.containers] for axes in figure.axes] == [["1", "2.5"]] * 2


def test_a_worker_needs_none_of_the_files(quick, monkeypatch):
    def after_deleting(*_):
        for name in ("hall.yaml", "hall.txt", "yard.txt"):
            os.remove(name)
        return InThisProcess()

    Path("yard.txt").write_text("....\n....\n")
    monkeypatch.setattr(sweeping, "open_pool", after_deleting)
    assert not w.sweep("hall.yaml", 1, {"space.file": ["hall.txt", "yard.txt"]}).failed


def test_it_resumes_and_grows_without_making_a_run_twice(quick, monkeypatch):
    whole, add = w.sweep("hall.yaml", 4, SPEEDS), rows.Rows.add

    def interrupted(self, outcomes):
        add(self, outcomes)
        if self.made >= 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(rows.Rows, "add", interrupted)
        w.sweep("hall.yaml", 3, SPEEDS, out="out")
    kept = Sweep.load("out").table.num_rows
    resumed = w.sweep("hall.yaml", 4, SPEEDS, out="out")
    assert 3 <= kept < 6 and resumed.made == 8 - kept
    assert resumed.table.equals(whole.table) and pq.read_table("out").equals(whole.table)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ticks": 3}, "it has ticks None, not 3"),
        ({"seeds": 1}, "such as seed 1"),
        ({"overrides": {"dt": 1}}, "it has overrides"),
        ({"measures": cat_x}, "it has measures"),
        (("hall.yaml", SCENARIO.replace("3}", "4}")), "the scenario is not the same"),
        (("hall.txt", "....\n....\n"), "hall.txt is not the same"),
    ],
)
def test_another_sweep_s_rows_are_neither_mixed_in_nor_lost(quick, change, cause):
    w.sweep("hall.yaml", 2, out="out")
    before = Path("out/runs.parquet").read_bytes()
    if isinstance(change, tuple):
        Path(change[0]).write_text(change[1])
    with pytest.raises(w.WittingError, match=cause):
        w.sweep("hall.yaml", **{"seeds": 2, "out": "out"} | (change if isinstance(change, dict) else {}))
    assert Path("out/runs.parquet").read_bytes() == before


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
@pytest.mark.parametrize(
    ("what", "edited"),
    [
        ("maps/hall.yaml", "maps/hall.txt"),
        ("maps/hall.txt", "maps/hall.txt"),
        ("own/pet.yaml", "maps/hall.txt"),
        ("own/pet.yaml", "own/rex.yaml"),
    ],
)
def test_a_moved_project_resumes_only_if_its_files_are_the_same(quick, move, what, edited):
    os.makedirs("a/maps")
    os.makedirs("a/own")
    for name in ("hall.yaml", "hall.txt"):
        shutil.move(name, "a/maps")
    shutil.copy(STANDARD_FILE, "a/own/rex.yaml")
    Path("a/own/pet.yaml").write_text(
        "extends: ../maps/hall.yaml\ncast: {cat: {mind: {brain: {genome: rex.yaml}}}}"
    )
    w.sweep(f"a/{what}", 1, ticks=0, out="a/out")
    move("a", "b")
    assert w.sweep(f"b/{what}", 2, ticks=0, out="b/out").made == 1
    move("b", "c")
    Path("c", edited).write_text(Path("c", edited).read_text() + "\n")
    with pytest.raises(w.WittingError, match=f"{Path(edited).name} is not the same"):
        w.sweep(f"c/{what}", 3, ticks=0, out="c/out")


def test_a_map_may_be_added_or_mended_but_not_lost(quick, caplog):
    maps = {"space.file": ["hall.txt", "yard.txt"]}
    w.sweep("hall.yaml", 1, {"space.file": ["hall.txt"]}, out="out")
    assert len(w.sweep("hall.yaml", 1, maps, out="out").failed) == 1
    Path("yard.txt").write_text("....\n....\n")
    result = w.sweep("hall.yaml", 1, maps, out="out")
    assert result.made == 1 and not result.failed
    os.remove("yard.txt")
    with pytest.raises(w.WittingError, match=r"made with the file yard\.txt"):
        w.sweep("hall.yaml", 2, maps, out="out")
    result.world(0)
    assert "yard.txt has changed" in caplog.text and "hall.txt" not in caplog.text


def test_a_tileset_that_was_missing_or_a_plugin_that_is_left_out_is_a_change(quick):
    walls = {"type": "tilelayer", "name": "walls", "width": 2, "height": 1, "data": [0, 1]}
    drawn = {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [walls]}
    Path("yard.tmj").write_text(json.dumps(drawn | {"tilesets": [{"firstgid": 1, "source": "set.tsj"}]}))
    w.sweep("yard.tmj", 1, ticks=0, plugins=[eater], out="out")
    with pytest.raises(w.WittingError, match="made with the function eater"):
        w.sweep("yard.tmj", 2, ticks=0, out="out")
    Path("set.tsj").write_text('{"tilecount": 1}')
    with pytest.raises(w.WittingError, match=r"set\.tsj is not the same"):
        w.sweep("yard.tmj", 2, ticks=0, plugins=[eater], out="out")


def test_a_folder_that_is_in_use_or_holds_another_file_is_refused(quick):
    with rows.locked("out"), pytest.raises(w.WittingError, match="another sweep is writing"):
        w.sweep("hall.yaml", 1, out="out")
    Path("out/runs.parquet").write_text("mine")
    with pytest.raises(w.WittingError, match="cannot read"):
        w.sweep("hall.yaml", 1, out="out")
    with pytest.raises(w.WittingError, match="cannot use hall"):
        w.sweep("hall.yaml", 1, out="hall.txt")


def test_the_other_files_of_a_folder_are_left_alone(quick):
    Path(".lock").write_text("mine")
    Path("_plot.png").write_text("mine")
    with pytest.raises(w.WittingError, match=r"would overwrite _plot\.png"):
        w.sweep("hall.yaml", 1, out=".")
    assert Path(".lock").read_text() == Path("_plot.png").read_text() == "mine"


def test_any_row_opens_as_it_was_run(quick, caplog):
    vary = {"cast.ann.senses.sight.range": [2, math.inf], "cast.ann.at": [(1, 1), np.array([2, 3])]}
    result = w.sweep("hall.yaml", [7], vary, overrides={"cast.ann.faction": "no"}, out="out")
    assert result.table["cast.ann.at"].to_pylist() == ["[1, 1]", "[2, 3]"] * 2
    world = open_row("out", 3, None, Setup()).world
    world.run(ticks=20)
    assert world.digest() == result.row(3)["digest"] and "changed" not in caplog.text
    Path("hall.yaml").write_text(SCENARIO + "dt: 1\n")
    assert result.world(3).dt == 1 and "the scenario has changed" in caplog.text


@pytest.mark.parametrize("count", [2, 3, 10, 5000])
def test_the_interval_is_student_s(count):
    values = np.random.default_rng(count).normal(size=count)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean_and_interval(values) == pytest.approx((values.mean(), *expected), rel=1e-5)


def test_the_plot_shows_each_mean_and_takes_names_as_text(quick, monkeypatch):
    result = w.sweep("hall.yaml", 2, SPEEDS | {"cast.cat.faction": ["$a^^$", "_b"]})
    monkeypatch.undo()
    figure = result.plot(None, "distance_walked")
    figure.draw_without_rendering()
    means = [each.mean for each in result.summary("distance_walked")]
    assert [list(line[0].get_ydata()) for line in figure.axes[0].containers] == [means[::2], means[1::2]]
    assert [text.get_text() for text in figure.legends[0].texts] == ["$a^^$", "_b"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--vary dt", "KEY=A,B"),
        ("--vary dt=1,1", "same value twice"),
        ("--vary dt=1 --vary dt=2", "names a key twice"),
        ("--vary dt=1,2 --set dt=3", "both set and varied"),
        ("--vary seed=1,2", "give its seeds"),
        ("--vary dt=[1", "--vary dt"),
        ("--seeds 20000 --vary dt=1,2,3,4,5,6,7,8 --vary ticks=1,2,3,4,5,6,7", "the limit is"),
        ("--measure nothing", "unknown measure"),
        ("--scheduler 127.0.0.1", "must be an address"),
    ],
)
def test_bad_options_name_their_cause(quick, capsys, line, cause):
    assert main(["sweep", "hall.yaml", *line.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("address", ["", "inproc://a/1/1", "tcp://0.0.0.0:1", "[::]:1", ":8786", 8786])
def test_only_a_scheduler_s_own_address_is_taken(address):
    with pytest.raises(w.WittingError, match="must be an address"):
        pools.check_choice(None, address)
