"""The handle by which a saga is played."""

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from witting.explain.memories import WhyBelieves
from witting.world.handles import Entity
from witting.world.saga.records import Life, Line, Offer
from witting.world.saga.settings import Saga
from witting.world.saga.voicing import voice

if TYPE_CHECKING:
    from witting.world.saga.director import Director

#: A saga that goes this many steps with no choice and no end is handed back as it stands.
_MOST_STEPS = 20_000


class Play:
    """A saga as its player has it. Reading changes nothing."""

    def __init__(self, director: "Director") -> None:
        self._director = director

    def __repr__(self) -> str:
        return f"<Saga {self.settings.title!r}, life {len(self._director.progress.lives)}>"

    @property
    def settings(self) -> Saga:
        return self._director.saga

    @property
    def hero(self) -> Entity | None:
        """Whoever lives the present life."""
        return self._director.hero

    @property
    def over(self) -> bool:
        return self._director.progress.scene is None

    @property
    def choices(self) -> list[Offer]:
        """What the player may do now. With none, the world has steps to take."""
        return list(self._director.progress.offers)

    @property
    def lines(self) -> list[Line]:
        """The last 200 lines of the story."""
        return list(self._director.progress.lines)

    @property
    def passage(self) -> list[Line]:
        """The lines since the last choice."""
        progress = self._director.progress
        return progress.lines[len(progress.lines) - progress.fresh :]

    @property
    def lives(self) -> list[Life]:
        """Every life so far, the present one last."""
        return [*copy.deepcopy(self._director.progress.lives[:-1]), self._director.life_now()]

    def legend(self) -> list[WhyBelieves]:
        """The tales that the teller holds, oldest first, each traced to its event."""
        return self._director.legend()

    @property
    def model(self) -> Any:
        """The model that ``world.use_model`` named, or ``None``."""
        thinking = self._director.engine.thinking
        return thinking.switchboard.model if thinking else None

    def voiced(self, line: Line) -> Line:
        """A speech or a description in the model's own words, if there is one. It waits for the reply."""
        return line if self.model is None else voice(self.model, line)

    def play(self, key: str | None = None, *, step: Callable[[], object] | None = None) -> list[Line]:
        """Make a choice, if one is given, and step the world until the next. Returns the passage.

        A host that does more in each step passes its own ``step``.
        """
        world = self._director.engine.world
        if key is not None:
            world.choose(key)
        for _ in range(_MOST_STEPS):
            if self.over or self.choices:
                break
            (step or world.step)()
        return self.passage
