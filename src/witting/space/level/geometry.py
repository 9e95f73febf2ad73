"""A level as kernels read it.

Users give ``(x, y, z)`` with y up. Inside the engine ``x`` and ``y`` span the horizontal plane, as on a
grid, and ``z`` is the height. Kernels take and give world coordinates, as doubles.
"""

from typing import NamedTuple

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array

#: A box of the tree, measured from the level's corner. Its first child follows it, and ``skip`` is the node
#: after all its descendants. A leaf holds ``count`` triangles from ``first``; any other node holds none.
NODE = record(
    **dict.fromkeys(("low_x", "low_y", "low_z", "high_x", "high_y", "high_z"), "f4"),
    **dict.fromkeys(("skip", "first", "count"), "u4"),
)
#: A place to stand. Cells of one ``region`` can be walked between.
CELL = record(z="f8", region="i4", column="u2", row="u2")


class Geometry(NamedTuple):
    """The tree of triangles, the walkable surface, and the size of the agent that it was made for.

    A row of ``planes`` is a triangle as three linear functions of a point: its distance from the plane, and
    two barycentric coordinates. The cells of column ``row * across + column`` are ``first[that]`` up to
    ``first[that + 1]``, lowest first; a *spot* is a cell's index. ``links[spot, way]`` is the cell that is a
    step away in one of the eight ways, or -1. ``x``, ``y`` and ``z`` are the level's least corner.
    """

    nodes: Array
    planes: Array
    first: Array
    cells: Array
    links: Array
    x: float
    y: float
    z: float
    cell_size: float
    across: int
    down: int
    radius: float
    height: float
    climb: float


#: An empty level, for kernels that serve grids too.
NO_GEOMETRY = Geometry(
    np.zeros(0, NODE),
    np.zeros((0, 12)),
    np.zeros(1, np.int32),
    np.zeros(0, CELL),
    np.zeros((0, 8), np.int32),
    *(0.0, 0.0, 0.0, 1.0, 0, 0, 0.0, 0.0, 0.0),
)
