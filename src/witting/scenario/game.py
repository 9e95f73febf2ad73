"""A scenario's game."""

from typing import Any

from witting.scenario.actions import deeds_in, ready_for
from witting.scenario.document import Document, Keys
from witting.scenario.points import with_points
from witting.scenario.shapes import mapping
from witting.world.game.settings import AIM, HERE, PLACING
from witting.world.planning import added_by, planned
from witting.world.world import World


def begin_game(document: Document, world: World) -> None:
    """Call it once the script is scheduled, for the game may name what that adds."""
    given = _placed(document, world, document.data["game"], ("game",))
    with document.blaming_deeply("game"):
        _read_deeds(document, world, mapping(given))
        world.begin_game(mapping(given))


def _placed(document: Document, world: World, value: Any, keys: Keys) -> Any:
    """A copy of a value, with the positions of the map's points that it names outside its actions."""
    if isinstance(value, list):
        return [_placed(document, world, each, (*keys, index)) for index, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if keys[3:4] == ("do",):
        return dict(value)
    found = {key: _placed(document, world, each, (*keys, key)) for key, each in value.items()}
    with document.blaming(keys):
        plain = {key: each for key, each in found.items() if not isinstance(each, dict)}
        return found | with_points(world, plain, inside=False)


def _read_deeds(document: Document, world: World, game: dict[str, Any]) -> None:
    """Rewrite the actions of the moves and rules as ``World`` takes them."""
    deeds = [
        each
        for group in ("moves", "rules")
        if isinstance(game.get(group), dict)
        for name, deed in game[group].items()
        for each in deeds_in(document, deed, ("game", group, name))
    ]
    coming = added_by([*planned(world._engine), *(action[:2] for _, action in deeds)])
    for entry, (kind, keywords, scopes) in deeds:
        fixed = {key: each for key, each in keywords.items() if key not in PLACING or each not in (AIM, HERE)}
        with document.blaming(*scopes):
            entry[kind] = keywords | ready_for(world, fixed, coming)
