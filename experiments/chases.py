"""Chases for the guard's experiments: drawing them on any grid or level, and playing them out."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, pairwise
from typing import Any, NamedTuple

import numpy as np

import witting as w

#: In metres a second.
GUARD_SPEED = THIEF_SPEED = 3.0
#: The thief stands in view for this many seconds before it moves.
WARNING = 1.0
#: How far from its start each kind of thief first goes.
_REACH = {"vanishes": (1, 4.5), "stays": (3, 8), "runs": (12, 18), "doubles back": (3, 8), "crosses": (7, 12)}
#: A thief who keeps running does so for this many legs, which outlast any preset's search.
_LEGS = 6
_EYE = (0, 1.6, 0)
#: The most chases that share a world. Each guard hunts a tag of its own, and so ignores the others.
_TOGETHER = 8

Position = tuple[float, ...]


class Chase(NamedTuple):
    """From its ``post`` the guard faces where the thief is ``seen_at``. No stop is in that view."""

    post: Position
    start: Position
    stops: list[Position]
    seen_at: Position
    vanishes: bool


class Stage(NamedTuple):
    space: Any
    seed: int
    chases: list[Chase]


@lru_cache(maxsize=64)
def yard(seed: int) -> w.Grid:
    """A walled square, strewn with stretches of wall and with blocks."""
    rng, floor = random.Random(seed), np.pad(np.ones((46, 46), bool), 1)
    for _ in range(70):
        x, y, long = rng.randrange(48), rng.randrange(48), rng.randint(3, 9)
        across, down = rng.choice([(long, 1), (1, long), (2, 2), (3, 2)])
        floor[y : y + down, x : x + across] = False
    return w.Grid(floor)


def streets(seed: int) -> w.Grid:
    """Blocks of uneven size, with streets two cells wide between them."""
    rng, floor = random.Random(seed), np.zeros((64, 64), bool)
    for layer in (floor, floor.T):
        row = 1
        while row < 61:
            layer[row : row + 2, 1:-1] = True
            row += 2 + rng.randint(3, 6)
    return w.Grid(floor)


@lru_cache(maxsize=4)
def _floor(space: Any) -> np.ndarray:
    """Places to stand. A level has far more than are needed to draw from."""
    if space.dims == 2:
        return np.argwhere(space.walkable & space.transparent)[:, ::-1]
    return space.floor[space.main_spots[:: len(space.main_spots) // 20_000 * 2 + 1]]


def _shows(space: Any, eye: Position, feet: Position) -> bool:
    return space.sees(eye, feet) if space.dims == 2 else space.exposure(np.add(eye, _EYE), feet) > 0


def pick(
    space: Any,
    rng: random.Random,
    near: Position,
    reach: tuple[float, float],
    fits: Callable[[Position], bool],
) -> Any:
    """A position that fits, within ``reach`` of another and at most twice that on foot; or ``None``."""
    floor = _floor(space)
    away = np.linalg.norm(floor - near, axis=1)
    ring = floor[(reach[0] <= away) & (away <= reach[1])]
    for _ in range(30 if len(ring) else 0):
        spot = tuple(ring[rng.randrange(len(ring))].tolist())
        if fits(spot) and (route := space.route(near, spot)) and route.length <= 2 * reach[1]:
            return spot
    return None


def hidden_from(space: Any, post: Position) -> Callable[[Position], bool]:
    return lambda spot: not _shows(space, post, spot)


def _glimpses(space: Any, post: Position, start: Position, stop: Position) -> list[float]:
    """How many metres long each stretch of a route is that shows from a post."""
    legs = pairwise(space.route(start, stop).points)
    path = [spot for a, b in legs for spot in np.linspace(a, b, round(math.dist(a, b) * 2), endpoint=False)]
    shown = groupby(_shows(space, post, tuple(spot)) for spot in path)
    return [len(list(stretch)) / 2 for seen, stretch in shown if seen]


def _run_on(space: Any, rng: random.Random, been: list[Position], hidden: Callable[[Position], bool]) -> Any:
    def onward(spot: Position) -> bool:
        return math.dist(spot, been[-2]) > _REACH["runs"][0] and hidden(spot)

    return pick(space, rng, been[-1], _REACH["runs"], onward)


def _draw(space: Any, rng: random.Random, habit: str) -> Chase | None:
    """A thief who came back into view on its way would be found without a search, and so none does."""
    seen_at = start = tuple(_floor(space)[rng.randrange(len(_floor(space)))].tolist())

    def in_view(post: Position) -> bool:
        return _shows(space, post, seen_at) and (space.dims == 2 or abs(post[1] - seen_at[1]) <= 1.5)

    if not (post := pick(space, rng, seen_at, (4, 8), in_view)):
        return None
    hidden = hidden_from(space, post)
    if not (stop := pick(space, rng, seen_at, _REACH[habit], hidden)):
        return None
    if habit == "vanishes":
        return Chase(post, start, [stop], seen_at, True)
    if habit == "crosses" and not (start := pick(space, rng, seen_at, (3, 8), hidden)):
        return None
    stops, glimpses = [stop], _glimpses(space, post, start, stop)
    if len(glimpses) != 1 or (
        habit == "crosses" and not _is_crossing(space, start, seen_at, stop, *glimpses)
    ):
        return None
    if habit == "doubles back":
        stops.append(pick(space, rng, post, (2, 7), hidden))
    while habit in ("runs", "crosses") and len(stops) < _LEGS and stop:
        stops += [stop] if (stop := _run_on(space, rng, [start, *stops], hidden)) else []
    return Chase(post, start, stops, seen_at, False) if all(stops) else None


def _is_crossing(space: Any, start: Position, by: Position, stop: Position, glimpse: float) -> bool:
    """Whether a run is all but straight, and shows only for a moment."""
    straight = math.dist(start, by) + math.dist(by, stop) <= 1.1 * math.dist(start, stop)
    return straight and 1 <= glimpse <= 6 and space.route(start, stop).length <= 1.15 * math.dist(start, stop)


def stages(
    seeds: Sequence[int], habit: str, each: int, space: Any = None, maps: Any = yard
) -> Iterator[Stage]:
    """So many chases for each seed, on the seed's own one of ``maps`` unless a space is given."""
    for seed in seeds:
        rng, ground = random.Random(f"{habit} {seed}"), space or maps(seed)
        chases = list(islice(filter(None, (_draw(ground, rng, habit) for _ in range(500 * each))), each))
        if len(chases) < each:
            raise ValueError(f"{ground} has nowhere for a thief who {habit} to hide")
        for first in range(0, each, _TOGETHER):
            yield Stage(ground, seed, chases[first : first + _TOGETHER])


