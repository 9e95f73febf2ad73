"""Refusing a game with a name, a position or a condition that could not work in its world."""

from typing import TYPE_CHECKING, Any

from witting.core.errors import SettingError, WittingError, unknown
from witting.core.nested import Path, check_references, groups_in
from witting.world import inner
from witting.world.awaiting import check_awaited
from witting.world.game.settings import END, Circumstances, Game, Sign, Tip, Turn
from witting.world.game.trial import Trial
from witting.world.planning import states_in

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: The keys of a condition that test nothing, and those of which each needs one.
_GOES_WITH = {
    "role": ("event",),
    "where": ("event",),
    "within": ("at", "near"),
    "who": ("event", "at", "near", "perceives", "mood"),
}
#: The events that only a game makes, and what to wait for instead.
_OWN_EVENTS = {"ended": END, "narrated": "and the name of the move or rule"}


def check_game(engine: "Engine", game: Game) -> None:
    if game.player not in engine.world:
        raise SettingError(str(unknown("name", game.player, engine.world.names)), ("player",))
    trial = Trial(engine, game)
    trial.run()
    check_references(game, {"name": [*map(str, trial.names)]})
    for path, group in groups_in(game):
        try:
            _check_places(engine, group, trial.names)
            if isinstance(group, Circumstances):
                _check_sense(group, path)
                _check_character(engine, trial, group, game.player if group.who is None else group.who)
        except WittingError as error:
            raise SettingError(str(error), (*path, *getattr(error, "path", ()))) from None


def _check_places(engine: "Engine", group: Any, names: list[Any]) -> None:
    if isinstance(group, Circumstances) and group.near is not None and group.near not in names:
        raise unknown("name", group.near, names)
    if isinstance(group, Circumstances | Turn | Sign | Tip):
        for position in (group.at, getattr(group, "to", None)):
            if position is not None:
                engine.world.space.locate(position)


def _check_sense(wanted: Circumstances, path: Path) -> None:
    given = wanted.model_dump(exclude_defaults=True)
    for key, others in _GOES_WITH.items():
        if key in given and given.keys().isdisjoint(others):
            raise SettingError(f"{key} tests nothing by itself; it goes with {' or '.join(others)}", (key,))
    if not given and path[-1] == "unless":
        raise WittingError("this tests nothing, so it always holds, and what it guards never applies")
    if wanted.event:
        if path[0] != "rules":
            raise SettingError("an event is over with its step, so only a rule can wait for one", ("event",))
        if wanted.event in _OWN_EVENTS:
            advice = f"wait with after: {_OWN_EVENTS[wanted.event]}"
            raise SettingError(
                f"rules do not see the game's own event {wanted.event!r}; {advice}", ("event",)
            )
        check_awaited(wanted.event, wanted.role, wanted.where)


def _check_character(engine: "Engine", trial: Trial, wanted: Circumstances, who: Any) -> None:
    if wanted.near == who:
        raise SettingError(f"{who!r} is always near itself; who is the player by default", ("near",))
    if wanted.perceives is not None and not trial.may_sense(who):
        raise SettingError(f"{who!r} has no senses, and so perceives nothing", ("perceives",))
    if wanted.mood:
        if not (psyches := trial.psyches_of(who)):
            raise SettingError(f"{who!r} has no psyche, and so no mood", ("mood",))
        states = states_in([psyches, inner.culture_of(engine).triggers, engine.saga and engine.saga.saga])
        states |= {engine.world[who].mood or "start"} if who in engine.world else set()
        for mood in wanted.mood:
            if mood not in states:
                raise SettingError(str(unknown("state", mood, sorted(states))), ("mood",))
