"""Who believes what, how a rumour spread, and how true beliefs are. Measuring changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from witting.core import checks
from witting.core.clock import NEVER
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import SOUND, Name
from witting.core.predicates import LOCATION, NUMBER, SYMBOL
from witting.core.spelling import suggesting
from witting.memory.reading import Fact, Telling, to_tellings
from witting.memory.stories import PROVENANCES
from witting.space.points import pinpoint
from witting.world.accuracy import Accuracy, assess, located_rightly, valued_rightly
from witting.world.crowds import Crowd
from witting.world.engine import Engine
from witting.world.world import World

__all__ = ["Accuracy", "RumourTree", "accuracy", "believers", "is_true", "rumour_tree"]


@dataclass(frozen=True)
class RumourTree:
    """The ``tellings`` by which the ``believers`` came to believe, in order of time, from their ``origins``.

    ``depth`` is the most tellings in one chain. Printed, it is an indented list.
    """

    origins: list[Name]
    tellings: list[Telling]
    believers: list[Name]
    depth: int

    @cached_property
    def _by_teller(self) -> dict[Name, list[Telling]]:
        found: dict[Name, list[Telling]] = {}
        for telling in self.tellings:
            found.setdefault(telling.teller, []).append(telling)
        return found

    def told_by(self, name: Name) -> list[Telling]:
        """The branches that leave one teller."""
        return list(self._by_teller.get(name, ()))

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        left = dict(self._by_teller)
        # One who had it from a faction was told by nobody, and so heads a branch as an origin does.
        for root in dict.fromkeys([*self.origins, *self._by_teller]):
            waiting = [(0, root, "")] if root in left or root in self.origins else []
            while waiting:
                depth, name, when = waiting.pop()
                yield f"{'  ' * depth}{name}{when}"
                waiting += [
                    (depth + 1, each.listener, f", at {each.time:g} s") for each in left.pop(name, [])[::-1]
                ]


@suggesting
def believers(
    world: World,
    subject: Name,
    predicate: str = "location",
    value: Any = None,
    *,
    min_confidence: float = 0,
) -> list[Name]:
    """The characters who have a fact, their own or their faction's; with ``value``, who believe just that."""
    engine = _engine(world)
    ids, _ = _beliefs(engine, subject, predicate, value, min_confidence)
    return [engine.common.names.of[who] for who in ids.tolist()]


@suggesting
def rumour_tree(world: World, subject: Name, predicate: str = "location", value: Any = None) -> RumourTree:
    """The chains of all ``believers``, joined."""
    engine = _engine(world)
    ids, found = _beliefs(engine, subject, predicate, value, 0)
    names, rows = engine.common.names.of, engine.knowledge.facts.stories.rows
    origins, hops = rows["origin"][found["story"]], rows["hops"][found["story"]]
    origins = np.unique(np.where(origins < 0, found["keeper"], origins))
    reached, links = np.zeros(len(rows), np.bool_), np.unique(found["story"][hops > 0])
    while len(links := links[(links > 0) & ~reached[links]]):
        reached[links] = True
        links = np.unique(rows["parent"][links])
    accounts = rows.compress(reached)
    accounts = accounts.take(np.lexsort((accounts["listener"], accounts["teller"], accounts["learned"])))
    return RumourTree(
        [names[origin] for origin in origins.tolist()],
        list(dict.fromkeys(to_tellings(engine.common, accounts))),
        [names[who] for who in ids.tolist()],
        int(hops.max(initial=0)),
    )


@suggesting
def accuracy(
    world: World,
    subject: Name | None = None,
    predicate: str | None = None,
    *,
    provenance: str | None = None,
    among: Any = None,
) -> Accuracy:
    """How true and how stale characters' own facts are: all, or those that pass each filter given.

    ``among`` is a crowd, a name or names. Sounds are left out.
    """
    engine = _engine(world)
    if provenance is not None and provenance not in PROVENANCES:
        raise unknown("provenance", provenance, PROVENANCES)
    ids = _characters(engine)
    if among is not None:
        names = among.names if isinstance(among, Crowd) else world.crowd(among).names
        ids = np.intersect1d(ids, np.array([engine.common.names.id(name) for name in names], int))
    return assess(
        engine,
        ids,
        None if subject is None else engine.common.names.id(subject),
        None if predicate is None else engine.common.predicates.id(predicate),
        None if provenance is None else PROVENANCES.index(provenance),
    )


@suggesting
def is_true(world: World, fact: Fact) -> bool | None:
    """Whether a fact matches the world as it is now; ``None`` for a sound, which is over, or an opinion.

    A location is true if its subject is in that cell or place, or with ``gone_at`` if it is not.
    """
    engine = _engine(world)
    if not isinstance(fact, Fact):
        raise WittingError(f"is_true takes a Fact, as knows gives one, not {brief(fact)}")
    if (
        str(fact.subject).startswith(SOUND)
        or engine.common.predicates.specs[engine.common.predicates.id(fact.predicate)].opinion
    ):
        return None
    common, things = engine.common, engine.truth.things
    subject, predicate = common.names.id(fact.subject), common.predicates.id(fact.predicate)
    if not things.exists(subject):
        return predicate == LOCATION and fact.gone_at is not None
    if predicate == LOCATION:
        spot, *coords = pinpoint(common.space, fact.value, "the fact's value")
        return bool(located_rightly(engine, subject, spot, np.array(coords), fact.gone_at is not None))
    if not isinstance(value := common.predicates.check(predicate, fact.value), bool | float):
        return bool(things.attribute(subject, predicate) == fact.value)
    claim = subject, predicate, *common.predicates.encode(value)
    return bool(valued_rightly(engine, *(np.array([each]) for each in claim))[0])


def _engine(world: World) -> Engine:
    if not isinstance(world, World):
        raise WittingError(f"a measure takes a World first, not {brief(world)}")
    return world._engine


def _characters(engine: Engine) -> Array:
    return np.flatnonzero(engine.truth.things.traits["character"])


def _beliefs(engine: Engine, subject: Any, predicate: str, value: Any, least: float) -> tuple[Array, Array]:
    """The ids of the believers, and the ``FACT`` of each."""
    common, least = engine.common, checks.number(least, "min_confidence", 0, 1)
    index = common.predicates.id(predicate)
    ids, found = engine.knowledge.facts.poll(_characters(engine), common.names.id(subject), index)
    kept = found["confidence"] >= least
    if value is None:
        pass
    elif index == LOCATION:
        kept &= (found["spot"] == common.space.locate(value, "the location")[0]) & (found["gone"] == NEVER)
    elif isinstance(value := common.predicates.check(index, value), bool | float):
        number, form = common.predicates.encode(value)
        slack = common.predicates.tolerances[index] * (form == NUMBER)
        kept &= (found["form"] == form) & (np.abs(found["value"] - number) <= slack)
    else:
        # Entering the value as a symbol would change the world's digest.
        value, worded = tuple(value) if isinstance(value, list) else value, found["form"] == SYMBOL
        same = [each for each in np.unique(found["value"][worded]) if common.symbols[int(each)] == value]
        kept &= worded & np.isin(found["value"], same)
    return ids[kept], found.compress(kept)
