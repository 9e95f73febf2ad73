"""Eating and drinking."""

import math
from typing import NamedTuple

import numpy as np

from witting.acts.act import ARMS_LENGTH, Act
from witting.core.columns import record
from witting.core.compile import Array, kernel, steady
from witting.core.encounters import CONSUMING
from witting.core.intents import DONE, FAILED, FOOD_WORD, WATER_WORD
from witting.core.predicates import FOOD, WATER
from witting.minds.knowledge import Knowledge
from witting.truth.truth import Truth

#: How far one unit of food lowers ``hunger``, and one of water ``thirst``.
RELIEF = 0.1
#: What one eater takes from a source. It is ``needy`` if that lowers its need by ``RELIEF`` a unit.
_HELPING = record(amount="f8", eater="i8", source="i8", needy="?")
_NO_OBJECTS = np.zeros(0, np.bool_)


class _Fare(NamedTuple):
    word: str
    predicate: int
    need: str
    total: str
    verb: str


_FARES = (
    _Fare(FOOD_WORD, FOOD, "hunger", "food_eaten", "ate"),
    _Fare(WATER_WORD, WATER, "thirst", "water_drunk", "drank"),
)


class _Table(NamedTuple):
    """One fare as the kernel sees it. ``need`` is a column of the bodies' ``level`` and ``has``, or -1.

    What is ``portioned`` has a description that says what it does to a body. ``demand`` is left all zero.
    """

    word: int
    predicate: int
    value: Array
    version: Array
    portioned: Array
    need: int
    level: Array
    has: Array
    demand: Array


class Consume(Act):
    """Takes up to ``amount`` units, by default one, from the ``target`` or from whatever is at ``to``.

    ``what`` is ``"food"`` or ``"water"``; by default it is food if there is any. Nobody takes more than its
    need has room for. Where there is too little for all, each gets the same share of what it asked for.
    """

    reach = ARMS_LENGTH

    def __init__(self, truth: Truth, knowledge: Knowledge) -> None:
        super().__init__(truth, knowledge)
        self._demand = np.zeros(0)

    def perform(self, ids: Array) -> None:
        intents, outcome = self.agenda.intent, self.agenda.outcome
        outcome[ids], targets, eaters = FAILED, intents["target"][ids], ids.astype(np.int64)
        groping = targets.min() < 0
        for fare in _FARES:
            if self.truth.things.used >> fare.predicate & 1:
                sources = self._found_at(ids, targets, fare.predicate) if groping else targets
                helpings, emptied = np.empty(len(ids), _HELPING), np.empty(len(ids), np.int64)
                served, bare = _serve(eaters, sources, intents, outcome, self._table(fare), helpings, emptied)
                if served:
                    self._record(fare, helpings[:served], emptied[:bare])

    def _found_at(self, ids: Array, targets: Array, predicate: int) -> Array:
        """``targets``, where each that is -1 has become the first thing at its ``to`` with any stock."""
        look, sources = self.truth.things.look, targets.copy()
        stocked = np.flatnonzero((self.truth.things.value[:, predicate] > 0) & (look["shows"] != 0))
        if len(stocked):
            spots, firsts = np.unique(look["spot"][stocked], return_index=True)
            wanted = self.agenda.intent["to"][ids[targets < 0]]
            index = np.minimum(np.searchsorted(spots, wanted), len(spots) - 1)
            sources[targets < 0] = np.where(spots[index] == wanted, stocked[firsts[index]], -1)
        return sources

    def _table(self, fare: _Fare) -> _Table:
        truth, bodies, value = self.truth, self.truth.bodies, self.truth.things.value
        bodies.fit(len(truth.common.names))
        if len(self._demand) < len(value):
            self._demand = np.zeros(len(value))
        word, portioned = truth.common.symbols.enter(fare.word), _NO_OBJECTS
        if truth.objects:
            truth.objects.survey()
            portioned = truth.objects.portioned
        need = bodies.names.index(fare.need) if fare.need in bodies.names else -1
        stock = fare.predicate, value, truth.things.version, portioned
        return _Table(word, *stock, need, bodies.level, bodies.has, self._demand)

    def _record(self, fare: _Fare, helpings: Array, emptied: Array) -> None:
        truth = self.truth
        truth.things.assigned[fare.predicate] += 1
        if truth.objects:
            truth.objects.affect(helpings["eater"], helpings["source"], CONSUMING, helpings["amount"])
        truth.count(fare.total, math.fsum(helpings["amount"].tolist()))
        truth.announce("emptied", None, emptied)
        if "consumed" in truth.events.wanted:
            names = truth.common.names.of
            for amount, who, source, _ in helpings.tolist():
                truth.events.emit("consumed", names[who], names[source], verb=fare.verb, amount=amount)


@steady
@kernel
def _serve(
    ids: Array, sources: Array, intents: Array, outcome: Array, table: _Table, helpings: Array, emptied: Array
) -> tuple[int, int]:
    """Serve those who have had nothing yet. Returns how many helpings there are, and ``emptied`` sources."""
    served, bare, demand = 0, 0, table.demand
    for n in range(len(ids)):
        who, source, intent = ids[n], sources[n], intents[ids[n]]
        asking = outcome[who] == FAILED and (intent.what == 0 or intent.what == table.word)
        if not (asking and source >= 0 and table.value[source, table.predicate] > 0):
            continue
        helping, served, outcome[who] = helpings[served], served + 1, DONE
        helping.eater, helping.source = who, source
        helping.amount = 1.0 if math.isnan(intent.amount) else intent.amount
        plain = not (len(table.portioned) and table.portioned[source])
        helping.needy = plain and table.need >= 0 and table.has[who, table.need]
        if helping.needy:
            helping.amount = min(helping.amount, table.level[who, table.need] / RELIEF)
        demand[source] += helping.amount
    for helping in helpings[:served]:
        who, stock = helping.eater, table.value[helping.source, table.predicate]
        helping.amount *= stock / max(stock, demand[helping.source])
        if helping.needy:
            table.level[who, table.need] = max(table.level[who, table.need] - helping.amount * RELIEF, 0.0)
    for helping in helpings[:served]:
        source = helping.source
        if demand[source] > 0:
            left = max(table.value[source, table.predicate] - demand[source], 0.0)
            table.version[source] += left != table.value[source, table.predicate]
            table.value[source, table.predicate], demand[source] = left, 0.0
            emptied[bare], bare = source, bare + (left == 0)
    return served, bare
