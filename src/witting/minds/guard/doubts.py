"""A guard's settings that are valid, but that others cancel."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from witting.core.senses import Hearing, Sight
from witting.space.points import pace_of

if TYPE_CHECKING:
    from witting.minds.guard.settings import Guard

#: The settings that a thorough search does not read.
_BY_VIEWPOINTS = (
    *("max_attempts", "max_inspections", "search_radius", "stand_off", "max_vertical_offset"),
    *("min_gain", "cover_weight", "travel_weight", "prediction_time"),
)


def doubts(guard: "Guard", preset: dict[str, float], character: Any, space: Any) -> Iterator[str]:
    """Each follows the character's name. No preset, as it stands, gives any."""
    senses, metre = {sense.keyword: sense for sense in character.senses}, pace_of(space)
    sight, hearing = senses.get(Sight.keyword), senses.get(Hearing.keyword)
    in_force = {
        "perception_interval": sight and sight.interval,
        "sight_range": sight and sight.range / metre,
        "fov": sight and sight.fov,
        "hearing_range": hearing and hearing.range / metre,
    }
    for name in _changed(guard, preset, in_force):
        if (value := in_force[name]) is None or not math.isclose(getattr(guard, name), value):
            yield f"has senses of its own, so its guard's {name} has no effect"
    if sight is None:
        yield "is a guard without sight, and can complete no inspection"
    else:
        yield from _about_sight(guard, sight.interval, character.speed / metre)
    if guard.link == "voice" and character.squad is not None and hearing is None:
        yield "has link: voice, but no hearing"
    if guard.link == "voice" and character.squad is None:
        yield "has link: voice, but no squad to call to"
    yield from _about_limits(guard, preset)
    if not guard.route and _changed(guard, preset, ["pause"]):
        yield "has a pause, but no route to pause on"
    for start, goal in pairwise((character.position, *guard.route)):
        if space.route(start, goal) is None:
            yield f"has no way from {start} to {goal} on its route"


def _about_sight(guard: "Guard", interval: float, speed: float) -> Iterator[str]:
    if interval > guard.max_sample_gap and (guard.direction_weight or guard.prediction_time):
        yield (
            f"looks every {interval:g}s, which is above its max_sample_gap of {guard.max_sample_gap:g}s, "
            "so it never learns which way a target went"
        )
    elif interval and guard.min_displacement > guard.max_inferred_speed * interval:
        yield "has a min_displacement that only a speed above its max_inferred_speed can cover between looks"
    window = min(guard.retention, guard.max_search)
    if interval >= guard.retention:
        yield f"looks every {interval:g}s, and so forgets a target between looks; raise retention"
    elif guard.search != "thorough" and guard.inspection_time + interval >= window:
        yield f"has only {window:g}s to search, too little for inspection_time {guard.inspection_time:g}s"
    if guard.patrol_speed and guard.patrol_speed > speed:
        yield "has a patrol_speed above its speed, and so slows down to pursue"


def _about_limits(guard: "Guard", preset: dict[str, float]) -> Iterator[str]:
    if guard.max_search > guard.retention and guard.max_search != preset["max_search"]:
        yield (
            f"has a max_search of {guard.max_search:g}s, but its retention ends a search "
            f"after {guard.retention:g}s"
        )
    if guard.retention > guard.max_search == preset["max_search"]:
        yield (
            f"has a retention of {guard.retention:g}s, but its max_search still ends a search "
            f"after {guard.max_search:g}s"
        )
    if guard.max_travel == 0:
        yield "has a max_travel of 0, and so never searches"
    if guard.search == "thorough":
        for name in _changed(guard, preset, _BY_VIEWPOINTS):
            yield f"searches thoroughly, so its {name} has no effect"
    else:
        yield from _about_viewpoints(guard, preset)


def _changed(guard: "Guard", preset: dict[str, float], names: Iterable[str]) -> list[str]:
    fields = type(guard).model_fields
    return [name for name in names if getattr(guard, name) != preset.get(name, fields[name].default)]


def _about_viewpoints(guard: "Guard", preset: dict[str, float]) -> Iterator[str]:
    if _changed(guard, preset, ["map_cells"]):
        yield "has map_cells, which only search: thorough uses"
    if guard.max_travel == math.inf and guard.travel_weight:
        yield "has no limit on max_travel, which brings what travel_weight takes off a score to nothing"
    if guard.max_candidates == 1 and guard.stand_off and _changed(guard, preset, ["stand_off"]):
        yield "has a stand_off, but with max_candidates 1 no viewpoints besides the anchor and its own"
    if guard.max_inspections > guard.max_attempts:
        yield (
            f"has a max_inspections of {guard.max_inspections}, but each takes an attempt, "
            f"and max_attempts is {guard.max_attempts}"
        )
    if min(guard.max_attempts, guard.max_inspections) == 0:
        yield "has a limit of 0 on attempts or inspections, and so never searches"
    if guard.min_gain > 0.5 and guard.max_inspections > 2:
        yield f"has a min_gain of {guard.min_gain:g}, which no second viewpoint can meet"
