"""Refusing a game with a name, a position or a condition that could not work in its world."""

from typing import TYPE_CHECKING, Any

from witting.core.errors import SettingError, WittingError, unknown
from witting.core.nested import check_references, groups_in
from witting.world.game.settings import Circumstances, Game, Sign, Tip, Turn
from witting.world.game.trial import Trial

if TYPE_CHECKING:
    from witting.world.engine import Engine


def check_game(engine: "Engine", game: Game) -> None:
    if game.player not in engine.world:
        raise SettingError(str(unknown("name", game.player, engine.world.names)), ("player",))
    trial = Trial(engine, game)
    trial.run()
    check_references(game, {"name": [*map(str, trial.names)]})
    for path, group in groups_in(game):
        try:
            _check_places(engine, group, trial.names)
        except WittingError as error:
            raise SettingError(str(error), path) from None


def _check_places(engine: "Engine", group: Any, names: list[Any]) -> None:
    if isinstance(group, Circumstances) and group.near is not None and group.near not in names:
        raise unknown("name", group.near, names)
    if isinstance(group, Circumstances | Turn | Sign | Tip):
        for position in (group.at, getattr(group, "to", None)):
            if position is not None:
                engine.world.space.locate(position)
