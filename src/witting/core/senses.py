"""The settings of the built-in senses."""

from typing import ClassVar

from pydantic import Field

from witting.core.settings import Distance, Number, Seconds, Settings, Whole


class Sense(Settings):
    """The settings of one sense. ``keyword`` names it in files and in ``world.systems``."""

    keyword: ClassVar[str]


class Sight(Sense):
    """Sees what is in range, inside the cone and on a clear line.

    Among places it sees its own and those joined to it by light, whatever its range and cone.
    """

    keyword = "sight"

    range: Distance = 10
    """How far it sees, in a straight line and edge included."""
    fov: Number = Field(default=360, gt=0, le=360)
    """The cone's whole angle in degrees, centred on the facing."""
    interval: Seconds = 0
    """Seconds between looks; what was seen stands until the next. Zero looks every step."""
    doors: bool = False
    """Whether doors are perceived too, as subjects such as ``door:7,2`` with a ``closed`` fact."""


class Hearing(Sense):
    """Hears sounds that reach it through openings, and learns a region but no identity."""

    keyword = "hearing"

    range: Distance = 16
    """How far a sound of loudness 1 carries along open floor."""


class Nearby(Sense):
    """Perceives what is in the places round about, and feels the heat of its own."""

    keyword = "nearby"

    hops: Whole = Field(default=2, ge=0, le=1_000_000)
    """How many links away it reaches."""
    min_signal: Number = Field(default=0.05, gt=0, le=1)
    """The weakest signal that it perceives. A signal starts at 1, and each link multiplies it."""


SENSES: dict[str, type[Sense]] = {sense.keyword: sense for sense in (Sight, Hearing, Nearby)}
