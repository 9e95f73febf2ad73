"""The settings of the built-in senses."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from witting.core.settings import Distance, Lifetime, Number, Seconds, Settings, Whole


class Sense(Settings):
    """The settings of one sense. ``keyword`` names it in files and in ``world.systems``."""

    keyword: ClassVar[str]

    def given(self) -> dict[str, Any]:
        """What was left out stays so, for ``on_scale`` to settle."""
        return {name: value for name, value in self if name in self.model_fields_set}

    def on_scale(self, cell: float) -> Self:
        """These settings in a space whose cells are so wide. A ``range`` that was left out counts cells."""
        left_out = "range" in vars(self).keys() - self.model_fields_set
        return self.but(range=vars(self)["range"] * cell) if left_out and cell != 1 else self


class Sight(Sense):
    """Sees what is in range, inside the cone and on a clear line.

    Among places it sees its own and those joined to it by light, whatever its range and cone.
    """

    keyword = "sight"

    range: Distance = 10
    """How far it sees, in a straight line and edge included. By default, 10 cells or metres."""
    fov: Number = Field(default=360, gt=0, le=360)
    """The cone's whole angle in degrees, centred on the facing."""
    interval: Seconds = 0
    """Seconds between looks; what was seen stands until the next. Zero looks every step."""
    reads: tuple[str, ...] | None = None
    """The attributes that it reads, such as what someone wears. By default, those ``sensed_by`` sight."""
    peripheral_fov: Annotated[Number, Field(gt=0, le=360)] | None = None
    """A wider cone, in degrees, in which it sees less well. By default it sees nothing outside ``fov``."""
    peripheral: Number = Field(default=0.5, gt=0, le=1)
    """The share of its range, and of its speed of noticing, that it has outside ``fov``."""
    min_light: Number = Field(default=0.2, ge=0, le=1)
    """The least light, from 0 to 1, in which it sees a thing. At zero it sees in the dark."""
    close_range: Distance | None = None
    """Within this distance darkness does not matter. By default, a cell and a half."""
    reaction_delay: Seconds = 0
    """Seconds for which something new has to stay in sight before it begins to be noticed."""
    notice_time: Seconds = 0
    """Seconds more for awareness to fill at best; dimness, concealment and distance make it longer."""
    fade_time: Lifetime = 5
    """Seconds for full awareness to drain once out of sight. Until then, it is perceived again at once."""
    levels: tuple[Annotated[Number, Field(gt=0, le=1)], ...] = (0.5, 1)
    """The levels of awareness, up to 1, whose crossing is an ``awareness`` event."""
    doors: bool = False
    """Whether doors are perceived too, as subjects such as ``door:7,2`` with a ``closed`` fact."""

    @model_validator(mode="after")
    def _check_cones(self) -> Self:
        if self.peripheral_fov is not None and self.peripheral_fov < self.fov:
            raise ValueError(
                f"has a peripheral_fov of {self.peripheral_fov:g}, narrower than its fov of {self.fov:g}"
            )
        return self


class Lighting(Settings):
    """The light that is everywhere. Things with a ``light_radius`` add to it."""

    ambient: Number = Field(default=1, ge=0, le=1)
    """From 0, which is pitch dark, to 1, at which lights make no difference."""


class Hearing(Sense):
    """Hears sounds that reach it through openings, and learns a region but no identity."""

    keyword = "hearing"

    range: Distance = 16
    """How far a sound of loudness 1 carries along open floor. By default, 16 cells or metres."""
    through_walls: tuple[str, ...] = ()
    """The kinds of sound that it also hears through walls, if their region's centre is in range.

    Not among places.
    """


class Nearby(Sense):
    """Perceives what is in the places round about, and feels the heat of its own."""

    keyword = "nearby"

    hops: Whole = Field(default=2, ge=0, le=1_000_000)
    """How many links away it reaches."""
    min_signal: Number = Field(default=0.05, gt=0, le=1)
    """The weakest signal that it perceives. A signal starts at 1, and each link multiplies it."""


class Smell(Sense):
    """Reads channels, such as smells and heat, at its foot and round about. It learns no identity."""

    keyword = "smell"

    channels: tuple[str, ...] | None = None
    """The channels that it reads. By default, all."""
    threshold: Number = Field(default=0.01, ge=0, le=1)
    """The faintest level, from 0 to 1, that it notices."""


SENSES: dict[str, type[Sense]] = {sense.keyword: sense for sense in (Sight, Hearing, Nearby, Smell)}
