"""The systems ``fire`` and ``conduction``, which advance in sub-steps fixed to the world's clock."""

from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.compile import Array
from witting.core.percepts import THING
from witting.core.predicates import ABSENT, AMBIENT, BURNING, FLAG, FUEL, NUMBER, TEMPERATURE
from witting.space.diffusion import Channels, Mixing, link_mixing
from witting.space.links import Links
from witting.truth.heat import update_danger
from witting.truth.truth import Truth

#: In seconds: a quarter of the shortest time that ``Heat`` allows.
SUB_STEP = 15
#: A link of this length conducts half as well as a very short one.
HALVING_LENGTH = 10.0
#: The most that one place's links conduct together, which keeps a sub-step stable.
MOST_CONDUCTANCE = 3.0
_INVOLVED = 1 << TEMPERATURE | 1 << FUEL | 1 << BURNING


def conductance(links: Links) -> Array:
    """Each link's, from 0 to 1. Heat passes as light or sound does, and less over a distance.

    A link that cannot be walked has no length, and stands for a window or a thin wall.
    """
    passed = links.either / (1 + np.where(np.isfinite(links.length), links.length, 0) / HALVING_LENGTH)
    origin = np.repeat(np.arange(len(links.first) - 1), np.diff(links.first))
    crowding = np.maximum(np.bincount(origin, passed, len(links.first) - 1) / MOST_CONDUCTANCE, 1)
    shared: Array = passed / np.maximum(crowding[origin], crowding[links.to])
    return shared


class _Work:
    """A working copy of all that heat concerns: the places by spot, then things. NaN is no temperature."""

    def __init__(self, truth: Truth) -> None:
        things, self.places = truth.things, len(truth.places)
        things.settle()
        for column in ("value", "form"):
            things.widen(column, BURNING + 1)
        loose = np.flatnonzero((things.look["has"] & _INVOLVED != 0) & (things.traits["kind"] == THING))
        self.ids = ids = np.concatenate([truth.places, loose])
        self.spots = things.look["spot"][loose]
        self.ambient = things.value[truth.places, AMBIENT]
        absent = things.form[ids, TEMPERATURE] == ABSENT
        self.temperature = np.where(absent, np.nan, things.value[ids, TEMPERATURE])
        self.fuel, self.burning = things.value[ids, FUEL], things.value[ids, BURNING] != 0


class Fires:
    """It holds no state but what it derives from the layout."""

    def __init__(self, truth: Truth) -> None:
        self._truth = truth
        self._mixed: tuple[Any, Mixing] | None = None

    def advance(self, burn: bool, conduct: bool) -> None:
        """Run the sub-steps that ended during this step."""
        truth, clock, period = self._truth, self._truth.common.clock, SUB_STEP * SECOND
        steps = clock.now // period - (clock.now - clock.dt) // period
        if not steps:
            return
        work = _Work(truth)
        for _ in range(steps):
            if burn:
                self._burn(work)
            if conduct and work.places:
                self._conduct(work)
        self._store(work)

    def _burn(self, work: _Work) -> None:
        truth, heat, temperature, places = self._truth, self._truth.heat, work.temperature, work.places
        exposure = temperature.copy()
        if places:
            exposure[places:] = np.where(
                np.isnan(exposure[places:]), temperature[work.spots], exposure[places:]
            )
        lit = ~work.burning & (work.fuel > 0) & (exposure >= heat.ignition)
        work.burning |= lit
        if not work.burning.any():
            return
        alight = work.burning & (work.fuel > 0)
        temperature[places:][alight[places:]] = heat.flame
        if places:
            hearths = np.bincount(work.spots[alight[places:]], minlength=places)
            warmed = np.minimum(work.ambient + heat.hearth * hearths, heat.flame)
            gap = np.maximum(np.where(alight[:places], heat.flame, warmed) - temperature[:places], 0)
            temperature[:places] += gap * (alight[:places] | (hearths > 0)) * (SUB_STEP / heat.heating_time)
        work.fuel[alight] = np.maximum(work.fuel[alight] - SUB_STEP / heat.burn_time, 0)
        spent = work.burning & (work.fuel <= 0)
        work.burning &= ~spent
        truth.announce("ignited", None, work.ids[lit])
        truth.announce("burnt_out", None, work.ids[spent])

    def _conduct(self, work: _Work) -> None:
        heat, space, temperature = self._truth.heat, self._truth.common.space, work.temperature
        if self._mixed is None or self._mixed[0] is not space:
            self._mixed = space, link_mixing(space.links._replace(either=conductance(space.links)), "either")
        mixing, loss, places = self._mixed[1], SUB_STEP / heat.cooling_time, work.places
        loose = temperature[places:]
        loose += (temperature[work.spots] - loose) * loss * ~work.burning[places:]
        # What mixes is the excess over each place's ambient, so a world at its ambients is at rest.
        excess, mixed = (temperature[:places] - work.ambient)[None], np.empty((1, places))
        channels = Channels(
            np.array([SUB_STEP / heat.conduction_time]), np.array([loss]), np.zeros((1, places))
        )
        mixing.step(*mixing.permeabilities, excess, channels, mixed)
        temperature[:places] = work.ambient + mixed[0]

    def _store(self, work: _Work) -> None:
        things, touched = self._truth.things, np.zeros(len(work.ids), np.bool_)
        columns = (
            (TEMPERATURE, work.temperature, NUMBER),
            (FUEL, work.fuel, NUMBER),
            (BURNING, work.burning, FLAG),
        )
        for predicate, values, form in columns:
            changed = (values != things.value[work.ids, predicate]) & ~np.isnan(values)
            if changed.any():
                things.assign(work.ids[changed], predicate, values[changed], form)
                touched |= changed
                if predicate == TEMPERATURE:
                    update_danger(things, self._truth.heat, work.ids[changed])
        things.restyle(work.ids[touched])
