"""The arbiter: it checks every intent, and hands those that are possible to their acts."""

import math
from typing import Any

import numpy as np

from witting.acts.act import Act
from witting.acts.consuming import Consume
from witting.acts.crossing import PlacesWalk
from witting.acts.handling import Inspect
from witting.acts.pacing import RoomsWalk
from witting.acts.planning import Plans
from witting.acts.simple import Face, MakeSound, OpenOrClose, Wait, turn
from witting.acts.speaking import Speak
from witting.acts.stepping import GridWalk
from witting.acts.striding import LevelWalk, check_reach
from witting.acts.walking import Walk
from witting.core.clock import SECOND
from witting.core.compile import Array, kernel, wide
from witting.core.intents import BLOCKED, DONE, FACE, FAILED, GO, NONE, OUTCOMES, UNDER_WAY
from witting.core.percepts import DOOR, PLACE
from witting.core.predicates import LOCATION, OPAQUE
from witting.memory.ledger import Ledger
from witting.memory.recall import recall
from witting.minds.knowledge import Knowledge
from witting.space.sightlines import blocker
from witting.truth.shapes import blockers
from witting.truth.truth import Truth

#: By the number of dimensions.
_WALKS: dict[int, type[Walk]] = {0: PlacesWalk, 2: GridWalk, 3: LevelWalk}


class Arbiter:
    """``acts`` are by kind. They run in the order of the kinds, and each in order of id."""

    def __init__(self, truth: Truth, knowledge: Knowledge, move: bool) -> None:
        self._truth, self._knowledge, self._agenda, self._move = truth, knowledge, knowledge.agenda, move
        self.plans = Plans(knowledge)
        simple: dict[str, Any] = {
            "wait": Wait,
            "face": Face,
            "open": OpenOrClose,
            "close": OpenOrClose,
            "sound": MakeSound,
            "consume": Consume,
            "tell": Speak,
            "share": Speak,
            "inspect": Inspect,
            "rest": Wait,
        }
        self.acts: dict[str, Act] = {kind: act(truth, knowledge) for kind, act in simple.items()}
        space = truth.common.space
        walk = RoomsWalk if space.axes > space.dims else _WALKS[space.dims]
        self.acts["go"] = walk(truth, knowledge, self.plans, move)

    def run(self, ids: Array) -> None:
        """Carry out these characters' intents."""
        truth, agenda = self._truth, self._agenda
        self.plans.fit(len(truth.common.names))
        before = None
        if "outcome" in truth.events.wanted:
            before = agenda.outcome[ids], self.plans.walk["walked"][ids]
        first, holders = np.zeros(len(agenda.kinds) + 2, np.int64), np.empty_like(ids)
        _group(ids, agenda.intent, agenda.outcome, first, holders)
        bounds = first.tolist()
        for kind in range(NONE + 1, len(bounds) - 2):
            if bounds[kind] < bounds[kind + 1]:
                act = self.acts[agenda.kinds[kind]]
                if len(allowed := self.check(act, holders[bounds[kind] : bounds[kind + 1]])):
                    act.perform(allowed)
        if bounds[NONE + 1] < len(ids):
            seconds = truth.common.clock.dt / SECOND
            turn(
                ids,
                agenda.intent,
                self.plans.heading,
                truth.things.traits,
                agenda.outcome,
                seconds,
                self._move,
            )
        if before is not None:
            self._announce_all(ids, *before)

    def _announce_all(self, ids: Array, before: Array, walked: Array) -> None:
        """Each thing done is announced. Staying arrived, turned, blocked or failed is announced once."""
        outcome, kind = self._agenda.outcome[ids], self._agenda.intent["kind"][ids]
        idle = ((kind == GO) | (kind == FACE)) & (self.plans.walk["walked"][ids] == walked)
        for who in ids[(outcome != UNDER_WAY) & ((outcome != before) | (outcome == DONE) & ~idle)].tolist():
            self.announce(who)

    def announce(self, who: int) -> None:
        """Emit the event for a character's outcome."""
        agenda, names = self._agenda, self._truth.common.names.of
        intent, outcome = agenda.intent[who], OUTCOMES[agenda.outcome[who]]
        target = names[intent["target"]] if intent["target"] >= 0 else None
        self._truth.events.emit(
            "outcome", names[who], target, kind=agenda.kinds[intent["kind"]], outcome=outcome
        )

    def check(self, act: Act, ids: Array) -> Array:
        """Fail the intents that cannot be carried out, and return the holders of the others."""
        truth, agenda, facts = self._truth, self._agenda, self._knowledge.facts
        if act.aims:
            intents = agenda.intent
            if not len(aiming := ids[(intents["to"][ids] < 0) | intents["aimed"][ids]]):
                return ids
            found, now = facts.room_to_recall(aiming), truth.common.clock.now
            _aim(facts.ledger, aiming, intents, truth.things.look, now, found, agenda.outcome)
        elif act.reach is not None:
            truth.things.settle()
            ids = self._unconfined(ids) if len(truth.things.held) else ids
            self._fail_beyond(act.reach, ids)
        else:
            return ids
        return ids.compress(agenda.outcome[ids] == UNDER_WAY)

    def _fail_beyond(self, reach: float, ids: Array) -> None:
        truth, agenda, space = self._truth, self._agenda, self._truth.common.space
        if space.dims == 3:
            geo = space.geometry
            opaque = blockers(truth.things, OPAQUE, geo)
            check_reach(ids, agenda.intent, truth.things.look, geo, opaque, float(reach), agenda.outcome)
        else:
            walls = truth.doors.opaque if space.dims else np.zeros((0, 0), np.uint8)
            reach = reach * space.cell_size if space.dims else math.inf
            _check_reach(ids, agenda.intent, truth.things.look, walls, reach, agenda.outcome)

    def _unconfined(self, ids: Array) -> Array:
        """Block those who are shut in, unless they act on what holds them. Returns the others."""
        things, agenda = self._truth.things, self._agenda
        for who in ids[things.look["shows"][ids] == 0].tolist():
            if not things.encloses(int(agenda.intent["target"][who]), who):
                agenda.outcome[who] = BLOCKED
        return ids.compress(agenda.outcome[ids] != BLOCKED)


