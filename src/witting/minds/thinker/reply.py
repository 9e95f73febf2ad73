"""The eight parts of a thought, checked and bounded."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, StrictInt, StrictStr, field_validator, model_validator

from witting.core.settings import Number, Settings
from witting.minds.advice import LEAST_PRIORITY, LIFETIME, MOST_PRIORITY, read_directive, read_priorities
from witting.minds.thinker.text import one_line

#: The most by which one thought shifts a feeling about a thing.
MOST_CHANGE = 0.2
#: The most updates of each kind, and the most characters in each text, that are kept of one reply.
MOST_UPDATES, LONGEST_TEXT = 3, 240


def _within(low: float, high: float) -> AfterValidator:
    return AfterValidator(lambda value: min(max(value, low), high))


_Text = Annotated[StrictStr, AfterValidator(partial(one_line, most=LONGEST_TEXT))]
_Name = StrictStr | StrictInt


class Reply(Settings):
    """A number out of bounds is brought within them, and long text is cut. Anything else is invalid."""

    directive: str
    target: _Name | None = None
    strength: Annotated[Number, _within(0.0, 1.0)] = 0.7
    #: In beats.
    lifetime: Annotated[Number, _within(1.0, float(LIFETIME))] = 30
    thought: _Text = ""
    interpretation: _Text = ""
    priorities: dict[str, Annotated[Number, _within(LEAST_PRIORITY, MOST_PRIORITY)]] = Field(
        default_factory=dict
    )
    memory: _Text = ""
    #: By thing: the change in how it feels about it.
    objects: dict[_Name, Annotated[Number, _within(-MOST_CHANGE, MOST_CHANGE)]] = Field(default_factory=dict)
    #: By thing, or by its own name: what it now believes of it.
    beliefs: dict[_Name, _Text] = Field(default_factory=dict)
    note: _Text = ""

    @field_validator("objects", "beliefs")
    @classmethod
    def _few(cls, updates: Mapping[Any, Any]) -> dict[Any, Any]:
        return dict([pair for pair in updates.items() if pair[1]][:MOST_UPDATES])

    @model_validator(mode="after")
    def _fits(self) -> Self:
        read_directive(self.directive, self.target)
        read_priorities(self.priorities)
        return self
