"""The first half of a step: truth to percepts, and percepts to facts."""

from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.columns import Ids
from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.core.percepts import GONE, HEARD, MOST_SENSES, PLACE
from witting.core.predicates import BLOCKS, LOCATION
from witting.core.senses import Hearing, Nearby, Sense, Sight, Smell
from witting.memory.facts import NO_FACT
from witting.memory.sounds import remember_sounds
from witting.minds.knowledge import Knowledge
from witting.senses.hearing import HearingSense
from witting.senses.levelhearing import LevelHearing
from witting.senses.levelsight import LevelSight
from witting.senses.nearby import NearbySense, PlacesSight
from witting.senses.seeing import Seeing
from witting.senses.sight import GridSight
from witting.senses.smell import SmellSense
from witting.senses.system import SenseSystem, ViewingSense
from witting.space.points import WHERE
from witting.truth.truth import Truth
from witting.world.talk import Talk

#: The system for each built-in sense, by the number of dimensions.
_BUILT_IN: dict[str, dict[int, Any]] = {
    Sight.keyword: {0: PlacesSight, 2: GridSight, 3: LevelSight},
    Hearing.keyword: {0: HearingSense, 2: HearingSense, 3: LevelHearing},
    Nearby.keyword: {0: NearbySense},
    Smell.keyword: dict.fromkeys((0, 2, 3), SmellSense),
}


