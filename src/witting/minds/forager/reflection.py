"""A forager's moment as slow thought sees it: by memory and foresight, where instinct goes by the senses."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from witting.core.clock import SECOND
from witting.core.guide import CUES
from witting.minds.advice import NEEDS
from witting.minds.forager.status import Reader
from witting.minds.situation import Choice, Known, Said, Situation

if TYPE_CHECKING:
    from witting.minds.forager.system import ForagerMinds

#: The seconds for which it has words in mind.
_ECHO = 10
_PLAIN = 0.3
_CUES = {
    "food_smell": "smells of food",
    "danger_smell": "smells of danger",
    "heat": "is hot",
    "cold": "is cold",
}
_CUES |= {"sound": "makes a noise", "light": "glows"}
_TORN = {
    "hunger_vs_fear": "I want to eat or drink, but I am afraid.",
    "curiosity_vs_danger": "I want a closer look, but it may be dangerous.",
    "memory_vs_need": "I need it, but I remember that it is bad for me.",
    "call_vs_distrust": "I am being called, but I am not sure of the caller.",
    "comfort_vs_exploration": "I want to stay snug, and I want to roam.",
}


def situation(minds: "ForagerMinds", who: int) -> Situation:
    reader = Reader(minds, who)
    mood, status = reader.mood, reader.status()
    levels = (
        mood["hunger"],
        mood["thirst"],
        1 - mood["energy"],
        mood["fear"],
        1 - mood["comfort"],
        mood["boredom"],
    )
    found = Situation("a small creature in a terrarium", dict(zip(NEEDS, map(float, levels), strict=False)))
    found.feelings = [f"I am {status.doing}."] if status.target is None else []
    found.feelings += _feelings(mood, _TORN.get(status.conflict or ""))
    kinds = set()
    for thing in reader.things:
        kind = thing["page"] or -thing["subject"], thing["edible"], thing["drinkable"]
        if kind not in kinds:
            kinds.add(kind)
            found.things.append(_known(reader, thing))
            found.choices += _choices(reader, thing, found.things[-1].name)
    address = minds.encounters.address_of(who)
    if status.caller and address and minds.knowledge.common.clock.now / SECOND - address.time <= _ECHO:
        caller = status.caller
        found.speech = [Said(address.speaker, address.text)] if address.text else []
        found.feelings += [f"{address.speaker} made a gesture: {address.gesture}."] * bool(address.gesture)
        regard = "trust" if caller.trust > 0.6 else "half trust" if caller.trust >= 0.3 else "distrust"
        found.feelings.append(f"I {regard} {caller.subject}.")
        if caller.pull and caller.subject in (thing.name for thing in found.things):
            trusted = caller.trust >= 0.3
            found.choices.append(
                Choice("approach" if trusted else "avoid", caller.subject, 0.2 + abs(caller.trust - 0.3))
            )
    found.choices += [
        Choice("rest", None, 0.7 * (1 - float(mood["energy"]))),
        Choice("explore", None, 0.15 + 0.3 * float(mood["boredom"])),
        Choice("vocalize", None, 0.05),
    ]
    return found


def _feelings(mood: Any, torn: str | None) -> Iterator[str]:
    for holds, words in (
        (mood["health"] < 0.4, "I am badly hurt."),
        (0.4 <= mood["health"] < 0.85, "I am hurt."),
        (mood["temperature"] > 0.65, "I am too hot."),
        (mood["temperature"] < 0.35, "I am too cold."),
        (torn, torn),
    ):
        if holds and words:
            yield words


def _known(reader: Reader, thing: Any) -> Known:
    """Until its effects are revealed, an object with a secret goes by its looks: its label may tell it."""
    look, percept, impressions = reader.look(thing), reader.percept(thing), []
    label = percept.label
    if look:
        if look.mystery and math.isnan(thing["poison"]):
            label = " ".join([*look.visual[:2], look.glyph.partition("_")[0]])
        cues = reader.minds.encounters.guide.pages[thing["page"]]["cue"].tolist()
        plain = {cue for cue, strength in zip(CUES, cues, strict=True) if strength >= _PLAIN}
        impressions = [
            words for cue, words in _CUES.items() if cue in plain and (cue != "food_smell" or thing["edible"])
        ]
    impressions += ["is bad to eat"] * bool(thing["poison"] >= 0.1) + ["hurt me"] * bool(thing["hurt"] > 0)
    impressions += ["is new to me"] * bool(thing["novelty"] > 0.8)
    return Known(
        percept.subject,
        label,
        percept.distance,
        percept.line_of_sight,
        tuple(impressions),
        float(thing["valence"]),
    )


def _choices(reader: Reader, thing: Any, name: Any) -> Iterator[Choice]:
    mood, page = reader.mood, reader.minds.encounters.guide.pages[thing["page"]]
    recalled, peak, near = (
        float(thing["recalled"]),
        float(thing["peak"]),
        1 / (1 + int(thing["distance"]) / 40),
    )
    for able, need, verb in (
        (thing["edible"], "hunger", "eat"),
        (thing["drinkable"], "thirst", "drink from"),
    ):
        if able:
            worth = float(mood[need]) * (0.9 + float(thing["valence"])) * near
            yield Choice("consume", name, worth - recalled - 0.3 * peak, verb)
    if page["inspectable"] and thing["novelty"] > 0.2:
        yield Choice(
            "inspect",
            name,
            float(0.4 * thing["novelty"] + 0.3 * thing["uncertainty"]) * near - recalled - 0.3 * peak,
        )
    if page["shelter"]:
        yield Choice(
            "seek_shelter", name, float(max(mood["fear"], 1 - mood["energy"], 0.6 - mood["comfort"])) * near
        )
    if page["social_like"] and not thing["trust"] < _PLAIN:
        yield Choice("approach", name, 0.35 * float(1 - mood["comfort"]) * near - recalled)
    if thing["in_view"] and recalled + peak >= _PLAIN:
        yield Choice("avoid", name, recalled * float(0.3 + mood["hunger"]) * near**8 + float(thing["felt"]))
