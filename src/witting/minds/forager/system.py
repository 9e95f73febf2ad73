"""All of a world's foragers: their columns, and turning what they decide into facts, episodes and events."""

import math
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.encounters import RESOURCES, Encounters
from witting.core.guide import CUES, LOOKS_LIKE
from witting.core.predicates import MOST_PREDICATES, NUMBER
from witting.core.scents import WHIFF
from witting.core.threads import share
from witting.memory.facts import NO_FACT
from witting.minds.advice import VETOES
from witting.minds.forager import choosing, status
from witting.minds.forager.appraising import appraise
from witting.minds.forager.attending import SORTS, attend, gather
from witting.minds.forager.learning import MOST_NEW
from witting.minds.forager.records import (
    ATE,
    BLANKS,
    CONFLICTS,
    ENTRY,
    FLED,
    KNOWN,
    MOST_TIDINGS,
    NEWS,
    OPINIONS,
    READS,
    SHIED,
    SNAG,
    TIDING,
    TORN_BY,
    TRUST,
    VALENCE,
    VETO,
    WINDOW,
    Desk,
    Land,
    Lore,
)
from witting.minds.forager.settings import Forager
from witting.minds.history import Deliberation
from witting.minds.knowledge import Knowledge
from witting.minds.situation import Situation
from witting.minds.system import MindSystem
from witting.space.astar import entry_masks
from witting.space.cells import STEP_X, STEP_Y
from witting.space.frontier import frontier_in, new_blocks

