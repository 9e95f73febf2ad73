"""The culture, saga and game that a world may be given. Each is imported when first used."""

from typing import TYPE_CHECKING, Any

from witting.core.errors import WittingError
from witting.core.spelling import suggesting
from witting.world import inner
from witting.world.engine import Engine
from witting.world.journal import journalled

if TYPE_CHECKING:
    from witting.minds.psyche.settings import Culture
    from witting.world.game.playing import Match
    from witting.world.saga.playing import Play


@suggesting
class Staging:
    """A part of ``World``."""

    _engine: Engine

    @property
    def culture(self) -> "Culture | None":
        """What its characters can feel and believe, once any has a psyche or a culture is set."""
        return psyches.culture if (psyches := self._engine.knowledge.psyches) else None

    @journalled
    def set_culture(self, culture: Any) -> None:
        """Give the world its emotions, beliefs, recall rules and voices: a ``Culture``, or its keywords."""
        inner.set_culture(self._engine, culture)

    @property
    def saga(self) -> "Play | None":
        """The story that is being played in it, if any."""
        return self._engine.saga.play() if self._engine.saga else None

    @journalled
    def begin_saga(self, saga: Any) -> None:
        """Begin a story of scenes and choices, from a ``Saga`` or its keywords. ``world.saga`` plays it."""
        from witting.world.saga.beginning import begin

        begin(self._engine, saga)

    @journalled
    def choose(self, key: str) -> None:
        """Make one of the choices that the saga has open."""
        if self._engine.saga is None:
            raise WittingError("this world has no saga, and so nothing to choose")
        self._engine.saga.choose(key)

    @property
    def game(self) -> "Match | None":
        """The game that is being played in it, if any."""
        if self._engine.game is None:
            return None
        from witting.world.game.playing import Match

        return Match(self._engine.game)

    @journalled
    def begin_game(self, game: Any) -> None:
        """Give a character moves, and rules by which it wins and loses: the keywords of a ``game``."""
        from witting.world.game.playing import begin

        begin(self._engine, game)

    @journalled
    def make_move(self, move: str, at: Any = None) -> None:
        """Make one of the game's moves. One that has a ``reach`` is aimed ``at`` a position."""
        if self._engine.game is None:
            raise WittingError("this world has no game, and so no moves")
        self._engine.game.make_move(move, at)