class Perception:
    """A world's senses, each made when a character first has it."""

    def __init__(self, truth: Truth, knowledge: Knowledge, talk: Talk) -> None:
        self._truth, self._knowledge, self._talk = truth, knowledge, talk
        self.senses: dict[str, SenseSystem] = {}
        self._viewing: dict[str, ViewingSense] = {}

    def install(self, name: str, system: SenseSystem | None = None) -> None:
        """Add a user's sense, or with no system the built-in one of this name."""
        if system is None:
            system = _BUILT_IN[name][self._truth.common.space.dims](self._truth)
        self.senses[name] = system
        if isinstance(system, ViewingSense):
            self._viewing[name], self._knowledge.sensed.views[name] = system, system.views
        elif isinstance(system, SmellSense):
            self._knowledge.sensed.scents = system.scents

    def check_room(self, names: Any) -> None:
        if len({*self._viewing, *names} - {Hearing.keyword, Smell.keyword}) > MOST_SENSES:
            raise WittingError(f"a world has at most {MOST_SENSES} kinds of sense, besides hearing and smell")

    def equip(self, ids: Array, senses: dict[str, Sense]) -> None:
        """Give these characters exactly these senses, which are installed."""
        for name, system in self.senses.items():
            if name in senses:
                system.enrol(ids, senses[name])
            else:
                system.dismiss(ids)
        self._knowledge.facts.look_again(ids)
        if lost := sum(1 << channel for channel, name in enumerate(self._viewing) if name not in senses):
            self._knowledge.facts.lose_sight(ids, lost)
        if Hearing.keyword not in senses:
            self._silence(ids)

    def blank(self, ids: Ids) -> None:
        """Empty what these characters sense, as when they fall asleep."""
        for system in self.senses.values():
            system.blank(ids)
        self._knowledge.facts.lose_sight(ids)
        self._silence(ids)

    def resume_sight(self) -> None:
        if isinstance(sight := self.senses.get(Sight.keyword), Seeing | PlacesSight):
            sight.noticing.resume()

    def _silence(self, ids: Ids) -> None:
        sensed = self._knowledge.sensed
        if len(sensed.heard):
            sensed.heard = sensed.heard[~np.isin(sensed.heard["listener"], ids)]

    def run(self, sounds: Array, on: dict[str, bool]) -> None:
        """Sense and remember, with the systems that are on."""
        truth, facts, wanted = self._truth, self._knowledge.facts, self._truth.events.wanted
        before = self._knowledge.sensed.pairs() if "noticed" in wanted or "lost" in wanted else None
        truth.things.settle()
        # First, while the air is still in the cache; and so that facts still are when minds read them.
        if isinstance(smell := self.senses.get(Smell.keyword), SmellSense) and on[Smell.keyword]:
            smell.sniff()
        passes = []
        for channel, (name, sense) in enumerate(list(self._viewing.items())):
            if on[name] and len(due := sense.due()):
                percepts = sense.sense(due)
                if gaze := self._knowledge.sensed.gaze:
                    sense.watch(due, gaze.watched)
                if on["memory"]:
                    for part, reads in sense.readings(percepts, truth.common.predicates.read_by(name)):
                        facts.remember(part, truth.things.looks, channel, reads & truth.things.used)
                    passes.append((sense, percepts))
        for sense, percepts in passes:
            for expected in facts.expected:
                sense.find_absences(percepts, expected)
        if Hearing.keyword in self.senses and on[Hearing.keyword]:
            self._hear(sounds, on["memory"])
        if facts.air and on["memory"]:
            self._talk.share(facts.speech())
        if before is not None:
            self._announce_changes(before)
        if "gone" in wanted and passes:
            self._announce_gone()

    def _hear(self, sounds: Array, remembering: bool) -> None:
        truth, sensed, hearing = self._truth, self._knowledge.sensed, self.senses[Hearing.keyword]
        assert isinstance(hearing, HearingSense)
        facts, heard = self._knowledge.facts, sensed.heard[:0]
        if len(sounds) and len(hearing.awake):
            heard = hearing.heard(sounds, hearing.catches(sounds))
            truth.count("sounds_heard", len(heard))
            if remembering and len(heard):
                remember_sounds(truth.common, facts, heard)
        if facts.air and len(hearing.awake):
            noises, heard = heard, self._talk.hear(hearing, facts.speech(), remembering)
            if len(noises):
                heard = np.concatenate([noises, heard], dtype=HEARD)
                heard = heard.take(np.argsort(heard["listener"], kind="stable"))
        sensed.heard = heard
        if "heard" in truth.events.wanted:
            for who, kind in heard[["listener", "kind"]].tolist():
                truth.events.emit("heard", truth.common.names.of[who], kind=truth.common.symbols[kind])

    def feel(self, touches: list[tuple[int, int, int]]) -> None:
        """Remember what was bumped into or tried. An unlocked door is noted only if its lock was known."""
        things, facts, noted = self._truth.things, self._knowledge.facts, []
        for who, subject, predicate in touches:
            if not (facts.has(who) and things.exists(subject)):
                continue
            value = things.attribute(subject, predicate)
            if value or len(facts.recall(who, subject, 1 << predicate)):
                fact, look = NO_FACT.copy(), things.look[subject]
                fact["keeper"], fact["subject"], fact["observed"] = who, subject, self._truth.common.clock.now
                fact[WHERE], fact["guise"] = look[WHERE].item(), look["guise"]
                location = fact.copy()
                fact["predicate"] = predicate
                fact["value"], fact["form"] = self._truth.common.predicates.encode(value or False)
                noted += [fact, location] if predicate == BLOCKS else [fact]
        if noted:
            facts.write(np.stack(noted, dtype=NO_FACT.dtype))

    def _announce_changes(self, before: Array) -> None:
        truth, after = self._truth, self._knowledge.sensed.pairs()
        names = truth.common.names.of
        for kind, has, lacks in (("lost", before, after), ("noticed", after, before)):
            if kind in truth.events.wanted:
                pairs = np.setdiff1d(has, lacks, assume_unique=True)
                for pair in pairs[truth.things.traits["kind"][pairs & 0xFFFFFFFF] != PLACE].tolist():
                    truth.events.emit(kind, names[pair >> 32], names[pair & 0xFFFFFFFF])

    def _announce_gone(self) -> None:
        facts, names, now = self._knowledge.facts, self._truth.common.names.of, self._truth.common.clock.now
        slots = facts.ledger.slots
        keepers = np.flatnonzero(facts.owners.own >= 0)
        rows = facts.slots.rows(keepers)
        new = (slots.flags[rows] & GONE != 0) & (slots.gone[rows] == now)
        owners = np.repeat(keepers, slots.heads["count"][keepers])
        found = set(zip(owners[new].tolist(), slots.subject[rows[new]].tolist(), strict=True))
        for _, who, slot in facts.misses.records(at=now).tolist():
            subject = int(slots.subject[slots.heads[facts.owners.keeper[who]["faction"]]["start"] + slot])
            if facts.recall(who, subject, 1 << LOCATION)["gone"][0] != NEVER:
                found.add((who, subject))
        for who, subject in sorted(found):
            self._truth.events.emit("gone", names[who], names[subject])
