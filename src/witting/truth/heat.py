"""Temperature, and the danger and warmth that it means."""

import numpy as np
from pydantic import Field

from witting.core.columns import Ids
from witting.core.compile import Array
from witting.core.predicates import AMBIENT, DANGER, TEMPERATURE
from witting.core.settings import Lifetime, Number, Settings
from witting.truth.bodies import Bodies
from witting.truth.things import Things


class Heat(Settings):
    """How temperatures, which are in °C, are felt, and how fire and conduction change them."""

    safe_threshold: Number = 40
    """The temperature at which danger begins."""
    danger_threshold: Number = Field(default=120, gt=0)
    """How much hotter than ``safe_threshold`` it has to be for danger to reach 1."""
    warmth_threshold: Number = Field(default=30, gt=0)
    """How much hotter than its ambient a place has to be for warmth to reach 1."""
    comfort: Number = 15
    """The temperature below which a body's ``cold`` rises."""
    chill_time: Lifetime = 6 * 3600
    """The seconds in which ``cold`` goes from 0 to 1, at ten degrees below ``comfort``."""
    warm_time: Lifetime = 40 * 60
    """The seconds in which ``cold`` goes from 1 to 0, at full warmth."""
    ignition: Number = 250
    """The temperature at which something with fuel catches fire."""
    flame: Number = 600
    """The temperature of a burning thing, and the one that a burning place heads for."""
    hearth: Number = Field(default=30, ge=0)
    """How many degrees above its ambient each burning thing can bring its place."""
    burn_time: Lifetime = 60
    """The seconds for which one unit of fuel burns."""
    heating_time: Lifetime = Field(default=300, ge=60)
    """The time constant, in seconds, with which a fire heats its place."""
    cooling_time: Lifetime = Field(default=1200, ge=60)
    """The time constant, in seconds, with which a place nears its ambient, and a thing its place."""
    conduction_time: Lifetime = Field(default=1200, ge=60)
    """The time constant, in seconds, with which heat crosses a link of conductance 1."""


def update_danger(things: Things, heat: Heat, ids: Ids) -> None:
    """Derive ``danger`` from the temperature of these, which has just been set or taken away."""
    excess = things.value[ids, TEMPERATURE] - heat.safe_threshold
    things.assign(ids, DANGER, np.clip(excess / heat.danger_threshold, 0, 1), things.form[ids, TEMPERATURE])


def warmth(things: Things, heat: Heat, places: Array) -> Array:
    """How warm these places feel, from 0 to 1."""
    excess = things.value[places, TEMPERATURE] - things.value[places, AMBIENT]
    felt: Array = np.clip(excess / heat.warmth_threshold, 0, 1)
    return felt


def chill(things: Things, bodies: Bodies, heat: Heat, places: Array, seconds: float) -> None:
    """Raise the level ``cold`` of the bodies in cold places, and lower it in warm ones."""
    if "cold" not in bodies.names or not len(places):
        return
    things.settle()
    column = bodies.index("cold")
    ids = np.flatnonzero(bodies.has[:, column])
    shortfall = np.maximum(heat.comfort - things.value[places, TEMPERATURE], 0) / 10
    rate = shortfall / heat.chill_time - warmth(things, heat, places) / heat.warm_time
    change = rate[things.look["spot"][ids]] * seconds
    bodies.level[ids, column] = np.clip(bodies.level[ids, column] + change, 0, 1)
