"""Whole foragers against a Mesa model whose agents only look around and move, on one generated map.

Ours see within 6 cells, hear, smell, remember, appraise, choose, act and live, among the bundled terrarium's
objects at its density. Mesa's list what is within radius 6 of them on a ``MultiGrid`` with the same objects,
and step to a random open cell. Its cache of neighbourhoods is filled beforehand.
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
        for cell in self.walkable:
            self.grid.get_neighborhood(cell, moore=True, radius=RADIUS)
            self.grid.get_neighborhood(cell, moore=False)
        foragers = set(world.characters)
        for name in world.names:
            agent = (Looker if name in foragers else mesa.Agent)(self)
            self.grid.place_agent(agent, tuple(map(int, world[name].position)))

    def step(self) -> None:
        self.agents_by_type[Looker].shuffle_do("step")


def terrarium(size: int = SIZE, count: int = COUNT) -> w.World:
    """The bundled terrarium, larger, with every site filled, and no slow thought."""
    overrides = {"space.generate": {"width": size, "height": size}, "script": []}
    overrides["cast.creature"] = {"type": "creature", "thinker": None, "count": count, "at": "random"}
    for name, sites in (("hot_fruit", "risky"), ("crystal", "curiosity"), ("plush", "social")):
        overrides |= {f"cast.{name}.at": sites, f"cast.{name}.count": "auto"}
    return Scenario("terrarium", overrides).build(threads=1)


def measure(quick: bool = False) -> list[Row]:
    world = terrarium()
    peer = Peer(world)
    world.run(ticks=100 if quick else 400)
    times = side_by_side([world.step, peer.step], 7, 4 if quick else 20)
    return [Row(f"A step of {COUNT:,} foragers on {SIZE}x{SIZE}", "Mesa, looking and moving", *times, TARGET)]
