"""Beginning a game, and the handle by which it is read."""

from typing import TYPE_CHECKING, Any, NamedTuple

from witting.core.clock import SECOND
from witting.core.errors import WittingError
from witting.core.names import Name
from witting.world.game.checking import check_game
from witting.world.game.referee import Referee
from witting.world.game.settings import Game, Tip

if TYPE_CHECKING:
    from witting.world.engine import Engine


class Option(NamedTuple):
    """A move as it stands. ``left`` is how many more times it can be made, or ``None`` for any number."""

    name: str
    label: str
    hint: str
    aimed: bool
    open: bool
    left: int | None


class Match:
    """A game as its player has it. Reading changes nothing."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def __repr__(self) -> str:
        return f"<Game of {self.settings.player!r}, {self.result or 'under way'}>"

    @property
    def settings(self) -> Game:
        return self._referee.game

    @property
    def result(self) -> str | None:
        """``"won"``, ``"lost"`` or ``None``."""
        return self._referee.score.result

    @property
    def moves(self) -> list[Option]:
        referee = self._referee
        return [
            Option(
                name,
                move.label,
                move.hint,
                move.reach is not None,
                referee.is_open(name),
                referee.left(name, move),
            )
            for name, move in self.settings.moves.items()
        ]

    @property
    def tip(self) -> Tip | None:
        """The last of the ``tips`` that applies, until the game ends."""
        return None if self.result else next(filter(self._referee.applies, self.settings.tips[::-1]), None)

    @property
    def happened(self) -> dict[str, float]:
        """The moves and rules so far, in order, each with its latest time."""
        return {name: last / SECOND for name, (_, last) in self._referee.score.done.items()}

    @property
    def story(self) -> list[tuple[float, str]]:
        """The last 100 lines, each with its time."""
        return [(time / SECOND, text) for time, text in self._referee.score.lines]

    @property
    def watched(self) -> Name | None:
        """The character whom the story last pointed to."""
        return self._referee.score.watched

    @property
    def demonstrating(self) -> bool:
        """Whether the player is following the ``demo``."""
        turn = self._referee.score.turn
        return turn is not None and turn < len(self.settings.demo)


def begin(engine: "Engine", given: Any) -> None:
    if engine.game:
        raise WittingError("this world already has a game")
    game = Game.of(given)
    check_game(engine, game)
    engine.game = Referee(engine, game)
