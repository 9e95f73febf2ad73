"""The entries of a genome: categories, verbs, chemicals and the genes that join them."""

from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from witting.core.nested import ONE_OR_MORE
from witting.core.settings import Number, Seconds, Settings

Share: TypeAlias = Annotated[Number, Field(ge=0, le=1)]
#: By the name of a drive or chemical: how much it goes up, or with a minus down.
Changes: TypeAlias = dict[str, Annotated[Number, Field(ge=-1, le=1)]]
_Amounts: TypeAlias = dict[str, Annotated[Number, Field(gt=0, le=1000)]]

#: The ways to carry out a verb. Those from ``drop`` on have no object.
Script = Literal[
    "use", "take", "approach", "look", "retreat", "get", "drop", "express", "rest", "left", "right"
]
SCRIPTS: tuple[Script, ...] = get_args(Script)
#: What an emitter can read besides a chemical, each from 0 to 1.
SIGNALS = ("always", "activity", "asleep", "company", "mate", "temperature")
#: What a receptor can set besides a level.
FUNCTIONS = ("sleep", "wake", "death")
#: The chemicals that a brain takes up, and what each is worth.
REINFORCERS = {"reward": 1.0, "punishment": -1.0}


class Category(Settings):
    """A kind of thing, of which a creature attends to one at a time. A tag of its name puts a thing in it."""

    pick: Literal["nearest", "random"] = "nearest"
    """Which one in sight stands for it. One picked at random is kept for as long as it is in sight."""
    tags: Annotated[tuple[str, ...], ONE_OR_MORE] = ()
    """Further tags that put a thing in it. They are also heard as its name."""
    smell: str | None = None
    """The channel on which it is smelt. By default its name and ``_smell``, such as ``food_smell``."""


class Verb(Settings):
    """Something that a creature can decide to do."""

    script: Script | None = None
    """How it is done. By default the script of its own name, ``take`` for ``eat``, and otherwise ``use``."""
    changes: Changes = Field(default_factory=dict)
    """What doing it does to the creature, besides the thing's response."""

    @property
    def has_object(self) -> bool:
        return self.script not in SCRIPTS[SCRIPTS.index("drop") :]

    def called(self, name: str) -> "Verb":
        """With the script that it has under this name."""
        usual = name if name in SCRIPTS else "take" if name == "eat" else "use"
        return self if self.script else self.but(script=usual)


class Chemical(Settings):
    """A level of the body, from 0 to 1. A drive is one that the brain wants lower."""

    level: Share = 0
    """Where it stands at hatching."""
    half_life: Seconds | None = None
    """The seconds in which half of it is gone; at 0 it clears at once. By default it stays."""


class Reaction(Settings):
    """Turns chemicals into others, as far as the scarcer reactant allows."""

    takes: _Amounts = Field(min_length=1, max_length=2)
    """One or two reactants, with their proportions."""
    gives: _Amounts = Field(default_factory=dict, max_length=2)
    """Up to two products, with their proportions."""
    half_life: Seconds
    """The seconds in which half of the scarcer reactant is used."""


class _Threshold(Settings):
    threshold: Share = 0
    """Its input counts by how far it is past this."""
    below: bool = False
    """Whether past means below, and not above."""
    digital: bool = False
    """Whether the whole gain applies once the input is past the threshold."""


class Emitter(_Threshold):
    """Adds to a chemical while a signal is past a threshold."""

    signal: str = "always"
    """A chemical or drive, or one of always, activity, asleep, company, mate and temperature."""
    chemical: str
    """The chemical or drive that it adds to."""
    gain: Number = Field(ge=-1000, le=1000)
    """How much it adds in a second, for a signal that is past the threshold by 1. A minus takes away."""
    stage: str | None = None
    """The life stage from which it works. By default, from hatching."""


class Receptor(_Threshold):
    """Sets something by the level of a chemical: ``nominal + gain x how far past the threshold``."""

    chemical: str
    """The chemical or drive that it reads."""
    sets: str
    """A drive or chemical, or one of sleep, wake and death."""
    nominal: Share = 0
    """Its output while the chemical is not past the threshold."""
    gain: Number = Field(default=1, ge=-1000, le=1000)
    """How steeply its output, from 0 to 1, follows the chemical."""
