"""What a forager perceived, made of it and chose, for people to read."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from witting.core.clock import NEVER, SECOND
from witting.core.guide import CUES, Look
from witting.core.names import KIND, Name
from witting.minds.advice import NEEDS, VETOES
from witting.minds.forager.records import (
    ACTIONS,
    CONFLICTS,
    FAMILIARITY,
    FLEE,
    HURT,
    MOTIVES,
    NO_MOTIVE,
    POISON,
    TRUST,
    VALENCE,
    WAITS,
)

if TYPE_CHECKING:
    from witting.minds.forager.system import ForagerMinds

#: What each desire, and each cue that can be a threat, is called in an appraisal's conflict.
_DESIRES = ("hunger", "thirst", "comfort", "temperature", "company", "curiosity")
_THREATS = {"danger_smell": "danger", "heat": "heat", "cold": "cold"}
_FAINTEST, _NOTABLE = 0.01, 0.15
#: Something out of sight is still a percept within this many cells.
_RANGE = 6


@dataclass(frozen=True, slots=True)
class Percept:
    """A thing in sight or close by. ``distance`` is in steps, and ``direction`` is its offset in cells."""

    subject: Name
    label: str
    distance: int
    direction: tuple[int, int]
    adjacent: bool
    line_of_sight: bool
    #: How much of each channel at the creature's body it puts down to this thing.
    at_body: dict[str, float]
    visual_words: tuple[str, ...]
    smell_words: tuple[str, ...]
    touch_words: tuple[str, ...]
    familiarity: float


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What it makes of a thing that it sees or remembers. Each is up to 1: from 0, or ``valence`` from -1."""

    subject: Name
    desire: float
    threat: float
    novelty: float
    uncertainty: float
    valence: float
    #: Its strongest desire against its strongest threat, such as ``"hunger_vs_heat"``, if both count.
    conflict: str | None


@dataclass(frozen=True, slots=True)
class Motive:
    """One course that it weighed. ``score`` includes the ``advice``; ``action`` is the first step of it."""

    name: str
    subject: Name | None
    score: float
    action: str
    desire: float
    fear: float
    memory: float
    advice: float
    veto: str | None


@dataclass(frozen=True, slots=True)
class Veto:
    """The last thing that the safety arbiter overruled, and when, in seconds."""

    reason: str
    subject: Name | None
    time: float


@dataclass(frozen=True, slots=True)
class Opinion:
    """What it has learnt of a kind. ``poison`` is the health that a portion takes, once that is revealed."""

    valence: float
    familiarity: float
    poison: float | None
    #: The health that it loses in a second beside one.
    hurt: float


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever last spoke or signed to it. ``pull`` is trust times loudness, while a call stands."""

    subject: Name
    distance: int
    direction: tuple[int, int]
    tone: str
    loudness: float
    valence: float
    trust: float
    pull: float


@dataclass(frozen=True, slots=True)
class ForagerStatus:
    """A forager's last decision. Lists have the best, or the nearest, first."""

    #: One of the nine primitives; ``"wait"`` if it has not decided yet.
    action: str
    motive: str | None
    target: Name | None
    #: A short phrase, such as ``"going to eat berry"``.
    doing: str
    utilities: dict[str, float]
    motives: tuple[Motive, ...]
    needs: dict[str, float]
    percepts: tuple[Percept, ...]
    appraisals: tuple[Appraisal, ...]
    #: The strongest conflict of the last few seconds, and what it was over; then the strength of each now.
    conflict: str | None
    conflict_over: Name | None
    conflicts: dict[str, float]
    veto: Veto | None
    caller: Caller | None
    trust: dict[Name, float]
    #: By label.
    opinions: dict[str, Opinion]


