"""Sight lines on a grid.

A line joins two cell centres. Opaque cells are full squares, and the two end cells never block. Where
the line meets a corner it is nudged to one side and to the other, and it is clear if either nudged line
is. That makes sight symmetric, and a diagonal wall tight.

``blocker`` walks one line. ``shade`` answers for all the lines near one cell at once, from a table of
the same walks.
"""

from functools import cache

import numpy as np

from witting.core.compile import Array, inline, kernel, trailing_zeros, unsigned

#: How many cells from the eye ``shade`` can cover: a row of its window fits one 64-bit word.
WINDOW = 31
_SIDE = 2 * WINDOW + 1
_MARGIN = WINDOW + 1
_ONE = np.uint64(1)


@inline
def _lead(across: int, down: int, width: int, height: int) -> int:
    """Below zero if the line leaves this cell by its side, above by its end, zero through its corner."""
    return (2 * across + 1) * height - (2 * down + 1) * width


@kernel
def blocker(opaque: Array, x0: int, y0: int, x1: int, y1: int) -> tuple[int, int]:
    """The cell at which the line from one cell to another is stopped, or ``(-1, -1)`` if it is clear."""
    width, height = abs(x1 - x0), abs(y1 - y0)
    step_x, step_y = (1 if x1 > x0 else -1), (1 if y1 > y0 else -1)
    across = down = 0
    x, y = x0, y0
    one_side = other_side = False
    while across < width or down < height:
        if (across > 0 or down > 0) and opaque[y, x]:
            return x, y
        lead = _lead(across, down, width, height)
        if lead == 0:
            one_side |= opaque[y, x + step_x]
            other_side |= opaque[y + step_y, x]
            if one_side and other_side:
                return (x + step_x, y) if opaque[y, x + step_x] else (x, y + step_y)
        if lead <= 0:
            across, x = across + 1, x + step_x
        if lead >= 0:
            down, y = down + 1, y + step_y
    return -1, -1


@cache
def shadows() -> Array:
    """``[wall y, wall x, 2 * target y + side]``: a bit for each target x whose nudged line the wall stops."""
    table = np.zeros((_SIDE, _SIDE, 2 * _SIDE), np.uint64)
    _cast_shadows(table)
    return table


@kernel
def _cast_shadows(table: Array) -> None:
    for row in range(_SIDE):
        for column in range(_SIDE):
            width, height = abs(column - WINDOW), abs(row - WINDOW)
            step_x, step_y = (1 if column > WINDOW else -1), (1 if row > WINDOW else -1)
            bit = _ONE << unsigned(column)
            across = down = 0
            while across < width or down < height:
                x, y = WINDOW + across * step_x, WINDOW + down * step_y
                if across > 0 or down > 0:
                    table[y, x, 2 * row] |= bit
                    table[y, x, 2 * row + 1] |= bit
                lead = _lead(across, down, width, height)
                if lead == 0:
                    table[y, x + step_x, 2 * row] |= bit
                    table[y + step_y, x, 2 * row + 1] |= bit
                across += lead <= 0
                down += lead >= 0


def pack(opaque: Array) -> Array:
    """Pack opaque cells into rows of bits for ``shade``, with an opaque margin."""
    spare = -(opaque.shape[1] + _MARGIN) % 64 + 128
    padded = np.pad(opaque, ((_MARGIN, _MARGIN), (_MARGIN, spare)), constant_values=True)
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


def repack(bits: Array, x: int, y: int, opaque: bool) -> None:
    """Change one cell of what ``pack`` made."""
    word, bit = divmod(x + _MARGIN, 64)
    old = int(bits[y + _MARGIN, word])
    bits[y + _MARGIN, word] = old | 1 << bit if opaque else old & ~(1 << bit)


@inline
def _walls(bits: Array, x: int, y: int, dy: int) -> np.uint64:
    """One row of the window round ``(x, y)``, with the eye's own cell left open."""
    first = unsigned(x + _MARGIN - WINDOW)
    row, word, shift = unsigned(y + dy + _MARGIN), first >> unsigned(6), first & unsigned(63)
    walls = bits[row, word] >> shift | (bits[row, word + _ONE] << _ONE) << (unsigned(63) - shift)
    result: np.uint64 = walls & ~(unsigned(dy == 0) << unsigned(WINDOW))
    return result


@inline
def shade(bits: Array, table: Array, x: int, y: int, reach: int, sides: Array, clear: Array) -> None:
    """Set bit ``WINDOW + dx`` of ``clear[reach + dy]`` where the line from ``(x, y)`` to that offset is clear.

    ``reach`` is at most ``WINDOW``, ``table`` is ``shadows()``, and ``sides`` is scratch of 128 words.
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
        while faces:
            column = trailing_zeros(faces)
            faces &= faces - _ONE
            for i in range(2 * first, 2 * stop):
                sides[unsigned(i)] |= table[unsigned(row), column, unsigned(i)]
        above, here = here, below
    for row in range(top, bottom):
        clear[unsigned(row - top)] = window & ~(sides[unsigned(2 * row)] & sides[unsigned(2 * row + 1)])
