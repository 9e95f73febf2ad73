"""Inputs in words, as the log tells of what you did."""

from collections.abc import Callable, Iterator
from typing import Any

from witting.core.errors import brief
from witting.workbench.beliefs import where
from witting.workbench.crouching import STANDING
from witting.world.journal import ASK, REPLY, STATE, STEP, Input


def _at(given: dict[str, Any]) -> str:
    """A host's program may have given a position in any form that the world takes."""
    try:
        return where(given.get("at"))
    except (TypeError, ValueError, LookupError):
        return brief(given["at"])


def _set(given: dict[str, Any]) -> str:
    if STANDING in given:
        return f"had {given['name']} {'stand up' if given[STANDING] is None else 'crouch'}"
    return f"changed {given['name']}"


def _set_door(given: dict[str, Any]) -> str:
    done = "changed" if given.get("open") is None else "opened" if given["open"] else "shut"
    return f"{done} the door at {_at(given)}"


_WORDS: dict[str, Callable[[dict[str, Any]], str]] = {
    "place": lambda given: f"moved {given['name']} to {_at(given)}",
    "sound": lambda given: f"made a sound at {_at(given)}",
    "set": _set,
    "set_door": _set_door,
    "enable": lambda given: f"switched {given['system']} on",
    "disable": lambda given: f"switched {given['system']} off",
    "order": lambda given: f"{'let go of' if given['intent'] is None else 'took over'} {given['name']}",
    "add": lambda given: f"added {given['name']}",
    "remove": lambda given: f"took away {given['name']}",
    "say": lambda given: f'said "{given["text"]}"',
    "gesture": lambda given: f"made a gesture: {given['kind']}",
    "make_move": lambda given: f"made the move {given['move']}",
    "choose": lambda given: f"chose: {given['key']}",
}
#: These only keep a world going, or prepare for another input.
_UNTOLD = (STEP, STATE, ASK, REPLY, "report", "crowd.place", "predicate")


def words_of(method: str, keywords: dict[str, Any]) -> str:
    """What follows "you"."""
    if method in _WORDS:
        return _WORDS[method](keywords)
    return f"called {method}" + (f" on {brief(keywords['name'])}" if "name" in keywords else "")


def retell(inputs: list[Input], hand: Any) -> Iterator[tuple[int, str]]:
    """Ticks and words for a recording, which has no log. As on the page, a walk and the hand go unsaid."""
    orders: dict[str, str] = {}
    for tick, method, keywords in inputs:
        if method in _UNTOLD or (method == "place" and keywords["name"] == hand):
            continue
        words = words_of(method, keywords)
        if method == "order":
            if orders.get(name := str(keywords["name"])) == words:
                continue
            orders[name] = words
        yield tick, f"you {words}"
