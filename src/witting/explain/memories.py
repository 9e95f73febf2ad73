"""How a memory came to be as it is, and how a belief came to be held."""

from dataclasses import dataclass, field
from typing import NamedTuple

from witting.core.clock import SECOND
from witting.core.errors import WittingError, brief
from witting.core.names import SOUND, Name
from witting.explain import words
from witting.explain.words import Explanation, number, span
from witting.memory.episode import FIRST_KEPT, Change, Citation, Episode, Revision
from witting.memory.propositions import Belief
from witting.minds.knowledge import Knowledge
from witting.minds.psyche.reception import Reception

#: How many episodes and beliefs ``world.why`` goes into.
_MOST_SHOWN = 3


@dataclass
class WhyRemembers(Explanation):
    """``episode.history`` leads from ``original`` to ``episode``."""

    character: Name
    episode: Episode
    original: Episode
    lines: list[str] = field(default_factory=list)


class Hop(NamedTuple):
    """One telling, with the words that the listener took from it, and any rules that changed them.

    The people and the time are ``None`` for a change made before the belief was inherited.
    """

    teller: Name | None
    listener: Name | None
    time: float | None
    rhetoric: str
    rules: tuple[str, ...] = ()
    #: The identifier of the belief that it was reframed from, if it became another here.
    reframed: str | None = None


@dataclass
class WhyBelieves(Explanation):
    """A belief's way from ``origin``, who first put it as ``first_words``, by ``hops`` to ``character``."""

    character: Name
    belief: Belief
    origin: Name
    first_words: str
    #: The memory that it was made from, as that stood at the time.
    memory: WhyRemembers | None
    hops: list[Hop]
    reception: Reception | None
    lines: list[str] = field(default_factory=list)

    @property
    def rules(self) -> list[str]:
        """Every rule that had a hand in it, in the memory and then in the telling."""
        revisions = self.memory.episode.history if self.memory else ()
        recalled = [
            each for revision in revisions for each in dict.fromkeys(c.rule_id for c in revision.changes)
        ]
        return recalled + [rule for hop in self.hops for rule in hop.rules]


def why_remembers(name: Name, episode: Episode) -> WhyRemembers:
    found = WhyRemembers(name, episode, episode.original)
    place = episode.location if episode.location is not None else episode.position
    at = "" if place is None else f", at {words.where(place)}"
    lines = [
        f"{name} remembers {episode}",
        f"It was written at {span(episode.time)}{at}, by {episode.source}.",
    ]
    lines += (f"It came from this: {cited(each)}." for each in episode.cites)
    if episode.history:
        lines.append(f"At first it was {found.original}")
    for index, revision in enumerate(episode.history):
        lines += _revision(revision)
        if episode.omitted and index + 1 == FIRST_KEPT:
            lines.append(f"Then came {episode.omitted:,} more changes, which are not kept.")
    if not episode.history:
        lines.append(f"No rule has changed it, in {episode.recalls:,} recall{'s' * (episode.recalls != 1)}.")
    found.lines = lines
    return found


def cited(citation: Citation) -> str:
    """What an episode came from, in words."""
    subject, predicate, value, time, provenance, chain = citation
    if predicate == "event":
        return f"{value}{'' if subject is None else f' ({subject})'}, lived through at {span(time)}"
    if str(subject).startswith(SOUND):
        claim = f"a {str(subject).removeprefix(SOUND)} came from {words.where(value)}"
    elif predicate == "location":
        claim = f"{subject} was at {words.where(value)}"
    else:
        claim = f"the {predicate} of {subject} was {words.value(value)}"
    way = f", by way of {', '.join(map(str, chain[:-1]))}" if len(chain) > 1 else ""
    return f"{claim}, as {provenance} at {span(time)}{way}"


def changed(change: Change) -> str:
    """What one operator did, in words."""
    _, name, before, after = change
    if isinstance(before, tuple):
        moves = [f"gained {word}" for word in after if word not in before]
        return f"{name} {' and '.join(moves + [f'lost {word}' for word in before if word not in after])}"
    if name == "subjective_overlay":
        return f'the words became "{after}"'
    return f"{name} went from {words.value(before)} to {words.value(after)}"


def _revision(revision: Revision) -> list[str]:
    scores = dict(revision.scores)
    time, emotion, dissonance, *_ = revision
    lines = [f"Recalled at {span(time)} in {emotion}, with dissonance {number(dissonance)}:"]
    for rule in revision.applied:
        effects = (
            "; ".join(changed(each) for each in revision.changes if each.rule_id == rule) or "nothing changed"
        )
        back = ", back from the latent layer," * (rule in revision.revived)
        lines.append(f"  {rule}{back} applied at {number(scores.get(rule, 0))}: {effects}.")
    for rule, _, winner in revision.suppressed:
        lines.append(f"  {rule}, at {number(scores.get(rule, 0))}, lost to {winner}.")
    return lines


def why_believes(knowledge: Knowledge, who: int, identifier: str) -> WhyBelieves:
    name, beliefs = knowledge.common.names.of[who], knowledge.beliefs
    belief = next(iter(beliefs.of(who, identifier)), None)
    if belief is None:
        raise WittingError(f"{brief(name)} has no belief {brief(identifier)}")
    hops, root, first_words = _hops(knowledge, who, belief)
    wording = beliefs.wording(root, first_words)
    origin = belief.chain[0] if wording.teller is None else wording.teller
    memory = why_remembers(origin, wording.episode.changed()) if wording.episode else None
    heard = knowledge.psyches.receptions(who) if knowledge.psyches else []
    reception = next((each for each in reversed(heard) if each.became == (identifier, belief.rhetoric)), None)
    found = WhyBelieves(name, belief, origin, first_words, memory, hops, reception)
    found.lines = _belief_lines(found)
    return found


