"""Beginning a game, and the handle by which it is read."""

from typing import TYPE_CHECKING, Any, NamedTuple

from witting.core.clock import SECOND
from witting.core.errors import SettingError, WittingError, unknown
from witting.core.names import Name
from witting.core.nested import Path, check_references, groups_in
from witting.core.spelling import check_call
from witting.world.game.referee import Referee
from witting.world.game.settings import Circumstances, Deed, Game, Move, Sign, Tip, Turn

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
    """Every name, position and action is tried on a copy of the world, so that none fails in mid-play."""
    if engine.game:
        raise WittingError("this world already has a game")
    game, rehearsal = Game.of(given), engine.world.fork()._engine
    groups = list(groups_in(game))
    deeds = [(path, each) for path, each in groups if isinstance(each, Deed)]
    added = [action["add"].get("name") for _, deed in deeds for action in deed.do if "add" in action]
    names = [*engine.common.names.of, *added]
    check_references(game, {"name": [*map(str, names)]})
    if game.player not in engine.world:
        raise SettingError(str(unknown("name", game.player, engine.world.names)), ("player",))
    referee, start = Referee(rehearsal, game), engine.world[game.player].position
    for path, group in groups:
        try:
            _check_places(engine, group, names)
        except WittingError as error:
            raise SettingError(str(error), path) from None
    for path, deed in deeds:
        _rehearse(referee, deed, start if isinstance(deed, Move) and deed.reach is not None else None, path)
    engine.game = Referee(engine, game)


def _check_places(engine: "Engine", group: Any, names: list[Any]) -> None:
    if isinstance(group, Circumstances) and group.near is not None and group.near not in names:
        raise unknown("name", group.near, names)
    if isinstance(group, Circumstances | Turn | Sign | Tip):
        for position in (group.at, getattr(group, "to", None)):
            if position is not None:
                engine.world.space.locate(position)


def _rehearse(referee: Referee, deed: Deed, aim: Any, path: Path) -> None:
    world = referee.engine.world
    for index, action in enumerate(deed.do):
        try:
            for kind, keywords in action.items():
                if kind not in world.ACTIONS:
                    raise unknown("action", kind, world.ACTIONS)
                check_call(getattr(world, kind), kind, (), keywords)
                # Deeds come in any order, so the copy loses nothing that another may name.
                if kind == "remove":
                    world[keywords["name"]]
                elif not (kind == "add" and keywords["name"] in world):
                    referee.act({kind: keywords}, aim)
        except WittingError as error:
            raise SettingError(str(error), (*path, "do", index)) from None
