"""All of a world's foragers: their columns, and what their kernels are handed."""

import math
from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array
from witting.core.encounters import RESOURCES, Encounters
from witting.core.guide import CUES, LOOKS_LIKE
from witting.core.predicates import MOST_PREDICATES
from witting.core.scents import WHIFF
from witting.core.threads import share
from witting.minds.forager import choosing, intending, status
from witting.minds.forager.appraising import appraise_all
from witting.minds.forager.attending import SORTS
from witting.minds.forager.learning import MOST_NEW
from witting.minds.forager.records import (
    BLANKS,
    ENTRY,
    GROUP,
    KNOWN,
    OPINIONS,
    READS,
    SNAG,
    TALLY,
    TRUST,
    WINDOW,
    Desk,
    Land,
    Lore,
)
from witting.minds.forager.settings import Forager
from witting.minds.forager.tidings import MOST_TIDINGS, TIDING, Clerk
from witting.minds.history import Deliberation
from witting.minds.knowledge import Knowledge
from witting.minds.situation import Situation
from witting.minds.system import MindSystem
from witting.space.astar import entry_masks
from witting.space.cells import STEP_X, STEP_Y
from witting.space.frontier import frontier_in, new_blocks

#: Beyond this many steps, it takes nothing of an emission to arrive.
_FARTHEST = 40
#: A newcomer gets room for this many facts at once, or a crowd's memories would be growing in every step.
_USUAL_FACTS = 112
_NO_WHIFFS = np.zeros((1, 0), WHIFF)


