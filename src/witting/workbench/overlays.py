"""Overlays: fields laid over the map. To add one, write a function here; the page draws any field."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array
from witting.core.names import Name
from witting.core.predicates import TEMPERATURE
from witting.core.senses import Hearing, Nearby, Sight
from witting.space.points import axes_of
from witting.space.sightlines import blocker
from witting.space.spread import cell_scratch, spread_cells
from witting.workbench.chronicle import up_to
from witting.workbench.levels import sound_paths, tiles_of
from witting.workbench.look import Look
from witting.workbench.packing import encoded
from witting.world.handles import Entity
from witting.world.world import World

#: By a space's dimensions: with more characters than this, only the chosen one's cone is drawn.
_MOST_CONES = {0: 0, 2: 40, 3: 8}
#: A sound stays on the map for this many ticks, and this many are drawn: the nearest to the character.
_ECHO, _MOST_SOUNDS = 7, 3
#: The temperatures at which a place is first, and fully, tinted.
_MILD, _ABLAZE = 20, 300
_CHANNEL_COLOURS = {
    "water_smell": (90, 170, 255),
    "home_smell": (217, 179, 255),
    "danger_smell": (255, 143, 199),
    "heat": (255, 130, 50),
    "cold": (170, 230, 255),
}


@dataclass(frozen=True)
class Style:
    """How a field is drawn. On a grid, ``outline`` rings the cells whose values are at least that."""

    colour: tuple[int, int, int]
    opacity: float = 0.5
    smooth: bool = False
    outline: float | None = None


#: Gives values from 0 to 1, as ``[y, x]``, by place, or for each of a level's ``tiles_of``.
Field = Callable[[Look], Array | None]


class Overlay(NamedTuple):
    title: str
    style: Style
    applies: Callable[[World], bool]
    field: Field


OVERLAYS: dict[str, Overlay] = {}
_IN_VIEW = Style((108, 182, 255), opacity=0.2, outline=0.99)


def overlay(title: str, style: Style, applies: Callable[[World], bool]) -> Callable[[Field], Field]:
    """Offer a field in the worlds where it ``applies``, over those before it. Its docstring is its help."""

    def register(field: Field) -> Field:
        OVERLAYS[field.__name__] = Overlay(title, style, applies, field)
        return field

    return register


def offered(look: Look) -> list[dict[str, Any]]:
    return [
        {"name": name, "title": each.title, "colour": each.style.colour, "help": each.field.__doc__}
        for name, each in OVERLAYS.items()
        if each.applies(look.world)
    ]


def fields(look: Look) -> list[dict[str, Any]]:
    shown = (each for name, each in OVERLAYS.items() if name not in look.view.overlays_off)
    drawn = (_drawn(each.field(look), each.style) for each in shown if each.applies(look.world))
    return [each for each in (_channel(look), *drawn) if each]


def _channel(look: Look) -> dict[str, Any] | None:
    """The chosen one of the world's own fields."""
    if (name := look.view.channel) is None or name not in look.world.fields:
        return None
    values = look.world.fields[name]
    style = Style(_CHANNEL_COLOURS.get(name, (235, 200, 110)), opacity=0.65)
    return _drawn(values[tiles_of(look.space).spots] if look.space.dims == 3 else values, style)


def in_view(look: Look) -> dict[str, Any] | None:
    """What the character's senses cover, to light up its own map."""
    return _drawn(_covered(look.world, look.character), _IN_VIEW)


