"""A character's sense or mind as the host reads it: the settings, and what it is doing with them."""

from typing import TYPE_CHECKING, Any

from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.core.senses import Sense, Sight
from witting.minds.system import Mind
from witting.senses.levelsight import LevelSight
from witting.senses.sight import GridSight

if TYPE_CHECKING:
    from witting.world.engine import Engine


class _View:
    """Reads as the ``settings`` that it was made with."""

    def __init__(self, engine: "Engine", who: int, settings: Sense | Mind) -> None:
        self.__dict__.update(_engine=engine, _who=who, settings=settings)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.settings, name)

    def __setattr__(self, name: str, value: Any) -> None:
        character = self._engine.common.names.of[self._who]
        keyword = "mind" if isinstance(self.settings, Mind) else "senses"
        raise WittingError(f"a handle only reads; change {name} with world.set({character!r}, {keyword}=...)")

    def __repr__(self) -> str:
        return repr(self.settings)


class SightView(_View):
    @property
    def mask(self) -> Array:
        """The cells whose centres it could see in its last pass: ``[y, x]``, or in a level by spot."""
        system = self._engine.perception.senses[Sight.keyword]
        if not isinstance(system, GridSight | LevelSight):
            raise WittingError("only sight on a grid or in a level has a mask")
        return system.mask(self._who)


class MindView(_View):
    @property
    def status(self) -> Any:
        """What the mind is up to now."""
        system = self._engine.decision.system_of(self._who)
        return system and system.status(self._who)
