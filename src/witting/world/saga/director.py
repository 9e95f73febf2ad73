"""Runs a saga's beats, at the end of each step and as soon as the player chooses."""

import copy
import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import State, stored
from witting.core.errors import SaveError, WittingError, unknown
from witting.core.names import Name
from witting.core.predicates import BELIEF
from witting.core.streams import draw_bits, streams
from witting.explain.memories import WhyBelieves
from witting.memory.episode import Citation
from witting.world import inner
from witting.world.handles import Entity
from witting.world.saga.conditions import applies
from witting.world.saga.narrator import Narrator
from witting.world.saga.playing import Play
from witting.world.saga.records import Life, Line, Offer, Progress
from witting.world.saga.settings import HERO, Choice, Saga, Step

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: Scenes that lead round in a circle, with no wait, get this many beats in a step.
_MOST_BEATS, _MOST_CHOICES = 1000, 200
#: How likely a choice is that serves no drive, beside one that serves a full drive by 1.
_WHIM = 0.08
_NAMING = ("name", "listener", "subject", "target")


class Director:
    def __init__(self, engine: "Engine", saga: Saga) -> None:
        self.engine, self.saga = engine, saga
        self.progress = Progress(next(iter(saga.scenes)))
        self._narrator = Narrator(self)
        self._stream = streams(engine.common.seed, [saga.title], "saga")

    def named(self, name: Name) -> Name:
        return self.progress.lives[-1].name if name == HERO else name

    def find(self, name: Name) -> Entity | None:
        things, who = self.engine.truth.things, self.engine.common.names.find(self.named(name))
        return Entity(self.engine, who) if things.exists(who) else None

    @property
    def hero(self) -> Entity | None:
        return self.find(HERO)

    def legend(self) -> list[WhyBelieves]:
        """The tales that the teller holds, in the order of what they tell of."""
        teller = None if self.saga.teller is None else self.find(self.saga.teller)
        beliefs = teller.beliefs() if teller else []
        held = [teller.why_believes(each.identifier) for each in beliefs if teller and each.held]
        tales = [(each.memory.episode.time, each.memory.episode.number, each) for each in held if each.memory]
        return [tale for *_, tale in sorted(tales, key=lambda each: each[:2])]

    def play(self) -> Play:
        return Play(self)

    def overhear(self, kind: str, name: Name, data: dict[str, Any]) -> None:
        if self.progress.scene is not None and name == self.named(HERO):
            self._narrator.overhear(kind, data)

    # Going on

    def step(self) -> None:
        """A choice that has stood open past the saga's ``patience`` is made by the hero's drives."""
        progress = self.progress
        if progress.offers and not progress.wait:
            self.choose(self._whim())
        elif progress.scene is not None:
            progress.wait = max(progress.wait - 1, 0)
            self.run()

    def run(self) -> None:
        """Take beats until one has to wait, for the world or for the player."""
        progress = self.progress
        for _ in range(_MOST_BEATS):
            if progress.scene is None or progress.wait or progress.offers:
                return
            beats = self.saga.scenes[progress.scene]
            if progress.beat >= len(beats):
                progress.scene = None
                return
            beat, progress.beat = beats[progress.beat], progress.beat + 1
            if applies(self, beat):
                self._take(beat)
                if step := next((each for each in beat.first if applies(self, each)), None):
                    self._take(step)
                if choices := [each for each in beat.choose if applies(self, each)]:
                    words = self._narrator.worded
                    progress.offers = [
                        Offer(each.key, words(each.label), words(each.hint)) for each in choices
                    ]
                    progress.wait = self.saga.patience

    def _choices(self) -> dict[str, Choice]:
        progress = self.progress
        written = self.saga.scenes[progress.scene or ""][progress.beat - 1].choose if progress.offers else []
        return {each.key: each for each in written if any(offer.key == each.key for offer in progress.offers)}

    def choose(self, key: Any) -> None:
        progress, choices = self.progress, self._choices()
        if not choices:
            raise WittingError(
                "the saga is over" if progress.scene is None else "no choice is open; take a step"
            )
        if not isinstance(key, str) or key not in choices:
            raise unknown("choice", key, choices)
        label = next(offer.label for offer in progress.offers if offer.key == key)
        progress.offers, progress.fresh, life = [], 0, progress.lives[-1]
        life.choices = [*life.choices[1 - _MOST_CHOICES :], key]
        self._narrator.add(Line("choice", label))
        self._take(choices[key])
        self.run()

    def _whim(self) -> str:
        body, choices = self.hero.body if self.hero else {}, self._choices()
        served = [
            sum(body.get(name, 0) * max(by, 0) for name, by in each.serves.items())
            for each in choices.values()
        ]
        chances = np.cumsum(np.add(served, _WHIM))
        luck = draw_bits(self._stream, 0) * 2.0**-53 * chances[-1]
        return list(choices)[int(chances[:-1].searchsorted(luck, "right"))]

    def _take(self, step: Step) -> None:
        progress = self.progress
        with self._reporting():
            self._narrator.tell(step)
            for action in step.do:
                self.act(action)
            if hero := self.hero:
                self._befall(hero, step)
            self._narrator.show(step)
        progress.lives[-1].marks |= step.mark
        progress.wait = step.wait
        if step.go:
            progress.scene, progress.beat = step.go, 0
        if step.rebirth:
            self.engine.truth.count("lives", 1)
            if len(progress.lives) < self.saga.lives:
                with self._reporting():
                    self.be_born()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """What fails, as when a thing has been removed, is raised after the step, and the story goes on."""
        where = f"beat {self.progress.beat} of the saga's {self.progress.scene}"
        try:
            yield
        except WittingError as error:
            self.engine.common.faults.add(where, None, error)

    def act(self, action: dict[str, dict[str, Any]]) -> None:
        for name, given in action.items():
            keywords = {key: self.named(each) if key in _NAMING else each for key, each in given.items()}
            if name == "set" and not self.saga.inherit and given.get("name") != HERO:
                self._note_undo(keywords)
            getattr(self.engine.world, name)(**keywords)

    def _note_undo(self, keywords: dict[str, Any]) -> None:
        undo, thing = self.progress.undo, self.engine.world[keywords["name"]]
        for key in keywords:
            noted = any(each[:2] == [thing.name, key] for each in undo)
            if key in self.engine.common.predicates and not noted:
                undo.append([thing.name, key, thing.get(key)])

    def _befall(self, hero: Entity, step: Step) -> None:
        engine, site = self.engine, self.saga.site
        if step.become:
            changes = {
                key: getattr(step.become, key) for key in step.become.model_dump(exclude_defaults=True)
            }
            # These three say how a psyche begins, and would be taken up again if they were kept.
            begun: dict[str, Any] = {"emotion": None, "beliefs": [], "state": "start"}
            engine.world.set(hero.name, psyche=dict(hero.psyche or {}) | begun | changes)
        if step.experience:
            hero.experience(step.experience, site)
        if step.feel or step.doubt or step.believe or step.cue or step.remember or step.then:
            now, event = engine.common.clock.now / SECOND, step.remember.event if step.remember else ""
            cause = Citation(site, "event", event, now, "lived", (hero.name,))
            inner.inner_self(engine, hero._who).react(step, site, "the story", (cause,))
            inner.announce(engine)
        if step.serves:
            levels = {name: min(max(hero.body.get(name, 0) - by, 0), 1) for name, by in step.serves.items()}
            engine.world.set(hero.name, body=levels)
        if step.recite and self.saga.inherit and len(lives := self.progress.lives) > 1:
            for tale in self.legend():
                if tale.memory and tale.memory.episode.subject == lives[-2].name:
                    engine.world.tell(tale.character, hero.name, tale.belief.identifier, BELIEF, private=True)

    # Lives

    def be_born(self) -> None:
        """Begin a life, with what the last one leaves it."""
        saga, progress, engine = self.saga, self.progress, self.engine
        forebear = self.hero if progress.lives else None
        if progress.lives:
            progress.lives[-1] = self.life_now()
        name = saga.name_of(len(progress.lives) + 1)
        hero = engine.world.add(name, **{"psyche": {}} | saga.hero)
        progress.lives.append(Life(name))
        progress.scene, progress.beat = next(iter(saga.scenes)), 0
        if forebear and saga.inherit:
            engine.knowledge.episodes.bequeath(forebear._who, hero._who)
            engine.knowledge.beliefs.bequeath(forebear._who, hero._who, saga.inherited_strength)
        if forebear:
            engine.world.remove(forebear.name)
        for thing, key, value in progress.undo:
            if thing in engine.world:
                engine.world.set(thing, **{key: value})

    def life_now(self) -> Life:
        """The present life, with the lens, emotion and site as they stand."""
        life, hero, site = copy.deepcopy(self.progress.lives[-1]), self.hero, self.find(self.saga.site)
        if hero:
            life.emotion = hero.emotion
            life.lens = hero.lens.shares if self.engine.knowledge.with_psyches().culture.voices else {}
        if site:
            attributes = {key: site.get(key) for key in self.engine.common.predicates.names[1:]}
            life.site = {key: value for key, value in attributes.items() if value is not None}
        life.shapes = [index for index, shape in enumerate(self.saga.picture) if applies(self, shape)]
        return life

    def state(self) -> State:
        # As a list of one, so that the keys of marks are no part of the state's own.
        return {
            "saga": self.saga.text,
            "progress": [dataclasses.asdict(self.progress)],
            "stream": self._stream,
        }

    @classmethod
    def restored(cls, engine: "Engine", state: State) -> "Director":
        director = cls(engine, Saga.from_text(state["saga"]))
        director.progress = Progress.of(state["progress"][0])
        if not director.progress.lives or director.progress.scene not in (None, *director.saga.scenes):
            raise SaveError("its saga stands in no scene or life")
        director._stream = stored(state, "stream", director._stream, 1)
        return director
