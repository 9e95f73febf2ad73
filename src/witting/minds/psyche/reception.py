"""What a character makes of a belief that it hears."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from witting.core.clock import SECOND
from witting.core.compile import Array
from witting.core.names import Name
from witting.core.nested import ANY
from witting.core.predicates import HELD, SYMBOL
from witting.memory.episode import BLANK
from witting.memory.propositions import Conviction, Twist, Wording
from witting.memory.speech import BELIEVED, CONFIRMED
from witting.minds.psyche.triggers import Stance

if TYPE_CHECKING:
    from witting.minds.psyche.system import Psyches

#: What each stance multiplies a report's strength by. A contested one stays below ``HELD``.
_CREDIT = {"absorbed": 1.0, "reframed": 0.9, "contested": 0.25, "nullified": 0.0}
_TAKEN_IN = ("absorbed", "reframed")


class Reception(NamedTuple):
    """A belief that was heard. Resonance is the mean of ``overlap``, ``plausibility`` and ``openness``."""

    identifier: str
    rhetoric: str
    speaker: Name
    time: float
    stance: Stance
    resonance: float
    overlap: float
    plausibility: float
    openness: float
    motifs: tuple[str, ...]
    #: The identifier and the words in which it was taken in.
    became: tuple[str, str]


def take_in(psyches: "Psyches", speech: Array, receipts: Array) -> None:
    """As ``Facts.take_in``, but one who has a psyche first makes up its mind about each belief."""
    facts, beliefs = psyches.knowledge.facts, psyches.knowledge.beliefs
    said = receipts["speech"]
    judged = (speech["predicate"][said] == beliefs.predicate) & (speech["form"][said] == SYMBOL)
    judged &= (psyches.columns.manner[receipts["listener"]] > 0) & (receipts["credit"] > 0)
    if not judged.any():
        facts.take_in(speech, receipts)
        return
    if len(others := receipts[~judged]):
        facts.take_in(speech, others)
        receipts[~judged] = others
    receipts["verdict"][judged] = _hear(psyches, speech.take(said[judged]), receipts[judged])


def _hear(psyches: "Psyches", copies: Array, receipts: Array) -> Array:
    """Change each listener's copy of a speech to what it takes that for, and return the verdicts."""
    common, facts, beliefs = psyches.knowledge.common, psyches.knowledge.facts, psyches.knowledge.beliefs
    names, listeners, taken = common.names.of, receipts["listener"].tolist(), []
    claims = copies[["subject", "value", "speaker"]].tolist()
    for who, (subject, value, speaker) in zip(listeners, claims, strict=True):
        identifier, rhetoric = str(names[subject]), str(common.symbols[int(value)])
        settled = _settled(psyches, who, identifier, rhetoric)
        taken.append(settled or _weigh(psyches, who, identifier, rhetoric, names[speaker]))
    copies["subject"] = [beliefs.enter(each.became[0]) for each in taken]
    # Words that were only lent, which have negative ids, stay so.
    symbol_for = (common.symbols.lend if value < 0 else common.symbols.enter for value in copies["value"])
    copies["value"] = [symbol(each.became[1]) for symbol, each in zip(symbol_for, taken, strict=True)]
    receipts["speech"] = np.arange(len(copies))
    receipts["credit"] *= [_CREDIT[each.stance] for each in taken]
    # Only while it is in the air does a speech keep up with its story.
    facts.air.append(copies)
    facts.take_in(copies, receipts)
    facts.air.pop()
    for who, each, verdict in zip(listeners, taken, receipts["verdict"].tolist(), strict=True):
        if verdict in (BELIEVED, CONFIRMED):
            beliefs.own(who, each.became[0])
    return receipts["verdict"]


def _settled(psyches: "Psyches", who: int, identifier: str, rhetoric: str) -> Reception | None:
    """Words that were taken in before, and are still held, are not weighed again."""
    for each in psyches.receptions(who):
        if (each.identifier, each.rhetoric) == (identifier, rhetoric) and each.stance in _TAKEN_IN:
            return each if psyches.knowledge.beliefs.strength(who, each.became[0]) >= HELD else None
    return None


