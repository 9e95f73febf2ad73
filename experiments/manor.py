"""The manor: each of the thief's tricks against a night on which it does nothing.

A seed sets when the scripted thief starts and how fast he walks, as well as the steward's thoughts and
who talks to whom at breakfast.
"""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import witting as w
from experiments.harness import Finding
from witting.scenario import Scenario

GUARDS = ("porter", "captain", "warden")
HOUSEHOLD = (*GUARDS, "maid", "steward")
TALE = "maid.Tale.glimpse.thief"
#: Within this many cells of the cellar's middle is in it, or at its door.
CELLAR = 3


@cache
def _manor() -> Scenario:
    return Scenario("manor")


def night(seed: int, changes: dict[str, Any] | None = None) -> w.World:
    chance = random.Random(seed)
    habits = {"game.demo.0.wait": chance.uniform(0, 6), "cast.thief.speed": chance.uniform(3, 3.4)}
    return _manor().with_overrides(habits | (changes or {})).build(seed)


def until(world: w.World, deed: str, seconds: float = 120) -> bool:
    """Run until a move or rule has happened, or the game has ended, and return whether it happened."""
    assert world.game
    while not {deed, "end"} & world.game.happened.keys() and world.time < seconds:
        world.step()
    return deed in world.game.happened


@cache
def _moments(seed: int) -> dict[str, w.World]:
    """The whole plan, as it stood at each turn that it reached."""
    world = night(seed)
    return {deed: world.fork() for deed in ("report", "lie", "end") if until(world, deed)}


def share(seeds: Iterable[int], holds: Callable[[int], object]) -> float:
    results = [bool(holds(seed)) for seed in seeds]
    return sum(results) / len(results)


def _wins(seed: int, changes: dict[str, Any]) -> bool:
    return until(night(seed, changes), "escape")


def tricks_win_the_night(seeds: Sequence[int]) -> Finding:
    planned = share(seeds, lambda seed: until(_moments(seed)["end"], "escape"))
    dash = [{"wait": 0}, {"to": "plinth"}, {"to": "street"}]
    controls = {
        "a dash": share(seeds, lambda seed: _wins(seed, {"game.demo": dash, "game.demo.0.wait": seed % 7})),
        "no disguise": share(seeds, lambda seed: _wins(seed, {"game.moves.wear.do": []})),
        "no lie": share(seeds, lambda seed: _wins(seed, {"game.moves.lie.do": []})),
    }
    return Finding(
        "Tricks win the night",
        f"{planned:.0%} won",
        "; ".join(f"{name}: {won:.0%}" for name, won in controls.items()),
        "at least 70%; each control at most 30%",
        planned >= 0.7 and max(controls.values()) <= 0.3,
    )


def a_slow_thief_can_win(seeds: Sequence[int]) -> Finding:
    def dawdling(seed: int) -> dict[str, Any]:
        chance, turns = random.Random(seed), _moments(seed)["end"].game.settings.demo
        waits = [chance.uniform(0, 20), *(max(turn.wait + chance.uniform(-1, 2), 0) for turn in turns[1:])]
        return {f"game.demo.{index}.wait": wait for index, wait in enumerate(waits)}

    won = share(seeds, lambda seed: _wins(seed, dawdling(seed)))
    undisguised = share(seeds, lambda seed: _wins(seed, dawdling(seed) | {"game.moves.wear.do": []}))
    return Finding(
        "A slow thief can win",
        f"{won:.0%} won",
        f"no disguise: {undisguised:.0%}",
        "at least 60%; control at most 30%",
        won >= 0.6 and undisguised <= 0.3,
    )


def a_coin_draws_the_porter(seeds: Sequence[int]) -> Finding:
    def drawn(seed: int, changes: dict[str, Any]) -> bool:
        world = night(seed, changes)
        until(world, "throw")
        world.run(2.5)
        return math.dist(world["porter"].position, world.space.features.points["porch"]) > 4

    thrown = share(seeds, lambda seed: drawn(seed, {}))
    silent = share(seeds, lambda seed: drawn(seed, {"game.moves.throw.do.2.sound.loudness": 0}))
    return Finding(
        "A coin draws the porter",
        f"{thrown:.0%} leave the door",
        f"a silent coin: {silent:.0%}",
        "at least 95%; control none",
        thrown >= 0.95 and silent == 0,
    )


def the_maid_is_believed(seeds: Sequence[int]) -> Finding:
    def sent(world: w.World | None) -> bool:
        if world is None:
            return False
        world = world.fork()
        world.run(0.3)
        fact = world["captain"].knows("thief")
        return bool(fact and fact.origin == "maid" and world["captain"].mind.status.phase == "searching")

    def deaf(seed: int) -> w.World:
        world = night(seed, {"cast.captain.gossip.trust": 0})
        until(world, "report")
        return world

    told = share(seeds, lambda seed: sent(_moments(seed).get("report")))
    doubted = share(seeds, lambda seed: sent(deaf(seed)))
    return Finding(
        "The maid is believed",
        f"{told:.0%} search on her word",
        f"no trust: {doubted:.0%}",
        "at least 95%; control none",
        told >= 0.95 and doubted == 0,
    )