def _drawn(values: Array | None, style: Style) -> dict[str, Any] | None:
    """A field as bytes; on a grid, only the window that holds something."""
    if values is None or not values.any():
        return None
    window = {}
    if values.ndim == 2:
        rows, columns = (np.flatnonzero(values.any(axis)) for axis in (1, 0))
        values = values[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        window = {"x": int(columns[0]), "y": int(rows[0]), "width": values.shape[1], "height": len(values)}
    levels = (np.clip(values.astype(np.float32), 0, 1) * 255).round().astype(np.uint8)
    return window | vars(style) | {"values": encoded(levels)}


def _sense(character: Entity | None, kind: type[Any]) -> Any:
    """A character's settings for one built-in sense, or ``None``."""
    if character is None or (system := character._engine.perception.senses.get(kind.keyword)) is None:
        return None
    return system.roster.settings_of(character._id) if system.roster.has(character._id) else None


def _has_sense(*kinds: type[Any]) -> Callable[[World], bool]:
    return lambda world: any(kind.keyword in world._engine.perception.senses for kind in kinds)


def _by_place(places: Any, values: dict[Any, float]) -> Array:
    field = np.zeros(len(places.names))
    field[places.locate_many(list(values))[0]] = list(values.values())
    return field


def _covered(world: World, character: Entity | None) -> Array | None:
    if character is None or not character.awake:
        return None
    if world.space.dims:
        sight: Any = world._engine.perception.senses.get(Sight.keyword)
        if not (sight and sight.roster.has(character._id)):
            return None
        spots = [tiles_of(world.space).spots] if world.space.dims == 3 else []
        return np.asarray(sight.mask(character._id, *spots))
    if nearby := _sense(character, Nearby):
        reach = world.space.spread(character.position, nearby.hops, min_signal=nearby.min_signal)
    elif _sense(character, Sight):
        reach = world.space.spread(character.position, 1, "light", 0)
    else:
        return None
    return 0.4 * (signal := _by_place(world.space, reach)) + 0.6 * (signal > 0)


@overlay("Heat", Style((255, 130, 50), 0.7), lambda world: not world.space.dims)
def heat(look: Look) -> Array | None:
    """Each place's temperature, which is what danger and warmth are felt from."""
    truth = look.world._engine.truth
    if not truth.things.used >> TEMPERATURE & 1:
        return None
    return np.asarray(np.sqrt(((truth.things.value[truth.places, TEMPERATURE] - _MILD) / _ABLAZE).clip(0)))


@overlay(
    "Terrain", Style((230, 220, 120), 0.18), lambda world: getattr(world.space, "cost", None) is not None
)
def terrain(look: Look) -> Array | None:
    """What each cell costs to walk, from the cheapest to the dearest."""
    cost, walkable = look.space.cost, look.space.walkable
    least, most = cost[walkable].min(initial=np.inf), cost[walkable].max(initial=0)
    return np.where(walkable, (cost - least) / (most - least), 0) if most > least else None


@overlay("Light", Style((255, 190, 90), 0.4, smooth=True), lambda world: world._engine.common.ambient < 1)
def light(look: Look) -> Array | None:
    """The light that sight uses, above what is everywhere."""
    ambient, lit = look.world._engine.common.ambient, look.world.light
    if lit is not None and look.space.dims == 3:
        lit = lit[tiles_of(look.space).spots]
    return None if lit is None else (lit - ambient).clip(0) / (1 - ambient)


@overlay("In view", _IN_VIEW, _has_sense(Sight, Nearby))
def cones(look: Look) -> Array | None:
    """What the chosen character's senses cover, and more faintly what the others' do."""
    own, others = _covered(look.world, look.character), others_view(look, look.cast.player)
    return _brightest([own, None if others is None else others * np.float32(0.45)])


def others_view(look: Look, player: Name | None) -> Array | None:
    """What the senses of all but the player cover, in a small cast."""
    world = look.world
    if len(look.cast.characters) > _MOST_CONES[world.space.dims]:
        return None
    return _brightest([_covered(world, world[name]) for name in world.characters if name != player])


def _brightest(fields: list[Array | None]) -> Array | None:
    found = [field for field in fields if field is not None]
    return reduce(np.maximum, found) if found else None


@overlay("Sound", Style((195, 166, 255), 0.13, outline=0.003), _has_sense(Hearing))
def sound(look: Look) -> Array | None:
    """Where the latest sounds could be heard, by the chosen character's ears, or else the keenest."""
    world, me = look.world, look.character
    with look.run.reading():
        recent = up_to(look.run.chronicle.sounds, world.ticks)[-_ECHO:]
    made = [
        (world.ticks - tick, each) for tick, sounds in recent if world.ticks - tick < _ECHO for each in sounds
    ]
    if not made:
        return None
    if me and world.space.dims:
        axes, here = list(axes_of(world.space)), me.position
        made.sort(key=lambda pair: math.dist(pair[1][axes].item(), here))
    ranges = world._engine.perception.senses[Hearing.keyword].roster.settings["range"]
    hearing = _sense(me, Hearing) or Hearing(range=ranges.max(initial=0))
    return _brightest(
        [
            carried(world, each, hearing.range) * np.float32(1 - age / _ECHO)
            for age, each in made[:_MOST_SOUNDS]
        ]
    )


def carried(world: World, made: Any, hearing_range: float) -> Array:
    """Above zero wherever a ``SOUND`` would be heard, and the higher the shorter its path."""
    space, limit = world.space, float(made["loudness"]) * hearing_range
    if not space.dims:
        least = min(1 / limit, 1) if limit else 1
        return _by_place(space, space.spread(space.centre(made["spot"]), through="sound", min_signal=least))
    if space.dims == 3:
        paths = sound_paths(space, made.tobytes(), limit)
        return np.where(np.isfinite(paths), 1 - 0.8 * paths.clip(0, 1e9) / max(limit, 1), 0)
    doors, (row, column) = world._engine.truth.doors, divmod(int(made["spot"]), 1 << 16)
    reach = min(limit / space.cell_size, 8.0 * (space.width + space.height))
    top, left = (max(each - math.ceil(reach), 0) for each in (row, column))
    window = np.s_[top : row + math.ceil(reach) + 1, left : column + math.ceil(reach) + 1]
    toll = doors.toll[window].copy()
    scratch = cell_scratch(*toll.shape)
    spread_cells(toll, column - left, row - top, reach, scratch)
    ys, xs = np.indices(toll.shape)
    x, y = (made[axis] / space.cell_size + space.offset - 0.5 for axis in "xy")
    path, straight = scratch.distance, np.hypot(xs + left - x, ys + top - y)
    # A sound also goes straight along any clear line, which a path of steps is longer than.
    beyond = (straight <= reach) & (path > reach) & (space.walkable[window] | space.transparent[window])
    for down, across in np.argwhere(beyond).tolist():
        if blocker(doors.deaf, column, row, across + left, down + top)[0] < 0:
            path[down, across] = reach
    field = np.zeros(doors.toll.shape, np.float32)
    field[window] = np.where((straight <= reach) & (path <= reach), 1 - 0.8 * path / max(reach, 1), 0)
    return field
