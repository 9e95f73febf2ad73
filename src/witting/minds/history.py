"""What is kept so that a character can say why: its last few intents, and what its mind weighed and read.

None of it is read by a mind, or is part of a digest.
"""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from witting.core import checks
from witting.core.columns import Columns, Ids, record
from witting.core.compile import Array, kernel
from witting.core.data import pack, unpack
from witting.core.errors import WittingError, brief
from witting.core.intents import NONE, Intent
from witting.core.names import Name
from witting.memory.reading import Fact, Telling

#: An intent that was held from ``since``. ``outcome`` is how it ended, or stands.
SPELL = record(x="f8", y="f8", z="f8", since="i8", to="i4", target="i4", kind="u2", outcome="u1")
_MOST_SAVED = 32


class Weighed(NamedTuple):
    """One option that a mind considered."""

    name: str
    score: float
    subject: Name | None = None


def weigh(options: Any) -> tuple[list[Weighed], list[Intent | None]]:
    """Check what a mind passes to ``me.choose``."""
    if not isinstance(options, Mapping):
        raise WittingError(f"choose takes {{name: (score, intent)}}, not {brief(options)}")
    weighed, intents = [], []
    for name, option in options.items():
        if not isinstance(option, tuple | list) or len(option) != 2:
            raise WittingError(
                f"the option {brief(name)} must be a pair (score, intent), not {brief(option)}"
            )
        score = checks.number(option[0], f"the score of {brief(name)}")
        weighed.append(Weighed(str(name), score, getattr(option[1], "target", None)))
        intents.append(option[1])
    return weighed, intents


@dataclass(slots=True)
class Deliberation:
    """One decision. ``time`` is in microseconds; ``unknown`` holds what was asked for and not known."""

    time: int
    options: list[Weighed] = field(default_factory=list)
    chosen: str | None = None
    facts: list[Fact] = field(default_factory=list)
    unknown: list[tuple[Name, str]] = field(default_factory=list)
    #: A built-in mind's own sentences, which ``why`` gives in place of a list of the options.
    remarks: list[str] = field(default_factory=list)

    def packed(self) -> Any:
        """As JSON, with no more than the first few facts."""
        facts = [_plain(fact) for fact in self.facts[:_MOST_SAVED]]
        unknown = [pair for pair in self.unknown[:_MOST_SAVED] if isinstance(pair[0], str | int)]
        return pack([self.time, list(map(tuple, self.options)), self.chosen, facts, unknown], exact=False)

    @classmethod
    def unpacked(cls, data: Any) -> "Deliberation":
        time, options, chosen, facts, unknown = unpack(data)
        return cls(time, [Weighed(*each) for each in options], chosen, list(map(_fact, facts)), unknown)


def _plain(fact: Fact) -> dict[str, Any]:
    fields = {each.name: getattr(fact, each.name) for each in dataclasses.fields(fact)}
    return fields | {
        "tellings": [tuple(each) for each in fact.tellings],
        "rival": fact.rival and _plain(fact.rival),
    }


def _fact(fields: dict[str, Any]) -> Fact:
    fields["tellings"] = [Telling(*each) for each in fields["tellings"]]
    fields["rival"] = fields["rival"] and _fact(fields["rival"])
    return Fact(**fields)


class History(Columns):
    """``spells[id]`` is a ring of ``SPELL`` records, of which ``count[id]`` have been written."""

    def __init__(self, length: int) -> None:
        super().__init__(spells=np.zeros(length, SPELL), count=np.int64(0))
        #: Each function mind's last decision in which it read or weighed anything.
        self.thoughts: dict[int, Deliberation] = {}

    def clear(self, ids: Ids) -> None:
        super().clear(ids)
        for who in np.atleast_1d(ids).tolist() if self.thoughts else ():
            self.thoughts.pop(who, None)

    def note(self, ids: Array, intents: Array, outcome: Array, now: int) -> None:
        _note(ids, intents, outcome, now, self.spells, self.count)

    def of(self, who: int) -> Array:
        """A character's spells, the latest first."""
        count = int(self.count[who]) if who < len(self.count) else 0
        length = self.spells.shape[1]
        return (
            self.spells[who, (count - 1 - np.arange(min(count, length))) % length]
            if count
            else np.zeros(0, SPELL)
        )


@kernel
def _note(ids: Array, intents: Array, outcome: Array, now: int, spells: Array, count: Array) -> None:
    """An intent that follows one target is one spell, however the target moves."""
    length = spells.shape[1]
    for who in ids:
        intent, spell = intents[who], spells[who, (count[who] + length - 1) % length]
        same = spell.kind == intent.kind and spell.target == intent.target
        if not (count[who] and same and (intent.kind == NONE or intent.target >= 0 or spell.to == intent.to)):
            spell = spells[who, count[who] % length]
            spell.since, spell.kind, spell.target = now, intent.kind, intent.target
            count[who] += 1
        spell.x, spell.y, spell.z = intent.x, intent.y, intent.z
        spell.to, spell.outcome = intent.to, outcome[who]
