"""Eating and drinking."""

import math
from typing import NamedTuple

import numpy as np

from witting.acts.act import ARMS_LENGTH, Act
from witting.core.compile import Array
from witting.core.encounters import CONSUMING
from witting.core.intents import DONE, FAILED, FOOD_WORD, WATER_WORD
from witting.core.predicates import FOOD, NUMBER, WATER

#: How far one unit of food lowers ``hunger``, and one of water ``thirst``.
RELIEF = 0.1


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


class Consume(Act):
    """Takes up to ``amount`` units, by default one, from the ``target`` or from whatever is at ``to``.

    ``what`` is ``"food"`` or ``"water"``; by default it is food if there is any. Nobody takes more than its
    need has room for. Where there is too little for all, each gets the same share of what it asked for.
    """

    reach = ARMS_LENGTH

    def perform(self, ids: Array) -> None:
        truth, intent = self.truth, self.agenda.intent
        self.agenda.outcome[ids] = FAILED
        for fare in _FARES:
            if truth.things.used >> fare.predicate & 1:
                what = intent["what"][ids]
                asking = (what == 0) | (what == truth.common.symbols.enter(fare.word))
                if len(eaters := ids[asking & (self.agenda.outcome[ids] == FAILED)]):
                    sources = self._sources(eaters, fare.predicate)
                    self._serve(eaters[sources >= 0], sources[sources >= 0], fare)

    def _sources(self, eaters: Array, predicate: int) -> Array:
        """What each one takes from, or -1 if there is nothing to be had."""
        intent, look, stock = (
            self.agenda.intent,
            self.truth.things.look,
            self.truth.things.value[:, predicate],
        )
        sources = intent["target"][eaters]
        if (groping := sources < 0).any():
            stocked = np.flatnonzero((stock > 0) & (look["shows"] != 0))
            if len(stocked):
                spots, firsts = np.unique(look["spot"][stocked], return_index=True)
                wanted = intent["to"][eaters[groping]]
                index = np.minimum(np.searchsorted(spots, wanted), len(spots) - 1)
                sources[groping] = np.where(spots[index] == wanted, stocked[firsts[index]], -1)
        return np.where(stock[sources] > 0, sources, -1)

    def _serve(self, eaters: Array, sources: Array, fare: _Fare) -> None:
        truth, things, bodies = self.truth, self.truth.things, self.truth.bodies
        asked, needy = np.nan_to_num(self.agenda.intent["amount"][eaters], nan=1.0), None
        if fare.need in bodies.names:
            bodies.fit(len(truth.common.names))
            level = bodies.level[:, bodies.index(fare.need)]
            needy = bodies.has[eaters, bodies.index(fare.need)]
            if truth.objects:
                needy &= ~truth.objects.portioned(sources)
            asked = np.where(needy, np.minimum(asked, level[eaters] / RELIEF), asked)
        used, which = np.unique(sources, return_inverse=True)
        stock, demand = things.value[used, fare.predicate], np.bincount(which, asked, len(used))
        taken = asked * (stock / np.maximum(stock, demand))[which]
        things.assign(used, fare.predicate, np.maximum(stock - demand, 0), NUMBER)
        things.restyle(used)
        if needy is not None:
            level[eaters[needy]] = np.maximum(level[eaters[needy]] - taken[needy] * RELIEF, 0)
        if truth.objects:
            truth.objects.affect(eaters, sources, CONSUMING, taken)
        self.agenda.outcome[eaters] = DONE
        truth.count(fare.total, math.fsum(taken.tolist()))
        truth.announce("emptied", None, used[demand >= stock])
        if "consumed" in truth.events.wanted:
            names = truth.common.names.of
            for who, source, amount in zip(eaters.tolist(), sources.tolist(), taken.tolist(), strict=True):
                truth.events.emit("consumed", names[who], names[source], verb=fare.verb, amount=amount)
