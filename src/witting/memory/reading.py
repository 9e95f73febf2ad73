"""Facts as Python objects, and the questions that can be asked of them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from witting.core import checks
from witting.core.clock import NEVER, SECOND, micros
from witting.core.common import Common
from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.core.names import Name
from witting.core.predicates import LOCATION
from witting.memory.facts import Facts
from witting.memory.stories import FACTION, PROVENANCES


@dataclass(slots=True)
class Fact:
    """One thing that a character knows, as it stood when asked for. Times are in seconds."""

    subject: Name
    predicate: str
    value: Any
    #: ``strength * exp(-age / decay_time)``, with age counted from ``observed_at``.
    confidence: float
    observed_at: float
    learned_at: float
    #: When the subject's spot was seen to be empty, or ``None``. The value stays.
    gone_at: float | None
    #: How far from ``value`` a location may be; above zero for a sound.
    radius: float
    strength: float
    provenance: str
    #: Names, from the witness to the holder.
    chain: list[Name]
    #: The subject's tags, as they appeared.
    tags: tuple[str, ...]
    #: Where the subject was last known to be, or ``None``.
    position: Any
    #: What the subject was inside or held by, or ``None``.
    inside: Name | None


def position_at(space: Any, spot: int, x: float, y: float) -> Any:
    """A stored spot and its coordinates, as users write a position."""
    if spot < 0:
        return None
    return (x, y) if space.dims else space.centre(spot)


def to_facts(common: Common, facts: Facts, who: int, records: Array) -> list[Fact]:
    """Turn a character's ``FACT`` records into objects."""
    names, predicates, stories, made = common.names.of, common.predicates, facts.stories.rows, []
    for record in records.tolist():
        value, x, y, confidence, observed, gone, keeper, subject, spot, holder, guise, story, *rest = record
        predicate, form, _ = rest
        strength, _, radius, learned, provenance = stories[story].item()
        position = position_at(common.space, spot, x, y)
        made.append(
            Fact(
                names[subject],
                predicates.names[predicate],
                position if predicate == LOCATION else predicates.decode(value, form),
                confidence,
                observed / SECOND,
                (observed if learned == NEVER else learned) / SECOND,
                None if gone == NEVER else gone / SECOND,
                radius,
                strength,
                PROVENANCES[provenance if keeper == who else FACTION],
                [names[who]] if keeper == who else [names[keeper], names[who]],
                common.symbols[guise] or (),
                position,
                names[holder] if holder >= 0 else None,
            )
        )
    return made


def sift(common: Common, found: Array, tag: Any, near: Any, radius: Any, within: Any, gone: Any) -> Array:
    """Keep the ``FACT`` records that pass each filter given: nearest first with ``near``, else by id."""
    if tag is not None:
        tag = checks.word(tag, "tag")
        guises = [guise for guise in set(found["guise"].tolist()) if tag in (common.symbols[guise] or ())]
        found = found[np.isin(found["guise"], guises)]
    if within is not None:
        found = found[found["observed"] >= oldest(common, within)]
    if gone is not None:
        found = found[(found["gone"] != NEVER) == checks.flag(gone, "gone")]
    if near is None:
        if radius is not None:
            raise WittingError("radius= needs near=, the position to measure from")
        return found[np.lexsort((found["predicate"], found["subject"]))]
    found = found[found["spot"] >= 0]
    distance = distances(common.space, near, found)
    order = np.lexsort((found["predicate"], found["subject"], distance))
    limit = math.inf if radius in (None, math.inf) else checks.number(radius, "radius", 0)
    return found[order[distance[order] <= limit]]


def oldest(common: Common, within: Any) -> int:
    """The earliest time of observation that ``within`` seconds allows."""
    return NEVER if within == math.inf else common.clock.now - micros(within, "within")


def distances(space: Any, near: Any, found: Array) -> Array:
    """From a position to each record's: straight on a grid, and by the shortest walk among places."""
    _, x, y = space.locate(near, "near")
    if space.dims:
        return np.asarray(np.sqrt((found["x"] - x) ** 2 + (found["y"] - y) ** 2))
    return np.asarray(space.flow(near).distance[found["spot"]])