class ForagerMinds(MindSystem):
    heeds_advice = True

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge, Forager, **BLANKS)
        common = knowledge.common
        for name in OPINIONS:
            if name not in common.predicates:
                common.predicates.declare(
                    name, {"decay_time": math.inf, "sensed_by": (), "holds": "number", "opinion": True}
                )
                knowledge.facts.predicates_changed()
        self._words = np.array([common.symbols.enter(word) for word in intending.WORDS])
        self._clerk = Clerk(knowledge)
        self._mapped: tuple[Any, Land] | None = None
        self._learnt: tuple[Any, Lore] | None = None
        self._desks: dict[int, Desk] = {}
        self._tidings = np.zeros(0, TIDING)
        self._deciders: Array | None = None

    @property
    def encounters(self) -> Encounters:
        assert self.knowledge.sensed.encounters, "a forager's vitals bring them"
        return self.knowledge.sensed.encounters

    @property
    def _land(self) -> Land:
        grid = self.knowledge.common.space
        if self._mapped is None or self._mapped[0] is not grid:
            # Every cell has its exits, so that one who has been put in a wall can step out.
            exits, floor = entry_masks(np.ones_like(grid.walkable), grid.sides, 4), grid.walkable
            for way in range(0, 8, 2):
                exits &= ~(~np.roll(floor, (-STEP_Y[way], -STEP_X[way]), (0, 1)) * np.uint8(1 << way))
            cost = np.zeros(0) if grid.cost is None else grid.cost.astype(np.float64).flatten()
            self._mapped = (
                grid,
                Land(exits.ravel(), floor.flatten(), cost, grid.width, grid.cell_size, grid.offset),
            )
        return self._mapped[1]

    @property
    def lore(self) -> Lore:
        knowledge, guide = self.knowledge, self.encounters.guide
        smelt = knowledge.sensed.scents.names if knowledge.sensed.scents else []
        key = len(guide.looks), len(smelt), len(knowledge.levels), guide.decays
        if self._learnt is None or self._learnt[0] != key:
            role = np.full(MOST_PREDICATES, TRUST + 1, np.uint8)
            for index, name in enumerate((*READS, *OPINIONS)):
                role[knowledge.common.predicates.id(name)] = index
            falloff = np.ones((len(guide.decays), _FARTHEST + 1))
            falloff[:, 1:], falloff[:, -1] = np.array(guide.decays)[:, None], 0
            columns = _columns(CUES, smelt), _columns(RESOURCES, knowledge.levels)
            self._learnt = key, Lore(guide.pages, guide.page_of, role, falloff.cumprod(axis=1), *columns)
        return self._learnt[1]

    def _desk(self, lane: int, subjects: int) -> Desk:
        """Working space for a forager who knows of up to this many subjects."""
        room, desk = subjects + MOST_NEW, self._desks.get(lane)
        names, sorts = len(self.knowledge.common.names), len(self.encounters.guide.pages) * SORTS
        if desk is None or len(desk.entries) < room or len(desk.where) < names or len(desk.groups) < sorts:
            desk = self._desks[lane] = _new_desk(2 * room, 2 * names, 2 * sorts)
        return desk

    def decide(self, ids: Array) -> None:
        knowledge, roster, common = self.knowledge, self.roster, self.knowledge.common
        if len(self._tidings) < len(ids) * MOST_TIDINGS:
            self._tidings = np.zeros(2 * len(ids) * MOST_TIDINGS, TIDING)
        foragers = self._foragers()
        if ids is not self._deciders:
            self._deciders = ids
            knowledge.facts.make_room(ids[roster.notes["decided_at"][ids] == NEVER].repeat(_USUAL_FACTS))
        known = knowledge.facts.ledger, self.lore, self._land
        if len(knowledge.sensed.heard):
            intending.hear(knowledge.sensed.heard, roster.member, roster.notes, self._words)
        room, clock, told = len(knowledge.facts.room_to_recall(ids)), common.clock, {}

        def job(lane: int, first: int, stop: int) -> int:
            desk, tidings = self._desk(lane, room), self._tidings[first * MOST_TIDINGS :]
            count = choosing.decide(foragers, ids, first, stop, *known, desk, tidings, clock.now, clock.dt)
            told[first] = tidings[:count]
            return count

        if share(job, len(ids), 1500, common.threads):
            pieces = [told[first] for first in sorted(told)]
            self._clerk.take_up(np.concatenate(pieces, dtype=TIDING) if len(pieces) > 1 else pieces[0])

    def _foragers(self) -> choosing.Foragers:
        knowledge, roster, encounters = self.knowledge, self.roster, self.encounters
        scents = knowledge.sensed.scents
        for columns in (roster, encounters, *([scents] if scents else [])):
            columns.fit(len(knowledge.common.names))
        return choosing.Foragers(
            settings=roster.settings,
            stream=roster.stream,
            notes=roster.notes,
            mood=roster.mood,
            options=roster.options,
            shunned=roster.shunned,
            visits=roster.visits,
            advice=knowledge.advice.open(),
            own=knowledge.selves.own,
            levels=knowledge.selves.level,
            whiffs=scents.whiff if scents else _NO_WHIFFS,
            impacts=encounters.impact,
            addresses=encounters.address,
            intent=knowledge.agenda.intent,
            outcome=knowledge.agenda.outcome,
            words=self._words,
        )

    def appraisals(self, who: int) -> tuple[Array, Array]:
        """One's ``ENTRY`` records, and a ``KNOWN`` for each with a place, in its last decision's mood."""
        facts, mood, lore = self.knowledge.facts, self.roster.mood[who : who + 1].copy()[0], self.lore
        desk, now = self._desk(0, len(facts.room_to_recall(who))), self.knowledge.common.clock.now
        appraise_all(facts.ledger, lore, who, now, mood, desk, np.zeros(len(desk.entries), np.int32))
        return desk.entries[: mood["listed"]].copy(), desk.known[: mood["known"]].copy()

    def status(self, who: int) -> status.ForagerStatus:
        return status.Reader(self, who).status()

    def deliberation(self, who: int) -> Deliberation | None:
        from witting.minds.forager.remarks import deliberation

        return deliberation(self, who)

    def situation(self, who: int) -> Situation:
        from witting.minds.forager.reflection import situation

        return situation(self, who)

    def reappraise(self, who: int, subject: int, change: float) -> bool:
        facts, predicates = self.knowledge.facts, self.knowledge.common.predicates
        looks = facts.recall(who, subject, 1 << predicates.id(LOOKS_LIKE))["value"].tolist()
        guide = self.encounters.guide
        kind = (
            int(guide.pages[guide.page(int(looks[0]))]["kind"]) if looks and math.isfinite(looks[0]) else -1
        )
        if kind < 0 or not self.roster.settings[who]["learns"]:
            return False
        valence = sum(facts.recall(who, kind, 1 << predicates.id("valence"))["value"].tolist())
        self._clerk.write(
            np.array([who]), kind, OPINIONS.index("valence"), min(max(valence + change, -1.0), 1.0)
        )
        return True


def _new_desk(subjects: int, names: int, sorts: int) -> Desk:
    return Desk(
        entries=np.zeros(subjects, ENTRY),
        known=np.zeros(subjects, KNOWN),
        snags=np.zeros(subjects, SNAG),
        groups=GROUP.repeat(sorts),
        sorts=np.zeros(subjects, np.int32),
        where=np.zeros(names, np.int32),
        in_mind=np.zeros(16, np.int32),
        tally=np.zeros(1, TALLY),
        risk=np.zeros(WINDOW**2, np.int64),
        frontier=frontier_in(*new_blocks(WINDOW**2)),
    )


def _columns(wanted: tuple[str, ...], names: list[str]) -> Array:
    return np.array([names.index(name) if name in names else -1 for name in wanted])
