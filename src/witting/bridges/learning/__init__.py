"""Scenarios as environments for reinforcement learning."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from witting.core.extras import need

if TYPE_CHECKING:
    from witting.bridges.learning.arrays import ArrayEnv
    from witting.bridges.learning.views import GymEnv, ParallelEnv
    from witting.scenario import Scenario
    from witting.world.world import World

#: A scenario, a map or a save; a world; or a function that builds one, and may take a seed.
What: TypeAlias = "str | os.PathLike[str] | Scenario | World | Callable[..., World]"


def array_env(what: What, **options: Any) -> "ArrayEnv":
    """A scenario as an environment whose steps take and give arrays, with a row for each agent.

    The options are ``reward`` and ``ends``, as functions of the world and the agents' names that return a
    value for each; ``ticks`` or ``max_cycles``, ``seed``, ``overrides``, ``plugins`` and ``render_mode``;
    ``warn``, a function that takes each warning in place of the logger; and the keys of a scenario's
    ``learning``.
    """
    from witting.bridges.learning.arrays import ArrayEnv

    return ArrayEnv(what, **options)


def parallel_env(what: What, **options: Any) -> "ParallelEnv":
    """A scenario as a PettingZoo environment.

    The options are those of ``array_env``, but ``reward`` and ``ends`` are given the world and one name.
    With ``mask_in="info"``, an observation is a plain vector, and its action mask is in the info.
    """
    need("rl", "PettingZoo's interface", "gymnasium", "pettingzoo")
    from witting.bridges.learning.views import ParallelEnv

    return ParallelEnv(what, **options)


def gym_env(what: What, agent: str | int | None = None, **options: Any) -> "GymEnv":
    """A scenario as a Gymnasium environment for one ``agent``, by default its first. Others keep their minds.

    The options are those of ``parallel_env``.
    """
    need("rl", "Gymnasium's interface", "gymnasium", "pettingzoo")
    from witting.bridges.learning.views import GymEnv

    return GymEnv(what, agent, **options)
