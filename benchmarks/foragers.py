"""Whole foragers against a Mesa model whose agents only look around and move, on one generated map.

Ours see within 6 cells, hear, smell, remember, appraise, choose, act and live. Mesa's list what is within
radius 6 on a ``MultiGrid`` that holds the same objects, and step to a random open cell. Both first take
the same steps, which fills our memories and Mesa's cache of neighbourhoods.
"""

import mesa
import numpy as np

import witting as w
from benchmarks.timing import Row, side_by_side
from witting.scenario import Scenario

SIZE, COUNT, RADIUS, TARGET = 256, 1000, 6, 5


class Looker(mesa.Agent):
    def step(self) -> None:
        grid, walkable = self.model.grid, self.model.walkable
        self.seen = grid.get_neighbors(self.pos, moore=True, radius=RADIUS)
        steps = [cell for cell in grid.get_neighborhood(self.pos, moore=False) if cell in walkable]
        grid.move_agent(self, self.random.choice(steps))


class Peer(mesa.Model):
    def __init__(self, world: w.World) -> None:
        super().__init__(seed=0)
        self.grid = mesa.space.MultiGrid(SIZE, SIZE, torus=False)
        self.walkable = set(map(tuple, np.argwhere(world.space.walkable.T).tolist()))
        foragers = set(world.characters)
        for name in world.names:
            agent = (Looker if name in foragers else mesa.Agent)(self)
            self.grid.place_agent(agent, tuple(map(int, world[name].position)))

    def step(self) -> None:
        self.agents_by_type[Looker].shuffle_do("step")


def terrarium() -> w.World:
    """The bundled terrarium, larger, with no slow thought, and all its sites filled."""
    overrides = {"space.generate": {"width": SIZE, "height": SIZE}, "script": []}
    overrides["cast.creature"] = {"type": "creature", "thinker": None, "count": COUNT, "at": "random"}
    for name, sites in (("hot_fruit", "risky"), ("crystal", "curiosity"), ("plush", "social")):
        overrides |= {f"cast.{name}.at": sites, f"cast.{name}.count": "auto"}
    return Scenario("terrarium", overrides).build(threads=1)


def measure(quick: bool = False) -> list[Row]:
    world = terrarium()
    steps = [world.step, Peer(world).step]
    side_by_side(steps, 1, 50 if quick else 300)
    work = f"{COUNT:,} foragers among {len(world.names) - COUNT:,} objects, {SIZE}x{SIZE}"
    return [Row(work, "Mesa, looking and moving", *side_by_side(steps, 7, 4 if quick else 16), TARGET)]
