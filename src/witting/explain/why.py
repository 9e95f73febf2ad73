"""Why a character does what it does: the action, its runners-up, and the facts behind it."""

from dataclasses import dataclass, field
from typing import Any

from witting.core.clock import SECOND
from witting.core.intents import KINDS, NONE, OUTCOMES, Intent
from witting.core.names import FACTION, Name
from witting.explain import words
from witting.explain.words import Explanation, number, span
from witting.memory.reading import Fact
from witting.minds.advice import Advice
from witting.minds.history import Deliberation, History, Weighed
from witting.minds.knowledge import Knowledge
from witting.minds.me import Knower
from witting.minds.system import MindSystem
from witting.senses.nearby import NearbySense
from witting.space.points import position_at
from witting.truth.truth import Truth

_MOST_WORDED = 8


@dataclass(frozen=True, slots=True)
class Danger:
    """The danger that a character felt, and the temperature of the place that it came from."""

    value: float
    place: Name
    temperature: float


@dataclass(frozen=True, slots=True)
class Spell:
    """An intent that a character held, from ``since``."""

    kind: str
    to: Any
    target: Name | None
    since: float
    outcome: str | None


@dataclass
class Why(Explanation):
    """``facts`` are as the mind read them, at ``decided_at``. With no mind, they are all that it knows."""

    character: Name
    time: float
    action: Intent | None
    outcome: str | None
    decided_at: float | None = None
    chosen: str | None = None
    #: All that was weighed, the best first.
    options: list[Weighed] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    #: The subjects and predicates that the mind asked for, and did not know.
    unknown: list[tuple[Name, str]] = field(default_factory=list)
    danger: Danger | None = None
    #: Its last few intents, the present one first.
    spells: list[Spell] = field(default_factory=list)
    #: The directive that stands for it.
    advice: Advice | None = None
    #: The episodes that changed last, and the beliefs that it heard last, each with how it came to be.
    memories: list[Any] = field(default_factory=list)
    beliefs: list[Any] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    @property
    def runners_up(self) -> list[Weighed]:
        return [option for option in self.options if option.name != self.chosen]


def why(
    truth: Truth, knowledge: Knowledge, history: History, mind: MindSystem | None, nearby: Any, who: int
) -> Why:
    common, agenda, me = truth.common, knowledge.agenda, Knower(knowledge, who)
    acting = who < len(agenda.intent)
    found = Why(
        me.name,
        common.clock.now / SECOND,
        agenda.decode(who, agenda.intent[who]) if acting else None,
        me.outcome,
    )
    found.spells = [
        Spell(
            agenda.kinds[kind],
            position_at(common.space, to, x, y, z),
            common.names.of[target] if target >= 0 else None,
            since / SECOND,
            OUTCOMES[outcome],
        )
        for x, y, z, since, to, target, kind, outcome in history.of(who).tolist()
    ]
    ordered, awake = acting and bool(agenda.ordered[who]), bool(truth.things.traits[who]["awake"])
    thought: Deliberation | None = (
        mind.deliberation(who) if mind and awake and not ordered and common.history else None
    )
    if thought:
        found.decided_at, found.chosen, found.unknown = (
            thought.time / SECOND,
            thought.chosen,
            list(dict.fromkeys(thought.unknown)),
        )
        found.options = sorted(thought.options, key=lambda option: -option.score)
        found.facts = list({(fact.subject, fact.predicate): fact for fact in thought.facts}.values())
    elif mind is None:
        found.facts = sorted(me.facts(), key=lambda fact: (-fact.learned_at, -fact.confidence))
    if found.action and found.action.target is not None and (aim := me.knows(found.action.target)):
        # The arbiter read this one for the mind.
        others = [
            fact for fact in found.facts if (fact.subject, fact.predicate) != (aim.subject, aim.predicate)
        ]
        found.facts = [aim, *others] if len(others) == len(found.facts) else found.facts
    if isinstance(nearby, NearbySense) and nearby.roster.has(who):
        temperature, danger, spot = nearby.roster.felt[who, int(bool(mind and mind.late))].item()
        if spot >= 0 and danger > 0:
            found.danger = Danger(danger, common.space.centre(spot), temperature)
    found.lines = [
        _headline(found, mind is not None, awake, truth.is_dead(who), ordered),
        *(thought.remarks if thought and thought.remarks else _choice(found)),
        *_reasons(found, truth, mind is not None),
    ]
    return found


