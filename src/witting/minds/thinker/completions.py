"""The bodies of chat-completions requests and answers, which differ a little from server to server."""

import json
import re
from typing import Any

from witting.minds.thinker.asking import MOST_REPLY_TOKENS, Answer, ModelError, Prompt
from witting.minds.thinker.text import after_reasoning, one_line

#: What a server may refuse, and the words by which it does so. Of two that it names, the first is meant.
_REFUSALS = {
    "max_tokens": r"max_tokens",
    "temperature": r"temperature",
    "reasoning_effort": r"reasoning.effort",
    "system": r"(?i)system (role|message)|'system'|developer instruction",
    "limits": r"maxLength|maxItems",
    "response_format": r"response.format|json_schema",
}


class NoRoomLeft(ModelError):
    """A model used up its tokens before it began its reply."""


class Dialect:
    """How to ask one server. It starts with what most servers take, and learns what this one refuses."""

    def __init__(self) -> None:
        self._refused: set[str] = set()
        self._curbing = False

    def request(self, prompt: Prompt, usual: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
        """``options`` beat the ``usual`` fields. One that is ``None`` leaves its field out."""
        refused, request = self._refused, usual | {"messages": prompt.messages}
        if "max_completion_tokens" not in options:
            request["max_tokens"] = MOST_REPLY_TOKENS
        if "system" in refused:
            request["messages"] = _without_system(prompt.messages)
        if prompt.schema:
            schema = _unlimited(prompt.schema) if "limits" in refused else prompt.schema
            named = {"name": "reply", "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": named}
        if self._curbing:
            request["reasoning_effort"] = "none"
        request |= options
        if "max_tokens" in refused:
            request.setdefault("max_completion_tokens", request.get("max_tokens"))
        return {name: value for name, value in request.items() if name not in refused and value is not None}

    def learn(self, complaint: str, request: dict[str, Any]) -> bool:
        """Do without what a complaint about a request names, and return whether it named anything."""
        for name, words in _REFUSALS.items():
            sent = name in request or name in ("system", "limits")
            if sent and name not in self._refused and re.search(words, complaint):
                self._refused.add(name)
                return True
        return False

    def curb_reasoning(self) -> bool:
        """Ask for no reasoning from now on, and return whether that is new."""
        new, self._curbing = not self._curbing, True
        return new


def _without_system(messages: list[dict[str, str]]) -> list[dict[str, str]]:
    """The instructions lead the user's first turn."""
    if messages[0]["role"] != "system":
        return messages
    instructions, first, *rest = messages
    return [first | {"content": f"{instructions['content']}\n\n{first['content']}"}, *rest]


def _unlimited(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    return {name: _unlimited(each) for name, each in schema.items() if name not in ("maxLength", "maxItems")}


def read_answer(text: str) -> Answer:
    """The reply in the body of a successful answer. Some servers report their errors in one."""
    try:
        data = json.loads(text)
        choice, usage = data["choices"][0], data.get("usage") or {}
        message, ending = choice["message"], choice.get("finish_reason")
        content, counts = _content(message), (usage.get("prompt_tokens"), usage.get("completion_tokens"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        complaint = one_line(complaint_in(text), 200)
        raise ModelError(f"the server's answer is no chat completion: {complaint}") from None
    if message.get("refusal"):
        raise ModelError(f"the model refused: {one_line(message['refusal'], 200)}")
    if ending == "content_filter":
        raise ModelError("the server's content filter withheld the reply")
    if ending == "length" and not after_reasoning(content):
        raise NoRoomLeft(
            "the model spent all its tokens on reasoning; give it a larger max_tokens in options"
        )
    # A server that holds a model's reasoning to the schema leaves the reply there.
    return Answer(content or message.get("reasoning_content") or message.get("reasoning") or "", *counts)


def _content(message: dict[str, Any]) -> str:
    """It may be null, text, or a list of parts, of which some hold reasoning."""
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    return str(content.strip())


def complaint_in(text: str) -> str:
    """A server's own words for an error, wherever in the body it puts them."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return text.strip() or "nothing more"
    found = found[0] if isinstance(found, list) and found else found
    for key in ("error", "message", "detail"):
        found = found.get(key, found) if isinstance(found, dict) else found
    return str(found)
