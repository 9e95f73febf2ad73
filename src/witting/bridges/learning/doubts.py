"""Options that nothing in a world, or planned for it, would give any effect.

They are warned of and not refused, since a callback or another seed may yet bring what they name.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from witting.bridges.learning.design import Design
from witting.bridges.learning.kinds import DOORS, OTHER, SOUNDS, Kinds, crowd_of
from witting.core.errors import brief, unknown
from witting.core.names import SOUND
from witting.core.predicates import SYMBOL
from witting.scenario.document import Keys
from witting.scenario.learning import Learning, Reward
from witting.world.engine import Engine
from witting.world.planning import coming_labels, foreseen


def idle_options(engine: Engine, design: Design, settings: Learning) -> Iterator[tuple[Keys, str]]:
    """Each doubt, and where in ``learning`` its option is."""
    coming = [pair for _, keywords in foreseen(engine) for pair in keywords.items()]
    yield from _about_kinds(engine, design, settings)
    yield from _about_attributes(engine, design, coming)
    yield from _about_rewards(engine, design, settings.reward or [], {key for key, _ in coming})


def _about_kinds(engine: Engine, design: Design, settings: Learning) -> Iterator[tuple[Keys, str]]:
    things, common = engine.truth.things, engine.common
    worn = {*things.traits["tags"].tolist(), *things.look["guise"].tolist()}
    # What is only believed to have a tag is of that kind too.
    worn.update(np.unique(engine.knowledge.facts.ledger.slots.guise).tolist())
    words = [*common.names.of, *(tag for symbol in worn for tag in common.symbols[symbol] or ())]
    words += chain(*coming_labels(engine))
    known = {DOORS, SOUNDS, OTHER, *map(str, words), *map(crowd_of, words)} - {""}
    for kind in design.kinds:
        if kind not in known and not kind.startswith(SOUND):
            slip = unknown("kind", kind, sorted(known))
            key = "kinds" if kind in (settings.kinds or ()) else "acts"
            yield (key,), f"nothing is of a kind that is observed or acted on: {slip}"


def _about_attributes(
    engine: Engine, design: Design, coming: list[tuple[str, Any]]
) -> Iterator[tuple[Keys, str]]:
    things, predicates = engine.truth.things, engine.common.predicates
    for name in design.attributes:
        index = predicates.id(name)
        texts = [value for key, value in coming if key == name and isinstance(value, str | list | tuple)]
        if things.used >> index & 1:
            values = things.value[things.form[:, index] == SYMBOL, index]
            texts += [predicates.decode(value, SYMBOL) for value in values[:1]]
        if texts and predicates.specs[index].holds == "anything":
            doubt = (
                f"the attribute {name!r} has values such as {brief(texts[0])}, which are observed as 0. "
                "Only numbers and flags are observed; use a flag or a tag for each value that matters."
            )
            yield ("attributes",), doubt


def _about_rewards(
    engine: Engine, design: Design, parts: list[Reward], coming: set[str]
) -> Iterator[tuple[Keys, str]]:
    sensing = {who for sense in engine.perception.senses.values() for who in sense.roster.members.tolist()}
    for index, part in enumerate(parts):
        if part.level is not None and part.level not in design.levels and "body" not in coming:
            yield ("reward", index), f"this is never paid: no agent has the level {part.level!r}"
        if part.perceived_by is not None and "senses" not in coming:
            meant = np.flatnonzero(
                Kinds(engine.common, [part.perceived_by]).truly(engine.truth.things.traits)
            )
            if sensing.isdisjoint(meant.tolist()):
                doubt = f"this is never paid: {part.perceived_by!r} has no senses, and so perceives no one"
                yield ("reward", index), doubt
