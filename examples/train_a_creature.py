"""Teach a dog on a grid to prefer its ball to a slipper, and take it to a new home."""

import witting as w

DOG = w.Genome(
    categories=["ball", "slipper"],
    verbs=["chew"],
    drives=["boredom"],
    emitters={"restless": {"chemical": "boredom", "gain": 0.1}},
    instincts={"adult": {"chew slipper": {"boredom": -0.4}, "chew ball": {"boredom": -0.2}}},
)


def home(mind: w.Brain) -> w.World:
    world = w.World(w.Grid.from_text("......."), dt=0.2)
    for name, at, fun in (("slipper", (1, 0), -0.4), ("ball", (5, 0), -0.2)):
        world.add(name, at=at, tags=[name], responses={"chew": {"changes": {"boredom": fun}}})
    world.add("rex", at=(3, 0), mind=mind, body={"boredom": 0.8})
    return world


def first_choice(mind: w.Brain) -> str:
    world = home(mind)
    world.step()
    return str(world.why("rex"))


school = home(w.Brain(genome=DOG))
school.on("used", lambda event: school.slap("rex") if event.subject == "slipper" else school.tickle("rex"))
school.run("2min")

print(f"Untrained:\n{first_choice(w.Brain(genome=DOG))}\n")
print(f"Trained, in a new home:\n{first_choice(w.export_creature(school['rex']))}")
