"""Running every kernel once in a tiny world, so that a real one never has to wait for the compiler."""

from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.intents import Intent
from witting.core.predicates import LOCATION
from witting.core.senses import Hearing, Nearby, Sight, Smell
from witting.memory.settings import Memory
from witting.minds.catalog import MINDS
from witting.minds.gossip import Gossip
from witting.minds.guard import Guard
from witting.minds.me import Me
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.truth.fire import SUB_STEP

if TYPE_CHECKING:
    from witting.world.world import World


def rehearse(world_type: "type[World]", like: Any) -> None:
    """Exercise all that a world can do on a space of the same kind as ``like``."""
    space: Any
    here: Any
    there: Any
    if like.dims == 3:
        space = Level(
            [(0, 0, 0), (0, 0, 9), (9, 0, 0), (3, 0, 0), (3, 0, 2), (3, 3, 0)], [(0, 1, 2), (3, 4, 5)]
        )
        here, there, senses = (1, 0, 1), (5, 0, 1), [Sight(interval=0.1), Hearing()]
    elif like.dims:
        space, here, there, senses = Grid.from_text("...+."), (0, 0), (4, 0), [Sight(interval=0.1), Hearing()]
    else:
        space, here, there, senses = type(like)(), "here", "there", [Sight(interval=0.1), Hearing(), Nearby()]
        space.add(here)
        space.add(there)
        space.connect(here, there, light=1, sound=1)
    world = world_type(space, dt=1, threads=1)
    for system in world.systems:
        world.enable(system)
    world.add("box", at=here, closed=False, blocks_movement=True, temperature=500, fuel_value=1)
    world.add("fruit", at="box", food_value=1, emissions={"food_smell": 1})
    world.add("pie", at=here, label="pie", affordances={"edible": True, "social_like": True})
    world.add("eater", at=here, vitals=True)
    world.order("eater", Intent("consume", target="pie"))
    world.channel("rehearsal", by="diffusion")
    world.add("nose", at=here, senses=[Smell()])
    script = [
        Intent("sound"),
        Intent("open", target="box"),
        Intent("face", target="box"),
        Intent("consume", target="fruit"),
        Intent("tell", subject="fruit"),
        Intent("share", subject="fruit"),
        Intent("go", to=there),
    ]

    def actor(me: Me) -> Intent:
        me.rng.random(), me.heard, me.facts(near=here)
        return script[int(me.time) % len(script)]

    crowd = world.add_many("actor", at=[here], senses=senses, mind=actor, faction="cast", body={"hunger": 0})
    crowd.set(thinker=True)
    world.add_many("gossip", at=[here] * 2, senses=senses, gossip=Gossip(interval=0, to="anyone"))
    for keyword, mind in MINDS.items():
        if not (mind.needs_places if like.dims else mind.needs_floor) and (
            like.dims == 2 or not mind.needs_grid
        ):
            world.add_many(keyword, at=[here] * 2, mind=keyword, squad=keyword, tags=["intruder"])
    if like.dims:
        for search in ("viewpoints", "thorough"):
            world.add(search, at=here, mind=Guard(search=search, hunts="quarry"), squad="searchers")
        world.add("quarry", at=here, tags=["quarry"])
        world.schedule(3, "remove", name="quarry")
    world.faction("cast").learn("fruit", "location", there)
    world.run(ticks=2 * len(script))
    world.step(SUB_STEP)
    world.tickle(world.add("creature", at=here, mind="brain").name)
    crowd[0].remember("rehearsed")
    crowd.place([there])
    crowd.set(memory=Memory(capacity=1))
    if like.dims:
        crowd[0].sight.mask.any()
        space.sees(here, there)
    space.route(here, there)
    world.set_light(0.1)
    world.set("box", light_radius=2, cover=0.1)
    crowd.set(senses=[Sight(reaction_delay=1), Hearing()])
    world.step()
    world.why(crowd[0].name), world.why_not(crowd[0].name, senses="box")
    world._engine.knowledge.facts.poll(np.zeros(0, int), 0, LOCATION)
    world.place("nose", there)
    world.near(here, 1)
    if like.dims == 2:
        world.why("forager0"), world.fields["sound"]
        _rehearse_rough_ground(world_type)
    world.digest()


def _rehearse_rough_ground(world_type: "type[World]") -> None:
    """What takes a second row: a route with costs, a push, and a sound's way round a corner."""
    grid = Grid.from_text(".#..\n....", cost=np.array([[1, 1, 1, 2], [1, 1, 1, 1]]))
    world = world_type(grid, dt=1, threads=1)
    world.add("crate", at=(2, 0), label="crate", affordances={"movable": True})
    world.add("porter", at=(0, 0), senses=[Hearing()])
    world.why_not("porter", senses="crate")
    route = grid.route((0, 0), (3, 0))
    world.order("porter", Intent("go", to=route and route.points[-1]))
    world.step()
