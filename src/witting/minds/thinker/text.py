"""Text on its way to and from a model."""

import json
import re
from collections.abc import Mapping
from typing import Any

from witting.core.errors import WittingError, brief

#: A longer reply is refused unread.
LONGEST_REPLY = 100_000
#: Quotes end a quotation, and brackets spell the marks by which chat templates tell whose turn it is.
_DEFUSED = str.maketrans('"<>[]{}|', "'()()()/")
#: Reasoning up to its closing mark, or to the end if it was cut off. A prompt may hold its opening mark.
_REASONING = re.compile(r"\A\s*+(?!\{)(?:.*?(?:</think>|\[/THINK\])|(?:<think>|\[THINK\]).*)", re.DOTALL)


def one_line(text: Any, most: int) -> str:
    """At most so many printable characters, with single spaces."""
    printable = "".join(each if each.isprintable() else " " for each in str(text)[: 4 * most])
    return " ".join(printable.split())[:most].rstrip()


def defused(text: Any, most: int) -> str:
    """Text from the world, fit to stand in a prompt without breaking out of its place."""
    return one_line(text, most).translate(_DEFUSED)


def estimate_tokens(text: str) -> int:
    """One for three bytes; but one for each digit and each byte beyond ASCII, as small vocabularies need."""
    data = text.encode()
    dear = len(data) - len(data.translate(None, _DEAR))
    return dear + -(-(len(data) - dear) // 3)


_DEAR = b"0123456789" + bytes(range(128, 256))


def after_reasoning(reply: str) -> str:
    return _REASONING.sub("", reply, count=1).strip()


def json_object(reply: Any) -> Mapping[Any, Any]:
    """The object in a model's reply, which may come after its reasoning or inside a code fence."""
    if isinstance(reply, Mapping):
        return reply
    if not isinstance(reply, str):
        raise WittingError(f"a model must return text or a dict, not {type(reply).__name__}")
    if len(reply) > LONGEST_REPLY:
        raise WittingError(f"the reply is over {LONGEST_REPLY:,} characters long")
    text = after_reasoning(reply)
    if (start := text.find("{")) < 0:
        raise WittingError(f"the reply holds no JSON: {brief(text)}" if text else "the reply is empty")
    try:
        found: Mapping[Any, Any] = json.JSONDecoder(strict=False).raw_decode(text, start)[0]
    except (ValueError, RecursionError):
        raise WittingError(f"the reply is cut off, or is not JSON: {brief(text[start:])}") from None
    return found
