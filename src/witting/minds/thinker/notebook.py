"""What is kept of thoughts, for people to read. No mind or prompt reads it."""

from dataclasses import dataclass, field
from typing import Any

from witting.core.names import Name

#: How many of a character's thoughts are kept.
PAGES = 100
#: What can become of a reply.
VERDICTS = ("valid", "invalid", "stale", "failed")


@dataclass(frozen=True, slots=True)
class Thought:
    """One entry. Unless its ``verdict`` is ``"valid"`` nothing was applied, and ``error`` says why."""

    time: float
    tick: int
    #: The model's name, or the label of the rule-based default.
    model: str
    verdict: str
    #: The major events that led to it.
    events: list[str]
    error: str = ""
    thought: str = ""
    interpretation: str = ""
    directive: str = "none"
    target: Name | None = None
    strength: float = 0.0
    #: In beats.
    lifetime: float = 0.0
    priorities: dict[str, float] = field(default_factory=dict)
    memory: str = ""
    objects: dict[Name, float] = field(default_factory=dict)
    beliefs: dict[Name, str] = field(default_factory=dict)
    #: What an ethologist would write down.
    note: str = ""
    #: ``"followed"``, ``"vetoed"`` or ``"ignored"``, so far, if there was a directive; and the last veto.
    fate: str | None = None
    veto: str | None = None
    prompt_tokens: int = 0
    reply_tokens: int = 0
    #: In real seconds.
    latency: float = 0.0

    def __str__(self) -> str:
        if self.verdict != "valid":
            return f"({self.verdict}: {self.error})"
        aim = " ".join([self.directive, *([] if self.target is None else [str(self.target)])])
        return f"{self.thought} [{aim}]".lstrip()

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True, slots=True)
class Diagnostics:
    """How well a character's model has complied, and how far its mind has. Counts are from the start."""

    #: What it would ask now.
    model: str
    #: Whether it awaits a reply, or its turn to ask.
    waiting: bool
    valid: int
    invalid: int
    stale: int
    failed: int
    #: Directives, the standing one included.
    followed: int
    vetoed: int
    ignored: int
    #: Calls to a model that have ended, and their totals. Rules make none.
    calls: int
    prompt_tokens: int
    reply_tokens: int
    longest_prompt: int
    #: In real seconds.
    mean_latency: float
    last_error: str

    @property
    def valid_share(self) -> float:
        """Of the replies that came in time; 1 before the first."""
        return self.valid / (self.valid + self.invalid) if self.valid + self.invalid else 1.0
