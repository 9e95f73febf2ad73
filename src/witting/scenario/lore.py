"""A scenario's culture and saga."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from witting.core.errors import SettingError
from witting.minds.psyche.settings import BOOKS, Culture
from witting.scenario.cast import with_type
from witting.scenario.document import Document
from witting.scenario.rules import RecallRules
from witting.scenario.shapes import mapping
from witting.space.sources import read_once
from witting.world.world import World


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
        for key in BOOKS:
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
