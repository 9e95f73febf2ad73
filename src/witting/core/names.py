"""The numbers that stand for names and for other values inside columns."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral
from typing import Any, TypeAlias

from witting.core.errors import WittingError, brief, unknown

Name: TypeAlias = str | int

#: Names that the engine makes begin with one of these.
DOOR, FACTION, SOUND, KIND = _RESERVED = "door:", "faction:", "sound:", "kind:"
_LEAST_ROOM = 64


def new_name(name: Any) -> Name:
    """Check a name that a user gives to something."""
    if isinstance(name, Integral) and not isinstance(name, bool):
        return int(name)
    if not isinstance(name, str) or not name:
        raise WittingError(f"a name must be text or a whole number, not {brief(name)}")
    if name.startswith(_RESERVED):
        raise WittingError(f"{name!r} cannot be a name: {', '.join(_RESERVED)} begin the engine's own names")
    return str(name)


class Names:
    """Every name that a world has had. A name keeps its id for good, since memories outlast things."""

    def __init__(self, names: Sequence[Name] = ()) -> None:
        self.of = list(names)
        self._ids = dict(zip(self.of, range(len(self.of)), strict=True))

    def __len__(self) -> int:
        return len(self.of)

    def find(self, name: Any) -> int:
        """The id of a name, or -1."""
        try:
            return self._ids.get(name, -1)
        except TypeError:
            raise WittingError(f"a name must be text or a whole number, not {brief(name)}") from None

    def id(self, name: Any) -> int:
        """The id of a name that must be known."""
        found = self.find(name)
        if found < 0:
            raise unknown("name", name, self.of)
        return found

    def enter(self, name: Name) -> int:
        """The id of a name, which is given one if it is new."""
        found = self._ids.setdefault(name, len(self.of))
        if found == len(self.of):
            self.of.append(name)
        return found


class Symbols:
    """Ids for JSON values, such as words and lists of tags. Id 0 is ``None``.

    What is entered stays for good. What is only lent has a negative id, which fits only in a fact's value.
    """

    def __init__(self, texts: Sequence[str] = ("null",), lent: Iterable[str] = (), room: int = 0) -> None:
        self._lent = {_loan(words): words for words in lent}
        #: How many may be on loan before those that nobody holds are let go.
        self._room = room or _LEAST_ROOM
        self.texts = list(texts)
        self._ids = {text: index for index, text in enumerate(self.texts)}
        self._values = [_frozen(json.loads(text)) for text in self.texts]
        #: Spares the commonest values their trip through JSON.
        self._worded: dict[Any, int] = {}

    def __getitem__(self, index: int) -> Any:
        """The value with this id; lists come back as tuples, so that no caller can change them."""
        return self._values[index] if index >= 0 else self._lent[index]

    def enter(self, value: Any) -> int:
        """The id of a value, which is given one if it is new."""
        if not _is_words(value):
            return self._enter(value)
        if value not in self._worded:
            self._worded[value] = self._enter(value)
        return self._worded[value]

    def _enter(self, value: Any) -> int:
        text = json.dumps(value, sort_keys=True)
        found = self._ids.setdefault(text, len(self.texts))
        if found == len(self.texts):
            self.texts.append(text)
            self._values.append(_frozen(json.loads(text)))
        return found

    def lend(self, words: str) -> int:
        """An id for words from an endless source, such as a model. It holds until the next ``sweep``."""
        found = self._ids.get(json.dumps(words))
        if found is None:
            self._lent[found := _loan(words)] = words
        return found

    @property
    def loans(self) -> list[int]:
        """The ids of all that is on loan."""
        return list(self._lent)

    def sweep(self, held: Callable[[], set[int]]) -> None:
        """If many words are on loan, let go of all but those whose ids are ``held``."""
        if len(self._lent) >= self._room:
            kept = held()
            self._lent = {index: words for index, words in self._lent.items() if index in kept}
            self._room = _LEAST_ROOM + 2 * len(self._lent)

    def state(self) -> list[Any]:
        return [list(self.texts), list(self._lent.values()), self._room]


def _is_words(value: Any) -> bool:
    """Numbers are not, since 1, 1.0 and ``True`` are three symbols but one key of a dict."""
    if type(value) is tuple:
        return all(type(each) is str for each in value)
    return value is None or type(value) is str


def _loan(words: str) -> int:
    """It follows from the words alone, so an id that outlasts its loan never comes to mean others."""
    digest = hashlib.blake2b(json.dumps(words).encode(), digest_size=7).digest()
    return -1 - (int.from_bytes(digest) >> 4)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
