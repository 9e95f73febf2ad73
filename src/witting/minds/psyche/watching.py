"""Testing a trigger's conditions for a whole crowd, from what each character has sensed and knows."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from witting.core.compile import Array
from witting.core.percepts import IN_VIEW
from witting.core.predicates import HELD, LOCATION
from witting.memory.lens import fits
from witting.minds.psyche.triggers import Received, Sought, When

if TYPE_CHECKING:
    from witting.minds.psyche.system import Psyches

#: The subject of a pair that concerns nothing in particular.
NOTHING = 0xFFFFFFFF
_NO_PAIRS = np.zeros(0, np.int64)


def pair(who: Array, subjects: Array | int) -> Array:
    """``who << 32 | subject``, with -1 as ``NOTHING``."""
    pairs: Array = who.astype(np.int64) << 32 | np.asarray(subjects, np.int64) & NOTHING
    return pairs


class Watch:
    """One step's view of the characters ``ids``, which are in order."""

    def __init__(self, psyches: "Psyches", ids: Array) -> None:
        self._psyches, self._ids = psyches, ids
        self._knowledge, self._common = psyches.knowledge, psyches.knowledge.common
        self._details: dict[int, tuple[Array, Array]] = {}

    def met(self, when: When) -> Array:
        """The pairs for which the conditions hold, in order."""
        pairs = self._signalled(when)
        return np.unique(pairs[self.allows(when, pairs >> 32)]) if len(pairs) else _NO_PAIRS

    def allows(self, when: When, ids: Array) -> Array:
        """For each of these characters, whether the conditions on its own state hold."""
        knowledge, common, psyches = self._knowledge, self._common, self._psyches
        allowed = np.ones(len(ids), np.bool_)
        if when.state:
            allowed &= self._among(psyches.columns.mood[ids], lambda word: word in when.state)
        if when.emotion:
            allowed &= self._among(psyches.emotions(ids), lambda word: word in when.emotion)
        if when.at is not None:
            allowed &= knowledge.selves.own["spot"][ids] == common.space.locate(when.at)[0]
        for levels, beyond in ((when.above, np.greater), (when.below, np.less)):
            for name, bound in levels.items():
                has = name in knowledge.levels
                allowed &= has and beyond(knowledge.selves.level[ids, knowledge.levels.index(name)], bound)
        for belief in when.believes if allowed.any() else ():
            beliefs = knowledge.beliefs
            knowers, facts = knowledge.facts.poll(ids, beliefs.enter(belief), beliefs.predicate)
            allowed &= np.isin(ids, knowers[facts["confidence"] >= HELD])
        return allowed

    def _among(self, symbols: Array, test: Callable[..., bool]) -> Array:
        """A test of each symbol's value, made once for each that differs."""
        passes = np.zeros(len(self._common.symbols.texts), np.bool_)
        for symbol in np.flatnonzero(np.bincount(symbols)).tolist():
            passes[symbol] = test(self._common.symbols[symbol])
        passed: Array = passes[symbols]
        return passed

    def _signalled(self, when: When) -> Array:
        knowledge, ids = self._knowledge, self._ids
        agenda = knowledge.agenda
        if when.sees:
            return self._matching(when.sees, in_view=True)
        if when.told and len(heard := self._heard):
            said = heard[heard["speaker"] >= 0]
            said = said[said["predicate"] == self._common.predicates.id(when.told.predicate)]
            told = pair(said["listener"], said["subject"])
            return np.intersect1d(told, self._matching(when.told, in_view=False)) if len(told) else told
        if when.hears and len(heard := self._heard):
            return pair(heard["listener"][self._among(heard["kind"], lambda kind: kind == when.hears)], -1)
        if when.receives:
            return self._received(when.receives)
        if when.event:
            return self.lived(when.event)
        if when.does and when.does in agenda.kinds:
            done = self._psyches.columns.done[ids]
            kept = done["kind"] == agenda.kinds.index(when.does)
            return pair(ids[kept], done["target"][kept])
        return _NO_PAIRS if when.told or when.hears or when.does else pair(ids, -1)

    def lived(self, event: str) -> Array:
        """The pairs of the episodes of this event that minds have written since the triggers last looked."""
        who, rows = self._lived
        if not len(who):
            return _NO_PAIRS
        kept = self._among(rows["event"], lambda each: each == event)
        return pair(who[kept], rows["subject"][kept])

    def _theirs(self, who: Array) -> Array:
        """A mask of the ids that are among its own."""
        mask: Array = self._ids.take(self._ids.searchsorted(who), mode="clip") == who
        return mask

    @cached_property
    def _heard(self) -> Array:
        """A step's sounds are in order of listener."""
        heard = self._knowledge.sensed.heard
        first, stop = heard["listener"].searchsorted([self._ids[0], self._ids[-1] + 1])
        return heard[first:stop][self._theirs(heard["listener"][first:stop])]

    @cached_property
    def _lived(self) -> tuple[Array, Array]:
        return self._knowledge.episodes.plain_since(self._ids, self._psyches.columns.noted[self._ids])

    @cached_property
    def _slots(self) -> tuple[Array, Array]:
        """The keeper and the row of every subject that these characters remember."""
        slots = self._knowledge.facts.slots
        return np.repeat(self._ids, slots.heads["count"][self._ids]), slots.rows(self._ids)

    def _details_of(self, predicate: int) -> tuple[Array, Array]:
        """The same for their facts of one predicate."""
        if predicate not in self._details:
            details = self._knowledge.facts.details
            who, rows = np.repeat(self._ids, details.heads["count"][self._ids]), details.rows(self._ids)
            kept = details.columns["predicate"][rows] == predicate
            self._details[predicate] = who[kept], rows[kept]
        return self._details[predicate]

    def _matching(self, sought: Sought, in_view: bool) -> Array:
        facts, common = self._knowledge.facts, self._common
        slots, details = facts.slots.columns, facts.details.columns
        if (predicate := common.predicates.id(sought.predicate)) == LOCATION:
            who, at = self._slots
        else:
            who, rows = self._details_of(predicate)
            if not len(rows):
                return _NO_PAIRS
            if sought.value is not None:
                kept = self._valued(details["value"][rows], details["form"][rows], sought)
                who, rows = who[kept], rows[kept]
            at = facts.slots.heads["start"][who] + details["slot"][rows]
        if not len(at):
            return _NO_PAIRS
        subjects = slots["subject"][at]
        kept = slots["flags"][at] & IN_VIEW != 0 if in_view else np.ones(len(at), np.bool_)
        if sought.subject is not None:
            kept &= subjects == common.names.find(sought.subject)
        if sought.tag is not None:
            kept &= self._among(slots["guise"][at], lambda tags: sought.tag in (tags or ()))
        return pair(who[kept], subjects[kept])

    def _valued(self, values: Array, forms: Array, sought: Sought) -> Array:
        # As complex numbers, so that one pass finds the distinct pairs of a value and its form.
        distinct, which = np.unique(values + 1j * forms, return_inverse=True)
        decode = self._common.predicates.decode
        fitting = np.array([fits(decode(each.real, int(each.imag)), sought.value) for each in distinct])
        kept: Array = fitting[which]
        return kept

    def _received(self, wanted: Received) -> Array:
        names, received = self._common.names, self._psyches.just_received
        pairs = [
            who << 32 | names.find(each.identifier)
            for who in (self._ids.tolist() if received else ())
            for each in received.get(who, ())
            if wanted.belief in (None, each.identifier)
            and wanted.motif in (None, *each.motifs)
            and (not wanted.stance or each.stance in wanted.stance)
        ]
        return np.array(pairs, np.int64)
