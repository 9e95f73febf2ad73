"""What a saga has told so far, and where it stands."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Line(NamedTuple):
    """A paragraph. Its kind is heading, text, speech, look, choice, memory, belief or legend."""

    kind: str
    text: str
    #: Who speaks, or what goes before a memory or a belief.
    label: str = ""
    #: The text in pieces, each with the voice of the lens that it is in.
    phrases: tuple[tuple[str | None, str], ...] = ()

    def __str__(self) -> str:
        if self.kind == "speech":
            return f'{self.label}: "{self.text}"'
        return " ".join(filter(None, [self.label + ":" * (self.kind == "memory"), self.text]))


class Offer(NamedTuple):
    """A choice that is open to the player."""

    key: str
    label: str
    hint: str


@dataclass
class Life:
    """One life. ``lens``, ``emotion``, ``site`` and ``shapes`` are as at its end, or as now."""

    name: str
    #: The keys that were chosen, in order.
    choices: list[str] = field(default_factory=list)
    marks: dict[str, bool | float | str] = field(default_factory=dict)
    #: Each echo of earlier lives that it met: a kind of recurrence, and its words.
    echoes: list[list[str]] = field(default_factory=list)
    lens: dict[str, float] = field(default_factory=dict)
    emotion: str | None = None
    #: The site's attributes.
    site: dict[str, Any] = field(default_factory=dict)
    #: The indexes of the shapes of the picture that apply.
    shapes: list[int] = field(default_factory=list)


@dataclass
class Progress:
    """``beat`` is the index of the next in ``scene``, which is ``None`` once the saga is over.

    ``wait`` counts down the steps until the next beat or, with ``offers``, until the hero chooses.
    """

    scene: str | None
    beat: int = 0
    wait: int = 0
    offers: list[Offer] = field(default_factory=list)
    lives: list[Life] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    #: How many of the last lines have come since the last choice.
    fresh: int = 0
    #: Without inheritance: each thing and attribute that the saga has set, with its first value.
    undo: list[list[Any]] = field(default_factory=list)

    @classmethod
    def of(cls, fields: dict[str, Any]) -> "Progress":
        """From ``dataclasses.asdict``, or the JSON of that."""
        lines = [
            Line(kind, text, label, tuple(map(tuple, parts))) for kind, text, label, parts in fields["lines"]
        ]
        offers = [Offer(*each) for each in fields["offers"]]
        lives = [Life(**each) for each in fields["lives"]]
        fields = fields | {"lines": lines, "offers": offers, "lives": lives}
        return cls(**fields)
