"""Sight lines on a grid.

A line joins two cell centres. Opaque cells are full squares, and the two end cells never block. Where
the line meets a corner it is nudged to one side and to the other, and it is clear if either nudged line
is. That makes sight symmetric, and a diagonal wall tight. A thin wall stops a nudged line that
crosses it. ``opaque[y, x]`` is a byte, with the bits of ``space.thin``: ``SOLID``, and one for each side.

``blocker`` walks one line. ``shade`` answers for all the lines near one cell at once, from a table of
the same walks.
"""

from functools import cache

import numpy as np

from witting.core.compile import Array, inline, kernel, trailing_zeros, unsigned, wide
from witting.space.thin import EAST, NORTH, SOLID, SOUTH, WEST

#: How many cells from the eye ``shade`` can cover: a row of its window fits one 64-bit word.
WINDOW = 31
_SIDE = 2 * WINDOW + 1
_MARGIN = WINDOW + 1
_ONE = np.uint64(1)
#: ``shade`` has a plane of bits for solid cells and, if there are thin walls, one each for east and south.
_PLANES = (SOLID, EAST, SOUTH)


@inline
def _lead(across: int, down: int, width: int, height: int) -> int:
    """Below zero if the line leaves this cell by its side, above by its end, zero through its corner."""
    return (2 * across + 1) * height - (2 * down + 1) * width


@kernel
def blocker(opaque: Array, x0: int, y0: int, x1: int, y1: int) -> tuple[int, int]:
    """The cell at which the line from one cell to another is stopped, or ``(-1, -1)`` if it is clear.

    Where a thin wall stops it, that is the cell beyond the wall.
    """
    width, height = abs(x1 - x0), abs(y1 - y0)
    step_x, step_y = (1 if x1 > x0 else -1), (1 if y1 > y0 else -1)
    side, end = (EAST if x1 > x0 else WEST), (SOUTH if y1 > y0 else NORTH)
    across = down = one_side = other_side = 0
    x, y = x0, y0
    while across < width or down < height:
        here, lead = opaque[unsigned(y), unsigned(x)], _lead(across, down, width, height)
        if here:
            if here & SOLID and (across > 0 or down > 0):
                return x, y
            if lead and here & (side if lead < 0 else end):
                return (x + step_x, y) if lead < 0 else (x, y + step_y)
        if lead == 0:
            beside, ahead = (
                opaque[unsigned(y), unsigned(x + step_x)],
                opaque[unsigned(y + step_y), unsigned(x)],
            )
            one_side |= here & side | beside & (SOLID | end)
            other_side |= here & end | ahead & (SOLID | side)
            if one_side and other_side:
                if beside & SOLID:
                    return x + step_x, y
                return (x if ahead & SOLID else x + step_x), y + step_y
        if lead <= 0:
            across, x = across + 1, x + step_x
        if lead >= 0:
            down, y = down + 1, y + step_y
    return -1, -1


@cache
def shadows(planes: int = 1) -> Array:
    """``[plane, wall y, wall x, 2 * target y + side]``: a bit for each target x whose line is stopped."""
    table = np.zeros((planes, _SIDE, _SIDE, 2 * _SIDE), np.uint64)
    _cast_shadows(table)
    return table


@kernel
def _cast_shadows(table: Array) -> None:
    for row in range(_SIDE):
        for column in range(_SIDE):
            width, height = abs(column - WINDOW), abs(row - WINDOW)
            step_x, step_y = (1 if column > WINDOW else -1), (1 if row > WINDOW else -1)
            bit = _ONE << unsigned(column)
            for side in range(2):
                across = down = 0
                while across < width or down < height:
                    x, y = WINDOW + across * step_x, WINDOW + down * step_y
                    if across > 0 or down > 0:
                        table[0, y, x, 2 * row + side] |= bit
                    sideways = _lead(across, down, width, height) + side <= 0
                    if len(table) > 1 and sideways:
                        table[1, y, min(x, x + step_x), 2 * row + side] |= bit
                    elif len(table) > 1:
                        table[2, min(y, y + step_y), x, 2 * row + side] |= bit
                    across, down = across + sideways, down + (not sideways)


def pack(opaque: Array) -> Array:
    """Pack opaque cells into planes of rows of bits for ``shade``, with an opaque margin."""
    spare = -(opaque.shape[1] + _MARGIN) % 64 + 128
    padded = np.pad(opaque, ((_MARGIN, _MARGIN), (_MARGIN, spare)), constant_values=SOLID)
    planes = _PLANES if opaque.max() > SOLID else _PLANES[:1]
    return np.stack([np.packbits(padded & mark, axis=1, bitorder="little") for mark in planes]).view("<u8")


def repack(bits: Array, x: int, y: int, solid: bool) -> None:
    """Make one cell of what ``pack`` made solid, or not."""
    word, bit = divmod(x + _MARGIN, 64)
    old = int(bits[0, y + _MARGIN, word])
    bits[0, y + _MARGIN, word] = old | 1 << bit if solid else old & ~(1 << bit)


@inline
def _window_row(bits: Array, plane: int, x: int, y: int) -> np.uint64:
    """The bits of row ``y``, in the window round column ``x``."""
    first = unsigned(x + _MARGIN - WINDOW)
    row, word, shift = unsigned(y + _MARGIN), first >> unsigned(6), first & unsigned(63)
    low, high = bits[unsigned(plane), row, word], bits[unsigned(plane), row, word + _ONE]
    result: np.uint64 = low >> shift | (high << _ONE) << (unsigned(63) - shift)
    return result


@inline
def _walls(bits: Array, x: int, y: int, dy: int) -> np.uint64:
    """The solid cells in one row of the window round ``(x, y)``, with the eye's own cell left open."""
    result: np.uint64 = _window_row(bits, wide(0), x, y + dy) & ~(unsigned(dy == 0) << unsigned(WINDOW))
    return result


@inline
def shade(bits: Array, table: Array, x: int, y: int, reach: int, sides: Array, clear: Array) -> None:
    """Set bit ``WINDOW + dx`` of ``clear[reach + dy]`` if the line from ``(x, y)`` to that offset is clear.

    ``reach`` is at most ``WINDOW``, ``table`` is ``shadows(len(bits))``, and ``sides`` 128 spare words.
    """
    top, bottom = WINDOW - reach, WINDOW + reach + 1
    for i in range(2 * top, 2 * bottom):
        sides[unsigned(i)] = 0
    window = ((_ONE << unsigned(2 * reach + 1)) - _ONE) << unsigned(top)
    above, here = _walls(bits, x, y, -reach - 1), _walls(bits, x, y, -reach)
    for row in range(top, bottom):
        below = _walls(bits, x, y, row - WINDOW + 1)
        # A line meets a wall that touches open floor before it meets any other.
        faces = here & window & ~(above & below & (here << _ONE) & (here >> _ONE))
        first, stop = (row if row > WINDOW else top), (row + 1 if row < WINDOW else bottom)
        for plane in range(len(bits)):
            if plane:
                faces = _window_row(bits, plane, x, y + row - WINDOW) & window
            while faces:
                column = trailing_zeros(faces)
                faces &= faces - _ONE
                for i in range(2 * first, 2 * stop):
                    sides[unsigned(i)] |= table[unsigned(plane), unsigned(row), column, unsigned(i)]
        above, here = here, below
    for row in range(top, bottom):
        clear[unsigned(row - top)] = window & ~(sides[unsigned(2 * row)] & sides[unsigned(2 * row + 1)])