#: What it is doing for each motive: on its way, and once there.
_DOINGS = {
    "flee": ("fleeing from {}", "fleeing from {}"),
    "hesitate": ("hesitating", "hesitating"),
    "vocalize": ("calling out", "calling out"),
    "rest": ("resting", "resting"),
    "explore": ("exploring", "exploring"),
    "answer": ("coming to {}", "greeting {}"),
    "eat": ("going to eat {}", "eating {}"),
    "drink": ("going to drink from {}", "drinking from {}"),
    "shelter": ("making for {}", "sheltering at {}"),
    "bask": ("seeking relief by {}", "basking by {}"),
    "socialize": ("going to {} for company", "keeping company with {}"),
    "inspect": ("going to look at {}", "inspecting {}"),
    "approach": ("approaching {}", "staying by {}"),
}


class Reader:
    """Reads one forager's columns. It changes nothing."""

    def __init__(self, minds: "ForagerMinds", who: int) -> None:
        self.minds, self.who, self.common = minds, who, minds.knowledge.common
        self.notes, self.mood = minds.roster.notes[who], minds.roster.mood[who]
        self.entries, self.known = minds.appraisals(who)
        self.here = int(self.mood["spot"])

    def name(self, subject: int) -> Name | None:
        return self.common.names.of[subject] if subject >= 0 else None

    def look(self, thing: Any) -> Look | None:
        return self.minds.encounters.guide.looks[int(thing["page"])]

    def offset(self, spot: int) -> tuple[int, int]:
        return (spot & 0xFFFF) - (self.here & 0xFFFF), (spot >> 16) - (self.here >> 16)

    @cached_property
    def things(self) -> list[Any]:
        """What it knows the place of and can make something of, nearest first."""
        known = self.known
        known = known[(known["page"] > 0) | known["edible"] | known["drinkable"] | (known["trust"] >= 0)]
        return sorted(known, key=lambda thing: (thing["distance"], thing["subject"]))

    def held(self, role: int) -> dict[Name, float]:
        """Its opinions under one predicate, by subject."""
        entries = self.entries[self.entries["has"] >> role & 1 == 1]
        pairs = sorted(zip(entries["subject"].tolist(), entries["value"][:, role].tolist(), strict=True))
        return {self.common.names.of[subject]: value for subject, value in pairs}

    def percept(self, thing: Any) -> Percept:
        look, distance, name = (
            self.look(thing),
            int(thing["distance"]),
            self.common.names.of[thing["subject"]],
        )
        shares = self.minds.lore.falloff[:, min(distance, self.minds.lore.falloff.shape[1] - 1)].tolist()
        levels = zip(CUES, look.cues if look else (), shares, strict=False)
        at_body = {cue: strength * share for cue, strength, share in levels if strength * share >= _FAINTEST}
        return Percept(
            name,
            look.label if look else str(name),
            distance,
            self.offset(int(thing["spot"])),
            distance <= 1,
            bool(thing["in_view"]),
            at_body,
            look.visual if look and thing["in_view"] else (),
            look.smell if look and any(cue.endswith("smell") for cue in at_body) else (),
            look.touch if look and distance <= 1 else (),
            1 - float(thing["novelty"]) if look else 0.0,
        )

    def appraisal(self, thing: Any) -> Appraisal:
        desires, felt, recalled = thing["desire"].tolist(), float(thing["felt"]), float(thing["recalled"])
        desire, threat = min(max(desires), 1.0), min(felt + recalled, 1.0)
        against = "memory" if recalled > felt else _THREATS[CUES[thing["source"]]]
        conflict = (
            f"{_DESIRES[desires.index(max(desires))]}_vs_{against}"
            if min(desire, threat) >= _NOTABLE
            else None
        )
        novelty, uncertainty, valence = thing[["novelty", "uncertainty", "valence"]].item()
        return Appraisal(
            self.common.names.of[thing["subject"]], desire, threat, novelty, uncertainty, valence, conflict
        )

    @cached_property
    def motives(self) -> list[Motive]:
        motives = []
        for index, option in enumerate(self.minds.roster.options[self.who].tolist()):
            score, pull, desire, fear, memory, subject, spot, reach, deed, action, veto = option
            if score > -math.inf and (score + pull > 0 or desire > 0):
                action = action if action >= 0 else self._likely(index, spot, reach, deed)
                parts = desire, fear, memory, pull, VETOES[veto]
                motives.append(
                    Motive(MOTIVES[index], self.name(subject), score + pull, ACTIONS[action], *parts)
                )
        return sorted(motives, key=lambda motive: -motive.score)

    def _likely(self, motive: int, spot: int, reach: int, deed: int) -> int:
        """It plans no route for what it does not choose, so this takes the straightest step."""
        spot = int(self.notes["goal"]) if MOTIVES[motive] == "explore" else spot
        dx, dy = self.offset(spot) if spot >= 0 else (0, 0)
        if spot < 0 or (abs(dx) + abs(dy) <= reach and motive != FLEE):
            return deed
        return ((0 if dx > 0 else 2) if abs(dx) >= abs(dy) else (1 if dy > 0 else 3)) ^ 2 * (motive == FLEE)

    def called(self, subject: int) -> str:
        """What people would call something that it knows of."""
        looks = [self.look(thing) for thing in self.known[self.known["subject"] == subject]]
        return looks[0].label if looks and looks[0] else str(self.name(subject) or "danger")

    def status(self) -> ForagerStatus:
        notes, chosen = self.notes, int(self.notes["chosen"])
        subject = int(self.minds.roster.options[self.who, chosen]["subject"]) if chosen != NO_MOTIVE else -1
        motive, action = MOTIVES[chosen] if chosen != NO_MOTIVE else None, ACTIONS[notes["action"]]
        doing = (
            _DOINGS["inspect" if action == "inspect" else motive][int(notes["action"] >= WAITS)]
            if motive
            else "waiting"
        )
        utilities = dict.fromkeys(ACTIONS, 0.0)
        for each in self.motives:
            utilities[each.action] = max(utilities[each.action], 0.0 if each.veto else each.score)
        near = [thing for thing in self.things if thing["in_view"] or thing["distance"] <= _RANGE]
        vetoed = VETOES[notes["overruled"]]
        return ForagerStatus(
            action,
            motive,
            self.name(subject),
            doing.format(self.called(subject)),
            utilities,
            tuple(self.motives),
            dict(zip(NEEDS, self.mood["want"].clip(max=1).tolist(), strict=True)),
            tuple(map(self.percept, near)),
            tuple(map(self.appraisal, self.things)),
            CONFLICTS[notes["conflict"]] if notes["conflict"] >= 0 else None,
            self.name(notes["about"]),
            dict(zip(CONFLICTS, notes["strain"].tolist(), strict=True)),
            Veto(vetoed, self.name(notes["overruled_on"]), int(notes["overruled_at"]) / SECOND)
            if vetoed
            else None,
            self.caller(),
            self.held(TRUST),
            self.opinions(),
        )

    def opinions(self) -> dict[str, Opinion]:
        valence, familiarity, poison, hurt = map(self.held, (VALENCE, FAMILIARITY, POISON, HURT))
        return {
            str(kind).removeprefix(KIND): Opinion(
                valence.get(kind, 0), familiarity.get(kind, 0), poison.get(kind), hurt.get(kind, 0)
            )
            for kind in familiarity | valence | poison | hurt
        }

    def caller(self) -> Caller | None:
        address = self.minds.encounters.address_of(self.who)
        if address is None or self.notes["decided_at"] == NEVER:
            return None
        usual = float(self.minds.roster.settings[self.who]["trust"])
        speaker = self.common.names.find(address.speaker)
        seen = self.known[self.known["subject"] == speaker]
        in_view = len(seen) and seen[0]["in_view"]
        dx, dy = self.offset(int((seen[0] if in_view else self.minds.encounters.address[self.who])["spot"]))
        trust, calling = (
            self.held(TRUST).get(address.speaker, usual),
            self.common.clock.now < self.notes["call_until"],
        )
        valence, pull = (
            float(seen[0]["valence"]) if len(seen) else 0.0,
            trust * float(self.notes["call"]) * calling,
        )
        return Caller(
            address.speaker,
            abs(dx) + abs(dy),
            (dx, dy),
            address.tone,
            address.loudness,
            valence,
            trust,
            float(pull),
        )
