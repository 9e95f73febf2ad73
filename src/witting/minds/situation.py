"""What a character makes of its moment: all that a thought can be built from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from witting.core.names import Name


class Known(NamedTuple):
    """Something that it senses or remembers."""

    name: Name
    #: What it would call the thing, with no article: ``"red berry"``. It must give nothing hidden away.
    label: str
    #: How far off it is believed to be: in cells, metres or links.
    distance: float
    sensed: bool = True
    #: How it strikes the character: ``("smells sweet", "is hot")``, each to follow "It".
    impressions: tuple[str, ...] = ()
    #: How the character feels about it, from -1 to 1.
    valence: float = 0.0


class Choice(NamedTuple):
    """A directive that could be carried out. The rule-based default takes the one with most ``appeal``."""

    directive: str
    target: Name | None = None
    #: From 0 to about 1. No model is shown it, but the least appealing are the first to be left out.
    appeal: float = 0.0
    #: Words in place of the directive's own: ``"drink from"`` for a ``consume``.
    verb: str | None = None


class Said(NamedTuple):
    """Words that it has heard lately."""

    speaker: Name
    text: str


@dataclass(slots=True)
class Situation:
    """Sentences are in the first person, and end with a full stop."""

    #: What it is, to follow "I am".
    role: str = "a character in a small world"
    #: How much each of ``advice.NEEDS`` presses, from 0 to 1. One that it lacks is left out.
    needs: dict[str, float] = field(default_factory=dict)
    #: Anything else about itself: ``"I am hurt."``, ``"I do not trust the visitor."``.
    feelings: list[str] = field(default_factory=list)
    things: list[Known] = field(default_factory=list)
    speech: list[Said] = field(default_factory=list)
    #: Each with its salience, from 0 to 1. Its episodes and beliefs are added for it.
    memories: list[tuple[float, str]] = field(default_factory=list)
    #: The major events since its last thought, each with its subject; the engine fills these in.
    events: list[tuple[str, Name | None]] = field(default_factory=list)
    #: Each target must be among ``things``.
    choices: list[Choice] = field(default_factory=list)
