"""Facts as Python objects, and the questions that can be asked of them."""

import math
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from witting.core import checks
from witting.core.clock import NEVER, SECOND, micros
from witting.core.common import Common
from witting.core.compile import Array, kernel, steady
from witting.core.errors import WittingError
from witting.core.maths import exp
from witting.core.names import Name
from witting.core.predicates import LOCATION, MOST_PREDICATES
from witting.memory.facts import Facts
from witting.memory.ledger import FACT
from witting.memory.stories import CLAIM, FACTION, OBSERVED, PROVENANCES
from witting.space.points import pinpoint, position_at

_ANY = -1
_NOWHERE = (math.nan, math.nan, math.nan)


class Telling(NamedTuple):
    """One hop of a report: who told whom, and when and where it was heard."""

    teller: Name
    listener: Name
    time: float
    position: Any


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
    #: The witness with whom ``chain`` begins.
    origin: Name | None = None
    #: How it came from there, oldest first; empty if it is first-hand.
    tellings: list[Telling] = field(default_factory=list)
    #: The independent origins that bear it out, ``origin`` first.
    witnesses: list[Name] = field(default_factory=list)
    #: The last report, or former belief, that lost to this one.
    rival: "Fact | None" = None

    def __repr__(self) -> str:
        how = f"told by {self.tellings[-1].teller}" if self.tellings else self.provenance
        gone = "" if self.gone_at is None else f", gone at {self.gone_at:.10g} s"
        return (
            f"<Fact {self.subject!r} {self.predicate}={self.value!r}: {how}, "
            f"as of {self.observed_at:.10g} s{gone}, confidence {self.confidence:.2g}>"
        )


def to_facts(common: Common, facts: Facts, who: int, records: Array) -> list[Fact]:
    """Turn a character's ``FACT`` records into objects."""
    names, predicates, made = common.names.of, common.predicates, []
    for value, x, y, z, confidence, observed, gone, *ids, predicate, form, _ in records.tolist():
        keeper, subject, spot, holder, guise, story = ids
        position = position_at(common.space, spot, x, y, z)
        fact = Fact(
            names[subject],
            predicates.names[predicate],
            position if predicate == LOCATION else predicates.decode(value, form),
            confidence,
            observed / SECOND,
            observed / SECOND,
            None if gone == NEVER else gone / SECOND,
            0.0,
            1.0,
            PROVENANCES[OBSERVED if keeper == who else FACTION],
            [names[who]],
            common.symbols[guise] or (),
            position,
            names[holder] if holder >= 0 else None,
            names[keeper],
            [],
            [names[keeper]],
        )
        if story or keeper != who:
            _add_story(common, facts, fact, who, keeper, story)
        made.append(fact)
    return made


def _add_story(common: Common, facts: Facts, fact: Fact, who: int, keeper: int, story: int) -> None:
    """Fill in how a fact was come by."""
    names, rows = common.names.of, facts.stories.rows
    lead = rows[story]
    fact.strength, fact.radius = float(lead["strength"]), float(lead["radius"])
    fact.provenance = PROVENANCES[lead["provenance"] if keeper == who else FACTION]
    if lead["learned"] != NEVER:
        fact.learned_at = int(lead["learned"]) / SECOND
    origins = rows["origin"][story : story + int(lead["count"])].tolist()
    fact.witnesses = [names[keeper if origin < 0 else origin] for origin in origins]
    fact.origin, fact.tellings = fact.witnesses[0], tellings(common, rows, story)
    passed = (name for telling in fact.tellings for name in telling[:2])
    fact.chain = [name for name, _ in groupby([fact.origin, *passed, names[keeper], names[who]])]
    if rival := int(lead["rival"]):
        record, predicate = np.zeros(1, FACT), common.predicates.id(fact.predicate)
        for name in (*CLAIM, "form"):
            record[name] = rows[name][rival]
        record["keeper"], record["story"] = keeper, rival
        record["subject"], record["predicate"] = common.names.find(fact.subject), predicate
        rate = facts.ledger.rates[facts.owners.keeper["profile"][who], predicate]
        record["confidence"] = rows["strength"][rival] * exp(
            (rows["observed"][rival] - common.clock.now) * rate
        )
        [fact.rival] = to_facts(common, facts, who, record)


