"""A brain as the host reads it, and as ``why`` tells it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from witting.core.clock import SECOND
from witting.core.names import Name
from witting.minds.brain.breed import Breed
from witting.minds.brain.records import NO_ACTION, PHASES, VERB_BITS, VERB_MASK
from witting.minds.brain.weights import OBEDIENCE, WARINESS
from witting.minds.history import Deliberation, Weighed
from witting.minds.me import Knower

if TYPE_CHECKING:
    from witting.minds.brain.system import Brains

_MOST_TERMS, _MOST_RIVALS = 3, 3


class Weight(NamedTuple):
    """How much an action is believed to lower a drive: lately, and in the long run."""

    short: float
    long: float


class Term(NamedTuple):
    """One drive's part in a score. ``level`` is at least 0.25 where the expected ``reward`` is negative."""

    drive: str
    level: float
    reward: float


@dataclass(frozen=True, slots=True)
class Choice:
    """An action that is on offer. Its ``score`` is ``ease x (the sum of level x reward + told)``."""

    action: str
    #: What it would be done to; ``None`` if that is only smelt, or if there is no object.
    subject: Name | None
    score: float
    ease: float
    #: The weightiest first.
    terms: tuple[Term, ...]
    told: float


@dataclass(frozen=True, slots=True)
class BrainStatus:
    """A brain after its last step. A lobe maps names to how strongly they fire, and leaves out zeros."""

    #: Such as ``"eat food"``; ``None`` while it is idle.
    action: str | None
    #: The winners of the decision lobe and the attention lobe: a verb and a category.
    decision: str | None
    attention: str | None
    target: Name | None
    #: ``"approaching"``, ``"acting"``, or ``"pausing"`` afterwards.
    phase: str | None
    exploring: bool
    age: float
    stage: str
    #: How many instincts it has had, and how many more wait for a dream.
    dreamt: int
    undreamt: int
    representatives: dict[str, Name]
    noun: dict[str, float]
    verb: dict[str, float]
    #: For each category in sight, from -1 far to the left to 1 far to the right. At hand it is 0.
    vision: dict[str, float]
    smell: dict[str, float]
    stimulus: dict[str, float]
    #: Every drive, zeros too.
    drives: dict[str, float]
    #: The last changes that it was taught.
    response: dict[str, float]
    #: The combination lobe: the actions on offer of which it knows or has been told anything, best first.
    options: tuple[Choice, ...]
    #: By action and drive: all that it has learnt.
    weights: dict[str, dict[str, Weight]]


def _plain(values: Any) -> list[float]:
    """Single-precision numbers as the shortest decimals that stand for them."""
    return [float(text) for text in np.asarray(values, np.float32).astype(str)]


def _firing(names: list[str], values: Any) -> dict[str, float]:
    return {name: value for name, value in zip(names, _plain(values), strict=False) if value}


def _weights(brains: "Brains", breed: Breed, who: int) -> dict[int, dict[str, Weight]]:
    columns, span = brains.dendrites.columns, brains.dendrites.span(who)
    short, long, found = columns["short"][span], columns["long"][span], dict[int, dict[str, Weight]]()
    at = np.nonzero((short != 0) | (long != 0))
    actions = columns["action"][span][at[0]].tolist()
    for action, drive, *pair in sorted(zip(actions, at[1], _plain(short[at]), _plain(long[at]), strict=True)):
        found.setdefault(action, {})[breed.drives[drive]] = Weight(*pair)
    return found


def _told(breed: Breed, conduct: Any) -> list[int]:
    """The actions for which the verb lobe fires."""
    verb, category = int(conduct["told_verb"]), int(conduct["told_category"])
    if not conduct["told"]:
        return []
    if not breed.genome.verbs[breed.verbs[verb]].has_object:
        return [verb]
    named = range(1, len(breed.categories))
    return [each << VERB_BITS | verb for each in named if category in (-1, each)]


