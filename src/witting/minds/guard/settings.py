"""A guard's settings, and its presets."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from witting.core.errors import SettingError, WittingError
from witting.core.senses import Hearing, Sight
from witting.core.settings import Distance, Number, Seconds, Whole
from witting.minds.guard.doubts import doubts
from witting.minds.knowledge import Knowledge
from witting.minds.system import Mind, MindSystem
from witting.space.points import pace_of

_IN_METRES = Field(json_schema_extra={"unit": "m"})
_PER_SECOND = Field(json_schema_extra={"unit": "m/s"})
_Metres = Annotated[Number, Field(ge=0, le=10_000), _IN_METRES]
_Span = Annotated[Number, Field(gt=0, le=10_000), _IN_METRES]
#: Metres, which may be ``math.inf``.
_Reach = Annotated[Distance, _IN_METRES]
_Weight = Annotated[Number, Field(ge=0, le=1_000_000)]

_TUNINGS: dict[str, tuple[float, float, float]] = {
    "perception_interval": (0.3, 0.15, 0.1),
    "reaction_delay": (0.6, 0.3, 0.2),
    "target_hold": (1, 1.5, 2),
    "retention": (5, 12, 25),
    "sight_range": (12, 18, 24),
    "fov": (100, 140, 180),
    "hearing_range": (10, 16, 22),
    "max_search": (5, 12, 25),
    "search_radius": (3, 5, 8),
    "inspection_time": (0.3, 0.5, 0.7),
    "max_attempts": (2, 5, 10),
    "max_inspections": (1, 3, 6),
    "max_travel": (10, 30, 60),
    "max_candidates": (8, 16, 32),
    "min_gain": (0.2, 0.1, 0.03),
}
#: The settings in which the presets differ, by preset.
PRESETS = {
    preset: {name: values[column] for name, values in _TUNINGS.items()}
    for column, preset in enumerate(("weak", "ordinary", "persistent"))
}


def _tuned(name: str, **bounds: Any) -> Any:
    return Field(default=PRESETS["ordinary"][name], **bounds)


class Guard(Mind):
    """Patrols, pursues an intruder that it sees, and searches for one that it has lost.

    Lengths are in metres, and on a grid a cell is a metre. Any setting given overrides the preset's.
    """

    keyword = "guard"
    shorthand = "preset"
    needs_floor = True

    preset: Literal["weak", "ordinary", "persistent"] = "ordinary"
    """Where the settings that are not given come from."""
    hunts: str = Field(default="intruder", min_length=1)
    """The tag that makes someone a target, as far as the guard can see."""
    search: Literal["viewpoints", "thorough", "random"] = "viewpoints"
    """How it searches: the best viewpoints, a map of where the target may be, or viewpoints at random."""

    perception_interval: Seconds = _tuned("perception_interval")
    """Seconds between passes of the sight that it brings."""
    reaction_delay: Seconds = _tuned("reaction_delay")
    """Seconds for which a new target must stay in sight before the guard goes after it."""
    target_hold: Seconds = _tuned("target_hold")
    """Seconds for which it keeps to its target against others with evidence of the same kind."""
    retention: Seconds = _tuned("retention")
    """Seconds for which a sighting, report or noise is acted on, counted from the observation."""
    sight_range: _Reach = _tuned("sight_range")
    """Metres: the range of the sight that it brings."""
    fov: Number = _tuned("fov", gt=0, le=360)
    """Degrees: the whole angle of that sight's cone."""
    hearing_range: _Reach = _tuned("hearing_range")
    """Metres: the range of the hearing that it brings, which hears a ``shot`` through walls."""

    max_search: Seconds = _tuned("max_search")
    """Seconds from the last sighting until a search ends, unless ``retention`` is shorter."""
    search_radius: _Span = _tuned("search_radius")
    """Metres from the anchor, where the target was last seen, within which predictions lie."""
    inspection_time: Seconds = _tuned("inspection_time")
    """Seconds for which it must face the right way at a viewpoint, before a pass of sight counts."""
    max_attempts: Whole = _tuned("max_attempts", ge=0, le=1_000_000)
    """How many viewpoints it may set out for in one search."""
    max_inspections: Whole = _tuned("max_inspections", ge=0, le=1_000_000)
    """How many inspections it may complete in one search."""
    max_travel: _Reach = _tuned("max_travel")
    """Metres that it may walk in one search."""
    max_candidates: Whole = _tuned("max_candidates", ge=1, le=256)
    """How many viewpoints it chooses from, its own position among them and the anchor besides."""

    facing_tolerance: Number = Field(default=15, gt=0, le=180)
    """Degrees by which its facing may be off during an inspection; beyond that the dwell starts again."""
    max_vertical_offset: _Metres = 2
    """Metres above or below the anchor within which predictions and viewpoints lie."""
    stand_off: _Metres = 1.5
    """Metres beyond ``search_radius`` within which viewpoints lie."""
    merge_distance: _Span = 0.75
    """Metres within which two predictions, or two viewpoints, count as one. Below ``search_radius``."""
    max_sample_gap: Seconds = 0.5
    """The most seconds between two successive sightings that give a velocity."""
    min_displacement: _Metres = 0.05
    """The fewest metres, on the level, between two successive sightings that give a velocity."""
    prediction_time: Seconds = 0.75
    """Seconds ahead for which the last velocity gives a prediction. At zero it gives none."""
    max_inferred_speed: Annotated[Distance, _PER_SECOND] = 10
    """Metres a second above which a velocity is thrown away, as after a teleport."""
    cover_weight: _Weight = 1
    """The weight added to a prediction that was hidden at the last sighting, fading out at the radius."""
    direction_weight: _Weight = 1
    """The weight added to a prediction straight along the last velocity, fading out at a right angle."""
    travel_weight: _Weight = 0.5
    """What a viewpoint's score loses for a walk of ``max_travel``."""
    min_gain: Number = _tuned("min_gain", gt=0, le=1)
    """The least share of all the predictions' weight that a viewpoint must newly show."""
    retry_after: Seconds = 2
    """Seconds before a viewpoint that it failed to reach is tried again, given news of a change."""

    map_cells: Whole = Field(default=800, ge=64, le=20_000)
    """How many square metres of floor, the nearest by walking, a thorough search keeps on its map."""
    link: Literal["radio", "voice"] = "radio"
    """How its reports and claims travel: to its whole squad, or to those in earshot."""
    claim_radius: _Metres = 2
    """Metres round a squadmate's viewpoint within which it picks none."""
    catch_range: _Metres = 1
    """Metres within which it has ``caught`` a target that it is pursuing."""
    route: tuple[tuple[Number, ...], ...] = Field(default=(), max_length=10_000)
    """Positions that it patrols in a loop. With none it stands, and comes back after a search."""
    pause: Seconds = 1
    """Seconds for which it stops at each position of its route."""
    patrol_speed: Annotated[Annotated[Number, Field(gt=0)] | None, _PER_SECOND] = None
    """Metres a second on its route and on its way back. By default, the character's ``speed``."""

    def __init__(self, /, *preset: Any, **settings: Any) -> None:
        if len(preset) + ("preset" in settings) > 1:
            raise SettingError('Guard takes one preset and then keywords, as in Guard("weak", retention=9)')
        name = preset[0] if preset else settings.pop("preset", "ordinary")
        name = name.lower() if isinstance(name, str) else name
        super().__init__(**PRESETS.get(str(name), {}) | settings | {"preset": name})

    def but(self, **changes: Any) -> Self:
        """A copy with some settings changed. Under another preset, only what had been overridden stays."""
        usual = PRESETS[self.preset] if "preset" in changes else {}
        kept = {name: value for name, value in self if name not in usual or usual[name] != value}
        return type(self)(**kept | changes)

    @field_validator("route", mode="before")
    @classmethod
    def _list_route(cls, route: Any) -> Any:
        return route.tolist() if hasattr(route, "tolist") else route

    @model_validator(mode="after")
    def _check_spacing(self) -> Self:
        if self.merge_distance >= self.search_radius:
            raise ValueError(
                f"has a merge_distance of {self.merge_distance:g}, "
                f"which must be below its search_radius of {self.search_radius:g}"
            )
        return self

    def equipment(self, space: Any) -> dict[str, Any]:
        for index, position in enumerate(self.route):
            try:
                space.locate(position, f"position {index + 1} of the guard's route")
            except WittingError as error:
                raise SettingError(str(error), ("route", index)) from None
        metre = pace_of(space)
        sight = Sight(range=self.sight_range * metre, fov=self.fov, interval=self.perception_interval)
        hearing = Hearing(range=self.hearing_range * metre, through_walls=("shot",))
        return {"senses": [sight.but(doors=True), hearing]}

    def doubts(self, character: Any, space: Any) -> Iterator[str]:
        return doubts(self, PRESETS[self.preset], character, space)

    @classmethod
    def system(cls, knowledge: Knowledge) -> MindSystem:
        from witting.minds.guard.system import GuardMinds

        return GuardMinds(knowledge)