def _timetable(space: Any, chase: Chase) -> w.Itinerary:
    time, here, stops = WARNING, chase.start, []
    for stop in chase.stops:
        stops.append((time, stop))
        time, here = time + space.route(here, stop).length / THIEF_SPEED, stop
    return w.Itinerary(stops=stops)


def set_up(stage: Stage, minds: Sequence[w.Guard]) -> w.World:
    """Each of ``guard0``, ``guard1`` ... stands fast, and has had time to react to its thief."""
    world = w.World(stage.space, seed=stage.seed, history=0, threads=1)
    for n, (chase, mind) in enumerate(zip(stage.chases, minds, strict=False)):
        facing = math.degrees(
            math.atan2(chase.seen_at[-1] - chase.post[-1], chase.seen_at[0] - chase.post[0])
        )
        world.add(f"guard{n}", at=chase.post, facing=facing, speed=0, mind=mind.but(hunts=f"thief{n}"))
        plan = None if chase.vanishes else _timetable(stage.space, chase)
        world.add(f"thief{n}", at=chase.start, tags=[f"thief{n}"], speed=THIEF_SPEED, mind=plan)
    world.run(seconds=WARNING)
    return world


def play(stage: Stage, mind: w.Guard, leave: bool = False, speed: float = GUARD_SPEED) -> list[Any]:
    """Each guard's status at the end of its first search, for which it is let go once it loses sight.

    With ``leave``, the thief is then taken away.
    """
    world, ended = set_up(stage, [mind] * len(stage.chases)), []

    def let_go(event: w.Event) -> None:
        world.set(event.character, speed=speed)
        if leave:
            world.remove(event.subject)

    def finish(event: w.Event) -> None:
        if (status := world[event.character].mind.status).reason:
            ended.append(status)
            world.remove(event.character)

    world.on("searching", let_go)
    world.on("engaged", finish)
    world.on("gave_up", finish)
    for n, chase in enumerate(stage.chases):
        if chase.vanishes:
            world.place(f"thief{n}", chase.stops[0])
    while len(ended) < len(stage.chases) and world.time < 60:
        world.step()
    return ended
