"""The search for leaks: which trials to run, and tracing each difference to the one thing that caused it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice, product

from witting.core.names import Name
from witting.study.audit.changes import CHANGES, SURE_TO_HIDE, memories
from witting.study.audit.choices import Choice, Observer
from witting.study.audit.report import Finding
from witting.study.audit.rig import STRANGER, Rig, spread_out, stand_by
from witting.study.audit.scene import Aspect
from witting.study.audit.survey import Survey
from witting.study.audit.trials import MOST_LASTING, Leak, Run, Trial
from witting.world import World

#: Lasting changes start at this many ticks. In a long run, each is followed for a window of ticks.
STARTS, WINDOW = 4, 100
#: Characters are spared in at most this many groups.
_GROUPS = 4
#: For each kind of change, about this many decisions of the minds that hold the world are tried.
_MOMENTS = 600
_MOST_SHOWN = 3
#: The default number of lasting trials is ``_WORK`` over that of one: its ticks, times the world's size.
_WORK, _OVERHEAD, _MOST_TRIALS = 1_500_000, 40, 5 * len(CHANGES)
#: Among many things, changing all is soon noticed, so every other round changes only a few.
_MANY, _FEW = 16, 2


class Fairness:
    """Tests the ``watched`` characters. A suspect is one whose mind was seen to read from the world."""

    def __init__(self, rig: Rig, survey: Survey, ticks: int, watched: list[Name]) -> None:
        world = survey.trail.world
        self._rig, self._ticks, self._reached, self._dt = rig, ticks, dict(survey.reached), world.dt
        self._built_in = {name for name in watched if isinstance(survey.minds[name], str)}
        self._size, self._forkable = len(world.names), not rig.runs_user_code(world)
        self._first = 0, 0.0
        self._baseline: dict[Name, dict[int, Choice]] = {name: {} for name in watched}
        self._open = list(watched)
        self.compared: dict[Name, set[int]] = {name: set() for name in watched}
        self.findings: list[Finding] = []
        self._whole = ticks <= STARTS * WINDOW
        last = ticks - (math.ceil(ticks / STARTS) if self._whole else WINDOW)
        self._starts = spread_out(list(range(last + 1)), STARTS)
        self._from_the_start = False

    def start_over(self) -> None:
        """For a world that does not repeat, in which not even the ticks before a change are sure to agree."""
        self._from_the_start, self._whole, self._forkable = True, True, False
        self._rig.shortcuts.clear()
        for choices in self._baseline.values():
            choices.clear()
        world = self._rig.build()
        self.watch(world)
        for _ in range(self._ticks):
            self._rig.step(world)

    def watch(self, world: World) -> None:
        """Take the baseline from this world as it runs."""
        self._first = first, _ = world.ticks, world.time
        observer, windows = Observer(world), [self._window(start) for start in self._starts]

        @contextmanager
        def around(name: Name, who: int) -> Iterator[None]:
            tick = world.ticks - first
            if name in self._reached or any(tick in window for window in windows):
                with observer.deciding(who, name in self._reached) as self._baseline[name][tick]:
                    yield
            else:
                yield

        stand_by(world, self._baseline, around)

    def before_step(self, world: World) -> None:
        """With none of the user's code in a world, a fork is as good as a new build, and saves the steps."""
        if self._forkable and (steps := world.ticks - self._first[0]) in self._starts:
            self._rig.shortcuts[steps] = world.fork()

    def _window(self, start: int) -> range:
        last = self._ticks if self._whole else min(start + WINDOW, self._ticks)
        return range(1 if self._from_the_start else start + 1, last + 1)

    def decided(self, name: Name) -> bool:
        return bool(self._baseline[name])

    def search(self, budget: int | None, excused: set[Name | None]) -> None:
        """Run the trials. ``budget`` bounds those with lasting changes; the ``excused`` do not repeat."""
        self._open = [name for name in self._open if name not in excused and self.decided(name)]
        self._question_suspects()
        if budget is None:
            length = min(self._ticks, WINDOW) if self._forkable else self._ticks
            budget = _WORK // (max(length, 1) * (_OVERHEAD + self._size))
            budget = min(max(budget, len(CHANGES)), _MOST_TRIALS)
        for trial in islice(self._lasting(self._groups()), budget):
            self._run(trial)
        for name in list(self._open):
            self._make_sure_of(name)

    def _make_sure_of(self, name: Name) -> None:
        """One who has not been compared yet, as when it came late, gets trials of its own."""
        for tick, change in product(spread_out(list(self._baseline[name]), STARTS), SURE_TO_HIDE):
            if self.compared[name] or name not in self._open:
                return
            sensed = self._sensed([name], tick - 1, patient=False)
            self._run(Trial(change, [name], self._window(tick - 1), tick - 1, sensed))

    def _groups(self) -> list[list[Name]]:
        """Beside minds of the user's own, the built-in ones share one group."""
        first = [name for name in self._open if name not in self._built_in] or self._open
        size, rest = math.ceil(len(first) / _GROUPS) or 1, [name for name in self._open if name not in first]
        return [first[index : index + size] for index in range(0, len(first), size)] + [rest] * bool(rest)

    def _question_suspects(self) -> None:
        suspects = [name for name in self._open if name in self._reached]
        each = max(_MOMENTS // max(len(suspects), 1), 2)
        moments = {name: dict(spread_out(list(self._reached[name].items()), each)) for name in suspects}
        for change in CHANGES:
            for group in [[name] for name in suspects] if change is memories else [suspects]:
                # One that is caught has acted otherwise, which may have cut the others' comparison short.
                while group := [name for name in group if name in self._open]:
                    if not self._run(Trial(change, group, range(1, self._ticks + 1), moments=moments)):
                        break

    def _lasting(self, groups: list[list[Name]]) -> Iterator[Trial]:
        """Every change from every start for every group, in an order whose any beginning is a fair mix."""
        pairs = [(group, start) for start in range(len(self._starts)) for group in groups]
        for turn in range(len(pairs)):
            for number, change in enumerate(CHANGES):
                group, index = pairs[(turn + number * (len(groups) + 1)) % len(pairs)]
                start = self._starts[index]
                if spared := [name for name in group if name in self._open]:
                    sensed = self._sensed(spared, start, patient=bool((index + number) % 2))
                    most = _FEW if turn % 2 and self._size > _MANY else MOST_LASTING
                    yield Trial(change, spared, self._window(start), start, sensed, most=most)

    def _sensed(self, spared: list[Name], start: int, patient: bool) -> set[Name]:
        """What to leave alone: what they sense next or, for a longer comparison, for a while."""
        ticks = range(start + 1, start + 1 + (min(WINDOW, self._ticks // STARTS + 1) if patient else 2))
        choices = (self._baseline[name].get(tick) for name in spared for tick in ticks)
        return {thing for choice in choices if choice for thing in choice.sensed}

    def _run(self, trial: Trial) -> bool:
        """Returns whether anyone was caught."""
        run = Run(self._rig, self._baseline, trial)
        for name, ticks in run.compared.items():
            self.compared[name] |= ticks
        for name, leak in run.leaks.items():
            self.findings.append(self._trace(trial, name, leak))
            self._open.remove(name)
        return bool(run.leaks)

    def _trace(self, trial: Trial, name: Name, leak: Leak) -> Finding:
        """Halve the changes for as long as the decision still differs."""
        trial = replace(trial, ticks=range(trial.ticks.start, leak.tick + 1))

        def again(only: list[Aspect] | None) -> Leak | None:
            narrowed = replace(trial, only=None if only is None else set(only))
            return Run(self._rig, self._baseline, narrowed).leaks.get(name)

        if again([]) or again(None) != leak:
            text = f"{name!r} does not repeat: {self._when(leak.tick)} it chose two ways on the same inputs."
            return Finding("unrepeatable", name, self._first[0] + leak.tick, text)
        causes = leak.changed
        while half := len(causes) // 2:
            for part in (causes[:half], causes[half:]):
                if narrower := again(part):
                    causes, leak = part, narrower
                    break
            else:
                break
        return self._describe(name, leak, causes)

    def _describe(self, name: Name, leak: Leak, causes: list[Aspect]) -> Finding:
        usual = self._baseline[name][leak.tick]
        what = " or ".join(words.format(repr(thing)) for thing, words in causes[:_MOST_SHOWN])
        if len(causes) > _MOST_SHOWN:
            what += f" or {len(causes) - _MOST_SHOWN:,} other changes"
        if usual.intent != leak.choice.intent:
            effect = f"It chose {usual.intent}, but with that changed, {leak.choice.intent}."
        elif usual.state != leak.choice.state:
            effect = "With that changed, it wrote something else in me.state."
        else:
            effect = "With that changed, it used the world to give itself other facts or another pose."
        when = self._when(leak.tick)
        text = f"{name!r} cheats: {when} it knew {what or 'something'} without sensing it. {effect}"
        things = tuple(dict.fromkeys(thing for thing, _ in causes if thing != STRANGER))
        return Finding("leak", name, self._first[0] + leak.tick, text, things)

    def _when(self, tick: int) -> str:
        return f"at tick {self._first[0] + tick:,} ({self._first[1] + tick * self._dt:g} s)"
