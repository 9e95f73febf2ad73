"""Checks on what a grid is made from: arrays of cells, and maps drawn as text."""

import re
import textwrap
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief

MOST_A_SIDE = 16_384
MOST_CELLS = 2**26
#: The range of a walkable cell's cost, within which sums along a route keep their order.
LEAST_COST, MOST_COST = 1e-6, 1e9


def check_size(width: int, height: int) -> None:
    """Refuse a grid that is empty or too large."""
    if width < 1 or height < 1:
        raise WittingError(f"a grid needs at least one cell, and this one is {width} wide and {height} high")
    if max(width, height) > MOST_A_SIDE or width * height > MOST_CELLS:
        raise WittingError(
            f"a grid {width:,} wide and {height:,} high is too large: "
            f"the limits are {MOST_A_SIDE:,} a side and {MOST_CELLS:,} cells"
        )


def mask_layer(value: Any, what: str, shape: tuple[int, ...] | None = None) -> Array:
    """A private copy of an array of flags, in row order."""
    array = _layer(value, what, shape)
    if array.dtype.kind != "b":
        _refuse_cells((array != 0) & (array != 1), array, f"{what} must hold true and false, or 1 and 0")
    return np.array(array, bool, order="C")


def cost_layer(value: Any, walkable: Array) -> Array | None:
    """A private copy of the terrain costs, or ``None`` if all are 1. Walls may hold any number."""
    if value is None:
        return None
    cost = np.array(_layer(value, "cost", walkable.shape), np.float64, order="C")
    bad = ~((cost >= LEAST_COST) & (cost <= MOST_COST))
    rule = f"cost must be from {LEAST_COST:g} to {MOST_COST:g} on walkable cells (walkable= closes a cell)"
    _refuse_cells(bad & walkable, cost, rule)
    cost[bad] = 1.0
    return None if (cost == 1.0).all() else cost


def share_layer(value: Any, what: str, shape: tuple[int, ...]) -> Array:
    """An array of numbers from 0 to 1."""
    array = _layer(value, what, shape)
    _refuse_cells(~((array >= 0) & (array <= 1)), array, f"{what} must be from 0 to 1")
    return array


def _refuse_cells(bad: Array, array: Array, rule: str) -> None:
    """Raise an error that names the first bad cell, if there is one."""
    if bad.any():
        y, x = divmod(int(bad.argmax()), bad.shape[1])
        raise WittingError(f"{rule}, but has {array[y, x]} at x={x}, y={y}")


def _layer(value: Any, what: str, shape: tuple[int, ...] | None) -> Array:
    try:
        array = np.asarray(value)
    except ValueError:
        raise WittingError(f"{what} has rows of different lengths") from None
    if array.dtype.kind not in "biuf":
        advice = "; Grid.from_text reads a map drawn as text" if array.dtype.kind == "U" else ""
        raise WittingError(f"{what} must be an array of flags or numbers, not {brief(value)}{advice}")
    if array.ndim != 2:
        raise WittingError(f"{what} must have two axes, [y, x], but its shape is {array.shape}")
    if shape is not None and array.shape != shape:
        raise WittingError(f"{what} has shape {array.shape}, but the grid's (height, width) is {shape}")
    check_size(array.shape[1], array.shape[0])
    return array


def split_lines(text: str) -> list[str]:
    """The lines of a map, without trailing blanks."""
    if text.count("\n") + text.count("\r") > 4 * MOST_A_SIDE:
        raise WittingError(f"the map has too many lines: the limit is {MOST_A_SIDE:,} rows")
    return [line.rstrip() for line in text.splitlines()]


def read_rows(rows: list[str], width: int, symbols: str, legend: str, line: int, indent: int = 0) -> Array:
    """The character codes, ``[y, x]``, of rows that begin at ``line`` and hold only ``symbols``."""
    check_size(width, len(rows))
    stranger = re.compile(f"[^{re.escape(symbols)}]")
    for number, row in enumerate(rows, line):
        if found := stranger.search(row):
            column = indent + found.start() + 1
            raise WittingError(
                f"line {number}, column {column}: unknown character {found[0]!r}; use {legend}"
            )
        if len(row) != width:
            column = indent + min(len(row), width) + 1
            raise WittingError(
                f"line {number}, column {column}: this row has {len(row)} cells, but the map is {width} wide"
            )
    return np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), width)


def read_drawing(text: Any) -> tuple[Array, Array]:
    """The floor and the doors of a map drawn with ``#``, ``.`` and ``+``."""
    if not isinstance(text, str):
        raise WittingError(f"a map must be text, not {brief(text)}")
    lines = split_lines(text)
    drawn = [index for index, line in enumerate(lines) if line]
    if not drawn:
        raise WittingError("the map is empty")
    rows = textwrap.dedent("\n".join(lines[drawn[0] : drawn[-1] + 1])).split("\n")
    indent = len(lines[drawn[0]]) - len(rows[0])
    codes = read_rows(rows, len(rows[0]), "#.+", "'#' wall, '.' floor or '+' door", drawn[0] + 1, indent)
    return codes == ord("."), codes == ord("+")
