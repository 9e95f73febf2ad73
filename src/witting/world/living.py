"""The lives of creatures with brains: chemistry, sleep, dreams, death, and what they are taught."""

import logging
from functools import cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from witting.core.clock import SECOND
from witting.core.compile import Array
from witting.core.errors import unknown
from witting.core.genes import FUNCTIONS, REINFORCERS, SIGNALS
from witting.core.intents import GO
from witting.core.predicates import TEMPERATURE
from witting.minds.brain.breed import Breed
from witting.minds.brain.records import NO_ACTION, NO_CONDUCT, RESTING, VERB_MASK
from witting.minds.brain.settings import Brain
from witting.minds.brain.system import Brains
from witting.space.points import pace_of
from witting.space.rooms import WAYS
from witting.truth.chemistry import Recipe, metabolise, recipe_of
from witting.world import cast

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: The signal ``company`` is 1 with this many others in touch, and ``temperature`` at this many degrees.
_CROWD, _HOT, _MILD = 4, 40.0, 20.0


@cache
def _warn_of(levels: tuple[str, ...], drives: tuple[str, ...]) -> None:
    """It is no error, since a thing may be meant for another breed, but it is most often a slip."""
    logging.getLogger("witting").warning(
        "A response did nothing to a creature: %s", unknown("drive", levels[0], drives)
    )


