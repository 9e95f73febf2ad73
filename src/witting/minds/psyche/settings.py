"""The settings of one character's inner life, and of the culture that all share."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from witting.core.errors import SettingError
from witting.core.nested import Nested, check_references, loosely
from witting.core.settings import Number
from witting.core.written import Written
from witting.memory.emotions import DEFAULT_EMOTIONS
from witting.memory.episode import Share, Signed, Word, Words
from witting.memory.lens import Aspect, Voice
from witting.memory.propositions import Proposition
from witting.memory.rules.rule import Rule
from witting.memory.rules.rulebook import Ranking, Rulebook
from witting.minds.psyche.triggers import Draft, Trigger

#: A culture's two lists of rules.
BOOKS = ("rules", "retellings")
#: Rules, as a list or as ``RecallRules``. A scenario may give the path of a file.
Rules = Annotated[
    list[Rule], loosely(lambda given: list(given) if isinstance(given, Rulebook) else given, "string")
]


class Psyche(Written):
    """An emotion, a machine that writes episodes, and a mind of its own about what it hears."""

    refers: ClassVar = {"emotion": "emotion", "temperament": "voice", "beliefs": "belief"}

    emotion: Word | None = None
    """What it feels at first. By default, the word whose value is nearest to 0."""
    temperament: dict[Word, Annotated[Number, Field(ge=0, le=100)]] = Field(default={})
    """By voice, how far its lens leans that way by nature. At 1 that outweighs any one other source."""
    beliefs: Words = Field(default=[])
    """What it believes at first."""
    episodes: list[Draft] = Field(default=[])
    """What it remembers at first."""
    motifs: Words = Field(default=[])
    """Symbols that resonate with it, besides those of its episodes and beliefs."""
    state: Word = "start"
    """The first state of its machine."""
    triggers: list[Trigger] = Field(default=[])
    """Its own triggers, which follow the culture's."""


class Thresholds(Nested):
    """The least resonance at which a belief that is heard meets each fate. Below all, it is nullified."""

    absorb: Share = 0.7
    """It is taken in."""
    reframe: Share = 0.45
    """It is taken in, and turned to suit the hearer."""
    contest: Share = 0.2
    """It is known of, and not held."""

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not self.contest <= self.reframe <= self.absorb:
            raise SettingError("contest may not be above reframe, nor reframe above absorb", ("reframe",))
        return self


class Culture(Written):
    """What a world's characters can feel and believe, and how their memories and tales change."""

    emotions: dict[Word, Signed] = Field(default=dict(DEFAULT_EMOTIONS), min_length=1)
    """The vocabulary: each word's value, from -1 to 1."""
    beliefs: dict[Word, Proposition] = Field(default={})
    """Propositions, by identifier."""
    rules: Rules = Field(default=[])
    """The rules that change an episode when it is recalled."""
    retellings: Rules = Field(default=[])
    """The rules that change a belief's words when it is heard."""
    ranking: Ranking = Field(default={})  # type: ignore[assignment]
    """How rules of both lists are scored and combined."""
    thresholds: Thresholds = Field(default={})  # type: ignore[assignment]
    """What becomes of a belief that is heard, by its resonance."""
    triggers: list[Trigger] = Field(default=[])
    """The triggers of every psyche. Those that only ``feel`` are the table from events to emotions."""
    voices: dict[Word, Voice] = Field(default={})
    """The ways of seeing that a lens blends."""
    looks: dict[Word, list[Aspect]] = Field(default={})
    """By a thing's name or tag, the aspects of it that a lens presents."""
    words: dict[Word, Word] = Field(default={})
    """The plain word for each ``{slot}``, for one whose beliefs give it no other."""

    @model_validator(mode="before")
    @classmethod
    def _one_ranking(cls, given: Any) -> Any:
        """Only the rules are taken from ``RecallRules``, so a ranking of their own would be lost unseen."""
        for key in BOOKS if isinstance(given, dict) else ():
            book = given.get(key)
            if not isinstance(book, Rulebook):
                continue
            if book.ranking not in (Ranking(), Ranking.of(given.get("ranking"))):
                message = f"these {key} have a ranking of their own; give the culture the same"
                raise SettingError(message, (key,))
        return given

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_references(self, self.vocabulary)
        _ = self._rulebooks
        for identifier in self.beliefs:
            if identifier.startswith(("door:", "faction:", "sound:")):
                raise SettingError(f"{identifier!r} cannot be an identifier", ("beliefs", identifier))
        return self

    @property
    def vocabulary(self) -> dict[str, Collection[str]]:
        """The names that settings may refer to, by kind."""
        return {"emotion": self.emotions, "belief": self.beliefs, "voice": self.voices}

    def rulebook(self, key: str) -> Rulebook:
        """Of ``rules`` or of ``retellings``."""
        return self._rulebooks[key]

    @cached_property
    def _rulebooks(self) -> dict[str, Rulebook]:
        books = {}
        for key in BOOKS:
            try:
                books[key] = Rulebook(getattr(self, key), emotions=self.emotions, **dict(self.ranking))
            except SettingError as error:
                raise SettingError(str(error), (key, *error.path)) from None
        return books
