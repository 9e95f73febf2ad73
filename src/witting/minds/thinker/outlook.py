"""Any character's situation, from its facts, its body and what its mind has to add."""

from collections.abc import Mapping
from itertools import groupby

import numpy as np

from witting.core.clock import SECOND
from witting.core.names import DOOR, SOUND, Name
from witting.core.predicates import LOCATION
from witting.memory.reading import Fact, distances, sift, to_facts
from witting.memory.recall import ANY
from witting.minds.advice import BEAT, LEVELS
from witting.minds.knowledge import Knowledge
from witting.minds.me import Knower
from witting.minds.situation import Choice, Known, Said, Situation
from witting.space.points import pace_of, position_at

_MOST_THINGS = 10
_FOOD, _WATER, _DANGER = "is food", "has water", "is dangerous"
#: What an attribute above a threshold makes a thing seem.
_SIGNS = {"food_value": (0, _FOOD), "water_level": (0, _WATER), "danger": (0.15, _DANGER)}
_SIGNS["burning"] = 0, _DANGER
_HURT = 0.6
#: The tags of a map's lamps, which nobody thinks about.
_SCENERY = ("light",)
#: The beats for which it has words in mind.
_ECHO = 20


def plain_situation(knowledge: Knowledge, who: int, valences: Mapping[int, float]) -> Situation:
    """For a mind that tells nothing of its own. ``valences`` are by subject."""
    own = knowledge.selves.own[who]
    body = dict(zip(knowledge.levels, knowledge.selves.level[who].tolist(), strict=False))
    situation = Situation(things=_things(knowledge, who, valences))
    for level, need in LEVELS.items():
        if body.get(level, np.nan) >= situation.needs.get(need, 0):
            situation.needs[need] = body[level]
    if own["danger"] > situation.needs.get("safety", 0):
        situation.needs["safety"] = float(own["danger"])
    if body.get("health", 1) < _HURT:
        situation.feelings.append("I am hurt.")
    clock, said = knowledge.common.clock, Knower(knowledge, who).addressed
    if said and said.text and clock.now - said.time * SECOND <= _ECHO * max(BEAT, clock.dt):
        situation.speech.append(Said(said.speaker, said.text))
    return situation


def _things(knowledge: Knowledge, who: int, valences: Mapping[int, float]) -> list[Known]:
    """The nearest that it knows of, but not the place that it is in."""
    common, facts = knowledge.common, knowledge.facts
    x, y, z, *_ = (own := knowledge.selves.own[who]).item()
    here = position_at(common.space, int(own["spot"]), x, y, z)
    located = sift(common, facts.recall(who, ANY, 1 << LOCATION), None, here, None, None, False)
    things, pace = [], pace_of(common.space)
    for record, distance in zip(located, distances(common.space, here, located).tolist(), strict=True):
        subject = int(record["subject"])
        name = common.names.of[subject]
        if subject != who and name != here and not str(name).startswith(DOOR):
            known = to_facts(common, facts, who, np.sort(facts.recall(who, subject, -1), order="predicate"))
            if known[0].tags == _SCENERY:
                continue
            seen, valence = bool(record["in_view"]), valences.get(subject, 0.0)
            things.append(Known(name, _label(name), distance / pace, seen, _impressions(known), valence))
            if len(things) == _MOST_THINGS:
                break
    return things


def _label(name: Name) -> str:
    text = str(name)
    return f"{text.removeprefix(SOUND)} sound" if text.startswith(SOUND) else text.replace("_", " ")


def _impressions(facts: list[Fact]) -> tuple[str, ...]:
    signs = [
        _SIGNS[fact.predicate][1]
        for fact in facts
        if fact.predicate in _SIGNS and fact.value > _SIGNS[fact.predicate][0]
    ]
    return (*(sign for sign, _ in groupby(signs)), *(f"looks like: {tag}" for tag in facts[0].tags[:2]))


def plain_choices(situation: Situation) -> list[Choice]:
    """What anyone could do. Unless something presses or is new, carrying on appeals most."""
    needs, stirring = situation.needs, {subject for _, subject in situation.events}
    choices = [Choice("none", None, 0.35), Choice("rest", None, 0.9 * needs.get("rest", 0))]
    choices += [Choice("explore", None, 0.6 * needs.get("curiosity", 0.2))]
    choices += [Choice("vocalize", None, 0.6 * needs.get("company", 0))]
    for thing in situation.things:
        name, nearness = thing.name, 1 / (1 + thing.distance / 40)
        threat = max(0.8 * (_DANGER in thing.impressions), -2 * thing.valence) * (1 if thing.sensed else 0.4)
        if _FOOD in thing.impressions or _WATER in thing.impressions:
            need, verb = ("hunger", "eat") if _FOOD in thing.impressions else ("thirst", "drink from")
            choices.append(Choice("consume", name, (needs.get(need, 0) + thing.valence) * nearness, verb))
        choices.append(Choice("avoid", name, threat * nearness))
        if name in stirring and thing.distance > 0:
            choices.append(Choice("inspect", name, (0.45 - threat) * nearness))
        if thing.distance > 0:
            choices.append(Choice("approach", name, (0.1 + thing.valence / 2 - threat) * nearness))
    return choices
