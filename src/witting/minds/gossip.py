"""The settings of gossip."""

import math
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from witting.core.settings import Lifetime, Number, Seconds, Settings, Whole

Share = Annotated[Number, Field(ge=0, le=1)]
Count = Annotated[Whole, Field(ge=1, le=60_000)]


class Gossip(Settings):
    """How a character passes on what it knows, and takes what it is told. It goes with any mind, or none."""

    interval: Seconds = 10
    """The mean seconds between its remarks. Zero makes one in every step."""
    topics: dict[str, Annotated[Number, Field(ge=0)]] | None = None
    """The predicates that it talks of, listed or each with an interest. By default all; ``[]`` for none."""
    to: Literal["perceived", "anyone"] = "perceived"
    """Whom it addresses: a character that it perceives, or whoever it happens to meet, unseen or not."""
    to_tag: str | None = None
    """With ``to="perceived"``, it addresses only those who appear to have this tag."""
    loudness: Number = Field(default=1, gt=0)
    """As for any sound: at 1, a remark carries the listener's ``Hearing.range``."""
    overheard: bool = True
    """Whether all in earshot hear its remarks, or only the one addressed."""
    share: bool = False
    """Whether what it would pass on also goes into its faction's facts, with a listener or without."""
    trust: Share = 1
    """What the strength of a report is multiplied by when it hears one. At 0 it ignores reports."""
    trust_in: dict[str | int, Share] = Field(default_factory=dict)
    """Its trust in certain speakers, by name, or in a faction's members, by ``"faction:NAME"``."""
    loss: Share = 0.1
    """The share of a report's strength that is lost when it tells one."""
    distortion: Share = 0
    """The chance that a remark comes out wrong: a number off, a flag reversed, or a spot nearby."""
    exaggeration: Number = Field(default=0.5, ge=0, le=1000)
    """The most by which a distorted number is off, as a share of itself."""
    min_confidence: Share = 0.1
    """It keeps to itself what it is less sure of than this."""
    max_age: Lifetime = math.inf
    """It keeps to itself what was observed more than this many seconds ago."""
    max_hops: Count | None = None
    """It keeps to itself what has been through this many tellings."""
    max_tellings: Count | None = None
    """It drops a piece of news after telling it this many times."""
    give_up_after: Count | None = 3
    """It drops a piece of news after this many of those addressed found it no news."""

    @field_validator(
        "topics", mode="before", json_schema_input_type=dict[str, float] | list[str] | str | None
    )
    @classmethod
    def _equally(cls, given: Any) -> Any:
        listed = [given] if isinstance(given, str) else given
        if isinstance(listed, list | tuple | set | frozenset) and all(
            isinstance(each, str) for each in listed
        ):
            given = dict.fromkeys(listed, 1)
        return dict(sorted(given.items(), key=str)) if isinstance(given, dict) else given
