"""The environment itself, with a row for each agent. PettingZoo's and Gymnasium's are views of it."""

import logging
import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from witting.bridges.learning import showing
from witting.bridges.learning.choices import Choices
from witting.bridges.learning.design import Design, find_agents
from witting.bridges.learning.doubts import idle_options
from witting.bridges.learning.moves import find_moves
from witting.bridges.learning.observing import Observer
from witting.bridges.learning.rewards import Purse, check_parties
from witting.bridges.learning.steering import Steering
from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import Name
from witting.scenario import Scenario
from witting.scenario.document import Document
from witting.scenario.learning import Learning, read_learning
from witting.study.origins import origin_of
from witting.world.world import World

Judge = Callable[[World, list[Name]], Any]


class Step(NamedTuple):
    """``terminated`` and ``truncated`` are true only in the step that ends an agent's episode."""

    observations: Array
    masks: Array
    rewards: Array
    terminated: Array
    truncated: Array


class ArrayEnv:
    """Rows are in the order of ``names``. ``live`` says whose episodes go on, and ``world`` is this one's."""

    def __init__(
        self,
        what: Any,
        *,
        reward: Judge | list[Any] | None = None,
        ends: Judge | None = None,
        ticks: int | None = None,
        max_cycles: int | None = None,
        seed: int | None = None,
        overrides: Mapping[str, Any] | None = None,
        plugins: Any = (),
        render_mode: str | None = None,
        warn: Callable[[str], object] | None = None,
        **learning: Any,
    ) -> None:
        if render_mode is not None and render_mode not in showing.RENDER_MODES:
            raise unknown("render_mode", render_mode, showing.RENDER_MODES)
        for key, given in (("ends", ends), ("warn", warn)):
            if given is not None and not callable(given):
                raise WittingError(f"{key} must be a function, not {brief(given)}")
        self._reward, self._ends = reward if callable(reward) else None, ends
        self.render_mode = render_mode
        if reward is not None and not callable(reward):
            learning["reward"] = reward
        origin = origin_of(what, plugins).with_overrides(overrides or {})
        self._build = partial(origin.build, plugins=plugins)
        scenario = origin if isinstance(origin, Scenario) else Scenario.of(Document("the options", {}))
        scenario = scenario.with_overrides(_as_overrides(learning))
        self._settings = read_learning(scenario.document)
        if ticks is not None and max_cycles is not None:
            raise WittingError("give ticks or max_cycles, not both")
        if max_cycles is not None:
            ticks = checks.whole(max_cycles, "max_cycles", 1) * self._settings.ticks_per_action
        self.ticks = checks.whole(scenario.ticks if ticks is None else ticks, "ticks", 1)
        #: The seed of the next episode that is given none, and the source of those after it.
        self._first_seed = None if seed is None else checks.whole(seed, "seed", 0)
        self._seeds = np.random.default_rng()
        self.world = self._build(None)
        with scenario.document.blaming(("learning",)):
            self.names = self.world.crowd(find_agents(self.world, self._settings.agents)).names
            self._design = Design(self.world, self.names, self._settings)
            self._moves = self.world.space, find_moves(self.world.space, len(self._design.moves))
            with scenario.document.blaming(("learning", "reward")):
                check_parties(self.world, self._settings.reward or [])
            self._begin()
        warn = warn or logging.getLogger("witting").warning
        for keys, doubt in idle_options(self.world._engine, self._design, self._settings):
            warn(str(scenario.document.error(("learning", *keys), doubt)))
        #: The seconds that an action lasts.
        self.action_time = self.world.dt * self._settings.ticks_per_action
        #: The name of each number in an observation, and of each action.
        self.features, self.actions = self._design.features, [each.name for each in self._design.actions]
        self._state = showing.TrueState(self.world._engine, self._design, len(self.names))
        self.state_shape, self.state_columns = self._state.shape, self._state.columns
        self.live, self._left = np.zeros(len(self.names), np.bool_), 0
        #: Those of the last observation.
        self.masks = np.zeros((len(self.names), len(self.actions)), np.int8)

    def reset(self, seed: int | None = None) -> tuple[Array, Array]:
        """Build the world anew, and return observations and masks. A seed also fixes the later ones."""
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        if seed is None:
            seed = int(self._seeds.integers(2**31))
        else:
            self._seeds = np.random.default_rng(checks.whole(seed, "seed", 0))
        last, self.world = self.world, self._build(seed)
        if self.world is last:
            raise WittingError("the function must make a new World each time; or give the world itself")
        self._begin()
        self.live, self._left = np.ones(len(self.names), np.bool_), self.ticks
        # A step of no time, so that the agents have sensed what is about them. It would make an open choice.
        if not (self._choices and self.world.saga and self.world.saga.choices):
            self._steering.step(0)
        return self._observe()

    def _begin(self) -> None:
        engine = self.world._engine
        self._ids = self.world.crowd(self.names)._ids
        self._steering = Steering(engine, self._design, self._ids)
        self._observer = Observer(
            engine, self._design, self._ids, engine.dt * self._settings.ticks_per_action
        )
        parts = self._settings.reward or []
        self._purses = [Purse(engine, self._ids, part) for part in parts if part.ends or not self._reward]
        self._choices = Choices(self.world, self._design, self.names) if self._design.choices else None
        #: The rows of those who have died or left the world, as of the world's ``_changes``.
        self._lost: list[int] = []
        self._changes: tuple[int, float | None] | None = None

    def step(self, actions: Any) -> Step:
        """Take an action for each agent. Those of agents who are not ``live`` are passed over."""
        if not self._left:
            raise WittingError("call reset first: no episode is under way")
        count = len(self.names)
        chosen, live = _as_actions(actions, count), self.live
        rewards, ended = np.zeros(count), np.zeros(count, np.bool_)
        self._steering.choose(chosen, self.masks, live, self._observer, self._current_moves())
        if self._choices:
            self._choices.make(chosen, live)
        for _ in range(min(self._settings.ticks_per_action, self._left)):
            self._steering.step()
            self._left -= 1
            for purse in self._purses:
                purse.pay(live & ~ended, rewards, ended)
            if lost := self._find_lost():
                ended[lost] |= live[lost]
        ended = self._judge(rewards, ended)
        truncated = np.zeros(count, np.bool_) if self._left else live & ~ended
        if not self._left or np.count_nonzero(ended):
            self.live = live & ~ended & ~truncated
            self._left *= bool(self.live.any())
        return Step(*self._observe(), rewards, ended, truncated)

    def _find_lost(self) -> list[int]:
        truth = self.world._engine.truth
        if (changes := (truth.things.revision, truth.totals.get("died"))) != self._changes:
            traits, self._changes = truth.things.traits, changes
            gone, asleep = traits["kind"][self._ids] == 0, ~traits["awake"][self._ids]
            rows = np.flatnonzero(gone | asleep).tolist()
            self._lost = [row for row in rows if gone[row] or truth.is_dead(self._ids[row])]
        return self._lost

    def _judge(self, rewards: Array, ended: Array) -> Array:
        """Ask the user's functions."""
        if self._reward or self._ends:
            rows = np.flatnonzero(self.live)
            names = self.names.copy() if len(rows) == len(self.names) else [self.names[row] for row in rows]
            if self._reward:
                rewards[rows] = _one_each(self._reward(self.world, names), names, "reward")
            if self._ends:
                ended[rows] |= _one_each(self._ends(self.world, names), names, "ends") != 0
        return ended

    def _current_moves(self) -> Any:
        space = self.world._engine.common.space
        if space is not self._moves[0]:
            self._moves = space, find_moves(space, len(self._design.moves))
        return self._moves[1]

    def _observe(self) -> tuple[Array, Array]:
        steering, time = self._steering, 1 - self._left / self.ticks
        seen, masks = self._observer.observe(self._current_moves(), steering.actions, steering.outcomes, time)
        if self._choices:
            self._choices.mark(masks)
        if lost := self._find_lost():
            masks[lost, 1:] = 0
        self.masks = masks.copy()
        if self.render_mode == "human":
            self.render()
        return seen, masks

    def state(self) -> Array:
        """The truth: rows of ``state_columns``, flattened. The agents' rows come first."""
        return self._state.of(self.world._engine, self._ids, self._observer.kinds)

    def render(self) -> Any:
        """By ``render_mode``: text, an RGB picture, or with ``human`` nothing, once the text is printed."""
        engine = self.world._engine
        if self.render_mode == "human":
            print(showing.as_text(engine, self._ids), end="\n\n")
        elif self.render_mode is not None:
            return (showing.as_text if self.render_mode == "ansi" else showing.as_picture)(engine, self._ids)
        return None


