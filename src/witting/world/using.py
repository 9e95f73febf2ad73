"""The acts ``use``, ``get`` and ``drop``. They can add and remove things, so they need the whole engine."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.acts.act import ARMS_LENGTH, Act
from witting.core.clock import SECOND
from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.core.intents import DONE, FAILED
from witting.core.percepts import THING
from witting.core.predicates import FOOD, NUMBER
from witting.space.points import WHERE, position_at
from witting.truth.responses import APPROACH, PICK_UP, Response
from witting.truth.truth import SOUND
from witting.world import cast

if TYPE_CHECKING:
    from witting.world.engine import Engine

_NOTHING = Response.model_construct(changes={}, inflicts={})


class _Handling(Act):
    """An act on a ``target`` within arm's length. ``what`` is the verb."""

    def __init__(self, engine: "Engine") -> None:
        super().__init__(engine.truth, engine.knowledge)
        self._engine, self._habitat, self._things = engine, engine.habitat, engine.truth.things

    def _reaching(self, ids: Array) -> Array:
        """Of those whom the arbiter has passed, the ones who are near enough. All fail until served."""
        look, targets = self._things.look, self.agenda.intent["target"][ids]
        near = (targets >= 0) & (targets != ids)
        if not self.truth.common.space.dims:
            # In a room, only a place itself has no x.
            near &= (np.abs(look["x"][targets] - look["x"][ids]) <= ARMS_LENGTH) | (look["y"][targets] == 0)
        self.agenda.outcome[ids] = FAILED
        return ids.compress(near)

    def _alike(self, ids: Array) -> Iterator[tuple[Array, int, int, dict[str, Response]]]:
        """In groups with one verb, and targets of one guise and the same responses, which come with each."""
        if len(ids):
            intents, responses = self.agenda.intent, self._habitat.responses
            targets = intents["target"][ids]
            keys = np.stack(
                [intents["what"][ids], self._things.look["guise"][targets], responses.table[targets]]
            )
            order = np.lexsort(keys)
            for group in np.split(order, np.flatnonzero(np.diff(keys[:, order]).any(axis=0)) + 1):
                word, guise, table = keys[:, group[0]].tolist()
                yield ids[group], word, guise, responses.of(table)

    def _respond(self, ids: Array, word: int, guise: int, response: Response) -> None:
        """Carry out a response, for those to whom the thing can give it."""
        truth, habitat, things = self.truth, self._habitat, self._things
        if response.makes and self._is_removed(response.makes.get("at")):
            return
        ids = ids.compress(self._served(ids, response))
        if response.makes or response.calls or response.rides:
            ids = ids.compress([self._work(who, response) for who in ids.tolist()])
        if not len(ids):
            return
        targets, now = self.agenda.intent["target"][ids], truth.common.clock.now
        self.agenda.outcome[ids] = DONE
        self._announce(ids, targets, word)
        habitat.responses.ready[targets] = now + round(response.recharge * SECOND)
        habitat.affect(ids, word, guise, response.changes)
        if response.inflicts:
            alive = [not truth.is_dead(target) for target in targets.tolist()]
            habitat.change_bodies(targets.compress(alive), response.inflicts)
        if response.takes:
            stock = things.value[:, FOOD].copy()
            np.subtract.at(stock, targets, response.takes)
            things.assign(targets, FOOD, np.maximum(stock[targets], 0), NUMBER)
        if response.sound:
            sounds = np.zeros(len(noisy := np.unique(targets)), SOUND)
            sounds[WHERE], sounds["source"], sounds["loudness"] = things.look[noisy][WHERE], noisy, 1
            sounds["kind"] = truth.common.symbols.enter(response.sound)
            truth.sounds.append(sounds)
        if response.leads_to is not None:
            self._engine.place(ids, [response.leads_to] * len(ids), None)
        if response.used_up:
            # Out of all hands at once, which spares each removal a search for what is held.
            self._let_go(targets.astype(ids.dtype))
            for target in targets.tolist():
                cast.remove(self._engine, target)

    def _is_removed(self, at: Any) -> bool:
        """Whether a destination is a thing that has left the world."""
        who = self.truth.common.names.find(at) if isinstance(at, str | int) else -1
        return who >= 0 and not self._things.exists(who)

    def _served(self, ids: Array, response: Response) -> Array:
        """A mask. Where a thing cannot serve all who use it in one step, the lowest ids come first."""
        things, targets = self._things, self.agenda.intent["target"][ids]
        order, rank = np.argsort(targets, kind="stable"), np.empty(len(ids), np.int64)
        rank[order] = np.arange(len(ids)) - np.searchsorted(targets[order], targets[order])
        served: Array = self._habitat.responses.ready[targets] <= self.truth.common.clock.now
        served &= (things.traits["kind"][ids] != 0) & (things.traits["kind"][targets] != 0)
        if response.used_up:
            served &= things.traits["kind"][targets] == THING
        if response.used_up or response.recharge:
            served &= rank == 0
        if response.takes:
            stock = things.value[targets, FOOD] if things.used >> FOOD & 1 else 0
            served &= stock >= (rank + 1) * response.takes
        return served

    def _work(self, who: int, response: Response) -> bool:
        """Work a lift, a button or a dispenser, and return whether it would."""
        engine, target = self._engine, int(self.agenda.intent["target"][who])
        if response.rides:
            return self._habitat.lifts.board(who, target, response.rides)
        if response.calls:
            return self._habitat.lifts.call(who, target, response.calls)
        names, maker = engine.common.names, engine.common.names.of[target]
        products = (f"{maker}/{number + 1}" for number in range(response.most))
        if (
            name := next((each for each in products if not self._things.exists(names.find(each))), None)
        ) is None:
            return False
        at = position_at(engine.common.space, *self._things.look[WHERE].item(target))
        try:
            cast.add(engine, [name], {"at": at} | (response.makes or {}), None)
        except WittingError as error:
            engine.common.faults.add(f"what {brief(maker)} makes", None, error)
            return False
        self._habitat.fit()
        return True

    def _announce(self, ids: Array, targets: Array, word: int) -> None:
        truth, names = self.truth, self.truth.common.names.of
        truth.count("used", len(ids))
        if "used" in truth.events.wanted:
            for who, target in zip(ids.tolist(), targets.tolist(), strict=True):
                truth.events.emit("used", names[who], names[target], verb=truth.common.symbols[word])

    def _unaimed(self, ids: Array) -> None:
        """Verbs with no object are done at once, and do only what the doer's genome says."""
        self.agenda.outcome[ids], words = DONE, self.agenda.intent["what"][ids]
        for word in np.unique(words).tolist():
            self._habitat.affect(ids[words == word], word, None, {})

    def _let_go(self, held: Array) -> None:
        look = self._things.look[held]
        self._things.put(held, look["spot"].copy(), np.column_stack([look[axis] for axis in "xyz"]))

    def _held_by(self, ids: Array) -> Array:
        held = self._things.held
        return held.compress(np.isin(self._things.look["holder"][held], ids))