def a_lie_moves_the_squad(seeds: Sequence[int]) -> Finding:
    def searchers(seed: int, trust: float) -> int:
        world = _moments(seed)["lie"].fork()
        world.crowd(GUARDS).set(gossip={"topics": [], "trust": trust})
        cellar, came = world.space.features.points["cellar"], set()
        for _ in range(12):
            world.run(1)
            came |= {*GUARDS} & {*world.near(cellar, CELLAR)}
        return len(came)

    reached = [seed for seed in seeds if "lie" in _moments(seed)]
    lied, doubted = (sum(searchers(seed, trust) for seed in reached) / len(reached) for trust in (1, 0))
    return Finding(
        "A lie moves the squad",
        f"{lied:.1f} of 3 reach the cellar",
        f"no trust: {doubted:.1f}",
        "at least 2; control at most 0.1",
        lied >= 2 and doubted <= 0.1,
    )


def _yard(seed: int, changes: dict[str, Any]) -> w.World:
    """The thief stands where the dog cannot see him, and the household is asleep."""
    chance = random.Random(seed)
    spot = [chance.randint(14, 17), chance.choice([15, 16, 19, 20])]
    world = night(seed, {"game.demo": [{"wait": 0}], "cast.thief.at": spot} | changes)
    world.crowd(HOUSEHOLD).set(awake=False)
    return world


def the_dog_follows_the_scent(seeds: Sequence[int]) -> Finding:
    smelt = share(seeds, lambda seed: until(_yard(seed, {}), "bark", 8))
    odourless = share(seeds, lambda seed: until(_yard(seed, {"cast.thief.emissions.scent": 0}), "bark", 8))
    return Finding(
        "The dog follows the scent",
        f"{smelt:.0%} find him in 8 s",
        f"no scent: {odourless:.0%}",
        "at least 90%; control at most 10%",
        smelt >= 0.9 and odourless <= 0.1,
    )


def food_teaches_the_dog(seeds: Sequence[int]) -> Finding:
    def barks(seed: int, learning: bool) -> int:
        world, verbs = _yard(seed, {"cast.dog.mind.brain.learning": learning}), []
        if until(world, "bark", 8):
            world.make_move("feed")
        world.run(3)
        world.on("used", lambda event: verbs.append(event.data["verb"]))
        world.run(12)
        return verbs.count("bark")

    taught, untaught = (sum(barks(seed, each) for seed in seeds) / len(seeds) for each in (True, False))
    return Finding(
        "Food teaches the dog",
        f"{taught:.1f} barks in 12 s",
        f"fed, but cannot learn: {untaught:.1f}",
        "at most a tenth of the control",
        taught <= untaught / 10 and untaught > 0,
    )


def the_night_becomes_a_tale(seeds: Sequence[int]) -> Finding:
    def breakfast(seed: int, drifting: bool) -> tuple[int, int]:
        """How many hold the tale, traced to the maid's own sighting; and how many of those misquote it."""
        world = _moments(seed)["end"].fork()
        if not drifting and world.culture:
            world.set_culture(world.culture.model_dump(exclude={"rules", "retellings"}))
        world.run(25)
        traces = [world[name].why_believes(TALE) for name in HOUSEHOLD if world[name].believes(TALE)]
        glimpses = [(each.belief.rhetoric, each.memory.original) for each in traces if each.memory]
        traced = [(words, first) for words, first in glimpses if first.cites[0].subject == "thief"]
        return len(traced), sum(words != first.subjective_overlay for words, first in traced)

    def means(drifting: bool) -> list[float]:
        return [
            sum(each) / len(seeds)
            for each in zip(*(breakfast(seed, drifting) for seed in seeds), strict=True)
        ]

    (held, changed), (plainly_held, plainly_changed) = means(True), means(False)
    return Finding(
        "The night becomes a tale",
        f"{held:.1f} of 5 hold it, {changed:.1f} misquote",
        f"no rules: {plainly_held:.1f} hold it, {plainly_changed:.1f} misquote",
        "at least 4 misquote; control none",
        changed >= 4 and plainly_held >= 4 and plainly_changed == 0,
    )


EXPERIMENTS = (
    tricks_win_the_night,
    a_slow_thief_can_win,
    a_coin_draws_the_porter,
    the_maid_is_believed,
    a_lie_moves_the_squad,
    the_dog_follows_the_scent,
    food_teaches_the_dog,
    the_night_becomes_a_tale,
)
