"""The protocol's version, limits and errors, and its JSON."""

import math
from collections.abc import Collection
from typing import Any

import orjson

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown
from witting.scenario.exporting import INFINITY
from witting.scenario.notation import MOST_DEPTH

VERSION = 1

#: Bytes in an ``open``, which may hold a level, and in any other message.
MOST_OPENING_BYTES, MOST_BYTES = 32_000_000, 1_000_000
#: Messages sent and not yet answered, and errors in a row, beyond which a client is flooding.
MOST_WAITING, MOST_ERRORS = 256, 100
MOST_CONNECTIONS, MOST_WORLDS = 64, 16
#: The cast that a game may bring, and the names and words that a world may come to have.
MOST_CAST, MOST_NAMES = 20_000, 200_000
#: Changes and sounds in one frame, and its seconds.
MOST_CHANGES, LONGEST_FRAME = 2_000, 3600
#: The saved games that a bridge keeps.
MOST_SLOTS = 100
#: The seconds that a world waits for its client to come back, and that a new client has to name a world.
KEPT_FOR, FIRST_MESSAGE_WITHIN = 600, 60

#: The keys whose text is never a number.
_NAMING = ("name", "subject", "target", "listener", "at", "kind", "type", "faction", "squad")

Message = dict[str, Any]


class Refusal(WittingError):
    """An error with a ``code`` for programs. Any other error has the code ``bad_message``."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def decode(data: bytes, most: int) -> Message:
    if len(data) > most:
        raise Refusal("too_large", f"this message has {len(data):,} bytes, and the limit is {most:,}")
    try:
        message = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise WittingError(f"this is not JSON: {error}") from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise WittingError('a message is a JSON object with a type, such as {"type": "open", "protocol": 1}')
    return message


def encode(message: Any) -> bytes:
    """Arrays become lists, and a number that is not finite becomes null."""
    return orjson.dumps(message, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, tuple | set | frozenset) else str(value)


def fields(given: Any, what: str, known: Collection[str]) -> Message:
    """A JSON object that has no keys but these."""
    if not isinstance(given, dict):
        raise WittingError(f"{what} must be an object, not {brief(given)}")
    for key in given:
        if key not in known:
            raise unknown(f"key of {what}", key, known)
    return given


def whole(value: Any, what: str) -> int:
    return value if type(value) is int else checks.whole(as_meant(value), what)


def as_meant(value: Any, key: Any = None, depth: int = 0, scripted: bool = False) -> Any:
    """JSON has no infinity, so text stands for it; and one kind of number, so Godot writes 3 as 3.0.

    A script's numbers are left as they are, since a world's digest holds them as they were written.
    """
    if depth > MOST_DEPTH:
        raise WittingError(
            f"lists and objects may be nested at most {MOST_DEPTH} deep, and {brief(key)} is not"
        )
    scripted = scripted or (key == "script" and depth == 1)
    if isinstance(value, dict):
        return {inner: as_meant(each, inner, depth + 1, scripted) for inner, each in value.items()}
    if isinstance(value, list):
        return [as_meant(each, "name", depth + 1, scripted) for each in value]
    if isinstance(value, float) and not scripted and repr(value).endswith(".0") and repr(value) != "-0.0":
        return int(value)
    return math.inf if value == INFINITY and key not in _NAMING else value
