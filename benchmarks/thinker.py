"""What a slow or dead model adds to the terrarium's tick."""

import socket
import threading

import numpy as np

import witting as w
from benchmarks.timing import Row, side_by_side

TARGET = 1 / 1.05


def terrarium(count: int, model: object) -> w.World:
    """No reply ever comes, so both worlds do just the same. Nobody grows hungry, so that all live on."""
    world = w.load_scenario("terrarium", overrides={"cast.creature.thinker": None})
    world.remove("creature")
    cells = np.argwhere(world.space.walkable)[:, ::-1]
    spots = cells[np.random.default_rng(0).integers(len(cells), size=count)]
    body = {need: {"level": 0.2, "drift": 0} for need in ("hunger", "thirst")}
    world.add_many("c", at=spots, mind=w.Forager(), body=body, thinker=model and w.Thinker(model=model))
    world.run(ticks=100)
    return world


def measure(quick: bool = False) -> list[Row]:
    rows, never = [], threading.Event()
    # A port that is bound, and not listened on, refuses every call.
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        dead = w.ChatModel(url=f"http://127.0.0.1:{unheard.getsockname()[1]}/v1")
        for count, calls in ((1, 100), (200, 5)):
            for name, model in (("slow", lambda prompt: never.wait()), ("dead", dead)):
                worlds = terrarium(count, model), terrarium(count, None)
                times = side_by_side([world.step for world in worlds], 21 if quick else 61, calls)
                work = f"A tick of {count} {'forager' if count == 1 else 'foragers'} with a {name} model"
                rows.append(Row(work, "no Thinker", *times, TARGET))
    return rows
