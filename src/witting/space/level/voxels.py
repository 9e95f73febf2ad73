"""A short cut for the many lines that sight tries: leaping through a level's empty space.

It finds an obstruction exactly where ``rays.obstruction`` does, and leaves to the tree whatever is
outside it or finely detailed.
"""

from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.space.level.geometry import Geometry
from witting.space.level.rays import Line, crossing, line_between, obstruction

_MOST_VOXELS, _MOST_TESTS = 1 << 22, 1 << 26
#: A voxel's width and height, as shares of the agent's height, unless that makes too many.
_WIDE, _HIGH = 0.2, 0.12
#: The tree is quicker than a longer list of triangles, so a voxel with more is only marked.
_LONGEST, _DENSE = 48, -1
#: A line is followed to within ``_NUDGE`` of a voxel, and triangles are listed out to ``_MARGIN``.
_NUDGE, _MARGIN = 1e-6, 1e-4
_FARTHEST_LEAP = 127
#: Voxels beyond the mesh on each side.
_BORDER = 2
_UNSURE = -2


class Voxels(NamedTuple):
    """``cells[layer, row, column]`` is, if negative, minus the place in ``lists`` of a count and triangles.

    Otherwise it is four bytes, one for each horizontal quadrant: the side of the largest empty cube that
    has this voxel at a lower corner. ``per_width`` and ``per_height`` are voxels to the metre.
    """

    cells: Array
    lists: Array
    per_width: float
    per_height: float


def find_voxels(geo: Geometry) -> Voxels:
    """The voxels reach from the level's corner to over the heads of those on its roof."""
    leaves = geo.nodes[geo.nodes["count"] > 0]
    low, high = (np.column_stack([leaves[f"{end}_{axis}"] for axis in "xyz"]) for end in ("low", "high"))
    size = np.array([_WIDE, _WIDE, _HIGH]) * geo.height
    extent = high.max(axis=0) + np.array([0, 0, geo.height])
    while True:
        shape, tests = (
            extent / size + 2 * _BORDER + 1,
            ((high - low) / size + 1).prod(axis=1) * leaves["count"],
        )
        if shape.prod() <= _MOST_VOXELS and tests.sum() <= _MOST_TESTS:
            break
        size *= 1.25
    empty = np.zeros(shape[::-1].astype(int), np.int32)
    voxels = Voxels(empty, np.zeros(0, np.int32), 1 / size.item(0), 1 / size.item(2))
    _list_triangles(leaves, geo.planes, voxels)
    cells = voxels.cells.reshape(-1)
    listed, dense = np.flatnonzero((cells > 0) & (cells <= _LONGEST)), cells > _LONGEST
    room = cells[listed] + 1
    voxels = voxels._replace(lists=np.zeros(2 + room.sum(), np.int32))
    cells[listed], cells[dense], voxels.lists[1] = room - np.cumsum(room) - 2, _DENSE, _LONGEST + 1
    _list_triangles(leaves, geo.planes, voxels)
    _measure_cubes(voxels.cells)
    return voxels


@inline
def _span(low: float, high: float, per: float) -> range:
    return range(int(low * per + _BORDER - _MARGIN), int(high * per + _BORDER + _MARGIN) + 1)


@inline
def _may_touch(plane: Array, x: float, y: float, z: float, wide_by: float, high_by: float) -> bool:
    """Whether a box, given by its centre and half its size, meets a triangle's plane and all its sides."""
    off = plane[0] * x + plane[1] * y + plane[2] * z + plane[3]
    if abs(off) > (abs(plane[0]) + abs(plane[1])) * wide_by + abs(plane[2]) * high_by:
        return False
    u = plane[4] * x + plane[5] * y + plane[6] * z + plane[7]
    v = plane[8] * x + plane[9] * y + plane[10] * z + plane[11]
    both = (abs(plane[4] + plane[8]) + abs(plane[5] + plane[9])) * wide_by + abs(
        plane[6] + plane[10]
    ) * high_by
    return bool(
        u + (abs(plane[4]) + abs(plane[5])) * wide_by + abs(plane[6]) * high_by >= 0
        and v + (abs(plane[8]) + abs(plane[9])) * wide_by + abs(plane[10]) * high_by >= 0
        and u + v - both <= 1
    )


