"""A map's named points and paths, which stand for positions in a scenario, and its lights."""

from collections.abc import Collection
from typing import Any

from witting.core.errors import unknown
from witting.space.grid import Grid
from witting.world.world import World

#: A map's lights are things, named this and a number from 0.
LIGHT = "map_light"
#: The keys, at any depth, that hold a position or a list of them.
POSITION_KEYS = ("at", "location", "to", "post", "route", "patrol")
#: Within these, those keys mean something else, as in ``decay_time: {location: 40s}`` and ``to: anyone``.
_PLACELESS = ("memory", "gossip", "psyche")


def add_lights(world: World) -> None:
    """Make a thing of each light on the map."""
    if isinstance(world.space, Grid) and world.space.features.lights:
        positions, radii, brightnesses = zip(*world.space.features.lights, strict=True)
        world.add_many(LIGHT, list(positions), tags=["light"], light_radius=radii, brightness=brightnesses)


def with_points(
    world: World,
    keywords: dict[str, Any],
    subject: Any = None,
    *,
    inside: bool = True,
    coming: Collection[Any] = (),
) -> dict[str, Any]:
    """Keywords with the positions of the points and paths that they name.

    If ``inside``, the name of a thing in the world other than ``subject`` is left, as what to be inside.
    The names that are ``coming`` count as things in the world.
    """
    if not isinstance(world.space, Grid):
        return keywords
    features = world.space.features

    def placed(value: Any, may_hold: bool) -> Any:
        if isinstance(value, list):
            return [placed(each, False) for each in value]
        if not isinstance(value, str):
            return value
        is_thing = value in world or value in coming
        if is_thing and may_hold and value != subject:
            return value
        if value in features.points:
            return list(features.points[value])
        if value in features.paths:
            return [list(point) for point in features.paths[value]]
        if not is_thing and (features.points or features.paths):
            raise unknown("point", value, [*features.points, *features.paths, *world.names[:1000]])
        return value

    def searched(key: Any, value: Any, may_hold: bool) -> Any:
        if key in _PLACELESS:
            return value
        if isinstance(value, dict):
            return {inner: searched(inner, each, False) for inner, each in value.items()}
        if key == "stops" and isinstance(value, list):
            return [
                [*each[:1], *placed(each[1:], False)] if isinstance(each, list) else each for each in value
            ]
        named = key in POSITION_KEYS or (key == "value" and keywords.get("predicate") == "location")
        return placed(value, may_hold) if named and value != "random" else value

    return {key: searched(key, value, inside and key == "at") for key, value in keywords.items()}
