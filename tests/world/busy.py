"""Worlds that use a little of everything, for tests of repeating, saving and compiling."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

import witting as w

MAP = """
..........#.....
..##......+.....
..##......#..#..
......#...#..#..
......#...####+#
......#.........
................
"""
ROOT = Path(__file__).resolve().parents[2]


def forager(me):
    me.state["steps"] = me.state.get("steps", 0) + 1
    food = me.facts(predicate="food_value", near=me.position, gone=False)
    roll = me.rng.random()
    if roll < 0.05:
        return w.Intent("sound", what="whistle")
    if food and roll < 0.7:
        return w.Intent("nibble" if me.outcome == "done" else "go", target=food[0].subject)
    if me.outcome or "goal" not in me.state:
        me.state["goal"] = anywhere(me.space, me.rng)
    return w.Intent("go", to=me.state["goal"], shared=roll > 0.9)


@w.sense(interval=0.5)
def sniff(character, world):
    return [name for name in world.near(character.position, 2) if world[name].get("food_value")]


@w.act(reach=1.5)
def nibble(character, intent, world):
    world.set(intent.target, food_value=max(world[intent.target].get("food_value", 0) - 1, 0))
    return "done"


PLUGINS = [forager, sniff, nibble]


def anywhere(space, rng):
    if space.dims:
        return rng.randrange(space.width), rng.randrange(space.height)
    return rng.choice(space.names)


def ring(count=8):
    places = w.Places()
    for index in range(count):
        places.add(f"p{index}", temperature=20 + 10 * index)
    for index in range(count):
        places.connect(f"p{index}", f"p{(index + 1) % count}", light=0.5, sound=0.6, length=1 + index % 3)
    return places


def build(kind="grid", seed=0, crowd=6, **options):
    space = w.Grid.from_text(MAP) if kind == "grid" else ring()
    spots = np.argwhere(space.transparent)[:, ::-1].tolist() if space.dims else space.names
    picks = iter(np.random.default_rng(seed).integers(len(spots), size=crowd + 9).tolist())
    world = w.World(space, seed=seed, dt=0.4, plugins=PLUGINS, **options)
    world.predicate("scent", sensed_by=[sniff])
    senses = [w.Sight(range=5, fov=200, interval=0.5) if space.dims else w.Nearby(), w.Hearing(range=8)]
    world.add("crate", at=spots[next(picks)], blocks_movement=True, closed=False)
    world.add("apple", at="crate", food_value=5, scent="sweet")
    world.add("bush", at=spots[next(picks)], food_value=300, scent="green")
    for name in ("ann", "bob"):
        world.add(
            name,
            at=spots[next(picks)],
            senses=[*senses, sniff],
            mind=forager,
            faction="folk",
            body={"hunger": {"drift": 0.001}},
        )
    at, memory = [spots[next(picks)] for _ in range(crowd)], w.Memory(capacity=4, refresh=1)
    world.add_many("v", at=at, senses=senses, mind=w.Wander(call_every=9), memory=memory)
    world.faction("folk").learn("bush", "location", spots[next(picks)])
    world.schedule(30, "add", name="late", at=spots[next(picks)], senses=senses, mind=forager)
    world.schedule(60, "sound", at=spots[next(picks)], kind="bell")
    return world


def look_at_everything(world):
    """Ask every question that should change nothing."""
    (
        world.digest(),
        world.metrics(),
        world.fork(),
        world.faction("folk").facts(),
        world.faction("none").facts(),
    )
    world.crowd(world.names).positions.__len__()
    for name in world:
        one = world[name]
        repr(
            (one.position, one.contents, one.inside, one.perceived, one.heard, one.body, one.intent, one.mind)
        )
        one.facts(near=one.position), one.knows("bush"), one.get("food_value"), world.near(one.position, 3)
        if world.space.dims and any(isinstance(sense, w.Sight) for sense in one.senses):
            one.sight.mask.sum()


def in_new_process(code, **environment):
    """What some code prints, with this module's names in scope."""
    command = [sys.executable, "-c", f"from tests.world.busy import *\n{code}"]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()
