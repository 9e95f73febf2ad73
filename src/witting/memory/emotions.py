"""The words for feelings, each with a value from -1 to 1."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown

DEFAULT_EMOTIONS: Mapping[str, float] = MappingProxyType(
    {
        "reverence": 0.7,
        "wonder": 0.5,
        "clarity": 0.1,
        "shame": -0.3,
        "grief": -0.5,
        "dread": -0.7,
        "terror": -1.0,
    }
)


def read_emotions(given: Any) -> Mapping[str, float]:
    """Check a user's vocabulary."""
    if not isinstance(given, Mapping) or not given:
        raise WittingError(f"emotions must be words with values, as in {{joy: 0.8}}, not {brief(given)}")
    return {checks.word(word, "an emotion"): checks.number(given[word], word, -1, 1) for word in given}


def value_of(emotion: Any, emotions: Mapping[str, float]) -> float:
    """The value of a word that must be in the vocabulary."""
    if not isinstance(emotion, str) or emotion not in emotions:
        raise unknown("emotion", emotion, emotions)
    return emotions[emotion]


def word_for(value: float, emotions: Mapping[str, float]) -> str:
    """The word whose value is nearest."""
    return min(emotions, key=lambda word: (abs(emotions[word] - value), word))
