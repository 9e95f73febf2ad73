"""What can be believed: propositions, their links, and the wordings in which they go round."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, get_args

from pydantic import Field

from witting.core.names import Name
from witting.core.nested import Nested
from witting.memory.episode import Episode, Text, Word, Words

Kind = Literal["Fact", "Fiction", "Faith"]
FICTION: Kind = "Fiction"
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}


class Proposition(Nested):
    """Something that can be believed. Its identifier is its key among a culture's ``beliefs``."""

    refers: ClassVar = dict.fromkeys(("within", "supports", "contradicts"), "belief") | {
        "valence": "emotion",
        "reframes": ("emotion", "belief"),
    }

    rhetoric: Text = ""
    """The words in which it is said."""
    kind: Kind | None = None
    """Fact, Fiction or Faith. By default, the one of those that is in its identifier, or else Fiction."""
    source: Word | None = None
    """Whose it is. By default, its identifier up to the last dot."""
    motifs: Words = Field(default=[])
    """The symbols in it, which a hearer's episodes and beliefs may share."""
    valence: Word | None = None
    """The emotion in it. A hearer is the more open, the nearer its own."""
    within: Word | None = None
    """The larger belief that it is part of. It shares that one's contradictions."""
    supports: Words = Field(default=[])
    """Beliefs that make it more plausible, and that it does the same for."""
    contradicts: Words = Field(default=[])
    """Beliefs that it is at odds with. Both can be held, at the cost of dissonance."""
    reframes: dict[Word, Word] = Field(default={})
    """By the hearer's emotion, or ``*``: the belief that it turns into when it is reframed."""
    words: dict[Word, Word] = Field(default={})
    """Its lexicon: what one who holds it puts in each ``{slot}`` of a text."""

    def kind_as(self, identifier: str) -> Kind:
        return self.kind or next((_KINDS[part] for part in identifier.split(".") if part in _KINDS), FICTION)

    @property
    def wording(self) -> "Wording":
        """What its own words mean."""
        return self._wording

    @cached_property
    def _wording(self) -> "Wording":
        meaning = {"motifs": tuple(self.motifs), "valence": self.valence, "supports": tuple(self.supports)}
        return _NO_WORDING.model_copy(update=meaning)


class Twist(NamedTuple):
    """The belief and the words that a wording was made from, and the rules that made it."""

    identifier: str
    rhetoric: str
    #: Empty where a proposition's own ``reframes`` did it.
    rules: tuple[str, ...]


class Wording(Nested):
    """One way of putting a belief, which was drawn from an ``episode`` or twisted from other wordings."""

    motifs: tuple[str, ...] = ()
    valence: str | None = None
    supports: tuple[str, ...] = ()
    #: Every rule on the way here. None applies twice to one line of wordings.
    rules: tuple[str, ...] = ()
    twists: tuple[Twist, ...] = ()
    episode: Episode | None = None
    teller: Name | None = None


_NO_WORDING = Wording.model_construct()


class Conviction(NamedTuple):
    """As much of a held belief as weighing needs, which is far quicker to read than a ``Belief``."""

    identifier: str
    kind: Kind
    rhetoric: str
    strength: float
    wording: Wording
    learned_at: float


@dataclass(frozen=True, slots=True)
class Belief:
    """A proposition as one character has it. ``held`` is false for one that it only knows of."""

    identifier: str
    kind: Kind
    source: str
    rhetoric: str
    #: The confidence of its fact.
    strength: float
    held: bool
    motifs: tuple[str, ...]
    valence: str | None
    within: str | None
    supports: tuple[str, ...]
    contradicts: tuple[str, ...]
    #: Names, from the first who said it to the holder.
    chain: tuple[Name, ...]
    learned_at: float

    def __str__(self) -> str:
        return f"{self.rhetoric} [{self.kind}]"
