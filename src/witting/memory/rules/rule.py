"""One recall rule: when it matches, and what it does."""

import hashlib
import json
from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from witting.core.errors import SettingError, WittingError, brief, unknown
from witting.core.nested import ANY, ONE_OR_MORE, Nested, loosely
from witting.memory.episode import LONGEST_TEXT, Share, Word, Words
from witting.memory.rules.operators import VALENCE, Operation, parse

NEGATION = "negation"
_Call = Annotated[str, Field(max_length=3 * LONGEST_TEXT)]


def _pair(given: Any) -> Any:
    """``a => b`` stands for ``[a, b]``."""
    text = given[0] if isinstance(given, list | tuple) and len(given) == 1 else given
    pair = [side.strip() for side in text.split("=>")] if isinstance(text, str) else given
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError(f"must be two emotions, as in [reverence, grief], not {brief(given)}")
    return pair


def _given_calls(given: Any) -> Any:
    """A null stands for no operator. A bare number is left to the parser, which says what is wanted."""
    if not isinstance(given, dict):
        return given
    calls = {key: each for key, each in given.items() if each is not None}
    return {key: str(each) if isinstance(each, int | float) else each for key, each in calls.items()}


class Rule(Nested):
    """Changes an episode that is recalled, if all its conditions hold and no other rule outranks it."""

    rule_id: Word | None = None
    """Its name. By default, a hash of its content."""
    trigger_motifs: Words
    """The motifs that the episode must all carry."""
    required_beliefs: Words = []  # noqa: RUF012
    """The beliefs that must all be held."""
    emotional_state_shift: Annotated[tuple[Word, Word], loosely(_pair, "string", "array")] = (ANY, ANY)
    """The episode's valence, and the emotion at recall. ``*`` matches any."""
    conflict_threshold: Share = 0
    """The least dissonance at which it fires. It also adds to the score."""
    mutation: Annotated[dict[str, Annotated[list[_Call], ONE_OR_MORE]], BeforeValidator(_given_calls)]
    """By field, an operator or a list of them. They apply in the order written."""
    intent_domain: Literal["affirmation", "negation", "reinterpretation", "absorption"] = "reinterpretation"
    """Rules compose only across domains, and a negation with nothing."""

    def __init__(self, /, *unnamed: Any, **settings: Any) -> None:
        try:
            super().__init__(*unnamed, **settings)
        except SettingError as error:
            if settings.get("rule_id") is not None:
                error.args = (f"rule {brief(settings['rule_id'])}: {error}",)
            raise

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        """Other programs write a null for what is left out."""
        return {key: each for key, each in given.items() if each is not None or key not in cls.model_fields}

    @model_validator(mode="after")
    def _parses(self) -> Self:
        _ = self._operations
        return self

    # What is cached has a private name, since pydantic would list it among the settings.
    @property
    def operations(self) -> tuple[Operation, ...]:
        return self._operations

    @property
    def name(self) -> str:
        """``rule_id``, or else the hash."""
        return self.rule_id or self._hash

    @cached_property
    def _operations(self) -> tuple[Operation, ...]:
        found = []
        for key, calls in self.mutation.items():
            try:
                found += [parse(key, call) for call in calls or [""]]
            except WittingError as error:
                raise SettingError(str(error), ("mutation", key)) from None
        return tuple(found)

    @cached_property
    def _hash(self) -> str:
        content = [sorted(self.trigger_motifs), sorted(self.required_beliefs), self.emotional_state_shift]
        text = json.dumps([*content, self.conflict_threshold, self.operations, self.intent_domain])
        return f"rule-{hashlib.sha256(text.encode()).hexdigest()[:10]}"

    @property
    def valences(self) -> list[str]:
        """The valences that it writes."""
        return [each.arguments[0] for each in self.operations if each.field == VALENCE]

    def check_emotions(self, emotions: Collection[str]) -> None:
        shift = [word for word in self.emotional_state_shift if word != ANY]
        for field, words in (("emotional_state_shift", shift), ("mutation", self.valences)):
            for word in words:
                if word not in emotions:
                    named = f"rule {self.rule_id!r}: " if self.rule_id else ""
                    raise SettingError(f"{named}{unknown('emotion', word, emotions)}", (field,))

    def composes_with(self, other: "Rule") -> bool:
        """Whether their domains complement each other, and no field is written by both but to append."""
        domains = {self.intent_domain, other.intent_domain}
        if len(domains) == 1 or NEGATION in domains:
            return False
        return all(
            one.field != two.field or one.operator == two.operator == "append"
            for one in self.operations
            for two in other.operations
        )
