"""Temperature, and the danger and warmth that it means."""

import numpy as np
from pydantic import Field

from witting.core.columns import Ids
from witting.core.compile import Array
from witting.core.predicates import AMBIENT, DANGER, TEMPERATURE
from witting.core.settings import Number, Settings
from witting.truth.things import Things


class Heat(Settings):
    """How temperatures are felt. All are in °C."""

    safe_threshold: Number = 40
    """The temperature at which danger begins."""
    danger_threshold: Number = Field(default=120, gt=0)
    """How much hotter than ``safe_threshold`` it has to be for danger to reach 1."""
    warmth_threshold: Number = Field(default=30, gt=0)
    """How much hotter than its ambient a place has to be for warmth to reach 1."""


def update_danger(things: Things, heat: Heat, ids: Ids) -> None:
    """Derive ``danger`` from the temperature of these, which has just been set or taken away."""
    excess = things.value[ids, TEMPERATURE] - heat.safe_threshold
    things.assign(ids, DANGER, np.clip(excess / heat.danger_threshold, 0, 1), things.form[ids, TEMPERATURE])


def warmth(things: Things, heat: Heat, places: Array) -> Array:
    """How warm these places feel, from 0 to 1."""
    excess = things.value[places, TEMPERATURE] - things.value[places, AMBIENT]
    felt: Array = np.clip(excess / heat.warmth_threshold, 0, 1)
    return felt
