"""The settings of a Thinker, and of the budget that a world's Thinkers share."""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from pydantic import Field, WithJsonSchema, field_serializer, field_validator

from witting.core.clock import LONGEST
from witting.core.errors import brief
from witting.core.settings import Lifetime, Number, Settings, Whole

#: Takes a ``Prompt``, and returns text, a dict or an ``Answer``.
Model: TypeAlias = Callable[..., Any]
#: The defaults, in beats.
EVERY, COOLDOWN, PATIENCE = 30, 10, 40
_Span = Annotated[Lifetime, Field(le=LONGEST)]


class Habits(Settings):
    """All of a Thinker but its model, which is no part of a world's state."""

    every: _Span | None = None
    """The mean seconds between thoughts; each gap is within a third of it. By default 30 beats."""
    cooldown: _Span | None = None
    """The seconds after a thought in which major events only pile up. By default 10 beats."""
    patience: _Span | None = None
    """The world's seconds after which a reply is stale, and is dropped. By default 40 beats."""
    role: str | None = Field(default=None, min_length=1, max_length=200)
    """Who it is, to follow "I am": ``the steward, who trusts nobody``. By default its mind says."""


class Thinker(Habits):
    """Slow thought beside any mind. A beat is half a second, or the world's step if that is longer."""

    model: Annotated[Any, WithJsonSchema({"type": ["string", "null"]})] = None
    """A `ChatModel`, a function, or a plugin's name. By default the world's model, or else rules."""

    @field_validator("model")
    @classmethod
    def _usable(cls, model: Any) -> Any:
        if isinstance(model, str) and not model.isidentifier():
            raise ValueError("names a plugin's function; a server is named by ChatModel or --model-url")
        if not (model is None or isinstance(model, str) or callable(model)):
            raise ValueError(f"must be a ChatModel or a function, not {brief(model)}")
        return model

    @field_serializer("model")
    def _without_code(self, model: Any) -> str | None:
        """A recording holds the replies, and so needs neither the function nor the server's address."""
        return model if isinstance(model, str) else None

    @property
    def habits(self) -> Habits:
        return Habits.model_construct(**{name: getattr(self, name) for name in Habits.model_fields})


class Budget(Settings):
    """The calls that all of a world's Thinkers share, the most urgent first. Rules cost none."""

    calls_per_minute: Number = Field(default=120, gt=0)
    """The rate of calls, by the world's clock."""
    at_once: Whole = Field(default=1, ge=1, le=64)
    """How many calls may be under way together."""
    most_calls: Annotated[Whole, Field(ge=0)] | None = None
    """The calls in all, failed ones and retries included, after which no more are made."""
