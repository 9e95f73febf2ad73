"""The guard's experiments. Each seed draws its own map and its own chases, which both arms share.

Each also takes a ``space``, a grid or a level, on which to stage the chases instead.
"""

import math
import random
from collections.abc import Iterable, Sequence
from statistics import mean
from typing import Any

import witting as w
from experiments.chases import (
    GUARD_SPEED,
    WARNING,
    Chase,
    Stage,
    hidden_from,
    pick,
    play,
    set_up,
    stages,
    streets,
)
from experiments.harness import Finding

#: Chases for each seed, which makes 200 in a full run.
CHASES = 4
HABITS = ("stays", "runs", "doubles back")


def found(staged: Iterable[Stage], mind: w.Guard, **how: Any) -> float:
    return mean(status.reason == "Reacquired" for stage in staged for status in play(stage, mind, **how))


def _logs(stage: Stage, hideouts: Sequence[Any], told: bool) -> list[list[Any]]:
    """All that each guard does while its thief, once hidden, strolls about a hideout and is not seen."""
    world = set_up(stage, [w.Guard()] * len(hideouts))
    logs: list[list[Any]] = [[] for _ in hideouts]
    for n, hideout in enumerate(hideouts):
        world.place(f"thief{n}", hideout)
        world.schedule(world.time + 0.4, "set", name=f"guard{n}", speed=GUARD_SPEED)
        world.set(f"thief{n}", mind=w.Wander(radius=2), speed=0.5)
        if told:
            whose = {"name": f"guard{n}", "subject": f"thief{n}"}
            world.schedule(world.time + 0.3, "forget", **whose)
            world.schedule(
                world.time + 0.4, "learn", **whose, predicate="location", value=hideout, tags=[f"thief{n}"]
            )
    going = {n: (world[f"guard{n}"], world[f"guard{n}"].mind) for n in range(len(hideouts))}
    while going and world.time < 14:
        intents = world.step()
        for n, (guard, mind) in list(going.items()):
            fact = guard.knows(f"thief{n}")
            if fact and fact.provenance == "observed" and fact.observed_at > WARNING:
                del going[n]
            else:
                logs[n].append((intents[guard.name], guard.position, guard.facing, mind.status))
    return logs


def _far_hideout(space: Any, chase: Chase, rng: random.Random) -> Any:
    hidden = hidden_from(space, chase.post)

    def fits(spot: Any) -> bool:
        return math.dist(spot, chase.stops[0]) > 8 and hidden(spot)

    return pick(space, rng, chase.start, (6, 20), fits) or chase.stops[0]


def the_unseen_changes_nothing(seeds: Sequence[int], space: Any = None) -> Finding:
    """Two runs differ only in where the thief is. In the control, the guard is told where that is."""
    differ: dict[bool, list[bool]] = {False: [], True: []}
    for stage in stages(seeds, "stays", CHASES, space):
        rng, near = random.Random(stage.seed), [chase.stops[0] for chase in stage.chases]
        far = [_far_hideout(stage.space, chase, rng) for chase in stage.chases]
        for told, pairs in differ.items():
            for one, other in zip(_logs(stage, near, told), _logs(stage, far, told), strict=True):
                pairs.append(one[: len(other)] != other[: len(one)])
    return Finding(
        "The unseen changes nothing",
        f"{sum(differ[False])} of {len(differ[False])} pairs differ",
        f"told the truth: {mean(differ[True]):.0%}",
        "none; control at least 90%",
        not any(differ[False]) and mean(differ[True]) >= 0.9,
    )


def planning_helps(seeds: Sequence[int], space: Any = None) -> Finding:
    """The share of the predictions' weight that gets checked, when the thief has left altogether."""

    def checked(policy: str) -> float:
        return mean(
            sum(each.weight * each.checked for each in status.predictions)
            / sum(each.weight for each in status.predictions)
            for stage in staged
            for status in play(stage, w.Guard(search=policy), leave=True)
        )

    staged = list(stages(seeds, "stays", CHASES, space))
    planned, drawn = checked("viewpoints"), checked("random")
    return Finding(
        "Planning helps",
        f"{planned:.0%} of the weight checked",
        f"random viewpoints: {drawn:.0%}",
        "at least 1.2 times the control",
        planned >= 1.2 * drawn,
    )


