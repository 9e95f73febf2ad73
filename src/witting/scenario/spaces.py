"""A scenario's ``space``: a map file, a drawn map, or places and links."""

from pathlib import Path

from witting.core.checks import word
from witting.core.errors import WittingError, brief, unknown
from witting.scenario.document import Document
from witting.scenario.shapes import call, mapping
from witting.space.files import load_space
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.space.places import Places
from witting.space.sources import referred_to
from witting.world.world import World

FORMS = ("file", "text", "places")
_LAYOUT_KEYS = ("temperature", "ambient", "position")


def build_space(document: Document, folder: Path) -> Grid | Level | Places:
    """The space of a scenario whose map files are found from ``folder``."""
    with document.blaming(("space",)):
        options = mapping(document.data.get("space"))
        forms = [form for form in FORMS if form in options]
        if options and not forms:
            raise unknown("kind of space", next(iter(options)), FORMS)
        if len(forms) != 1:
            raise WittingError("a scenario needs a space, with just one of file:, text: and places:")
        if forms == ["places"]:
            mapping(options, ("places", "links"))
            return _places(document)
    form = forms[0]
    given = options.pop(form)
    with document.blaming(("space", form), ("space",)):
        if form == "text":
            if not isinstance(given, str) or (" " in given.strip() and "\n" not in given.strip()):
                raise WittingError("write `text: |` and then the map, indented, with a row on each line")
            return call(Grid.from_text, given, keywords=options)
        key = word(given, "file"), repr(options)
        if key not in document.maps:
            document.maps[key] = call(load_space, referred_to(folder, given), keywords=options)
        space: Grid | Level = document.maps[key]
        return space


def furnish_places(document: Document, world: World) -> None:
    """Give places their other attributes, which had to wait until the predicates were declared."""
    for keys, given in document.entries("space", "places"):
        if attributes := {key: value for key, value in mapping(given).items() if key not in _LAYOUT_KEYS}:
            with document.blaming(keys):
                call(world.set, keys[-1], keywords=attributes)


def _places(document: Document) -> Places:
    places = Places()
    for keys, given in document.entries("space", "places"):
        with document.blaming(keys):
            layout = {key: value for key, value in mapping(given).items() if key in _LAYOUT_KEYS}
            places.add(keys[-1], **layout)
    for keys, link in document.items("space", "links"):
        with document.blaming(keys):
            settings = mapping(link)
            ends = settings.pop("between", None)
            if not isinstance(ends, list) or len(ends) != 2:
                raise WittingError(f"between must be two places, as in [inn, square], not {brief(ends)}")
            call(places.connect, *ends, keywords=settings)
    return places
