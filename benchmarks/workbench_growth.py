"""Whether the workbench's work grows faster than its job: each is timed on an input, and on one tenfold.

It is the server's side, with each frame made into JSON, and no browser. A job about the whole input may cost
ten times as much, and any other the same; the target allows twice that.
"""

import copy
import itertools
import json
import math
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.growth import walls_for
from benchmarks.timing import Row, side_by_side
from witting.workbench import commands
from witting.workbench.bench import Bench
from witting.workbench.frames import Viewer
from witting.workbench.look import View
from witting.workbench.source import Source

WALKER = {
    "senses": {"sight": {"range": 8, "fov": 120}, "hearing": {}},
    "mind": {"wander": {"call_every": 30}},
}
#: By name: a job, and how many times as much it may cost on the tenfold input.
Jobs = dict[str, tuple[Callable[[], object], int]]


class Tab:
    """A bench whose thread is stopped, so that this one can do its work."""

    def __init__(self, path: Path, ticks: int = 0) -> None:
        self.path, self.bench = path, Bench(Source.open(path))
        self.bench.close()
        self.bench.begin(self.bench.source.scenario, self.bench.source.world, "timed")
        self.viewer = Viewer(json.dumps)
        for _ in range(ticks):
            self.bench.advance()

    def show(self, **view: Any) -> None:
        self.viewer.look(View(**view))
        self.viewer.show(self.bench)
        assert not self.bench.fault, self.bench.fault

    def do(self, command: str, **keywords: Any) -> None:
        commands.COMMANDS[command](self.bench, **keywords)
        self.show()

    def reload(self, **view: Any) -> None:
        self.viewer = Viewer(json.dumps)
        self.show(**view)


def written(folder: Path, scenario: dict[str, Any]) -> Path:
    path = Path(tempfile.mkdtemp(dir=folder), "world.yaml")
    path.write_text(json.dumps(scenario))
    return path


def rooms(cells: int, cast: dict[str, Any]) -> dict[str, Any]:
    """Dim rooms on about so many cells, with a lamp for each, and a door in every east wall."""
    walls = walls_for(cells // 20)
    x = np.arange(len(walls)) % 10
    text = "\n".join(map("".join, np.where(walls, "#", np.where(x == 9, "+", "."))))
    lamps = {"lamp": {"count": cells // 100, "at": "random", "light_radius": 5}}
    return {"space": {"text": text}, "lighting": {"ambient": 0.3}, "cast": cast | lamps}


def walkers(count: int) -> dict[str, Any]:
    return {"v": {"count": count, "at": "random", **WALKER}}


def characters(folder: Path, count: int) -> Jobs:
    tab = Tab(written(folder, rooms(20 * count, walkers(count))), 5)
    names = itertools.cycle(tab.bench.run.world.characters[:20])
    return {
        "Open a world, and make its first frame": (lambda: Tab(tab.path).show(), 10),
        "A step and its frame": (lambda: tab.do("step", ticks=1), 10),
        "Choose a character, with its beliefs and why": (lambda: tab.show(character=next(names)), 10),
        "Ask why not": (lambda: tab.show(character="v0", subject=next(names)), 10),
        "Drag a character": (lambda: tab.do("place", name=next(names), at=[1.5, 1.5]), 10),
        "Seek": (lambda: (tab.do("seek", tick=10**6), tab.do("seek", tick=3)), 10),
        "Fork": (lambda: tab.do("fork"), 10),
        "Save the moment": (lambda: tab.do("export", kind="save"), 10),
    }


def area(folder: Path, cells: int) -> Jobs:
    tab = Tab(written(folder, rooms(cells, walkers(20))), 5)
    opening = itertools.cycle([True, False])
    return {
        "Open a map, and make its first frame": (lambda: Tab(tab.path).show(), 10),
        "A step and its frame, with overlays of the whole map": (lambda: tab.do("step", ticks=1), 10),
        "Make a sound": (lambda: tab.do("sound", at=[1.5, 1.5]), 10),
        "Work a door": (lambda: tab.do("door", at=[9.5, 4.5], open=next(opening)), 10),
    }


def facts(folder: Path, count: int) -> Jobs:
    knower = {"at": [1, 1], "senses": ["sight"], "memory": {"capacity": 2 * count}}
    tab = Tab(written(folder, rooms(10_000, {"ann": knower, "bush": {"count": count, "at": "random"}})))
    world = tab.bench.run.world
    for index in range(count):
        world["ann"].learn(f"bush{index}", "location", world[f"bush{index - index % 2}"].position)
    return {
        "The belief view": (tab.show, 10),
        "Trace a fact": (lambda: tab.show(subject="bush1"), 10),
    }


def recording(folder: Path, ticks: int) -> Jobs:
    tab = Tab(written(folder, rooms(1000, walkers(20))), ticks)
    moments = itertools.cycle([ticks - 250, ticks - 50, ticks - 150])
    return {
        "A frame": (tab.show, 1),
        "The event log": (lambda: tab.show(panel="events"), 1),
        "Search the event log": (lambda: tab.show(panel="events", search="nobody"), 10),
        "The charts": (lambda: tab.show(panel="measures"), 1),
        "Seek": (lambda: tab.do("seek", tick=next(moments)), 1),
        "Ten steps back": (lambda: [tab.do("step", ticks=-1) for _ in range(10)], 1),
        "Save the recording": (lambda: tab.do("export", kind="recording"), 10),
    }


def entries(folder: Path, count: int) -> Jobs:
    tab = Tab(written(folder, rooms(2000, {f"v{n}": {"at": "random", **WALKER} for n in range(count)})))
    change = {"cast.v0.speed": "2"}

    def form() -> None:
        tab.bench.run.scenario = copy.copy(tab.bench.run.scenario)  # One whose form has not been made.
        tab.reload(panel="settings")

    return {
        "Open the settings form": (form, 10),
        "A frame with the form open": (lambda: tab.show(panel="settings"), 10),
        "Replay with a changed setting": (lambda: tab.do("replay", changes=change), 10),
        "Save the YAML": (lambda: tab.do("export", kind="yaml", changes=change), 10),
    }


def places(folder: Path, count: int) -> Jobs:
    across = round(math.sqrt(count))
    links = [{"between": [f"p{n}", f"p{m}"]} for n in range(count) for m in (n + 1, n + across) if m < count]
    space = {"places": {f"p{n}": {} for n in range(count)}, "links": links}
    cast = {"v": {"count": count, "at": "random", "senses": ["nearby"], "mind": "wander"}}
    tab = Tab(written(folder, {"space": space, "cast": cast}), 5)
    return {
        "Lay out places, and make the first frame": (lambda: Tab(tab.path).show(), 10),
        "A step and its frame among places": (lambda: tab.do("step", ticks=1), 10),
    }


INPUTS = (
    (characters, 1000, "characters"),
    (area, 20_000, "cells"),
    (facts, 200, "facts"),
    (recording, 400, "ticks"),
    (entries, 30, "cast entries"),
    (places, 40, "places"),
)


def measure(quick: bool = False) -> Iterator[Row]:
    for make, usual, unit in INPUTS:
        with tempfile.TemporaryDirectory() as folder:
            small, large = make(Path(folder), usual), make(Path(folder), 10 * usual)
            for name, (job, times) in small.items():
                job(), large[name][0]()
                ours, theirs = side_by_side([large[name][0], job], 1 if quick else 3)
                peer = f"{usual:,}" + (f", times {times}" if times > 1 else "")
                yield Row(f"Workbench. {name}: {10 * usual:,} {unit}", peer, ours, theirs * times, 0.5)
