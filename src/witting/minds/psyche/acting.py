"""What goes on within one character: reacting, recalling, retelling, and seeing through its lens."""

import re
from bisect import bisect
from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from witting.core.clock import SECOND
from witting.core.names import SOUND, Name
from witting.core.nested import fill, slots_in
from witting.core.streams import draw_bits
from witting.memory.episode import BLANK, LONGEST_TEXT, Citation, Episode
from witting.memory.lens import Lens, Presentation, grind, present
from witting.memory.propositions import FICTION
from witting.memory.rules.rulebook import Recollection, dissonance_of
from witting.minds.me import Knower
from witting.minds.psyche.triggers import Draft, Reaction, Trigger, When
from witting.space.points import WHERE, Pinpoint

if TYPE_CHECKING:
    from witting.minds.psyche.system import Psyches


def _in_words(value: Any) -> Any:
    """A fact's value as it is put in a text: 3 and not 3.0, and a list with commas."""
    if isinstance(value, tuple):
        words = ", ".join(str(_in_words(each)) for each in value)
        return f"({words})" if value and all(isinstance(each, float) for each in value) else words
    return f"{value:g}" if isinstance(value, float) else value


class Person:
    """One character's side of ``Psyches``."""

    def __init__(self, psyches: "Psyches", who: int) -> None:
        self._psyches, self._knowledge, self._who = psyches, psyches.knowledge, who
        self._me = Knower(psyches.knowledge, who)

    def fire(self, trigger: Trigger, subject: Name | None) -> None:
        cites = self._cause(trigger.when, subject) if trigger.remember else ()
        self.react(trigger, subject, trigger.name or "trigger", cites)

    def react(
        self, reaction: Reaction, subject: Name | None, source: str, cites: tuple[Citation, ...]
    ) -> None:
        psyches, who, beliefs = self._psyches, self._who, self._knowledge.beliefs
        if reaction.feel:
            before = psyches.emotion(who)
            psyches.columns.emotion[who] = self._knowledge.common.symbols.enter(reaction.feel)
            if psyches.emotion(who) != before:
                psyches.news.append(("felt", who, subject, {"emotion": reaction.feel}))
        for identifier in reaction.doubt:
            beliefs.drop(who, identifier)
        for identifier in reaction.believe:
            beliefs.adopt(who, identifier)
            beliefs.own(who, identifier)
        episode = None
        for surfaced in self.surface(reaction.cue, 1) if reaction.cue else ():
            episode = self.recall(surfaced).episode
        if reaction.remember:
            here = self._knowledge.selves.own[who][WHERE].item()
            if episode := self.write(reaction.remember, subject, source, cites, here):
                psyches.news.append(("remembered", who, subject, {"episode": episode}))
        if reaction.retell and episode:
            self.retell(episode)
        if reaction.then:
            psyches.columns.mood[who] = self._knowledge.common.symbols.enter(reaction.then)

    def _cause(self, when: When, subject: Name | None) -> tuple[Citation, ...]:
        """What set a trigger off, as the character knew it."""
        me, now = self._me, self._knowledge.common.clock.now / SECOND
        sought = when.sees or when.told
        about = SOUND + when.hears if when.hears else subject
        predicate = sought.predicate if sought else "belief" if when.receives else "location"
        sensed = sought or when.receives or when.hears
        if sensed and about is not None and (fact := me.knows(about, predicate)):
            chain = tuple(fact.chain)
            return (Citation(about, predicate, fact.value, fact.observed_at, fact.provenance, chain),)
        happened = when.event or when.does or when.hears or when.at or self._psyches.state_of(self._who)
        return (Citation(subject, "event", happened, now, "lived", (me.name,)),)

    def write(
        self, draft: Draft, subject: Name | None, source: str, cites: tuple[Citation, ...], where: Pinpoint
    ) -> Episode | None:
        """Fill in a draft, and keep it if there is room."""
        fields = dict(draft) | {"valence": draft.valence or self._psyches.emotion(self._who)}
        if "{" in draft.event + draft.subjective_overlay:
            words = self.words() | {
                "self": self._me.name,
                "subject": "something" if subject is None else subject,
            }
            words["value"], words["seen"] = _in_words(cites[0].value) if cites else None, words["subject"]
            if "{seen}" in draft.subjective_overlay.lower() and subject is not None:
                words["seen"] = next((phrase.text for phrase in self.present(subject).phrases), subject)
            for key in ("event", "subjective_overlay"):
                fields[key] = fill(fields[key], words)[:LONGEST_TEXT]
        episode = BLANK.changed(**fields, subject=subject, source=source, cites=cites)
        return self._knowledge.episodes.add(self._who, episode, where)

    def surface(self, cue: Collection[Any], count: int) -> list[Episode]:
        """Draw episodes, by their prominence and how much of the cue they have. With no cue, any may come."""
        episodes, chances = [], []
        for episode, prominence in self._knowledge.episodes.weighed(self._who):
            marks = {*episode.motif, *episode.thread_link, episode.event, episode.subject, episode.location}
            if chance := prominence * (len(marks.intersection(cue)) if cue else 1):
                episodes.append(episode)
                chances.append(chance)
        drawn = []
        for _ in range(min(count, len(episodes))):
            totals = list(accumulate(chances))
            luck = draw_bits(self._psyches.columns.stream, self._who) * 2.0**-53 * totals[-1]
            index = bisect(totals, luck, hi=len(totals) - 1)
            drawn.append(episodes.pop(index))
            del chances[index]
        return drawn

    def recall(self, episode: Episode) -> Recollection:
        """Put one of its episodes through the recall rules, and keep what comes out."""
        psyches, who, episodes = self._psyches, self._who, self._knowledge.episodes
        held, ties = self._knowledge.beliefs.held_by(who), {*episode.motif, *episode.thread_link}
        clashes = sum(
            other.times + other.recalls
            for other, _ in episodes.weighed(who)
            if other.valence != episode.valence and not ties.isdisjoint(other.motif + other.thread_link)
        )
        contradiction = self._knowledge.beliefs.strongest_against(held, episode.belief_influence)
        dissonance = dissonance_of(episode.valence != psyches.emotion(who), contradiction, clashes)
        counted = episode.changed(recalls=episode.recalls + 1)
        result = psyches.under_rules("rules", who, counted, held, dissonance)
        episodes.revise(who, result.episode)
        rules = list(dict.fromkeys(each.rule_id for each in result.changes))
        data = {"episode": result.episode, "rules": rules}
        psyches.news.append(("revised" if rules else "recalled", who, episode.subject, data))
        return result

    def retell(self, episode: Episode) -> str:
        """Make a Fiction of an episode as it now stands, and return its identifier."""
        beliefs, name, first = self._knowledge.beliefs, self._me.name, episode.original
        topic = "_".join(re.findall(r"\w+", first.event))[:60] or "something"
        about = [] if episode.subject is None else [str(episode.subject)]
        identifier = ".".join([str(name), "Tale", topic, *about])
        rhetoric = episode.subjective_overlay or " ".join([str(name), episode.event, *about])
        wording = beliefs.wording(identifier, rhetoric).model_copy(
            update={
                "motifs": tuple(episode.motif),
                "valence": episode.valence,
                "supports": tuple(episode.belief_influence),
                "episode": episode.changed(),
                "teller": name,
            }
        )
        # Said again in the same words, it is the same report, and no fresh one.
        if (fact := self._me.knows(identifier, "belief")) is None or fact.value != rhetoric:
            beliefs.word(identifier, rhetoric, wording)
            beliefs.adopt(self._who, identifier, rhetoric, kind=FICTION, source=str(name)[:200])
        return identifier

    def words(self) -> dict[str, Any]:
        """Its word for each slot: that of the belief which it came by last, or else the plain one."""
        beliefs, words = self._knowledge.beliefs, dict[str, Any](self._psyches.culture.words)
        for belief in sorted(beliefs.held_by(self._who), key=lambda each: (each.learned_at, each.strength)):
            words |= beliefs.proposition(belief.identifier).words
        return words

    def lens(self) -> Lens:
        psyches, who = self._psyches, self._who
        return grind(
            psyches.culture.voices,
            psyches.settings_of(who).temperament,
            psyches.emotion(who),
            self._knowledge.beliefs.held_by(who),
            self._knowledge.episodes.weighed(who),
        )

    def present(self, subject: Name, shares: Mapping[str, float] | None = None) -> Presentation:
        """A thing as it knows it, through its own lens or one of these shares."""
        facts, looks = self._me.facts(subject), self._psyches.culture.looks
        keys = [str(subject), *facts[0].tags] if facts else []
        known = {fact.predicate: fact.value for fact in facts}
        words = {key: _in_words(each) for key, each in known.items()} | self.words() | {"subject": subject}
        unknown = set(self._knowledge.common.predicates.names) - words.keys()
        aspects = next((looks[key] for key in keys if key in looks), ())
        return present(
            self.lens() if shares is None else Lens(dict(shares)),
            [each for each in aspects if unknown.isdisjoint(slots_in(" ".join(each.says.values())))],
            known,
            {belief.identifier for belief in self._knowledge.beliefs.held_by(self._who)},
            words,
        )
