"""A living body: how effort, rest, want, danger and the air change its resources, and its death."""

import numpy as np
from pydantic import Field

from witting.core.columns import State
from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.encounters import BOREDOM, COMFORT, ENERGY, FEAR, HEALTH, HUNGER, TEMPERATURE, THIRST
from witting.core.intents import REST
from witting.core.machine import fetch
from witting.core.maths import exp
from witting.core.roster import Roster
from witting.core.settings import Lifetime, Number, Settings
from witting.space.points import pace_of
from witting.space.ways import Ways, node_of
from witting.truth.effects import Flesh, shift
from witting.truth.objects import Objects
from witting.truth.truth import Truth

#: The levels that come with ``Vitals``. Where ``fear`` comes to rest is the creature's temperament.
BODY: dict[str, dict[str, float]] = {
    "hunger": {"level": 0, "drift": 0.004},
    "thirst": {"level": 0, "drift": 0.004},
    "energy": {"level": 1},
    "fear": {"level": 0, "rest": 0.1, "half_life": 6},
    "comfort": {"level": 0.5, "rest": 0.2, "half_life": 45},
    "health": {"level": 1},
    "temperature": {"level": 0.5},
    "boredom": {"level": 0, "drift": 0.016},
}
_AIRS = ("danger_smell", "heat", "cold")
#: Beyond this distance from 0.5, a temperature does harm. Above this hunger or thirst, nothing heals.
_BEARABLE, _WANTING = 0.4, 0.7
#: The comfort lost in a second of full danger, and the boredom lost in walking a cell.
_UNEASE, _STROLL = 0.04, 0.012
#: The air is fetched for the one who is this many places ahead.
_AHEAD = 6


class Vitals(Settings):
    """How a body's resources answer to what it does and where it is. At no health, it dies."""

    walking_cost: Number = Field(default=0.003, ge=0, le=1)
    """The energy that it takes to walk a cell, a metre, or a unit of a link's length."""
    recovery: Number = Field(default=0.04, ge=0, le=1)
    """The energy regained in a second of rest."""
    wasting: Number = Field(default=0.01, ge=0, le=1)
    """The health lost in a second, with hunger or thirst at 1 or a temperature within 0.1 of 0 or 1."""
    healing: Number = Field(default=0.002, ge=0, le=1)
    """The health regained in a second, with hunger and thirst below 0.7. Rest makes it five times that."""
    alarm_time: Lifetime = 1.5
    """The time constant, in seconds, with which fear rises to the danger_smell at its foot."""
    warming_time: Lifetime = 12
    """The time constant, in seconds, with which its temperature follows the heat and cold at its foot."""


class Lives:
    """All who have ``Vitals``. One that is ``dead`` is asleep, and neither rests nor is healed.

    ``walked`` is how far each had gone when it last paid for that.
    """

    def __init__(self, truth: Truth, objects: Objects) -> None:
        self._truth, self._objects = truth, objects
        self.roster = Roster(Vitals, truth.common.symbols, walked=-1.0, dead=False)

    def equip(self, ids: Array, vitals: Vitals | None) -> None:
        for columns in (self.roster, self._truth.bodies):
            columns.fit(len(self._truth.common.names))
        if vitals is None:
            self.roster.clear(ids)
        else:
            self.roster.enrol(ids, vitals)
            self._truth.bodies.fill_in(ids, BODY)

    def is_dead(self, who: int) -> bool:
        bodies = self._truth.bodies
        died = who < len(self.roster.dead) and self.roster.dead[who]
        return bool(died and bodies.level[who, bodies.index("health")] <= 0)

    def advance(self, seconds: float, walks: Array) -> None:
        truth, roster = self._truth, self.roster
        if len(roster.members):
            fields = truth.with_fields()
            air = fields.current(), tuple(map(fields.find, _AIRS)), fields.ways
            where, flesh = (truth.things.look, walks, roster.walked), self._objects.flesh
            _live(roster.members, roster.settings, *where, *air, float(seconds), flesh)

    def exert(self, seconds: float, intents: Array, walks: Array) -> Array:
        """Charge for this step's walking and repay its rest. Returns those who have to be laid to rest."""
        truth, roster = self._truth, self.roster
        dying, deeds = np.empty_like(roster.members), (intents, walks, roster.walked, truth.things.traits)
        pace, flesh = pace_of(truth.common.space), self._objects.flesh
        dying = dying[
            : _exert(roster.members, roster.settings, roster.dead, *deeds, pace, seconds, flesh, dying)
        ]
        if len(dying):
            new = dying[~roster.dead[dying]]
            roster.dead[new] = True
            truth.announce("died", new, new)
        return dying

    def state(self, count: int) -> State:
        return self.roster.state(count)

    def restore(self, state: State, count: int) -> None:
        self.roster.restore(state, count)


