"""What a model is handed, and what it can hand back."""

import inspect
from typing import Any, NamedTuple, Self

from witting.core.errors import WittingError
from witting.minds.thinker.settings import Model
from witting.minds.thinker.text import estimate_tokens

#: The most tokens in a prompt, and in its reply.
MOST_PROMPT_TOKENS, MOST_REPLY_TOKENS = 1000, 300
#: What a chat template adds to each message.
_TOKENS_A_TURN = 6


class Prompt(str):
    """The whole prompt as text. ``messages`` is the same as a chat, and ``schema`` describes the reply.

    ``choices`` are the phrases that a Thinker's reply may give as its directive.
    """

    messages: list[dict[str, str]]
    schema: dict[str, Any]
    choices: list[str]
    #: Its length: by the model's ``count_tokens(text)`` if it has one, or else an estimate.
    tokens: int

    @classmethod
    def of(
        cls, instructions: str, examples: list[tuple[str, str]], question: str, model: Model | None = None
    ) -> Self:
        """The fixed parts come first, since servers keep what they have read of a prompt's beginning."""
        turns = [("system", instructions)]
        for asked, answered in examples:
            turns += [("user", asked), ("assistant", answered)]
        turns.append(("user", question))
        prompt = cls("\n\n".join(content for _, content in turns))
        prompt.messages = [{"role": role, "content": content} for role, content in turns]
        prompt.schema, prompt.choices = {}, []
        count = getattr(model, "count_tokens", estimate_tokens)
        prompt.tokens = int(count(str(prompt))) + _TOKENS_A_TURN * len(turns)
        return prompt


class Answer(NamedTuple):
    """A reply, as text or a dict, with the tokens that the server counted."""

    reply: Any
    prompt_tokens: int | None = None
    reply_tokens: int | None = None


class ModelError(WittingError):
    """A call that gave no reply. No other is made for ``pause`` seconds, which may be ``math.inf``.

    If it is ``mended``, the next call will be made in another way.
    """

    def __init__(self, message: str, pause: float = 0.0, mended: bool = False) -> None:
        super().__init__(message)
        self.pause, self.mended = pause, mended


def call(model: Model, prompt: Prompt) -> Answer:
    """Ask any kind of model, and wait for it."""
    answer = model(prompt)
    if inspect.iscoroutine(answer):
        import asyncio

        answer = asyncio.run(answer)
    return answer if isinstance(answer, Answer) else Answer(answer)


def label_of(model: Model) -> str:
    """A model's name, which never gives its address."""
    name = getattr(model, "__name__", None) or getattr(model, "name", None)
    return name if isinstance(name, str) else type(model).__name__


def fields(**properties: Any) -> dict[str, Any]:
    """The schema of an object with exactly these fields, as strict servers demand."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
