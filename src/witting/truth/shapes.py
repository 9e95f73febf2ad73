"""How much room things take up in a level."""

import numpy as np

from witting.core.compile import Array
from witting.core.predicates import BLOCKS, DEPTH, HEIGHT, OPAQUE, WIDTH
from witting.space.level.blockers import BLOCKER, NO_BLOCKERS
from witting.space.level.geometry import Geometry
from witting.truth.things import Things


def _attribute(things: Things, ids: Array, predicate: int, default: Array | float) -> Array:
    if not things.used >> predicate & 1:
        return np.zeros(len(ids)) + default
    return np.where(things.form[ids, predicate], things.value[ids, predicate], default)


def statures(things: Things, ids: Array) -> Array:
    """How tall these are to an eye: their ``height``, or else their ``eye_height``."""
    return _attribute(things, ids, HEIGHT, things.traits["eye_height"][ids])


def shapes(things: Things, ids: Array, geo: Geometry) -> Array:
    """These things as ``BLOCKER`` records. Unless told otherwise, each is the size of the level's agent."""
    records, look = np.zeros(len(ids), BLOCKER), things.look.take(ids)
    records[["x", "y", "z"]], records["who"] = look[["x", "y", "z"]], ids
    width, depth = _attribute(things, ids, WIDTH, 2 * geo.radius), _attribute(things, ids, DEPTH, -1)
    records["round"], records["height"] = depth < 0, _attribute(things, ids, HEIGHT, geo.height)
    records["half_x"], records["half_y"] = width / 2, np.where(depth < 0, width, depth) / 2
    records["opaque"], records["solid"] = (_attribute(things, ids, each, 0) for each in (OPAQUE, BLOCKS))
    return records


def blockers(things: Things, predicate: int, geo: Geometry) -> Array:
    """All that stands free and has ``blocks_sight`` or ``blocks_movement``, whichever is asked for."""
    if not things.used >> predicate & 1:
        return NO_BLOCKERS
    return shapes(
        things, np.flatnonzero((things.value[:, predicate] != 0) & (things.look["holder"] < 0)), geo
    )