@inline
def _level(flesh: Flesh, who: int, resource: int) -> float:
    return flesh.level[who, flesh.column[resource]]  # type: ignore[no-any-return]


@inline
def _thriving(flesh: Flesh, who: int) -> bool:
    return (
        _level(flesh, who, HEALTH) > 0
        and max(_level(flesh, who, HUNGER), _level(flesh, who, THIRST)) < _WANTING
    )


@inline
def _air(values: Array, row: int, node: int) -> float:
    return min(values[row, node], 1.0) if row >= 0 else 0.0


@steady
@kernel
def _live(
    ids: Array,
    settings: Array,
    look: Array,
    walks: Array,
    walked: Array,
    values: Array,
    rows: tuple[int, ...],
    ways: Ways,
    seconds: float,
    flesh: Flesh,
) -> None:
    times, alarm_rate, warming_rate = (-1.0, -1.0), 0.0, 0.0
    for n in range(len(ids)):
        who = wide(ids[n])
        own, node = settings[who], node_of(ways, wide(look[who].spot))
        coming = node_of(ways, wide(look[ids[min(n + _AHEAD, len(ids) - 1)]].spot))
        for row in rows:
            if row >= 0:
                fetch(values[row], coming)
        if (own.alarm_time, own.warming_time) != times:
            times = own.alarm_time, own.warming_time
            alarm_rate, warming_rate = 1 - exp(-seconds / times[0]), 1 - exp(-seconds / times[1])
        if walked[who] < 0:
            walked[who] = walks[who].walked
        danger, air = (
            _air(values, rows[0], node),
            (1 + _air(values, rows[1], node) - _air(values, rows[2], node)) / 2,
        )
        alarm, warming = danger - _level(flesh, who, FEAR), air - _level(flesh, who, TEMPERATURE)
        if alarm > 0:
            shift(flesh, who, FEAR, alarm * alarm_rate)
        shift(flesh, who, COMFORT, -danger * _UNEASE * seconds)
        shift(flesh, who, TEMPERATURE, warming * warming_rate)
        starving = max(_level(flesh, who, HUNGER), _level(flesh, who, THIRST)) >= 1
        if starving or abs(_level(flesh, who, TEMPERATURE) - 0.5) > _BEARABLE:
            shift(flesh, who, HEALTH, -own.wasting * seconds)
        elif _thriving(flesh, who):
            shift(flesh, who, HEALTH, own.healing * seconds)


@steady
@kernel
def _exert(
    ids: Array,
    settings: Array,
    dead: Array,
    intents: Array,
    walks: Array,
    walked: Array,
    traits: Array,
    pace: float,
    seconds: float,
    flesh: Flesh,
    dying: Array,
) -> int:
    count = 0
    for n in range(len(ids)):
        who = wide(ids[n])
        own, paces = settings[who], (walks[who].walked - walked[who]) / pace
        walked[who] = walks[who].walked
        shift(flesh, who, ENERGY, -own.walking_cost * paces)
        shift(flesh, who, BOREDOM, -_STROLL * paces)
        if (intents[who].kind == REST or not traits[who].awake) and not dead[who]:
            shift(flesh, who, ENERGY, own.recovery * seconds)
            shift(flesh, who, HEALTH, 4 * own.healing * seconds * _thriving(flesh, who))
        if _level(flesh, who, HEALTH) > 0:
            dead[who] = False
        elif traits[who].awake or not dead[who]:
            dying[count] = who
            count += 1
    return count
