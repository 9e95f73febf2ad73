"""Every character's intent, and how its last one turned out."""

import math
from typing import Any

import numpy as np

from witting.core import checks
from witting.core.columns import Columns, State
from witting.core.common import Common
from witting.core.errors import WittingError, brief, unknown
from witting.core.intents import (
    CONSUME,
    FACE,
    FOOD_WORD,
    GO,
    KINDS,
    NO_INTENT,
    NONE,
    SHARE,
    TELL,
    WATER_WORD,
    Intent,
)
from witting.core.names import new_name
from witting.core.predicates import ABSENT, LOCATION
from witting.space.points import NOWHERE, Pinpoint, pinpoint, position_at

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

    def is_doing(self, who: int, intent: Intent) -> bool:
        """Whether a character's intent has this one's kind, and its target or else its spot."""
        held, given = self.intent[who], np.array(self.encode(intent), NO_INTENT.dtype)
        keys = ("kind", "target") if held["target"] >= 0 else ("kind", "target", "to")
        return all(held[key] == given[key] for key in keys)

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
        if kind in (TELL, SHARE) and (intent.subject is None or not (intent.to is intent.what is None)):
            raise WittingError(
                f"a {intent.kind!r} intent needs subject=, and takes no what= or to=; "
                "the listener is target=, and the fact is predicate= and value="
            )
        if kind == CONSUME and not checks.is_among(intent.what, (None, FOOD_WORD, WATER_WORD)):
            raise unknown("thing to consume", intent.what, (FOOD_WORD, WATER_WORD))
        if (
            intent.to is None
            and intent.target is None
            and (kind == GO or (kind == FACE and intent.facing is None))
        ):
            raise WittingError(f"a {intent.kind!r} intent needs {'facing=, ' * (kind == FACE)}to= or target=")
        to = getattr(intent.to, "centre", intent.to)  # A sound's region stands for its middle.
        if common.space.dims and isinstance(to, str):
            raise WittingError(f"the intent's to is a position; for a thing, write target={brief(to)}")
        spot, x, y, z = NOWHERE if to is None else pinpoint(common.space, to, "the intent's to")
        facing = math.nan if intent.facing is None else checks.number(intent.facing, "the intent's facing")
        speed = math.nan if intent.speed is None else checks.number(intent.speed, "the intent's speed", 0)
        amount = math.nan if intent.amount is None else checks.number(intent.amount, "the intent's amount", 0)
        target = -1 if intent.target is None else common.names.find(intent.target)
        shared = intent.shared is not False and checks.flag(intent.shared, "the intent's shared")
        what = (
            0 if intent.what is None else common.symbols.enter(checks.word(intent.what, "the intent's what"))
        )
        subject, words = 0, (0, ABSENT, False, False)
        if kind in (TELL, SHARE):
            (spot, x, y, z), what, subject, words = self._encode_speech(intent)
        elif intent.subject is not None or intent.predicate is not None or intent.value is not None:
            raise WittingError(f"subject=, predicate= and value= are for tell and share, not {intent.kind!r}")
        return (
            x,
            y,
            z,
            0.0,
            0.0,
            0.0,
            facing,
            speed,
            amount,
            spot,
            -1,
            target,
            what,
            subject,
            kind,
            shared,
            False,
            *words,
        )

    def _encode_speech(self, intent: Intent) -> tuple[Pinpoint, int, int, Any]:
        """A claim may concern what does not exist: were that to fail, it would tell the mind what does."""
        common, predicates = self._common, self._common.predicates
        predicate = LOCATION if intent.predicate is None else predicates.id(intent.predicate)
        gone, private = checks.flag(intent.gone, "gone"), checks.flag(intent.private, "private")
        if gone and predicate != LOCATION:
            raise WittingError(f"gone= goes with a location, not with {intent.predicate}")
        if private and intent.target is None:
            raise WittingError("a private word needs a listener")
        tags = None if intent.tags is None else checks.words(intent.tags, "tags")
        subject, claim, form = common.names.find(intent.subject), NOWHERE, ABSENT
        if intent.value is not None:
            name = common.names.of[subject] if subject >= 0 else new_name(intent.subject)
            if predicate == LOCATION:
                claim = pinpoint(common.space, intent.value, "the location")
            else:
                value, form = predicates.encode(predicates.check(predicate, intent.value))
                claim = -1, float(value), 0.0, 0.0
            subject = common.names.enter(name)
        return claim, common.symbols.enter(tags), subject, (predicate, form, gone, private)

    def decode(self, who: int, record: Any) -> Intent | None:
        """The object for an ``INTENT`` record."""
        x, y, z, next_x, next_y, next_z, facing, speed, amount, to, step, target, what, *rest = record.item()
        subject, kind, shared, _, predicate, form, gone, private = rest
        if kind == NONE:
            return None
        common = self._common
        intent = Intent(
            self.kinds[kind],
            position_at(common.space, to, x, y, z),
            target=common.names.of[target] if target >= 0 else None,
            facing=None if math.isnan(facing) else facing,
            speed=None if math.isnan(speed) else speed,
            what=common.symbols[what],
            amount=None if math.isnan(amount) else amount,
            shared=shared,
        )
        if kind in (TELL, SHARE):
            intent.subject = common.names.of[subject] if subject >= 0 else None
            intent.predicate, intent.gone, intent.private = common.predicates.names[predicate], gone, private
            intent.value = intent.to if form == ABSENT else common.predicates.decode(x, form)
            intent.tags, intent.what, intent.to = intent.what, None, None
        intent.next = position_at(common.space, step, next_x, next_y, next_z)
        intent.character = common.names.of[who]
        return intent

    def state(self, count: int) -> State:
        return super().state(count) | {"kinds": list(self.kinds)}

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self.kinds = list(state["kinds"])
