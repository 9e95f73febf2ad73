"""A language model behind an OpenAI-compatible chat-completions server."""

import json
import math
import os
import time
from email.utils import parsedate_to_datetime
from functools import cached_property
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit, urlunsplit

from pydantic import Field, field_validator

from witting.core import checks
from witting.core.settings import Lifetime, Number, Settings
from witting.minds.thinker.asking import MOST_REPLY_TOKENS, Answer, ModelError, Prompt
from witting.minds.thinker.text import one_line

if TYPE_CHECKING:
    import httpx

_PATH = "/chat/completions"
_MOST_BYTES = 1 << 20
#: The seconds left to a busy server that names no time, and the most that any is given.
_USUAL_PAUSE, _LONGEST_PAUSE = 1.0, 3600.0
#: What a server may refuse by name. Later calls do without it.
_DISPENSABLE = ("max_tokens", "temperature", "maxLength", "response_format")


class ChatModel(Settings):
    """A model on a server that you name. Nothing is sent until something asks it."""

    url: str
    """The server's base address, such as ``http://localhost:11434/v1``."""
    name: str = Field(default="default", min_length=1, max_length=200)
    """The model, as the server knows it. A server with one model may take any name."""
    key_variable: str | None = Field(
        default="WITTING_API_KEY", pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", repr=False
    )
    """The environment variable that holds the key, if the server needs one. With ``None``, none is sent."""
    timeout: Lifetime = Field(default=120, le=3600)
    """The real seconds after which a call has failed."""
    temperature: Number = Field(default=0.2, ge=0, le=2)
    """How much the replies vary."""
    options: dict[str, Any] = Field(default_factory=dict, repr=False)
    """Further fields of each request, such as ``{"reasoning_effort": "none"}``."""

    @field_validator("url")
    @classmethod
    def _an_address(cls, url: str) -> str:
        """No error repeats the address, in which a user may have put a key."""
        try:
            parts = urlsplit(url.strip())
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
        except ValueError:
            raise ValueError("must be an address such as http://localhost:11434/v1") from None
        if parts.username is not None or parts.query:
            raise ValueError("takes no user, password or query; put a key in WITTING_API_KEY")
        path = parts.path.rstrip("/").removesuffix(_PATH) if parts.path.strip("/") else "/v1"
        return urlunsplit((parts.scheme, parts.netloc, path, "", ""))

    def __call__(self, prompt: str) -> Answer:
        """Make one request. A failure raises ``ModelError``; trying again is the caller's business."""
        key = os.environ.get(self.key_variable, "").strip() if self.key_variable else ""
        if not (key.isascii() and key.isprintable()):
            raise ModelError(f"{self.key_variable} holds characters that no key has", math.inf)
        response, text = self._post(self._request(prompt), key)
        # A server may echo what it was sent. A key as short as "ollama" is no secret, but a word.
        text = text.replace(key, "(the key)") if len(key) >= 8 else text
        if not response.is_success:
            raise self._refusal(response, text)
        return _answer(text)

    @cached_property
    def _refused(self) -> set[str]:
        return set()

    @cached_property
    def _client(self) -> "httpx.Client":
        """It follows no redirect, and reaches this machine through no proxy."""
        import httpx

        remote = not _is_local(urlsplit(self.url).hostname or "")
        return httpx.Client(timeout=self.timeout, trust_env=remote, headers={"Connection": "close"})

    def _request(self, prompt: str) -> dict[str, Any]:
        """Plain text, as from a function that adds to its prompt, is one message and has no schema."""
        refused = self._refused
        if not isinstance(prompt, Prompt):
            text, refused = checks.word(prompt, "a prompt"), refused | {"response_format"}
            prompt = Prompt(text)
            prompt.messages, prompt.schema = [{"role": "user", "content": text}], {}
        schema = _unlimited(prompt.schema) if "maxLength" in refused else prompt.schema
        request = {
            "model": self.name,
            "messages": prompt.messages,
            "max_completion_tokens" if "max_tokens" in refused else "max_tokens": MOST_REPLY_TOKENS,
            "temperature": self.temperature,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": schema},
            },
        }
        return {name: value for name, value in (request | self.options).items() if name not in refused}

    def _post(self, request: dict[str, Any], key: str) -> "tuple[httpx.Response, str]":
        import httpx

        headers, body = {"Authorization": f"Bearer {key}"} if key else {}, bytearray()
        deadline, late = time.monotonic() + self.timeout, f"the server took more than {self.timeout:g} s"
        try:
            with self._client.stream("POST", self.url + _PATH, json=request, headers=headers) as response:
                for piece in response.iter_bytes():
                    body += piece
                    if len(body) > _MOST_BYTES:
                        raise ModelError("the server sent more than a megabyte")
                    if time.monotonic() > deadline:
                        raise ModelError(late)
        except httpx.TimeoutException:
            raise ModelError(late) from None
        except httpx.ConnectError as error:
            raise ModelError(f"the server cannot be reached ({error}); is it running?") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ModelError(f"the connection failed: {type(error).__name__}") from None
        return response, body.decode("utf-8-sig", "replace")

    def _refusal(self, response: "httpx.Response", text: str) -> ModelError:
        status = response.status_code
        if status in (401, 403):
            # Its own words are left out, since they may quote part of the key.
            advice = f"check the key in {self.key_variable}" if self.key_variable else "it was sent no key"
            return ModelError(f"the server answered {status}; {advice}", math.inf)
        message = f"the server answered {status}: {_complaint(text)}"
        if status == 404 or response.is_redirect:
            return ModelError(f"{message}; check the address and the model's name", math.inf)
        if status == 402 or "insufficient_quota" in text:
            return ModelError(message, math.inf)
        if status in (429, 503):
            return ModelError(message, _seconds_until(response.headers.get("Retry-After", "")))
        if status in (400, 422):
            self._refused.update(
                [name for name in _DISPENSABLE if name in text and name not in self._refused][:1]
            )
        return ModelError(message)


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _unlimited(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    return {name: _unlimited(each) for name, each in schema.items() if name != "maxLength"}


def _answer(text: str) -> Answer:
    """A model that reasons may leave its content empty, with the reply among its reasoning."""
    try:
        data = json.loads(text)
        message, usage = data["choices"][0]["message"], data.get("usage") or {}
        refusal, counts = message.get("refusal"), (usage.get("prompt_tokens"), usage.get("completion_tokens"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ModelError(f"the server's answer is no chat completion: {_complaint(text)}") from None
    if refusal:
        raise ModelError(f"the model refused: {one_line(refusal, 200)}")
    reply = message.get("content") or message.get("reasoning_content") or message.get("reasoning") or ""
    return Answer(reply, *counts)


def _complaint(text: str) -> str:
    """A server's own words for an error."""
    try:
        error = json.loads(text)["error"]
        return one_line(error["message"] if isinstance(error, dict) else error, 200)
    except (ValueError, LookupError, TypeError, RecursionError):
        return one_line(text, 100) or "nothing more"


def _seconds_until(retry_after: str) -> float:
    """``Retry-After`` is a number of seconds, or a date."""
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
        except ValueError:
            return _USUAL_PAUSE
    return min(seconds, _LONGEST_PAUSE) if seconds > 0 else 0.0