def _weigh(psyches: "Psyches", who: int, identifier: str, rhetoric: str, speaker: Name) -> Reception:
    beliefs = psyches.knowledge.beliefs
    reception = _judge(psyches, who, identifier, rhetoric, beliefs.held_by(who), speaker)
    if reception.stance in _TAKEN_IN and 0 < beliefs.strength(who, reception.became[0]) < HELD:
        # It has come round, and what it once contested must not make this pass for an echo.
        beliefs.drop(who, reception.became[0])
    psyches.note_reception(who, reception)
    return reception


def _judge(
    psyches: "Psyches", who: int, identifier: str, rhetoric: str, held: list[Conviction], speaker: Name
) -> Reception:
    beliefs, culture, emotion = psyches.knowledge.beliefs, psyches.culture, psyches.emotion(who)
    wording, bars = beliefs.wording(identifier, rhetoric), culture.thresholds
    parts = (
        _overlap(psyches, who, wording, held),
        _plausibility(psyches, identifier, wording, held),
        _openness(culture.emotions[emotion], culture.emotions[wording.valence] if wording.valence else None),
    )
    resonance = round(sum(parts) / 3, 9)
    stances: list[tuple[float, Stance]] = [(bars.absorb, "absorbed"), (bars.reframe, "reframed")]
    stances += [(bars.contest, "contested"), (0.0, "nullified")]
    stance = next(stance for least, stance in stances if resonance >= least)
    reframes, became = beliefs.proposition(identifier).reframes, (identifier, rhetoric)
    if stance == "reframed" and (other := reframes.get(emotion, reframes.get(ANY))):
        became = other, beliefs.rhetoric(other)
        beliefs.twist(*became, beliefs.wording(*became), Twist(identifier, rhetoric, ()))
    elif stance != "nullified":
        became = identifier, _reworded(psyches, who, identifier, rhetoric, held, round(1 - resonance, 9))
    time = psyches.knowledge.common.clock.now / SECOND
    return Reception(identifier, rhetoric, speaker, time, stance, resonance, *parts, wording.motifs, became)


def _openness(felt: float, valence: float | None) -> float:
    """The nearer a belief's valence is to the hearer's feeling, the more; with none, the better it feels."""
    return (1 + felt) / 2 if valence is None else 1 - abs(valence - felt) / 2


def _overlap(psyches: "Psyches", who: int, wording: Wording, held: list[Conviction]) -> float:
    """The share of a belief's motifs that the hearer has met; a half if either has none."""
    met = {motif for belief in held for motif in belief.wording.motifs}.union(psyches.settings_of(who).motifs)
    met |= psyches.knowledge.episodes.motifs(who)
    return len(met.intersection(wording.motifs)) / len(wording.motifs) if met and wording.motifs else 0.5


def _plausibility(psyches: "Psyches", identifier: str, wording: Wording, held: list[Conviction]) -> float:
    """A half, moved up by the strongest belief in its favour, and down by the strongest against."""
    beliefs = psyches.knowledge.beliefs
    kin = {*beliefs.nesting(identifier), *wording.supports}
    favouring = (
        each.strength
        for each in held
        if each.identifier in kin
        or identifier in each.wording.supports
        or identifier in beliefs.nesting(each.identifier)
    )
    return (1 + next(favouring, 0.0) - beliefs.strongest_against(held, [identifier])) / 2


def _reworded(
    psyches: "Psyches", who: int, identifier: str, rhetoric: str, held: list[Conviction], dissonance: float
) -> str:
    """The hearer recalls what it has just heard, as if that were an episode, under the rules of retelling."""
    beliefs = psyches.knowledge.beliefs
    wording = beliefs.wording(identifier, rhetoric)
    heard = BLANK.changed(
        subjective_overlay=rhetoric,
        motif=list(wording.motifs),
        valence=wording.valence,
        belief_influence=list(wording.supports),
    )
    result = psyches.under_rules("retellings", who, heard, held, dissonance, barred=wording.rules)
    told = result.episode
    if told.subjective_overlay in ("", rhetoric):
        return rhetoric
    rules = tuple(dict.fromkeys(change.rule_id for change in result.changes))
    twisted = Wording.model_construct(
        motifs=tuple(told.motif),
        valence=told.valence,
        supports=tuple(told.belief_influence),
        rules=wording.rules + rules,
    )
    beliefs.twist(identifier, told.subjective_overlay, twisted, Twist(identifier, rhetoric, rules))
    return told.subjective_overlay
