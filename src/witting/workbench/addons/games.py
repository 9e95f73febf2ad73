"""A game: its goal, the player's moves as buttons, the story so far, and the tales that are told of it."""

from typing import TYPE_CHECKING, Any

from witting.core.compile import Array
from witting.workbench.addons import Addon
from witting.workbench.commands import give, position_at, reset, steer
from witting.workbench.ground import point_of
from witting.workbench.look import Look
from witting.workbench.overlays import Style, others_view, overlay
from witting.world.game.playing import Match
from witting.world.game.settings import END
from witting.world.world import World

if TYPE_CHECKING:
    from witting.workbench.bench import Bench

addon = Addon("games", applies=lambda world: world.game is not None)
addon.leading = True
#: Tales are looked for among this many characters, and this many are listed.
_MOST_TELLERS, _MOST_TALES = 40, 6
#: Trying again goes back this many ticks from the end.
_REWOUND = 60


def _game(world: World) -> Match:
    assert world.game
    return world.game


@addon.part
def game(look: Look) -> dict[str, Any]:
    match = _game(look.world)
    tip = match.tip
    return {
        "player": match.settings.player,
        "goal": match.settings.goal,
        "result": match.result,
        "demonstrating": match.demonstrating,
        "moves": [move._asdict() for move in match.moves],
        "tip": tip and {"text": tip.text, "at": point_of(look.space, tip.at)},
    }


@addon.part
def signs(look: Look) -> dict[str, Any]:
    settings = _game(look.world).settings
    standing = [{"text": sign.text, "at": point_of(look.space, sign.at)} for sign in settings.signs]
    return {"standing": standing, "labelled": settings.labelled}


def _is_played(world: World) -> bool:
    return bool(world.game and not (world.game.demonstrating or world.game.result) and world.space.dims)


@overlay("Watched", Style((255, 143, 199), opacity=0.2, outline=0.99), _is_played)
def watched(look: Look) -> Array | None:
    """Where someone would see the player now. Light lets them see further."""
    return others_view(look, _game(look.world).settings.player)


@addon.panel
def story(look: Look) -> dict[str, Any]:
    return {"lines": _game(look.world).story, "tales": _tales(look.world) if look.world.culture else []}


def _tales(world: World) -> list[dict[str, Any]]:
    """Each wording of a tale once, with someone who holds it. The most changed come first."""
    found: dict[str, dict[str, Any]] = {}
    for name in world.characters[:_MOST_TELLERS]:
        for belief in world[name].beliefs():
            if belief.held and belief.rhetoric not in found:
                why = world[name].why_believes(belief.identifier)
                if why.memory:
                    found[belief.rhetoric] = {
                        "holder": name,
                        "id": belief.identifier,
                        "words": belief.rhetoric,
                        "changes": len(why.rules),
                    }
    return sorted(found.values(), key=lambda tale: -tale["changes"])[:_MOST_TALES]


@addon.command
def make_move(bench: "Bench", move: str, at: Any = None) -> None:
    aim = None if at is None else position_at(bench, at)
    give(bench, "make_move", move=move, at=aim)
    _take_player(bench)
    bench.playing = True


def _take_player(bench: "Bench") -> None:
    player = _game(bench.run.world).settings.player
    if player in bench.run.world and not bench.run.steering and bench.run.world._engine.move:
        steer(bench, player)


@addon.command
def new_game(bench: "Bench") -> None:
    """Start again, with the player in the user's hands. It waits for their first step."""
    reset(bench)
    _take_player(bench)
    bench.advance()  # So that the household has looked round.
    bench.playing, bench.speed = False, min(bench.speed or 1, 1)


@addon.command
def try_again(bench: "Bench") -> None:
    """Fork the run a little before the game ended."""
    world = bench.run.world
    since = world.time - _game(world).happened.get(END, world.time)
    bench.run.seek(world.ticks - round(since / world.dt) - _REWOUND)
    bench.add(bench.run.fork()).steering = None
    _take_player(bench)
    bench.playing = False
