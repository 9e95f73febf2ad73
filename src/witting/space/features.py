"""What a map holds besides its layout."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple, Self

Position = tuple[float, float]


class Light(NamedTuple):
    """A light on a map. ``brightness`` is from 0 to 1."""

    position: Position
    radius: float
    brightness: float


@dataclass(frozen=True)
class Features:
    """A map's lights, named points and paths, in its grid's units, and lines that tell how it was read.

    ``locked`` and ``open`` are the doors that a world begins with so. Any other is shut.
    """

    lights: tuple[Light, ...] = ()
    points: Mapping[str, Position] = field(default_factory=dict)
    paths: Mapping[str, tuple[Position, ...]] = field(default_factory=dict)
    reading: tuple[str, ...] = ()
    locked: tuple[Position, ...] = ()
    open: tuple[Position, ...] = ()

    def __post_init__(self) -> None:
        for name in ("points", "paths"):
            object.__setattr__(self, name, MappingProxyType(dict(getattr(self, name))))

    def __bool__(self) -> bool:
        return bool(self.lights or self.points or self.paths or self.reading or self.locked or self.open)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_state, (self.state(),)

    def state(self) -> list[Any]:
        """The features as JSON values."""
        # Left out if empty, so that a map with none has the digest that its saves hold.
        doors = [self.locked, self.open] if self.locked or self.open else []
        return [self.lights, list(self.points.items()), list(self.paths.items()), self.reading, *doors]

    @classmethod
    def from_state(cls, state: Any) -> Self:
        lights, points, paths, reading, *doors = state
        locked, opened = doors or ((), ())
        return cls(
            tuple(Light(_position(at), float(radius), float(share)) for at, radius, share in lights),
            {str(name): _position(at) for name, at in points},
            {str(name): tuple(map(_position, path)) for name, path in paths},
            tuple(map(str, reading)),
            tuple(map(_position, locked)),
            tuple(map(_position, opened)),
        )


def _position(pair: Any) -> Position:
    x, y = pair
    return float(x), float(y)
