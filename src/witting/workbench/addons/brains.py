"""Brains: the chosen creature's lobes, weights and chemistry, and the hand's tickles, slaps and words."""

from typing import Any

from witting.core import checks
from witting.core.errors import WittingError
from witting.core.names import Name
from witting.explain.words import as_json
from witting.minds.brain import Brain
from witting.workbench.addons import Addon
from witting.workbench.addons.hand import move_hand
from witting.workbench.bench import Bench
from witting.workbench.chronicle import YOURS, up_to
from witting.workbench.commands import change
from witting.workbench.look import Look
from witting.workbench.truth import names_with
from witting.world.handles import Entity
from witting.world.world import World

_MOST_LISTED, _MOST_POINTS, _LONGEST_SAYING = 200, 150, 60


addon = Addon(
    "brains", lambda world: bool(names_with(world, Brain, 1)), lambda look: look.character_with(Brain)
)


def _chosen(look: Look) -> Entity:
    """The chosen character if it has a brain, and else the first who has."""
    return look.character_with(Brain) or look.world[names_with(look.world, Brain, 1)[0]]


@addon.part
def creature(look: Look) -> dict[str, Any]:
    me = _chosen(look)
    mind, genome, status = me.mind, me.mind.genes, dict(as_json(me.mind.status))
    del status["weights"]
    return status | {
        "name": me.name,
        "awake": me.awake,
        "sex": mind.sex,
        "others": names_with(look.world, Brain, _MOST_LISTED),
        "channels": {name: each.smell or f"{name}_smell" for name, each in genome.categories.items()},
        "categories": list(genome.categories),
        "verbs": [[name, each.has_object] for name, each in genome.verbs.items()],
    }


@addon.panel
def brain(look: Look) -> None:
    """It shows the part ``creature``."""


@addon.panel
def weights(look: Look) -> list[Any]:
    return [[action, as_json(row)] for action, row in _chosen(look).mind.status.weights.items()]


@addon.panel
def chemistry(look: Look) -> dict[str, Any]:
    me, world = _chosen(look), look.world
    genome, body, names = me.mind.genes, me.body, world._engine.truth.bodies.names
    with look.run.reading():
        samples = up_to(look.run.chronicle.bodies, world.ticks - 1)
    past = [(tick, levels[me._id]) for tick, levels in samples if me._id in levels]
    past = past[:: len(past) // _MOST_POINTS + 1]

    def series(name: str) -> dict[str, Any]:
        index = names.index(name)
        earlier = [round(float(row[index]), 3) if index < len(row) else 0 for _, row in past]
        return {"name": name, "levels": [*earlier, round(body[name], 3)]}

    return {
        "ticks": [*(tick for tick, _ in past), world.ticks],
        "drives": list(map(series, genome.drives)),
        "chemicals": list(map(series, genome.chemicals)),
    }


def _touch(bench: Bench, name: Name, touch: str, done: str) -> None:
    def make(world: World) -> Any:
        action = getattr(world, touch)(name)
        move_hand(world, world[name].position)
        return action

    action = change(bench, None, make)
    bench.run.chronicle.note(YOURS, f"you {done} {name} for {f'“{action}”' if action else 'nothing'}")


@addon.command
def tickle(bench: Bench, name: Name) -> None:
    _touch(bench, name, "tickle", "tickled")


@addon.command
def slap(bench: Bench, name: Name) -> None:
    _touch(bench, name, "slap", "slapped")


@addon.command
def say_to_creature(bench: Bench, name: Name, words: str) -> None:
    """The words are spoken where it stands, so others may hear them too."""
    words, world = " ".join(checks.word(words, "what to say").split()), bench.run.world
    genome = getattr(world[name].mind, "genes", None)
    if genome is None or len(words) > _LONGEST_SAYING:
        raise WittingError(f"say at most {_LONGEST_SAYING} letters, to a creature that has a Brain")
    known = {each.casefold() for each in (*genome.verbs, *genome.categories)}
    if not known & set(words.casefold().strip(".!?").split()):
        raise WittingError(f"{name} knows none of those words; try a verb and a category, such as “push toy”")

    def make(world: World) -> None:
        move_hand(world, world[name].position)
        world.sound(world[name].position, kind=words)

    change(bench, f"said “{words}” to {name}", make)