@kernel
def _list_triangles(leaves: Array, planes: Array, voxels: Voxels) -> None:
    """With no room in ``lists``, only count each voxel's triangles."""
    cells, lists, width, height = voxels.cells, voxels.lists, 1 / voxels.per_width, 1 / voxels.per_height
    middle, half = 0.5 - _BORDER, 0.5 + _MARGIN
    for leaf in leaves:
        for row in _span(leaf.low_y, leaf.high_y, voxels.per_width):
            for column in _span(leaf.low_x, leaf.high_x, voxels.per_width):
                for layer in _span(leaf.low_z, leaf.high_z, voxels.per_height):
                    x, y, z = (column + middle) * width, (row + middle) * width, (layer + middle) * height
                    for triangle in range(leaf.first, leaf.first + leaf.count):
                        if not _may_touch(planes[triangle], x, y, z, half * width, half * height):
                            continue
                        at = -cells[layer, row, column]
                        if not len(lists):
                            cells[layer, row, column] += 1
                        elif lists[at] <= _LONGEST:
                            lists[at] += 1
                            lists[at + lists[at]] = triangle


@kernel
def _measure_cubes(cells: Array) -> None:
    """A cube is one larger than the least of the seven that begin a step further on."""
    layers, down, across = cells.shape
    for quadrant in range(4):
        east, south, shift = 1 - 2 * (quadrant & 1), 1 - (quadrant & 2), 8 * quadrant
        for layer in range(layers - 1, -1, -1):
            for rows_left in range(down):
                row = down - 1 - rows_left if south > 0 else rows_left
                for columns_left in range(across):
                    column, least = across - 1 - columns_left if east > 0 else columns_left, 0
                    if rows_left and columns_left and layer < layers - 1:
                        least = _FARTHEST_LEAP - 1
                        for step in range(1, 8):
                            beside = row + south * (step >> 1 & 1), column + east * (step & 1)
                            near = cells[layer + (step >> 2), beside[0], beside[1]]
                            least = min(least, max(near, 0) >> shift & 255)
                    if cells[layer, row, column] >= 0:
                        cells[layer, row, column] |= 1 + least << shift


@inline
def _leap(voxels: Voxels, planes: Array, line: Line) -> int:
    """A triangle on a line, -1 if there is none, or ``_UNSURE`` if the tree has to say.

    The line is followed upwards, so that floors do not shorten the leaps, along axes that are mirrored
    so that it rises along each.
    """
    x, y, z, dx, dy, dz = line
    layers, down, across = voxels.cells.shape
    u, v, w = x * voxels.per_width + _BORDER, y * voxels.per_width + _BORDER, z * voxels.per_height + _BORDER
    du, dv, dw = dx * voxels.per_width, dy * voxels.per_width, dz * voxels.per_height
    if dw <= 0:
        u, v, w, du, dv, dw = u + du, v + dv, w + dw, -du, -dv, abs(dw)
    west, north = du < 0, dv < 0
    u, v, du, dv = across - u if west else u, down - v if north else v, abs(du), abs(dv)
    if not (min(u, v, w) >= 0 and min(across - u - du, down - v - dv, layers - w - dw) >= 1):
        return _UNSURE
    per_u, per_v, per_w = 1 / du, 1 / dv, 1 / dw
    column, row, layer, shift = int(u), int(v), int(w), 8 * (west + 2 * north)
    while True:
        at = unsigned(down - 1 - row if north else row), unsigned(across - 1 - column if west else column)
        cell, side = voxels.cells[unsigned(layer), at[0], at[1]], 1
        if cell >= 0:
            side = cell >> shift & 255
        elif cell == _DENSE:
            return _UNSURE
        else:
            for n in range(1 - cell, 1 - cell + voxels.lists[unsigned(-cell)]):
                triangle = wide(voxels.lists[unsigned(n)])
                if crossing(planes[unsigned(triangle)], line) < 1:
                    return triangle  # type: ignore[no-any-return]
        share = min((column + side - u) * per_u, (row + side - v) * per_v, (layer + side - w) * per_w)
        if share >= 1:
            return -1
        column, row, layer = (
            int(u + _NUDGE + du * share),
            int(v + _NUDGE + dv * share),
            int(w + _NUDGE + dw * share),
        )


@inline
def quick_obstruction(
    geo: Geometry, voxels: Voxels, suspects: tuple[int, int], eye: Any, x: float, y: float, z: float
) -> int:
    """A triangle between an eye and a point, or -1. The ``suspects``, which may be -1, are tried first."""
    line = line_between(geo, eye.x, eye.y, eye.z, x, y, z)
    for suspect in suspects:
        if suspect >= 0 and crossing(geo.planes[unsigned(suspect)], line) < 1:
            return suspect
    found = _leap(voxels, geo.planes, line)
    return obstruction(geo, eye.x, eye.y, eye.z, x, y, z) if found == _UNSURE else found
