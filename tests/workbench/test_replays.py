"""Replaying a run under other settings, and opening its recording."""

import pytest

import witting as w
from witting.workbench import commands, panels
from witting.workbench.chronicle import YOURS
from witting.workbench.look import Look, View


def advance(bench, ticks):
    for _ in range(ticks):
        bench.advance()


def finish(bench):
    while bench.run.script:
        bench.advance()
    return bench.run


def diamonds(run):
    return [(each.time, each.text) for each in run.chronicle.entries[YOURS]]


@pytest.fixture
def bench(bench_of, hall):
    """Four seconds of the hall, in the middle of which the coin was moved."""
    bench = bench_of(hall)
    advance(bench, 20)
    commands.place(bench, "coin", "3, 3")
    advance(bench, 20)
    return bench


def test_a_replay_of_an_unfinished_replay_has_all_the_inputs_and_is_compared_with_the_whole_run(bench):
    first = bench.run
    commands.replay(bench, {"cast.thief.speed": "2"})
    advance(bench, 5)
    with pytest.raises(w.WittingError):
        commands.place(bench, "nobody", "3, 3")
    commands.replay(bench, {"cast.bob.facing": "0"})
    run = finish(bench)
    assert (run.head.ticks, run.head["coin"].position, run.head["thief"].speed) == (40, (3, 3), 2)
    assert diamonds(run) == diamonds(first) and run.baseline is first


def test_an_input_that_one_replay_skipped_is_given_to_the_next(bench_of, hall):
    hall.write_text(hall.read_text() + "  rat: {count: 3, at: random}\n")
    bench = bench_of(hall)
    advance(bench, 2)
    commands.place(bench, "rat2", "3, 3")
    advance(bench, 2)
    first = bench.run
    commands.replay(bench, {"cast.rat.count": "2"})
    assert finish(bench).chronicle.counts["skipped"] == 1
    commands.fork(bench)
    commands.replay(bench, {"cast.rat.count": "3"})
    run = finish(bench)
    assert run.head.digest() == first.head.digest() and not run.chronicle.counts["skipped"]


@pytest.mark.parametrize(
    ("dt", "moved", "end"),
    [("0.05", 2, 4), ("1/60", 2, 4), ("0.2", 2, 4), ("0.3", 2.1, 4.2), ("0.07", 2.03, 4.06)],
)
def test_with_another_dt_inputs_come_at_the_same_times(bench, dt, moved, end):
    commands.replay(bench, {"dt": "7"})
    commands.replay(bench, {"dt": "0.9"})
    finish(bench)
    commands.replay(bench, {"dt": dt})
    run = finish(bench)
    (placed,) = run.recording.inputs
    assert (placed.tick * run.head.dt, diamonds(run)[0][0], run.head.time) == pytest.approx(
        (moved, moved, end)
    )


@pytest.mark.parametrize(("dt", "compared"), [("0.05", 4), ("0.2", 4), ("0.07", 3.85)])
def test_with_another_dt_measures_are_compared_by_time(bench, dt, compared):
    for each in bench.run.chronicle.samples:
        each.measures["clock"] = each.time
    commands.replay(bench, {"dt": dt})
    finish(bench)
    shown = panels.measures(Look(bench, View()))
    clock = next(each["theirs"] for each in shown["series"] if each["name"] == "clock")
    assert shown["compared_at"] == pytest.approx(compared) and len(clock) >= 5
    assert clock == pytest.approx(shown["times"], abs=0.18)


def test_a_reopened_recording_tells_what_you_did(bench, bench_of, tmp_path):
    commands.door(bench, "9, 3", True)
    commands.steer(bench, "thief", (1, 0))
    advance(bench, 5)
    commands.steer(bench, None)
    commands.shout(bench, "thief")
    commands.system(bench, "hearing", False)
    bench.run.recording.save(path := tmp_path / "hall.witting")
    assert diamonds(finish(bench_of(path))) == diamonds(bench.run) and len(diamonds(bench.run)) == 6
