"""Cutting faces into triangles. A fan would fill in the doorway of a wall that is one concave face."""

import numpy as np

from witting.core.compile import Array

MOST_CORNERS = 1000


def triangulate(points: Array, faces: Array) -> Array:
    """The triangles of faces that all have the same number of corners."""
    count = faces.shape[1]
    if count == 3:
        return faces
    corners = points[faces] - points[faces[:, :1]]
    normal = np.cross(corners, np.roll(corners, -1, axis=1)).sum(axis=1)
    edges = np.roll(corners, -1, axis=1) - corners
    convex = ((np.cross(np.roll(edges, 1, axis=1), edges) * normal[:, None]).sum(axis=2) >= 0).all(axis=1)
    fan = np.array([(0, corner, corner + 1) for corner in range(1, count - 1)])
    clipped = [faces[row][_clip_ears(corners[row], normal[row])] for row in np.flatnonzero(~convex)]
    return np.concatenate([faces[convex][:, fan].reshape(-1, 3), *clipped])


def _clip_ears(corners: Array, normal: Array) -> Array:
    axis = int(np.abs(normal).argmax())
    flat = corners[:, [(axis + 1) % 3, (axis + 2) % 3]] * (1, np.sign(normal[axis]))
    left, triangles, at, failures = list(range(len(flat))), [], 0, 0
    while len(left) > 2:
        ear = [left[at - 1], left[at], left[(at + 1) % len(left)]]
        # A face that crosses itself may have no ear, and then loses any corner.
        if failures > len(left) or _is_ear(flat[ear], flat[left]):
            triangles.append(ear)
            del left[at]
            failures = 0
        else:
            at, failures = at + 1, failures + 1
        at %= len(left)
    return np.array(triangles)


def _is_ear(ear: Array, others: Array) -> bool:
    """Whether a corner turns left, and its triangle holds no other corner."""
    edges, offsets = np.roll(ear, -1, axis=0) - ear, others[:, None] - ear
    inside = (edges[:, 0] * offsets[..., 1] >= edges[:, 1] * offsets[..., 0]).all(axis=1)
    own = (offsets == 0).all(axis=2).any(axis=1)
    return bool(edges[0, 0] * edges[1, 1] >= edges[0, 1] * edges[1, 0] and not (inside & ~own).any())
