"""Settings that hold other settings, as deep as a file likes, and the names by which they refer to things."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, TypeAlias

from pydantic import BeforeValidator

from witting.core.errors import SettingError, unknown
from witting.core.settings import Settings

Path: TypeAlias = tuple[str | int, ...]
#: In place of a name: any.
ANY = "*"
_SLOT = re.compile(r"\{(\w+)\}")


class Nested(Settings):
    """An error's ``path`` leads from the outermost group all the way to the bad value."""

    #: By field, the kind of name that it holds: in a mapping as keys, and with a pair of kinds as values too.
    #: A kind in the plural counts only where the field is a mapping.
    refers: ClassVar[dict[str, Any]] = {}

    def __init__(self, /, *unnamed: Any, **settings: Any) -> None:
        try:
            super().__init__(*unnamed, **settings)
        except SettingError as error:
            if "within" in vars(error):
                error.path = (*_path_to(vars(error)["within"], settings), *error.path)
            vars(error)["within"] = settings
            raise


def _path_to(inner: Any, outer: Mapping[str, Any]) -> Path:
    level: list[tuple[Path, Any]] = [((), outer)]
    for _ in range(3):
        level = [((*path, key), each) for path, held in level for key, each in _parts(held)]
        for path, each in level:
            if isinstance(each, dict) and each == inner:
                return path
    return ()


def _parts(value: Any) -> Collection[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return value.items()
    return list(enumerate(value)) if isinstance(value, list | tuple) else ()


def loosely(read: Callable[[Any], Any], *kinds: str) -> BeforeValidator:
    """A validator that also ``read``s these kinds of JSON value, as the schema then says."""

    def reader(given: Any) -> Any:
        return read(given)

    vars(reader)["also_reads"] = list(kinds)
    return BeforeValidator(reader)


#: One text stands for a list of one.
ONE_OR_MORE = loosely(lambda given: [given] * bool(given) if isinstance(given, str) else given, "string")


class Reference(NamedTuple):
    """A name, the kind of thing that it stands for, and where it is written."""

    kind: str
    name: str
    path: Path


def groups_in(value: Any, path: Path = ()) -> Iterator[tuple[Path, Nested]]:
    """Every group of settings in a value, itself included."""
    if isinstance(value, Nested):
        yield path, value
    for key, each in value if isinstance(value, Nested) else _parts(value):
        if each and not isinstance(each, str | int | float):
            yield from groups_in(each, (*path, key))


def references(value: Any) -> Iterator[Reference]:
    """Every name that ``refers`` marks, at any depth."""
    for path, group in groups_in(value):
        for field, kinds in group.refers.items():
            held, where = getattr(group, field), (*path, field)
            kind, of_values = (kinds, None) if isinstance(kinds, str) else kinds
            if kind.endswith("s"):
                kind, held = kind[:-1], held if isinstance(held, Mapping) else ()
            names = [held] if isinstance(held, str) else held if isinstance(held, Collection) else ()
            yield from (Reference(kind, name, where) for name in names if name != ANY)
            if of_values:
                yield from (Reference(of_values, name, where) for name in held.values())


def check_references(value: Any, known: Mapping[str, Collection[str]]) -> None:
    """Refuse a name that is not among those known of its kind. Other kinds pass."""
    for kind, name, path in references(value):
        if kind in known and name not in known[kind]:
            raise SettingError(str(unknown(kind, name, known[kind])), path)


def _word_of(slot: str) -> str:
    return slot[0].lower() + slot[1:]


def slots_in(text: str) -> set[str]:
    """The names of the words that a text needs."""
    return set(map(_word_of, _SLOT.findall(text)))


def fill(text: str, words: Mapping[str, Any]) -> str:
    """Put words in a text's ``{slots}``; ``{Slot}`` capitalises. A slot with no word stays as it is."""

    def word(slot: re.Match[str]) -> str:
        name = _word_of(slot[1])
        if words.get(name) is None:
            return slot[0]
        found = str(words[name])
        return found if name == slot[1] else found[:1].upper() + found[1:]

    return _SLOT.sub(word, text)
