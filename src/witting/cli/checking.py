"""``witting check``: what was read, and what looks unintended."""

import numpy as np

from witting.cli.opening import Opened
from witting.cli.summary import contents
from witting.cli.terminal import counted, say
from witting.core.compile import Array
from witting.scenario.doubts import doubts
from witting.space.grid import Grid
from witting.space.places import Places

#: A larger grid is drawn with several cells to a character.
_WIDEST, _TALLEST = 120, 100
_MOST_LISTED = 40
_LEGEND = {
    "#": "wall",
    ".": "floor",
    "+": "door",
    "~": "blocks walking only",
    "%": "blocks sight only",
}


def report_check(opened: Opened) -> None:
    world = opened.world
    picture = _draw_grid(world.space) if isinstance(world.space, Grid) else _list_places(world.space)
    say("\n".join([opened.title, contents(world), "", *picture, ""]))
    warnings = doubts(world, opened.scenario)
    for warning in warnings[:_MOST_LISTED]:
        say(f"warning: {warning}")
    say(f"Valid, with {counted(len(warnings), 'warning')}." if warnings else "Valid.")


def _draw_grid(grid: Grid) -> list[str]:
    walkable, clear = grid.walkable, grid.transparent
    cells = np.array([[b"#", b"~"], [b"%", b"."]])[walkable.view(np.uint8), clear.view(np.uint8)]
    cells[grid.door_spots >> 16, grid.door_spots & 0xFFFF] = b"+"
    counts = {symbol: int((cells == symbol.encode()).sum()) for symbol in _LEGEND}
    key = [f"{symbol} {_LEGEND[symbol]} ({count:,})" for symbol, count in counts.items() if count]
    if grid.width > _WIDEST or grid.height > _TALLEST:
        # A character is about twice as tall as it is wide.
        across = max(-(-grid.width // _WIDEST), -(-grid.height // (2 * _TALLEST)))
        cells = _shrunk(cells, across, 2 * across)
        key.append(f": mixed. A character stands for {across} x {2 * across} cells.")
    return [*(row.tobytes().decode() for row in cells), "", "   ".join(key)]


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


def _list_places(places: Places) -> list[str]:
    names, links = places.names, places.links
    lines = []
    for spot, name in enumerate(names[:_MOST_LISTED]):
        rows = range(links.first[spot], links.first[spot + 1])
        ends = [
            f"{names[links.to[row]]}{'' if np.isfinite(links.length[row]) else ' (no way through)'}"
            for row in rows
        ]
        lines.append(f"  {name}: {', '.join(ends[:_MOST_LISTED]) or 'no links'}")
    if len(names) > _MOST_LISTED:
        lines.append(f"  and {len(names) - _MOST_LISTED:,} more")
    return lines
