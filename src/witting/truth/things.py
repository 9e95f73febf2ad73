"""Every entity's pose, appearance and attributes."""

from typing import Any

import numpy as np

from witting.core.columns import Columns, Ids, State, blank, record
from witting.core.common import Common
from witting.core.compile import Array, inline, kernel, wide
from witting.core.errors import WittingError, unknown
from witting.core.grouping import Directory
from witting.core.percepts import LOOK, PLACE, THING, Looks
from witting.core.predicates import ABSENT, CLOSED, DANGER, FOOD, FUEL, MOST_PREDICATES, WATER, signed
from witting.space.points import Pinpoint, pace_of

#: What does not show. ``kind`` is zero while absent; ``tags``, ``appears``, ``faction`` and ``squad`` are
#: symbols; ``salience`` is -1 unless the user chose one.
TRAITS = record(
    **dict.fromkeys(("facing", "speed", "turn_rate", "eye_height"), "f8"),
    **dict.fromkeys(("tags", "appears", "faction", "squad"), "i4"),
    salience="i1",
    kind="u1",
    character="?",
    awake="?",
)
#: In cells or metres a second.
_USUAL_SPEED = 1.5
_DEFAULT_TRAITS = blank(TRAITS, turn_rate=360, eye_height=1.6, salience=-1, awake=True)
MOST_SALIENCE = 9
_PLAIN, _NOTABLE, _CHARACTER = 1, 3, 5
_SALIENT = 1 << DANGER | 1 << FOOD | 1 << WATER | 1 << FUEL


class Things(Columns):
    """Columns ``look``, ``version``, ``traits``, ``value`` and ``form``, by id.

    Whatever changes a look or an attribute has to add one to its ``version``.
    """

    def __init__(self, common: Common) -> None:
        traits = _DEFAULT_TRAITS.copy()
        traits["speed"] = _USUAL_SPEED * pace_of(common.space)
        super().__init__(
            look=blank(LOOK, spot=-1, holder=-1),
            version=np.uint32(0),
            traits=traits,
            value=np.zeros(0),
            form=np.zeros(0, np.uint8),
        )
        self._common = common
        #: A mask of the predicates that anything has had.
        self.used = 0
        #: Goes up whenever someone comes, goes, wakes or falls asleep.
        self.revision = 0
        #: Goes up whenever anything may have moved.
        self.moves = 0
        #: By predicate, it goes up whenever anything is given a value.
        self.assigned = [0] * MOST_PREDICATES
        self._present = np.zeros(0, np.uint32)
        self._listed = -1
        self._held: Array | None = None
        self._by_holder: Directory | None = None
        self._by_spot: tuple[tuple[int, int], Directory] | None = None

    @property
    def looks(self) -> Looks:
        return Looks(self.look, self.version, self.value, self.form)

    @property
    def present(self) -> Array:
        """The ids of all things and doors in the world; not places."""
        if self._listed != self.revision:
            self._present = np.flatnonzero(self.traits["kind"] & ~np.uint8(PLACE)).astype(np.uint32)
            self._listed = self.revision
        return self._present

    @property
    def held(self) -> Array:
        """The ids of all that is inside something."""
        if self._held is None:
            self._held = np.flatnonzero(self.look["holder"] >= 0).astype(np.uint32)
        return self._held

    def inside(self, holder: int) -> Array:
        """The ids of what is directly inside one thing."""
        if self._by_holder is None:
            self._by_holder = Directory(self.held, self.look["holder"][self.held])
        return self._by_holder[holder]

    def standing_at(self, spot: int) -> Array:
        """The ids of the things at a spot that are inside nothing."""
        if self._by_spot is None or self._by_spot[0] != (self.revision, self.moves):
            ids = np.flatnonzero((self.look["holder"] < 0) & (self.look["shows"] == THING))
            self._by_spot = (self.revision, self.moves), Directory(ids, self.look["spot"][ids])
        return self._by_spot[1][spot]

    def outermost(self, who: int) -> int:
        """The thing whose position this one has: itself, unless it is held."""
        holders = self.look["holder"]
        while (holder := holders.item(who)) >= 0:
            who = holder
        return who

    def apart(self, ids: Ids, others: Ids) -> Array:
        """The straight distances between things, pair by pair."""
        away: Array = np.sqrt(sum((self.look[axis][ids] - self.look[axis][others]) ** 2 for axis in "xyz"))
        return away

    def encloses(self, outer: int, who: int) -> bool:
        """Whether a thing holds another, at any depth, with nothing closed between them."""
        holders, shut = self.look["holder"], self.look["shut"]
        while (who := holders.item(who)) >= 0 and who != outer:
            if shut[who]:
                return False
        return who >= 0

    def exists(self, who: int) -> bool:
        return 0 <= who < len(self.traits) and bool(self.traits["kind"].item(who))

    def id(self, name: Any) -> int:
        """The id of something that is in the world now."""
        names = self._common.names
        who = names.find(name)
        if who < 0:
            raise unknown("name", name, (names.of[i] for i in np.flatnonzero(self.traits["kind"])))
        if not self.exists(who):
            raise unknown("name", name, (), "It is not in the world now.")
        return who

    def create(self, ids: Ids, kind: int) -> None:
        self.fit(len(self._common.names))
        self.traits["kind"][ids] = self.look["shows"][ids] = kind
        self.version[ids] += 1
        self.revision += 1

    def destroy(self, who: int) -> None:
        """Take something out of the world. What it held drops to where it stood."""
        version, look, inside = int(self.version[who]), self.look, self.inside(who)
        if len(inside) or look["holder"][who] >= 0:
            self.settle()
            look["holder"][inside], look["shows"][inside] = look["holder"][who], THING
            self.version[inside] += 1
            self.holders_changed()
        self.clear(who)
        self.version[who] = (version + 1) % 2**32
        self.revision += 1

    def put(self, ids: Array, spots: Array, coords: Array) -> None:
        """Place things, taking them out of whatever held them."""
        self.moves += 1
        if _put(self.look, self.version, ids, spots, coords):
            self.holders_changed()

    def put_one(self, who: int, where: Pinpoint) -> None:
        """``put`` for one thing, which hosts do for each in every frame."""
        self.moves += 1
        spot, x, y, z = where
        if _put_one(self.look, self.version, who, int(spot), float(x), float(y), float(z)):
            self.holders_changed()

    def holders_changed(self) -> None:
        self._held = self._by_holder = None
        self.moves += 1

    def put_inside(self, ids: Ids, holder: int) -> None:
        self.look["holder"][ids] = holder
        self.version[ids] += 1
        self.holders_changed()

    def check_holder(self, ids: Array, holder: int) -> None:
        """Refuse to put something inside itself, at any depth."""
        outer = holder
        while outer >= 0:
            if outer in ids:
                names = self._common.names.of
                raise WittingError(
                    f"{names[outer]!r} cannot go in {names[holder]!r}: it would be inside itself"
                )
            outer = int(self.look["holder"][outer])

    def settle(self) -> None:
        """Bring what is held to where its holder is, and hide what is shut away."""
        if len(self.held):
            _settle(self.look, self.version, self.held)

    def assign(self, ids: Ids, predicate: int, values: Any, forms: Any) -> None:
        """Set an attribute, in its stored form. Call ``restyle`` once all are set."""
        self.widen("value", predicate + 1)
        self.widen("form", predicate + 1)
        self.version[ids] += (self.value[ids, predicate] != values) | (self.form[ids, predicate] != forms)
        self.value[ids, predicate], self.form[ids, predicate] = values, forms
        bit, has = signed(1 << predicate), self.look["has"]
        has[ids] = has[ids] & ~bit | (forms != ABSENT) * bit
        self.used |= 1 << predicate
        self.assigned[predicate] += 1
        if predicate == CLOSED:
            self.look["shut"][ids] = values

    def attribute(self, who: int, predicate: int) -> Any:
        """An attribute's value, or ``None``."""
        if predicate >= self.form.shape[1] or self.form[who, predicate] == ABSENT:
            return None
        return self._common.predicates.decode(self.value.item(who, predicate), self.form[who, predicate])

    def having(self, predicate: int) -> Array:
        """The ids of all that has an attribute and is not shut away."""
        if not self.used >> predicate & 1:
            return np.zeros(0, np.int64)
        ids = np.flatnonzero(self.form[:, predicate])
        return ids.compress(self.look["shows"][ids] != 0)

    def restyle(self, ids: Ids) -> None:
        """Work out how these appear, after their traits or attributes changed."""
        _restyle(self.look, self.version, self.traits, np.atleast_1d(ids).astype(np.uint32))

    def state(self, count: int) -> State:
        self.settle()
        return super().state(count) | {"used": self.used}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self.used = int(state["used"])
        self.holders_changed()
        self.revision += 1


