"""Building the tree of boxes round a level's triangles, by the binned surface area heuristic."""

import math

import numpy as np

from witting.core.compile import Array, inline, kernel
from witting.space.level.geometry import NODE

#: Each triangle is widened by this many metres, so that no ray slips between two that meet.
SEAM = 1e-5
#: The most that this moves the tip of a sliver.
_LONGEST_TIP = 1e-3
_BINS = 16
_LEAF = 3


def build_tree(corners: Array) -> tuple[Array, Array]:
    """``Geometry.nodes`` and ``Geometry.planes`` for triangles ``[n, corner, axis]`` that have an area."""
    corners = _widened(corners)
    # Rounding to single precision must never shrink a box.
    slack = SEAM + np.abs(corners).max() * 2e-7
    boxes = np.concatenate([corners.min(axis=1) - slack, corners.max(axis=1) + slack], axis=1)
    order, nodes = np.arange(len(boxes)), np.zeros(2 * len(boxes), NODE)
    count = _grow(boxes, order, nodes, np.zeros((len(boxes) + 1, 2), np.int64), np.zeros((_BINS + 1, 8)))
    return nodes[:count].copy(), _planes(corners[order])


def normals(corners: Array) -> tuple[Array, Array]:
    """Each triangle's normal, and the length of that, which is twice its area."""
    normal = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return normal, np.sqrt(_dot(normal, normal))


def _dot(a: Array, b: Array) -> Array:
    """Written out, so that every platform adds in the same order."""
    product: Array = a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2]
    return product


def _widened(corners: Array) -> Array:
    edges = corners - np.roll(corners, 1, axis=1)
    longest = np.sqrt(_dot(edges, edges).max(axis=1))
    growth = np.minimum(3 * SEAM * longest / normals(corners)[1], _LONGEST_TIP / longest)
    middle = (corners[:, 0] + corners[:, 1] + corners[:, 2]) / 3
    widened: Array = corners + (corners - middle[:, None]) * growth[:, None, None]
    return widened


def _planes(corners: Array) -> Array:
    start, (normal, size) = corners[:, 0], normals(corners)
    unit = normal / size[:, None]
    axes = [
        unit,
        *(np.cross(unit, edge) / size[:, None] for edge in (start - corners[:, 2], corners[:, 1] - start)),
    ]
    return np.column_stack([part for axis in axes for part in (axis, -_dot(axis, start))])


@inline
def _empty(box: Array) -> None:
    """A box is its least and its greatest corner, and then how many triangles it holds."""
    for axis in range(3):
        box[axis], box[axis + 3] = math.inf, -math.inf
    box[6] = 0.0


@inline
def _include(box: Array, other: Array, count: float) -> None:
    for axis in range(3):
        box[axis], box[axis + 3] = min(box[axis], other[axis]), max(box[axis + 3], other[axis + 3])
    box[6] += count


@inline
def _cost(box: Array) -> float:
    """Infinite for an empty box, so that no split leaves one."""
    x, y, z = box[3] - box[0], box[4] - box[1], box[5] - box[2]
    return (x * y + y * z + z * x) * box[6] if box[6] else math.inf


@inline
def _bin(box: Array, axis: int, low: float, high: float) -> int:
    return min(int(((box[axis] + box[axis + 3]) / 2 - low) / (high - low) * _BINS), _BINS - 1)


@inline
def _split(boxes: Array, order: Array, first: int, stop: int, bins: Array) -> int:
    """Part ``order[first:stop]`` in the cheapest way, and return where."""
    bounds, best, along, cut, least, most = bins[_BINS], math.inf, -1, 0, 0.0, 0.0
    for axis in range(3):
        low, high = math.inf, -math.inf
        for i in range(first, stop):
            middle = (boxes[order[i], axis] + boxes[order[i], axis + 3]) / 2
            low, high = min(low, middle), max(high, middle)
        if low == high:
            continue
        for slot in range(_BINS + 1):
            _empty(bins[slot])
        for i in range(first, stop):
            _include(bins[_bin(boxes[order[i]], axis, low, high)], boxes[order[i]], 1.0)
        for slot in range(_BINS - 1, 0, -1):
            _include(bounds, bins[slot], bins[slot, 6])
            bins[slot, 7] = _cost(bounds)
        _empty(bounds)
        for slot in range(1, _BINS):
            _include(bounds, bins[slot - 1], bins[slot - 1, 6])
            cost = _cost(bounds) + bins[slot, 7]
            if cost < best:
                best, along, cut, least, most = cost, axis, slot, low, high
    if along < 0:
        return (first + stop) // 2
    for i in range(first, stop):
        if _bin(boxes[order[i]], along, least, most) < cut:
            order[i], order[first] = order[first], order[i]
            first += 1
    return first


@kernel
def _grow(boxes: Array, order: Array, nodes: Array, stack: Array, bins: Array) -> int:
    """Fill ``nodes`` depth first, and count them."""
    stack[0, 1], waiting, count, bounds = len(order), 1, 0, bins[_BINS]
    while waiting:
        waiting -= 1
        first, stop, node = stack[waiting, 0], stack[waiting, 1], nodes[count]
        count += 1
        _empty(bounds)
        for i in range(first, stop):
            _include(bounds, boxes[order[i]], 1.0)
        node.low_x, node.low_y, node.low_z = bounds[0], bounds[1], bounds[2]
        node.high_x, node.high_y, node.high_z = bounds[3], bounds[4], bounds[5]
        if stop - first <= _LEAF:
            node.first, node.count = first, stop - first
        else:
            middle = _split(boxes, order, first, stop, bins)
            stack[waiting, 0], stack[waiting + 1, 0], stack[waiting + 1, 1] = middle, first, middle
            waiting += 2
    for at in range(count - 1, -1, -1):
        nodes[at].skip = at + 1 if nodes[at].count else nodes[nodes[at + 1].skip].skip
    return count
