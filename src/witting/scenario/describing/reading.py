"""The properties that a description's phrases add up to."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from witting.scenario.describing.lexicon import PROPERTIES, Kind, Quality, kind_spelt_like
from witting.scenario.describing.phrases import (
    ASIDE,
    MATERIAL,
    NAME,
    OF,
    REMARK,
    WITH,
    Phrase,
    Word,
    phrases_of,
)

if TYPE_CHECKING:
    from witting.scenario.describing.meanings import Meanings

_ALL, _NOURISHING = frozenset(PROPERTIES), frozenset({"edible", "drinkable"})
_GIVEN_OFF = frozenset({"hot", "cold", "dangerous", "light", "loud"})
_UNKNOWN = Kind("vague", "thing")
#: The families that are whatever they hold or consist of, and those that lend their nature to a compound.
_HOLDERS, _ELEMENTS = ("vessel", "source", "stuff", "vague"), ("fire", "ice", "hazard")
_VIVID = ("bright", "brightly", "brilliant", "neon", "fiery", "flaming", "icy", "warm", "cool")
_LIVING = ("animal", "person")


@dataclass
class Reading:
    """What the thing's name gives is ``usual``. What is ``said`` outright, for or against, overrides that."""

    kind: Kind = _UNKNOWN
    usual: set[str] = field(default_factory=set)
    said: dict[str, bool] = field(default_factory=dict)
    #: What is taken from ``usual`` by its being broken, empty or a copy.
    stopped: set[str] = field(default_factory=set)
    senses: dict[str, list[str]] = field(default_factory=dict)
    colour: str = ""
    strange: bool = False

    @property
    def properties(self) -> set[str]:
        return {each for each in PROPERTIES if self.said.get(each, each in self.usual - self.stopped)}


def read(text: str, meanings: "Meanings | None") -> Reading:
    """``meanings`` stand in for the words that the lexicon lacks."""
    reading, phrases = Reading(), phrases_of(text)
    heads: list[Word | None] = []
    for phrase in phrases:
        holder = heads[-1] if heads and phrase.role == OF else None
        heads.append(_head(phrase, holder.kind if holder else None, meanings))
    named = [at for at, head in enumerate(heads) if phrases[at].role == NAME and head and not head.denied]
    if named and (main := heads[named[-1]]) and main.kind:
        reading.kind, reading.usual = main.kind, set(main.kind.has)
    pictured = reading.kind.family == "picture"
    for at, (phrase, head) in enumerate(zip(phrases, heads, strict=True)):
        if phrase.role == ASIDE or (phrase.role == OF and pictured):
            _read_aside(reading, phrase, head)
        elif phrase.role != NAME or not named or at >= named[-1]:
            _read_phrase(reading, phrase, head, meanings)
    if reading.kind.family in _LIVING and reading.said.get("social"):
        reading.stopped.add("dangerous")
    if meanings and reading.kind.family == "vague" and not (reading.said or reading.usual):
        reading.usual |= meanings.purpose(text)
    return reading


def _head(phrase: Phrase, holder: Kind | None, meanings: "Meanings | None") -> Word | None:
    """The word that names what a phrase is about: its last noun. One that is unknown gets a likely kind."""
    words = [word for word in phrase.words if not word.bound] if phrase.role != REMARK else []
    for index, word in reversed(list(enumerate(words))):
        if word.kind:
            return word
        verb = word.text.endswith("s") and any(each.kind for each in words[:index])
        if word.qualities or verb or word.text.endswith(("ing", "ed", "ly")):
            continue
        if misspelt := kind_spelt_like(word.text):
            word.kind = misspelt
        elif holder and holder.holds:
            word.kind = Kind("food" if "edible" in holder.holds else "drink", holder.glyph, holder.holds)
        elif meanings:
            word.kind = meanings.kind(word.text, " ".join(each.text for each in words))
        if word.kind:
            return word
    return None


def _read_aside(reading: Reading, phrase: Phrase, head: Word | None) -> None:
    """What is said of another thing does not count, but "for drinking" does."""
    for word in phrase.words if head is None else ():
        for quality in word.qualities:
            if quality.gives & {"edible", "drinkable", "shelter", "social"}:
                _apply(reading, quality, word, reading.kind)


