"""The guard's experiments. Each seed draws its own map and its own chases, which both arms share.

Each also takes a ``space``, a grid or a level, on which to stage the chases instead.
"""

import math
import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import mean
from typing import Any, NamedTuple

import numpy as np

import witting as w
from experiments.harness import Finding

#: Chases for each seed, where a claim is about a rate.
CHASES = 4
HABITS = ("stays", "runs", "doubles back")
_GUARD_SPEED, _THIEF_SPEED = 3.0, 4.0


class Chase(NamedTuple):
    """The guard sees the thief at ``start``; it then goes by each of ``stops``, all out of that view."""

    space: Any
    post: tuple[float, ...]
    start: tuple[float, ...]
    stops: list[tuple[float, ...]]
    seed: int


def yard(seed: int) -> w.Grid:
    """A walled square, strewn with stretches of wall and with blocks."""
    rng, floor = random.Random(seed), np.pad(np.ones((46, 46), bool), 1)
    for _ in range(70):
        x, y, long = rng.randrange(48), rng.randrange(48), rng.randint(3, 9)
        across, down = rng.choice([(long, 1), (1, long), (2, 2), (3, 2)])
        floor[y : y + down, x : x + across] = False
    return w.Grid(floor)


@lru_cache(maxsize=4)
def _floor(space: Any) -> np.ndarray:
    return space.floor[space.main_spots] if space.dims == 3 else np.argwhere(space.walkable)[:, ::-1]


def _shows(space: Any, eye: Any, feet: Any) -> bool:
    return space.sees(eye, feet) if space.dims == 2 else space.exposure(np.add(eye, (0, 1.6, 0)), feet) > 0


def _pick(space: Any, rng: random.Random, near: Any, low: float, high: float, eye: Any, shown: bool) -> Any:
    """A position from ``low`` to ``high`` away, at most twice that on foot, in or out of an eye's view."""
    floor = _floor(space)
    away = np.linalg.norm(floor - near, axis=1)
    ring = floor[(low <= away) & (away <= high)]
    for _ in range(30 if len(ring) else 0):
        spot = tuple(ring[rng.randrange(len(ring))].tolist())
        if (
            _shows(space, eye, spot) == shown
            and (route := space.route(near, spot))
            and route.length <= 2 * high
        ):
            return spot
    return None


def chases(seeds: Sequence[int], habit: str, space: Any = None, each: int = CHASES) -> Iterator[Chase]:
    """``habit`` is one of ``HABITS``, or ``vanishes`` for a thief who is at once within 4.5 m, and hidden."""
    reach = {"vanishes": (1, 4.5), "stays": (3, 8), "runs": (12, 18), "doubles back": (3, 8)}[habit]
    for seed in seeds:
        rng, ground, made = random.Random(f"{habit} {seed}"), space or yard(seed), 0
        while made < each:
            start = tuple(_floor(ground)[rng.randrange(len(_floor(ground)))].tolist())
            post = _pick(ground, rng, start, 4, 8, start, shown=True)
            if post is None or (ground.dims == 3 and abs(post[1] - start[1]) > 1.5):
                continue
            stops = [_pick(ground, rng, start, *reach, post, shown=False)]
            if habit == "doubles back":
                stops.append(_pick(ground, rng, post, 2, 7, post, shown=False))
            if all(stops) and _shows(ground, post, start):
                made += 1
                yield Chase(ground, post, start, stops, seed)


def _stage(chase: Chase, mind: w.Guard, **keywords: Any) -> w.World:
    """The guard stands fast, and has had the thief in sight for long enough to react."""
    world, (x, *_, y), (to_x, *_, to_y) = (
        w.World(chase.space, seed=chase.seed, dt=0.1),
        chase.post,
        chase.start,
    )
    facing = math.degrees(math.atan2(to_y - y, to_x - x))
    world.add("guard", at=chase.post, facing=facing, speed=0, mind=mind, **keywords)
    world.add("thief", at=chase.start, tags=["intruder"], speed=_THIEF_SPEED)
    world.run(seconds=1)
    return world


def search(chase: Chase, mind: w.Guard, vanish: bool = False, leave: bool = False) -> Any:
    """The guard's status when its first search has ended. With ``leave``, there is nobody to find."""
    world, stops, over = _stage(chase, mind), list(chase.stops), False
    guard, thief = world["guard"], world["thief"]
    if vanish:
        world.place("thief", stops.pop())
    for _ in range(600):
        if stops and not over and (thief.intent is None or thief.outcome):
            world.order("thief", w.Intent("go", stops.pop(0)))
        world.step()
        status = guard.mind.status
        if status.reason:
            break
        if status.phase == "searching" and not guard.speed:
            world.set("guard", speed=_GUARD_SPEED)
            if over := leave:
                world.remove("thief")
    return status


def found(all_chases: Any, mind: w.Guard, vanish: bool = False) -> float:
    return mean(search(chase, mind, vanish).reason == "Reacquired" for chase in all_chases)


