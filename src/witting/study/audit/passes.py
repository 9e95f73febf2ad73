"""What senses gave in this very step, as against what only stands from an earlier look."""

from collections.abc import Callable
from functools import partial

from witting.core.clock import SECOND
from witting.core.compile import Array
from witting.core.names import Name
from witting.core.percepts import Percepts
from witting.minds.awareness import glimpses
from witting.senses.system import ViewingSense
from witting.world import World


class Passes:
    """Notes who makes a pass with each of one world's senses."""

    def __init__(self, world: World) -> None:
        self._engine = world._engine
        self._due: dict[str, Array | tuple[()]] = {}

    def before_step(self) -> None:
        for name, system in self._engine.perception.senses.items():
            if isinstance(system, ViewingSense):
                if name not in self._due:
                    vars(system)["sense"] = partial(self._sense, name, system.sense)
                self._due[name] = ()

    def _sense(self, name: str, sense: Callable[[Array], Percepts], due: Array) -> Percepts:
        self._due[name] = due
        return sense(due)

    def perceived(self, who: int) -> set[Name]:
        """A sense that came into the world during this step has no earlier look."""
        names, views = self._engine.common.names.of, self._engine.knowledge.sensed.views
        used = [name for name in views if name not in self._due or who in self._due[name]]
        return {names[each] for name in used for each in views[name].of(who)}

    def glimpsed(self, who: int) -> set[Name]:
        now = self._engine.common.clock.now / SECOND
        return {each.subject for each in glimpses(self._engine.knowledge, who) if each.time == now}