class Living:
    def __init__(self, engine: "Engine") -> None:
        brains = engine.decision.minds[Brain.keyword]
        assert isinstance(brains, Brains)
        self._engine, self._truth, self.brains = engine, engine.truth, brains
        self._recipes: WeakKeyDictionary[Breed, Recipe] = WeakKeyDictionary()

    def advance(self) -> None:
        engine, brains, clock = self._engine, self.brains, self._engine.common.clock
        if engine.on["minds"]:
            brains.settle()
        for breed, ids in brains.by_breed(brains.roster.members):
            if engine.on["minds"]:
                self.take_up_rewards(breed, ids)
                if len(sleepers := ids.compress(~self._truth.things.traits["awake"][ids])):
                    self._sleep(breed, sleepers)
            interval = round(breed.genome.interval * SECOND)
            if engine.on["bodies"] and (
                updates := clock.now // interval - (clock.now - clock.dt) // interval
            ):
                self._metabolise(breed, ids, updates)

    def doing(self, ids: Array) -> Array:
        """The action that a lesson given now counts for, or ``NO_ACTION``."""
        clock, awake = self._engine.common.clock, self._truth.things.traits["awake"][ids]
        # The clock moves on as a step begins, and brains catch up with it only late in the step.
        time = clock.now - clock.dt * self._engine.stepping
        return np.where(awake, self.brains.doing(ids, time), NO_ACTION)

    def _sleep(self, breed: Breed, ids: Array) -> None:
        """A sleeper dreams, senses nothing and does nothing, but still feels its drives."""
        roster, bodies = self.brains.roster, self._truth.bodies
        roster.conduct[ids], roster.notice[ids], roster.stimulus[ids] = NO_CONDUCT, 0, 0
        roster.drive[ids, : len(breed.drives)] = bodies.level[
            ids[:, None], [bodies.index(name) for name in breed.drives]
        ]
        self.brains.dream(breed, ids)

    def _metabolise(self, breed: Breed, ids: Array, updates: int) -> None:
        bodies, life = self._truth.bodies, self.brains.roster.life
        if breed not in self._recipes:
            self._recipes[breed] = recipe_of(breed.genome, bodies)
        ages, functions = (
            self._engine.common.clock.now - life["born"][ids],
            np.zeros((len(ids), len(FUNCTIONS))),
        )
        metabolise(
            self._recipes[breed], bodies.level, ids, ages, self._signals(breed, ids), updates, functions
        )
        sleep, wake, death = functions.T
        awake, action = self._truth.things.traits["awake"][ids], self.doing(ids)
        resting = (action != NO_ACTION) & (breed.scripts[action & VERB_MASK * (action >= 0)] == RESTING)
        life["dozing"][ids] &= ~awake
        self._turn(ids[awake & (wake < 0.5) & (sleep >= np.where(resting, 0.5, 1))], awake=False)
        self._turn(ids[~awake & life["dozing"][ids] & (wake >= 0.5)], awake=True)
        if len(dead := ids[death >= 0.5]):
            self._truth.announce("died", dead, dead)
            for who in dead.tolist():
                cast.remove(self._engine, who)

    def _turn(self, ids: Array, awake: bool) -> None:
        """Only one that fell asleep by itself wakes by itself."""
        if len(ids):
            self._engine.change(ids, {"awake": awake}, len(ids))
            self.brains.roster.life["dozing"][ids] = not awake
            self._truth.announce("woke" if awake else "slept", ids, ids)

    def _signals(self, breed: Breed, ids: Array) -> Array:
        truth, agenda = self._truth, self._engine.knowledge.agenda
        signals = np.ones((len(ids), len(SIGNALS)))
        _, activity, asleep, company, mate, temperature = signals.T
        activity[:], asleep[:] = agenda.intent["kind"][ids] == GO, ~truth.things.traits["awake"][ids]
        temperature[:] = _MILD / _HOT
        truth.things.settle()
        if len(truth.places):
            degrees = truth.things.value[truth.places[truth.things.look["spot"][ids]], TEMPERATURE]
            temperature[:] = np.clip(degrees / _HOT, 0, 1)
        if any(each.signal in ("company", "mate") for each in breed.genome.emitters.values()):
            male = self.brains.roster.life["male"][ids]
            others, males = (self._in_touch(ids, ids[among]) - among for among in (np.ones_like(male), male))
            company[:], mate[:] = np.minimum(others / _CROWD, 1), np.where(male, others - males, males) > 0
        return signals

    def _in_touch(self, ids: Array, others: Array) -> Array:
        """How many of ``others`` are in each one's square, of a cell or a metre, or in the eight round it."""
        space, look = self._engine.common.space, self._truth.things.look

        def squares(which: Array) -> Array:
            across, down = (np.floor(look[axis][which] / pace_of(space)).astype(np.int64) for axis in "xy")
            storey = np.floor(look["z"][which] / 2).astype(np.int64) if space.dims else look["spot"][which]
            keys: Array = (storey.astype(np.int64) << 42) + (down << 21) + across
            return keys

        own, taken, count = squares(ids), np.sort(squares(others)), np.zeros(len(ids), np.int64)
        for row in (-1, 0, 1) if space.dims else (0,):
            count += np.searchsorted(taken, own + (row << 21) + 2) - np.searchsorted(
                taken, own + (row << 21) - 1
            )
        return count

    def affect(self, ids: Array, word: int, guise: int | None, changes: dict[str, float]) -> None:
        """Give creatures a thing's response together with their verb's own changes, and teach them."""
        for breed, group in self.brains.by_breed(ids):
            verb, total = breed.genome.verbs.get(self._engine.common.symbols[word]), dict(changes)
            for name, change in verb.changes.items() if verb else ():
                total[name] = min(max(total.get(name, 0) + change, -1), 1)
            if changes and not changes.keys() & {*breed.genome.levels, *REINFORCERS, *WAYS}:
                _warn_of(tuple(changes), tuple(breed.drives))
            actions = self.brains.credited(breed, group, word, guise)
            # One under orders has chosen nothing, and is rewarded for what it was made to do.
            ordered = self._engine.knowledge.agenda.ordered[group]
            self.brains.made_to(group[ordered], actions[ordered])
            self.stimulate(breed, group, actions, total)

    def stimulate(self, breed: Breed, ids: Array, actions: Array, changes: dict[str, float]) -> None:
        """Change these creatures' levels, and teach each that its action did so."""
        self._engine.habitat.change_bodies(ids, {k: v for k, v in changes.items() if k not in REINFORCERS})
        self.brains.respond(breed, ids, actions, changes)
        if reward := sum(worth * changes.get(name, 0) for name, worth in REINFORCERS.items()):
            self.brains.reward(ids, self.doing(ids), np.full(len(ids), reward))

    def take_up_rewards(self, breed: Breed, ids: Array) -> None:
        """What its chemistry has made of ``reward`` and ``punishment`` counts once, and is then gone."""
        bodies, clock = self._truth.bodies, self._engine.common.clock
        for name in (name for name in REINFORCERS if name in breed.genome.chemicals):
            level = bodies.level[:, bodies.index(name)]
            if len(moved := ids.compress(level[ids])):
                # It was made in the last step, so it also counts for what one did before it fell asleep.
                actions = self.brains.doing(moved, clock.now - clock.dt)
                self.brains.reward(moved, actions, level[moved] * REINFORCERS[name])
                level[moved] = 0
