"""A scenario's ``space``: a map file, a drawn map, or places and links."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from witting.core.checks import word
from witting.core.errors import WittingError, brief, unknown
from witting.scenario.document import Document
from witting.scenario.generator import generate_map
from witting.scenario.shapes import call, mapping
from witting.space.files import MESHES, load_space
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.space.places import Places
from witting.space.rooms import Rooms
from witting.space.sources import read_once
from witting.world.world import World

FORMS = ("file", "text", "places", "rooms", "generate")
_LAYOUT_KEYS = ("temperature", "ambient", "position")
_ROOM_KEYS = ("temperature", "ambient", "width", "deck", "left")


def build_space(document: Document, folder: Path, seed: int = 0) -> Grid | Level | Places:
    """The space of a scenario whose map files are found from ``folder``."""
    with document.blaming(("space",)):
        options = mapping(document.data.get("space"))
        forms = [form for form in FORMS if form in options]
        if options and not forms:
            raise unknown("kind of space", next(iter(options)), FORMS)
        if len(forms) != 1:
            raise WittingError(
                "a scenario needs a space, with just one of file:, text:, places:, rooms: and generate:"
            )
        if forms == ["places"]:
            mapping(options, ("places", "links"))
            return _places(document)
        if forms == ["rooms"]:
            mapping(options, ("rooms", "links", "doors", "lifts"))
            return _rooms(document)
    form = forms[0]
    given = options.pop(form)
    with document.blaming(("space", form), ("space",)):
        if form == "generate":
            mapping(options, ())
            return call(generate_map, seed, keywords=given)
        if form == "text":
            if not isinstance(given, str) or (" " in given.strip() and "\n" not in given.strip()):
                raise WittingError("write `text: |` and then the map, indented, with a row on each line")
            return call(Grid.from_text, given, keywords=options)
        reader = partial(call, load_space, keywords=options)
        return read_once(folder, word(given, "file"), reader, repr(options))


def has_level(document: Document) -> bool:
    return Path(str(document.value(("space", "file")))).suffix.lower() in MESHES


def cell_width(document: Document) -> float:
    """The ``cell_size`` of a scenario's grid, by which the speeds and ranges that it leaves out grow."""
    size = document.value(("space", "cell_size"))
    return size if isinstance(size, int | float) and size > 0 and not has_level(document) else 1


def furnish_places(document: Document, world: World) -> None:
    """Give places their other attributes, which had to wait until the predicates were declared."""
    form, layout = ("rooms", _ROOM_KEYS) if isinstance(world.space, Rooms) else ("places", _LAYOUT_KEYS)
    for keys, given in document.entries("space", form):
        if attributes := {key: value for key, value in mapping(given).items() if key not in layout}:
            with document.blaming(keys):
                call(world.set, keys[-1], keywords=attributes)


def _places(document: Document) -> Places:
    places = Places()
    _add_all(document, "places", places, _LAYOUT_KEYS)
    _join_all(document, "links", places.connect)
    return places


def _rooms(document: Document) -> Rooms:
    rooms = Rooms()
    _add_all(document, "rooms", rooms, _ROOM_KEYS)
    _join_all(document, "links", rooms.connect)
    _join_all(document, "doors", rooms.door)
    for keys, given in document.entries("space", "lifts"):
        with document.blaming(keys):
            call(rooms.lift, keys[-1], keywords=given)
    return rooms


def _add_all(document: Document, section: str, places: Places, layout: tuple[str, ...]) -> None:
    for keys, given in document.entries("space", section):
        with document.blaming(keys):
            places.add(keys[-1], **{key: value for key, value in mapping(given).items() if key in layout})


def _join_all(document: Document, section: str, join: Callable[..., None]) -> None:
    for keys, link in document.items("space", section):
        with document.blaming(keys):
            settings = mapping(link)
            ends = settings.pop("between", None)
            if not isinstance(ends, list) or len(ends) != 2:
                raise WittingError(f"between must be two places, as in [inn, square], not {brief(ends)}")
            call(join, *ends, keywords=settings)
