"""The lens: how a character's episodes, beliefs and emotion colour what it knows. It changes no fact."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from witting.core.nested import ANY, Nested, fill
from witting.core.settings import Number
from witting.memory.episode import Episode, Share, Text, Word, Words
from witting.memory.propositions import Conviction, Kind

Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
#: What every voice has to begin with, and the most that each source can add. A temperament adds itself.
_BASE, _MOST = 0.12, {"emotion": 0.45, "belief": 0.9, "episode": 0.9}


class Bounds(Nested):
    """A range of numbers."""

    above: Number | None = None
    """It is more than this."""
    below: Number | None = None
    """It is less than this."""


#: What a value has to be: just this, any of these, or a number within bounds.
Wanted = bool | float | str | list[bool | float | str | None] | Bounds | None


def fits(value: Any, wanted: Wanted) -> bool:
    if not isinstance(wanted, Bounds):
        return value in wanted if isinstance(wanted, list) else bool(value == wanted)
    low, high = wanted.above, wanted.below
    return isinstance(value, int | float) and (low is None or value > low) and (high is None or value < high)


class Tone(Nested):
    """A sound that is held, as loud as its voice is strong."""

    pitches: list[Annotated[Number, Field(ge=20, le=8000)]] = Field(default=[], max_length=8)
    """The notes of its chord, in hertz."""
    wave: Literal["sine", "triangle", "sawtooth", "square"] = "sine"
    """The shape of their waves."""
    wind: Share = 0
    """How much rushing air goes with them."""
    pulse: Number = Field(default=0.1, ge=0, le=20)
    """How often it swells, in hertz."""


class Voice(Nested):
    """One way of seeing, and what in a character gives it strength."""

    refers: ClassVar = {"emotions": "emotion"}

    kinds: list[Kind] = Field(default=[])
    """The kinds of belief that feed it."""
    motifs: Words = Field(default=[])
    """The motifs that feed it, in episodes and beliefs."""
    emotions: Words = Field(default=[])
    """The emotions that feed it, as felt now or in an episode."""
    colour: Colour = "#c8ccd4"
    """Its colour in the workbench."""
    tone: Tone | None = None
    """Its sound in the workbench."""


class Aspect(Nested):
    """One side of a thing, in the words of each voice that has any for it."""

    refers: ClassVar = {"says": "voice", "believes": "belief", "known": "predicate"}

    says: dict[Word, Text]
    """By voice, or ``*`` for any."""
    known: dict[Word, Wanted] = Field(default={})
    """What the character has to know of the thing, by predicate."""
    believes: Words = Field(default=[])
    """The beliefs that it has to hold."""
    over: Share | None = None
    """Makes it an aside, which is added by each voice that has more than this share of the lens."""


class Influence(NamedTuple):
    """What one ``source``, a temperament, emotion, belief or episode, adds to a voice."""

    voice: str
    source: str
    name: str
    amount: float


@dataclass(frozen=True, slots=True)
class Lens:
    """Each voice's share, which add up to 1, and what they are made of, the greatest first."""

    shares: dict[str, float]
    influences: tuple[Influence, ...] = ()

    @property
    def dominant(self) -> str | None:
        return max(self.shares, key=self.shares.__getitem__, default=None)


class Phrase(NamedTuple):
    """Some words, and the voice that they are in, if any."""

    voice: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Presentation:
    """A thing as it seems through a lens. ``str`` gives the text."""

    phrases: tuple[Phrase, ...]
    lens: Lens

    def __str__(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


def grind(
    voices: Mapping[str, Voice],
    temperament: Mapping[str, float],
    emotion: str,
    beliefs: Sequence[Conviction],
    episodes: Sequence[tuple[Episode, float]],
) -> Lens:
    """The lens of one who holds these beliefs, and has these episodes, each with its prominence."""
    influences: list[Influence] = []
    totals = {}
    for name, voice in voices.items():
        its = [
            Influence(name, "temperament", name, temperament.get(name, 0.0)),
            Influence(name, "emotion", emotion, _MOST["emotion"] * (emotion in voice.emotions)),
            *_levelled(name, "belief", list(_from_beliefs(voice, beliefs))),
            *_levelled(name, "episode", list(_from_episodes(voice, episodes))),
        ]
        totals[name] = _BASE + math.fsum(each.amount for each in its)
        influences += (each for each in its if each.amount)
    whole = math.fsum(totals.values())
    influences.sort(key=lambda each: -each.amount)
    return Lens({name: total / whole for name, total in totals.items()}, tuple(influences))


def _from_beliefs(voice: Voice, beliefs: Sequence[Conviction]) -> Iterator[tuple[str, float]]:
    motifs = set(voice.motifs)
    for belief in beliefs:
        if kinship := (belief.kind in voice.kinds) + (not motifs.isdisjoint(belief.wording.motifs)):
            yield belief.identifier, belief.strength * kinship / 4


def _from_episodes(voice: Voice, episodes: Sequence[tuple[Episode, float]]) -> Iterator[tuple[str, float]]:
    motifs = set(voice.motifs)
    for episode, prominence in episodes:
        if kinship := (episode.valence in voice.emotions) + (not motifs.isdisjoint(episode.motif)):
            yield episode.event, prominence * kinship / 3


def _levelled(voice: str, source: str, amounts: list[tuple[str, float]]) -> Iterator[Influence]:
    """Each further belief or episode adds less, so that no source drowns the others."""
    scale = _MOST[source] / (1 + math.fsum(amount for _, amount in amounts))
    return (Influence(voice, source, name, amount * scale) for name, amount in amounts)


def present(
    lens: Lens,
    aspects: Sequence[Aspect],
    known: Mapping[str, Any],
    held: Collection[str],
    words: Mapping[str, Any],
) -> Presentation:
    """Share the aspects that apply among the voices, each in turn to the one furthest short of its share."""
    phrases, spoken = [], dict.fromkeys(lens.shares, 0)
    for aspect in aspects:
        if not all(fits(known.get(key), wanted) for key, wanted in aspect.known.items()):
            continue
        if not all(belief in held for belief in aspect.believes):
            continue
        able = [voice for voice in lens.shares if voice in aspect.says]
        if aspect.over is not None:
            phrases += [Phrase(each, aspect.says[each]) for each in able if lens.shares[each] > aspect.over]
        elif able:
            turn = sum(spoken.values()) + 1
            voice = max(able, key=lambda each: lens.shares[each] * turn - spoken[each])
            spoken[voice] += 1
            phrases.append(Phrase(voice, aspect.says[voice]))
        elif ANY in aspect.says:
            phrases.append(Phrase(None, aspect.says[ANY]))
    return Presentation(tuple(Phrase(voice, fill(text, words)) for voice, text in phrases), lens)
