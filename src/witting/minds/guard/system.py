"""All of one world's guards: their arrays, and the order of their work in a step."""

from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import Blocks, Ids, State, as_bytes, blank, stored
from witting.core.compile import Array
from witting.core.gaze import Gaze
from witting.core.intents import BLOCKED
from witting.memory.sounds import sound_subjects
from witting.memory.speech import SPEECH
from witting.minds.guard import records as r
from witting.minds.guard import squad
from witting.minds.guard.conduct import intend, reach_of, review
from witting.minds.guard.evidence import Sources, gather
from witting.minds.guard.planner import anchor_all, plan
from witting.minds.guard.reasons import deliberation_of
from witting.minds.guard.records import Guards
from witting.minds.guard.settings import Guard
from witting.minds.guard.status import GuardStatus, status_of
from witting.minds.guard.surroundings import believed
from witting.minds.guard.thorough import sweep
from witting.minds.guard.viewpoints import new_desk
from witting.minds.history import Deliberation
from witting.minds.knowledge import Grab, Knowledge
from witting.minds.system import MindSystem
from witting.space.ground import ground_of

_NO_IDS = np.zeros(0, np.uint32)
_SILENCE = np.zeros(0, SPEECH)


class GuardMinds(MindSystem):
    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge, Guard, **r.BLANKS)
        self._gaze = knowledge.sensed.gaze = Gaze(belief=blank(r.BELIEF), target=blank(r.TARGET))
        self._viewpoints = Blocks(0.0, viewpoint=blank(r.VIEWPOINT))
        self._routes = Blocks(0.0, stop=blank(r.PLACE))
        #: Who has posted to its squad, and the reports that are on the radio.
        self._senders, self._radio = _NO_IDS, _SILENCE
        self._space: Any = None
        self._rules: Array | None = None

    def enrol(self, ids: Array, mind: Guard) -> None:
        """One who is a guard already keeps its evidence, and plans anew a search that is under way."""
        super().enrol(ids, mind)
        self._fit()
        self.knowledge.facts.hunt(ids, mind.hunts)
        points = max(mind.map_cells if mind.search == "thorough" else 0, r.MOST_TARGETS)
        _allot(self._gaze.points, ids, points)
        _allot(self._viewpoints, ids, mind.max_candidates + 1)
        _allot(self._routes, ids, len(mind.route))
        if mind.route:
            stops = np.zeros(len(mind.route), r.PLACE)
            stops["spot"], coords = self.knowledge.common.space.locate_many(mind.route)
            for axis, values in zip("xyz", coords.T, strict=False):
                stops[axis] = values
            self._routes.columns["stop"][self._routes.rows(ids)] = np.tile(stops, len(ids))
        notes = self.roster.note
        notes["activity"][ids[notes["activity"][ids] > r.PREDICTING]] = r.PREDICTING
        notes["activity"][ids[notes["activity"][ids] == r.PATROLLING]] = r.STANDING
        for field in ("points", "targets", "viewpoints", "leg", "goal", "failed"):
            notes[field][ids] = r.BLANKS["note"][field]
        self._gaze.owners.view["watched"][ids] = 0

    def dismiss(self, ids: Ids) -> None:
        super().dismiss(ids)
        self._fit()
        self.knowledge.facts.hunt(ids, None)
        self._gaze.owners.clear(ids)
        for blocks in (self._gaze.points, self._viewpoints, self._routes):
            blocks.release(ids)

    def _fit(self) -> None:
        for part in (self.roster, self._gaze, self._viewpoints, self._routes, self.knowledge.selves):
            part.fit(len(self.knowledge.common.names))
        self._rules = None

    def _catch_up(self) -> Guards:
        """Follow changes to the layout and the settings."""
        common, roster, gaze = self.knowledge.common, self.roster, self._gaze
        if self._space is not common.space:
            self._space, self._ground = common.space, ground_of(common.space)
            self._desk = new_desk(self._ground.nodes)
            self._doors = np.array(getattr(common.space, "door_spots", ()), np.int32)
        if self._rules is None:
            self._rules = self._read_settings()
        points = gaze.points.columns
        return Guards(
            *(self._rules, self.knowledge.selves.own, roster.note, roster.leads, roster.claims),
            *(gaze.owners.view, gaze.points.heads, points["point"], points["belief"]),
            *(self._viewpoints.heads, self._viewpoints.columns["viewpoint"], points["target"]),
        )

    def _read_settings(self) -> Array:
        settings, common = self.roster.settings, self.knowledge.common
        rules = np.zeros(len(settings), r.RULE)
        for names, scale in ((r.LENGTHS, self._ground.metre), (r.PLAIN, 1)):
            for name in names:
                rules[name] = settings[name] * scale
        for name in r.TIMES:
            rules[name] = np.round(settings[name] * SECOND)
        for name, field, number in (
            ("hunts", "quarry", common.guises.row),
            ("search", "policy", r.POLICIES.index),
            ("link", "radio", ("voice", "radio").index),
        ):
            for symbol in np.unique(settings[name][self.roster.members]).tolist():
                rules[field][settings[name] == symbol] = number(common.symbols[symbol])
        self._thorough = bool((rules["policy"] == r.THOROUGH).any())
        return rules

    def decide(self, ids: Array) -> None:
        knowledge, clock, agenda = self.knowledge, self.knowledge.common.clock, self.knowledge.agenda
        guards, heard = self._catch_up(), knowledge.sensed.heard
        if len(self._senders):
            squad.deliver(knowledge, guards, ids, self._senders, self._radio, self._ground, self._desk.marks)
            self._senders, self._radio = _NO_IDS, _SILENCE
        noises, ledger = self._subjects_of(heard), knowledge.facts.ledger
        hunted = knowledge.common.guises.table
        sources = Sources(
            ledger.slots, ledger.stories, ledger.keepers, hunted, heard, noises, self.roster.member
        )
        gather(guards, ids, sources, clock.now, clock.dt)
        planners = np.empty_like(ids)
        if count := review(guards, ids, agenda.outcome, clock.now, planners):
            self._plan(guards, planners[:count])
        routes = self._routes.heads, self._routes.columns["stop"]
        news, posts = intend(guards, ids, *routes, agenda.outcome, clock.now, clock.dt, agenda.intent)
        if posts:
            self._senders = ids[guards.notes["posted"][ids] != 0]
            self._radio = squad.send(knowledge, guards, self._senders)
        if news:
            self._announce(guards, ids, news)

    def _announce(self, guards: Guards, ids: Array, news: int) -> None:
        notes, events = self.roster.note, self.knowledge.news
        for bit, kind in enumerate(r.NEWS):
            if not news >> bit & 1:
                continue
            who = ids[notes["news"][ids] >> bit & 1 != 0]
            if 1 << bit == r.CAUGHT:
                # Its last sighting may be a few steps old.
                bumped = self.knowledge.agenda.outcome[who] == BLOCKED
                reach = reach_of.py_func(guards.rules["catch_range"][who], bumped)  # type: ignore[attr-defined]
                self.knowledge.grabs.append(Grab(who, notes["subject"][who], reach, notes["caught"]))
                continue
            if 1 << bit != r.GAVE_UP:
                events.append((kind, who, notes["subject"][who]))
                continue
            # Only when evidence has expired can the next search begin at once, which blanks the reason.
            for guard, reason in zip(who[:, None], notes["reason"][who].tolist(), strict=True):
                events.append(
                    (kind, guard, notes["sought"][guard], {"reason": r.REASONS[reason or r.EXPIRED]})
                )

    def _subjects_of(self, heard: Array) -> Array:
        """The subject, such as ``sound:shot``, of each noise. Speech is no noise."""
        subjects = np.zeros(len(heard), np.int32)
        if len(heard):
            noises = heard["speaker"] < 0
            subjects[noises] = sound_subjects(self.knowledge.common, heard["kind"][noises])
        return subjects

    def _plan(self, guards: Guards, ids: Array) -> None:
        clock, ground = self.knowledge.common.clock, self._ground
        anchor_all(guards, ids, ground)
        beliefs = believed(self.knowledge, guards.notes, ids, self._doors)
        plan(guards, ids, beliefs, self.roster.stream, ground, self._desk, clock.now, clock.dt)
        if self._thorough:
            sweep(guards, ids, beliefs, ground, self._desk, clock.now, clock.dt)

    def urgency(self, ids: Array) -> Array:
        """Advice can draw a guard from its rounds, but never from a chase or a search."""
        return np.where(self.roster.note["phase"][ids] == r.IDLE, 0.1, 1.0)

    def inbox(self, who: int) -> list[Any]:
        if not len(self._senders):
            return []
        return squad.pending(self.knowledge, self._catch_up(), who, self._senders, self._radio)

    def status(self, who: int) -> GuardStatus:
        return status_of(self.knowledge.common, self._catch_up(), who)

    def deliberation(self, who: int) -> Deliberation:
        return deliberation_of(self.knowledge, self.status(who), self.mind_of(who), who)

    def state(self, count: int) -> State:
        blocks = {"viewpoints": self._viewpoints.state(count), "routes": self._routes.state(count)}
        posts = {"senders": self._senders, "radio": self._radio}
        return super().state(count) | {"gaze": self._gaze.state(count)} | blocks | posts

    def restore(self, state: State, count: int) -> None:
        super().restore(state, count)
        self._gaze.restore(state["gaze"], count)
        self._viewpoints.restore(state["viewpoints"], count)
        self._routes.restore(state["routes"], count)
        self._senders, self._radio = stored(state, "senders", _NO_IDS), stored(state, "radio", _SILENCE)
        guards = self.roster.members
        tags = self.roster.settings["hunts"][guards]
        for tag in np.unique(tags).tolist():
            self.knowledge.facts.hunt(guards[tags == tag], self.knowledge.common.symbols[tag])


def _allot(blocks: Blocks, ids: Array, rows: int) -> None:
    """Give each a block of this many blank rows."""
    blocks.heads["count"][ids], blocks.heads["need"][ids] = 0, rows
    blocks.grow(ids)
    blocks.heads["count"][ids] = rows
    for column in blocks.columns.values():
        as_bytes(column)[blocks.rows(ids)] = bytes(column.itemsize)
