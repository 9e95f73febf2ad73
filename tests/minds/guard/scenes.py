"""Small stages for guards, drawn once and built as a grid or as a level."""

import math
from functools import cache

import witting as w
from tests.space.level.shapes import box, ground, level

FIELD = "\n".join(["." * 31] * 31)
#: A wall stands between (12, 9) and (12, 12).
SCREEN = "\n".join("." * 9 + "#######" + "." * 9 if y == 11 else "." * 25 for y in range(21))
#: From (1, 5), the corridor's far end at (9, 5) shows, and none of the four nooks round it.
NOOKS = """
###############
#######.....###
#######.#.#.###
#########.#####
#########.#####
#.........#####
#########.#####
#########.#####
#######.#.#.###
#######.....###
###############
"""


@cache
def built(drawing, kind="grid"):
    if kind == "grid":
        return w.Grid.from_text(drawing)
    rows = drawing.split()
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    walls = [box(x - 0.5, x + 0.5, 0, 2.5, y - 0.5, y + 0.5) for x, y in cells]
    floor = ground(-0.5, len(rows[0]) - 0.5, -0.5, len(rows) - 0.5)
    return level(floor, *walls, agent_radius=0.2, cell_size=0.2, scale=1)


def at(world, x, y):
    return (x, y) if world.space.dims == 2 else (x, 0, y)


def flat(position):
    return position[0], position[-1]


def scene(drawing=SCREEN, kind="grid", post=(12, 3), seen=(12, 9), dt=0.1, world=None, **settings):
    """A guard who looks in every step and reacts at once, facing a thief; nothing has run yet."""
    keywords = {
        key: settings.pop(key) for key in ("speed", "turn_rate", "squad", "senses") if key in settings
    }
    world = w.World(built(drawing, kind), dt=dt, **world or {})
    mind = w.Guard(**{"perception_interval": 0, "reaction_delay": 0} | settings)
    facing = math.degrees(math.atan2(seen[1] - post[1], seen[0] - post[0]))
    guard = world.add("guard", at=at(world, *post), facing=facing, mind=mind, **{"speed": 3} | keywords)
    world.add("thief", at=at(world, *seen), tags=["intruder"])
    return world, guard


def glimpse(world, *path):
    """The guard stands fast and sees the thief once, or at each point in turn; then the thief is gone."""
    speed = world["guard"].speed
    world.set("guard", speed=0)
    for point in path or [flat(world["thief"].position)]:
        world.place("thief", at(world, *point))
        world.step()
    world.remove("thief")
    world.set("guard", speed=speed)


def lost(*path, **settings):
    """A world one step into a search."""
    world, guard = scene(**settings)
    glimpse(world, *path)
    world.step()
    return world, guard


def until(world, condition, name="guard", seconds=60):
    """Step until a guard's status meets a condition, and return that status."""
    mind, end = world[name].mind, world.time + seconds
    while not condition(status := mind.status):
        assert world.time < end, status
        world.step()
    return status


def ended(world, name="guard"):
    return until(world, lambda status: status.reason, name)


def second_choice(world, name="guard"):
    """The status once the planner has chosen for itself, after the anchor."""
    return until(world, lambda status: status.attempts == 2 or status.reason, name)


def events(world, *kinds):
    log = []
    for kind in kinds:
        world.on(kind, lambda event: log.append((event.kind, event.character, event.subject)))
    return log
