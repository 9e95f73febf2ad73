"""Numbers, times, positions and facts in plain words, and explanations as JSON."""

import dataclasses
import math
from typing import Any

from witting.core.intents import Intent
from witting.core.names import SOUND
from witting.core.predicates import BELIEF
from witting.core.settings import Settings
from witting.memory.reading import Fact

_SPANS = ((86400, "d"), (3600, "h"), (60, "min"), (1, "s"))


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def span(seconds: float) -> str:
    """A time in its two largest units."""
    if abs(seconds) < 60:
        return f"{round(seconds, 3):g} s"
    parts: list[str] = []
    left = round(abs(seconds))
    for size, unit in _SPANS:
        if left >= size or parts:
            parts.append(f"{left // size} {unit}")
            left %= size
    return "-" * (seconds < 0) + " ".join(part for part in parts[:2] if not part.startswith("0 "))


def where(position: Any) -> str:
    if isinstance(position, tuple):
        parts = (each if isinstance(each, str) else f"{round(each, 2) + 0:.12g}" for each in position)
        return f"({', '.join(parts)})"
    return str(position)


def value(given: Any) -> str:
    if isinstance(given, float):
        return number(given)
    if isinstance(given, tuple):
        return ", ".join(map(value, given))
    return str(given).lower() if isinstance(given, bool) else str(given)


def claim(fact: Fact) -> str:
    """What a fact says."""
    if fact.predicate == BELIEF:
        return f'"{fact.value}" ({fact.subject})'
    if fact.predicate != "location":
        return f"{fact.subject} has {fact.predicate} {value(fact.value)}"
    if str(fact.subject).startswith(SOUND):
        kind = str(fact.subject).removeprefix(SOUND)
        return f"a {kind} came from {'near ' * (fact.radius > 0)}{where(fact.value)}"
    inside = "" if fact.inside is None else f", inside {fact.inside}"
    return f"{fact.subject} was at {where(fact.value)}{inside}"


def action(kind: str, to: Any, target: Any) -> str:
    """An intent, as what follows "means to"."""
    if kind == "go" and target is None:
        return f"go to {where(to)}"
    if kind == "go":
        return f"go to {target}" if to in (None, target) else f"go to {target}, at {where(to)}"
    if target is not None or to is not None:
        return f"{kind} {where(to) if target is None else target}"
    return {"sound": "make a sound", "face": "turn"}.get(kind, kind)


def as_json(given: Any) -> Any:
    """Dataclasses and named tuples become objects. A number that is not finite becomes ``None``."""
    if isinstance(given, Intent):
        given = {key: each for key, each in dataclasses.asdict(given).items() if each is not None}
    if dataclasses.is_dataclass(given):
        given = {field.name: getattr(given, field.name) for field in dataclasses.fields(given)}
    if isinstance(given, Settings):
        given = dict(given)
    if hasattr(given, "_asdict"):
        given = given._asdict()
    if isinstance(given, dict):
        return {key: as_json(each) for key, each in given.items()}
    if isinstance(given, list | tuple):
        return [as_json(each) for each in given]
    return None if isinstance(given, float) and not math.isfinite(given) else given


@dataclasses.dataclass(frozen=True, slots=True)
class Reason:
    """``cause`` is a word for what stops ``sense``, or ``None``. With no sense, it stops them all."""

    sense: str | None
    cause: str | None
    text: str
    numbers: dict[str, Any] = dataclasses.field(default_factory=dict)


class Explanation:
    """``lines`` are plain sentences; the other fields say the same as data."""

    lines: list[str]

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def data(self) -> dict[str, Any]:
        """All of it as JSON values."""
        found: dict[str, Any] = as_json(self)
        return found
