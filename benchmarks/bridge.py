"""A frame of 100 guards over the bridge, against the same step in Python and a bare echo of the same size."""

import json
import multiprocessing
import statistics
import time
from contextlib import contextmanager

import numpy as np
from websockets.sync.client import connect
from websockets.sync.server import serve

import witting as w
from benchmarks.timing import Row

GUARDS, THIEVES, SIDE, DT = 100, 10, 96, 1 / 30


def echo(line) -> None:
    """The first message is what to reply with, so that both ways carry as much as a frame does."""
    reply = line.recv(decode=False)
    for _ in line:
        line.send(reply, text=True)


def run_servers(pipe) -> None:
    with w.serve(port=0) as bridge, serve(echo, "127.0.0.1", 0, compression=None) as bare:
        pipe.send((bridge.url, f"ws://127.0.0.1:{bare.socket.getsockname()[1]}/"))
        bare.serve_forever()


@contextmanager
def lines():
    """Connections to the bridge and to the echo, which are in another process, as they are for a game."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=run_servers, args=(theirs,))
    process.start()
    try:
        urls, options = ours.recv(), {"compression": None, "proxy": None}
        with connect(urls[0], **options) as bridge, connect(urls[1], **options) as bare:
            yield bridge, bare
    finally:
        process.kill()


def cast_on(floor: np.ndarray, rng) -> dict:
    def spots(count):
        return rng.choice(np.argwhere(floor)[:, ::-1], count).tolist()

    guards = {
        f"g{n}": {"at": at, "mind": {"guard": {"route": [at, *spots(2)]}}}
        for n, at in enumerate(spots(GUARDS))
    }
    thief = {"tags": ["intruder"], "mind": "wander", "speed": 4}
    return guards | {f"t{n}": thief | {"at": at} for n, at in enumerate(spots(THIEVES))}


def follow(intents, names: list[str], at: np.ndarray, facing: np.ndarray) -> None:
    """The game's side, which is not timed."""
    for row, name in enumerate(names):
        if (intent := intents[name]) and intent.facing is not None:
            facing[row] = intent.facing
        if intent and intent.next:
            way = intent.next - at[row]
            at[row] += way * min(intent.speed * DT / max(np.hypot(*way), 1e-9), 1)


def timed(job, *arguments):
    began = time.perf_counter()
    result = job(*arguments)
    return time.perf_counter() - began, result


def exchange(line, message: bytes) -> bytes:
    line.send(message, text=True)
    return line.recv(decode=False)


def measure(quick: bool = False) -> list[Row]:
    rng = np.random.default_rng(0)
    floor = rng.random((SIDE, SIDE)) > 0.1
    cast, times = cast_on(floor, rng), []
    with lines() as (bridge, bare):
        world = w.World(w.Grid(floor), move=False)
        for name, keywords in cast.items():
            world.add(name, **keywords)
        opening = {
            "type": "open",
            "protocol": 1,
            "level": {"walkable": floor.tolist()},
            "scenario": {"cast": cast},
        }
        exchange(bridge, json.dumps(opening).encode())
        crowd = world.crowd(list(cast))
        names, at, facing = crowd.names, crowd.positions, crowd.facings
        for frame in range(300 if quick else 1500):
            poses = {"names": names, "at": at.ravel().tolist(), "facing": facing.tolist()}
            message = json.dumps({"type": "frame", "dt": DT, "poses": poses}).encode()
            bridged, reply = timed(exchange, bridge, message)
            crowd.place(at, facing)
            stepped, intents = timed(world.step, DT)
            if frame == 50:
                bare.send(reply, text=True)
            if frame >= 50:
                times.append((bridged, stepped, timed(exchange, bare, message)[0]))
            follow(intents, names, at, facing)
        assert json.loads(exchange(bridge, b'{"type": "ask", "what": "digest"}'))["data"] == world.digest()
    bridged, stepped, echoed = map(statistics.median, zip(*times, strict=True))
    peer = f"the step, {stepped * 1e6:.0f} µs, plus an echo"
    return [Row("A frame of 100 guards over the bridge", peer, bridged, stepped + echoed, 1 / 1.5)]
