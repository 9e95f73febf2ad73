"""A scenario's culture and saga."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from witting.core.errors import SettingError
from witting.core.nested import groups_in, references
from witting.memory.emotions import word_for
from witting.memory.rules.doubts import Prospect, self_defeating, unreachable
from witting.minds.psyche.settings import Culture
from witting.minds.psyche.triggers import Draft, Reaction
from witting.scenario.cast import with_type
from witting.scenario.document import Document, Keys
from witting.scenario.rules import RecallRules
from witting.scenario.shapes import mapping
from witting.space.sources import read_once
from witting.world.world import World

_BOOKS = ("rules", "retellings")


@contextmanager
def blaming_deeply(document: Document, key: str) -> Iterator[None]:
    """These settings know the whole way to a bad value."""
    with document.blaming((key,)):
        try:
            yield
        except SettingError as error:
            raise document.error((key, *error.path), str(error)) from None


def set_culture(document: Document, world: World, folder: Path) -> None:
    """Either list of rules may be the path of a file."""
    with blaming_deeply(document, "culture"):
        given = mapping(document.data["culture"])
        for key in _BOOKS:
            if isinstance(given.get(key), str):
                emotions = Culture.of({each: given[each] for each in given.keys() & {"emotions"}}).emotions
                reader = partial(RecallRules.load, emotions=emotions)
                given[key] = read_once(folder, given[key], reader, repr(emotions))
        world.set_culture(given)


def begin_saga(document: Document, world: World) -> None:
    with blaming_deeply(document, "saga"):
        given = mapping(document.data["saga"])
        if "hero" in given:
            given["hero"], _ = with_type(document, ("saga", "hero"), given["hero"])
        world.begin_saga(given)


def idle_rules(world: World) -> Iterator[tuple[Keys, str]]:
    """The rules that nothing in a world's own settings can fire."""
    if (culture := world.culture) is None:
        return
    psyches = {id(psyche): psyche for name in world.characters if (psyche := world[name].psyche)}
    written: list[Any] = [culture.triggers, list(psyches.values()), world.saga and world.saga.settings.scenes]
    groups = [group for _, group in groups_in(written)]
    felt = {word_for(0, culture.emotions), *(world[name].emotion or "" for name in world.characters)}
    felt |= {each.name for each in references(written) if each.path[-1] in ("feel", "emotion")}
    given = {
        each.name
        for each in references([written, culture.beliefs])
        if each.path[-1] in ("believe", "beliefs", "reframes")
    }
    given |= {belief.identifier for name in world.characters for belief in world[name].beliefs()}
    prospects = [
        Prospect(set(draft.motif), {draft.valence} if draft.valence else set(felt))
        for group in groups
        if isinstance(group, Reaction) and isinstance(draft := group.remember, Draft)
    ]
    at_odds = any(each.contradicts for each in culture.beliefs.values())
    for key in _BOOKS:
        rules, found = culture.rulebook(key), {}
        if prospects:
            found = {
                index: f"{cause}, unless by your own code or a mind"
                for index, cause in unreachable(rules, prospects, given, felt)
            }
        found |= dict(self_defeating(rules, at_odds)) if key == "rules" else {}
        yield from ((("culture", key, index), found[index]) for index in sorted(found))
        prospects += [Prospect(set(each.motifs), {each.valence or ""}) for each in culture.beliefs.values()]
