"""Every character's intent, and how its last one turned out."""

import math
from typing import Any

import numpy as np

from witting.core import checks
from witting.core.columns import Columns, State
from witting.core.common import Common
from witting.core.errors import WittingError, brief, unknown
from witting.core.intents import FACE, GO, KINDS, NO_INTENT, NONE, Intent
from witting.memory.reading import position_at

_NOTHING = NO_INTENT.item()


class Agenda(Columns):
    """Columns ``intent`` and ``outcome``. Where ``ordered``, the host's ``order`` stands in for a mind.

    Acts fill in what an intent leaves open, so each step starts from a new copy of the order.
    """

    def __init__(self, common: Common) -> None:
        super().__init__(intent=NO_INTENT, outcome=np.uint8(0), order=NO_INTENT, ordered=False)
        self._common = common
        #: The kinds of intent, by number.
        self.kinds = list(KINDS)

    def encode(self, intent: Any) -> tuple[Any, ...]:
        """Check an intent, or ``None``, and return it as an ``INTENT`` record.

        A target that names nothing is no error, for that would tell the mind what exists. The act fails.
        """
        if intent is None:
            return _NOTHING  # type: ignore[no-any-return]
        if not isinstance(intent, Intent):
            raise WittingError(f"expected an Intent or None, not {brief(intent)}")
        if not isinstance(intent.kind, str) or intent.kind not in self.kinds or intent.kind == KINDS[NONE]:
            raise unknown(
                "intent", intent.kind, self.kinds[1:], "Mark your own with @act, and pass it to world.use."
            )
        common, kind = self._common, self.kinds.index(intent.kind)
        if (
            intent.to is None
            and intent.target is None
            and (kind == GO or (kind == FACE and intent.facing is None))
        ):
            raise WittingError(f"a {intent.kind!r} intent needs {'facing=, ' * (kind == FACE)}to= or target=")
        spot, x, y = (
            (-1, 0.0, 0.0) if intent.to is None else common.space.locate(intent.to, "the intent's to")
        )
        facing = math.nan if intent.facing is None else checks.number(intent.facing, "the intent's facing")
        speed = math.nan if intent.speed is None else checks.number(intent.speed, "the intent's speed", 0)
        amount = math.nan if intent.amount is None else checks.number(intent.amount, "the intent's amount", 0)
        target = -1 if intent.target is None else common.names.find(intent.target)
        shared = intent.shared is not False and checks.flag(intent.shared, "the intent's shared")
        what = (
            0 if intent.what is None else common.symbols.enter(checks.word(intent.what, "the intent's what"))
        )
        return x, y, 0.0, 0.0, facing, speed, amount, spot, -1, target, what, kind, shared, False

    def decode(self, who: int, record: Any) -> Intent | None:
        """The object for an ``INTENT`` record."""
        x, y, next_x, next_y, facing, speed, amount, to, step, target, what, kind, shared, _ = record.item()
        if kind == NONE:
            return None
        common = self._common
        intent = Intent(
            self.kinds[kind],
            position_at(common.space, to, x, y),
            target=common.names.of[target] if target >= 0 else None,
            facing=None if math.isnan(facing) else facing,
            speed=None if math.isnan(speed) else speed,
            what=common.symbols[what],
            amount=None if math.isnan(amount) else amount,
            shared=shared,
        )
        intent.next, intent.character = position_at(common.space, step, next_x, next_y), common.names.of[who]
        return intent

    def state(self, count: int) -> State:
        return super().state(count) | {"kinds": list(self.kinds)}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self.kinds = list(state["kinds"])
