"""Every character's beliefs.

A belief is the fact ``(identifier, "belief", rhetoric)``, so it is told, weighed and forgotten as any is.
What is kept here is what an identifier and its wordings mean.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.columns import State
from witting.core.common import Common
from witting.core.compile import Array
from witting.core.predicates import BELIEF, HELD, SYMBOL
from witting.core.written import dumped, revived
from witting.memory.facts import NO_FACT, Facts
from witting.memory.propositions import FICTION, Belief, Conviction, Kind, Proposition, Twist, Wording
from witting.memory.reading import Fact, to_facts
from witting.memory.recall import ANY
from witting.memory.stories import INFERRED

#: Past these, a belief's oldest wording is let go, and a wording notes no further way to reach it.
_MOST_WORDINGS, _MOST_TWISTS = 256, 16
_BLANK = Proposition.model_construct()
_NO_FACTS = NO_FACT.reshape(1)[:0]


def _strongest_first(belief: Belief | Conviction) -> tuple[float, str]:
    return -belief.strength, belief.identifier


class Beliefs:
    """``declared`` are the culture's propositions. Others are coined as the world runs."""

    def __init__(self, common: Common, facts: Facts) -> None:
        self._common, self._facts = common, facts
        self.predicate = common.predicates.id(BELIEF)
        self.declared: Mapping[str, Proposition] = {}
        self._coined: dict[str, Proposition] = {}
        self._wordings: dict[str, dict[str, Wording]] = {}
        #: By id: the beliefs that came down from a former life, which are Fictions whatever they were.
        self._inherited: dict[int, list[str]] = {}

    def __contains__(self, identifier: str) -> bool:
        return identifier in self.declared or identifier in self._coined

    def proposition(self, identifier: str) -> Proposition:
        return self.declared.get(identifier) or self._coined.get(identifier, _BLANK)

    def wording(self, identifier: str, rhetoric: str) -> Wording:
        """What some words of a belief mean; unless more is known, what its proposition does."""
        return self._wordings.get(identifier, {}).get(rhetoric) or self.proposition(identifier).wording

    def word(self, identifier: str, rhetoric: str, wording: Wording) -> None:
        known = self._wordings.setdefault(identifier, {})
        known[rhetoric] = wording
        if len(known) > _MOST_WORDINGS:
            del known[next(iter(known))]

    def twist(self, identifier: str, rhetoric: str, wording: Wording, twist: Twist) -> None:
        """Note that a wording was reached from another."""
        known = self._wordings.get(identifier, {}).get(rhetoric, wording)
        if twist not in known.twists and len(known.twists) < _MOST_TWISTS:
            self.word(identifier, rhetoric, known.model_copy(update={"twists": (*known.twists, twist)}))

    def adopt(
        self, who: int, identifier: str, rhetoric: str | None = None, strength: float = 1.0, **coined: Any
    ) -> bool:
        """Have a character believe something, and return whether it had room.

        ``coined`` are the keywords of the ``Proposition``, if the identifier is new. Names stay for good.
        """
        if identifier not in self:
            self._coined[identifier] = Proposition(rhetoric=rhetoric or "", **coined)
        words = self._common.symbols.enter(rhetoric or self.rhetoric(identifier))
        return self._write(who, identifier, words, strength)

    def opine(self, who: int, identifier: str, words: str, strength: float) -> bool:
        """As ``adopt``, but the world keeps these words only for as long as anyone has them."""
        if identifier not in self:
            self._coined[identifier] = Proposition(rhetoric=words)
        self._common.symbols.sweep(self._facts.words_in_use)
        return self._write(who, identifier, self._common.symbols.lend(words), strength)

    def _write(self, who: int, identifier: str, words: int, strength: float) -> bool:
        common, facts, fact = self._common, self._facts, NO_FACT.reshape(1).copy()
        fact["keeper"], fact["subject"] = who, self.enter(identifier)
        fact["predicate"], fact["observed"] = self.predicate, common.clock.now
        fact["value"], fact["form"] = words, SYMBOL
        facts.make_room_for_stories(1)
        fact["story"] = facts.stories.add(INFERRED, max(strength, 1e-9))
        return bool(facts.write(fact))

    def enter(self, identifier: str) -> int:
        """The id of the name that is a belief's subject."""
        subject = self._common.names.enter(identifier)
        self._facts.cover_names()
        return subject

    def rhetoric(self, identifier: str) -> str:
        return self.proposition(identifier).rhetoric or identifier

    def drop(self, who: int, identifier: str) -> None:
        if (subject := self._common.names.find(identifier)) >= 0:
            self._facts.forget(who, subject, self.predicate)

    def _records(self, who: int, identifier: str | None) -> Array:
        facts, subject = self._facts, ANY if identifier is None else self._common.names.find(identifier)
        if not facts.has(who) or not facts.written >> self.predicate & 1 or (identifier and subject < 0):
            return _NO_FACTS
        return facts.recall(who, subject, 1 << self.predicate)

    def strength(self, who: int, identifier: str) -> float:
        """How sure a character is of one belief; 0 if it has no such."""
        records = self._records(who, identifier)
        return float(records["confidence"][0]) if len(records) else 0.0

    def of(self, who: int, identifier: str | None = None) -> list[Belief]:
        """All that a character believes or knows of, the strongest first; or just the one named."""
        facts = to_facts(self._common, self._facts, who, self._records(who, identifier))
        # An identifier is text. What is told of a thing that has a number for its name is a plain fact.
        found = [self._read(who, fact) for fact in facts if isinstance(fact.subject, str)]
        return sorted(found, key=_strongest_first)

    def held_by(self, who: int) -> list[Conviction]:
        """The beliefs that a character holds, the strongest first."""
        common, records, held = self._common, self._records(who, None), []
        records = records[records["confidence"] >= HELD]
        learned = self._facts.stories.rows["learned"][records["story"]]
        times = (np.where(learned == NEVER, records["observed"], learned) / SECOND).tolist()
        claims = records[["subject", "value", "form", "confidence"]].tolist()
        for (subject, value, form, strength), time in zip(claims, times, strict=True):
            identifier, rhetoric = str(common.names.of[subject]), str(common.predicates.decode(value, form))
            kind, wording = self._kind(who, identifier), self.wording(identifier, rhetoric)
            held.append(Conviction(identifier, kind, rhetoric, strength, wording, time))
        return sorted(held, key=_strongest_first)

    def _kind(self, who: int, identifier: str) -> Kind:
        inherited = identifier in self._inherited.get(who, ())
        return FICTION if inherited else self.proposition(identifier).kind_as(identifier)

    def _read(self, who: int, fact: Fact) -> Belief:
        identifier, rhetoric = str(fact.subject), str(fact.value)
        its, wording = self.proposition(identifier), self.wording(identifier, rhetoric)
        return Belief(
            identifier,
            self._kind(who, identifier),
            its.source or identifier.rpartition(".")[0] or str(fact.origin),
            rhetoric,
            fact.confidence,
            fact.confidence >= HELD,
            wording.motifs,
            wording.valence,
            its.within,
            wording.supports,
            tuple(its.contradicts),
            tuple(fact.chain),
            fact.learned_at,
        )

    def nesting(self, identifier: str | None) -> Iterator[str]:
        """A belief, and each that it lies within."""
        seen = set()
        while identifier is not None and identifier not in seen:
            yield identifier
            seen.add(identifier)
            identifier = self.proposition(identifier).within

    def _at_odds_with(self, identifiers: list[str]) -> Callable[[str], bool]:
        sides = {each for identifier in identifiers for each in self.nesting(identifier)}
        opposed = {other for each in sides for other in self.proposition(each).contradicts}
        return lambda identifier: any(
            each in opposed or not sides.isdisjoint(self.proposition(each).contradicts)
            for each in self.nesting(identifier)
        )

    def contradict(self, one: str, other: str) -> bool:
        """Whether two beliefs are at odds, by themselves or by what they lie within."""
        return self._at_odds_with([one])(other)

    def strongest_against(self, held: list[Conviction], identifiers: list[str]) -> float:
        """The strength of the strongest of what ``held_by`` gave that contradicts any of those."""
        against = self._at_odds_with(identifiers)
        return next((each.strength for each in held if identifiers and against(each.identifier)), 0.0)

    def bequeath(self, who: int, heir: int, share: float) -> None:
        """Have a character take on what another holds, as Fictions, and with a share of the strength."""
        held = self.held_by(who)
        for belief in held:
            self.adopt(heir, belief.identifier, belief.rhetoric, belief.strength * share)
        self._inherited[heir] = [belief.identifier for belief in held]

    def own(self, who: int, identifier: str) -> None:
        """An inherited belief that is come by again is no longer a mere Fiction."""
        if identifier in self._inherited.get(who, ()):
            self._inherited[who].remove(identifier)

    def clear(self, who: int) -> None:
        self._inherited.pop(who, None)

    def state(self) -> State | None:
        if not (self._coined or self._wordings or self._inherited):
            return None
        return {
            "coined": [[name, dumped(each, exclude_defaults=True)] for name, each in self._coined.items()],
            "wordings": [
                [identifier, rhetoric, dumped(wording)]
                for identifier, known in self._wordings.items()
                for rhetoric, wording in known.items()
            ],
            "inherited": [[who, list(names)] for who, names in sorted(self._inherited.items())],
        }

    def restore(self, state: State) -> None:
        self._coined = {identifier: revived(Proposition, each) for identifier, each in state["coined"]}
        for identifier, rhetoric, wording in state["wordings"]:
            self.word(identifier, rhetoric, revived(Wording, wording))
        self._inherited = {who: list(names) for who, names in state["inherited"]}