def _as_overrides(learning: dict[str, Any]) -> dict[str, Any]:
    for key in learning.keys() - Learning.model_fields.keys():
        own = ("ends", "ticks", "max_cycles", "seed", "overrides", "plugins", "render_mode", "warn")
        raise unknown("option", key, [*Learning.model_fields, *own])
    if isinstance(learning.get("agents"), str | int):
        learning["agents"] = [learning["agents"]]
    plain = {key: list(each) if isinstance(each, tuple) else each for key, each in learning.items()}
    return {f"learning.{key}": value for key, value in plain.items() if value is not None}


def _as_actions(given: Any, count: int) -> Array:
    """A column will do, as a policy gives one."""
    try:
        chosen = np.asarray(given)
    except ValueError:
        chosen = np.zeros(0)
    if chosen.shape not in ((count,), (count, 1)) or chosen.dtype.kind not in "iu":
        raise WittingError(f"actions must be {count:,} whole numbers, one an agent, not {brief(given)}")
    return chosen.ravel().astype(np.int64)


def _one_each(values: Any, names: list[Name], what: str) -> Array:
    try:
        array = np.asarray(values, float)
    except (TypeError, ValueError):
        array = np.array(math.nan)
    if array.shape != (len(names),) or not np.isfinite(array).all():
        raise WittingError(
            f"{what} must give a finite number for each of {brief(names)}, not {brief(values)}"
        )
    return array