def _tellings(knowledge: Knowledge, who: int, identifier: str) -> list[tuple[Name, Name, float, str]]:
    """How a belief reached a character, the last telling first: teller, listener, time and words."""
    common, facts = knowledge.common, knowledge.facts
    rows, names, told = facts.stories.rows, common.names.of, []
    story = int(
        facts.recall(who, common.names.find(identifier), 1 << knowledge.beliefs.predicate)["story"][0]
    )
    fields = ["teller", "listener", "learned", "value", "form"]
    for _ in range(rows["hops"].item(story)):
        teller, listener, time, value, form = rows[story][fields].item()
        told.append(
            (names[teller], names[listener], time / SECOND, str(common.predicates.decode(value, form)))
        )
        story = rows["parent"].item(story)
    return told


def _hops(knowledge: Knowledge, who: int, belief: Belief) -> tuple[list[Hop], str, str]:
    """Walk back through the tellings and the twists together. Also gives the first identifier and words."""
    beliefs, told = knowledge.beliefs, _tellings(knowledge, who, belief.identifier)
    hops, identifier, rhetoric = [], belief.identifier, belief.rhetoric
    seen = {(identifier, rhetoric)}
    while True:
        teller, listener, time = told.pop(0)[:3] if told else (None, None, None)
        wording = beliefs.wording(identifier, rhetoric)
        twists = [each for each in wording.twists if each[:2] not in seen]
        # What a listener was told is in the story, except at the first telling, where it may still recall it.
        heard = told[0][3] if told else _heard(knowledge, listener, identifier, rhetoric)
        if heard:
            from_those = [each for each in twists if each.rhetoric == heard]
            twists = from_those if from_those or heard == rhetoric else twists
        elif wording.episode or not wording.rules:
            twists = []
        if twists:
            source, before, rules = twists[0]
            hops.append(
                Hop(teller, listener, time, rhetoric, rules, None if source == identifier else source)
            )
            identifier, rhetoric = source, before
            seen.add((identifier, rhetoric))
        elif teller is None:
            return hops[::-1], identifier, rhetoric
        else:
            hops.append(Hop(teller, listener, time, rhetoric))
            rhetoric = told[0][3] if told else rhetoric


def _heard(knowledge: Knowledge, listener: Name | None, identifier: str, rhetoric: str) -> str | None:
    """The words of which a listener made these."""
    psyches = knowledge.psyches
    receptions = psyches.receptions(knowledge.common.names.find(listener)) if psyches else []
    return next((each.rhetoric for each in receptions if each.became == (identifier, rhetoric)), None)


def _belief_lines(found: WhyBelieves) -> list[str]:
    belief, heard = found.belief, found.reception
    verb = "believes" if belief.held else "has heard, and does not hold,"
    about = f"{belief.identifier}, a {belief.kind}, at {number(belief.strength)}"
    lines = [f'{found.character} {verb} "{belief.rhetoric}" ({about}).']
    if found.memory:
        lines += [
            f"It began as a memory. {found.memory.lines[0]}",
            *(f"  {line}" for line in found.memory.lines[1:]),
        ]
    else:
        lines.append(f'It began with {found.origin}, as "{found.first_words}"')
    for hop in found.hops:
        start = (
            "Before it was inherited,"
            if hop.time is None
            else f"{hop.teller} told {hop.listener} at {span(hop.time)}"
        )
        cause = f"{hop.reframed} was reframed" if hop.reframed else f"{' and '.join(hop.rules)} reworded it"
        joint = " " if hop.time is None else ", and "
        lines.append(f'{start}{joint}{cause}: "{hop.rhetoric}"' if hop.rules or hop.reframed else f"{start}.")
    if heard:
        lines.append(
            f"It was {heard.stance}, at a resonance of {number(heard.resonance)}: "
            f"motifs {number(heard.overlap)}, "
            f"plausibility {number(heard.plausibility)}, openness {number(heard.openness)}."
        )
    return lines


def inner_life(knowledge: Knowledge, who: int) -> tuple[list[WhyRemembers], list[WhyBelieves], list[str]]:
    """For ``world.why``: the memories that changed last, the beliefs heard last, and all that in words."""
    name, psyches = knowledge.common.names.of[who], knowledge.psyches
    drifted = [each.changed() for each, _ in knowledge.episodes.weighed(who) if each.history]
    drifted.sort(key=lambda each: -each.history[-1].time)
    heard = [each for each in knowledge.beliefs.of(who) if len(each.chain) > 1]
    heard.sort(key=lambda each: -each.learned_at)
    memories = [why_remembers(name, each) for each in drifted[:_MOST_SHOWN]]
    beliefs = [why_believes(knowledge, who, each.identifier) for each in heard[:_MOST_SHOWN]]
    lines = [f"It feels {psyches.emotion(who)}."] if psyches and psyches.has(who) else []
    for first, *rest in (each.lines for each in (*memories, *beliefs)):
        lines += [first, *(f"  {line}" for line in rest)]
    return memories, beliefs, lines
