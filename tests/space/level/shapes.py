"""Small levels, built from boxes."""

import numpy as np

from witting.space.level.level import Level

SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
MESHES = {"nav_test": "recast/nav_test.obj", "dungeon": "recast/dungeon.obj", "zdm2": "godot/zdm2.glb"}


def quad(a, b, c, d):
    return [(a, b, c), (a, c, d)]


def box(x0, x1, y0, y1, z0, z1):
    corners = [(x, y, z) for x in (x0, x1) for y in (y0, y1) for z in (z0, z1)]
    return [triangle for side in SIDES for triangle in quad(*(corners[i] for i in side))]


def ground(x0, x1, z0, z1, y=0):
    return quad((x0, y, z0), (x0, y, z1), (x1, y, z1), (x1, y, z0))


def sheet(x, z0, z1, y0=0, y1=3):
    """A wall with no thickness."""
    return quad((x, y0, z0), (x, y1, z0), (x, y1, z1), (x, y0, z1))


def level(*parts, shift=(0, 0, 0), **options):
    corners = np.array([triangle for part in parts for triangle in part], float).reshape(-1, 3) + shift
    return Level(corners, np.arange(len(corners)).reshape(-1, 3), **options)


def rooms(*more, door=(4, 5.2), **options):
    """Two rooms of 10 by 10 m, with a wall at x = 10 and a doorway in it."""
    walls = [sheet(10, 0, door[0]), sheet(10, door[1], 10)] if door else [sheet(10, 0, 10)]
    return level(ground(0, 20, 0, 10), *walls, *more, **options)


def storeys(**options):
    """Ground of 20 by 10 m, a slab 3 m up over x < 10, and stairs down from it along z < 2."""
    stairs = [box(10 + 0.3 * i, 10.3 + 0.3 * i, 0, 2.8 - 0.2 * i, 0, 2) for i in range(14)]
    return level(ground(0, 20, 0, 10), box(0, 10, 2.8, 3, 0, 10), *stairs, **options)
