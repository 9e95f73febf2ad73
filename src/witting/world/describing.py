"""The keywords and calls that a ``Nature`` serves. What they need is imported only when they are used."""

from typing import TYPE_CHECKING, Any

from witting.core.errors import WittingError, brief
from witting.core.percepts import THING
from witting.truth.fields import ENGINES_OWN

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: The keywords that make an object of a thing. A predicate with one of these names takes its place.
OBJECT_KEYS = ("label", "glyph", "terrain", "affordances", "effects", "sensory_words", "hidden")
#: What a whole object, as a program writes it out, may hold besides.
_WRAPPING = ("id", "position", "reader")


def unwrapped(engine: "Engine", given: dict[str, Any]) -> dict[str, Any]:
    """An object's keywords, less its wrapping. Its ``position`` serves if there is no ``at``."""
    if "label" not in given:
        return given
    kept = {
        key: value for key, value in given.items() if key not in _WRAPPING or key in engine.common.predicates
    }
    placed = "position" in given.keys() - kept.keys() and kept.get("at") is None
    return kept | {"at": given["position"]} if placed else kept


def read_object_key(key: str, value: Any) -> dict[str, Any]:
    from witting.truth.descriptions import read_description

    return read_description({key: value})


def read_vitals(engine: "Engine", given: Any) -> Any:
    from witting.truth.vitals import BODY, Vitals

    engine.truth.bodies.check_room(BODY)
    return None if given is None or given is False else Vitals.of(None if given is True else given)


def brings_nature(parts: dict[str, Any]) -> bool:
    """Whether some checked keywords hold an object or a living body."""
    return bool(
        parts.get("object") or parts.get("vitals") or parts.get("emissions", {}).keys() & set(ENGINES_OWN)
    )


def channels_of(parts: dict[str, Any]) -> list[str]:
    """The channels into which some checked keywords have a thing emit."""
    emissions = parts.get("emissions", {})
    if "emissions" not in parts and (terrain := parts.get("object", {}).get("terrain")):
        from witting.truth.descriptions import TERRAINS

        emissions = TERRAINS[terrain]["emissions"]
    return [name for name, strength in emissions.items() if strength]


def description_of(engine: "Engine", who: int) -> dict[str, Any] | None:
    description = engine.nature.objects.description_of(who) if engine.nature else None
    return description.model_dump(mode="json") if description else None


def say(engine: "Engine", name: Any, text: Any, loudness: Any, tone: Any) -> None:
    from witting.world.voices import read_speech

    who, speech = _speaker(engine, name), read_speech(text, loudness, tone)
    if engine.truth.things.traits["awake"][who]:
        engine.with_nature().voices.say(who, *speech)


def gesture(engine: "Engine", name: Any, kind: Any) -> None:
    from witting.world.voices import read_gesture

    who, kind = _speaker(engine, name), read_gesture(kind)
    if engine.truth.things.traits["awake"][who]:
        engine.with_nature().voices.gesture(who, kind)


def _speaker(engine: "Engine", name: Any) -> int:
    who = engine.truth.things.id(name)
    if engine.truth.things.traits["kind"][who] != THING:
        raise WittingError(f"{brief(name)} is part of the layout, and cannot speak or make a gesture")
    return who
