"""The settings of a brain."""

import os
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from witting.core.errors import SettingError, brief, unknown
from witting.core.genes import Share
from witting.core.genome import STANDARD, Genome
from witting.core.senses import Hearing, Sight, Smell
from witting.core.settings import Lifetime, Number, Seconds, Whole
from witting.minds.knowledge import Knowledge
from witting.minds.system import FILE, Mind, MindSystem
from witting.space.points import pace_of

#: How many cells, metres or units of a room it sees, unless it is told.
USUAL_RANGE = 10
_Weight = Annotated[Number, Field(ge=-1, le=1)]


def _read_genome(given: Any) -> Any:
    if isinstance(given, str | os.PathLike) and given != STANDARD:
        raise SettingError(
            f"a genome is {STANDARD!r} or a Genome, not {brief(given)}; load_genome reads a file", ("genome",)
        )
    return given if isinstance(given, str) else Genome.of(given)


class Temper(Mind):
    """The settings of a brain that kernels read."""

    keyword = "brain"

    learning: bool = True
    """If false, its weights stay as they are, but for its instincts."""
    learning_rate: Share = 0.5
    """The share of the way that a short-term weight moves, for one response, tickle or slap."""
    long_term: bool = True
    """If false, a long-term weight is always the short-term one, so that nothing is recovered."""
    recovery: Share = 0.01
    """The share of the way that a short-term weight moves to its long-term one, in each update."""
    consolidation: Share = 0.0025
    """The share of the way that a long-term weight moves to its short-term one, in each update."""
    interval: Seconds = Field(default=0.2, ge=0.001, le=3600)
    """The seconds between updates, in each of which it chooses anew."""
    range: Annotated[Number, Field(gt=0)] | None = None
    """The distance at which a thing is half as easy as one at hand. By default, 10 cells or metres."""
    curiosity: Share = 0.05
    """The chance that it tries something at random after an action."""
    least_score: Share = 0.02
    """If no action scores this much, it tries one at random."""
    idle_below: Share = 0.1
    """With every drive below this, it does nothing unless it is told to."""
    patience: Seconds = Field(default=20, gt=0)
    """The seconds without progress after which it is disappointed."""
    act_time: Seconds = 1
    """The seconds for which it dwells on an action afterwards, so that a tickle or a slap counts for it."""
    speak_every: Lifetime | None = 30
    """The mean seconds between complaints of a high drive. With ``None`` it neither complains nor advises."""


class Brain(Temper):
    """Chooses to do a verb to a category of thing, by how easy that is and what it has done to its drives."""

    shorthand = FILE

    genome: Annotated[
        Genome | Literal["standard"], BeforeValidator(_read_genome, json_schema_input_type=Genome | str)
    ] = "standard"
    """Its categories, verbs, drives, chemistry and instincts. In a scenario, also a file's path."""
    age: Seconds | None = None
    """Its age in seconds. By default it hatches at its last life stage, with every instinct."""
    sex: Literal["female", "male"] | None = None
    """By default, the seed and its name decide."""
    learnt: dict[str, dict[str, _Weight | tuple[_Weight, _Weight]]] | None = None
    """In place of its instincts so far: by action and drive, a weight, or a short- and a long-term one."""
    dreamt: Annotated[Whole, Field(ge=0, lt=2**31)] | None = None
    """With ``learnt``: how many of its instincts it has had. By default, all that its age allows."""

    @property
    def genes(self) -> Genome:
        """Its genome, also where that is given by name."""
        return Genome.standard() if isinstance(self.genome, str) else self.genome

    @model_validator(mode="after")
    def _check_learnt(self) -> Self:
        for action, weights in (self.learnt or {}).items():
            try:
                self.genes.action(action)
                for drive in sorted(weights.keys() - self.genes.drives.keys()):
                    raise SettingError(str(unknown("drive", drive, self.genes.drives)))
            except SettingError as error:
                raise SettingError(f"what a Brain has learnt: {error}", ("learnt", action)) from None
        return self

    def equipment(self, space: Any) -> dict[str, Any]:
        pace = pace_of(space)
        senses = [Sight(range=self.range or USUAL_RANGE * pace), Hearing(range=16 * pace), Smell()]
        return {"senses": senses, "body": {name: each.level for name, each in self.genes.levels.items()}}

    @classmethod
    def system(cls, knowledge: Knowledge) -> MindSystem:
        from witting.minds.brain.system import Brains

        return Brains(knowledge)
