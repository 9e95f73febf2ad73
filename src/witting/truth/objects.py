"""Objects: things with a ``Description``, and the attributes, smells and sounds that follow from it."""

from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import Columns, State
from witting.core.compile import Array, kernel, steady
from witting.core.encounters import NEARING, RESOURCES, Encounters
from witting.core.guide import CUES, FOOD_SMELL, LOOKS_LIKE, NOISE, WATER_SMELL
from witting.core.predicates import (
    ABSENT,
    BLOCKS,
    BRIGHTNESS,
    FLAG,
    FOOD,
    LIGHT_RADIUS,
    NUMBER,
    REGROW_EVERY,
    REGROWS_TO,
    SYMBOL,
    WATER,
)
from witting.space.points import WHERE, pace_of
from witting.truth.descriptions import Description
from witting.truth.effects import HARM, SORT, Flesh, affect_bodies, radiate_to_bodies
from witting.truth.truth import SOUND, Truth

#: The portions that an object has, and the seconds in which one grows back; and the same for terrain.
_PORTIONS, _PLENTY = (3, 40), (1000, 40)
#: How many cells an object's light reaches, and the microseconds between its sounds.
_GLOW, _HUM = 6, 4 * SECOND


class Objects(Columns):
    """``sort[id]`` is an index into ``descriptions`` and ``sorts``, or zero for what is no object."""

    def __init__(self, truth: Truth, encounters: Encounters) -> None:
        super().__init__(sort=np.int32(0))
        self._truth, self._encounters = truth, encounters
        self.descriptions = [Description()]
        self.sorts = np.zeros(1, SORT)
        self._indexes: dict[str, int] = {}
        self._listed = -1
        self._columns = 0, np.full(len(RESOURCES), -1)

    def description_of(self, who: int) -> Description | None:
        return self.descriptions[self.sort[who]] if who < len(self.sort) and self.sort[who] else None

    def describe(self, ids: Array, given: dict[str, Any], attributes: Any) -> None:
        """Change these things' descriptions. The predicates in ``attributes`` have just been set outright."""
        self.fit(len(self._truth.common.names))
        before, fields = self.sort[ids], self._truth.with_fields()
        for old in np.unique(before).tolist():
            group, was, implied = ids[before == old], self.descriptions[old], self._implied(old)
            kept = was if old else was.but(emissions=fields.emissions_of(group[0]) if len(group) == 1 else {})
            # A sort that nothing else has is written over, so a host can change an object in every frame.
            spare = old and np.count_nonzero(self.sort == old) == len(group)
            self.sort[group] = new = self._enter(
                kept.changed(given), old if spare else len(self.descriptions)
            )
            fields.emit(group, self.descriptions[new].emissions)
            self._furnish(group, implied, new, attributes)

    def _enter(self, description: Description, index: int) -> int:
        """A description's sort. One that is new takes ``index``, which may be the next."""
        if (key := description.model_dump_json()) in self._indexes:
            return self._indexes[key]
        if index < len(self.descriptions):
            del self._indexes[self.descriptions[index].model_dump_json()]
        self.descriptions[index : index + 1], self._indexes[key] = [description], index
        if index == len(self.sorts):
            self.sorts = np.concatenate([self.sorts, np.zeros_like(self.sorts)], dtype=SORT)
        sort, can, changes = self.sorts[index], description.affordances, description.changes
        for how, name in enumerate(("on_consume", "on_inspect", "on_nearby", "on_stand")):
            sort["change"][how] = [changes[name].get(resource, 0) for resource in RESOURCES]
        sort["cue"] = [description.emissions.get(cue, 0) for cue in CUES]
        sort["familiarity"] = changes["on_inspect"]["familiarity"]
        sort["looks"] = self._encounters.guide.enter(description.look)
        sort["stock"] = FOOD if can.edible else WATER if can.drinkable else 0
        sort["telling"] = description.hidden.revealed_after != "consume"
        sort["radiant"], sort["movable"] = sort["change"][NEARING:].any(), can.movable
        sort["inspectable"] = can.inspectable
        return index

    def _furnish(self, ids: Array, before: dict[int, float], new: int, given: Any) -> None:
        """Give objects the attributes that their description implies, where that has changed."""
        things, predicates = self._truth.things, self._truth.common.predicates
        things.assign(ids, predicates.id(LOOKS_LIKE), float(self.sorts[new]["looks"]), SYMBOL)
        after = self._implied(new)
        for predicate in sorted({*before, *after}.difference(given)):
            if before.get(predicate) != (value := after.get(predicate)):
                things.widen("form", predicate + 1)
                lacking = ids if predicate in before else ids[things.form[ids, predicate] == ABSENT]
                things.assign(lacking, predicate, value or 0.0, ABSENT if value is None else NUMBER)
        stock = int(self.sorts[new]["stock"])
        if stock and stock in given and REGROWS_TO not in given and REGROWS_TO not in before:
            things.assign(ids, REGROWS_TO, things.value[ids, stock], NUMBER)
        if self.descriptions[new].affordances.enterable and things.used >> BLOCKS & 1:
            things.assign(ids, BLOCKS, 0.0, things.form[ids, BLOCKS] & FLAG)

    def _implied(self, index: int) -> dict[int, float]:
        description, stock, implied = self.descriptions[index], int(self.sorts[index]["stock"]), {}
        if stock:
            portions, seconds = _PLENTY if description.terrain else _PORTIONS
            implied = {stock: float(portions), REGROWS_TO: portions, REGROW_EVERY: seconds}
        if light := description.emissions.get("light"):
            implied |= {LIGHT_RADIUS: _GLOW * pace_of(self._truth.common.space), BRIGHTNESS: min(light, 1)}
        return implied

    def survey(self) -> None:
        """List the objects of each sort that needs tending, if anything has come, gone or changed."""
        things, bodies, count = self._truth.things, self._truth.bodies, len(self._truth.common.names)
        if self._listed == things.revision:
            return
        for columns in (self, bodies, self._encounters):
            columns.fit(count)
        self._listed, sorts = things.revision, self.sorts
        self._bodied = np.flatnonzero(bodies.has.any(axis=1))
        self._harms = np.empty(len(self._bodied), HARM)
        self._radiant, self._stocked, self._noisy, self.movable = (
            np.flatnonzero(mask[self.sort])
            for mask in (sorts["radiant"], sorts["stock"], sorts["cue"][:, NOISE], sorts["movable"])
        )
        #: A mask of the things whose descriptions say what consuming them does.
        self.portioned = sorts["stock"][self.sort] != 0
        buckets = 64 << (len(self._radiant) // 8).bit_length()
        self._chains = np.zeros(buckets, np.int32), np.zeros(len(self._radiant), np.int32)

    @property
    def flesh(self) -> Flesh:
        bodies = self._truth.bodies
        if self._columns[0] != len(names := bodies.names):
            self._columns = len(names), np.array([names.index(n) if n in names else -1 for n in RESOURCES])
        return Flesh(bodies.level, bodies.has, self._columns[1])

    def tend(self) -> None:
        """Have noisy objects sound, and bare ones stop smelling of what they have run out of."""
        truth, clock = self._truth, self._truth.common.clock
        if len(self._stocked):
            fields = truth.with_fields()
            food, water = fields.find("food_smell"), fields.find("water_smell")
            stock = self._stocked, self.sort, self.sorts, truth.things.value
            _ripen(*stock, food, water, fields.emission, fields.changes.edition)
        if len(self._noisy) and clock.now // _HUM != (clock.now - clock.dt) // _HUM:
            truth.things.settle()
            ids = self._noisy[truth.things.look["shows"][self._noisy] != 0]
            sounds = np.zeros(len(ids), SOUND)
            sounds[WHERE], sounds["source"] = truth.things.look.take(ids)[WHERE], ids
            sounds["loudness"] = self.sorts["cue"][self.sort[ids], NOISE]
            sounds["kind"] = truth.common.symbols.enter("hum")
            truth.sounds.append(sounds)

    def radiate(self, seconds: float, dead: Array) -> None:
        """Apply ``on_nearby`` and ``on_stand`` to every body that is not in the mask ``dead``."""
        truth, space = self._truth, self._truth.common.space
        if len(self._radiant) and len(self._bodied):
            truth.things.settle()
            sources = self._radiant, self.sort, self.sorts, *self._chains
            pace, impacts = pace_of(space) * bool(space.dims), self._encounters.impact
            harms, look = self._harms, truth.things.look
            count = radiate_to_bodies(
                self._bodied, dead, *sources, look, pace, float(seconds), self.flesh, impacts, harms
            )
            self._announce(harms[:count])

    def affect(self, ids: Array, objects: Array, how: int, amounts: Array) -> None:
        """Have each consume so many portions of its object, or inspect it."""
        self.survey()
        harms, impacts = np.empty(len(ids), HARM), self._encounters.impact
        helpings = ids.astype(np.int64), objects.astype(np.int64), amounts.astype(np.float64)
        self._announce(
            harms[: affect_bodies(*helpings, how, self.sort, self.sorts, self.flesh, impacts, harms)]
        )

    def _announce(self, harms: Array) -> None:
        if len(harms):
            self._truth.announce("harmed", harms["who"], harms["by"])

    def state(self, count: int) -> State:
        return super().state(count) | {"descriptions": [each.model_dump() for each in self.descriptions[1:]]}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        for description in state["descriptions"]:
            self._enter(Description.of(description), len(self.descriptions))


@steady
@kernel
def _ripen(
    ids: Array,
    sort: Array,
    sorts: Array,
    value: Array,
    food: int,
    water: int,
    emission: Array,
    edition: Array,
) -> None:
    for who in ids:
        its = sorts[sort[who]]
        for row, cue in ((food, FOOD_SMELL), (water, WATER_SMELL)):
            strength = its.cue[cue] if value[who, its.stock] > 0 else 0.0
            if row >= 0 and emission[who, row] != strength:
                emission[who, row] = strength
                edition[who] += 1
