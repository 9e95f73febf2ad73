"""The rules and triggers that nothing in a world's own settings can fire."""

from collections.abc import Iterator
from typing import Any

from witting.core.errors import unknown
from witting.core.names import Name
from witting.core.nested import groups_in, references
from witting.memory.emotions import word_for
from witting.memory.rules.doubts import Prospect, self_defeating, unreachable
from witting.minds.psyche.settings import BOOKS, Culture, Psyche
from witting.minds.psyche.triggers import Draft, When
from witting.scenario.cast import member_of
from witting.scenario.document import Document, Keys
from witting.world.planning import states_in
from witting.world.world import World


def idle_lore(world: World, document: Document | None) -> Iterator[tuple[Keys, str]]:
    """Each with where it is written, and why."""
    if (culture := world.culture) is None:
        return
    holders = {id(psyche): (name, psyche) for name in world.characters if (psyche := world[name].psyche)}
    psyches = dict(holders.values())
    written = [culture.triggers, list(psyches.values()), world.saga and world.saga.settings.scenes]
    yield from _idle_rules(world, culture, written)
    yield from _idle_triggers(world, document, culture, psyches, written)


def _idle_rules(world: World, culture: Culture, written: list[Any]) -> Iterator[tuple[Keys, str]]:
    named = list(references([written, culture.beliefs]))
    felt = {word_for(0, culture.emotions), *(world[name].emotion or "" for name in world.characters)}
    felt |= {each.name for each in named if each.path[-1] in ("feel", "emotion")}
    given = {each.name for each in named if each.path[-1] in ("believe", "beliefs", "reframes")}
    given |= {belief.identifier for name in world.characters for belief in world[name].beliefs()}
    prospects = [
        Prospect(set(draft.motif), {draft.valence} if draft.valence else set(felt))
        for _, draft in groups_in(written)
        if isinstance(draft, Draft)
    ]
    at_odds = any(each.contradicts for each in culture.beliefs.values())
    for key in BOOKS:
        rules = culture.rulebook(key)
        causes = unreachable(rules, prospects, given, felt) if prospects else ()
        found = {index: f"{cause}, unless by your own code or a mind" for index, cause in causes}
        if key == "rules":
            found |= self_defeating(rules, at_odds)
        yield from ((("culture", key, index), found[index]) for index in sorted(found))
        # Retellings, which come next, also work on the culture's beliefs.
        prospects += [Prospect(set(each.motifs), {each.valence or ""}) for each in culture.beliefs.values()]


def _idle_triggers(
    world: World, document: Document | None, culture: Culture, psyches: dict[Name, Psyche], written: list[Any]
) -> Iterator[tuple[Keys, str]]:
    engine = world._engine
    known = {
        "state": sorted(states_in(written)),
        "level": engine.truth.bodies.names,
        "intent": engine.knowledge.agenda.kinds,
    }
    for index, trigger in enumerate(culture.triggers):
        for cause in _unknowns(trigger.when, known):
            yield ("culture", "triggers", index), f"this trigger waits for an {cause}"
    for name, psyche in psyches.items():
        for index, trigger in enumerate(psyche.triggers):
            for cause in _unknowns(trigger.when, known):
                keys = member_of(document, name) if document else ()
                yield keys, f"trigger {index + 1} of {name} waits for an {cause}"


def _unknowns(when: When, known: dict[str, list[str]]) -> Iterator[str]:
    wanted = {"state": when.state, "level": [*when.above, *when.below], "intent": filter(None, [when.does])}
    for kind, names in wanted.items():
        yield from (str(unknown(kind, name, known[kind])) for name in names if name not in known[kind])