@kernel
def _group(ids: Array, intents: Array, outcome: Array, first: Array, holders: Array) -> None:
    """Clear the outcomes, and sort by kind: those with kind ``k`` are ``holders[first[k]:first[k + 1]]``."""
    for who in ids:
        outcome[who], intents[who].next = UNDER_WAY, -1
        first[intents[who].kind + 2] += 1
    for kind in range(2, len(first)):
        first[kind] += first[kind - 1]
    for who in ids:
        holders[first[intents[who].kind + 1]] = who
        first[intents[who].kind + 1] += 1


@kernel
def _aim(
    ledger: Ledger, ids: Array, intents: Array, look: Array, now: int, found: Array, outcome: Array
) -> None:
    """Point each intent at where its target is believed to be. Places and doors are on everyone's map."""
    for who in ids:
        intent = intents[who]
        if intent.target < 0:
            outcome[who] = FAILED if math.isnan(intent.facing) or intent.kind == GO else UNDER_WAY
            continue
        intent.aimed, intent.to = True, -1
        if intent.target < len(look) and look[intent.target].shows & (DOOR | PLACE):
            fixed = look[intent.target]
            intent.to, intent.x, intent.y, intent.z = fixed.spot, fixed.x, fixed.y, fixed.z
        elif recall(ledger, wide(who), wide(intent.target), 1 << LOCATION, now, found):
            intent.to, intent.x, intent.y, intent.z = found[0].spot, found[0].x, found[0].y, found[0].z
        else:
            outcome[who] = FAILED


@kernel
def _check_reach(
    ids: Array, intents: Array, look: Array, opaque: Array, reach: float, outcome: Array
) -> None:
    for who in ids:
        intent, own = intents[who], look[who]
        spot, x, y = intent.to, intent.x, intent.y
        if intent.target >= 0:
            spot = -1
            if intent.target < len(look) and look[intent.target].shows:
                spot, x, y = look[intent.target].spot, look[intent.target].x, look[intent.target].y
        near = spot == own.spot
        if opaque.size and spot >= 0:
            near = (x - own.x) ** 2 + (y - own.y) ** 2 <= reach * reach
            near = (
                near and blocker(opaque, own.spot & 0xFFFF, own.spot >> 16, spot & 0xFFFF, spot >> 16)[0] < 0
            )
        if not near:
            outcome[who] = FAILED
