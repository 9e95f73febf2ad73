"""A language model behind an OpenAI-compatible chat-completions server."""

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
from witting.minds.thinker.asking import Answer, ModelError, Prompt
from witting.minds.thinker.completions import Dialect, NoRoomLeft, complaint_in, read_answer
from witting.minds.thinker.text import one_line

if TYPE_CHECKING:
    import httpx

_PATH = "/chat/completions"
_MOST_BYTES = 1 << 20
#: The seconds left to a busy server that names no time, and the most that any is given.
_USUAL_PAUSE, _LONGEST_PAUSE = 1.0, 3600.0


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
    """Further fields of each request, such as ``{"max_tokens": 2000}``. ``None`` leaves one out."""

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
        usual = {"model": self.name, "temperature": self.temperature}
        request = self._dialect.request(_as_prompt(prompt), usual, self.options)
        response, text = self._post(request, key)
        # A server may echo what it was sent. A key as short as "ollama" is no secret, but a word.
        text = text.replace(key, "(the key)") if len(key) >= 8 else text
        if not response.is_success:
            raise self._refusal(request, response, text)
        try:
            return read_answer(text)
        except NoRoomLeft as error:
            error.mended = "reasoning_effort" not in self.options and self._dialect.curb_reasoning()
            raise

    @cached_property
    def _dialect(self) -> Dialect:
        return Dialect()

    @cached_property
    def _client(self) -> "httpx.Client":
        """It follows no redirect, and reaches this machine through no proxy."""
        import httpx

        remote = not _is_local(urlsplit(self.url).hostname or "")
        return httpx.Client(timeout=self.timeout, trust_env=remote, headers={"Connection": "close"})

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

    def _refusal(self, request: dict[str, Any], response: "httpx.Response", text: str) -> ModelError:
        status = response.status_code
        if status in (401, 403):
            # Its own words are left out, since they may quote part of the key.
            advice = f"check the key in {self.key_variable}" if self.key_variable else "it was sent no key"
            return ModelError(f"the server answered {status}; {advice}", math.inf)
        complaint = complaint_in(text)
        message = f"the server answered {status}: {one_line(complaint, 200)}"
        if status in (404, 405) or response.is_redirect:
            return ModelError(f"{message}; check the address and the model's name", math.inf)
        if status == 402 or "insufficient_quota" in text:
            return ModelError(message, math.inf)
        if status in (429, 503):
            return ModelError(message, _seconds_until(response.headers.get("Retry-After", "")))
        return ModelError(message, mended=status in (400, 422) and self._dialect.learn(complaint, request))


def _as_prompt(text: str) -> Prompt:
    """Plain text, as from a function that adds to its prompt, is one message and has no schema."""
    if isinstance(text, Prompt):
        return text
    prompt = Prompt(checks.word(text, "a prompt"))
    prompt.messages, prompt.schema = [{"role": "user", "content": text}], {}
    return prompt


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def _seconds_until(retry_after: str) -> float:
    """``Retry-After`` is a number of seconds, or a date."""
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
        except (ValueError, OverflowError):
            return _USUAL_PAUSE
    return min(seconds, _LONGEST_PAUSE) if seconds > 0 else 0.0
