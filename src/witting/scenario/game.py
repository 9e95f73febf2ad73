"""A scenario's game."""

from typing import Any

from witting.scenario.document import Document, Keys
from witting.scenario.lore import blaming_deeply
from witting.scenario.points import with_points
from witting.scenario.shapes import mapping
from witting.world.game.settings import AIM, HERE
from witting.world.world import World


def begin_game(document: Document, world: World) -> None:
    given = _placed(document, world, document.data["game"], ("game",))
    with blaming_deeply(document, "game"):
        world.begin_game(mapping(given))


def _placed(document: Document, world: World, value: Any, keys: Keys) -> Any:
    """A value with the positions of the map's points that it names, at any depth."""
    if isinstance(value, list):
        return [_placed(document, world, each, (*keys, index)) for index, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    found = {key: _placed(document, world, each, (*keys, key)) for key, each in value.items()}
    plain = {
        key: each for key, each in found.items() if each not in (AIM, HERE) and not isinstance(each, dict)
    }
    with document.blaming(keys):
        return found | with_points(
            world, plain, plain.get("subject", plain.get("name")), inside="name" in plain
        )
