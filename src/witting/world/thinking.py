"""The end of a step: who wants to think, who is asked, and what has been answered."""

import math
import time
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.columns import Ids, State
from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.core.senses import Nearby
from witting.minds.advice import BEAT, FATES, LEVELS, SPOKEN_TO
from witting.minds.situation import Situation
from witting.minds.thinker import rules
from witting.minds.thinker.asking import Prompt, label_of
from witting.minds.thinker.cadence import overhear, review
from witting.minds.thinker.calls import Switchboard
from witting.minds.thinker.notebook import VERDICTS, Diagnostics, Thought
from witting.minds.thinker.question import Question
from witting.minds.thinker.settings import Model, Thinker
from witting.minds.thinker.system import Delivery, Thinkers
from witting.world.journal import ASK, REPLY, Input

if TYPE_CHECKING:
    from witting.world.engine import Engine

_NO_IDS, _NO_DANGER = np.zeros(0, np.uint32), np.zeros(0)
#: The most real seconds that a world which waits for its model sleeps, when told to call later.
_LONGEST_WAIT = 120
_FELT = ("health", "fear", *(level for level in LEVELS if level != "fear"))


class Thinking:
    """Which model a character has is no part of the state.

    Two inputs say all that a model changes: that a character began to wait for it, and what came back. So a
    tape of those replays a run with no model. Whoever wants to think and is not waiting uses the rules.
    """

    def __init__(self, engine: "Engine") -> None:
        self._engine, self._knowledge, self._clock = engine, engine.knowledge, engine.common.clock
        self.thinkers = Thinkers(engine.knowledge, max(BEAT, round(engine.dt)))
        self.switchboard = Switchboard()
        #: Those who are deciding, and those of them whose minds report no events; as of these actors.
        self._active = self._unheeding = self._due = _NO_IDS
        self._actors: Array | None = None
        #: The real time until which nobody who waits can be put through.
        self._quiet_until = -math.inf
        #: Whether anyone has had a Thinker. Until then it holds only a model, and is no part of the state.
        self._used = False

    def equip(self, ids: Array, thinker: Thinker | None) -> None:
        if thinker is None:
            self.dismiss(ids)
            return
        self.thinkers.enrol(ids, thinker.habits)
        self._used = True
        for who in ids.tolist():
            self.switchboard.own.pop(who, None)
        if thinker.model is not None:
            self.switchboard.own |= dict.fromkeys(ids.tolist(), thinker.model)
        self.rouse()

    def dismiss(self, ids: Ids) -> None:
        self.thinkers.dismiss(ids)
        for who in np.atleast_1d(ids).tolist():
            self.switchboard.own.pop(who, None)
            if call := self.switchboard.under_way.get(who):
                call.wanted = False
        self.rouse()

    def rouse(self) -> None:
        """Look again at who thinks, and with what."""
        self._actors = None

    def run(self) -> None:
        if not self._used:
            return
        due, tape = self._review(), self._engine.tape
        if tape is not None and tape.playing:
            self._play(tape.inputs.get(self._clock.ticks, []), due)
            return
        if due:
            for who in due:
                if self.switchboard.model_of(who) is not None:
                    self._ask(who)
            self._use_rules(due)
        if self.switchboard.under_way and self.switchboard.ringing:
            self._collect()
        if self._quiet_until != math.inf and time.monotonic() >= self._quiet_until:
            while self._put_through() and self.switchboard.wait:
                self._collect()

    def _review(self) -> list[int]:
        """Those who have come to want a thought."""
        knowledge, engine = self._knowledge, self._engine
        if self._actors is not engine.decision.actors:
            self._take_roll()
        if not len(self._active):
            return []
        notes, rows, level = self.thinkers.roster.notes, knowledge.advice.rows, engine.truth.bodies.level
        columns, intents, outcome = self._columns, knowledge.agenda.intent, knowledge.agenda.outcome
        if len(self._unheeding):
            ledger, names = knowledge.facts.ledger, len(engine.common.names)
            memory = ledger.slots.heads, ledger.slots.subject, ledger.slots.observed, ledger.keepers
            overhear(self._unheeding, notes, rows, level, columns, intents, outcome, *memory, names)
            if len(heard := knowledge.sensed.heard):
                spoken = heard[(heard["speaker"] >= 0) & np.isin(heard["listener"], self._unheeding)]
                knowledge.advice.stir(spoken["listener"], SPOKEN_TO, spoken["speaker"])
                rows = knowledge.advice.rows
        now, beat, due = self._clock.now, self.thinkers.beat, self._due
        danger = _NO_DANGER if self._nearby is None else self._nearby.roster.danger
        count = review(self._active, notes, rows, danger, level, columns, intents, outcome, now, beat, due)
        return due[:count].tolist() if count else []

    def _take_roll(self) -> None:
        decision, roster = self._engine.decision, self.thinkers.roster
        self._actors, self._quiet_until = decision.actors, -math.inf
        bodies, self._nearby = self._engine.truth.bodies, self._engine.perception.senses.get(Nearby.keyword)
        for columns in (roster, bodies):
            columns.fit(len(self._engine.common.names))
        self._knowledge.advice.open()
        thinking = {keyword: ids[roster.member[ids]] for keyword, ids in decision.deciders.items()}
        plain = [ids for keyword, ids in thinking.items() if not decision.minds[keyword].heeds_advice]
        self._active = np.sort(np.concatenate([_NO_IDS, *thinking.values()]))
        self._unheeding, self._due = np.concatenate([_NO_IDS, *plain]), np.empty_like(self._active)
        levels = bodies.names
        self._columns = np.array([levels.index(name) if name in levels else -1 for name in _FELT])

    def _play(self, inputs: list[Input], due: list[int]) -> None:
        """What concerns a character with no Thinker, as it may in another world, is passed over."""
        find, has = self._engine.common.names.find, self.thinkers.roster.has
        played = [(who, each) for each in inputs if (who := find(each.keywords["name"])) >= 0 and has(who)]
        for who, each in played:
            if each.name == ASK:
                self._ask(who)
        self._use_rules(due)
        for who, each in played:
            if each.name == REPLY:
                self._receive(who, {key: value for key, value in each.keywords.items() if key != "name"})

    def _ask(self, who: int) -> None:
        note = self.thinkers.roster.notes[who]
        note["waiting"], note["asked_at"], self._quiet_until = True, self._clock.now, -math.inf
        self._note(ASK, who, {})

    def _use_rules(self, due: list[int]) -> None:
        for who in due:
            if not self.thinkers.roster.notes["waiting"][who]:
                self._deliver(who, self._by_rules(who))

    def _by_rules(self, who: int) -> Delivery:
        turn = int(self.thinkers.roster.verdicts[who].sum()) + who
        reply = rules.think(self._situation(who), turn)
        return Delivery.model_construct(asked=self._clock.now, model=rules.RULES, reply=reply)

    def _situation(self, who: int) -> Situation:
        self._feel(who)
        return self.thinkers.situation(who, self._engine.decision.system_of(who))

    def _feel(self, who: int) -> None:
        self._engine.decision.feel(
            np.array([who], np.uint32), self._engine.perception.senses.get(Nearby.keyword)
        )

    def question(self, who: int) -> Question:
        situation = self.thinkers.recollect(who, self._situation(who))
        return Question(self._engine.common.names.of[who], situation, self.switchboard.model_of(who))

    def _put_through(self) -> bool:
        """Make the calls that the budget allows, and return whether there were any."""
        board, clock = self.switchboard, self._clock
        if not board.has_room(clock.now, clock.dt):
            self._quiet_until = math.inf if board.is_busy else self._quiet_until
            return False
        calls, self._quiet_until = board.calls, math.inf
        waiting = self._active[self.thinkers.roster.notes["waiting"][self._active]]
        for who in (self.thinkers.by_urgency(waiting) if len(waiting) > 1 else waiting).tolist():
            if who in board.under_way:
                continue
            if (model := board.model_of(who)) is None:
                # It was waiting for a model that this world, loaded from a save, does not have.
                self._receive(who, self._by_rules(who).model_dump())
            elif not board.has_room(clock.now, clock.dt):
                self._quiet_until = -math.inf
                break
            elif (pause := board.open_from(model) - time.monotonic()) > (_LONGEST_WAIT if board.wait else 0):
                self._quiet_until = min(self._quiet_until, board.open_from(model))
            else:
                time.sleep(max(pause, 0))
                self._place(who, model)
        return board.calls > calls

    def _place(self, who: int, model: Model) -> None:
        now, common = self._clock.now, self._engine.common
        try:
            question = self.question(who)
        except Exception as error:  # The model's own count_tokens has failed.
            common.faults.add(f"the prompt of {common.names.of[who]!r}", common.names.of[who], error)
            self._receive(who, {"asked": now, "model": label_of(model), "verdict": "failed"})
        else:
            self.switchboard.place(who, model, question, now)

    def _collect(self) -> None:
        for call in self.switchboard.ended():
            self._quiet_until = -math.inf
            if call.wanted:
                self._receive(call.who, call.result)

    def _receive(self, who: int, result: dict[str, Any]) -> None:
        try:
            delivery = Delivery.of(result)
        except WittingError as error:  # It comes from a recording that has been tampered with.
            delivery = Delivery(asked=self._clock.now, model="unknown", verdict="invalid", error=str(error))
        self._note(REPLY, who, result)
        self._deliver(who, delivery)

    def _deliver(self, who: int, delivery: Delivery) -> None:
        engine = self._engine
        if delivery.reply and delivery.reply.memory:
            self._feel(who)
        entry = self.thinkers.deliver(who, engine.decision.system_of(who), delivery, who in self._active)
        engine.truth.events.emit("thought", engine.common.names.of[who], entry.target, words=str(entry))

    def _note(self, kind: str, who: int, keywords: dict[str, Any]) -> None:
        engine = self._engine
        keywords = {"name": engine.common.names.of[who], **keywords}
        if journal := engine.world._journal:
            journal.note(kind, keywords)
        if engine.tape is not None and not engine.tape.playing:
            engine.tape.add(Input(self._clock.ticks, kind, keywords))

    def view(self, who: int) -> "ThinkerView | None":
        return ThinkerView(self, who) if self.thinkers.roster.has(who) else None

    def metrics(self) -> dict[str, float]:
        roster = self.thinkers.roster
        if not len(ids := roster.members):
            return {}
        replies = zip(VERDICTS, roster.verdicts[ids].sum(axis=0).tolist(), strict=True)
        fates = zip(FATES, self._knowledge.advice.tally(ids).tolist(), strict=True)
        found = {f"thoughts_{verdict}": count for verdict, count in replies}
        found |= {f"directives_{fate}": count for fate, count in fates}
        return found | {"model_calls": self.switchboard.calls}

    def state(self, count: int) -> State | None:
        return self.thinkers.state(count) | {"history": self.switchboard.state()} if self._used else None

    def restore(self, state: State, count: int) -> None:
        self._used = True
        self.thinkers.restore(state, count)
        self.switchboard.restore(state["history"], self._engine.plugins.functions)

    def share_with(self, twin: "Thinking") -> None:
        self.thinkers.share_with(twin.thinkers)
        self.switchboard.share_with(twin.switchboard)


class ThinkerView:
    """A character's Thinker, as the host reads it. Reading changes nothing."""

    def __init__(self, thinking: Thinking, who: int) -> None:
        self._thinking, self._who = thinking, who

    def __repr__(self) -> str:
        return f"<Thinker: {self.diagnostics.model}>"

    @property
    def settings(self) -> Thinker:
        habits = self._thinking.thinkers.roster.settings_of(self._who)
        return Thinker(**dict(habits), model=self._thinking.switchboard.own.get(self._who))

    @property
    def notebook(self) -> list[Thought]:
        """Its last hundred thoughts, oldest first."""
        return self._thinking.thinkers.notebook(self._who)

    @property
    def diagnostics(self) -> Diagnostics:
        model = self._thinking.switchboard.model_of(self._who)
        return self._thinking.thinkers.diagnostics(
            self._who, rules.RULES if model is None else label_of(model)
        )

    @property
    def prompt(self) -> Prompt:
        """What a model would be asked now."""
        return self._thinking.question(self._who).prompt
