"""``features``: what a map holds besides its layout, written in a scenario."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from witting.core.nested import Nested
from witting.core.settings import Number
from witting.scenario.document import Document
from witting.space.features import Features, Light
from witting.space.grid import Grid

_Point = tuple[Number, Number]
_Amount = Annotated[Number, Field(ge=0)]


class MapFeatures(Nested):
    """What a grid holds besides its layout. Names are added to its map's, and a list replaces the map's."""

    points: dict[str, _Point] = Field(default={})
    """Positions, by name."""
    paths: dict[str, tuple[_Point, ...]] = Field(default={})
    """Lists of positions, by name."""
    lights: tuple[tuple[_Point, _Amount, _Amount], ...] | None = None
    """Each a position, a radius and a brightness."""
    locked: tuple[_Point, ...] | None = None
    """Where any door begins locked."""
    open: tuple[_Point, ...] | None = None
    """Where any door begins open."""


def with_features(document: Document, space: Any) -> Any:
    """A grid with the scenario's features over its own. Any other space is left as it is."""
    with document.blaming_deeply("features"):
        given = MapFeatures.of(document.data["features"])
    if not isinstance(space, Grid):
        return space
    with document.blaming(("features",)):
        for door in (*(given.locked or ()), *(given.open or ())):
            space.locate(door, "the door's position")
        for position, *_ in given.lights or ():
            space.locate(position, "the light's position")
    own = space.features
    return space.with_features(
        replace(
            own,
            points={**own.points, **given.points},
            paths={**own.paths, **given.paths},
            lights=own.lights if given.lights is None else tuple(Light(*each) for each in given.lights),
            locked=own.locked if given.locked is None else given.locked,
            open=own.open if given.open is None else given.open,
        )
    )


def as_written(features: Features) -> dict[str, Any]:
    """The keys that give a grid these features."""
    found = {key: getattr(features, key) for key in MapFeatures.model_fields}
    return {key: each if isinstance(each, tuple) else dict(each) for key, each in found.items() if each}