def _headline(found: Why, minded: bool, awake: bool, dead: bool, ordered: bool) -> str:
    start, action = f"At {span(found.time)}, {found.character}", found.action
    if not awake:
        return f"{start} is {'dead' if dead else 'asleep'}."
    if action is None:
        return f"{start} {'means to do nothing' if minded else 'has no mind, and no order'}."
    since = (
        f", since {span(found.spells[0].since)}"
        if found.spells and found.spells[0].since < found.time
        else ""
    )
    doing = words.action(action.kind, action.to, action.target)
    ending = f": {found.outcome}" if found.outcome else ""
    return f"{start} {'is ordered' if ordered else 'means'} to {doing}{since}{ending}."


def _option(option: Weighed) -> str:
    return (
        f"{option.name}{'' if option.subject is None else f' ({option.subject})'} at {number(option.score)}"
    )


def _choice(found: Why) -> list[str]:
    lines = []
    if chosen := [option for option in found.options if option.name == found.chosen]:
        rivals = ", ".join(_option(option) for option in found.runners_up[:_MOST_WORDED] if option.score > 0)
        lines.append(
            f"It chose {_option(chosen[0])}" + (f", over {rivals}." if rivals else "; nothing else appealed.")
        )
    return lines


def _reasons(found: Why, truth: Truth, minded: bool) -> list[str]:
    lines, heat = [], truth.heat
    if danger := found.danger:
        lines.append(
            f"It felt danger {number(danger.value)}, "
            f"because the temperature of {danger.place} was {number(danger.temperature)} °C."
        )
    if found.facts:
        stale = found.decided_at is not None and found.decided_at < found.time
        lines.append(
            "It knows, latest first:"
            if not minded
            else f"It last read its memory at {span(found.decided_at or 0)}:"
            if stale
            else "It went by:"
        )
    for fact in found.facts[:_MOST_WORDED]:
        lines.append(f"- {words.claim(fact)}, with confidence {number(fact.confidence)}.")
        if fact.predicate == "danger" and isinstance(fact.value, float) and fact.value > 0:
            temperature = heat.safe_threshold + fact.value * heat.danger_threshold
            lines.append(f"  That danger means {number(temperature)} °C{' or more' * (fact.value >= 1)}.")
        lines += (f"  {line}" for line in story(fact))
    if len(found.facts) > _MOST_WORDED:
        lines.append(f"- and {len(found.facts) - _MOST_WORDED:,} more facts.")
    if found.unknown:
        asked = ", ".join(
            f"the {predicate} of {subject}" for subject, predicate in found.unknown[:_MOST_WORDED]
        )
        lines.append(f"It knew nothing, or nothing recent, of {asked}.")
    if minded and not truth.common.history:
        lines.append("History is switched off, so what it weighed and read was not kept.")
    if earlier := [spell for spell in found.spells[1:] if spell.kind != KINDS[NONE]]:
        lines.append("Before that: " + "; ".join(_spell(spell) for spell in earlier) + ".")
    return lines


def _spell(spell: Spell) -> str:
    return f"{words.action(spell.kind, spell.to, spell.target)}, from {span(spell.since)}" + (
        f" ({spell.outcome})" if spell.outcome else ""
    )


def story(fact: Fact) -> list[str]:
    """How a fact came to be known, from the first sighting on."""
    origin, when = str(fact.chain[0]), span(fact.observed_at)
    if origin.startswith(FACTION):
        lines = [f"The faction {origin.removeprefix(FACTION)} has known it since {when}."]
    elif fact.provenance == "inferred":
        lines = [f"{origin} was given it, as of {when}."]
    elif fact.tellings:
        lines = [f"It began with {origin}, as seen at {when}."]
    else:
        lines = [f"{origin} {'heard' if fact.provenance == 'heard' else 'sensed'} it at {when}."]
    lines += (f"{each.teller} told {each.listener} at {span(each.time)}." for each in fact.tellings)
    if len(fact.witnesses) > 1:
        lines.append(f"It has {len(fact.witnesses)} witnesses: {', '.join(map(str, fact.witnesses))}.")
    if fact.gone_at is not None:
        lines.append(f"Its spot was found empty at {span(fact.gone_at)}.")
    if fact.rival:
        lines.append(
            f"It stands against a report, from {fact.rival.chain[0]}, that {words.claim(fact.rival)}."
        )
    return lines