def tellings(common: Common, rows: Array, story: int) -> list[Telling]:
    """The tellings that led to one account, oldest first."""
    links, parents = [], rows["parent"]
    for _ in range(rows["hops"].item(story)):
        links.append(story)
        story = parents.item(story)
    return to_tellings(common, rows.take(np.array(links[::-1], int)))


def to_tellings(common: Common, accounts: Array) -> list[Telling]:
    """The last telling of each of these accounts."""
    names, fields = common.names.of, accounts[["teller", "listener", "learned", "at", "at_x", "at_y", "at_z"]]
    return [
        Telling(names[teller], names[listener], time / SECOND, position_at(common.space, *where))
        for teller, listener, time, *where in fields.tolist()
    ]


def sift(common: Common, found: Array, tag: Any, near: Any, radius: Any, within: Any, gone: Any) -> Array:
    """Copy the ``FACT`` records that pass each filter given: nearest first with ``near``, else by id."""
    if near is None and radius is not None:
        raise WittingError("radius= needs near=, the position to measure from")
    row = _ANY if tag is None else common.guises.row(checks.word(tag, "tag"))
    earliest = NEVER if within is None else oldest(common, within)
    missing = _ANY if gone is None else int(checks.flag(gone, "gone"))
    limit = math.inf if radius is None else checks.extent(radius, "radius")
    keys, centre = np.zeros((2, len(found))), _NOWHERE
    if near is not None and common.space.dims:
        _, x, y, z = pinpoint(common.space, near, "near")
        centre = float(x), float(y), float(z)
    elif near is not None:
        keys[1] = distances(common.space, near, found)
    count = _sift(found, common.guises.table, row, earliest, missing, near is not None, centre, limit, keys)
    return found.take(np.lexsort(keys)[:count])


@steady
@kernel
def _sift(
    found: Array,
    guises: Array,
    tag: int,
    earliest: int,
    gone: int,
    placed: bool,
    centre: tuple[float, float, float],
    limit: float,
    keys: Array,
) -> int:
    """Write each record's rank and distance in ``keys``, NaN for one left out, and return how many stay.

    With no ``centre``, the distances are there already.
    """
    count = 0
    for i in range(len(found)):
        fact, away = found[i], keys[1, i]
        if not math.isnan(centre[0]):
            away = math.sqrt(
                (fact.x - centre[0]) ** 2 + (fact.y - centre[1]) ** 2 + (fact.z - centre[2]) ** 2
            )
        stays = fact.observed >= earliest and away <= limit and (fact.spot >= 0 or not placed)
        stays &= (tag == _ANY or guises[tag, fact.guise]) and (gone == _ANY or gone == (fact.gone != NEVER))
        keys[0, i], keys[1, i] = fact.subject * MOST_PREDICATES + fact.predicate, away if stays else math.nan
        count += stays
    return count


def oldest(common: Common, within: Any) -> int:
    """The earliest time of observation that ``within`` seconds allows."""
    return NEVER if checks.is_endless(within) else common.clock.now - micros(within, "within")


def distances(space: Any, near: Any, found: Array) -> Array:
    """From a position to each record's: straight, but among places by the shortest walk."""
    _, x, y, z = pinpoint(space, near, "near")
    if space.dims:
        return np.asarray(np.sqrt((found["x"] - x) ** 2 + (found["y"] - y) ** 2 + (found["z"] - z) ** 2))
    if space.is_position(near):
        # A point in a room. What is known only by its room counts as in the middle of that.
        points = np.column_stack([found["x"], found["y"]])
        points = np.where(points[:, 1:] == 0, space.middles(found["spot"]), points) - (x, y)
        return np.asarray(np.sqrt((points * points).sum(axis=1)))
    return np.asarray(space.flow(near).distance[found["spot"]])