def the_unseen_changes_nothing(seeds: Sequence[int], space: Any = None) -> Finding:
    """Two runs differ only in where the thief hides. In the control, the guard is told where that is."""

    def log(chase: Chase, hideout: Any, told: bool) -> list[Any]:
        world, lines = _stage(chase, w.Guard()), []
        world.set("guard", speed=_GUARD_SPEED)
        world.place("thief", hideout)
        if told:
            world["guard"].learn("thief", "location", hideout)
        while len(lines) < 130:
            intent, guard = world.step()["guard"], world["guard"]
            if "thief" in guard.perceived and len(lines) > 1:
                break
            lines.append((repr(intent), guard.position, guard.facing, guard.mind.status))
        return lines

    def differ(chase: Chase, told: bool) -> bool:
        rng = random.Random(chase.seed)
        other = _pick(chase.space, rng, chase.start, 9, 20, chase.post, shown=False) or chase.stops[0]
        pairs = zip(log(chase, chase.stops[0], told), log(chase, other, told), strict=False)
        return any(one != another for one, another in pairs)

    pairs = list(chases(seeds, "stays", space))
    leaks, control = sum(differ(each, False) for each in pairs), mean(differ(each, True) for each in pairs)
    return Finding(
        "The unseen changes nothing",
        f"{leaks} of {len(pairs)} pairs differ",
        f"told the truth: {control:.0%}",
        "none; control at least 90%",
        leaks == 0 and control >= 0.9,
    )


def planning_helps(seeds: Sequence[int], space: Any = None) -> Finding:
    """The share of the predictions' weight that gets checked, when the thief has left altogether."""

    def checked(chase: Chase, policy: str) -> float:
        predictions = search(chase, w.Guard(search=policy), leave=True).predictions
        return sum(each.weight * each.checked for each in predictions) / (
            sum(each.weight for each in predictions) or 1
        )

    staged = list(chases(seeds, "stays", space))
    planned, drawn = (mean(checked(each, policy) for each in staged) for policy in ("viewpoints", "random"))
    return Finding(
        "Planning helps",
        f"{planned:.0%} of the weight checked",
        f"random viewpoints: {drawn:.0%}",
        "at least 1.2 times the control",
        planned >= 1.2 * drawn,
    )


def direction_helps(seeds: Sequence[int], space: Any = None) -> Finding:
    """Against a thief who keeps going."""
    staged = list(chases(seeds, "runs", space))
    led, blind = found(staged, w.Guard()), found(staged, w.Guard(direction_weight=0, prediction_time=0))
    return Finding(
        "Direction helps",
        f"{led:.0%} found",
        f"direction ignored: {blind:.0%}",
        "10 points more",
        led >= blind + 0.1,
    )


def presets_differ(seeds: Sequence[int], space: Any = None) -> Finding:
    """Against a thief who hides within 4.5 m of where it was last seen."""
    staged = list(chases(seeds, "vanishes", space))
    weak, ordinary, persistent = (
        found(staged, w.Guard(name), True) for name in ("weak", "ordinary", "persistent")
    )
    return Finding(
        "Presets differ",
        f"persistent finds {persistent:.0%}, ordinary {ordinary:.0%}",
        f"weak: {weak:.0%}",
        "in order, 25 points apart; persistent 90%",
        persistent >= max(ordinary, weak + 0.25, 0.9) and ordinary >= weak,
    )


def thorough_misses_fewer(seeds: Sequence[int], space: Any = None, preset: str = "ordinary") -> Finding:
    """With the same time and travel, over thieves who stay, keep running and double back."""
    staged = [chase for habit in HABITS for chase in chases(seeds, habit, space, CHASES // 2)]
    thorough, usual = (
        1 - found(staged, w.Guard(preset, search=policy)) for policy in ("thorough", "viewpoints")
    )
    return Finding(
        "A thorough search misses fewer",
        f"{thorough:.0%} missed",
        f"by viewpoints: {usual:.0%}",
        "at most half the control",
        thorough <= usual / 2,
    )


def limits_hold(seeds: Sequence[int], space: Any = None) -> Finding:
    """Random limits, and a host who fails some walks. No geometry changes, so none may be tried again."""

    def faults(chase: Chase, rng: random.Random) -> int:
        limits = {"max_attempts": rng.randint(1, 6), "max_inspections": rng.randint(1, 4)}
        limits |= {
            "max_travel": rng.uniform(2, 25),
            "retention": rng.uniform(2, 9),
            "max_search": rng.uniform(2, 9),
        }
        mind = w.Guard(rng.choice(["weak", "ordinary", "persistent"]), retry_after=rng.random(), **limits)
        world, failed, walked, count = _stage(chase, mind), [], 0.0, 0
        guard, last_seen = world["guard"], world["guard"].knows("thief").observed_at
        world.remove("thief")
        world.set("guard", speed=rng.uniform(1, 5))
        while True:
            before, intent, status = guard.position, world.step()["guard"], guard.mind.status
            if status.reason:
                return count + (walked > mind.max_travel + 1e-6)
            if status.phase == "searching":
                walked += math.dist(before, guard.position)
                count += world.time >= last_seen + min(mind.retention, mind.max_search) + 1e-6
                count += status.attempts > mind.max_attempts or status.inspections > mind.max_inspections
                count += intent.kind == "go" and intent.to in failed
                if intent.kind == "go" and rng.random() < 0.03:
                    failed.append(intent.to)
                    world.report(intent, "blocked")

    staged = list(chases(seeds, "vanishes", space, 20))
    total = sum(faults(chase, random.Random(index)) for index, chase in enumerate(staged))
    return Finding("Limits hold", f"{total} faults in {len(staged):,} searches", "none", "none", total == 0)


EXPERIMENTS = [
    the_unseen_changes_nothing,
    planning_helps,
    direction_helps,
    presets_differ,
    thorough_misses_fewer,
    limits_hold,
]
