"""An object's whole truth, from its properties."""

from typing import Any

from witting.scenario.describing.reading import Reading

#: What each property gives off.
_EMISSIONS = {
    "edible": {"food_smell": 0.8},
    "drinkable": {"water_smell": 0.7},
    "shelter": {"home_smell": 0.8},
    "dangerous": {"danger_smell": 0.6},
    "hot": {"heat": 0.7},
    "cold": {"cold": 0.7},
    "loud": {"sound": 0.8},
    "light": {"light": 0.8},
}
#: What each does to whoever takes a portion, and to whoever is beside it for half a second.
_TAKEN = {
    "edible": {"hunger": -0.45, "energy": 0.08},
    "drinkable": {"thirst": -0.45},
    "hot": {"temperature": 0.15, "health": -0.03, "fear": 0.08},
    "cold": {"temperature": -0.15},
    "dangerous": {"health": -0.3, "fear": 0.25},
}
_BESIDE = {
    "hot": {"temperature": 0.04, "fear": 0.01},
    "cold": {"temperature": -0.04},
    "loud": {"fear": 0.03},
    "dangerous": {"fear": 0.05, "health": -0.02},
}
_WORDS = {
    "visual": {"light": "glowing", "social": "lively", "shelter": "hollow"},
    "smell": {"edible": "food", "drinkable": "water", "shelter": "homely", "dangerous": "acrid"},
    "touch": {"hot": "hot", "cold": "cold", "drinkable": "wet"},
}
_MOST_WORDS, _LONGEST_LABEL = 4, 200


class ObjectTruth(dict[str, Any]):
    """The keywords of an object, for ``world.add``. ``reader`` says what read its description."""

    reader = ""


def truth_of(text: str, reading: Reading, has: set[str]) -> ObjectTruth:
    """A poison in food is told by a faint smell, and does its harm only once it is taken."""
    taken = bool(has & {"edible", "drinkable"})
    poisoned, shelter = taken and "dangerous" in has, "shelter" in has
    emissions = _summed(_EMISSIONS, has) | ({"danger_smell": 0.3} if poisoned else {})
    beside = _summed(_BESIDE, has - {"dangerous"} if poisoned else has)
    small = reading.kind.family in ("tool", "vessel", "stuff", "vague", "picture") and not has
    return ObjectTruth(
        label=text[:_LONGEST_LABEL],
        glyph="_".join([reading.kind.glyph, *reading.colour.split()[-1:]]),
        blocks_movement=False,
        emissions=emissions,
        affordances={
            "edible": "edible" in has,
            "drinkable": "drinkable" in has,
            "enterable": shelter,
            "shelter": shelter,
            "inspectable": True,
            "social_like": "social" in has,
            "movable": small,
        },
        effects={
            "on_consume": {"hunger": 0.0, "thirst": 0.0} | _summed(_TAKEN, has if taken else set()),
            "on_nearby": beside,
            "on_inspect": {"familiarity": 0.12}
            | ({"health": -0.1} if "dangerous" in has and not taken else {}),
        },
        sensory_words={sense: _words(reading, sense, has) for sense in _WORDS},
        hidden={
            "unknown_effect_strength": 0.6
            if reading.strange
            else 0.25
            if has & {"dangerous", "hot"}
            else 0.1,
            "revealed_after": "consume" if poisoned else "inspect_or_consume",
        },
    )


def _summed(table: dict[str, dict[str, float]], has: set[str]) -> dict[str, float]:
    """Every key of the table, with the sum of what these properties give it."""
    sums = {key: 0.0 for row in table.values() for key in row}
    for name, row in table.items():
        for key, amount in row.items() if name in has else ():
            sums[key] = round(sums[key] + amount, 2)
    return sums


def _words(reading: Reading, sense: str, has: set[str]) -> list[str]:
    implied = [word for name, word in _WORDS[sense].items() if name in has]
    return list(dict.fromkeys([*reading.senses.get(sense, ()), *implied]))[:_MOST_WORDS]
