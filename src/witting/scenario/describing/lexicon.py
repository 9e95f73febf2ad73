"""The English words that descriptions are read with."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

PROPERTIES = ("edible", "drinkable", "hot", "cold", "dangerous", "light", "loud", "shelter", "social")
_T = TypeVar("_T")
#: Endings, and what each may have replaced.
_PLURALS = (("ies", "y"), ("ves", "f"), ("ves", "fe"), ("s", ""), ("es", ""))
_INFLECTIONS = (*_PLURALS, ("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("est", ""), ("ly", ""))


@dataclass(frozen=True)
class Kind:
    """A group of things, from things.toml."""

    family: str
    glyph: str
    has: frozenset[str] = frozenset()
    holds: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Quality:
    """A group of things that can be said of a thing, from qualities.toml, which explains the fields."""

    gives: frozenset[str] = frozenset()
    takes: frozenset[str] = frozenset()
    only: frozenset[str] = frozenset()
    stops: bool = False
    opposite: bool = False
    needed: bool = False
    sense: str | None = None
    colour: bool = False
    strange: bool = False


def _groups(name: str) -> Iterator[tuple[dict[str, Any], list[str]]]:
    for group in tomllib.loads((files(__package__) / name).read_text(encoding="utf-8")).values():
        words = [word.replace("-", " ") for word in group.pop("words").split()]
        yield {key: frozenset(each) if isinstance(each, list) else each for key, each in group.items()}, words


@cache
def kinds() -> dict[str, Kind]:
    return {word: Kind(**fields) for fields, words in _groups("things.toml") for word in words}


@cache
def qualities() -> dict[str, tuple[Quality, ...]]:
    found: dict[str, tuple[Quality, ...]] = {}
    for fields, words in _groups("qualities.toml"):
        for word in words:
            found[word] = (*found.get(word, ()), Quality(**fields))
    return found


def kind_of(words: str) -> Kind | None:
    return _look_up(kinds(), words, _PLURALS)


def kind_spelt_like(word: str) -> Kind | None:
    """For a slip of the finger. Among short words, one letter makes another word."""
    close = get_close_matches(word, kinds(), n=1, cutoff=0.87) if 7 <= len(word) <= 30 else []
    return kinds()[close[0]] if close else None


def qualities_of(words: str) -> tuple[Quality, ...]:
    """In a phrase, it is the first word that is inflected, as in "keeps you dry"."""
    first, space, rest = words.partition(" ")
    return _look_up(qualities(), first, _INFLECTIONS, space + rest) or ()


def _look_up(
    table: Mapping[str, _T], word: str, endings: tuple[tuple[str, str], ...], rest: str = ""
) -> _T | None:
    stems = [word.removesuffix(new) + old for new, old in endings if word.endswith(new)]
    return next(
        (table[stem + rest] for stem in (word, *stems) if len(stem) > 1 and stem + rest in table), None
    )
