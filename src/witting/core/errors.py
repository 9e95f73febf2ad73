"""The errors that Witting raises, and the wording that they share."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice

_MOST_COMPARED = 20_000
_MOST_LISTED = 30


class WittingError(Exception):
    """Bad input. The message names the cause."""


class UnknownNameError(WittingError, KeyError):
    """A name or keyword that stands for nothing. ``name`` holds it."""

    def __init__(self, message: str, name: object = None) -> None:
        super().__init__(message)
        self.name = name

    def __str__(self) -> str:
        return str(self.args[0])


class SettingError(WittingError):
    """A setting with a bad value. ``path`` holds the keys that lead to it."""

    def __init__(self, message: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.path = path


class SaveError(WittingError):
    """A world that cannot be saved, or a save that cannot be opened."""


class UserCodeError(WittingError):
    """A user's mind, sense, act or callback failed. The step was finished first."""

    def __init__(self, message: str, character: object = None) -> None:
        super().__init__(message)
        self.character = character


def unknown(what: str, name: object, known: Iterable[object], advice: str = "") -> UnknownNameError:
    """Build the error for a name that is not among ``known``, suggesting the nearest."""
    if what == "name" and isinstance(own := getattr(name, "name", None), str | int):
        return UnknownNameError(f"{brief(name)} is no name; give its .name, which is {brief(own)}", name)
    options = {str(option): option for option in islice(known, _MOST_COMPARED)}
    message = f"unknown {what} {brief(name)}"
    if (close := _nearest(str(name)[:100], options)) is not None:
        message += f"; did you mean {options[close]!r}?"
    elif 0 < len(options) <= _MOST_LISTED:
        message += f"; choose from {', '.join(options)}."
    elif advice:
        message += "."
    return UnknownNameError(f"{message} {advice}".rstrip(), name)


def _nearest(word: str, options: Collection[str]) -> str | None:
    """What a word may be a slip for. Slips seldom change the first letter: "angle" is none for "range"."""
    word, folded = word.casefold(), {option.casefold(): option for option in options}
    alike = [option for option in folded if option[:1] == word[:1] or option[:2] == word[1::-1]]
    close = get_close_matches(word, folded, n=1, cutoff=0.85) or get_close_matches(word, alike, n=1)
    return folded[close[0]] if close else None


def brief(value: object) -> str:
    """Show a user's value in a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."