#: Beyond this many steps, it takes nothing of an emission to arrive.
_FARTHEST = 40
_NO_WHIFFS = np.zeros((1, 0), WHIFF)
#: The news that is also an event of the world, with the event's kind.
_EVENTS = {SHIED: "shied", FLED: "fled"} | dict(enumerate(CONFLICTS, TORN_BY))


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
        self._words = np.array([common.symbols.enter(word) for word in choosing.WORDS])
        self._happenings = np.array([common.symbols.enter(words) for words in NEWS])
        self._mapped: tuple[Any, Land] | None = None
        self._learnt: tuple[Any, Lore] | None = None
        self._desks: dict[int, Desk] = {}
        self._tidings, self._told = np.zeros((0, MOST_TIDINGS), TIDING), np.zeros(0, np.int32)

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
        if desk is None or len(desk.entries) < room or len(desk.where) < names or len(desk.leaders) < sorts:
            entries, known, snags = (np.zeros(2 * room, each) for each in (ENTRY, KNOWN, SNAG))
            groups, where, leaders, in_mind = (
                np.zeros(2 * size, np.int32) for size in (room, names, sorts, 8)
            )
            search = np.zeros(WINDOW**2, np.int64), frontier_in(*new_blocks(WINDOW**2))
            desk = self._desks[lane] = Desk(entries, known, snags, groups, where, leaders, in_mind, *search)
        return desk

    def decide(self, ids: Array) -> None:
        knowledge, roster, encounters = self.knowledge, self.roster, self.encounters
        common, agenda, scents = knowledge.common, knowledge.agenda, knowledge.sensed.scents
        if len(self._told) < len(ids):
            self._tidings, self._told = (
                np.zeros((len(ids), MOST_TIDINGS), TIDING),
                np.zeros(len(ids), np.int32),
            )
        for columns in (encounters, *([scents] if scents else [])):
            columns.fit(len(common.names))
        self._hear()
        foragers = choosing.Foragers(
            *(
                roster.settings,
                roster.stream,
                roster.notes,
                roster.mood,
                roster.options,
                roster.shunned,
                roster.visits,
            ),
            *(knowledge.advice.open(), knowledge.selves.own, knowledge.selves.level),
            *(scents.whiff if scents else _NO_WHIFFS, encounters.impact, encounters.address),
            *(agenda.intent, agenda.outcome, self._tidings, self._told, self._words),
        )
        known = knowledge.facts.ledger, self.lore, self._land
        room, clock = len(knowledge.facts.room_to_recall(ids)), common.clock

        def job(lane: int, first: int, stop: int) -> int:
            return choosing.decide(
                foragers, ids, first, stop, *known, self._desk(lane, room), clock.now, clock.dt
            )

        if share(job, len(ids), 2000, common.threads):
            told = self._told[: len(ids)]
            rows = np.flatnonzero(told)
            which, order = np.nonzero(np.arange(told.max()) < told[rows, None])
            self._take(ids[rows[which]], self._tidings[rows[which], order])

    def _hear(self) -> None:
        """A sound that is no creature's cry tempts it to explore that way."""
        heard, roster = self.knowledge.sensed.heard, self.roster
        if len(heard):
            roster.fit(len(self.knowledge.common.names))
            strange = (heard["kind"] != self._words[-1]) & (heard["kind"] != self._words[-2])
            heard = heard[strange & roster.member[heard["listener"]]]
            roster.notes["noise"][heard["listener"]] = heard["spot"]

    def _take(self, ids: Array, tidings: Array) -> None:
        """Turn tidings, which are in order of id, into facts, episodes and events."""
        what, news = tidings["what"], self.knowledge.news
        if (held := what < ATE).any():
            self._write(ids[held], tidings["subject"][held], what[held], tidings["value"][held])
        lived = np.flatnonzero(~held & (what < VETO))
        while len(lived):
            first = np.diff(ids[lived], prepend=-1) != 0
            self._remember(ids[lived[first]], tidings.take(lived[first]))
            lived = lived[~first]
        for kind in sorted(_EVENTS.keys() & set(what.tolist())):
            news.append((_EVENTS[kind], ids[what == kind], tidings["subject"][what == kind]))
        for index in np.flatnonzero((what == VETO) | (what == TRUST)).tolist():
            (value, _, kind), its = tidings.item(index), slice(index, index + 1)
            event, data = (
                ("vetoed", {"reason": VETOES[int(value)]}) if kind == VETO else ("trusted", {"trust": value})
            )
            news.append((event, ids[its], tidings["subject"][its], data))

    def _remember(self, ids: Array, tidings: Array) -> None:
        """What was bad stands out more than what was good."""
        values = tidings["value"]
        self.knowledge.episodes.write(
            ids,
            self._happenings[tidings["what"] - ATE],
            source=Forager.keyword,
            value=values,
            salience=0.2 + np.maximum(0.8 * values, -1.5 * values),
            subjects=tidings["subject"],
            where=self.knowledge.selves.own.take(ids),
        )

    def _write(self, ids: Any, subjects: Any, roles: Any, values: Any) -> None:
        common, facts = self.knowledge.common, np.full(np.size(ids), NO_FACT)
        facts["keeper"], facts["subject"], facts["observed"] = ids, subjects, common.clock.now
        facts["predicate"] = np.array([common.predicates.id(name) for name in OPINIONS])[roles - VALENCE]
        facts["value"], facts["form"] = values, NUMBER
        self.knowledge.facts.write(facts)

    def appraisals(self, who: int) -> tuple[Array, Array]:
        """One's ``ENTRY`` records, and a ``KNOWN`` for each with a place, in its last decision's mood."""
        facts, mood, lore = self.knowledge.facts, self.roster.mood[who : who + 1].copy()[0], self.lore
        desk, here = self._desk(0, len(facts.room_to_recall(who))), int(mood["spot"])
        mood["listed"] = listed = gather(facts.ledger, lore, who, self.knowledge.common.clock.now, desk)
        mood["known"] = known = (
            attend(lore, desk, listed, here, desk.entries["subject"][:listed].copy(), 0) if here >= 0 else 0
        )
        appraise(mood, lore, desk)
        return desk.entries[:listed].copy(), desk.known[:known].copy()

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
        self._write(who, kind, VALENCE, min(max(valence + change, -1.0), 1.0))
        return True


def _columns(wanted: tuple[str, ...], names: list[str]) -> Array:
    return np.array([names.index(name) if name in names else -1 for name in wanted])
