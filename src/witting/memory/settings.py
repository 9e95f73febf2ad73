"""The settings of a memory."""

from typing import Any

from pydantic import Field, field_validator

from witting.core.settings import Lifetime, Seconds, Settings, Whole

MOST_SUBJECTS = 10_000_000
#: The key of ``decay_time`` that stands for every predicate not named.
OTHERS = "*"


class Memory(Settings):
    """How much a character remembers, and for how long it trusts it."""

    capacity: Whole = Field(default=200, ge=0, le=MOST_SUBJECTS)
    """How many subjects it holds. When full, the subject whose best fact is faintest gives way."""
    refresh: Seconds = 0
    """A fact that is perceived unchanged is written again only once it is older than this."""
    decay_time: dict[str, Lifetime] = Field(default_factory=dict)
    """The age at which confidence is 1/e: by predicate, or one for all. Each predicate has a default."""
    episodes: Whole = Field(default=32, ge=0, le=100_000)
    """How many episodes it holds. When full, the least prominent gives way."""

    @field_validator("decay_time", mode="before")
    @classmethod
    def _for_all(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {OTHERS: given}
