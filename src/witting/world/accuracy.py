"""Characters' facts held against the truth."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array
from witting.core.names import SOUND
from witting.core.percepts import GONE
from witting.core.predicates import ABSENT, FLAG, LOCATION, NUMBER

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: In metres.
_NEAR_ENOUGH = 0.75


class Accuracy(NamedTuple):
    """Of so many ``facts``, the share that are ``true`` now, and their mean ``age`` in seconds.

    With no facts, nothing is wrong and nothing is old.
    """

    facts: int
    true: float
    age: float


def located_rightly(engine: "Engine", subjects: Any, spots: Any, coords: Array, gone: Any) -> Any:
    """Whether each subject is in that cell or place, or with ``gone`` is not.

    A level's cells are finer than a step, so there it is enough to be near the ``coords``.
    """
    things = engine.truth.things
    things.settle()
    look = things.look[subjects]
    if engine.common.space.dims < 3:
        return (look["spot"] == spots) != gone
    away = sum((look[axis] - coords[..., index]) ** 2 for index, axis in enumerate("xyz"))
    return ((look["spot"] >= 0) & (spots >= 0) & (away <= _NEAR_ENOUGH**2)) != gone


def valued_rightly(engine: "Engine", subjects: Any, predicates: Any, values: Any, forms: Any) -> Any:
    """Whether each subject has that value, to within the predicate's tolerance. An absent flag is false."""
    things = engine.truth.things
    value, form = np.zeros(len(values)), np.zeros(len(values), np.uint8)
    held = np.flatnonzero(predicates < things.value.shape[1])
    value[held], form[held] = (each[subjects[held], predicates[held]] for each in (things.value, things.form))
    form[(form == ABSENT) & (forms == FLAG) & (things.traits["kind"][subjects] != 0)] = FLAG
    slack = engine.common.predicates.tolerances[predicates] * (forms == NUMBER)
    return (form == forms) & (np.abs(value - values) <= slack)


def assess(
    engine: "Engine",
    ids: Array,
    subject: int | None = None,
    predicate: int | None = None,
    provenance: int | None = None,
) -> Accuracy:
    """These characters' own facts, or those that pass each filter given. Not sounds or opinions."""
    facts, names = engine.knowledge.facts, engine.common.names
    slots, details = facts.slots.columns, facts.details.columns
    engine.truth.things.fit(len(names))
    wanted = np.full(len(names), subject is None)
    wanted[[] if subject is None else subject] = True
    for absent in np.flatnonzero(engine.truth.things.traits["kind"][: len(names)] == 0).tolist():
        wanted[absent] &= not str(names.of[absent]).startswith(SOUND)

    def passing(table: dict[str, Array], rows: Array, subjects: Array, predicates: Any) -> Array:
        kept: Array = wanted[subjects] & (table["observed"][rows] != NEVER)
        if predicate is not None:
            kept &= predicates == predicate
        if provenance is not None:
            stories = table["story"][rows] if "story" in table else 0
            kept &= facts.stories.rows["provenance"][stories] == provenance
        return kept

    placed = facts.slots.rows(ids)
    placed = placed[passing(slots, placed, slots["subject"][placed], LOCATION)]
    gone = slots["flags"][placed] & GONE != 0
    subjects, spots, coords = (slots[column][placed] for column in ("subject", "spot", "coords"))
    right = np.count_nonzero(located_rightly(engine, subjects, spots, coords, gone))

    rows = facts.details.rows(ids)
    starts = np.repeat(facts.slots.heads["start"][ids], facts.details.heads["count"][ids])
    subjects = slots["subject"][starts + details["slot"][rows]]
    kept = passing(details, rows, subjects, details["predicate"][rows])
    kept &= ~np.array([spec.opinion for spec in engine.common.predicates.specs])[details["predicate"][rows]]
    rows, subjects = rows[kept], subjects[kept]
    claims = (details[column][rows] for column in ("predicate", "value", "form"))
    right += np.count_nonzero(valued_rightly(engine, subjects, *claims))

    ages = engine.common.clock.now - np.concatenate([slots["observed"][placed], details["observed"][rows]])
    if not len(ages):
        return Accuracy(0, 1.0, 0.0)
    # Whole numbers, in two halves, add up exactly in any order.
    total = (int((ages >> 32).sum()) << 32) + int((ages & 0xFFFFFFFF).sum())
    return Accuracy(len(ages), int(right) / len(ages), total / len(ages) / SECOND)
