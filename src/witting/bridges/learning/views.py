"""PettingZoo's and Gymnasium's views of the environment."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import compress
from typing import Any

import gymnasium
import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.utils import EzPickle

from witting.bridges.learning.arrays import ArrayEnv
from witting.bridges.learning.showing import RENDER_MODES
from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import Name
from witting.study.origins import is_save, origin_of
from witting.world.plugins import Plugins
from witting.world.world import World

#: Where an action mask can be put. PettingZoo allows either, and many wrappers need a plain Box.
_MASK_PLACES = ("observation", "info")


class _View:
    """``arrays`` is the environment underneath."""

    metadata: dict[str, Any] = {"name": "witting_v0", "render_modes": list(RENDER_MODES)}  # noqa: RUF012

    def __init__(self, what: Any, *, mask_in: str = "observation", **options: Any) -> None:
        if mask_in not in _MASK_PLACES:
            raise unknown("mask_in", mask_in, _MASK_PLACES)
        for key in ("reward", "ends"):
            if callable(options.get(key)):
                options[key] = _for_each(options[key])
        arrays = self.arrays = ArrayEnv(what, **options)
        self.features, self.actions, self.render_mode = arrays.features, arrays.actions, arrays.render_mode
        self.metadata = self.metadata | {"render_fps": round(min(max(1 / arrays.action_time, 4), 60))}
        self._plain = mask_in == "info"

    @property
    def world(self) -> World:
        """The world of this episode."""
        return self.arrays.world

    @cached_property
    def state_space(self) -> spaces.Box:
        return spaces.Box(-1, 1, self.arrays.state_shape)

    def state(self) -> Array:
        return self.arrays.state()

    def render(self) -> Any:
        return self.arrays.render()

    def _new_observation_space(self) -> spaces.Space[Any]:
        seen = spaces.Box(-1, 1, (len(self.features),))
        if self._plain:
            return seen
        return spaces.Dict(observation=seen, action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8))

    def _observed(self, names: list[Name], seen: Array, masks: Array) -> tuple[Any, Any]:
        """Observations and infos, by name."""
        if self._plain:
            infos = {name: {"action_mask": mask} for name, mask in zip(names, masks, strict=False)}
            return dict(zip(names, seen, strict=False)), infos
        rows = zip(names, seen, masks, strict=False)
        observations = {name: {"observation": row, "action_mask": mask} for name, row, mask in rows}
        return observations, {name: {} for name in names}


def _picklable(what: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """An environment is pickled as its arguments, and neither a world nor a module can be."""
    plugins = Plugins(options.get("plugins", ()))
    what = origin_of(what, plugins) if isinstance(what, World) or is_save(what) else what
    return what, options | {"plugins": plugins}


def _for_each(function: Callable[[World, Name], Any]) -> Callable[[World, list[Name]], list[Any]]:
    return lambda world, names: [function(world, name) for name in names]


class ParallelEnv(_View, pettingzoo.ParallelEnv, EzPickle):  # type: ignore[misc]
    """An agent that is given no action waits."""

    def __init__(self, what: Any, **options: Any) -> None:
        what, options = _picklable(what, options)
        EzPickle.__init__(self, what, **options)
        super().__init__(what, **options)
        self.possible_agents: list[Name] = list(self.arrays.names)
        self.agents: list[Name] = []
        self._possible = frozenset(self.possible_agents)

    # Each agent's spaces are its own, since they are seeded apart. A crowd's are slow to make.
    @cached_property
    def observation_spaces(self) -> dict[Name, spaces.Space[Any]]:
        return {name: self._new_observation_space() for name in self.possible_agents}

    @cached_property
    def action_spaces(self) -> dict[Name, spaces.Discrete[Any]]:
        return {name: spaces.Discrete(len(self.actions)) for name in self.possible_agents}

    def observation_space(self, agent: Name) -> spaces.Space[Any]:
        return self.observation_spaces[self._checked(agent)]

    def action_space(self, agent: Name) -> spaces.Discrete[Any]:
        return self.action_spaces[self._checked(agent)]

    def _checked(self, agent: Name) -> Name:
        if agent not in self._possible:
            raise unknown("agent", agent, self.possible_agents)
        return agent

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Any, Any]:
        seen, masks = self.arrays.reset(seed)
        self._list_agents()
        return self._observed(self.agents, seen, masks)

    def _list_agents(self) -> None:
        self._live = self.arrays.live
        self.agents = list(compress(self.arrays.names, self._live))
        self._none = dict.fromkeys(self.agents, False)

    def step(self, actions: Mapping[Name, Any]) -> tuple[Any, Any, Any, Any, Any]:
        if not self.agents and not actions:
            return {}, {}, {}, {}, {}
        result: Any = self.arrays.step(self._in_order(actions))
        agents = self.agents
        if len(agents) < len(self._live):
            result = [part[self._live] for part in result]
        seen, masks, rewards, terminated, truncated = result
        observations, infos = self._observed(agents, seen, masks)
        rewards = dict(zip(agents, rewards.tolist(), strict=True))
        if self.arrays.live is self._live:
            return observations, rewards, self._none.copy(), self._none.copy(), infos
        self._list_agents()
        ends = (dict(zip(agents, each.tolist(), strict=True)) for each in (terminated, truncated))
        return observations, rewards, next(ends), next(ends), infos

    def _in_order(self, actions: Mapping[Name, Any]) -> list[Any]:
        names = self.arrays.names
        if not isinstance(actions, dict | Mapping):
            raise WittingError(f"actions must map agents to numbers, not {brief(actions)}")
        if list(actions) == names:
            return list(actions.values())
        for name in actions.keys() - self._possible:
            self._checked(name)
        return [actions.get(name, 0) for name in names]


class GymEnv(_View, gymnasium.Env[Any, Any], EzPickle):
    """``agent`` is the name of the one who is steered."""

    def __init__(self, what: Any, agent: Name | None = None, **options: Any) -> None:
        what, options = _picklable(what, options)
        EzPickle.__init__(self, what, agent, **options)
        if "agents" in options:
            raise WittingError("a Gymnasium environment has one agent: give agent=")
        super().__init__(what, agents=agent, **options)
        if len(names := self.arrays.names) > 1:
            if agent is not None:
                raise WittingError(f"{agent!r} stands for {brief(names)}; name one as the agent")
            super().__init__(what, agents=names[0], **options)
        self.agent = names[0]
        self.observation_space = self._new_observation_space()
        self.action_space = spaces.Discrete(len(self.actions))
        self._first_seed = options.get("seed")

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        super().reset(seed=None if seed is None else checks.whole(seed, "seed", 0))
        chosen = int(self.np_random.integers(2**31)) if seed is None else seed
        return self._own(*self.arrays.reset(chosen))

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        seen, masks, rewards, terminated, truncated = self.arrays.step([action])
        observation, info = self._own(seen, masks)
        return observation, rewards.item(), terminated.item(), truncated.item(), info

    def _own(self, seen: Array, masks: Array) -> tuple[Any, dict[str, Any]]:
        observations, infos = self._observed([self.agent], seen, masks)
        return observations[self.agent], infos[self.agent]

    def action_masks(self) -> Array:
        """The last observation's mask, as sb3-contrib's ``MaskablePPO`` asks for it."""
        mask: Array = self.arrays.masks[0] != 0
        return mask
