"""A space as text: a plan and how its file was read, or its places and their links."""

import numpy as np

from witting.cli.storeys import draw_level
from witting.cli.terminal import counted
from witting.core.compile import Array
from witting.scenario.points import LIGHT
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.space.places import Places
from witting.space.rooms import Rooms
from witting.space.thin import east_and_south

#: A larger grid is drawn with several cells to a character.
_WIDEST, _TALLEST = 120, 100
MOST_LISTED = 40
_LEGEND = {
    "#": "wall",
    ".": "floor",
    "+": "door",
    "~": "blocks walking only",
    "%": "blocks sight only",
    "|": "thin wall on its right",
    "_": "thin wall below",
    "J": "thin walls right and below",
    "*": "light",
}


def draw(space: Grid | Level | Places) -> list[str]:
    if isinstance(space, Places):
        return _list_places(space)
    return [*(_draw_grid(space) if isinstance(space, Grid) else draw_level(space)), *_list_features(space)]


def _draw_grid(grid: Grid) -> list[str]:
    walkable, clear = grid.walkable, grid.transparent
    cells = np.array([[b"#", b"~"], [b"%", b"."]])[walkable.view(np.uint8), clear.view(np.uint8)]
    if grid.sides is not None:
        east, south = (side & walkable & clear for side in east_and_south(grid.sides))
        cells[east], cells[south], cells[east & south] = b"|", b"_", b"J"
    cells[grid.door_spots >> 16, grid.door_spots & 0xFFFF] = b"+"
    lights = grid.locate_many([light.position for light in grid.features.lights])[0]
    cells[lights >> 16, lights & 0xFFFF] = b"*"
    counts = {symbol: int((cells == symbol.encode()).sum()) for symbol in _LEGEND}
    key = [f"{symbol} {_LEGEND[symbol]} ({count:,})" for symbol, count in counts.items() if count]
    if grid.width > _WIDEST or grid.height > _TALLEST:
        # A character is about twice as tall as it is wide.
        across = max(-(-grid.width // _WIDEST), -(-grid.height // (2 * _TALLEST)))
        cells = _shrunk(cells, across, 2 * across)
        key.append(f": mixed. A character stands for {across} x {2 * across} cells.")
    return [*(row.tobytes().decode() for row in cells), "", "   ".join(key)]


def _list_features(space: Grid | Level) -> list[str]:
    features, lines = space.features, []
    sections = {
        "How it was read": list(features.reading),
        "Points": [f"{name}: {_shown(point)}" for name, point in features.points.items()],
        "Paths": [
            f"{name}: {counted(len(path), 'point')}, from {_shown(path[0])} to {_shown(path[-1])}"
            for name, path in features.paths.items()
        ],
        "Lights": [
            f"{LIGHT}{index}: {_shown(position)}, radius {radius:.4g}, brightness {brightness:.3g}"
            for index, (position, radius, brightness) in enumerate(features.lights)
        ],
    }
    for title, entries in sections.items():
        if len(entries) > MOST_LISTED:
            entries[MOST_LISTED:] = [f"and {len(entries) - MOST_LISTED:,} more"]
        lines += ["", title, *(f"  {entry}" for entry in entries)] if entries else []
    return lines


def _shown(position: tuple[float, ...]) -> str:
    return f"({', '.join(f'{round(each, 2):g}' for each in position)})"


def _shrunk(cells: Array, across: int, down: int) -> Array:
    """One symbol for each block of cells: the one that they share, or a colon."""
    lowest = highest = cells.view(np.uint8)
    for axis, step in enumerate((down, across)):
        starts = np.arange(0, cells.shape[axis], step)
        lowest, highest = (
            np.minimum.reduceat(lowest, starts, axis),
            np.maximum.reduceat(highest, starts, axis),
        )
    return np.where(lowest == highest, lowest.view("S1"), b":")


def _way(places: Places, spot: int, row: int) -> str:
    if np.isfinite(places.links.length[row]):
        return ""
    low, high = sorted((spot, places.links.to.item(row)))
    return f" (by {places.joins[low, high].by})" if isinstance(places, Rooms) else " (no way through)"


def _list_places(places: Places) -> list[str]:
    names, links = places.names, places.links
    lines = []
    for spot, name in enumerate(names[:MOST_LISTED]):
        rows = range(links.first[spot], links.first[spot + 1])
        ends = [f"{names[links.to[row]]}{_way(places, spot, row)}" for row in rows]
        lines.append(f"  {name}: {', '.join(ends[:MOST_LISTED]) or 'no links'}")
    if len(names) > MOST_LISTED:
        lines.append(f"  and {len(names) - MOST_LISTED:,} more")
    return lines
