"""Handles on many at once: a crowd, and one step's intents."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import brief
from witting.core.intents import NONE, Intent
from witting.core.names import Name
from witting.core.percepts import THING
from witting.core.spelling import suggesting
from witting.space.points import axes_of
from witting.world.handles import Entity
from witting.world.journal import Members, journalled

if TYPE_CHECKING:
    from witting.world.engine import Engine


@suggesting
class Crowd:
    """Entities that are read and written together, in the order of adding. One that is removed drops out."""

    def __init__(self, engine: "Engine", ids: Array) -> None:
        self._engine, self._all = engine, ids
        self._present, self._listed = ids, -1
        self._named = ids[:0], Members()

    @property
    def _ids(self) -> Array:
        things = self._engine.truth.things
        if self._listed != things.revision:
            self._present, self._listed = (
                self._all[things.traits["kind"][self._all] == THING],
                things.revision,
            )
        return self._present

    @property
    def _as_input(self) -> tuple[str, Any]:
        if not np.array_equal(self._named[0], self._ids):
            self._named = self._ids, Members(self.names)
        return "crowd.", self._named[1]

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[Entity]:
        return (Entity(self._engine, who) for who in self._ids.tolist())

    @overload
    def __getitem__(self, index: int) -> Entity: ...
    @overload
    def __getitem__(self, index: slice) -> "Crowd": ...
    def __getitem__(self, index: int | slice) -> "Entity | Crowd":
        ids = self._ids
        if isinstance(index, slice):
            return Crowd(self._engine, ids[index].copy())
        return Entity(self._engine, int(ids[checks.whole(index, "a crowd's index", -len(ids), len(ids) - 1)]))

    def __repr__(self) -> str:
        return f"<Crowd of {len(self):,}>"

    @property
    def names(self) -> list[Name]:
        names = self._engine.common.names.of
        return [names[who] for who in self._ids.tolist()]

    @property
    def positions(self) -> Any:
        """A new array with a row for each position, or a list of places."""
        things, space, ids = self._engine.truth.things, self._engine.common.space, self._ids
        things.settle()
        if space.dims:
            return np.column_stack([things.look[axis][ids] for axis in axes_of(space)])
        return [space.position_at(*each) for each in things.look[ids][["spot", "x", "y"]].tolist()]

    @property
    def facings(self) -> Array:
        return self._engine.truth.things.traits["facing"][self._ids]

    @journalled
    def place(self, positions: Any, facing: Any = None) -> None:
        """Put each at its position, and with ``facing`` turn them."""
        self._engine.place(self._ids, positions, facing)

    @journalled
    def set(self, **changes: Any) -> None:
        """As ``world.set``. A number or an attribute may be an array, with a value for each."""
        self._engine.change(self._ids, changes, len(self._ids))


class Intents(Mapping[Name, Intent | None]):
    """One step's intents, by name. It lists the characters; anything with no intent gives ``None``."""

    __slots__ = ("_engine", "_ids", "_records")

    def __init__(self, engine: "Engine", ids: Array) -> None:
        self._engine, self._ids = engine, ids
        self._records = engine.knowledge.agenda.intent.take(ids) if len(ids) else ids

    def __getitem__(self, name: Name) -> Intent | None:
        who = self._engine.common.names.id(name)
        index = self._ids.searchsorted(np.uint32(who))
        if index == len(self._ids) or self._ids[index] != who:
            return None
        return self._engine.knowledge.agenda.decode(who, self._records[index])

    def __contains__(self, name: object) -> bool:
        things, who = self._engine.truth.things, self._engine.common.names.find(name)
        return things.exists(who) and bool(things.traits["character"][who])

    def __iter__(self) -> Iterator[Name]:
        return iter(self._engine.characters)

    def __len__(self) -> int:
        return len(self._engine.characters)

    def __repr__(self) -> str:
        return f"<Intents: {brief(self.active())}>"

    def active(self) -> dict[Name, Intent]:
        """Only those who have an intent."""
        held = np.flatnonzero(self._records["kind"] != NONE).tolist() if len(self._ids) else []
        intents = (self._engine.knowledge.agenda.decode(int(self._ids[i]), self._records[i]) for i in held)
        return {intent.character: intent for intent in intents if intent and intent.character is not None}
