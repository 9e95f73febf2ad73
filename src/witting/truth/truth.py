"""All that is so, in one place. Senses read it and acts change it."""

from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.columns import State, record, stored
from witting.core.common import Common
from witting.core.compile import Array
from witting.core.events import Events
from witting.truth.bodies import Bodies
from witting.truth.doors import Doors
from witting.truth.fields import Fields
from witting.truth.heat import Heat
from witting.truth.things import Things

if TYPE_CHECKING:
    from witting.truth.objects import Objects
    from witting.truth.vitals import Lives

#: ``kind`` is a symbol, and ``source`` the id of its maker or -1.
SOUND = record(x="f8", y="f8", z="f8", loudness="f8", spot="i4", kind="i4", source="i4")
_SILENCE = np.zeros(0, SOUND)


class Truth:
    def __init__(self, common: Common, heat: Heat) -> None:
        self.common = common
        self.heat = heat
        self.events = Events(common.clock)
        self.things = Things(common)
        self.doors = Doors(common, self.things, self.events)
        self.bodies = Bodies()
        self.fields: Fields | None = None
        self.objects: Objects | None = None
        self.lives: Lives | None = None
        #: Each place's id, by spot.
        self.places = np.zeros(0, np.uint32)
        #: Arrays of ``SOUND`` records that have been made and not yet heard.
        self.sounds: list[Array] = []
        #: Who touched what in this step, and the predicate that it felt.
        self.touches: list[tuple[int, int, int]] = []
        #: Running totals, which ``world.metrics`` reports.
        self.totals: dict[str, float] = {}

    def with_fields(self) -> Fields:
        """The fields, which are made on first use."""
        self.fields = self._fields_or_new()
        return self.fields

    def declare_channel(self, name: str, by: str | None, settings: dict[str, Any]) -> None:
        """New fields are kept only if the channel is accepted, since even empty ones are state."""
        fields = self._fields_or_new()
        fields.declare(name, by, settings)
        self.fields = fields

    def _fields_or_new(self) -> Fields:
        return self.fields or Fields(self.common, self.things, self.doors)

    def is_dead(self, who: int) -> bool:
        return self.lives is not None and self.lives.is_dead(who)

    def count(self, total: str, amount: float) -> None:
        if amount:
            self.totals[total] = self.totals.get(total, 0) + amount

    def announce(self, kind: str, characters: Array | None, subjects: Array, data: Any = None) -> None:
        """Emit an event for each subject, which may be -1, and count them under the event's name."""
        self.count(kind, len(subjects))
        if kind in self.events.wanted:
            names = self.common.names.of
            for index, subject in enumerate(subjects.tolist()):
                character = None if characters is None else names[characters[index]]
                self.events.emit(kind, character, names[subject] if subject >= 0 else None, **data or {})

    def take_sounds(self) -> Array:
        """The sounds made since the last call."""
        if not self.sounds:
            return _SILENCE
        sounds, self.sounds = np.concatenate(self.sounds, dtype=SOUND), []
        return sounds

    def state(self, count: int) -> State:
        parts = {"things": self.things.state(count), "bodies": self.bodies.state(count)}
        sounds = np.concatenate([_SILENCE, *self.sounds], dtype=SOUND)
        return parts | {
            "fields": self.fields and self.fields.state(count),
            "heat": dict(self.heat),
            "places": self.places,
            "sounds": sounds,
            "totals": dict(self.totals),
        }

    def restore(self, state: State, count: int) -> None:
        self.heat, self.totals = Heat.of(state["heat"]), dict(state["totals"])
        self.things.restore(state["things"], count)
        self.bodies.restore(state["bodies"], count)
        self.places = stored(state, "places", self.places)
        self.sounds = [stored(state, "sounds", _SILENCE)]
        if self.common.space.dims == 2:
            self.doors.follow_layout()
        if state["fields"]:
            self.with_fields().restore(state["fields"], count)