@inline
def _move(thing: Any, spot: int, x: float, y: float, z: float) -> bool:
    """Returns whether that changed anything."""
    moved = (thing.spot != spot) | (thing.x != x) | (thing.y != y) | (thing.z != z)
    thing.spot, thing.x, thing.y, thing.z = spot, x, y, z
    return bool(moved)


@kernel
def _put_one(look: Array, version: Array, who: int, spot: int, x: float, y: float, z: float) -> bool:
    """Returns whether it left a holder."""
    thing = look[who]
    held: bool = thing.holder >= 0
    version[who] += _move(thing, spot, x, y, z) | held
    if held:
        thing.holder, thing.shows = -1, THING
    return held


@kernel
def _put(look: Array, version: Array, ids: Array, spots: Array, coords: Array) -> bool:
    """Returns whether anything left a holder."""
    freed = False
    for i in range(len(ids)):
        x, y = (coords[i, 0], coords[i, 1]) if coords.shape[1] else (0.0, 0.0)
        z = coords[i, 2] if coords.shape[1] > 2 else 0.0
        freed |= _put_one(look, version, wide(ids[i]), wide(spots[i]), x, y, z)
    return freed


@kernel
def _settle(look: Array, version: Array, held: Array) -> None:
    for who in held:
        thing = outer = look[who]
        hidden = False
        while outer.holder >= 0:
            outer = look[outer.holder]
            hidden |= outer.shut
        version[who] += _move(thing, outer.spot, outer.x, outer.y, outer.z)
        thing.shows = 0 if hidden else THING


@kernel
def _restyle(look: Array, version: Array, traits: Array, ids: Array) -> None:
    for who in ids:
        thing, own = look[who], traits[who]
        guise = own.appears if own.appears else own.tags
        version[who] += guise != thing.guise
        thing.guise = guise
        if own.salience >= 0:
            thing.salience = own.salience
        else:
            thing.salience = _CHARACTER if own.character else _NOTABLE if thing.has & _SALIENT else _PLAIN