def _read_phrase(reading: Reading, phrase: Phrase, head: Word | None, meanings: "Meanings | None") -> None:
    whole = reading.kind
    part = head.kind if head and head.kind else whole
    if head and phrase.role == OF and whole.family in _HOLDERS and not head.denied:
        reading.kind = part
    for word, following in zip(phrase.words, [*phrase.words[1:], None], strict=True):
        if meanings and not (word.kind or word.qualities):
            word.qualities = meanings.qualities(word.text)
        if word is head:
            _read_head(reading, phrase.role, word, whole)
        elif not _is_a_shade(word, following):
            _read_describer(reading, phrase.role, word, whole, part)


def _is_a_shade(word: Word, following: Word | None) -> bool:
    """As in "bright red", "lemon yellow" and "a light feather", which neither shine nor feed."""
    if following is None:
        return False
    coloured = any(quality.colour for quality in following.qualities)
    return (word.text == "light" and not word.denied) or (
        coloured and (word.text in _VIVID or not word.qualities)
    )


def _read_head(reading: Reading, role: str, word: Word, whole: Kind) -> None:
    assert word.kind is not None
    if word.denied:
        _deny(reading, word, whole)
    elif role in (OF, MATERIAL):
        # A pool of tar is no water.
        reading.usual -= whole.has & _NOURISHING if whole.family == "source" else set()
        reading.usual |= word.kind.has
        if role == MATERIAL:
            reading.stopped |= whole.has - word.kind.has if whole.family in ("food", *_LIVING) else set()
            for quality in word.qualities:
                _apply(reading, quality, word, whole)
    elif role == WITH and word.kind.family != "part":
        reading.usual |= word.kind.has - {"shelter"} if whole.family != "vague" else word.kind.has
    elif role == WITH and word.kind.has == {"dangerous"} and whole.family != "person":
        reading.usual |= word.kind.has


def _read_describer(reading: Reading, role: str, word: Word, whole: Kind, part: Kind) -> None:
    if word.qualities:
        for quality in word.qualities:
            # "A hut with a broken chair" is not broken, but "a lamp with a broken bulb" is.
            if role != WITH or not quality.stops or part.has & whole.has:
                _apply(reading, quality, word, whole if role in (WITH, REMARK) else part)
    if not word.kind or any(each.sense or each.stops for each in word.qualities):
        return
    if word.denied:
        _deny(reading, word, whole)
    elif role == REMARK:
        # As in "it shines a light", or "that wants a friend".
        reading.usual |= (
            word.kind.has if word.text in ("light", "shelter", "friend", "poison", "food") else set()
        )
    elif part.family in _HOLDERS:
        reading.usual |= word.kind.has - {"social", "shelter"}
    elif part.family == "shelter" and word.kind.family == "animal":
        reading.usual |= word.kind.has & {"dangerous"}
    elif word.kind.family in _ELEMENTS and part.family not in ("tool", "device"):
        reading.usual |= word.kind.has & _GIVEN_OFF
        if word.kind.family == "ice" and part.family in _LIVING:
            reading.stopped |= {"social"}


def _deny(reading: Reading, word: Word, whole: Kind) -> None:
    """A thing goes without another. A cake with no nuts is still food, but a well with no water is dry."""
    assert word.kind is not None
    lost = word.kind.has - _NOURISHING if whole.family in ("food", "drink") else word.kind.has
    if word.text in ("oil", "battery", "gas", "wood", "coal", "firewood", "bulb"):
        lost = _GIVEN_OFF
    reading.stopped |= lost


def _apply(reading: Reading, quality: Quality, word: Word, bearer: Kind) -> None:
    if quality.only and bearer.family not in quality.only:
        return
    if word.denied:
        reading.said |= dict.fromkeys(quality.gives, False)
        reading.said |= dict.fromkeys(quality.takes if quality.opposite else (), True)
        reading.stopped |= _ALL if quality.needed else set()
        return
    if quality.stops:
        reading.stopped |= quality.takes
    else:
        reading.said |= dict.fromkeys(quality.takes, False)
    reading.said |= dict.fromkeys(quality.gives, True)
    reading.strange |= quality.strange
    reading.colour = reading.colour or (word.text if quality.colour else "")
    if quality.sense:
        reading.senses.setdefault(quality.sense, []).append(word.text)