def direction_helps(seeds: Sequence[int], space: Any = None, preset: str = "weak") -> Finding:
    """Against a thief who is glimpsed as it crosses a street, and keeps going. The guard has one look.

    A space that is given may have no such crossing, and there the thief just runs.
    """
    staged = list(stages(seeds, "runs" if space else "crosses", CHASES, space, streets))
    led = found(staged, w.Guard(preset))
    blind = found(staged, w.Guard(preset, direction_weight=0, prediction_time=0))
    return Finding(
        "Direction helps",
        f"{led:.0%} found",
        f"direction ignored: {blind:.0%}",
        "10 points more",
        led >= blind + 0.1,
    )


def presets_differ(seeds: Sequence[int], space: Any = None) -> Finding:
    """Against a thief who hides within 4.5 m of where it was last seen."""
    staged = list(stages(seeds, "vanishes", CHASES, space))
    weak, ordinary, persistent = (found(staged, w.Guard(name)) for name in ("weak", "ordinary", "persistent"))
    return Finding(
        "Presets differ",
        f"persistent finds {persistent:.0%}, ordinary {ordinary:.0%}",
        f"weak: {weak:.0%}",
        "in order, 25 points apart; persistent 90%",
        persistent >= max(ordinary, weak + 0.25, 0.9) and ordinary >= weak,
    )


def thorough_misses_fewer(seeds: Sequence[int], space: Any = None, preset: str = "ordinary") -> Finding:
    """With the same time and travel, over thieves who stay, keep running and double back."""
    staged = [stage for habit in HABITS for stage in stages(seeds, habit, CHASES, space)]
    thorough, usual = (1 - found(staged, w.Guard(preset, search=how)) for how in ("thorough", "viewpoints"))
    return Finding(
        "A thorough search misses fewer",
        f"{thorough:.1%} missed",
        f"by viewpoints: {usual:.1%}",
        "at most half the control",
        thorough <= usual / 2,
    )


def _limited(rng: random.Random) -> w.Guard:
    return w.Guard(
        rng.choice(["weak", "ordinary", "persistent"]),
        search=rng.choice(["viewpoints", "viewpoints", "thorough"]),
        max_attempts=rng.randint(1, 6),
        max_inspections=rng.randint(1, 4),
        max_travel=rng.uniform(2, 25),
        retention=rng.uniform(2, 9),
        max_search=rng.uniform(2, 9),
        retry_after=rng.random(),
    )


def _faults(stage: Stage, rng: random.Random) -> int:
    """Overruns and early retries, by a host's own count of walks, time and distance."""
    minds = [_limited(rng) for _ in stage.chases]
    world, count, running = set_up(stage, minds), 0, {}
    for n, mind in enumerate(minds):
        guard = world[f"guard{n}"]
        deadline = guard.knows(f"thief{n}").observed_at + min(mind.retention, mind.max_search)
        running[guard.name] = mind, deadline, [guard.position], []
        world.remove(f"thief{n}")
        world.set(guard.name, speed=rng.uniform(1, 5))

    def finish(event: w.Event) -> None:
        nonlocal count
        (mind, _, path, _), status = running.pop(event.character), world[event.character].mind.status
        count += sum(map(math.dist, path, path[1:])) > mind.max_travel + 1e-6
        if mind.search != "thorough":
            count += status.attempts > mind.max_attempts or status.inspections > mind.max_inspections

    searching: set[Any] = set()

    def begin(event: w.Event) -> None:
        searching.add(event.character)
        del running[event.character][2][:-1]

    world.on("searching", begin)
    world.on("gave_up", finish)
    while running and world.time < 20:
        intents = world.step()
        for name, (_, deadline, path, failed) in running.items():
            path.append(world[name].position)
            count += world.time >= deadline + 1e-6
            if name in searching and (intent := intents[name]).kind == "go":
                count += intent.to in failed
                if rng.random() < 0.03 and math.dist(intent.to, path[-1]) > 1e-3:
                    failed.append(intent.to)
                    world.report(intent, "blocked")
    return count


def limits_hold(seeds: Sequence[int], space: Any = None) -> Finding:
    """Random limits, and a host who fails some walks. No geometry changes, so none may be tried again."""
    staged = list(stages(seeds, "vanishes", 5 * CHASES, space))
    total = sum(_faults(stage, random.Random(f"{stage.seed} {stage.chases[0]}")) for stage in staged)
    searches = sum(len(stage.chases) for stage in staged)
    return Finding("Limits hold", f"{total} faults in {searches:,} searches", "none", "none", total == 0)


EXPERIMENTS = [
    the_unseen_changes_nothing,
    planning_helps,
    direction_helps,
    presets_differ,
    thorough_misses_fewer,
    limits_hold,
]
