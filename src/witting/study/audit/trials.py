"""Trials: the run again with something hidden changed, compared with the first decision by decision."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from witting.core.names import Name
from witting.study.audit.changes import Change
from witting.study.audit.choices import Choice, Observer
from witting.study.audit.passes import Passes
from witting.study.audit.rig import STRANGER, Rig, stand_by
from witting.study.audit.scene import Aspect, Scene
from witting.world import World

#: By character and tick, counted from the start of the audit. A character that did not decide has none.
Baseline = Mapping[Name, Mapping[int, Choice]]
#: How many things of a kind are changed at once: for good, and for one decision.
MOST_LASTING, MOST_FLEETING = 256, 24


class Leak(NamedTuple):
    tick: int
    choice: Choice
    changed: list[Aspect]


@dataclass(frozen=True)
class Trial:
    """The ``spared`` characters are compared in ``ticks``, each until its inputs differ.

    The change is made for good once ``start`` steps are taken, to what is not in ``sensed``. Or it is made
    just for the decisions that ``moments`` lists, after the senses have run, so that no input differs.
    Each of those comes with what the mind looked up in it.
    """

    change: Change
    spared: list[Name]
    ticks: range
    start: int | None = None
    sensed: Collection[Name] = ()
    moments: Mapping[Name, Mapping[int, Collection[Name]]] = field(default_factory=dict)
    most: int = MOST_LASTING
    only: Collection[Aspect] | None = None


class Run:
    """One trial, carried out."""

    def __init__(self, rig: Rig, baseline: Baseline, trial: Trial) -> None:
        self.compared: dict[Name, set[int]] = {name: set() for name in trial.spared}
        self.leaks: dict[Name, Leak] = {}
        self._baseline, self._trial, self._changed = baseline, trial, list[Aspect]()
        world, taken = rig.start(trial.start or 0)
        self._world = world
        #: All that has been changed for one decision or another of each character, which may act on it later.
        self._ever: dict[Name, dict[Aspect, None]] = {name: {} for name in trial.spared}
        self._observer, self._passes, self._tick = Observer(world), Passes(world), 0
        #: Those whose inputs have been the same so far, and those of them who have decided in this tick.
        self._alike, self._decided = set[Name](), set[Name]()
        stand_by(world, self._alike, self._deciding)
        for self._tick in range(taken + 1, trial.ticks.stop):
            if self._tick == trial.ticks.start:
                self._alike.update(trial.spared)
            if self._tick - 1 == trial.start and not self._change_for_good(world):
                break
            self._decided.clear()
            self._passes.before_step()
            if not rig.try_step(world):
                break
            self._alike -= {name for name in self._alike - self._decided if self._tick in baseline[name]}
            if self._tick >= trial.ticks.start and not self._alike:
                break

    def _change_for_good(self, world: World) -> bool:
        trial = self._trial
        scene = Scene(world, trial.spared, trial.sensed, trial.most, trial.only)
        if scene.spared:
            trial.change(scene)
        self._changed = scene.changed
        return bool(scene.changed) or trial.only is not None

    @contextmanager
    def _deciding(self, name: Name, who: int) -> Iterator[None]:
        tick, changed = self._tick, self._changed
        usual = self._baseline[name].get(tick)
        self._decided.add(name)
        with self._observer.deciding(who, bool(usual and usual.meddling)) as choice, ExitStack() as undoing:
            alike = usual is not None and usual.inputs == choice.inputs
            if alike and tick in self._trial.moments.get(name, ()):
                changed = self._change_for_now(name, who, undoing)
                self._ever[name] |= dict.fromkeys(changed)
            yield
        if usual is None or not alike:
            self._alike.discard(name)
        elif not usual.agrees(choice):
            self.leaks[name] = Leak(tick, choice, list(self._ever[name]) or changed)
            self._alike.discard(name)
        if alike and any(thing != STRANGER and thing not in choice.sensed for thing, _ in changed):
            self.compared[name].add(tick)

    def _change_for_now(self, name: Name, who: int, undoing: ExitStack) -> list[Aspect]:
        """No callback or act meets it, so it alone may alter what stands from an earlier look.

        Were that to last, a guard that grabs at the thing would learn of a miss, and not by its inputs.
        """
        events = self._world._engine.truth.events
        undoing.callback(setattr, events, "wanted", events.wanted)
        events.wanted = {}
        favoured = self._trial.moments[name][self._tick]
        perceived, glimpsed = self._passes.perceived(who), self._passes.glimpsed(who)
        sensed, unnoticed, only = perceived | glimpsed, glimpsed - perceived, self._trial.only
        scene = Scene(self._world, [name], sensed, MOST_FLEETING, only, undoing, favoured, unnoticed)
        self._trial.change(scene)
        return scene.changed
