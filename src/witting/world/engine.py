"""The parts of a world, and the step that runs them in order."""

from typing import TYPE_CHECKING, Any

import numpy as np

from witting.acts.arbiter import Arbiter
from witting.acts.handling import catch
from witting.core.clock import SECOND
from witting.core.common import Common
from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.core.intents import KINDS
from witting.core.names import Name
from witting.core.senses import SENSES, Nearby
from witting.minds.knowledge import Knowledge
from witting.minds.steering import take_outcomes
from witting.truth.fire import Fires
from witting.truth.heat import Heat, chill
from witting.truth.regrowth import Regrowth
from witting.truth.truth import Truth
from witting.world import cast, inner
from witting.world.adapters import FunctionAct
from witting.world.crowds import Intents
from witting.world.decision import Decision
from witting.world.habitat import Habitat
from witting.world.journal import Tape
from witting.world.perception import Perception
from witting.world.plugins import OwnAct, Plugins, marked, name_of
from witting.world.script import Script, act_in_play
from witting.world.talk import Talk
from witting.world.using import Drop, Get, Use
from witting.world.vicinity import Vicinity

if TYPE_CHECKING:
    from witting.world.game.referee import Referee
    from witting.world.nature import Nature
    from witting.world.saga.director import Director
    from witting.world.thinking import Thinking
    from witting.world.world import World

#: The systems that can be switched, in the order that they run, and whether each starts on.
SYSTEMS = {
    "script": True,
    "fire": False,
    "conduction": False,
    "regrowth": True,
    "fields": True,
    "bodies": True,
}
SYSTEMS |= {"perception": True, **dict.fromkeys(SENSES, True)}
SYSTEMS |= {"memory": True, "psyche": True, "minds": True, "acts": True, "gossip": True, "saga": True}


