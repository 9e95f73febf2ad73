"""An episode: one thing that happened to a character, as it now remembers it."""

from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, AliasChoices, Field, field_serializer

from witting.core.errors import brief
from witting.core.names import Name
from witting.core.nested import loosely
from witting.core.settings import Number, Settings, Whole

#: The most characters in any text of a memory, and in a word such as a motif.
LONGEST_TEXT, LONGEST_WORD = 4000, 200
#: A history keeps so many of its first revisions, and so many of its last.
FIRST_KEPT, LAST_KEPT = 8, 24
#: The greatest recall weight.
HEAVIEST = 1e6

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Word = Annotated[str, Field(min_length=1, max_length=LONGEST_WORD)]


def _listed(given: Any) -> Any:
    return [given] * bool(given) if isinstance(given, str | None) else given


#: An ordered list with no repeats. One word stands for a list of one, and ``None`` for an empty one.
Words = Annotated[
    list[Word],
    loosely(_listed, "string", "null"),
    AfterValidator(lambda words: list(dict.fromkeys(words))),
]
Share = Annotated[Number, Field(ge=0, le=1)]
Signed = Annotated[Number, Field(ge=-1, le=1)]


def _frozen(given: Any) -> Any:
    if given is None or isinstance(given, str | bool | int | float):
        return given
    if isinstance(given, list | tuple) and not any(isinstance(each, list | tuple) for each in given):
        return tuple(map(_frozen, given))
    raise ValueError(f"must be a number, a flag, text or a list of those, not {brief(given)}")


#: A value that JSON can hold. A list comes back as a tuple.
Plain = Annotated[Any, AfterValidator(_frozen)]


class Citation(NamedTuple):
    """A fact, a sound or a happening that an episode came from, as it stood at the time."""

    subject: Name | None
    predicate: str
    value: Plain
    time: float
    provenance: str = "observed"
    #: Names, from the witness to the one who remembers.
    chain: tuple[Name, ...] = ()


class Conflict(NamedTuple):
    """A rule that matched, and lost to another."""

    rule_id: str
    timestamp: float
    suppressed_by: str


class Change(NamedTuple):
    """What one operator of one rule did to one field."""

    rule_id: str
    field: str
    before: Plain
    after: Plain


class Revision(NamedTuple):
    """A recall that changed an episode, with the score of each rule that was in the running."""

    time: float
    emotion: str
    dissonance: float
    changes: tuple[Change, ...]
    applied: tuple[str, ...]
    suppressed: tuple[Conflict, ...]
    scores: tuple[tuple[str, float], ...]
    #: Those of ``applied`` that had lost an earlier recall, and came back from the latent layer.
    revived: tuple[str, ...] = ()


class Episode(Settings):
    """A memory of one happening. Recall rules may change it, and ``original`` stays as it was written."""

    event: Text = Field(default="", validation_alias=AliasChoices("event", "event_type"))
    """What happened, in a word or a few."""
    location: Name | None = Field(default=None, validation_alias=AliasChoices("location", "location_id"))
    """The name of where it happened."""
    subjective_overlay: Text = ""
    """How it seemed."""
    valence: Word | None = Field(default=None, validation_alias=AliasChoices("valence", "emotional_valence"))
    """How it felt, as a word of the vocabulary. In a character's memory it follows from ``value``."""
    motif: Words = Field(default=[], validation_alias=AliasChoices("motif", "motif_tag"))
    """The symbols that it carries. Cues and rules find it by these."""
    belief_influence: Words = Field(
        default=[], validation_alias=AliasChoices("belief_influence", "belief_references")
    )
    """The beliefs that it leans on."""
    thread_link: Words = Field(default=[], validation_alias=AliasChoices("thread_link", "thread_linkages"))
    """The storylines that it belongs to."""
    conflict_overlay: Annotated[list[Conflict], loosely(_listed, "null")] = []  # noqa: RUF012
    """The latest rules that matched it and lost."""

    value: Signed | None = None
    """How it felt, from -1 to 1. In a character's memory it follows from ``valence``."""
    salience: Share = 0.5
    """How much it mattered at the time, from 0 to 1."""
    recall_weight: Number = Field(default=1.0, ge=0, le=HEAVIEST)
    """How readily it comes back. The ``bias_weight`` operator multiplies it."""
    subject: Name | None = None
    """Whom or what it concerns."""
    source: Word = "host"
    """What wrote it: a trigger, a mind or the host."""
    cites: tuple[Citation, ...] = ()
    """What it came from."""

    number: Whole = Field(default=0, ge=0, lt=2**31)
    """Its place among all that its character has remembered, from 1."""
    time: Number = 0.0
    """When it happened, in seconds; or last happened, if it did so several ``times``."""
    position: Plain = None
    """Where its character stood."""
    times: Whole = Field(default=1, ge=1, lt=2**31)
    """How often it happened."""
    recalls: Whole = Field(default=0, ge=0)
    """How often it has been recalled."""
    history: tuple[Revision, ...] = ()
    """The recalls that changed it, oldest first. A long history keeps its beginning and its end."""
    omitted: Whole = Field(default=0, ge=0)
    """How many revisions have been dropped from the middle of ``history``."""
    latent: tuple[Word, ...] = ()
    """The rules that lost, and may be tried again."""
    first: tuple[tuple[str, Plain], ...] = ()
    """Each field that has changed, with the value that was first written."""

    @field_serializer("conflict_overlay")
    def _conflicts_by_name(self, conflicts: list[Conflict]) -> list[dict[str, Any]]:
        return [each._asdict() for each in conflicts]

    @property
    def original(self) -> Self:
        """The episode as it was first written."""
        first = {name: list(was) if isinstance(was, tuple) else was for name, was in self.first}
        return self.changed(
            **first, first=(), history=(), omitted=0, latent=(), conflict_overlay=[], recalls=0
        )

    def changed(self, **fields: Any) -> Self:
        """A copy that shares no list with this one. The values are taken as checked."""
        lists = {name: list(getattr(self, name)) for name in _LISTS if name not in fields}
        return self.model_copy(update=lists | fields)

    def __str__(self) -> str:
        about = self.event if self.subject is None else f"{self.event} ({self.subject})"
        words = ": ".join(filter(None, [about.strip(), self.subjective_overlay]))
        return f"{words} [{self.valence}]" if self.valence else words


_LISTS = ("motif", "belief_influence", "thread_link", "conflict_overlay")
#: ``BLANK.changed(...)`` makes an episode of values that need no checking.
BLANK = Episode.model_construct()
