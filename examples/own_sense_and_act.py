"""A sense, a predicate and an act of your own: a pig smells truffles, and digs up the ripe one."""

import witting as w

WOOD = """
..........
.....#....
.....#....
.....#....
"""


@w.sense(interval="0.5s")
def snout(pig, world):
    """Smells truffles up to 8 cells away, whatever is between. A sense may read the truth; a mind cannot."""
    return [name for name in world.near(pig.position, 8) if "truffle" in world[name].tags]


@w.act(reach=1)
def dig(pig, intent, world):
    print(f"{world.time:.1f} s: {pig.name} digs up {intent.target}")
    world.remove(intent.target)
    return "done"


def truffle_hunter(me):
    for fact in me.facts(predicate="ripe"):
        if fact.value and fact.subject in me.perceived:
            return w.Intent("dig" if me.position == fact.position else "go", target=fact.subject)
    return None


world = w.World(w.Grid.from_text(WOOD), plugins=[snout, dig])
world.predicate("ripe", decay_time="1h", sensed_by=[snout])
world.add("pig", at=(1, 3), senses=[snout], mind=truffle_hunter)
world.add("white truffle", at=(3, 2), tags=["truffle"], ripe=False)
world.add("black truffle", at=(8, 3), tags=["truffle"], ripe=True)
world.run(seconds=10)

assert "white truffle" in world and "black truffle" not in world