def status_of(brains: "Brains", who: int) -> BrainStatus:
    roster, names, now = brains.roster, brains.knowledge.common.names.of, brains.knowledge.common.clock.now
    life, conduct, notices = roster.life[who], roster.conduct[who], roster.notice[who]
    breed, action, age = brains.breeds[life["breed"]], int(conduct["action"]), now - int(life["born"])
    seen = {
        name: names[each - 1] for name, each in zip(breed.categories, notices["seen"], strict=False) if each
    }
    stimulus = _firing(breed.categories, roster.stimulus[who])
    drives = dict(zip(breed.drives, _plain(roster.drive[who]), strict=False))
    weights, told, options = _weights(brains, breed, who), _told(breed, conduct), []
    for each in sorted({*weights, *told, action} - {NO_ACTION}):
        if ease := stimulus.get(category := breed.categories[each >> VERB_BITS]):
            terms = [
                Term(drive, max(drives[drive], WARINESS * (short < 0)), short)
                for drive, (short, _) in weights.get(each, {}).items()
            ]
            terms.sort(key=lambda term: -abs(term.level * term.reward))
            bidden = OBEDIENCE * float(conduct["told"]) * (each in told)
            score = ease * (sum(term.level * term.reward for term in terms) + bidden)
            options.append(Choice(breed.words(each), seen.get(category), score, ease, tuple(terms), bidden))
    acting, vision = action != NO_ACTION, _firing(breed.categories, notices["vision"])
    return BrainStatus(
        action=breed.words(action) if acting else None,
        decision=breed.verbs[action & VERB_MASK] if acting else None,
        attention=breed.categories[action >> VERB_BITS] if acting else None,
        target=names[conduct["target"]] if conduct["target"] >= 0 else None,
        phase=PHASES[conduct["phase"]],
        exploring=bool(conduct["exploring"] and acting),
        age=age / SECOND,
        stage=breed.stage_at(age),
        dreamt=int(life["dreamt"]),
        undreamt=max(int(brains.due(breed, np.array([who]))[0] - life["dreamt"]), 0),
        representatives=seen,
        noun=_firing(breed.categories, notices["noun"]),
        verb=_firing([breed.verbs[conduct["told_verb"]]], [conduct["told"]]),
        vision={name: vision.get(name, 0.0) for name in seen},
        smell=_firing(breed.categories, notices["smell"]),
        stimulus=stimulus,
        drives=drives,
        response=_firing(breed.drives, roster.response[who]),
        options=tuple(sorted(options, key=lambda option: -option.score)),
        weights={breed.words(each): by_drive for each, by_drive in weights.items()},
    )


def _sum(choice: Choice) -> str:
    parts = [
        f"drive {term.drive} {term.level:.2g} x expected reward {term.reward:.2g}"
        for term in choice.terms[:_MOST_TERMS]
        if term.level * term.reward
    ]
    parts += [f"being told {choice.told:.2g}"] * bool(choice.told)
    thing = "" if choice.subject is None else f" ({choice.subject})"
    return f"{choice.action}{thing}: {choice.score:.3g} = ease {choice.ease:.2g} x ({' + '.join(parts) or 0})"


def deliberation_of(brains: "Brains", who: int) -> Deliberation | None:
    if (decided := int(brains.roster.conduct[who]["stepped"])) < 0:
        return None
    now = status_of(brains, who)
    chosen = [each for each in now.options if each.action == now.action]
    rivals = [each for each in now.options if each.action != now.action and each.score][:_MOST_RIVALS]
    if now.action is None:
        remarks = ["No drive is high enough to act on, or nothing on offer is harmless."]
    elif now.phase == "pausing":
        remarks = [f"It has just tried to {now.action}."]
    elif now.exploring:
        remarks = [f"It is trying at random to {now.action}."]
    else:
        smelt = now.attention not in now.representatives and now.attention in now.smell
        remarks = [f"It chose to {now.action}{', and is following the smell' * smelt}."]
    remarks += [f"- {_sum(each)}" for each in chosen]
    remarks += ["The others on offer:"] * bool(rivals) + [f"- {_sum(each)}" for each in rivals]
    facts = [] if now.target is None else Knower(brains.knowledge, who).facts(now.target, "location")
    options = [Weighed(each.action, each.score, each.subject) for each in now.options]
    return Deliberation(decided, options, now.action, facts, remarks=remarks)
