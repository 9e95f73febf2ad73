"""PettingZoo's and Gymnasium's views of the environment."""

from collections.abc import Callable, Mapping
from itertools import compress
from typing import Any

import gymnasium
import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.utils import EzPickle

from witting.bridges.learning.arrays import ArrayEnv
from witting.bridges.learning.showing import RENDER_MODES
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import Name
from witting.world.world import World

Observation = dict[str, Array]


class _View:
    """``arrays`` is the environment underneath."""

    def __init__(self, what: Any, **options: Any) -> None:
        for key in ("reward", "ends"):
            if callable(options.get(key)):
                options[key] = _for_each(options[key])
        arrays = self.arrays = ArrayEnv(what, **options)
        self.features, self.actions, self.render_mode = arrays.features, arrays.actions, arrays.render_mode
        self.state_space = spaces.Box(-1, 1, arrays.state_shape)
        fps = round(min(max(1 / arrays.action_time, 4), 60))
        self.metadata = {"name": "witting_v0", "render_modes": list(RENDER_MODES), "render_fps": fps}

    @property
    def world(self) -> World:
        """The world of this episode."""
        return self.arrays.world

    def state(self) -> Array:
        return self.arrays.state()

    def render(self) -> Any:
        return self.arrays.render()

    def _spaces(self) -> tuple[spaces.Dict, spaces.Discrete[Any]]:
        seen, mask = spaces.Box(-1, 1, (len(self.features),)), spaces.Box(0, 1, (len(self.actions),), np.int8)
        return spaces.Dict(observation=seen, action_mask=mask), spaces.Discrete(len(self.actions))


def _for_each(function: Callable[[World, Name], Any]) -> Callable[[World, list[Name]], list[Any]]:
    return lambda world, names: [function(world, name) for name in names]


class ParallelEnv(_View, pettingzoo.ParallelEnv, EzPickle):  # type: ignore[misc]
    """An agent that is given no action waits."""

    def __init__(self, what: Any, **options: Any) -> None:
        EzPickle.__init__(self, what, **options)
        super().__init__(what, **options)
        self.possible_agents: list[Name] = list(self.arrays.names)
        self.agents: list[Name] = []
        made = {name: self._spaces() for name in self.possible_agents}
        self.observation_spaces = {name: pair[0] for name, pair in made.items()}
        self.action_spaces = {name: pair[1] for name, pair in made.items()}

    def observation_space(self, agent: Name) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: Name) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[Name, Observation], Any]:
        seen, masks = self.arrays.reset(seed)
        self._list_agents()
        return self._observations(seen, masks), {name: {} for name in self.agents}

    def _list_agents(self) -> None:
        self._live = self.arrays.live
        self.agents = list(compress(self.arrays.names, self._live))
        self._none = dict.fromkeys(self.agents, False)

    def step(self, actions: Mapping[Name, Any]) -> tuple[Any, Any, Any, Any, Any]:
        if not self.agents and not actions:
            return {}, {}, {}, {}, {}
        result: Any = self.arrays.step(self._as_array(actions))
        agents = self.agents
        if len(agents) < len(self._live):
            result = [part[self._live] for part in result]
        seen, masks, rewards, terminated, truncated = result
        found = self._observations(seen, masks), dict(zip(agents, rewards.tolist(), strict=True))
        infos: dict[Name, Any] = {name: {} for name in agents}
        if self.arrays.live is self._live:
            return *found, self._none.copy(), self._none.copy(), infos
        self._list_agents()
        ends = (dict(zip(agents, each.tolist(), strict=True)) for each in (terminated, truncated))
        return *found, next(ends), next(ends), infos

    def _as_array(self, actions: Mapping[Name, Any]) -> Array:
        names = self.arrays.names
        if not isinstance(actions, dict | Mapping):
            raise WittingError(f"actions must map agents to numbers, not {brief(actions)}")
        if list(actions) == names:
            return np.array(list(actions.values()))
        for name in actions.keys() - self.action_spaces.keys():
            raise unknown("agent", name, names)
        return np.array([actions.get(name, 0) for name in names])

    def _observations(self, seen: Array, masks: Array) -> dict[Name, Observation]:
        rows = zip(self.agents, seen, masks, strict=False)
        return {name: {"observation": row, "action_mask": mask} for name, row, mask in rows}


class GymEnv(_View, gymnasium.Env[Any, Any], EzPickle):
    """``agent`` is the name of the one who is steered."""

    def __init__(self, what: Any, agent: Name | None = None, **options: Any) -> None:
        EzPickle.__init__(self, what, agent, **options)
        if "agents" in options:
            raise WittingError("a Gymnasium environment has one agent: give agent=")
        if agent is None:
            agent = _View(what, **options).arrays.names[0]
        super().__init__(what, agents=[agent], **options)
        if len(self.arrays.names) > 1:
            raise WittingError(f"{agent!r} stands for {brief(self.arrays.names)}; name one as the agent")
        self.agent = self.arrays.names[0]
        self.observation_space, self.action_space = self._spaces()

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        chosen = int(self.np_random.integers(2**31)) if seed is None else seed
        return self._observation(*self.arrays.reset(chosen)), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        seen, masks, rewards, terminated, truncated = self.arrays.step(np.ravel(action))
        return self._observation(seen, masks), rewards.item(), terminated.item(), truncated.item(), {}

    def _observation(self, seen: Array, masks: Array) -> Observation:
        self._mask: Array = masks[0] != 0
        return {"observation": seen[0], "action_mask": masks[0]}

    def action_masks(self) -> Array:
        """The last observation's mask, as sb3-contrib's ``MaskablePPO`` asks for it."""
        return self._mask
