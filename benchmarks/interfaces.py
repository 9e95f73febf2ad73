"""Whether anything grows faster than its job through the command, the bridge or an environment.

The worlds are those of ``growth``, and so is the target. Commands and messages are handled in this process,
so that neither Python's start nor a socket hides the work; the last row times a start by itself.
"""

import io
import itertools
import json
import os
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np

import witting as w
from benchmarks.growth import USUAL, Job, compared, spots_for, walls_for
from benchmarks.timing import Row
from witting.bridges.serving.opening import Stock
from witting.bridges.serving.sessions import Client, Sessions
from witting.cli import main

WALKER = {"senses": {"sight": {"range": 8}, "hearing": {}}, "mind": "wander"}
#: As many changes as the bridge takes in one frame.
BATCH = 2000


def write_files(count: int, folder: Path) -> tuple[Path, Path]:
    """A map, and a scenario with a line for each character on it."""
    plan, scenario = folder / f"{count}.txt", folder / f"{count}.yaml"
    plan.write_text("\n".join(map("".join, np.where(walls_for(count), "#", "."))))
    head = [f"space: {{file: {plan.name}}}", f"types: {{walker: {json.dumps(WALKER)}}}", "cast:"]
    cast = [f"  v{n}: {{type: walker, at: {at}}}" for n, at in enumerate(spots_for(count).tolist())]
    scenario.write_text("\n".join(head + cast))
    return plan, scenario


def command(line: str) -> None:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        assert main(line.split()) == 0, errors.getvalue()


def through_the_command(count: int, folder: Path) -> dict[str, Job]:
    (plan, scenario), save = write_files(count, folder), folder / f"{count}.witting"
    crowd = f"{plan} --characters {count}"
    lines = {
        "run a map, with --characters": f"run {crowd} --ticks 10",
        "run a scenario file with a line for each": f"run {scenario} --ticks 1 --json",
        "run --save": f"run {crowd} --ticks 5 --json --save {save}",
        "run --record": f"run {crowd} --ticks 5 --json --record {save}.recording",
        "run a save": f"run {save} --ticks 1 --json",
        "why": f"why {save} walker0 --not walker1",
        "check a map": f"check {crowd}",
        "audit one second": f"audit {crowd} --seconds 1",
    }
    return {f"witting {name}": partial(command, line) for name, line in lines.items()}


class Game:
    """One client of the bridge."""

    def __init__(self, stock: Stock) -> None:
        self._client = Client(Sessions(stock, None))

    def send(self, message: dict | bytes) -> None:
        reply = self._client.reply(message if isinstance(message, bytes) else json.dumps(message).encode())
        assert not reply.startswith(b'{"type":"error"') and b'"errors"' not in reply, reply[:200]


def opened(stock: Stock, **keys: object) -> Game:
    game = Game(stock)
    game.send({"type": "open", "protocol": 1, **keys})
    return game


def through_the_bridge(count: int, folder: Path) -> tuple[dict[str, Job], dict[str, Job]]:
    """Jobs on the whole world, and jobs on one character."""
    spots, stock = spots_for(count).tolist(), Stock(None, None, (), None, folder / f"saves{count}")
    cast = {f"v{n}": {"type": "walker", "at": at} for n, at in enumerate(spots)}
    bare = partial(opened, stock, level={"walkable": (~walls_for(count)).tolist()})
    full = partial(bare, scenario={"types": {"walker": WALKER}, "cast": cast})
    adds = [{"add": {"name": name, **keywords}} for name, keywords in cast.items()]
    game, names = full(), itertools.cycle(list(cast)[:100])
    frame = json.dumps({"type": "frame", "poses": {"names": list(cast), "at": spots}}).encode()
    guest = [{"add": {"name": "guest", "type": "walker", "at": spots[0]}}, {"remove": {"name": "guest"}}]

    def one_by_one() -> None:
        empty = bare(scenario={"types": {"walker": WALKER}})
        for first in range(0, count, BATCH):
            empty.send({"type": "frame", "changes": adds[first : first + BATCH]})

    def ask(what: str, **keys: object) -> Job:
        return lambda: game.send({"type": "ask", "what": what, "name": next(names), **keys})

    def why_not() -> None:
        """Of a neighbour: to say how far off a sound is, is a larger job on a larger map."""
        game.send({"type": "ask", "what": "why_not", "name": "v0", "senses": neighbour})

    neighbour = f"v{np.argsort(np.hypot(*np.subtract(spots, spots[0]).T))[20]}"
    whole = {
        "open a level": bare,
        "open a level and its cast": full,
        "save": partial(game.send, {"type": "save", "slot": 0}),
        "load": partial(opened, stock, slot=0),
        "add characters one by one": one_by_one,
        "a frame": partial(game.send, frame),
        "a frame in which one comes and goes": partial(game.send, {"type": "frame", "changes": guest}),
        "digest": partial(game.send, {"type": "ask", "what": "digest"}),
        "metrics": partial(game.send, {"type": "ask", "what": "metrics"}),
    }
    one = {what: ask(what) for what in ("why", "facts", "status", "settings")}
    one |= {"knows": ask("knows", subject="v0"), "why_not": why_not}
    return labelled("Bridge", whole), labelled("Bridge", one)


def through_an_environment(count: int, folder: Path) -> dict[str, Job]:
    reward = [{"perceived_by": "walker", "gives": -1}, {"near": "walker", "gives": 1}]
    options = {"overrides": {"cast.walker.count": count}, "reward": reward, "acts": []}
    make = partial(w.parallel_env, folder / f"{count}.txt", render_mode="rgb_array", **options)
    env, alone = make(), w.gym_env(folder / f"{count}.txt", **options)
    actions = dict(zip(env.possible_agents, itertools.cycle(range(9))))
    alone.reset(seed=0)
    jobs = {
        "make": make,
        "reset": env.reset,
        "step": partial(env.step, actions),
        "step the arrays": partial(env.arrays.step, np.array(list(actions.values()))),
        "step one agent among the rest": partial(alone.step, 1),
        "state": env.state,
        "render": env.render,
    }
    return labelled("Environment", jobs)


def labelled(label: str, jobs: dict[str, Job]) -> dict[str, Job]:
    return {f"{label}, {name}": job for name, job in jobs.items()}


def seconds_of(*arguments: object) -> float:
    """The process time of Python with these arguments, and of the processes that it starts."""
    before = os.times()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


def in_other_processes(folder: Path) -> list[Row]:
    small = folder / f"{USUAL}.txt"
    sweep = partial(
        seconds_of, "-m", "witting", "sweep", small, "--characters", 10, "--ticks", 10, "--jobs", 1
    )
    few, many = (sweep("--seeds", seeds, "--out", folder / f"rows{seeds}") for seeds in (100, 1000))
    start = seconds_of("-m", "witting", "run", small, "--characters", 10, "--ticks", 1)
    python = seconds_of("-c", f"import witting; witting.load_scenario({str(small)!r}).step()")
    return [
        Row("witting sweep: 1,000 runs", "100, times 10", many, few * 10, 0.5),
        Row("witting run, to its first tick from a warm start", "the same in Python", start, python, 0.5),
    ]


def measure(quick: bool = False) -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder, counts = Path(name), (USUAL, 10 * USUAL)
        rows = compared(*(through_the_command(count, folder) for count in counts), 1, 10)
        whole, one = zip(*(through_the_bridge(count, folder) for count in counts), strict=True)
        rows += compared(*whole, 1, 10) + compared(*one, 100, 1)
        rows += compared(*(through_an_environment(count, folder) for count in counts), 1, 10)
        return rows + in_other_processes(folder)
