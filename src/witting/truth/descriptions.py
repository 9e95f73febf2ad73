"""What is true of an object, as users write it. Nothing here says how any creature feels about it."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from witting.core.encounters import RESOURCES
from witting.core.errors import unknown
from witting.core.guide import AFFORDANCES, CUES, Look
from witting.core.settings import Number, Settings

Change = Annotated[Number, Field(ge=-1, le=1)]
Word = Annotated[str, Field(min_length=1, max_length=80)]
Words = Annotated[tuple[Word, ...], Field(max_length=16)]
#: What a portion relieves, and how much more familiar an inspection makes a kind, unless they are given.
_PORTION, _STUDY = 0.4, 0.25


class Affordances(Settings):
    """What can be done with an object."""

    edible: bool = False
    """It can be consumed. It has portions, which grow back."""
    drinkable: bool = False
    """As edible, for thirst."""
    enterable: bool = False
    """It can be stood in, whatever blocks_movement says."""
    shelter: bool = False
    """It comforts and calms whoever is in it, or beside it if it is not enterable."""
    inspectable: bool = True
    """A close look makes it more familiar."""
    social_like: bool = False
    """It comforts whoever is within one cell."""
    movable: bool = False
    """Whoever walks into it pushes it on by a cell."""


class Effects(Settings):
    """How an object changes a body's resources, each by -1 to 1."""

    on_consume: dict[str, Change] = Field(default_factory=dict)
    """For each portion. By default, what is edible takes 0.4 off hunger, and what is drinkable off thirst."""
    on_nearby: dict[str, Change] = Field(default_factory=dict)
    """For each half second within one cell."""
    on_stand: dict[str, Change] = Field(default_factory=dict)
    """For each half second in its own cell."""
    on_inspect: dict[str, Change] = Field(default_factory=dict)
    """For each inspection. It may also give the familiarity gained, which is otherwise 0.25."""

    @field_validator("*")
    @classmethod
    def _of_resources(cls, changes: dict[str, float], info: Any) -> dict[str, float]:
        known = (*RESOURCES, *["familiarity"] * (info.field_name == "on_inspect"))
        for name in sorted(changes.keys() - known):
            raise ValueError(f"changes an {unknown('resource', name, known)}")
        return changes


class SensoryWords(Settings):
    """How an object strikes each sense."""

    visual: Words = ()
    """Such as red, or round."""
    smell: Words = ()
    """Such as sweet."""
    touch: Words = ()
    """Such as hot. They are felt within one cell."""


class Hidden(Settings):
    """What a creature cannot tell by looking."""

    unknown_effect_strength: Number = Field(default=0, ge=0, le=1)
    """The least uncertainty about it until its effects are revealed. It scales nothing."""
    revealed_after: Literal["inspect_or_consume", "inspect", "consume"] = "inspect_or_consume"
    """With consume, no inspection tells what eating it does."""


TERRAINS: dict[str, dict[str, Any]] = {
    "water": {
        "emissions": {"water_smell": 0.6},
        "affordances": {"drinkable": True, "inspectable": False},
        "effects": {"on_stand": {"temperature": -0.01}},
        "sensory_words": {"visual": ["clear"], "smell": ["fresh"], "touch": ["wet"]},
    },
    "shelter": {
        "emissions": {"home_smell": 0.8},
        "affordances": {"shelter": True, "enterable": True, "inspectable": False},
        "sensory_words": {"visual": ["snug"], "smell": ["homely"], "touch": ["soft"]},
    },
    "hazard": {
        "emissions": {"danger_smell": 0.35},
        "affordances": {"inspectable": False},
        "effects": {"on_stand": {"health": -0.05, "fear": 0.2}},
        "sensory_words": {"visual": ["jagged"], "smell": ["acrid"], "touch": ["sharp"]},
    },
}


class Description(Settings):
    """An object's truth. Each field is a keyword of ``world.add``."""

    label: Annotated[str, Field(min_length=1, max_length=200)] = "thing"
    """What it is called. A creature holds one opinion of all the objects with one label."""
    glyph: Word = "thing"
    """The name of its picture, such as fruit_red. The first word is what it looks like."""
    terrain: Literal["water", "shelter", "hazard"] | None = None
    """Makes it a cell of that terrain, which gives the other keywords their defaults."""
    emissions: dict[str, float] = Field(default_factory=dict)
    """How strongly it gives off each channel, sound and light."""
    affordances: Affordances = Field(default_factory=Affordances)
    effects: Effects = Field(default_factory=Effects)
    sensory_words: SensoryWords = Field(default_factory=SensoryWords)
    hidden: Hidden = Field(default_factory=Hidden)

    def changed(self, given: dict[str, Any]) -> "Description":
        """A copy with these keywords replaced, after those of any terrain among them."""
        terrain = given.get("terrain")
        usual = {"label": terrain, "glyph": terrain, **TERRAINS[terrain]} if terrain else {}
        return self.but(**usual | given)

    @property
    def look(self) -> Look:
        """Cues are told apart only to a hundredth, which bounds the looks of a thing that flickers."""
        cues = tuple(round(min(self.emissions.get(cue, 0.0), 1.0), 2) for cue in CUES)
        affordances, words = (
            tuple(getattr(self.affordances, each) for each in AFFORDANCES),
            self.sensory_words,
        )
        mystery = self.hidden.unknown_effect_strength
        return Look(
            self.label, self.glyph, cues, affordances, words.visual, words.smell, words.touch, mystery
        )

    @property
    def changes(self) -> dict[str, dict[str, float]]:
        """Its effects, with those that its affordances imply."""
        can, changes = self.affordances, self.effects.model_dump()
        usual = {"hunger": -_PORTION * can.edible, "thirst": -_PORTION * can.drinkable}
        changes["on_consume"] = changes["on_consume"] or usual
        changes["on_inspect"] = {"familiarity": _STUDY, "boredom": -0.08} | changes["on_inspect"]
        if can.social_like:
            changes["on_nearby"] = {"comfort": 0.015} | changes["on_nearby"]
        if can.shelter:
            inside = "on_stand" if can.enterable else "on_nearby"
            changes[inside] = {"comfort": 0.025, "fear": -0.03} | changes[inside]
        return changes


def read_description(given: dict[str, Any]) -> dict[str, Any]:
    """Check some of an object's keywords. ``None`` puts one back to its default."""
    usual = Description()
    checked = Description.of(
        {key: getattr(usual, key) if value is None else value for key, value in given.items()}
    )
    return {key: getattr(checked, key) for key in given}
