"""What joins responsive things, lifts, bodies and brains in a step."""

import json
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.columns import Ids, State
from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.core.genes import REINFORCERS
from witting.space.points import pinpoint
from witting.space.rooms import WAYS
from witting.truth.responses import Responses, read_responses
from witting.world.lifts import Lifts
from witting.world.script import as_data

if TYPE_CHECKING:
    from witting.world.engine import Engine
    from witting.world.living import Living

_MOST_NESTED = 8


class Habitat:
    def __init__(self, engine: "Engine") -> None:
        self._engine = engine
        self.responses = Responses(engine.common)
        self.lifts = Lifts(engine)
        self._living: Living | None = None
        self._nesting = 0

    @property
    def living(self) -> "Living | None":
        """The lives of creatures, once a world has had a brain."""
        if self._living is None and "brain" in self._engine.decision.minds:
            from witting.world.living import Living

            self._living = Living(self._engine)
        return self._living

    def fit(self) -> None:
        self.responses.fit(len(self._engine.common.names))

    def read(self, given: Any) -> str | None:
        """Check a ``responses=`` keyword, and return it as JSON."""
        from witting.world import keywords

        engine, responses = self._engine, read_responses(given)
        lifts = getattr(engine.common.space, "shafts", ())
        if self._nesting == _MOST_NESTED:
            raise WittingError(f"what things make may be nested at most {_MOST_NESTED} deep")
        self._nesting += 1
        try:
            for verb, response in responses.items():
                keywords.read(engine, response.makes or {}, None)
                if response.leads_to is not None:
                    pinpoint(engine.common.space, response.leads_to, f"where {verb} leads_to")
                if response.calls is not None and response.calls not in lifts:
                    raise WittingError(
                        f"{verb} calls {brief(response.calls)}, which is no lift of these rooms"
                    )
        finally:
            self._nesting -= 1
        written = {
            verb: {key: getattr(each, key) for key in sorted(each.model_fields_set)}
            for verb, each in responses.items()
        }
        try:
            return json.dumps(as_data(written, engine.plugins)) if responses else None
        except TypeError as error:
            raise WittingError(f"what a thing makes has to be plain data: {error}") from None

    def forget(self, who: int) -> None:
        if who < len(self.responses.table):
            self.responses.clear(who)

    def advance(self) -> None:
        """The part of a step that comes before the senses."""
        if self.lifts.duties:
            self.lifts.advance()
        if living := self.living:
            living.advance()

    def change_bodies(self, ids: Ids, changes: dict[str, float]) -> None:
        """Add to the levels that they have, once for each time that an id is given."""
        bodies = self._engine.truth.bodies
        for name in (name for name in changes if name in bodies.names):
            bodies.fit(len(self._engine.common.names))
            level, has = bodies.level[:, bodies.index(name)], bodies.has[:, bodies.index(name)]
            np.add.at(level, ids, changes[name] * has[ids])
            level[ids] = np.clip(level[ids], 0, 1)

    def affect(self, ids: Array, word: int, guise: int | None, changes: dict[str, float]) -> None:
        """Give those who have done a verb, to things with these tags or to nothing, what comes of it."""
        if living := self.living:
            brained = living.brains.among(ids)
            living.affect(ids[brained], word, guise, changes)
            ids = ids[~brained]
        self.change_bodies(ids, changes)

    def stray_levels(self, who: int) -> list[str]:
        """The levels that a thing's responses change, and that no body in the world has."""
        table = self.responses.of(self.responses.table.item(who)) if who < len(self.responses.table) else {}
        named = {name for each in table.values() for name in (*each.changes, *each.inflicts)}
        return sorted(named - {*self._engine.truth.bodies.names, *WAYS, *REINFORCERS})

    def state(self, count: int) -> State | None:
        if not (self.responses.table.any() or self.responses.ready.any() or self.lifts.duties):
            return None
        return {"responses": self.responses.state(count), "lifts": self.lifts.state()}

    def restore(self, state: State | None, count: int) -> None:
        if state is not None:
            self.responses.restore(state["responses"], count)
            self.lifts.restore(state["lifts"])
