"""Sweeps with real processes that are killed. Every socket is on 127.0.0.1."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pyarrow.parquet as pq
import pytest

import witting as w

PLUGIN = """
import os, time
from pathlib import Path

def slowly(world):
    with Path(os.environ["NOTES"], str(os.getpid())).open("a") as notes:
        notes.write(f"{world.seed}\\n")
    time.sleep(0.25)
    return world.seed
"""
SWEEP = "-m witting sweep watch --seeds 12 --ticks 50 --vary cast.thief.speed=1,3"
SWEEP += " --plugin plugin.py --measure slowly"
LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Start Python with these arguments, in a folder of its own if one is named."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTES", str(tmp_path / "notes"))
    Path("notes").mkdir()
    Path("plugin.py").write_text(PLUGIN)
    with ExitStack() as stack:

        def start(arguments, folder="."):
            Path(folder).mkdir(exist_ok=True)
            process = stack.enter_context(subprocess.Popen([sys.executable, *arguments.split()], cwd=folder))
            stack.callback(process.kill)
            return process

        yield start


def until(condition):
    deadline = time.monotonic() + 240
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def notes():
    return {int(file.name): len(file.read_text().split()) for file in Path("notes").iterdir()}


def alive(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def test_a_dask_cluster_that_loses_a_worker_gives_the_rows_of_one_local_process(start):
    scheduler = start(
        f"-m distributed.cli.dask_scheduler {LOOPBACK} --port 0 --scheduler-file scheduler.json"
    )
    file = Path("scheduler.json")
    address = json.loads(until(lambda: file.exists() and file.read_text()))["address"]
    line = f"-m distributed.cli.dask_worker {address} {LOOPBACK} --no-nanny --nthreads 1"
    workers = [start(line, "elsewhere") for _ in range(2)]
    sweep = start(f"{SWEEP} --out dask --scheduler {address}")
    until(lambda: len(notes()) == 2 and notes()[workers[0].pid] >= 2)
    for process in (scheduler, *workers, sweep):
        assert {each.laddr.ip for each in psutil.Process(process.pid).net_connections()} == {"127.0.0.1"}
    workers[0].kill()
    assert sweep.poll() is None and sum(notes().values()) < 24
    assert sweep.wait(240) == 0 and start(f"{SWEEP} --out local --jobs 1").wait(240) == 0
    table = pq.read_table("dask")
    assert table.equals(pq.read_table("local")) and table["error"].null_count == table.num_rows == 24

    before, orphan = sum(notes().values()), start(f"{SWEEP} --out lost --scheduler {address}")
    until(lambda: sum(notes().values()) > before + 1)
    scheduler.kill()
    assert orphan.wait(240) == 2 and pq.read_table("lost")["error"].null_count < 24


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_sweep_that_is_killed_leaves_no_worker_and_resumes(start, how):
    sweep = start(f"{SWEEP} --out out --jobs 2")
    until(lambda: Path("out/runs.parquet").exists() and pq.read_table("out").num_rows >= 2)
    children = psutil.Process(sweep.pid).children(recursive=True)
    sweep.send_signal(how)
    assert sweep.wait(60) == (130 if how == signal.SIGINT else -how)
    until(lambda: not any(map(alive, children)))
    kept, before = pq.read_table("out").num_rows, sum(notes().values())
    assert kept < 24 and start(f"{SWEEP} --out out --jobs 2").wait(240) == 0
    assert sum(notes().values()) - before == 24 - kept
    plain = w.sweep("watch", 12, {"cast.thief.speed": [1, 3]}, ticks=50, jobs=1)
    assert pq.read_table("out")["digest"].equals(plain.table["digest"])


def test_with_nothing_compiled_yet_no_kernel_is_compiled_twice(start, monkeypatch, capfd):
    monkeypatch.setenv("NUMBA_CACHE_DIR", os.path.abspath("kernels"))
    monkeypatch.setenv("NUMBA_DEBUG_CACHE", "1")
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    Path("room.yaml").write_text("space: {text: ....}\ncast: {ann: {at: [0, 0], senses: [sight]}}")
    line = "-m witting sweep room.yaml --seeds 8 --ticks 2 --jobs 2 --plugin plugin.py --measure slowly"
    assert start(line).wait(600) == 0 and len(notes()) == 2
    saved = [each.split("'")[1] for each in capfd.readouterr().err.split("[cache]") if "data saved" in each]
    assert len(saved) == len(set(saved)) > 3


def test_a_run_that_kills_its_process_is_a_row_and_spoils_no_other():
    result = w.sweep("watch", 6, ticks=5, measures=lambda world: world.seed == 2 and os._exit(3), jobs=2)
    assert [(row["seed"], row["error"]) for row in result.failed] == [
        (2, "the process that made this run died")
    ]
    assert len(result.rows) == 6