class Engine:
    """``World`` is its public face. ``dt`` is the default step, in microseconds."""

    def __init__(self, world: "World", common: Common, dt: float, move: bool, heat: Heat) -> None:
        self.world, self.common, self.dt, self.move = world, common, dt, move
        self.truth = Truth(common, heat)
        self.fires = Fires(self.truth)
        self.regrowth = Regrowth(self.truth)
        self.knowledge = Knowledge(common)
        self.talk = Talk(self.truth, self.knowledge)
        self.perception = Perception(self.truth, self.knowledge, self.talk)
        self.decision = Decision(self.truth, self.knowledge)
        self.arbiter = Arbiter(self.truth, self.knowledge, move)
        self.thinking: Thinking | None = None
        self.nature: Nature | None = None
        self.tape: Tape | None = None
        self.habitat: Habitat = Habitat(self)
        self.arbiter.acts |= {"use": Use(self), "get": Get(self), "drop": Drop(self)}
        self.vicinity = Vicinity(common, self.truth.things)
        self.script = Script()
        self.saga: Director | None = None
        self.game: Referee | None = None
        self.plugins = Plugins()
        self.on = dict(SYSTEMS)
        self.stepping = False
        self._characters: tuple[int, list[Name]] = -1, []

    def step(self, dt: float) -> Intents:
        self.check_between_steps("step")
        clock, truth, on, decision = self.common.clock, self.truth, self.on, self.decision
        clock.advance(dt)
        self.stepping = True
        try:
            if on["script"] and self.script.cues:
                self._run_script()
            self._environment(clock.dt / SECOND)
            if self.knowledge.advice.steering:
                take_outcomes(self.knowledge)
            if self.knowledge.advice.next_end < clock.now:
                self.knowledge.advice.lapse()
            if minded := len(decision.actors):
                decision.lapse_orders()
                if on["minds"]:
                    decision.run(True, self.perception.senses.get(Nearby.keyword))
            sounds = truth.take_sounds()
            if on["perception"]:
                self.perception.run(sounds, on)
            self.knowledge.facts.air.clear()
            if self.nature:
                self.nature.after_senses()
            if self.knowledge.psyches and on["psyche"]:
                inner.react(self)
            if minded:
                self._act()
            if self.nature:
                self.nature.after_acts()
            if on["gossip"]:
                self.talk.gossip()
            if self.thinking and on["minds"]:
                self.thinking.run()
            if self.knowledge.psyches:
                inner.conclude(self)
            intents = Intents(self, decision.actors)
            if self.saga and on["saga"]:
                self.saga.step()
            if self.game and on["script"]:
                self.game.step()
        finally:
            self.stepping = False
        truth.events.deliver(self.common.faults)
        self.common.faults.raise_first()
        return intents

    def with_thinking(self) -> "Thinking":
        from witting.world.thinking import Thinking

        self.thinking = self.thinking or Thinking(self)
        return self.thinking

    def with_nature(self) -> "Nature":
        from witting.world.nature import Nature

        self.nature = self.nature or Nature(self)
        return self.nature

    def _environment(self, seconds: float) -> None:
        truth, on = self.truth, self.on
        if on["fire"] or on["conduction"]:
            self.fires.advance(on["fire"], on["conduction"])
        if on["regrowth"]:
            self.regrowth.advance()
        if on["fields"] and truth.fields:
            truth.fields.advance(seconds)
        if on["bodies"] and truth.bodies.names:
            truth.bodies.advance(seconds)
            chill(truth.things, truth.bodies, truth.heat, truth.places, seconds)
        self.habitat.advance()
        if self.nature:
            self.nature.before_senses(seconds)

    def _act(self) -> None:
        truth, on, decision = self.truth, self.on, self.decision
        if on["minds"]:
            decision.run(False, self.perception.senses.get(Nearby.keyword))
        else:
            decision.idle()
        while self.knowledge.grabs:
            catch(truth, self.knowledge, self.knowledge.grabs.pop(0))
        if self.knowledge.psyches and on["psyche"]:
            self.knowledge.psyches.machine.take_news()
        while self.knowledge.news:
            truth.announce(*self.knowledge.news.pop(0))
        if on["acts"]:
            truth.things.moves += 1
            self.arbiter.run(decision.actors)
        decision.note()
        if truth.touches:
            touches, truth.touches = truth.touches, []
            if on["perception"] and on["memory"]:
                self.perception.feel(touches)

    def _run_script(self) -> None:
        for cue in self.script.due(self.common.clock.now):
            if self.game:
                act_in_play(self.world, f"the script's {cue.action}", cue.action, cue.keywords)
                continue
            try:
                getattr(self.world, cue.action)(**cue.keywords)
            except WittingError as error:
                self.common.faults.add(f"the script's {cue.action} at {cue.time / SECOND:g} s", None, error)

    def check_between_steps(self, doing: str) -> None:
        if self.stepping:
            raise WittingError(
                f"a world cannot {doing} in the middle of a step; do it from an event's callback"
            )

    def use(self, plugins: Any) -> None:
        """Take in plugins, and the acts among them."""
        found = Plugins(plugins)
        acts = {
            name_of(each): (each, mark)
            for each in found.functions.values()
            if isinstance(mark := marked(each), OwnAct)
        }
        for name in acts.keys() & set(KINDS):
            raise WittingError(f"{name!r} is a built-in act; give yours another name")
        self.plugins.add(found)
        kinds = self.knowledge.agenda.kinds
        for name, (function, settings) in acts.items():
            self.arbiter.acts[name] = FunctionAct(self, function, settings)
            if name not in kinds:
                kinds.append(name)

    def change(self, ids: Array, given: dict[str, Any], count: int | None) -> None:
        cast.change(self, ids, given, count)

    def place(self, ids: Array, at: Any, facing: Any) -> None:
        cast.place_crowd(self, ids, at, facing)

    @property
    def characters(self) -> list[Name]:
        things = self.truth.things
        if self._characters[0] != things.revision:
            names = self.common.names.of
            self._characters = (
                things.revision,
                [names[i] for i in np.flatnonzero(things.traits["character"]).tolist()],
            )
        return self._characters[1]
