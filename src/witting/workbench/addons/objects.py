"""Objects: their pictures, and describing, editing and placing new ones."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from witting.core.errors import WittingError, brief, unknown
from witting.core.guide import LOOKS_LIKE
from witting.core.names import Name
from witting.workbench.addons import Addon
from witting.workbench.addons.thinkers import model_of
from witting.workbench.beliefs import where
from witting.workbench.bench import Bench
from witting.workbench.commands import change, give, position_at
from witting.workbench.look import Look
from witting.workbench.truth import cast_of
from witting.world.describing import OBJECT_KEYS
from witting.world.world import World

_KEYS = (*OBJECT_KEYS, "emissions", "blocks_movement")
_LONGEST_NAME = 24

addon = Addon("objects", lambda world: world._engine.truth.objects is not None and world.space.dims == 2)


@addon.scenery
def objects(world: World) -> dict[str, Any]:
    """The ``sorts`` of object that there are, and for each of the cast its sort and its portions, or -1."""
    described, things, ids = world._engine.truth.objects, world._engine.truth.things, cast_of(world).ids
    assert described
    sorts = np.pad(described.sort, (0, max(len(things.look) - len(described.sort), 0)))[ids]
    stocks = described.sorts["stock"][sorts]
    portions = np.full(len(ids), -1)
    portions[stocks > 0] = things.value[ids[stocks > 0], stocks[stocks > 0]]
    return {
        "sorts": [
            {"label": each.label, "glyph": each.glyph, "terrain": each.terrain, "emissions": each.emissions}
            for each in described.descriptions
        ],
        "sort": sorts.tolist(),
        "portions": portions.tolist(),
    }


@addon.part
def believed_sorts(look: Look) -> list[tuple[Name, int]]:
    """The sort that the character takes each object for."""
    described, symbols = look.world._engine.truth.objects, look.world._engine.common.symbols
    assert described
    looks = described.sorts["looks"][: len(described.descriptions)].tolist()
    sorts = {symbols[symbol]: sort for sort, symbol in enumerate(looks)}
    return [(fact.subject, sorts.get(fact.value, 0)) for fact in look.facts if fact.predicate == LOOKS_LIKE]


@addon.panel
def create(look: Look) -> dict[str, Any] | None:
    """The object that is being asked about, to copy or take away."""
    name = look.view.subject
    if name is None or name not in look.world or name == look.cast.player:
        return None
    if (truth := look.world[name].description) is None:
        return None
    return {"name": name, "truth": truth | {"blocks_movement": bool(look.world[name].get("blocks_movement"))}}


@addon.command
def describe(bench: Bench, text: str) -> Callable[[], dict[str, Any]]:
    """It may have to wait for a model, or for a download."""
    from witting.scenario.describing import describe_object

    model = model_of(bench)

    def describing() -> dict[str, Any]:
        truth = describe_object(text, model)
        return {"truth": truth, "reader": truth.reader}

    return describing


@addon.command
def put(bench: Bench, truth: dict[str, Any], at: Any = None) -> Name:
    """Add an object at a point; or, with none, on a free cell by the player or the first character."""
    if not isinstance(truth, dict) or not isinstance(label := truth.get("label"), str):
        raise WittingError(f"an object is a mapping with a label, not {brief(truth)}")
    for key in truth.keys() - _KEYS:
        raise unknown("part of an object", key, _KEYS)
    world = bench.run.world
    position = _free_cell(world) if at is None else position_at(bench, at)
    if not world.space.walkable[divmod(world.space.locate(position)[0], 1 << 16)]:
        raise WittingError("nothing can be put in a wall")
    name = _fresh_name(world, label)
    change(bench, f"put down {label} at {where(position)}", lambda world: world.add(name, position, **truth))
    return name


@addon.command
def take_away(bench: Bench, name: Name) -> None:
    give(bench, "remove", name=name)


def _fresh_name(world: World, label: str) -> str:
    """One that nobody remembers either, so that nothing is believed of it yet."""
    stem = "_".join(re.findall(r"\w+", label.lower()))[:_LONGEST_NAME].strip("_") or "thing"
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if world._engine.common.names.find(name) < 0)


def _free_cell(world: World) -> Any:
    grid, host = world.space, cast_of(world).player or next(iter(world.characters), None)
    if host is None:
        raise WittingError("there is nobody to put it beside; click the map instead")
    row, column = divmod(grid.locate(world[host].position)[0], 1 << 16)
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)):
        x, y = column + dx, row + dy
        inside = 0 <= x < grid.width and 0 <= y < grid.height
        if inside and grid.walkable[y, x] and not world.near(grid.centre(y << 16 | x), grid.cell_size / 2):
            return grid.centre(y << 16 | x)
    raise WittingError(f"there is no free cell beside {host}")