class Use(_Handling):
    """With a target, it reaches as far as ``get``. Only one with a brain can do a verb to nothing."""

    def perform(self, ids: Array) -> None:
        self._habitat.fit()
        aimed = self.agenda.intent["target"][ids] != -1
        self.agenda.outcome[ids[~aimed]] = FAILED
        if living := self._habitat.living:
            self._unaimed(ids[~aimed & living.brains.among(ids)])
        arbiter = self._engine.arbiter
        near = self._reaching(arbiter.check(arbiter.acts["get"], ids[aimed])) if aimed.any() else ids[:0]
        for group, word, guise, responses in self._alike(near):
            verb = self.truth.common.symbols[word]
            if verb in responses or verb == APPROACH:
                self._respond(group, word, guise, responses.get(verb, _NOTHING))


class Get(_Handling):
    """Picks a thing up, and puts down any other. With a ``what``, the thing also responds to that verb."""

    reach = ARMS_LENGTH

    def perform(self, ids: Array) -> None:
        self._habitat.fit()
        for group, word, guise, responses in self._alike(self._reaching(ids)):
            portable = PICK_UP in responses or any(each.used_up for each in responses.values())
            if portable and len(takers := self._take(group)) and word:
                response = responses.get(self.truth.common.symbols[word]) or responses.get(PICK_UP)
                self._respond(takers, word, guise, response or _NOTHING)

    def _take(self, ids: Array) -> Array:
        """Returns those who then hold their targets. Nothing is taken from another character's hands."""
        things, targets = self._things, self.agenda.intent["target"][ids]
        holders = things.look["holder"][targets]
        free = (holders < 0) | (holders == ids) | ~things.traits["character"][holders]
        free &= things.traits["kind"][targets] == THING
        # Nothing may come to be inside itself, so one who is held, or is about to be, takes nothing.
        free &= (things.look["holder"][ids] < 0) & ~np.isin(ids, targets)
        targets, first = np.unique(targets[free], return_index=True)
        ids = ids[free][first]
        self._let_go(self._held_by(ids))
        self.knowledge.facts.track_holders()
        things.put_inside(targets, ids)
        self.agenda.outcome[ids] = DONE
        return np.sort(ids)


class Drop(_Handling):
    """Puts down all that one holds. It fails for one who holds nothing."""

    def perform(self, ids: Array) -> None:
        self._habitat.fit()
        self._things.settle()
        held = self._held_by(ids)
        holders = np.unique(self._things.look["holder"][held]).astype(ids.dtype)
        self.agenda.outcome[ids] = FAILED
        self._let_go(held)
        self._unaimed(holders)
